/* Searching a grid for a box, still or swept: row by row, one entry a lane. Follows join_kernel.h. */

typedef struct wide_search {
    const grid *grid;
    const grid_level *level;
    entry_visitor *visit;
    void *context;
    lanes_box box; /* when swept: its leading and trailing corners, at `start` */
    /* For a sweep. */
    lanes2 inverse;
    const float *near_x, *near_y, *far_x, *far_y;
    double start;
    const double *limit;
    bool leftward;
} wide_search;

GRAZE_INLINE lanes_int wide_in_range(lanes_int value, int32_t low, int32_t high)
{
    return lanes_and(lanes_int_less(lanes_int_set((uint32_t)low - 1), value),
                     lanes_int_less(value, lanes_int_set((uint32_t)high + 1)));
}

/* A level that wraps files other cells' entries in the same runs, and those have their own turn. */
GRAZE_INLINE lanes_int wide_in_cells(const wide_search *s, int32_t i, const cell_range *cells)
{
    lanes_int x = wide_cell(lanes_load(s->grid->min_x + i), lanes_set(s->level->scale.x));
    lanes_int y = wide_cell(lanes_load(s->grid->min_y + i), lanes_set(s->level->scale.y));
    return lanes_and(wide_in_range(x, cells->min_x, cells->max_x), wide_in_range(y, cells->min_y, cells->max_y));
}

GRAZE_INLINE bool wide_visit_run(const wide_search *s, index_range run, const cell_range *cells, const bool swept)
{
    const wide_entries e = wide_entries_of(s->grid);
    for (int32_t i = run.begin; i < run.end; i += LANE_COUNT) {
        float enters[LANE_COUNT];
        lanes_int meets;
        if (swept) {
            lanes2 in = lanes2_mul(
                lanes2_sub((lanes2){lanes_load(s->near_x + i), lanes_load(s->near_y + i)}, s->box.min), s->inverse);
            lanes2 out = lanes2_mul(
                lanes2_sub((lanes2){lanes_load(s->far_x + i), lanes_load(s->far_y + i)}, s->box.max), s->inverse);
            lanes enter = lanes_max(lanes_max(in.x, in.y), lanes_zero());
            meets = lanes_at_most(enter, lanes_min(lanes_min(out.x, out.y), lanes_set((float)(*s->limit - s->start))));
            lanes_store(enters, enter);
        } else {
            meets = wide_meets(&e, (size_t)i, &s->box);
        }
        if (level_wraps(s->level))
            meets = lanes_and(meets, wide_in_cells(s, i, cells));
        for (uint32_t bits = lanes_bits(meets) & lanes_first(run.end - i); bits;) {
            int32_t lane = swept && s->leftward ? highest_bit(bits) : lowest_bit(bits);
            bits ^= 1u << lane;
            if (swept && enters[lane] > (float)(*s->limit - s->start))
                continue;
            if (!s->visit(s->context, e.labels[i + lane], grid_box(s->grid, i + lane)))
                return false;
        }
    }
    return true;
}

/* A stretch of one row, no wider than the table. */
GRAZE_INLINE bool wide_visit_row(const wide_search *s, cell_range cells, const bool swept)
{
    index_range runs[2];
    wide_runs(s->level, s->grid->starts + s->level->table, level_key(s->level, cells.min_x, cells.min_y),
              (uint32_t)(cells.max_x - cells.min_x + 1), runs);
    return wide_visit_run(s, runs[0], &cells, swept) &&
           (runs[1].begin == runs[1].end || wide_visit_run(s, runs[1], &cells, swept));
}

GRAZE_INLINE index_range wide_whole_level(const grid_level *level)
{
    return (index_range){level->first, level->first + level->count};
}

bool LANES_EXPORT(graze_grid_overlap)(const grid *g, const graze_aabb *box, entry_visitor *visit, void *context)
{
    wide_search s;
    s.grid = g, s.visit = visit, s.context = context, s.box = (lanes_box){lanes2_set(box->min), lanes2_set(box->max)};
    for (s.level = g->levels; s.level < g->levels + g->level_count; s.level++) {
        cell_range cells =
            s.level->scale.x == 0 ? s.level->whole.cells : level_cells_near(s.level, *box, s.level->whole.cells);
        if (cells.min_x > cells.max_x || cells.min_y > cells.max_y)
            continue;
        if (wide_too_many_cells(s.level, cells)) {
            if (!wide_visit_run(&s, wide_whole_level(s.level), &cells, false))
                return false;
            continue;
        }
        for (int32_t row = cells.min_y; row <= cells.max_y; row++)
            if (!wide_visit_row(&s, (cell_range){cells.min_x, row, cells.max_x, row}, false))
                return false;
    }
    return true;
}

