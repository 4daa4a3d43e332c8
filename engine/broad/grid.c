/* A grid's memory, and the grid that is only a list. */
#include "broad/grid.h"

/* A level has at most 3 keys an entry, or else 16, and at most one patch an entry. */
graze_status graze_grid_reserve(grid *g, memory *heap, int32_t count)
{
    GRAZE_TRY(array_reserve(heap, g->min_x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->min_y, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->max_x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->max_y, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->proxies, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, g->starts, 3 * count + GRID_MAX_LEVELS * 32));
    return array_reserve(heap, g->patches, min_int(count, GRID_MAX_LEVELS * GRID_PATCH_SIDE * GRID_PATCH_SIDE));
}

graze_status graze_grid_reserve_scratch(grid_scratch *scratch, memory *heap, int32_t count)
{
    GRAZE_TRY(array_reserve(heap, scratch->x, count + MAX_LANES));
    GRAZE_TRY(array_reserve(heap, scratch->y, count + MAX_LANES));
    return array_reserve(heap, scratch->rest, count + MAX_LANES);
}

void graze_grid_release(grid *g, memory *heap)
{
    array_release(heap, g->min_x);
    array_release(heap, g->min_y);
    array_release(heap, g->max_x);
    array_release(heap, g->max_y);
    array_release(heap, g->proxies);
    array_release(heap, g->starts);
    array_release(heap, g->patches);
}

void graze_grid_release_scratch(grid_scratch *scratch, memory *heap)
{
    array_release(heap, scratch->x);
    array_release(heap, scratch->y);
    array_release(heap, scratch->rest);
}

void graze_grid_copy(grid *to, const grid *from)
{
    array_copy(to->min_x, from->min_x);
    array_copy(to->min_y, from->min_y);
    array_copy(to->max_x, from->max_x);
    array_copy(to->max_y, from->max_y);
    array_copy(to->proxies, from->proxies);
    array_copy(to->starts, from->starts);
    array_copy(to->patches, from->patches);
    to->count = from->count, to->level_count = from->level_count;
    memcpy(to->levels, from->levels, sizeof to->levels);
}

/* Lanes read past the last entry, so it is followed by empty ones. */
void graze_grid_set_count(grid *g, int32_t count)
{
    g->count = count;
    for (int32_t i = count; i < count + MAX_LANES; i++) {
        grid_set_box(g, i, GRID_EMPTY_BOX);
        g->proxies[i] = 0;
    }
    void *columns[] = {g->min_x, g->min_y, g->max_x, g->max_y, g->proxies};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        array_resize(columns[i], count + MAX_LANES);
}

void graze_grid_clear(grid *g)
{
    g->count = g->level_count = 0;
    array_resize(g->starts, 0);
    array_resize(g->patches, 0);
}

void graze_grid_list_put(grid *list, int32_t entry, uint32_t proxy, graze_aabb box)
{
    grid_level *level = &list->levels[0];
    if (list->level_count == 0)
        *level = (grid_level){.whole.bounds = GRID_EMPTY_BOX, .mask = UINT32_MAX};
    list->level_count = 1;
    if (entry == list->count)
        graze_grid_set_count(list, ++level->count);
    list->proxies[entry] = proxy;
    grid_set_box(list, entry, box);
    level->whole.bounds = grid_union(level->whole.bounds, box);
}

void graze_grid_visit_cells(const grid *g, cell_visitor *visit, void *context)
{
    for (int32_t index = 0; index < g->level_count; index++) {
        const grid_level *level = &g->levels[index];
        graze_vec2 scale = level->scale, last = {NAN, NAN};
        for (int32_t i = level->first; scale.x > 0 && i < level->first + level->count; i++) {
            graze_vec2 cell = {(float)grid_cell(g->min_x[i], scale.x), (float)grid_cell(g->min_y[i], scale.y)};
            if (g->min_x[i] > g->max_x[i] || (cell.x == last.x && cell.y == last.y))
                continue;
            visit(context, index,
                  (graze_aabb){{cell.x / scale.x, cell.y / scale.y}, {(cell.x + 1) / scale.x, (cell.y + 1) / scale.y}});
            last = cell;
        }
    }
}
