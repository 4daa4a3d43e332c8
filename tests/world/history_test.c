/* A world's past leaves no mark: not on its lists, not on its hash, and not on its room. */
#include "support/fixture.h"

enum { STATICS = 300, OTHERS = 100 };

static graze_world *world_of_circles(graze_body bodies[STATICS + OTHERS])
{
    graze_world *world = new_world();
    rng random = {1};
    for (int32_t i = 0; i < STATICS + OTHERS; i++) {
        graze_body_def def = crowd_member(&random, 0, 10);
        def.is_static = i < STATICS;
        bodies[i] = add_body(world, def);
    }
    assert_true(updated(world).count > OTHERS);
    return world;
}

static void step_aside(graze_world *world, const graze_body *bodies, int32_t count, float by)
{
    assert_ok(graze_bodies_translate(world, bodies, count, xy(by, 0), NULL));
}

/* Nine is a few for the index, and the other counts make it merge its tiers. */
TEST(static_bodies_that_were_moved_away_and_back_leave_no_mark)
{
    const int32_t counts[] = {9, 70, STATICS};
    for (int32_t k = 0; k < 2 * COUNT_OF(counts); k++) {
        graze_body bodies[STATICS + OTHERS];
        graze_world *plain = world_of_circles(bodies), *travelled = world_of_circles(bodies);
        graze_transform homes[STATICS];
        for (int32_t i = 0; i < counts[k / 2]; i++) {
            graze_body_info info;
            assert_ok(graze_body_get_info(travelled, bodies[i], &info));
            homes[i] = info.transform;
            move_to(travelled, bodies[i], 100, (float)i);
        }
        if (k % 2)
            updated(travelled);
        for (int32_t i = 0; i < counts[k / 2]; i++)
            assert_ok(graze_body_set_transform(travelled, bodies[i], homes[i]));
        if (k % 2)
            updated(travelled);
        for (int frame = 0; frame < 3; frame++) {
            assert_int_equal(graze_world_hash(travelled), graze_world_hash(plain));
            step_aside(plain, bodies + STATICS, OTHERS >> 2 * frame, 0.3f);
            step_aside(travelled, bodies + STATICS, OTHERS >> 2 * frame, 0.3f);
            updated(plain);
            updated(travelled);
            assert_int_equal(world_digest(travelled), world_digest(plain));
        }
        graze_world_destroy(plain);
        graze_world_destroy(travelled);
    }
}

TEST(making_each_body_fast_in_turn_stays_within_a_reserve_for_four)
{
    enum { BODIES = 1000 };
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    assert_ok(graze_world_reserve(world, &(graze_capacity){.bodies = BODIES, .movers = 4}));
    const int64_t reserved = heap.allocations;
    graze_body bodies[BODIES];
    for (int32_t i = 0; i < BODIES; i++)
        bodies[i] = add_circle(world, 3 * (float)i, 0, 1);
    for (int32_t i = 0; i < BODIES; i++) {
        assert_ok(graze_body_set_fast(world, bodies[i], true));
        move_to(world, bodies[i], 3 * (float)i, 10);
        assert_ok(graze_world_update(world));
        assert_ok(graze_body_set_fast(world, bodies[i], false));
    }
    assert_invariants(world);
    assert_int_equal(heap.allocations, reserved);
    graze_world_destroy(world);
}

TEST(each_of_a_ring_of_snapshots_goes_on_as_the_world_did)
{
    enum { RING = 8, FRAMES = 3 * RING };
    graze_body bodies[STATICS + OTHERS];
    graze_world *world = world_of_circles(bodies), *ring[RING];
    for (int32_t i = 0; i < RING; i++)
        ring[i] = new_world();
    uint64_t digests[FRAMES];
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        assert_ok(graze_world_copy(ring[frame % RING], world));
        step_aside(world, bodies + 16 * (ptrdiff_t)frame, 10, 0.4f);
        updated(world);
        digests[frame] = world_digest(world);
    }
    for (int32_t first = FRAMES - 1; first >= FRAMES - RING; first--) {
        assert_ok(graze_world_copy(world, ring[first % RING]));
        for (int32_t frame = first; frame < FRAMES; frame++) {
            step_aside(world, bodies + 16 * (ptrdiff_t)frame, 10, 0.4f);
            updated(world);
            assert_int_equal(world_digest(world), digests[frame]);
        }
        graze_world_destroy(ring[first % RING]);
    }
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(static_bodies_that_were_moved_away_and_back_leave_no_mark),
        cmocka_unit_test(making_each_body_fast_in_turn_stays_within_a_reserve_for_four),
        cmocka_unit_test(each_of_a_ring_of_snapshots_goes_on_as_the_world_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
