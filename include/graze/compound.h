/* Compounds: many convex pieces that act as one shape. They are immutable, and may be shared by any
 * bodies, worlds and threads. An edge that two pieces share is not a surface.
 *
 * Each builder allocates, from `allocator` (NULL: the C library's), which must outlive the compound.
 * The caller owns the result until graze_compound_release.
 */
#ifndef GRAZE_COMPOUND_H
#define GRAZE_COMPOUND_H

#include "shape.h"

/* Cuts an outline exactly into convex pieces, with no new vertices. `points` holds the rings one after
 * another: ring 0 is the outer ring, the others are holes. Either winding, repeated and collinear
 * points, and rings that touch are fine.
 * SELF_CROSSING: the fault has the first point of one of the crossing edges, and the crossing.
 * STRAY_HOLE: the fault has a point of that hole. ARGUMENT: the outline has no area. */
GRAZE_API graze_status graze_compound_from_outline(const graze_vec2 *points, const int32_t *ring_sizes,
                                                   int32_t ring_count, const graze_allocator *allocator,
                                                   graze_compound **out, graze_fault *fault);

/* Piece i is the convex shape shapes[i] under placements[i]. With `placements` NULL, each shape lies
 * where its own offset puts it. The shapes are copied, and may overlap. */
GRAZE_API graze_status graze_compound_from_shapes(const graze_shape *shapes, const graze_transform *placements,
                                                  int32_t count, const graze_allocator *allocator, graze_compound **out,
                                                  graze_fault *fault);

typedef enum graze_chain_flag {
    GRAZE_CHAIN_CLOSED = 1,   /* a last segment leads back to the first point */
    GRAZE_CHAIN_ONE_SIDED = 2 /* a segment along (dx, dy) is one-way, and faces (dy, -dx) */
} graze_chain_flag;

/* One piece for each segment between 2 or more points; repeated points are skipped. `flags` is 0 or a
 * sum of graze_chain_flag. */
GRAZE_API graze_status graze_compound_from_chain(const graze_vec2 *points, int32_t count, uint32_t flags,
                                                 const graze_allocator *allocator, graze_compound **out,
                                                 graze_fault *fault);

/* The shape borrows the compound. A body made from it keeps the compound alive. */
GRAZE_API graze_shape graze_compound_shape(const graze_compound *compound);
/* 0 for NULL. */
GRAZE_API int32_t graze_compound_piece_count(const graze_compound *compound);
/* One piece, as a polygon that borrows the compound's points. ARGUMENT if there is no such piece. */
GRAZE_API graze_status graze_compound_piece(const graze_compound *compound, int32_t index, graze_shape *out);
/* Safe while bodies still use it: the last user frees it, on its own thread. NULL is ignored. */
GRAZE_API void graze_compound_release(graze_compound *compound);

#endif
