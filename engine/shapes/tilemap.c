/* Making, editing and copying tile maps. */
#include "shapes/tilemap.h"

static graze_status check_layout(const graze_tiles_def *def)
{
    GRAZE_TRY(check_point(def->tile_size));
    GRAZE_REQUIRE(def->columns > 0 && def->rows > 0 && def->tile_size.x > 0 && def->tile_size.y > 0);
    GRAZE_REQUIRE(def->kinds && def->kind_count > 0);
    if (def->columns > GRAZE_MAX_TILE_SIDE || def->rows > GRAZE_MAX_TILE_SIDE || def->kind_count > GRAZE_MAX_TILE_KINDS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    return check_point((graze_vec2){(float)def->columns * def->tile_size.x, (float)def->rows * def->tile_size.y});
}

graze_status graze_tilemap_check(const tilemap *map, graze_tile_rect rect, const uint16_t *ids, const uint8_t *flips,
                                 graze_fault *fault)
{
    int32_t kind_count = array_count(map->kinds.items);
    for (int32_t i = 0; (ids || flips) && i < rect.columns * rect.rows; i++) {
        if ((ids && ids[i] > kind_count) || (flips && flips[i] > ALL_FLIPS)) {
            int32_t column = rect.column + i % rect.columns, row = rect.row + i / rect.columns;
            return blame(GRAZE_ERROR_ARGUMENT, fault, i, (graze_vec2){(float)column, (float)row});
        }
    }
    return GRAZE_OK;
}

graze_status graze_tilemap_reserve_flips(memory *heap, tilemap *map)
{
    return map->flips ? GRAZE_OK : array_zeros(heap, map->flips, map->columns * map->rows);
}

static graze_status fill_tilemap(tilemap *map, memory *heap, const graze_tiles_def *def, graze_fault *fault)
{
    GRAZE_TRY(graze_kinds_build(&map->kinds, heap, def, fault));
    GRAZE_TRY(graze_tilemap_check(map, tilemap_rect(map), def->ids, def->flips, fault));
    map->layout_hash = hash_mix(map->kinds.hash, (uint64_t)map->rows << 32 | (uint32_t)map->columns);
    map->layout_hash = hash_words(map->layout_hash, &map->tile_size, sizeof map->tile_size);
    int32_t node_count = 0, on_level;
    do {
        map->level_starts[++map->top_level] = node_count;
        on_level = tile_nodes_along(map->columns, map->top_level) * tile_nodes_along(map->rows, map->top_level);
        node_count += on_level;
    } while (on_level > 1);
    GRAZE_TRY(array_zeros(heap, map->nodes, node_count));
    GRAZE_TRY(array_reserve(heap, map->ids, map->columns * map->rows + SPARE_TILES));
    GRAZE_TRY(array_zeros(heap, map->ids, map->columns * map->rows));
    if (def->flips)
        GRAZE_TRY(graze_tilemap_reserve_flips(heap, map));
    for (int32_t row = 0, i = 0; (def->ids || def->flips) && row < map->rows; row++)
        for (int32_t column = 0; column < map->columns; column++, i++)
            graze_tilemap_set(map, column, row, def->ids ? def->ids[i] : 0, def->flips ? def->flips[i] : 0);
    return GRAZE_OK;
}

static graze_status keep_tilemap(memory *heap, tilemap *map, graze_status status, tilemap **out)
{
    if (status == GRAZE_OK)
        *out = map;
    else
        graze_tilemap_release(heap, map);
    return status;
}

graze_status graze_tilemap_create(memory *heap, const graze_tiles_def *def, tilemap **out, graze_fault *fault)
{
    graze_tile_kind full = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1});
    graze_tiles_def tiles = *def;
    if (!tiles.kinds && tiles.kind_count == 0) {
        tiles.kinds = &full;
        tiles.kind_count = 1;
    }
    GRAZE_TRY(check_layout(&tiles));
    tilemap *map = graze_memory_allocate(heap, sizeof *map);
    if (!map)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    *map = (tilemap){.columns = tiles.columns, .rows = tiles.rows, .tile_size = tiles.tile_size};
    return keep_tilemap(heap, map, fill_tilemap(map, heap, &tiles, fault), out);
}

static graze_status fill_clone(tilemap *map, memory *heap, const tilemap *from)
{
    *map = *from;
    map->nodes = NULL;
    map->ids = NULL;
    map->flips = NULL;
    GRAZE_TRY(graze_kinds_clone(&map->kinds, heap, &from->kinds));
    GRAZE_TRY(array_clone(heap, map->nodes, from->nodes));
    GRAZE_TRY(array_reserve(heap, map->ids, array_count(from->ids) + SPARE_TILES));
    GRAZE_TRY(array_clone(heap, map->ids, from->ids));
    return array_clone(heap, map->flips, from->flips);
}

