/* The outline cutter on small cases of each degenerate kind. */
#include "outline/outline.h"

#include "support/outline_check.h"

#include <math.h>
#include <stdlib.h>

static void reverse_points(graze_vec2 *points, int32_t count)
{
    for (int32_t i = 0; i < count / 2; i++) {
        graze_vec2 held = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = held;
    }
}

/* Under every symmetry, with the outer ring either way round. `pieces` is the most allowed. */
static void expect(const char *text, graze_status status, int32_t pieces)
{
    for (int i = 0; i < 16; i++) {
        sketch outline = sketch_text(text);
        sketch_map(&outline, symmetries[i / 2]);
        if (i % 2)
            reverse_points(outline.points, outline.sizes[0]);
        outline_answer answer = judged_answer(&outline);
        if (answer.status != status || answer.pieces.count > pieces) {
            print_sketch(&outline);
            fail_msg("status %d, %d pieces", answer.status, answer.pieces.count);
        }
        outline_answer_release(&answer);
        sketch_release(&outline);
    }
}

static void expect_pieces(const char *text, int32_t most)
{
    expect(text, GRAZE_OK, most);
}

static outline_answer answer_to(const char *text)
{
    sketch outline = sketch_text(text);
    outline_answer answer = outline_answer_of(sketch_loops(&outline), NULL);
    sketch_release(&outline);
    return answer;
}

static void expect_crossing(const char *text, float x, float y)
{
    expect(text, GRAZE_ERROR_SELF_CROSSING, 0);
    assert_vec_near(answer_to(text).fault.point, x, y, 0);
}

static void expect_stray(const char *text, int32_t first_index, int32_t last_index)
{
    expect(text, GRAZE_ERROR_STRAY_HOLE, 0);
    assert_in_range(answer_to(text).fault.index, first_index, last_index);
}

static void expect_point_count(const char *text, int32_t count)
{
    outline_answer answer = answer_to(text);
    assert_int_equal(loops_point_count(answer.pieces), count);
    outline_answer_release(&answer);
}

