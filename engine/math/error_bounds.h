/* How far the gap that a float32 kernel works out can be from the true one. A pair within its bound of touching is
 * uncertain, and goes on to an exact test.
 *
 * u is FLOAT_ROUNDING, and terms in u^2 are covered by rounding each sum up. Two facts serve throughout:
 *
 *   unit    A vector that is rounded once and then made unit is off by 2 u in direction, and by 4 u in length.
 *   dot     The dot product of a unit vector with one that is rounded once is off by 3 u of that one's length.
 *
 * Overflow: no world coordinate reaches 2^32, and no kernel multiplies more than two lengths.
 * Underflow: it costs a product less than 2^-126, also where that is flushed to zero. No kernel divides by a length
 * below SHORTEST_EDGE, so it costs a gap less than 2^-62, which is far below LEAST_GAP and any other bound.
 */
#ifndef GRAZE_ERROR_BOUNDS_H
#define GRAZE_ERROR_BOUNDS_H

#include "base/number.h"

/* Added to the bound of two circles, which have no edge to keep them clear of underflow. */
#define LEAST_GAP 1e-8f

/* Two circles, times the distance of their centres. Its square is off by 4 u, which the root halves and rounds to
 * 3 u. The sum of the radii, which is as large where it matters, adds u. */
#define CIRCLES_ERROR (4.5f * FLOAT_ROUNDING)

/* Times the sum of the radii, and again times the margin: the gap is a length of that size, measured along a unit
 * vector. On a box's axes that costs 10 u (see below), a corner's square root 3 u, and the sums 2 u. */
#define RADIUS_ERROR (16 * FLOAT_ROUNDING)

/* A box is tested as the ideal one that its vertices were rounded from. With S for the sum of its scaled local
 * coordinates and M for its largest world coordinate, a vertex is off by sqrt(2) (2 u S + u M), and the centre by
 * that and u S more: 2.9 u M + 6.7 u S in all. The axis is off by 4 u, so the offset of the other shape on it by 7 u of
 * their distance, which is within sqrt(2) of the sizes: 10 u S. The half sizes are off by 4 u, and their shadow on
 * the other's axes by 13 u S more. */
#define BOX_PLACE_ERROR (3 * FLOAT_ROUNDING)  /* times M */
#define BOX_SIZE_ERROR (12 * BOX_PLACE_ERROR) /* times S */

/* A circle against edges, times the longest way A from its centre to a vertex. The distance to the chosen edge is off
 * by 5 u A (unit, dot). The choice rests on distances that are each off by 8 u A, so a nearer edge may be 16 u A
 * nearer. */
#define CIRCLE_EDGE_ERROR (24 * FLOAT_ROUNDING)

/* SAT, times the largest coordinate E of a vertex as seen from the first, so that no vertex is further than sqrt(2) E
 * and no two are further apart than twice that. Two projections cost 8.5 u E (dot), and the normal's direction
 * 5.7 u E (unit). */
#define POLYGON_ERROR (16 * FLOAT_ROUNDING)

/* SAT gives the distance of two polygons that are apart only if their facing edges are that near, or else two corners
 * are. That is confirmed to within this share of the bound, which costs sqrt(2) times as much. */
#define CONFIRMATION_SHARE 0.375f

/* How many times its bound a kernel's distance can be off, as against the sign of its gap: for SAT that is 14.2 u E,
 * and 8.5 for the confirmation, 8.5 for the edges' ends in the normal's frame and 11.4 for a height between them. */
#define DISTANCE_ERROR_FACTOR 3.0f

/* The turn at a polygon's vertex, times the sum of the sizes of the two products in it. Each of those has rounded three
 * times, and their difference once. */
#define AREA_ERROR (4.5f * FLOAT_ROUNDING)
/* Underflow costs each of those products less than 2^-126. The same is added to a squared length, which is then never
 * too short. */
#define LEAST_AREA (2 * FLT_MIN)

/* The height of that turn: a length is off by 3.5 u, the quotient by one more, and taking this off by another. */
#define HEIGHT_ERROR (8 * FLOAT_ROUNDING)

#endif
