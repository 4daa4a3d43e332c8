/* A loaded world is the one that was saved. The model's trials save and load at random moments besides. */
#include "support/saved.h"

#include "support/needs.h"

#include <stdlib.h>
#include <string.h>

static void play(graze_world *world, uint64_t seed)
{
    rng random = {seed};
    for (int32_t frame = 0; frame < 8; frame++) {
        graze_move_result moved;
        const graze_move_def walk = {.up = {0, 1}};
        assert_ok(graze_body_move_and_slide(world, (graze_body){SAMPLE_RIDER, 1}, xy(0.1f, -1), &walk, &moved));
        assert_ok(graze_body_move_and_slide(world, (graze_body){SAMPLE_RAMMED, 1}, xy(0, 0), NULL, &moved));
        for (int32_t i = 0; i < 12; i++) {
            graze_body_def def = crowd_member(&random, i, 4);
            def.transform.position.x += 20.0f * (float)(i % 6);
            add_body(world, def);
        }
        updated(world);
    }
}

TEST(a_loaded_world_goes_on_as_the_saved_one)
{
    graze_world *world = sample_world(graze_default_world());
    saved save = save_of(world);
    graze_world *loaded = load_of(save);
    assert_int_equal(world_digest(loaded), world_digest(world));
    assert_saves_as(loaded, save);
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);) {
        uint64_t before, after;
        assert_ok(graze_body_get_hash(world, body, &before));
        assert_ok(graze_body_get_hash(loaded, body, &after));
        assert_int_equal(after, before);
    }
    free(save.bytes);

    play(world, 1);
    play(loaded, 1);
    assert_true(graze_world_contacts(world).count > 30);
    assert_int_equal(world_digest(loaded), world_digest(world));
    save = save_of(world);
    assert_saves_as(loaded, save);
    free(save.bytes);
    graze_world_destroy(world);
    graze_world_destroy(loaded);
}

TEST(a_load_replaces_all_that_a_world_held)
{
    graze_world_def def = graze_default_world();
    def.track_events = false;
    graze_world *empty = world_from(def), *world = sample_world(def), *snapshot = new_world();
    saved nothing = save_of(empty), sample = save_of(world);
    assert_ok(graze_world_copy(snapshot, world));
    play(world, 2);

    assert_ok(graze_world_load(world, nothing.bytes, nothing.size));
    assert_saves_as(world, nothing);
    assert_int_equal(graze_world_counters(world).bytes, graze_world_counters(empty).bytes);
    assert_same_body(add_circle(world, 0, 0, 1), ((graze_body){0, 1}));
    add_circle(world, 0, 0, 1);
    assert_int_equal(updated(world).count, 1);
    assert_int_equal(graze_world_events(world).began_count, 0);

    assert_ok(graze_world_copy(world, snapshot));
    assert_saves_as(world, sample);
    free(nothing.bytes);
    free(sample.bytes);
    graze_world_destroy(empty);
    graze_world_destroy(world);
    graze_world_destroy(snapshot);
}

static saved save_a_crowd(graze_world_def def)
{
    graze_world *world = sample_world(def);
    rng random = {3};
    for (int32_t i = 0; i < 6000; i++)
        add_body(world, crowd_member(&random, i, 200));
    updated(world);
    saved save = save_of(world);
    graze_backend backend = graze_world_backend(world);
    assert_ok(graze_world_load(world, save.bytes, save.size));
    assert_int_equal(graze_world_backend(world), backend);
    free(save.bytes);
    updated(world);
    save = save_of(world);
    graze_world_destroy(world);
    return save;
}

TEST(the_bytes_are_the_same_on_every_backend_and_thread_count)
{
    graze_world_def def = graze_default_world();
    saved expected = save_a_crowd(def);
    def.thread_count = can_use_threads() ? 3 : 1;
    for (def.backend = GRAZE_BACKEND_SCALAR; def.backend <= GRAZE_BACKEND_WASM; def.backend++) {
        if (!graze_backend_available(def.backend))
            continue;
        saved save = save_a_crowd(def);
        assert_int_equal(save.size, expected.size);
        assert_memory_equal(save.bytes, expected.bytes, save.size);
        free(save.bytes);
    }
    free(expected.bytes);
}

