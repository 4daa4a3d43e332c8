/* Building a grid by counting sort, one level at a time. What does not fit a level goes on to the next. */
#include "broad/cell_size.h"

enum {
    BUILD_GRAIN = 8192,
    CROWDED = 8,    /* cell mates that an entry has on average, halved */
    MAX_RETRIES = 4 /* of a crowded level */
};

typedef struct level_job {
    level_work work;
    const build_kernels *kernels;
    const job_system *jobs;
    int32_t task_count;
    level_extent found[MAX_TASKS];
} level_job;

static void run_level_tasks(level_job *job, graze_task *task, int32_t items)
{
    job->task_count = jobs_split(job->jobs, items, BUILD_GRAIN);
    jobs_run(job->jobs, task, job, job->task_count);
}

static void locate_task(void *context, int32_t task)
{
    level_job *job = context;
    job->found[task] = job->kernels->locate(&job->work, task_share(job->work.input.count, task, job->task_count));
}

static void fill_task(void *context, int32_t task)
{
    const level_job *job = context;
    const grid_level *level = job->work.level;
    index_range share = task_share(level->count, task, job->task_count);
    job->kernels->fill(&job->work, (index_range){level->first + share.begin, level->first + share.end});
}

/* Finds the cells that the level spans. False if nothing fits it. */
static bool locate_level(level_job *job)
{
    grid_level *level = job->work.level;
    run_level_tasks(job, locate_task, job->work.input.count);
    graze_aabb corners = level->whole.bounds = GRID_EMPTY_BOX;
    level->count = 0;
    for (int32_t task = 0; task < job->task_count; task++) {
        level->whole.bounds = grid_union(level->whole.bounds, job->found[task].bounds);
        corners = grid_union(corners, job->found[task].corners);
        level->count += job->found[task].count;
    }
    level->whole.cells =
        (cell_range){grid_cell(corners.min.x, level->scale.x), grid_cell(corners.min.y, level->scale.y),
                     grid_cell(corners.max.x, level->scale.x), grid_cell(corners.max.y, level->scale.y)};
    return level->count > 0;
}

/* A full table has a spare column and row, so that every entry's neighbours have keys of their own. One that
 * wraps steps from row to row by the golden section, which spreads any stack of rows evenly. */
static void lay_out_table(grid_level *level)
{
    cell_range cells = level->whole.cells;
    int64_t stride = max_int(cells.max_x - cells.min_x + 2, 3), keys = stride * (cells.max_y - cells.min_y + 2) + 1;
    if (keys <= max_int(3 * level->count, 16)) {
        level->stride = (uint32_t)stride, level->mask = UINT32_MAX, level->key_count = (int32_t)keys;
        return;
    }
    level->key_count = 16;
    while (2 * level->key_count <= 3 * level->count)
        level->key_count *= 2;
    level->mask = (uint32_t)level->key_count - 1;
    level->stride = (uint32_t)(level->key_count * 0.381966);
}

/* Counts the entries of each cell, and gives each its rank there. Returns whether the level is crowded. */
static bool count_level(const level_work *work, uint32_t *counts)
{
    const uint32_t *keys = work->x;
    uint32_t *ranks = work->y;
    memset(counts, 0, (size_t)(work->level->key_count + 1 + MAX_LANES) * sizeof *counts);
    uint64_t mates = 0, misfits = (uint64_t)(work->input.count - work->level->count);
    for (int32_t i = 0, count = work->input.count; i < count; i++)
        mates += ranks[i] = counts[keys[i]]++;
    return mates - misfits * (misfits - 1) / 2 > CROWDED * (uint64_t)work->level->count;
}

static bool refine_cell(const level_work *work, graze_vec2 *cell)
{
    int32_t fullest = -1;
    for (int32_t i = 0; i < work->input.count; i++)
        if (work->x[i] != (uint32_t)work->level->key_count && (fullest < 0 || work->y[i] > work->y[fullest]))
            fullest = i;
    return graze_cell_for_crowd(cell, work->input.boxes[work->input.items[fullest]], work->y[fullest]);
}

/* Leaves the items sorted in the proxy keys column, the misfits last. */
static void sort_level(const level_work *work, const uint32_t *starts)
{
    const uint32_t *keys = work->x, *ranks = work->y, *items = work->input.items;
    uint32_t *sorted = work->grid->proxies;
    for (int32_t i = 0, count = work->input.count; i < count; i++)
        sorted[starts[keys[i]] + ranks[i]] = items[i];
}

