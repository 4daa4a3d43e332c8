/* Tile maps: a grid of tile ids as one body. An edge that two tiles share is not a surface.
 *
 * The tile in column c and row r covers (c, r) * tile_size to (c + 1, r + 1) * tile_size in the body's
 * local space. Its piece number is r * columns + c. The tiles are world state: they are hashed, and
 * graze_world_copy restores them at a cost that follows the edits.
 */
#ifndef GRAZE_TILES_H
#define GRAZE_TILES_H

#include "body.h"

/* What one tile id stands for. */
typedef struct graze_tile_kind {
    graze_shape shape;  /* convex, without a radius, and within the unit square (0, 0) to (1, 1) */
    graze_vec2 one_way; /* the local direction that a one-way tile faces; zero: solid */
} graze_tile_kind;

/* Everything is copied. */
typedef struct graze_tiles_def {
    int32_t columns, rows;        /* 1 to GRAZE_MAX_TILE_SIDE */
    graze_vec2 tile_size;         /* above 0 */
    const uint16_t *ids;          /* row by row; 0 is empty and id n is kinds[n - 1]; NULL: all empty */
    const graze_tile_kind *kinds; /* NULL, with a count of 0: the one id 1, a full tile */
    int32_t kind_count;
} graze_tiles_def;

/* A solid kind that fills the part of its tile from `min` to `max`: (0, 0) to (1, 1) is a full tile. */
GRAZE_API graze_tile_kind graze_tile_box(graze_vec2 min, graze_vec2 max);

/* Makes a body as graze_body_create does, with the map in place of def->shape. Allocates, a little over
 * 2 bytes a tile. The fault names a bad kind, or else the first id without a kind (ARGUMENT). */
GRAZE_API graze_status graze_body_create_tiles(graze_world *world, const graze_body_def *def,
                                               const graze_tiles_def *tiles, graze_body *out, graze_fault *fault);

/* Both are O(1). ARGUMENT if the body is no tile map or the id has no kind; OUT_OF_RANGE off the map. */
GRAZE_API graze_status graze_body_set_tile(graze_world *world, graze_body body, int32_t column, int32_t row,
                                           uint16_t id);
GRAZE_API graze_status graze_body_get_tile(const graze_world *world, graze_body body, int32_t column, int32_t row,
                                           uint16_t *out);

#endif
