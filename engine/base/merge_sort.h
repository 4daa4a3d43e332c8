/* A stable merge sort for long arrays, which outgrow the cache and so a heapsort. It is
 * inlined, so that the item size and the comparison are constants. */
#ifndef GRAZE_MERGE_SORT_H
#define GRAZE_MERGE_SORT_H

#include "base/number.h"
#include "base/sort.h"

/* Merges the runs [low, middle) and [middle, end) into `to`. */
GRAZE_INLINE void merge_sorted_runs(char *to, const char *low, const char *middle, const char *end, size_t item_size,
                                    sort_before *before)
{
    const char *high = middle;
    if (high < end && before(high, middle - item_size)) {
        for (; low < middle && high < end; to += item_size) {
            bool high_first = before(high, low);
            memcpy(to, high_first ? high : low, item_size);
            high += high_first ? item_size : 0;
            low += high_first ? 0 : item_size;
        }
    }
    memcpy(to, low, (size_t)(middle - low));
    memcpy(to + (middle - low), high, (size_t)(end - high));
}

/* `spare` has room for `count` items. */
GRAZE_INLINE void merge_sort(void *items, void *spare, int32_t count, size_t item_size, sort_before *before)
{
    char *from = items, *to = spare;
    size_t size = (size_t)count * item_size;
    for (size_t run = item_size; run < size; run *= 2) {
        for (size_t low = 0, end; low < size; low = end) {
            size_t middle = size - low > run ? low + run : size;
            end = size - middle > run ? middle + run : size;
            merge_sorted_runs(to + low, from + low, from + middle, from + end, item_size, before);
        }
        char *merged = to;
        to = from;
        from = merged;
    }
    if (from != items)
        memcpy(items, from, size);
}

#endif
