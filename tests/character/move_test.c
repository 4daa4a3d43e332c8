/* Move-and-slide, for each hero shape in each frame: metres, pixels with y down, tenths, and far out. */
#include "support/stage.h"

#include <math.h>

TEST(box_crosses_tile_seams_exactly_in_either_order_of_tiles)
{
    for (int i = 0; i < 8; i++) {
        stage s = stage_open(i & 1 ? 3 : 0);
        s.def.up = i & 2 ? s.def.up : xy(0, 0);
        for (int k = 0; k < 8; k++)
            stage_add_box(&s, (float)(i & 4 ? 7 - k : k), 0, (float)(i & 4 ? 8 - k : k + 1), 1);
        stage_add_hero(&s, graze_box(0.5f, 0.5f), 0.5f, 1.5f);
        graze_move_result result = stage_move(&s, 5, -0.1f);
        assert_vec_near(result.position, 5.5, 1.5, 0);
        assert_int_equal(result.on_floor, (i & 2) != 0);
        assert_int_equal(result.on_wall, !(i & 2));
        assert_int_equal(result.hit_count, 1);
        assert_vec_near(result.hits[0].normal, 0, 1, 0);
        stage_close(&s);
    }
}

STAGE_TEST(separate_bodies_of_uneven_depth_are_one_floor)
{
    rng random = {7};
    for (int i = 0; i < 30; i++)
        stage_add_box(s, 0.7f * (float)i, -rng_between(&random, 0.5f, 3), 0.7f * (float)(i + 1), 0.3f);
    stage_add_hero(s, hero, 1, 0.5f);
    stage_walk(s, 0.175f, 100, near);
    assert_near(stage_walk(s, -0.35f, 50, near).position.y, 0.3, near);
}

STAGE_TEST(turned_bodies_in_line_are_one_slope)
{
    for (int i = 0; i < 24; i++)
        stage_add(s, graze_box(0.5f, 0.5f), (float)i * cosf(0.5f), (float)i * sinf(0.5f), 0.5f);
    stage_add_hero(s, hero, 2, 2);
    s->def.snap_distance = 0.5f;
    stage_walk(s, 0.125f, 120, near);
    stage_walk(s, -0.25f, 60, near);
}

STAGE_TEST(snapping_keeps_it_on_hills_and_in_valleys)
{
    const float heights[] = {0, 0, 2, 2, 1, 3, 0, 0};
    for (int i = 0; i < 7; i++)
        stage_add_ramp(s, 3 * (float)i, heights[i], 3 * (float)(i + 1), heights[i + 1]);
    stage_add_hero(s, hero, 1, 0.25f);
    s->def.snap_distance = 0.5f;
    stage_walk(s, 0.19f, 100, near);
    stage_walk(s, -0.19f, 100, near);
}

STAGE_TEST(without_snapping_it_runs_off_a_downhill)
{
    stage_add_ramp(s, 0, 0, 10, -5);
    stage_add_hero(s, hero, 2, 0);
    assert_true(stage_move(s, 0, -2).on_floor);
    graze_move_result result = stage_move(s, 1, -0.1f);
    assert_false(result.on_floor);
    assert_vec_near(result.floor_normal, 0, 0, 0);
    assert_near(result.position.x, 3, near);
}

STAGE_TEST(it_does_not_creep_down_a_slope)
{
    graze_body ramp = stage_add_ramp(s, 0, 0, 10, 7);
    stage_add_hero(s, hero, 5, 6);
    graze_move_result first = stage_move(s, 0, -5), last = stage_push(s, 0, -0.3f, 200);
    assert_true(last.on_floor);
    assert_int_equal(last.floor_body.index, ramp.index);
    assert_vec_near(last.floor_normal, -7 / sqrt(149), copysign(10 / sqrt(149), s->frame.scale.y), 1e-3);
    assert_near(last.position.x, first.position.x, 0);
    assert_near(last.position.y, first.position.y, near);
}

