/* The passes of a counting sort.
 *
 * Where speculative store bypass is off, as on most servers and in sandboxes, a load waits until every earlier store
 * has its address. A loop that loads an address and stores there then runs one step at a time. So these passes, and the
 * kernels that pack lists, load the addresses of many steps before they store to any.
 */
#ifndef GRAZE_COUNTING_H
#define GRAZE_COUNTING_H

#include "base/config.h"

enum { COUNTING_STEP = 8 };

/* Adds one to counts[key >> shift] for each key. Each key's rank is what its count was before. */
GRAZE_INLINE void rank_keys(const uint32_t *keys, int32_t shift, int32_t count, uint32_t *counts, uint32_t *ranks)
{
    int32_t i = 0;
    for (; i + COUNTING_STEP <= count; i += COUNTING_STEP) {
        uint32_t *own[COUNTING_STEP];
        GRAZE_UNROLL
        for (int k = 0; k < COUNTING_STEP; k++)
            own[k] = counts + (keys[i + k] >> shift);
        GRAZE_UNROLL
        for (int k = 0; k < COUNTING_STEP; k++)
            ranks[i + k] = (*own[k])++;
    }
    for (; i < count; i++)
        ranks[i] = counts[keys[i] >> shift]++;
}

/* Puts each item at its key's start plus its rank. */
GRAZE_INLINE void place_by_rank(const uint32_t *keys, int32_t shift, int32_t count, const uint32_t *starts,
                                const uint32_t *ranks, const uint32_t *items, uint32_t *out)
{
    int32_t i = 0;
    for (; i + COUNTING_STEP <= count; i += COUNTING_STEP) {
        uint32_t *own[COUNTING_STEP];
        GRAZE_UNROLL
        for (int k = 0; k < COUNTING_STEP; k++)
            own[k] = out + (starts[keys[i + k] >> shift] + ranks[i + k]);
        GRAZE_UNROLL
        for (int k = 0; k < COUNTING_STEP; k++)
            *own[k] = items[i + k];
    }
    for (; i < count; i++)
        out[starts[keys[i] >> shift] + ranks[i]] = items[i];
}

/* A row for each task counts its share of each bucket. Each count becomes the place of the first of those items. */
static inline void shares_to_places(int32_t *rows, int32_t task_count, int32_t bucket_count)
{
    for (int32_t bucket = 0, before = 0; bucket < bucket_count; bucket++) {
        for (int32_t at = bucket; at < task_count * bucket_count; at += bucket_count) {
            const int32_t own = rows[at];
            rows[at] = before;
            before += own;
        }
    }
}

#endif
