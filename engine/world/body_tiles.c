/* Bodies that are tile maps. Their bounds are the whole map's, so an edit leaves the grid alone. */
#include "world/world.h"

graze_status graze_body_create_tiles(graze_world *world, const graze_body_def *def, const graze_tiles_def *tiles,
                                     graze_body *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world && def && tiles && out);
    GRAZE_TRY(check_transform(&def->transform));
    GRAZE_TRY(graze_world_reserve_maps(world, world->store.totals.tile_maps + 1));
    local_shape local;
    local_start(&local);
    GRAZE_TRY(graze_tilemap_create(&world->heap, tiles, &local.parts.tiles, fault));
    graze_status status = check_scaled(local_extent(&local), def->transform.scale);
    if (status == GRAZE_OK)
        status = graze_world_add_body(world, def, &local, out);
    if (status != GRAZE_OK)
        graze_tilemap_release(&world->heap, local.parts.tiles);
    return status;
}

static graze_status find_map(const graze_world *world, graze_body body, tilemap **map)
{
    GRAZE_TRY(check_body(world, body));
    *map = store_tiles(&world->store, body.index);
    return *map ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static graze_status find_tiles(const graze_world *world, graze_body body, graze_tile_rect rect, tilemap **map)
{
    GRAZE_TRY(find_map(world, body, map));
    GRAZE_REQUIRE(rect.columns >= 0 && rect.rows >= 0);
    bool is_within = rect.column >= 0 && rect.row >= 0 && rect.column <= (*map)->columns - rect.columns &&
                     rect.row <= (*map)->rows - rect.rows;
    return is_within ? GRAZE_OK : GRAZE_ERROR_OUT_OF_RANGE;
}

static bool has_any_flip(const uint8_t *flips, int32_t count)
{
    uint8_t any = 0;
    for (int32_t i = 0; flips && i < count; i++)
        any |= flips[i];
    return any != 0;
}

graze_status graze_body_set_tiles(graze_world *world, graze_body body, graze_tile_rect rect, const uint16_t *ids,
                                  const uint8_t *flips, graze_fault *fault)
{
    blame_nothing(fault);
    tilemap *map;
    GRAZE_TRY(find_tiles(world, body, rect, &map));
    GRAZE_TRY(graze_tilemap_check(map, rect, ids, flips, fault));
    if (has_any_flip(flips, rect.columns * rect.rows))
        GRAZE_TRY(graze_tilemap_reserve_flips(&world->heap, map));
    cell_range changed = {INT32_MAX, INT32_MAX, -1, -1};
    for (int32_t row = rect.row, i = 0; row < rect.row + rect.rows; row++) {
        for (int32_t column = rect.column; column < rect.column + rect.columns; column++, i++) {
            int32_t tile = row * map->columns + column;
            if (graze_tilemap_set(map, column, row, ids ? ids[i] : map->ids[tile],
                                  flips ? flips[i] : tile_flips(map, tile)))
                changed = (cell_range){min_int(changed.min_x, column), min_int(changed.min_y, row),
                                       max_int(changed.max_x, column), row};
        }
    }
    if (!cells_are_empty(changed))
        graze_store_note_tiles(&world->store, body.index,
                               (graze_tile_rect){changed.min_x, changed.min_y, changed.max_x - changed.min_x + 1,
                                                 changed.max_y - changed.min_y + 1});
    return GRAZE_OK;
}

graze_status graze_body_get_tiles(const graze_world *world, graze_body body, graze_tile_rect rect, uint16_t *ids,
                                  uint8_t *flips)
{
    tilemap *map;
    GRAZE_TRY(find_tiles(world, body, rect, &map));
    for (int32_t row = rect.row, i = 0; row < rect.row + rect.rows; row++) {
        for (int32_t tile = row * map->columns + rect.column, end = tile + rect.columns; tile < end; tile++, i++) {
            if (ids)
                ids[i] = map->ids[tile];
            if (flips)
                flips[i] = tile_flips(map, tile);
        }
    }
    return GRAZE_OK;
}

graze_status graze_body_set_tile(graze_world *world, graze_body body, int32_t column, int32_t row, uint16_t id)
{
    return graze_body_set_tiles(world, body, (graze_tile_rect){column, row, 1, 1}, &id, NULL, NULL);
}

graze_status graze_body_get_tile(const graze_world *world, graze_body body, int32_t column, int32_t row, uint16_t *out)
{
    GRAZE_REQUIRE(out);
    return graze_body_get_tiles(world, body, (graze_tile_rect){column, row, 1, 1}, out, NULL);
}

graze_status graze_body_set_tile_flips(graze_world *world, graze_body body, int32_t column, int32_t row, uint8_t flips)
{
    return graze_body_set_tiles(world, body, (graze_tile_rect){column, row, 1, 1}, NULL, &flips, NULL);
}

graze_status graze_body_get_tile_flips(const graze_world *world, graze_body body, int32_t column, int32_t row,
                                       uint8_t *out)
{
    GRAZE_REQUIRE(out);
    return graze_body_get_tiles(world, body, (graze_tile_rect){column, row, 1, 1}, NULL, out);
}

graze_status graze_body_get_tiles_info(const graze_world *world, graze_body body, graze_tiles_info *out)
{
    GRAZE_REQUIRE(out);
    tilemap *map;
    GRAZE_TRY(find_map(world, body, &map));
    *out = (graze_tiles_info){map->columns, map->rows, map->tile_size, array_count(map->kinds.items)};
    return GRAZE_OK;
}

static graze_status find_kinds(const graze_world *world, graze_body body, uint16_t id, const tile_kinds **kinds)
{
    tilemap *map;
    GRAZE_TRY(find_map(world, body, &map));
    *kinds = &map->kinds;
    return id >= 1 && id <= array_count(map->kinds.items) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

graze_status graze_body_get_tile_kind_info(const graze_world *world, graze_body body, uint16_t id,
                                           graze_tile_kind_info *out)
{
    GRAZE_REQUIRE(out);
    const tile_kinds *kinds;
    GRAZE_TRY(find_kinds(world, body, id, &kinds));
    const tile_kind *kind = &kinds->items[id - 1];
    *out = (graze_tile_kind_info){kind->facing, kind->is_sensor, kind->category, kind->piece_count};
    return GRAZE_OK;
}

graze_status graze_body_get_tile_kind_piece(const graze_world *world, graze_body body, uint16_t id, int32_t index,
                                            graze_shape *out)
{
    GRAZE_REQUIRE(out);
    const tile_kinds *kinds;
    GRAZE_TRY(find_kinds(world, body, id, &kinds));
    GRAZE_REQUIRE(index >= 0 && index < kinds->items[id - 1].piece_count);
    const local_piece *p = &kinds->table.pieces[kinds->items[id - 1].first_piece + index];
    *out = graze_rounded(graze_polygon(table_points(&kinds->table, p), p->point_count), p->radius);
    return GRAZE_OK;
}
