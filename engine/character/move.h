/* Solving a character's whole move. It only reads the world, and the caller commits the outcome, or does not. */
#ifndef GRAZE_CHARACTER_MOVE_H
#define GRAZE_CHARACTER_MOVE_H

#include "character/mover.h"

/* All of it has been checked. */
typedef struct move_request {
    uint32_t slot;
    graze_vec2 translation;
    const graze_move_def *def;
    const graze_transform *from; /* NULL: where it is, with its floor and its pushes */
} move_request;

/* What the world keeps of a move, besides the result's position and the mover's shoved bodies. */
typedef struct move_outcome {
    ground_state ground;
    bool keeps_pushes; /* it is still squeezed by them */
} move_outcome;

void graze_solve_move(mover *m, const body_view *view, const move_request *request, graze_move_result *result,
                      move_outcome *outcome);

#endif
