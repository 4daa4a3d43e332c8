/* The grid against brute force, on layouts that are bad for grids, on the backend that the argument names. */
#include "backends/kernels.h"
#include "support/needs.h"
#include "support/testing.h"

#include <stdlib.h>

enum { BOXES = 3000 };

static graze_backend tested;

typedef enum layout { EVEN, CROWDS, WALLS, SIZES, TINY_AMONG_BIG, ROW, OUTLIERS, LAYOUT_COUNT } layout;

typedef struct filed {
    memory heap;
    grid grid;
    int32_t even_level; /* the odd boxes are filed first, and the even ones from here on */
    graze_aabb boxes[BOXES];
    kernel_set kernels;
} filed;

static graze_aabb random_box(rng *random, layout kind, int32_t i)
{
    graze_vec2 at, half = {0.5f, 0.5f};
    at.x = rng_between(random, -40, 40), at.y = rng_between(random, -40, 40);
    float size = expf(rng_between(random, -7, 9));
    if (kind == CROWDS)
        at = xy(at.x / 4 + (float)(i / 2 % 5) * 16384, at.y / 4 - (float)(i / 10 % 3) * 50000);
    else if (kind == WALLS && i % 3 > 0)
        at = xy(30 * at.x, 30 * at.y), half = i % 3 == 1 ? xy(300, 0) : xy(0.01f, 300);
    else if (kind == SIZES)
        at = xy(at.x * size, at.y * size), half = xy(size, size / 2);
    else if (kind == TINY_AMONG_BIG)
        half = i % 7 < 2 ? xy(0.01f, 0.01f) : xy(20, 20), at = xy(at.x * 2 * half.x, at.y * 2 * half.x);
    else if (kind == ROW)
        at = xy((float)i, -3);
    else if (kind == OUTLIERS)
        half = xy(1e-4f, 1e-4f),
        at = i % 101 ? xy(at.x * 2e-4f, at.y * 2e-4f) : xy(copysignf(1e9f, at.x), copysignf(1e9f, at.y));
    return (graze_aabb){{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}};
}

static filed *file_boxes(layout kind, graze_backend backend, float cell_size)
{
    filed *f = calloc(1, sizeof *f);
    assert_non_null(f);
    assert_ok(graze_memory_init(&f->heap, NULL));
    f->kernels = graze_kernels(backend);
    rng random = {kind};
    uint32_t items[2][BOXES / 2 + MAX_LANES];
    for (uint32_t i = 0; i < BOXES; i++) {
        f->boxes[i] = random_box(&random, kind, (int32_t)i);
        items[i % 2][i / 2] = i;
    }
    grid_builder builder = {{f->boxes, NULL, NULL}, cell_size,      {NULL, NULL, NULL},
                            &f->kernels.build,      ON_THIS_THREAD, NULL};
    const collision_filter filter = WIDEST_FILTER;
    assert_ok(graze_grid_reserve_scratch(&builder.scratch, &f->heap, BOXES / 2));
    assert_ok(graze_grid_reserve(&f->grid, &f->heap, BOXES, 2 * GRID_BUILD_LEVELS));
    for (int i = 1; i >= 0; i--) {
        f->even_level = array_count(f->grid.levels);
        graze_grid_build(&f->grid, &builder, &(grid_layer){items[i], BOXES / 2, summary_of(&filter)}, 1);
    }
    graze_grid_release_scratch(&builder.scratch, &f->heap);
    return f;
}

static void unfile(filed *f)
{
    graze_grid_release(&f->grid, &f->heap);
    assert_int_equal(f->heap.bytes, 0);
    free(f);
}

static bool boxes_meet(graze_aabb a, graze_aabb b)
{
    return !(a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y);
}

typedef struct pair_tally {
    uint8_t times[BOXES][BOXES];
    slot_pair room[STREAM_ROOM];
} pair_tally;

static bool tally_pairs(pair_stream *stream, int32_t count)
{
    pair_tally *tally = stream->context;
    for (int32_t i = 0; i < count; i++)
        tally->times[pair_second(stream->pairs[i])][pair_first(stream->pairs[i])]++;
    return true;
}