STAGE_TEST(a_slope_past_the_limit_is_a_wall_and_is_not_climbed)
{
    stage_add_box(s, -10, -1, 10, 0);
    stage_add_ramp(s, 2, 0, 6, 6);
    stage_add_hero(s, hero, 0, 0);
    graze_move_result result = stage_push(s, 0.25f, -0.1f, 40);
    assert_true(result.on_wall && result.on_floor);
    assert_near(result.position.y, 0, near);
    s->def.max_slope = 1;
    assert_true(stage_push(s, 0.25f, -0.1f, 8).position.y > 2);
    s->def.max_slope = 0;
    assert_false(stage_move(s, 0, -0.2f).on_floor);
    assert_near(stage_push(s, 0, -0.2f, 40).position.y, 0, near);
}

STAGE_TEST(it_steps_up_a_ledge_no_higher_than_its_step)
{
    stage_add_box(s, -10, -1, 20, 0);
    stage_add_box(s, 2, 0, 20, 0.25f);
    stage_add_box(s, 4, 0, 20, 0.5f);
    stage_add_box(s, 8, 0, 20, 0.875f);
    stage_add_hero(s, hero, 0, 0);
    s->def.step_height = 0.25f;
    assert_near(stage_walk(s, 0.125f, 48, near).position.y, 0.5, near);
    graze_move_result result = stage_push(s, 0.125f, -0.1f, 40);
    assert_true(result.on_wall && result.position.x < 8);
    assert_near(result.position.y, 0.5, near);
}

STAGE_TEST(stairs_are_climbed_at_a_crawl_at_a_run_and_by_a_bevelled_body)
{
    const graze_vec2 bevelled[] = {{-0.25f, 0}, {0.25f, 0}, {0.375f, 0.375f}, {0, 1}, {-0.375f, 0.375f}};
    stage_add_box(s, -10, -1, 40, 0);
    for (int i = 1; i <= 6; i++)
        stage_add_box(s, 0.5f * (float)i, 0, 40, 0.25f * (float)i);
    s->def.step_height = 0.3f;
    for (int i = 0; i < 4; i++) {
        stage_add_hero(s, i < 2 ? hero : graze_polygon(bevelled, 5), -1, 0.125f);
        stage_move(s, 0, -1);
        assert_near(stage_push(s, i % 2 ? 0.8f : 0.02f, -0.05f, i % 2 ? 20 : 400).position.y, 1.5, near);
        assert_ok(graze_body_destroy(s->world, s->hero));
    }
}

STAGE_TEST(a_body_that_crawls_down_a_step_or_stops_on_its_edge_does_not_slip)
{
    stage_add_box(s, -10, -1, 10, 0);
    stage_add_box(s, 0, 0, 10, 0.1875f);
    s->def.step_height = s->def.snap_distance = 0.3f;
    stage_add_hero(s, hero, 0.125f, 0.375f);
    graze_move_result result = stage_move(s, 0, -1);
    float x = result.position.x;
    for (int frame = 0; frame < 120; frame++) {
        float speed = frame % 3 ? 0 : -0.015625f;
        result = stage_move(s, speed, -0.125f), x += speed;
        assert_true(result.on_floor && !result.on_wall);
        assert_near(result.position.x, x, near);
    }
    assert_near(result.position.y, 0, near);
}

TEST(a_box_slides_past_the_tips_of_a_diagonal_wall_of_triangles)
{
    const graze_vec2 triangle[] = {{0, 0}, {1, 0}, {1, 1}};
    for (int i = 0; i < 16 * STAGE_FRAMES; i++) {
        stage s = stage_open(i % STAGE_FRAMES);
        s.def.up = xy(0, 0);
        for (int k = 0; k < 24; k++)
            stage_add(&s, graze_polygon(triangle, 3), (float)k, (float)k, 0);
        stage_add_hero(&s, hero_shape(0), 0.625f, 1.5f);
        int frames = 20 + 8 * (i / STAGE_FRAMES);
        assert_near(stage_push(&s, 32.5f / (float)frames, 0, frames).position.y, 17.5, 0.25);
        stage_close(&s);
    }
}

STAGE_TEST(a_steep_pit_is_a_floor_to_jump_from)
{
    stage_add_ramp(s, -4, 8, 0, 0);
    stage_add_ramp(s, 0, 0, 4, 8);
    stage_add_hero(s, hero, 1, 6);
    graze_move_result result = stage_push(s, 0, -0.5f, 40);
    assert_true(result.on_floor);
    assert_near(result.position.x, 0, near);
}

