/* Characters on one-way and moving platforms. */
#include "support/stage.h"

#include <math.h>

STAGE_TEST(a_one_way_platform_holds_from_above_until_dropped_through)
{
    assert_ok(graze_body_set_one_way(s->world, stage_add_box(s, -10, 1.9f, 0, 2.1f), xy(0, 1)));
    assert_ok(graze_body_set_one_way(s->world, stage_add(s, graze_segment(xy(0, 0), xy(10, 1)), 0, 2.1f, 0), xy(0, 1)));
    stage_add_hero(s, hero, -5, 0);
    assert_near(stage_push(s, 0, 0.5f, 6).position.y, 3, near);
    assert_near(stage_push(s, 0, -0.5f, 6).position.y, 2.1, near);
    assert_near(stage_walk(s, 0.125f, 80, near).position.y, 2.6, 0.05);
    s->def.drop_through = true;
    assert_false(stage_move(s, 0, -0.2f).on_floor);
    s->def.drop_through = false;
    assert_true(stage_push(s, 0, -0.5f, 6).position.y < 0);
}

STAGE_TEST(it_rides_a_platform_in_any_direction)
{
    graze_body platform = stage_add_box(s, -2, -0.5f, 2, 0);
    stage_add_hero(s, hero, 0.5f, 0.125f);
    graze_vec2 ride = stage_move(s, 0, -1).position;
    for (int frame = 0; frame < 200; frame++) {
        graze_vec2 step = {0.3f * cosf(0.1f * (float)frame), 0.3f * sinf(0.1f * (float)frame)};
        graze_transform at;
        assert_ok(graze_body_set_one_way(s->world, platform, xy(0, frame < 100 ? 0 : 1)));
        assert_ok(graze_bodies_translate(s->world, &platform, 1,
                                         xy(step.x * s->frame.scale.x, step.y * s->frame.scale.y), NULL));
        assert_ok(graze_body_get_transform(s->world, platform, &at));
        graze_move_result result = stage_move(s, 0, -0.05f);
        graze_vec2 center = graze_untransform_point(s->frame, at.position);
        assert_true(result.on_floor);
        assert_vec_near(result.position, center.x + ride.x, center.y + 0.25, near);
    }
}

STAGE_TEST(it_stays_on_a_one_way_platform_that_tilts)
{
    graze_body platform = stage_add_box(s, -4, -0.125f, 4, 0);
    assert_ok(graze_body_set_one_way(s->world, platform, xy(0, 1)));
    stage_add_hero(s, hero, 2, 0.125f);
    graze_move_result result = stage_move(s, 0, -1);
    for (int frame = 0; frame < 50; frame++) {
        assert_ok(graze_bodies_rotate(s->world, &platform, 1, s->frame.position,
                                      graze_radians(copysignf(0.01f, s->frame.scale.y)), NULL));
        result = stage_move(s, 0, -0.05f);
        assert_true(result.on_floor);
    }
    assert_near(result.position.y, result.position.x * tan(0.5), 0.25 + near);
}

STAGE_TEST(a_wall_holds_a_rider_back_and_a_teleport_ends_the_ride)
{
    graze_body platform = stage_add_box(s, -8, -1, 8, 0);
    graze_body wall = stage_add_box(s, 1, 0.125f, 2, 3);
    stage_add_hero(s, hero, 0, 0.125f);
    stage_move(s, 0, -1);
    assert_ok(graze_bodies_translate(s->world, &platform, 1, xy(4 * s->frame.scale.x, 0), NULL));
    graze_move_result held = stage_move(s, 0, -0.1f);
    assert_true(held.on_wall && held.on_floor && held.position.x < 1);

    graze_transform at;
    assert_ok(graze_body_destroy(s->world, wall));
    assert_ok(graze_body_get_transform(s->world, s->hero, &at));
    assert_ok(graze_body_teleport(s->world, s->hero, at));
    assert_ok(graze_bodies_translate(s->world, &platform, 1, xy(s->frame.scale.x, 0), NULL));
    assert_near(stage_move(s, 0, -0.1f).position.x, held.position.x, near);
}

STAGE_TEST(a_rising_one_way_lift_catches_a_body_from_any_height)
{
    for (int drop = 0; drop < 20; drop++) {
        graze_body lift = stage_add_box(s, -4, -0.25f, 4, 0);
        assert_ok(graze_body_set_one_way(s->world, lift, xy(0, 1)));
        stage_add_hero(s, hero, 0, 2 + 0.023f * (float)drop);
        graze_move_result result;
        for (int frame = 0; frame < 16; frame++) {
            stage_shift(s, lift, 0, 0.125f);
            result = stage_move(s, 0, -0.25f);
        }
        assert_near(result.position.y, 2, near);
        assert_near(result.carried.y / s->frame.scale.y, 0.125, near);
        assert_ok(graze_body_destroy(s->world, lift));
        assert_ok(graze_body_destroy(s->world, s->hero));
    }
}

