/* Worlds, handles, and what a body remembers. */
#include "support/fixture.h"

TEST(the_defaults_are_as_documented)
{
    graze_world_def world = graze_default_world();
    assert_true(world.track_events && !world.skip_touching && world.thread_count == 1 && world.cell_size == 0);
    graze_body_def body = graze_default_body();
    assert_true(same_transform(body.transform, at_point(xy(0, 0))) && body.category == 1 && body.mask == UINT64_MAX);
    assert_true(body.shape.kind == GRAZE_SHAPE_CIRCLE && body.shape.radius == 0);
}

TEST(a_world_needs_no_def_and_a_zero_def_will_do)
{
    graze_world *world = NULL;
    assert_ok(graze_world_create(NULL, &world));
    assert_int_equal(updated(world).count, 0);
    assert_int_not_equal(graze_world_backend(world), GRAZE_BACKEND_AUTO);
    graze_world_destroy(world);
    graze_world_destroy(world_from((graze_world_def){.thread_count = 0}));
}

TEST(a_backend_is_used_if_it_is_available_and_else_refused)
{
    const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    for (int32_t i = GRAZE_BACKEND_SCALAR; i < COUNT_OF(names); i++) {
        graze_world *world = NULL;
        graze_world_def def = {.backend = (graze_backend)i};
        bool available = graze_backend_available(def.backend);
        assert_int_equal(graze_world_create(&def, &world), available ? GRAZE_OK : GRAZE_ERROR_UNSUPPORTED);
        assert_int_equal(graze_world_backend(world), available ? def.backend : GRAZE_BACKEND_AUTO);
        assert_string_equal(graze_backend_name(def.backend), names[i]);
        graze_world_destroy(world);
    }
    assert_true(graze_backend_available(GRAZE_BACKEND_AUTO) && graze_backend_available(GRAZE_BACKEND_SCALAR));
    assert_string_equal(graze_backend_name(GRAZE_BACKEND_AUTO), names[0]);
    assert_string_equal(graze_backend_name((graze_backend)7), "unknown");
    assert_false(graze_backend_available((graze_backend)7));
}

TEST(indices_count_up_and_are_reused)
{
    graze_world *world = new_world();
    graze_body bodies[8];
    for (uint32_t i = 0; i < 8; i++) {
        bodies[i] = add_circle(world, 0, 0, 1);
        assert_int_equal(bodies[i].index, i);
    }
    assert_false(graze_body_exists(world, (graze_body){0, 0}));
    for (int32_t i = 0; i < 1000; i++) {
        graze_body old = bodies[i % 8];
        assert_ok(graze_body_destroy(world, old));
        bodies[i % 8] = add_circle(world, 0, 0, 1);
        assert_true(bodies[i % 8].index < 8);
        assert_false(graze_body_exists(world, old) || graze_same_body(old, bodies[i % 8]));
    }
    graze_world_destroy(world);
}

TEST(a_visit_may_destroy_the_current_body)
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 10; i++)
        add_circle(world, 0, 0, 1);
    uint32_t visited = 0;
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);) {
        assert_int_equal(body.index, visited++);
        assert_ok(graze_body_destroy(world, body));
    }
    assert_int_equal(visited, 10);
    assert_int_equal(graze_world_counters(world).bodies, 0);
    graze_world_destroy(world);
}

TEST(a_body_copies_its_polygon_and_keeps_its_compound_alive)
{
    test_heap heap = {0};
    graze_allocator allocator = test_allocator(&heap);
    graze_vec2 points[] = {{0, 0}, {4, 0}, {0, 4}};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_outline(points, (const int32_t[]){3}, 1, &allocator, &compound, NULL));
    graze_world *world = new_world();
    add_body(world, body_at(graze_polygon(points, 3), 0, 0));
    graze_body body = add_body(world, body_at(graze_compound_shape(compound), 1, 1));
    graze_compound_release(compound);
    memset(points, 0, sizeof points);
    assert_int_equal(updated(world).count, 1);
    assert_ok(graze_body_destroy(world, body));
    assert_int_equal(heap.bytes, 0);
    graze_world_destroy(world);
}

