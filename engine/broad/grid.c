/* A grid's memory, and the changes that need no build. */
#include "broad/grid.h"

/* A level has at most 3 keys an entry, or else 16. */
graze_status graze_grid_reserve(grid *g, memory *heap, int32_t count, int32_t level_count)
{
    GRAZE_TRY(array_reserve(heap, g->min_x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->min_y, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->max_x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->max_y, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->items, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->starts, 3 * count + 32 * level_count));
    GRAZE_TRY(array_reserve(heap, g->patches, count / ENTRIES_A_PATCH + level_count));
    GRAZE_TRY(array_reserve(heap, g->runs, count / SHORTEST_EXCLUSIVE));
    return array_reserve(heap, g->levels, level_count);
}

void graze_grid_release(grid *g, memory *heap)
{
    array_release(heap, g->min_x);
    array_release(heap, g->min_y);
    array_release(heap, g->max_x);
    array_release(heap, g->max_y);
    array_release(heap, g->items);
    array_release(heap, g->starts);
    array_release(heap, g->patches);
    array_release(heap, g->runs);
    array_release(heap, g->levels);
}

void graze_grid_set_count(grid *g, int32_t count)
{
    g->count = count;
    for (int32_t i = count; i < count + MAX_LANES; i++) {
        grid_set_box(g, i, EMPTY_BOX);
        g->items[i] = 0;
    }
    void *columns[] = {g->min_x, g->min_y, g->max_x, g->max_y, g->items};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        array_resize(columns[i], count + MAX_LANES);
}

void graze_grid_truncate(grid *g, int32_t level_count)
{
    if (level_count == array_count(g->levels))
        return;
    const grid_level *first_gone = &g->levels[level_count];
    array_resize(g->starts, first_gone->table);
    array_resize(g->patches, first_gone->patches.begin);
    array_resize(g->runs, first_gone->runs.begin);
    array_resize(g->levels, level_count);
    graze_grid_set_count(g, first_gone->first);
}

static grid_level *level_of_entry(const grid *g, int32_t entry)
{
    grid_level *level = g->levels + array_count(g->levels) - 1;
    while (level->first > entry)
        level--;
    return level;
}

void graze_grid_strike(grid *g, int32_t entry)
{
    level_of_entry(g, entry)->live--;
    grid_set_box(g, entry, EMPTY_BOX);
}

static bool stays_in_cell(float before, float low, float high, float scale)
{
    int32_t cell = grid_cell(before, scale);
    return grid_cell(low, scale) == cell && grid_cell(high, scale) <= cell + 1;
}

bool graze_grid_try_move(grid *g, int32_t entry, graze_aabb box, const collision_filter *filter)
{
    grid_level *level = level_of_entry(g, entry);
    if (level_wraps(level) || level->runs.begin < level->runs.end ||
        !stays_in_cell(g->min_x[entry], box.min.x, box.max.x, level->scale.x) ||
        !stays_in_cell(g->min_y[entry], box.min.y, box.max.y, level->scale.y))
        return false;
    grid_set_box(g, entry, box);
    level->whole.bounds = box_union(level->whole.bounds, box);
    summary_add(&level->filters, filter);
    return true;
}

void graze_grid_append(grid *g, bool starts_level, uint32_t item, graze_aabb box, const collision_filter *filter)
{
    if (starts_level) {
        int32_t patches = array_count(g->patches), runs = array_count(g->runs);
        array_push(g->levels, ((grid_level){.first = g->count,
                                            .whole.bounds = box,
                                            .mask = UINT32_MAX,
                                            .table = array_count(g->starts),
                                            .patches = {patches, patches},
                                            .runs = {runs, runs},
                                            .filters = summary_of(filter)}));
    }
    grid_level *level = g->levels + array_count(g->levels) - 1;
    int32_t entry = g->count;
    graze_grid_set_count(g, entry + 1);
    g->items[entry] = item;
    grid_set_box(g, entry, box);
    level->count++;
    level->live++;
    level->whole.bounds = box_union(level->whole.bounds, box);
    summary_add(&level->filters, filter);
}

void graze_grid_visit_cells(const grid *g, cell_visitor *visit, void *context)
{
    for (int32_t index = 0; index < array_count(g->levels); index++) {
        const grid_level *level = &g->levels[index];
        graze_vec2 scale = level->scale, last = {NAN, NAN};
        for (int32_t i = level->first; scale.x > 0 && i < level->first + level->count; i++) {
            graze_vec2 cell = {(float)grid_cell(g->min_x[i], scale.x), (float)grid_cell(g->min_y[i], scale.y)};
            if (!grid_is_live(g, i) || (cell.x == last.x && cell.y == last.y))
                continue;
            visit(context, index,
                  (graze_aabb){{cell.x / scale.x, cell.y / scale.y}, {(cell.x + 1) / scale.x, (cell.y + 1) / scale.y}});
            last = cell;
        }
    }
}
