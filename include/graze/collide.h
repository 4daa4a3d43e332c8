/* Tests on one pair of shapes. They need no world and allocate nothing. */
#ifndef GRAZE_COLLIDE_H
#define GRAZE_COLLIDE_H

#include "shape.h"

/* Always exact for the shapes' float32 world vertices and radii. */
typedef enum graze_relation {
    GRAZE_SEPARATE = 0,   /* they share no point */
    GRAZE_TOUCHING = 1,   /* they share a point, but an arbitrarily small move parts them */
    GRAZE_OVERLAPPING = 2 /* anything more */
} graze_relation;

typedef struct graze_manifold_point {
    graze_vec2 point; /* in world space, midway between the two surfaces */
    float depth;      /* along the normal, here; negative only across a gap within a margin */
    uint32_t id;      /* stable while the same features meet */
} graze_manifold_point;

/* All zero when separate, but for a near contact. Lengths are right to a few float steps of the largest coordinate.
 * With a compound or a tile map, normal and depth are those of an exposed edge nearby, and one move may not part the
 * two. */
typedef struct graze_manifold {
    graze_relation relation;
    graze_vec2 normal;              /* unit, from a to b: moving b by normal * depth parts them, to rounding */
    float depth;                    /* the shortest such move; 0 when touching; in a near contact, minus the gap */
    int32_t point_count;            /* 1 or 2 */
    graze_manifold_point points[2]; /* the deepest first; an unused one is zero */
} graze_manifold;

typedef struct graze_gap {
    graze_relation relation;
    float distance;              /* above 0 exactly when separate */
    graze_vec2 point_a, point_b; /* the closest points; both a contact point when the shapes meet */
    graze_vec2 normal;           /* unit, from a to b */
} graze_gap;

/* By comparisons alone. A box with a NaN, or with min above max, is separate from everything. */
GRAZE_API graze_relation graze_aabb_relation(graze_aabb a, graze_aabb b);

/* The same bits as a world's contact between the same shapes. With a compound: its deepest piece. */
GRAZE_API graze_status graze_collide(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                                     graze_manifold *out);

/* The relation alone, which is cheaper. With a compound: the strongest relation of any piece. */
GRAZE_API graze_status graze_relate(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                                    graze_relation *out);

/* The distance between two shapes, and their closest points. */
GRAZE_API graze_status graze_distance(graze_shape a, graze_transform at_a, graze_shape b, graze_transform at_b,
                                      graze_gap *out);

/* Whether every point of `inner` belongs to `outer`, boundary included. Exact for a convex `outer`. In a
 * compound `outer`, a shape that spans several pieces is judged to 4 float steps, and is found to be
 * inside only if those pieces have no radius. */
GRAZE_API graze_status graze_contains(graze_shape outer, graze_transform at_outer, graze_shape inner,
                                      graze_transform at_inner, bool *out);

#endif
