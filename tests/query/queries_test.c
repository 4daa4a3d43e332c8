/* Queries and casts through a world. */
#include "support/fixture.h"

static graze_hit ray_hit(graze_world *world, graze_vec2 from, graze_vec2 to, const graze_filter *filter)
{
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, from, minus(to, from), filter, &hit));
    return hit;
}

static int32_t count_at(graze_world *world, float x, float y, const graze_filter *filter)
{
    int32_t count = -1;
    assert_ok(graze_world_query_point(world, xy(x, y), filter, NULL, 0, &count));
    return count;
}

TEST(a_ray_sees_a_move_with_no_update)
{
    graze_world *world = new_world();
    graze_body box = add_box(world, 0, 0, 10, 10);
    updated(world);
    assert_ok(graze_bodies_translate(world, &box, 1, xy(100, 0), NULL));
    assert_near(ray_hit(world, xy(105, -10), xy(105, 10), NULL).fraction, 0.5, 0);
    assert_false(ray_hit(world, xy(5, -10), xy(5, 10), NULL).found);
    graze_world_destroy(world);
}

TEST(a_ray_from_far_away_hits_the_nearest_of_bodies_at_one_fraction)
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 8; i++)
        add_circle(world, (float)i, 0, 0.25f);
    graze_hit hits[8];
    int32_t count;
    assert_ok(graze_world_cast_ray_all(world, xy(5e8f, 0), xy(-1e9f, 0), NULL, hits, 8, &count));
    assert_int_equal(count, 8);
    assert_near(hits[0].fraction, hits[7].fraction, 0);
    for (int32_t i = 0; i < 8; i++)
        assert_vec_near(hits[i].point, 7.25 - i, 0, 1e-6);
    assert_int_equal(ray_hit(world, xy(5e8f, 0), xy(-5e8f, 0), NULL).body.index, 7);
    graze_world_destroy(world);
}

TEST(queries_keep_up_when_moves_and_questions_alternate)
{
    enum { COUNT = 3000 };
    static graze_body bodies[COUNT];
    graze_world *world = new_world();
    for (int32_t i = 0; i < COUNT; i++) {
        graze_body_def def = body_at(graze_circle(i % 50 ? 0.25f : 1e-3f), (float)i, 0);
        def.is_static = i % 3 == 0;
        bodies[i] = add_body(world, def);
    }
    updated(world);
    for (int32_t lap = 1; lap <= 3; lap++) {
        for (int32_t i = 0; i < COUNT; i++) {
            move_to(world, bodies[i], (float)i, (float)lap);
            assert_int_equal(count_at(world, (float)i, (float)lap - 1, NULL), 0);
            int32_t earlier = i / 2;
            assert_same_body(ray_hit(world, xy((float)earlier, 9), xy((float)earlier, -9), NULL).body, bodies[earlier]);
        }
    }
    graze_world_destroy(world);
}

TEST(results_are_filtered_then_ordered_then_cut_off)
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 100; i++) {
        graze_body_def def = body_at(graze_circle((float)(100 - i)), 0, 0);
        def.category = i % 2 ? 2 : 1;
        add_body(world, def);
    }
    graze_body found[3];
    int32_t count = 0;
    assert_ok(graze_world_query_point(world, xy(0, 0), &(graze_filter){.ignore = 1}, found, 3, &count));
    assert_int_equal(count, 50);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(found[i].index, 2 * i + 1);
    graze_world_destroy(world);
}

TEST(a_filter_ignores_a_body_only_if_it_has_all_its_categories)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_circle(1), 0, 0);
    def.category = 6, def.mask = 0, def.group = 9;
    graze_body body = add_body(world, def);
    assert_int_equal(count_at(world, 0, 0, &(graze_filter){.ignore = 0}), 1);
    assert_int_equal(count_at(world, 0, 0, &(graze_filter){.ignore = 3, .group = 8}), 1);
    assert_int_equal(count_at(world, 0, 0, &(graze_filter){.ignore = 7}), 0);
    assert_int_equal(count_at(world, 0, 0, &(graze_filter){.group = 9}), 0);
    assert_int_equal(count_at(world, 0, 0, &(graze_filter){.skip = body}), 0);
    graze_world_destroy(world);
}

TEST(a_sensor_is_found_but_stops_a_cast_only_on_request)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_sensor(world, add_circle(world, 0, 0, 1), true));
    assert_int_equal(count_at(world, 0, 0, NULL), 1);
    assert_false(ray_hit(world, xy(-5, 0), xy(5, 0), NULL).found);
    assert_true(ray_hit(world, xy(-5, 0), xy(5, 0), &(graze_filter){.hit_sensors = true}).found);
    graze_world_destroy(world);
}

