/* Each operation, on a transform and on buffers, against its definition in double. */
#include "model/operation_kind.h"
#include "support/samples.h"

#include <math.h>
#include <string.h>

typedef struct operation {
    operation_kind kind;
    graze_vec2 pivot, vector; /* the offset, the factors or the direction */
    graze_rotation rotation;  /* to turn by, or the axes to stretch along */
} operation;

typedef struct fine_point {
    double x, y;
} fine_point;

static fine_point by_definition(operation op, graze_vec2 v)
{
    double x = (double)v.x - op.pivot.x, y = (double)v.y - op.pivot.y, u = op.vector.x, w = op.vector.y;
    double c = op.rotation.cosine, s = op.rotation.sine, along = (c * x + s * y) * u, across = (c * y - s * x) * w;
    double twice = 2 * (x * u + y * w) / (u * u + w * w);
    const fine_point arms[OPERATIONS] = {
        [TRANSLATE] = {x + u, y + w}, [ROTATE] = {c * x - s * y, s * x + c * y},
        [SCALE] = {u * x, u * y},     [STRETCH] = {c * along - s * across, s * along + c * across},
        [REFLECT_POINT] = {-x, -y},   [REFLECT_LINE] = {twice * u - x, twice * w - y},
    };
    return (fine_point){op.pivot.x + arms[op.kind].x, op.pivot.y + arms[op.kind].y};
}

static graze_transform on_transform(operation op, graze_transform t)
{
    switch (op.kind) {
    case TRANSLATE:
        return graze_translate(t, op.vector);
    case ROTATE:
        return graze_rotate(t, op.pivot, op.rotation);
    case SCALE:
        return graze_scale(t, op.pivot, op.vector.x);
    case STRETCH:
        return graze_stretch(t, op.pivot, op.vector);
    case REFLECT_POINT:
        return graze_reflect_point(t, op.pivot);
    default:
        return graze_reflect_line(t, op.pivot, op.vector);
    }
}

static graze_status on_buffers(operation op, float *x, float *y, int32_t count)
{
    switch (op.kind) {
    case TRANSLATE:
        return graze_points_translate(x, y, count, op.vector);
    case ROTATE:
        return graze_points_rotate(x, y, count, op.pivot, op.rotation);
    case SCALE:
        return graze_points_scale(x, y, count, op.pivot, op.vector.x);
    case STRETCH:
        return graze_points_stretch(x, y, count, op.pivot, op.vector);
    case REFLECT_POINT:
        return graze_points_reflect_point(x, y, count, op.pivot);
    default:
        return graze_points_reflect_line(x, y, count, op.pivot, op.vector);
    }
}

static const setting plain = {{0, 0}, 1, false, {1, 0}};

static operation random_operation(rng *random, int32_t index)
{
    operation op = {.kind = (operation_kind)(index % OPERATIONS), .pivot = random_vector(random, plain, 9)};
    op.vector = random_vector(random, plain, 2);
    op.rotation = graze_radians(rng_between(random, -4, 4));
    return op;
}

TEST(an_operation_on_a_transform_moves_its_points_as_defined)
{
    rng random = {25};
    for (int32_t i = 0; i < case_count(30000); i++) {
        operation op = random_operation(&random, i);
        graze_transform t = random_transform(&random, plain, false);
        t.rotation = graze_radians(rng_between(&random, -4, 4));
        op.rotation = op.kind == STRETCH ? t.rotation : op.rotation;
        graze_vec2 local = random_vector(&random, plain, 3);
        fine_point expected = by_definition(op, graze_transform_point(t, local));
        assert_vec_near(graze_transform_point(on_transform(op, t), local), expected.x, expected.y, 4 * float_step(32));
    }
}

enum { MOST_POINTS = 35, GUARD = 12345 };

typedef struct buffers {
    float x[MOST_POINTS + 1], y[MOST_POINTS + 1];
} buffers;

