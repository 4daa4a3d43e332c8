/* Making, editing and copying tile maps. */
#include "shapes/tilemap.h"

graze_tile_kind graze_tile_box(graze_vec2 min, graze_vec2 max)
{
    return (graze_tile_kind){.shape = {.kind = GRAZE_SHAPE_BOX, .a = min, .b = max}};
}

static void *tilemap_part(const tilemap *map, size_t offset)
{
    return (char *)map + offset;
}

static graze_status read_tile_kind(const graze_tile_kind *kind, piece *local)
{
    GRAZE_TRY(graze_piece_from_shape(&kind->shape, local));
    GRAZE_TRY(check_direction(kind->one_way));
    graze_aabb box = box_around(local->points, local->count);
    GRAZE_REQUIRE(local->radius == 0 && box.min.x >= 0 && box.min.y >= 0 && box.max.x <= 1 && box.max.y <= 1);
    return GRAZE_OK;
}

static graze_status check_tiles(const graze_tiles_def *def, int32_t *point_count, graze_fault *fault)
{
    GRAZE_TRY(check_point(def->tile_size));
    GRAZE_REQUIRE(def->columns > 0 && def->rows > 0 && def->tile_size.x > 0 && def->tile_size.y > 0);
    GRAZE_REQUIRE(def->kinds && def->kind_count > 0);
    if (def->columns > GRAZE_MAX_TILE_SIDE || def->rows > GRAZE_MAX_TILE_SIDE || def->kind_count > GRAZE_MAX_TILE_KINDS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    GRAZE_TRY(check_point((graze_vec2){(float)def->columns * def->tile_size.x, (float)def->rows * def->tile_size.y}));
    for (int32_t i = 0; i < def->kind_count; i++) {
        piece local;
        GRAZE_TRY(blame(read_tile_kind(&def->kinds[i], &local), fault, i, (graze_vec2){0, 0}));
        *point_count += local.count;
    }
    for (int32_t i = 0; def->ids && i < def->columns * def->rows; i++) {
        if (def->ids[i] > def->kind_count) {
            int32_t column = i % def->columns, row = i / def->columns;
            return blame(GRAZE_ERROR_ARGUMENT, fault, i, (graze_vec2){(float)column, (float)row});
        }
    }
    return GRAZE_OK;
}

static void lay_out_tilemap(tilemap *map, const graze_tiles_def *def, int32_t point_count)
{
    memset(map, 0, sizeof *map);
    map->columns = def->columns, map->rows = def->rows;
    map->kind_count = def->kind_count, map->tile_size = def->tile_size;
    int32_t node_count = 0, on_level;
    do {
        map->level_starts[++map->top_level] = node_count;
        on_level = tile_nodes_along(map->columns, map->top_level) * tile_nodes_along(map->rows, map->top_level);
        node_count += on_level;
    } while (on_level > 1);
    map->kinds_at = sizeof *map + (size_t)node_count * sizeof(tile_node);
    map->points_at = map->kinds_at + (size_t)def->kind_count * sizeof(tile_kind);
    map->ids_at = map->points_at + (size_t)point_count * sizeof(graze_vec2);
    map->size = map->ids_at + (size_t)def->columns * (size_t)def->rows * sizeof(uint16_t);
}

static void store_tile_kinds(tilemap *map, const graze_tiles_def *def)
{
    tile_kind *kinds = tilemap_part(map, map->kinds_at);
    graze_vec2 *points = tilemap_part(map, map->points_at);
    piece local;
    for (int32_t i = 0, start = 0; i < def->kind_count && read_tile_kind(&def->kinds[i], &local) == GRAZE_OK; i++) {
        kinds[i] = (tile_kind){start, local.count, def->kinds[i].one_way};
        memcpy(points + start, local.points, (size_t)local.count * sizeof *points);
        start += local.count;
    }
    uint64_t hash =
        hash_words(hash_mix((uint64_t)map->columns, (uint64_t)map->rows << 32), &map->tile_size, sizeof map->tile_size);
    map->layout_hash = hash_words(hash, kinds, map->ids_at - map->kinds_at);
}

graze_status graze_tilemap_create(memory *heap, const graze_tiles_def *def, tilemap **out, graze_fault *fault)
{
    graze_tile_kind full = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1});
    graze_tiles_def tiles = *def;
    if (!tiles.kinds && tiles.kind_count == 0)
        tiles.kinds = &full, tiles.kind_count = 1;
    int32_t point_count = 0;
    GRAZE_TRY(check_tiles(&tiles, &point_count, fault));

    tilemap layout;
    lay_out_tilemap(&layout, &tiles, point_count);
    tilemap *map = graze_memory_allocate(heap, layout.size);
    if (!map)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    memset(map, 0, layout.size);
    *map = layout;
    store_tile_kinds(map, &tiles);
    const uint16_t *id = tiles.ids;
    for (int32_t row = 0; id && row < map->rows; row++)
        for (int32_t column = 0; column < map->columns; column++)
            graze_tilemap_set(map, column, row, *id++);
    *out = map;
    return GRAZE_OK;
}

