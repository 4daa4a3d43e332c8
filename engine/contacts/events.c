/* Events are the difference of two sorted sets of pairs of handles, so no way of losing a contact can lose its end.
 * Only the stretches that an update has replaced are compared. */
#include "contacts/events.h"

#include "contacts/manifolds.h"

enum { EVENT_GRAIN = 2048 };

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

/* Where a comparison adds the first contact of each pair of bodies that began or ended. */
typedef struct event_cursors {
    int32_t *began, *ended;
} event_cursors;

static event_cursors compare_stretches(const contact_change *change, list_edit left, int32_t *previous,
                                       event_cursors next)
{
    const graze_contact *old = change->old, *fresh = change->fresh;
    while (left.old.begin < left.old.end || left.fresh.begin < left.fresh.end) {
        slot_pair before = left.old.begin < left.old.end ? contact_pair(&old[left.old.begin]) : NO_PAIR;
        slot_pair now = left.fresh.begin < left.fresh.end ? contact_pair(&fresh[left.fresh.begin]) : NO_PAIR;
        bool goes_on = before == now && same_body(old[left.old.begin].a, fresh[left.fresh.begin].a) &&
                       same_body(old[left.old.begin].b, fresh[left.fresh.begin].b);
        if (!goes_on && before <= now) {
            *next.ended++ = left.old.begin;
            left.old.begin = first_pair_of(old, left.old).end;
            continue;
        }
        index_range own = first_pair_of(fresh, left.fresh), earlier = {left.old.begin, left.old.begin};
        if (goes_on)
            earlier = first_pair_of(old, left.old);
        else
            *next.began++ = own.begin;
        match_pieces(change, earlier, own, previous);
        left.old.begin = earlier.end;
        left.fresh.begin = own.end;
    }
    return next;
}

/* Two whole lists, cut at the same pairs. */
typedef struct comparison_job {
    event_log *log;
    const contact_change *change;
    list_edit shares[MAX_TASKS];
    event_cursors ends[MAX_TASKS];
} comparison_job;

/* A share has no more events than contacts, so it writes them from its own place on. */
static event_cursors start_of_share(const comparison_job *job, int32_t task)
{
    return (event_cursors){job->log->began + job->shares[task].fresh.begin,
                           job->log->ended + job->shares[task].old.begin};
}

static void compare_share_task(void *context, int32_t task)
{
    comparison_job *job = context;
    job->ends[task] =
        compare_stretches(job->change, job->shares[task], job->log->fresh_previous, start_of_share(job, task));
}

static int32_t *append_places(int32_t *to, const int32_t *begin, const int32_t *end)
{
    memmove(to, begin, (size_t)(end - begin) * sizeof *to);
    return to + (end - begin);
}

static event_cursors compare_whole_lists(event_log *log, const contact_change *change, const job_system *jobs,
                                         int32_t task_count)
{
    comparison_job job;
    job.log = log;
    job.change = change;
    list_edit share = {{0, 0}, {0, 0}};
    for (int32_t task = 0; task < task_count; task++) {
        const int32_t end = task_share(array_count(change->fresh), task, task_count).end;
        const slot_pair cut = end < array_count(change->fresh) ? contact_pair(&change->fresh[end]) : NO_PAIR;
        share = (list_edit){{share.old.end, graze_seek_contact(change->old, share.old.end, cut)},
                            {share.fresh.end, graze_seek_contact(change->fresh, share.fresh.end, cut)}};
        job.shares[task] = share;
    }
    jobs_run(jobs, compare_share_task, &job, task_count);
    event_cursors next = job.ends[0];
    for (int32_t task = 1; task < task_count; task++) {
        next.began = append_places(next.began, start_of_share(&job, task).began, job.ends[task].began);
        next.ended = append_places(next.ended, start_of_share(&job, task).ended, job.ends[task].ended);
    }
    return next;
}

graze_status graze_events_compare(event_log *log, memory *heap, const contact_change *change, const job_system *jobs)
{
    /* As much room as the contacts have, so that these grow only when those do. */
    GRAZE_TRY(reserve_comparison(log, heap, max_int(array_whole_capacity(change->old), array_capacity(change->fresh))));
    const int32_t task_count = change->replaces_all ? jobs_split(jobs, array_count(change->fresh), EVENT_GRAIN) : 1;
    event_cursors next = {log->began, log->ended};
    if (task_count > 1)
        next = compare_whole_lists(log, change, jobs, task_count);
    for (int32_t i = 0; task_count == 1 && i < array_count(change->edits); i++)
        next = compare_stretches(change, change->edits[i], log->fresh_previous, next);
    array_resize(log->began, (int32_t)(next.began - log->began));
    array_resize(log->ended, (int32_t)(next.ended - log->ended));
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
        if (shift != 0)
            unmoved_from = end;
        else if (edit->fresh.begin < edit->fresh.end)
            unmoved_from = count;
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
