/* Where the bodies are. Each enabled body has one live entry in a grid, whose levels form a stack of tiers.
 *
 * Bodies that have changed are struck out where they were, and filed together as a new tier on top. An update pairs
 * that tier with itself and with all below it. The older tiers are merged so that each is several times as large as all
 * above it. So there are few, a body that rests sinks to one that is rarely built again, and any change costs O(log n)
 * amortised. A few changes between two queries go on a short list, which is one more level.
 *
 * No result depends on how the bodies are filed.
 */
#ifndef GRAZE_INDEX_H
#define GRAZE_INDEX_H

#include "bodies/store.h"
#include "broad/layers.h"

enum { MAX_TIERS = 16 };

typedef struct body_index {
    grid grid;
    grid_scratch scratch;
    int32_t *entries;                   /* by slot; true only if that entry is live and has the slot */
    int32_t tier_levels[MAX_TIERS + 1]; /* where each tier starts, and then the short list */
    int32_t tier_count;
    /* The tier that was filed last. Frame after frame it is mostly the same bodies, which then cost no sorting out. */
    struct newest_tier {
        bool is_on_top;
        bool has_entries; /* `entries` knows it */
        slot_set slots;
        uint32_t *members;
        layer_set layers;
        cell_memory cells;
        uint32_t builds;     /* of these very bodies */
        uint64_t edit_count; /* the store's, then */
    } newest;
} body_index;

/* What the index works on and with. */
typedef struct index_setting {
    body_store *store;
    const kernel_set *kernels;
    const job_system *jobs;
    float cell_size;
} index_setting;

graze_status graze_index_reserve(body_index *index, memory *heap, int32_t slot_count);
void graze_index_release(body_index *index, memory *heap);

/* A word for each slot, of no set value, to use while nothing is being filed. */
static inline uint32_t *index_slot_scratch(const body_index *index)
{
    return index->scratch.x;
}

/* Makes the index fit to search. */
void graze_index_prepare(body_index *index, const index_setting *setting);
/* The same, with the enabled ones of `slots` as the top tier. Returns its first level. */
int32_t graze_index_lift(body_index *index, const index_setting *setting, const slot_set *slots);

/* The same with other boxes than their own, for one search. They are left unfiled. */
int32_t graze_index_lift_once(body_index *index, const index_setting *setting, const slot_set *slots,
                              const grid_source *lifted);

/* How many levels have entries. */
int32_t graze_index_level_count(const body_index *index);

#endif
