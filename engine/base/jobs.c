/* The world's own thread pool. */
#include "base/jobs.h"

#if defined(GRAZE_NO_THREADS) || (defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__))

static graze_status start_pool(job_system *jobs, memory *heap)
{
    (void)jobs;
    (void)heap;
    return GRAZE_ERROR_UNSUPPORTED;
}

void graze_jobs_stop(job_system *jobs, memory *heap)
{
    (void)jobs;
    (void)heap;
}

#else

#include "base/atomic.h"
#include "base/thread.h"

/* Under a millisecond: long enough to bridge the serial steps within one update, since waking takes longer than
 * most tasks do. */
enum { POOL_SPINS = 1 << 21 };

/* The counters change under the lock. They are atomic so that a thread can watch them without it. */
typedef struct thread_pool {
    os_lock lock;
    os_signal changed;
    graze_task *task;
    void *context;
    /* Each thread starts on the same share of every job, whose data its own cache is likeliest to hold. */
    index_range shares[GRAZE_MAX_THREADS];
    int32_t unfinished, joined;
    shared_int posted, finished; /* jobs so far */

    bool stopping;
    int32_t worker_count;
    os_thread workers[GRAZE_MAX_THREADS];
} thread_pool;

/* Called with the lock held. Returns, with it held, once the counter is no longer `seen`. */
static void pool_await(thread_pool *pool, shared_int *counter, int32_t seen)
{
    os_lock_drop(&pool->lock);
    for (int32_t spin = 0; spin < POOL_SPINS && shared_read(counter) == seen; spin++) {
    }
    os_lock_take(&pool->lock);
    while (shared_read(counter) == seen)
        os_signal_wait(&pool->changed, &pool->lock);
}

static void pool_announce(thread_pool *pool, shared_int *counter)
{
    shared_add(counter, 1);
    os_signal_all(&pool->changed);
}

/* The next of its own share, or else the last of another's; -1 if none is left. */
static int32_t pool_claim(thread_pool *pool, int32_t thread)
{
    for (int32_t i = 0; i <= pool->worker_count; i++) {
        index_range *share = &pool->shares[(thread + i) % (pool->worker_count + 1)];
        if (share->begin < share->end)
            return i == 0 ? share->begin++ : --share->end;
    }
    return -1;
}

/* Called with the lock held. */
static void pool_take_tasks(thread_pool *pool, int32_t thread)
{
    for (int32_t index; (index = pool_claim(pool, thread)) >= 0;) {
        os_lock_drop(&pool->lock);
        pool->task(pool->context, index);
        os_lock_take(&pool->lock);
        if (--pool->unfinished == 0)
            pool_announce(pool, &pool->finished);
    }
}

static OS_THREAD_RESULT pool_worker(void *argument)
{
    thread_pool *pool = argument;
    os_lock_take(&pool->lock);
    int32_t thread = ++pool->joined;
    for (pool_take_tasks(pool, thread); !pool->stopping; pool_take_tasks(pool, thread))
        pool_await(pool, &pool->posted, shared_read(&pool->posted));
    os_lock_drop(&pool->lock);
    return 0;
}

static void pool_parallel_for(void *user, graze_task *task, void *context, int32_t count)
{
    thread_pool *pool = user;

    os_lock_take(&pool->lock);
    int32_t finished = shared_read(&pool->finished);
    pool->task = task;
    pool->context = context;
    pool->unfinished = count;
    for (int32_t i = 0, threads = pool->worker_count + 1; i < threads; i++)
        pool->shares[i] = (index_range){count * i / threads, count * (i + 1) / threads};
    pool_announce(pool, &pool->posted);
    pool_take_tasks(pool, 0);
    pool_await(pool, &pool->finished, finished);
    os_lock_drop(&pool->lock);
}

void graze_jobs_stop(job_system *jobs, memory *heap)
{
    thread_pool *pool = jobs->pool;
    if (!pool)
        return;
    os_lock_take(&pool->lock);
    pool->stopping = true;
    pool_announce(pool, &pool->posted);
    os_lock_drop(&pool->lock);
    for (int32_t i = 0; i < pool->worker_count; i++)
        os_thread_join(pool->workers[i]);
    os_lock_destroy(&pool->lock, &pool->changed);
    graze_memory_release(heap, pool, sizeof *pool);
    jobs->pool = NULL;
}

static graze_status start_pool(job_system *jobs, memory *heap)
{
    thread_pool *pool = graze_memory_allocate(heap, sizeof *pool);
    if (!pool)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    memset(pool, 0, sizeof *pool);
    if (!os_lock_init(&pool->lock, &pool->changed)) {
        graze_memory_release(heap, pool, sizeof *pool);
        return GRAZE_ERROR_UNSUPPORTED;
    }

    jobs->pool = pool;
    jobs->hook = (graze_jobs){pool_parallel_for, pool};
    os_lock_take(&pool->lock);
    while (pool->worker_count < jobs->thread_count - 1 &&
           os_thread_start(&pool->workers[pool->worker_count], pool_worker, pool))
        pool->worker_count++;
    os_lock_drop(&pool->lock);
    return pool->worker_count == jobs->thread_count - 1 ? GRAZE_OK : GRAZE_ERROR_UNSUPPORTED;
}

#endif

/* The caller stops the jobs also if this fails. */
graze_status graze_jobs_start(job_system *jobs, memory *heap, int32_t thread_count, graze_jobs hook)
{
    *jobs = (job_system){hook, NULL, max_int(thread_count, 1)};
    return thread_count > 1 && !hook.parallel_for ? start_pool(jobs, heap) : GRAZE_OK;
}
