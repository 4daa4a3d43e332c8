/* Each stage of a frame alone, on the state that a real world gives it. Only this file reaches into the engine. */
#include "suite.h"

#include "contacts/candidates.h"
#include "narrow/manifold.h"
#include "world/world.h"

#include <stdlib.h>

/* The poses are checked and stored, and become world vertices and bounds. */
static void transform(bench_state *state, const void *argument)
{
    scene_world loaded = case_load(argument, NULL);
    while (bench_next(state)) {
        scene_advance(&loaded.scene);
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

/* Returns the first level of the bodies that have moved. */
static int32_t file_moved_bodies(graze_world *world)
{
    const index_setting setting = world_index_setting(world, &world->jobs);
    return graze_index_lift(&world->index, &setting, &world->store.changed[AWAKE]);
}

static void list_sorted_pairs(graze_world *world, int32_t first_level)
{
    pair_list *pairs = &world->contacts.pairs;
    const candidate_search search = {world_bodies(world), &world->jobs, first_level, pairs->fresh,
                                     pairs->room,         pairs->room,  NULL};
    int32_t count = graze_find_candidates(&search).listed;
    const pair_sorter sorter = sorter_for(&search.bodies, &world->jobs);
    graze_sort_pairs(pairs->fresh, pairs->spare, count <= pairs->room ? count : 0, &sorter);
}

typedef enum stage { STAGE_TRANSFORM, STAGE_GRID, STAGE_PAIRS, STAGE_NARROW, STAGE_COUNT } stage;

/* An update finds the bodies filed already, so the narrow phase is what it takes beyond finding their pairs again. */
static void time_stages(scene_world *loaded, double seconds[STAGE_COUNT])
{
    scene_advance(&loaded->scene);
    double clock = tool_seconds();
    scene_world_send_poses(loaded);
    seconds[STAGE_TRANSFORM] = tool_lap(&clock);
    int32_t first_level = file_moved_bodies(loaded->world);
    seconds[STAGE_GRID] = tool_lap(&clock);
    list_sorted_pairs(loaded->world, first_level);
    seconds[STAGE_PAIRS] = tool_lap(&clock);
    MUST(graze_world_update(loaded->world));
    seconds[STAGE_NARROW] = tool_lap(&clock) - seconds[STAGE_PAIRS];
}

static void one_stage(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    scene_world loaded = case_load(c, NULL);
    while (bench_next(state)) {
        double seconds[STAGE_COUNT];
        time_stages(&loaded, seconds);
        bench_took(state, seconds[c->variant]);
    }
    bench_rate(state, "bodies", loaded.scene.moving);
    if (c->variant == STAGE_PAIRS)
        bench_rate(state, "pairs", (double)graze_world_counters(loaded.world).candidate_pairs);
    else
        bench_counter(state, "levels", graze_world_counters(loaded.world).grid_levels);
    scene_world_destroy(&loaded);
}

/* All stages within the same frames, so that their shares hold on a busy machine. */
static void split_frame(bench_state *state, const void *argument)
{
    enum { FRAMES = 101 };
    static const char *const names[STAGE_COUNT] = {"transform_us", "grid_us", "pairs_us", "narrow_us"};
    scene_world loaded = case_load(argument, NULL);
    while (bench_next(state)) {
        double seconds[STAGE_COUNT][FRAMES], total = 0;
        for (int32_t i = 0; i < FRAMES; i++) {
            double frame[STAGE_COUNT];
            time_stages(&loaded, frame);
            for (int32_t k = 0; k < STAGE_COUNT; k++)
                seconds[k][i] = frame[k];
        }
        for (int32_t k = 0; k < STAGE_COUNT; k++) {
            double median = tool_median(seconds[k], FRAMES);
            bench_counter(state, names[k], 1e6 * median);
            total += median;
        }
        bench_took(state, total);
    }
    scene_world_destroy(&loaded);
}

/* A frame's pairs of one kind. Returns how many there are. */
static int32_t list_pairs_of_kind(const graze_world *world, batch_kind kind, slot_pair *out)
{
    const slot_pair *pairs = world->contacts.pairs.settled.pairs;
    const uint32_t *tags = world->store.shapes.tags;
    int32_t count = 0;
    for (int32_t i = 0; i < array_count(pairs); i++) {
        shape_class a = tag_class(tags[pair_first(pairs[i])]), b = tag_class(tags[pair_second(pairs[i])]);
        if (a != CLASS_GENERAL && b != CLASS_GENERAL && batch_kind_of(a, b) == kind)
            out[count++] = pairs[i];
    }
    return count;
}

typedef void pair_test(const graze_world *world, const slot_pair *pairs, int32_t count);

static bool drop_results(void *context, const pair_result *results, int32_t count)
{
    (void)context;
    (void)results;
    (void)count;
    return true;
}

static void test_with_kernel(const graze_world *world, const slot_pair *pairs, int32_t count)
{
    const body_view bodies = world_bodies(world);
    pair_queue queue;
    start_body_queue(&queue, &bodies, drop_results, NULL);
    queue_body_pairs(&queue, &world->store, pairs, count);
    graze_queue_flush(&queue);
}

static void test_exactly(const graze_world *world, const slot_pair *pairs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const piece a = columns_piece(&world->store.shapes, pair_first(pairs[i])),
                    b = columns_piece(&world->store.shapes, pair_second(pairs[i]));
        pair_result result;
        graze_exact_manifold(&a, &b, 0, &result);
    }
}

static void time_pairs(bench_state *state, const bench_case *c, pair_test *test)
{
    scene_world loaded = case_load(c, NULL);
    slot_pair *pairs = NEW_ARRAY(slot_pair, graze_world_counters(loaded.world).candidate_pairs + 1);
    int32_t count = list_pairs_of_kind(loaded.world, (batch_kind)c->variant, pairs);
    if (count == 0)
        bench_skip(state, "this scene has no such pairs");
    while (bench_next(state)) {
        double start = tool_seconds();
        test(loaded.world, pairs, count);
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "pairs", count);
    free(pairs);
    scene_world_destroy(&loaded);
}

static void narrow(bench_state *state, const void *argument)
{
    time_pairs(state, argument, test_with_kernel);
}

/* The way of a pair that is too close for its kernel to call. */
static void narrow_exact(bench_state *state, const void *argument)
{
    time_pairs(state, argument, test_exactly);
}

void add_stage_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"stage/transform_points", transform_points, .counts = {10000}},
        {"stage/transform", transform, ALL_SCENES, .counts = {10000}},
        {"stage/grid", one_stage, ALL_SCENES, {10000}, .variant = STAGE_GRID},
        {"stage/pairs", one_stage, ALL_SCENES, {10000}, .variant = STAGE_PAIRS},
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
