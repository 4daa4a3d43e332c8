/* Faults that character controllers are known for: first one example in pixels, and then its whole kind on a stage. */
#include "support/fixture.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

/* A hero of 12 by 16 pixels under gravity. */
typedef struct actor {
    graze_world *world;
    graze_body body;
    float fall;
} actor;

static const graze_move_def PLATFORMER = {.up = {0, 1}, .snap_distance = 4};

static graze_move_result run(actor *a, float speed)
{
    graze_move_result result;
    a->fall -= 0.5f;
    assert_ok(graze_body_move_and_slide(a->world, a->body, xy(speed, a->fall), &PLATFORMER, &result));
    a->fall = result.on_floor ? 0 : a->fall;
    return result;
}

static actor stand(graze_world *world, float x, float feet)
{
    actor a = {world, add_body(world, body_at(graze_box(6, 8), x, feet + 8)), 0};
    assert_true(run(&a, 0).on_floor);
    return a;
}

static void shift(graze_world *world, graze_body body, float x, float y)
{
    graze_transform at;
    assert_ok(graze_body_get_transform(world, body, &at));
    assert_ok(graze_body_set_transform(world, body, graze_translate(at, xy(x, y))));
}

static void assert_still(stage *s, float x, float y, bool on_floor, bool on_wall)
{
    const graze_move_result first = stage_move(s, x, y);
    for (int frame = 0; frame < 8; frame++) {
        graze_move_result result = stage_move(s, x, y);
        assert_vec_near(result.position, first.position.x, first.position.y, 0);
        assert_true(result.on_floor == on_floor && result.on_wall == on_wall);
    }
}

/* ---- At rest. ---- */

TEST(it_comes_to_rest_where_a_slope_passes_the_limit)
{
    const graze_vec2 points[] = {{-100, 0}, {0, 0}, {100, 100}, {200, 204}, {200, -20}, {-100, -20}};
    stage s = stage_open(0);
    stage_add_outline(&s, points, 6);
    actor hero = stand(s.world, -20, 0);
    for (int frame = 0; frame < 100; frame++) {
        graze_move_result result = run(&hero, 2);
        assert_true(result.on_floor);
        if (frame >= 57) {
            assert_vec_near(result.position, 94, 108, 1e-4);
            assert_true(result.on_wall);
        }
    }
    stage_close(&s);
}

TURNED_STAGE_TEST(it_is_still_at_the_foot_of_any_slope_that_is_too_steep)
{
    static const float angles[][2] = {{0, 0.8f}, {0.785398f, 0.82f}, {0.5f, 1.2f}, {-0.6f, 0.9f}, {0.3f, 1.570796f}};
    for (int i = 0; i < 3 * COUNT_OF(angles); i++) {
        const float *angle = angles[i / 3];
        const graze_vec2 foot = {4 * cosf(angle[0]), 4 * sinf(angle[0])};
        const graze_vec2 points[] = {
            {0, 0}, foot, {foot.x + 8 * cosf(angle[1]), foot.y + 8 * sinf(angle[1])}, {20, -9}, {0, -9}};
        if (i % 3 == 0)
            stage_add_outline(s, points, 5);
        else
            stage_add_chain(s, points, 3, 0);
        stage_add_hero(s, hero, 1, 2);
        const float speed = i % 3 == 2 ? 1.7f : 0.11f;
        stage_move(s, 0, -4);
        s->def.snap_distance = 2;
        assert_true(stage_push(s, speed, -0.03f, 40).position.x < foot.x + near);
        assert_still(s, speed, -0.03f, true, true);
        assert_still(s, 0, -0.03f, true, false);
        stage_clear(s);
    }
}