TEST(a_save_writes_each_of_its_bytes_and_no_other_at_any_alignment)
{
    graze_world *world = sample_world(graze_default_world());
    saved save = save_of(world);
    uint8_t *buffer = malloc(save.size + 16);
    for (size_t shift = 1; shift < 8; shift++) {
        const uint8_t paint = shift % 2 ? 0 : 0xFF;
        size_t size = 0;
        memset(buffer, paint, save.size + 16);
        assert_ok(graze_world_save(world, buffer + shift, save.size + 8, &size));
        assert_int_equal(size, save.size);
        assert_memory_equal(buffer + shift, save.bytes, size);
        assert_true(buffer[shift - 1] == paint && buffer[shift + size] == paint);
        assert_ok(graze_world_load(world, buffer + shift, size));
    }
    free(buffer);
    free(save.bytes);
    graze_world_destroy(world);
}

TEST(a_refused_save_writes_nothing)
{
    graze_world *world = sample_world(graze_default_world());
    saved save = save_of(world);
    memset(save.bytes, 0x5A, save.size);
    size_t size = 7;
    assert_int_equal(graze_world_save(world, save.bytes, save.size - 1, &size), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_world_save(world, save.bytes, 0, &size), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_world_save(NULL, save.bytes, save.size, &size), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_save(world, save.bytes, save.size, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(size, 7);
    for (size_t i = 0; i < save.size; i++)
        assert_int_equal(save.bytes[i], 0x5A);
    free(save.bytes);
    graze_world_destroy(world);
}

/* Body i has compound i % kinds. */
static void add_compound_bodies(graze_world *world, int32_t count, int32_t kinds)
{
    for (int32_t i = 0; i < count; i++) {
        graze_compound *compound = NULL;
        graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES] = {{0, 0}, {1, (float)i}};
        graze_shape shape;
        if (i < kinds)
            assert_ok(graze_compound_from_chain(points, 2, 0, NULL, &compound, NULL));
        else
            assert_ok(graze_body_get_shape(world, (graze_body){(uint32_t)(i % kinds), 1}, points, &shape));
        add_body(world, body_at(compound ? graze_compound_shape(compound) : shape, 2 * (float)i, 0));
        graze_compound_release(compound);
    }
}

TEST(a_shared_compound_is_written_once_and_stays_shared)
{
    const int32_t counts[] = {1024, 1025, 3000}, kinds[] = {1024, 1, 1500};
    for (int32_t i = 0; i < COUNT_OF(counts); i++) {
        test_heap heap = {0};
        graze_world *world = world_on(&heap);
        add_compound_bodies(world, counts[i], kinds[i]);
        const test_heap before = heap;
        saved save = save_of(world);
        assert_int_equal(number_at(save.bytes + section_of(save, "COMP") + 4, 4), kinds[i]);
        assert_int_equal(heap.allocations > before.allocations, counts[i] > 1024);
        for (int64_t failing = 1; counts[i] > 1024 && failing <= 2; failing++) {
            heap.fail_at = heap.allocations + failing;
            assert_int_equal(graze_world_save(world, NULL, 0, &save.size), GRAZE_ERROR_OUT_OF_MEMORY);
        }
        assert_int_equal(heap.bytes, before.bytes);

        graze_world *loaded = load_of(save);
        assert_int_equal(graze_world_hash(loaded), graze_world_hash(world));
        assert_saves_as(loaded, save);
        free(save.bytes);
        graze_world_destroy(world);
        graze_world_destroy(loaded);
    }
}

TEST(a_tile_map_is_saved_alike_whether_or_not_it_once_had_flips)
{
    graze_world *world = new_world();
    const graze_body_def def = graze_default_body();
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &(graze_tiles_def){.columns = 9, .rows = 9, .tile_size = {1, 1}},
                                      &map, NULL));
    saved plain = save_of(world);
    assert_ok(graze_body_set_tile_flips(world, map, 8, 8, GRAZE_TILE_FLIP_X));
    assert_ok(graze_body_set_tile_flips(world, map, 8, 8, 0));
    assert_saves_as(world, plain);
    free(plain.bytes);
    graze_world_destroy(world);
}

