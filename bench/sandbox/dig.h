/* A terrain of pixels that can be dug into, with pebbles that fall into the holes. */
#ifndef GRAZE_SANDBOX_DIG_H
#define GRAZE_SANDBOX_DIG_H

#include <graze/graze.h>

/* In pixels. The terrain is a body for each chunk, so that a hole costs only the chunks that it is in. */
enum { CHUNK_SIDE = 64, CHUNK_COLUMNS = 8, CHUNK_ROWS = 4 };
enum { DIG_WIDTH = CHUNK_COLUMNS * CHUNK_SIDE, DIG_HEIGHT = CHUNK_ROWS * CHUNK_SIDE, PEBBLES = 300 };

#define DIG_PIXEL 0.125f /* its side, in units */
#define SPADE_RADIUS 1.5f

typedef struct dig_site {
    graze_world *world;
    uint8_t *pixels; /* row by row, from the bottom */
    graze_body chunks[CHUNK_ROWS][CHUNK_COLUMNS], pebbles[PEBBLES];
} dig_site;

dig_site dig_site_create(graze_world_def def, uint64_t seed);
void dig_site_destroy(dig_site *site);
/* Takes out a disc. */
void dig_site_dig(dig_site *site, graze_vec2 center);
/* Lets the pebbles fall a little, into whatever is there. */
void dig_site_drop_pebbles(dig_site *site);

#endif
