/* The error bounds of casts, slab tests and regions, in the terms of error_bounds.h, whose notes on overflow hold here
 * too. What is within its bound of the other answer goes on to an exact test. */
#ifndef GRAZE_QUERY_BOUNDS_H
#define GRAZE_QUERY_BOUNDS_H

#include "math/error_bounds.h"

/* A cross product, times the sum of the sizes of its two products, or anything larger. For a height across a path that
 * is the largest coordinate of a vertex from the mover's first, times the sum of the sizes of the translation's two.
 * Each product has three roundings: its own, and two of its factors' or of the difference that it goes into. */
#define SHADOW_ERROR (3.25 * FLOAT_ROUNDING)
/* Underflow costs each product less than 2^-126, and the bound itself as much. This covers 64 of those. */
#define LEAST_SHADOW 0x1p-120

/* How far a radius shifts an edge across a path, times the radius and the path's length. Along the edge the sum of the
 * radii costs u, the dot product 3 u and the unit's length 4 u. Across it the unit's direction costs 2 u instead. */
#define LEAN_ERROR (8.5f * FLOAT_ROUNDING)

/* A cast's gaps at its start and its end, in double, times the sum of the sizes, the radii and the path's length. An
 * edge's gap has 16 roundings of 2^-53 at most. A corner's is divided by the sine at which the path meets its circle.
 * The path goes at least u / 4 of the sizes into that, past what SHADOW_ERROR leaves in doubt, so the sine is above
 * 2^-13. Nothing overflows or underflows in double: it multiplies at most four lengths, each from 2^-149 to 2^33. */
#define ENTRY_ERROR 0x1p-36

/* Where a circle ends in float32, along the normal, times its place and twice its travel on each axis. The fraction,
 * the step and the position each round once. The sixteenth is for the terms in u^2, and for double's own errors. */
#define BACK_OFF_ERROR (1.0625 * FLOAT_ROUNDING)

/* A region's disc against an edge, times the way L from the edge's start to the centre, plus half the radii. The foot
 * is no further along than L, so the edge's own length does not count. The way, the edge and the foot each round once,
 * and the share of the edge 5 times: 8 u L. The distance and the radii, which are alike where it matters, add 4 u. */
#define DISC_GAP_ERROR (8.25f * FLOAT_ROUNDING)
/* A square that underflows costs its root less than 2^-62. */
#define LEAST_DISC_GAP 0x1p-60f

/* A region's disc against the sides of a body's bounds, times the largest coordinate of its own bounds. A side has been
 * rounded once on each axis: sqrt(2) u. */
#define REGION_PLACE_ERROR (1.5f * FLOAT_ROUNDING)
/* The same, times its radius. The way to a side costs u, its squares half as much, and the radius with its slack u. The
 * last rounding on either hand keeps their order. Underflow is as for LEAST_DISC_GAP. */
#define REGION_RADIUS_ERROR (2.625f * FLOAT_ROUNDING)

/* A slab test, times M + T, for the size M of the moving box's coordinates and its travel T on either axis. The two
 * boxes and the margin's sum cost 3 u M + u T, and the step, its inverse and the way to a side u T each. The product of
 * those rounds too, but that keeps the order of two fractions.
 * Overflow: a fraction may be infinite, and then still compares as it should. Underflow: see PATH_LEAST_MARGIN. */
#define PATH_ERROR (4.25f * FLOAT_ROUNDING)
/* How many more of those margins the cells of a leg need. The fraction that picks an entry's leg is off by 3 u T, and
 * the place at the leg's end by 3 u M + 3 u T. */
#define LEG_MARGINS 2

/* The same for a ray in a composite's space, where M counts from that one's origin. Its start costs 4 u M and its step
 * 3 u T. A test on a box, a slab or a row of tiles costs at most 3 u M + 4 u T more. */
#define LOCAL_PATH_ERROR (7.25f * FLOAT_ROUNDING)

#endif
