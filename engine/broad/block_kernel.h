/* Searching for many short paths at once. All that comes before the rows is worked out with one path a lane, and no
 * visitor comes between them, so the processor can wait for several rows at a time. Follows sweep_kernel.h. */

/* A float_path for each. */
typedef struct wide_paths {
    float leading[2][BLOCK_PATHS], trailing[2][BLOCK_PATHS], inverse[2][BLOCK_PATHS];
    float low[2][BLOCK_PATHS], high[2][BLOCK_PATHS]; /* around all of the path */
    uint32_t leftward, downward;                     /* a bit for each */
} wide_paths;

/* Returns a bit for each that goes backward on this axis. */
GRAZE_INLINE uint32_t wide_prepare_axis(wide_paths *out, int axis, int32_t first, lanes center, lanes step, lanes half)
{
    lanes_int is_backward = lanes_less(step, lanes_zero());
    lanes low = lanes_sub(center, half), high = lanes_add(center, half);
    lanes inverse = lanes_div(lanes_set(1), lanes_max(lanes_abs(step), lanes_set(LEAST_STEP)));
    lanes_store(out->leading[axis] + first, lanes_select(is_backward, low, high));
    lanes_store(out->trailing[axis] + first, lanes_select(is_backward, high, low));
    lanes_store(out->inverse[axis] + first, lanes_negate_if(is_backward, inverse));
    lanes_store(out->low[axis] + first, lanes_add(low, lanes_min(step, lanes_zero())));
    lanes_store(out->high[axis] + first, lanes_add(high, lanes_max(step, lanes_zero())));
    return lanes_bits(is_backward) << first;
}

GRAZE_INLINE void wide_prepare_block(const path_block *block, wide_paths *out)
{
    out->leftward = out->downward = 0;
    for (int32_t i = 0; i < BLOCK_PATHS; i += LANE_COUNT) {
        lanes2 center = {lanes_load(block->x + i), lanes_load(block->y + i)};
        lanes2 step = {lanes_load(block->step_x + i), lanes_load(block->step_y + i)};
        lanes radius = lanes_load(block->radius + i);
        lanes size = lanes_add(lanes_add(lanes2_magnitude(center), radius), lanes2_magnitude(step));
        lanes half = lanes_add(radius, wide_path_margin(size));
        out->leftward |= wide_prepare_axis(out, 0, i, center.x, step.x, half);
        out->downward |= wide_prepare_axis(out, 1, i, center.y, step.y, half);
    }
}

/* The cells near each path. */
typedef struct wide_block_cells {
    uint32_t low[2][BLOCK_PATHS], high[2][BLOCK_PATHS];
    uint32_t is_empty, is_wide; /* a bit for each */
} wide_block_cells;

GRAZE_INLINE void wide_find_axis_cells(const wide_paths *block, int axis, float scale, index_range within, int32_t most,
                                       wide_block_cells *out)
{
    const lanes_int first = lanes_int_set((uint32_t)within.begin), last = lanes_int_set((uint32_t)within.end);
    for (int32_t i = 0; i < BLOCK_PATHS; i += LANE_COUNT) {
        lanes_int low = lanes_int_sub(wide_cell(lanes_load(block->low[axis] + i), lanes_set(scale)), lanes_int_set(1));
        lanes_int high = wide_cell(lanes_load(block->high[axis] + i), lanes_set(scale));
        low = lanes_int_select(lanes_int_less(low, first), first, low);
        high = lanes_int_select(lanes_int_less(last, high), last, high);
        lanes_int_store(out->low[axis] + i, low);
        lanes_int_store(out->high[axis] + i, high);
        out->is_empty |= lanes_bits(lanes_int_less(high, low)) << i;
        out->is_wide |= lanes_bits(lanes_int_less(lanes_int_set((uint32_t)most - 1), lanes_int_sub(high, low))) << i;
    }
}

GRAZE_INLINE void wide_find_block_cells(const wide_paths *block, const grid_level *level, wide_block_cells *out)
{
    /* Past these, legs would spare most of a slanted path's cells. A row is no wider than the smallest table. */
    enum { MOST_COLUMNS = 16, MOST_ROWS = 12 };
    const cell_range all = level->whole.cells;
    out->is_empty = out->is_wide = 0;
    wide_find_axis_cells(block, 0, level->scale.x, (index_range){all.min_x, all.max_x}, MOST_COLUMNS, out);
    wide_find_axis_cells(block, 1, level->scale.y, (index_range){all.min_y, all.max_y}, MOST_ROWS, out);
}

/* One path of a block in one level. */
typedef struct wide_block_path {
    wide_sweep sweep;
    lanes_int tag;
    const grid *grid;
    const grid_level *level;
    uint32_t *pairs;
} wide_block_path;

GRAZE_INLINE wide_block_path wide_path_in_block(const grid *g, const grid_level *level, const wide_paths *block,
                                                int32_t place, block_finds *finds)
{
    const wide_path path = {{lanes_set(block->leading[0][place]), lanes_set(block->leading[1][place])},
                            {lanes_set(block->trailing[0][place]), lanes_set(block->trailing[1][place])},
                            {lanes_set(block->inverse[0][place]), lanes_set(block->inverse[1][place])}};
    return (wide_block_path){wide_sweep_of(g, path, block->leftward >> place & 1, block->downward >> place & 1),
                             lanes_int_set((uint32_t)place << FIND_PATH_SHIFT), g, level, finds->pairs};
}

