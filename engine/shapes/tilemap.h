/* A grid of tile ids, under a pyramid that sums up and hashes them. The contents let a search skip ground that is empty
 * or filtered out, and the hashes let a copy skip what is the same already. */
#ifndef GRAZE_TILEMAP_H
#define GRAZE_TILEMAP_H

#include "shapes/tile_kinds.h"
#include "shapes/volume.h"

/* A node of level n covers 8^n by 8^n tiles; level 0 is the tiles themselves. */
enum { TILE_FAN_SHIFT = 3, TILE_FAN = 1 << TILE_FAN_SHIFT, TILE_MAX_LEVELS = 5 };

enum { SPARE_TILES = 3 }; /* ids that can be read past the last */

typedef struct tile_node {
    uint64_t hash;     /* the sum of its tiles' hashes */
    uint64_t contents; /* the union of its tiles' kind_contents */
} tile_node;

typedef struct tilemap {
    int32_t columns, rows, top_level;
    int32_t level_starts[TILE_MAX_LEVELS + 1];
    graze_vec2 tile_size;
    uint64_t layout_hash; /* of all that never changes */
    tile_kinds kinds;
    tile_node *nodes;
    uint16_t *ids;
    uint8_t *flips; /* NULL until a tile has any */
} tilemap;

/* Which pieces of a composite count. All zero is all of them. */
typedef struct piece_filter {
    uint64_t ignore, only; /* as in graze_filter */
    uint64_t mask;         /* of the body that asks, if one does */
    bool skips_sensors, skips_one_way;
} piece_filter;

static inline bool category_passes(uint64_t category, uint64_t ignore, uint64_t only)
{
    return (ignore == 0 || category & ~ignore) && (only == 0 || category & only);
}

/* A map, as one that has this filter sees it. */
typedef struct tile_view {
    const tilemap *map;
    const piece_filter *filter; /* NULL if no kind can fail it */
    uint64_t category;          /* the body's */
} tile_view;

graze_status graze_tilemap_create(memory *heap, const graze_tiles_def *def, tilemap **out, graze_fault *fault);
graze_status graze_tilemap_clone(memory *heap, const tilemap *from, tilemap **out);
void graze_tilemap_release(memory *heap, tilemap *map);
graze_status graze_tilemap_reserve_flips(memory *heap, tilemap *map);
/* Makes the tiles the same, in maps of the same layout. `to` has room for flips if `from` has. */
void graze_tilemap_sync(tilemap *to, const tilemap *from);
/* Whether ids and flips, either of which may be NULL, fit the kinds. */
graze_status graze_tilemap_check(const tilemap *map, graze_tile_rect rect, const uint16_t *ids, const uint8_t *flips,
                                 graze_fault *fault);
/* Returns whether the tile has changed. */
bool graze_tilemap_set(tilemap *map, int32_t column, int32_t row, uint16_t id, uint8_t flips);

/* The volumes are in tiles. Both return false if the visitor stopped them. A volume that stands still visits the pieces
 * in their order, and one that moves roughly in the order that it meets them. */
bool graze_tilemap_search(const tile_view *view, const search_volume *volume);
bool graze_tilemap_nearest(const tile_view *view, const nearest_volume *volume);

/* `is_own` says that it is an edge of the piece that was asked about. */
typedef void edge_visitor(void *context, const exposed_edge *edge, bool is_own);

/* Visits the exposed edges that touch a piece, in local space. */
void graze_tilemap_surface(const tile_view *view, piece_id id, edge_visitor *visit, void *context);
/* In O(1). Edges and corners are numbered as graze_tilemap_points has them. */
exposure graze_tilemap_edge_exposure(const tile_view *view, piece_id id, int32_t edge);
exposure graze_tilemap_corner_exposure(const tile_view *view, piece_id id, int32_t corner);

/* Writes a piece's local points, and gives its entry in the kinds' table. */
const local_piece *graze_tilemap_points(const tilemap *map, piece_id id, graze_vec2 *points);

