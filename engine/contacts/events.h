/* What comes of comparing the contacts of two updates: events, and each contact's place in the list before. */
#ifndef GRAZE_EVENTS_H
#define GRAZE_EVENTS_H

#include "bodies/store.h"
#include "contacts/splice.h"

typedef struct event_log {
    graze_event *events; /* those that began, then those that ended */
    int32_t began_count;
    int32_t *previous;
    int32_t unmoved_from; /* from here on, each contact is where it was */
    /* Of an update on its way. */
    int32_t *fresh_previous; /* by fresh contact */
    int32_t *began, *ended;  /* the first fresh or old contact of each pair of bodies */
} event_log;

graze_status graze_events_reserve(event_log *log, memory *heap, int32_t contact_count, int32_t event_count);
void graze_events_release(event_log *log, memory *heap);

/* `to` has room. */
void graze_events_copy(event_log *to, const event_log *from);

/* The old contacts, and those that the edits put in. */
typedef struct contact_change {
    const graze_contact *old, *fresh;
    const list_edit *edits;
    bool replaces_all;
} contact_change;

/* Compares them. It leaves what the log says as it was. */
graze_status graze_events_compare(event_log *log, memory *heap, const contact_change *change, const job_system *jobs);
static inline int32_t events_next_count(const event_log *log)
{
    return array_count(log->began) + array_count(log->ended);
}
/* Before the edits are made. `events` and `previous` have room. */
void graze_events_publish(event_log *log, const body_store *store, const contact_change *change);

#endif