tilemap *graze_tilemap_clone(memory *heap, const tilemap *from)
{
    tilemap *map = graze_memory_allocate(heap, from->size);
    return map ? memcpy(map, from, from->size) : NULL;
}

void graze_tilemap_release(memory *heap, tilemap *map)
{
    if (map)
        graze_memory_release(heap, map, map->size);
}

static uint64_t tile_hash(int32_t index, uint16_t id)
{
    return id ? hash_mix(hash_mix(0, (uint64_t)index), id) : 0;
}

void graze_tilemap_set(tilemap *map, int32_t column, int32_t row, uint16_t id)
{
    int32_t index = row * map->columns + column;
    uint16_t *tile = (uint16_t *)tilemap_part(map, map->ids_at) + index;
    if (*tile == id)
        return;
    tile_node change = {tile_hash(index, id) - tile_hash(index, *tile), (uint64_t)((id != 0) - (*tile != 0))};
    *tile = id;
    for (int32_t level = 1; level <= map->top_level; level++) {
        column >>= TILE_FAN_SHIFT, row >>= TILE_FAN_SHIFT;
        tile_node *node = &map->nodes[tile_node_at(map, level, column, row)];
        node->hash += change.hash, node->filled += change.filled;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most TILE_MAX_LEVELS deep
static void sync_tile_node(tilemap *to, const tilemap *from, int32_t level, int32_t x, int32_t y)
{
    if (level == 0) {
        int32_t index = y * to->columns + x;
        ((uint16_t *)tilemap_part(to, to->ids_at))[index] = tilemap_ids(from)[index];
        return;
    }
    int32_t node = tile_node_at(to, level, x, y);
    if (to->nodes[node].hash == from->nodes[node].hash && to->nodes[node].filled == from->nodes[node].filled)
        return;
    to->nodes[node] = from->nodes[node];
    int32_t end_x = min_int((x + 1) << TILE_FAN_SHIFT, tile_nodes_along(to->columns, level - 1));
    int32_t end_y = min_int((y + 1) << TILE_FAN_SHIFT, tile_nodes_along(to->rows, level - 1));
    for (int32_t child_y = y << TILE_FAN_SHIFT; child_y < end_y; child_y++)
        for (int32_t child_x = x << TILE_FAN_SHIFT; child_x < end_x; child_x++)
            sync_tile_node(to, from, level - 1, child_x, child_y);
}

void graze_tilemap_sync(tilemap *to, const tilemap *from)
{
    sync_tile_node(to, from, to->top_level, 0, 0);
}

/* Neighbours work out a shared corner from the same numbers, so no crack opens between them. */
void graze_tilemap_local(const tilemap *map, int32_t index, piece *local)
{
    const tile_kind *kind = (const tile_kind *)tilemap_part(map, map->kinds_at) + (tilemap_ids(map)[index] - 1);
    const graze_vec2 *points = (const graze_vec2 *)tilemap_part(map, map->points_at) + kind->start;
    int32_t column = index % map->columns, row = index / map->columns;
    local->count = kind->count, local->radius = 0, local->index = index, local->facing = kind->facing;
    for (int32_t i = 0; i < kind->count; i++)
        local->points[i] = (graze_vec2){((float)column + points[i].x) * map->tile_size.x,
                                        ((float)row + points[i].y) * map->tile_size.y};
}
