/* Searching a level along a path. The path is cut into legs of a few cells, and an entry is found in the leg in which
 * the path comes to it. Each leg's finds are visited nearest first, so that an early hit spares the rest.
 * Follows overlap_kernel.h. */

typedef struct wide_sweep {
    wide_path path;
    const float *near_x, *near_y, *far_x, *far_y;
    const uint32_t *items;
} wide_sweep;

/* All but its path. */
GRAZE_INLINE void wide_aim_sweep(wide_sweep *s, const grid *g, bool leftward, bool downward)
{
    const float *xs[2] = {g->min_x, g->max_x}, *ys[2] = {g->min_y, g->max_y};
    s->near_x = xs[leftward];
    s->near_y = ys[downward];
    s->far_x = xs[!leftward];
    s->far_y = ys[!downward];
    s->items = g->items;
}

GRAZE_INLINE wide_sweep wide_sweep_of(const grid *g, wide_path path, bool leftward, bool downward)
{
    wide_sweep s = {.path = path};
    wide_aim_sweep(&s, g, leftward, downward);
    return s;
}

GRAZE_INLINE wide_interval wide_sweep_entries(const wide_sweep *s, size_t i, lanes limit)
{
    return wide_path_within(&s->path, (lanes2){lanes_load(s->near_x + i), lanes_load(s->near_y + i)},
                            (lanes2){lanes_load(s->far_x + i), lanes_load(s->far_y + i)}, limit);
}

typedef struct wide_sweep_finds {
    const grid *grid;
    const swept_box *where;
    item_visitor *visit;
    void *context;
    uint32_t items[GRID_FINDS + MAX_LANES];
    uint32_t enters[GRID_FINDS + 2 * MAX_LANES]; /* when each is reached, as the bits of a float */
} wide_sweep_finds;

_Static_assert(GRID_FINDS + MAX_LANES <= FRACTION_TAGS, "a find's place is the tag of its fraction");

/* `start` is the fraction that theirs count from. */
static GRAZE_NOINLINE bool wide_visit_nearest_first(const wide_sweep_finds *finds, int32_t count, double start)
{
    float turns[GRID_FINDS + 2 * MAX_LANES];
    lanes nearest = lanes_set(FLT_MAX);
    int32_t i = 0;
    do {
        lanes tagged = wide_tagged(lanes_as_float(lanes_int_load(finds->enters + i)), i);
        tagged = lanes_select(lanes_below(count - i), tagged, lanes_set(FLT_MAX));
        lanes_store(turns + i, tagged);
        nearest = lanes_min(nearest, tagged);
    } while ((i += LANE_COUNT) < count);
    float turn = lanes_first_value(lanes_min_across(nearest));
    while (!tagged_is_beyond(turn, (float)(finds->where->limit - start))) {
        uint32_t item = finds->items[fraction_tag(turn)];
        nearest = lanes_set(FLT_MAX);
        i = 0;
        do {
            lanes later = lanes_load(turns + i);
            nearest = lanes_min(nearest, lanes_select(lanes_less(lanes_set(turn), later), later, lanes_set(FLT_MAX)));
        } while ((i += LANE_COUNT) < count);
        turn = lanes_first_value(lanes_min_across(nearest));
        if (!finds->visit(finds->context, item))
            return false;
    }
    return true;
}

/* A leg of a path in one level. */
typedef struct wide_leg {
    const grid_level *level;
    double start;
    lanes after, until;
} wide_leg;

/* Returns the new count of finds; -1 to stop. With `cells` set, only entries of those count. */
GRAZE_INLINE int32_t wide_sweep_run(const wide_sweep *s, const wide_leg *leg, wide_sweep_finds *finds, int32_t count,
                                    index_range run, const cell_range *cells)
{
    int32_t i = run.begin;
    do {
        wide_interval within = wide_sweep_entries(s, (size_t)i, leg->until);
        lanes_int meets = lanes_and(lanes_at_most(within.from, within.to), lanes_less(leg->after, within.from));
        if (cells)
            meets = lanes_and(meets, wide_in_cells(finds->grid, leg->level, i, cells));
        uint32_t bits = lanes_bits(meets) & lanes_first(run.end - i);
        lanes_pack(finds->enters + count, lanes_as_int(within.from), bits);
        lanes_pack(finds->items + count, lanes_int_load(s->items + i), bits);
        count += lanes_count(bits);
        if (GRAZE_UNLIKELY(count >= GRID_FINDS)) {
            if (!wide_visit_nearest_first(finds, count, leg->start))
                return -1;
            count = 0;
        }
    } while (GRAZE_UNLIKELY((i += LANE_COUNT) < run.end));
    return count;
}

GRAZE_INLINE cell_range wide_cells_of_leg(const float_path *path, const grid_level *level, cell_range within,
                                          float from, float to)
{
    graze_vec2 first = {path->trailing.x + from * path->step.x, path->trailing.y + from * path->step.y};
    graze_vec2 last = {path->leading.x + to * path->step.x, path->leading.y + to * path->step.y};
    return wide_cells_near(level, box_grow(box_union(box_at(first), box_at(last)), LEG_MARGINS * path->margin), within);
}