TEST(the_vertices_of_a_mirrored_body_still_turn_from_x_toward_y)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_polygon((const graze_vec2[]){{0, 0}, {4, 0}, {0, 3}}, 3), 10, 0);
    def.transform.scale = xy(-1, 1);
    graze_body body = add_body(world, def);
    graze_vec2 v[3] = {{0, 0}};
    int32_t count = 0;
    assert_ok(graze_body_get_vertices(world, body, v, 1, &count));
    assert_true(count == 3 && is_zero(v[1]));
    assert_ok(graze_body_get_vertices(world, body, v, 3, &count));
    graze_vec2 first = minus(v[1], v[0]), second = minus(v[2], v[0]);
    assert_near(first.x * second.y - first.y * second.x, 12, 0);
    graze_aabb bounds;
    assert_ok(graze_body_get_bounds(world, body, &bounds));
    assert_vec_near(bounds.min, 6, 0, 0);
    assert_vec_near(bounds.max, 10, 3, 0);
    graze_world_destroy(world);
}

TEST(a_body_listed_twice_takes_its_last_pose_but_is_moved_once)
{
    graze_world *world = new_world();
    graze_body body = add_circle(world, 0, 0, 1), twice[] = {body, body};
    graze_poses poses = {.x = (const float[]){1, 2}, .y = (const float[]){3, 4}};
    assert_ok(graze_bodies_set_poses(world, twice, 2, &poses, NULL));
    assert_vec_near(position_of(world, body), 2, 4, 0);
    assert_ok(graze_bodies_translate(world, twice, 2, xy(10, 0), NULL));
    assert_vec_near(position_of(world, body), 12, 4, 0);
    graze_world_destroy(world);
}

TEST(poses_keep_the_scale_and_without_a_rotation_keep_that_too)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_box(1, 1), 0, 0);
    def.transform = (graze_transform){{0, 0}, graze_degrees(30), {2, -3}};
    graze_body body = add_body(world, def);
    const float value = 0.5f;
    graze_transform at;
    assert_ok(graze_bodies_set_poses(world, &body, 1, &(graze_poses){.x = &value, .y = &value}, NULL));
    assert_ok(graze_body_get_transform(world, body, &at));
    assert_true(same_transform(at, (graze_transform){{value, value}, graze_degrees(30), {2, -3}}));
    assert_ok(
        graze_bodies_set_poses(world, &body, 1, &(graze_poses){.x = &value, .y = &value, .radians = &value}, NULL));
    assert_ok(graze_body_get_transform(world, body, &at));
    assert_true(same_transform(at, (graze_transform){{value, value}, graze_radians(value), {2, -3}}));
    graze_world_destroy(world);
}

TEST(a_squad_turns_about_its_leader)
{
    graze_world *world = new_world();
    graze_body squad[2];
    squad[0] = add_circle(world, 5, 5, 1), squad[1] = add_circle(world, 8, 5, 1);
    assert_ok(graze_bodies_rotate(world, squad, 2, xy(5, 5), graze_degrees(90), NULL));
    assert_vec_near(position_of(world, squad[0]), 5, 5, 0);
    assert_vec_near(position_of(world, squad[1]), 5, 8, 0);
    graze_world_destroy(world);
}

TEST(shifting_the_origin_moves_static_and_disabled_bodies_too)
{
    graze_world *world = new_world();
    graze_body wall = add_box(world, 1000, 0, 1002, 2), ghost = add_circle(world, 1000, 0, 1);
    add_circle(world, 1002, 1, 0.5f);
    assert_ok(graze_body_set_static(world, wall, true));
    assert_ok(graze_body_set_disabled(world, ghost, true));
    updated(world);
    assert_ok(graze_world_shift_origin(world, xy(1000, 0)));
    assert_vec_near(position_of(world, wall), 1, 1, 0);
    assert_vec_near(position_of(world, ghost), 0, 0, 0);
    assert_near(updated(world).items->manifold.points[0].point.x, 1.75, 1e-6);
    assert_int_equal(graze_world_events(world).began_count + graze_world_events(world).ended_count, 0);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_as_documented),
        cmocka_unit_test(a_world_needs_no_def_and_a_zero_def_will_do),
        cmocka_unit_test(a_backend_is_used_if_it_is_available_and_else_refused),
        cmocka_unit_test(indices_count_up_and_are_reused),
        cmocka_unit_test(a_visit_may_destroy_the_current_body),
        cmocka_unit_test(a_body_copies_its_polygon_and_keeps_its_compound_alive),
        cmocka_unit_test(the_vertices_of_a_mirrored_body_still_turn_from_x_toward_y),
        cmocka_unit_test(a_body_listed_twice_takes_its_last_pose_but_is_moved_once),
        cmocka_unit_test(poses_keep_the_scale_and_without_a_rotation_keep_that_too),
        cmocka_unit_test(a_squad_turns_about_its_leader),
        cmocka_unit_test(shifting_the_origin_moves_static_and_disabled_bodies_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
