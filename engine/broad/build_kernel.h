/* The passes of a grid's build that go one box a lane. */

/* Bit for bit grid_cell. */
GRAZE_INLINE lanes_int wide_cell(lanes coordinate, lanes scale)
{
    return lanes_floor(lanes_clamp(lanes_mul(coordinate, scale), -GRID_CELL_LIMIT, GRID_CELL_LIMIT));
}

typedef struct wide_keying {
    lanes_int origin, stride, mask;
} wide_keying;

GRAZE_INLINE wide_keying wide_keying_of(const grid_level *level)
{
    uint32_t origin = (uint32_t)level->whole.cells.min_y * level->stride + (uint32_t)level->whole.cells.min_x;
    return (wide_keying){lanes_int_set(origin), lanes_int_set(level->stride), lanes_int_set(level->mask)};
}

/* Bit for bit level_key. */
GRAZE_INLINE lanes_int wide_key(const wide_keying *keying, lanes_int x, lanes_int y)
{
    return lanes_and(lanes_int_add(lanes_int_mul(y, keying->stride), lanes_int_sub(x, keying->origin)), keying->mask);
}

/* Bit for bit source_box. */
GRAZE_INLINE lanes_box wide_source_boxes(const grid_source *source, const uint32_t *items, const bool may_follow)
{
    lanes_box box = may_follow && lanes_follow(items) ? lanes_gather_box(source->boxes + items[0], lanes_in_order)
                                                      : lanes_gather_box(source->boxes, items);
    if (!source->margins)
        return box;
    lanes margin = lanes_gather(source->margins, items), size = lanes_box_magnitude(box);
    lanes grown = lanes_add(margin, lanes_scale(lanes_add(margin, size), MARGIN_ROUNDING));
    grown = lanes_keep(lanes_less(lanes_zero(), margin), grown);
    const lanes2 by = {grown, grown};
    return (lanes_box){lanes2_sub(box.min, by), lanes2_add(box.max, by)};
}

/* The spare lanes at the end repeat an item, so they change no box. */
level_extent LANES_EXPORT(graze_grid_locate)(const level_work *work, index_range range)
{
    const level_work w = *work;
    lanes2 scale = lanes2_set(w.level->scale), highest = {lanes_set(FLT_MAX), lanes_set(FLT_MAX)},
           lowest = lanes2_negate(highest);
    lanes_box bounds = {highest, lowest};
    lanes2 last_corner = lowest;
    int32_t count = range.end - range.begin;
    for (int32_t i = range.begin; i < range.end; i += LANE_COUNT) {
        lanes_box box = wide_source_boxes(&w.source, w.left.items + i, true);
        lanes_int x = wide_cell(box.min.x, scale.x), y = wide_cell(box.min.y, scale.y);
        lanes_int spans =
            lanes_or(lanes_int_sub(wide_cell(box.max.x, scale.x), x), lanes_int_sub(wide_cell(box.max.y, scale.y), y));
        lanes_int fits = lanes_int_less(spans, lanes_int_set(2));
        lanes2 corner = box.min;
        if (GRAZE_UNLIKELY(!lanes_all(fits))) {
            x = lanes_int_select(fits, x, lanes_int_set(GRID_MISFIT));
            corner = lanes2_select(fits, corner, lowest);
            box = (lanes_box){lanes2_select(fits, box.min, highest), lanes2_select(fits, box.max, lowest)};
            count -= lanes_count(~lanes_bits(fits) & lanes_first(range.end - i));
        }
        lanes_int_store(w.x + i, x);
        lanes_int_store(w.y + i, y);
        bounds = (lanes_box){lanes2_min(bounds.min, box.min), lanes2_max(bounds.max, box.max)};
        last_corner = lanes2_max(last_corner, corner);
    }
    return (level_extent){lanes_box_union(bounds), lanes_box_union((lanes_box){bounds.min, last_corner}), count};
}

void LANES_EXPORT(graze_grid_key)(const level_work *work, index_range range)
{
    wide_keying keying = wide_keying_of(work->level);
    lanes_int misfit_key = lanes_int_set((uint32_t)work->level->key_count);
    uint32_t *xs = work->x;
    const uint32_t *ys = work->y;
    for (int32_t i = range.begin; i < range.end; i += LANE_COUNT) {
        lanes_int x = lanes_int_load(xs + i), key = wide_key(&keying, x, lanes_int_load(ys + i));
        lanes_int_store(xs + i, lanes_int_select(lanes_int_equal(x, lanes_int_set(GRID_MISFIT)), misfit_key, key));
    }
}