STAGE_TEST(a_stack_rides_a_lift)
{
    graze_body lift = stage_add_box(s, -4, -1, 4, 0);
    stage_add_hero(s, graze_box(0.5f, 0.5f), 0, 0.5625f);
    graze_body crate = s->hero;
    stage_add_hero(s, hero, 0, 1.125f);
    graze_move_result lower, upper;
    for (int frame = 0; frame < 12; frame++) {
        stage_shift(s, lift, 0, frame < 2 ? 0 : 0.125f);
        assert_ok(graze_body_move_and_slide(s->world, crate, xy(0, -0.25f * s->frame.scale.y), &s->def, &lower));
        upper = stage_move(s, 0, -0.25f);
    }
    assert_vec_near(graze_untransform_point(s->frame, lower.position), 0, 1.75, near);
    assert_vec_near(upper.position, 0, 2.25, near);
}

STAGE_TEST(a_drop_near_the_seam_of_two_one_way_bodies_goes_through)
{
    assert_ok(graze_body_set_one_way(s->world, stage_add_box(s, -1, -0.25f, 0, 0), xy(0, 1)));
    assert_ok(graze_body_set_one_way(s->world, stage_add_box(s, 0, -0.25f, 1, 0), xy(0, 1)));
    stage_add_hero(s, hero, 0.1875f, 0.125f);
    assert_true(stage_move(s, 0, -1).on_floor);
    s->def.drop_through = true;
    stage_move(s, 0, -0.03125f);
    s->def.drop_through = false;
    assert_vec_near(stage_push(s, 0, -0.125f, 16).position, 0.1875, -2.03125, near);
}

STAGE_TEST(a_teleported_floor_leaves_its_rider)
{
    graze_body platform = stage_add_box(s, -4, -1, 4, 0);
    stage_add_hero(s, hero, 0, 0.125f);
    stage_move(s, 0, -1);
    assert_ok(graze_body_teleport(s->world, platform, graze_translate(s->frame, xy(1000, 0))));
    assert_vec_near(stage_move(s, 0, -1).position, 0, -1, near);
}

static graze_status set_masked_out(graze_world *world, graze_body body, bool is_out)
{
    return graze_body_set_filter(world, body, 1, is_out ? 0 : UINT64_MAX);
}

enum { HERO_GROUP = 7 };

static graze_status set_in_hero_group(graze_world *world, graze_body body, bool is_in)
{
    return graze_body_set_group(world, body, is_in ? HERO_GROUP : 0);
}

STAGE_TEST(a_solid_pushes_nobody_along_the_way_that_it_goes_while_harmless)
{
    graze_status (*const set_harmless[4])(graze_world *, graze_body, bool) = {
        graze_body_set_disabled, graze_body_set_sensor, set_masked_out, set_in_hero_group};
    for (int32_t i = 0; i < 4; i++) {
        graze_body crate = stage_add_box(s, -3, -1, -2, 2);
        stage_add_hero(s, hero, 0, 0);
        assert_ok(set_in_hero_group(s->world, s->hero, true));
        stage_move(s, 0, 0);
        stage_shift(s, crate, 2, 0);
        assert_ok(set_harmless[i](s->world, crate, true));
        stage_shift(s, crate, 100, 0);
        assert_ok(set_harmless[i](s->world, crate, false));
        assert_vec_near(stage_move(s, 0, 0).position, 0, 0, near);
        stage_clear(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_way_platform_holds_from_above_until_dropped_through),
        cmocka_unit_test(it_rides_a_platform_in_any_direction),
        cmocka_unit_test(it_stays_on_a_one_way_platform_that_tilts),
        cmocka_unit_test(a_wall_holds_a_rider_back_and_a_teleport_ends_the_ride),
        cmocka_unit_test(a_rising_one_way_lift_catches_a_body_from_any_height),
        cmocka_unit_test(a_stack_rides_a_lift),
        cmocka_unit_test(a_drop_near_the_seam_of_two_one_way_bodies_goes_through),
        cmocka_unit_test(a_teleported_floor_leaves_its_rider),
        cmocka_unit_test(a_solid_pushes_nobody_along_the_way_that_it_goes_while_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
