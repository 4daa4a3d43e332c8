/* Shapes whose edges differ so much in length that double cannot tell their corners from flat. */
#include "model/values.h"
#include "support/pair_judge.h"
#include "support/samples.h"

#include <float.h>

#define SPECK 0x1p-149f

static placed polygon_of(const graze_vec2 *points, int32_t count, float radius)
{
    return placed_at(graze_rounded(graze_polygon(points, count), radius), 0, 0);
}

TEST(the_point_nearest_to_a_needle_is_not_at_its_blunt_tip)
{
    const graze_vec2 needle[] = {{-16777216, -1}, {1e9f, 0}, {1e9f, SPECK}, {0, 0}};
    graze_gap gap;
    assert_ok(
        graze_distance(graze_circle(0), graze_pose(0, 1, 0), graze_polygon(needle, 4), graze_pose(0, 0, 0), &gap));
    assert_vec_near(gap.point_b, 0, 0, 64); /* a float step at its tip */
}

TEST(a_contact_is_on_the_part_of_a_split_side_that_is_met)
{
    const graze_vec2 wall[] = {{0, 0}, {1e-20f, -1e9f}, {1e9f, 2}, {0, 2}};
    assert_true(judge_pair(placed_at(graze_box(1, 1e8f), 1e-20f, -1e9f), polygon_of(wall, 4, 0), &(scorecard){0}));
}

TEST(a_circle_in_front_of_an_edge_is_not_pushed_from_the_end_of_the_one_before)
{
    const graze_vec2 sliver[] = {{0, -16777216}, {2, 0}, {0, 1e9f}};
    graze_manifold m;
    assert_ok(graze_collide(graze_polygon(sliver, 3), graze_pose(0, 0, 0), graze_circle(1e9f),
                            graze_pose(8000, 0.1f, 0), &m));
    assert_vec_near(m.normal, 1, 0, 1e-7);
}

TEST(a_sliver_that_lies_along_its_path_starts_inside_what_it_is_in)
{
    const graze_vec2 sliver[] = {{1e9f, 1e9f}, {1e-20f, 0}, {-1e9f, -1e9f}};
    for (int way = -1; way <= 1; way += 2) {
        graze_hit hit;
        assert_ok(graze_cast_shape(graze_polygon(sliver, 3), graze_pose(0, 0, 0), xy((float)way, (float)way),
                                   graze_box(1e6f, 1e6f), graze_pose(0, 0, 0), &hit));
        assert_true(hit.found && hit.started_inside);
    }
}

TEST(a_cast_all_but_along_a_side_stops_where_that_side_begins)
{
    const graze_vec2 wedge[] = {{0, 0}, {1, -1e9f}, {1e9f, SPECK}};
    graze_hit hit;
    assert_ok(graze_cast_shape(graze_polygon(wedge, 3), graze_pose(0, 0, 0), xy(-16777216, 0), graze_circle(1e9f),
                               graze_pose(-16777216, 1e9f, 0), &hit));
    assert_near(hit.fraction, 1, 1e-4);
    assert_vec_near(hit.normal, 0, -1, 1e-7);
}

TEST(a_radius_too_small_for_double_tilts_no_normal)
{
    const graze_vec2 slab[] = {{-1e9f, SPECK}, {1e9f, 1e8f}, {-1, 1e9f}, {-1e9f, 1e9f}};
    const placed wire = placed_at(graze_capsule(xy(1e9f, 8000), xy(-1e-38f, -1), 1e-3f), -1e9f, 1e-20f);
    assert_true(judge_cast(polygon_of(slab, 4, 0), xy(-1, -1e9f), wire, &(scorecard){0}));
}

TEST(a_cast_too_long_for_its_fraction_stops_at_the_last_float_before_the_hit)
{
    const float tiny = 1e-38f;
    const graze_vec2 corner = xy(-tiny, -tiny), translation = xy(1e-20f, 1e9f);
    const graze_rotation turn = {0.8f, 0.6f};
    const placed mote = {graze_offset(graze_capsule(corner, corner, tiny), corner), {corner, turn, corner}};
    const placed disc = {graze_offset(graze_rounded(graze_polygon(&corner, 1), tiny), corner),
                         {corner, turn, {-16777216, -16777216}}};
    graze_hit hit;
    assert_ok(graze_cast_shape(mote.shape, mote.at, translation, disc.shape, disc.at, &hit));
    assert_true(hit.found && hit.fraction > 0 && hit.fraction < FLT_MIN);

    const solid target = solid_of(disc), stopped = solid_of(advanced(mote, translation, hit.fraction)),
                further = solid_of(advanced(mote, translation, nextafterf(hit.fraction, 1)));
    assert_int_equal(reference_gap(&stopped, &target).relation, GRAZE_SEPARATE);
    assert_int_equal(reference_gap(&further, &target).relation, GRAZE_OVERLAPPING);
    assert_true(judge_cast(mote, translation, disc, &(scorecard){0}));
}

static float mixed_size(rng *random)
{
    static const float sizes[] = {0, 0, 0, SPECK, SPECK, -1e-38f, 1e-20f, 1, -1, 2, 8000, -16777216, 1e8f, 1e9f, -1e9f};
    return sizes[rng_below(random, COUNT_OF(sizes))];
}

static graze_vec2 mixed_vector(rng *random)
{
    const float x = mixed_size(random);
    return xy(x, mixed_size(random));
}

static placed mixed_hull(rng *random, int32_t count, point_store *store)
{
    for (int32_t i = 0; i < count; i++)
        store->points[i] = mixed_vector(random);
    assert_ok(graze_convex_hull(store->points, count, store->points, &count));
    return polygon_of(store->points, count, rng_below(random, 4) == 0 ? fabsf(mixed_size(random)) : 0);
}

static bool is_in_range(placed p)
{
    return graze_shape_bounds(p.shape, p.at, &(graze_aabb){{0, 0}, {0, 0}}) == GRAZE_OK;
}

TEST(hulls_of_huge_and_tiny_coordinates_agree_with_the_reference)
{
    rng random = {1};
    scorecard card = {0};
    point_store stores[2];
    for (int32_t i = 0; i < 5000; i++) {
        const placed a = mixed_hull(&random, 3 + i % 5, &stores[0]);
        placed b = mixed_hull(&random, 1 + i % 3, &stores[1]);
        b.at.position = mixed_vector(&random);
        const graze_vec2 translation = mixed_vector(&random);
        if (is_in_range(a) && is_in_range(b))
            assert_true(judge_pair(a, b, &card) && judge_cast(b, translation, a, &card));
    }
    assert_true(card.relations[GRAZE_SEPARATE] > 100 && card.relations[GRAZE_OVERLAPPING] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_point_nearest_to_a_needle_is_not_at_its_blunt_tip),
        cmocka_unit_test(a_contact_is_on_the_part_of_a_split_side_that_is_met),
        cmocka_unit_test(a_circle_in_front_of_an_edge_is_not_pushed_from_the_end_of_the_one_before),
        cmocka_unit_test(a_sliver_that_lies_along_its_path_starts_inside_what_it_is_in),
        cmocka_unit_test(a_cast_all_but_along_a_side_stops_where_that_side_begins),
        cmocka_unit_test(a_radius_too_small_for_double_tilts_no_normal),
        cmocka_unit_test(a_cast_too_long_for_its_fraction_stops_at_the_last_float_before_the_hit),
        cmocka_unit_test(hulls_of_huge_and_tiny_coordinates_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
