/* Building levels by counting sort. What does not fit one goes on to the next. */
#include "broad/cell_size.h"
#include "broad/cell_sort.h"

#include <stdlib.h>

enum {
    CROWDED = 8,    /* cell mates that an entry has on average, halved */
    MAX_RETRIES = 4 /* of a crowded level */
};

graze_status graze_grid_reserve_scratch(grid_scratch *scratch, memory *heap, int32_t count)
{
    GRAZE_TRY(array_reserve(heap, scratch->x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, scratch->y, count + MAX_LANES));
    return array_reserve(heap, scratch->rest, count + MAX_LANES);
}

void graze_grid_release_scratch(grid_scratch *scratch, memory *heap)
{
    array_release(heap, scratch->x);
    array_release(heap, scratch->y);
    array_release(heap, scratch->rest);
}

typedef struct level_job {
    level_work work;
    const grid_builder *builder;
    int32_t task_count;
    int32_t choices; /* of cells so far */
    level_extent found[MAX_TASKS];
} level_job;

static void run_level_tasks(level_job *job, graze_task *task, int32_t items)
{
    job->task_count = jobs_split(job->builder->jobs, items, BUILD_GRAIN);
    jobs_run(job->builder->jobs, task, job, job->task_count);
}

static void locate_task(void *context, int32_t task)
{
    level_job *job = context;
    job->found[task] =
        job->builder->kernels->locate(&job->work, task_share(job->work.left.count, task, job->task_count));
}

static void fill_task(void *context, int32_t task)
{
    const level_job *job = context;
    const grid_level *level = job->work.level;
    index_range share = task_share(level->count, task, job->task_count);
    job->builder->kernels->fill(&job->work, (index_range){level->first + share.begin, level->first + share.end});
}

/* Finds the cells that the level spans. False if nothing fits it. */
static bool locate_level(level_job *job)
{
    grid_level *level = job->work.level;
    run_level_tasks(job, locate_task, job->work.left.count);
    graze_aabb corners = level->whole.bounds = EMPTY_BOX;
    level->count = 0;
    for (int32_t task = 0; task < job->task_count; task++) {
        level->whole.bounds = box_union(level->whole.bounds, job->found[task].bounds);
        corners = box_union(corners, job->found[task].corners);
        level->count += job->found[task].count;
    }
    level->live = level->count;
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
        level->stride = (uint32_t)stride;
        level->mask = UINT32_MAX;
        level->key_count = (int32_t)keys;
        return;
    }
    level->key_count = 1 << highest_bit((uint32_t)max_int(3 * level->count, 16));
    level->mask = (uint32_t)level->key_count - 1;
    level->stride = (uint32_t)(level->key_count * 0.381966);
}

static bool refine_cell(const level_work *work, const uint32_t *starts, graze_vec2 *cell)
{
    uint32_t fullest = 0, crowd = 0;
    for (int32_t i = 0; i < work->left.count; i++) {
        uint32_t key = work->x[i];
        if (key != (uint32_t)work->level->key_count && starts[key + 1] - starts[key] > crowd) {
            fullest = work->left.items[i];
            crowd = starts[key + 1] - starts[key];
        }
    }
    return graze_cell_for_crowd(cell, source_box(&work->source, fullest), crowd);
}

/* Brings the entries of a cell that cannot meet its first, or each other, next to that. */
static exclusive_run gather_exclusive(uint32_t *items, const collision_filter *filters, index_range cell)
{
    exclusive_run run = {{cell.begin, cell.begin + 1}, filters[items[cell.begin]]};
    if (!filter_is_exclusive(&run.filter))
        return run;
    for (int32_t i = run.entries.end; i < cell.end; i++) {
        uint32_t item = items[i];
        collision_filter joined = filter_union(&run.filter, &filters[item]);
        if (!filter_is_exclusive(&joined))
            continue;
        run.filter = joined;
        items[i] = items[run.entries.end];
        items[run.entries.end++] = item;
    }
    return run;
}

static void find_exclusive_runs(const level_work *work, const uint32_t *starts)
{
    for (int32_t key = 0; key < work->level->key_count; key++) {
        index_range cell = {(int32_t)starts[key], (int32_t)starts[key + 1]};
        while (cell.end - cell.begin >= SHORTEST_EXCLUSIVE) {
            exclusive_run run = gather_exclusive(work->grid->items, work->source.filters, cell);
            if (run.entries.end - run.entries.begin >= SHORTEST_EXCLUSIVE)
                array_push(work->grid->runs, run);
            cell.begin = run.entries.end;
        }
    }
    work->level->runs.end = array_count(work->grid->runs);
}

static int32_t patch_shift(int32_t span, int32_t side)
{
    int32_t shift = 0;
    while (span >> shift >= side)
        shift++;
    return shift;
}

