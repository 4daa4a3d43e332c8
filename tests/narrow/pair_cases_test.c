/* Pairs and casts that other libraries have got wrong. Each runs at the origin, and again far from it. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

enum { SITES = 2 };
static const graze_vec2 sites[SITES] = {{0, 0}, {8000, 8000}};

static placed moved(placed p, const graze_vec2 *site)
{
    return advanced(p, *site, 1);
}

static double tolerance_at(const graze_vec2 *site)
{
    return site->x == 0 ? 1e-5 : 1e-3;
}

static graze_manifold collide_at(const graze_vec2 *site, placed a, placed b)
{
    a = moved(a, site);
    b = moved(b, site);
    graze_manifold manifold;
    assert_ok(graze_collide(a.shape, a.at, b.shape, b.at, &manifold));
    assert_true(judge_pair(a, b, &(scorecard){0}));
    return manifold;
}

static void assert_relation(placed a, placed b, graze_relation relation)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++)
        assert_int_equal(collide_at(site, a, b).relation, relation);
}

/* The push moves a out. */
static void assert_push(placed a, placed b, double depth, graze_vec2 push)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        graze_manifold manifold = collide_at(site, a, b);
        assert_int_equal(manifold.relation, GRAZE_OVERLAPPING);
        assert_near(manifold.depth, depth, tolerance_at(site));
        assert_vec_near(manifold.normal, -push.x, -push.y, 1e-6);
    }
}

static graze_hit cast_at(const graze_vec2 *site, placed moving, graze_vec2 translation, placed target)
{
    moving = moved(moving, site);
    target = moved(target, site);
    graze_hit hit;
    assert_ok(graze_cast_shape(moving.shape, moving.at, translation, target.shape, target.at, &hit));
    assert_true(judge_cast(moving, translation, target, &(scorecard){0}));
    return hit;
}

static graze_hit ray_at(const graze_vec2 *site, graze_vec2 origin, graze_vec2 translation, placed target)
{
    origin = xy(origin.x + site->x, origin.y + site->y);
    target = moved(target, site);
    graze_hit hit;
    assert_ok(graze_cast_ray(origin, translation, target.shape, target.at, &hit));
    assert_true(judge_ray(origin, translation, target, &(scorecard){0}));
    return hit;
}

static void assert_hit(graze_hit hit, double fraction)
{
    assert_true(hit.found && !hit.started_inside);
    assert_near(hit.fraction, fraction, 2e-5);
}

static placed circle_at(float x, float y, float radius)
{
    return placed_at(graze_circle(radius), x, y);
}

static placed scaled_triangle(const graze_vec2 points[3], float x, float y)
{
    return (placed){graze_polygon(points, 3), {{0, 0}, {1, 0}, {x, y}}};
}

TEST(either_winding_gives_the_same_push)
{
    const graze_vec2 one_way[] = {{1, -70}, {-60, 46}, {60, 46}}, other_way[] = {{60, 46}, {-60, 46}, {1, -70}};
    assert_push(circle_at(0, 50, 5), scaled_triangle(one_way, 1, 1), 1, xy(0, 1));
    assert_push(circle_at(0, 50, 5), scaled_triangle(other_way, 1, 1), 1, xy(0, 1));
}

TEST(a_mirrored_triangle_keeps_its_inside_and_its_normals)
{
    const graze_vec2 points[] = {{0, 0}, {4, 0}, {0, 3}};
    placed triangle = scaled_triangle(points, -1, 1);
    assert_push(circle_at(-1, -0.5f, 1), triangle, 0.5, xy(0, -1));
    assert_relation(circle_at(-1, 1, 0), triangle, GRAZE_OVERLAPPING);
    assert_relation(circle_at(1, 1, 0), triangle, GRAZE_SEPARATE);
}

TEST(normals_stay_square_under_an_uneven_scale)
{
    const graze_vec2 points[] = {{0, 0}, {1, 0}, {0, 3}};
    assert_push(circle_at(4, 2, 2), scaled_triangle(points, 4, 1), 0.4, xy(0.6f, 0.8f));
}

TEST(a_flat_box_is_a_segment)
{
    assert_relation(circle_at(50, 50, 20), box_between(1000, 1000, 1020, 1000), GRAZE_SEPARATE);
    assert_push(circle_at(1010, 1015, 20), box_between(1000, 1000, 1020, 1000), 5, xy(0, 1));
}