graze_status graze_tilemap_clone(memory *heap, const tilemap *from, tilemap **out)
{
    tilemap *map = graze_memory_allocate(heap, sizeof *map);
    return map ? keep_tilemap(heap, map, fill_clone(map, heap, from), out) : GRAZE_ERROR_OUT_OF_MEMORY;
}

void graze_tilemap_release(memory *heap, tilemap *map)
{
    if (!map)
        return;
    graze_kinds_release(&map->kinds, heap);
    array_release(heap, map->nodes);
    array_release(heap, map->ids);
    array_release(heap, map->flips);
    graze_memory_release(heap, map, sizeof *map);
}

static uint64_t tile_hash(int32_t index, uint16_t id, uint8_t flips)
{
    return id || flips ? hash_mix(hash_mix(0, (uint64_t)index), (uint32_t)flips << 16 | id) : 0;
}

static uint64_t contents_at(const tilemap *map, int32_t level, int32_t x, int32_t y)
{
    if (level > 0)
        return map->nodes[tile_node_at(map, level, x, y)].contents;
    int32_t index = y * map->columns + x;
    return map->ids[index] ? kind_contents(tile_kind_at(map, index)) : 0;
}

/* Those of `bits` that no child of a node has. */
static uint64_t missing_contents(const tilemap *map, int32_t level, int32_t x, int32_t y, uint64_t bits)
{
    int32_t end_x = min_int((x + 1) * TILE_FAN, tile_nodes_along(map->columns, level - 1));
    int32_t end_y = min_int((y + 1) * TILE_FAN, tile_nodes_along(map->rows, level - 1));
    for (int32_t child_y = end_y - 1; bits && child_y >= y * TILE_FAN; child_y--)
        for (int32_t child_x = end_x - 1; bits && child_x >= x * TILE_FAN; child_x--)
            bits &= ~contents_at(map, level - 1, child_x, child_y);
    return bits;
}

bool graze_tilemap_set(tilemap *map, int32_t column, int32_t row, uint16_t id, uint8_t flips)
{
    int32_t index = row * map->columns + column;
    uint16_t old_id = map->ids[index];
    uint8_t old_flips = tile_flips(map, index);
    if (old_id == id && old_flips == flips)
        return false;
    uint64_t change = tile_hash(index, id, flips) - tile_hash(index, old_id, old_flips);
    uint64_t lost = contents_at(map, 0, column, row);
    map->ids[index] = id;
    if (map->flips)
        map->flips[index] = flips;
    const uint64_t gained = contents_at(map, 0, column, row);
    for (int32_t level = 1; level <= map->top_level; level++) {
        int32_t shift = TILE_FAN_SHIFT * level;
        tile_node *node = &map->nodes[tile_node_at(map, level, column >> shift, row >> shift)];
        lost = missing_contents(map, level, column >> shift, row >> shift, lost & ~gained);
        node->hash += change;
        node->contents = (node->contents & ~lost) | gained;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): at most TILE_MAX_LEVELS deep
static void sync_tile_node(tilemap *to, const tilemap *from, int32_t level, int32_t x, int32_t y)
{
    if (level == 0) {
        int32_t index = y * to->columns + x;
        to->ids[index] = from->ids[index];
        if (to->flips)
            to->flips[index] = tile_flips(from, index);
        return;
    }
    int32_t node = tile_node_at(to, level, x, y);
    if (to->nodes[node].hash == from->nodes[node].hash && to->nodes[node].contents == from->nodes[node].contents)
        return;
    to->nodes[node] = from->nodes[node];
    int32_t end_x = min_int((x + 1) * TILE_FAN, tile_nodes_along(to->columns, level - 1));
    int32_t end_y = min_int((y + 1) * TILE_FAN, tile_nodes_along(to->rows, level - 1));
    for (int32_t child_y = y * TILE_FAN; child_y < end_y; child_y++)
        for (int32_t child_x = x * TILE_FAN; child_x < end_x; child_x++)
            sync_tile_node(to, from, level - 1, child_x, child_y);
}

void graze_tilemap_sync(tilemap *to, const tilemap *from)
{
    sync_tile_node(to, from, to->top_level, 0, 0);
}

const local_piece *graze_tilemap_points(const tilemap *map, piece_id id, graze_vec2 *points)
{
    const piece_table *table = &map->kinds.table;
    const local_piece *p = &table->pieces[tile_kind_at(map, id.index)->first_piece + id.part];
    const graze_vec2 *within = table_points(table, p);
    int32_t column = id.index % map->columns, row = id.index / map->columns;
    uint8_t flips = tile_flips(map, id.index);
    for (int32_t i = 0; i < p->point_count; i++)
        points[i] = tile_point(map, column, row, flip_point(within[i], flips));
    if (flips_mirror(flips))
        graze_reverse_points(points, p->point_count);
    return p;
}
