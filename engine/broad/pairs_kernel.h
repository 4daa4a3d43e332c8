/* Finding pairs: which runs a level's entries have to test, in their own level or in another. Follows runs_kernel.h. */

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

#define LANES_REACHES_RIGHT 1u
#define LANES_REACHES_ON 2u /* into the next row */

/* Leaves where each entry reaches in place of its limit, and the first key of its next row in place of a start. */
GRAZE_INLINE void wide_find_keys(wide_block *b, const wide_entries *e, const grid_level *level, index_range block)
{
    const wide_keying keying = wide_keying_of(level);
    const lanes2 scale = lanes2_set(level->scale);
    const lanes_int step = lanes_int_set(level->stride - 1);
    int32_t size = block.end - block.begin, known = min_int(level_entries(level).end - block.begin, size + SHORT_RUN);
    for (int32_t k = 0; k < known; k += LANE_COUNT) {
        const lanes_box box = wide_copy_entries(b, k, e, block.begin + k);
        lanes_int x = wide_cell(box.min.x, scale.x), y = wide_cell(box.min.y, scale.y), key = wide_key(&keying, x, y);
        lanes_int right = lanes_int_sub(wide_cell(box.max.x, scale.x), x);
        lanes_int on = lanes_int_sub(wide_cell(box.max.y, scale.y), y);
        lanes_int_store(b->keys + k, key);
        lanes_int_store(b->limits + k, lanes_or(right, lanes_int_add(on, on)));
        lanes_int_store(b->starts + k, lanes_and(lanes_int_add(key, step), keying.mask));
    }
    lanes_int_store(b->limits + size, lanes_int_set(0));
    lanes_int_store(b->starts + size, lanes_int_set(0));
    for (int32_t k = known; k < size + SHORT_RUN + LANE_COUNT - 1; k++) {
        b->keys[k] = INT32_MAX;
        b->sides[0][k] = b->sides[1][k] = b->sides[2][k] = b->sides[3][k] = 0;
    }
}

/* Entries with a long run, or with one that wraps, are done with here. Returns the new count of the stream, or -1. */
GRAZE_INLINE int32_t wide_find_runs(wide_block *b, const grid *g, const grid_level *level, index_range block,
                                    pair_stream *out, int32_t count)
{
    const uint32_t *starts = g->starts + level->table;
    const lanes_int zero = lanes_int_set(0), last_key = lanes_int_set((uint32_t)level->key_count - 3);
    const int32_t size = block.end - block.begin;
    for (int32_t k = 0; k < size; k += LANE_COUNT) {
        lanes_int key = lanes_int_load(b->keys + k), reaches = lanes_int_load(b->limits + k);
        lanes_int right = lanes_mask(reaches, LANES_REACHES_RIGHT), on = lanes_has(reaches, LANES_REACHES_ON);
        lanes_int limit = lanes_int_add(lanes_int_add(key, right), lanes_int_set(1));
        lanes row[4];
        lanes_gather4(row, starts, b->starts + k, sizeof *starts);
        lanes_int end = lanes_as_int(lanes_select(lanes_int_equal(right, zero), row[2], row[3]));
        lanes_int length = lanes_and(on, lanes_int_sub(end, lanes_as_int(row[0])));

        lanes_int wraps = lanes_int_less(last_key, lanes_int_max(key, lanes_int_load(b->starts + k)));
        lanes_int is_long = lanes_or(lanes_int_less(lanes_int_load(b->keys + k + SHORT_RUN), limit),
                                     lanes_int_less(lanes_int_set(2 * SHORT_RUN - 1), length));
        lanes_int is_odd = lanes_or(wraps, is_long);
        lanes_int_store(b->limits + k, lanes_and_not(limit, is_odd));
        lanes_int_store(b->starts + k, lanes_as_int(row[0]));
        lanes_int_store(b->lengths + k, lanes_and_not(length, is_odd));
        for (uint32_t odd = lanes_bits(is_odd); GRAZE_UNLIKELY(odd); odd &= odd - 1) {
            int32_t at = k + lowest_bit(odd);
            if (at < size && (count = wide_query_neighbours(g, level, block.begin + at, b->keys[at], out, count)) < 0)
                return -1;
        }
    }
    lanes_int_store(b->limits + size, zero);
    return count;
}

/* Each lane is an entry, and meets the one so many places on. Keeps the vectors in which any has more to meet.
 * All tests come before any packing. */