TEST(a_bounds_query_finds_what_a_box_query_misses)
{
    graze_world *world = new_world();
    add_circle(world, 0, 0, 1);
    graze_aabb corner = {{0.9f, 0.9f}, {2, 2}};
    int32_t count = -1;
    assert_ok(graze_world_query_aabb(world, corner, NULL, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_ok(graze_world_query_bounds(world, corner, NULL, NULL, 0, &count));
    assert_int_equal(count, 1);
    graze_world_destroy(world);
}

TEST(the_nearest_come_by_distance_and_then_by_index)
{
    graze_world *world = new_world();
    add_circle(world, 0, -1e8f, 1);
    add_circle(world, 5, 0, 1);
    add_circle(world, -5, 0, 1);
    add_box(world, -1, -1, 1, 1);
    graze_nearest found[5];
    int32_t count = 0;
    assert_ok(graze_world_query_nearest(world, xy(0, 0), INFINITY, NULL, found, 5, &count));
    assert_int_equal(count, 4);
    const uint32_t order[] = {3, 1, 2, 0};
    for (int32_t i = 0; i < count; i++)
        assert_int_equal(found[i].body.index, order[i]);
    assert_near(found[0].distance, 0, 0);
    assert_vec_near(found[1].point, 4, 0, 1e-6);
    assert_ok(graze_world_query_nearest(world, xy(0, 0), 4, NULL, found, 5, &count));
    assert_int_equal(count, 3);
    graze_world_destroy(world);
}

TEST(of_hits_at_one_fraction_the_lower_index_comes_first)
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 8; i++)
        add_box(world, 4, -1, (float)(5 + (i * 5 % 8) * 20), 1);
    updated(world);
    assert_int_equal(ray_hit(world, xy(0, 0), xy(8, 0), NULL).body.index, 0);
    graze_hit hits[3];
    int32_t count = 0;
    assert_ok(graze_world_cast_ray_all(world, xy(0, 0), xy(8, 0), NULL, hits, 3, &count));
    assert_true(count == 8 && hits[0].body.index == 0 && hits[1].body.index == 1 && hits[2].body.index == 2);
    assert_ok(graze_world_cast_shape(world, graze_box(1, 1), at_point(xy(0, 0)), xy(8, 0), NULL, hits));
    assert_int_equal(hits->body.index, 0);
    graze_world_destroy(world);
}

TEST(a_ray_of_no_length_is_a_point_query)
{
    graze_world *world = new_world();
    add_box(world, 0, 0, 2, 2);
    assert_true(ray_hit(world, xy(1, 1), xy(1, 1), NULL).started_inside);
    assert_true(ray_hit(world, xy(2, 1), xy(2, 1), NULL).found);
    assert_false(ray_hit(world, xy(3, 1), xy(3, 1), NULL).found);
    graze_world_destroy(world);
}

TEST(a_ray_a_billion_long_finds_a_speck_among_small_cells)
{
    graze_world_def def = graze_default_world();
    def.cell_size = 0.01f;
    graze_world *world = world_from(def);
    add_circle(world, -4e8f, 1, 0.001f);
    graze_body speck = add_circle(world, 4e8f, 0, 0.001f);
    updated(world);
    assert_same_body(ray_hit(world, xy(-5e8f, 0), xy(5e8f, 0), NULL).body, speck);
    assert_false(ray_hit(world, xy(-5e8f, -5e8f), xy(5e8f, 5e8f), NULL).found);
    graze_world_destroy(world);
}

TEST(a_one_way_body_stops_only_casts_against_its_facing)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_one_way(world, add_box(world, -4, -1, 4, 1), xy(0, 1)));
    assert_true(ray_hit(world, xy(0, 5), xy(0, -5), NULL).found);
    assert_false(ray_hit(world, xy(0, -5), xy(0, 5), NULL).found);
    assert_false(ray_hit(world, xy(0, 0), xy(0, -5), NULL).found);
    assert_false(ray_hit(world, xy(-9, 0), xy(9, 0), NULL).found);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_sees_a_move_with_no_update),
        cmocka_unit_test(a_ray_from_far_away_hits_the_nearest_of_bodies_at_one_fraction),
        cmocka_unit_test(queries_keep_up_when_moves_and_questions_alternate),
        cmocka_unit_test(results_are_filtered_then_ordered_then_cut_off),
        cmocka_unit_test(a_filter_ignores_a_body_only_if_it_has_all_its_categories),
        cmocka_unit_test(a_sensor_is_found_but_stops_a_cast_only_on_request),
        cmocka_unit_test(a_bounds_query_finds_what_a_box_query_misses),
        cmocka_unit_test(the_nearest_come_by_distance_and_then_by_index),
        cmocka_unit_test(of_hits_at_one_fraction_the_lower_index_comes_first),
        cmocka_unit_test(a_ray_of_no_length_is_a_point_query),
        cmocka_unit_test(a_ray_a_billion_long_finds_a_speck_among_small_cells),
        cmocka_unit_test(a_one_way_body_stops_only_casts_against_its_facing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
