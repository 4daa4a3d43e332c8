/* Tasks share the grid's queries, and add what they find to one list. */
#include "contacts/candidates.h"

#include "contacts/manifolds.h"

enum { QUERY_GRAIN = 2048, PAIR_BUFFER = 2 * STREAM_ROOM };

typedef struct candidate_job {
    const candidate_search *search;
    pair_plan plan;
    index_range queries;
    int32_t task_count;
    shared_int listed;
} candidate_job;

typedef struct candidate_task {
    candidate_job *job;
    int32_t count;
    slot_pair buffer[PAIR_BUFFER]; /* so that threads rarely meet at the count */
} candidate_task;

static bool flush_candidates(candidate_task *task)
{
    const candidate_search *search = task->job->search;
    int32_t count = task->count, first = shared_add(&task->job->listed, count);
    if (count > 0 && first + count <= search->room)
        memcpy(search->out + first, task->buffer, (size_t)count * sizeof *task->buffer);
    task->count = 0;
    return first + count <= search->most;
}

static bool take_candidates(pair_stream *stream, int32_t count)
{
    candidate_task *task = stream->context;
    task->count += count;
    bool goes_on = task->count + STREAM_ROOM <= PAIR_BUFFER || flush_candidates(task);
    stream->pairs = task->buffer + task->count;
    return goes_on;
}

static void find_candidates_task(void *context, int32_t index)
{
    candidate_job *job = context;
    candidate_task task;
    task.job = job;
    task.count = 0;
    pair_stream stream;
    stream.pairs = task.buffer;
    stream.take = take_candidates;
    stream.context = &task;
    index_range share = task_share(job->queries.end - job->queries.begin, index, job->task_count);
    share = (index_range){job->queries.begin + share.begin, job->queries.begin + share.end};
    graze_grid_find_pairs(&job->plan, share, job->search->bodies.kernels->pairs, &stream);
    flush_candidates(&task);
}

/* Cuts the range down to the queries that there are. Returns how many pairs they have. */
static GRAZE_NOINLINE int32_t list_candidates_of(const candidate_search *search, index_range *queries)
{
    candidate_job job;
    job.search = search;
    graze_grid_plan_pairs(&job.plan, search->bodies.grid, search->bodies.store->filters, search->first_level);
    queries->end = min_int(queries->end, job.plan.query_count);
    job.queries = *queries;
    job.task_count = jobs_split(search->jobs, queries->end - queries->begin, QUERY_GRAIN);
    shared_write(&job.listed, 0);
    jobs_run(search->jobs, find_candidates_task, &job, job.task_count);
    return shared_read(&job.listed);
}

typedef struct culling {
    const candidate_search *search;
    int32_t listed;
    slot_pair latest; /* that has met */
} culling;

static bool take_those_that_meet(void *context, const pair_result *results, int32_t count)
{
    culling *cull = context;
    for (int32_t i = 0; i < count; i++) {
        slot_pair pair = pair_of_slots(results[i].names.a, results[i].names.b);
        if (result_outcome(&results[i]) == OUTCOME_APART || pair == cull->latest)
            continue;
        cull->latest = pair;
        if (cull->listed++ < cull->search->room)
            cull->search->out[cull->listed - 1] = pair;
    }
    return cull->listed <= cull->search->most;
}

static GRAZE_NOINLINE bool cull_candidates(culling *cull, const slot_pair *pairs, int32_t count)
{
    const body_view *bodies = &cull->search->bodies;
    pair_queue queue;
    start_body_queue(&queue, bodies, take_those_that_meet, cull);
    queue_body_pairs(&queue, bodies->store, pairs, count);
    return graze_queue_flush(&queue);
}

/* Searching and testing take turns, since the stack has no room for both. Each turn takes as many queries as fit. */
static candidate_tally list_those_that_meet(const candidate_search *search)
{
    candidate_search part = *search;
    part.out = search->cull_through;
    part.room = part.most = array_capacity(part.out);
    culling cull = {search, 0, NO_PAIR};
    int64_t found = 0;
    for (int32_t next = 0, size = 1;;) {
        index_range queries = {next, next + size};
        const int32_t count = list_candidates_of(&part, &queries);
        if (count > part.room) {
            size /= 2;
            continue;
        }
        found += count;
        if (!cull_candidates(&cull, part.out, count) || queries.end < next + size)
            return (candidate_tally){cull.listed, found};
        next = queries.end;
        size *= count < part.room / 4 ? 2 : 1;
    }
}

candidate_tally graze_find_candidates(const candidate_search *search)
{
    if (search->cull_through)
        return list_those_that_meet(search);
    const int32_t count = list_candidates_of(search, &(index_range){0, INT32_MAX});
    return (candidate_tally){count, count};
}
