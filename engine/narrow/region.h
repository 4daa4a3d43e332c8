/* Whether a piece meets an axis-aligned box: the exact test of minkowski.h, cut down for queries. */
#ifndef GRAZE_REGION_H
#define GRAZE_REGION_H

#include "narrow/minkowski.h"

/* The piece's bounds meet the box, which may be flat. */
bool graze_piece_meets_box(const piece *p, graze_aabb box);

#endif
