/* Sliding a mover along what it runs into, and finding its floor. */
#ifndef GRAZE_SLIDE_H
#define GRAZE_SLIDE_H

#include "character/contact.h"

/* A part of a translation below this share of its length is only its rounding: it is level, or square to a plane. */
#define DIRECTION_ROUNDING (4 * FLT_EPSILON)

/* The corners of the way that a mover has come. */
typedef struct move_path {
    int32_t count;
    int32_t free_count; /* the last of so many points is a float position that is known to be free */
    vec points[GRAZE_MAX_MOVE_PATH];
} move_path;

static inline void path_start(move_path *path, graze_vec2 position)
{
    path->count = path->free_count = 1;
    path->points[0] = vec_of(position);
}

/* All zero is a plain slide, of which no note is kept. */
typedef struct slide_def {
    bool is_push;       /* it must get as far along the translation as it can, so a slanted wall makes its way longer */
    bool is_on_floor;   /* so it looks at its contacts before it casts */
    bool takes_detours; /* up steps, and past corners */
    double corner_slip;
    move_path *path;
    graze_move_result *result; /* gets the hits, on_wall and on_ceiling */
} slide_def;

/* What a mover stands on. */
typedef struct floor_contact {
    uint32_t slot; /* NO_SLOT if it is in the air */
    int32_t piece;
    graze_vec2 normal;
    vec point;
    bool is_corner;
} floor_contact;

#define NO_FLOOR ((floor_contact){.slot = NO_SLOT})

/* Field by field, so that equal results are equal bytes. There is room. */
static inline void result_add_hit(graze_move_result *result, const graze_hit *hit)
{
    graze_hit *added = &result->hits[result->hit_count++];
    added->found = true;
    added->started_inside = hit->started_inside;
    added->body = hit->body;
    added->piece = hit->piece;
    added->point = hit->point;
    added->normal = hit->normal;
    added->fraction = hit->fraction;
}

/* Returns the share of the translation that it was stopped short of: 0 if it slid to the end. */
double graze_mover_slide(mover *m, vec translation, const slide_def *def);

/* Of several that are as much under its centre, it keeps to the body in `last_slot`. */
floor_contact graze_mover_floor(mover *m, uint32_t last_slot);

/* Takes it out of the obstacles that it has sunk into by no more than `most`, besides their padding. */
void graze_mover_rise(mover *m, double most, move_path *path);

/* Adds the mover's position. `path` may be NULL. */
void graze_path_add(move_path *path, const mover *m);

/* These two are what a slide tries at a wall, before it gives in. Neither moves it if it fails. */

/* Up, over and down again. Returns the share of `forward` that it went. */
double graze_step_up(mover *m, vec forward, move_path *path);
/* Aside by up to `most`, to where `forward` is free. It never goes against `drift`. */
bool graze_slip_past(mover *m, vec forward, vec drift, double most);

#endif
