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

enum { OPEN_EDGE_BITS = 32 };

typedef struct local_piece {
    int32_t first_point;
    uint16_t point_count;
    bool is_one_sided; /* a segment that faces to its right */
    float radius;
    float thickness;     /* by graze_thickness */
    uint32_t open_edges; /* a bit for each of its first edges that is wholly exposed */
    int32_t first_near, near_count;
} local_piece;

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

/* Radius included. */
static inline graze_aabb table_box(const piece_table *table, const local_piece *p)
{
    return box_grow(box_around(table_points(table, p), p->point_count), p->radius);
}

/* Describes points that are in the table already, as a piece with no exposed edge yet. The room is reserved. */
void graze_table_describe(piece_table *table, int32_t first_point, int32_t count, float radius);
/* The same for new points. */
graze_status graze_table_add(piece_table *table, memory *heap, const graze_vec2 *points, int32_t count, float radius);
/* Pieces are exposed in their order. */
graze_status graze_table_expose(piece_table *table, memory *heap, int32_t index, int32_t edge, interval part);
/* Exposes all of a piece. */
graze_status graze_table_expose_all(piece_table *table, memory *heap, int32_t index);

/* `to` starts empty, and is the caller's to release whatever the status. */
graze_status graze_table_clone(piece_table *to, memory *heap, const piece_table *from);
void graze_table_release(piece_table *table, memory *heap);
/* Of the geometry. */
uint64_t graze_table_hash(const piece_table *table);

#endif
