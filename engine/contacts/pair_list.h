/* The candidate pairs of the last update, kept so that the next one can tell which of them a body was in.
 *
 * Mostly the same bodies are awake again. So if an update keeps any pairs, those that it has found stay apart from
 * them, and the long list changes only when a body wakes or comes to rest.
 */
#ifndef GRAZE_PAIR_LIST_H
#define GRAZE_PAIR_LIST_H

#include "base/atomic.h"
#include "bodies/slot_set.h"
#include "broad/pair_sort.h"
#include "contacts/splice.h"

typedef struct pair_part {
    slot_pair *pairs;    /* sorted */
    slot_pair *reversed; /* the same by their second slots, if `is_reversed`; it is made when it is asked for */
    shared_int is_reversed;
} pair_part;

typedef struct pair_list {
    pair_part recent;      /* those that have a recent slot */
    pair_part settled;     /* the rest */
    slot_set recent_slots; /* that the last update had awake, if it kept any pairs */
    spin_lock lock;
    /* Of an update on its way. */
    slot_pair *fresh, *dropped, *spare;
    int32_t room; /* that the settled pairs, `fresh` and `spare` all have */
} pair_list;

static inline int32_t pairs_count(const pair_list *list)
{
    return array_count(list->settled.pairs) + array_count(list->recent.pairs);
}

graze_status graze_pairs_reserve(pair_list *list, memory *heap, int32_t room);
graze_status graze_pairs_reserve_reversed(pair_list *list, memory *heap);
/* The room to keep some pairs and drop others, and to reverse them. */
graze_status graze_pairs_reserve_edits(pair_list *list, memory *heap, int32_t slot_count);
void graze_pairs_release(pair_list *list, memory *heap);

/* `to` has room. */
void graze_pairs_copy(pair_list *to, const pair_list *from);

/* Of one of the list's parts, which has the room. Threads may call it side by side. */
const slot_pair *graze_pairs_reversed(pair_list *list, pair_part *part, const pair_sorter *sorter);

/* Fills in `dropped` with the pairs that have an awake slot, sorted. */
void graze_pairs_drop(pair_list *list, const slot_set *awake, const pair_sorter *sorter);
/* The fresh pairs take the place of the dropped ones. `edits` has room. */
void graze_pairs_splice(pair_list *list, const slot_set *awake, list_edit *edits, const pair_sorter *sorter);
/* They take the place of all. */
void graze_pairs_replace(pair_list *list);

/* Adds sorted pairs to a sorted array that has room for them, and has none of them. */
void graze_merge_pairs(slot_pair *pairs, const slot_pair *more, int32_t more_count);

#endif
