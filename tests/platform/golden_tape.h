/* The golden run's seeded input and hashed output.
 *
 * Input is made of small whole numbers times powers of two, so no compiler flag or C library can change it.
 * C leaves the order of arguments and initializers open: draw at most one random value in a statement.
 */
#ifndef GRAZE_GOLDEN_TAPE_H
#define GRAZE_GOLDEN_TAPE_H

#include <graze/graze.h>

typedef struct tape {
    uint64_t seed, hash;
    int32_t refusals;
    float unit;
    graze_vec2 points[2][GRAZE_MAX_POLYGON_VERTICES]; /* what the last two polygons borrow */
    int32_t polygons;
} tape;

/* From `low` to `high`, both included. */
int32_t tape_int(tape *t, int32_t low, int32_t high);
bool tape_one_in(tape *t, int32_t count);
/* In units. Often whole, so that shapes touch exactly. */
float tape_length(tape *t, int32_t low, int32_t high);
graze_vec2 tape_point(tape *t, int32_t reach);
float tape_angle(tape *t);
/* Scaled evenly, if at all, so that it suits any shape. */
graze_transform tape_pose(tape *t, int32_t reach);
/* A convex shape of any class, a few units across. */
graze_shape tape_shape(tape *t);
/* An outline with a hole, a chain or a heap of shapes, about 30 units across. NULL if it was refused. */
graze_compound *tape_compound(tape *t);

/* Counts a refusal unless the status is GRAZE_OK, and says whether it is. */
bool tape_ok(tape *t, graze_status status);
void tape_note(tape *t, int64_t value);
/* For values made of 32-bit fields, without padding. */
void tape_note_words(tape *t, const void *words, size_t size);
void tape_note_hit(tape *t, const graze_hit *hit);

#define TAPE_NOTE(t, value) tape_note_words(t, &(value), sizeof(value))

#endif
