/* Fallible growth for stb_ds arrays. */
#include "base/array.h"

#include <string.h>

/* The header ends the cache line before the items. */
_Static_assert(sizeof(stbds_array_header) == 4 * sizeof(size_t), "stb_ds's header has changed");
_Static_assert(offsetof(stbds_array_header, length) == 0 && offsetof(stbds_array_header, capacity) == sizeof(size_t),
               "stb_ds's header has changed");

static char *array_items(const void *array)
{
    char *items;
    memcpy(&items, array, sizeof items);
    return items;
}

void graze_array_restart(void *array, void *items, int32_t count, int32_t headroom, int32_t whole_capacity)
{
    *stbds_header(items) = (stbds_array_header){
        .length = (size_t)count, .capacity = (size_t)(whole_capacity - headroom), .temp = headroom};
    memcpy(array, &items, sizeof items);
}

void graze_array_drop_headroom(void *array, size_t item_size)
{
    char *items = array_items(array);
    if (array_headroom(items) == 0)
        return;
    const int32_t count = array_count(items), whole_capacity = array_whole_capacity(items);
    char *start = items - (size_t)array_headroom(items) * item_size;
    memmove(start, items, (size_t)count * item_size);
    graze_array_restart(array, start, count, 0, whole_capacity);
}

graze_status graze_array_reserve(memory *heap, void *array, size_t item_size, size_t count)
{
    if (count <= stbds_arrcap(array_items(array)))
        return GRAZE_OK;
    graze_array_drop_headroom(array, item_size);
    char *old = array_items(array);
    size_t capacity = stbds_arrcap(old), length = stbds_arrlenu(old);
    if (count <= capacity)
        return GRAZE_OK;

    size_t most = (SIZE_MAX - MEMORY_ALIGNMENT) / item_size;
    most = most < INT32_MAX ? most : INT32_MAX;
    if (count > most)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    /* A third, not the usual half or whole: a big world is judged by its bytes a body. A caller that asks for a
     * sixteenth more has chosen its own steps. */
    const size_t grown = capacity + capacity / 3 + 4;
    capacity = count > capacity + capacity / 16 + 4 || grown > most ? count : grown;

    char *block = graze_memory_allocate(heap, MEMORY_ALIGNMENT + capacity * item_size);
    if (!block)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    void *items = block + MEMORY_ALIGNMENT;
    *stbds_header(items) = (stbds_array_header){.length = length, .capacity = capacity};
    if (length > 0)
        memcpy(items, old, length * item_size);
    graze_array_release(heap, array, item_size);
    memcpy(array, &items, sizeof items);
    return GRAZE_OK;
}

void graze_array_release(memory *heap, void *array, size_t item_size)
{
    char *items = array_items(array);
    if (items)
        graze_memory_release(heap, items - (size_t)array_headroom(items) * item_size - MEMORY_ALIGNMENT,
                             MEMORY_ALIGNMENT + (size_t)array_whole_capacity(items) * item_size);
    items = NULL;
    memcpy(array, &items, sizeof items);
}

void graze_array_swap(void *a, void *b)
{
    char *items = array_items(a);
    memcpy(a, b, sizeof items);
    memcpy(b, &items, sizeof items);
}

void graze_array_copy(void *to, const void *from, size_t item_size)
{
    if (stbds_arrlenu(from) > 0)
        memcpy(to, from, stbds_arrlenu(from) * item_size);
    array_resize(to, array_count(from));
}

void graze_array_move_in(memory *heap, void *array, void *larger, size_t item_size)
{
    if (!array_items(larger))
        return;
    graze_array_copy(array_items(larger), array_items(array), item_size);
    graze_array_swap(array, larger);
    graze_array_release(heap, larger, item_size);
}

graze_status graze_array_clone(memory *heap, void *array, const void *from, size_t item_size)
{
    GRAZE_TRY(graze_array_reserve(heap, array, item_size, stbds_arrlenu(from)));
    graze_array_copy(array_items(array), from, item_size);
    return GRAZE_OK;
}

graze_status graze_array_zeros(memory *heap, void *array, size_t item_size, size_t count)
{
    size_t length = stbds_arrlenu(array_items(array));
    if (count <= length)
        return GRAZE_OK;
    GRAZE_TRY(graze_array_reserve(heap, array, item_size, count));
    memset(array_items(array) + length * item_size, 0, (count - length) * item_size);
    array_resize(array_items(array), (int32_t)count);
    return GRAZE_OK;
}
