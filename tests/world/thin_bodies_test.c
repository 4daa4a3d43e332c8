/* Points, segments, and polygons that rounding has flattened. */
#include "support/fixture.h"

TEST(a_polygon_that_rounds_to_a_segment_has_the_bits_of_the_pair_test)
{
    const graze_vec2 speck[] = {
        {-0.000613707001f, -0.000612410775f}, {0.00104683719f, 0}, {-0.000507000135f, 0.000505929347f}};
    graze_body_def a = body_at(graze_polygon(speck, 3), 0, 0), b = body_at(graze_box(1e6f, 9e5f), 0, 0);
    a.transform = (graze_transform){{-37771.8867f, -25264.4023f}, {0, 1}, {-1, -3}};
    graze_world *world = new_world();
    add_body(world, a);
    add_body(world, b);
    graze_manifold due;
    assert_ok(graze_collide(a.shape, a.transform, b.shape, b.transform, &due));
    assert_memory_equal(&updated(world).items->manifold, &due, sizeof due);
    graze_world_destroy(world);
}

TEST(a_point_between_two_abutting_boxes_is_not_pushed)
{
    graze_world *world = new_world();
    add_box(world, 0, 0, 4, 4);
    add_box(world, 4, 0, 8, 4);
    graze_push_result pushed;
    assert_ok(graze_body_push_out(world, add_circle(world, 4, 2, 0), INFINITY, NULL, &pushed));
    assert_true(pushed.is_free && is_zero(pushed.offset));
    graze_world_destroy(world);
}

TEST(a_segment_just_above_a_one_way_platform_lands_on_it_in_a_long_move)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_one_way(world, add_box(world, -1, 0, 1, 1), xy(0, 1)));
    graze_move_result moved;
    assert_ok(graze_body_move_and_slide(world, add_body(world, body_at(graze_box(0.5f, 0), 0, 1.0000005f)),
                                        xy(21, -0.3f), NULL, &moved));
    assert_int_equal(moved.hit_count, 1);
    graze_world_destroy(world);
}

/* Its gap stays zero all the way, which must not make the sweep creep. */
TEST(a_fast_segment_rocks_on_a_corner_without_a_hit)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_segment(xy(-1, 0), xy(1, 0)), 0, 0);
    def.is_fast = true, def.transform = graze_pose(0, 0, -0.2f);
    graze_body seesaw = add_body(world, def);
    add_box(world, 0, 0, 1, 1);
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(graze_body_set_transform(world, seesaw, graze_pose(0, 0, frame % 2 ? -0.2f : -1.2f)));
        updated(world);
        assert_int_equal(graze_world_sweeps(world).count, 0);
    }
    graze_world_destroy(world);
}

TEST(a_ray_from_a_seam_started_inside_and_comes_first)
{
    graze_world *world = new_world();
    add_box(world, 1, 0, 3, 1);
    graze_body_def def = graze_default_body();
    graze_tiles_def tiles = {.columns = 2, .rows = 1, .tile_size = {1, 1}, .ids = (const uint16_t[]){1, 1}};
    graze_body map;
    graze_hit hit;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    assert_ok(graze_world_cast_ray(world, xy(1, 0.5f), xy(5, 0), NULL, &hit));
    assert_same_body(hit.body, map);
    assert_true(hit.started_inside);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_that_rounds_to_a_segment_has_the_bits_of_the_pair_test),
        cmocka_unit_test(a_point_between_two_abutting_boxes_is_not_pushed),
        cmocka_unit_test(a_segment_just_above_a_one_way_platform_lands_on_it_in_a_long_move),
        cmocka_unit_test(a_fast_segment_rocks_on_a_corner_without_a_hit),
        cmocka_unit_test(a_ray_from_a_seam_started_inside_and_comes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
