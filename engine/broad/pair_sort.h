/* Sorting pairs of slots, no two of which are the same. */
#ifndef GRAZE_PAIR_SORT_H
#define GRAZE_PAIR_SORT_H

#include "base/counting.h"
#include "base/slot_pair.h"
#include "simd/backend.h"

/* A longer run would crowd the kernel's groups. */
enum { SHORTEST_RUN = 48, LONGEST_RUN = 65535 };

/* Sorts so many pairs from `pairs` to `out`, which is either of the two lists. False, with nothing changed, if they
 * span too many slots to be told apart by 31 bits. */
typedef bool sort_kernel(slot_pair *pairs, slot_pair *spare, slot_pair *out, int32_t count);
DECLARE_KERNEL(sort_kernel, graze_sort_run);

typedef struct pair_sorter {
    sort_kernel *kernel;
    const job_system *jobs;
    int32_t slot_count; /* above every slot */
} pair_sorter;

/* `spare` has room for as many. */
void graze_sort_pairs(slot_pair *pairs, slot_pair *spare, int32_t count, const pair_sorter *sorter);

/* How many bits the numbers up to this one take. */
static inline int32_t bits_for(uint32_t most)
{
    return highest_bit(most | 1) + 1;
}

#endif
