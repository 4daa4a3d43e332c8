/* Pairs of slots. */
#ifndef GRAZE_SLOT_PAIR_H
#define GRAZE_SLOT_PAIR_H

#include "base/jobs.h"

/* The first slot is in the upper half, so that pairs sort as numbers. */
typedef uint64_t slot_pair;

#define NO_PAIR UINT64_MAX /* after every other */

static inline slot_pair pair_of_slots(uint32_t a, uint32_t b)
{
    return (uint64_t)a << 32 | b;
}
static inline uint32_t pair_first(slot_pair pair)
{
    return (uint32_t)(pair >> 32);
}
static inline uint32_t pair_second(slot_pair pair)
{
    return (uint32_t)pair;
}
static inline slot_pair pair_reversed(slot_pair pair)
{
    return pair << 32 | pair >> 32;
}

#endif
