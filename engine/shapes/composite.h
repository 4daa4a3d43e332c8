/* A compound or a tile map at a transform: many convex pieces, which are brought to world space on demand. */
#ifndef GRAZE_COMPOSITE_H
#define GRAZE_COMPOSITE_H

#include "shapes/compound.h"
#include "shapes/tilemap.h"

/* Many pieces in local space. One of the two pointers is set. */
typedef struct composite {
    graze_compound *compound;
    tilemap *tiles;
    graze_vec2 offset; /* added to every vertex */
    float radius;      /* added to every radius */
} composite;

/* A compound of so few pieces and points has the bounds of each worked out whenever it moves. */
enum { SMALL_COMPOUND_PIECES = 8, SMALL_COMPOUND_POINTS = 64 };

/* From a world box to one in the space of the tree or the tiles, in float32. It is read in groups of four words. */
typedef struct search_frame {
    graze_vec2 rows[2];
    graze_vec2 position, offset;
    float margin;         /* in world space: all that this map and the pieces can round by, and tiles overhang by */
    float largest;        /* of a box that is worth no trimming; negative if float32 cannot hold the rows */
    graze_vec2 last_cell; /* the column and row of the last tile, or of the tree's last entry */
    graze_vec2 cell_origin, cells_a_unit;
} search_frame;

typedef struct placed_composite {
    composite parts;
    graze_vec2 one_way; /* local; if it is not zero, every piece faces this way */
    uint64_t category;  /* of the tiles that have none of their own */

    /* What graze_composite_start looks up, so that a frame need not wait for it. */
    piece_table table; /* the compound's, or that of the map's kinds */
    extent size;
    int32_t small_count; /* of the pieces of a small compound; else 0 */
    int32_t most_points; /* of one of those */
    bool is_one_way;
    bool has_intricate_tiles; /* a kind has several pieces, overhangs, or has a filter of its own */

    /* What graze_composite_move works out. */
    bool is_mirrored, is_aligned; /* aligned: its axes are the world's */
    graze_transform at;
    float position_size;   /* the larger of its coordinates */
    float least_thickness; /* a thicker piece is robustly convex in world space */
    graze_aabb bounds;
    vec to_search[2]; /* the rows of the map from world axes to those of its tree, or of its tiles */
    double margin;    /* covers the rounding of a piece on its way to world space, and the added radius */
    search_frame frame;
    float piece_sides[2][2][SMALL_COMPOUND_PIECES]; /* of a small compound: by axis, then min and max */
} placed_composite;

/* A composite, and those of its pieces that count. */
typedef struct composite_view {
    const placed_composite *placed;
    piece_filter filter;
} composite_view;

static inline tile_view tiles_through(const placed_composite *placed, const piece_filter *filter)
{
    const tilemap *map = placed->parts.tiles;
    return (tile_view){map, tilemap_has_own_filters(map) ? filter : NULL, placed->category};
}

static inline tile_view tiles_of_view(const composite_view *view)
{
    return tiles_through(view->placed, &view->filter);
}

static inline void composite_set_one_way(placed_composite *placed, graze_vec2 facing)
{
    placed->one_way = facing;
    placed->is_one_way = !point_is_zero(facing);
}

/* For one that has retained its compound, or owns its tile map. */
static inline void composite_release(composite *parts, memory *heap)
{
    graze_compound_release(parts->compound);
    graze_tilemap_release(heap, parts->tiles);
    *parts = (composite){0};
}

extent graze_composite_extent(const composite *parts);
/* It is to be moved next. */
void graze_composite_start(placed_composite *placed, const composite *parts, graze_vec2 one_way, uint64_t category);
void graze_composite_move(placed_composite *placed, const graze_transform *at);
/* Around a box in local space, in world space. */
graze_aabb graze_composite_box(const placed_composite *placed, graze_aabb local);

void graze_composite_piece(const placed_composite *placed, piece_id id, piece_storage *storage, piece *out);
/* In world space; zero unless the piece is one-way. */
graze_vec2 graze_composite_facing(const placed_composite *placed, piece_id id);

typedef struct composite_query {
    const swept_box *where;
    const piece *shape;          /* if set, what the box is around; only the pieces near that are wanted */
    const composite_view *other; /* or, if set, only those near a piece of this, in a box that stands still */
    float margin;                /* how near that is; the box includes it */
    id_visitor *visit;
    void *context;
} composite_query;

/* Visits each piece that the query meets, and perhaps others near it: in their order, unless it moves. False if the
 * visitor stopped it. */
bool graze_composite_search(const composite_view *view, const composite_query *query);

/* Visits the pieces that may be within *range of a box, and of a piece of `other` if that is set, roughly nearest
 * first. The visitor may lower the range. */
bool graze_composite_nearest(const composite_view *view, graze_aabb box, const composite_view *other,
                             const double *range, id_visitor *visit, void *context);

/* Around a world box and the added radius, in a compound's own space, which lacks the offset. */
graze_aabb graze_compound_localise(const placed_composite *placed, graze_aabb box);

/* Visits the exposed edges that touch a piece. They are in local space, and lack the offset and the added radius. */
void graze_composite_surface(const composite_view *view, piece_id id, edge_visitor *visit, void *context);

#endif
