/* The candidate pairs of the last update, kept so that the next one can tell which of them a body was in. */
#ifndef GRAZE_PAIR_LIST_H
#define GRAZE_PAIR_LIST_H

#include "base/atomic.h"
#include "bodies/slot_set.h"
#include "broad/pair_sort.h"
#include "contacts/splice.h"

typedef struct pair_list {
    slot_pair *pairs;    /* sorted */
    slot_pair *reversed; /* the same by their second slots, if `is_reversed`; it is made when it is asked for */
    shared_int is_reversed;
    spin_lock lock;
    /* Of an update on its way. */
    slot_pair *fresh, *dropped, *spare;
    int32_t room; /* that `pairs`, `fresh` and `spare` all have */
} pair_list;

graze_status graze_pairs_reserve(pair_list *list, memory *heap, int32_t room);
graze_status graze_pairs_reserve_reversed(pair_list *list, memory *heap);
/* The room to keep some pairs and drop others, and to reverse them. */
graze_status graze_pairs_reserve_edits(pair_list *list, memory *heap);
void graze_pairs_release(pair_list *list, memory *heap);

/* `to` has room. */
void graze_pairs_copy(pair_list *to, const pair_list *from);

/* Threads may call it side by side. `reversed` has room. */
const slot_pair *graze_pairs_reversed(pair_list *list, const pair_sorter *sorter);

/* Fills in `dropped` with the pairs that have one of these slots, sorted. */
void graze_pairs_drop(pair_list *list, const slot_set *slots, int32_t slot_count, const pair_sorter *sorter);
/* The fresh pairs take the place of the dropped ones. `edits` has room. */
void graze_pairs_splice(pair_list *list, list_edit *edits, const pair_sorter *sorter);
/* They take the place of all. */
void graze_pairs_replace(pair_list *list);

#endif