static GRAZE_NOINLINE int32_t wide_pairs_beside(wide_block *b, size_t away, pair_stream *out, int32_t count)
{
    const wide_entries e = wide_block_entries(b);
    const size_t vector_count = b->vector_count;
    uint8_t met[QUERY_BLOCK / LANE_COUNT], more[QUERY_BLOCK / LANE_COUNT];
    for (size_t v = 0; v < vector_count; v++) {
        size_t k = b->vectors[v];
        lanes_int limit = lanes_int_load(b->limits + k);
        lanes_box own = {{lanes_load(e.min_x + k), lanes_load(e.min_y + k)},
                         {lanes_load(e.max_x + k), lanes_load(e.max_y + k)}};
        met[v] = (uint8_t)lanes_bits(
            lanes_and(wide_meets(&e, k + away, &own), lanes_int_less(lanes_int_load(b->keys + k + away), limit)));
        more[v] = (uint8_t)lanes_bits(lanes_int_less(lanes_int_load(b->keys + k + away + 1), limit));
    }
    size_t kept = 0, found = (size_t)count;
    for (size_t v = 0; v < vector_count; v++) {
        size_t k = b->vectors[v];
        uint32_t bits = met[v], has_more = more[v] != 0;
        lanes_int own = lanes_int_load(e.items + k), other = lanes_int_load(e.items + k + away);
        lanes_pack(out->first + found, own, bits);
        lanes_pack(out->second + found, other, bits);
        b->vectors[kept] = (uint16_t)k;
        kept += has_more;
        found += (uint32_t)lanes_count(bits);
    }
    b->vector_count = kept;
    return (int32_t)found;
}

