/* When a world allocates, and what happens when that fails. */
#include "support/fixture.h"

static const graze_vec2 ELBOW[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};

static void fill(graze_world *world, int32_t count, float reach)
{
    rng random = {1};
    for (int32_t i = 0; i < count; i++) {
        graze_body_def def = crowd_member(&random, i, reach);
        def.is_static = i % 5 == 0, def.is_fast = i % 100 == 1;
        add_body(world, def);
    }
}

static void ask_around(graze_world *world)
{
    graze_nearest nearest;
    graze_hit hit;
    int32_t count;
    assert_ok(graze_world_query_aabb(world, (graze_aabb){{-9, -9}, {9, 9}}, NULL, NULL, 0, &count));
    assert_ok(graze_world_query_nearest(world, xy(0, 0), INFINITY, NULL, &nearest, 1, &count));
    assert_ok(graze_world_cast_ray_all(world, xy(-50, 0), xy(100, 3), NULL, &hit, 1, &count));
    assert_ok(graze_world_cast_shape(world, graze_box(1, 1), at_point(xy(-50, 0)), xy(100, 3), NULL, &hit));
}

TEST(a_steady_frame_does_not_allocate)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    fill(world, 2000, 35);
    int64_t warm = 0;
    for (int frame = 0; frame < 40; frame++) {
        rng random = {(uint64_t)frame % 4};
        graze_body first = {0, 0};
        assert_true(graze_world_next_body(world, &first));
        assert_ok(graze_body_destroy(world, first));
        add_body(world, crowd_member(&random, 2, 35));
        scatter(world, &random, 35);
        updated(world);
        warm = frame < 10 ? heap.allocations : warm;
    }
    assert_int_equal(heap.allocations, warm);
    graze_world_destroy(world);
}

TEST(queries_never_allocate)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    fill(world, 2000, 35);
    int64_t before = heap.allocations;
    rng random = {2};
    for (int round = 0; round < 20; round++) {
        ask_around(world);
        scatter(world, &random, 35 * (float)(1 + round));
    }
    assert_int_equal(heap.allocations, before);
    graze_world_destroy(world);
}

/* Stays within a capacity of 1000 bodies, 5000 vertices, 4000 contacts, 30 movers and 2000 sweeps. */
static void play_a_game(graze_world *world)
{
    rng random = {3};
    fill(world, 1000, 25);
    for (int32_t frame = 0; frame < 12; frame++) {
        ask_around(world);
        updated(world);
        for (graze_body body = {0, 0}; graze_world_next_body(world, &body);) {
            graze_move_result moved;
            int32_t count, roll = rng_below(&random, 8);
            assert_ok(graze_body_get_contacts(world, body, NULL, 0, &count));
            if (body.index < 10) {
                assert_ok(graze_body_move_and_slide(world, body, xy(1, -1), &(graze_move_def){.up = {0, 1}}, &moved));
            } else if (roll == 0) {
                assert_ok(graze_body_destroy(world, body));
                add_body(world, crowd_member(&random, frame, 25));
            } else if (roll == 1) {
                assert_ok(graze_body_set_shape(world, body, crowd_member(&random, frame + 1, 0).shape));
            } else if (roll == 2) {
                assert_ok(graze_body_set_static(world, body, frame % 2));
            }
        }
        scatter(world, &random, frame % 3 ? 25 : 5000);
    }
}

TEST(nothing_allocates_after_a_reserve)
{
    for (int tracked = 0; tracked < 2; tracked++) {
        test_heap heap = {0};
        graze_world_def def = graze_default_world();
        def.allocator = test_allocator(&heap), def.track_events = tracked;
        graze_world *world = world_from(def);
        assert_ok(graze_world_reserve(world, &(graze_capacity){1000, 5000, 4000, 30, 2000, 0, 0}));
        int64_t reserved = heap.allocations;
        play_a_game(world);
        assert_int_equal(heap.allocations, reserved);
        graze_world_destroy(world);
    }
}

TEST(a_reserve_holds_again_after_frames_beyond_it)
{
    for (int tracked = 0; tracked < 2; tracked++) {
        test_heap heap = {0};
        graze_world_def def = graze_default_world();
        def.allocator = test_allocator(&heap), def.track_events = tracked;
        graze_world *world = world_from(def);
        assert_ok(graze_world_reserve(world, &(graze_capacity){1000, 5000, 4000, 30, 2000, 0, 0}));
        fill(world, 1000, 25);
        rng random = {4};
        scatter(world, &random, 2);
        assert_true(updated(world).count > 20000);
        scatter(world, &random, 25);
        assert_in_range(updated(world).count, 1, 4000);
        const int64_t grown = heap.allocations;
        for (graze_body body = {0, 0}; graze_world_next_body(world, &body) && body.index < 8;) {
            int32_t count;
            assert_ok(graze_body_get_contacts(world, body, NULL, 0, &count));
            assert_ok(graze_bodies_translate(world, &body, 1, xy(1, 0), NULL));
            updated(world);
            assert_true(graze_world_counters(world).kept_contacts > 0);
        }
        assert_int_equal(heap.allocations, grown);
        graze_world_destroy(world);
    }
}

