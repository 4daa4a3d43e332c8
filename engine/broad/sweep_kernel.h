/* Searching a grid along a path: a few rows at a time, then their finds nearest first, so that an early hit
 * spares the rest. Follows overlap_kernel.h. */

typedef struct wide_sweep {
    lanes2 leading, trailing; /* corners of the box, at fraction `start` */
    lanes2 inverse;
    const float *near_x, *near_y, *far_x, *far_y;
    const grid_level *level;
    double start;
    const double *limit;
    wide_finds finds;
    uint32_t enters[GRID_FINDS + MAX_LANES]; /* when each find is reached, as the bits of a float */
} wide_sweep;

GRAZE_INLINE float wide_sweep_left(const wide_sweep *s)
{
    return (float)(*s->limit - s->start);
}

/* The path is taken up again where it reaches the patch, so that float32 is exact enough however far away
 * it began. */
GRAZE_INLINE void wide_aim(wide_sweep *s, const grid_path *path, double start)
{
    graze_aabb box = path_box(path, start, start);
    const grid *g = s->finds.grid;
    const float *xs[2] = {g->min_x, g->max_x}, *ys[2] = {g->min_y, g->max_y};
    const graze_vec2 corners[2] = {box.max, box.min};
    int left = path->step[0] < 0, down = path->step[1] < 0;
    s->near_x = xs[left], s->far_x = xs[!left], s->near_y = ys[down], s->far_y = ys[!down];
    s->leading = lanes2_set((graze_vec2){corners[left].x, corners[down].y});
    s->trailing = lanes2_set((graze_vec2){corners[!left].x, corners[!down].y});
    s->inverse = lanes2_set((graze_vec2){(float)path->inverse[0], (float)path->inverse[1]});
    s->start = start;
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
        if (bits_float(s->enters[place]) > wide_sweep_left(s))
            break;
        if (!wide_visit_entry(&s->finds, s->finds.entries[place]))
            return false;
        s->finds.entries[place] = s->finds.entries[s->finds.count - 1],
        s->enters[place] = s->enters[s->finds.count - 1];
    }
    s->finds.count = 0;
    return true;
}

GRAZE_INLINE bool wide_sweep_run(wide_sweep *s, index_range run, const cell_range *cells)
{
    int32_t i = run.begin;
    do {
        lanes2 in = lanes2_mul(lanes2_sub((lanes2){lanes_load(s->near_x + i), lanes_load(s->near_y + i)}, s->leading),
                               s->inverse);
        lanes2 out = lanes2_mul(lanes2_sub((lanes2){lanes_load(s->far_x + i), lanes_load(s->far_y + i)}, s->trailing),
                                s->inverse);
        lanes enter = lanes_max(lanes_max(in.x, in.y), lanes_zero());
        lanes_int meets = lanes_at_most(enter, lanes_min(lanes_min(out.x, out.y), lanes_set(wide_sweep_left(s))));
        if (level_wraps(s->level))
            meets = lanes_and(meets, wide_in_cells(s->finds.grid, s->level, i, cells));
        uint32_t bits = lanes_bits(meets) & lanes_first(run.end - i);
        GRAZE_PREFETCH(s->finds.grid->proxies + i);
        lanes_pack(s->enters + s->finds.count, lanes_as_int(enter), bits);
        wide_add_finds(&s->finds, i, bits);
        if (s->finds.count >= GRID_FINDS && !wide_visit_nearest_first(s))
            return false;
    } while ((i += LANE_COUNT) < run.end);
    return true;
}

GRAZE_INLINE bool wide_sweep_stretch(wide_sweep *s, cell_range cells)
{
    index_range runs[2];
    wide_row_runs(s->finds.grid, s->level, cells, runs);
    return wide_sweep_run(s, runs[0], &cells) && (runs[1].begin == runs[1].end || wide_sweep_run(s, runs[1], &cells));
}

/* A long row goes in stretches, no wider than the smallest table. `cells` shrinks with each hit. */
GRAZE_INLINE bool wide_sweep_rows(wide_sweep *s, const grid_path *path, cell_range cells)
{
    enum { STRETCH = 16, ROWS_A_VISIT = 4 };
    path_band band = path_band_of(path, s->level);
    int32_t step = path->step[1] < 0 ? -1 : 1, rows = 0;
    for (int32_t row = step < 0 ? cells.max_y : cells.min_y; row >= cells.min_y && row <= cells.max_y; row += step) {
        int32_t low = band_column(band.low + band.slope * row, cells),
                high = band_column(band.high + band.slope * row, cells);
        for (bool whole = false; !whole && low <= high;
             low = max_int(low, cells.min_x), high = min_int(high, cells.max_x)) {
            cell_range stretch = {low, row, high, row};
            whole = high - low < STRETCH;
            if (!whole && path->step[0] < 0)
                high -= STRETCH, stretch.min_x = high + 1;
            else if (!whole)
                low += STRETCH, stretch.max_x = low - 1;
            if (!wide_sweep_stretch(s, stretch))
                return false;
            if ((whole && ++rows % ROWS_A_VISIT != 0) || s->finds.count == 0)
                continue;
            if (!wide_visit_nearest_first(s))
                return false;
            cells = level_cells_near(s->level, path_box(path, s->start, max_double(*s->limit, s->start)), cells);
        }
    }
    return true;
}

static bool wide_sweep_patch(wide_sweep *s, const grid_path *whole_path, const grid_patch *patch)
{
    const grid_level *level = s->level;
    grid_path path = *whole_path;
    path_part part;
    if (!path_enter(&path, patch->bounds, *s->limit, &part))
        return true;
    wide_aim(s, &path, part.from);
    cell_range cells =
        level->scale.x == 0 ? patch->cells : level_cells_near(level, path_box(&path, part.from, part.to), patch->cells);
    if (cells.min_x > cells.max_x || cells.min_y > cells.max_y)
        return true;
    bool all = level->scale.x == 0 || cells_reach_limit(cells) ||
               (cells.max_y - cells.min_y) + (cells.max_x - cells.min_x) / 16 > level->count / 8 + 2;
    return (all ? wide_sweep_run(s, wide_whole_level(level), &cells) : wide_sweep_rows(s, &path, cells)) &&
           wide_visit_nearest_first(s);
}

bool LANES_EXPORT(graze_grid_sweep)(const grid *g, const graze_aabb *box, graze_vec2 translation, const double *limit,
                                    entry_visitor *visit, void *context)
{
    grid_path path = path_of(*box, translation);
    wide_sweep s;
    s.finds.grid = g, s.finds.visit = visit, s.finds.context = context, s.finds.count = 0, s.limit = limit;
    for (s.level = g->levels; s.level < g->levels + g->level_count; s.level++) {
        const grid_patch *patches = level_wraps(s.level) ? g->patches + s.level->first_patch : &s.level->whole;
        int32_t count = level_wraps(s.level) ? s.level->patch_count : 1;
        for (int32_t i = 0; i < count; i++)
            if (!wide_sweep_patch(&s, &path, &patches[translation.y < 0 ? count - 1 - i : i]))
                return false;
    }
    return true;
}
