/* Flips, and rectangles of tiles. */
#include "support/fixture.h"

enum { COLUMNS = 20, ROWS = 11, TILES = COLUMNS * ROWS, PEG = 1, LEDGE, RAIL };

/* No flip of the peg is like another. */
static graze_body add_map(graze_world *world, const uint16_t *ids, const uint8_t *flips)
{
    graze_compound *rail;
    assert_ok(graze_compound_from_chain((const graze_vec2[]){{1, 0.25f}, {0, 0.25f}}, 2, GRAZE_CHAIN_ONE_SIDED, NULL,
                                        &rail, NULL));
    const graze_tile_kind kinds[] = {{.shape = graze_offset(graze_circle(0), xy(0.125f, 0.25f))},
                                     {.shape = graze_segment(xy(0, 0.25f), xy(1, 0.25f)), .one_way = {0, 1}},
                                     {.shape = graze_compound_shape(rail)}};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &(graze_tiles_def){COLUMNS, ROWS, {8, 16}, ids, kinds, 3, flips},
                                      &map, NULL));
    graze_compound_release(rail);
    return map;
}

TEST(the_diagonal_flip_comes_first_as_in_tiled)
{
    /* In eighths of the tile, by the sum of the flips. */
    const graze_vec2 places[8] = {{1, 2}, {7, 2}, {1, 6}, {7, 6}, {2, 1}, {6, 1}, {2, 7}, {6, 7}};
    graze_world *world = new_world();
    graze_body map = add_map(world, NULL, NULL);
    assert_ok(graze_body_set_tile(world, map, 2, 1, PEG));
    for (uint8_t flips = 0; flips < 8; flips++) {
        assert_ok(graze_body_set_tile_flips(world, map, 2, 1, flips));
        graze_nearest nearest;
        int32_t count;
        assert_ok(graze_world_query_nearest(world, xy(0, 0), 100, NULL, &nearest, 1, &count));
        assert_int_equal(nearest.piece, COLUMNS + 2);
        assert_vec_near(nearest.point, 16 + places[flips].x, 16 + 2 * places[flips].y, 1e-5);
    }
    graze_world_destroy(world);
}

TEST(a_one_way_facing_flips_with_its_tile)
{
    const graze_vec2 facings[8] = {{0, 1}, {0, 1}, {0, -1}, {0, -1}, {1, 0}, {-1, 0}, {1, 0}, {-1, 0}};
    graze_world *world = new_world();
    graze_body map = add_map(world, NULL, NULL);
    add_body(
        world,
        (graze_body_def){
            .shape = graze_circle(5), .transform = graze_pose(4, 8, 0), .category = 1, .mask = 1, .is_sensor = true});
    for (int i = 0; i < 16; i++) {
        graze_vec2 facing = facings[i % 8];
        assert_ok(graze_body_set_tile_flips(world, map, 0, 0, (uint8_t)(i % 8)));
        assert_ok(graze_body_set_tile(world, map, 0, 0, i < 8 ? LEDGE : RAIL));
        graze_contacts contacts = updated(world);
        assert_true(contacts.count == 1 && contacts.items[0].flags & GRAZE_CONTACT_ONE_WAY);
        assert_vec_near(contacts.items[0].manifold.normal, facing.x, facing.y, 0);
        for (int side = -1; side <= 1; side += 2) {
            graze_vec2 out = {20.0f * (float)side * facing.x, 20.0f * (float)side * facing.y};
            graze_hit hit;
            assert_ok(graze_world_cast_ray(world, xy(4 + out.x, 8 + out.y), xy(-2 * out.x, -2 * out.y), NULL, &hit));
            assert_int_equal(hit.found, side > 0);
        }
    }
    graze_world_destroy(world);
}

