/* Pushing a crowd apart, by position alone: for hordes, units and actors that are seen from above. */
#ifndef GRAZE_CROWD_H
#define GRAZE_CROWD_H

#include "world.h"

#define GRAZE_MAX_SEPARATE_ITERATIONS 1024

/* All zero is the default. */
typedef struct graze_separate_def {
    int32_t iterations; /* passes over the overlaps; more make a deep crowd stiffer; 0: 6 */
    float max_distance; /* of a body's move, unless a wall needs more; 0: half the longer side of its bounds */
} graze_separate_def;

typedef struct graze_separate_result {
    int32_t overlaps; /* pairs of pieces that it found and worked on, walls included; 0: the crowd is at rest */
    int32_t moved;    /* bodies */
    int32_t stuck;    /* bodies that are in a wall with no way out, and stayed */
    float depth;      /* the deepest of those overlaps between two bodies that are not static, before any move */
} graze_separate_result;

/* Moves overlapping bodies that are not static apart, the lighter one further, and turns none. Call it once a frame,
 * after moving the bodies: it works on the poses as they are now, and needs no update. A move may make new overlaps,
 * which the next call takes up. It costs what has moved or still overlaps.
 *
 * Static bodies are walls, and always win: a body is moved out of them first, and never into or through one. Filters
 * apply as for contacts. Sensors and margins play no part, and a body of infinite weight never moves. A one-way piece
 * pushes nothing, but if it is static, nothing is pushed into its front.
 *
 * `def` and `out` may be NULL. OUT_OF_RANGE past GRAZE_MAX_SEPARATE_ITERATIONS, or for a great many bodies on
 * one spot: past 64 pairs of neighbours a body, and past both max_contacts and 1,048,576 in all. Allocates. */
GRAZE_API graze_status graze_world_separate(graze_world *world, const graze_separate_def *def,
                                            graze_separate_result *out);

#endif
