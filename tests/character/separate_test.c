/* Pushing a crowd apart: who moves, how far, and when it rests. */
#include "support/fixture.h"

/* A sixty-fourth of a unit circle's radius, and rounding: the gap that bodies are parted to. */
#define GAP 0.016

static graze_separate_result separated(graze_world *world, const graze_separate_def *def)
{
    graze_separate_result result;
    assert_ok(graze_world_separate(world, def, &result));
    return result;
}

static void come_to_rest(graze_world *world, int32_t most_calls)
{
    while (separated(world, NULL).overlaps > 0)
        assert_true(most_calls-- > 0);
}

TEST(two_equal_bodies_share_the_move)
{
    graze_world *world = new_world();
    graze_body a = add_circle(world, 0, 0, 1), b = add_circle(world, 1.5f, 0, 1);
    graze_separate_result result = separated(world, NULL);
    assert_true(result.overlaps == 1 && result.moved == 2 && result.stuck == 0);
    assert_near(result.depth, 0.5, 1e-6);
    assert_vec_near(position_of(world, a), -0.25 - GAP / 2, 0, 1e-3);
    assert_vec_near(position_of(world, b), 1.75 + GAP / 2, 0, 1e-3);
    assert_int_equal(updated(world).count, 0);
    graze_world_destroy(world);
}

TEST(the_lighter_body_gives_way)
{
    static const float weights[] = {3, 1 / 3.0f, INFINITY, FLT_MAX, 1e-40f}, shares[] = {0.25f, 0.75f, 0, 0, 1};
    for (int32_t i = 0; i < COUNT_OF(weights); i++) {
        graze_world *world = new_world();
        graze_body a = add_circle(world, 0, 0, 1), b = add_circle(world, 1.5f, 0, 1);
        assert_ok(graze_body_set_weight(world, a, weights[i]));
        separated(world, NULL);
        assert_vec_near(position_of(world, a), -(0.5 + GAP) * shares[i], 0, 1e-3);
        assert_vec_near(position_of(world, b), 1.5 + (0.5 + GAP) * (1 - shares[i]), 0, 1e-3);
        graze_world_destroy(world);
    }
}

TEST(bodies_that_would_have_no_solid_contact_stay)
{
    enum { IMMOVABLE, SENSOR, DISABLED, MASKED, GROUPED, ONE_WAY, ONLY_NEAR, TOUCHING, CASES };
    for (int32_t i = 0; i < CASES; i++) {
        graze_world *world = new_world();
        graze_body_def def = body_at(graze_box(1, 1), 0, 0);
        def.weight = i == IMMOVABLE ? INFINITY : 0;
        def.group = i == GROUPED;
        add_body(world, def);
        def.transform.position.x = i == ONLY_NEAR ? 2.1f : (i == TOUCHING ? 2.0f : 1.0f);
        def.is_sensor = i == SENSOR;
        def.is_disabled = i == DISABLED;
        def.mask = i == MASKED ? 2 : 1;
        def.one_way.x = i == ONE_WAY ? -1 : 0;
        def.margin = 1;
        add_body(world, def);
        uint64_t before = graze_world_hash(world);
        assert_int_equal(separated(world, NULL).overlaps, 0);
        assert_int_equal(graze_world_hash(world), before);
        graze_world_destroy(world);
    }
}

TEST(no_body_goes_further_than_the_longest_move)
{
    graze_world *world = new_world();
    graze_body a = add_circle(world, 0, 0, 1);
    add_circle(world, 0.5f, 0, 1);
    separated(world, &(graze_separate_def){.max_distance = 0.125f});
    assert_vec_near(position_of(world, a), -0.125, 0, 1e-6);
    graze_world_destroy(world);
}

static float depth_left_in_a_row(int32_t iterations)
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 12; i++)
        add_circle(world, 1.9f * (float)i, 0, 1);
    separated(world, &(graze_separate_def){.iterations = iterations});
    float depth = separated(world, NULL).depth;
    graze_world_destroy(world);
    return depth;
}

