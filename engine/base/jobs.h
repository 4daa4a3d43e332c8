/* Running tasks side by side: on the calling thread, on a pool of our own, or through the game's hook. */
#ifndef GRAZE_JOBS_H
#define GRAZE_JOBS_H

#include "base/memory.h"
#include "base/number.h"

#include <graze/world.h>

enum { MAX_TASKS = 128 };

typedef struct job_system {
    graze_jobs hook; /* the pool's, if there is one */
    struct thread_pool *pool;
    int32_t thread_count;
} job_system;

#define ON_THIS_THREAD (&(const job_system){.thread_count = 1})

graze_status graze_jobs_start(job_system *jobs, memory *heap, int32_t thread_count, graze_jobs hook);
void graze_jobs_stop(job_system *jobs, memory *heap);

/* Many tasks a thread, so that a slow core holds nobody up, but none of fewer than `grain` items. */
static inline int32_t jobs_split(const job_system *jobs, int32_t items, int32_t grain)
{
    return jobs->thread_count > 1 ? max_int(min_int(min_int(16 * jobs->thread_count, MAX_TASKS), items / grain), 1) : 1;
}

static inline void jobs_run(const job_system *jobs, graze_task *task, void *context, int32_t count)
{
    if (count > 1 && jobs->thread_count > 1) {
        jobs->hook.parallel_for(jobs->hook.user, task, context, count);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        task(context, i);
}

typedef struct index_range {
    int32_t begin, end;
} index_range;

/* The items of one task. Each but the last ends on a whole vector. */
static inline index_range task_share(int32_t items, int32_t task, int32_t task_count)
{
    int64_t vectors = ((int64_t)items + MAX_LANES - 1) / MAX_LANES;
    int64_t end = vectors * (task + 1) / task_count * MAX_LANES;
    return (index_range){(int32_t)(vectors * task / task_count * MAX_LANES), end < items ? (int32_t)end : items};
}

#endif
