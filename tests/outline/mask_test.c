/* Colliders and contours from pixels. */
#include "support/outline_mask_judge.h"
#include "support/outline_shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef bool pattern(int32_t x, int32_t y, int32_t side);

static const float tolerances[] = {0, 0.5f, 0.75f, 1, 1.5f, 3, 1e9f};
enum { TOLERANCES = sizeof tolerances / sizeof *tolerances };

/* Release it with release_mask. */
static graze_mask painted(pattern *is_solid, int32_t side)
{
    uint8_t *pixels = malloc((size_t)side * (size_t)side);
    for (int32_t i = 0; i < side * side; i++)
        pixels[i] = is_solid(i % side, i / side, side);
    return (graze_mask){.pixels = pixels, .width = side, .height = side};
}

static void release_mask(graze_mask mask)
{
    free((void *)mask.pixels);
}

static bool checkerboard(int32_t x, int32_t y, int32_t side)
{
    return (x + y + side) % 2 == 0;
}

static bool diagonals(int32_t x, int32_t y, int32_t side)
{
    return x == y || x + y == side - 1;
}

static bool shallow_lines(int32_t x, int32_t y, int32_t side)
{
    return (x + 3 * y + side) % 11 < 4;
}

static bool frames(int32_t x, int32_t y, int32_t side)
{
    return (abs(x - side / 2) > abs(y - side / 2) ? abs(x - side / 2) : abs(y - side / 2)) % 2 == 0;
}

static bool spiral(int32_t x, int32_t y, int32_t side)
{
    double dx = x - side / 2.0, dy = y - side / 2.0;
    return fmod(hypot(dx, dy) + 6 + 3 * atan2(dy, dx) / acos(-1), 6) < 3;
}

static bool comb(int32_t x, int32_t y, int32_t side)
{
    return y == 0 || (x % 2 == 0 && y <= x * 7919 % side);
}

static bool noise(int32_t x, int32_t y, int32_t side)
{
    rng random = {(uint64_t)(y * side + x)};
    return rng_below(&random, 5) < 3;
}

static bool disc(int32_t x, int32_t y, int32_t side)
{
    return hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) < side / 2.0;
}

static bool caves(int32_t x, int32_t y, int32_t side)
{
    double surface = side * (0.8 + 0.1 * sin(x * 0.004) + 0.02 * sin(x * 0.031));
    return y < surface && abs(x % 256 - 128) * (y % 200) + (x % 256 - 100) * (x % 256 - 100) + y % 200 * 30 > 4000;
}

static void expect_judged(const graze_mask *mask, float tolerance)
{
    const char *wrong = mask_judge(mask, tolerance);
    if (!wrong)
        return;
    for (int32_t i = 0; i < mask->width * mask->height; i++)
        print_error("%c%s", mask->pixels[i] ? '#' : '.', (i + 1) % mask->width == 0 ? "\n" : "");
    fail_msg("tolerance %g: %s", tolerance, wrong);
}

static void expect_judged_at_every_tolerance(pattern *is_solid, int32_t side)
{
    graze_mask mask = painted(is_solid, side);
    for (int i = 0; i < TOLERANCES; i++)
        expect_judged(&mask, tolerances[i]);
    release_mask(mask);
}

/* Gives the counts alone. */
static graze_contours counts_of(graze_mask mask, float tolerance)
{
    graze_contours *contours;
    assert_ok(graze_contours_from_mask(&mask, tolerance, NULL, &contours));
    graze_contours counts = {.point_count = contours->point_count, .ring_count = contours->ring_count};
    graze_contours_release(contours);
    return counts;
}

static double compound_area(graze_mask mask, float tolerance)
{
    graze_compound *compound;
    assert_ok(graze_compound_from_mask(&mask, tolerance, NULL, &compound));
    double area = 0;
    for (int32_t i = 0; i < graze_compound_piece_count(compound); i++) {
        graze_shape piece;
        assert_ok(graze_compound_piece(compound, i, &piece));
        for (int32_t k = 0; k < piece.count; k++) {
            graze_vec2 a = piece.points[k], b = piece.points[(k + 1) % piece.count];
            area += ((double)a.x * b.y - (double)a.y * b.x) / 2;
        }
    }
    graze_compound_release(compound);
    return area;
}

