/* Pushing a body out of everything at once. */
#include "support/stage.h"

#include <math.h>

static graze_push_result push_out(stage *s, float max_distance)
{
    graze_push_result result;
    assert_ok(graze_body_push_out(s->world, s->hero, max_distance, NULL, &result));
    result.offset = xy(result.offset.x / s->frame.scale.x, result.offset.y / s->frame.scale.y);
    return result;
}

static bool overlaps_anything(stage *s)
{
    assert_ok(graze_world_update(s->world));
    graze_contacts contacts = graze_world_contacts(s->world);
    for (int32_t i = 0; i < contacts.count; i++)
        if (contacts.items[i].manifold.relation == GRAZE_OVERLAPPING)
            return true;
    return false;
}

TEST(a_box_sunk_into_separate_tiles_is_pushed_up_not_sideways)
{
    for (int frame = 0; frame < STAGE_FRAMES; frame++) {
        stage s = stage_open(frame);
        for (int i = 0; i < 8; i++)
            stage_add_box(&s, (float)i, 0, (float)i + 1, 1);
        stage_add_hero(&s, graze_box(0.5f, 0.5f), 0.625f, 1.25f);
        graze_push_result result = push_out(&s, INFINITY);
        assert_true(result.is_free);
        assert_vec_near(result.offset, 0, 0.25, frame == 2 ? 16 * stage_rounding(&s) : 0);
        assert_false(overlaps_anything(&s));
        assert_vec_near(push_out(&s, 0).offset, 0, 0, 0);
        stage_close(&s);
    }
}

TEST(a_wedge_is_left_by_the_move_that_clears_both_sides)
{
    for (int frame = 0; frame < STAGE_FRAMES; frame++) {
        stage s = stage_open(frame);
        stage_add_box(&s, -30, -30, 30, -1);
        stage_add(&s, graze_box(15, 30), -16 * 0.6f, 16 * 0.8f, atan2f(-0.8f, 0.6f));
        stage_add_hero(&s, graze_circle(2), 0, 0);
        assert_false(push_out(&s, 3 * fabsf(s.frame.scale.x)).is_free);
        graze_push_result result = push_out(&s, INFINITY);
        assert_true(result.is_free);
        assert_vec_near(result.offset, 3, 1, 64 * stage_rounding(&s));
        assert_false(overlaps_anything(&s));
        stage_close(&s);
    }
}

TEST(a_box_is_pushed_into_a_gap_that_it_fits_exactly)
{
    stage s = stage_open(0);
    stage_add_box(&s, -9, -9, 0, 9);
    stage_add_box(&s, 1, -9, 9, 9);
    stage_add_hero(&s, graze_box(0.5f, 0.5f), 0.75f, 0);
    assert_vec_near(push_out(&s, 1).offset, -0.25, 0, 0);
    stage_close(&s);
}

