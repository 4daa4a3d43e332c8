/* Questions about a character: dry runs, fits, the surfaces around it, and sweeps along its path. */
#include "support/fixture.h"
#include "support/stage.h"

#include <math.h>

enum { STONE = 1, ICE, LEDGE, COIN, ROOM_COLUMNS = 8, ROOM_ROWS = 6 };

/* A room of tiles from (1, 1) to (7, 5), with ice from x = 4 on and a ledge at the top of the tile (2, 2). */
static graze_body add_room(stage *s)
{
    graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)), graze_tile_box(xy(0, 0), xy(1, 1)),
                               graze_tile_box(xy(0, 0.75f), xy(1, 1)),
                               graze_tile_box(xy(0.25f, 0.25f), xy(0.75f, 0.75f))};
    kinds[LEDGE - 1].one_way = xy(0, 1);
    kinds[COIN - 1].is_sensor = true;
    const uint16_t ids[ROOM_ROWS][ROOM_COLUMNS] = {{1, 1, 1, 1, 2, 2, 2, 1}, {1, 0, 0, 0, 0, 0, 0, 1},
                                                   {1, 0, 3, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 0, 0, 1},
                                                   {1, 0, 0, 0, 0, 0, 0, 1}, {1, 1, 1, 1, 1, 1, 1, 1}};
    return stage_add_tiles(s, (graze_tiles_def){ROOM_COLUMNS, ROOM_ROWS, {1, 1}, ids[0], kinds, COUNT_OF(kinds), NULL});
}

static graze_transform pose_on(const stage *s, float x, float y)
{
    graze_transform at = s->frame;
    at.position = graze_transform_point(s->frame, xy(x, y));
    return at;
}

TURNED_STAGE_TEST(a_dry_run_gives_the_bits_of_the_move_and_changes_nothing)
{
    rng random = {4};
    add_room(s);
    graze_body lift = stage_add_box(s, 4, 1.25f, 5, 1.5f), crate = stage_add_box(s, 2, 1.125f, 2.5f, 1.625f);
    assert_ok(graze_body_set_static(s->world, crate, false));
    stage_add_hero(s, hero, 4.5f, 2);
    s->def.shove = 1;
    s->def.step_height = s->def.snap_distance = s->def.corner_slip = 0.3f;
    const graze_move_def def = stage_def(s);
    for (int frame = 0; frame < 200; frame++) {
        stage_shift(s, lift, frame % 20 < 10 ? 0.125f : -0.125f, 0);
        const float x = rng_between(&random, -1, 1);
        const graze_vec2 step = stage_vector(s, x, rng_between(&random, -0.5f, 0.3f));
        const uint64_t hash = graze_world_hash(s->world);
        graze_move_result dry, real;
        assert_ok(graze_body_preview_move(s->world, s->hero, NULL, step, &def, &dry));
        assert_true(graze_world_hash(s->world) == hash);
        assert_ok(graze_body_move_and_slide(s->world, s->hero, step, &def, &real));
        assert_memory_equal(&dry, &real, sizeof dry);
    }
    assert_true(fabs(stage_position(s, crate).x - 2.25) > near);
}

TURNED_STAGE_TEST(a_dry_run_from_elsewhere_finds_a_ledge_and_is_neither_carried_nor_in_its_own_way)
{
    graze_body platform = stage_add_box(s, -4, -1, 4, 0);
    stage_add_box(s, 5, -1.25f, 8, -0.25f);
    stage_add_hero(s, hero, 0, 0.125f);
    stage_move(s, 0, -1);
    stage_shift(s, platform, 1, 0);
    s->def.snap_distance = 0.3f;
    const graze_move_def def = stage_def(s);
    const graze_transform from = pose_on(s, -2, 0);
    graze_move_result result;
    assert_ok(graze_body_preview_move(s->world, s->hero, &from, stage_vector(s, 8, 0), &def, &result));
    assert_vec_near(stage_own_result(s, result).position, 6, -0.25, near);
    assert_true(result.on_floor && is_zero(result.carried));
    assert_ok(graze_body_preview_move(s->world, s->hero, &from, stage_vector(s, -2, 0), &def, &result));
    assert_false(result.on_floor);
}

static bool fits(stage *s, graze_shape shape, const graze_transform *at)
{
    bool answer;
    assert_ok(graze_body_fits(s->world, s->hero, shape, at, &s->def.filter, &answer));
    return answer;
}