/* Many of the small shape's edges are then all but parallel to the long side. */
TEST(a_long_side_is_stopped_by_a_small_round_polygon)
{
    graze_vec2 points[32];
    assert_ok(graze_regular_polygon(0.01f, COUNT_OF(points), points));
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i].x /= 32;
    for (int side = -1; side <= 1; side += 2) {
        stage s = stage_open(0);
        stage_add(&s, graze_polygon(points, COUNT_OF(points)), 0, 0, 0);

        stage_add_hero(&s, graze_box(100, 100), 101 * (float)side, 20);
        assert_near(stage_move(&s, -5 * (float)side, 0).position.x, 100 * side, 0.01);
        stage_close(&s);
    }
}

/* ---- Moving solids. ---- */

TEST(a_thin_wall_pushes_it_ahead)
{
    graze_world *world = new_world();
    add_box(world, -100, -8, 1000, 0);
    graze_body wall = add_box(world, -4, 0, 0, 64);
    actor hero = stand(world, 10, 0);
    graze_move_result result;
    for (int frame = 0; frame < 30; frame++) {
        shift(world, wall, 9, 0);
        result = run(&hero, 0);
    }
    assert_vec_near(result.position, 276, 8, 0);
    assert_vec_near(result.pushed, 9, 0, 0);
    graze_world_destroy(world);
}

static float half_width(graze_shape hero)
{
    return hero.b.x + hero.radius;
}

/* By each of the calls that move a body, and some in two steps. */
static void shift_somehow(stage *s, graze_body body, float x, float y, int how)
{
    graze_transform at;
    assert_ok(graze_body_get_transform(s->world, body, &at));
    at = graze_translate(at, stage_vector(s, x, y));
    if (how % 4 == 0) {
        assert_ok(graze_body_set_transform(s->world, body, at));
    } else if (how % 4 == 1) {
        assert_ok(
            graze_bodies_set_poses(s->world, &body, 1, &(graze_poses){.x = &at.position.x, .y = &at.position.y}, NULL));
    } else {
        for (int i = 0; i < how % 4 - 1; i++)
            stage_shift(s, body, x / (float)(how % 4 - 1), y);
    }
}

TURNED_STAGE_TEST(a_solid_of_any_thickness_and_speed_pushes_it_until_it_is_stuck)
{
    static const float speeds[] = {0.07f, 0.6f, 3.1f};
    const graze_vec2 line[] = {{0, -1}, {0, 0.5f}, {0, 4}};
    for (int i = 0; i < 4 * COUNT_OF(speeds); i++) {
        stage_add_box(s, -10, -1, 10, 0);
        stage_add_box(s, 8, 0, 8.0625f, 4);
        graze_body pusher =
            i % 4 == 0 ? stage_add_chain(s, line, 3, 0) : stage_add_box(s, i % 4 == 1 ? -2 : -0.03125f, 0, 0, 4);
        stage_add_hero(s, hero, 1, 0.125f);
        stage_move(s, 0, -1);
        graze_move_result result = {.stuck = false};
        for (int frame = 0; !result.stuck; frame++) {
            const float before = stage_position(s, s->hero).x;
            shift_somehow(s, pusher, speeds[i / 4], 0, frame);
            float face = stage_position(s, pusher).x + (i % 4 == 0 ? 0 : i % 4 == 1 ? 1 : 0.015625f);
            float due = fmaxf(face + half_width(hero), 1);
            result = stage_try(s, s->hero, 0, -0.1f);
            assert_true(result.stuck == (due + half_width(hero) > 8) || fabsf(due + half_width(hero) - 8) < near);
            assert_vec_near(result.position, result.stuck ? before : due, 0, near);
            assert_true(!result.stuck || graze_same_body(result.hits[0].body, pusher));
        }
        stage_clear(s);
    }
}