/* The path is taken up again where it reaches the patch, so that float32 is exact enough however far away
 * it began. */
GRAZE_INLINE void wide_aim(wide_search *s, const grid_path *path, double start)
{
    graze_aabb box = path_box(path, start, start);
    bool left = s->leftward = path->step[0] < 0, down = path->step[1] < 0;
    const grid *g = s->grid;
    s->near_x = left ? g->max_x : g->min_x, s->far_x = left ? g->min_x : g->max_x;
    s->near_y = down ? g->max_y : g->min_y, s->far_y = down ? g->min_y : g->max_y;
    s->box.min = lanes2_set((graze_vec2){left ? box.min.x : box.max.x, down ? box.min.y : box.max.y});
    s->box.max = lanes2_set((graze_vec2){left ? box.max.x : box.min.x, down ? box.max.y : box.min.y});
    s->inverse = lanes2_set((graze_vec2){(float)path->inverse[0], (float)path->inverse[1]});
    s->start = start;
}

/* In short stretches, so that an early hit spares the rest of a long row. */
GRAZE_INLINE bool wide_sweep_row(const wide_search *s, const grid_path *path, path_part part, cell_range within,
                                 int32_t row)
{
    enum { STRETCH = 16 };
    while (within.min_x <= within.max_x && part.from <= *s->limit) {
        cell_range cells = path_columns(path, s->level, (path_part){part.from, min_double(part.to, *s->limit)}, within);
        if (cells.min_x > cells.max_x)
            break;
        bool last = cells.max_x - cells.min_x < STRETCH;
        if (!last && s->leftward)
            within.max_x = cells.max_x - STRETCH, cells.min_x = within.max_x + 1;
        else if (!last)
            within.min_x = cells.min_x + STRETCH, cells.max_x = within.min_x - 1;
        if (!wide_visit_row(s, (cell_range){cells.min_x, row, cells.max_x, row}, true))
            return false;
        if (last)
            break;
    }
    return true;
}

static bool wide_sweep_patch(wide_search *s, const grid_path *whole_path, const grid_patch *patch)
{
    const grid_level *level = s->level;
    grid_path path = *whole_path;
    path_part part;
    if (!path_enter(&path, patch->bounds, *s->limit, &part))
        return true;
    wide_aim(s, &path, part.from);
    if (level->scale.x == 0)
        return wide_visit_run(s, wide_whole_level(level), &patch->cells, true);
    cell_range cells = level_cells_near(level, path_box(&path, part.from, part.to), patch->cells);
    if ((int64_t)(cells.max_y - cells.min_y) + (cells.max_x - cells.min_x) / 16 > level->count / 8 + 2)
        return wide_visit_run(s, wide_whole_level(level), &cells, true);

    double height = 1.0 / level->scale.y;
    for (int32_t i = 0; i <= cells.max_y - cells.min_y; i++) {
        int32_t row = path.step[1] < 0 ? cells.max_y - i : cells.min_y + i;
        path_part in_row = path_in_row(&path, part, row, height);
        if (in_row.from > *s->limit)
            break;
        if (in_row.from <= in_row.to && !wide_sweep_row(s, &path, in_row, cells, row))
            return false;
    }
    return true;
}

bool LANES_EXPORT(graze_grid_sweep)(const grid *g, const graze_aabb *box, graze_vec2 translation, const double *limit,
                                    entry_visitor *visit, void *context)
{
    grid_path path = path_of(*box, translation);
    wide_search s;
    s.grid = g, s.visit = visit, s.context = context, s.limit = limit;
    for (s.level = g->levels; s.level < g->levels + g->level_count; s.level++) {
        const grid_patch *patches = level_wraps(s.level) ? g->patches + s.level->first_patch : &s.level->whole;
        int32_t count = level_wraps(s.level) ? s.level->patch_count : 1;
        for (int32_t i = 0; i < count; i++)
            if (!wide_sweep_patch(&s, &path, &patches[translation.y < 0 ? count - 1 - i : i]))
                return false;
    }
    return true;
}
