/* The relation and the distance of any two shapes, piece by piece. */
#ifndef GRAZE_PAIR_H
#define GRAZE_PAIR_H

#include "narrow/manifold.h"
#include "shapes/placed.h"

/* Exact. */
graze_relation graze_piece_relation(const piece *a, const piece *b);

/* The contact of one pair of pieces, with a normal from their shapes' surfaces. */
void graze_child_contact(child a, child b, pair_result *out);

/* The strongest relation of any two pieces within their shapes, or else the first that is `enough`. */
graze_relation graze_placed_relation(const placed_shape *a, const placed_shape *b, graze_relation enough);

typedef struct placed_gap {
    graze_gap gap;
    piece_id piece_a, piece_b;
} placed_gap;

/* The nearest two pieces. False if none are within `range`. */
bool graze_placed_gap(const placed_shape *a, const placed_shape *b, float range, placed_gap *out);

#endif