TEST(a_crusher_does_not_throw_it_aside)
{
    for (int start = 0; start < 8; start++) {
        graze_world *world = new_world();
        add_box(world, -100, -8, 100, 0);
        float bottom = 40 + (float)start;
        graze_body crusher = add_box(world, -16, bottom, 16, bottom + 32);
        actor hero = stand(world, 0, 0);
        while (bottom > 0) {
            shift(world, crusher, 0, -fminf(8, bottom));
            bottom -= fminf(8, bottom);
            graze_move_result result = run(&hero, 0);
            assert_int_equal(result.stuck, bottom < 16);
            assert_vec_near(result.position, 0, 8, 0);
        }
        assert_true(run(&hero, 2).stuck);
        shift(world, crusher, 0, 20);
        assert_vec_near(run(&hero, 2).position, 2, 8, 0);
        graze_world_destroy(world);
    }
}

TURNED_STAGE_TEST(a_crusher_or_a_lift_leaves_it_stuck_at_any_speed_and_place)
{
    for (int i = 0; i < 24; i++) {
        const float speed = i % 3 == 0 ? 0.07f : i % 3 == 1 ? 0.45f : 1.9f, x = i / 3 % 2 ? 0 : 0.5f;
        const float thickness = i / 6 % 2 ? 2 : 0.0625f;
        graze_body floor = stage_add_box(s, -1, -thickness, 1, 0), roof = stage_add_box(s, -1, 2, 1, 2 + thickness);
        stage_add_hero(s, hero, x, 0.125f);
        stage_move(s, 0, -1);
        for (int frame = 1; speed * (float)frame < 2; frame++) {
            const float gap = 2 - speed * (float)frame;
            stage_shift(s, i < 12 ? roof : floor, 0, i < 12 ? -speed : speed);
            graze_move_result result = stage_try(s, s->hero, 0, -0.1f);
            assert_true(result.stuck == (gap < 1) || fabsf(gap - 1) < near);
            assert_near(result.position.x, x, near);
        }
        stage_clear(s);
    }
}

TEST(a_squeezed_plank_is_stuck_at_any_angle)
{
    for (int degrees = 0; degrees < 360; degrees += 5) {
        stage s = stage_open(0);
        s.frame.rotation = graze_degrees((float)degrees);
        s.def.up = xy(0, 0);
        stage_add_box(&s, -30, -20, 30, 0);
        stage_add_box(&s, -30, 0.55f, 30, 0.65f);
        stage_add_hero(&s, graze_box(10, 0.5f), 0, 0);
        graze_move_result result = stage_try(&s, s.hero, 0, 0);
        assert_true(result.stuck);
        assert_vec_near(result.position, 0, 0, 0);
        stage_close(&s);
    }
}

TURNED_STAGE_TEST(a_slanted_wall_turns_a_push_aside)
{
    s->def.up = xy(0, 0);
    stage_add(s, graze_segment(xy(2, -1), xy(12, 9)), 0, 0, 0);
    graze_body pusher = stage_add_box(s, -1, -20, -0.5f, 20);
    stage_add_hero(s, hero, 0, 0);
    graze_move_result result = stage_move(s, 0, 0);
    for (int frame = 0; frame < 10; frame++) {
        stage_shift(s, pusher, 0.75f, 0);
        result = stage_move(s, 0, 0);
    }
    assert_near(result.position.x, 7 + half_width(hero), 4 * near);
    assert_true(result.position.y > result.position.x - 3);
}

TURNED_STAGE_TEST(a_turning_blade_sweeps_it_along)
{
    s->def.up = xy(0, 0);
    graze_body blade = stage_add(s, graze_offset(graze_box(10, 0.01f), xy(10, 0)), 0, 0, 0);
    stage_add_hero(s, hero, 4, 0.25f);
    stage_move(s, 0, 0);
    for (int frame = 1; frame <= 8; frame++) {
        graze_rotation by = graze_radians(copysignf(0.3f, s->frame.scale.y));
        assert_ok(graze_bodies_rotate(s->world, &blade, 1, s->frame.position, by, NULL));
        graze_vec2 at = stage_move(s, 0, 0).position;
        assert_near(atan2f(at.y + 0.5f, at.x), 0.3 * frame + 0.1, 0.07 + near);
    }
}