/* Returns the new count of finds, which is BLOCK_FINDS once they are too many. With `cells` set, only entries of those
 * count. */
GRAZE_INLINE int32_t wide_block_run(const wide_block_path *p, int32_t count, index_range run, const cell_range *cells)
{
    int32_t i = run.begin;
    do {
        wide_interval within = wide_sweep_entries(&p->sweep, (size_t)i, lanes_set(1));
        lanes_int meets = lanes_at_most(within.from, within.to);
        if (cells)
            meets = lanes_and(meets, wide_in_cells(p->grid, p->level, i, cells));
        uint32_t bits = lanes_bits(meets) & lanes_first(run.end - i);
        lanes_pack(p->pairs + count, lanes_or(lanes_int_load(p->sweep.items + i), p->tag), bits);
        count = min_int(count + lanes_count(bits), BLOCK_FINDS);
    } while (GRAZE_UNLIKELY((i += LANE_COUNT) < run.end));
    return count;
}

GRAZE_INLINE int32_t wide_block_rows(const wide_block_path *p, int32_t count, cell_range cells, const bool wraps)
{
    const grid_level *level = p->level;
    if (!wraps) {
        const uint32_t *starts = p->grid->starts + level->table + level_key(level, cells.min_x, cells.min_y);
        size_t width = (size_t)(cells.max_x - cells.min_x) + 1, stride = level->stride;
        for (size_t key = 0, last = stride * (size_t)(cells.max_y - cells.min_y); key <= last; key += stride)
            count = wide_block_run(p, count, (index_range){(int32_t)starts[key], (int32_t)starts[key + width]}, NULL);
        return count;
    }
    for (cell_range row = cells; row.min_y <= cells.max_y; row.min_y++) {
        index_range runs[2];
        row.max_y = row.min_y;
        wide_row_runs(p->grid, level, row, runs);
        count = wide_block_run(p, count, runs[0], &row);
        if (runs[1].begin < runs[1].end)
            count = wide_block_run(p, count, runs[1], &row);
    }
    return count;
}

GRAZE_INLINE void wide_block_in_cells(const grid *g, const grid_level *level, const wide_paths *block,
                                      block_finds *finds, const bool wraps)
{
    wide_block_cells cells;
    wide_find_block_cells(block, level, &cells);
    uint32_t given_up = finds->given_up | (cells.is_wide & ~cells.is_empty);
    int32_t count = finds->count;
    for (uint32_t left = ~(given_up | cells.is_empty); left; left &= left - 1) {
        int32_t place = lowest_bit(left);
        const wide_block_path p = wide_path_in_block(g, level, block, place, finds);
        const cell_range own = {(int32_t)cells.low[0][place], (int32_t)cells.low[1][place],
                                (int32_t)cells.high[0][place], (int32_t)cells.high[1][place]};
        count = wide_block_rows(&p, count, own, wraps);
        if (GRAZE_UNLIKELY(count == BLOCK_FINDS)) {
            given_up |= left;
            break;
        }
    }
    finds->given_up = given_up;
    finds->count = count;
}

/* A short list goes the other way round: one entry at a time, with one path a lane. */
GRAZE_INLINE void wide_block_in_list(const grid *g, const grid_level *level, const wide_paths *block,
                                     block_finds *finds)
{
    for (int32_t entry = level->first; entry < level->first + level->count; entry++) {
        const graze_aabb box = grid_box(g, entry);
        const lanes_box wide = {lanes2_set(box.min), lanes2_set(box.max)};
        uint32_t met = 0;
        for (int32_t i = 0; i < BLOCK_PATHS; i += LANE_COUNT) {
            const lanes_box around = {{lanes_load(block->low[0] + i), lanes_load(block->low[1] + i)},
                                      {lanes_load(block->high[0] + i), lanes_load(block->high[1] + i)}};
            met |= lanes_bits(lanes_boxes_meet(around, wide)) << i;
        }
        for (met &= ~finds->given_up; met && finds->count < BLOCK_FINDS; met &= met - 1)
            finds->pairs[finds->count++] = (uint32_t)lowest_bit(met) << FIND_PATH_SHIFT | g->items[entry];
        finds->given_up |= met;
    }
}

void LANES_EXPORT(graze_grid_sweep_block)(const level_list *levels, const path_block *paths, block_finds *finds)
{
    wide_paths block;
    wide_prepare_block(paths, &block);
    for (int32_t i = 0; i < levels->count; i++) {
        const grid_level *level = &levels->grid->levels[levels->levels[i]];
        if (level->count <= GRID_LIST_SIZE || level->scale.x == 0)
            wide_block_in_list(levels->grid, level, &block, finds);
        else if (level_wraps(level))
            wide_block_in_cells(levels->grid, level, &block, finds, true);
        else
            wide_block_in_cells(levels->grid, level, &block, finds, false);
    }
}
