/* A counting sort. A large level is first dealt into bands of keys, which are stretches of its rows. Each band is then
 * sorted within the cache, and on any thread. */
#include "broad/cell_sort.h"

#include "base/counting.h"

enum { MOST_BANDS = 64, MOST_BAND_TASKS = 16, LEAST_BANDED = 8 * BUILD_GRAIN };

typedef struct band {
    const uint32_t *keys, *items; /* by place */
    index_range places, table;    /* the last band's part of the table ends with the misfits' key */
} band;

static float sort_band(const level_work *work, starts_kernel *find_starts, band own)
{
    const grid_level *level = work->level;
    uint32_t *starts = work->grid->starts + level->table, *ranks = work->y + own.places.begin;
    const int32_t count = own.places.end - own.places.begin, key_count = own.table.end - own.table.begin;
    const bool is_last = own.table.end > level->key_count;
    memset(starts + own.table.begin, 0, (size_t)(key_count + is_last * MAX_LANES) * sizeof *starts);
    rank_keys(own.keys + own.places.begin, 0, count, starts, ranks);
    if (is_last)
        starts[level->key_count] = 0;
    const float mates = find_starts(starts + own.table.begin, key_count, (uint32_t)(level->first + own.places.begin));
    place_by_rank(own.keys + own.places.begin, 0, count, starts, ranks, own.items + own.places.begin,
                  work->grid->items);
    return mates;
}

typedef struct band_job {
    const level_work *work;
    const build_kernels *kernels;
    uint32_t *keys, *items; /* band by band */
    int32_t shift;          /* from a key to its band */
    int32_t task_count;
    int32_t places[MOST_BAND_TASKS * MOST_BANDS];
    float mates[MOST_BANDS];
} band_job;

static void count_bands_task(void *context, int32_t task)
{
    band_job *job = context;
    const index_range share = task_share(job->work->left.count, task, job->task_count);
    const uint32_t *keys = job->work->x;
    int32_t *counts = &job->places[(size_t)task * MOST_BANDS];
    job->kernels->key(job->work, share);
    memset(counts, 0, MOST_BANDS * sizeof *counts);
    GRAZE_UNROLL
    for (int32_t i = share.begin, shift = job->shift; i < share.end; i++)
        counts[keys[i] >> shift]++;
}

static void fill_bands_task(void *context, int32_t task)
{
    band_job *job = context;
    const index_range share = task_share(job->work->left.count, task, job->task_count);
    const uint32_t *keys = job->work->x, *items = job->work->left.items;
    uint32_t *keys_out = job->keys, *items_out = job->items;
    for (int32_t i = share.begin, shift = job->shift, *places = &job->places[(size_t)task * MOST_BANDS]; i < share.end;
         i++) {
        const size_t place = (size_t)places[keys[i] >> shift]++;
        prefetch_item(keys_out, place + CACHE_LINE / sizeof *keys, sizeof *keys);
        prefetch_item(items_out, place + CACHE_LINE / sizeof *items, sizeof *items);
        keys_out[place] = keys[i];
        items_out[place] = items[i];
    }
}

static void sort_band_task(void *context, int32_t index)
{
    band_job *job = context;
    const int32_t *ends = &job->places[(size_t)(job->task_count - 1) * MOST_BANDS];
    const index_range table = {index << job->shift,
                               min_int((index + 1) << job->shift, job->work->level->key_count + 1)};
    const band own = {job->keys, job->items, {index > 0 ? ends[index - 1] : 0, ends[index]}, table};
    job->mates[index] = sort_band(job->work, job->kernels->starts, own);
}

static GRAZE_NOINLINE float sort_in_bands(const level_work *work, const grid_builder *builder)
{
    const grid_level *level = work->level;
    band_job job;
    job.work = work;
    job.kernels = builder->kernels;
    /* The boxes are not there yet. */
    job.keys = (uint32_t *)work->grid->min_x + level->first;
    job.items = (uint32_t *)work->grid->min_y + level->first;
    /* A band's part of the table is whole vectors. */
    job.shift = max_int(highest_bit((uint32_t)level->key_count) + 1 - highest_bit(MOST_BANDS), highest_bit(MAX_LANES));
    job.task_count = min_int(jobs_split(builder->jobs, work->left.count, BUILD_GRAIN), MOST_BAND_TASKS);
    jobs_run(builder->jobs, count_bands_task, &job, job.task_count);
    shares_to_places(job.places, job.task_count, MOST_BANDS);
    jobs_run(builder->jobs, fill_bands_task, &job, job.task_count);
    const int32_t band_count = (level->key_count >> job.shift) + 1;
    jobs_run(builder->jobs, sort_band_task, &job, band_count);
    float mates = 0;
    for (int32_t i = 0; i < band_count; i++)
        mates += job.mates[i];
    return mates;
}

float graze_sort_by_cell(const level_work *work, const grid_builder *builder)
{
    const index_range all = {0, work->left.count};
    if (all.end >= LEAST_BANDED)
        return sort_in_bands(work, builder);
    builder->kernels->key(work, all);
    return sort_band(work, builder->kernels->starts,
                     (band){work->x, work->left.items, all, {0, work->level->key_count + 1}});
}