/* ---- One-way pieces. ---- */

TEST(a_circle_on_the_corner_of_a_one_way_box_walks_on)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_one_way(world, add_box(world, 192, -4, 256, 0), xy(0, 1)));
    graze_body ball = add_circle(world, 191.98f, 8, 6);
    graze_move_result result;
    assert_ok(graze_body_move_and_slide(world, ball, xy(0, -4), &PLATFORMER, &result));
    for (int frame = 0; frame < 10; frame++)
        assert_ok(graze_body_move_and_slide(world, ball, xy(2, -0.5f), &PLATFORMER, &result));
    assert_vec_near(result.position, 211.98, 6, 1e-3);
    assert_true(result.on_floor);
    graze_world_destroy(world);
}

enum { ONE_WAY_FORMS = 5, ONE_WAY_LENGTH = 8 };
static const float ONE_WAY_SLOPES[] = {0, 0.5f, 1};

/* From (0, 0) to x = ONE_WAY_LENGTH: as tiles, a chain, segments, slabs, or one outline. Returns its last body. */
static graze_body add_one_way_run(stage *s, int kind, float slope)
{
    graze_vec2 line[2 * ONE_WAY_LENGTH + 2];
    for (int i = 0; i <= ONE_WAY_LENGTH; i++) {
        line[ONE_WAY_LENGTH - i] = xy((float)i, slope * (float)i);
        line[ONE_WAY_LENGTH + 1 + i] = xy((float)i, slope * (float)i - (i % 2 ? 0.25f : 0.75f));
    }
    if (kind == 1)
        return stage_add_chain(s, line, ONE_WAY_LENGTH + 1, GRAZE_CHAIN_ONE_SIDED);
    if (kind == 4)
        return stage_one_way(s, stage_add_outline(s, line, COUNT_OF(line)));
    const graze_vec2 slab[] = {{0, 0}, {1, slope}, {1, slope - 0.25f}, {0, -0.25f}};
    graze_body body = {0, 0};
    if (kind == 0) {
        graze_tile_kind kinds[2] = {{graze_polygon(slab, 4), {0, 1}, false, 0}};
        kinds[1] = kinds[0];
        kinds[1].shape = graze_offset(kinds[0].shape, xy(0, slope));
        body = stage_add_tiles(s, (graze_tiles_def){ONE_WAY_LENGTH, ONE_WAY_LENGTH, {1, 1}, NULL, kinds, 2, NULL});
        for (int i = 0; i < ONE_WAY_LENGTH; i++)
            assert_ok(graze_body_set_tile(s->world, body, i, (int)(slope * (float)i),
                                          fmodf(slope * (float)i, 1) > 0 ? 2 : 1));
        return body;
    }
    for (int i = 0; i < ONE_WAY_LENGTH; i++)
        body = stage_one_way(s, stage_add(s, graze_polygon(slab, kind == 2 ? 2 : 4), (float)i, slope * (float)i, 0));
    return body;
}

TURNED_STAGE_TEST(one_way_pieces_and_the_ground_at_their_ends_are_one_surface)
{
    s->def.snap_distance = 0.5f;
    for (int i = 0; i < 3 * ONE_WAY_FORMS; i++) {
        const float slope = ONE_WAY_SLOPES[i / ONE_WAY_FORMS], top = slope * ONE_WAY_LENGTH;
        add_one_way_run(s, i % ONE_WAY_FORMS, slope);
        stage_add_box(s, -4, -2, 0, 0);
        stage_add_box(s, ONE_WAY_LENGTH, top - 2, ONE_WAY_LENGTH + 4, top);
        stage_add_hero(s, hero, -2, 0.125f);
        assert_near(stage_walk(s, 0.1875f, 64, 4 * near).position.y, top, near);
        assert_near(stage_walk(s, -0.375f, 32, 4 * near).position.y, 0, near);
        stage_clear(s);
    }
}

