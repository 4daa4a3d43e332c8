/* The contacts, sorted by their bodies. An update finds those of the awake bodies, and puts them in the place of the
 * ones that those had. The rest are kept. */
#ifndef GRAZE_CONTACTS_H
#define GRAZE_CONTACTS_H

#include "contacts/events.h"
#include "contacts/neighbours.h"

typedef struct contact_hash {
    uint64_t sum; /* of each contact's */
    bool is_known;
} contact_hash;

typedef struct contact_list {
    graze_contact *items;
    pair_list pairs;
    neighbour_list neighbours;
    contact_hash hash;
    /* Of an update on its way. */
    graze_contact *fresh;
    list_edit *edits;
    bool keeps_any;
    int64_t candidate_pairs, exact_pairs;
} contact_list;

graze_status graze_contacts_reserve(contact_list *list, const contact_setting *setting, int32_t body_count,
                                    int32_t contact_count);
void graze_contacts_release(contact_list *list, memory *heap);

/* Wakes the bodies at tiles that have changed. The index is fit to search. */
void graze_wake_at_tiles(body_store *store, const body_view *bodies);

/* Finds the fresh contacts and the edits. It files the bodies, and may wake more. The list stays as it was. */
graze_status graze_contacts_find(contact_list *list, const contact_setting *setting, body_index *index,
                                 const index_setting *filing);
/* How many there will be. If any are kept, `items` needs that room before they are published. */
static inline int32_t contacts_next_count(const contact_list *list)
{
    return array_count(list->items) + graze_edits_growth(list->edits);
}
void graze_contacts_publish(contact_list *list, const slot_set *awake, const pair_sorter *sorter);

static inline contact_change contacts_change(const contact_list *list)
{
    return (contact_change){list->items, list->fresh, list->edits, !list->keeps_any};
}

/* It fills in a cache. */
uint64_t graze_contacts_hash(contact_list *list);

/* Writes up to `capacity` of a body's contacts, turned to start with it, and counts them all. The reversed pairs have
 * room. */
int32_t graze_contacts_of(contact_list *list, graze_body body, graze_contact *out, int32_t capacity,
                          const pair_sorter *sorter);

#endif
