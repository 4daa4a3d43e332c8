/* Sorting in place, without recursion or allocation. The C library's qsort may allocate, and orders
 * equal items differently on each platform. */
#ifndef GRAZE_SORT_H
#define GRAZE_SORT_H

#include "base/config.h"

enum { SORT_MAX_ITEM_SIZE = 80 };

typedef bool sort_before(const void *a, const void *b);

void graze_sort(void *items, int32_t count, size_t item_size, sort_before *before);

/* Keeps the first `capacity` of the items offered, in the caller's buffer. */
typedef struct shortlist {
    void *items;
    size_t item_size;
    sort_before *before;
    int32_t capacity;
    int32_t offered;
} shortlist;

/* Once the list is full, items[0] is the last of those kept. */
void graze_shortlist_offer(shortlist *list, const void *item);
/* Puts the kept items in order. */
void graze_shortlist_finish(shortlist *list);

#endif