static buffers random_buffers(rng *random, int32_t count)
{
    buffers b;
    for (int32_t i = 0; i <= MOST_POINTS; i++) {
        graze_vec2 point = i < count ? random_vector(random, plain, 9) : xy(GUARD, GUARD);
        b.x[i] = point.x;
        b.y[i] = point.y;
    }
    return b;
}

TEST(an_operation_on_buffers_moves_just_their_points_as_defined)
{
    rng random = {26};
    for (int32_t i = 0; i < case_count(6000); i++) {
        operation op = random_operation(&random, i);
        op.rotation = op.kind == STRETCH ? graze_degrees(0) : op.rotation;
        int32_t count = rng_below(&random, MOST_POINTS + 1);
        buffers before = random_buffers(&random, count), after = before;
        assert_ok(on_buffers(op, after.x, after.y, count));
        for (int32_t k = 0; k < count; k++) {
            fine_point expected = by_definition(op, xy(before.x[k], before.y[k]));
            assert_vec_near(xy(after.x[k], after.y[k]), expected.x, expected.y, 4 * float_step(32));
        }
        assert_true(after.x[count] == GUARD && after.y[count] == GUARD);
    }
}

TEST(points_and_buffers_follow_the_formula_bit_for_bit)
{
    rng random = {27};
    for (int32_t i = 0; i < case_count(6000); i++) {
        graze_transform t = random_transform(&random, random_setting(&random), false);
        int32_t count = i % (MOST_POINTS + 1);
        buffers local = random_buffers(&random, count), world = local, in_place = local;
        assert_ok(graze_transform_points(t, local.x, local.y, world.x, world.y, count));
        assert_ok(graze_transform_points(t, in_place.x, in_place.y, in_place.x, in_place.y, count));
        assert_memory_equal(&world, &in_place, sizeof world);
        assert_true(world.x[count] == GUARD && world.y[count] == GUARD);
        for (int32_t k = 0; k < count; k++) {
            graze_vec2 point = {local.x[k], local.y[k]}, expected = reference_vertex(t, point);
            const graze_vec2 results[2] = {graze_transform_point(t, point), {world.x[k], world.y[k]}};
            assert_memory_equal(&results[0], &expected, sizeof expected);
            assert_memory_equal(&results[1], &expected, sizeof expected);
        }
    }
}

TEST(a_point_goes_to_world_space_and_back)
{
    rng random = {28};
    for (int32_t i = 0; i < case_count(10000); i++) {
        graze_transform t = random_transform(&random, plain, false);
        graze_vec2 local = random_vector(&random, plain, 3);
        assert_vec_near(graze_untransform_point(t, graze_transform_point(t, local)), local.x, local.y,
                        4 * float_step(32));
    }
}

TEST(a_mirror_along_an_axis_changes_only_the_other_coordinate)
{
    rng random = {29};
    for (int32_t i = 0; i < case_count(2000); i++) {
        graze_vec2 point = random_vector(&random, plain, 9000), v = random_vector(&random, plain, 1);
        float length = ldexpf(-1, rng_below(&random, 270) - 149);
        assert_true(graze_reflect_line(graze_pose(v.x, v.y, 1), point, xy(length, 0)).position.x == v.x);
        assert_true(graze_reflect_line(graze_pose(v.x, v.y, 1), point, xy(0, length)).position.y == v.y);
        graze_vec2 level = v, upright = v;
        assert_ok(graze_points_reflect_line(&level.x, &level.y, 1, point, xy(length, 0)));
        assert_ok(graze_points_reflect_line(&upright.x, &upright.y, 1, point, xy(0, length)));
        assert_true(level.x == v.x && upright.y == v.y);
    }
}