/* Its hull is the shape, and a star must not pass for convex because it turns left throughout. */
TEST(a_saved_polygon_may_have_its_points_in_any_order)
{
    const graze_vec2 pentagon[] = {{4, 0}, {1, 4}, {-3, 2}, {-3, -2}, {1, -4}};
    graze_world *world = new_world();
    add_body(world, body_at(graze_polygon(pentagon, 5), 0, 0));
    saved save = save_of(world);
    uint8_t *points = save.bytes + save.size - SAVED_TRAILER - 4 - sizeof pentagon, in_order[5][8];
    memcpy(in_order, points, sizeof in_order);
    for (size_t step = 1; step < 5; step++) {
        for (size_t i = 0; i < 5; i++)
            memcpy(points + 8 * i, in_order[i * step % 5], 8);
        reseal(save);
        assert_ok(graze_world_load(world, save.bytes, save.size));
        add_circle(world, -2.75f, 0, 0.125f);
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 1);
        assert_near(contacts.items[0].manifold.depth, 0.375, 1e-6);
    }
    free(save.bytes);
    graze_world_destroy(world);
}

TEST(a_world_keeps_its_reserve_through_a_load)
{
    graze_world *sample = sample_world(graze_default_world());
    saved save = save_of(sample);
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    assert_ok(graze_world_reserve(world, &(graze_capacity){200, 2000, 1000, 8, 8, 8, 0}));
    assert_ok(graze_world_load(world, save.bytes, save.size));
    const int64_t allocations = heap.allocations;
    play(world, 4);
    assert_int_equal(heap.allocations, allocations);
    free(save.bytes);
    graze_world_destroy(sample);
    graze_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

TEST(a_reserve_for_a_crowd_alone_is_kept_through_a_load)
{
    const graze_capacity room = {.crowd = 1000};
    graze_world *world = world_from(graze_default_world());
    saved save = save_of(world);
    assert_ok(graze_world_reserve(world, &room));
    const size_t held = graze_world_counters(world).bytes;
    assert_ok(graze_world_load(world, save.bytes, save.size));
    assert_int_equal(graze_world_counters(world).bytes, held);
    free(save.bytes);
    graze_world_destroy(world);
}

TEST(a_load_that_runs_out_of_memory_loses_nothing)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap), *sample = sample_world(graze_default_world());
    assert_ok(graze_world_reserve(world, &(graze_capacity){40, 100, 40, 8, 8, 8, 0}));
    add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    const graze_contact *contacts = updated(world).items;
    saved before = save_of(world), save = save_of(sample);
    const size_t held = heap.bytes;
    int64_t failing = 1;
    for (;; failing++) {
        heap.fail_at = heap.allocations + failing;
        graze_status status = graze_world_load(world, save.bytes, save.size);
        if (heap.allocations < heap.fail_at) {
            assert_ok(status);
            break;
        }
        assert_int_equal(status, GRAZE_ERROR_OUT_OF_MEMORY);
        assert_int_equal(heap.bytes, held);
        assert_int_equal(graze_world_counters(world).bytes, held);
        assert_ptr_equal(graze_world_contacts(world).items, contacts);
        assert_saves_as(world, before);
    }
    assert_true(failing > 50);
    assert_saves_as(world, save);
    free(before.bytes);
    free(save.bytes);
    graze_world_destroy(sample);
    graze_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

static void assert_goes_on_when_loaded(graze_world *world, graze_body rider)
{
    saved save = save_of(world);
    graze_world *worlds[] = {world, load_of(save)};
    free(save.bytes);
    for (int32_t i = 0; i < 2; i++) {
        graze_move_result moved;
        assert_ok(graze_body_move_and_slide(worlds[i], rider, xy(0, -1), &(graze_move_def){.up = {0, 1}}, &moved));
        assert_vec_near(moved.carried, 0, 0, 0);
        assert_vec_near(moved.position, 3, 0, 2);
    }
    assert_int_equal(graze_world_hash(worlds[1]), graze_world_hash(world));
    graze_world_destroy(worlds[1]);
}

