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
static GRAZE_NOINLINE int32_t wide_hand_on(pair_stream *out, int32_t count)
{
    slot_pair *pairs = out->pairs;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int a = lanes_int_load(out->first + i), b = lanes_int_load(out->second + i);
        lanes_int exchange = lanes_and(lanes_int_less(b, a), lanes_xor(a, b));
        lanes_store_halves(pairs + i, lanes_xor(b, exchange), lanes_xor(a, exchange));
    }
    const collision_filter *filters = out->filters;
    int32_t kept = filters ? 0 : count;
    for (int32_t i = 0; filters && i < count; i++) {
        slot_pair pair = pairs[kept] = pairs[i];
        kept += filters_meet(&filters[pair_first(pair)], &filters[pair_second(pair)]);
    }
    return out->take(out, kept) ? 0 : -1;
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

/* What a block of a level's entries has to test. An entry's later partners are in two runs: the rest of its cell with
 * the next cell, and up to three cells of the next row. */
typedef struct wide_block {
    uint32_t keys[QUERY_BLOCK + SHORT_RUN + MAX_LANES];  /* past the level's end, above all others */
    float sides[4][QUERY_BLOCK + SHORT_RUN + MAX_LANES]; /* copies, so that one register leads to them all */
    uint32_t items[QUERY_BLOCK + SHORT_RUN + MAX_LANES];
    uint32_t limits[QUERY_BLOCK + SHORT_RUN +
                    MAX_LANES]; /* the first key past the run beside it; 0 if that is not to be tested */
    uint32_t starts[QUERY_BLOCK + SHORT_RUN + MAX_LANES],
        lengths[QUERY_BLOCK + PACK_STEP]; /* of its run in the next row */
    /* The vectors of entries that have more beside them. */
    uint16_t vectors[QUERY_BLOCK / LANE_COUNT];
    size_t vector_count;
} wide_block;

