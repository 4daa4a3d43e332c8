/* Where the driver's choices come from: a seed, or the bytes of a fuzzer. */
#ifndef GRAZE_STRESS_DICE_H
#define GRAZE_STRESS_DICE_H

#include <graze/base.h>

/* A plain value: a copy makes the same choices again. Roll once a statement, since C leaves the order of
 * operands open and a seed must replay on every compiler. */
typedef struct dice {
    uint64_t state;
    const uint8_t *bytes; /* NULL when seeded */
    size_t remaining;
} dice;

dice dice_from_seed(uint64_t seed);
/* Borrows the bytes. Once they are spent, every roll is its lowest. */
dice dice_from_bytes(const uint8_t *bytes, size_t size);
/* A second source, whose rolls leave those of `from` alone. */
dice dice_split(dice *from);
bool dice_are_spent(const dice *d);

/* In [0, count). */
int32_t dice_below(dice *d, int32_t count);
/* False for spent bytes, so that rare things stay rare. */
bool dice_one_in(dice *d, int32_t count);
float dice_between(dice *d, float low, float high);
/* In the square from -reach to reach. */
graze_vec2 dice_point(dice *d, float reach);

#endif
