/* Building compounds: their pieces, measures, faults and memory. */
#include "support/samples.h"

#include <math.h>

static const graze_vec2 square[] = {{0, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}};

static graze_aabb bounds_of(graze_shape shape, graze_transform at)
{
    graze_aabb bounds;
    assert_ok(graze_shape_bounds(shape, at, &bounds));
    return bounds;
}

TEST(each_piece_is_its_shape_under_its_placement)
{
    rng random = {35};
    for (int32_t i = 0; i < case_count(3000); i++) {
        sample_pair pair;
        random_pair(&random, i, &pair);
        const graze_shape shapes[2] = {pair.a.shape, pair.b.shape};
        const graze_transform given[2] = {pair.a.at, pair.b.at}, identity = graze_pose(0, 0, 0);
        const graze_transform *placements = one_in(&random, 4) ? NULL : given;
        graze_compound *compound;
        assert_ok(graze_compound_from_shapes(shapes, placements, 2, NULL, &compound, NULL));
        assert_int_equal(graze_compound_piece_count(compound), 2);
        for (int32_t k = 0; k < 2; k++) {
            graze_shape piece;
            assert_ok(graze_compound_piece(compound, k, &piece));
            solid part = solid_of((placed){piece, identity});
            solid whole = solid_of((placed){shapes[k], placements ? placements[k] : identity});
            assert_true(reference_contains(&part, &whole) && reference_contains(&whole, &part));
            bounds_of(piece, identity);
        }
        graze_compound_release(compound);
    }
}

TEST(a_compound_is_measured_piece_by_piece)
{
    const graze_shape shapes[] = {graze_box(1, 1), graze_offset(graze_box(2, 1), xy(1, 0)),
                                  graze_offset(graze_circle(0), xy(0, 9))};
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(shapes, NULL, 3, NULL, &compound, NULL));
    graze_shape shape = graze_offset(graze_compound_shape(compound), xy(0, 1));
    graze_transform mirrored = {{10, 0}, {1, 0}, {-3, 1}};
    float area;
    graze_vec2 centroid;
    assert_ok(graze_shape_area(shape, mirrored, &area));
    assert_ok(graze_shape_centroid(shape, mirrored, &centroid));
    assert_near(area, 36, 0);
    assert_vec_near(centroid, 8, 1, 1e-6);
    assert_vec_near(bounds_of(shape, mirrored).min, 1, 0, 0);
    assert_vec_near(bounds_of(shape, mirrored).max, 13, 10, 0);
    assert_int_equal(graze_shape_area(graze_rounded(shape, 1), mirrored, &area), GRAZE_ERROR_UNEVEN_SCALE);
    graze_compound_release(compound);
}

TEST(a_chain_has_a_piece_for_each_segment_of_some_length)
{
    for (uint32_t flags = 0; flags <= (GRAZE_CHAIN_CLOSED | GRAZE_CHAIN_ONE_SIDED); flags++) {
        graze_compound *compound;
        assert_ok(graze_compound_from_chain(square, 5, flags, NULL, &compound, NULL));
        int32_t count = flags & GRAZE_CHAIN_CLOSED ? 4 : 3;
        assert_int_equal(graze_compound_piece_count(compound), count);
        graze_shape piece;
        assert_ok(graze_compound_piece(compound, 1, &piece));
        assert_int_equal(piece.count, 2);
        assert_vec_near(piece.points[1], 4, 4, 0);
        assert_int_equal(graze_compound_piece(compound, count, &piece), GRAZE_ERROR_ARGUMENT);
        assert_int_equal(graze_compound_piece(compound, -1, &piece), GRAZE_ERROR_ARGUMENT);
        graze_compound_release(compound);
    }
}

