/* The outline cutter, judged by the exact reference in support/outline_judge.h. */
#include "geometry/outline.h"

#include "support/outline_judge.h"
#include "support/outline_shapes.h"
#include "support/outline_survey.h"

#include <math.h>
#include <stdlib.h>

#define SQUARE "0,0 8,0 8,8 0,8"

/* The symmetries of a square. Each shows the sweep another side of an outline, and some make -0. */
static const double symmetries[8][4] = {{1, 0, 0, 1},  {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0},
                                        {-1, 0, 0, 1}, {0, 1, 1, 0},  {1, 0, 0, -1},  {0, -1, -1, 0}};

static void print_sketch(const sketch *outline)
{
    for (int32_t ring = 0, i = 0; ring < outline->ring_count; ring++) {
        for (int32_t end = i + outline->sizes[ring]; i < end; i++)
            print_error("%.9g,%.9g ", outline->points[i].x, outline->points[i].y);
        print_error(ring + 1 < outline->ring_count ? "| " : "\n");
    }
}

static outline_answer judged_answer(const sketch *outline)
{
    test_heap heap = {0};
    graze_allocator allocator = test_allocator(&heap);
    outline_answer answer = outline_answer_of(sketch_loops(outline), &allocator);
    const char *wrong = heap.bytes > 0 ? "memory leaks" : outline_judge(sketch_loops(outline), &answer);
    if (wrong) {
        print_sketch(outline);
        fail_msg("status %d: %s", answer.status, wrong);
    }
    return answer;
}

static graze_status judged_status(const sketch *outline)
{
    outline_answer answer = judged_answer(outline);
    outline_answer_release(&answer);
    return answer.status;
}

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
    outline_pieces pieces = {NULL, NULL};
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

static int32_t judged_piece_count(sketch outline)
{
    outline_answer answer = judged_answer(&outline);
    int32_t count = answer.pieces.count;
    assert_ok(answer.status);
    outline_answer_release(&answer);
    sketch_release(&outline);
    return count;
}

static sketch parabola(int32_t count)
{
    sketch outline = {0};
    for (int32_t i = 0; i < count; i++)
        sketch_point(&outline, i, i * i);
    return outline;
}

TEST(big_convex_outline_is_sliced_as_little_as_can_be)
{
    assert_int_equal(judged_piece_count(parabola(GRAZE_MAX_POLYGON_VERTICES)), 1);
    assert_int_equal(judged_piece_count(parabola(GRAZE_MAX_POLYGON_VERTICES + 1)), 2);
    assert_int_equal(judged_piece_count(parabola(2 * GRAZE_MAX_POLYGON_VERTICES - 2)), 2);
    assert_int_equal(judged_piece_count(parabola(2 * GRAZE_MAX_POLYGON_VERTICES - 1)), 3);
}

TEST(slices_of_a_long_straight_side_have_area)
{
    /* A triangle, whose base is touched by the tips of a row of teeth. */
    enum { TEETH = 270 };
    for (int i = 0; i < 8; i++) {
        sketch outline = sketch_text("0,0");
        sketch_point(&outline, 2 * TEETH, 0);
        sketch_point(&outline, 0, 4);
        sketch_point(&outline, 0, 0);
        for (int32_t k = 0; k < TEETH; k++) {
            sketch_point(&outline, 2 * k, -1);
            sketch_point(&outline, 2 * k + 2, -1);
            sketch_point(&outline, 2 * k + 1, 0);
            sketch_point(&outline, 2 * k, -1);
        }
        sketch_point(&outline, 0, -1);
        sketch_map(&outline, symmetries[i]);
        assert_in_range(judged_piece_count(outline), TEETH + 2, TEETH + 3);
    }
}

TEST(any_allocation_may_fail)
{
    sketch outlines[] = {sketch_text(SQUARE " | 1,1 5,5 1,5 | 3,3 7,7 7,3 7,1 7,3"), sketch_sieve(100), parabola(600),
                         sketch_text(SQUARE " | 4,0 12,0 12,8 4,8"), sketch_text(SQUARE " | 8,0 12,0 12,8 8,8")};
    for (size_t i = 0; i < sizeof outlines / sizeof *outlines; i++) {
        bool ran_out = true;
        for (int64_t fail_at = 1; ran_out; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            graze_allocator allocator = test_allocator(&heap);
            outline_answer answer = outline_answer_of(sketch_loops(&outlines[i]), &allocator);
            ran_out = heap.allocations >= fail_at;
            assert_int_equal(answer.status == GRAZE_ERROR_OUT_OF_MEMORY, ran_out);
            assert_int_equal(heap.bytes, 0);
            outline_answer_release(&answer);
        }
        sketch_release(&outlines[i]);
    }
}

TEST(scribbles_on_a_tiny_lattice_get_the_right_verdict)
{
    int32_t verdicts[GRAZE_ERROR_STRAY_HOLE + 1] = {0};
    rng random = {3};
    for (int i = 0; i < 8000; i++) {
        sketch outline = sketch_scribble(&random, 3 + i % 3);
        verdicts[judged_status(&outline)]++;
        sketch_release(&outline);
    }
    assert_true(verdicts[GRAZE_OK] > 1000 && verdicts[GRAZE_ERROR_SELF_CROSSING] > 1000);
    assert_true(verdicts[GRAZE_ERROR_STRAY_HOLE] > 50 && verdicts[GRAZE_ERROR_ARGUMENT] > 50);
}

