/* Time of impact of two shapes that both move, and may turn. */
#ifndef GRAZE_MOTION_H
#define GRAZE_MOTION_H

#include "cast/cast.h"

typedef struct moving_shape {
    const local_shape *local;
    graze_motion motion;
    piece_filter filter;
} moving_shape;

/* As in straight_cast. `around` counts only if b stands still. */
typedef struct cast_rules {
    const surroundings *around;
    bool skips_inside;
} cast_rules;

/* Checks a shape and its motion together. */
graze_status graze_local_from_motion(const graze_shape *shape, const graze_motion *motion, local_shape *out);

/* The first hit of a on b. It may leave out one that is later than `limit`. */
graze_hit graze_motion_hit(const moving_shape *a, const moving_shape *b, cast_rules rules, double limit);

/* How far its vertices can be from its origin. */
double graze_motion_arm(const moving_shape *shape);

/* Its bounds at the start, grown by as far as turning can take any part of it. */
swept_box graze_motion_path(const moving_shape *shape, graze_aabb start);

/* A circle about its own origin is the same however it turns. */
static inline bool motion_turns(const moving_shape *shape)
{
    return shape->motion.turn != 0 && graze_motion_arm(shape) > 0;
}

/* One piece in motion. */
typedef struct moving_piece {
    const moving_shape *shape;
    piece_id id;
    double arm;
} moving_piece;

/* When two pieces run into each other. */
typedef struct turning_impact {
    bool found, inside;
    float before, after; /* the last fraction at which they are clear, and one at which they are not */
    vec normal;          /* out of b */
} turning_impact;

/* Conservative advancement within `during`, at whose start they are clear unless that is 0. `slack` is how deep a
 * graze may go unseen. */
turning_impact graze_advance_pieces(const moving_piece *a, const moving_piece *b, cast_rules rules, interval during,
                                    double slack);

/* A piece after a fraction of its motion, with its shape. */
typedef struct posed_piece {
    graze_transform at;
    placed_shape shape;
    placed_composite parts;
    child_storage storage;
} posed_piece;

child graze_pose_piece(const moving_piece *p, float fraction, posed_piece *out);

#endif
