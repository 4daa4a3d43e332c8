/* A slow, dense crowd takes its pairs from a neighbour list, and must get just what a search would give. */
#include "support/fixture.h"
#include "support/needs.h"

#include <stdlib.h>

static graze_backend backend;

typedef struct heap_of_bodies {
    graze_world *world;
    graze_body *bodies;
    graze_vec2 *velocities;
    int32_t count, listed_frames;
    float reach;
    rng random;
} heap_of_bodies;

static heap_of_bodies pour_heap(graze_world_def def, int32_t count, float speed)
{
    def.backend = backend;
    heap_of_bodies h = {world_from(def),
                        calloc((size_t)count, sizeof *h.bodies),
                        calloc((size_t)count, sizeof *h.velocities),
                        count,
                        0,
                        0.4f * sqrtf((float)count),
                        {(uint64_t)count}};
    for (int32_t i = 0; i < count; i++) {
        h.bodies[i] = add_body(h.world, crowd_member(&h.random, i, h.reach));
        h.velocities[i].x = rng_between(&h.random, -speed, speed);
        h.velocities[i].y = rng_between(&h.random, -speed, speed);
    }
    return h;
}

static void clear_heap(heap_of_bodies *h)
{
    graze_world_destroy(h->world);
    free(h->bodies);
    free(h->velocities);
}

static void creep(heap_of_bodies *h, graze_vec2 drift)
{
    for (int32_t i = 0; i < h->count; i++) {
        graze_body_info info;
        assert_ok(graze_body_get_info(h->world, h->bodies[i], &info));
        if (!info.is_static)
            assert_ok(graze_bodies_translate(h->world, &h->bodies[i], 1, plus(h->velocities[i], drift), NULL));
    }
}

/* A new copy has no list. */
static void update_and_compare(heap_of_bodies *h)
{
    graze_world *searching = new_world();
    assert_ok(graze_world_copy(searching, h->world));
    updated(searching);
    updated(h->world);
    assert_false(world_has_neighbour_list(searching));
    assert_int_equal(world_digest(h->world), world_digest(searching));
    assert_int_equal(graze_world_counters(h->world).candidate_pairs, graze_world_counters(searching).candidate_pairs);
    h->listed_frames += world_has_neighbour_list(h->world);
    graze_world_destroy(searching);
}

TEST(a_heap_that_creeps_or_travels_gets_what_a_search_gives)
{
    const graze_vec2 drifts[] = {{0, 0}, {0.37f, -0.11f}, {-300, 20}};
    for (int32_t k = 0; k < COUNT_OF(drifts); k++) {
        heap_of_bodies h = pour_heap(graze_default_world(), 333, 0.001f);
        for (int frame = 0; frame < 70; frame++) {
            creep(&h, drifts[k]);
            update_and_compare(&h);
        }
        assert_true(h.listed_frames > 20);
        clear_heap(&h);
    }
}

static void disturb(heap_of_bodies *h)
{
    graze_body *body = &h->bodies[rng_below(&h->random, h->count)];
    const graze_body_def def = crowd_member(&h->random, rng_below(&h->random, 4), h->reach);
    switch (rng_below(&h->random, 8)) {
    case 0:
        assert_ok(graze_body_destroy(h->world, *body));
        *body = add_body(h->world, def);
        break;
    case 1:
        assert_ok(graze_body_set_filter(h->world, *body, 1u << rng_below(&h->random, 2),
                                        1u + (uint32_t)rng_below(&h->random, 3)));
        break;
    case 2:
        assert_ok(graze_body_set_static(h->world, *body, rng_below(&h->random, 2)));
        break;
    case 3:
        assert_ok(graze_body_set_margin(h->world, *body, rng_between(&h->random, 0, 0.3f)));
        break;
    case 4:
        assert_ok(graze_body_set_disabled(h->world, *body, rng_below(&h->random, 2)));
        break;
    case 5:
        add_body(h->world, def);
        break;
    default:
        assert_ok(graze_body_set_transform(h->world, *body, def.transform));
    }
}

