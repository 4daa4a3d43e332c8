/* Radix sort, from the lowest digit up. A pair is first packed into as few bits as the list allows, with its second
 * slot counted from its first, since neighbours in space are often neighbours in number. A list that is too long for
 * the cache, or for one thread, is first split into buckets by its first slots. */
#include "base/slot_pair.h"

enum {
    FEW_PAIRS = 24, /* so few are sorted by insertion */
    MAX_DIGIT_BITS = 11,
    CACHED_PAIRS = 1 << 15,
    BUCKET_GRAIN = 4096,
    BUCKETS = 256,
    MAX_SORT_TASKS = 16
};

static void insert_each(const slot_pair *from, slot_pair *to, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        slot_pair pair = from[i];
        int32_t hole = i;
        for (; hole > 0 && to[hole - 1] > pair; hole--)
            to[hole] = to[hole - 1];
        to[hole] = pair;
    }
}

typedef struct pair_extent {
    int32_t min_first, max_first, min_step, max_step;
} pair_extent;

static pair_extent extent_of_pairs(const slot_pair *pairs, index_range range)
{
    pair_extent e = {INT32_MAX, 0, INT32_MAX, -INT32_MAX};
    for (int32_t i = range.begin; i < range.end; i++) {
        int32_t first = (int32_t)pair_first(pairs[i]), step = (int32_t)pair_second(pairs[i]) - first;
        e = (pair_extent){min_int(e.min_first, first), max_int(e.max_first, first), min_int(e.min_step, step),
                          max_int(e.max_step, step)};
    }
    return e;
}

static int32_t bits_for(int32_t most)
{
    return highest_bit((uint32_t)most | 1) + 1;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, int32_t count, int32_t shift, int32_t bits)
{
    uint32_t places[1 << MAX_DIGIT_BITS], mask = (1u << bits) - 1;
    memset(places, 0, sizeof *places << bits);
    for (int32_t i = 0; i < count; i++)
        places[from[i] >> shift & mask]++;
    for (uint32_t digit = 0, before = 0; digit <= mask; digit++) {
        uint32_t own = places[digit];
        places[digit] = before;
        before += own;
    }
    for (int32_t i = 0; i < count; i++)
        to[places[from[i] >> shift & mask]++] = from[i];
}

/* `out` is one of the two lists. */
static void sort_in_cache(slot_pair *pairs, slot_pair *spare, slot_pair *out, int32_t count)
{
    if (count <= FEW_PAIRS) {
        insert_each(pairs, out, count);
        return;
    }
    const pair_extent e = extent_of_pairs(pairs, (index_range){0, count});
    const uint32_t min_first = (uint32_t)e.min_first, min_step = (uint32_t)e.min_step;
    int32_t step_bits = bits_for(e.max_step - e.min_step), bits = step_bits + bits_for(e.max_first - e.min_first);
    for (int32_t i = 0; i < count; i++)
        pairs[i] = (uint64_t)(pair_first(pairs[i]) - min_first) << step_bits |
                   (pair_second(pairs[i]) - pair_first(pairs[i]) - min_step);
    int32_t most = min_int(bits_for(count), MAX_DIGIT_BITS), passes = (bits + most - 1) / most,
            digit_bits = (bits + passes - 1) / passes;
    for (int32_t shift = 0; shift < bits; shift += digit_bits) {
        sort_by_digit(pairs, spare, count, shift, digit_bits);
        slot_pair *sorted = spare;
        spare = pairs;
        pairs = sorted;
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t first = (uint32_t)(pairs[i] >> step_bits) + min_first;
        out[i] = pair_of_slots(first, ((uint32_t)pairs[i] & ((1u << step_bits) - 1)) + first + min_step);
    }
}

typedef struct bucket_job {
    slot_pair *pairs, *spare;
    int32_t count, task_count;
    int32_t most[MAX_SORT_TASKS]; /* of the first slots */
    int32_t shift;                /* from a pair to its bucket */
    int32_t places[MAX_SORT_TASKS][BUCKETS];
} bucket_job;

static void measure_task(void *context, int32_t task)
{
    bucket_job *job = context;
    job->most[task] = extent_of_pairs(job->pairs, task_share(job->count, task, job->task_count)).max_first;
}

static void count_buckets_task(void *context, int32_t task)
{
    bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    int32_t *counts = job->places[task];
    memset(counts, 0, sizeof job->places[task]);
    for (int32_t i = share.begin, shift = job->shift; i < share.end; i++)
        counts[job->pairs[i] >> shift]++;
}

static void fill_buckets_task(void *context, int32_t task)
{
    bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    const slot_pair *pairs = job->pairs;
    slot_pair *spare = job->spare;
    for (int32_t i = share.begin, shift = job->shift, *places = job->places[task]; i < share.end; i++)
        spare[places[pairs[i] >> shift]++] = pairs[i];
}

/* A task takes the buckets that start in its share, small ones several at a time. */
static void sort_buckets_task(void *context, int32_t task)
{
    const bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    const int32_t *ends = job->places[job->task_count - 1];
    for (int32_t bucket = 0, begin = 0; begin < share.end; bucket++) {
        int32_t end = ends[bucket];
        if (begin >= share.begin && end < share.end && end - begin < BUCKET_GRAIN / 4)
            continue;
        if (begin >= share.begin)
            sort_in_cache(job->spare + begin, job->pairs + begin, job->pairs + begin, end - begin);
        begin = end;
    }
}

static GRAZE_NOINLINE void sort_in_buckets(slot_pair *pairs, slot_pair *spare, int32_t count, int32_t task_count,
                                           const job_system *jobs)
{
    bucket_job job;
    job.pairs = pairs;
    job.spare = spare;
    job.count = count;
    job.task_count = task_count;
    jobs_run(jobs, measure_task, &job, task_count);
    int32_t most = 0;
    for (int32_t task = 0; task < task_count; task++)
        most = max_int(most, job.most[task]);
    job.shift = 32 + max_int(bits_for(most) - bits_for(BUCKETS - 1), 0);
    jobs_run(jobs, count_buckets_task, &job, task_count);
    for (int32_t bucket = 0, before = 0; bucket < BUCKETS; bucket++) {
        for (int32_t task = 0; task < task_count; task++) {
            int32_t own = job.places[task][bucket];
            job.places[task][bucket] = before;
            before += own;
        }
    }
    jobs_run(jobs, fill_buckets_task, &job, task_count);
    jobs_run(jobs, sort_buckets_task, &job, task_count);
}

void graze_sort_pairs(slot_pair *pairs, slot_pair *spare, int32_t count, const job_system *jobs)
{
    int32_t task_count = min_int(jobs_split(jobs, count, BUCKET_GRAIN), MAX_SORT_TASKS);
    if (task_count == 1 && count <= CACHED_PAIRS)
        sort_in_cache(pairs, spare, pairs, count);
    else
        sort_in_buckets(pairs, spare, count, task_count, jobs);
}
