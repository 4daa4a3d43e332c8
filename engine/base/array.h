/* Growable arrays: stb_ds's layout and macros, with growth that can fail.
 *
 * stb_ds's own growth crashes on a failed realloc and knows no allocator, and its symbols clash with a
 * game's copy, so its implementation is never compiled in. Reserve first, then commit with its macros.
 * NULL is an empty array.
 */
#ifndef GRAZE_ARRAY_H
#define GRAZE_ARRAY_H

#include "base/memory.h"
#include "base/number.h"

#define STBDS_NO_SHORT_NAMES
#include <stb_ds.h>

/* The room is reserved already, so the stock macros never need to grow. */
#undef stbds_arrmaybegrow
#define stbds_arrmaybegrow(items, more) ((void)0)

/* Makes room for `count` items in all and keeps those in use. Items are aligned to MEMORY_ALIGNMENT. */
#define array_reserve(heap, items, count) graze_array_reserve(heap, &(items), sizeof *(items), (size_t)(count))
#define array_reserve_more(heap, items, more) array_reserve(heap, items, stbds_arrlenu(items) + (size_t)(more))
#define array_release(heap, items) graze_array_release(heap, &(items), sizeof *(items))
#define array_count(items) ((int32_t)stbds_arrlen(items))
#define array_capacity(items) ((int32_t)stbds_arrcap(items))
#define array_push(items, item) stbds_arrput(items, item)
#define array_pop(items) stbds_arrpop(items)
/* `to` has room for all of `from`. */
#define array_copy(to, from) graze_array_copy(to, from, sizeof *(to))
/* Lengthens it to `count` items, if it has fewer. The new ones are all zero. */
#define array_zeros(heap, items, count) graze_array_zeros(heap, &(items), sizeof *(items), (size_t)(count))
/* Reserves the room for a copy first. */
#define array_clone(heap, to, from) graze_array_clone(heap, &(to), from, sizeof *(to))

/* A copy that is about to be made gets all the room that `from` has, so that it grows only when that does. */
#define array_match(heap, to, from)                                                                                    \
    array_reserve(heap, to, array_count(from) > array_whole_capacity(to) ? array_whole_capacity(from) : 0)
/* Growth in two steps, for an array that must stay where it is if a later step fails. `larger` starts empty, and stays
 * so if `items` has the room. Moving in frees the old block, and leaves `larger` empty. */
#define array_outgrow(heap, larger, items, count, room)                                                                \
    array_reserve(heap, larger, (count) > array_whole_capacity(items) ? (room) : 0)
#define array_move_in(heap, items, larger) graze_array_move_in(heap, &(items), &(larger), sizeof *(items))
#define array_swap(a, b) graze_array_swap(&(a), &(b))

/* `array` is the address of the pointer to the items. OUT_OF_MEMORY past INT32_MAX items too. */
graze_status graze_array_reserve(memory *heap, void *array, size_t item_size, size_t count);
void graze_array_release(memory *heap, void *array, size_t item_size);
void graze_array_swap(void *a, void *b);
void graze_array_move_in(memory *heap, void *array, void *larger, size_t item_size);
void graze_array_copy(void *to, const void *from, size_t item_size);
graze_status graze_array_zeros(memory *heap, void *array, size_t item_size, size_t count);
graze_status graze_array_clone(memory *heap, void *array, const void *from, size_t item_size);

/* An array may start some way into its block, so that it can grow and shrink at the front. Its capacity is what lies
 * from there on. Reserving more first moves it back. */
static inline int32_t array_headroom(const void *items)
{
    return items ? (int32_t)stbds_header(items)->temp : 0;
}
static inline int32_t array_whole_capacity(const void *items)
{
    return array_capacity(items) + array_headroom(items);
}
/* For items that have been moved, perhaps over their old header. */
void graze_array_restart(void *array, void *items, int32_t count, int32_t headroom, int32_t whole_capacity);
#define array_drop_headroom(items) graze_array_drop_headroom(&(items), sizeof *(items))
void graze_array_drop_headroom(void *array, size_t item_size);

/* So many items and a share more, so that a steady scene does not grow again. Large lists get less. */
static inline int32_t with_room_to_grow(int32_t count)
{
    return count + max_int(min_int(count / 4, 8192), count / 6) + 16;
}

/* Within the reserved room. New items are not cleared. */
static inline void array_resize(void *items, int32_t count)
{
    if (items)
        stbds_header(items)->length = (size_t)count;
}

#endif
