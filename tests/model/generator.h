/* Where the driver's choices come from: a seed, or the bytes of a fuzzer. */
#ifndef GRAZE_MODEL_GENERATOR_H
#define GRAZE_MODEL_GENERATOR_H

#include <graze/base.h>

/* A plain value: a copy makes the same choices again. Roll once a statement, since C leaves the order of
 * operands open and a seed must replay on every compiler. */
typedef struct generator {
    uint64_t state;
    const uint8_t *bytes; /* NULL when seeded */
    size_t remaining;
} generator;

generator generator_from_seed(uint64_t seed);
/* Borrows the bytes. Once they are spent, every roll is its lowest. */
generator generator_from_bytes(const uint8_t *bytes, size_t size);
/* A second source, whose rolls leave those of `from` alone. */
generator generator_split(generator *from);
bool generator_is_spent(const generator *d);

/* In [0, count). */
int32_t generator_below(generator *d, int32_t count);
/* False for spent bytes, so that rare things stay rare. */
bool generator_one_in(generator *d, int32_t count);
float generator_between(generator *d, float low, float high);
/* In the square from -reach to reach. */
graze_vec2 generator_point(generator *d, float reach);

#endif