TEST(every_call_of_a_random_run_survives_each_failed_allocation)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        trial_def def = trial_of("starved", 5 + 12 * (int32_t)seed, seed);
        def.world.track_events = seed % 3 != 0;
        stress_scene fed = *def.scene;
        fed.starves = false;
        uint64_t digest = run_trial(def, 25);
        def.scene = &fed;
        assert_int_equal(digest, run_trial(def, 25));
    }
}

static graze_status make_world(graze_allocator allocator)
{
    graze_world *world = NULL;
    graze_world_def def = {.allocator = allocator};
    graze_status status = graze_world_create(&def, &world);
    assert_true((world != NULL) == (status == GRAZE_OK));
    graze_world_destroy(world);
    return status;
}

static graze_status release_built(graze_status status, graze_compound *const *compound)
{
    assert_true((*compound != NULL) == (status == GRAZE_OK));
    graze_compound_release(*compound);
    return status;
}

static graze_status make_outline(graze_allocator allocator)
{
    graze_compound *out = NULL;
    return release_built(graze_compound_from_outline(ELBOW, (const int32_t[]){6}, 1, &allocator, &out, NULL), &out);
}

static graze_status make_chain(graze_allocator allocator)
{
    graze_compound *out = NULL;
    return release_built(graze_compound_from_chain(ELBOW, 6, GRAZE_CHAIN_CLOSED, &allocator, &out, NULL), &out);
}

static graze_status make_parts(graze_allocator allocator)
{
    graze_shape parts[40];
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = graze_offset(i % 2 ? graze_box(1, 1) : graze_circle(1), xy((float)i, 0));
    graze_compound *out = NULL;
    return release_built(graze_compound_from_shapes(parts, NULL, COUNT_OF(parts), &allocator, &out, NULL), &out);
}

TEST(a_failed_world_or_compound_leaves_nothing_behind)
{
    fail_each_allocation_of(make_world);
    fail_each_allocation_of(make_outline);
    fail_each_allocation_of(make_chain);
    fail_each_allocation_of(make_parts);
}

static void run_in_order(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    for (int32_t i = 0; i < count; i++)
        task(context, i);
}

TEST(an_update_that_is_shared_out_survives_each_failed_allocation)
{
    graze_world_def def = graze_default_world();
    def.thread_count = 4, def.jobs.parallel_for = run_in_order;
    graze_world *reference = new_world();
    fill(reference, 20000, 90);
    uint64_t before = world_digest(reference);
    updated(reference);
    for (int64_t failing = 1;; failing++) {
        test_heap heap = {0};
        def.allocator = test_allocator(&heap);
        graze_world *world = world_from(def);
        fill(world, 20000, 90);
        heap.fail_at = heap.allocations + failing;
        graze_status status = graze_world_update(world);
        if (status != GRAZE_OK) {
            assert_int_equal(status, GRAZE_ERROR_OUT_OF_MEMORY);
            assert_int_equal(world_digest(world), before);
            updated(world);
        }
        assert_int_equal(world_digest(world), world_digest(reference));
        graze_world_destroy(world);
        assert_int_equal(heap.bytes, 0);
        if (heap.allocations < heap.fail_at)
            break;
    }
    graze_world_destroy(reference);
}

TEST(an_update_that_keeps_contacts_and_fails_leaves_the_lists_where_they_are)
{
    graze_status status = GRAZE_ERROR_OUT_OF_MEMORY;
    for (int64_t failing = 1; status != GRAZE_OK; failing++) {
        test_heap heap = {0};
        graze_world *world = world_on(&heap);
        fill(world, 400, 30);
        const graze_contacts before = updated(world);
        const graze_event *began = graze_world_events(world).began;
        for (int32_t i = 0; i < 40; i++)
            add_circle(world, 0, 0, 1);
        heap.fail_at = heap.allocations + failing;
        status = graze_world_update(world);
        const graze_contacts after = graze_world_contacts(world);
        if (status == GRAZE_OK)
            assert_true(graze_world_counters(world).kept_contacts > 0 && after.items != before.items);
        else
            assert_true(after.items == before.items && after.previous == before.previous &&
                        graze_world_events(world).began == began);
        graze_world_destroy(world);
        assert_int_equal(heap.bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_does_not_allocate),
        cmocka_unit_test(queries_never_allocate),
        cmocka_unit_test(nothing_allocates_after_a_reserve),
        cmocka_unit_test(a_reserve_holds_again_after_frames_beyond_it),
        cmocka_unit_test(every_call_of_a_random_run_survives_each_failed_allocation),
        cmocka_unit_test(a_failed_world_or_compound_leaves_nothing_behind),
        cmocka_unit_test(an_update_that_is_shared_out_survives_each_failed_allocation),
        cmocka_unit_test(an_update_that_keeps_contacts_and_fails_leaves_the_lists_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
