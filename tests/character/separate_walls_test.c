/* Pushing a crowd apart among static bodies, which always win. */
#include "support/fixture.h"

typedef enum level_form { AS_TILES, AS_BODIES, AS_COMPOUND, LEVEL_FORMS } level_form;

enum { SIDE = 8 };

/* Unit squares, with the first row on top. The lower left corner is the origin. */
static graze_world *world_of(const char rows[SIDE][SIDE + 1], level_form as)
{
    graze_world *world = new_world();
    graze_body_def def = graze_default_body();
    def.is_static = true;
    uint16_t ids[SIDE * SIDE];
    graze_shape squares[SIDE * SIDE];
    int32_t count = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t column = i % SIDE, row = i / SIDE;
        ids[i] = rows[SIDE - 1 - row][column] == '#';
        squares[count] = graze_offset(graze_box(0.5f, 0.5f), xy((float)column + 0.5f, (float)row + 0.5f));
        count += ids[i];
    }
    graze_body map;
    graze_compound *compound = NULL;
    if (as == AS_TILES)
        assert_ok(graze_body_create_tiles(world, &def, &(graze_tiles_def){SIDE, SIDE, {1, 1}, ids, NULL, 0, NULL}, &map,
                                          NULL));
    if (as == AS_COMPOUND) {
        assert_ok(graze_compound_from_shapes(squares, NULL, count, NULL, &compound, NULL));
        def.shape = graze_compound_shape(compound);
        add_body(world, def);
        graze_compound_release(compound);
    }
    for (int32_t i = 0; as == AS_BODIES && i < count; i++) {
        def.shape = squares[i];
        add_body(world, def);
    }
    return world;
}

static const char ledge[SIDE][SIDE + 1] = {"........", "........", "........", "........",
                                           "#####.##", "#####.##", "#####.##", "#####.##"};

static graze_vec2 after_separating(graze_world *world, graze_body body)
{
    graze_separate_result result;
    graze_transform at;
    assert_ok(graze_world_separate(world, NULL, &result));
    assert_int_equal(result.stuck, 0);
    assert_ok(graze_body_get_transform(world, body, &at));
    return at.position;
}

static int32_t overlaps_with_walls(graze_world *world)
{
    graze_contacts contacts = updated(world);
    int32_t count = 0;
    for (const graze_contact *c = contacts.items; c < contacts.items + contacts.count; c++) {
        graze_body_info a, b;
        assert_ok(graze_body_get_info(world, c->a, &a));
        assert_ok(graze_body_get_info(world, c->b, &b));
        count += (a.is_static || b.is_static) && c->manifold.relation == GRAZE_OVERLAPPING;
    }
    return count;
}

TEST(a_body_on_a_seam_is_pushed_once_and_straight_out)
{
    const graze_shape shapes[] = {graze_circle(0.3f), graze_box(0.3f, 0.3f), graze_capsule(xy(-1, 0), xy(1, 0), 0.3f)};
    static const float depths[] = {0.001f, 0.1f, 0.35f, 1.2f}, places[] = {2, 2.01f, 2.29f, 2.5f};
    for (int32_t i = 0; i < LEVEL_FORMS * COUNT_OF(shapes); i++) {
        graze_world *world = world_of(ledge, (level_form)(i % LEVEL_FORMS));
        graze_body body = add_body(world, body_at(shapes[i / LEVEL_FORMS], 0, 0));
        for (int32_t k = 0; k < COUNT_OF(depths) * COUNT_OF(places); k++) {
            float x = places[k % COUNT_OF(places)];
            move_to(world, body, x, 4.3f - depths[k / COUNT_OF(places)]);
            assert_vec_near(after_separating(world, body), x, 4.3, 1e-4);
            assert_int_equal(overlaps_with_walls(world), 0);
        }
        graze_world_destroy(world);
    }
}