GRAZE_INLINE int32_t wide_sweep_cells(const wide_sweep *s, const wide_leg *leg, wide_sweep_finds *finds,
                                      cell_range cells, const bool wraps)
{
    const grid_level *level = leg->level;
    int32_t count = 0;
    if (!wraps) {
        const uint32_t *starts = finds->grid->starts + level->table + level_key(level, cells.min_x, cells.min_y);
        size_t width = (size_t)(cells.max_x - cells.min_x) + 1, stride = level->stride;
        size_t last = stride * (size_t)(cells.max_y - cells.min_y);
        for (size_t key = 0; key <= last && count >= 0; key += stride)
            count = wide_sweep_run(s, leg, finds, count,
                                   (index_range){(int32_t)starts[key], (int32_t)starts[key + width]}, NULL);
        return count;
    }
    for (cell_range row = cells; row.min_y <= cells.max_y && count >= 0; row.min_y++) {
        index_range runs[2];
        row.max_y = row.min_y;
        wide_row_runs(finds->grid, level, row, runs);
        count = wide_sweep_run(s, leg, finds, count, runs[0], &row);
        if (count >= 0 && runs[1].begin < runs[1].end)
            count = wide_sweep_run(s, leg, finds, count, runs[1], &row);
    }
    return count;
}

/* The legs of a path, as fractions. */
typedef struct wide_legs {
    float begin, end, length;
    bool takes_all; /* it is cheaper to test all of the level, in one */
} wide_legs;

GRAZE_INLINE wide_legs wide_legs_within(const float_path *path, const grid_level *level, graze_aabb bounds, float limit)
{
    /* A leg's row is then about one vector of entries. */
    enum { LEG_COLUMNS = 4, LEG_ROWS = 4 };
    graze_vec2 size = {fabsf(path->leading.x - path->trailing.x) * level->scale.x,
                       fabsf(path->leading.y - path->trailing.y) * level->scale.y};
    graze_vec2 cells = {fabsf(path->step.x) * level->scale.x, fabsf(path->step.y) * level->scale.y};
    float pace = max_float(cells.x / (LEG_COLUMNS + size.x), cells.y / (LEG_ROWS + size.y)) + FLT_EPSILON;
    wide_legs legs = {0, limit, 1 / pace, false};
    if (legs.length < limit) {
        const wide_path wide = wide_path_of(path);
        const wide_interval within = wide_path_within_box(&wide, bounds, lanes_set(limit));
        legs.begin = lanes_first_value(within.from);
        legs.end = lanes_first_value(within.to);
    }
    float rows = (legs.end - legs.begin) * (pace * (2 + size.y) + cells.y) + size.y;
    legs.takes_all = 4 * rows + MAX_LANES > (float)level->count || level->scale.x == 0 ||
                     (level_wraps(level) && 4 * size.x + 2 * LEG_COLUMNS > (float)level->key_count);
    return legs;
}

GRAZE_INLINE bool wide_sweep_patch(wide_sweep_finds *finds, const grid_level *level, const grid_patch *patch,
                                   const float_path *path, const bool wraps)
{
    const wide_legs legs = wide_legs_within(path, level, patch->bounds, float_path_limit(path, finds->where->limit));
    float after = -1, from = legs.begin, end = legs.end;
    while (from <= end && after < end) {
        float to = legs.takes_all ? end : min_float(from + legs.length, end);
        const wide_sweep s = wide_sweep_of(finds->grid, wide_path_of(path), path->leftward, path->downward);
        const wide_leg leg = {level, path->start, lanes_set(after), lanes_set(to)};
        int32_t count = 0;
        if (legs.takes_all) {
            count = wide_sweep_run(&s, &leg, finds, 0, level_entries(level), wraps ? &patch->cells : NULL);
        } else {
            cell_range cells = wide_cells_of_leg(path, level, patch->cells, from, to);
            count = cells_are_empty(cells) ? 0 : wide_sweep_cells(&s, &leg, finds, cells, wraps);
        }
        if (count < 0 || (count > 0 && !wide_visit_nearest_first(finds, count, path->start)))
            return false;
        after = from = to;
        end = min_float(end, float_path_limit(path, finds->where->limit));
    }
    return true;
}

/* For a level that is sparse, or whose cells are too fine for the whole path in float32. */
static GRAZE_NOINLINE bool wide_sweep_patches(wide_sweep_finds *finds, const grid_level *level)
{
    const swept_box *where = finds->where;
    const box_path exact = path_of(where);
    int32_t count;
    const grid_patch *patches = level_patches(finds->grid, level, &count);
    for (int32_t i = 0; i < count; i++) {
        const grid_patch *patch = &patches[where->translation.y < 0 ? count - 1 - i : i];
        float_path path;
        if (float_path_into(&exact, patch->bounds, where->limit, &path) &&
            !wide_sweep_patch(finds, level, patch, &path, level_wraps(level)))
            return false;
    }
    return true;
}

GRAZE_INLINE bool wide_sweep_level(wide_sweep_finds *finds, const grid_level *level, const float_path *path)
{
    if (level->count <= GRID_LIST_SIZE) {
        const wide_sweep s = wide_sweep_of(finds->grid, wide_path_of(path), path->leftward, path->downward);
        const wide_leg leg = {level, 0, lanes_set(-1), lanes_set((float)finds->where->limit)};
        int32_t count = wide_sweep_run(&s, &leg, finds, 0, level_entries(level), NULL);
        return count == 0 || (count > 0 && wide_visit_nearest_first(finds, count, 0));
    }
    if (level_wraps(level) || path->margin * max_float(level->scale.x, level->scale.y) > WIDEST_PATH_MARGIN)
        return wide_sweep_patches(finds, level);
    return wide_sweep_patch(finds, level, &level->whole, path, false);
}

bool LANES_EXPORT(graze_grid_sweep)(const level_list *levels, const swept_box *where, item_visitor *visit,
                                    void *context)
{
    wide_sweep_finds finds;
    finds.grid = levels->grid;
    finds.where = where;
    finds.visit = visit;
    finds.context = context;
    const float_path path = float_path_of(where->box, where->translation, point_magnitude(where->translation));
    for (int32_t i = 0; i < levels->count; i++)
        if (!wide_sweep_level(&finds, &levels->grid->levels[levels->levels[i]], &path))
            return false;
    return true;
}
