/* Points and segments on inner seams. */
#include "support/fixture.h"

static graze_compound *outline_of(const graze_vec2 *points, int32_t count)
{
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_outline(points, &count, 1, NULL, &compound, NULL));
    return compound;
}

static void assert_relation(graze_shape whole, graze_shape probe, graze_transform at, graze_relation expected)
{
    graze_relation relation;
    graze_manifold manifold;
    graze_gap gap;
    assert_ok(graze_relate(whole, at, probe, at, &relation));
    assert_ok(graze_collide(probe, at, whole, at, &manifold));
    assert_ok(graze_distance(whole, at, probe, at, &gap));
    assert_int_equal(relation, expected);
    assert_int_equal(manifold.relation, expected);
    assert_int_equal(gap.relation, expected);
}

static const graze_vec2 ell[] = {{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8}, {0, 8}};

TEST(every_point_strictly_inside_an_outline_overlaps_it)
{
    graze_compound *compound = outline_of(ell, 6);
    for (int turn = 0; turn < 4; turn++) {
        graze_transform at = {{3, -5}, graze_degrees(90.0f * (float)turn), {turn % 2 ? -0.5f : 1, 2}};
        for (int y = -1; y <= 9; y++) {
            for (int x = -1; x <= 9; x++) {
                bool holds = x >= 0 && y >= 0 && x <= 8 && y <= 8 && (x <= 4 || y <= 4);
                bool is_inside = x > 0 && y > 0 && x < 8 && y < 8 && (x < 4 || y < 4);
                assert_relation(graze_compound_shape(compound), graze_offset(graze_circle(0), xy((float)x, (float)y)),
                                at, (graze_relation)(holds + is_inside));
            }
        }
    }
    graze_compound_release(compound);
}

TEST(a_segment_along_an_inner_seam_overlaps_and_one_along_the_surface_touches)
{
    graze_compound *compound = outline_of(ell, 6);
    graze_shape whole = graze_compound_shape(compound);
    /* However it is cut, one of these is its seam. */
    for (int i = 0; i < 3; i++) {
        graze_vec2 end = xy(i == 1 ? 4 : 0, i == 2 ? 4 : 0), middle = xy(2 + end.x / 2, 2 + end.y / 2);
        assert_relation(whole, graze_segment(xy(4, 4), end), graze_pose(0, 0, 0), GRAZE_OVERLAPPING);
        assert_relation(whole, graze_segment(middle, end), graze_pose(0, 0, 0), GRAZE_OVERLAPPING);
    }
    for (int i = 0; i < 6; i++)
        assert_relation(whole, graze_segment(ell[i], ell[(i + 1) % 6]), graze_pose(0, 0, 0), GRAZE_TOUCHING);
    graze_compound_release(compound);
}

static graze_body add_full_map(graze_world *world, bool is_sensor)
{
    const uint16_t ids[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    def.is_sensor = is_sensor;
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &(graze_tiles_def){3, 3, {16, 16}, ids, NULL, 0, NULL}, &map, NULL));
    return map;
}

TEST(a_point_that_crosses_the_seams_of_a_sensor_map_gets_one_begin)
{
    for (int y = 24; y <= 32; y += 8) {
        graze_world_def def = graze_default_world();
        def.skip_touching = true;
        graze_world *world = world_from(def);
        add_full_map(world, true);
        graze_body point = add_circle(world, 0, 0, 0);
        for (int x = 12; x <= 36; x += 2) {
            move_to(world, point, (float)x, (float)y);
            assert_true(updated(world).count > 0);
            assert_int_equal(graze_world_events(world).began_count, x == 12);
            assert_int_equal(graze_world_events(world).ended_count, 0);
        }
        move_to(world, point, 48, (float)y);
        assert_int_equal(updated(world).count, 0);
        assert_int_equal(graze_world_events(world).ended_count, 1);
        graze_world_destroy(world);
    }
}

TEST(a_box_that_fits_a_hole_exactly_only_touches)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_tile(world, add_full_map(world, false), 1, 1, 0));
    add_box(world, 16, 16, 32, 32);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 8);
    for (int32_t i = 0; i < contacts.count; i++)
        assert_int_equal(contacts.items[i].manifold.relation, GRAZE_TOUCHING);
    graze_world_destroy(world);
}

TEST(a_piece_whose_tip_is_where_a_segment_is_pinched_overlaps_it_too)
{
    const graze_vec2 tip[] = {{2, 0}, {3, 1}, {1, 1}};
    const graze_shape parts[] = {graze_tile_box(xy(0, 0), xy(4, 1)).shape, graze_tile_box(xy(0, -1), xy(4, 0)).shape,
                                 graze_polygon(tip, 3)};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_shapes(parts, NULL, 3, NULL, &compound, NULL));
    graze_world *world = new_world();
    add_body(world, body_at(graze_compound_shape(compound), 0, 0));
    add_body(world, body_at(graze_segment(xy(-1, 0), xy(5, 0)), 0, 0));
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 3);
    for (int32_t i = 0; i < contacts.count; i++)
        assert_int_equal(contacts.items[i].manifold.relation, GRAZE_OVERLAPPING);
    graze_world_destroy(world);
    graze_compound_release(compound);
}

TEST(a_point_on_a_seam_overlaps_also_where_its_own_body_overlaps_already)
{
    const graze_shape halves[] = {box_shape((graze_aabb){{-2, -2}, {2, 0}}), box_shape((graze_aabb){{-2, 0}, {2, 2}})};
    const graze_shape pin[] = {graze_circle(0), box_shape((graze_aabb){{0, 0}, {1, 1}})};
    graze_world *world = new_world();
    for (int32_t i = 0; i < 2; i++) {
        graze_compound *compound;
        assert_ok(graze_compound_from_shapes(i == 0 ? pin : halves, NULL, 2, NULL, &compound, NULL));
        add_body(world, body_at(graze_compound_shape(compound), 0, 0));
        graze_compound_release(compound);
    }
    const graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 4);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(contacts.items[i].piece_a, 0);
        assert_int_equal(contacts.items[i].manifold.relation, GRAZE_OVERLAPPING);
    }
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_point_strictly_inside_an_outline_overlaps_it),
        cmocka_unit_test(a_segment_along_an_inner_seam_overlaps_and_one_along_the_surface_touches),
        cmocka_unit_test(a_point_that_crosses_the_seams_of_a_sensor_map_gets_one_begin),
        cmocka_unit_test(a_box_that_fits_a_hole_exactly_only_touches),
        cmocka_unit_test(a_piece_whose_tip_is_where_a_segment_is_pinched_overlaps_it_too),
        cmocka_unit_test(a_point_on_a_seam_overlaps_also_where_its_own_body_overlaps_already),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
