/* Finding pairs: one box against a run of entries, one entry a lane. Follows build_kernel.h. */

/* A level's columns, held where no store can alias them. */
typedef struct wide_entries {
    const float *min_x, *min_y, *max_x, *max_y;
    const uint32_t *items;
} wide_entries;

GRAZE_INLINE wide_entries wide_entries_of(const grid *g)
{
    return (wide_entries){g->min_x, g->min_y, g->max_x, g->max_y, g->items};
}

GRAZE_INLINE lanes_box wide_one_box(const wide_entries *e, size_t i)
{
    return (lanes_box){{lanes_set(e->min_x[i]), lanes_set(e->min_y[i])},
                       {lanes_set(e->max_x[i]), lanes_set(e->max_y[i])}};
}

GRAZE_INLINE lanes_int wide_meets(const wide_entries *e, size_t i, const lanes_box *box)
{
    return lanes_and(lanes_and(lanes_at_most(box->min.x, lanes_load(e->max_x + i)),
                               lanes_at_most(lanes_load(e->min_x + i), box->max.x)),
                     lanes_and(lanes_at_most(box->min.y, lanes_load(e->max_y + i)),
                               lanes_at_most(lanes_load(e->min_y + i), box->max.y)));
}

/* The entries of `width` cells from `key` on, as two runs, since the table may wrap between them. */
GRAZE_INLINE void wide_runs(const grid_level *level, const uint32_t *starts, uint32_t key, uint32_t width,
                            index_range runs[2])
{
    uint32_t end = key + width, keys = (uint32_t)level->key_count;
    runs[0] = (index_range){(int32_t)starts[key], (int32_t)starts[end < keys ? end : keys]};
    runs[1] = (index_range){level->first, end > keys ? (int32_t)starts[end - keys] : level->first};
}

/* Whether it is cheaper to test all of a level than to go through these cells. */
GRAZE_INLINE bool wide_too_many_cells(const grid_level *level, cell_range cells)
{
    int64_t columns = cells.max_x - cells.min_x + 1, rows = cells.max_y - cells.min_y + 1;
    return level->scale.x == 0 || rows > level->count / 8 + 3 || rows * columns > level->key_count;
}

/* In a level that wraps, two rows can share a run, and must not both report its entries. */
GRAZE_INLINE lanes_int wide_in_row(const wide_entries *e, size_t i, const grid_level *level, int32_t row)
{
    return lanes_int_equal(wide_cell(lanes_load(e->min_y + i), lanes_set(level->scale.y)),
                           lanes_int_set((uint32_t)row));
}

/* Returns the new count of the stream; -1 to stop. */
GRAZE_INLINE int32_t wide_hand_on(pair_stream *out, int32_t count)
{
    return out->take(out, count) ? 0 : -1;
}

typedef struct wide_query {
    lanes_box box;
    uint32_t item;
} wide_query;

GRAZE_INLINE int32_t wide_add_pairs(pair_stream *out, int32_t count, lanes_int query, const uint32_t *items,
                                    uint32_t bits)
{
    lanes_int_store(out->first + count, query);
    lanes_pack(out->second + count, lanes_int_load(items), bits);
    return count + lanes_count(bits);
}

/* Returns the new count of the stream, or -1. With `wrapping` set, only entries of `row` count. */
GRAZE_INLINE int32_t wide_query_run(pair_stream *out, int32_t count, const wide_query *query, const wide_entries *e,
                                    index_range run, const grid_level *wrapping, int32_t row)
{
    int32_t i = run.begin;
    do {
        lanes_int meets = wide_meets(e, (size_t)i, &query->box);
        if (wrapping)
            meets = lanes_and(meets, wide_in_row(e, (size_t)i, wrapping, row));
        count = wide_add_pairs(out, count, lanes_int_set(query->item), e->items + i,
                               lanes_bits(meets) & lanes_first(run.end - i));
        if (GRAZE_UNLIKELY(count >= PAIR_SLICE) && (count = wide_hand_on(out, count)) < 0)
            return -1;
    } while ((i += LANE_COUNT) < run.end);
    return count;
}

