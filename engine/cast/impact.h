/* When one moving convex piece first runs into a still one. */
#ifndef GRAZE_IMPACT_H
#define GRAZE_IMPACT_H

#include "narrow/burial.h"
#include "narrow/pair.h"

/* Of its distance. The normal of a smaller disc is not good to a float step in double. */
#define LEAST_CORNER_RADIUS 0x1p-30

typedef struct impact {
    bool found, inside;
    bool may_be_corner; /* the two may meet vertex to vertex, where the normal is one of several */
    float error;        /* how far from touching they may be then; 0 if that is not known */
    double fraction;
    vec normal; /* out of the target */
} impact;

#define NO_IMPACT ((impact){.found = false})

/* Of a length: far more than a few operations on it round by in double, and far less than float32 can tell. */
#define DOUBLE_NOISE 0x1p-40

/* Whether there is an impact is exact. If `closed`, touching counts, as for a ray. */
impact graze_piece_impact(const piece *target, const piece *mover, graze_vec2 translation, bool closed);
/* The same, for a cast that is too close to call. */
impact graze_exact_impact(const piece *target, const piece *mover, graze_vec2 translation, bool closed);

/* How far a search must still look, to find every impact whose fraction rounds to the same float. */
static inline double tie_limit(double fraction)
{
    return min_double(fraction * (1 + 2.0 * FLT_EPSILON) + FLT_MIN, 1);
}

/* A piece after a fraction of a translation. It is near enough for questions about features, though it rounds. */
const piece *graze_shift_piece(const piece *p, graze_vec2 translation, double fraction, child_storage *storage);

/* In float32, as a game would work it out. */
static inline graze_vec2 point_after(graze_vec2 from, graze_vec2 translation, float fraction)
{
    return (graze_vec2){from.x + fraction * translation.x, from.y + fraction * translation.y};
}

/* Whether two pieces are in each other's way, exactly. Neither is one-way, and they overlap, or are buried on a seam.
 */
static inline bool solids_overlap(child a, child b)
{
    if (piece_is_one_way(a.piece) || piece_is_one_way(b.piece))
        return false;
    graze_relation relation = graze_piece_relation(a.piece, b.piece);
    return relation == GRAZE_OVERLAPPING || (relation == GRAZE_TOUCHING && graze_is_buried(a, b));
}

/* No more than its least width, and no less than a third of that. */
static inline double piece_thickness(const piece *p)
{
    double twice_area = 0;
    for (int32_t i = 1; i < p->count - 1; i++)
        twice_area += vec_cross(vec_between(piece_point(p, 0), piece_point(p, i)), piece_edge(p, i));
    return 2.0 * p->radius +
           (twice_area > 0 ? twice_area / (2 * vec_length(vec_between(p->bounds.min, p->bounds.max))) : 0);
}

/* All that rounding can part or join two pieces by. */
static inline double contact_slack(const piece *a, const piece *b)
{
    return few_steps(box_magnitude(box_union(a->bounds, b->bounds)));
}

#endif