TEST(a_crowd_slides_along_a_wall_without_catching_on_its_seams)
{
    for (level_form as = 0; as < LEVEL_FORMS; as++) {
        graze_world *world = world_of(ledge, as);
        graze_body box = add_box(world, 1.5f, 4, 2, 4.5f), pusher = add_box(world, 1.1f, 4, 1.6f, 4.5f);
        assert_ok(graze_body_set_weight(world, pusher, INFINITY));
        for (int32_t i = 0; i < 20; i++) {
            move_to(world, pusher, 1.35f + 0.1f * (float)i, 4.25f);
            graze_vec2 at = after_separating(world, box);
            assert_near(at.x, 1.855 + 0.1 * i, 0.005);
            assert_near(at.y, 4.25, 0.04);
        }
        graze_world_destroy(world);
    }
}

TEST(a_body_that_is_too_wide_for_a_passage_backs_out_of_its_mouth)
{
    graze_compound *cross;
    const graze_shape bars[] = {graze_box(0.52f, 0.52f), graze_box(0.1f, 0.2f)};
    assert_ok(graze_compound_from_shapes(bars, NULL, 2, NULL, &cross, NULL));
    const graze_shape shapes[] = {bars[0], graze_compound_shape(cross)};
    for (int32_t i = 0; i < LEVEL_FORMS * COUNT_OF(shapes); i++) {
        graze_world *world = world_of(ledge, (level_form)(i % LEVEL_FORMS));
        graze_body body = add_body(world, body_at(shapes[i / LEVEL_FORMS], 5.5f, 4.46f));
        assert_vec_near(after_separating(world, body), 5.5, 4.52, 1e-4);
        assert_int_equal(overlaps_with_walls(world), 0);
        graze_world_destroy(world);
    }
    graze_compound_release(cross);
}

TEST(bodies_part_along_a_passage_that_fits_them_exactly)
{
    for (level_form as = 0; as < LEVEL_FORMS; as++) {
        graze_world *world = world_of(ledge, as);
        graze_body lower = add_box(world, 5, 1, 6, 2);
        add_box(world, 5, 1.8f, 6, 2.8f);
        assert_vec_near(after_separating(world, lower), 5.5, 1.4, 0.01);
        assert_int_equal(overlaps_with_walls(world), 0);
        graze_world_destroy(world);
    }
}

TEST(an_immovable_ram_presses_nobody_through_a_wall_without_thickness)
{
    graze_world *world = new_world();
    static const graze_vec2 pen[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    for (int32_t i = 0; i < COUNT_OF(pen); i++) {
        def.shape = graze_capsule(pen[i], pen[(i + 1) % COUNT_OF(pen)], 0);
        add_body(world, def);
    }
    graze_body members[40], ram = add_circle(world, 0, 0, 0.1f);
    assert_ok(graze_body_set_weight(world, ram, INFINITY));
    rng random = {3};
    for (int32_t i = 0; i < COUNT_OF(members); i++)
        members[i] = add_body(world, crowd_member(&random, i, 1.2f));
    for (int32_t frame = 1; frame <= 60; frame++) {
        assert_ok(graze_body_set_shape(world, ram, graze_circle(0.03f * (float)frame)));
        assert_ok(graze_world_separate(world, &(graze_separate_def){32, frame % 2 ? 100.0f : 0}, NULL));
        assert_int_equal(overlaps_with_walls(world), 0);
        for (int32_t i = 0; i < COUNT_OF(members); i++) {
            graze_transform at;
            assert_ok(graze_body_get_transform(world, members[i], &at));
            assert_vec_near(at.position, 0, 0, 2);
        }
    }
    graze_world_destroy(world);
}

TEST(a_body_with_no_way_out_stays_and_is_reported)
{
    graze_world *world = new_world();
    graze_body plank = add_box(world, -10, -0.5f, 10, 0.5f);
    assert_ok(graze_body_set_static(world, add_box(world, -50, -20, 50, -0.2f), true));
    assert_ok(graze_body_set_static(world, add_box(world, -50, 0.55f, 50, 0.65f), true));
    graze_separate_result result;
    graze_transform at;
    assert_ok(graze_world_separate(world, NULL, &result));
    assert_true(result.stuck == 1 && result.moved == 0);
    assert_ok(graze_body_get_transform(world, plank, &at));
    assert_vec_near(at.position, 0, 0, 0);
    graze_world_destroy(world);
}

TEST(a_new_tile_wakes_the_body_that_rests_there)
{
    graze_world *world = world_of(ledge, AS_TILES);
    graze_body body = add_circle(world, 3.1f, 6.5f, 0.3f);
    assert_vec_near(after_separating(world, body), 3.1f, 6.5, 0);
    assert_ok(graze_body_set_tile(world, (graze_body){0, 1}, 2, 6, 1));
    assert_vec_near(after_separating(world, body), 3.3, 6.5, 1e-4);
    graze_world_destroy(world);
}

TEST(a_one_way_wall_holds_only_what_is_pushed_at_its_front)
{
    for (int32_t side = -1; side <= 1; side += 2) {
        graze_world *world = new_world();
        graze_body_def def = body_at(graze_box(4, 0.01f), 0, 0);
        def.is_static = true;
        def.one_way = xy(0, 1);
        add_body(world, def);
        graze_body body = add_circle(world, 0, 0.55f * (float)side, 0.5f),
                   ram = add_circle(world, 0, 1.25f * (float)side, 0.5f);
        assert_ok(graze_body_set_weight(world, ram, INFINITY));
        assert_near(after_separating(world, body).y, side > 0 ? 0.51 : -0.24, 0.005);
        graze_world_destroy(world);
    }
}

enum { VAST_RADIUS = 400000, VAST_TURNS = 200 };

/* Its surface passes the origin, facing `out`, to a float step of its radius: 1/32. */
static graze_world *world_with_vast_wall(graze_vec2 out)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_circle(VAST_RADIUS), -VAST_RADIUS * out.x, -VAST_RADIUS * out.y);
    def.is_static = true;
    add_body(world, def);
    return world;
}

