/* The static levels of the games, as plain data. Y points up. */
#ifndef GRAZE_BENCH_GAME_LEVEL_H
#define GRAZE_BENCH_GAME_LEVEL_H

#include <graze/graze.h>

/* The slopes are (0, 0) (1, 0) (1, 1), and (0, 0) (1, 0) (0, 1). */
typedef enum game_tile { GAME_TILE_EMPTY, GAME_TILE_FULL, GAME_TILE_RISING, GAME_TILE_FALLING } game_tile;

/* Unit tiles, with their lower left corner at the origin. */
typedef struct game_tiles {
    int32_t columns, rows;
    uint16_t *ids; /* a game_tile each, row by row; release it with free */
} game_tiles;

/* A square of caves, with at least one empty tile. */
game_tiles game_tiles_dig_caves(uint64_t *random, int32_t side);
/* Flat stretches and slopes, between two walls. */
game_tiles game_tiles_lay_hills(uint64_t *random, int32_t columns);
/* All is full outside the map. */
game_tile game_tiles_at(const game_tiles *tiles, float x, float y);

#define GROUND_BOTTOM (-20.0f)

/* Solid from GROUND_BOTTOM up to a line of points, of which the i-th has x = i. */
typedef struct hilly_ground {
    int32_t count;
    graze_vec2 *points; /* release it with free */
} hilly_ground;

hilly_ground ground_raise(uint64_t *random, int32_t edges);
/* For an x from 0 to below that of the last point. */
float ground_height(const hilly_ground *ground, float x);

#endif
