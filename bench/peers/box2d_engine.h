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

static inline b2Transform box2d_pose(const scene *s, int32_t i)
{
    return (b2Transform){{s->x[i], s->y[i]}, {s->cosine[i], s->sine[i]}};
}

/* Brings one body's pose and bounds up to date. */
static inline void box2d_place(const box2d_bodies *bodies, const scene *s, int32_t i)
{
    b2Transform pose = box2d_pose(s, i);
    bodies->poses[i] = pose;
    bodies->bounds[i] = bodies->is_circle[i] ? b2ComputeCircleAABB(&bodies->circles[i], pose)
                                             : b2ComputePolygonAABB(&bodies->polygons[i], pose);
}

/* Box2D also gives points for shapes that are only near. */
static inline bool box2d_is_contact(const b2LocalManifold *manifold)
{
    for (int i = 0; i < manifold->pointCount; i++)
        if (manifold->points[i].separation <= 0)
            return true;
    return false;
}

extern const setup box2d_world_setup, box2d_tree_setups[3];
extern const query_driver box2d_queries;
extern const game_setup box2d_contact_setups[3], box2d_shots_setup, box2d_radar_setup, box2d_walk_setup;
extern const ray_driver box2d_game_rays;

#endif
