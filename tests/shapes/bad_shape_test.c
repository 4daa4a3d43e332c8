/* Every call without a world refuses bad input with its own status, and leaves its output alone. */
#include "support/samples.h"

#include <math.h>
#include <string.h>

typedef union any_output {
    graze_aabb bounds;
    float area;
    graze_vec2 points[8];
    graze_manifold manifold;
    graze_relation relation;
    graze_gap gap;
    bool contains;
    graze_hit hit;
    int32_t count;
} any_output;

#define assert_refused(call, status)                                                                                   \
    do {                                                                                                               \
        any_output out, untouched;                                                                                     \
        memset(&out, 0xA5, sizeof out);                                                                                \
        memset(&untouched, 0xA5, sizeof untouched);                                                                    \
        assert_int_equal(call, status);                                                                                \
        assert_memory_equal(&out, &untouched, sizeof out);                                                             \
    } while (0)

static const graze_transform identity = {{0, 0}, {1, 0}, {1, 1}};

static void assert_pair_refused(placed a, placed b, graze_status status)
{
    graze_motion motion_a = {a.at, {1, 0}, 1}, motion_b = {b.at, {0, 0}, 0};
    assert_refused(graze_collide(a.shape, a.at, b.shape, b.at, &out.manifold), status);
    assert_refused(graze_relate(a.shape, a.at, b.shape, b.at, &out.relation), status);
    assert_refused(graze_distance(a.shape, a.at, b.shape, b.at, &out.gap), status);
    assert_refused(graze_contains(a.shape, a.at, b.shape, b.at, &out.contains), status);
    assert_refused(graze_cast_shape(a.shape, a.at, xy(1, 0), b.shape, b.at, &out.hit), status);
    assert_refused(graze_time_of_impact(a.shape, motion_a, b.shape, motion_b, &out.hit), status);
}

static void assert_refused_everywhere(graze_shape shape, graze_transform at, graze_status status)
{
    placed bad = {shape, at}, good = {graze_box(1, 1), identity};
    assert_pair_refused(bad, good, status);
    assert_pair_refused(good, bad, status);
    assert_refused(graze_shape_bounds(shape, at, &out.bounds), status);
    assert_refused(graze_shape_area(shape, at, &out.area), status);
    assert_refused(graze_shape_centroid(shape, at, out.points), status);
    assert_refused(graze_cast_ray(xy(0, 0), xy(1, 0), shape, at, &out.hit), status);
}

static const struct {
    float value;
    graze_status status;
} bad_numbers[] = {{NAN, GRAZE_ERROR_NOT_FINITE},
                   {INFINITY, GRAZE_ERROR_NOT_FINITE},
                   {-INFINITY, GRAZE_ERROR_NOT_FINITE},
                   {1.0000001e9f, GRAZE_ERROR_OUT_OF_RANGE}};

TEST(a_bad_number_is_refused_wherever_it_stands)
{
    graze_compound *compound;
    graze_shape box = graze_box(1, 1);
    assert_ok(graze_compound_from_shapes(&box, NULL, 1, NULL, &compound, NULL));
    graze_shape many = graze_compound_shape(compound);
    for (size_t i = 0; i < sizeof bad_numbers / sizeof *bad_numbers; i++) {
        float bad = bad_numbers[i].value;
        graze_status status = bad_numbers[i].status;
        const graze_vec2 points[] = {{0, 0}, {1, 0}, {0, bad}};
        const graze_shape shapes[] = {graze_circle(bad),        graze_box(1, bad),
                                      graze_rounded(box, bad),  graze_segment(xy(0, 0), points[2]),
                                      graze_polygon(points, 3), graze_offset(box, points[2]),
                                      graze_rounded(many, bad), graze_offset(many, points[2])};
        for (size_t k = 0; k < sizeof shapes / sizeof *shapes; k++)
            assert_refused_everywhere(shapes[k], identity, status);
        assert_refused_everywhere(box, graze_pose(0, bad, 0), status);
        assert_refused_everywhere(box, (graze_transform){{0, 0}, {1, 0}, {bad, 1}}, status);
        assert_refused_everywhere(many, (graze_transform){{0, 0}, {1, 0}, {1, bad}}, status);

        graze_motion still = {identity, {0, 0}, 0}, spinning = {identity, {0, 0}, bad};
        assert_refused(graze_cast_ray(points[2], xy(1, 0), box, identity, &out.hit), status);
        assert_refused(graze_cast_ray(xy(1, 0), points[2], box, identity, &out.hit), status);
        assert_refused(graze_cast_shape(box, identity, points[2], box, identity, &out.hit), status);
        assert_refused(graze_time_of_impact(box, still, box, spinning, &out.hit), status);
        assert_refused(graze_convex_hull(points, 3, out.points, &out.count), status);
        assert_refused(graze_regular_polygon(bad, 4, out.points), status);
        assert_refused(graze_ellipse(1, bad, 1, out.points, 8, &out.count), status);
    }
    graze_compound_release(compound);
}

