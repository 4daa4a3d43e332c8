/* graze_contains, with a convex shape and with a compound around. */
#include "support/pair_judge.h"
#include "support/samples.h"

#include <math.h>

static bool holds(placed outer, placed inner, const void *context)
{
    (void)context;
    bool contains = false;
    assert_ok(graze_contains(outer.shape, outer.at, inner.shape, inner.at, &contains));
    return contains;
}

TEST(containment_within_a_float_agrees_with_the_reference)
{
    rng random = {9};
    scorecard card = {0};
    int32_t count = case_count(8000);
    for (int32_t i = 0; i < count; i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        graze_vec2 outside = pair.b.at.position;
        if (one_in(&random, 8))
            pair.b = pair.a;
        float shrink = ldexpf(1, -rng_below(&random, 5));
        pair.b.at.scale = xy(pair.b.at.scale.x * shrink, pair.b.at.scale.y * shrink);
        pair.b.at.position = centered_position(pair.a, pair.b);
        if (holds(pair.a, pair.b, NULL))
            move_to_brink(&random, &pair, pair.b.at.position, outside, holds, NULL);
        assert_true(judge_contains(pair.a, pair.b, &card));
    }
    assert_in_range(card.contained, count / 8, count - count / 8);
}

enum { SIDE = 6 };

typedef struct cells {
    bool filled[SIDE][SIDE];
} cells;

static graze_compound *random_cells(rng *random, cells *grid)
{
    graze_shape shapes[SIDE * SIDE];
    int32_t count = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, y = i / SIDE;
        grid->filled[y][x] = i == 0 || !one_in(random, 8);
        if (grid->filled[y][x])
            shapes[count++] = graze_offset(graze_box(1, 1), xy((float)(2 * x), (float)(2 * y)));
    }
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(shapes, NULL, count, NULL, &compound, NULL));
    return compound;
}

/* How deep the shape goes into the empty cells, those all around included. */
static double depth_in_the_open(const cells *grid, placed inner)
{
    solid shape = solid_of(inner);
    double deepest = -INFINITY;
    for (int32_t y = -1; y <= SIDE; y++) {
        for (int32_t x = -1; x <= SIDE; x++) {
            if (x >= 0 && x < SIDE && y >= 0 && y < SIDE && grid->filled[y][x])
                continue;
            solid cell = solid_of(placed_at(graze_box(1, 1), (float)(2 * x), (float)(2 * y)));
            deepest = fmax(deepest, -reference_gap(&shape, &cell).distance);
        }
    }
    return deepest;
}

TEST(a_compound_holds_what_keeps_out_of_its_gaps)
{
    rng random = {10};
    int32_t count = case_count(1200), held = 0;
    for (int32_t i = 0; i < count; i++) {
        cells grid;
        graze_compound *compound = random_cells(&random, &grid);
        setting where = {{5, 5}, 0.5f, one_in(&random, 2), {1, 0}};
        point_store store;
        placed inner = random_placed(&random, where, (sample_kind)(i % SAMPLE_MANY_SIDED), &store);
        double depth = depth_in_the_open(&grid, inner);
        /* A shape without area may only touch each empty cell, and yet lie between two of them. */
        bool is_decided = fabs(depth) > 1e-4 || (depth == 0 && inner.shape.radius >= 0.5f);
        if (is_decided && holds(box_between(-3, -3, 2 * SIDE + 1, 2 * SIDE + 1), inner, NULL)) {
            bool contains = holds(placed_at(graze_compound_shape(compound), 0, 0), inner, NULL);
            if (contains != (depth <= 0))
                print_placed("inner", inner);
            assert_true(contains == (depth <= 0));
            held += contains;
        }
        graze_compound_release(compound);
    }
    assert_true(held > count / 8);
}

TEST(a_ring_holds_its_own_rim_but_not_its_hole)
{
    const graze_vec2 rings[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {3, 3}, {6, 3}, {6, 6}, {3, 6}};
    graze_compound *compound;
    assert_ok(graze_compound_from_outline(rings, (int32_t[]){4, 4}, 2, NULL, &compound, NULL));
    placed ring = placed_at(graze_compound_shape(compound), 0, 0);
    assert_true(holds(ring, box_between(0, 0, 9, 3), NULL));
    assert_true(holds(ring, box_between(0, 3, 9, 3), NULL));
    assert_true(holds(ring, ring, NULL));
    assert_true(holds(box_between(0, 0, 9, 9), ring, NULL));
    assert_false(holds(box_between(0, 0, 9, 8), ring, NULL));
    assert_false(holds(ring, box_between(3, 3, 6, 6), NULL));
    assert_false(holds(ring, box_between(0, 0, 9, 9), NULL));
    assert_false(holds(ring, box_between(0, 4, 9, 4), NULL));
    graze_compound_release(compound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(containment_within_a_float_agrees_with_the_reference),
        cmocka_unit_test(a_compound_holds_what_keeps_out_of_its_gaps),
        cmocka_unit_test(a_ring_holds_its_own_rim_but_not_its_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
