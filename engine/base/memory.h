/* Blocks from a game's allocator or the C library's, with a count of the bytes held. */
#ifndef GRAZE_MEMORY_H
#define GRAZE_MEMORY_H

#include "base/config.h"

enum { MEMORY_ALIGNMENT = 64 };

#define CACHE_LINE ((uintptr_t)MEMORY_ALIGNMENT)

/* They need not all be there. A function that only prefetches must be inlined, or GCC drops the call. */
GRAZE_INLINE void prefetch_bytes(const void *start, uintptr_t size)
{
    for (uintptr_t at = 0; at < size; at += MEMORY_ALIGNMENT)
        GRAZE_PREFETCH((const void *)((uintptr_t)start + at)); // NOLINT(performance-no-int-to-ptr): past an array's end
}

typedef struct memory {
    graze_allocator allocator;
    size_t bytes;
} memory;

/* `allocator` may be NULL. ARGUMENT if it has only one of its two functions. */
graze_status graze_memory_init(memory *heap, const graze_allocator *allocator);
/* Aligned to MEMORY_ALIGNMENT and not cleared; NULL on failure. */
void *graze_memory_allocate(memory *heap, size_t size);
/* NULL is ignored. `heap` may lie inside the block. */
void graze_memory_release(memory *heap, void *block, size_t size);

#endif
