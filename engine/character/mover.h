/* A character in the middle of a move: a position in double, and the obstacles around it. It only reads the world. */
#ifndef GRAZE_MOVER_H
#define GRAZE_MOVER_H

#include "bodies/search.h"
#include "character/obstacle.h"

#include <graze/move.h>

/* A slope this many radians past the limit is still a floor, so that one of exactly the limit is, however its
 * vertices were rounded. */
#define SLOPE_SLACK 0.002

enum {
    MAX_GATHERED = 40, /* obstacles; where there are more, each question searches the world instead */
    MAX_GATHERED_FACES = 2 * GRAZE_MAX_POLYGON_VERTICES,
    MAX_DISPLACED = 64
};

/* A body that a move takes to be somewhere else than the world has it. */
typedef struct displaced_body {
    uint32_t slot;
    bool is_placed;  /* else it is left out */
    bool is_carried; /* by a ride that it has yet to take */
    bool is_tried, is_shoved;
    graze_vec2 position;
} displaced_body;

typedef struct displaced_bodies {
    int32_t count;
    displaced_body items[MAX_DISPLACED];
} displaced_bodies;

/* Which of the bodies that pass the filter count just now. */
typedef struct mover_scope {
    uint32_t only, skipped; /* slots, or NO_SLOT */
    index_range pushes;     /* the solids of these are skipped too */
} mover_scope;

#define WHOLE_WORLD ((mover_scope){NO_SLOT, NO_SLOT, {0, 0}})

/* What a character can walk on. */
typedef struct floor_rule {
    vec up;              /* unit, or zero when seen from above */
    double least_cosine; /* a floor's normal is at least this far up */
} floor_rule;

/* All the obstacles that a position within a box could touch. */
typedef struct obstacle_list {
    bool is_valid;
    vec low, high;
    int32_t count, face_count, point_count;
    obstacle items[MAX_GATHERED];
    obstacle_face faces[MAX_GATHERED_FACES];
    float points[MAX_GATHERED_FACES + MAX_LANES];
} obstacle_list;

typedef struct mover {
    body_view view;
    body_filter filter;
    mover_scope scope;
    displaced_bodies displaced;

    graze_transform start;
    vec position;
    silhouette shape;
    floor_rule floors;
    double step_height;
    bool is_grounded; /* it has had a floor in this move, or at the end of the last */
    vec wish;         /* of the slide in hand; the end of a one-way piece stops only what heads against it */

    /* What the outcome may depend on. */
    graze_aabb searched;
    bool has_seen_character;

    local_shape local;
    piece_storage hull_points;
    obstacle_list near;
} mover;

/* Seen from above, with nothing displaced. It needs a body next. */
void graze_mover_start(mover *m, body_view view);
/* Makes it a convex body, at `at`. Its shape is `local`, or else the body's own. */
void graze_mover_load(mover *m, uint32_t slot, const local_shape *local, const graze_transform *at,
                      const graze_filter *filter);
/* Takes the floor rule and the step of a def, and gives its filter with drop_through. */
graze_filter graze_mover_follow(mover *m, const graze_move_def *def);
/* Says that the move may take it this far. */
static inline void mover_expect(mover *m, vec translation)
{
    graze_aabb *range = &m->shape.range;
    graze_vec2 step = vec_round(translation);
    *range = box_union(*range, (graze_aabb){point_add(range->min, step), point_add(range->max, step)});
}

/* One that the game has put somewhere itself has lost its tag, but not its floor. */
static inline bool may_be_character(const body_store *store, uint32_t slot)
{
    return store->shapes.tags[slot] & TAG_CHARACTER || store_extra(store, slot);
}

static inline void mover_set_scope(mover *m, mover_scope scope)
{
    m->scope = scope;
    m->near.is_valid = false;
}

static inline double mover_skin(const mover *m)
{
    return skin_at(&m->shape, max_double(fabs(m->position.x), fabs(m->position.y)));
}

static inline bool has_up(const mover *m)
{
    return !vec_is_zero(m->floors.up);
}

static inline bool is_floor(const mover *m, vec normal)
{
    return vec_dot(normal, m->floors.up) >= m->floors.least_cosine;
}

/* The part of `v` that is square to a unit vector. */
static inline vec across(vec v, vec unit)
{
    return vec_along(v, unit, -vec_dot(v, unit));
}

/* The move that takes it one unit away from a surface. Off a floor that is straight up, or it would creep. */
static inline vec away_from(const mover *m, vec normal)
{
    return is_floor(m, normal) ? vec_scale(m->floors.up, 1 / vec_dot(normal, m->floors.up)) : normal;
}

/* The middle of its bounds, from its position. */
static inline vec mover_center(const mover *m)
{
    return vec_scale(vec_add(vec_of(m->shape.hull.bounds.min), vec_of(m->shape.hull.bounds.max)), 0.5);
}

/* How far up its lowest point is. */
static inline double foot_height(const mover *m)
{
    const piece *hull = &m->shape.hull;
    vec lowest = vec_of(piece_point(hull, piece_support(hull, vec_negate(m->floors.up))));
    return vec_dot(vec_add(m->position, lowest), m->floors.up) - hull->radius;
}

/* Its shape as the world would have it there. */
static inline void mover_place(const mover *m, graze_vec2 position, child_storage *out)
{
    const graze_transform at = {position, m->start.rotation, m->start.scale};
    place_convex(&m->local, &at, &out->points, &out->piece);
}

#endif
