/* Begin and end events. They are the difference of two sets of pairs of handles, so no way of losing a
 * contact can lose its end. */
#include "contacts/events.h"

enum { MATCH_GRAIN = 4096, MATCH_BLOCK = 512, MATCH_STEPS = 4 };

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
    GRAZE_TRY(array_reserve(heap, log->earlier, 2 * (size_t)contact_count + 1));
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
    array_release(heap, log->earlier);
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
    uint64_t first[2], second[2];
    memcpy(first, p, sizeof first), memcpy(second, q, sizeof second);
    return ((first[0] ^ second[0]) | (first[1] ^ second[1])) == 0;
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
} match_job;

/* The first published contact of a pair of bodies; 0 if there is none. A list may be long, as for a big
 * sensor, but a pair is in both its bodies' lists, so the shorter one settles it. */
static uint32_t find_pairing(const event_log *log, const body_pairing *pair)
{
    contact_chain next = {log->heads[pair->a.index].as_a, log->heads[pair->b.index].as_b};
    for (; next.as_a != 0 && next.as_b != 0;
         next = (contact_chain){log->links[next.as_a].as_a, log->links[next.as_b].as_b}) {
        if (same_pairing(&log->pairs[next.as_a], pair))
            return next.as_a;
        if (same_pairing(&log->pairs[next.as_b], pair))
            return next.as_b;
    }
    return 0;
}

/* Takes one step along a's list for all open pairs at once, and keeps those that it does not settle. That
 * has no branch to miss and no load that waits for another. A few steps settle nearly all. */
static void match_block(const event_log *shared, const graze_contact *next, int32_t first, int32_t count)
{
    const event_log log = *shared;
    body_pairing *pairs = log.next_pairs + first + 1;
    uint32_t *earlier = log.earlier + first + 1;
    uint32_t open[MATCH_BLOCK], cursors[MATCH_BLOCK];
    for (int32_t i = 0; i < count; i++) {
        pairs[i] = (body_pairing){next[first + i].a, next[first + i].b};
        open[i] = (uint32_t)i, cursors[i] = log.heads[pairs[i].a.index].as_a;
    }
    for (int step = 0; step < MATCH_STEPS; step++) {
        int32_t kept = 0;
        for (int32_t k = 0; k < count; k++) {
            uint32_t i = open[k], at = cursors[k], onward = log.links[at].as_a,
                     found = same_pairing(&log.pairs[at], &pairs[i]);
            earlier[i] = at & (0 - found);
            open[kept] = i, cursors[kept] = onward;
            kept += (onward & (found - 1)) != 0;
        }
        count = kept;
    }
    for (int32_t k = 0; k < count; k++)
        earlier[open[k]] = find_pairing(&log, &pairs[open[k]]);
}

static void match_task(void *context, int32_t task)
{
    const match_job *job = context;
    index_range share = task_share(array_count(job->next), task, job->task_count);
    for (int32_t first = share.begin; first < share.end; first += MATCH_BLOCK)
        match_block(job->log, job->next, first, min_int(share.end - first, MATCH_BLOCK));
}

static uint64_t user_data_of(const body_store *store, graze_body body)
{
    const body_record *record = &store->records[body.index];
    return store->generations[body.index] == body.generation ? record->user_data : record->retired_user_data;
}

/* Marks the published contacts that go on, and lists the next ones that do not go on from any, in place. */
static int32_t list_began(const event_log *log)
{
    uint32_t *earlier = log->earlier;
    uint8_t *lasted = log->lasted;
    int32_t listed = 0;
    for (int32_t i = 1, count = pairing_count(log->next_pairs); i <= count; i++) {
        uint32_t before = earlier[i];
        lasted[before] = 1, earlier[listed] = (uint32_t)i;
        listed += before == 0;
    }
    return listed;
}

static int32_t list_ended(const event_log *log, uint32_t *list)
{
    const uint8_t *lasted = log->lasted;
    int32_t listed = 0;
    for (int32_t i = 1, count = pairing_count(log->pairs); i <= count; i++) {
        list[listed] = (uint32_t)i;
        listed += !lasted[i];
    }
    return listed;
}

/* A pair of bodies with several contacts counts by its first. */
static int32_t drop_repeats(uint32_t *list, int32_t count, const body_pairing *pairs)
{
    int32_t kept = 0;
    for (int32_t k = 0; k < count; k++) {
        uint32_t i = list[kept] = list[k];
        kept += !same_pairing(&pairs[i], &pairs[i - 1]);
    }
    return kept;
}

static void add_events(event_log *log, const uint32_t *list, int32_t count, const body_pairing *pairs,
                       const body_store *store)
{
    for (int32_t k = 0; k < count; k++) {
        body_pairing pair = pairs[list[k]];
        array_push(log->events,
                   ((graze_event){pair.a, pair.b, user_data_of(store, pair.a), user_data_of(store, pair.b)}));
    }
}

graze_status graze_events_advance(event_log *log, memory *heap, const body_store *store, const job_system *jobs,
                                  const graze_contact *next)
{
    /* As much room as the contacts have, so that these grow only when those do. */
    int32_t room = max_int(array_capacity(next), pairing_count(log->pairs));
    GRAZE_TRY(graze_events_reserve(log, heap, store_slot_count(store), room, 0));
    widen_heads(log, store_slot_count(store));
    memset(log->lasted, 0, (size_t)pairing_count(log->pairs) + 1);
    log->next_pairs[0] = log->pairs[0] = (body_pairing){{0, 0}, {0, 0}};
    log->links[0] = (contact_chain){0, 0};
    array_resize(log->next_pairs, array_count(next) + 1);
    match_job job = {log, next, jobs_split(jobs, array_count(next), MATCH_GRAIN)};
    jobs_run(jobs, match_task, &job, job.task_count);

    int32_t began = drop_repeats(log->earlier, list_began(log), log->next_pairs);
    uint32_t *ended_list = log->earlier + began;
    int32_t ended = drop_repeats(ended_list, list_ended(log, ended_list), log->pairs);
    if (began + ended > array_capacity(log->events))
        GRAZE_TRY(array_reserve(heap, log->events, began + ended + (began + ended) / 4 + 64));
    array_resize(log->events, 0);
    add_events(log, log->earlier, began, log->next_pairs, store);
    add_events(log, ended_list, ended, log->pairs, store);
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
            graze_manifold_flip(&c.manifold);
        }
        if (same_body(c.a, body) && count++ < capacity)
            out[count - 1] = c;
    }
    return count;
}
