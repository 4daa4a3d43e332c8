/* Contacts, relation and distance of any two shapes, piece by piece. */
#ifndef GRAZE_PAIR_H
#define GRAZE_PAIR_H

#include "narrow/seam.h"

#include <graze/contact.h>

/* Returns false to stop. */
typedef bool pair_visitor(void *context, child a, child b);

/* Visits the pairs of pieces whose bounds come within `margin`. False if the visitor stopped it. */
bool graze_visit_pairs(const placed_shape *a, const placed_shape *b, float margin, pair_visitor *visit, void *context);

/* Whether two pieces meet. If so it fills in the contact, all but its handles and sensor flag, with a
 * normal from the shapes' surfaces. */
bool graze_child_contact(child a, child b, graze_contact *out);

/* The strongest relation of any two pieces, or else the first that is `enough`. */
graze_relation graze_placed_relation(const placed_shape *a, const placed_shape *b, graze_relation enough);

typedef struct placed_gap {
    graze_gap gap;
    int32_t piece_a;
} placed_gap;

/* The nearest two pieces. False if none are within `range`. */
bool graze_placed_gap(const placed_shape *a, const placed_shape *b, float range, placed_gap *out);

#endif