/* Keeps each change that leaves the outline valid, so that it grows ever more tangled. */
static sketch grown_outline(rng *random, int32_t side, int32_t changes, bool judge_each)
{
    sketch outline = sketch_text("0,0 1,0 1,1 0,1");
    sketch_map(&outline, (const double[]){side - 1, 0, 0, side - 1});
    for (int32_t i = 0; i < changes && outline.ring_count < SURVEY_MAX_RINGS; i++) {
        sketch mutant = sketch_mutant(&outline, random, side);
        outline_answer answer = judge_each ? judged_answer(&mutant) : outline_answer_of(sketch_loops(&mutant), NULL);
        sketch_release(answer.status == GRAZE_OK ? &outline : &mutant);
        if (answer.status == GRAZE_OK)
            outline = mutant;
        outline_answer_release(&answer);
    }
    return outline;
}

TEST(outlines_grown_on_a_lattice_get_the_right_verdict_at_every_step)
{
    rng random = {4};
    for (int i = 0; i < 60; i++) {
        sketch outline = grown_outline(&random, 4 + i % 6, 40, true);
        sketch_release(&outline);
    }
}

TEST(nearly_degenerate_outlines_get_the_right_verdict_at_any_scale)
{
    const double scales[] = {1, 1e7, 1e-20, 1e-44};
    rng random = {5};
    for (int i = 0; i < 300; i++) {
        sketch outline = grown_outline(&random, 12, 30, false);
        double angle = rng_between(&random, 0, 7), c = cos(angle) * scales[i % 4], s = sin(angle) * scales[i % 4];
        sketch_map(&outline, (const double[]){c, -s, s, c});
        judged_status(&outline);
        sketch_release(&outline);
    }
}

static sketch (*const hard_shapes[])(int32_t) = {sketch_comb,   sketch_spiral, sketch_sieve,
                                                 sketch_checks, sketch_burst,  sketch_fan};

TEST(small_combs_spirals_and_sieves_are_cut_exactly)
{
    for (size_t i = 0; i < 8 * sizeof hard_shapes / sizeof *hard_shapes; i++) {
        sketch outline = hard_shapes[i / 8](80);
        sketch_map(&outline, symmetries[i % 8]);
        judged_piece_count(outline);
    }
}

/* A cutter that took quadratic time would take minutes over these. */
TEST(large_combs_spirals_and_sieves_keep_their_area)
{
    for (size_t i = 0; i < sizeof hard_shapes / sizeof *hard_shapes; i++) {
        sketch outline = hard_shapes[i](100000);
        outline_answer answer = outline_answer_of(sketch_loops(&outline), NULL);
        assert_ok(answer.status);
        assert_null(outline_judge_convexity(answer.pieces));
        mpq_t given, cut;
        mpq_inits(given, cut, NULL);
        loops_add_area(given, sketch_loops(&outline));
        loops_add_area(cut, answer.pieces);
        assert_true(mpq_equal(given, cut));
        mpq_clears(given, cut, NULL);
        outline_answer_release(&answer);
        sketch_release(&outline);
    }
}

TEST(judge_refuses_wrong_answers)
{
    const char *wrong_pieces[] = {
        "0,0 4,0 4,2 2,2 2,4 0,4",                               /* concave */
        "0,0 4,0 4,2 2,2",                                       /* half of it */
        "0,0 4,0 4,2 2,2 | 0,0 4,0 4,2 2,2",                     /* the right area in the wrong place */
        "0,0 4,0 4,2 2,2 0,2 | 0,2 2,2 2,4 0,4",                 /* a new vertex */
        "0,0 4,0 2,2 | 4,0 4,2 2,2 | 0,0 2,2 0,4 | 2,2 2,4 0,4", /* too many */
    };
    sketch outline = sketch_text(wrong_pieces[0]);
    for (size_t i = 0; i < sizeof wrong_pieces / sizeof *wrong_pieces; i++) {
        sketch pieces = sketch_text(wrong_pieces[i]);
        outline_answer answer = {GRAZE_OK, {-1, {0, 0}}, sketch_loops(&pieces)};
        assert_non_null(outline_judge(sketch_loops(&outline), &answer));
        sketch_release(&pieces);
    }
    outline_answer refusal = {.status = GRAZE_ERROR_SELF_CROSSING};
    assert_non_null(outline_judge(sketch_loops(&outline), &refusal));
    sketch_release(&outline);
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
        cmocka_unit_test(big_convex_outline_is_sliced_as_little_as_can_be),
        cmocka_unit_test(slices_of_a_long_straight_side_have_area),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(scribbles_on_a_tiny_lattice_get_the_right_verdict),
        cmocka_unit_test(outlines_grown_on_a_lattice_get_the_right_verdict_at_every_step),
        cmocka_unit_test(nearly_degenerate_outlines_get_the_right_verdict_at_any_scale),
        cmocka_unit_test(small_combs_spirals_and_sieves_are_cut_exactly),
        cmocka_unit_test(large_combs_spirals_and_sieves_keep_their_area),
        cmocka_unit_test(judge_refuses_wrong_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