/* The same for a run of any length, which is not worth testing where the filters rule it out. */
static int32_t wide_query_filtered(pair_stream *out, int32_t count, const wide_query *query, const grid *g,
                                   const grid_level *level, index_range run, const grid_level *wrapping, int32_t row)
{
    const wide_entries e = wide_entries_of(g);
    if (run.end - run.begin >= SHORTEST_EXCLUSIVE && out->filters) {
        const collision_filter *own = &out->filters[query->item];
        if (!filters_meet(own, &level->filters.any))
            return count;
        for (int32_t i = first_run_past(g, level, run.begin); i < level->runs.end && g->runs[i].entries.begin < run.end;
             i++) {
            index_range skipped = g->runs[i].entries;
            if (filters_meet(own, &g->runs[i].filter))
                continue;
            if (run.begin < skipped.begin)
                count = wide_query_run(out, count, query, &e, (index_range){run.begin, skipped.begin}, wrapping, row);
            if (count < 0)
                return count;
            run.begin = skipped.end;
        }
    }
    return run.begin < run.end ? wide_query_run(out, count, query, &e, run, wrapping, row) : count;
}

/* The general case of wide_pairs_own: long runs, and runs that wrap. */
static GRAZE_NOINLINE int32_t wide_query_neighbours(const grid *g, const grid_level *level, int32_t entry, uint32_t key,
                                                    pair_stream *out, int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    wide_query query = {wide_one_box(&e, (size_t)entry), e.items[entry]};
    index_range runs[4];
    wide_runs(level, g->starts + level->table, key, 2, runs);
    wide_runs(level, g->starts + level->table, (key + level->stride - 1) & level->mask, 3, runs + 2);
    runs[0].begin = entry + 1;
    for (int i = 0; i < 4 && count >= 0; i++)
        if (runs[i].begin < runs[i].end)
            count = wide_query_filtered(out, count, &query, g, level, runs[i], NULL, 0);
    return count;
}

#define LANES_STAYS_IN_ROW 0x80000000u /* above a key */

/* An entry's later partners are in two runs: the rest of its cell with the next cell, and the three cells
 * of the next row. Each mostly fits one vector. Where few entries reach that row, a branch pays. */
GRAZE_INLINE int32_t wide_pairs_keyed(const grid *g, const grid_level *level, index_range block, const uint32_t *keys,
                                      pair_stream *out, int32_t count, const bool few_reach)
{
    const wide_entries e = wide_entries_of(g);
    const uint32_t *starts = g->starts + level->table, last_key = (uint32_t)level->key_count - 3;
    const uint32_t step = level->stride - 1, mask = level->mask;
    for (size_t entry = (size_t)block.begin; entry < (size_t)block.end; entry++, keys++) {
        bool reaches = !few_reach || !(*keys & LANES_STAYS_IN_ROW);
        uint32_t key = *keys & ~LANES_STAYS_IN_ROW, below = reaches ? (key + step) & mask : 0, beside = UINT32_MAX,
                 under = 0;
        size_t next = starts[below];
        if (key <= last_key && below <= last_key) {
            beside = starts[key + 2] - (uint32_t)entry - 1;
            under = reaches ? starts[below + 3] - (uint32_t)next : 0;
        }
        if (GRAZE_UNLIKELY(beside > LANE_COUNT || under > LANE_COUNT)) {
            if ((count = wide_query_neighbours(g, level, (int32_t)entry, key, out, count)) < 0)
                return -1;
            continue;
        }
        lanes_box box = wide_one_box(&e, entry);
        uint32_t first = lanes_among(lanes_bits(wide_meets(&e, entry + 1, &box)), beside);
        uint32_t second = reaches ? lanes_among(lanes_bits(wide_meets(&e, next, &box)), under) : 0;
        if (few_reach && (first | second) == 0)
            continue;
        lanes_int item = lanes_int_set(e.items[entry]);
        count = wide_add_pairs(out, count, item, e.items + entry + 1, first);
        count = wide_add_pairs(out, count, item, e.items + next, second);
        if (GRAZE_UNLIKELY(count >= PAIR_SLICE) && (count = wide_hand_on(out, count)) < 0)
            return -1;
    }
    return count;
}

