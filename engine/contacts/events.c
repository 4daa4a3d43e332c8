/* Events are the difference of two sorted sets of pairs of handles, so no way of losing a contact can lose its end.
 * Only the stretches that an update has replaced are compared. */
#include "contacts/events.h"

#include "contacts/manifolds.h"

static graze_status reserve_comparison(event_log *log, memory *heap, int32_t contact_count)
{
    GRAZE_TRY(array_reserve(heap, log->fresh_previous, contact_count));
    GRAZE_TRY(array_reserve(heap, log->began, contact_count));
    return array_reserve(heap, log->ended, contact_count);
}

graze_status graze_events_reserve(event_log *log, memory *heap, int32_t contact_count, int32_t event_count)
{
    GRAZE_TRY(reserve_comparison(log, heap, contact_count));
    GRAZE_TRY(array_reserve(heap, log->previous, contact_count));
    return array_reserve(heap, log->events, event_count);
}

void graze_events_release(event_log *log, memory *heap)
{
    array_release(heap, log->events);
    array_release(heap, log->previous);
    array_release(heap, log->fresh_previous);
    array_release(heap, log->began);
    array_release(heap, log->ended);
}

void graze_events_copy(event_log *to, const event_log *from)
{
    array_copy(to->events, from->events);
    array_copy(to->previous, from->previous);
    to->began_count = from->began_count;
    to->unmoved_from = from->unmoved_from;
}

/* The contacts of one pair of bodies, from the first of a stretch on. */
static index_range first_pair_of(const graze_contact *contacts, index_range stretch)
{
    index_range own = {stretch.begin, stretch.begin + 1};
    while (own.end < stretch.end && contact_pair(&contacts[own.end]) == contact_pair(&contacts[own.begin]))
        own.end++;
    return own;
}

static void match_pieces(const contact_change *change, index_range old, index_range fresh, int32_t *previous)
{
    for (int32_t i = fresh.begin; i < fresh.end; i++) {
        int order = 1;
        while (old.begin < old.end && (order = piece_order(&change->old[old.begin], &change->fresh[i])) < 0)
            old.begin++;
        previous[i] = order == 0 ? old.begin++ : NO_INDEX;
    }
}

static void compare_stretches(event_log *log, const contact_change *change, list_edit left)
{
    const graze_contact *old = change->old, *fresh = change->fresh;
    while (left.old.begin < left.old.end || left.fresh.begin < left.fresh.end) {
        slot_pair before = left.old.begin < left.old.end ? contact_pair(&old[left.old.begin]) : NO_PAIR;
        slot_pair now = left.fresh.begin < left.fresh.end ? contact_pair(&fresh[left.fresh.begin]) : NO_PAIR;
        bool goes_on = before == now && same_body(old[left.old.begin].a, fresh[left.fresh.begin].a) &&
                       same_body(old[left.old.begin].b, fresh[left.fresh.begin].b);
        if (!goes_on && before <= now) {
            array_push(log->ended, left.old.begin);
            left.old.begin = first_pair_of(old, left.old).end;
            continue;
        }
        index_range own = first_pair_of(fresh, left.fresh), earlier = {left.old.begin, left.old.begin};
        if (goes_on)
            earlier = first_pair_of(old, left.old);
        else
            array_push(log->began, own.begin);
        match_pieces(change, earlier, own, log->fresh_previous);
        left.old.begin = earlier.end;
        left.fresh.begin = own.end;
    }
}

graze_status graze_events_compare(event_log *log, memory *heap, const contact_change *change)
{
    /* As much room as the contacts have, so that these grow only when those do. */
    GRAZE_TRY(reserve_comparison(log, heap, max_int(array_capacity(change->old), array_capacity(change->fresh))));
    array_resize(log->began, 0);
    array_resize(log->ended, 0);
    for (int32_t i = 0; i < array_count(change->edits); i++)
        compare_stretches(log, change, change->edits[i]);
    return GRAZE_OK;
}

static uint64_t user_data_of(const body_store *store, graze_body body)
{
    const body_record *record = &store->records[body.index];
    return store->generations[body.index] == body.generation ? record->user_data : record->retired_user_data;
}

static void add_events(event_log *log, const body_store *store, const graze_contact *contacts, const int32_t *firsts)
{
    for (int32_t i = 0; i < array_count(firsts); i++) {
        graze_body a = contacts[firsts[i]].a, b = contacts[firsts[i]].b;
        array_push(log->events, ((graze_event){a, b, user_data_of(store, a), user_data_of(store, b)}));
    }
}

static void publish_previous(event_log *log, const contact_change *change)
{
    int32_t *previous = log->previous, count = 0, unmoved_from = 0;
    for (int32_t i = 0; i < array_count(change->edits); i++) {
        const list_edit *edit = &change->edits[i];
        for (int32_t k = edit->fresh.begin; k < edit->fresh.end; k++)
            previous[count++] = log->fresh_previous[k];
        int32_t shift = count - edit->old.end;
        int32_t end = shift + (i + 1 < array_count(change->edits) ? edit[1].old.begin : array_count(change->old));
        unmoved_from = shift != 0 ? end : edit->fresh.begin < edit->fresh.end ? count : unmoved_from;
        for (int32_t k = count, stale = shift != 0 ? end : min_int(end, log->unmoved_from); k < stale; k++)
            previous[k] = k - shift;
        count = end;
    }
    log->unmoved_from = unmoved_from;
    array_resize(previous, count);
}

void graze_events_publish(event_log *log, const body_store *store, const contact_change *change)
{
    array_resize(log->events, 0);
    add_events(log, store, change->fresh, log->began);
    add_events(log, store, change->old, log->ended);
    log->began_count = array_count(log->began);
    publish_previous(log, change);
}
