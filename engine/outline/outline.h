/* Cuts an outline with holes into convex pieces, exactly and with no new vertices. */
#ifndef GRAZE_OUTLINE_H
#define GRAZE_OUTLINE_H

#include "base/array.h"

#include <graze/mask.h>

/* Three arrays. Piece i is points[starts[i]] up to points[starts[i + 1]]: it has area, turns from +x
 * toward +y, and has at most GRAZE_MAX_POLYGON_VERTICES points, none repeated. A vertex of one piece
 * that lies on the edge of another is a vertex of both, so rounding can open no crack between them. */
typedef struct outline_pieces {
    graze_vec2 *points;
    int32_t *starts;
    uint8_t *exposed; /* for the edge from each point to its piece's next: 1 on the boundary, 0 between two pieces */
} outline_pieces;

static inline void outline_pieces_release(outline_pieces *pieces, memory *heap)
{
    array_release(heap, pieces->points);
    array_release(heap, pieces->starts);
    array_release(heap, pieces->exposed);
}

/* Checks its input as graze_compound_from_outline says. On success the caller releases the arrays;
 * on failure nothing is held. */
graze_status graze_outline_cut(const graze_vec2 *points, const int32_t *ring_sizes, int32_t ring_count, memory *heap,
                               outline_pieces *out, graze_fault *fault);
/* The same for a mask, as graze_compound_from_mask says. */
graze_status graze_outline_cut_mask(const graze_mask *mask, float tolerance, memory *heap, outline_pieces *out);

#endif
