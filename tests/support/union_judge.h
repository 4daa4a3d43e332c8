/* Holds the engine's answers on compounds and tile maps against the union of their pieces. A judge returns what is
 * wrong, or NULL. */
#ifndef GRAZE_TEST_UNION_JUDGE_H
#define GRAZE_TEST_UNION_JUDGE_H

#include "support/reference_union.h"

typedef struct union_case {
    const piece_union *a, *b;
    graze_relation relation; /* of the whole shapes, by the reference */
    double step;             /* a float step of their largest coordinate */
    float margin;            /* the sum of the bodies' */
    /* If not 0, normals must lead out of a's surface, which is probed this far out and has no finer detail. */
    double surface_probe;
} union_case;

union_case union_case_of(const piece_union *a, const piece_union *b);

/* graze_relate, graze_collide and graze_distance. */
const char *judge_union_pair(const union_case *c, placed a, placed b);
/* All the contacts between two bodies. */
const char *judge_union_contacts(const union_case *c, const graze_contact *contacts, int32_t count);

/* Prints the pieces of each that are near the other, to the last bit. */
void print_union_case(const union_case *c);

#endif