TURNED_STAGE_TEST(it_crouches_into_a_tunnel_and_can_stand_up_only_beyond_it)
{
    const graze_shape crouched = graze_offset(graze_box(0.25f, 0.25f), xy(0, 0.25f));
    stage_add_box(s, -4, -1, 10, 0);
    graze_body roof = stage_add_box(s, 2, 0.625f, 4, 2);
    stage_one_way(s, stage_add_box(s, 5, 0.6f, 7, 0.7f));
    assert_ok(graze_body_set_sensor(s->world, stage_add_box(s, 5, 0, 7, 2), true));
    stage_add_hero(s, crouched, 0, 0.125f);
    assert_near(stage_walk(s, 0.25f, 12, near).position.x, 3, near);

    assert_true(fits(s, crouched, NULL));
    assert_false(fits(s, hero, NULL));
    const graze_transform outside = pose_on(s, 1, 0);
    assert_true(fits(s, hero, &outside));
    s->def.filter.skip = roof;
    assert_true(fits(s, hero, NULL));
    s->def.filter.skip = (graze_body){0, 0};
    stage_walk(s, 0.25f, 12, near);
    assert_true(fits(s, hero, NULL));
    assert_ok(graze_body_set_shape(s->world, s->hero, hero));
    assert_near(stage_walk(s, 0.25f, 4, near).position.y, 0, near);
}

static int32_t surfaces(stage *s, float range, graze_surface out[8])
{
    int32_t count, uncut;
    assert_ok(graze_body_get_surfaces(s->world, s->hero, range * s->frame.scale.x, &s->def, out, 8, &count));
    assert_ok(graze_body_get_surfaces(s->world, s->hero, range * s->frame.scale.x, &s->def, NULL, 0, &uncut));
    assert_int_equal(count, uncut);
    return count;
}

TURNED_STAGE_TEST(the_tile_under_its_centre_is_its_floor)
{
    graze_body map = add_room(s);
    stage_add_hero(s, hero, 3.125f, 1.125f);
    for (int frame = 0; frame < 8; frame++) {
        graze_move_result result = stage_move(s, 0.25f, -0.25f);
        graze_surface found[8];
        const int32_t count = surfaces(s, 0, found), column = (int32_t)result.position.x;
        assert_int_equal(result.floor_piece, column);
        assert_true(count >= 1 && count <= 2 && found[0].kind == GRAZE_SURFACE_FLOOR);
        assert_true(graze_same_body(found[0].body, map) && found[0].piece == column && found[0].distance == 0);
        assert_int_equal(found[0].tile, column < 4 ? STONE : ICE);
        assert_near(graze_untransform_point(s->frame, found[0].point).y, 1, near);
    }
}

TURNED_STAGE_TEST(it_finds_the_wall_and_the_ceiling_within_its_range)
{
    add_room(s);
    stage_add_hero(s, hero, 6.75f - hero.b.x - hero.radius, 3.0625f);
    graze_surface found[8];
    assert_int_equal(surfaces(s, 0.2f, found), 0);
    int32_t count = surfaces(s, 0.3f, found);
    assert_in_range(count, 1, 2);
    assert_true(found[0].kind == GRAZE_SURFACE_WALL && found[0].piece == 3 * ROOM_COLUMNS + 7);
    assert_near(found[0].distance / s->frame.scale.x, 0.25, near);
    assert_true(stage_own_vector(s, found[0].normal).x * s->frame.scale.x < -0.999f);
    count = surfaces(s, 1, found);
    assert_int_equal(found[count - 1].kind, GRAZE_SURFACE_CEILING);
    assert_near(found[count - 1].distance / s->frame.scale.x, 0.9375, near);
}

TURNED_STAGE_TEST(a_one_way_ledge_is_a_surface_only_from_above)
{
    add_room(s);
    stage_add_hero(s, hero, 2.5f, 1.625f);
    graze_surface found[8];
    assert_int_equal(surfaces(s, 0.5f, found), 0);
    stage_move(s, 0, 1.5f);
    assert_int_equal(surfaces(s, 0.5f, found), 1);
    assert_true(found[0].kind == GRAZE_SURFACE_FLOOR && found[0].tile == LEDGE);
    assert_near(found[0].distance / s->frame.scale.x, 0.125, near);
    s->def.drop_through = true;
    assert_int_equal(surfaces(s, 0.5f, found), 0);
}