TEST(a_corridor_that_fits_exactly_is_walked_at_full_speed)
{
    for (int i = 0; i < 2 * HERO_SHAPES; i++) {
        stage s = stage_open(1);
        s.frame.position.x = i % 2 ? 8000 : 0;
        for (int k = 0; k < 20; k++) {
            stage_add_box(&s, (float)k, -1, (float)k + 1, 0);
            stage_add_box(&s, (float)k, 1, (float)k + 1, 2);
        }
        stage_add_hero(&s, hero_shape(i / 2), 1, 0);
        assert_vec_near(stage_push(&s, 13.0f / 32, -1.0f / 64, 40).position, 17.25, 0, 0.01);
        stage_close(&s);
    }
}

STAGE_TEST(a_squeezed_body_is_stuck_and_does_not_jump_the_wall)
{
    stage_add_box(s, 0.51f, -20, 1, 20);
    stage_add_hero(s, hero, 0, 0);
    graze_body crusher = stage_add_box(s, -5, -5, 0.1f, 5);
    graze_move_result result;
    assert_ok(graze_body_move_and_slide(s->world, s->hero, xy(0, 0), &s->def, &result));
    assert_true(result.stuck && result.hits[0].started_inside && graze_same_body(result.hits[0].body, crusher));
    assert_vec_near(graze_untransform_point(s->frame, result.position), 0, 0, near);
}

STAGE_TEST(it_stops_in_a_wedge_and_can_leave_it)
{
    s->def.up = xy(0, 0);
    stage_add(s, graze_segment(xy(0, 3), xy(10, 0)), 0, 0, 0);
    stage_add(s, graze_segment(xy(0, -3), xy(10, 0)), 0, 0, 0);
    stage_add_hero(s, hero, 1, 0);
    graze_move_result first = stage_push(s, 20, 1, 2), last = stage_push(s, 20, -1, 20);
    assert_true(last.on_wall && last.position.x > 7 && last.position.x < 9);
    assert_vec_near(last.position, first.position.x, first.position.y, near);
    assert_near(stage_move(s, -3, 0).position.x, last.position.x - 3, near);
}

STAGE_TEST(it_slides_along_a_wall_and_a_ceiling_in_one_move)
{
    stage_add_box(s, 2, -10, 3, 10);
    stage_add_box(s, -10, 5, 10, 6);
    stage_add_hero(s, hero, 0, 0);
    graze_move_result result = stage_move(s, 8, 8);
    assert_true(result.on_wall && result.on_ceiling && !result.on_floor);
    assert_near(result.position.y, 4, near);
    assert_int_equal(result.hit_count, 2);
    assert_near(result.hits[1].fraction, 0.5, near);
}

STAGE_TEST(a_jump_leaves_the_floor_despite_snapping)
{
    stage_add_box(s, -10, -1, 10, 0);
    stage_add_hero(s, hero, 0, 0.125f);
    s->def.snap_distance = 1;
    assert_true(stage_move(s, 0, -1).on_floor);
    assert_false(stage_move(s, 0.1f, 0.25f).on_floor);
    assert_near(stage_move(s, 0.1f, -0.125f).position.y, 0.125, near);
}

STAGE_TEST(an_overlapping_start_is_pushed_out_first)
{
    stage_add_box(s, -10, -1, 10, 0);
    stage_add_hero(s, hero, 0, -0.25f);
    assert_vec_near(stage_push(s, 1, 0, 1).position, 1, 0, near);
}

TEST(a_point_or_segment_never_leaves_a_pen_of_segments)
{
    rng random = {3};
    for (int i = 0; i < 2 * STAGE_FRAMES; i++) {
        stage s = stage_open(i / 2);
        graze_vec2 corners[7];
        graze_compound *pen;
        assert_ok(graze_regular_polygon(5, 7, corners));
        assert_ok(graze_compound_from_chain(corners, 7, GRAZE_CHAIN_CLOSED, NULL, &pen, NULL));
        stage_add(&s, graze_compound_shape(pen), 0, 0, 0.3f);
        graze_compound_release(pen);
        stage_add_hero(&s, graze_segment(xy(0, 0), xy((float)(i % 2), 0)), 0, 0);
        for (int move = 0; move < 3000; move++) {
            float range = move % 4 ? 0.5f : 40;
            graze_vec2 at =
                stage_move(&s, rng_between(&random, -range / 2, range), rng_between(&random, -range, range / 2))
                    .position;
            assert_true(hypotf(at.x, at.y) < 5.01f);
        }
        stage_close(&s);
    }
}

