/* A composite is the union of its pieces. A point or a segment on a seam only touches the piece on each side, but no
 * small move parts it from them all. */
#ifndef GRAZE_BURIAL_H
#define GRAZE_BURIAL_H

#include "shapes/placed.h"

/* Whether two pieces that touch do so at a place where their shapes overlap in that way. Exact. */
bool graze_is_buried(child a, child b);

#endif
