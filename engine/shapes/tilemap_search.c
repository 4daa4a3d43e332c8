/* Finding the tiles along a swept box, down the pyramid. */
#include "shapes/tilemap.h"

typedef struct tile_search {
    const tilemap *map;
    local_swept_box where; /* in tiles */
    index_visitor *visit;
    void *context;
} tile_search;

/* Tiles or nodes, ends included. */
typedef struct tile_range {
    int32_t min_x, min_y, max_x, max_y;
} tile_range;

static tile_range tiles_passed(const local_swept_box *where, interval during, tile_range within)
{
    vec from = vec_along(where->center, where->translation, during.from),
        to = vec_along(where->center, where->translation, during.to);
    return (tile_range){
        (int32_t)clamp_double(min_double(from.x, to.x) - where->half_size.x, within.min_x, within.max_x),
        (int32_t)clamp_double(min_double(from.y, to.y) - where->half_size.y, within.min_y, within.max_y),
        (int32_t)clamp_double(max_double(from.x, to.x) + where->half_size.x, within.min_x, within.max_x),
        (int32_t)clamp_double(max_double(from.y, to.y) + where->half_size.y, within.min_y, within.max_y)};
}

static interval crossing_tiles(const local_swept_box *where, tile_range tiles)
{
    return swept_box_crossing(where, (vec){tiles.min_x, tiles.min_y}, (vec){tiles.max_x + 1, tiles.max_y + 1});
}

/* Goes through the nodes of the lowest level that has at most 8 or 9 a side in this range, so it recurses
 * at most TILE_MAX_LEVELS deep. */
static bool search_tiles(const tile_search *search, tile_range within) // NOLINT(misc-no-recursion)
{
    const tilemap *map = search->map;
    interval during = crossing_tiles(&search->where, within);
    if (during.from > during.to)
        return true;
    tile_range tiles = tiles_passed(&search->where, during, within);
    int32_t level = 0;
    while (max_int(tiles.max_x - tiles.min_x, tiles.max_y - tiles.min_y) >> TILE_FAN_SHIFT * (level + 1))
        level++;
    int32_t shift = TILE_FAN_SHIFT * level, last = (1 << shift) - 1;
    tile_range nodes = {tiles.min_x >> shift, tiles.min_y >> shift, tiles.max_x >> shift, tiles.max_y >> shift};

    for (int32_t i = 0; i <= nodes.max_y - nodes.min_y; i++) {
        int32_t y = search->where.translation.y < 0 ? nodes.max_y - i : nodes.min_y + i;
        for (int32_t k = 0; k <= nodes.max_x - nodes.min_x; k++) {
            int32_t x = search->where.translation.x < 0 ? nodes.max_x - k : nodes.min_x + k;
            if (level == 0 ? !tilemap_ids(map)[y * map->columns + x]
                           : !map->nodes[tile_node_at(map, level, x, y)].filled)
                continue;
            tile_range part = {x << shift, y << shift, min_int((x << shift) + last, tiles.max_x),
                               min_int((y << shift) + last, tiles.max_y)};
            if (level > 0 && !search_tiles(search, part))
                return false;
            during = level == 0 ? crossing_tiles(&search->where, part) : (interval){1, 0};
            if (during.from <= during.to && !search->visit(search->context, y * map->columns + x))
                return false;
        }
    }
    return true;
}

static vec in_tiles(const tilemap *map, vec local)
{
    return (vec){local.x / map->tile_size.x, local.y / map->tile_size.y};
}

bool graze_tilemap_search(const tilemap *map, const local_swept_box *where, index_visitor *visit, void *context)
{
    local_swept_box scaled = {in_tiles(map, where->center), in_tiles(map, where->half_size),
                              in_tiles(map, where->translation), where->limit};
    return search_tiles(&(tile_search){map, scaled, visit, context},
                        (tile_range){0, 0, map->columns - 1, map->rows - 1});
}
