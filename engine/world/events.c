/* Begin and end events. They are the difference of two sets of pairs of handles, so no way of losing a
 * contact can lose its end. */
#include "world/events.h"

enum { MATCH_GRAIN = 8192 };

static graze_status reserve_links(event_log *log, memory *heap, int32_t slot_count, size_t contact_count)
{
    GRAZE_TRY(array_reserve(heap, log->heads, slot_count));
    GRAZE_TRY(array_reserve(heap, log->links, contact_count + 1));
    return array_reserve(heap, log->pairs, contact_count + 1);
}

graze_status graze_events_reserve(event_log *log, memory *heap, int32_t slot_count, int32_t contact_count,
                                  int32_t event_count)
{
    GRAZE_TRY(reserve_links(log, heap, slot_count, (size_t)contact_count));
    GRAZE_TRY(array_reserve(heap, log->next_pairs, (size_t)contact_count + 1));
    GRAZE_TRY(array_reserve(heap, log->began, (size_t)contact_count + 1));
    GRAZE_TRY(array_reserve(heap, log->lasted, (size_t)contact_count + 1));
    return array_reserve(heap, log->events, event_count);
}

void graze_events_release(event_log *log, memory *heap)
{
    array_release(heap, log->pairs);
    array_release(heap, log->heads);
    array_release(heap, log->links);
    array_release(heap, log->events);
    array_release(heap, log->next_pairs);
    array_release(heap, log->began);
    array_release(heap, log->lasted);
}

void graze_events_copy(event_log *to, const event_log *from)
{
    array_copy(to->pairs, from->pairs);
    array_copy(to->heads, from->heads);
    array_copy(to->links, from->links);
    array_copy(to->events, from->events);
    to->linked = from->linked, to->began_count = from->began_count;
}

static bool same_pairing(const body_pairing *p, const body_pairing *q)
{
    return memcmp(p, q, sizeof *p) == 0;
}

/* Item 0 of the pairs is no pair, so that contacts count from 1. */
static int32_t pairing_count(const body_pairing *pairs)
{
    return max_int(array_count(pairs) - 1, 0);
}

static void widen_heads(event_log *log, int32_t slot_count)
{
    int32_t known = array_count(log->heads);
    if (slot_count > known) {
        memset(log->heads + known, 0, (size_t)(slot_count - known) * sizeof *log->heads);
        array_resize(log->heads, slot_count);
    }
}

/* In a world of mostly idle bodies, the few heads in use are cheaper to clear one by one. */
static void clear_heads(event_log *log)
{
    int32_t count = pairing_count(log->pairs);
    if (count > array_count(log->heads) / 16)
        memset(log->heads, 0, stbds_arrlenu(log->heads) * sizeof *log->heads);
    else
        for (int32_t i = 1; i <= count; i++)
            log->heads[log->pairs[i].a.index].as_a = log->heads[log->pairs[i].b.index].as_b = 0;
}

/* Backwards, so that each list is in the contacts' order. */
static void link_pairs(event_log *log)
{
    const body_pairing *pairs = log->pairs;
    contact_chain *heads = log->heads, *links = log->links;
    links[0] = (contact_chain){0, 0};
    for (uint32_t i = (uint32_t)pairing_count(pairs); i > 0; i--) {
        uint32_t *as_a = &heads[pairs[i].a.index].as_a, *as_b = &heads[pairs[i].b.index].as_b;
        links[i] = (contact_chain){*as_a, *as_b};
        *as_a = *as_b = i;
    }
    array_resize(links, array_count(pairs));
    log->linked = true;
}

graze_status graze_events_link(event_log *log, memory *heap, int32_t slot_count, const graze_contact *contacts)
{
    if (log->linked)
        return GRAZE_OK;
    GRAZE_TRY(reserve_links(log, heap, slot_count, stbds_arrlenu(contacts)));
    widen_heads(log, slot_count);
    clear_heads(log);
    array_resize(log->pairs, 0);
    array_push(log->pairs, ((body_pairing){{0, 0}, {0, 0}}));
    for (int32_t i = 0; i < array_count(contacts); i++)
        array_push(log->pairs, ((body_pairing){contacts[i].a, contacts[i].b}));
    link_pairs(log);
    return GRAZE_OK;
}

typedef struct match_job {
    const event_log *log;
    const graze_contact *next;
    int32_t task_count;
    int32_t began_counts[MAX_TASKS];
} match_job;

/* The first published contact of a pair of bodies; 0 if there is none. A list may be long, as for a big
 * sensor, but a pair is in both its bodies' lists, so the shorter one settles it. */
static uint32_t find_pairing(const event_log *log, const body_pairing *pair)
{
    uint32_t by_a = log->heads[pair->a.index].as_a;
    if (by_a == 0 || same_pairing(&log->pairs[by_a], pair))
        return by_a;
    for (uint32_t by_b = log->heads[pair->b.index].as_b; by_b != 0; by_b = log->links[by_b].as_b) {
        if (same_pairing(&log->pairs[by_b], pair))
            return by_b;
        by_a = log->links[by_a].as_a;
        if (by_a == 0 || same_pairing(&log->pairs[by_a], pair))
            return by_a;
    }
    return 0;
}

