/* The contacts of each body as linked lists, and the events that come of comparing two updates by them. */
#ifndef GRAZE_EVENTS_H
#define GRAZE_EVENTS_H

#include "bodies/store.h"

/* Contacts are numbered from 1 here, so that 0 ends a list. */
typedef struct contact_chain {
    uint32_t as_a, as_b;
} contact_chain;

typedef struct body_pairing {
    graze_body a, b;
} body_pairing;

typedef struct event_log {
    /* Of the published contacts. */
    body_pairing *pairs;
    contact_chain *heads; /* by slot */
    contact_chain *links; /* by contact */
    bool linked;
    graze_event *events; /* those that began, then those that ended */
    int32_t began_count;
    /* While the next ones are compared with them. */
    body_pairing *next_pairs;
    uint32_t *earlier; /* by next contact: the published one of the same bodies; then the lists of changes */
    uint8_t *lasted;   /* by published contact */
} event_log;

graze_status graze_events_reserve(event_log *log, memory *heap, int32_t slot_count, int32_t contact_count,
                                  int32_t event_count);
void graze_events_release(event_log *log, memory *heap);
/* `to` has room. */
void graze_events_copy(event_log *to, const event_log *from);

/* Works out the events from the published contacts to `next`, and links those. If it fails, the log still
 * says what it did. */
graze_status graze_events_advance(event_log *log, memory *heap, const body_store *store, const job_system *jobs,
                                  const graze_contact *next);

/* Links the published contacts, if no update has. */
graze_status graze_events_link(event_log *log, memory *heap, int32_t slot_count, const graze_contact *contacts);
/* Writes up to `capacity` of a body's linked contacts, turned to start with it, and counts them all. */
int32_t graze_events_contacts_of(const event_log *log, const graze_contact *contacts, graze_body body,
                                 graze_contact *out, int32_t capacity);

#endif
