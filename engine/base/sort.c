/* Heapsort, and a bounded heap that keeps the first few of many items. */
#include "base/sort.h"

#include "base/number.h"

static char *heap_item(const shortlist *heap, int32_t index)
{
    return (char *)heap->items + (size_t)index * heap->item_size;
}

/* Puts `item`, which lies outside the heap, at `hole` or below. */
static void heap_sink(const shortlist *heap, int32_t count, int32_t hole, const void *item)
{
    while (hole < count / 2) {
        int32_t child = 2 * hole + 1;
        if (child + 1 < count && heap->before(heap_item(heap, child), heap_item(heap, child + 1)))
            child++;
        if (!heap->before(item, heap_item(heap, child)))
            break;
        memcpy(heap_item(heap, hole), heap_item(heap, child), heap->item_size);
        hole = child;
    }
    memcpy(heap_item(heap, hole), item, heap->item_size);
}

static void heap_make(const shortlist *heap, int32_t count)
{
    _Alignas(8) char held[SORT_MAX_ITEM_SIZE];
    for (int32_t i = count / 2 - 1; i >= 0; i--) {
        memcpy(held, heap_item(heap, i), heap->item_size);
        heap_sink(heap, count, i, held);
    }
}

void graze_sort(void *items, int32_t count, size_t item_size, sort_before *before)
{
    shortlist heap = {items, item_size, before, count, count};
    _Alignas(8) char held[SORT_MAX_ITEM_SIZE];
    int32_t sorted = 1;
    while (sorted < count && !before(heap_item(&heap, sorted), heap_item(&heap, sorted - 1)))
        sorted++;
    if (sorted >= count)
        return;
    heap_make(&heap, count);
    for (int32_t last = count - 1; last > 0; last--) {
        memcpy(held, heap_item(&heap, last), item_size);
        memcpy(heap_item(&heap, last), items, item_size);
        heap_sink(&heap, last, 0, held);
    }
}

void graze_shortlist_offer(shortlist *list, const void *item)
{
    int32_t index = list->offered++;
    if (index < list->capacity) {
        memcpy(heap_item(list, index), item, list->item_size);
        if (list->offered == list->capacity)
            heap_make(list, list->capacity);
    } else if (list->capacity > 0 && list->before(item, list->items)) {
        heap_sink(list, list->capacity, 0, item);
    }
}

void graze_shortlist_finish(shortlist *list)
{
    graze_sort(list->items, min_int(list->offered, list->capacity), list->item_size, list->before);
}