static void check_pairs(layout kind, graze_backend backend, float cell_size)
{
    static pair_tally tally;
    static pair_plan plan;
    memset(&tally, 0, sizeof tally);
    filed *f = file_boxes(kind, backend, cell_size);
    int32_t pairs = 0, wrong = 0;
    graze_grid_plan_pairs(&plan, &f->grid, NULL, f->even_level);
    assert_true(graze_grid_find_pairs(&plan, (index_range){0, plan.query_count}, f->kernels.pairs,
                                      &(pair_stream){.pairs = tally.room, .take = tally_pairs, .context = &tally}));
    for (int32_t a = 0; a < BOXES; a++) {
        for (int32_t b = 0; b <= a; b++) {
            bool due = a != b && !(a & b & 1) && boxes_meet(f->boxes[a], f->boxes[b]);
            wrong += tally.times[a][b] != due, pairs += due;
        }
    }
    assert_int_equal(wrong, 0);
    assert_true(pairs > 100);
    unfile(f);
}

TEST(each_pair_comes_once)
{
    for (int i = 0; i < 2 * LAYOUT_COUNT; i++) {
        layout kind = (layout)(i / 2);
        float cell_size = i % 2 ? 0.001f : 0;
        check_pairs(kind, tested, cell_size);
    }
}

static bool tally_entry(void *context, uint32_t item, graze_aabb box)
{
    (void)box;
    ((uint8_t *)context)[item]++;
    return true;
}

static bool is_swept_over(graze_aabb box, graze_vec2 step, graze_aabb other)
{
    long double x[2] = {((long double)other.min.x - box.max.x) / step.x,
                        ((long double)other.max.x - box.min.x) / step.x};
    long double y[2] = {((long double)other.min.y - box.max.y) / step.y,
                        ((long double)other.max.y - box.min.y) / step.y};
    return fmaxl(fmaxl(fminl(x[0], x[1]), fminl(y[0], y[1])), 0) <=
           fminl(fminl(fmaxl(x[0], x[1]), fmaxl(y[0], y[1])), 1);
}

static bool tally_item(void *tallies, uint32_t item)
{
    return tally_entry(tallies, item, EMPTY_BOX);
}

static double distance_between(graze_aabb a, graze_aabb b)
{
    return hypot(fmax(fmax((double)a.min.x - b.max.x, (double)b.min.x - a.max.x), 0),
                 fmax(fmax((double)a.min.y - b.max.y, (double)b.min.y - a.max.y), 0));
}

TEST(searches_visit_what_they_meet_once)
{
    rng random = {99};
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        filed *f = file_boxes(kind, tested, 0);
        int32_t met = 0, wrong = 0;
        for (int32_t round = 0; round < 300; round++) {
            graze_aabb box = f->boxes[rng_below(&random, BOXES)];
            graze_vec2 goal = f->boxes[rng_below(&random, BOXES)].max;
            box.max = round % 2 ? box.max : box.min;
            graze_vec2 step = {(goal.x - box.min.x) * 1.5f + 1e-5f, (goal.y - box.min.y) * 1.5f + 1e-5f};
            uint8_t still[BOXES] = {0}, swept[BOXES] = {0};
            uint8_t near[BOXES] = {0};
            const double range = hypotf(step.x, step.y) / 8;
            for (const grid_level *level = f->grid.levels; level < f->grid.levels + array_count(f->grid.levels);
                 level++) {
                f->kernels.overlap(&(level_search){&f->grid, level, tally_entry, still}, &level->whole, &box);
                const level_list alone = {&f->grid, 1, {(uint8_t)(level - f->grid.levels)}};
                f->kernels.sweep(&alone, &(swept_box){box, step, 1, false}, tally_item, swept);
                graze_grid_nearest(&(level_search){&f->grid, level, tally_entry, near}, f->kernels.overlap, box,
                                   &range);
            }
            for (int32_t i = 0; i < BOXES; i++) {
                wrong += near[i] > 1 || (distance_between(box, f->boxes[i]) < range && near[i] == 0);
                bool due = is_swept_over(box, step, f->boxes[i]);
                wrong += still[i] != boxes_meet(box, f->boxes[i]) || swept[i] > 1 || swept[i] < due;
                met += due;
            }
        }
        assert_int_equal(wrong, 0);
        assert_true(met > 300);
        unfile(f);
    }
}