static GRAZE_NOINLINE void find_patches(grid *g, grid_level *level, patch_kernel *bound_patches)
{
    int32_t side = MAX_PATCH_SIDE;
    while (side > 1 && side * side * ENTRIES_A_PATCH > level->count)
        side /= 2;
    cell_range cells = level->whole.cells;
    int32_t shift_x = patch_shift(cells.max_x - cells.min_x, side),
            shift_y = patch_shift(cells.max_y - cells.min_y, side);
    graze_aabb bounds[MAX_PATCH_SIDE * MAX_PATCH_SIDE];
    bound_patches(g, level, (patch_layout){side, shift_x, shift_y}, bounds);
    for (int32_t i = 0; i < side * side; i++) {
        if (bounds[i].min.x > bounds[i].max.x)
            continue;
        cell_range own = {cells.min_x + (i % side << shift_x), cells.min_y + (i / side << shift_y), 0, 0};
        own.max_x = own.min_x + (int32_t)((1u << shift_x) - 1);
        own.max_y = own.min_y + (int32_t)((1u << shift_y) - 1);
        array_push(g->patches, ((grid_patch){level_cells_near(level, bounds[i], own), bounds[i]}));
    }
    level->patches.end = array_count(g->patches);
}

static void start_level(level_work *work)
{
    const grid *g = work->grid;
    int32_t patches = array_count(g->patches), runs = array_count(g->runs);
    work->level = &g->levels[array_count(g->levels)];
    *work->level = (grid_level){.first = g->count,
                                .table = array_count(g->starts),
                                .patches = {patches, patches},
                                .runs = {runs, runs},
                                .filters = work->left.filters};
}

/* Files what fits cells of this size, which may be infinite, and leaves the rest. */
static void build_level(level_job *job, graze_vec2 cell, int32_t retries)
{
    level_work *work = &job->work;
    grid *g = work->grid;
    start_level(work);
    grid_level *level = work->level;
    uint32_t *starts = g->starts + level->table;
    float mates;
    do {
        level->scale = (graze_vec2){1 / cell.x, 1 / cell.y};
        if (!locate_level(job))
            return;
        lay_out_table(level);
        mates = graze_sort_by_cell(work, job->builder);
    } while (mates > CROWDED * (float)level->count && retries-- > 0 && refine_cell(work, starts, &cell));

    array_resize(g->starts, level->table + level->key_count + 1);
    if (mates > (float)level->count && !summaries_all_meet(&level->filters, &level->filters))
        find_exclusive_runs(work, starts);
    array_resize(g->levels, array_count(g->levels) + 1);
    g->count += level->count;
    work->left.items = job->builder->scratch.rest;
    work->left.count -= level->count;
    memcpy(work->left.items, g->items + g->count, (size_t)work->left.count * sizeof *g->items);
    for (int32_t i = 0; i < MAX_LANES; i++)
        g->items[g->count + i] = g->items[level->first];
    run_level_tasks(job, fill_task, level->count);
    if (level_wraps(level))
        find_patches(g, level, job->builder->kernels->patches);
}

static graze_vec2 choose_cell(level_job *job)
{
    const grid_layer *left = &job->work.left;
    cell_memory *known = job->builder->memory;
    if (!known || job->choices == GRID_BUILD_LEVELS)
        return graze_cell_for_sample(&job->work.source, left);
    struct chosen_cell *chosen = &known->cells[job->choices++];
    if (abs(chosen->item_count - left->count) > left->count / 8)
        *chosen = (struct chosen_cell){graze_cell_for_sample(&job->work.source, left), left->count};
    return chosen->size;
}

static void build_layer(level_job *job, int32_t most_levels)
{
    grid_layer *left = &job->work.left;
    float least = job->builder->cell_size > 0 ? max_float(job->builder->cell_size, LEAST_CELL) : 0;
    /* Moving bodies that ignore each other lose little by sharing a cell. */
    bool may_crowd = least > 0 || (filter_is_exclusive(&left->filters.any) && !left->filters.any.is_static);
    for (int32_t round = 0; left->count > 0; round++) {
        for (int32_t i = 0; i < MAX_LANES; i++)
            left->items[left->count + i] = left->items[0];
        if (left->count <= GRID_LIST_SIZE || round == most_levels - 1) {
            build_level(job, (graze_vec2){INFINITY, INFINITY}, 0);
        } else if (least > 0 && round == 0) {
            build_level(job, (graze_vec2){least, least}, 0);
        } else {
            graze_vec2 cell = choose_cell(job);
            build_level(job, (graze_vec2){max_float(cell.x, least), max_float(cell.y, least)},
                        may_crowd ? 0 : MAX_RETRIES);
        }
    }
}

void graze_grid_build(grid *g, const grid_builder *builder, const grid_layer *layers, int32_t layer_count)
{
    level_job job;
    job.builder = builder;
    job.choices = 0;
    int32_t last_level = array_count(g->levels) + GRID_BUILD_LEVELS;
    for (int32_t i = 0; i < layer_count; i++) {
        job.work = (level_work){g, NULL, builder->source, layers[i], builder->scratch.x, builder->scratch.y};
        /* Each later layer is left two levels. */
        build_layer(&job, last_level - array_count(g->levels) - 2 * (layer_count - 1 - i));
    }
    graze_grid_set_count(g, g->count);
}
