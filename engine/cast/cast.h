/* Casts of whole shapes: the first impact of their pieces, and the hit that a game is told. */
#ifndef GRAZE_CAST_CAST_H
#define GRAZE_CAST_CAST_H

#include "cast/corner.h"
#include "cast/disc.h"

#include <graze/cast.h>

/* A shape on a straight path. */
typedef struct straight_cast {
    const placed_shape *mover;
    graze_vec2 translation;
    const surroundings *around; /* NULL: the target alone */
    bool skips_inside;
    /* To check where the mover ends in float32. NULL for a ray, which may end on either side. */
    const local_shape *local;
    graze_transform from;
} straight_cast;

typedef struct shape_impact {
    impact impact;
    piece_id piece, mover_piece;
} shape_impact;

/* The order of hits, by what a game sees: the fraction as a float, then one that started inside, and since that float
 * is coarse for a cast from far away, the place that the mover gets to. 0 leaves it to the numbers of bodies and
 * pieces. */
typedef struct hit_rank {
    float fraction;
    bool inside;
    graze_vec2 place; /* mirrored so that the path leads toward +x and +y */
} hit_rank;

static inline hit_rank rank_at_place(float fraction, bool inside, graze_vec2 place, graze_vec2 translation)
{
    return (hit_rank){
        fraction, inside, {translation.x < 0 ? -place.x : place.x, translation.y < 0 ? -place.y : place.y}};
}

static inline int hit_order(hit_rank a, hit_rank b)
{
    if (a.fraction != b.fraction)
        return a.fraction < b.fraction ? -1 : 1;
    return a.inside != b.inside ? b.inside - a.inside : point_before(b.place, a.place) - point_before(a.place, b.place);
}

static inline hit_rank rank_of_impact(const straight_cast *cast, const impact *hit)
{
    vec place = vec_along(vec_of(cast->mover->whole.bounds.min), vec_of(cast->translation), hit->fraction);
    return rank_at_place((float)hit->fraction, hit->inside, vec_round(place), cast->translation);
}

static inline int impact_order(const straight_cast *cast, const impact *a, const impact *b)
{
    if ((float)a->fraction != (float)b->fraction)
        return a->fraction < b->fraction ? -1 : 1;
    return hit_order(rank_of_impact(cast, a), rank_of_impact(cast, b));
}

/* The first impact up to `limit`, by the rules for rays, one-way pieces and seams. */
shape_impact graze_cast_at(const straight_cast *cast, const placed_shape *target, double limit);

/* Visits each impact by which the mover goes into the target from outside it. Returns false to stop. */
typedef bool impact_visitor(void *context, const shape_impact *found);
bool graze_cast_through(const straight_cast *cast, const placed_shape *target, impact_visitor *visit, void *context);

/* The hit of an impact that was found: its point, a normal from the surface, and a fraction at which the mover does
 * not overlap. It has no body. */
graze_hit graze_describe_impact(const straight_cast *cast, const placed_shape *target, const shape_impact *first);

/* The point and normal of two pieces that overlap from the start. */
void graze_describe_overlap(child target, child mover, graze_hit *hit);

/* Whether a mover that has gone so far is somewhere that it must not be. */
typedef bool fraction_test(void *context, float fraction);

/* The nearest fraction below that passes, in steps that double from one rounding. 0 always passes. */
float graze_back_off(float fraction, float magnitude, graze_vec2 translation, fraction_test *fails, void *context);

static inline graze_hit no_hit(void)
{
    return (graze_hit){.fraction = 1};
}

#endif
