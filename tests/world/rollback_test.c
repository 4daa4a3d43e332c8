/* Saving a world, going back to it, and the hash that tells two worlds apart. */
#include "support/fixture.h"

static graze_body add_floor(graze_world *world)
{
    graze_body_def def = graze_default_body();
    graze_tiles_def tiles = {.columns = 100, .rows = 30, .tile_size = {1, 1}};
    graze_body map = {0, 0};
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    for (int32_t column = 0; column < tiles.columns; column++)
        assert_ok(graze_body_set_tile(world, map, column, 0, 1));
    return map;
}

static graze_body fill_level(graze_world *world)
{
    graze_body map = add_floor(world);
    rng random = {1};
    for (int32_t i = 0; i < 300; i++) {
        graze_body_def def = crowd_member(&random, i, 12);
        def.is_static = i % 4 == 0, def.is_fast = i % 50 == 1;
        add_body(world, def);
    }
    updated(world);
    return map;
}

/* The digest covers the new handles too. */
static uint64_t play(graze_world *world, graze_body map)
{
    rng random = {2};
    uint64_t digest = 0;
    for (int32_t frame = 0; frame < 5; frame++) {
        for (graze_body body = map; graze_world_next_body(world, &body);)
            if (rng_below(&random, 10) == 0)
                assert_ok(graze_body_destroy(world, body));
        for (int32_t i = 0; i < 30; i++) {
            graze_body body = add_body(world, crowd_member(&random, i, 12));
            digest = scramble(digest + body.index) + body.generation;
        }
        assert_ok(graze_body_set_tile(world, map, frame, 1, 1));
        scatter(world, &random, 12);
        updated(world);
        digest = scramble(digest) ^ world_digest(world);
    }
    return digest;
}

TEST(after_a_restore_all_goes_on_as_the_first_time)
{
    graze_world *world = new_world(), *saved = new_world();
    graze_body map = fill_level(world);
    assert_ok(graze_world_copy(saved, world));
    uint64_t at_save = world_digest(world), first = play(world, map);
    assert_ok(graze_world_copy(world, saved));
    assert_int_equal(world_digest(world), at_save);
    assert_int_equal(play(world, map), first);
    graze_world_destroy(world);
    graze_world_destroy(saved);
}

TEST(a_copy_keeps_its_backend_takes_the_other_options_and_outlives_its_original)
{
    graze_world *world = new_world(), *twin = new_world();
    graze_world *copy = world_from(
        (graze_world_def){.backend = GRAZE_BACKEND_SCALAR, .cell_size = 100, .max_contacts = 1, .skip_touching = true});
    add_floor(copy);
    fill_level(twin);
    graze_body map = fill_level(world);
    assert_ok(graze_world_copy(copy, world));
    graze_world_destroy(world);
    assert_int_equal(graze_world_backend(copy), GRAZE_BACKEND_SCALAR);
    assert_int_equal(play(copy, map), play(twin, map));
    graze_world_destroy(copy);
    graze_world_destroy(twin);
}

TEST(a_warm_copy_does_not_allocate)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap), *saved = world_on(&heap);
    graze_body map = fill_level(world);
    int64_t warm = 0;
    for (int round = 0; round < 6; round++) {
        assert_ok(graze_world_copy(saved, world));
        play(world, map);
        assert_ok(graze_world_copy(world, saved));
        warm = round < 2 ? heap.allocations : warm;
    }
    assert_int_equal(heap.allocations, warm);
    graze_world_destroy(world);
    graze_world_destroy(saved);
    assert_int_equal(heap.bytes, 0);
}

TEST(copying_a_world_onto_itself_changes_nothing)
{
    graze_world *world = new_world();
    fill_level(world);
    uint64_t digest = world_digest(world);
    assert_ok(graze_world_copy(world, world));
    assert_int_equal(world_digest(world), digest);
    graze_world_destroy(world);
}

TEST(a_restore_brings_back_the_dead_and_forgets_the_new)
{
    graze_world *world = new_world(), *saved = new_world(), *empty = new_world();
    graze_body map = add_floor(world);
    assert_ok(graze_world_copy(saved, world));
    graze_body late = add_circle(world, 0, 0, 1);
    assert_ok(graze_body_destroy(world, map));
    assert_ok(graze_world_copy(world, saved));
    uint16_t id = 0;
    assert_ok(graze_body_get_tile(world, map, 99, 0, &id));
    assert_int_equal(id, 1);
    assert_false(graze_body_exists(world, late));
    assert_ok(graze_world_copy(world, empty));
    assert_int_equal(graze_world_hash(world), graze_world_hash(empty));
    graze_world_destroy(world);
    graze_world_destroy(saved);
    graze_world_destroy(empty);
}

static void assert_new_hash(graze_status change, const graze_world *world, uint64_t *last)
{
    assert_ok(change);
    assert_int_not_equal(graze_world_hash(world), *last);
    *last = graze_world_hash(world);
}

TEST(the_hash_follows_all_but_user_data)
{
    graze_world *world = new_world();
    graze_body map = add_floor(world), body = add_box(world, 0, 0, 2, 2);
    uint64_t hash = graze_world_hash(world);
    assert_ok(graze_body_set_user_data(world, body, 7));
    assert_int_equal(graze_world_hash(world), hash);
    assert_new_hash(graze_world_update(world), world, &hash);
    assert_new_hash(graze_body_set_transform(world, body, at_point(xy(nextafterf(1, 2), 1))), world, &hash);
    assert_new_hash(graze_bodies_scale(world, &body, 1, xy(nextafterf(1, 2), 1), 2, NULL), world, &hash);
    assert_new_hash(graze_body_set_shape(world, body, graze_box(1, 2)), world, &hash);
    assert_new_hash(graze_body_set_shape(world, body, graze_rounded(graze_box(1, 2), 1)), world, &hash);
    assert_new_hash(graze_body_set_filter(world, body, 3, UINT64_MAX), world, &hash);
    assert_new_hash(graze_body_set_filter(world, body, 3, UINT64_MAX / 2), world, &hash);
    assert_new_hash(graze_body_set_group(world, body, 1), world, &hash);
    assert_new_hash(graze_body_set_one_way(world, body, xy(0, 1)), world, &hash);
    assert_new_hash(graze_body_set_one_way(world, body, xy(1, 0)), world, &hash);
    assert_new_hash(graze_body_set_static(world, body, true), world, &hash);
    assert_new_hash(graze_body_set_sensor(world, body, true), world, &hash);
    assert_new_hash(graze_body_set_fast(world, body, true), world, &hash);
    assert_new_hash(graze_body_set_disabled(world, body, true), world, &hash);
    assert_new_hash(graze_body_set_tile(world, map, 50, 20, 1), world, &hash);
    assert_new_hash(graze_body_destroy(world, body), world, &hash);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_restore_all_goes_on_as_the_first_time),
        cmocka_unit_test(a_copy_keeps_its_backend_takes_the_other_options_and_outlives_its_original),
        cmocka_unit_test(a_warm_copy_does_not_allocate),
        cmocka_unit_test(copying_a_world_onto_itself_changes_nothing),
        cmocka_unit_test(a_restore_brings_back_the_dead_and_forgets_the_new),
        cmocka_unit_test(the_hash_follows_all_but_user_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
