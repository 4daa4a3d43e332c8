/* Telling a placed shape's surface from the seams between its pieces.
 *
 * Nothing is stored. A place on a piece is hidden in some direction when another piece holds that place
 * and goes on beyond it. That needs no upkeep when a tile changes, and copes with half-shared edges.
 */
#ifndef GRAZE_SEAM_H
#define GRAZE_SEAM_H

#include "narrow/manifold.h"
#include "shapes/placed.h"

/* One piece, and the shape that it is of. */
typedef struct child {
    const placed_shape *placed_shape;
    const piece *piece;
} child;

/* Whether `normal`, out of `own`, is a normal of the shape's surface where `other` presses on it. */
bool graze_is_surface(child own, const piece *other, vec normal);

/* Improves `best` with the exposed edges near `own` that `other` reaches, by the least overlap along their
 * outward normals. Unless `heading` is zero, only edges that face against it count. */
void graze_find_surface(child own, const piece *other, vec heading, nearest_axis *best);
/* The same over the exposed edges of `own` itself, reached or not. */
void graze_find_own_surface(child own, const piece *other, nearest_axis *best);

/* Whether any of an edge is exposed, between two fractions of its length. */
bool graze_edge_is_exposed(child own, int32_t edge, interval part);
/* Whether the cores of the shape's pieces hold all of a segment, to rounding. */
bool graze_cores_hold(const placed_shape *f, graze_vec2 from, graze_vec2 to);

#endif
