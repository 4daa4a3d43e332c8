/* Each stage of a frame alone, on the state that a real world gives it. Only this file reaches into the engine. */
#include "suite.h"

#include "narrow/pair.h"
#include "world/world.h"

#include <stdlib.h>

/* The poses are checked and stored, and become world vertices and bounds. */
static void transform(bench_state *state, const void *argument)
{
    scene_world loaded = case_load(argument, NULL);
    while (bench_next(state)) {
        double start = tool_seconds();
        scene_world_send_poses(&loaded);
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "bodies", loaded.scene.moving);
    scene_world_destroy(&loaded);
}

static void transform_points(bench_state *state, const void *argument)
{
    int32_t count = ((const bench_case *)argument)->options.count;
    float *x = NEW_ARRAY(float, count), *y = NEW_ARRAY(float, count);
    graze_transform t = graze_pose(1, 2, 0.5f);
    while (bench_next(state)) {
        double start = tool_seconds();
        MUST(graze_transform_points(t, x, y, x, y, count));
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "points", count);
    free(x);
    free(y);
}

static void build_grid(bench_state *state, const void *argument)
{
    scene_world loaded = case_load(argument, NULL);
    index_setting setting = world_index_setting(loaded.world);
    while (bench_next(state)) {
        loaded.world->index.stale = true;
        double start = tool_seconds();
        graze_index_refresh(&loaded.world->index, &setting);
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "bodies", loaded.world->index.active.count);
    bench_counter(state, "levels", loaded.world->index.active.level_count);
    scene_world_destroy(&loaded);
}

/* On the calling thread. */
static void stream_pairs(const graze_world *world, pair_stream *stream)
{
    pair_plan plan;
    int32_t queries = graze_grid_plan_pairs(&plan, &world->index.active, &world->index.settled);
    graze_grid_find_pairs(&plan, (index_range){0, queries}, world->kernels.search, stream);
}

static bool drop_pairs(void *context, uint32_t *first, uint32_t *second, int32_t count)
{
    (void)context, (void)first, (void)second, (void)count;
    return true;
}

static void find_pairs(bench_state *state, const void *argument)
{
    scene_world loaded = case_load(argument, NULL);
    pair_stream stream = {.take = drop_pairs};
    while (bench_next(state)) {
        double start = tool_seconds();
        stream_pairs(loaded.world, &stream);
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "bodies", loaded.scene.moving);
    bench_rate(state, "pairs", (double)graze_world_counters(loaded.world).candidate_pairs);
    scene_world_destroy(&loaded);
}

/* All stages within the same frames, so that their shares hold on a busy machine. An update takes turns at
 * finding pairs and testing them, so the narrow phase is what it takes beyond finding them alone. */
static void split_frame(bench_state *state, const void *argument)
{
    enum { TRANSFORM, GRID, PAIRS, NARROW, STAGE_COUNT, FRAMES = 101 };
    static const char *const names[STAGE_COUNT] = {"transform_us", "grid_us", "pairs_us", "narrow_us"};
    bench_case c = *(const bench_case *)argument;
    c.options.threads = 1; /* as for stream_pairs */
    scene_world loaded = case_load(&c, NULL);
    index_setting setting = world_index_setting(loaded.world);
    pair_stream stream = {.take = drop_pairs};
    while (bench_next(state)) {
        double seconds[STAGE_COUNT][FRAMES], total = 0;
        for (int32_t i = 0; i < FRAMES; i++) {
            scene_advance(&loaded.scene);
            double clock = tool_seconds();
            scene_world_send_poses(&loaded);
            seconds[TRANSFORM][i] = tool_lap(&clock);
            graze_index_refresh(&loaded.world->index, &setting);
            seconds[GRID][i] = tool_lap(&clock);
            MUST(graze_world_update(loaded.world));
            double update = tool_lap(&clock);
            stream_pairs(loaded.world, &stream);
            seconds[PAIRS][i] = tool_lap(&clock);
            seconds[NARROW][i] = update - seconds[PAIRS][i];
        }
        for (int32_t stage = 0; stage < STAGE_COUNT; stage++) {
            double median = tool_median(seconds[stage], FRAMES);
            bench_counter(state, names[stage], 1e6 * median);
            total += median;
        }
        bench_took(state, total);
    }
    scene_world_destroy(&loaded);
}

/* A frame's batches of one kind, as the narrow phase would get them. */
typedef struct batch_list {
    const graze_world *world;
    batch_kind kind;
    pair_batch filling[BATCH_KIND_COUNT];
    pair_batch *full;
    int32_t count, pair_count;
} batch_list;