/* None of the level's entries is struck out. */
static int32_t wide_pairs_own(const grid *g, const grid_level *level, index_range block, pair_stream *out,
                              int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    const int32_t size = block.end - block.begin;
    wide_block b;
    wide_find_keys(&b, &e, level, block);
    count = wide_find_runs(&b, g, level, block, out, count);
    b.vector_count = 0;
    for (int32_t k = 0; k < size; k += LANE_COUNT)
        b.vectors[b.vector_count++] = (uint16_t)k;
    for (size_t away = 1; b.vector_count > 0 && count >= 0; away++)
        count = wide_free_stream(out, wide_pairs_beside(&b, away, out, count));
    return count < 0 ? count : wide_pairs_in_runs(&b, size, g, out, count);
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

/* For each of a block of queries, the cells that it has yet to look in. */
typedef struct wide_reaches {
    uint32_t keys[QUERY_BLOCK], widths[QUERY_BLOCK], rows[QUERY_BLOCK];
} wide_reaches;

GRAZE_INLINE lanes_int wide_cell_within(lanes coordinate, float scale, uint32_t shift, int32_t low, int32_t high)
{
    lanes_int cell = lanes_int_add(wide_cell(coordinate, lanes_set(scale)), lanes_int_set(shift));
    return lanes_int_min(lanes_int_max(cell, lanes_int_set((uint32_t)low)), lanes_int_set((uint32_t)high));
}

/* A query off the level's edge looks in the cells at that edge, and finds nothing. Those with too many rows are done
 * with here. Returns the new count of the stream, or -1. */
GRAZE_INLINE int32_t wide_find_reaches(wide_reaches *reaches, wide_block *b, const grid *g, const grid_level *level,
                                       index_range block, pair_stream *out, int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    const wide_keying keying = wide_keying_of(level);
    const cell_range all = level->whole.cells;
    const lanes_int one = lanes_int_set(1);
    for (int32_t k = 0; k < block.end - block.begin; k += LANE_COUNT) {
        const lanes_box box = wide_copy_entries(b, k, &e, block.begin + k);
        lanes_int min_x = wide_cell_within(box.min.x, level->scale.x, UINT32_MAX, all.min_x, all.max_x);
        lanes_int min_y = wide_cell_within(box.min.y, level->scale.y, UINT32_MAX, all.min_y, all.max_y);
        lanes_int max_x = wide_cell_within(box.max.x, level->scale.x, 0, all.min_x, all.max_x);
        lanes_int max_y = wide_cell_within(box.max.y, level->scale.y, 0, all.min_y, all.max_y);
        lanes_int present = lanes_and(lanes_at_most(box.min.x, box.max.x), lanes_below(block.end - block.begin - k));
        lanes_int rows = lanes_and(present, lanes_int_add(lanes_int_sub(max_y, min_y), one));
        lanes_int is_tall = lanes_int_less(lanes_int_set(QUERY_ROWS), rows);
        lanes_int_store(reaches->keys + k, wide_key(&keying, min_x, min_y));
        lanes_int_store(reaches->widths + k, lanes_int_add(lanes_int_sub(max_x, min_x), one));
        lanes_int_store(reaches->rows + k, lanes_and_not(rows, is_tall));
        for (uint32_t tall = lanes_bits(is_tall); GRAZE_UNLIKELY(tall); tall &= tall - 1)
            if ((count = wide_query_cells(g, level, block.begin + k + lowest_bit(tall), out, count)) < 0)
                return -1;
    }
    return count;
}

/* Makes each query's next row its run. Returns whether any has more rows. */
GRAZE_INLINE bool wide_take_rows(wide_reaches *reaches, wide_block *b, int32_t size, const grid *g,
                                 const grid_level *level)
{
    const uint32_t *starts = g->starts + level->table;
    const lanes_int zero = lanes_int_set(0), stride = lanes_int_set(level->stride);
    lanes_int most = zero;
    for (int32_t k = 0; k < size; k += LANE_COUNT) {
        lanes_int rows = lanes_int_load(reaches->rows + k), has_row = lanes_int_less(zero, rows);
        lanes_int key = lanes_and(has_row, lanes_int_load(reaches->keys + k));
        lanes_int_store(b->starts + k, key);
        lanes_int_store(b->lengths + k, lanes_int_add(key, lanes_and(has_row, lanes_int_load(reaches->widths + k))));
        lanes_int_store(reaches->keys + k, lanes_int_add(key, stride));
        lanes_int_store(reaches->rows + k, lanes_int_add(rows, has_row));
        most = lanes_int_max(most, rows);
    }
    for (int32_t k = 0; k < size; k += LANE_COUNT) {
        lanes_int start = lanes_int_gather(starts, b->starts + k), end = lanes_int_gather(starts, b->lengths + k);
        lanes_int_store(b->starts + k, start);
        lanes_int_store(b->lengths + k, lanes_int_sub(end, start));
    }
    return lanes_bits(lanes_int_less(lanes_int_set(1), most)) != 0;
}

/* Does the long runs of a block, which filters may shorten. Returns the new count of the stream, or -1. */
GRAZE_INLINE int32_t wide_pairs_in_long_runs(wide_block *b, int32_t size, const grid *g, const grid_level *level,
                                             pair_stream *out, int32_t count)
{
    const wide_entries own = wide_block_entries(b);
    for (int32_t k = 0; k < size; k += LANE_COUNT) {
        uint32_t bits = lanes_bits(lanes_int_less(lanes_int_set(2 * SHORT_RUN - 1), lanes_int_load(b->lengths + k)));
        for (; GRAZE_UNLIKELY(bits) && count >= 0; bits &= bits - 1) {
            const size_t at = (size_t)k + (size_t)lowest_bit(bits);
            const wide_query query = {wide_one_box(&own, at), own.items[at]};
            const index_range run = {(int32_t)b->starts[at], (int32_t)(b->starts[at] + b->lengths[at])};
            b->lengths[at] = 0;
            count = wide_query_filtered(out, count, &query, g, level, run, NULL, 0);
        }
    }
    return count;
}

static int32_t wide_pairs_other(const grid *g, const grid_level *level, index_range block, pair_stream *out,
                                int32_t count)
{
    const int32_t size = block.end - block.begin;
    if (level_wraps(level)) {
        for (int32_t entry = block.begin; entry < block.end && count >= 0; entry++)
            count = wide_query_cells(g, level, entry, out, count);
        return count;
    }
    wide_reaches reaches;
    wide_block b;
    count = wide_find_reaches(&reaches, &b, g, level, block, out, count);
    for (bool has_rows = true; has_rows && count >= 0;) {
        has_rows = wide_take_rows(&reaches, &b, size, g, level);
        count = wide_pairs_in_long_runs(&b, size, g, level, out, count);
        if (count >= 0)
            count = wide_pairs_in_runs(&b, size, g, out, count);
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
    return count == 0 || (count > 0 && wide_hand_on(out, count) == 0);
}
