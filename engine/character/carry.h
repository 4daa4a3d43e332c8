/* What moving bodies do to a character: its floor carries it, and other solids push it. */
#ifndef GRAZE_CARRY_H
#define GRAZE_CARRY_H

#include "character/slide.h"

/* How far a floor has taken the place where a character stood. */
static inline vec ground_carry(const body_store *store, const ground_state *ground)
{
    const graze_transform at = columns_transform(&store->shapes, ground->floor.index);
    return vec_between(ground->anchor_then, ground_anchor_at(ground, &at));
}

/* The distance between two rotations, which for a small turn is its angle. */
static inline double turn_between(graze_rotation from, graze_rotation to)
{
    vec change = vec_sub(rotation_vec(to), rotation_vec(from));
    return fabs(change.x) + fabs(change.y);
}

typedef struct push_outcome {
    bool has_room;
    uint32_t solid; /* the last that has pushed it, one-way pieces aside; else NO_SLOT */
} push_outcome;

#define NO_PUSH ((push_outcome){true, NO_SLOT})

/* `pushes` are the character's own. */
push_outcome graze_mover_ride(mover *m, const ground_state *ground, index_range pushes, const slide_def *def);
push_outcome graze_mover_take_pushes(mover *m, index_range pushes, move_path *path);

/* For the end of its slide: a one-way lift that has risen past its feet there picks it up. */
void graze_mover_board_lifts(mover *m, index_range pushes, move_path *path);

/* Whether a solid runs into the mover on its way between two poses. It needs no index. */
bool graze_mover_is_crossed(mover *m, uint32_t solid, shape_pose from, shape_pose to);

#endif
