/* The kernel of ray.h: the grid, in legs of a few cells, and the bodies of each leg nearest first.
 *
 * To meet a body twice costs only time. So lanes past the end of a run need no mask, nor do those of other cells in a
 * level that wraps. Follows ray_composite_kernel.h and broad/sweep_kernel.h.
 */

typedef struct wide_grid_ray {
    wide_sweep sweep;
    lanes margin;
    wide_ray ray;
} wide_grid_ray;

GRAZE_INLINE void wide_ray_at_body(wide_ray *ray, uint32_t slot)
{
    const ray_search *search = ray->search;
    uint32_t tag = search->shapes->tags[slot];
    if (!slot_passes(search->filter, slot, tag, &search->filters[slot]))
        return;
    if (tag_form(tag) == FORM_COMPOSITE)
        wide_ray_at_composite(ray, slot);
    else
        wide_ray_at_convex(ray, slot, tag);
}

static GRAZE_NOINLINE void wide_ray_at_listed(wide_ray *ray, uint32_t slot)
{
    wide_ray_at_body(ray, slot);
}

/* What one leg finds. */
typedef struct wide_ray_finds {
    uint32_t slots[FRACTION_TAGS];
    uint32_t turns[FRACTION_TAGS]; /* when the ray comes to each one's box, as the bits of a float */
} wide_ray_finds;

/* Nearest first within each vector. Mostly there is one. */
GRAZE_INLINE void wide_ray_at_finds(wide_ray *ray, const wide_ray_finds *finds, int32_t count)
{
    const shape_columns *shapes = ray->search->shapes;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes turns = wide_tagged(lanes_as_float(lanes_int_load(finds->turns + i)), i);
        turns = lanes_select(lanes_below(count - i), turns, lanes_set(FLT_MAX));
        for (lanes nearest = lanes_min_across(turns); !tagged_is_beyond(lanes_first_value(nearest), ray->limit);) {
            uint32_t slot = finds->slots[fraction_tag(lanes_first_value(nearest))];
            GRAZE_PREFETCH(&shapes->hulls[slot]);
            GRAZE_PREFETCH(&shapes->discs[slot]);
            turns = lanes_select(lanes_equal(turns, nearest), lanes_set(FLT_MAX), turns);
            nearest = lanes_min_across(turns);
            wide_ray_at_body(ray, slot);
        }
    }
}

/* Adds the entries that the ray comes to in the leg. Returns the new count of finds, which stops at CROWDED_LEG. */
GRAZE_INLINE size_t wide_ray_run(const wide_sweep *s, wide_interval leg, wide_ray_finds *finds, size_t count, size_t i,
                                 size_t end)
{
    do {
        wide_interval within = wide_sweep_entries(s, i, leg.to);
        uint32_t bits = lanes_bits(lanes_and(lanes_at_most(within.from, within.to), lanes_less(leg.from, within.from)));
        lanes_pack(finds->turns + count, lanes_as_int(within.from), bits);
        lanes_pack(finds->slots + count, lanes_int_load(s->items + i), bits);
        count += (size_t)lanes_count(bits);
        if (GRAZE_UNLIKELY(count >= CROWDED_LEG))
            return CROWDED_LEG;
    } while (GRAZE_UNLIKELY((i += LANE_COUNT) < end));
    return count;
}

/* x and y in turn, from place `first` on. */
GRAZE_INLINE lanes wide_in_turn(lanes2 v, int32_t first)
{
    return lanes_select(lanes_of_bits(0x55u >> first), v.x, v.y);
}

/* One side a lane. */
GRAZE_INLINE cell_range wide_cells_of_ray(const wide_grid_ray *r, const grid_level *level, float from, float to)
{
    uint32_t cells[MAX_LANES];
    for (int32_t i = 0; i < 4; i += LANE_COUNT) {
        lanes origin = wide_in_turn(r->ray.line.origin, i), step = wide_in_turn(r->ray.line.step, i),
              margin = lanes_scale(r->margin, 1 + LEG_MARGINS);
        lanes first = lanes_add(origin, lanes_scale(step, from)), last = lanes_add(origin, lanes_scale(step, to));
        lanes sides = lanes_select(lanes_below(2 - i), lanes_sub(lanes_min(first, last), margin),
                                   lanes_add(lanes_max(first, last), margin));
        lanes_int_store(cells + i, lanes_floor(lanes_mul(sides, wide_in_turn(lanes2_set(level->scale), i))));
    }
    const cell_range all = level->whole.cells;
    return (cell_range){max_int((int32_t)cells[0] - 1, all.min_x), max_int((int32_t)cells[1] - 1, all.min_y),
                        min_int((int32_t)cells[2], all.max_x), min_int((int32_t)cells[3], all.max_y)};
}

static GRAZE_NOINLINE size_t wide_ray_wrapping(const wide_grid_ray *r, const grid_level *level, const cell_range *cells,
                                               float after, float to, wide_ray_finds *finds)
{
    size_t count = 0;
    for (cell_range row = *cells; row.min_y <= cells->max_y; row.min_y++) {
        index_range runs[2];
        wide_row_runs(r->ray.search->grid, level, row, runs);
        for (int32_t i = 0; i < 2 && (i == 0 || runs[1].begin < runs[1].end); i++)
            count = wide_ray_run(&r->sweep, (wide_interval){lanes_set(after), lanes_set(to)}, finds, count,
                                 (size_t)runs[i].begin, (size_t)runs[i].end);
    }
    return count;
}

