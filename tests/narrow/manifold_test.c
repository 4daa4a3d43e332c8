/* Contact points and their ids, and the relation of two AABBs. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

static graze_manifold collide(placed a, placed b)
{
    graze_manifold manifold;
    assert_ok(graze_collide(a.shape, a.at, b.shape, b.at, &manifold));
    return manifold;
}

/* The id of the point that lies farthest along x in the frame. */
static uint32_t last_id(graze_manifold m, graze_rotation frame)
{
    graze_vec2 first = m.points[0].point, second = m.points[1].point;
    bool second_is_last = (second.x - first.x) * frame.cosine + (second.y - first.y) * frame.sine > 0;
    return m.points[m.point_count == 2 && second_is_last].id;
}

static placed in_frame(graze_shape shape, graze_transform frame, float x, float y, float tilt)
{
    frame.position = graze_transform_point(frame, xy(x, y));
    return (placed){shape, graze_rotate(frame, frame.position, graze_radians(tilt))};
}

/* Level, tilted and barely touching pairs take different paths through the engine. */
TEST(ids_hold_while_a_shape_rocks_and_slides_on_a_floor)
{
    const graze_vec2 wedge[] = {{-1, -1}, {1, -1}, {0, 2}}, house[] = {{1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {1, -1}};
    const graze_shape floor = graze_box(9, 1),
                      shapes[] = {graze_box(1, 1),         graze_polygon(wedge, 3),
                                  graze_polygon(house, 5), graze_capsule(xy(-1, 0), xy(1, 0), 1),
                                  graze_circle(1),         graze_rounded(graze_box(1, 0.5f), 0.5f)};
    rng random = {7};
    for (int32_t i = 0; i < case_count(600); i++) {
        graze_transform frame = graze_pose(0, 0, rng_between(&random, 0, 7));
        if (one_in(&random, 2))
            frame.rotation = graze_degrees(90 * (float)rng_below(&random, 4));
        placed below = {floor, frame};
        below.at.scale.x = one_in(&random, 2) ? 1 : -1;
        float mirror = one_in(&random, 2) ? 1 : -1;
        bool swapped = one_in(&random, 2);
        uint32_t id = 0;
        for (int32_t k = 0; k < 30; k++) {
            float tilt = k % 2 ? rng_between(&random, -0.01f, 0.01f) : 0, sunk = k % 4 == 2 ? 4e-6f : 0.1f;
            placed above = in_frame(shapes[i % 6], frame, rng_between(&random, -5, 5), 2 - sunk, tilt);
            above.at.scale.x = mirror;
            graze_manifold m = swapped ? collide(above, below) : collide(below, above);
            assert_int_equal(m.point_count, above.shape.kind == GRAZE_SHAPE_CIRCLE ? 1 : 2);
            id = k == 0 ? last_id(m, frame.rotation) : id;
            assert_int_equal(last_id(m, frame.rotation), id);
        }
    }
}

TEST(a_side_with_collinear_points_rests_on_its_two_ends)
{
    const graze_vec2 plank[] = {{-4, -1}, {-3, -1}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1},
                                {2, -1},  {3, -1},  {4, -1},  {4, 1},   {-4, 1}};
    for (int32_t degrees = 0; degrees < 360; degrees++) {
        graze_transform frame = {{0, 0}, graze_degrees((float)degrees), {1, 1}};
        graze_manifold m =
            collide((placed){graze_box(9, 1), frame}, in_frame(graze_polygon(plank, 11), frame, 0, 1.9f, 0));
        graze_vec2 first = m.points[0].point, second = m.points[1].point;
        assert_int_equal(m.point_count, 2);
        assert_near(hypot((double)second.x - first.x, second.y - first.y), 8, 1e-4);
    }
}

TEST(a_sliver_thinner_than_double_can_tell_is_met_on_its_near_side)
{
    const graze_vec2 sliver[] = {{-8, -5.99999952f}, {0, 0}, {-0x1p-149f, 0}};
    placed circle = placed_at(graze_circle(4), -7, -3.00000024f);
    assert_true(judge_pair(circle, placed_at(graze_polygon(sliver, 3), 0, 0), &(scorecard){0}));
}

