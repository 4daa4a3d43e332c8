/* Finding pairs: one box against a run of entries, one entry a lane. Follows build_kernel.h. */

/* A level's columns, held where no store can alias them. */
typedef struct wide_entries {
    const float *min_x, *min_y, *max_x, *max_y;
    const uint32_t *labels;
} wide_entries;

GRAZE_INLINE wide_entries wide_entries_of(const grid *g)
{
    return (wide_entries){g->min_x, g->min_y, g->max_x, g->max_y, g->labels};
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
    return level->scale.x == 0 || cells.max_y - cells.min_y > level->count / 8 + 2 ||
           cells.max_x - cells.min_x >= level->key_count;
}

/* In a level that wraps, two rows can share a run, and must not both report its entries. */
GRAZE_INLINE lanes_int wide_in_row(const wide_entries *e, size_t i, const grid_level *level, int32_t row)
{
    return lanes_int_equal(wide_cell(lanes_load(e->min_y + i), lanes_set(level->scale.y)),
                           lanes_int_set((uint32_t)row));
}

/* Hands on one slice, and returns how many pairs are left; -1 to stop. */
static GRAZE_NOINLINE int32_t wide_hand_on(pair_stream *out, int32_t count)
{
    uint32_t first[2 * MAX_LANES], second[2 * MAX_LANES];
    memcpy(first, out->first + PAIR_SLICE, sizeof first), memcpy(second, out->second + PAIR_SLICE, sizeof second);
    bool more = out->take(out->context, out->first, out->second, PAIR_SLICE);
    memcpy(out->first, first, sizeof first), memcpy(out->second, second, sizeof second);
    return more ? count - PAIR_SLICE : -1;
}

typedef struct wide_seeker {
    lanes_box box;
    lanes_int label;
} wide_seeker;

GRAZE_INLINE int32_t wide_add_pairs(pair_stream *out, int32_t count, const wide_seeker *seeker, const uint32_t *labels,
                                    uint32_t bits)
{
    lanes_int_store(out->first + count, seeker->label);
    lanes_pack(out->second + count, lanes_int_load(labels), bits);
    return count + lanes_count(bits);
}

/* Returns the new count of the stream, or -1. With `wrapping` set, only entries of `row` count. */
GRAZE_INLINE int32_t wide_seek_run(pair_stream *out, int32_t count, const wide_seeker *seeker, const wide_entries *e,
                                   index_range run, const grid_level *wrapping, int32_t row)
{
    int32_t i = run.begin;
    do {
        lanes_int meets = wide_meets(e, (size_t)i, &seeker->box);
        if (wrapping)
            meets = lanes_and(meets, wide_in_row(e, (size_t)i, wrapping, row));
        count = wide_add_pairs(out, count, seeker, e->labels + i, lanes_bits(meets) & lanes_first(run.end - i));
        if (GRAZE_UNLIKELY(count >= PAIR_SLICE) && (count = wide_hand_on(out, count)) < 0)
            return -1;
    } while ((i += LANE_COUNT) < run.end);
    return count;
}

/* The general case of wide_join_own: long runs, and runs that wrap. */
static GRAZE_NOINLINE int32_t wide_seek_neighbours(const grid *g, const grid_level *level, int32_t entry, uint32_t key,
                                                   pair_stream *out, int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    wide_seeker seeker = {wide_one_box(&e, (size_t)entry), lanes_int_set(e.labels[entry])};
    index_range runs[4];
    wide_runs(level, g->starts + level->table, key, 2, runs);
    wide_runs(level, g->starts + level->table, (key + level->stride - 1) & level->mask, 3, runs + 2);
    runs[0].begin = entry + 1;
    for (int i = 0; i < 4 && count >= 0; i++)
        if (runs[i].begin < runs[i].end)
            count = wide_seek_run(out, count, &seeker, &e, runs[i], NULL, 0);
    return count;
}

/* An entry's later partners are in two runs: the rest of its cell with the next cell, and the three cells
 * of the next row. Each mostly fits one vector. */
