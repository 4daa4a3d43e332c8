/* A compound or a tile map as the union of its pieces, by brute force and with no code from the engine. */
#ifndef GRAZE_TEST_REFERENCE_UNION_H
#define GRAZE_TEST_REFERENCE_UNION_H

#include "support/reference.h"

typedef struct union_piece {
    int32_t index;     /* as a contact names it, so the parts of one tile share theirs */
    graze_aabb bounds; /* a little too large */
    solid body;        /* its corners alone, in turn */
} union_piece;

/* In order of index. All zero is empty. */
typedef struct piece_union {
    union_piece *pieces;
    int32_t count;
} piece_union;

piece_union union_of_shape(placed any);
/* `tiles` has ids and kinds. */
piece_union union_of_tiles(const graze_tiles_def *tiles, graze_transform at);
void union_release(piece_union *u);

/* It borrows the points, which are in world space. */
static inline graze_shape hull_shape(const solid *hull)
{
    return graze_rounded(graze_polygon(hull->points, hull->count), hull->radius);
}

static inline bool hull_has_area(const solid *hull)
{
    return hull->count > 2 || hull->radius > 0;
}

/* No more than their distance. */
double union_bounds_gap(const union_piece *a, const union_piece *b);

/* They overlap if two pieces do, or if no small move frees them at a point of a piece without area. Where that takes a
 * round piece, the point has to be a vertex of any piece, or straight along an axis from one of that piece's. */
graze_relation union_relation(const piece_union *a, const piece_union *b);
/* 0 if they meet. */
double union_distance(const piece_union *a, const piece_union *b);

#endif
