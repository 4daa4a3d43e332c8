/* Tile maps: their surfaces, edits, searches and rollback. */
#include "support/testing.h"

#include <math.h>
#include <string.h>

enum { FULL = 1, SLOPE, HALF, LEDGE };

typedef struct tiled {
    graze_world *world;
    graze_body map;
} tiled;

static tiled tiled_open(int32_t columns, int32_t rows, graze_transform at, const graze_world_def *world_def)
{
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}};
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)),
                                     {graze_polygon(slope, 3), {0, 0}, false, 0},
                                     graze_tile_box(xy(0, 0), xy(1, 0.5f)),
                                     {graze_segment(xy(0, 1), xy(1, 1)), {0, 1}, false, 0}};
    graze_body_def def = graze_default_body();
    def.transform = at, def.is_static = true;
    tiled t;
    assert_ok(graze_world_create(world_def, &t.world));
    assert_ok(graze_body_create_tiles(t.world, &def, &(graze_tiles_def){columns, rows, {1, 1}, NULL, kinds, 4, NULL},
                                      &t.map, NULL));
    return t;
}

/* Rows from y = 0 up, each 8 tiles of " #/_-". */
static tiled tiled_from_text(const char *text, graze_transform at)
{
    const char *marks = " #/_-";
    int32_t count = (int32_t)strlen(text);
    tiled t = tiled_open(8, count / 8, at, NULL);
    for (int32_t i = 0; i < count; i++)
        assert_ok(graze_body_set_tile(t.world, t.map, i % 8, i / 8, (uint16_t)(strchr(marks, text[i]) - marks)));
    return t;
}

static graze_contacts contacts_with(const tiled *t, graze_shape shape, graze_transform at)
{
    graze_body_def def = graze_default_body();
    def.shape = shape, def.transform = at;
    graze_body body;
    assert_ok(graze_body_create(t->world, &def, &body));
    assert_ok(graze_world_update(t->world));
    assert_ok(graze_body_destroy(t->world, body));
    return graze_world_contacts(t->world);
}

TEST(a_box_sunk_across_a_seam_is_pushed_up_by_both_tiles)
{
    for (int far = 0; far <= 8000; far += 8000) {
        tiled t = tiled_from_text("########", graze_pose((float)far, (float)far, 0));
        graze_contacts contacts =
            contacts_with(&t, graze_box(0.5f, 0.5f), graze_pose((float)far + 0.625f, (float)far + 1.25f, 0));
        assert_int_equal(contacts.count, 2);
        for (int32_t i = 0; i < 2; i++) {
            assert_int_equal(contacts.items[i].piece_a, i);
            assert_vec_near(contacts.items[i].manifold.normal, 0, 1, 0);
            assert_near(contacts.items[i].manifold.depth, 0.25, 0);
        }
        graze_world_destroy(t.world);
    }
}

TEST(no_contact_with_a_turned_or_mirrored_floor_comes_from_a_seam)
{
    rng random = {5};
    for (int round = 0; round < 60; round++) {
        graze_transform at = graze_pose(round % 2 ? 300 : 0, 0, round % 3 ? rng_between(&random, -3, 3) : 0);
        at.scale.x = round % 4 < 2 ? 1 : -1;
        tiled t = tiled_from_text("################", at);
        for (int i = 0; i < 50; i++) {
            graze_transform hero = at;
            hero.position = graze_transform_point(at, xy(rng_between(&random, 2, 6), rng_between(&random, 1.6f, 2.4f)));
            graze_contacts contacts = contacts_with(&t, i % 2 ? graze_circle(0.5f) : graze_box(0.5f, 0.5f), hero);
            assert_true(contacts.count > 0);
            for (int32_t k = 0; k < contacts.count; k++)
                assert_vec_near(contacts.items[k].manifold.normal, -at.rotation.sine, at.rotation.cosine, 1e-3);
        }
        graze_world_destroy(t.world);
    }
}

TEST(half_of_an_edge_can_be_a_surface)
{
    tiled t = tiled_from_text("___#####", graze_pose(0, 0, 0));
    graze_hit hit;
    assert_ok(graze_world_cast_shape(t.world, graze_box(0.25f, 0.25f), graze_pose(1, 0.75f, 0), xy(4, 0), NULL, &hit));
    assert_int_equal(hit.piece, 3);
    assert_vec_near(hit.normal, -1, 0, 0);
    graze_contacts contacts = contacts_with(&t, graze_box(0.25f, 0.125f), graze_pose(2.8125f, 0.75f, 0));
    assert_int_equal(contacts.count, 1);
    assert_vec_near(contacts.items[0].manifold.normal, -1, 0, 0);
    graze_world_destroy(t.world);
}

