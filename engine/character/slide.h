/* Sliding a mover along what it runs into, and finding its floor. */
#ifndef GRAZE_SLIDE_H
#define GRAZE_SLIDE_H

#include "character/mover.h"

typedef struct walker {
    mover body;
    vec up;              /* unit, or zero when seen from above */
    double floor_cosine; /* a floor's normal is at least this far up */
    double step_height;
    bool grounded; /* it has had a floor in this move, or at the end of the last */
    graze_move_result result;
} walker;

static inline bool is_floor(const walker *w, vec normal)
{
    return vec_dot(normal, w->up) >= w->floor_cosine;
}

/* Adds what it runs into to the result. False, with no move, if it starts inside something. */
bool graze_walker_slide(walker *w, graze_vec2 translation);

/* The floor under it after a move of `travel`; if that is within `snap` further down, it goes there. */
graze_hit graze_walker_settle(walker *w, double travel, double snap);

#endif