static int32_t patch_shift(int32_t span)
{
    int32_t shift = 0;
    while (span >> shift >= GRID_PATCH_SIDE)
        shift++;
    return shift;
}

static void find_patches(grid *g, grid_level *level)
{
    cell_range cells = level->whole.cells;
    int32_t shift_x = patch_shift(cells.max_x - cells.min_x), shift_y = patch_shift(cells.max_y - cells.min_y);
    graze_aabb bounds[GRID_PATCH_SIDE][GRID_PATCH_SIDE];
    for (int32_t i = 0; i < GRID_PATCH_SIDE * GRID_PATCH_SIDE; i++)
        bounds[i / GRID_PATCH_SIDE][i % GRID_PATCH_SIDE] = GRID_EMPTY_BOX;
    for (int32_t i = level->first; i < level->first + level->count; i++) {
        graze_aabb box = grid_box(g, i);
        graze_aabb *patch = &bounds[(grid_cell(box.min.y, level->scale.y) - cells.min_y) >> shift_y]
                                   [(grid_cell(box.min.x, level->scale.x) - cells.min_x) >> shift_x];
        *patch = grid_union(*patch, box);
    }
    level->first_patch = array_count(g->patches);
    for (int32_t i = 0; i < GRID_PATCH_SIDE * GRID_PATCH_SIDE; i++) {
        int32_t x = i % GRID_PATCH_SIDE, y = i / GRID_PATCH_SIDE;
        if (bounds[y][x].min.x > bounds[y][x].max.x)
            continue;
        cell_range own = {cells.min_x + (x << shift_x), cells.min_y + (y << shift_y), 0, 0};
        own.max_x = own.min_x + ((1 << shift_x) - 1), own.max_y = own.min_y + ((1 << shift_y) - 1);
        array_push(g->patches, ((grid_patch){level_cells_near(level, bounds[y][x], own), bounds[y][x]}));
        level->patch_count++;
    }
}

/* Files what fits cells of this size, which may be infinite, and leaves the rest as the job's input. */
static void build_level(level_job *job, graze_vec2 cell, int32_t retries, uint32_t *rest)
{
    level_work *work = &job->work;
    grid *g = work->grid;
    grid_level *level = work->level = &g->levels[g->level_count];
    *level = (grid_level){.first = g->count, .table = array_count(g->starts)};
    uint32_t *starts = g->starts + level->table;
    do {
        level->scale = (graze_vec2){1 / cell.x, 1 / cell.y};
        if (!locate_level(job))
            return;
        lay_out_table(level);
        job->kernels->key(work, (index_range){0, work->input.count});
    } while (count_level(work, starts) && retries-- > 0 && refine_cell(work, &cell));

    job->kernels->starts(starts, level->key_count + 1, (uint32_t)level->first);
    array_resize(g->starts, level->table + level->key_count + 1);
    sort_level(work, starts);
    g->level_count++, g->count += level->count;
    work->input.items = rest, work->input.count -= level->count;
    memcpy(rest, g->proxies + g->count, (size_t)work->input.count * sizeof *rest);
    for (int32_t i = 0; i < MAX_LANES; i++)
        g->proxies[g->count + i] = g->proxies[level->first];
    run_level_tasks(job, fill_task, level->count);
    if (level_wraps(level))
        find_patches(g, level);
}

void graze_grid_build(grid *g, const grid_input *input, const grid_scratch *scratch, const build_kernels *kernels,
                      const job_system *jobs)
{
    level_job job;
    job.work = (level_work){g, NULL, *input, scratch->x, scratch->y}, job.kernels = kernels, job.jobs = jobs;
    grid_input *left = &job.work.input;
    graze_grid_clear(g);
    float least = input->cell_size > 0 ? max_float(input->cell_size, 1e-18f) : 0;
    for (int32_t round = 0; left->count > 0; round++) {
        for (int32_t i = 0; i < MAX_LANES; i++)
            left->items[left->count + i] = left->items[0];
        if (left->count <= GRID_LIST_SIZE || round == GRID_MAX_LEVELS - 1) {
            build_level(&job, (graze_vec2){INFINITY, INFINITY}, 0, scratch->rest);
        } else if (least > 0 && round == 0) {
            build_level(&job, (graze_vec2){least, least}, 0, scratch->rest);
        } else {
            graze_vec2 cell = graze_cell_for_sample(left);
            build_level(&job, (graze_vec2){max_float(cell.x, least), max_float(cell.y, least)},
                        least > 0 ? 0 : MAX_RETRIES, scratch->rest);
        }
    }
    if (g->proxies)
        graze_grid_set_count(g, g->count);
}
