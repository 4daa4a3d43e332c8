/* A grid of tile ids, under a pyramid that counts and hashes them. The counts let a search skip empty
 * ground, and the hashes let a copy skip what is the same already. */
#ifndef GRAZE_TILEMAP_H
#define GRAZE_TILEMAP_H

#include "base/memory.h"
#include "math/swept_box.h"
#include "shapes/piece.h"

#include <graze/tiles.h>

/* A node of level n covers 8^n by 8^n tiles; level 0 is the tiles themselves. */
enum { TILE_FAN_SHIFT = 3, TILE_MAX_LEVELS = 5 };

typedef struct tile_node {
    uint64_t hash; /* the sum of its tiles' hashes */
    uint64_t filled;
} tile_node;

typedef struct tile_kind {
    int32_t start, count; /* of its points */
    graze_vec2 facing;
} tile_kind;

/* One block: this, then the nodes, kinds, points and ids. It holds offsets, so it can be copied whole. */
typedef struct tilemap {
    size_t size;
    size_t kinds_at, points_at, ids_at;
    int32_t columns, rows, kind_count, top_level;
    int32_t level_starts[TILE_MAX_LEVELS + 1];
    graze_vec2 tile_size;
    uint64_t layout_hash; /* of all that never changes */
    tile_node nodes[];
} tilemap;

graze_status graze_tilemap_create(memory *heap, const graze_tiles_def *def, tilemap **out, graze_fault *fault);
/* NULL when out of memory. */
tilemap *graze_tilemap_clone(memory *heap, const tilemap *from);
void graze_tilemap_release(memory *heap, tilemap *map);
/* Makes the tiles the same, in maps of the same layout. */
void graze_tilemap_sync(tilemap *to, const tilemap *from);
void graze_tilemap_set(tilemap *map, int32_t column, int32_t row, uint16_t id);
/* Of a tile that is not empty. */
void graze_tilemap_local(const tilemap *map, int32_t index, piece *local);
/* Visits the filled tiles that the swept box meets, roughly in its order. False if the visitor stopped it. */
bool graze_tilemap_search(const tilemap *map, const local_swept_box *where, index_visitor *visit, void *context);

static inline const uint16_t *tilemap_ids(const tilemap *map)
{
    return (const void *)((const char *)map + map->ids_at);
}

static inline bool tilemap_same_layout(const tilemap *a, const tilemap *b)
{
    return a->size == b->size && a->columns == b->columns && a->rows == b->rows && a->layout_hash == b->layout_hash;
}

static inline uint64_t tilemap_hash(const tilemap *map)
{
    return hash_mix(map->layout_hash, map->nodes[map->level_starts[map->top_level]].hash);
}

static inline graze_aabb tilemap_box(const tilemap *map)
{
    return (graze_aabb){{0, 0}, {(float)map->columns * map->tile_size.x, (float)map->rows * map->tile_size.y}};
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
