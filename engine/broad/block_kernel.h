/* Searching for many short paths at once. Their cells are worked out with one path a lane. Then all their runs of
 * entries are listed and fetched, and only then tested, so the processor never waits for one at a time. Follows
 * sweep_kernel.h. */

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
        low = lanes_int_max(low, first);
        high = lanes_int_min(high, last);
        lanes_int_store(out->low[axis] + i, low);
        lanes_int_store(out->high[axis] + i, high);
        out->is_empty |= lanes_bits(lanes_int_less(high, low)) << i;
        out->is_wide |= lanes_bits(lanes_int_less(lanes_int_set((uint32_t)most - 1), lanes_int_sub(high, low))) << i;
    }
}

GRAZE_INLINE void wide_find_block_cells(const wide_paths *block, const grid_level *level, wide_block_cells *out)
{

    const cell_range all = level->whole.cells;
    out->is_empty = out->is_wide = 0;
    wide_find_axis_cells(block, 0, level->scale.x, (index_range){all.min_x, all.max_x}, BLOCK_COLUMNS, out);
    wide_find_axis_cells(block, 1, level->scale.y, (index_range){all.min_y, all.max_y}, BLOCK_ROWS, out);
}

GRAZE_INLINE void wide_fetch_entries(const wide_sweep *s, size_t first)
{
    GRAZE_PREFETCH(s->near_x + first);
    GRAZE_PREFETCH(s->near_y + first);
    GRAZE_PREFETCH(s->far_x + first);
    GRAZE_PREFETCH(s->far_y + first);
    GRAZE_PREFETCH(s->items + first);
}

/* Runs of entries, and whose each is: its path's place, above two bits for that one's direction. */
typedef struct wide_block_runs {
    uint32_t begins[BLOCK_PATHS * BLOCK_ROWS + RUNS_AHEAD], ends[BLOCK_PATHS * BLOCK_ROWS];
    uint8_t places[BLOCK_PATHS * BLOCK_ROWS];
} wide_block_runs;

GRAZE_INLINE cell_range wide_cells_of_path(const wide_block_cells *cells, int32_t place)
{
    return (cell_range){(int32_t)cells->low[0][place], (int32_t)cells->low[1][place], (int32_t)cells->high[0][place],
                        (int32_t)cells->high[1][place]};
}

/* For a level that does not wrap. It writes four rows at a time, so that most paths take one turn. */
GRAZE_INLINE size_t wide_list_path_rows(const grid *g, const grid_level *level, const wide_paths *block,
                                        const wide_block_cells *cells, uint32_t paths, wide_block_runs *runs)
{
    enum { ROWS_A_TURN = 4 };
    _Static_assert(BLOCK_ROWS % ROWS_A_TURN == 0, "the last turn stays within the runs");
    const size_t stride = level->stride;
    size_t count = 0;
    for (; paths; paths &= paths - 1) {
        const int32_t place = lowest_bit(paths);
        const cell_range own = wide_cells_of_path(cells, place);
        const uint32_t *starts = g->starts + level->table + level_key(level, own.min_x, own.min_y);
        const size_t width = (size_t)(own.max_x - own.min_x) + 1, last = (size_t)(own.max_y - own.min_y);
        size_t first = 0;
        do {
            GRAZE_UNROLL
            for (size_t i = 0; i < ROWS_A_TURN; i++) {
                const uint32_t *row = starts + (first + i < last ? first + i : last) * stride;
                runs->begins[count + first + i] = row[0];
                runs->ends[count + first + i] = row[width];
            }
            memset(runs->places + count + first,
                   (int)((uint32_t)place * 4 + (block->downward >> place & 1) * 2 + (block->leftward >> place & 1)),
                   ROWS_A_TURN);
        } while (GRAZE_UNLIKELY((first += ROWS_A_TURN) <= last));
        count += last + 1;
    }
    memset(runs->begins + count, 0, RUNS_AHEAD * sizeof *runs->begins);
    return count;
}

GRAZE_INLINE wide_path wide_path_in_block(const wide_paths *block, size_t place)
{
    return (wide_path){{lanes_set(block->leading[0][place]), lanes_set(block->leading[1][place])},
                       {lanes_set(block->trailing[0][place]), lanes_set(block->trailing[1][place])},
                       {lanes_set(block->inverse[0][place]), lanes_set(block->inverse[1][place])}};
}

GRAZE_INLINE wide_sweep wide_sweep_of_run(const wide_paths *block, const wide_sweep ways[4], uint32_t owner)
{
    const wide_sweep *way = &ways[owner % 4];
    return (wide_sweep){
        wide_path_in_block(block, owner / 4), way->near_x, way->near_y, way->far_x, way->far_y, way->items};
}

GRAZE_INLINE int32_t wide_add_block_finds(const uint32_t *items, uint32_t place, uint32_t bits, uint32_t *pairs,
                                          int32_t count)
{
    lanes_pack(pairs + count, lanes_or(lanes_int_load(items), lanes_int_set(place << FIND_PATH_SHIFT)), bits);
    return count + lanes_count(bits);
}

