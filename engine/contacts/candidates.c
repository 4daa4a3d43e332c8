/* Tasks share the grid's queries, and add what they find to one list. */
#include "contacts/candidates.h"

#include "contacts/manifolds.h"

enum { QUERY_GRAIN = 2048, PAIR_BUFFER = 2 * STREAM_ROOM };

typedef struct candidate_job {
    const candidate_search *search;
    pair_plan plan;
    int32_t task_count;
    shared_int listed;
    int64_t found[MAX_TASKS];
} candidate_job;

typedef struct candidate_task {
    candidate_job *job;
    pair_queue *queue; /* if it culls */
    int64_t found;
    slot_pair latest; /* that has met */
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
    task->found += count;
    bool goes_on = task->count + STREAM_ROOM <= PAIR_BUFFER || flush_candidates(task);
    stream->pairs = task->buffer + task->count;
    return goes_on;
}

static bool take_those_that_meet(void *context, const pair_result *results, int32_t count)
{
    candidate_task *task = context;
    if (task->count + count > PAIR_BUFFER && !flush_candidates(task))
        return false;
    for (int32_t i = 0; i < count; i++) {
        slot_pair pair = pair_of_slots(results[i].names.a, results[i].names.b);
        if (result_outcome(&results[i]) != OUTCOME_APART && pair != task->latest)
            task->latest = task->buffer[task->count++] = pair;
    }
    return true;
}

static bool cull_candidates(pair_stream *stream, int32_t count)
{
    candidate_task *task = stream->context;
    task->found += count;
    return graze_queue_bodies(task->queue, task->job->search->bodies.store, stream->pairs, count);
}

static void stream_share(candidate_task *task, int32_t index, slot_pair *pairs, bool (*take)(pair_stream *, int32_t))
{
    const candidate_job *job = task->job;
    pair_stream stream;
    stream.pairs = pairs;
    stream.take = take;
    stream.context = task;
    graze_grid_find_pairs(&job->plan, task_share(job->plan.query_count, index, job->task_count),
                          job->search->bodies.kernels->pairs, &stream);
}

static GRAZE_NOINLINE void cull_share(candidate_task *task, int32_t index)
{
    pair_queue queue;
    slot_pair pairs[STREAM_ROOM];
    task->queue = &queue;
    task->latest = NO_PAIR;
    start_body_queue(&queue, &task->job->search->bodies, take_those_that_meet, task);
    stream_share(task, index, pairs, cull_candidates);
    graze_queue_flush(&queue);
    task->queue = NULL;
}

static void find_candidates_task(void *context, int32_t index)
{
    candidate_task task;
    task.job = context;
    task.found = task.count = 0;
    if (task.job->search->culls)
        cull_share(&task, index);
    else
        stream_share(&task, index, task.buffer, take_candidates);
    flush_candidates(&task);
    task.job->found[index] = task.found;
}

candidate_tally graze_find_candidates(const candidate_search *search)
{
    candidate_job job;
    job.search = search;
    graze_grid_plan_pairs(&job.plan, search->bodies.grid, search->bodies.store->filters, search->first_level);
    job.task_count = jobs_split(search->jobs, job.plan.query_count, QUERY_GRAIN);
    shared_write(&job.listed, 0);
    jobs_run(search->jobs, find_candidates_task, &job, job.task_count);
    candidate_tally tally = {shared_read(&job.listed), 0};
    for (int32_t task = 0; task < job.task_count; task++)
        tally.found += job.found[task];
    return tally;
}