TEST(a_point_in_line_with_an_edge_is_separate)
{
    const graze_vec2 points[] = {{2, 0}, {4, 0}, {7, 3}, {7, 5}, {5, 7}, {3, 7}, {0, 4}, {0, 2}};
    placed point = circle_at(0, 0, 0), polygon = placed_at(graze_polygon(points, 8), 0, 0);
    assert_relation(point, polygon, GRAZE_SEPARATE);
    graze_gap gap;
    assert_ok(graze_distance(point.shape, point.at, polygon.shape, polygon.at, &gap));
    assert_near(gap.distance, sqrt(2), 1e-7);
}

TEST(tiles_touch_along_a_side_and_at_a_corner)
{
    placed tile = box_between(0, 0, 16, 16);
    assert_relation(box_between(16, 0, 32, 16), tile, GRAZE_TOUCHING);
    assert_relation(box_between(16, 16, 32, 32), tile, GRAZE_TOUCHING);
    assert_push(box_between(15.75f, 0, 31.75f, 16), tile, 0.25, xy(1, 0));
}

TEST(one_float_of_radius_decides_between_circles)
{
    assert_relation(circle_at(0, 0, 2), circle_at(3, 4, 3), GRAZE_TOUCHING);
    assert_relation(circle_at(0, 0, 2), circle_at(3, 4, floats_away(3, 1)), GRAZE_OVERLAPPING);
    assert_relation(circle_at(0, 0, 2), circle_at(3, 4, floats_away(3, -1)), GRAZE_SEPARATE);
}

TEST(a_shape_inside_a_box_leaves_by_the_nearest_side)
{
    assert_push(box_between(1, 4, 3, 5), box_between(0, 0, 10, 10), 3, xy(-1, 0));
    assert_push(circle_at(2, 5, 1), box_between(0, 0, 10, 10), 3, xy(-1, 0));
}

TEST(circles_on_one_centre_have_a_fixed_normal)
{
    assert_push(circle_at(5, 5, 2), circle_at(5, 5, 3), 5, xy(0, -1));
}

TEST(a_centre_on_a_corner_is_pushed_away_from_the_box)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        graze_manifold manifold = collide_at(site, circle_at(1, 1, 1), box_between(-1, -1, 1, 1));
        assert_near(manifold.depth, 1, 0);
        assert_true(manifold.normal.x <= 0 && manifold.normal.y <= 0);
    }
}

TEST(small_units_need_no_tuning)
{
    assert_push(circle_at(0.7f, 0.7f, 0.25f), box_between(0.5f, 0.5f, 0.75f, 1), 0.3, xy(1, 0));
}

TEST(a_concave_polygon_is_refused_but_works_as_an_outline)
{
    const graze_vec2 points[] = {{185, 0}, {185, 160}, {0, 160}, {0, 270}, {500, 270}, {500, 0}, {185, 0}};
    graze_compound *compound;
    assert_ok(graze_compound_from_outline(points, (int32_t[]){7}, 1, NULL, &compound, NULL));
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        placed box = moved(box_between(100, 100, 140, 140), site);
        graze_transform at = graze_pose(site->x, site->y, 0);
        graze_gap gap;
        assert_int_equal(graze_distance(graze_polygon(points, 7), at, box.shape, box.at, &gap), GRAZE_ERROR_CONCAVE);
        assert_ok(graze_distance(graze_compound_shape(compound), at, box.shape, box.at, &gap));
        assert_int_equal(gap.relation, GRAZE_SEPARATE);
        assert_near(gap.distance, 20, 0);
    }
    graze_compound_release(compound);
}

TEST(a_five_pointed_star_crosses_itself)
{
    graze_vec2 corners[5], star[5];
    assert_ok(graze_regular_polygon(10, 5, corners));
    for (int i = 0; i < 5; i++)
        star[i] = corners[2 * i % 5];
    float area;
    assert_int_equal(graze_shape_area(graze_polygon(star, 5), graze_pose(0, 0, 0), &area), GRAZE_ERROR_SELF_CROSSING);
}

TEST(a_duplicate_point_makes_no_empty_piece)
{
    const graze_vec2 points[] = {{-3, 15}, {8, -5}, {28, 0}, {36, 1}, {23, 28}, {23, 28}};
    graze_compound *compound;
    assert_ok(graze_compound_from_outline(points, (int32_t[]){6}, 1, NULL, &compound, NULL));
    assert_int_equal(graze_compound_piece_count(compound), 2);
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        graze_transform at = graze_pose(site->x, site->y, 0);
        float area;
        assert_ok(graze_shape_area(graze_compound_shape(compound), at, &area));
        assert_near(area, 738.5, 0);
        for (int32_t i = 0; i < 2; i++) {
            graze_shape piece;
            assert_ok(graze_compound_piece(compound, i, &piece));
            assert_ok(graze_shape_area(piece, at, &area));
            assert_true(area > 0);
        }
    }
    graze_compound_release(compound);
}

