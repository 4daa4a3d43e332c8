/* The contacts of plain pairs, which most pairs are. */
#ifndef GRAZE_PLAIN_CONTACTS_H
#define GRAZE_PLAIN_CONTACTS_H

#include "contacts/manifolds.h"

/* Writes the contacts of sorted pairs, up to the first that is not plain. Returns how many pairs it has taken, or -1
 * once the list is too long. Adds those that needed the exact test to `exact_pairs`. */
int32_t graze_find_plain_contacts(const contact_setting *setting, const slot_pair *pairs, int32_t count,
                                  list_writer *out, int32_t *exact_pairs);

/* Finishes the results that the plain kernel could not call. Returns how many needed the exact test. */
int32_t graze_call_uncertain_pairs(const body_view *bodies, const slot_pair *pairs, plain_block *block,
                                   bool has_margins);

#endif
