/* The narrow phase of plain pairs: two whole convex bodies, which have a batch kernel and are not one-way. Each has at
 * most one contact, and that needs no finishing. So a block of them goes from slots to contacts in three passes. */
#ifndef GRAZE_PLAIN_H
#define GRAZE_PLAIN_H

#include "base/slot_pair.h"
#include "narrow/batch.h"

enum { PLAIN_BLOCK = 640 };

typedef struct plain_bodies {
    const shape_columns *shapes;
    const uint32_t *generations;
    const float *margins; /* NULL if all are 0 */
    bool prefetches;      /* they are too many to be in the cache */
} plain_bodies;

typedef struct plain_block {
    _Alignas(MEMORY_ALIGNMENT) pair_result results[PLAIN_BLOCK]; /* with no names */
    float margins[PLAIN_BLOCK];
    uint32_t uncertain[PLAIN_BLOCK]; /* the places that no batch could call, as a batch has them */
    int32_t uncertain_count;
    uint32_t any_tags;
} plain_block;

/* Tests pairs up to the first that is not plain, and returns how many. */
typedef int32_t plain_kernel(const plain_bodies *bodies, const slot_pair *pairs, int32_t count, plain_block *out);

/* Writes the contacts of so many results, with no flags but the near one, and returns how many there are. It may write
 * one for each. */
typedef int32_t contact_kernel(const uint32_t *generations, const slot_pair *pairs, const pair_result *results,
                               int32_t count, graze_contact *out);

DECLARE_KERNEL(plain_kernel, graze_collide_plain);
DECLARE_KERNEL(contact_kernel, graze_write_plain);

typedef struct plain_kernels {
    plain_kernel *collide;
    contact_kernel *write;
} plain_kernels;

#endif
