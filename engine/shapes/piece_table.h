/* The pieces of a compound, or of a tile map's kinds, in local space: all that is worked out once about them. */
#ifndef GRAZE_PIECE_TABLE_H
#define GRAZE_PIECE_TABLE_H

#include "base/array.h"
#include "math/slab.h"
#include "shapes/piece.h"

/* A stretch of a piece's edge that no other piece hides. */
typedef struct exposed_edge {
    graze_vec2 from, to; /* the whole edge, which has the piece on its left */
    float begin, end;    /* the stretch, as fractions of that */
    float radius;
    int32_t piece;
} exposed_edge;

/* What is known, with no search, of how much of an edge or a corner belongs to the surface. */
typedef enum exposure { EXPOSURE_UNKNOWN, EXPOSURE_OPEN, EXPOSURE_HIDDEN } exposure;

enum { OPEN_EDGE_BITS = 32, FEATURE_FLAG_BITS = 8 };

/* In slacks: how far short of a corner the stretch of an edge may end, since hidden stretches are grown by one. */
#define CORNER_REACH 8.0f

typedef struct local_piece {
    int32_t first_point;
    uint16_t point_count;
    bool is_one_sided; /* a segment that faces to its right */
    bool is_rect;      /* four edges that follow the axes */
    float radius;
    float thickness; /* by graze_thickness */
    /* A bit for each of its first edges and corners. An open one is wholly exposed, and no other piece's edge comes to
     * an open corner. No part of a hidden one is exposed. */
    uint32_t open_edges;
    uint8_t hidden_edges, open_corners, hidden_corners;
    bool may_be_dented; /* it is convex only to rounding, so the line of a short edge may run right through it */
    int32_t first_near, near_count;
} local_piece;

static inline exposure exposure_of_bits(uint32_t open, uint32_t hidden, int32_t feature)
{
    return feature < OPEN_EDGE_BITS ? (exposure)((open >> feature & 1) | (hidden >> feature & 1) << 1)
                                    : EXPOSURE_UNKNOWN;
}

/* In a finished table, `points` has MAX_LANES readable items past its end, and `near` as many zeros. */
typedef struct piece_table {
    graze_vec2 *points;
    local_piece *pieces;
    exposed_edge *edges; /* in order of piece */
    int32_t *near;       /* for each piece of a compound, the exposed edges that touch it, its own included */
} piece_table;

static inline const graze_vec2 *table_points(const piece_table *table, const local_piece *p)
{
    return table->points + p->first_point;
}

/* Asks for as much as a compound of a few pieces has. */
GRAZE_INLINE void prefetch_small_table(const piece_table *table)
{
    prefetch_bytes(table->pieces, 2 * CACHE_LINE);
    prefetch_bytes(table->points, 4 * CACHE_LINE);
    prefetch_bytes(table->near, 3 * CACHE_LINE);
    prefetch_bytes(table->edges, 8 * CACHE_LINE);
}

/* Its points, or else their hull in `storage`, so that it lies within each of the edges. */
static inline const graze_vec2 *table_hull(const piece_table *table, const local_piece *p,
                                           graze_vec2 storage[GRAZE_MAX_POLYGON_VERTICES], int32_t *count)
{
    *count = p->point_count;
    if (!p->may_be_dented)
        return table_points(table, p);
    memcpy(storage, table_points(table, p), p->point_count * sizeof *storage);
    *count = graze_take_hull(storage, p->point_count);
    return storage;
}

/* Radius included. */
static inline graze_aabb table_box(const piece_table *table, const local_piece *p)
{
    return box_grow(box_around(table_points(table, p), p->point_count), p->radius);
}

/* Describes points that are in the table already, as a piece with no exposed edge yet. The room is reserved. */
void graze_table_describe(piece_table *table, int32_t first_point, int32_t count, float radius);
/* The same for new points, which need be convex only to rounding. */
graze_status graze_table_add(piece_table *table, memory *heap, const graze_vec2 *points, int32_t count, float radius);
/* Pieces are exposed in their order. */
graze_status graze_table_expose(piece_table *table, memory *heap, int32_t index, int32_t edge, interval part);
/* Exposes all of a piece. */
graze_status graze_table_expose_all(piece_table *table, memory *heap, int32_t index);

/* Finds the hidden edges, and the open and hidden corners, from the edges that are near each piece. */
void graze_table_mark_features(piece_table *table);

/* `to` starts empty, and is the caller's to release whatever the status. */
graze_status graze_table_clone(piece_table *to, memory *heap, const piece_table *from);
void graze_table_release(piece_table *table, memory *heap);
/* Of the geometry. */
uint64_t graze_table_hash(const piece_table *table);

#endif
