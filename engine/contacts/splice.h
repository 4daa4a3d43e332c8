/* Replacing some items of a sorted list, in place. The items that stay are moved at most once, many at a time. */
#ifndef GRAZE_SPLICE_H
#define GRAZE_SPLICE_H

#include "base/array.h"
#include "base/slot_pair.h"

#include <graze/contact.h>

/* A stretch of the old list gives way to one of the fresh items. Either may be empty. */
typedef struct list_edit {
    index_range old, fresh;
} list_edit;

/* How many edits there can be. Items that stay lie between any two. */
static inline int32_t most_edits(int32_t old_count, int32_t dropped_count, int32_t fresh_count)
{
    return min_int(old_count, dropped_count + fresh_count) + 1;
}

/* The first item from `from` on whose pair is not below this one. It costs the logarithm of how far on that is. */
int32_t graze_seek_pair(const slot_pair *list, int32_t from, slot_pair pair);
int32_t graze_seek_contact(const graze_contact *list, int32_t from, slot_pair pair);

/* Plans to drop the items of the `dropped` pairs, and to add the fresh ones. All are sorted arrays. */
void graze_plan_pair_edits(list_edit *edits, const slot_pair *list, const slot_pair *dropped, const slot_pair *fresh);
void graze_plan_contact_edits(list_edit *edits, const graze_contact *list, const slot_pair *dropped,
                              const graze_contact *fresh);

/* How many items the edits add, less those that they drop. */
int32_t graze_edits_growth(const list_edit *edits);
/* The list has room. */
void graze_apply_pair_edits(const list_edit *edits, slot_pair *list, const slot_pair *fresh);
/* Its whole block has. Contacts are large, so the list's start may move instead of most of them. */
void graze_apply_contact_edits(const list_edit *edits, graze_contact **list, const graze_contact *fresh);

#endif
