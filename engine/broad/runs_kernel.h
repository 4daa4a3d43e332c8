/* A block of boxes, each against a short run of its own. Follows stream_kernel.h. */

/* What a block of entries has to test. In its own level, an entry's later partners are in two runs: beside it, the rest
 * of its cell with the next cell, and below it, up to three cells of the next row. In another level it has a run for
 * each row. */
typedef struct wide_block {
    uint32_t keys[QUERY_BLOCK + SHORT_RUN + MAX_LANES];  /* past the level's end, above all others */
    float sides[4][QUERY_BLOCK + SHORT_RUN + MAX_LANES]; /* copies, so that one register leads to them all */
    uint32_t items[QUERY_BLOCK + SHORT_RUN + MAX_LANES];
    uint32_t limits[QUERY_BLOCK + SHORT_RUN +
                    MAX_LANES]; /* the first key past the run beside it; 0 if that is not to be tested */
    uint32_t starts[QUERY_BLOCK + SHORT_RUN + MAX_LANES], lengths[QUERY_BLOCK + PACK_STEP]; /* of its run in one row */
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

GRAZE_INLINE wide_entries wide_block_entries(const wide_block *b)
{
    return (wide_entries){b->sides[0], b->sides[1], b->sides[2], b->sides[3], b->items};
}

/* The loops that pack pairs call nothing, which leaves them all the registers. So this comes between them. */
GRAZE_INLINE int32_t wide_free_stream(pair_stream *out, int32_t count)
{
    return count >= PAIR_SLICE ? wide_hand_on(out, count) : count;
}

/* Tests the first vector of the runs of some entries, and replaces the list by a note for each that has met any:
 * its place in the upper half, and the lanes in the lower. All tests come before any packing: base/counting.h says why.
 */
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
        for (size_t k = 0; k < VECTORS; k++) {
            lanes_int own = lanes_int_load(met + i + k * LANE_COUNT);
            notes[k] = lanes_or(own, lanes_shift_left(lanes_int_load(queries + i + k * LANE_COUNT), 16));
            bits[k] = lanes_bits(lanes_int_less(lanes_int_set(0), own));
        }
        GRAZE_UNROLL
        for (size_t k = 0; k < VECTORS; k++) {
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
        for (size_t k = 0; k < VECTORS; k++)
            bits[k] = lanes_bits(lanes_int_less(lanes_int_set(0), lanes_int_load(b->lengths + i + k * LANE_COUNT)));
        GRAZE_UNROLL
        for (size_t k = 0; k < VECTORS; k++) {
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
