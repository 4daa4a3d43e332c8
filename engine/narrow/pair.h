/* Contacts, relation and distance of any two figures, piece by piece. */
#ifndef GRAZE_PAIR_H
#define GRAZE_PAIR_H

#include "narrow/seam.h"

#include <graze/contact.h>

/* Returns false to stop. */
typedef bool pair_visitor(void *context, member a, member b);

/* Visits the pairs of pieces whose bounds come within `margin`. False if the visitor stopped it. */
bool graze_visit_pairs(const figure *a, const figure *b, float margin, pair_visitor *visit, void *context);

/* Whether two pieces meet. If so it fills in the contact, all but its handles and sensor flag, with a
 * normal from the figures' surfaces. */
bool graze_member_contact(member a, member b, graze_contact *out);

/* The strongest relation of any two pieces, or else the first that is `enough`. */
graze_relation graze_figure_relation(const figure *a, const figure *b, graze_relation enough);

typedef struct figure_gap {
    graze_gap gap;
    int32_t piece_a;
} figure_gap;

/* The nearest two pieces. False if none are within `range`. */
bool graze_figure_gap(const figure *a, const figure *b, float range, figure_gap *out);

#endif