static int32_t wide_pairs_own(const grid *g, const grid_level *level, index_range block, pair_stream *out,
                              int32_t count)
{
    wide_keying keying = wide_keying_of(level);
    lanes2 scale = lanes2_set(level->scale);
    uint32_t keys[QUERY_BLOCK];
    int32_t staying = 0;
    for (int32_t i = block.begin; i < block.end; i += LANE_COUNT) {
        lanes_int x = wide_cell(lanes_load(g->min_x + i), scale.x), y = wide_cell(lanes_load(g->min_y + i), scale.y);
        lanes_int stays = lanes_int_equal(y, wide_cell(lanes_load(g->max_y + i), scale.y));
        lanes_int_store(keys + (i - block.begin),
                        lanes_or(wide_key(&keying, x, y), lanes_mask(stays, LANES_STAYS_IN_ROW)));
        staying += lanes_count(lanes_bits(stays));
    }
    return 4 * staying >= 3 * (block.end - block.begin) ? wide_pairs_keyed(g, level, block, keys, out, count, true)
                                                        : wide_pairs_keyed(g, level, block, keys, out, count, false);
}

/* The general case of wide_pairs_other: any number of rows, in a level that may wrap. */
static int32_t wide_query_cells(const grid *g, const grid_level *level, int32_t entry, pair_stream *out, int32_t count)
{
    const grid_level *wrapping = level_wraps(level) ? level : NULL;
    const wide_entries e = wide_entries_of(g);
    wide_query query = {wide_one_box(&e, (size_t)entry), e.items[entry]};
    cell_range cells = level_cells_near(level, grid_box(g, entry), level->whole.cells);
    if (cells_are_empty(cells) || !grid_is_live(g, entry))
        return count;
    if (wide_too_many_cells(level, cells))
        return wide_query_filtered(out, count, &query, g, level, level_entries(level), NULL, 0);
    for (int32_t row = cells.min_y; row <= cells.max_y && count >= 0; row++) {
        index_range runs[2];
        wide_runs(level, g->starts + level->table, level_key(level, cells.min_x, row),
                  (uint32_t)(cells.max_x - cells.min_x + 1), runs);
        for (int i = 0; i < 2 && count >= 0; i++)
            if (runs[i].begin < runs[i].end)
                count = wide_query_filtered(out, count, &query, g, level, runs[i], wrapping, row);
    }
    return count;
}

/* For each of a block of queries, the cells that it has to look in. */
typedef struct wide_reaches {
    uint32_t keys[QUERY_BLOCK], widths[QUERY_BLOCK], rows[QUERY_BLOCK];
} wide_reaches;

GRAZE_INLINE lanes_int wide_cell_within(const float *coordinates, float scale, uint32_t shift, int32_t low,
                                        int32_t high)
{
    lanes_int cell = lanes_int_add(wide_cell(lanes_load(coordinates), lanes_set(scale)), lanes_int_set(shift));
    lanes_int least = lanes_int_set((uint32_t)low), most = lanes_int_set((uint32_t)high);
    return lanes_int_select(lanes_int_less(cell, least), least,
                            lanes_int_select(lanes_int_less(most, cell), most, cell));
}

/* A query off the level's edge looks in the cells at that edge, and finds nothing. */
GRAZE_INLINE void wide_find_reaches(wide_reaches *out, const wide_entries *queries, index_range block,
                                    const grid_level *level)
{
    wide_keying keying = wide_keying_of(level);
    cell_range all = level->whole.cells;
    for (int32_t i = block.begin; i < block.end; i += LANE_COUNT) {
        lanes_int min_x = wide_cell_within(queries->min_x + i, level->scale.x, UINT32_MAX, all.min_x, all.max_x);
        lanes_int min_y = wide_cell_within(queries->min_y + i, level->scale.y, UINT32_MAX, all.min_y, all.max_y);
        lanes_int max_x = wide_cell_within(queries->max_x + i, level->scale.x, 0, all.min_x, all.max_x);
        lanes_int max_y = wide_cell_within(queries->max_y + i, level->scale.y, 0, all.min_y, all.max_y);
        lanes_int one = lanes_int_set(1),
                  present = lanes_at_most(lanes_load(queries->min_x + i), lanes_load(queries->max_x + i));
        lanes_int_store(out->keys + (i - block.begin), wide_key(&keying, min_x, min_y));
        lanes_int_store(out->widths + (i - block.begin),
                        lanes_and(present, lanes_int_add(lanes_int_sub(max_x, min_x), one)));
        lanes_int_store(out->rows + (i - block.begin),
                        lanes_and(present, lanes_int_add(lanes_int_sub(max_y, min_y), one)));
    }
}