TEST(a_buried_shape_gets_flagged_contacts_until_a_tile_is_dug_out)
{
    tiled t = tiled_from_text("########################", graze_pose(0, 0, 0));
    graze_contacts contacts = contacts_with(&t, graze_circle(0.25f), graze_pose(3.5f, 1.375f, 0));
    assert_int_equal(contacts.count, 1);
    assert_int_equal(contacts.items[0].flags, GRAZE_CONTACT_BURIED);
    assert_vec_near(contacts.items[0].manifold.normal, 0, -1, 0);
    assert_ok(graze_body_set_tile(t.world, t.map, 4, 1, 0));
    contacts = contacts_with(&t, graze_circle(0.25f), graze_pose(3.5f, 1.375f, 0));
    assert_int_equal(contacts.items[0].flags, 0);
    assert_vec_near(contacts.items[0].manifold.normal, 1, 0, 0);
    assert_near(contacts.items[0].manifold.depth, 0.75, 0);
    graze_world_destroy(t.world);
}

TEST(nothing_slips_down_a_seam)
{
    tiled t = tiled_from_text("################", graze_pose(0, 0, 0));
    graze_hit hits[3];
    assert_ok(graze_world_cast_ray(t.world, xy(3, 4), xy(0, -8), NULL, &hits[0]));
    assert_ok(graze_world_cast_ray(t.world, xy(5, 4), xy(-8, -8), NULL, &hits[1]));
    assert_ok(graze_world_cast_shape(t.world, graze_segment(xy(0, 0), xy(0, 1)), graze_pose(3, 4, 0), xy(0, -8), NULL,
                                     &hits[2]));
    for (int i = 0; i < 3; i++) {
        assert_near(hits[i].fraction, 0.25, 0);
        assert_vec_near(hits[i].point, 3, 2, 0);
        assert_vec_near(hits[i].normal, 0, 1, 0);
    }
    graze_world_destroy(t.world);
}

TEST(a_one_way_tile_stops_only_what_comes_from_above)
{
    tiled t = tiled_from_text("--------", graze_pose(0, 0, 0));
    graze_hit hit;
    assert_ok(graze_world_cast_shape(t.world, graze_circle(0.5f), graze_pose(3, -2, 0), xy(0, 8), NULL, &hit));
    assert_false(hit.found);
    assert_ok(graze_world_cast_shape(t.world, graze_circle(0.5f), graze_pose(2.55f, 1.2f, 0), xy(2, -1), NULL, &hit));
    assert_false(hit.found);
    assert_ok(graze_world_cast_shape(t.world, graze_circle(0.5f), graze_pose(3, 3.5f, 0), xy(0, -8), NULL, &hit));
    assert_near(hit.fraction, 0.25, 0);
    assert_int_equal(contacts_with(&t, graze_circle(0.25f), graze_pose(3.5f, 1, 0)).items[0].flags,
                     GRAZE_CONTACT_ONE_WAY);
    graze_world_destroy(t.world);
}

TEST(casts_over_a_large_sparse_map_agree_with_a_test_of_every_tile)
{
    enum { SIDE = 700, TILES = 1500 };
    rng random = {9};
    graze_transform at = graze_pose(-40, 25, 0.4f);
    tiled t = tiled_open(SIDE, SIDE - 100, at, NULL);
    static graze_vec2 centers[TILES];
    for (int i = 0; i < TILES; i++) {
        int32_t column = rng_below(&random, SIDE), row = rng_below(&random, SIDE - 100);
        assert_ok(graze_body_set_tile(t.world, t.map, column, row, FULL));
        centers[i] = xy((float)column + 0.5f, (float)row + 0.5f);
    }
    int found = 0;
    for (int round = 0; round < 400; round++) {
        graze_shape shape = graze_circle(round % 2 ? 0 : 0.8f);
        graze_transform from = graze_pose(rng_between(&random, -400, 700), rng_between(&random, -100, 900), 0);
        graze_vec2 step = {rng_between(&random, -900, 900), rng_between(&random, -900, 900)};
        graze_hit hit, one;
        float nearest = 1;
        assert_ok(graze_world_cast_shape(t.world, shape, from, step, NULL, &hit));
        for (int i = 0; i < TILES; i++) {
            assert_ok(graze_cast_shape(shape, from, step, graze_offset(graze_box(0.5f, 0.5f), centers[i]), at, &one));
            nearest = fminf(nearest, one.fraction);
        }
        assert_near(hit.fraction, nearest, 1e-6);
        found += hit.found;
    }
    assert_true(found > 100);
    graze_world_destroy(t.world);
}

