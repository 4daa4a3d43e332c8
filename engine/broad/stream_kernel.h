/* One box against a run of entries, one entry a lane, into a stream of pairs. Follows build_kernel.h. */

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