/* Most vectors meet nothing. So tests only note those that do, in one word each, and their items are
 * fetched and packed afterwards. */
GRAZE_INLINE uint64_t *wide_note(uint64_t *notes, size_t query_in_block, size_t run, uint32_t bits)
{
    *notes = (uint64_t)run << 32 | query_in_block << 8 | bits;
    return notes + (bits != 0);
}

GRAZE_INLINE int32_t wide_add_noted(pair_stream *out, int32_t count, const uint64_t *notes, const uint64_t *end,
                                    const uint32_t *query_items, const uint32_t *items)
{
    for (; notes < end; notes++) {
        uint64_t note = *notes;
        count = wide_add_pairs(out, count, lanes_int_set(query_items[(uint32_t)note >> 8]), items + (note >> 32),
                               note & 0xFF);
        if (GRAZE_UNLIKELY(count >= PAIR_SLICE) && (count = wide_hand_on(out, count)) < 0)
            break;
    }
    return count;
}

/* Notes what a box meets in up to QUERY_ROWS rows. How many there are is a coin toss, so it always tests that
 * many, the spare ones with no width. NULL if a run is longer than a vector. */
GRAZE_INLINE uint64_t *wide_note_rows(uint64_t *notes, const wide_entries *e, const lanes_box *box,
                                      const uint32_t *starts, size_t stride, const wide_reaches *reaches, size_t query)
{
    uint32_t longest = 0, rows = reaches->rows[query], width = reaches->widths[query];
    starts += reaches->keys[query];
    GRAZE_UNROLL
    for (uint32_t row = 0; row < QUERY_ROWS; row++) {
        uint32_t wanted = 0 - (uint32_t)(row < rows);
        starts += row > 0 ? stride & wanted : 0;
        uint32_t run = starts[0], length = starts[width & wanted] - run;
        longest = length > longest ? length : longest;
        notes = wide_note(notes, query, run,
                          lanes_among(lanes_bits(wide_meets(e, run, box)), length < LANE_COUNT ? length : LANE_COUNT));
    }
    return longest <= LANE_COUNT ? notes : NULL;
}

static int32_t wide_pairs_other(const grid *g, const grid_level *level, index_range block, pair_stream *out,
                                int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    const uint32_t *starts = g->starts + level->table;
    const size_t first = (size_t)block.begin, size = (size_t)(block.end - block.begin), stride = level->stride;
    wide_reaches reaches;
    wide_find_reaches(&reaches, &e, block, level);
    for (size_t i = 0; i < size && count >= 0; i++) {
        uint64_t notes[QUERY_BLOCK * QUERY_ROWS], *noted = notes;
        for (size_t end = level_wraps(level) ? 0 : size; i < end && reaches.rows[i] <= QUERY_ROWS; i++) {
            lanes_box box = wide_one_box(&e, first + i);
            uint64_t *more = wide_note_rows(noted, &e, &box, starts, stride, &reaches, i);
            if (GRAZE_UNLIKELY(!more))
                break;
            noted = more;
        }
        count = wide_add_noted(out, count, notes, noted, e.items + first, e.items);
        if (i < size && count >= 0)
            count = wide_query_cells(g, level, (int32_t)(first + i), out, count);
    }
    return count;
}

bool LANES_EXPORT(graze_grid_pairs)(const grid *g, const grid_level *level, index_range queries, pair_stream *out)
{
    bool is_own = queries.begin >= level->first && queries.begin < level->first + level->count;
    int32_t count = 0;
    for (int32_t first = queries.begin; first < queries.end && count >= 0; first += QUERY_BLOCK) {
        index_range block = {first, min_int(first + QUERY_BLOCK, queries.end)};
        count = is_own ? wide_pairs_own(g, level, block, out, count) : wide_pairs_other(g, level, block, out, count);
    }
    return count == 0 || (count > 0 && out->take(out, count));
}