TEST(flips_are_hashed_and_rolled_back)
{
    graze_world *world = new_world(), *plain = new_world(), *flipped = new_world();
    graze_body map = add_map(world, NULL, NULL);
    assert_ok(graze_body_set_tile(world, map, 19, 10, PEG));
    add_circle(world, 19 * 8 + 7, 10 * 16 + 4, 0.5f);
    assert_int_equal(updated(world).count, 0);
    assert_ok(graze_world_copy(plain, world));
    uint64_t hashes[8];
    for (uint8_t flips = 0; flips < 8; flips++) {
        assert_ok(graze_body_set_tile_flips(world, map, 19, 10, flips));
        hashes[flips] = graze_world_hash(world);
        for (int i = 0; i < flips; i++)
            assert_int_not_equal(hashes[flips], hashes[i]);
    }
    assert_int_equal(hashes[0], graze_world_hash(plain));
    assert_ok(graze_body_set_tile_flips(world, map, 19, 10, GRAZE_TILE_FLIP_X));
    assert_ok(graze_world_copy(flipped, world));
    for (int i = 0; i < 4; i++) {
        uint8_t flips;
        assert_ok(graze_world_copy(world, i % 2 ? flipped : plain));
        assert_ok(graze_body_get_tile_flips(world, map, 19, 10, &flips));
        assert_true(flips == i % 2 && graze_world_hash(world) == hashes[i % 2]);
        assert_int_equal(updated(world).count, i % 2);
    }
    graze_world_destroy(world);
    graze_world_destroy(plain);
    graze_world_destroy(flipped);
}

typedef struct tile_grid {
    uint16_t ids[TILES];
    uint8_t flips[TILES];
} tile_grid;

static graze_tile_rect random_rect(rng *random)
{
    graze_tile_rect rect;
    rect.column = rng_below(random, COLUMNS + 1);
    rect.row = rng_below(random, ROWS + 1);
    rect.columns = rng_below(random, COLUMNS - rect.column + 1);
    rect.rows = rng_below(random, ROWS - rect.row + 1);
    return rect;
}

static int32_t tile_in(graze_tile_rect rect, int32_t item)
{
    return (rect.row + item / rect.columns) * COLUMNS + rect.column + item % rect.columns;
}

/* Sets ids, flips or both, in the map and in the grid. */
static void edit_at_random(graze_world *world, graze_body map, tile_grid *grid, rng *random)
{
    graze_tile_rect rect = random_rect(random);
    int32_t which = 1 + rng_below(random, 3);
    tile_grid edit;
    for (int32_t i = 0; i < rect.columns * rect.rows; i++) {
        edit.ids[i] = (uint16_t)rng_below(random, RAIL + 1);
        edit.flips[i] = (uint8_t)rng_below(random, 8);
        if (which & 1)
            grid->ids[tile_in(rect, i)] = edit.ids[i];
        if (which & 2)
            grid->flips[tile_in(rect, i)] = edit.flips[i];
    }
    assert_ok(graze_body_set_tiles(world, map, rect, which & 1 ? edit.ids : NULL, which & 2 ? edit.flips : NULL, NULL));
}

static graze_world *world_with_crowd(const tile_grid *grid)
{
    graze_world *world = new_world();
    add_map(world, grid ? grid->ids : NULL, grid ? grid->flips : NULL);
    for (int32_t i = 0; i < 40; i++)
        add_circle(world, (float)(i % 8) * 20 + 7, (float)(i - i % 8) * 4.5f + 11, 6);
    return world;
}

TEST(a_map_edited_by_rectangles_is_the_map_made_that_way)
{
    rng random = {41};
    tile_grid grid = {{0}, {0}}, read;
    graze_world *world = world_with_crowd(NULL);
    graze_body map = {0, 0};
    assert_true(graze_world_next_body(world, &map));
    for (int round = 0; round < 300; round++) {
        edit_at_random(world, map, &grid, &random);
        graze_tile_rect rect = random_rect(&random);
        assert_ok(graze_body_get_tiles(world, map, rect, read.ids, NULL));
        assert_ok(graze_body_get_tiles(world, map, rect, NULL, read.flips));
        for (int32_t i = 0; i < rect.columns * rect.rows; i++)
            assert_true(read.ids[i] == grid.ids[tile_in(rect, i)] && read.flips[i] == grid.flips[tile_in(rect, i)]);
        graze_world *fresh = world_with_crowd(&grid);
        graze_contacts found = updated(world), expected = updated(fresh);
        assert_int_equal(found.count, expected.count);
        assert_true(found.count == 0 ||
                    memcmp(found.items, expected.items, (size_t)found.count * sizeof *found.items) == 0);
        uint64_t hash, expected_hash;
        assert_ok(graze_body_get_hash(world, map, &hash));
        assert_ok(graze_body_get_hash(fresh, map, &expected_hash));
        assert_int_equal(hash, expected_hash);
        graze_world_destroy(fresh);
    }
    assert_true(graze_world_contacts(world).count > 20);
    graze_world_destroy(world);
}