TEST(a_ray_from_inside_says_so)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        graze_hit hit = ray_at(site, xy(100, 100), xy(100, 100), box_between(80, 80, 120, 120));
        assert_true(hit.found && hit.started_inside && hit.fraction == 0);
        assert_vec_near(hit.point, site->x + 100, site->y + 100, 0);
    }
}

TEST(a_ray_that_ends_on_a_face_hits_it)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++)
        assert_hit(ray_at(site, xy(-4, 2), xy(2, 0), box_between(-2, -1, 3, 4)), 1);
}

TEST(a_ray_along_an_edge_hits_both_ways)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        assert_hit(ray_at(site, xy(0, -8), xy(0, 48), box_between(0, 0, 32, 32)), 1.0 / 6);
        assert_hit(ray_at(site, xy(0, 40), xy(0, -48), box_between(0, 0, 32, 32)), 1.0 / 6);
    }
}

TEST(a_cast_circle_hits_on_the_surface_and_not_at_its_centre)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        graze_hit hit = cast_at(site, circle_at(50, 200, 1), xy(0, -100), box_between(0, 0, 100, 100));
        assert_hit(hit, 0.99);
        assert_vec_near(hit.point, site->x + 50, site->y + 100, tolerance_at(site));
    }
}

TEST(from_a_touching_start_only_going_in_is_stopped)
{
    placed box = box_between(0, 0, 2, 2), floor = box_between(-10, -2, 10, 0);
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        assert_false(cast_at(site, box, xy(5, 0), floor).found);
        assert_false(cast_at(site, box, xy(0, 1), floor).found);
        assert_hit(cast_at(site, box, xy(0, -1), floor), 0);
    }
}

TEST(a_circle_that_starts_in_edges_that_are_all_but_in_line_leaves_by_the_one_under_it)
{
    const graze_vec2 sliver[] = {{-1e9f, -1}, {-1, -1}, {1e9f, 0}, {1.00000012f, 0x1p-149f}, {0, 0}};
    graze_hit hit;
    assert_ok(graze_cast_shape(graze_circle(0.1f), graze_pose(0.1f, 0.1f, 0), xy(0, 0), graze_polygon(sliver, 5),
                               graze_pose(0, 0, 0), &hit));
    assert_true(hit.started_inside);
    assert_vec_near(hit.normal, 0, 1, 1e-6);
}

TEST(nothing_tunnels_through_a_thin_wall)
{
    for (const graze_vec2 *site = sites; site < sites + SITES; site++) {
        assert_hit(cast_at(site, box_between(0, 0, 1, 1), xy(100, 0), box_between(50, -10, 50.125f, 10)), 0.49);
        assert_hit(cast_at(site, circle_at(0, 0, 0), xy(10, 0), box_between(5, -1, 5, 1)), 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_winding_gives_the_same_push),
        cmocka_unit_test(a_mirrored_triangle_keeps_its_inside_and_its_normals),
        cmocka_unit_test(normals_stay_square_under_an_uneven_scale),
        cmocka_unit_test(a_flat_box_is_a_segment),
        cmocka_unit_test(a_point_in_line_with_an_edge_is_separate),
        cmocka_unit_test(tiles_touch_along_a_side_and_at_a_corner),
        cmocka_unit_test(one_float_of_radius_decides_between_circles),
        cmocka_unit_test(a_shape_inside_a_box_leaves_by_the_nearest_side),
        cmocka_unit_test(circles_on_one_centre_have_a_fixed_normal),
        cmocka_unit_test(a_centre_on_a_corner_is_pushed_away_from_the_box),
        cmocka_unit_test(small_units_need_no_tuning),
        cmocka_unit_test(a_concave_polygon_is_refused_but_works_as_an_outline),
        cmocka_unit_test(a_five_pointed_star_crosses_itself),
        cmocka_unit_test(a_duplicate_point_makes_no_empty_piece),
        cmocka_unit_test(a_ray_from_inside_says_so),
        cmocka_unit_test(a_ray_that_ends_on_a_face_hits_it),
        cmocka_unit_test(a_ray_along_an_edge_hits_both_ways),
        cmocka_unit_test(a_cast_circle_hits_on_the_surface_and_not_at_its_centre),
        cmocka_unit_test(from_a_touching_start_only_going_in_is_stopped),
        cmocka_unit_test(a_circle_that_starts_in_edges_that_are_all_but_in_line_leaves_by_the_one_under_it),
        cmocka_unit_test(nothing_tunnels_through_a_thin_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