TEST(more_iterations_leave_less_overlap)
{
    assert_true(depth_left_in_a_row(8) < depth_left_in_a_row(1));
    assert_true(depth_left_in_a_row(GRAZE_MAX_SEPARATE_ITERATIONS) == 0);
}

TEST(bodies_on_one_spot_part_into_a_heap_and_rest)
{
    const graze_shape shapes[] = {graze_circle(0.5f), graze_box(0.5f, 0.5f),
                                  graze_capsule(xy(0, -0.3f), xy(0, 0.3f), 0.3f)};
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        graze_world *world = new_world();
        for (int32_t k = 0; k < 100; k++)
            add_body(world, body_at(shapes[i], 3, 3));
        come_to_rest(world, 200);
        assert_int_equal(updated(world).count, 0);
        for (graze_body body = {0, 0}; graze_world_next_body(world, &body);)
            assert_vec_near(position_of(world, body), 3, 3, 12);
        graze_world_destroy(world);
    }
}

static void fill_crowd(graze_world *world, int32_t count)
{
    rng random = {5};
    for (int32_t i = 0; i < count; i++) {
        graze_body_def def = crowd_member(&random, i, 0.7f * sqrtf((float)count));
        def.is_static = i % 25 == 0;
        add_body(world, def);
    }
}

static void count_tasks(void *user, graze_task *task, void *context, int32_t count)
{
    *(int32_t *)user += count;
    while (count-- > 0)
        task(context, count);
}

TEST(a_crowd_at_rest_does_no_work_until_it_is_disturbed)
{
    int32_t tasks = 0;
    graze_world_def def = graze_default_world();
    def.thread_count = 2;
    def.jobs = (graze_jobs){count_tasks, &tasks};
    graze_world *world = world_from(def);
    fill_crowd(world, 3000);
    come_to_rest(world, 300);
    updated(world);
    assert_true(tasks > 0);
    tasks = 0;
    assert_int_equal(separated(world, NULL).moved, 0);
    updated(world);
    assert_int_equal(graze_world_counters(world).awake_bodies, 0);
    graze_vec2 spot = position_of(world, (graze_body){1, 1});
    add_circle(world, spot.x, spot.y, 0.1f);
    assert_in_range(separated(world, NULL).moved, 1, 20);
    assert_int_equal(tasks, 0);
    graze_world_destroy(world);
}

static uint64_t hash_of_separated_crowd(graze_world_def def)
{
    graze_world *world = world_from(def);
    fill_crowd(world, 6000);
    for (int32_t i = 0; i < 3; i++)
        assert_true(separated(world, NULL).moved > 1000);
    uint64_t hash = graze_world_hash(world);
    graze_world_destroy(world);
    return hash;
}

TEST(every_backend_and_thread_count_gives_the_same_bits)
{
    graze_world_def def = graze_default_world();
    const uint64_t due = hash_of_separated_crowd(def);
    int32_t tasks = 0;
    def.jobs = (graze_jobs){count_tasks, &tasks};
    for (def.backend = GRAZE_BACKEND_SCALAR; def.backend <= GRAZE_BACKEND_WASM; def.backend++) {
        def.thread_count = 1 + (int32_t)def.backend;
        if (graze_backend_available(def.backend))
            assert_int_equal(hash_of_separated_crowd(def), due);
    }
    assert_true(tasks > 0);
}

/* A pair of boxes sends the pairs after it through the whole narrow phase, which circles alone do without. */
TEST(circles_part_the_same_with_other_shapes_among_their_slots)
{
    enum { COUNT = 600, EVERY = 20 };
    graze_world *worlds[2] = {new_world(), new_world()};
    graze_body circles[2][COUNT];
    for (int32_t w = 0; w < 2; w++) {
        rng random = {7};
        for (int32_t i = 0; i < COUNT; i++) {
            for (int32_t k = 0; w == 1 && i % EVERY == 0 && k < 2; k++)
                add_body(worlds[w], body_at(graze_box(1, 1), 100 + (float)i, 2.05f * (float)k));
            graze_body_def def = crowd_member(&random, i, 8);
            def.shape = graze_circle(0.3f + 0.05f * (float)(i % 5));
            def.weight = (float)(1 + i % 3);
            circles[w][i] = add_body(worlds[w], def);
        }
        assert_true(separated(worlds[w], NULL).moved > COUNT / 2);
    }
    for (int32_t i = 0; i < COUNT; i++) {
        const graze_vec2 due = position_of(worlds[0], circles[0][i]);
        assert_vec_near(position_of(worlds[1], circles[1][i]), due.x, due.y, 0);
    }
    graze_world_destroy(worlds[0]);
    graze_world_destroy(worlds[1]);
}