TEST(a_body_buried_deep_in_a_map_stays_and_says_so)
{
    enum { SIDE = 200 };
    static uint16_t ids[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        ids[i] = 1;
    stage s = stage_open(0);
    graze_body map;
    graze_body_def def = graze_default_body();
    assert_ok(
        graze_body_create_tiles(s.world, &def, &(graze_tiles_def){SIDE, SIDE, {1, 1}, ids, NULL, 0, NULL}, &map, NULL));
    stage_add_hero(&s, graze_box(0.4f, 0.4f), 100.5f, 100.25f);
    graze_push_result result = push_out(&s, INFINITY);
    assert_false(result.is_free);
    assert_vec_near(result.offset, 0, 0, 0);
    graze_move_result move;
    assert_ok(graze_body_move_and_slide(s.world, s.hero, xy(1, 0), NULL, &move));
    assert_true(move.stuck);
    assert_vec_near(move.position, 100.5, 100.25, 0);

    assert_ok(graze_body_set_tile(s.world, map, 102, 100, 0));
    assert_vec_near(push_out(&s, INFINITY).offset, 1.9, 0.15, 1e-3);
    stage_close(&s);
}

/* No place on a fine lattice that is clearly nearer is free. */
static void assert_shortest(stage *s, graze_shape shape, graze_vec2 start, double length)
{
    for (int i = 0; i < 41 * 41; i++) {
        int column = i % 41 - 20, row = i / 41 - 20;
        graze_vec2 offset = {(float)(column * length / 20), (float)(row * length / 20)};
        int32_t count = 1;
        if (hypotf(offset.x, offset.y) < length - 1e-3)
            assert_ok(graze_world_query_shape(s->world, shape, graze_pose(start.x + offset.x, start.y + offset.y, 0),
                                              &(graze_filter){.skip = s->hero}, NULL, 0, &count));
        assert_true(count > 0);
    }
}

TEST(random_clutter_is_left_by_the_shortest_way)
{
    rng random = {11};
    int pushed = 0;
    for (int round = 0; round < 300; round++) {
        stage s = stage_open(0);
        for (int i = 0; i < 8; i++) {
            graze_shape shape = graze_box(rng_between(&random, 0.1f, 1), rng_between(&random, 0.1f, 1));
            graze_vec2 at = {rng_between(&random, -2.5f, 2.5f), rng_between(&random, -2.5f, 2.5f)};
            stage_add(&s, shape, at.x, at.y, rng_between(&random, 0, 3));
        }
        graze_shape hero = hero_shape(round % HERO_SHAPES);
        stage_add_hero(&s, hero, 0, 0);
        graze_push_result result = push_out(&s, INFINITY);
        assert_true(result.is_free);
        assert_false(overlaps_anything(&s));
        double length = hypotf(result.offset.x, result.offset.y);
        pushed += length > 0;
        if (hero.radius == 0)
            assert_shortest(&s, hero, xy(0, 0), length);
        stage_close(&s);
    }
    assert_true(pushed > 150);
}

/* An L, as an outline or as tiles. */
static void add_ell(stage *s, int kind)
{
    const graze_vec2 outline[] = {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};
    const uint16_t ids[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0};
    if (kind == 0)
        stage_add_outline(s, outline, 6);
    else
        stage_add_tiles(s, (graze_tiles_def){.columns = 4, .rows = 4, .ids = ids});
}

TEST(a_point_or_a_segment_on_an_inner_seam_leaves_by_the_nearest_surface)
{
    static const struct {
        graze_vec2 at, half;
        float way;
    } buried[] = {{{0.5f, 0.5f}, {0, 0}, 0.5f},    {{1, 1}, {0, 0}, 1},
                  {{2, 0.75f}, {0, 0}, 0.75f},     {{0.25f, 2}, {0, 0}, 0.25f},
                  {{1, 1}, {0.25f, 0.25f}, 1.25f}, {{3, 1}, {0.5f, 0}, 1},
                  {{1, 3}, {0, 0.25f}, 1}};
    for (int i = 0; i < 4 * STAGE_FRAMES * 7; i++) {
        stage s = stage_open(i / 4 % STAGE_FRAMES);
        const graze_vec2 at = buried[i / 16].at, half = buried[i / 16].half;
        const graze_shape shape = graze_segment(xy(-half.x, -half.y), half);
        add_ell(&s, i % 2);
        stage_add_hero(&s, shape, at.x, at.y);
        bool fits;
        assert_ok(graze_body_fits(s.world, s.hero, shape, NULL, NULL, &fits));
        assert_false(fits || push_out(&s, 0.125f * s.frame.scale.x).is_free);
        if (i & 2)
            assert_true(push_out(&s, INFINITY).is_free);
        else
            stage_move(&s, 0, 0);
        const graze_vec2 end = stage_position(&s, s.hero);
        assert_near(hypotf(end.x - at.x, end.y - at.y), buried[i / 16].way, 64 * stage_rounding(&s));
        assert_false(overlaps_anything(&s));
        stage_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_sunk_into_separate_tiles_is_pushed_up_not_sideways),
        cmocka_unit_test(a_wedge_is_left_by_the_move_that_clears_both_sides),
        cmocka_unit_test(a_box_is_pushed_into_a_gap_that_it_fits_exactly),
        cmocka_unit_test(a_body_buried_deep_in_a_map_stays_and_says_so),
        cmocka_unit_test(random_clutter_is_left_by_the_shortest_way),
        cmocka_unit_test(a_point_or_a_segment_on_an_inner_seam_leaves_by_the_nearest_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