TURNED_STAGE_TEST(it_never_stands_on_a_joint_inside_a_one_way_surface)
{
    rng random = {5};
    for (int i = 0; i < 3 * ONE_WAY_FORMS; i++) {
        const float slope = ONE_WAY_SLOPES[i / ONE_WAY_FORMS];
        add_one_way_run(s, i % ONE_WAY_FORMS, slope);
        for (int drop = 0; drop < 20; drop++) {
            /* Its middle is under the surface. */
            float x = rng_between(&random, 3, 5), speed = drop % 2 ? 0 : rng_between(&random, -0.1f, 0.03f);
            stage_add_hero(s, hero, x, slope * x - rng_between(&random, 0.1f, 0.9f));
            for (int frame = 0; frame < 16; frame++)
                assert_int_equal(stage_move(s, -speed, -0.125f).hit_count, 0);
            assert_near(stage_position(s, s->hero).x, x - 16 * speed, near);
            assert_ok(graze_body_destroy(s->world, s->hero));
        }
        stage_clear(s);
    }
}

TEST(a_one_way_lift_picks_it_up_from_a_ledge_at_any_speed)
{
    static const float speeds[] = {0.1f, 0.7f, 1, 3, 7.3f, 40};
    for (int i = 0; i < 2 * COUNT_OF(speeds); i++) {
        const float speed = speeds[i / 2];
        graze_world *world = new_world();
        add_box(world, -100, -50, 0, 0);
        graze_body lift = add_box(world, 0, -14, 48, -10);
        assert_ok(graze_body_set_one_way(world, lift, xy(0, 1)));
        /* Every other time it steps on only as the lift passes. */
        actor hero = stand(world, i % 2 ? -7 : 2, 0);
        graze_move_result result = {.stuck = false};
        float top = -10;
        while (top < 30) {
            shift(world, lift, 0, speed);
            top += speed;
            result = run(&hero, i % 2 && top > 0 && top <= speed ? 3 : 0);
        }
        assert_near(result.position.y, top + 8, 0.01);
        assert_same_body(result.floor_body, lift);
        graze_world_destroy(world);
    }
}

TURNED_STAGE_TEST(a_one_way_surface_of_any_form_that_rises_through_the_ground_picks_it_up)
{
    for (int i = 0; i < 12; i++) {
        const float speed = i % 2 ? 0.11f : 2.3f, slope = i / 2 % 2 ? 0.5f : 0;
        stage_add_box(s, -10, 3, 20, 4);
        graze_body lift = add_one_way_run(s, i / 4 == 2 ? 4 : i / 4, slope);
        stage_add_hero(s, hero, 4.1f, 4.125f);
        graze_move_result result = stage_move(s, 0, -1);
        while (stage_position(s, lift).y < 5) {
            stage_shift(s, lift, 0, speed);
            result = stage_move(s, 0, -0.03f);
            assert_true(result.on_floor && !result.on_wall);
        }
        assert_same_body(result.floor_body, lift);
        assert_near(result.position.x, 4.1, 4 * near);
        stage_clear(s);
    }
}

TURNED_STAGE_TEST(a_one_way_lift_goes_on_through_it_under_a_ceiling)
{
    graze_body lift = stage_one_way(s, stage_add_box(s, -2, -0.25f, 2, 0));
    stage_add_box(s, -2, 2, 2, 3);
    stage_add_hero(s, hero, 0, 0.125f);
    stage_move(s, 0, -1);
    for (int frame = 0; frame < 10; frame++) {
        stage_shift(s, lift, 0, 0.15f);
        assert_true(stage_move(s, 0, -0.1f).position.y <= 1 + near);
    }
    assert_false(stage_move(s, 0, -0.1f).on_floor);
}

/* ---- Rides. ---- */

