/* Finding a world's distinct compounds. */
#include "save/numbering.h"

/* The one that has its number, or else the empty one where that belongs. */
static int32_t *bucket_of_compound(const compound_numbering *numbering, const graze_compound *compound)
{
    for (uint64_t place = hash_mix(0, (uintptr_t)compound);; place++) {
        int32_t *bucket = &numbering->buckets[place & numbering->bucket_mask];
        if (*bucket == NO_INDEX || numbering->compounds[*bucket] == compound)
            return bucket;
    }
}

static graze_status reserve_numbers(compound_numbering *numbering, const shape_columns *shapes)
{
    int32_t users = 0;
    for (int32_t i = 0; i < array_count(shapes->composites); i++)
        users += shapes->composites[i].parts.compound != NULL;
    size_t bucket_count = 1;
    while (bucket_count < 2 * (size_t)users)
        bucket_count *= 2;
    numbering->bucket_mask = (uint32_t)bucket_count - 1;
    if (users > FEW_COMPOUND_BODIES) {
        GRAZE_TRY(array_reserve(&numbering->heap, numbering->compounds, users));
        GRAZE_TRY(array_reserve(&numbering->heap, numbering->buckets, bucket_count));
    } else {
        numbering->compounds = numbering->few_compounds;
        numbering->buckets = numbering->few_buckets;
    }
    for (size_t i = 0; i < bucket_count; i++)
        numbering->buckets[i] = NO_INDEX;
    return GRAZE_OK;
}

graze_status graze_number_compounds(compound_numbering *numbering, const body_store *store, graze_allocator allocator)
{
    numbering->compounds = NULL;
    numbering->buckets = NULL;
    numbering->count = 0;
    numbering->heap = (memory){allocator, 0};
    GRAZE_TRY(reserve_numbers(numbering, &store->shapes));
    for (uint32_t slot = 0; numbering->bucket_mask > 0 && slot < (uint32_t)store_slot_count(store); slot++) {
        if (store_form(store, slot) != FORM_COMPOSITE || store_tiles(store, slot))
            continue;
        const graze_compound *compound = columns_composite(&store->shapes, slot)->parts.compound;
        int32_t *bucket = bucket_of_compound(numbering, compound);
        if (*bucket == NO_INDEX) {
            *bucket = numbering->count++;
            numbering->compounds[*bucket] = compound;
        }
    }
    return GRAZE_OK;
}

void graze_numbering_release(compound_numbering *numbering)
{
    if (numbering->compounds == numbering->few_compounds)
        return;
    array_release(&numbering->heap, numbering->compounds);
    array_release(&numbering->heap, numbering->buckets);
}

int32_t graze_number_of(const compound_numbering *numbering, const graze_compound *compound)
{
    return *bucket_of_compound(numbering, compound);
}