TEST(a_shape_that_makes_no_sense_is_a_bad_argument)
{
    const graze_vec2 point = {0, 0};
    const graze_shape shapes[] = {graze_circle(-1),
                                  graze_box(-1, 1),
                                  graze_box(1, -1),
                                  graze_capsule(point, point, -1),
                                  graze_rounded(graze_circle(2), -1),
                                  graze_rounded(graze_circle(-1), 2),
                                  graze_polygon(NULL, 3),
                                  graze_polygon(&point, 0),
                                  graze_polygon(&point, -1),
                                  graze_compound_shape(NULL),
                                  {.kind = (graze_shape_kind)7}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_refused_everywhere(shapes[i], identity, GRAZE_ERROR_ARGUMENT);
}

TEST(a_bad_transform_is_refused)
{
    graze_shape box = graze_box(1, 1);
    assert_refused_everywhere(box, (graze_transform){{0, 0}, {1, 0}, {1, 0}}, GRAZE_ERROR_ARGUMENT);
    assert_refused_everywhere(box, (graze_transform){{0, 0}, {1.001f, 0}, {1, 1}}, GRAZE_ERROR_ARGUMENT);
    assert_refused_everywhere(box, graze_pose(0, 0, INFINITY), GRAZE_ERROR_NOT_FINITE);
    assert_refused_everywhere(graze_circle(1), (graze_transform){{0, 0}, {1, 0}, {1, 2}}, GRAZE_ERROR_UNEVEN_SCALE);
    assert_refused_everywhere(graze_offset(graze_box(6e8f, 1), xy(6e8f, 0)), identity, GRAZE_ERROR_OUT_OF_RANGE);
}

static graze_status status_of(const graze_vec2 *points, int32_t count)
{
    graze_aabb bounds;
    return graze_shape_bounds(graze_polygon(points, count), identity, &bounds);
}

TEST(a_dent_is_allowed_only_as_deep_as_rounding)
{
    for (int exponent = -60; exponent < 28; exponent++) {
        float size = ldexpf(1.5f, exponent);
        graze_vec2 points[] = {{0, 0}, {size, 0}, {size, size}, {size / 2, floats_away(size, -4)}, {0, size}};
        assert_ok(status_of(points, 5));
        points[3].y = floats_away(size, -16);
        assert_refused_everywhere(graze_polygon(points, 5), identity, GRAZE_ERROR_CONCAVE);
    }
}

TEST(a_polygon_that_crosses_or_repeats_itself_is_refused)
{
    const graze_vec2 bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    const graze_vec2 twice_round[] = {{0, 0}, {2, 0}, {0, 2}, {0, 0}, {2, 0}, {0, 2}};
    const graze_vec2 there_and_back[] = {{0, 0}, {2, 0}, {0, 2}, {2, 0}};
    assert_refused_everywhere(graze_polygon(bow_tie, 4), identity, GRAZE_ERROR_SELF_CROSSING);
    assert_refused_everywhere(graze_polygon(twice_round, 6), identity, GRAZE_ERROR_SELF_CROSSING);
    assert_refused_everywhere(graze_polygon(there_and_back, 4), identity, GRAZE_ERROR_CONCAVE);
}

TEST(the_limit_on_vertices_leaves_out_a_closing_point)
{
    enum { MOST = GRAZE_MAX_POLYGON_VERTICES };
    graze_vec2 points[MOST + 1];
    assert_ok(graze_regular_polygon(1, MOST, points));
    points[MOST] = points[0];
    assert_ok(status_of(points, MOST + 1));
    points[MOST].y = -0.001f;
    assert_refused_everywhere(graze_polygon(points, MOST + 1), identity, GRAZE_ERROR_OUT_OF_RANGE);
}

TEST(the_helpers_for_points_refuse_bad_counts)
{
    const graze_vec2 point = {0, 0};
    assert_refused(graze_convex_hull(NULL, 1, out.points, &out.count), GRAZE_ERROR_ARGUMENT);
    assert_refused(graze_convex_hull(&point, -1, out.points, &out.count), GRAZE_ERROR_ARGUMENT);
    assert_refused(graze_convex_hull(&point, INT32_MAX, out.points, &out.count), GRAZE_ERROR_OUT_OF_RANGE);
    assert_refused(graze_regular_polygon(1, 2, out.points), GRAZE_ERROR_ARGUMENT);
    assert_refused(graze_regular_polygon(-1, 4, out.points), GRAZE_ERROR_ARGUMENT);
    assert_refused(graze_regular_polygon(1, GRAZE_MAX_POLYGON_VERTICES + 1, out.points), GRAZE_ERROR_OUT_OF_RANGE);
    assert_refused(graze_ellipse(1, 1, 0, out.points, 8, &out.count), GRAZE_ERROR_ARGUMENT);
    assert_refused(graze_ellipse(1, 1, NAN, out.points, 8, &out.count), GRAZE_ERROR_NOT_FINITE);
    assert_refused(graze_ellipse(1, 1, 0.001f, out.points, 8, &out.count), GRAZE_ERROR_OUT_OF_RANGE);
}

TEST(a_null_output_is_a_bad_argument)
{
    graze_shape s = graze_box(1, 1);
    graze_motion still = {identity, {0, 0}, 0};
    const graze_status statuses[] = {graze_shape_bounds(s, identity, NULL),
                                     graze_shape_area(s, identity, NULL),
                                     graze_shape_centroid(s, identity, NULL),
                                     graze_collide(s, identity, s, identity, NULL),
                                     graze_relate(s, identity, s, identity, NULL),
                                     graze_distance(s, identity, s, identity, NULL),
                                     graze_contains(s, identity, s, identity, NULL),
                                     graze_cast_ray(s.a, s.b, s, identity, NULL),
                                     graze_cast_shape(s, identity, s.b, s, identity, NULL),
                                     graze_time_of_impact(s, still, s, still, NULL),
                                     graze_convex_hull(&s.a, 1, &s.b, NULL),
                                     graze_regular_polygon(1, 3, NULL),
                                     graze_ellipse(1, 1, 1, NULL, 8, &s.count)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], GRAZE_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_number_is_refused_wherever_it_stands),
        cmocka_unit_test(a_shape_that_makes_no_sense_is_a_bad_argument),
        cmocka_unit_test(a_bad_transform_is_refused),
        cmocka_unit_test(a_dent_is_allowed_only_as_deep_as_rounding),
        cmocka_unit_test(a_polygon_that_crosses_or_repeats_itself_is_refused),
        cmocka_unit_test(the_limit_on_vertices_leaves_out_a_closing_point),
        cmocka_unit_test(the_helpers_for_points_refuse_bad_counts),
        cmocka_unit_test(a_null_output_is_a_bad_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