/* The leg from `from` to `to`, but for the entries that the ray has come to by `after`. */
static GRAZE_NOINLINE void wide_ray_leg(wide_grid_ray *r, const grid_level *level, float after, float from, float to)
{
    const cell_range cells = wide_cells_of_ray(r, level, from, to);
    if (cells_are_empty(cells))
        return;
    wide_ray_finds finds;
    size_t count = 0;
    if (level_wraps(level)) {
        count = wide_ray_wrapping(r, level, &(cell_range){cells.min_x, cells.min_y, cells.max_x, cells.max_y}, after,
                                  to, &finds);
    } else {
        const uint32_t *starts =
            r->ray.search->grid->starts + level->table + level_key(level, cells.min_x, cells.min_y);
        size_t width = (size_t)(cells.max_x - cells.min_x) + 1, stride = level->stride;
        const uint32_t *last = starts + stride * (size_t)(cells.max_y - cells.min_y);
        for (;; starts += stride) {
            count = wide_ray_run(&r->sweep, (wide_interval){lanes_set(after), lanes_set(to)}, &finds, count, *starts,
                                 starts[width]);
            if (starts == last)
                break;
        }
    }
    if (GRAZE_UNLIKELY(count == CROWDED_LEG))
        wide_give_up(&r->ray);
    else
        wide_ray_at_finds(&r->ray, &finds, (int32_t)count);
}

/* The legs after the first, as far as they are within the level's bounds. */
static GRAZE_NOINLINE void wide_ray_onward(wide_grid_ray *r, const grid_level *level, float length)
{
    /* Past so many legs of a level that wraps, its patches are the faster way. */
    enum { MOST_WRAPPING_LEGS = 16 };
    const wide_interval within = wide_path_within_box(&r->sweep.path, level->whole.bounds, lanes_set(1));
    float after = length, from = max_float(lanes_first_value(within.from), length), end = lanes_first_value(within.to);
    for (int32_t legs = 1; from <= (end = min_float(end, r->ray.limit)) && after < end; legs++) {
        if (legs == MOST_WRAPPING_LEGS && level_wraps(level)) {
            wide_give_up(&r->ray);
            return;
        }
        float to = min_float(from + length, end);
        wide_ray_leg(r, level, after, from, to);
        after = from = to;
    }
}

GRAZE_INLINE void wide_ray_in_cells(wide_grid_ray *r, const grid_level *level)
{
    enum { LEG_CELLS = 4 };
    const lanes2 scale = lanes2_set(level->scale);
    float cells = lanes_first_value(lanes2_magnitude(lanes2_mul(r->ray.line.step, scale)));
    if (GRAZE_UNLIKELY(lanes_first_value(lanes_mul(r->margin, lanes_max(scale.x, scale.y))) > WIDEST_PATH_MARGIN)) {
        wide_give_up(&r->ray);
        return;
    }
    float length = cells * r->ray.limit > LEG_CELLS ? LEG_CELLS / cells : r->ray.limit;
    wide_ray_leg(r, level, -1, 0, length);
    if (r->ray.limit > length)
        wide_ray_onward(r, level, length);
}

GRAZE_INLINE void wide_ray_in_list(wide_grid_ray *r, const grid_level *level)
{
    for (int32_t i = level->first, end = i + level->count; i < end; i += LANE_COUNT) {
        wide_interval within = wide_sweep_entries(&r->sweep, (size_t)i, lanes_set(r->ray.limit));
        uint32_t bits = lanes_bits(lanes_at_most(within.from, within.to));
        if (bits == 0)
            continue;
        for (bits &= lanes_first(end - i); bits && r->ray.limit >= 0; bits &= bits - 1)
            wide_ray_at_listed(&r->ray, r->sweep.items[i + lowest_bit(bits)]);
    }
}

GRAZE_INLINE void wide_start_ray(wide_grid_ray *r, ray_search *search)
{
    const wide_line line = wide_line_of(&search->path);
    r->margin = wide_path_margin(lanes_add(lanes2_magnitude(line.origin), lanes2_magnitude(line.step)));
    r->sweep = wide_sweep_of(search->grid, wide_path_around(line.origin, (lanes2){r->margin, r->margin}, line.step),
                             wide_goes_back(line.step.x), wide_goes_back(line.step.y));
    r->ray.line = line;
    r->ray.search = search;
    r->ray.origin = vec_of(search->path.center);
    r->ray.step = vec_of(search->path.step);
    r->ray.limit = 1;
    r->ray.first = FLT_MAX;
    r->ray.is_tied = r->ray.has_given_up = false;
}

/* The fullest level goes first, since it is likeliest to stop the ray early. */
bool LANES_EXPORT(graze_ray_impact)(ray_search *search)
{
    search->impact.found = false;
    if (array_count(search->grid->levels) == 0)
        return true;
    const grid_level *begin = search->grid->levels, *end = begin + array_count(search->grid->levels), *fullest = begin;
    for (const grid_level *level = begin + 1; level < end; level++)
        fullest = level->live > fullest->live ? level : fullest;

    wide_grid_ray r;
    wide_start_ray(&r, search);
    for (const grid_level *turn = begin; turn < end && r.ray.limit >= 0; turn++) {
        const grid_level *level = turn == begin ? fullest : turn == fullest ? begin : turn;
        if (!level_passes(search->filter, level))
            continue;
        if (level->count <= GRID_LIST_SIZE || level->scale.x == 0)
            wide_ray_in_list(&r, level);
        else
            wide_ray_in_cells(&r, level);
    }
    return !r.ray.has_given_up && !r.ray.is_tied;
}