TURNED_STAGE_TEST(a_dash_round_a_corner_collects_the_coins_on_its_path_and_not_those_on_the_chord)
{
    static const graze_vec2 places[] = {{4, 0.5f}, {9, 3.5f}, {7, 1.5f}, {5.5f, 2.5f}, {-2, 0.5f}};
    graze_body coins[COUNT_OF(places)];
    for (int i = COUNT_OF(places); i-- > 0;) {
        coins[i] = stage_add(s, graze_circle(0.125f), places[i].x, places[i].y, 0);
        assert_ok(graze_body_set_sensor(s->world, coins[i], true));
    }
    stage_add_box(s, -4, -1, 6, 0);
    stage_add_ramp(s, 6, 0, 16, 10);
    stage_add_hero(s, hero, 0, 0.125f);
    graze_move_result dash;
    assert_ok(graze_body_move_and_slide(s->world, s->hero, stage_vector(s, 11, -1), &s->def, &dash));
    graze_hit hits[8];
    int32_t count;
    assert_ok(graze_body_sweep_path(s->world, s->hero, dash.path, dash.path_count, NULL, hits, 8, &count));
    assert_int_equal(count, 3);
    assert_same_body(hits[0].body, coins[0]);
    assert_same_body(hits[1].body, coins[2]);
    assert_same_body(hits[2].body, coins[1]);
    assert_true(hits[0].fraction < hits[1].fraction && hits[1].fraction < hits[2].fraction);
    assert_near(graze_untransform_point(s->frame, hits[0].point).x, 3.875, near);
}

TURNED_STAGE_TEST(a_sweep_lists_each_tile_once_however_often_the_path_meets_it)
{
    graze_body map = add_room(s);
    for (int column = 3; column < 6; column++)
        assert_ok(graze_body_set_tile(s->world, map, column, 1, COIN));
    stage_add_hero(s, hero, 2, 3.5f);
    const graze_vec2 path[] = {pose_on(s, 5.5f, 1).position, pose_on(s, 2, 1).position, pose_on(s, 6, 1).position};
    graze_hit hits[2];
    int32_t count;
    assert_ok(graze_body_sweep_path(s->world, s->hero, path, 3, NULL, hits, 2, &count));
    assert_int_equal(count, 3);
    assert_true(hits[0].piece == ROOM_COLUMNS + 5 && hits[0].started_inside && hits[1].piece == ROOM_COLUMNS + 4);
    assert_near(hits[1].fraction, (0.75 - hero.b.x - hero.radius) / 7.5, near);
}

TEST(a_bad_question_is_refused)
{
    stage s = stage_open(0);
    graze_body map = add_room(&s);
    stage_add_hero(&s, hero_shape(0), 3, 3);
    graze_move_result moved;
    graze_transform nowhere = graze_pose(NAN, 0, 0);
    graze_surface surface;
    graze_hit hit;
    int32_t count;
    bool answer;
    assert_int_equal(graze_body_preview_move(s.world, s.hero, &nowhere, xy(0, 0), NULL, &moved),
                     GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(
        graze_body_preview_move(s.world, s.hero, NULL, xy(0, 0), &(graze_move_def){.corner_slip = -1}, &moved),
        GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_preview_move(NULL, s.hero, NULL, xy(0, 0), NULL, &moved), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_fits(s.world, s.hero, graze_circle(1), &nowhere, NULL, &answer),
                     GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(graze_body_fits(s.world, s.hero, graze_circle(-1), NULL, NULL, &answer), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_fits(s.world, map, graze_circle(1), NULL, NULL, &answer), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_surfaces(s.world, s.hero, -1, NULL, &surface, 1, &count), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_surfaces(s.world, s.hero, 1, NULL, NULL, 1, &count), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_get_surfaces(s.world, (graze_body){0, 0}, 1, NULL, &surface, 1, &count),
                     GRAZE_ERROR_STALE_BODY);
    assert_int_equal(graze_body_sweep_path(s.world, s.hero, &nowhere.position, 0, NULL, &hit, 1, &count),
                     GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_body_sweep_path(s.world, s.hero, &nowhere.position, 1, NULL, &hit, 1, &count),
                     GRAZE_ERROR_NOT_FINITE);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dry_run_gives_the_bits_of_the_move_and_changes_nothing),
        cmocka_unit_test(a_dry_run_from_elsewhere_finds_a_ledge_and_is_neither_carried_nor_in_its_own_way),
        cmocka_unit_test(it_crouches_into_a_tunnel_and_can_stand_up_only_beyond_it),
        cmocka_unit_test(the_tile_under_its_centre_is_its_floor),
        cmocka_unit_test(it_finds_the_wall_and_the_ceiling_within_its_range),
        cmocka_unit_test(a_one_way_ledge_is_a_surface_only_from_above),
        cmocka_unit_test(a_dash_round_a_corner_collects_the_coins_on_its_path_and_not_those_on_the_chord),
        cmocka_unit_test(a_sweep_lists_each_tile_once_however_often_the_path_meets_it),
        cmocka_unit_test(a_bad_question_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