static int32_t wide_join_own(const grid *g, const grid_level *level, index_range entries, pair_stream *out,
                             int32_t count)
{
    const wide_entries e = wide_entries_of(g);
    const uint32_t *starts = g->starts + level->table, last_key = (uint32_t)level->key_count - 3;
    wide_keying keying = wide_keying_of(level);
    enum { BLOCK = 256 };
    uint32_t keys[BLOCK + MAX_LANES];
    for (int32_t block = entries.begin; block < entries.end; block += BLOCK) {
        int32_t size = min_int(entries.end - block, BLOCK);
        for (int32_t i = 0; i < size; i += LANE_COUNT) {
            lanes_int x = wide_cell(lanes_load(e.min_x + block + i), lanes_set(level->scale.x));
            lanes_int_store(
                keys + i, wide_key(&keying, x, wide_cell(lanes_load(e.min_y + block + i), lanes_set(level->scale.y))));
        }
        const uint32_t step = level->stride - 1, mask = level->mask;
        for (int32_t i = 0; i < size; i++) {
            uint32_t key = keys[i], below = (key + step) & mask;
            size_t entry = (size_t)block + (size_t)i, next = starts[below];
            uint32_t beside = UINT32_MAX, under = UINT32_MAX;
            if (key <= last_key && below <= last_key)
                beside = starts[key + 2] - (uint32_t)entry - 1, under = starts[below + 3] - (uint32_t)next;
            if (GRAZE_UNLIKELY(beside > LANE_COUNT || under > LANE_COUNT)) {
                if ((count = wide_seek_neighbours(g, level, (int32_t)entry, key, out, count)) < 0)
                    return -1;
                continue;
            }
            wide_seeker seeker = {wide_one_box(&e, entry), lanes_int_set(e.labels[entry])};
            uint32_t first = lanes_bits(wide_meets(&e, entry + 1, &seeker.box)) & lanes_first((int32_t)beside);
            uint32_t second = lanes_bits(wide_meets(&e, next, &seeker.box)) & lanes_first((int32_t)under);
            count = wide_add_pairs(out, count, &seeker, e.labels + entry + 1, first);
            count = wide_add_pairs(out, count, &seeker, e.labels + next, second);
            if (GRAZE_UNLIKELY(count >= PAIR_SLICE) && (count = wide_hand_on(out, count)) < 0)
                return -1;
        }
    }
    return count;
}

GRAZE_INLINE int32_t wide_join_other(const grid_join *join, index_range entries, pair_stream *out, int32_t count,
                                     const bool wraps)
{
    const grid_level level = join->targets->levels[join->target_level];
    const wide_entries seekers = wide_entries_of(join->seekers), e = wide_entries_of(join->targets);
    const uint32_t *starts = join->targets->starts + level.table;
    for (int32_t i = entries.begin; i < entries.end && count >= 0; i++) {
        wide_seeker seeker = {wide_one_box(&seekers, (size_t)i), lanes_int_set(seekers.labels[i])};
        cell_range cells = level_cells_near(&level, grid_box(join->seekers, i), level.whole.cells);
        if (cells.min_x > cells.max_x || cells.min_y > cells.max_y)
            continue;
        if (wide_too_many_cells(&level, cells)) {
            count =
                wide_seek_run(out, count, &seeker, &e, (index_range){level.first, level.first + level.count}, NULL, 0);
            continue;
        }
        for (int32_t row = cells.min_y; row <= cells.max_y && count >= 0; row++) {
            index_range runs[2];
            wide_runs(&level, starts, level_key(&level, cells.min_x, row), (uint32_t)(cells.max_x - cells.min_x + 1),
                      runs);
            count = wide_seek_run(out, count, &seeker, &e, runs[0], wraps ? &level : NULL, row);
            if (wraps && runs[1].begin < runs[1].end && count >= 0)
                count = wide_seek_run(out, count, &seeker, &e, runs[1], &level, row);
        }
    }
    return count;
}

bool LANES_EXPORT(graze_grid_join)(const grid_join *join, index_range entries, pair_stream *out)
{
    const grid_level *level = &join->targets->levels[join->target_level];
    if (join->seekers == join->targets && join->seeker_level == join->target_level)
        out->count = wide_join_own(join->targets, level, entries, out, out->count);
    else if (level_wraps(level))
        out->count = wide_join_other(join, entries, out, out->count, true);
    else
        out->count = wide_join_other(join, entries, out, out->count, false);
    return out->count >= 0;
}
