/* What a cast needs to know of the pieces around the one that it hits: which faces they bury, and where one-way pieces
 * join. Casts look only where they meet a corner, and so can look across bodies too. */
#ifndef GRAZE_CORNER_H
#define GRAZE_CORNER_H

#include "cast/impact.h"

/* All that a cast can hit. `search` visits the pieces that may meet a box, and returns false if it was stopped. */
typedef struct surroundings {
    bool (*search)(const void *context, graze_aabb box, piece_visitor *visit, void *visit_context);
    const void *context;
} surroundings;

/* The pieces of one shape. */
surroundings graze_surroundings_of(const placed_shape *shape);

/* In slacks: how far an edge or a vertex may be from the place of a touch, which is right to 2 on each piece. */
#define TOUCH_REACH 4

/* A mover that has come to touch a piece. */
typedef struct touch {
    const piece *target, *mover;
    vec normal;  /* out of the target */
    vec heading; /* of the mover, where it touches */
    double slack;
} touch;

/* More than rounding tilts the normal of an edge that is some hundred float steps long. */
#define HEADING_OUT_SINE 0.01

/* Whether the mover heads out along a normal, and not just along its surface. */
static inline bool is_heading_out(const touch *t, vec normal)
{
    return vec_dot(normal, t->heading) > HEADING_OUT_SINE * vec_length(t->heading);
}

/* The middle of where the two touch, on the target's surface. */
graze_vec2 graze_touch_point(const touch *t);

/* Whether another piece holds the place where they touch, and goes on from there along the normal. A one-way piece
 * covers only its like. */
bool graze_touch_is_covered(const surroundings *around, const touch *t);

/* The touch's own normal if that leads out of the surface, and else that of an exposed edge there. */
vec graze_surface_normal(const surroundings *around, const touch *t);

/* The one-way rule: whether a one-way target, which is of `shape`, stops a mover that did not start in it. It may
 * change the normal. Either of `shape` and `around` may be NULL. */
bool graze_one_way_stops(const placed_shape *shape, const surroundings *around, touch *t);

/* A side that is square to a one-way piece's facing must not pass for a front, though its vertices have been rounded.
 */
#define LEAST_FACING_COSINE 1e-4

/* Whether a surface with this normal is on the side that a one-way piece faces. */
static inline bool is_facing_side(graze_vec2 facing, vec normal)
{
    return vec_dot(vec_of(facing), normal) > LEAST_FACING_COSINE;
}

#endif
