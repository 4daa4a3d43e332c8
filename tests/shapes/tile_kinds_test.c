/* Tile kinds of any shape, with their own categories and sensors: what they do, reading them back, and refusals. */
#include "support/fixture.h"

#include <math.h>

enum { WALL = 1, LADDER, SPIKES, WATER };
enum { CATEGORY_WALL = 1, CATEGORY_SPIKES = 2, CATEGORY_WATER = 4 };

static graze_body add_map(graze_world *world, graze_tiles_def tiles)
{
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    return map;
}

/* Two rows of 8 tiles of 16, from y = 0 up, out of " #H^~". */
static graze_body add_layer(graze_world *world, const char *text)
{
    graze_tile_kind kinds[4];
    for (int i = 0; i < 4; i++)
        kinds[i] = graze_tile_box(xy(0, 0), xy(1, 1));
    kinds[LADDER - 1].is_sensor = kinds[WATER - 1].is_sensor = true;
    kinds[SPIKES - 1].category = CATEGORY_SPIKES;
    kinds[WATER - 1].category = CATEGORY_WATER;
    const char *marks = " #H^~";
    uint16_t ids[16];
    for (int i = 0; i < 16; i++)
        ids[i] = (uint16_t)(strchr(marks, text[i]) - marks);
    return add_map(world, (graze_tiles_def){8, 2, {16, 16}, ids, kinds, 4, NULL});
}

TEST(a_character_walks_through_a_ladder_with_one_begin_and_one_end_and_is_stopped_by_a_wall)
{
    graze_world_def def = graze_default_world();
    def.skip_touching = true;
    graze_world *world = world_from(def);
    graze_body map = add_layer(world, "########"
                                      "  HH   #");
    graze_body hero = add_body(world, body_at(graze_box(6, 7), 8, 23));
    int32_t began = 0, ended = 0;
    graze_move_result move;
    for (int frame = 1; frame <= 60; frame++) {
        assert_ok(graze_body_move_and_slide(world, hero, xy(2, -0.5f), &(graze_move_def){.up = {0, 1}}, &move));
        assert_vec_near(move.position, fmin(8 + 2 * frame, 106), 23, 1e-3);
        assert_true(move.on_floor);
        graze_contacts contacts = updated(world);
        began += graze_world_events(world).began_count;
        ended += graze_world_events(world).ended_count;
        assert_int_equal(began - ended, move.position.x > 26 && move.position.x < 70);
        for (int32_t i = 0; i < contacts.count; i++) {
            uint16_t id;
            assert_ok(
                graze_body_get_tile(world, map, contacts.items[i].piece_a % 8, contacts.items[i].piece_a / 8, &id));
            assert_true(id == LADDER && contacts.items[i].flags & GRAZE_CONTACT_SENSOR);
        }
    }
    assert_true(move.on_wall && began == 1 && ended == 1);
    graze_world_destroy(world);
}

TEST(a_sensor_tile_hides_no_edge_and_blocks_no_ray)
{
    graze_world *world = new_world();
    add_layer(world, "########"
                     "HH~~####");
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, xy(-8, 24), xy(128, 0), NULL, &hit));
    assert_int_equal(hit.piece, 12);
    assert_vec_near(hit.normal, -1, 0, 0);
    assert_ok(graze_world_cast_ray(world, xy(-8, 24), xy(128, 0), &(graze_filter){.hit_sensors = true}, &hit));
    assert_int_equal(hit.piece, 8);

    add_circle(world, 24, 17, 2);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 2);
    assert_true(contacts.items[0].flags == 0 && contacts.items[1].flags == GRAZE_CONTACT_SENSOR);
    assert_vec_near(contacts.items[0].manifold.normal, 0, 1, 0);
    assert_near(contacts.items[0].manifold.depth, 1, 0);
    graze_world_destroy(world);
}

TEST(a_kind_with_a_category_meets_only_those_who_mask_it_and_hides_nothing_from_others)
{
    graze_world *world = new_world();
    add_layer(world, "########"
                     "###^~~  ");
    graze_body body = add_box(world, 47, 20, 70, 28);
    const struct {
        uint64_t mask;
        int32_t count, first;
    } cases[] = {
        {UINT64_MAX, 3, 10}, {CATEGORY_SPIKES, 1, 11}, {CATEGORY_WATER, 1, 12}, {8, 0, 0}, {CATEGORY_WALL, 1, 10}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(graze_body_set_filter(world, body, 1, cases[i].mask));
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, cases[i].count);
        assert_true(contacts.count == 0 || contacts.items[0].piece_a == cases[i].first);
    }
    assert_vec_near(graze_world_contacts(world).items[0].manifold.normal, 1, 0, 0);

    graze_overlap found[4];
    int32_t count;
    assert_ok(graze_world_query_pieces(world, graze_box(64, 4), graze_pose(64, 24, 0),
                                       &(graze_filter){.only = CATEGORY_WATER}, found, 4, &count));
    assert_true(count == 2 && found[0].piece == 12 && found[1].piece == 13 && found[0].tile == WATER);
    graze_world_destroy(world);
}

