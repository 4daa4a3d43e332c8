/* The cutter's choice among valid cuts: a small body meets few pieces, and those are simple. */
#include "support/outline_check.h"

#include <math.h>
#include <stdlib.h>

enum { GROUND_POINTS = 4000, SAMPLE_STEP = 13 };

/* Closes a line of ground with two corners at the height `base`. */
static sketch closed_ground(sketch ground, double base)
{
    sketch_point(&ground, ground.points[ground.point_count - 1].x, base);
    sketch_point(&ground, ground.points[0].x, base);
    return ground;
}

static sketch rough_ground(void)
{
    sketch ground = {0};
    rng random = {6};
    for (int32_t i = 0; i < GROUND_POINTS; i++)
        sketch_point(&ground, i, 4 * sin(i * 0.05) + rng_between(&random, -0.3f, 0.3f));
    return closed_ground(ground, -20);
}

static sketch smooth_hills(void)
{
    sketch ground = {0};
    for (int32_t i = 0; i < GROUND_POINTS; i++)
        sketch_point(&ground, 8 * i, 600 + 100 * sin(i * 0.03) + 20 * sin(i * 0.11));
    return closed_ground(ground, 0);
}

static sketch battlements(void)
{
    sketch ground = {0};
    for (int32_t i = 0; i < GROUND_POINTS / 2; i++) {
        sketch_point(&ground, 32 * i, 64 + 32 * (i % 2));
        sketch_point(&ground, 32 * i + 32, 64 + 32 * (i % 2));
    }
    return closed_ground(ground, 0);
}

static bool bounds_are_near(const graze_vec2 *points, int32_t count, graze_vec2 center, float reach)
{
    bool left = false, right = false, below = false, above = false;
    for (int32_t i = 0; i < count; i++) {
        left |= points[i].x <= center.x + reach;
        right |= points[i].x >= center.x - reach;
        below |= points[i].y <= center.y + reach;
        above |= points[i].y >= center.y - reach;
    }
    return left && right && below && above;
}

/* How many pieces' bounds a square on the outline meets, on average. */
static double bounds_met(const sketch *outline, float reach)
{
    outline_answer answer = outline_answer_of(sketch_loops(outline), NULL);
    assert_ok(answer.status);
    int32_t met = 0, samples = 0;
    for (int32_t at = 0; at < outline->point_count; at += SAMPLE_STEP, samples++)
        for (int32_t i = 0, first = 0; i < answer.pieces.count; first += answer.pieces.sizes[i++])
            met += bounds_are_near(answer.pieces.points + first, answer.pieces.sizes[i], outline->points[at], reach);
    outline_answer_release(&answer);
    return (double)met / samples;
}

static void expect_few_met(sketch (*make)(void), float reach, double most)
{
    for (int i = 0; i < 8; i++) {
        sketch outline = make();
        sketch_map(&outline, symmetries[i]);
        double met = bounds_met(&outline, reach);
        if (met > most)
            fail_msg("symmetry %d: %g pieces are met", i, met);
        sketch_release(&outline);
    }
}

TEST(small_body_on_rough_ground_meets_few_pieces)
{
    expect_few_met(rough_ground, 0.5f, 7);
}

TEST(small_body_on_smooth_hills_meets_few_pieces)
{
    expect_few_met(smooth_hills, 8, 12);
}

TEST(fan_under_battlements_is_closed_up)
{
    expect_few_met(battlements, 8, 12);
}

/* Of more than 8 vertices, or with a straight angle. */
static int32_t slow_piece_count(sketch outline)
{
    outline_answer answer = outline_answer_of(sketch_loops(&outline), NULL);
    assert_ok(answer.status);
    int32_t slow = 0;
    for (int32_t i = 0, first = 0; i < answer.pieces.count; first += answer.pieces.sizes[i++]) {
        const graze_vec2 *points = answer.pieces.points + first;
        int32_t size = answer.pieces.sizes[i];
        bool is_slow = size > 8;
        for (int32_t k = 0; k < size; k++)
            is_slow |= rational_turn(points[k], points[(k + 1) % size], points[(k + 2) % size]) == 0;
        slow += is_slow;
    }
    outline_answer_release(&answer);
    sketch_release(&outline);
    return slow;
}

TEST(pieces_have_at_most_8_vertices_and_no_straight_angle_where_the_count_allows)
{
    assert_int_equal(slow_piece_count(rough_ground()), 0);
    assert_int_equal(slow_piece_count(sketch_burst(1000)), 0);
    assert_int_equal(slow_piece_count(sketch_text("0,0 10,0 10,2 8,2 8,4 6,4 6,2 4,2 4,4 2,4 2,2 0,2")), 0);
}

TEST(convex_part_is_one_piece_however_ragged_another_part_is)
{
    /* A slit joins a saw to an arc of 20 points. */
    sketch outline = sketch_text("0,0 -40,0");
    for (int32_t i = 40; i > 0; i--)
        sketch_point(&outline, -i, -4 - i % 2);
    sketch_point(&outline, 0, 0);
    for (int32_t i = 0; i <= 20; i++)
        sketch_point(&outline, 5 + i % 20, i % 20 * (i % 20));
    outline_answer answer = judged_answer(&outline);
    int32_t on_the_arc = 0;
    for (int32_t i = 0, first = 0; i < answer.pieces.count; first += answer.pieces.sizes[i++])
        on_the_arc += answer.pieces.points[first].x > 0;
    assert_int_equal(on_the_arc, 1);
    outline_answer_release(&answer);
    sketch_release(&outline);
}

TEST(cuts_between_slices_are_not_exposed)
{
    enum { POINTS = 1000 };
    sketch outline = {0};
    for (int32_t i = 0; i < POINTS; i++)
        sketch_point(&outline, i, i * i);
    outline_answer answer = outline_answer_of(sketch_loops(&outline), NULL);
    int32_t count;
    loop_edge *edges = loops_edges(answer.pieces, &count);
    assert_true(count > POINTS);
    for (int32_t i = 0; i < count; i++)
        assert_int_equal(answer.exposed[i], ((int32_t)edges[i].from.x + 1) % POINTS == (int32_t)edges[i].to.x);
    free(edges);
    outline_answer_release(&answer);
    sketch_release(&outline);
}

/* The way to Delaunay is billions of flips long here, and would take minutes. */
TEST(flips_between_two_long_arcs_are_cut_short)
{
    enum { ARC = 100000 };
    sketch outline = {0};
    for (int32_t i = 0; i < 2 * ARC; i++) {
        double along = i < ARC ? i : 2 * ARC - 1 - i, across = 1e6 + (along - ARC / 2.0) * (along - ARC / 2.0) / 1e3;
        sketch_point(&outline, i < ARC ? across : -across, 1e3 * along);
    }
    outline_answer answer = outline_answer_of(sketch_loops(&outline), NULL);
    assert_ok(answer.status);
    assert_null(outline_judge_convexity(answer.pieces));
    outline_answer_release(&answer);
    sketch_release(&outline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_body_on_rough_ground_meets_few_pieces),
        cmocka_unit_test(small_body_on_smooth_hills_meets_few_pieces),
        cmocka_unit_test(fan_under_battlements_is_closed_up),
        cmocka_unit_test(pieces_have_at_most_8_vertices_and_no_straight_angle_where_the_count_allows),
        cmocka_unit_test(convex_part_is_one_piece_however_ragged_another_part_is),
        cmocka_unit_test(cuts_between_slices_are_not_exposed),
        cmocka_unit_test(flips_between_two_long_arcs_are_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
