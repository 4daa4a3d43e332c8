/* Fast bodies, and what they ran into between two updates. */
#include "support/fixture.h"

typedef struct range {
    graze_world *world;
    graze_body bullet, far_wall, near_wall;
} range;

static range make_range(void)
{
    range r = {.world = new_world()};
    graze_body_def bullet = body_at(graze_box(0.5f, 0.5f), 0.5f, 0.5f);
    bullet.is_fast = true;
    r.bullet = add_body(r.world, bullet);
    r.far_wall = add_box(r.world, 80, -10, 80.125f, 10);
    r.near_wall = add_box(r.world, 50, -10, 50.125f, 10);
    updated(r.world);
    return r;
}

static graze_sweeps swept(graze_world *world)
{
    updated(world);
    return graze_world_sweeps(world);
}

static graze_sweeps fire(range r)
{
    move_to(r.world, r.bullet, 100.5f, 0.5f);
    return swept(r.world);
}

TEST(a_bullet_reports_each_wall_nearest_first_and_no_event)
{
    range r = make_range();
    graze_sweeps sweeps = fire(r);
    assert_int_equal(sweeps.count, 2);
    assert_same_body(sweeps.items[0].body, r.bullet);
    assert_same_body(sweeps.items[0].hit.body, r.near_wall);
    assert_near(sweeps.items[0].hit.fraction, 0.49, 1e-6);
    assert_vec_near(sweeps.items[0].hit.normal, -1, 0, 0);
    assert_same_body(sweeps.items[1].hit.body, r.far_wall);
    assert_int_equal(graze_world_events(r.world).began_count, 0);
    assert_int_equal(swept(r.world).count, 0);
    graze_world_destroy(r.world);
}

TEST(a_sweep_includes_sensors_and_obeys_filters)
{
    range r = make_range();
    assert_ok(graze_body_set_sensor(r.world, r.far_wall, true));
    assert_ok(graze_body_set_filter(r.world, r.near_wall, 1, 2));
    graze_sweeps sweeps = fire(r);
    assert_int_equal(sweeps.count, 1);
    assert_same_body(sweeps.items->hit.body, r.far_wall);
    graze_world_destroy(r.world);
}

TEST(the_other_bodies_count_at_their_new_poses)
{
    range r = make_range();
    move_to(r.world, r.near_wall, 50, 40);
    assert_int_equal(fire(r).count, 1);
    graze_world_destroy(r.world);
}

TEST(a_sweep_starts_where_a_teleport_ended)
{
    range r = make_range();
    assert_ok(graze_body_teleport(r.world, r.bullet, at_point(xy(60, 0.5f))));
    assert_int_equal(fire(r).count, 1);
    graze_world_destroy(r.world);
}

TEST(a_sweep_starts_where_the_body_was_enabled)
{
    range r = make_range();
    assert_ok(graze_body_set_disabled(r.world, r.bullet, true));
    move_to(r.world, r.bullet, 60, 0.5f);
    assert_ok(graze_body_set_disabled(r.world, r.bullet, false));
    assert_int_equal(fire(r).count, 1);
    graze_world_destroy(r.world);
}

TEST(a_body_that_is_no_longer_fast_is_not_swept)
{
    range r = make_range();
    assert_ok(graze_body_set_fast(r.world, r.bullet, false));
    assert_int_equal(fire(r).count, 0);
    graze_world_destroy(r.world);
}

TEST(shifting_the_origin_sweeps_nothing)
{
    range r = make_range();
    assert_ok(graze_world_shift_origin(r.world, xy(100, 0)));
    assert_int_equal(swept(r.world).count, 0);
    graze_world_destroy(r.world);
}

TEST(a_blade_turns_the_short_way)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_segment(xy(0, 0), xy(10, 0)), 0, 0);
    def.is_fast = true, def.transform.rotation = graze_degrees(135);
    graze_body blade = add_body(world, def), behind = add_circle(world, -8, 0, 0.01f);
    add_circle(world, 8, 0, 0.01f);
    updated(world);
    def.transform.rotation = graze_degrees(-135);
    assert_ok(graze_body_set_transform(world, blade, def.transform));
    graze_sweeps sweeps = swept(world);
    assert_int_equal(sweeps.count, 1);
    assert_same_body(sweeps.items->hit.body, behind);
    assert_near(sweeps.items->hit.fraction, 0.5, 0.002);
    graze_world_destroy(world);
}