TEST(a_small_body_gets_all_the_way_out_of_a_vast_round_wall)
{
    for (int32_t i = 0; i < VAST_TURNS; i++) {
        const graze_rotation turn = graze_radians((float)i);
        graze_world *world = world_with_vast_wall(xy(turn.cosine, turn.sine));
        after_separating(world, add_circle(world, 0, 0, 0.5f));
        assert_int_equal(overlaps_with_walls(world), 0);
        graze_world_destroy(world);
    }
}

TEST(a_vast_wall_at_the_very_end_of_a_move_is_not_entered)
{
    for (int32_t i = 0; i < VAST_TURNS; i++) {
        const graze_rotation turn = graze_radians((float)i);
        graze_world *world = world_with_vast_wall(xy(turn.cosine, turn.sine));
        add_circle(world, 0.6f * turn.cosine, 0.6f * turn.sine, 0.5f);
        assert_ok(graze_body_set_weight(world, add_circle(world, turn.cosine, turn.sine, 0.5f), INFINITY));
        assert_ok(graze_world_separate(world, &(graze_separate_def){.max_distance = 0.1f}, NULL));
        assert_int_equal(overlaps_with_walls(world), 0);
        graze_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_on_a_seam_is_pushed_once_and_straight_out),
        cmocka_unit_test(a_crowd_slides_along_a_wall_without_catching_on_its_seams),
        cmocka_unit_test(a_body_that_is_too_wide_for_a_passage_backs_out_of_its_mouth),
        cmocka_unit_test(bodies_part_along_a_passage_that_fits_them_exactly),
        cmocka_unit_test(an_immovable_ram_presses_nobody_through_a_wall_without_thickness),
        cmocka_unit_test(a_body_with_no_way_out_stays_and_is_reported),
        cmocka_unit_test(a_new_tile_wakes_the_body_that_rests_there),
        cmocka_unit_test(a_one_way_wall_holds_only_what_is_pushed_at_its_front),
        cmocka_unit_test(a_small_body_gets_all_the_way_out_of_a_vast_round_wall),
        cmocka_unit_test(a_vast_wall_at_the_very_end_of_a_move_is_not_entered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