TEST(a_kind_that_overhangs_is_met_in_the_empty_tile_beside_it_and_off_the_map)
{
    graze_world *world = new_world();
    graze_tile_kind kind = graze_tile_box(xy(-1, 0), xy(2, 0.5f));
    graze_body map = add_map(world, (graze_tiles_def){2, 1, {4, 4}, (const uint16_t[]){1, 0}, &kind, 1, NULL});
    graze_body left = add_circle(world, -4, 1, 0);
    add_circle(world, 8, 1, 0);
    assert_int_equal(updated(world).count, 2);
    assert_ok(graze_body_set_tile_flips(world, map, 0, 0, GRAZE_TILE_FLIP_DIAGONAL));
    assert_int_equal(updated(world).count, 0);
    move_to(world, left, 1, -3);
    assert_int_equal(updated(world).count, 1);
    assert_ok(graze_body_set_tile(world, map, 0, 0, 0));
    assert_int_equal(updated(world).count, 0);
    graze_world_destroy(world);
}

static graze_compound *two_steps(const graze_allocator *allocator)
{
    const graze_shape steps[] = {graze_tile_box(xy(0, 0), xy(1, 0.5f)).shape,
                                 graze_offset(graze_circle(0.25f), xy(0.75f, 0.75f))};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_shapes(steps, NULL, 2, allocator, &compound, NULL));
    return compound;
}

TEST(a_map_and_its_kinds_read_back_after_the_game_has_freed_its_own)
{
    graze_world *world = new_world();
    test_heap heap = {0, 0, 0};
    graze_allocator allocator = test_allocator(&heap);
    graze_compound *compound = two_steps(&allocator);
    const graze_tile_kind kinds[] = {{graze_segment(xy(0, 1), xy(1, 1)), {0, 3}, false, 0},
                                     {graze_compound_shape(compound), {0, 0}, true, 1ull << 40}};
    graze_body map = add_map(world, (graze_tiles_def){5, 3, {8, 8}, NULL, kinds, 2, NULL});
    graze_compound_release(compound);
    assert_int_equal(heap.bytes, 0);

    graze_tiles_info info;
    assert_ok(graze_body_get_tiles_info(world, map, &info));
    assert_true(info.columns == 5 && info.rows == 3 && info.kind_count == 2);
    assert_vec_near(info.tile_size, 8, 8, 0);
    graze_tile_kind_info kind;
    assert_ok(graze_body_get_tile_kind_info(world, map, 1, &kind));
    assert_true(kind.one_way.y == 3 && !kind.is_sensor && kind.category == 0 && kind.piece_count == 1);
    assert_ok(graze_body_get_tile_kind_info(world, map, 2, &kind));
    assert_true(kind.one_way.y == 0 && kind.is_sensor && kind.category == 1ull << 40 && kind.piece_count == 2);
    graze_shape piece;
    assert_ok(graze_body_get_tile_kind_piece(world, map, 2, 1, &piece));
    assert_true(piece.count == 1 && piece.radius == 0.25f);
    assert_vec_near(piece.points[0], 0.75, 0.75, 0);
    graze_body_info body;
    assert_ok(graze_body_get_info(world, map, &body));
    assert_int_equal(body.category, 1);

    assert_int_equal(graze_body_get_tile_kind_info(world, map, 0, &kind), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_tile_kind_info(world, map, 3, &kind), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_tile_kind_piece(world, map, 2, 2, &piece), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_tile_kind_piece(world, map, 2, -1, &piece), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_tiles_info(world, add_circle(world, 0, 0, 1), &info), GRAZE_ERROR_ARGUMENT);
    graze_world_destroy(world);
}

