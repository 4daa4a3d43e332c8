/* The manifold of any two convex pieces, outside the kernels: exactly, or along a normal that is chosen for them. */
#ifndef GRAZE_MANIFOLD_H
#define GRAZE_MANIFOLD_H

#include "narrow/minkowski.h"
#include "narrow/result.h"

/* The edge of `p` that faces most nearly along `direction`; 0 for a point. */
int32_t graze_facing_edge(const piece *p, vec direction);

/* How far b must move along the unit `normal` to clear a. */
double graze_overlap_along(const piece *a, const piece *b, vec normal);

/* Fills in a result but for its names. The depth is kept to the outcome's side of zero. */
void graze_manifold_along(const piece *a, const piece *b, pair_outcome outcome, nearest_axis axis, float margin,
                          pair_result *out);
/* The same along an axis that a seam has forced on them, where their faces may miss each other. */
void graze_realigned_manifold(const piece *a, const piece *b, pair_outcome outcome, nearest_axis axis, float margin,
                              pair_result *out);

/* The same along the shortest way out, with the exact outcome. */
void graze_exact_manifold(const piece *a, const piece *b, float margin, pair_result *out);

static inline float depth_for_outcome(pair_outcome outcome, double gap)
{
    if (outcome == OUTCOME_TOUCHING)
        return 0;
    return outcome == OUTCOME_OVERLAPPING ? max_float((float)-gap, FLT_MIN) : min_float((float)-gap, -FLT_MIN);
}

#endif
