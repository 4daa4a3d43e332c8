/* A level, as a world to move in and as plain polygons to judge the moves by. Y points down. */
#ifndef GRAZE_LEVEL_H
#define GRAZE_LEVEL_H

#include "support/testing.h"

#include <stdio.h>

typedef struct level_edge {
    graze_vec2 from, to;
} level_edge;

typedef struct level {
    graze_world *world;
    level_edge *edges; /* of every tile and shape; an stb_ds array */
    graze_aabb bounds;
} level;

/* Reads lines of `tiles W H TILE_W TILE_H` with rows that start with |, `box cx cy half_w half_h radians`,
 * `polygon N x y ...` and `polyline N x y ...`. Tiles become one map, and everything else a body of its own. */
level level_read(FILE *file);
void level_close(level *l);

/* Makes random moves, a few of them across the whole level, and asserts that none ends overlapping or
 * passes through an edge. Returns how many ran into something. */
int32_t level_wander(const level *l, graze_shape hero, float size, int32_t moves);

/* Walks every flat floor that has room, both ways, and asserts full speed and a floor in every frame.
 * Returns the frames walked. The hero is `size` across and stands on its position. */
int32_t level_walk_floors(const level *l, graze_shape hero, float size);

/* Reads a level and closes the file. Then a box, a circle and a capsule each wander, and walk its floors. */
void level_play(FILE *file, int32_t moves);

#endif