TEST(a_bad_kind_is_refused_and_named)
{
    graze_world *world = new_world();
    graze_compound *compound = two_steps(NULL);
    const graze_shape steps = graze_compound_shape(compound), full = graze_tile_box(xy(0, 0), xy(1, 1)).shape;
    const graze_vec2 dented[] = {{0, 0}, {1, 0}, {0.25f, 0.25f}, {0, 1}};
    const struct {
        graze_tile_kind kind;
        float height;
        graze_status status;
    } cases[] = {
        {graze_tile_box(xy(-1, -1), xy(2, 2)), 2, GRAZE_OK},
        {graze_tile_box(xy(nextafterf(-1, -2), 0), xy(1, 1)), 1, GRAZE_ERROR_ARGUMENT},
        {graze_tile_box(xy(0, 0), xy(1, nextafterf(2, 3))), 1, GRAZE_ERROR_ARGUMENT},
        {{.shape = graze_rounded(full, 1)}, 1, GRAZE_OK},
        {{.shape = graze_rounded(full, 1.125f)}, 1, GRAZE_ERROR_ARGUMENT},
        {{.shape = graze_offset(steps, xy(1.25f, 0))}, 1, GRAZE_ERROR_ARGUMENT},
        {{.shape = graze_circle(0.5f)}, 2, GRAZE_ERROR_UNEVEN_SCALE},
        {{.shape = steps}, 2, GRAZE_ERROR_UNEVEN_SCALE},
        {{.shape = graze_compound_shape(NULL)}, 1, GRAZE_ERROR_ARGUMENT},
        {{.shape = graze_offset(steps, xy(NAN, 0))}, 1, GRAZE_ERROR_NOT_FINITE},
        {{.shape = graze_rounded(steps, -0.125f)}, 1, GRAZE_ERROR_ARGUMENT},
        {{.shape = graze_polygon(dented, 4)}, 1, GRAZE_ERROR_CONCAVE},
        {{.shape = full, .one_way = {0, INFINITY}}, 1, GRAZE_ERROR_NOT_FINITE},
    };
    graze_body_def def = graze_default_body();
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        const graze_tile_kind kinds[] = {{.shape = full}, cases[i].kind, {.shape = full}};
        const graze_tiles_def tiles = {2, 2, {1, cases[i].height}, NULL, kinds, 3, NULL};
        uint64_t hash = graze_world_hash(world);
        graze_body body;
        graze_fault fault;
        assert_int_equal(graze_body_create_tiles(world, &def, &tiles, &body, &fault), cases[i].status);
        assert_int_equal(fault.index, cases[i].status == GRAZE_OK ? -1 : 1);
        assert_int_equal(graze_world_hash(world) == hash, cases[i].status != GRAZE_OK);
    }
    graze_compound_release(compound);
    graze_world_destroy(world);
}

TEST(a_map_with_a_round_kind_is_scaled_evenly)
{
    graze_world *world = new_world();
    const graze_tile_kind ball = {.shape = graze_offset(graze_circle(0.5f), xy(0.5f, 0.5f))};
    const graze_tiles_def tiles = {1, 1, {4, 4}, (const uint16_t[]){1}, &ball, 1, NULL};
    graze_body map = add_map(world, tiles);
    graze_body_def def = graze_default_body();
    def.transform.scale = xy(1, 2);
    assert_int_equal(graze_body_create_tiles(world, &def, &tiles, &map, NULL), GRAZE_ERROR_UNEVEN_SCALE);
    assert_int_equal(graze_body_set_transform(world, map, def.transform), GRAZE_ERROR_UNEVEN_SCALE);
    def.transform.scale = xy(-2, 2);
    assert_ok(graze_body_set_transform(world, map, def.transform));
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, xy(-4, 16), xy(0, -16), NULL, &hit));
    assert_vec_near(hit.point, -4, 8, 0);
    graze_world_destroy(world);
}

static graze_status make_copy_and_flip(graze_allocator allocator)
{
    graze_world_def world_def = graze_default_world();
    world_def.allocator = allocator;
    graze_compound *compound = two_steps(NULL);
    const graze_tile_kind kind = {.shape = graze_compound_shape(compound)};
    const graze_body_def def = graze_default_body();
    graze_world *world = NULL, *saved = NULL;
    graze_body map;
    graze_status status = graze_world_create(&world_def, &world);
    status = status ? status : graze_world_create(&world_def, &saved);
    status = status ? status
                    : graze_body_create_tiles(world, &def, &(graze_tiles_def){9, 9, {1, 1}, NULL, &kind, 1, NULL}, &map,
                                              NULL);
    status = status ? status : graze_world_copy(saved, world);
    status = status ? status : graze_body_set_tile_flips(world, map, 3, 3, GRAZE_TILE_FLIP_Y);
    status = status ? status : graze_world_copy(saved, world);
    graze_world_destroy(world);
    graze_world_destroy(saved);
    graze_compound_release(compound);
    return status;
}

TEST(any_allocation_for_kinds_or_flips_may_fail)
{
    fail_each_allocation_of(make_copy_and_flip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_walks_through_a_ladder_with_one_begin_and_one_end_and_is_stopped_by_a_wall),
        cmocka_unit_test(a_sensor_tile_hides_no_edge_and_blocks_no_ray),
        cmocka_unit_test(a_kind_with_a_category_meets_only_those_who_mask_it_and_hides_nothing_from_others),
        cmocka_unit_test(a_kind_that_overhangs_is_met_in_the_empty_tile_beside_it_and_off_the_map),
        cmocka_unit_test(a_map_and_its_kinds_read_back_after_the_game_has_freed_its_own),
        cmocka_unit_test(a_bad_kind_is_refused_and_named),
        cmocka_unit_test(a_map_with_a_round_kind_is_scaled_evenly),
        cmocka_unit_test(any_allocation_for_kinds_or_flips_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
