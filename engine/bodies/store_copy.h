/* Making one store equal to another, by the slots in which they differ. */
#ifndef GRAZE_STORE_COPY_H
#define GRAZE_STORE_COPY_H

#include "bodies/store.h"

typedef struct store_copy {
    body_store *to;
    const body_store *from;
    memory *heap; /* of `to` */
    slots_kernel *transform;
    const uint32_t *slots; /* that differ, in order; both stores have their records hashed */
    int32_t count;
} store_copy;

/* `to` has room for the slots. If it fails, nothing has changed. */
graze_status graze_store_copy(const store_copy *copy);

#endif
