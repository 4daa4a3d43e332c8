/* Contact points of any two convex pieces. */
#ifndef GRAZE_MANIFOLD_H
#define GRAZE_MANIFOLD_H

#include "narrow/minkowski.h"

/* A point's id is a's feature, with b's above it. Vertex i is feature 2 i, and edge i is 2 i + 1. */
enum { FEATURE_BITS = 9 };
#define FEATURE_MASK 0x1FFu

static inline uint32_t swap_features(uint32_t id)
{
    return id >> FEATURE_BITS | (id & FEATURE_MASK) << FEATURE_BITS;
}

/* The edge of `p` that faces most nearly along `direction`; 0 for a point. */
int32_t graze_facing_edge(const piece *p, vec direction);

/* How far b must move along the unit `normal` to clear a. */
double graze_overlap_along(const piece *a, const piece *b, vec normal);

/* The manifold along a chosen axis. For a pair that is apart, its one point is midway across the gap. */
void graze_manifold_along(const piece *a, const piece *b, graze_relation relation, nearest_axis axis,
                          graze_manifold *out);

/* The manifold along the shortest way out, which `axis` receives in full precision. */
bool graze_piece_manifold(const piece *a, const piece *b, graze_manifold *out, nearest_axis *axis);

/* The same contact as seen from b. */
void graze_manifold_flip(graze_manifold *manifold);

#endif