TEST(only_bodies_that_it_could_meet_block_it)
{
    stage s = stage_open(0);
    assert_ok(graze_body_set_sensor(s.world, stage_add_box(&s, 1, -5, 2, 5), true));
    assert_ok(graze_body_set_filter(s.world, stage_add_box(&s, 3, -5, 4, 5), 1, 2));
    s.def.filter.skip = stage_add_box(&s, 5, -5, 6, 5);
    stage_add_box(&s, 8, -5, 9, 5);
    stage_add_hero(&s, graze_box(0.5f, 0.5f), 0, 0);
    assert_near(stage_move(&s, 16, 0).position.x, 7.5, 0);
    assert_ok(graze_body_set_disabled(s.world, s.hero, true));
    assert_near(stage_move(&s, 16, 0).position.x, 23.5, 0);
    stage_close(&s);
}

TEST(a_bad_move_is_refused_and_changes_nothing)
{
    stage s = stage_open(0);
    stage_add_hero(&s, graze_circle(1), 9e8f, 0);
    graze_body map;
    graze_body_def def = graze_default_body();
    assert_ok(graze_body_create_tiles(s.world, &def, &(graze_tiles_def){.columns = 1, .rows = 1, .tile_size = {1, 1}},
                                      &map, NULL));
    uint64_t hash = graze_world_hash(s.world);
    graze_move_result result;
    assert_int_equal(graze_body_move_and_slide(s.world, s.hero, xy(NAN, 0), NULL, &result), GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(graze_body_move_and_slide(s.world, s.hero, xy(2e8f, 0), NULL, &result), GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_body_move_and_slide(s.world, s.hero, xy(1, 0), NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_move_and_slide(s.world, s.hero, xy(1, 0), &(graze_move_def){.max_slope = 2}, &result),
                     GRAZE_ERROR_ARGUMENT);
    assert_int_equal(
        graze_body_move_and_slide(s.world, s.hero, xy(1, 0), &(graze_move_def){.step_height = -1}, &result),
        GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_move_and_slide(s.world, map, xy(1, 0), NULL, &result), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_move_and_slide(s.world, (graze_body){0, 0}, xy(1, 0), NULL, &result),
                     GRAZE_ERROR_STALE_BODY);
    assert_true(graze_world_hash(s.world) == hash);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_crosses_tile_seams_exactly_in_either_order_of_tiles),
        cmocka_unit_test(separate_bodies_of_uneven_depth_are_one_floor),
        cmocka_unit_test(turned_bodies_in_line_are_one_slope),
        cmocka_unit_test(snapping_keeps_it_on_hills_and_in_valleys),
        cmocka_unit_test(without_snapping_it_runs_off_a_downhill),
        cmocka_unit_test(it_does_not_creep_down_a_slope),
        cmocka_unit_test(a_slope_past_the_limit_is_a_wall_and_is_not_climbed),
        cmocka_unit_test(it_steps_up_a_ledge_no_higher_than_its_step),
        cmocka_unit_test(stairs_are_climbed_at_a_crawl_at_a_run_and_by_a_bevelled_body),
        cmocka_unit_test(a_body_that_crawls_down_a_step_or_stops_on_its_edge_does_not_slip),
        cmocka_unit_test(a_box_slides_past_the_tips_of_a_diagonal_wall_of_triangles),
        cmocka_unit_test(a_steep_pit_is_a_floor_to_jump_from),
        cmocka_unit_test(a_corridor_that_fits_exactly_is_walked_at_full_speed),
        cmocka_unit_test(a_squeezed_body_is_stuck_and_does_not_jump_the_wall),
        cmocka_unit_test(it_stops_in_a_wedge_and_can_leave_it),
        cmocka_unit_test(it_slides_along_a_wall_and_a_ceiling_in_one_move),
        cmocka_unit_test(a_jump_leaves_the_floor_despite_snapping),
        cmocka_unit_test(an_overlapping_start_is_pushed_out_first),
        cmocka_unit_test(a_point_or_segment_never_leaves_a_pen_of_segments),
        cmocka_unit_test(only_bodies_that_it_could_meet_block_it),
        cmocka_unit_test(a_bad_move_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
