/* The contacts that an update must list, from a test of every pair of pieces. */
#ifndef GRAZE_MODEL_DUE_CONTACTS_H
#define GRAZE_MODEL_DUE_CONTACTS_H

#include "model.h"

typedef struct due_contact {
    model_contact own; /* with the manifold of the two pieces alone; of a near one, its normal and depth */
    bool is_optional;  /* the model cannot tell whether it belongs in the list */
    bool may_be_buried;
} due_contact;

typedef struct due_list {
    due_contact *items; /* in order; the caller frees them */
    int32_t count, room;
    int32_t sure_count; /* of those that are not optional */
} due_list;

/* It stops early once more than `cap` are sure. */
due_list model_due_contacts(const model *m, bool skip_touching, int32_t cap);

/* NULL if nothing is wrong with a contact of the same pieces. */
const char *model_judge_contact(const model *m, const graze_contact *found, const due_contact *entry);

#endif