static void match_task(void *context, int32_t task)
{
    match_job *job = context;
    const event_log log = *job->log;
    index_range share = task_share(array_count(job->next), task, job->task_count);
    body_pairing before = share.begin > 0 ? (body_pairing){job->next[share.begin - 1].a, job->next[share.begin - 1].b}
                                          : log.next_pairs[0];
    int32_t began_count = 0;
    for (int32_t i = share.begin; i < share.end; i++) {
        body_pairing pair = log.next_pairs[i + 1] = (body_pairing){job->next[i].a, job->next[i].b};
        bool repeated = same_pairing(&pair, &before);
        uint32_t earlier = repeated ? 0 : find_pairing(&log, &pair);
        if (earlier != 0)
            log.lasted[earlier] = 1;
        began_count += log.began[i + 1] = !repeated && earlier == 0;
        before = pair;
    }
    job->began_counts[task] = began_count;
}

static uint64_t user_data_of(const body_store *store, graze_body body)
{
    const body_record *record = &store->records[body.index];
    return store->generations[body.index] == body.generation ? record->user_data : record->retired_user_data;
}

/* Turns `lasted` into whether each contact is the first of a pair that has ended, and counts those. */
static int32_t mark_ended(const event_log *log)
{
    const body_pairing *pairs = log->pairs;
    uint8_t *marks = log->lasted;
    int32_t ended = 0;
    for (int32_t i = 1, count = pairing_count(pairs); i <= count; i++)
        ended += marks[i] = (uint8_t)(!marks[i] & !same_pairing(&pairs[i], &pairs[i - 1]));
    return ended;
}

/* Lists the marked pairs first, so that the loop that fetches user data has no branch to miss. */
static void add_events(graze_event *out, int32_t count, const body_pairing *pairs, const uint8_t *marks,
                       const body_store *store)
{
    for (int32_t i = 1, listed = 0; listed < count; listed += marks[i++])
        out[listed].a = pairs[i].a, out[listed].b = pairs[i].b;
    for (int32_t i = 0; i < count; i++)
        out[i].user_a = user_data_of(store, out[i].a), out[i].user_b = user_data_of(store, out[i].b);
}

graze_status graze_events_advance(event_log *log, memory *heap, const body_store *store, const job_system *jobs,
                                  const graze_contact *next)
{
    /* As much room as the contacts have, so that these grow only when those do. */
    int32_t room = max_int(array_capacity(next), pairing_count(log->pairs));
    GRAZE_TRY(graze_events_reserve(log, heap, store_slot_count(store), room, 0));
    widen_heads(log, store_slot_count(store));
    memset(log->lasted, 0, (size_t)pairing_count(log->pairs) + 1);
    log->next_pairs[0] = (body_pairing){{0, 0}, {0, 0}};
    array_resize(log->next_pairs, array_count(next) + 1);
    match_job job = {log, next, jobs_split(jobs, array_count(next), MATCH_GRAIN), {0}};
    jobs_run(jobs, match_task, &job, job.task_count);

    int32_t began = 0, ended = mark_ended(log);
    for (int32_t task = 0; task < job.task_count; task++)
        began += job.began_counts[task];
    size_t count = (size_t)began + (size_t)ended;
    if (count > stbds_arrcap(log->events))
        GRAZE_TRY(array_reserve(heap, log->events, count + count / 4 + 64));
    if (count > 0) {
        add_events(log->events, began, log->next_pairs, log->began, store);
        add_events(log->events + began, ended, log->pairs, log->lasted, store);
    }
    array_resize(log->events, began + ended);
    log->began_count = began;

    clear_heads(log);
    body_pairing *published = log->pairs;
    log->pairs = log->next_pairs, log->next_pairs = published;
    link_pairs(log);
    return GRAZE_OK;
}

int32_t graze_events_contacts_of(const event_log *log, const graze_contact *contacts, graze_body body,
                                 graze_contact *out, int32_t capacity)
{
    contact_chain next = body.index < stbds_arrlenu(log->heads) ? log->heads[body.index] : (contact_chain){0, 0};
    int32_t count = 0;
    while (next.as_a != 0 || next.as_b != 0) {
        bool as_a = next.as_b == 0 || (next.as_a != 0 && next.as_a < next.as_b);
        graze_contact c = contacts[(as_a ? next.as_a : next.as_b) - 1];
        if (as_a) {
            next.as_a = log->links[next.as_a].as_a;
        } else {
            next.as_b = log->links[next.as_b].as_b;
            c = (graze_contact){c.b, c.a, c.piece_b, c.piece_a, c.flags, c.manifold};
            graze_manifold_turn(&c.manifold);
        }
        if (same_body(c.a, body) && count++ < capacity)
            out[count - 1] = c;
    }
    return count;
}
