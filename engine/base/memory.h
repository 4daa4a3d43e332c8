/* Blocks from a game's allocator or the C library's, with a count of the bytes held. */
#ifndef GRAZE_MEMORY_H
#define GRAZE_MEMORY_H

#include "base/config.h"

enum { MEMORY_ALIGNMENT = 64 }; /* a cache line */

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