/* Copies a vector of entries to a place in the block, and returns their boxes. */
GRAZE_INLINE lanes_box wide_copy_entries(wide_block *b, int32_t place, const wide_entries *e, int32_t entry)
{
    const lanes sides[4] = {lanes_load(e->min_x + entry), lanes_load(e->min_y + entry), lanes_load(e->max_x + entry),
                            lanes_load(e->max_y + entry)};
    GRAZE_UNROLL
    for (int side = 0; side < 4; side++)
        lanes_store(b->sides[side] + place, sides[side]);
    lanes_int_store(b->items + place, lanes_int_load(e->items + entry));
    return (lanes_box){{sides[0], sides[1]}, {sides[2], sides[3]}};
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

GRAZE_INLINE wide_entries wide_block_entries(const wide_block *b)
{
    return (wide_entries){b->sides[0], b->sides[1], b->sides[2], b->sides[3], b->items};
}

/* The two loops below call nothing, which leaves them all the registers. So each first makes sure of its room. */
GRAZE_INLINE int32_t wide_free_stream(pair_stream *out, int32_t count)
{
    return count >= PAIR_SLICE ? wide_hand_on(out, count) : count;
}

/* Each lane is an entry, and meets the one so many places on. Keeps the vectors in which any has more to meet.
 * Here and below, all tests come before any packing: base/counting.h says why. */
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

/* Tests the first vector of the runs of some entries, and lists those that have met any. */
static GRAZE_NOINLINE int32_t wide_test_runs(const wide_block *b, const grid *g, uint32_t *queries, int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    uint32_t met[QUERY_BLOCK + PACK_STEP];
    for (size_t i = 0; i < (size_t)count; i++) {
        size_t query = queries[i];
        lanes_box box = {{lanes_set(b->sides[0][query]), lanes_set(b->sides[1][query])},
                         {lanes_set(b->sides[2][query]), lanes_set(b->sides[3][query])}};
        met[i] = lanes_among(lanes_bits(wide_meets(&e, b->starts[query], &box)), b->lengths[query]);
    }
    memset(met + count, 0, PACK_STEP * sizeof *met);
    enum { VECTORS = 4 };
    size_t found = 0;
    for (int32_t i = 0; i < count; i += VECTORS * LANE_COUNT) {
        lanes_int notes[VECTORS];
        uint32_t bits[VECTORS];
        GRAZE_UNROLL
        for (int k = 0; k < VECTORS; k++) {
            lanes_int own = lanes_int_load(met + i + k * LANE_COUNT);
            notes[k] = lanes_or(own, lanes_shift_left(lanes_int_load(queries + i + k * LANE_COUNT), 16));
            bits[k] = lanes_bits(lanes_int_less(lanes_int_set(0), own));
        }
        GRAZE_UNROLL
        for (int k = 0; k < VECTORS; k++) {
            lanes_pack(queries + found, notes[k], bits[k]);
            found += (uint32_t)lanes_count(bits[k]);
        }
    }
    return (int32_t)found;
}

static GRAZE_NOINLINE int32_t wide_add_noted(const wide_block *b, const uint32_t *items, const uint32_t *notes,
                                             int32_t note_count, pair_stream *out, int32_t count)
{
    size_t found = (size_t)count;
    for (size_t i = 0; i < (size_t)note_count; i++) {
        uint32_t bits = notes[i] & 0xFF, query = notes[i] >> 16;
        lanes_int own = lanes_int_set(b->items[query]);
        lanes_pack(out->second + found, lanes_int_load(items + b->starts[query]), bits);
        lanes_int_store(out->first + found, own);
        found += (uint32_t)lanes_count(bits);
    }
    return (int32_t)found;
}

/* Lists the entries that have runs. */
GRAZE_INLINE int32_t wide_list_runs(const wide_block *b, int32_t size, uint32_t *queries)
{
    enum { VECTORS = 4 };
    size_t found = 0;
    lanes_int numbers = lanes_numbers();
    for (int32_t i = 0; i < size; i += VECTORS * LANE_COUNT) {
        uint32_t bits[VECTORS];
        GRAZE_UNROLL
        for (int k = 0; k < VECTORS; k++)
            bits[k] = lanes_bits(lanes_int_less(lanes_int_set(0), lanes_int_load(b->lengths + i + k * LANE_COUNT)));
        GRAZE_UNROLL
        for (int k = 0; k < VECTORS; k++) {
            lanes_pack(queries + found, numbers, bits[k]);
            numbers = lanes_int_add(numbers, lanes_int_set(LANE_COUNT));
            found += (uint32_t)lanes_count(bits[k]);
        }
    }
    return (int32_t)found;
}

/* Takes the first vector off each run. False if none has more. */
GRAZE_INLINE bool wide_shorten_runs(wide_block *b, int32_t size)
{
    lanes_int longest = lanes_int_set(0);
    for (int32_t i = 0; i < size; i += LANE_COUNT)
        longest = lanes_int_max(longest, lanes_int_load(b->lengths + i));
    if (!lanes_bits(lanes_int_less(lanes_int_set(LANE_COUNT), longest)))
        return false;
    for (int32_t i = 0; i < size; i += LANE_COUNT) {
        lanes_int_store(b->lengths + i, lanes_int_sub(lanes_int_load(b->lengths + i), lanes_int_set(LANE_COUNT)));
        lanes_int_store(b->starts + i, lanes_int_add(lanes_int_load(b->starts + i), lanes_int_set(LANE_COUNT)));
    }
    return true;
}

/* Tests each entry of a block against its run. Returns the new count of the stream, or -1. */
static int32_t wide_pairs_in_runs(wide_block *b, int32_t size, const grid *g, pair_stream *out, int32_t count)
{
    memset(b->lengths + size, 0, PACK_STEP * sizeof *b->lengths);
    do {
        uint32_t notes[QUERY_BLOCK + PACK_STEP];
        int32_t note_count = wide_test_runs(b, g, notes, wide_list_runs(b, size, notes));
        for (int32_t first = 0, some; first < note_count && count >= 0; first += some) {
            some = min_int((STREAM_ROOM - MAX_LANES - count) / LANE_COUNT, note_count - first);
            count = wide_free_stream(out, wide_add_noted(b, g->items, notes + first, some, out, count));
        }
    } while (count >= 0 && wide_shorten_runs(b, size));
    return count;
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
            const size_t at = (size_t)(k + lowest_bit(bits));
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