/* Two fast bodies start at x = 0 and at `other_start`. The first moves right by 30. The caller destroys the world. */
static graze_world *race(bool is_relative, graze_shape own, graze_shape other, float other_start,
                         graze_transform other_end)
{
    graze_world_def setup = graze_default_world();
    setup.relative_sweeps = is_relative;
    graze_world *world = world_from(setup);
    graze_body_def first = body_at(own, 0, 0), second = body_at(other, other_start, 0);
    first.is_fast = second.is_fast = true;
    move_to(world, add_body(world, first), 30, 0);
    assert_ok(graze_body_set_transform(world, add_body(world, second), other_end));
    updated(world);
    return world;
}

TEST(with_relative_sweeps_a_bullet_does_not_hit_what_follows_it)
{
    graze_world *world = race(false, graze_circle(2), graze_box(8, 8), -14, graze_pose(16, 0, 0));
    assert_near(graze_world_sweeps(world).items[0].hit.fraction, 0.2, 1e-6);
    graze_world_destroy(world);
    world = race(true, graze_circle(2), graze_box(8, 8), -14, graze_pose(16, 0, 0));
    assert_int_equal(graze_world_sweeps(world).count, 0);
    graze_world_destroy(world);
}

TEST(with_relative_sweeps_any_two_shapes_meet_as_they_both_move)
{
    const graze_shape parts[] = {graze_offset(graze_box(1, 2), xy(-1, 0)), graze_offset(graze_box(1, 2), xy(1, 0))};
    graze_compound *pair;
    assert_ok(graze_compound_from_shapes(parts, NULL, 2, NULL, &pair, NULL));
    /* Each reaches 2 to either side. */
    const graze_shape shapes[] = {graze_circle(2), graze_box(2, 3), graze_capsule(xy(-1, 0), xy(1, 0), 1),
                                  graze_compound_shape(pair)};
    for (int32_t i = 0; i < 2 * 4 * 4; i++) {
        const graze_shape own = shapes[i % 4], other = shapes[i / 4 % 4];
        const float turn = i < 16 ? 0 : 1e-5f;
        graze_world *world = race(true, own, other, -14, graze_pose(16, 0, turn));
        assert_int_equal(graze_world_sweeps(world).count, 0);
        graze_world_destroy(world);

        /* They pass through each other, and each ends where the other never was. */
        world = race(true, own, other, 44, graze_pose(-6, 0, turn));
        const graze_sweeps sweeps = graze_world_sweeps(world);
        assert_int_equal(sweeps.count, 2);
        for (int32_t k = 0; k < 2; k++) {
            assert_same_body(sweeps.items[k].hit.body, sweeps.items[1 - k].body);
            assert_near(sweeps.items[k].hit.fraction, 0.5, 1e-4);
            assert_near(sweeps.items[k].hit.point.x, 17, 1e-2);
            assert_vec_near(sweeps.items[k].hit.normal, 2 * k - 1, 0, 1e-2);
        }
        graze_world_destroy(world);
    }
    graze_compound_release(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_reports_each_wall_nearest_first_and_no_event),
        cmocka_unit_test(a_sweep_includes_sensors_and_obeys_filters),
        cmocka_unit_test(the_other_bodies_count_at_their_new_poses),
        cmocka_unit_test(a_sweep_starts_where_a_teleport_ended),
        cmocka_unit_test(a_sweep_starts_where_the_body_was_enabled),
        cmocka_unit_test(a_body_that_is_no_longer_fast_is_not_swept),
        cmocka_unit_test(shifting_the_origin_sweeps_nothing),
        cmocka_unit_test(a_blade_turns_the_short_way),
        cmocka_unit_test(with_relative_sweeps_a_bullet_does_not_hit_what_follows_it),
        cmocka_unit_test(with_relative_sweeps_any_two_shapes_meet_as_they_both_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
