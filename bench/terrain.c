/* Lays the level from left to right, one random stretch of ground after another. */
#include "terrain.h"

#include "scenes.h"
#include "tool.h"

#include <stdlib.h>

enum { EMPTY, FULL, RISING, FALLING, HALF, LEDGE, TILE_ID_COUNT };
enum { LOWEST_GROUND = 2, HIGHEST_GROUND = 9, FIRST_GROUND = 4, LEDGE_RISE = 2, STRETCH = 4 };

typedef struct layout {
    uint16_t *ids;
    int32_t columns, column, ground; /* `ground` tiles are full in the next column */
} layout;

/* `top` goes so many tiles above the ground. */
static void lay_column(layout *l, uint16_t top, int32_t rise)
{
    if (l->column == l->columns)
        return;
    bool is_wall = l->column == 0 || l->column == l->columns - 1;
    l->ids[(l->ground + rise) * l->columns + l->column] = top;
    for (int32_t row = 0; row < (is_wall ? TERRAIN_ROWS : l->ground); row++)
        l->ids[row * l->columns + l->column] = FULL;
    l->column++;
}

static void lay_stretch(layout *l, int32_t tile)
{
    for (int32_t i = 0; i < STRETCH; i++) {
        if (i == 0 || (tile == RISING && l->ground == HIGHEST_GROUND) ||
            (tile == FALLING && l->ground == LOWEST_GROUND)) {
            lay_column(l, EMPTY, 0);
            continue;
        }
        l->ground -= tile == FALLING;
        lay_column(l, (uint16_t)tile, tile == LEDGE ? LEDGE_RISE : 0);
        l->ground += tile == RISING;
    }
}

graze_body terrain_create(graze_world *world, int32_t columns, uint64_t seed)
{
    static const graze_vec2 rising[] = {{0, 0}, {1, 0}, {1, 1}}, falling[] = {{0, 0}, {1, 0}, {0, 1}};
    static const int32_t stretches[] = {RISING, FALLING, RISING, FALLING, HALF, LEDGE, LEDGE};
    graze_tile_kind kinds[TILE_ID_COUNT] = {
        [FULL] = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1}),
        [RISING] = {.shape = graze_polygon(rising, COUNT_OF(rising))},
        [FALLING] = {.shape = graze_polygon(falling, COUNT_OF(falling))},
        [HALF] = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 0.5f}),
        [LEDGE] = graze_tile_box((graze_vec2){0, 0.75f}, (graze_vec2){1, 1}),
    };
    kinds[LEDGE].one_way = (graze_vec2){0, 1};

    layout l = {NEW_ARRAY(uint16_t, columns * TERRAIN_ROWS), columns, 0, FIRST_GROUND};
    lay_stretch(&l, EMPTY);
    while (l.column < columns)
        lay_stretch(&l, stretches[(int32_t)scene_random(&seed, 0, (float)COUNT_OF(stretches) - 0.001f)]);

    graze_tiles_def tiles = {columns, TERRAIN_ROWS, {1, 1}, l.ids, kinds + FULL, TILE_ID_COUNT - FULL, NULL};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    MUST(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    free(l.ids);
    return map;
}

graze_vec2 terrain_start(graze_world *world, int32_t column)
{
    graze_hit ground;
    graze_vec2 sky = {(float)column + 0.5f, TERRAIN_ROWS};
    MUST(graze_world_cast_ray(world, sky, (graze_vec2){0, -TERRAIN_ROWS}, NULL, &ground));
    return (graze_vec2){sky.x, ground.point.y + 2};
}

graze_move_def terrain_move(void)
{
    return (graze_move_def){.up = {0, 1}, .max_slope = 0.9f, .step_height = 0.55f, .snap_distance = 0.55f};
}
