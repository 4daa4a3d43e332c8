/* A list that is too long for the kernel, or for one thread, is first split into buckets by its leading bits. */
#include "broad/pair_sort.h"

enum {
    FEW_PAIRS = 10,      /* so few are sorted by insertion */
    CACHED_PAIRS = 4096, /* small buckets are sorted together, up to about so many */
    SPLIT_BITS = 6,
    BUCKET_BITS = 9,
    BUCKETS = 1 << BUCKET_BITS,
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

/* With no branch that could be mispredicted. */
static void rank_each(const slot_pair *from, slot_pair *to, int32_t count)
{
    slot_pair own[SHORTEST_RUN];
    memcpy(own, from, (size_t)count * sizeof *own);
    for (int32_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (int32_t k = 0; k < count; k++)
            rank += own[k] < own[i];
        to[rank] = own[i];
    }
}

/* `out` is one of the two lists. */
// NOLINTNEXTLINE(misc-no-recursion): each level takes up some of the 64 bits
static void sort_serially(slot_pair *pairs, slot_pair *spare, slot_pair *out, int32_t count, sort_kernel *kernel)
{
    if (count < SHORTEST_RUN) {
        (count <= FEW_PAIRS ? insert_each : rank_each)(pairs, out, count);
        return;
    }
    if (count <= LONGEST_RUN && kernel(pairs, spare, out, count))
        return;
    uint64_t differing = 0;
    for (int32_t i = 1; i < count; i++)
        differing |= pairs[i] ^ pairs[0];
    int32_t bits = pair_first(differing) ? 32 + bits_for(pair_first(differing)) : bits_for(pair_second(differing));
    int32_t shift = max_int(bits - SPLIT_BITS, 0), ends[(1 << SPLIT_BITS) + 1] = {0};
    const uint64_t mask = (1 << SPLIT_BITS) - 1;
    for (int32_t i = 0; i < count; i++)
        ends[(pairs[i] >> shift & mask) + 1]++;
    for (int32_t i = 0; i < 1 << SPLIT_BITS; i++)
        ends[i + 1] += ends[i];
    for (int32_t i = 0; i < count; i++)
        spare[ends[pairs[i] >> shift & mask]++] = pairs[i];
    for (int32_t i = 0, begin = 0; i < 1 << SPLIT_BITS; begin = ends[i++])
        sort_serially(spare + begin, pairs + begin, out + begin, ends[i] - begin, kernel);
}

typedef struct bucket_job {
    slot_pair *pairs, *spare;
    sort_kernel *kernel;
    int32_t count, task_count;
    int32_t shift;       /* from a pair to its bucket */
    int32_t most_joined; /* buckets that the kernel can take at once */
    int32_t places[MAX_SORT_TASKS * BUCKETS];
} bucket_job;

static void count_buckets_task(void *context, int32_t task)
{
    bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    const slot_pair *pairs = job->pairs;
    int32_t *counts = &job->places[(size_t)task * BUCKETS];
    memset(counts, 0, BUCKETS * sizeof *counts);
    GRAZE_UNROLL
    for (int32_t i = share.begin, shift = job->shift; i < share.end; i++)
        counts[pairs[i] >> shift]++;
}

static void fill_buckets_task(void *context, int32_t task)
{
    bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    const slot_pair *pairs = job->pairs;
    slot_pair *spare = job->spare;
    for (int32_t i = share.begin, shift = job->shift, *places = &job->places[(size_t)task * BUCKETS]; i < share.end;
         i++) {
        slot_pair *to = spare + places[pairs[i] >> shift]++;
        GRAZE_PREFETCH(to + MEMORY_ALIGNMENT / sizeof *to);
        *to = pairs[i];
    }
}

/* A task takes the buckets that start in its share. */
static void sort_buckets_task(void *context, int32_t task)
{
    const bucket_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    const int32_t *ends = &job->places[(size_t)(job->task_count - 1) * BUCKETS];
    for (int32_t bucket = 0, begin = 0; begin < share.end; begin = ends[bucket++]) {
        if (begin < share.begin)
            continue;
        while ((bucket + 1) % job->most_joined != 0 && ends[bucket] < share.end &&
               ends[bucket + 1] - begin <= CACHED_PAIRS)
            bucket++;
        sort_serially(job->spare + begin, job->pairs + begin, job->pairs + begin, ends[bucket] - begin, job->kernel);
    }
}

static GRAZE_NOINLINE void sort_in_buckets(slot_pair *pairs, slot_pair *spare, int32_t count, int32_t task_count,
                                           const pair_sorter *sorter)
{
    bucket_job job;
    job.pairs = pairs;
    job.spare = spare;
    job.kernel = sorter->kernel;
    job.count = count;
    job.task_count = task_count;
    int32_t slot_bits = bits_for((uint32_t)sorter->slot_count - 1), bucket_bits = max_int(slot_bits - BUCKET_BITS, 0);
    job.shift = 32 + bucket_bits;
    job.most_joined = 1 << min_int(max_int(31 - slot_bits - bucket_bits, 0), BUCKET_BITS);
    jobs_run(sorter->jobs, count_buckets_task, &job, task_count);
    shares_to_places(job.places, task_count, BUCKETS);
    jobs_run(sorter->jobs, fill_buckets_task, &job, task_count);
    jobs_run(sorter->jobs, sort_buckets_task, &job, task_count);
}

void graze_sort_pairs(slot_pair *pairs, slot_pair *spare, int32_t count, const pair_sorter *sorter)
{
    /* Buckets double the work, which takes many pairs to make up for. */
    int32_t task_count =
        count > 4 * CACHED_PAIRS ? min_int(jobs_split(sorter->jobs, count, CACHED_PAIRS), MAX_SORT_TASKS) : 1;
    if (task_count == 1 && count <= LONGEST_RUN)
        sort_serially(pairs, spare, pairs, count, sorter->kernel);
    else
        sort_in_buckets(pairs, spare, count, task_count, sorter);
}