TEST(of_two_floors_it_rides_the_one_under_its_centre)
{
    for (int i = 0; i < 4; i++) {
        graze_world *world = new_world();
        graze_body platform = i & 1 ? add_box(world, 0, -8, 64, 0) : (graze_body){0, 0};
        add_box(world, -100, -8, 0, 0);
        platform = i & 1 ? platform : add_box(world, 0, -8, 64, 0);
        actor hero = stand(world, i & 2 ? 5 : -5, 0);
        shift(world, platform, 2, 0);
        assert_vec_near(run(&hero, 0).carried, i & 2 ? 2 : 0, 0, 0);
        graze_world_destroy(world);
    }
}

TURNED_STAGE_TEST(its_floor_does_not_follow_the_order_of_creation)
{
    static const float places[] = {-0.3f, -0.04f, 0.04f, 0.3f};
    for (int i = 0; i < 2 * COUNT_OF(places); i++) {
        graze_body floors[2];
        for (int k = 0; k < 2; k++)
            floors[(i + k) % 2] = stage_add_box(s, (i + k) % 2 ? 0.0f : -4.0f, -1, (i + k) % 2 ? 4.0f : 0.0f, 0);
        stage_add_hero(s, hero, places[i / 2], 0.125f);
        assert_same_body(stage_move(s, 0, -1).floor_body, floors[places[i / 2] > 0]);
        stage_shift(s, floors[places[i / 2] > 0], places[i / 2], 0);
        assert_vec_near(stage_move(s, 0, -1).position, 2 * places[i / 2], 0, near);
        stage_clear(s);
    }
}

TEST(riders_side_by_side_keep_their_places_in_either_order)
{
    for (int first = 0; first < 2; first++) {
        graze_world *world = new_world();
        graze_body platform = add_box(world, -50, -8, 50, 0);
        actor heroes[2] = {stand(world, 0, 0), stand(world, 12, 0)};
        for (int frame = 1; frame <= 20; frame++) {
            shift(world, platform, 3, 0);
            for (int i = 0; i < 2; i++) {
                graze_move_result result = run(&heroes[i ^ first], 0);
                assert_vec_near(result.position, 3 * frame + 12 * (i ^ first), 8, 0);
                assert_true(result.on_floor && !result.on_wall);
            }
        }
        graze_world_destroy(world);
    }
}

TURNED_STAGE_TEST(a_row_of_riders_keeps_its_places_in_any_order_and_direction)
{
    enum { RIDERS = 4 };
    rng random = {9};
    const float spacing = 2 * half_width(hero) + 0.03125f;
    graze_body platform = stage_add_box(s, -4, -1, 4, 0), riders[RIDERS];
    for (int i = 0; i < RIDERS; i++) {
        stage_add_hero(s, hero, spacing * (float)i, 0.125f);
        stage_move(s, 0, -1);
        riders[i] = s->hero;
    }
    for (int frame = 0; frame < 24; frame++) {
        stage_shift(s, platform, frame % 3 ? 0.3f : -1.1f, rng_between(&random, -0.5f, 0.5f));
        const graze_vec2 at = stage_position(s, platform);
        for (int k = 0, first = rng_below(&random, RIDERS); k < RIDERS; k++) {
            int i = (first + (frame % 2 ? k : 3 * k)) % RIDERS;
            graze_move_result result = stage_try(s, riders[i], 0, -0.1f);
            assert_vec_near(result.position, at.x + spacing * (float)i, at.y + 0.5, near);
            assert_true(result.on_floor && !result.on_wall && !result.stuck);
        }
    }
}

TURNED_STAGE_TEST(a_ride_loses_nothing_to_several_moves_a_frame_with_or_without_an_up)
{
    const graze_vec2 up = s->def.up;
    graze_body platform = stage_add_box(s, -4, -1, 4, 0);
    stage_add_hero(s, hero, 0, 0.125f);
    stage_move(s, 0, -1);
    for (int frame = 0; frame < 32; frame++) {
        stage_shift(s, platform, 0.25f, frame % 8 < 4 ? 0.125f : -0.25f);
        for (int i = 0; i < 3; i++) {
            s->def.up = frame >> i & 1 ? xy(0, 0) : up;
            stage_move(s, i == 0 ? 0.125f : -0.0625f, i == 1 ? -0.1f : 0);
        }
        const graze_vec2 at = stage_position(s, platform);
        assert_vec_near(stage_position(s, s->hero), at.x, at.y + 0.5, 2 * near);
    }
}