/* The place where it stood is then far outside the floor's shape, and no float holds it in the world. */
TEST(a_ride_stays_finite_and_loads_however_its_floor_is_scaled)
{
    static const float scales[] = {1e15f, 1e30f, 3e38f};
    for (int32_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        graze_world *world = new_world();
        const graze_body floor = add_box(world, -4, -1, 4, 0), rider = add_box(world, 2.5f, 0, 3.5f, 1);
        graze_move_result moved;
        assert_ok(graze_body_move_and_slide(world, rider, xy(0, -1), &(graze_move_def){.up = {0, 1}}, &moved));
        assert_true(moved.on_floor);
        assert_ok(graze_body_set_shape(world, floor, graze_circle(0)));
        const graze_transform vast = {{0, -0.5f}, {1, 0}, {scales[i / 2], scales[i / 2]}};
        assert_ok(graze_body_set_transform(world, floor, vast));
        if (i % 2)
            assert_ok(graze_world_shift_origin(world, xy(1, 0)));
        assert_goes_on_when_loaded(world, rider);
        graze_world_destroy(world);
    }
}

/* Any rounding of the place where it stands is vast in that floor's space. */
TEST(a_ride_on_a_floor_that_is_flattened_to_all_but_nothing_loads)
{
    for (int32_t i = 0; i < 16; i++) {
        graze_world *world = new_world();
        graze_body_def def = body_at(graze_box(1, 1), 3 + 0.013f * (float)i, -1.1f);
        def.transform.scale = xy(1, i % 2 ? 1e-25f : 1e-37f);
        def.transform.rotation = graze_degrees(10);
        add_body(world, def);
        const graze_body rider = add_circle(world, 3, 0, 1);
        graze_move_result moved;
        assert_ok(graze_body_move_and_slide(world, rider, xy(0, -1), &(graze_move_def){.up = {0, 1}}, &moved));
        assert_true(moved.on_floor);
        assert_goes_on_when_loaded(world, rider);
        graze_world_destroy(world);
    }
}

TEST(the_hash_of_a_body_finds_the_one_that_is_out_of_step)
{
    graze_world *world = sample_world(graze_default_world());
    saved save = save_of(world);
    for (graze_body strayed = {0, 0}; graze_world_next_body(world, &strayed);) {
        graze_world *peer = load_of(save);
        assert_ok(graze_bodies_translate(peer, &strayed, 1, xy(0, 1e-4f), NULL));
        for (graze_body body = {0, 0}; graze_world_next_body(world, &body);) {
            uint64_t own, peers;
            assert_ok(graze_body_get_hash(world, body, &own));
            assert_ok(graze_body_get_hash(peer, body, &peers));
            assert_int_equal(own != peers, graze_same_body(body, strayed));
        }
        graze_world_destroy(peer);
    }
    free(save.bytes);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_goes_on_as_the_saved_one),
        cmocka_unit_test(a_load_replaces_all_that_a_world_held),
        cmocka_unit_test(the_bytes_are_the_same_on_every_backend_and_thread_count),
        cmocka_unit_test(a_save_writes_each_of_its_bytes_and_no_other_at_any_alignment),
        cmocka_unit_test(a_refused_save_writes_nothing),
        cmocka_unit_test(a_shared_compound_is_written_once_and_stays_shared),
        cmocka_unit_test(a_tile_map_is_saved_alike_whether_or_not_it_once_had_flips),
        cmocka_unit_test(a_saved_polygon_may_have_its_points_in_any_order),
        cmocka_unit_test(a_world_keeps_its_reserve_through_a_load),
        cmocka_unit_test(a_reserve_for_a_crowd_alone_is_kept_through_a_load),
        cmocka_unit_test(a_load_that_runs_out_of_memory_loses_nothing),
        cmocka_unit_test(a_ride_stays_finite_and_loads_however_its_floor_is_scaled),
        cmocka_unit_test(a_ride_on_a_floor_that_is_flattened_to_all_but_nothing_loads),
        cmocka_unit_test(the_hash_of_a_body_finds_the_one_that_is_out_of_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
