/* A move while it is being solved, and its two halves. move.c has the outline. */
#ifndef GRAZE_CHARACTER_STEPS_H
#define GRAZE_CHARACTER_STEPS_H

#include "character/move.h"
#include "character/slide.h"

typedef struct move_in_hand {
    mover *mover;
    const move_request *request;
    graze_move_result *result;
    graze_filter filter;
    graze_transform start;
    vec translation;
    const ground_state *ground; /* NULL if it had no floor */
    index_range pushes;
    move_path path;
} move_in_hand;

/* Makes the mover this character, at the end of its path. */
void graze_load_character(move_in_hand *move);

/* In runs that a compiler writes out: for one long run it takes a string instruction, which is slow to start. */
static inline void clear_result(graze_move_result *result)
{
    enum { RUN = 64, RUNS = sizeof *result / RUN };
    GRAZE_UNROLL
    for (size_t i = 0; i < RUNS; i++)
        memset((char *)result + RUN * i, 0, RUN);
    memset((char *)(result + 1) - RUN, 0, RUN);
}

/* Back to where it was, with nothing to report. */
static inline void start_again(move_in_hand *move)
{
    clear_result(move->result);
    path_start(&move->path, move->start.position);
    move->mover->position = vec_of(move->start.position);
}

/* A move without an `up` rides, and keeps its floor, by that of the move which found the floor. */
static inline floor_rule rule_for_floor(const move_in_hand *move)
{
    if (has_up(move->mover) || !move->ground)
        return move->mover->floors;
    return (floor_rule){vec_unit(vec_of(move->ground->up)), move->ground->floor_cosine};
}

/* Steps 1 to 3. False if it is stuck, and then `squeezer` is the solid that has moved into it, or NO_SLOT. */
bool graze_follow_world(move_in_hand *move, uint32_t *squeezer);
/* Steps 4 to 7. Returns its floor. */
floor_contact graze_walk(move_in_hand *move);

#endif
