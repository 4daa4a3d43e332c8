/* When a moving piece or shape first runs into a still one. */
#ifndef GRAZE_IMPACT_H
#define GRAZE_IMPACT_H

#include "narrow/pair.h"

typedef struct impact {
    bool found, inside;
    double fraction;
    vec normal; /* out of the target */
    int32_t piece, mover_piece;
    graze_vec2 arrival; /* where the mover's lower corner gets to, through mirror_forward */
    double limit;       /* how far a search must still look, to find everything that comes as early */
} impact;

/* Mirrors a point so that `translation` leads toward +x and +y. Points on a path are then in point order.
 * Doing it again undoes it. */
static inline graze_vec2 mirror_forward(graze_vec2 point, graze_vec2 translation)
{
    return (graze_vec2){translation.x < 0 ? 0.0f - point.x : point.x, translation.y < 0 ? 0.0f - point.y : point.y};
}

/* By what a game sees: the fraction as a float, and since that is coarse for a cast from far away, the place. */
static inline int impact_order(const impact *a, const impact *b)
{
    if (a->found != b->found)
        return b->found - a->found;
    float first = (float)a->fraction, second = (float)b->fraction;
    if (first != second)
        return (first > second) - (first < second);
    return a->inside != b->inside ? b->inside - a->inside
                                  : point_before(b->arrival, a->arrival) - point_before(a->arrival, b->arrival);
}

/* Whether there is an impact is exact. If `closed`, touching counts, as for a ray. */
impact graze_piece_impact(const piece *target, const piece *mover, graze_vec2 translation, bool closed);

/* The first impact up to `limit`, by the rules for rays, one-way pieces and seams. */
impact graze_placed_impact(const placed_shape *target, const placed_shape *mover, graze_vec2 translation, double limit);

/* The hit of an impact that was found, with its point, and a normal from the surface. It has no body. */
graze_hit graze_impact_hit(const placed_shape *target, const placed_shape *mover, graze_vec2 translation,
                           const impact *first);

/* Whether a mover that has gone so far is somewhere that it must not be. */
typedef bool fraction_test(void *context, float fraction);

/* The nearest fraction below that passes, in steps that double from one rounding. 0 always passes. */
float graze_back_off(float fraction, float magnitude, graze_vec2 translation, fraction_test *fails, void *context);

/* A shape cast's fraction, backed off until the local shape `mover` does not overlap the target there. */
float graze_clear_fraction(const placed_shape *target, const placed_shape *mover, graze_transform from,
                           graze_vec2 translation, float fraction);

/* The same as a cast, for local shapes that both move and may turn. */
graze_hit graze_motion_hit(const placed_shape *a, const graze_motion *motion_a, const placed_shape *b,
                           const graze_motion *motion_b);

/* In float32, as a game would work it out. */
static inline graze_vec2 point_after(graze_vec2 from, graze_vec2 translation, float fraction)
{
    return (graze_vec2){from.x + fraction * translation.x, from.y + fraction * translation.y};
}

static inline graze_hit no_hit(void)
{
    return (graze_hit){.fraction = 1};
}

#endif
