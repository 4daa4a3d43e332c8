/* Searching a level for a region, and settling what boxes alone can. A convex item reaches each side of its box, so it
 * meets a region that holds a whole side, or that cuts right across. Follows overlap_kernel.h. */

typedef struct wide_region {
    lanes_box box;
    lanes2 center;
    lanes inner, outer;
} wide_region;

typedef struct wide_verdict {
    lanes_int may_meet, must_meet;
} wide_verdict;

/* Strictly, since an item's box may have been rounded. */
GRAZE_INLINE lanes_int wide_box_cuts_across(const lanes_box *box, lanes_box item)
{
    lanes_int overlaps = lanes_and(lanes_and(lanes_less(box->min.x, item.max.x), lanes_less(item.min.x, box->max.x)),
                                   lanes_and(lanes_less(box->min.y, item.max.y), lanes_less(item.min.y, box->max.y)));
    lanes_int spans = lanes_or(lanes_and(lanes_less(box->min.x, item.min.x), lanes_less(item.max.x, box->max.x)),
                               lanes_and(lanes_less(box->min.y, item.min.y), lanes_less(item.max.y, box->max.y)));
    return lanes_and(overlaps, spans);
}

GRAZE_INLINE wide_verdict wide_judge_by_disc(const wide_region *region, lanes_box item)
{
    lanes2 low = lanes2_sub(item.min, region->center), high = lanes2_sub(item.max, region->center);
    lanes2 gap = lanes2_min(lanes2_max(low, (lanes2){lanes_zero(), lanes_zero()}), high);
    low = lanes2_mul(low, low);
    high = lanes2_mul(high, high);
    lanes2 near = lanes2_min(low, high), far = lanes2_max(low, high);
    lanes side = lanes_min(lanes_add(near.x, far.y), lanes_add(far.x, near.y));
    return (wide_verdict){lanes_at_most(lanes2_dot(gap, gap), region->outer), lanes_less(side, region->inner)};
}

GRAZE_INLINE wide_verdict wide_judge_item(const wide_region *region, lanes_box item, const region_kind kind)
{
    if (kind == REGION_DISC)
        return wide_judge_by_disc(region, item);
    lanes_int meets = lanes_boxes_meet(item, region->box);
    if (kind == REGION_BOX)
        return (wide_verdict){meets, wide_box_cuts_across(&region->box, item)};
    return (wide_verdict){meets, kind == REGION_BOUNDS ? meets : lanes_int_set(0)};
}

typedef struct wide_region_search {
    const grid *grid;
    const grid_level *level;
    wide_entries entries;
    wide_region region;
    region_finds *finds;
    int32_t sure_count, unsure_count;
} wide_region_search;

/* With `cells` set, only entries of those count. */
GRAZE_INLINE void wide_region_run(wide_region_search *s, index_range run, const cell_range *cells,
                                  const region_kind kind)
{
    const wide_entries *e = &s->entries;
    int32_t i = run.begin;
    do {
        lanes_box item = {{lanes_load(e->min_x + i), lanes_load(e->min_y + i)},
                          {lanes_load(e->max_x + i), lanes_load(e->max_y + i)}};
        wide_verdict verdict = wide_judge_item(&s->region, item, kind);
        if (cells)
            verdict.may_meet = lanes_and(verdict.may_meet, wide_in_cells(s->grid, s->level, i, cells));
        uint32_t met = lanes_bits(verdict.may_meet) & lanes_first(run.end - i);
        uint32_t sure = lanes_bits(verdict.must_meet) & met;
        lanes_int items = lanes_int_load(e->items + i);
        lanes_pack(s->finds->sure + s->sure_count, items, sure);
        lanes_pack(s->finds->unsure + s->unsure_count, items, met ^ sure);
        s->sure_count += lanes_count(sure);
        s->unsure_count += lanes_count(met ^ sure);
        if (GRAZE_UNLIKELY(s->sure_count + s->unsure_count >= REGION_FINDS)) {
            s->finds->sure_count = s->sure_count;
            s->finds->unsure_count = s->unsure_count;
            s->finds->take(s->finds);
            s->sure_count = s->unsure_count = 0;
        }
    } while ((i += LANE_COUNT) < run.end);
}

GRAZE_INLINE void wide_region_rows(wide_region_search *s, cell_range cells, const region_kind kind)
{
    const grid_level *level = s->level;
    const uint32_t *starts = s->grid->starts + level->table;
    uint32_t key = level_key(level, cells.min_x, cells.min_y), width = (uint32_t)(cells.max_x - cells.min_x + 1);
    for (int32_t left = cells.max_y - cells.min_y; left >= 0; left--, key += level->stride)
        wide_region_run(s, (index_range){(int32_t)starts[key], (int32_t)starts[key + width]}, NULL, kind);
}

GRAZE_INLINE void wide_region_wrapping(wide_region_search *s, cell_range cells, region_kind kind)
{
    for (cell_range row = cells; row.min_y <= cells.max_y; row.min_y++) {
        index_range runs[2];
        row.max_y = row.min_y;
        wide_row_runs(s->grid, s->level, row, runs);
        for (int32_t i = 0; i < 2 && (i == 0 || runs[1].begin < runs[1].end); i++)
            wide_region_run(s, runs[i], &row, kind);
    }
}

void LANES_EXPORT(graze_grid_region)(const grid *g, const grid_level *level, const grid_region *region,
                                     region_finds *finds)
{
    const graze_aabb box = region->box;
    cell_range cells = level->scale.x == 0 ? level->whole.cells : wide_cells_near(level, box, level->whole.cells);
    if (cells_are_empty(cells))
        return;
    const wide_region wide = {{lanes2_set(box.min), lanes2_set(box.max)},
                              lanes2_set(region->center),
                              lanes_set(region->inner),
                              lanes_set(region->outer)};
    wide_region_search s = {g, level, wide_entries_of(g), wide, finds, finds->sure_count, finds->unsure_count};
    if (wide_too_many_cells(level, cells))
        wide_region_run(&s, level_entries(level), NULL, region->kind);
    else if (level_wraps(level))
        wide_region_wrapping(&s, cells, region->kind);
    else if (region->kind == REGION_BOX)
        wide_region_rows(&s, cells, REGION_BOX);
    else if (region->kind == REGION_DISC)
        wide_region_rows(&s, cells, REGION_DISC);
    else
        wide_region_rows(&s, cells, region->kind);
    finds->sure_count = s.sure_count;
    finds->unsure_count = s.unsure_count;
}

/* It takes no branch on their order. */
void LANES_EXPORT(graze_rank_items)(uint32_t *items, int32_t count, uint32_t *ranks)
{
    for (int32_t i = 0; i < MAX_LANES; i += LANE_COUNT)
        lanes_int_store(items + count + i, lanes_int_set(INT32_MAX));
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int own = lanes_int_load(items + i), rank = lanes_int_set(0);
        for (const uint32_t *others = items; others < items + count; others += MAX_LANES) {
            GRAZE_UNROLL
            for (int32_t k = 0; k < MAX_LANES; k++)
                rank = lanes_int_sub(rank, lanes_int_less(lanes_int_set(others[k]), own));
        }
        lanes_int_store(ranks + i, rank);
    }
}
