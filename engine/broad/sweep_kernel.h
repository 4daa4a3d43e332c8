/* Searching a level along a path: a few rows at a time, then their finds nearest first, so that an early hit
 * spares the rest. Follows overlap_kernel.h. */

typedef struct wide_sweep {
    wide_path path;
    const float *near_x, *near_y, *far_x, *far_y;
    const double *limit;
    wide_finds finds;
    uint32_t enters[GRID_FINDS + MAX_LANES]; /* when each find is reached, as the bits of a float */
} wide_sweep;

GRAZE_INLINE void wide_aim(wide_sweep *s, const box_path *path, double start)
{
    const grid *g = s->finds.search.grid;
    const float *xs[2] = {g->min_x, g->max_x}, *ys[2] = {g->min_y, g->max_y};
    s->path = wide_path_from(path, start);
    s->near_x = xs[s->path.leftward];
    s->far_x = xs[!s->path.leftward];
    s->near_y = ys[s->path.downward];
    s->far_y = ys[!s->path.downward];
}

static bool wide_visit_nearest_first(wide_sweep *s)
{
    for (; s->finds.count > 0; s->finds.count--) {
        /* Floats that are not negative are in the order of their bits. */
        uint64_t nearest = UINT64_MAX;
        for (int32_t i = 0; i < s->finds.count; i++) {
            uint64_t key = (uint64_t)s->enters[i] << 32 | (uint32_t)i;
            nearest = key < nearest ? key : nearest;
        }
        uint32_t place = (uint32_t)nearest;
        if (bits_float(s->enters[place]) > (float)(*s->limit - s->path.start))
            break;
        if (!wide_visit_entry(&s->finds.search, s->finds.entries[place]))
            return false;
        s->finds.entries[place] = s->finds.entries[s->finds.count - 1];
        s->enters[place] = s->enters[s->finds.count - 1];
    }
    s->finds.count = 0;
    return true;
}

GRAZE_INLINE bool wide_sweep_run(wide_sweep *s, index_range run, const cell_range *cells)
{
    const level_search *search = &s->finds.search;
    int32_t i = run.begin;
    do {
        wide_interval within =
            wide_path_within(&s->path, (lanes2){lanes_load(s->near_x + i), lanes_load(s->near_y + i)},
                             (lanes2){lanes_load(s->far_x + i), lanes_load(s->far_y + i)}, *s->limit);
        lanes_int meets = lanes_at_most(within.from, within.to);
        if (level_wraps(search->level))
            meets = lanes_and(meets, wide_in_cells(search->grid, search->level, i, cells));
        uint32_t bits = lanes_bits(meets) & lanes_first(run.end - i);
        GRAZE_PREFETCH(search->grid->items + i);
        lanes_pack(s->enters + s->finds.count, lanes_as_int(within.from), bits);
        wide_add_finds(&s->finds, i, bits);
        if (s->finds.count >= GRID_FINDS && !wide_visit_nearest_first(s))
            return false;
    } while ((i += LANE_COUNT) < run.end);
    return true;
}

GRAZE_INLINE bool wide_sweep_stretch(wide_sweep *s, cell_range cells)
{
    index_range runs[2];
    wide_row_runs(s->finds.search.grid, s->finds.search.level, cells, runs);
    return wide_sweep_run(s, runs[0], &cells) && (runs[1].begin == runs[1].end || wide_sweep_run(s, runs[1], &cells));
}

/* A long row goes in stretches, no wider than the smallest table. `cells` shrinks with each hit. */
GRAZE_INLINE bool wide_sweep_rows(wide_sweep *s, const box_path *path, cell_range cells)
{
    enum { STRETCH = 16, ROWS_A_VISIT = 4 };
    const grid_level *level = s->finds.search.level;
    path_band band = path_band_of(path, level);
    int32_t step = s->path.downward ? -1 : 1, rows = 0;
    for (int32_t row = step < 0 ? cells.max_y : cells.min_y; row >= cells.min_y && row <= cells.max_y; row += step) {
        int32_t low = band_column(band.low + band.slope * row, cells),
                high = band_column(band.high + band.slope * row, cells);
        for (bool is_last = false; !is_last && low <= high;) {
            cell_range stretch = {low, row, high, row};
            is_last = high - low < STRETCH;
            if (!is_last && s->path.leftward) {
                high -= STRETCH;
                stretch.min_x = high + 1;
            } else if (!is_last) {
                low += STRETCH;
                stretch.max_x = low - 1;
            }
            if (!wide_sweep_stretch(s, stretch))
                return false;
            if ((is_last && ++rows % ROWS_A_VISIT != 0) || s->finds.count == 0)
                continue;
            if (!wide_visit_nearest_first(s))
                return false;
            cells = level_cells_near(level, path_box(path, s->path.start, max_double(*s->limit, s->path.start)), cells);
            low = max_int(low, cells.min_x);
            high = min_int(high, cells.max_x);
        }
    }
    return true;
}

static bool wide_sweep_patch(wide_sweep *s, const box_path *whole_path, const grid_patch *patch)
{
    const grid_level *level = s->finds.search.level;
    box_path path = *whole_path;
    interval part;
    if (!path_enter(&path, patch->bounds, *s->limit, &part))
        return true;
    wide_aim(s, &path, part.from);
    cell_range cells =
        level->scale.x == 0 ? patch->cells : level_cells_near(level, path_box(&path, part.from, part.to), patch->cells);
    if (cells_are_empty(cells))
        return true;
    bool all = level->scale.x == 0 || cells_reach_limit(cells) ||
               (cells.max_y - cells.min_y) + (cells.max_x - cells.min_x) / 16 > level->count / 8 + 2;
    return (all ? wide_sweep_run(s, level_entries(level), &cells) : wide_sweep_rows(s, &path, cells)) &&
           wide_visit_nearest_first(s);
}

bool LANES_EXPORT(graze_grid_sweep)(const level_search *search, const box_path *path, const double *limit)
{
    wide_sweep s;
    s.finds.search = *search;
    s.finds.count = 0;
    s.limit = limit;
    int32_t count;
    const grid_patch *patches = level_patches(search->grid, search->level, &count);
    for (int32_t i = 0; i < count; i++)
        if (!wide_sweep_patch(&s, path, &patches[path->step[1] < 0 ? count - 1 - i : i]))
            return false;
    return true;
}
