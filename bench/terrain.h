/* A generated platformer level: one tile map of hills, steps and one-way ledges, with y up and unit tiles. */
#ifndef GRAZE_BENCH_TERRAIN_H
#define GRAZE_BENCH_TERRAIN_H

#include <graze/graze.h>

enum { TERRAIN_ROWS = 24 };

/* Its lower left corner is the origin, and both ends are walled. */
graze_body terrain_create(graze_world *world, int32_t columns, uint64_t seed);

/* Where a character up to two tiles tall can start in this column. */
graze_vec2 terrain_start(graze_world *world, int32_t column);

/* Move-and-slide settings that suit it. */
graze_move_def terrain_move(void);

#endif