/* Returns the new count of finds, which is BLOCK_FINDS or more once they are too many. With `cells` set, only entries
 * of those count. */
GRAZE_INLINE int32_t wide_block_run(const grid *g, const grid_level *level, const wide_sweep *sweep, uint32_t place,
                                    index_range run, const cell_range *cells, uint32_t *pairs, int32_t count)
{
    int32_t i = run.begin;
    do {
        wide_interval within = wide_sweep_entries(sweep, (uint32_t)i, lanes_set(1));
        lanes_int meets = lanes_at_most(within.from, within.to);
        if (cells)
            meets = lanes_and(meets, wide_in_cells(g, level, i, cells));
        count =
            wide_add_block_finds(sweep->items + i, place, lanes_bits(meets) & lanes_first(run.end - i), pairs, count);
    } while (GRAZE_UNLIKELY((i += LANE_COUNT) < run.end) && count < BLOCK_FINDS);
    return count;
}

/* These two return the place of the first path whose finds did not all fit, or BLOCK_PATHS. */
GRAZE_INLINE uint32_t wide_block_in_rows(const grid *g, const grid_level *level, const wide_paths *block,
                                         const wide_block_cells *cells, uint32_t paths, block_finds *finds)
{

    wide_block_runs runs;
    const size_t run_count = wide_list_path_rows(g, level, block, cells, paths, &runs);

    wide_sweep ways[4]; /* by its direction on each axis; the path is set later */
    for (int32_t i = 0; i < 4; i++)
        wide_aim_sweep(&ways[i], g, i & 1, i >> 1);
    /* Where a find goes hangs on the tests before it, so each run's first vector is tested first, and no load waits. */
    uint8_t met[BLOCK_PATHS * BLOCK_ROWS];
    for (size_t i = 0; i < run_count; i++) {
        const wide_sweep sweep = wide_sweep_of_run(block, ways, runs.places[i]);
        wide_fetch_entries(&sweep, runs.begins[i + RUNS_AHEAD]);
        const wide_interval within = wide_sweep_entries(&sweep, runs.begins[i], lanes_set(1));
        met[i] = (uint8_t)lanes_bits(lanes_at_most(within.from, within.to));
    }
    int32_t count = finds->count;
    for (size_t i = 0; i < run_count; i++) {
        const index_range run = {(int32_t)runs.begins[i], (int32_t)runs.ends[i]};
        const uint32_t place = runs.places[i] / 4;
        count = wide_add_block_finds(ways->items + runs.begins[i], place, met[i] & lanes_first(run.end - run.begin),
                                     finds->pairs, count);
        if (GRAZE_UNLIKELY(run.end - run.begin > LANE_COUNT) && count < BLOCK_FINDS) {
            const wide_sweep sweep = wide_sweep_of_run(block, ways, runs.places[i]);
            count = wide_block_run(g, level, &sweep, place, (index_range){run.begin + LANE_COUNT, run.end}, NULL,
                                   finds->pairs, count);
        }
        if (GRAZE_UNLIKELY(count >= BLOCK_FINDS)) {
            finds->count = BLOCK_FINDS;
            return place;
        }
    }
    finds->count = count;
    return BLOCK_PATHS;
}

static GRAZE_NOINLINE uint32_t wide_block_wrapping(const grid *g, const grid_level *level, const wide_paths *block,
                                                   const wide_block_cells *cells, uint32_t paths, block_finds *finds)
{
    for (; paths; paths &= paths - 1) {
        const uint32_t place = (uint32_t)lowest_bit(paths);
        const wide_sweep sweep = wide_sweep_of(g, wide_path_in_block(block, place), block->leftward >> place & 1,
                                               block->downward >> place & 1);
        const cell_range own = wide_cells_of_path(cells, (int32_t)place);
        for (cell_range row = own; row.min_y <= own.max_y; row.min_y++) {
            index_range runs[2];
            row.max_y = row.min_y;
            wide_row_runs(g, level, row, runs);
            for (int32_t i = 0; i < 2 && (i == 0 || runs[1].begin < runs[1].end); i++)
                finds->count = min_int(
                    wide_block_run(g, level, &sweep, place, runs[i], &row, finds->pairs, finds->count), BLOCK_FINDS);
        }
        if (finds->count == BLOCK_FINDS)
            return place;
    }
    return BLOCK_PATHS;
}

GRAZE_INLINE void wide_block_in_cells(const grid *g, const grid_level *level, const wide_paths *block,
                                      block_finds *finds)
{
    wide_block_cells cells;
    wide_find_block_cells(block, level, &cells);
    finds->given_up |= cells.is_wide & ~cells.is_empty;
    const uint32_t paths = ~(finds->given_up | cells.is_empty);
    const uint32_t done = level_wraps(level) ? wide_block_wrapping(g, level, block, &cells, paths, finds)
                                             : wide_block_in_rows(g, level, block, &cells, paths, finds);
    if (done < BLOCK_PATHS)
        finds->given_up |= paths >> done << done;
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
        else
            wide_block_in_cells(levels->grid, level, &block, finds);
    }
}