/* The tree over the pieces has a different last node for each count. */
TEST(every_piece_of_a_long_chain_is_found)
{
    enum { MOST = 300 };
    graze_vec2 points[MOST + 1];
    for (int32_t i = 0; i <= MOST; i++)
        points[i] = xy((float)i, (float)(i * i % 17));
    for (int32_t count = 1; count <= MOST; count++) {
        graze_compound *compound;
        assert_ok(graze_compound_from_chain(points, count + 1, 0, NULL, &compound, NULL));
        for (int32_t i = 0; i < count; i++) {
            graze_hit hit;
            assert_ok(graze_cast_ray(xy((float)i + 0.5f, 20), xy(0, -21), graze_compound_shape(compound),
                                     graze_pose(0, 0, 0), &hit));
            assert_true(hit.found && hit.piece == i);
        }
        graze_compound_release(compound);
    }
}

TEST(a_refused_compound_names_the_element_at_fault)
{
    graze_compound *compound = NULL;
    graze_fault fault;
    graze_shape shapes[] = {graze_box(1, 1), graze_circle(1), graze_circle(-1)};
    graze_transform placements[] = {graze_pose(0, 0, 0), {{5, 6}, {1, 0}, {1, 2}}};
    assert_int_equal(graze_compound_from_shapes(shapes, NULL, 3, NULL, &compound, &fault), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(fault.index, 2);
    assert_int_equal(graze_compound_from_shapes(shapes, placements, 2, NULL, &compound, &fault),
                     GRAZE_ERROR_UNEVEN_SCALE);
    assert_int_equal(fault.index, 1);
    assert_vec_near(fault.point, 5, 6, 0);

    const graze_vec2 points[] = {{0, 0}, {1, 0}, {NAN, 0}};
    assert_int_equal(graze_compound_from_chain(points, 3, 0, NULL, &compound, &fault), GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(fault.index, 2);
    assert_int_equal(graze_compound_from_chain(square, 5, 4, NULL, &compound, &fault), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(fault.index, -1);
    assert_null(compound);
}

TEST(a_compound_needs_something_to_be_made_of)
{
    graze_compound *compound = NULL;
    graze_shape box = graze_box(1, 1);
    assert_int_equal(graze_compound_from_shapes(NULL, NULL, 1, NULL, &compound, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_compound_from_shapes(&box, NULL, 0, NULL, &compound, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_compound_from_shapes(&box, NULL, 1, NULL, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_compound_from_chain(square + 1, 2, 0, NULL, &compound, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_compound_from_chain(square, INT32_MAX, 0, NULL, &compound, NULL), GRAZE_ERROR_OUT_OF_RANGE);
    assert_null(compound);
    assert_int_equal(graze_compound_piece_count(NULL), 0);
    assert_int_equal(graze_compound_piece(NULL, 0, &box), GRAZE_ERROR_ARGUMENT);
    graze_compound_release(NULL);
}

static graze_status build(int builder, const graze_allocator *allocator, graze_compound **out)
{
    const graze_shape shapes[] = {graze_box(1, 1), graze_circle(1), graze_polygon(square, 5)};
    if (builder == 0)
        return graze_compound_from_shapes(shapes, NULL, 3, allocator, out, NULL);
    if (builder == 1)
        return graze_compound_from_chain(square, 5, GRAZE_CHAIN_CLOSED, allocator, out, NULL);
    return graze_compound_from_outline(square, (int32_t[]){5}, 1, allocator, out, NULL);
}

TEST(any_allocation_may_fail_and_nothing_leaks)
{
    for (int builder = 0; builder < 3; builder++) {
        graze_compound *compound = NULL;
        for (int64_t fail_at = 1; !compound; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            graze_allocator allocator = test_allocator(&heap);
            graze_status status = build(builder, &allocator, &compound);
            assert_int_equal(status, compound ? GRAZE_OK : GRAZE_ERROR_OUT_OF_MEMORY);
            assert_int_equal(compound != NULL, heap.allocations < fail_at);
            graze_compound_release(compound);
            assert_int_equal(heap.bytes, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_piece_is_its_shape_under_its_placement),
        cmocka_unit_test(a_compound_is_measured_piece_by_piece),
        cmocka_unit_test(a_chain_has_a_piece_for_each_segment_of_some_length),
        cmocka_unit_test(every_piece_of_a_long_chain_is_found),
        cmocka_unit_test(a_refused_compound_names_the_element_at_fault),
        cmocka_unit_test(a_compound_needs_something_to_be_made_of),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