static void keep_batch(batch_list *list)
{
    list->full[list->count++] = list->filling[list->kind];
    list->pair_count += list->filling[list->kind].count;
    list->filling[list->kind].count = 0;
}

static bool sort_pairs(void *context, uint32_t *first, uint32_t *second, int32_t count)
{
    batch_list *list = context;
    list->world->kernels.sort_pairs(first, second, count, list->filling, NULL);
    for (batch_kind kind = 0; kind < BATCH_KIND_COUNT; kind++)
        if (kind != list->kind)
            list->filling[kind].count = 0;
    if (list->filling[list->kind].count > BATCH_CAPACITY - PAIR_SLICE)
        keep_batch(list);
    return true;
}

static batch_list list_batches(const graze_world *world, batch_kind kind)
{
    int64_t most = graze_world_counters(world).candidate_pairs / (BATCH_CAPACITY - PAIR_SLICE) + 1;
    batch_list list = {.world = world, .kind = kind, .full = NEW_ARRAY(pair_batch, most)};
    stream_pairs(world, &(pair_stream){.take = sort_pairs, .context = &list});
    if (list.filling[kind].count > 0)
        keep_batch(&list);
    return list;
}

typedef void batch_test(const graze_world *world, batch_kind kind, pair_batch *batch, graze_contact *out);

static void test_with_kernel(const graze_world *world, batch_kind kind, pair_batch *batch, graze_contact *out)
{
    batch_input input = {.shapes = world->store.shapes, .generations = world->store.generations};
    world->kernels.collide(&input, kind, batch, out);
}

static void test_exactly(const graze_world *world, batch_kind kind, pair_batch *batch, graze_contact *out)
{
    (void)kind;
    for (int32_t i = 0; i < batch->count; i++) {
        placed_shape a, b;
        graze_body_placed(&world->store, batch->a[i] & PROXY_SLOT, &a);
        graze_body_placed(&world->store, batch->b[i] & PROXY_SLOT, &b);
        graze_child_contact((child){&a, &a.whole}, (child){&b, &b.whole}, &out[i]);
    }
}

static void time_batches(bench_state *state, const bench_case *c, batch_test *test)
{
    scene_world loaded = case_load(c, NULL);
    batch_list list = list_batches(loaded.world, (batch_kind)c->variant);
    if (list.count == 0)
        bench_skip(state, "this scene has no such pairs");
    while (bench_next(state)) {
        graze_contact contacts[BATCH_CAPACITY + 1];
        double start = tool_seconds();
        for (int32_t i = 0; i < list.count; i++) {
            pair_batch batch = list.full[i]; /* a kernel uses it up */
            test(loaded.world, list.kind, &batch, contacts);
        }
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "pairs", list.pair_count);
    free(list.full);
    scene_world_destroy(&loaded);
}

static void narrow(bench_state *state, const void *argument)
{
    time_batches(state, argument, test_with_kernel);
}

/* The way of the general class, and of any pair that its kernel cannot call. */
static void narrow_exact(bench_state *state, const void *argument)
{
    time_batches(state, argument, test_exactly);
}

void add_stage_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"stage/transform_points", transform_points, .counts = {10000}},
        {"stage/transform", transform, ALL_SCENES, .counts = {10000}},
        {"stage/grid", build_grid, ALL_SCENES, .counts = {10000}},
        {"stage/pairs", find_pairs, ALL_SCENES, .counts = {10000}},
        {"stage/split", split_frame, ALL_SCENES, {10000}, .pace = PACE_ONCE},
        {"narrow/circles", narrow, ONLY(SCENE_CIRCLES), {10000}, .variant = BATCH_CIRCLES},
        {"narrow/circle_box", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_CIRCLE_BOX},
        {"narrow/circle_quad", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_CIRCLE_QUAD},
        {"narrow/circle_octagon", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_CIRCLE_OCT},
        {"narrow/aligned_boxes", narrow, ONLY(SCENE_LATTICE), {10000}, .variant = BATCH_RECTS},
        {"narrow/boxes", narrow, ONLY(SCENE_BOXES), {10000}, .variant = BATCH_BOXES},
        {"narrow/quads", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_QUADS},
        {"narrow/quad_octagon", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_QUAD_OCT},
        {"narrow/octagons", narrow, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_OCTS},
        {"narrow/exact_boxes", narrow_exact, ONLY(SCENE_BOXES), {10000}, .variant = BATCH_BOXES},
        {"narrow/exact_octagons", narrow_exact, ONLY(SCENE_MIXED), {10000}, .variant = BATCH_OCTS},
    };
    suite_add(suite, families, COUNT_OF(families));
}
