/* Numbers for a world's compounds, in the order of the first slot that has each. So no address shows in the bytes. */
#ifndef GRAZE_SAVE_NUMBERING_H
#define GRAZE_SAVE_NUMBERING_H

#include "bodies/store.h"

/* save.h promises that up to this many bodies with a compound need no allocation. */
enum { FEW_COMPOUND_BODIES = 1024 };

typedef struct compound_numbering {
    const graze_compound **compounds; /* by number */
    int32_t count;
    int32_t *buckets; /* an open hash table of numbers, at most half full */
    uint32_t bucket_mask;
    memory heap; /* not the world's own, since saves may run side by side */
    const graze_compound *few_compounds[FEW_COMPOUND_BODIES];
    int32_t few_buckets[2 * FEW_COMPOUND_BODIES];
} compound_numbering;

/* The caller releases it whatever the status. */
graze_status graze_number_compounds(compound_numbering *numbering, const body_store *store, graze_allocator allocator);
void graze_numbering_release(compound_numbering *numbering);

int32_t graze_number_of(const compound_numbering *numbering, const graze_compound *compound);

#endif