TEST(null_pointers_and_negative_sizes_are_refused)
{
    const graze_vec2 points[] = {{0, 0}, {1, 0}, {0, 1}};
    const int32_t sizes[] = {3, -1};
    memory heap;
    outline_pieces pieces = {0};
    assert_ok(graze_memory_init(&heap, NULL));
    assert_int_equal(graze_outline_cut(NULL, sizes, 1, &heap, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, NULL, 1, &heap, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, sizes, 1, NULL, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, sizes, 1, &heap, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, sizes, -1, &heap, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, sizes, 0, &heap, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_outline_cut(points, sizes, 2, &heap, &pieces, NULL), GRAZE_ERROR_ARGUMENT);
    assert_null(pieces.points);
}

TEST(too_many_points_are_refused_before_any_is_read)
{
    const graze_vec2 point = {NAN, NAN};
    const int32_t sizes[][3] = {
        {GRAZE_MAX_OUTLINE_POINTS + 1, 0, 0}, {GRAZE_MAX_OUTLINE_POINTS, 0, 1}, {3, INT32_MAX, INT32_MAX}};
    for (int i = 0; i < 3; i++) {
        outline_answer answer = outline_answer_of((loops){&point, sizes[i], 3}, NULL);
        assert_int_equal(answer.status, GRAZE_ERROR_OUT_OF_RANGE);
        assert_int_equal(answer.fault.index, -1);
    }
}

TEST(bad_point_is_named_in_the_fault)
{
    outline_answer answer = answer_to(SQUARE " | 1,1 2,nan 1,2");
    assert_int_equal(answer.status, GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(answer.fault.index, 5);
    assert_int_equal(answer_to("0,0 -inf,0 0,1").status, GRAZE_ERROR_NOT_FINITE);
    answer = answer_to("0,0 1,0 3,2e9");
    assert_int_equal(answer.status, GRAZE_ERROR_OUT_OF_RANGE);
    assert_int_equal(answer.fault.index, 2);
    assert_vec_near(answer.fault.point, 3, 2e9, 0);
}

TEST(fault_may_be_null)
{
    sketch outline = sketch_text("0,0 2,2 2,0 0,2");
    memory heap;
    outline_pieces pieces;
    assert_ok(graze_memory_init(&heap, NULL));
    assert_int_equal(graze_outline_cut(outline.points, outline.sizes, 1, &heap, &pieces, NULL),
                     GRAZE_ERROR_SELF_CROSSING);
    sketch_release(&outline);
}

TEST(outline_without_area_is_refused)
{
    const char *texts[] = {"1,1",
                           "1,1 2,2",
                           "0,0 1,1 3,3 2,2",
                           "0,0 4,0 4,4 4,0",
                           "| " SQUARE,
                           SQUARE " | " SQUARE,
                           SQUARE " | 0,0 8,0 8,8 | 0,0 8,8 0,8"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        expect(texts[i], GRAZE_ERROR_ARGUMENT, 0);
}

TEST(convex_outline_is_one_piece)
{
    expect_pieces("0,0 4,0 0,3", 1);
    expect_pieces("2,0 4,0 7,3 7,5 5,7 3,7 0,4 0,2", 1);
}

TEST(outline_with_a_duplicate_point_is_two_pieces)
{
    const char *text = "-3,15 8,-5 28,0 36,1 23,28 23,28";
    expect_pieces(text, 2);
    outline_answer answer = answer_to(text);
    mpq_t area;
    mpq_init(area);
    loops_add_area(area, answer.pieces);
    assert_near(mpq_get_d(area), 738.5, 0);
    mpq_clear(area);
    outline_answer_release(&answer);
}

TEST(repeated_closing_and_collinear_points_are_dropped)
{
    const char *text = "4,0 4,0 6,0 8,0 8,3 8,8 8,8 5,8 0,8 0,1 0,0 2,0 4,0";
    expect_pieces(text, 1);
    expect_point_count(text, 4);
}

TEST(minus_zero_equals_zero)
{
    expect_pieces("0,0 -0,-0 4,-0 4,4 -0,4 0,2 | -0,0 2,1 1,2", 4);
    outline_answer answer = answer_to("-0,-0 1,-0 -0,1");
    for (int i = 0; i < 3; i++)
        assert_false(signbit(answer.pieces.points[i].x) || signbit(answer.pieces.points[i].y));
    outline_answer_release(&answer);
}

TEST(straight_angle_is_made_only_to_save_a_piece)
{
    expect_pieces("0,0 6,0 6,2 4,2 4,6 2,6 2,2 0,2", 3);
    expect_pieces("0,0 4,0 4,2 2,2 2,4 0,4", 2);
    expect_point_count("0,0 2,0 4,0 4,2 2,2 2,4 0,4 0,2", 8);

    /* The shorter cut, to 1,0, would be in line with an edge. */
    outline_answer answer = answer_to("0,0 1,3 1,2 3,1 1,0");
    int32_t count;
    loop_edge *edges = loops_edges(answer.pieces, &count);
    assert_int_equal(answer.pieces.count, 2);
    for (int32_t i = 0; i < count; i++)
        assert_int_equal(rational_turn(edges[i].from, edges[i].to, edges[edges[i].next].to), 1);
    free(edges);
    outline_answer_release(&answer);
}

TEST(hole_is_left_uncovered)
{
    expect_pieces(SQUARE " | 2,2 6,2 6,6 2,6", 4);
    expect_pieces("-1e9,-1e9 1e9,-1e9 1e9,1e9 -1e9,1e9 | 0,0 1e-45,0 0,1e-45", 7);
}

TEST(hole_without_area_is_ignored_wherever_it_lies)
{
    expect_pieces(SQUARE " | | 1,1 | 2,2 3,5 | 1,1 2,2 4,4 | 20,20 21,21 | -4,4 12,4 | 1,1 5,1 5,5 5,1", 1);
}

TEST(spikes_are_dropped)
{
    expect_pieces("0,0 8,0 12,0 8,0 8,8 0,8", 1);
    expect_pieces("0,0 12,0 8,0 8,8 0,8", 1);
    expect_pieces("0,0 4,0 4,4 6,5 4,4 4,0 8,0 8,8 0,8", 1);
    expect_pieces("0,0 4,0 5,12 4,0 8,0 8,8 0,8", 1); /* through the far side */
    expect_point_count("0,0 4,0 4,-3 4,-1 4,-5 4,0 8,0 8,8 0,8", 4);
}

TEST(keyhole_is_a_hole)
{
    expect_pieces("0,0 8,0 8,8 0,8 0,0 2,2 2,6 6,6 6,2 2,2", 4);
    expect_pieces("0,0 8,0 8,8 0,8 0,4 5,4 7,6 7,2 5,4 0,4 | 2,2 3,2 3,6 2,6", 9); /* the slit crosses a hole */
}

TEST(slit_may_join_two_islands)
{
    expect_pieces("0,0 2,1 6,1 8,0 8,2 6,1 2,1 0,2", 2);
}

TEST(rings_may_touch_at_a_vertex)
{
    expect_pieces(SQUARE " | 0,0 4,2 2,4", 4);
    expect_pieces(SQUARE " | 2,2 4,4 2,6 | 6,2 4,4 6,6", 8);
    expect_pieces(SQUARE " | 4,4 8,4 8,5 | 4,4 0,4 0,5 | 4,4 4,8 5,8 | 4,4 4,0 5,0", 4);
}

TEST(vertex_may_touch_an_edge)
{
    expect_pieces(SQUARE " | 4,0 8,4 4,8 0,4", 4);
    expect_pieces(SQUARE " | 2,2 6,2 4,4 | 2,4 6,4 4,6", 10);
}

TEST(vertex_on_the_edge_of_another_piece_belongs_to_both)
{
    const char *text = SQUARE " | 0,2 4,2 0,6 | 8,2 4,2 8,6";
    expect_pieces(text, 2);
    expect_point_count(text, 10);
}

TEST(rings_may_share_a_stretch_of_edge)
{
    expect_pieces(SQUARE " | 0,0 4,0 4,8 0,8", 1);
    expect_pieces(SQUARE " | 3,0 5,0 5,8 3,8", 2);
    expect_pieces(SQUARE " | 2,2 4,2 4,6 2,6 | 4,2 6,2 6,6 4,6", 4);
    expect_pieces(SQUARE " | 1,1 5,5 1,5 | 3,3 7,7 7,3", 9);
}

TEST(ring_may_touch_itself)
{
    expect_pieces("0,0 4,4 8,0 8,8 4,4 0,8", 2);
    expect_pieces("0,0 8,0 8,8 4,0 0,8", 2);
    expect_pieces("0,0 4,0 2,4 6,4 4,0 8,0 8,8 0,8", 5);
}

TEST(bow_tie_crosses_itself)
{
    expect_crossing("0,0 4,4 4,0 0,4", 2, 2);
    expect_crossing("0,0 2,2 4,4 4,0 0,4", 2, 2);
    expect_crossing("0,0 2,2 4,4 4,0 2,2 0,4", 2, 2);
    expect_crossing("0,0 2,2 4,2 6,4 6,0 4,2 2,2 0,4", 4, 2);
    expect_crossing(SQUARE " | 1,1 5,5 5,1 1,5", 3, 3);
}

TEST(pentagram_crosses_itself)
{
    expect("0,10 -6,-8 10,3 -10,3 6,-8", GRAZE_ERROR_SELF_CROSSING, 0);
}

TEST(ring_that_winds_twice_crosses_itself)
{
    expect(SQUARE " " SQUARE, GRAZE_ERROR_SELF_CROSSING, 0);
    expect_crossing("0,0 4,0 6,4 2,4 4,0 8,0 8,8 0,8", 4, 0);
    expect("0,0 8,0 8,8 0,8 0,0 2,2 6,2 6,6 2,6 2,2", GRAZE_ERROR_SELF_CROSSING, 0);
}

TEST(hole_cannot_mend_a_ring_that_crosses_itself)
{
    expect_crossing("0,0 4,0 6,4 2,4 4,0 8,0 8,8 0,8 | 4,0 6,4 2,4", 4, 0);
}

TEST(crossing_is_found_behind_edges_that_end_at_it)
{
    expect_crossing("-4,-4 4,4 4,-4 -4,4 -4,1 0,0 -4,-1", 0, 0);
}

TEST(rings_that_cross_are_refused)
{
    expect_crossing(SQUARE " | 6,2 10,2 10,6", 8, 2);
    expect_crossing(SQUARE " | 6,4 8,2 10,4 8,6", 8, 2);
    expect_crossing(SQUARE " | -2,4 0,2 2,4 0,6", 0, 2);
    expect_crossing(SQUARE " | 4,0 12,0 12,8 4,8", 8, 0);
    expect_crossing(SQUARE " | 1,1 4,1 4,7 1,7 | 3,4 4,2 6,4 4,6", 4, 2);
}

TEST(crossing_by_the_least_amount_is_refused)
{
    expect_pieces("0,0 1e9,0 1e9,1e9 0,1e9 | 5,0 9,4 1,4", 5);
    expect("0,0 1e9,0 1e9,1e9 0,1e9 | 5,-1e-45 9,4 1,4", GRAZE_ERROR_SELF_CROSSING, 0);
    expect("-1e9,-1e9 1e9,1e9 -1e9,1e9 | 1e-45,0 0,4 -4,0", GRAZE_ERROR_SELF_CROSSING, 0);
    expect("-11505,2e-6 1e-30,-4e-23 -6e-23,-6e-23 0,0", GRAZE_ERROR_SELF_CROSSING, 0);
}

TEST(hole_outside_the_outer_ring_strays)
{
    expect_stray(SQUARE " | 1,1 2,1 1,2 | 10,0 12,0 10,2", 7, 9);
    expect_stray(SQUARE " | 8,4 12,0 12,8", 4, 6);
    expect_stray(SQUARE " | 8,0 12,0 12,8 8,8", 4, 7);
    expect_stray("2,2 4,2 2,4 | " SQUARE, 3, 6);
    expect_stray("0,0 4,2 2,4 | " SQUARE, 3, 6);
    expect_stray("0,0 8,0 8,8 0,8 0,0 2,2 2,6 6,6 6,2 2,2 | 3,3 5,3 3,5", 10, 12);
}

TEST(hole_inside_another_strays)
{
    expect_stray(SQUARE " | 1,1 7,1 7,7 1,7 | 3,3 5,3 3,5", 8, 10);
    expect_stray(SQUARE " | 3,3 5,3 3,5 | 1,1 7,1 7,7 1,7", 4, 6);
    expect_stray(SQUARE " | 1,1 5,1 3,5 | 1,1 7,1 7,7 1,7", 4, 6);
    expect_stray(SQUARE " | 3,3 5,3 3,5 | 3,3 5,3 3,5", 7, 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_pointers_and_negative_sizes_are_refused),
        cmocka_unit_test(too_many_points_are_refused_before_any_is_read),
        cmocka_unit_test(bad_point_is_named_in_the_fault),
        cmocka_unit_test(fault_may_be_null),
        cmocka_unit_test(outline_without_area_is_refused),
        cmocka_unit_test(convex_outline_is_one_piece),
        cmocka_unit_test(outline_with_a_duplicate_point_is_two_pieces),
        cmocka_unit_test(repeated_closing_and_collinear_points_are_dropped),
        cmocka_unit_test(minus_zero_equals_zero),
        cmocka_unit_test(straight_angle_is_made_only_to_save_a_piece),
        cmocka_unit_test(hole_is_left_uncovered),
        cmocka_unit_test(hole_without_area_is_ignored_wherever_it_lies),
        cmocka_unit_test(spikes_are_dropped),
        cmocka_unit_test(keyhole_is_a_hole),
        cmocka_unit_test(slit_may_join_two_islands),
        cmocka_unit_test(rings_may_touch_at_a_vertex),
        cmocka_unit_test(vertex_may_touch_an_edge),
        cmocka_unit_test(vertex_on_the_edge_of_another_piece_belongs_to_both),
        cmocka_unit_test(rings_may_share_a_stretch_of_edge),
        cmocka_unit_test(ring_may_touch_itself),
        cmocka_unit_test(bow_tie_crosses_itself),
        cmocka_unit_test(pentagram_crosses_itself),
        cmocka_unit_test(ring_that_winds_twice_crosses_itself),
        cmocka_unit_test(hole_cannot_mend_a_ring_that_crosses_itself),
        cmocka_unit_test(crossing_is_found_behind_edges_that_end_at_it),
        cmocka_unit_test(rings_that_cross_are_refused),
        cmocka_unit_test(crossing_by_the_least_amount_is_refused),
        cmocka_unit_test(hole_outside_the_outer_ring_strays),
        cmocka_unit_test(hole_inside_another_strays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
