/* Tile maps: a grid of tile ids as one body. An edge that two solid tiles share is not a surface.
 *
 * The tile in column c and row r covers (c, r) * tile_size to (c + 1, r + 1) * tile_size in the body's
 * local space. Its piece number is r * columns + c. The ids and flips are world state: they are hashed,
 * and graze_world_copy restores them at a cost that follows the edits.
 */
#ifndef GRAZE_TILES_H
#define GRAZE_TILES_H

#include "body.h"

/* They mean what they do in Tiled: the diagonal swaps x and y and comes first, then the others mirror
 * within the tile. */
typedef enum graze_tile_flip {
    GRAZE_TILE_FLIP_X = 1,       /* x becomes 1 - x */
    GRAZE_TILE_FLIP_Y = 2,       /* y becomes 1 - y */
    GRAZE_TILE_FLIP_DIAGONAL = 4 /* x and y change places */
} graze_tile_flip;

/* What one tile id stands for. */
typedef struct graze_tile_kind {
    /* Any shape, in tiles: its own tile is (0, 0) to (1, 1), and it stays within (-1, -1) to (2, 2). */
    graze_shape shape;
    graze_vec2 one_way; /* the local direction that a one-way tile faces, before its flips; zero: solid */
    bool is_sensor;     /* as for a body; it neither hides its neighbours' edges nor has its own hidden */
    uint64_t category;  /* in place of the body's; 0: the body's */
} graze_tile_kind;

/* Everything is copied, the pieces of compounds too, so those may be released once the body is made. */
typedef struct graze_tiles_def {
    int32_t columns, rows;        /* 1 to GRAZE_MAX_TILE_SIDE */
    graze_vec2 tile_size;         /* above 0 */
    const uint16_t *ids;          /* row by row; 0 is empty and id n is kinds[n - 1]; NULL: all empty */
    const graze_tile_kind *kinds; /* NULL, with a count of 0: the one id 1, a full tile */
    int32_t kind_count;
    const uint8_t *flips; /* row by row, each a sum of graze_tile_flip; NULL: none */
} graze_tiles_def;

typedef struct graze_tiles_info {
    int32_t columns, rows;
    graze_vec2 tile_size;
    int32_t kind_count; /* the highest id */
} graze_tiles_info;

/* What a kind is. The first three fields mean what they do in graze_tile_kind. */
typedef struct graze_tile_kind_info {
    graze_vec2 one_way;
    bool is_sensor;
    uint64_t category;
    int32_t piece_count; /* convex pieces: see graze_body_get_tile_kind_piece */
} graze_tile_kind_info;

/* A rectangle of tiles. */
typedef struct graze_tile_rect {
    int32_t column, row;   /* of its first tile */
    int32_t columns, rows; /* either may be 0 */
} graze_tile_rect;

/* A solid kind that fills the part of its tile from `min` to `max`: (0, 0) to (1, 1) is a full tile. */
GRAZE_API graze_tile_kind graze_tile_box(graze_vec2 min, graze_vec2 max);

/* Makes a body as graze_body_create does, with the map in place of def->shape. Allocates a little over
 * 2 bytes a tile, and one more with flips. The fault names a bad kind, or else the first tile with an id
 * without a kind, or with unknown flips (ARGUMENT). A kind that overhangs too far is ARGUMENT, and one with
 * a radius on tiles that are not square UNEVEN_SCALE. */
GRAZE_API graze_status graze_body_create_tiles(graze_world *world, const graze_body_def *def,
                                               const graze_tiles_def *tiles, graze_body *out, graze_fault *fault);

/* ---- All of these give ARGUMENT if the body is no tile map, an id has no kind or flips are unknown, and
 *      OUT_OF_RANGE off the map. ---- */

/* O(1). The tile keeps its flips. */
GRAZE_API graze_status graze_body_set_tile(graze_world *world, graze_body body, int32_t column, int32_t row,
                                           uint16_t id);
GRAZE_API graze_status graze_body_get_tile(const graze_world *world, graze_body body, int32_t column, int32_t row,
                                           uint16_t *out);

/* O(1). Allocates for the first flip in a map that was made without any. */
GRAZE_API graze_status graze_body_set_tile_flips(graze_world *world, graze_body body, int32_t column, int32_t row,
                                                 uint8_t flips);
GRAZE_API graze_status graze_body_get_tile_flips(const graze_world *world, graze_body body, int32_t column, int32_t row,
                                                 uint8_t *out);

/* `ids` and `flips` hold the rectangle row by row. Where either is NULL, the tiles keep theirs. All or
 * nothing: the fault names the item that was refused. Allocates as graze_body_set_tile_flips does. */
GRAZE_API graze_status graze_body_set_tiles(graze_world *world, graze_body body, graze_tile_rect rect,
                                            const uint16_t *ids, const uint8_t *flips, graze_fault *fault);
/* Either output may be NULL. */
GRAZE_API graze_status graze_body_get_tiles(const graze_world *world, graze_body body, graze_tile_rect rect,
                                            uint16_t *ids, uint8_t *flips);

GRAZE_API graze_status graze_body_get_tiles_info(const graze_world *world, graze_body body, graze_tiles_info *out);
/* `id` is 1 or more. */
GRAZE_API graze_status graze_body_get_tile_kind_info(const graze_world *world, graze_body body, uint16_t id,
                                                     graze_tile_kind_info *out);
/* One piece of a kind, in tiles, as a polygon that borrows the map's points until the body is destroyed,
 * reshaped, or copied or loaded over. ARGUMENT if there is no such piece. */
GRAZE_API graze_status graze_body_get_tile_kind_piece(const graze_world *world, graze_body body, uint16_t id,
                                                      int32_t index, graze_shape *out);

#endif