static inline uint8_t tile_flips(const tilemap *map, int32_t index)
{
    return map->flips ? map->flips[index] : 0;
}

/* Of a tile that is not empty. */
static inline const tile_kind *tile_kind_at(const tilemap *map, int32_t index)
{
    return &map->kinds.items[map->ids[index] - 1];
}

/* Whether a tile is one full, solid piece, and the eight around it are of its kind. */
static inline bool tile_is_walled_in(const tilemap *map, int32_t column, int32_t row)
{
    if (column < 1 || row < 1 || column >= map->columns - 1 || row >= map->rows - 1)
        return false;
    const uint16_t *middle = map->ids + (ptrdiff_t)row * map->columns + column;
    const tile_kind *kind = &map->kinds.items[*middle - 1];
    uint32_t others = 0;
    for (int32_t step = -1; step <= 1; step++) {
        const uint16_t *ids = middle + (ptrdiff_t)step * map->columns;
        others |= (uint32_t)((ids[-1] ^ *middle) | (ids[0] ^ *middle) | (ids[1] ^ *middle));
    }
    return (others == 0) & kind->is_full & kind->is_solid & (kind->piece_count == 1);
}

/* All that filters tell a kind by, in one word: its categories folded into 31 bits, or else a bit for the body's. A
 * sensor has those in the upper half. */
#define BODY_CATEGORY_BIT (UINT64_C(1) << 31)

static inline uint64_t fold_categories(uint64_t categories)
{
    return (categories | categories >> 31 | categories >> 62) & (BODY_CATEGORY_BIT - 1);
}

static inline uint64_t kind_contents(const tile_kind *kind)
{
    return (kind->category ? fold_categories(kind->category) : BODY_CATEGORY_BIT) << (kind->is_sensor ? 32 : 0);
}

/* Whether a filter can tell its tiles apart. */
static inline bool tilemap_has_own_filters(const tilemap *map)
{
    return map->kinds.categories != 0 || map->kinds.has_sensors;
}

static inline bool tile_is_seen(const tile_view *view, const tile_kind *kind)
{
    const piece_filter *filter = view->filter;
    uint64_t category = kind->category ? kind->category : view->category;
    return !filter || (category_passes(category, filter->ignore, filter->only) &&
                       category_passes(category, 0, filter->mask) && !(kind->is_sensor && filter->skips_sensors));
}

/* Neighbours work out a shared corner from the same numbers, so no crack opens between them. */
static inline graze_vec2 tile_point(const tilemap *map, int32_t column, int32_t row, graze_vec2 within)
{
    return (graze_vec2){((float)column + within.x) * map->tile_size.x, ((float)row + within.y) * map->tile_size.y};
}

static inline bool tilemap_same_layout(const tilemap *a, const tilemap *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->layout_hash == b->layout_hash;
}

static inline uint64_t tilemap_hash(const tilemap *map)
{
    return hash_mix(map->layout_hash, map->nodes[map->level_starts[map->top_level]].hash);
}

/* Around all that some tiles could hold, in local space. */
static inline graze_aabb tilemap_box(const tilemap *map, graze_tile_rect rect)
{
    graze_aabb tile = box_grow((graze_aabb){{0, 0}, {1, 1}}, map->kinds.overhang);
    return (graze_aabb){tile_point(map, rect.column, rect.row, tile.min),
                        tile_point(map, rect.column + rect.columns - 1, rect.row + rect.rows - 1, tile.max)};
}

static inline graze_tile_rect tilemap_rect(const tilemap *map)
{
    return (graze_tile_rect){0, 0, map->columns, map->rows};
}

/* How many nodes of a level lie along a side of so many tiles. */
static inline int32_t tile_nodes_along(int32_t tiles, int32_t level)
{
    return ((tiles - 1) >> TILE_FAN_SHIFT * level) + 1;
}

static inline int32_t tile_node_at(const tilemap *map, int32_t level, int32_t x, int32_t y)
{
    return map->level_starts[level] + y * tile_nodes_along(map->columns, level) + x;
}

#endif
