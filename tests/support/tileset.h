/* Maps as an editor makes them: kinds of any shape, and layers of flipped tiles. Y points down. */
#ifndef GRAZE_TEST_TILESET_H
#define GRAZE_TEST_TILESET_H

#include "support/testing.h"

#include <stdio.h>

enum { MOST_KINDS = 64, MOST_LAYERS = 8 };

/* Its layers borrow from it, so it is never copied. */
typedef struct tileset {
    graze_tiles_def layers[MOST_LAYERS];
    int32_t layer_count;
    graze_tile_kind kinds[MOST_KINDS];
    graze_compound *compounds[MOST_KINDS];
    uint16_t *ids; /* of all layers */
    uint8_t *flips;
} tileset;

/* Reads `map COLUMNS ROWS TILE_W TILE_H KINDS LAYERS`. Then each kind is `kind N` and N shapes in pixels: `polygon N x
 * y
 * ...`, `polyline N x y ...` or `ellipse cx cy rx ry radians`. Then each `layer` is its ids, each perhaps followed by
 * its flips out of d, x and y. Closes the file. */
void tileset_read(tileset *set, FILE *file);
void tileset_release(tileset *set);

/* With one body a layer, point queries, contacts and rays agree with the same pieces as separate bodies, and contacts
 * with the reference too. */
void tileset_judge(const tileset *set, int32_t probes);
/* Walks its flat floors with a box, a circle and a capsule, and asserts that none snags. Returns the frames walked. */
int32_t tileset_walk(const tileset *set);
void tileset_flip_at_random(tileset *set, rng *random);

#endif