TEST(a_rollback_undoes_edits_of_a_huge_map_without_allocating)
{
    test_heap heap = {0, 0, 0};
    graze_world_def def = graze_default_world();
    def.allocator = test_allocator(&heap);
    tiled t = tiled_open(4096, 4096, graze_pose(0, 0, 0), &def);
    assert_true((double)heap.bytes < 2.3 * 4096 * 4096);
    assert_ok(graze_body_set_tile(t.world, t.map, 4095, 17, SLOPE));
    graze_world *saved;
    assert_ok(graze_world_create(&def, &saved));
    assert_ok(graze_world_copy(saved, t.world));
    uint64_t hash = graze_world_hash(t.world);
    int64_t allocations = heap.allocations;

    assert_ok(graze_body_set_tile(t.world, t.map, 4095, 17, HALF));
    assert_ok(graze_body_set_tile(t.world, t.map, 3, 4000, LEDGE));
    assert_true(graze_world_hash(t.world) != hash);
    assert_ok(graze_world_copy(t.world, saved));
    uint16_t first, second;
    assert_ok(graze_body_get_tile(t.world, t.map, 4095, 17, &first));
    assert_ok(graze_body_get_tile(t.world, t.map, 3, 4000, &second));
    assert_true(first == SLOPE && second == 0 && graze_world_hash(t.world) == hash && heap.allocations == allocations);

    assert_ok(graze_body_destroy(t.world, t.map));
    assert_ok(graze_world_copy(t.world, saved));
    assert_true(graze_world_hash(t.world) == hash);
    graze_world_destroy(saved);
    graze_world_destroy(t.world);
    assert_int_equal(heap.bytes, 0);
}

TEST(bad_maps_and_edits_are_refused)
{
    tiled t = tiled_from_text("########", graze_pose(0, 0, 0));
    uint64_t hash = graze_world_hash(t.world);
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)), graze_tile_box(xy(0, 0), xy(16, 16))};
    const uint16_t ids[] = {0, 1, 1, 2};
    const struct {
        graze_tiles_def def;
        graze_status status;
        int32_t index;
    } cases[] = {
        {{0, 2, {1, 1}, NULL, NULL, 0, NULL}, GRAZE_ERROR_ARGUMENT, -1},
        {{2, 2, {0, 1}, NULL, NULL, 0, NULL}, GRAZE_ERROR_ARGUMENT, -1},
        {{2, 2, {NAN, 1}, NULL, NULL, 0, NULL}, GRAZE_ERROR_NOT_FINITE, -1},
        {{2, 2, {6e8f, 1}, NULL, NULL, 0, NULL}, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{GRAZE_MAX_TILE_SIDE + 1, 2, {1, 1}, ids, NULL, 0, NULL}, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{2, 2, {1, 1}, NULL, kinds, 2, NULL}, GRAZE_ERROR_ARGUMENT, 1},
        {{2, 2, {1, 1}, ids, kinds, 1, NULL}, GRAZE_ERROR_ARGUMENT, 3},
    };
    graze_body_def def = graze_default_body();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        graze_body body;
        graze_fault fault;
        assert_int_equal(graze_body_create_tiles(t.world, &def, &cases[i].def, &body, &fault), cases[i].status);
        assert_int_equal(fault.index, cases[i].index);
    }
    assert_int_equal(graze_body_set_tile(t.world, t.map, 8, 0, FULL), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_body_set_tile(t.world, t.map, 0, -1, FULL), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_body_set_tile(t.world, t.map, 0, 0, LEDGE + 1), GRAZE_ERROR_ARGUMENT);
    assert_true(graze_world_hash(t.world) == hash);
    graze_world_destroy(t.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_sunk_across_a_seam_is_pushed_up_by_both_tiles),
        cmocka_unit_test(no_contact_with_a_turned_or_mirrored_floor_comes_from_a_seam),
        cmocka_unit_test(half_of_an_edge_can_be_a_surface),
        cmocka_unit_test(a_buried_shape_gets_flagged_contacts_until_a_tile_is_dug_out),
        cmocka_unit_test(nothing_slips_down_a_seam),
        cmocka_unit_test(a_one_way_tile_stops_only_what_comes_from_above),
        cmocka_unit_test(casts_over_a_large_sparse_map_agree_with_a_test_of_every_tile),
        cmocka_unit_test(a_rollback_undoes_edits_of_a_huge_map_without_allocating),
        cmocka_unit_test(bad_maps_and_edits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
