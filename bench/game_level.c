/* Generates caves, hills of tiles and rough ground. */
#include "game_level.h"

#include "scenes.h"
#include "tool.h"

#include <math.h>
#include <stdlib.h>

#define CAVE_NOISE 0.44f /* the share of the tiles that start full */
enum { SMOOTHING_PASSES = 4, MAJORITY_OF_NINE = 5 };
enum { HILL_ROWS = 16, LOWEST_HILL = 2, HIGHEST_HILL = 9, FIRST_HILL = 4, HILL_STRETCH = 4 };

static game_tile tile_in(const game_tiles *tiles, int32_t column, int32_t row)
{
    if (column < 0 || row < 0 || column >= tiles->columns || row >= tiles->rows)
        return GAME_TILE_FULL;
    return (game_tile)tiles->ids[row * tiles->columns + column];
}

game_tile game_tiles_at(const game_tiles *tiles, float x, float y)
{
    return tile_in(tiles, (int32_t)floorf(x), (int32_t)floorf(y));
}

static int32_t full_tiles_around(const game_tiles *tiles, int32_t column, int32_t row)
{
    int32_t full = 0;
    for (int32_t r = row - 1; r <= row + 1; r++)
        for (int32_t c = column - 1; c <= column + 1; c++)
            full += tile_in(tiles, c, r) == GAME_TILE_FULL;
    return full;
}

/* Each tile follows the majority around it. Returns how many are left empty. */
static int32_t smooth_caves(game_tiles *tiles)
{
    int32_t count = tiles->columns * tiles->rows;
    int32_t empty = 0;
    uint16_t *smoothed = NEW_ARRAY(uint16_t, count);
    for (int32_t i = 0; i < count; i++) {
        bool is_full = full_tiles_around(tiles, i % tiles->columns, i / tiles->columns) >= MAJORITY_OF_NINE;
        smoothed[i] = is_full ? GAME_TILE_FULL : GAME_TILE_EMPTY;
        empty += !is_full;
    }
    free(tiles->ids);
    tiles->ids = smoothed;
    return empty;
}

game_tiles game_tiles_dig_caves(uint64_t *random, int32_t side)
{
    int32_t count = side * side;
    game_tiles tiles = {side, side, NEW_ARRAY(uint16_t, count)};
    for (int32_t i = 0; i < count; i++)
        tiles.ids[i] = scene_random(random, 0, 1) < CAVE_NOISE ? GAME_TILE_FULL : GAME_TILE_EMPTY;

    int32_t empty = 0;
    for (int32_t pass = 0; pass < SMOOTHING_PASSES; pass++)
        empty = smooth_caves(&tiles);
    /* A tiny map can close up altogether. */
    if (empty == 0)
        tiles.ids[side / 2 * side + side / 2] = GAME_TILE_EMPTY;
    return tiles;
}

static void lay_column(game_tiles *tiles, int32_t column, int32_t full_rows, game_tile top)
{
    for (int32_t row = 0; row < full_rows; row++)
        tiles->ids[row * tiles->columns + column] = GAME_TILE_FULL;
    if (full_rows < tiles->rows)
        tiles->ids[full_rows * tiles->columns + column] = (uint16_t)top;
}

game_tiles game_tiles_lay_hills(uint64_t *random, int32_t columns)
{
    static const game_tile tops[] = {GAME_TILE_FALLING, GAME_TILE_EMPTY, GAME_TILE_RISING};
    game_tiles tiles = {columns, HILL_ROWS, NEW_ARRAY(uint16_t, columns * HILL_ROWS)};
    int32_t height = FIRST_HILL;
    int32_t slope = 0;
    for (int32_t column = 0; column < columns; column++) {
        if (column % HILL_STRETCH == 0)
            slope = (int32_t)scene_random(random, 0, 2.999f) - 1;
        if (height + slope < LOWEST_HILL || height + slope > HIGHEST_HILL)
            slope = 0;
        lay_column(&tiles, column, slope < 0 ? height - 1 : height, tops[slope + 1]);
        height += slope;
    }
    lay_column(&tiles, 0, HILL_ROWS, GAME_TILE_EMPTY);
    lay_column(&tiles, columns - 1, HILL_ROWS, GAME_TILE_EMPTY);
    return tiles;
}

hilly_ground ground_raise(uint64_t *random, int32_t edges)
{
    const int32_t wavelength = 126;
    const float radians_an_edge = 0.0498666f;
    hilly_ground ground = {edges + 1, NEW_ARRAY(graze_vec2, edges + 1)};
    for (int32_t i = 0; i < ground.count; i++) {
        float wave = 4 * sinf((float)(i % wavelength) * radians_an_edge);
        ground.points[i] = (graze_vec2){(float)i, wave + scene_random(random, -0.3f, 0.3f)};
    }
    return ground;
}

float ground_height(const hilly_ground *ground, float x)
{
    const graze_vec2 *left = &ground->points[(int32_t)x];
    return left[0].y + (left[1].y - left[0].y) * (x - left[0].x);
}