TEST(a_bad_edit_changes_nothing_and_names_its_item)
{
    graze_world *world = new_world();
    graze_body map = add_map(world, NULL, NULL), ball = add_circle(world, 0, 0, 1);
    const uint16_t ids[] = {1, 1, 1, 1}, bad_ids[] = {1, 1, RAIL + 1, 1};
    const uint8_t flips[] = {1, 1, 1, 1}, bad_flips[] = {7, 8, 0, 0};
    const struct {
        graze_tile_rect rect;
        const uint16_t *ids;
        const uint8_t *flips;
        graze_status status;
        int32_t index;
    } cases[] = {
        {{3, 4, 2, 2}, bad_ids, flips, GRAZE_ERROR_ARGUMENT, 2},
        {{3, 4, 2, 2}, ids, bad_flips, GRAZE_ERROR_ARGUMENT, 1},
        {{3, 4, -2, 2}, ids, flips, GRAZE_ERROR_ARGUMENT, -1},
        {{-1, 4, 2, 2}, ids, flips, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{COLUMNS - 1, 4, 2, 2}, ids, flips, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{3, ROWS - 1, 2, 2}, ids, flips, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}, ids, flips, GRAZE_ERROR_OUT_OF_RANGE, -1},
        {{COLUMNS, ROWS, 0, 0}, ids, flips, GRAZE_OK, -1},
    };
    uint64_t hash = graze_world_hash(world);
    graze_fault fault;
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(graze_body_set_tiles(world, map, cases[i].rect, cases[i].ids, cases[i].flips, &fault),
                         cases[i].status);
        assert_int_equal(fault.index, cases[i].index);
        assert_int_equal(graze_body_get_tiles(world, map, cases[i].rect, NULL, NULL),
                         cases[i].index < 0 ? cases[i].status : GRAZE_OK);
    }
    uint8_t read;
    assert_int_equal(graze_body_set_tile_flips(world, map, 0, 0, 8), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_set_tile_flips(world, ball, 0, 0, 1), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_tile_flips(world, map, 0, ROWS, &read), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_body_get_tile_flips(world, map, 0, 0, NULL), GRAZE_ERROR_ARGUMENT);
    const graze_body_def def = graze_default_body();
    assert_int_equal(
        graze_body_create_tiles(world, &def, &(graze_tiles_def){2, 2, {1, 1}, ids, NULL, 0, bad_flips}, &ball, &fault),
        GRAZE_ERROR_ARGUMENT);
    assert_int_equal(fault.index, 1);
    assert_int_equal(graze_world_hash(world), hash);
    graze_world_destroy(world);
}

TEST(only_the_first_flip_allocates_and_if_that_fails_no_tile_changes)
{
    test_heap heap = {0, 0, 0};
    graze_world *world = world_on(&heap);
    graze_body map = add_map(world, NULL, NULL);
    const graze_tile_rect rect = {0, 0, 2, 1};
    const uint16_t ids[] = {PEG, PEG};
    heap.fail_at = heap.allocations + 1;
    uint64_t hash = graze_world_hash(world);
    assert_ok(graze_body_set_tiles(world, map, rect, NULL, (const uint8_t[]){0, 0}, NULL));
    assert_int_equal(graze_body_set_tiles(world, map, rect, ids, (const uint8_t[]){0, 5}, NULL),
                     GRAZE_ERROR_OUT_OF_MEMORY);
    assert_int_equal(graze_world_hash(world), hash);
    assert_ok(graze_body_set_tile_flips(world, map, 0, 0, 3));
    heap.fail_at = heap.allocations + 1;
    assert_ok(graze_body_set_tiles(world, map, rect, ids, (const uint8_t[]){0, 5}, NULL));
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_diagonal_flip_comes_first_as_in_tiled),
        cmocka_unit_test(a_one_way_facing_flips_with_its_tile),
        cmocka_unit_test(flips_are_hashed_and_rolled_back),
        cmocka_unit_test(a_map_edited_by_rectangles_is_the_map_made_that_way),
        cmocka_unit_test(a_bad_edit_changes_nothing_and_names_its_item),
        cmocka_unit_test(only_the_first_flip_allocates_and_if_that_fails_no_tile_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
