/* From the grids to contacts: pairs are found, filtered, sorted into batches and tested while they are
 * still in the cache. */
#ifndef GRAZE_CONTACTS_H
#define GRAZE_CONTACTS_H

#include "bodies/index.h"

typedef struct contact_page {
    int32_t task, count;
    int32_t offset; /* among its task's contacts */
} contact_page;

typedef struct contact_finder {
    graze_contact *found;
    /* Threads write to pages first, which are then put in order. */
    graze_contact *paged;
    contact_page *pages;
    int64_t candidate_pairs, exact_fallbacks;
} contact_finder;

typedef struct contact_setting {
    const body_store *store;
    const body_index *index;
    const kernel_set *kernels;
    const job_system *jobs;
    int32_t max_contacts;
    bool skip_touching;
} contact_setting;

/* The room that a list of contacts needs for `count`: kernels write a batch before they count it. */
static inline size_t contact_room(int32_t count)
{
    return (size_t)count + BATCH_CAPACITY + 1;
}

graze_status graze_finder_reserve(contact_finder *finder, memory *heap, const job_system *jobs, int32_t count);
void graze_finder_release(contact_finder *finder, memory *heap);
/* Fills in finder->found, in an order that depends on the grids alone. */
graze_status graze_find_contacts(contact_finder *finder, memory *heap, const contact_setting *setting);

#endif