float LANES_EXPORT(graze_grid_starts)(uint32_t *counts, int32_t count, uint32_t first)
{
    /* Or'ed into this float, a count adds itself to it. */
    const lanes units = lanes_set(0x1p23f);
    lanes_int before = lanes_int_set(first);
    lanes squares = lanes_zero();
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int own = lanes_counts_to_starts(counts + i, &before);
        lanes size = lanes_sub(lanes_as_float(lanes_or(own, lanes_as_int(units))), units);
        squares = lanes_add(squares, lanes_mul(size, size));
    }
    float each[LANE_COUNT], pairs = -(float)(lanes_first_int(before) - first);
    lanes_store(each, squares);
    for (int i = 0; i < LANE_COUNT; i++)
        pairs += each[i];
    return pairs / 2;
}

void LANES_EXPORT(graze_grid_fill)(const level_work *work, index_range range)
{
    const grid_source source = work->source;
    const grid g = *work->grid;
    enum { AHEAD = 64 };
    const bool is_large = work->level->count > CACHED_ITEMS;
    for (int32_t i = range.begin; i < range.end; i += LANE_COUNT) {
        for (int k = 0; is_large && i + AHEAD + LANE_COUNT <= range.end && k < LANE_COUNT; k++)
            GRAZE_PREFETCH(source.boxes + g.items[i + AHEAD + k]);
        lanes_box box = wide_source_boxes(&source, g.items + i, false);
        lanes_store(g.min_x + i, box.min.x);
        lanes_store(g.min_y + i, box.min.y);
        lanes_store(g.max_x + i, box.max.x);
        lanes_store(g.max_y + i, box.max.y);
    }
}

/* With its max corner negated, a box grows by four minima. */
void LANES_EXPORT(graze_grid_patches)(const grid *g, const grid_level *level, patch_layout layout, graze_aabb *bounds)
{
    enum { STRETCH = 128 };
    float least[MAX_PATCH_SIDE * MAX_PATCH_SIDE][4], sides[STRETCH][4];
    uint32_t patches[STRETCH];
    for (int32_t i = 0; i < layout.side * layout.side; i++)
        least[i][0] = least[i][1] = least[i][2] = least[i][3] = FLT_MAX;
    const lanes2 scale = lanes2_set(level->scale);
    const cell_range cells = level->whole.cells;
    for (int32_t first = level->first, end = level_entries(level).end; first < end; first += STRETCH) {
        int32_t count = min_int(end - first, STRETCH);
        for (int32_t i = 0; i < count; i += LANE_COUNT) {
            const lanes own[4] = {lanes_load(g->min_x + first + i), lanes_load(g->min_y + first + i),
                                  lanes_negate(lanes_load(g->max_x + first + i)),
                                  lanes_negate(lanes_load(g->max_y + first + i))};
            lanes_scatter4(own, sides + i, lanes_in_order, sizeof *sides);
            lanes_int x = lanes_int_sub(wide_cell(own[0], scale.x), lanes_int_set((uint32_t)cells.min_x));
            lanes_int y = lanes_int_sub(wide_cell(own[1], scale.y), lanes_int_set((uint32_t)cells.min_y));
            lanes_int row = lanes_int_mul(lanes_shift_right(y, layout.shift_y), lanes_int_set((uint32_t)layout.side));
            lanes_int_store(patches + i, lanes_int_add(row, lanes_shift_right(x, layout.shift_x)));
        }
        for (int32_t i = 0; i < count; i++) {
            float *patch = least[patches[i]], joined[4];
            for (int k = 0; k < 4; k++)
                joined[k] = min_float(patch[k], sides[i][k]);
            memcpy(patch, joined, sizeof joined);
        }
    }
    for (int32_t i = 0; i < layout.side * layout.side; i++)
        bounds[i] = (graze_aabb){{least[i][0], least[i][1]}, {-least[i][2], -least[i][3]}};
}
