/* What the ways of driving Box2D share. */
#ifndef GRAZE_BENCH_BOX2D_ENGINE_H
#define GRAZE_BENCH_BOX2D_ENGINE_H

#include "engine.h"

#include <box2d/box2d.h>

/* A scene's bodies as columns. Each is a circle or a polygon. */
typedef struct box2d_bodies {
    bool *is_circle;
    b2Circle *circles;
    b2Polygon *polygons;
    b2Transform *poses;
    b2AABB *bounds;
} box2d_bodies;

box2d_bodies box2d_bodies_create(const scene *s);
void box2d_bodies_destroy(box2d_bodies *bodies);

/* Brings one body's pose and bounds up to date. */
static inline void box2d_place(const box2d_bodies *bodies, const scene *s, int32_t i)
{
    b2Transform pose = {{s->x[i], s->y[i]}, {s->cosine[i], s->sine[i]}};
    bodies->poses[i] = pose;
    bodies->bounds[i] = bodies->is_circle[i] ? b2ComputeCircleAABB(&bodies->circles[i], pose)
                                             : b2ComputePolygonAABB(&bodies->polygons[i], pose);
}

extern const setup box2d_world_setup, box2d_tree_setups[3];
extern const query_driver box2d_queries;

#endif