/* The work of finding pairs follows how many entries share a cell. */
TEST(no_layout_leaves_the_cells_crowded)
{
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        filed *f = file_boxes(kind, tested, 0);
        const grid *g = &f->grid;
        int64_t mates = 0;
        for (const grid_level *level = g->levels; level < g->levels + array_count(g->levels); level++) {
            for (const uint32_t *start = g->starts + level->table; start < g->starts + level->table + level->key_count;
                 start++)
                mates += (int64_t)(start[1] - start[0]) * (start[1] - start[0]);
        }
        assert_in_range(mates / g->count, 1, 20);
        unfile(f);
    }
}

static void run_backward(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    while (count > 0)
        task(context, --count);
}

/* Counts the entries that are not in the cell of their box, and notes the items. */
static int32_t count_misfiled(const grid *g, const grid_level *level, const graze_aabb *boxes, uint8_t *times)
{
    const uint32_t *starts = g->starts + level->table;
    int32_t wrong = (int32_t)starts[0] != level->first || (int32_t)starts[level->key_count] != level_entries(level).end;
    for (int32_t key = 0; key < level->key_count; key++) {
        for (int32_t entry = (int32_t)starts[key]; entry < (int32_t)starts[key + 1]; entry++) {
            const graze_aabb box = boxes[g->items[entry]], filed_as = grid_box(g, entry);
            const int32_t x = grid_cell(box.min.x, level->scale.x), y = grid_cell(box.min.y, level->scale.y);
            wrong += level_key(level, x, y) != (uint32_t)key || filed_as.min.x != box.min.x ||
                     filed_as.min.y != box.min.y || filed_as.max.x != box.max.x || filed_as.max.y != box.max.y;
            times[g->items[entry]]++;
        }
    }
    return wrong;
}

/* So many are sorted in bands. Those of the second build follow the first's entries. */
TEST(large_levels_file_each_box_once_under_its_cell)
{
    enum { HALF = 70001, ALL = 2 * HALF };
    static graze_aabb boxes[ALL];
    static uint32_t items[HALF + MAX_LANES];
    static uint8_t times[ALL];
    const kernel_set kernels = graze_kernels(tested);
    const collision_filter filter = WIDEST_FILTER;
    const job_system alone = {.thread_count = 1}, shared = {{run_backward, NULL}, NULL, 3};
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        rng random = {kind};
        memory heap;
        grid g = {0};
        grid_builder builder = {.source = {boxes, NULL, NULL}, .kernels = &kernels.build};
        assert_ok(graze_memory_init(&heap, NULL));
        assert_ok(graze_grid_reserve_scratch(&builder.scratch, &heap, HALF));
        assert_ok(graze_grid_reserve(&g, &heap, ALL, 2 * GRID_BUILD_LEVELS));
        for (int32_t first = 0; first < ALL; first += HALF) {
            for (int32_t i = 0; i < HALF; i++) {
                items[i] = (uint32_t)(first + i);
                boxes[first + i] = random_box(&random, kind, i);
            }
            builder.jobs = first == 0 ? &alone : &shared;
            graze_grid_build(&g, &builder, &(grid_layer){items, HALF, summary_of(&filter)}, 1);
        }
        memset(times, 0, sizeof times);
        int32_t wrong = 0;
        for (int32_t level = 0; level < array_count(g.levels); level++)
            wrong += count_misfiled(&g, &g.levels[level], boxes, times);
        for (int32_t i = 0; i < ALL; i++)
            wrong += times[i] != 1;
        assert_int_equal(wrong, 0);
        graze_grid_release_scratch(&builder.scratch, &heap);
        graze_grid_release(&g, &heap);
    }
}

int main(int argc, char **argv)
{
    tested = need_backend(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pair_comes_once),
        cmocka_unit_test(searches_visit_what_they_meet_once),
        cmocka_unit_test(no_layout_leaves_the_cells_crowded),
        cmocka_unit_test(large_levels_file_each_box_once_under_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