TEST(a_point_at_the_tip_of_a_huge_sliver_is_pushed_off_its_side)
{
    const graze_vec2 sliver[] = {{-16777216, 0}, {-1e-38f, -1e-38f}, {0, -1e-38f}};
    placed rounded = {graze_rounded(graze_polygon(sliver, 3), 1),
                      {{-1e-38f, -1e-38f}, {0.540302217f, 0.841471076f}, {-1, 1}}};
    assert_true(judge_pair(rounded, placed_at(graze_circle(0), 0, 0), &(scorecard){0}));
}

TEST(a_contact_beside_an_all_but_flat_vertex_lies_on_both_surfaces)
{
    const graze_vec2 sliver[] = {{0.464908302f, -1.30273271f},
                                 {-0.575278759f, 1.61213553f},
                                 {-0.859700561f, 2.40906739f},
                                 {0.122963376f, -0.344642699f},
                                 {1.00710535f, -2.8221724f}};
    const graze_vec2 speck[] = {{-3.21300467e-05f, -1.94184249e-05f},
                                {0.000228821184f, -0.000192024076f},
                                {0.000254986691f, -0.000178981005f},
                                {0.000239349902f, -3.04282294e-05f}};
    placed sharp = {graze_polygon(sliver, 5), {{3.63740206f, 2.96187115f}, {0.525157392f, 0.851005077f}, {1, -1}}};
    assert_true(judge_pair(sharp, placed_at(graze_polygon(speck, 4), 3.40845537f, 3.24769711f), &(scorecard){0}));

    const graze_vec2 splinter[] = {
        {-1.42021382f, -2.01077867f}, {1.70906353f, 2.41974854f}, {-0.661451578f, -0.936513543f}};
    placed rounded = {graze_rounded(graze_box(2, 1), 1), {{0, -1}, {1, 0}, {1, -1}}};
    assert_true(
        judge_pair(rounded, placed_at(graze_offset(graze_polygon(splinter, 3), xy(1, 1)), -1, -1), &(scorecard){0}));
}

TEST(a_contact_far_along_two_long_segments_lies_on_both)
{
    placed a = {graze_box(0, 16777216), {{8000, 0}, {-0.416146845f, 0.909297407f}, {2, 2}}};
    placed b = {graze_box(16777216, 0), {{-16777216, 2}, {0.540302217f, 0.841471076f}, {1, 1}}};
    assert_true(judge_pair(a, b, &(scorecard){0}));
}

TEST(aabbs_relate_as_boxes_do)
{
    rng random = {8};
    for (int32_t i = 0; i < case_count(3000); i++) {
        graze_aabb boxes[2];
        solid solids[2];
        for (int k = 0; k < 2; k++) {
            float x = (float)rng_below(&random, 4), y = (float)rng_below(&random, 4);
            float width = (float)rng_below(&random, 3), height = (float)rng_below(&random, 3);
            boxes[k] = (graze_aabb){{x, y}, {x + width, y + height}};
            solids[k] = solid_of(box_between(x, y, x + width, y + height));
        }
        assert_int_equal(graze_aabb_relation(boxes[0], boxes[1]), reference_gap(&solids[0], &solids[1]).relation);
    }
}

TEST(a_broken_aabb_is_separate_from_everything)
{
    const graze_aabb all = {{-9, -9}, {9, 9}}, inverted = {{1, 0}, {0, 1}}, unknown = {{0, NAN}, {1, 1}};
    assert_int_equal(graze_aabb_relation(all, inverted), GRAZE_SEPARATE);
    assert_int_equal(graze_aabb_relation(inverted, all), GRAZE_SEPARATE);
    assert_int_equal(graze_aabb_relation(unknown, all), GRAZE_SEPARATE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_hold_while_a_shape_rocks_and_slides_on_a_floor),
        cmocka_unit_test(a_side_with_collinear_points_rests_on_its_two_ends),
        cmocka_unit_test(a_sliver_thinner_than_double_can_tell_is_met_on_its_near_side),
        cmocka_unit_test(a_point_at_the_tip_of_a_huge_sliver_is_pushed_off_its_side),
        cmocka_unit_test(a_contact_beside_an_all_but_flat_vertex_lies_on_both_surfaces),
        cmocka_unit_test(a_contact_far_along_two_long_segments_lies_on_both),
        cmocka_unit_test(aabbs_relate_as_boxes_do),
        cmocka_unit_test(a_broken_aabb_is_separate_from_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
