/* A convex body that is being moved, one straight leg at a time. No leg ends overlapping anything. */
#ifndef GRAZE_MOVER_H
#define GRAZE_MOVER_H

#include "query/body_cast.h"

#include <graze/move.h>

typedef struct mover {
    body_view view;
    body_filter filter;
    graze_transform at;
    local_shape local;
    placed_storage storage;
    placed_shape now;
} mover;

/* Another way to part the mover from what it hit, by no more than rounding. */
typedef struct way_off {
    vec normal; /* zero if there is none */
    double depth;
} way_off;

/* What a leg ran into. Across a seam between separate bodies, the hit's own normal may not be the surface's. */
typedef struct leg {
    graze_hit hit;
    way_off lip;    /* square to the leg, which only grazes it */
    way_off corner; /* another of its edges, where the two meet corner to corner */
} leg;

/* ARGUMENT if the body is not convex. */
graze_status graze_mover_start(mover *m, body_view view, graze_body body, const graze_filter *filter);
void graze_mover_put(mover *m, graze_vec2 position);
/* What it would run into. It does not move. */
leg graze_mover_look(const mover *m, graze_vec2 translation);
/* Goes as far as it can. The hit's fraction says how far that was. */
leg graze_mover_advance(mover *m, graze_vec2 translation);

/* Moves it the shortest way out of all solid pieces. False, with no move, if it finds none. */
bool graze_mover_push_out(mover *m, float max_distance);

/* The same, but only by a way in proportion to the overlap, and through nothing that it is clear of now. */
bool graze_mover_work_free(mover *m);

bool graze_mover_search(const mover *m, graze_aabb box, piece_visitor *visit, void *context);

/* More than any rounding of its place. */
static inline double mover_skin(const mover *m)
{
    return few_steps(max_float(box_magnitude(m->now.whole.bounds), point_magnitude(m->at.position)));
}

#endif
