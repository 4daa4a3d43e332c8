/* Bodies that are tile maps. Their bounds are the whole map's, so an edit leaves the grids alone. */
#include "world/world.h"

graze_status graze_body_create_tiles(graze_world *world, const graze_body_def *def, const graze_tiles_def *tiles,
                                     graze_body *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world && def && tiles && out);
    GRAZE_TRY(check_transform(&def->transform));
    placed_shape local;
    placed_of_piece(&local);
    GRAZE_TRY(graze_tilemap_create(&world->heap, tiles, &local.parts.tiles, fault));
    graze_status status = check_scaled(placed_extent(&local), def->transform.scale);
    if (status == GRAZE_OK)
        status = graze_world_add_body(world, def, &local, out);
    if (status != GRAZE_OK)
        graze_tilemap_release(&world->heap, local.parts.tiles);
    return status;
}

static graze_status find_tile(const graze_world *world, graze_body body, int32_t column, int32_t row, tilemap **map)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_REQUIRE(store_form(&world->store, body.index) == FORM_TILES);
    *map = store_composite(&world->store, body.index)->tiles;
    return column >= 0 && row >= 0 && column < (*map)->columns && row < (*map)->rows ? GRAZE_OK
                                                                                     : GRAZE_ERROR_OUT_OF_RANGE;
}

graze_status graze_body_set_tile(graze_world *world, graze_body body, int32_t column, int32_t row, uint16_t id)
{
    tilemap *map;
    GRAZE_TRY(find_tile(world, body, column, row, &map));
    GRAZE_REQUIRE(id <= map->kind_count);
    graze_tilemap_set(map, column, row, id);
    return GRAZE_OK;
}

graze_status graze_body_get_tile(const graze_world *world, graze_body body, int32_t column, int32_t row, uint16_t *out)
{
    GRAZE_REQUIRE(out);
    tilemap *map;
    GRAZE_TRY(find_tile(world, body, column, row, &map));
    *out = tilemap_ids(map)[row * map->columns + column];
    return GRAZE_OK;
}
