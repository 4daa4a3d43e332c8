/* Giving a contact between two pieces a normal of their shapes' surfaces, and not of a seam between pieces. */
#ifndef GRAZE_SEAM_H
#define GRAZE_SEAM_H

#include "narrow/manifold.h"
#include "shapes/placed.h"

/* Takes the result of two pieces alone, which are not apart, and makes it that of the whole shapes: by the rules for
 * buried points, one-way pieces and seams. */
void graze_finish_contact(child a, child b, float margin, pair_result *result);

#endif
