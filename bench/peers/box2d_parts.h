/* A game in the shapes that Box2D has, as an expert would make them: tiles merged into runs, ground as a chain, and
 * large polygons cut into octagons. */
#ifndef GRAZE_BENCH_BOX2D_PARTS_H
#define GRAZE_BENCH_BOX2D_PARTS_H

#include "box2d_engine.h"

/* Box2D's manifold functions take the later kind first. */
typedef enum part_kind { PART_CIRCLE, PART_POLYGON, PART_CHAIN } part_kind;

typedef struct box2d_part {
    part_kind kind;
    int32_t body; /* the level comes after the game's bodies */
    union {
        b2Circle circle;
        b2Polygon polygon;
        b2ChainSegment chain;
    };
} box2d_part;

typedef struct box2d_parts {
    box2d_part *items; /* in order of body; an aloof body is one circle */
    int32_t count;
    b2Transform *poses; /* of each body, as it was when they were made */
} box2d_parts;

box2d_parts box2d_parts_create(const game *g);
void box2d_parts_destroy(box2d_parts *parts);
/* Tight boxes at the parts' poses, fully rebuilt. A proxy's user data is its part. */
b2DynamicTree box2d_parts_tree(const box2d_parts *parts);

static inline b2AABB box2d_part_bounds(const box2d_part *part, b2Transform pose)
{
    if (part->kind == PART_CIRCLE)
        return b2ComputeCircleAABB(&part->circle, pose);
    if (part->kind == PART_POLYGON)
        return b2ComputePolygonAABB(&part->polygon, pose);
    return b2ComputeSegmentAABB(&part->chain.segment, pose);
}

#endif