TEST(a_million_small_turns_leave_a_shape_its_size)
{
    const float angles[] = {1e-5f, 1e-3f, 0.0174533f};
    for (int k = 0; k < 3; k++) {
        graze_rotation by = graze_radians(angles[k]);
        graze_transform t = graze_pose(13, 6, 0);
        graze_vec2 point = t.position;
        for (int32_t i = 0; i < 1000000; i++) {
            t = graze_rotate(t, xy(3, 6), by);
            assert_ok(graze_points_rotate(&point.x, &point.y, 1, xy(3, 6), by));
        }
        assert_near(hypot((double)t.rotation.cosine, t.rotation.sine), 1, 2e-7);
        /* Positions round at each turn, and so wander by about the root of a million float steps. */
        assert_near(hypot((double)t.position.x - 3, t.position.y - 6), 10, 2000 * float_step(10));
        assert_near(hypot((double)point.x - 3, point.y - 6), 10, 2000 * float_step(10));
    }
}

static void assert_refused_on_buffers(operation op, float last_x, graze_status status)
{
    buffers before = random_buffers(&(rng){30}, MOST_POINTS);
    before.x[MOST_POINTS - 1] = last_x;
    buffers after = before;
    assert_int_equal(on_buffers(op, after.x, after.y, MOST_POINTS), status);
    assert_memory_equal(&after, &before, sizeof after);
}

TEST(bad_input_leaves_buffers_as_they_were)
{
    for (operation_kind kind = 0; kind < OPERATIONS; kind++) {
        operation good = {kind, {1, 2}, {3, 4}, {0, 1}}, unknown = {kind, {NAN, 2}, {NAN, 4}, {0, 1}};
        assert_refused_on_buffers(good, NAN, GRAZE_ERROR_NOT_FINITE);
        assert_refused_on_buffers(good, -2e9f, GRAZE_ERROR_OUT_OF_RANGE);
        assert_refused_on_buffers(unknown, 0, GRAZE_ERROR_NOT_FINITE);
        assert_int_equal(on_buffers(good, &(float){0}, NULL, 1), GRAZE_ERROR_ARGUMENT);
        assert_int_equal(on_buffers(good, &(float){0}, &(float){0}, -1), GRAZE_ERROR_ARGUMENT);
        if (kind != TRANSLATE && kind != REFLECT_POINT)
            assert_refused_on_buffers((operation){.kind = kind}, 0, GRAZE_ERROR_ARGUMENT);
    }
    graze_vec2 v = {1, 2};
    assert_int_equal(graze_transform_points(graze_pose(0, 0, NAN), &v.x, &v.y, &v.x, &v.y, 1), GRAZE_ERROR_NOT_FINITE);
    assert_vec_near(v, 1, 2, 0);
}

static bool is_refused(graze_transform t)
{
    graze_aabb bounds;
    return graze_shape_bounds(graze_box(1, 1), t, &bounds) != GRAZE_OK;
}

TEST(bad_input_gives_a_transform_that_is_refused_where_it_is_used)
{
    for (operation_kind kind = 0; kind < OPERATIONS; kind++) {
        operation good = {kind, {1, 2}, {3, 4}, {0, 1}}, unknown = {kind, {NAN, 2}, {NAN, 4}, {0, 1}};
        assert_true(is_refused(on_transform(unknown, graze_pose(0, 0, 0))));
        assert_true(is_refused(on_transform(good, (graze_transform){{0, 0}, {2, 0}, {1, 1}})));
        if (kind != TRANSLATE && kind != REFLECT_POINT)
            assert_true(is_refused(on_transform((operation){.kind = kind}, graze_pose(0, 0, 0))));
    }
    assert_true(
        is_refused(graze_rotate((graze_transform){{0, 0}, {2, 0}, {1, 1}}, xy(0, 0), (graze_rotation){0.5f, 0})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_operation_on_a_transform_moves_its_points_as_defined),
        cmocka_unit_test(an_operation_on_buffers_moves_just_their_points_as_defined),
        cmocka_unit_test(points_and_buffers_follow_the_formula_bit_for_bit),
        cmocka_unit_test(a_point_goes_to_world_space_and_back),
        cmocka_unit_test(a_mirror_along_an_axis_changes_only_the_other_coordinate),
        cmocka_unit_test(a_million_small_turns_leave_a_shape_its_size),
        cmocka_unit_test(bad_input_leaves_buffers_as_they_were),
        cmocka_unit_test(bad_input_gives_a_transform_that_is_refused_where_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
