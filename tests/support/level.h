/* A level, as a world to move in and as plain polygons to judge the moves by. Y points down. */
#ifndef GRAZE_LEVEL_H
#define GRAZE_LEVEL_H

#include "support/testing.h"

#include <stdio.h>

typedef struct level_edge {
    graze_vec2 from, to;
} level_edge;

typedef enum level_form { LEVEL_TILES, LEVEL_OUTLINE, LEVEL_BODIES, LEVEL_FORMS } level_form;

typedef struct level {
    graze_world *world;
    level_edge *edges; /* of every tile and shape; an stb_ds array */
    graze_aabb bounds;
    graze_vec2 origin;
} level;

/* Reads lines of `tiles W H TILE_W TILE_H` with rows that start with |, `box cx cy half_w half_h radians`,
 * `polygon N x y ...` and `polyline N x y ...`. Tiles become one map, and everything else a body of its own. */
level level_read(FILE *file);
/* The same from the file's start, with its tiles in any form, and its (0, 0) anywhere. */
level level_read_as(FILE *file, level_form form, graze_vec2 origin);
void level_close(level *l);

/* Makes random moves, a few of them across the whole level, and asserts that none ends overlapping or
 * passes through an edge. Returns how many ran into something. */
int32_t level_wander(const level *l, graze_shape hero, float size, int32_t moves);

/* Walks every flat floor that has room, both ways, and asserts full speed and a floor in every frame.
 * Returns the frames walked. The hero is `size` across and stands on its position. */
int32_t level_walk_floors(const level *l, graze_shape hero, float size);

/* Reads a level and closes the file. Then a box, a circle and a capsule each wander, walk its floors, and play it in
 * every form: near the origin, and far from it. `moves` is for wandering near the origin. */
void level_play(FILE *file, int32_t moves, int32_t other_moves);

#endif