static int32_t solid_count(graze_mask mask)
{
    int32_t count = 0;
    for (int32_t i = 0; i < mask.width * mask.height; i++)
        count += mask.pixels[i] > 0;
    return count;
}

static void expect_refusal(const graze_mask *mask, float tolerance, graze_status status)
{
    test_heap heap = {0};
    graze_allocator allocator = test_allocator(&heap);
    graze_compound *compound = NULL;
    graze_contours *contours = NULL;
    assert_int_equal(graze_compound_from_mask(mask, tolerance, &allocator, &compound), status);
    assert_int_equal(graze_contours_from_mask(mask, tolerance, &allocator, &contours), status);
    assert_null(compound);
    assert_null(contours);
    assert_int_equal(heap.bytes, 0);
}

TEST(bad_masks_and_tolerances_are_refused)
{
    const uint8_t pixel = 1;
    const graze_mask good = {&pixel, 1, 1, 0, 0, 0};
    expect_refusal(NULL, 0, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&(graze_mask){NULL, 1, 1, 0, 0, 0}, 0, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&(graze_mask){&pixel, -1, 1, 0, 0, 0}, 0, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&(graze_mask){&pixel, 1, -1, 0, 0, 0}, 0, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&(graze_mask){&pixel, 1, 1, -1, 0, 0}, 0, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&good, -1, GRAZE_ERROR_ARGUMENT);
    expect_refusal(&good, NAN, GRAZE_ERROR_NOT_FINITE);
    expect_refusal(&good, INFINITY, GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(graze_compound_from_mask(&good, 0, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_contours_from_mask(&good, 0, NULL, NULL), GRAZE_ERROR_ARGUMENT);
}

TEST(mask_without_a_solid_pixel_has_its_own_status)
{
    const uint8_t pixels[] = {7, 7, 0, 7};
    expect_refusal(&(graze_mask){pixels, 2, 2, 0, 0, 7}, 0, GRAZE_ERROR_EMPTY_MASK);
    expect_refusal(&(graze_mask){pixels, 0, 2, 0, 0, 0}, 1, GRAZE_ERROR_EMPTY_MASK);
    expect_refusal(&(graze_mask){pixels, 2, 0, 0, 0, 0}, 1, GRAZE_ERROR_EMPTY_MASK);
    assert_non_null(strstr(graze_status_text(GRAZE_ERROR_EMPTY_MASK), "threshold"));
}

TEST(sides_may_reach_their_limit_but_not_pass_it)
{
    static uint8_t pixels[GRAZE_MAX_MASK_SIDE + 1];
    memset(pixels, 1, sizeof pixels);
    assert_near(compound_area((graze_mask){pixels, GRAZE_MAX_MASK_SIDE, 1, 0, 0, 0}, 2), GRAZE_MAX_MASK_SIDE, 0);
    assert_near(compound_area((graze_mask){pixels, 1, GRAZE_MAX_MASK_SIDE, 0, 0, 0}, 2), GRAZE_MAX_MASK_SIDE, 0);
    expect_refusal(&(graze_mask){pixels, GRAZE_MAX_MASK_SIDE + 1, 1, 0, 0, 0}, 0, GRAZE_ERROR_OUT_OF_RANGE);
    expect_refusal(&(graze_mask){pixels, 1, GRAZE_MAX_MASK_SIDE + 1, 0, 0, 0}, 0, GRAZE_ERROR_OUT_OF_RANGE);
}

TEST(corners_may_reach_their_limit_but_not_pass_it)
{
    /* A checkerboard, since each row starts one byte after the last. */
    static uint8_t pixels[4000];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 2;
    assert_int_equal(counts_of((graze_mask){pixels, 2000, 1000, 1, 1, 0}, 0).point_count, GRAZE_MAX_OUTLINE_POINTS);
    expect_refusal(&(graze_mask){pixels, 2000, 1001, 1, 1, 0}, 0, GRAZE_ERROR_OUT_OF_RANGE);
}

static void expect_lone_pixel(graze_mask mask, float x, float y)
{
    graze_contours *contours;
    assert_ok(graze_contours_from_mask(&mask, 5, NULL, &contours));
    const graze_vec2 square[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
    assert_int_equal(contours->point_count, 4);
    assert_memory_equal(contours->points, square, sizeof square);
    graze_contours_release(contours);
}

TEST(alpha_is_read_in_place_from_padded_packed_or_upturned_rows)
{
    enum { WIDTH = 3, HEIGHT = 4, PITCH = 20 };
    uint8_t image[HEIGHT][PITCH];
    memset(image, 255, sizeof image);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        image[i / WIDTH][i % WIDTH * 4 + 3] = i == WIDTH + 2 ? 128 : 127;
    const uint8_t *alpha = (const uint8_t *)image + 3;
    expect_lone_pixel((graze_mask){alpha, WIDTH, HEIGHT, 4, PITCH, 127}, 2, 1);
    expect_lone_pixel((graze_mask){alpha + (ptrdiff_t)PITCH * (HEIGHT - 1), WIDTH, HEIGHT, 4, -PITCH, 127}, 2, 2);
    expect_lone_pixel((graze_mask){(const uint8_t[]){0, 9, 0, 9, 1, 9, 0}, 2, 2, 2, 0, 0}, 0, 1);
}

TEST(every_mask_of_4_by_3_pixels_keeps_its_shape)
{
    /* With an empty border, which would pin their corners. */
    uint8_t pixels[5][6] = {{0}};
    const graze_mask mask = {(const uint8_t *)pixels, 6, 5, 0, 0, 0};
    for (int bits = 0; bits < 1 << 12; bits++) {
        for (int i = 0; i < 12; i++)
            pixels[1 + i / 4][1 + i % 4] = bits >> i & 1;
        expect_judged(&mask, 0);
        expect_judged(&mask, tolerances[1 + bits % (TOLERANCES - 1)]);
    }
}

TEST(checkerboards_lines_spirals_and_combs_keep_their_shape)
{
    pattern *patterns[] = {checkerboard, diagonals, shallow_lines, frames, spiral, comb, disc};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        expect_judged_at_every_tolerance(patterns[i], 9);
        expect_judged_at_every_tolerance(patterns[i], 24);
    }
}

/* Discs of solid and of empty, one over another, and then specks. */
static void paint_at_random(uint8_t *pixels, int32_t width, int32_t height, rng *random)
{
    memset(pixels, rng_below(random, 2), (size_t)width * (size_t)height);
    for (int32_t discs = rng_below(random, 20); discs > 0; discs--) {
        int32_t x = rng_below(random, width), y = rng_below(random, height);
        float radius = rng_between(random, 1, 2 + (float)discs);
        for (int32_t i = 0; i < width * height; i++) {
            int32_t column = i % width, row = i / width;
            if (hypot(column - x, row - y) < radius)
                pixels[i] = (uint8_t)(discs % 2);
        }
    }
    for (int32_t specks = width * height >> rng_below(random, 8); specks > 0; specks--)
        pixels[rng_below(random, width * height)] ^= 1;
}

TEST(random_masks_keep_their_shape)
{
    enum { MOST = 28 };
    uint8_t pixels[MOST * MOST];
    rng random = {7};
    for (int i = 0; i < 1000; i++) {
        int32_t width = 1 + rng_below(&random, MOST);
        int32_t height = 1 + rng_below(&random, MOST);
        paint_at_random(pixels, width, height, &random);
        expect_judged(&(graze_mask){pixels, width, height, 0, 0, 0}, tolerances[i % TOLERANCES]);
    }
}

TEST(islands_inside_holes_get_rings_of_their_own)
{
    graze_mask mask = painted(frames, 9);
    assert_int_equal(counts_of(mask, 10).ring_count, 5);
    release_mask(mask);
}

static bool slope(int32_t x, int32_t y, int32_t side)
{
    return 7 * y < 3 * x + side;
}

TEST(steps_become_slopes_at_a_tolerance_of_1)
{
    graze_mask ramp = painted(slope, 1000), ball = painted(disc, 1000);
    assert_in_range(counts_of(ramp, 1).point_count, 4, 6);
    /* The fewest chords that stay within 1 of this circle are 50. */
    assert_in_range(counts_of(ball, 1).point_count, 40, 130);
    release_mask(ramp);
    release_mask(ball);
}

/* Quadratic time would be minutes over these. */
TEST(large_hostile_masks_have_the_area_of_their_pixels_and_keep_their_rings)
{
    pattern *patterns[] = {spiral, comb, noise, checkerboard, shallow_lines};
    const int32_t sides[] = {1000, 2000, 400, 300, 500};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        graze_mask mask = painted(patterns[i], sides[i]);
        assert_near(compound_area(mask, 0), solid_count(mask), 0);
        assert_int_equal(counts_of(mask, 1e9f).ring_count, counts_of(mask, 0).ring_count);
        /* The sweep refuses edges that cross. */
        assert_true(compound_area(mask, 2) > 0 && compound_area(mask, 1e9f) > 0);
        release_mask(mask);
    }
}

TEST(terrain_of_4096_square_has_the_area_of_its_pixels)
{
    graze_mask mask = painted(caves, 4096);
    assert_near(compound_area(mask, 0), solid_count(mask), 0);
    assert_near(compound_area(mask, 1), solid_count(mask), 0.01 * solid_count(mask));
    assert_true(counts_of(mask, 1).point_count < counts_of(mask, 0).point_count / 5);
    release_mask(mask);
}

TEST(any_allocation_may_fail)
{
    graze_mask mask = painted(noise, 40);
    for (int as_compound = 0; as_compound < 2; as_compound++) {
        bool ran_out = true;
        for (int64_t fail_at = 1; ran_out; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            graze_allocator allocator = test_allocator(&heap);
            graze_compound *compound = NULL;
            graze_contours *contours = NULL;
            graze_status status = as_compound ? graze_compound_from_mask(&mask, 1, &allocator, &compound)
                                              : graze_contours_from_mask(&mask, 1, &allocator, &contours);
            ran_out = heap.allocations >= fail_at;
            assert_int_equal(status, ran_out ? GRAZE_ERROR_OUT_OF_MEMORY : GRAZE_OK);
            assert_int_equal(!compound && !contours, ran_out);
            graze_compound_release(compound);
            graze_contours_release(contours);
            assert_int_equal(heap.bytes, 0);
        }
    }
    release_mask(mask);
}

static void expect_verdict(const graze_mask *mask, float tolerance, const char *text, const char *verdict)
{
    graze_contours *traced;
    assert_ok(graze_contours_from_mask(mask, 0, NULL, &traced));
    sketch rings = sketch_text(text);
    const char *wrong = mask_judge_contours(mask, tolerance, contours_loops(traced), sketch_loops(&rings));
    assert_non_null(strstr(wrong ? wrong : "right", verdict));
    sketch_release(&rings);
    graze_contours_release(traced);
}

TEST(judge_refuses_wrong_contours)
{
    /* An L with a speck in its bend. */
    uint8_t pixels[10][10] = {[3][3] = 1};
    for (int i = 1; i < 9; i++)
        pixels[1][i] = pixels[i][1] = 1;
    graze_mask mask = {(const uint8_t *)pixels, 10, 10, 0, 0, 0};
    const char *right = "1,1 9,1 2,2 1,9 | 3,3 4,3 4,4 3,4";
    expect_verdict(&mask, 1, right, "right");
    expect_verdict(&mask, 0.9f, right, "strays");
    expect_verdict(&mask, 9, "1,1 9,1 2,2 1,9", "what is left");
    expect_verdict(&mask, 9, "1,1 9,1 9,2 2,9 | 3,3 4,3 4,4 3,4", "moved into");
    expect_verdict(&mask, 9, "1,1 9,1 2,2 1,9 | 3,3 4,4 4,3 3,4", "cross");
    mask.height = 9;
    expect_verdict(&mask, 1, right, "border");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_masks_and_tolerances_are_refused),
        cmocka_unit_test(mask_without_a_solid_pixel_has_its_own_status),
        cmocka_unit_test(sides_may_reach_their_limit_but_not_pass_it),
        cmocka_unit_test(corners_may_reach_their_limit_but_not_pass_it),
        cmocka_unit_test(alpha_is_read_in_place_from_padded_packed_or_upturned_rows),
        cmocka_unit_test(every_mask_of_4_by_3_pixels_keeps_its_shape),
        cmocka_unit_test(checkerboards_lines_spirals_and_combs_keep_their_shape),
        cmocka_unit_test(random_masks_keep_their_shape),
        cmocka_unit_test(islands_inside_holes_get_rings_of_their_own),
        cmocka_unit_test(steps_become_slopes_at_a_tolerance_of_1),
        cmocka_unit_test(large_hostile_masks_have_the_area_of_their_pixels_and_keep_their_rings),
        cmocka_unit_test(terrain_of_4096_square_has_the_area_of_its_pixels),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(judge_refuses_wrong_contours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