TEST(bodies_that_leap_or_are_edited_get_what_a_search_gives)
{
    for (int with_statics = 0; with_statics < 2; with_statics++) {
        heap_of_bodies h = pour_heap(graze_default_world(), 600, 0.0005f);
        for (int32_t i = 0; with_statics && i < h.count; i += 4)
            assert_ok(graze_body_set_static(h.world, h.bodies[i], true));
        for (int frame = 0; frame < 120; frame++) {
            /* Now and then it rests, and the update keeps its contacts. */
            if (frame % 31 != 30)
                creep(&h, xy(0, 0));
            disturb(&h);
            update_and_compare(&h);
        }
        assert_true(h.listed_frames > 40);
        clear_heap(&h);
    }
}

TEST(a_rollback_that_moves_a_static_body_ends_the_list)
{
    heap_of_bodies h = pour_heap(graze_default_world(), 300, 0.0005f);
    assert_ok(graze_body_set_static(h.world, h.bodies[0], true));
    graze_world *saved = new_world();
    updated(h.world);
    assert_ok(graze_world_copy(saved, h.world));
    move_to(h.world, h.bodies[0], 100, 0);
    for (int frame = 0; frame < 8; frame++) {
        if (frame == 4)
            assert_ok(graze_world_copy(h.world, saved));
        creep(&h, xy(0, 0));
        update_and_compare(&h);
    }
    assert_true(h.listed_frames > 4);
    graze_world_destroy(saved);
    clear_heap(&h);
}

static void run_backwards(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    while (count-- > 0)
        task(context, count);
}

TEST(a_list_that_is_shared_out_gives_the_same)
{
    graze_world_def def = graze_default_world();
    def.thread_count = 4;
    def.jobs.parallel_for = run_backwards;
    heap_of_bodies h = pour_heap(def, 8000, 0.001f);
    for (int frame = 0; frame < 5; frame++) {
        creep(&h, xy(0, 0));
        disturb(&h);
        update_and_compare(&h);
    }
    assert_true(h.listed_frames > 0);
    clear_heap(&h);
}

TEST(making_a_list_survives_each_failed_allocation_and_stays_within_a_reserve)
{
    for (int64_t failing = 0; failing < 12; failing++) {
        test_heap memory_used = {0};
        graze_world_def def = graze_default_world();
        def.allocator = test_allocator(&memory_used);
        heap_of_bodies h = pour_heap(def, 200, 0.001f);
        if (failing == 0)
            assert_ok(
                graze_world_reserve(h.world, &(graze_capacity){.bodies = 200, .vertices = 1000, .contacts = 800}));
        updated(h.world);
        const int64_t warm = memory_used.allocations;
        memory_used.fail_at = warm + failing;
        for (int frame = 0; frame < 4; frame++) {
            creep(&h, xy(0, 0));
            const uint64_t before = world_digest(h.world);
            if (graze_world_update(h.world) != GRAZE_OK)
                assert_int_equal(world_digest(h.world), before);
            assert_invariants(h.world);
            memory_used.fail_at = memory_used.allocations >= memory_used.fail_at ? 0 : memory_used.fail_at;
            h.listed_frames += world_has_neighbour_list(h.world);
        }
        memory_used.fail_at = 0;
        creep(&h, xy(0, 0));
        update_and_compare(&h);
        assert_true(failing > 0 || (memory_used.allocations == warm && h.listed_frames > 0));
        clear_heap(&h);
        assert_int_equal(memory_used.bytes, 0);
    }
}

int main(int argc, char **argv)
{
    backend = need_backend(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_that_creeps_or_travels_gets_what_a_search_gives),
        cmocka_unit_test(bodies_that_leap_or_are_edited_get_what_a_search_gives),
        cmocka_unit_test(a_rollback_that_moves_a_static_body_ends_the_list),
        cmocka_unit_test(a_list_that_is_shared_out_gives_the_same),
        cmocka_unit_test(making_a_list_survives_each_failed_allocation_and_stays_within_a_reserve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
