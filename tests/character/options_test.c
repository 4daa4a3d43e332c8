/* What a move does only if it is asked to: slipping past corners, and shoving crates. */
#include "support/fixture.h"
#include "support/stage.h"

#include <math.h>

enum { CRATE = 2 };

static float half_width(graze_shape hero)
{
    return hero.b.x + hero.radius;
}

/* A block from x = 0 on, and from y = 2 up: whole, or in thin slices. */
static void add_overhang(stage *s, bool is_sliced)
{
    for (int i = 0; i < (is_sliced ? 16 : 1); i++)
        stage_add_box(s, 0.0625f * (float)i, 2, is_sliced ? 0.0625f * (float)(i + 1) : 1, 3);
}

TURNED_STAGE_TEST(a_head_bump_slips_past_a_corner_that_it_clips_by_less_than_the_limit)
{
    for (int i = 0; i < 8; i++) {
        const float clip = i & 1 ? 0.15f : 0.24f;
        s->def.corner_slip = i & 2 ? 0.2f : 0;
        add_overhang(s, i & 4);
        stage_add_hero(s, hero, clip - half_width(hero), 0);
        graze_move_result result = stage_move(s, 0, 2.5f);
        if ((i & 3) == 3) {
            assert_vec_near(result.position, -half_width(hero), 2.5, near);
            assert_int_equal(result.hit_count, 0);
        } else {
            assert_true(result.on_ceiling || result.on_wall);
        }
        stage_clear(s);
    }
}

TURNED_STAGE_TEST(a_dash_slips_over_or_under_a_corner_also_seen_from_above)
{
    const graze_vec2 up = s->def.up;
    s->def.corner_slip = 0.2f;
    for (int i = 0; i < 4; i++) {
        s->def.up = i & 1 ? up : xy(0, 0);
        stage_add_box(s, 2, 0, 3, 2);
        /* A round foot would just walk over the corner. */
        stage_add_hero(s, i == 3 ? hero_shape(0) : hero, 0, i & 2 ? 1.875f : -0.875f);
        graze_move_result result = stage_move(s, 5, 0);
        if (i != 1 || hero.radius == 0)
            assert_vec_near(result.position, 5, i & 2 ? 2 : -1, near);
        assert_true(result.position.x > 3.5f && !result.on_wall);
        stage_clear(s);
    }
}

TURNED_STAGE_TEST(it_slips_neither_off_a_ledge_nor_into_a_gap_that_is_too_narrow_nor_against_its_run)
{
    s->def.corner_slip = 0.2f;
    add_overhang(s, false);
    stage_add_hero(s, hero_shape(0), -0.25f, 4);
    assert_vec_near(stage_move(s, 0, -2).position, -0.25, 3, near);
    stage_clear(s);

    add_overhang(s, false);
    stage_add_hero(s, hero_shape(0), -0.3f, 0);
    assert_true(stage_move(s, 0.05f, 2).on_ceiling);
    stage_clear(s);

    add_overhang(s, false);
    stage_add_box(s, -3, 2, 0.05f - 2 * half_width(hero), 3);
    stage_add_hero(s, hero, 0.1f - half_width(hero), 0);
    assert_true(stage_move(s, 0, 3).position.y < 2);
}

static graze_body add_crate(stage *s, float x, float y)
{
    graze_body crate = stage_add(s, graze_offset(graze_box(0.5f, 0.5f), xy(0, 0.5f)), x, y, 0);
    assert_ok(graze_body_set_static(s->world, crate, false));
    assert_ok(graze_body_set_filter(s->world, crate, CRATE, UINT64_MAX));
    stage_try(s, crate, 0, -0.25f);
    return crate;
}

TURNED_STAGE_TEST(it_shoves_a_row_of_crates_up_to_a_wall)
{
    stage_add_box(s, -4, -1, 20, 0);
    stage_add_box(s, 10, 0, 11, 3);
    const graze_body crates[] = {add_crate(s, 2, 0.125f), add_crate(s, 3.25f, 0.125f), add_crate(s, 5, 0.125f)};
    stage_add_hero(s, hero, 0, 0.125f);
    assert_true(stage_push(s, 0.25f, -0.25f, 8).on_wall);
    assert_near(stage_position(s, crates[0]).x, 2, near);

    s->def.shove = CRATE;
    graze_move_result result = stage_walk(s, 0.25f, 20, 4 * near);
    assert_int_equal(result.shoved_count, 3);
    assert_same_body(result.shoved_body, crates[0]);
    result = stage_push(s, 0.7f, -0.1f, 4);
    assert_true(result.on_wall && result.shoved_count == 0);
    assert_vec_near(result.position, 7 - half_width(hero), 0, near);
    for (int i = 0; i < 3; i++) {
        assert_vec_near(stage_position(s, crates[i]), 7.5 + i, 0, near);
        stage_assert_free(s, crates[i]);
    }
}

TURNED_STAGE_TEST(a_crate_is_shoved_up_a_slope_and_carries_the_one_on_top)
{
    stage_add_box(s, -4, -1, 4, 0);
    stage_add_ramp(s, 4, 0, 12, 2);
    graze_body crate = add_crate(s, 2, 0.125f), top = add_crate(s, 2.25f, 1.125f);
    stage_add_hero(s, hero, 0, 0.125f);
    s->def.shove = CRATE;
    for (int frame = 0; frame < 16; frame++) {
        stage_move(s, 0.125f, -0.125f);
        stage_try(s, top, 0, -0.125f);
    }
    assert_near(stage_position(s, top).x - stage_position(s, crate).x, 0.25, near);
    assert_ok(graze_body_destroy(s->world, top));
    stage_walk(s, 0.125f, 48, 4 * near);
    const graze_vec2 at = stage_position(s, crate);
    assert_true(at.x > 8.5f);
    assert_near(at.y, (at.x + 0.5 - 4) / 4, near);
}

TURNED_STAGE_TEST(seen_from_above_a_crate_goes_square_to_the_side_that_is_pushed)
{
    s->def = (graze_move_def){.shove = CRATE};
    graze_body crate = add_crate(s, 0, 2.25f);
    stage_add_hero(s, hero, 0, 0);
    assert_vec_near(stage_move(s, 0.25f, 3).position, 0.25, 3, near);
    assert_vec_near(stage_position(s, crate), 0, 4, near);
}

TURNED_STAGE_TEST(it_shoves_neither_what_is_static_nor_what_it_stands_on)
{
    s->def.shove = CRATE;
    graze_body under = add_crate(s, 0, -0.75f), fixed = add_crate(s, 1, 0.5f);
    assert_ok(graze_body_set_static(s->world, fixed, true));
    stage_add_hero(s, hero, -0.25f, 0.125f);
    graze_move_result result = stage_move(s, 1, -1);
    assert_true(result.on_wall && result.on_floor && result.shoved_count == 0);
    assert_vec_near(stage_position(s, under), 0, -1, near);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_bump_slips_past_a_corner_that_it_clips_by_less_than_the_limit),
        cmocka_unit_test(a_dash_slips_over_or_under_a_corner_also_seen_from_above),
        cmocka_unit_test(it_slips_neither_off_a_ledge_nor_into_a_gap_that_is_too_narrow_nor_against_its_run),
        cmocka_unit_test(it_shoves_a_row_of_crates_up_to_a_wall),
        cmocka_unit_test(a_crate_is_shoved_up_a_slope_and_carries_the_one_on_top),
        cmocka_unit_test(seen_from_above_a_crate_goes_square_to_the_side_that_is_pushed),
        cmocka_unit_test(it_shoves_neither_what_is_static_nor_what_it_stands_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