/* Links that share a body must not be relaxed side by side, or one's push on it would be lost. */
TEST(a_body_takes_the_push_of_each_of_its_many_neighbours)
{
    enum { COUNT = 13 };
    for (int32_t hub = 0; hub < COUNT; hub++) {
        graze_world *world = new_world();
        graze_body bodies[COUNT];
        graze_vec2 before = {0, 0}, after = {0, 0};
        for (int32_t i = 0; i < COUNT; i++) {
            const graze_rotation turn = graze_radians(0.25f * (float)i);
            const graze_vec2 at = i == hub ? xy(0, 0) : xy(5 * turn.cosine, 5 * turn.sine);
            bodies[i] = add_circle(world, at.x, at.y, i == hub ? 4.7f : 0.5f);
            before = xy(before.x + at.x, before.y + at.y);
        }
        assert_int_equal(separated(world, NULL).overlaps, COUNT - 1);
        for (int32_t i = 0; i < COUNT; i++)
            after = xy(after.x + position_of(world, bodies[i]).x, after.y + position_of(world, bodies[i]).y);
        assert_vec_near(after, before.x, before.y, 1e-4);
        graze_world_destroy(world);
    }
}

TEST(a_reserved_crowd_allocates_nothing)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    assert_ok(graze_world_reserve(world, &(graze_capacity){.bodies = 500, .vertices = 2500, .crowd = 500}));
    int64_t reserved = heap.allocations;
    fill_crowd(world, 500);
    come_to_rest(world, 300);
    assert_int_equal(heap.allocations, reserved);
    graze_world_destroy(world);
}

TEST(a_refused_call_changes_nothing)
{
    graze_world *world = new_world();
    graze_body body = add_circle(world, 0, 0, 1);
    for (int32_t i = 0; i < 1500; i++)
        add_circle(world, 0, 0, 1);
    uint64_t before = graze_world_hash(world);
    graze_separate_result result = {.moved = -1};
    const struct {
        graze_separate_def def;
        graze_status due;
    } cases[] = {{{-1, 0}, GRAZE_ERROR_ARGUMENT},
                 {{GRAZE_MAX_SEPARATE_ITERATIONS + 1, 0}, GRAZE_ERROR_OUT_OF_RANGE},
                 {{0, -1}, GRAZE_ERROR_ARGUMENT},
                 {{0, NAN}, GRAZE_ERROR_NOT_FINITE},
                 {{0, 0}, GRAZE_ERROR_OUT_OF_RANGE}}; /* over a million pairs on one spot */
    for (int32_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(graze_world_separate(world, &cases[i].def, &result), cases[i].due);
    assert_int_equal(graze_world_separate(NULL, NULL, &result), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_set_weight(world, body, -1), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_set_weight(world, body, NAN), GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(graze_world_hash(world), before);
    assert_int_equal(result.moved, -1);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_equal_bodies_share_the_move),
        cmocka_unit_test(the_lighter_body_gives_way),
        cmocka_unit_test(bodies_that_would_have_no_solid_contact_stay),
        cmocka_unit_test(no_body_goes_further_than_the_longest_move),
        cmocka_unit_test(more_iterations_leave_less_overlap),
        cmocka_unit_test(bodies_on_one_spot_part_into_a_heap_and_rest),
        cmocka_unit_test(a_crowd_at_rest_does_no_work_until_it_is_disturbed),
        cmocka_unit_test(every_backend_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(circles_part_the_same_with_other_shapes_among_their_slots),
        cmocka_unit_test(a_body_takes_the_push_of_each_of_its_many_neighbours),
        cmocka_unit_test(a_reserved_crowd_allocates_nothing),
        cmocka_unit_test(a_refused_call_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
