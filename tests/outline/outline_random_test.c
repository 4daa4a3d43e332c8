/* The outline cutter on large and on random outlines. */
#include "outline/outline.h"

#include "support/outline_check.h"

#include <math.h>
#include <stdlib.h>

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
        outline_answer answer = {GRAZE_OK, {-1, {0, 0}}, sketch_loops(&pieces), NULL};
        assert_non_null(outline_judge(sketch_loops(&outline), &answer));
        sketch_release(&pieces);
    }
    outline_answer refusal = {.status = GRAZE_ERROR_SELF_CROSSING};
    assert_non_null(outline_judge(sketch_loops(&outline), &refusal));
    sketch_release(&outline);
}

TEST(judge_refuses_any_edge_that_is_marked_wrongly)
{
    sketch outline = sketch_text("0,0 4,0 4,2 2,2 2,4 0,4");
    outline_answer answer = judged_answer(&outline);
    for (int32_t i = 0; i < loops_point_count(answer.pieces); i++) {
        answer.exposed[i] ^= 1;
        assert_non_null(outline_judge(sketch_loops(&outline), &answer));
        answer.exposed[i] ^= 1;
    }
    outline_answer_release(&answer);
    sketch_release(&outline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(big_convex_outline_is_sliced_as_little_as_can_be),
        cmocka_unit_test(slices_of_a_long_straight_side_have_area),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(scribbles_on_a_tiny_lattice_get_the_right_verdict),
        cmocka_unit_test(outlines_grown_on_a_lattice_get_the_right_verdict_at_every_step),
        cmocka_unit_test(nearly_degenerate_outlines_get_the_right_verdict_at_any_scale),
        cmocka_unit_test(small_combs_spirals_and_sieves_are_cut_exactly),
        cmocka_unit_test(large_combs_spirals_and_sieves_keep_their_area),
        cmocka_unit_test(judge_refuses_wrong_answers),
        cmocka_unit_test(judge_refuses_any_edge_that_is_marked_wrongly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
