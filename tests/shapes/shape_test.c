/* Hulls, ellipses, and the measures of shapes. */
#include "support/samples.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846

static bool same_point(graze_vec2 a, graze_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

TEST(a_hull_has_exactly_the_true_corners_in_turn)
{
    rng random = {31};
    for (int32_t i = 0; i < case_count(20000); i++) {
        setting where = random_setting(&random);
        graze_vec2 points[60], expected[60], hull[60] = {{0, 0}};
        int32_t count = 1 + rng_below(&random, i % 2 ? 60 : 6), hull_count;
        bool in_line = one_in(&random, 4);
        for (int32_t k = 0; k < count; k++) {
            graze_vec2 v = random_vector(&random, where, 3);
            points[k] = hull[k] = xy(where.center.x + v.x, where.center.y + (in_line ? v.x * 0.75f : v.y));
        }
        assert_ok(graze_convex_hull(one_in(&random, 2) ? points : hull, count, hull, &hull_count));
        assert_int_equal(hull_count, reference_hull(points, count, expected));
        int32_t first = 0;
        while (first < hull_count && !same_point(hull[first], expected[0]))
            first++;
        for (int32_t k = 0; k < hull_count; k++)
            assert_true(same_point(hull[(first + k) % hull_count], expected[k]));
    }
}

TEST(a_regular_polygon_has_its_corners_on_the_circle)
{
    for (int32_t count = 3; count <= GRAZE_MAX_POLYGON_VERTICES; count++) {
        graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
        assert_ok(graze_regular_polygon(7, count, points));
        assert_vec_near(points[0], 7, 0, 0);
        for (int32_t i = 0; i < count; i++)
            assert_vec_near(points[i], 7 * cos(2 * PI * i / count), 7 * sin(2 * PI * i / count), float_step(7));
        float area;
        assert_ok(graze_shape_area(graze_polygon(points, count), graze_pose(0, 0, 0), &area));
        assert_near(area, 24.5 * count * sin(2 * PI / count), 1e-4);
    }
}

TEST(an_ellipse_keeps_to_its_tolerance)
{
    rng random = {32};
    for (int32_t i = 0; i < case_count(200); i++) {
        float width = rng_between(&random, 0, 100), height = i % 10 ? rng_between(&random, 0, 100) : 0;
        float tolerance = ldexpf(1, rng_below(&random, 13) - 6);
        graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
        int32_t count;
        assert_ok(graze_ellipse(width, height, tolerance, points, GRAZE_MAX_POLYGON_VERTICES, &count));
        placed ellipse = placed_at(graze_polygon(points, count), 0, 0);
        graze_aabb bounds;
        assert_ok(graze_shape_bounds(ellipse.shape, ellipse.at, &bounds));
        assert_vec_near(bounds.max, width, height, 0);
        solid polygon = solid_of(ellipse);
        for (int32_t k = 0; k < 40; k++) {
            double angle = rng_between(&random, 0, 7), slack = 2 * float_step(100);
            double above = reference_height(xy((float)(width * cos(angle)), (float)(height * sin(angle))), &polygon);
            assert_true(above >= -slack && above <= tolerance + slack);
        }
    }
}

TEST(bounds_are_the_outermost_vertices_grown_by_the_radius)
{
    rng random = {33};
    for (int32_t i = 0; i < case_count(20000); i++) {
        point_store store;
        placed p = random_placed(&random, random_setting(&random), (sample_kind)(i % SAMPLE_KINDS), &store);
        solid s = solid_of(p);
        graze_aabb expected = {s.points[0], s.points[0]}, bounds;
        for (int32_t k = 1; k < s.count; k++) {
            expected.min = xy(fminf(expected.min.x, s.points[k].x), fminf(expected.min.y, s.points[k].y));
            expected.max = xy(fmaxf(expected.max.x, s.points[k].x), fmaxf(expected.max.y, s.points[k].y));
        }
        assert_ok(graze_shape_bounds(p.shape, p.at, &bounds));
        assert_vec_near(bounds.min, expected.min.x - s.radius, expected.min.y - s.radius, 0);
        assert_vec_near(bounds.max, expected.max.x + s.radius, expected.max.y + s.radius, 0);
    }
}

/* About the first corner. */
typedef struct moments {
    double area, x, y, second;
    double last_x, last_y;
} moments;

static void draw_to(moments *m, double x, double y)
{
    double area = (m->last_x * y - m->last_y * x) / 2;
    m->area += area;
    m->x += area * (m->last_x + x) / 3;
    m->y += area * (m->last_y + y) / 3;
    m->second +=
        area * (x * x + y * y + x * m->last_x + y * m->last_y + m->last_x * m->last_x + m->last_y * m->last_y) / 6;
    m->last_x = x;
    m->last_y = y;
}

/* Follows the outline, with each arc as many short chords. */
static moments trace_outline(const graze_vec2 *corners, int32_t count, double radius)
{
    enum { CHORDS = 2000 };
    moments m = {0};
    double start_x = 0, start_y = 0;
    for (int32_t i = 0; i < count; i++) {
        graze_vec2 before = corners[(i + count - 1) % count], here = corners[i], after = corners[(i + 1) % count];
        double from = atan2((double)before.x - here.x, (double)here.y - before.y);
        double to = atan2((double)here.x - after.x, (double)after.y - here.y);
        double turn = count == 1 ? 2 * PI : fabs(remainder(to - from, 2 * PI));
        for (int32_t k = 0; k <= CHORDS; k += radius > 0 ? 1 : CHORDS) {
            double angle = from + turn * k / CHORDS;
            double x = (double)here.x - corners[0].x + radius * cos(angle),
                   y = (double)here.y - corners[0].y + radius * sin(angle);
            if (i == 0 && k == 0)
                start_x = x, start_y = y;
            draw_to(&m, x, y);
        }
    }
    draw_to(&m, start_x, start_y);
    return m;
}

TEST(area_and_moments_are_those_of_the_traced_outline)
{
    rng random = {34};
    for (int32_t i = 0; i < case_count(4000); i++) {
        point_store store, hull;
        placed p = random_placed(&random, random_setting(&random), (sample_kind)(i % SAMPLE_KINDS), &store);
        solid s = solid_of(p);
        moments m = trace_outline(hull.points, reference_hull(s.points, s.count, hull.points), s.radius);
        float area;
        graze_vec2 centroid, first = hull.points[0];
        assert_ok(graze_shape_area(p.shape, p.at, &area));
        assert_ok(graze_shape_centroid(p.shape, p.at, &centroid));
        double extent = solid_extent(&s), noise = 1e-14 * extent * extent;
        assert_near(area, m.area, 3e-6 * fabs(m.area) + noise + 0x1p-149);
        assert_true(reference_height(centroid, &s) <= 2 * float_step(extent));
        /* The traced moments are divided by the area, so those of a sliver are noise. */
        if (m.area <= 1e7 * noise)
            continue;
        assert_vec_near(centroid, first.x + m.x / m.area, first.y + m.y / m.area, 4 * float_step(extent));
        float second;
        double expected = m.second - (m.x * m.x + m.y * m.y) / m.area;
        assert_ok(graze_shape_second_moment(p.shape, p.at, &second));
        assert_near(second, expected, 1e-5 * expected + 0x1p-149);
    }
}

TEST(a_shape_without_area_has_its_centroid_between_its_ends)
{
    const graze_vec2 points[] = {{0, 0}, {1, 1}, {2, 2}, {8, 8}};
    graze_vec2 centroid;
    assert_ok(graze_shape_centroid(graze_polygon(points, 4), graze_pose(1, 0, 0), &centroid));
    assert_vec_near(centroid, 5, 4, 0);
    assert_ok(graze_shape_centroid((graze_shape){0}, graze_pose(1, 2, 3), &centroid));
    assert_vec_near(centroid, 1, 2, 0);
}

static double second_moment_of(graze_shape shape, graze_transform at)
{
    float moment;
    assert_ok(graze_shape_second_moment(shape, at, &moment));
    return moment;
}

TEST(second_moments_are_those_of_the_handbooks)
{
    graze_transform far = graze_pose(4096, -1024, 0);
    assert_near(second_moment_of(graze_box(1.5f, 2), far), 3 * 4 * (3 * 3 + 4 * 4) / 12.0, 0);
    assert_near(second_moment_of(graze_circle(2), far), PI * 16 / 2, 1e-5);
    assert_near(second_moment_of(graze_segment(xy(0, 0), xy(3, 1)), far), 0, 0);

    const graze_vec2 frame[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {2, 2}, {4, 2}, {4, 4}, {2, 4}};
    graze_compound *compound;
    assert_ok(graze_compound_from_outline(frame, (const int32_t[]){4, 4}, 2, NULL, &compound, NULL));
    assert_near(second_moment_of(graze_compound_shape(compound), far), (6 * 6 * 6 * 6 - 2 * 2 * 2 * 2) / 6.0, 1e-4);
    graze_compound_release(compound);
}

TEST(a_second_moment_that_no_float_holds_is_refused)
{
    float moment = 7;
    graze_shape largest = graze_rounded(graze_box(GRAZE_MAX_COORDINATE, GRAZE_MAX_COORDINATE), GRAZE_MAX_COORDINATE);
    const graze_shape parts[] = {largest, largest, largest, largest, largest,
                                 largest, largest, largest, largest, largest};
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(parts, NULL, 10, NULL, &compound, NULL));
    assert_int_equal(graze_shape_second_moment(graze_compound_shape(compound), graze_pose(0, 0, 0), &moment),
                     GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(graze_shape_second_moment(largest, graze_pose(0, 0, 0), NULL), GRAZE_ERROR_ARGUMENT);
    assert_near(moment, 7, 0);
    graze_compound_release(compound);
}

TEST(radii_and_offsets_add_up)
{
    graze_shape shape = graze_offset(graze_offset(graze_rounded(graze_circle(1), 2), xy(1, 0)), xy(2, 5));
    graze_aabb bounds;
    assert_ok(graze_shape_bounds(shape, graze_pose(0, 0, 0), &bounds));
    assert_vec_near(bounds.min, 0, 2, 0);
    assert_vec_near(bounds.max, 6, 8, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_has_exactly_the_true_corners_in_turn),
        cmocka_unit_test(a_regular_polygon_has_its_corners_on_the_circle),
        cmocka_unit_test(an_ellipse_keeps_to_its_tolerance),
        cmocka_unit_test(bounds_are_the_outermost_vertices_grown_by_the_radius),
        cmocka_unit_test(area_and_moments_are_those_of_the_traced_outline),
        cmocka_unit_test(a_shape_without_area_has_its_centroid_between_its_ends),
        cmocka_unit_test(second_moments_are_those_of_the_handbooks),
        cmocka_unit_test(a_second_moment_that_no_float_holds_is_refused),
        cmocka_unit_test(radii_and_offsets_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