/* ---- What it has met. ---- */

TEST(a_head_bump_names_both_tiles_and_the_wider_first)
{
    for (int x = 26; x <= 38; x += 2) {
        graze_world *world = new_world();
        const uint16_t ids[] = {1, 1, 1, 1};
        graze_body map;
        graze_body_def def = body_at(graze_circle(0), 0, 32);
        assert_ok(
            graze_body_create_tiles(world, &def, &(graze_tiles_def){4, 1, {16, 16}, ids, NULL, 0, NULL}, &map, NULL));
        actor hero = {world, add_body(world, body_at(graze_box(6, 8), (float)x, 20)), 8};
        graze_move_result result = run(&hero, 0);
        graze_surface found[4];
        int32_t count;
        assert_ok(graze_body_get_surfaces(world, hero.body, 0, &PLATFORMER, found, 4, &count));
        assert_true(result.on_ceiling);
        assert_int_equal(count, x == 26 || x == 38 ? 1 : 2);
        assert_int_equal(found[0].piece, x > 32 ? 2 : 1);
        assert_int_equal(result.hits[0].piece, found[0].piece);
        assert_near(found[0].width, 6 + abs(x - 32), 0);
        assert_true(found[0].kind == GRAZE_SURFACE_CEILING && found[0].tile == 1 &&
                    graze_same_body(found[0].body, map));
        assert_true(count == 1 || (found[1].piece == 3 - found[0].piece && found[1].width == 12 - found[0].width));
        graze_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_comes_to_rest_where_a_slope_passes_the_limit),
        cmocka_unit_test(it_is_still_at_the_foot_of_any_slope_that_is_too_steep),
        cmocka_unit_test(a_long_side_is_stopped_by_a_small_round_polygon),
        cmocka_unit_test(a_thin_wall_pushes_it_ahead),
        cmocka_unit_test(a_solid_of_any_thickness_and_speed_pushes_it_until_it_is_stuck),
        cmocka_unit_test(a_crusher_does_not_throw_it_aside),
        cmocka_unit_test(a_crusher_or_a_lift_leaves_it_stuck_at_any_speed_and_place),
        cmocka_unit_test(a_squeezed_plank_is_stuck_at_any_angle),
        cmocka_unit_test(a_slanted_wall_turns_a_push_aside),
        cmocka_unit_test(a_turning_blade_sweeps_it_along),
        cmocka_unit_test(a_circle_on_the_corner_of_a_one_way_box_walks_on),
        cmocka_unit_test(one_way_pieces_and_the_ground_at_their_ends_are_one_surface),
        cmocka_unit_test(it_never_stands_on_a_joint_inside_a_one_way_surface),
        cmocka_unit_test(a_one_way_lift_picks_it_up_from_a_ledge_at_any_speed),
        cmocka_unit_test(a_one_way_surface_of_any_form_that_rises_through_the_ground_picks_it_up),
        cmocka_unit_test(a_one_way_lift_goes_on_through_it_under_a_ceiling),
        cmocka_unit_test(of_two_floors_it_rides_the_one_under_its_centre),
        cmocka_unit_test(its_floor_does_not_follow_the_order_of_creation),
        cmocka_unit_test(riders_side_by_side_keep_their_places_in_either_order),
        cmocka_unit_test(a_row_of_riders_keeps_its_places_in_any_order_and_direction),
        cmocka_unit_test(a_ride_loses_nothing_to_several_moves_a_frame_with_or_without_an_up),
        cmocka_unit_test(a_head_bump_names_both_tiles_and_the_wider_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
