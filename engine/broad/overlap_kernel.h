/* Searching a level for a box: row by row, one entry a lane. Follows pairs_kernel.h. */

GRAZE_INLINE lanes_int wide_in_range(lanes_int value, int32_t low, int32_t high)
{
    return lanes_and(lanes_int_less(lanes_int_set((uint32_t)low - 1), value),
                     lanes_int_less(value, lanes_int_set((uint32_t)high + 1)));
}

/* A level that wraps files other cells' entries in the same runs, and those have their own turn. */
GRAZE_INLINE lanes_int wide_in_cells(const grid *g, const grid_level *level, int32_t i, const cell_range *cells)
{
    lanes_int x = wide_cell(lanes_load(g->min_x + i), lanes_set(level->scale.x));
    lanes_int y = wide_cell(lanes_load(g->min_y + i), lanes_set(level->scale.y));
    return lanes_and(wide_in_range(x, cells->min_x, cells->max_x), wide_in_range(y, cells->min_y, cells->max_y));
}

GRAZE_INLINE int32_t wide_cell_of(float coordinate, float scale)
{
    return (int32_t)lanes_first_int(wide_cell(lanes_set(coordinate), lanes_set(scale)));
}

/* level_cells_near, with the backend's own rounding instruction. */
GRAZE_INLINE cell_range wide_cells_near(const grid_level *level, graze_aabb box, cell_range within)
{
    return (cell_range){max_int(wide_cell_of(box.min.x, level->scale.x) - 1, within.min_x),
                        max_int(wide_cell_of(box.min.y, level->scale.y) - 1, within.min_y),
                        min_int(wide_cell_of(box.max.x, level->scale.x), within.max_x),
                        min_int(wide_cell_of(box.max.y, level->scale.y), within.max_y)};
}

/* Of a stretch of one row, no wider than the table. */
GRAZE_INLINE void wide_row_runs(const grid *g, const grid_level *level, cell_range cells, index_range runs[2])
{
    wide_runs(level, g->starts + level->table, level_key(level, cells.min_x, cells.min_y),
              (uint32_t)(cells.max_x - cells.min_x + 1), runs);
}

/* Entries that a search has found and not yet visited. Collecting them takes no branches. */
typedef struct wide_finds {
    level_search search;
    int32_t count;
    uint32_t entries[GRID_FINDS + MAX_LANES];
} wide_finds;

GRAZE_INLINE void wide_add_finds(wide_finds *finds, int32_t first, uint32_t bits)
{
    lanes_pack(finds->entries + finds->count, lanes_counting_from((uint32_t)first), bits);
    finds->count += lanes_count(bits);
}

GRAZE_INLINE bool wide_visit_entry(const level_search *search, uint32_t entry)
{
    return search->visit(search->context, search->grid->items[entry], grid_box(search->grid, (int32_t)entry));
}

static bool wide_visit_finds(wide_finds *finds)
{
    for (int32_t i = 0; i < finds->count; i++)
        if (!wide_visit_entry(&finds->search, finds->entries[i]))
            return false;
    finds->count = 0;
    return true;
}

GRAZE_INLINE bool wide_overlap_run(wide_finds *finds, const lanes_box *box, index_range run, const cell_range *cells,
                                   const bool mostly_empty)
{
    const level_search *search = &finds->search;
    const wide_entries e = wide_entries_of(search->grid);
    for (int32_t i = run.begin; i < run.end; i += LANE_COUNT) {
        lanes_int meets = wide_meets(&e, (size_t)i, box);
        if (mostly_empty && lanes_bits(meets) == 0)
            continue;
        if (level_wraps(search->level))
            meets = lanes_and(meets, wide_in_cells(search->grid, search->level, i, cells));
        wide_add_finds(finds, i, lanes_bits(meets) & lanes_first(run.end - i));
        if (finds->count >= GRID_FINDS && !wide_visit_finds(finds))
            return false;
    }
    return true;
}

bool LANES_EXPORT(graze_grid_overlap)(const level_search *search, const grid_patch *patch, const graze_aabb *box)
{
    const grid_level *level = search->level;
    cell_range cells = level->scale.x == 0 ? patch->cells : wide_cells_near(level, *box, patch->cells);
    if (cells_are_empty(cells))
        return true;
    wide_finds finds;
    finds.search = *search;
    finds.count = 0;
    const lanes_box wide = {lanes2_set(box->min), lanes2_set(box->max)};
    if (wide_too_many_cells(level, cells))
        return wide_overlap_run(&finds, &wide, level_entries(level), &cells, true) && wide_visit_finds(&finds);
    for (cell_range row = cells; row.min_y <= cells.max_y; row.min_y++) {
        index_range runs[2];
        row.max_y = row.min_y;
        wide_row_runs(search->grid, level, row, runs);
        if (!wide_overlap_run(&finds, &wide, runs[0], &row, false) ||
            !wide_overlap_run(&finds, &wide, runs[1], &row, false))
            return false;
    }
    return wide_visit_finds(&finds);
}
