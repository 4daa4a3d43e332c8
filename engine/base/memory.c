/* Blocks from a game's allocator or the C library's. */
#include "base/memory.h"

#include <stdlib.h>

/* Aligned within a malloc block, since MSVC has no aligned_alloc. The byte before holds the shift. */
static void *system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    unsigned char *raw = size <= SIZE_MAX - alignment ? malloc(size + alignment) : NULL;
    if (!raw)
        return NULL;
    size_t shift = alignment - (uintptr_t)raw % alignment;
    raw[shift - 1] = (unsigned char)shift;
    return raw + shift;
}

static void system_release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    unsigned char *aligned = block;
    free(aligned - aligned[-1]);
}

graze_status graze_memory_init(memory *heap, const graze_allocator *allocator)
{
    GRAZE_REQUIRE(!allocator || !allocator->allocate == !allocator->release);
    graze_allocator fallback = {system_allocate, system_release, NULL};
    *heap = (memory){allocator && allocator->allocate ? *allocator : fallback, 0};
    return GRAZE_OK;
}

void *graze_memory_allocate(memory *heap, size_t size)
{
    void *block = heap->allocator.allocate(heap->allocator.user, size, MEMORY_ALIGNMENT);
    if (block)
        heap->bytes += size;
    return block;
}

void graze_memory_release(memory *heap, void *block, size_t size)
{
    if (!block)
        return;
    heap->bytes -= size;
    heap->allocator.release(heap->allocator.user, block, size);
}
