/* Angles and rotations against the C library's doubles. */
#include "support/samples.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846

static void assert_within_a_step(float value, double expected)
{
    assert_near(value, expected, fabs(expected) < FLT_MIN ? 0x1p-149 : ldexp(FLT_EPSILON, ilogb(expected)));
}

static void check_radians(float angle)
{
    graze_rotation r = graze_radians(angle);
    assert_within_a_step(r.cosine, cos((double)angle));
    assert_within_a_step(r.sine, sin((double)angle));
}

static float any_finite_float(rng *random)
{
    float value;
    do {
        uint32_t bits = (uint32_t)rng_next(random);
        memcpy(&value, &bits, sizeof value);
    } while (!isfinite(value));
    return value;
}

TEST(sine_and_cosine_are_within_a_step_at_every_magnitude)
{
    rng random = {22};
    for (int32_t i = 0; i < case_count(1000000); i++) {
        check_radians(any_finite_float(&random));
        check_radians(rng_between(&random, -10, 10));
    }
    check_radians(FLT_MAX);
}

TEST(they_stay_so_right_beside_a_quarter_turn)
{
    for (int32_t quarters = 0; quarters < 500000; quarters++)
        check_radians((float)(quarters * (PI / 2)));
    /* No float comes closer to one. */
    check_radians(0x1.f37c8ap95f);
}

TEST(degrees_are_within_a_step_and_exact_at_quarter_turns)
{
    const float cosines[4] = {1, 0, -1, 0};
    for (int32_t quarters = -2000; quarters <= 2000; quarters++) {
        graze_rotation r = graze_degrees(90 * (float)quarters), back = graze_degrees_clockwise(90 * (float)quarters);
        assert_true(r.cosine == cosines[(quarters + 2000) % 4] && r.sine == cosines[(quarters + 2003) % 4]);
        assert_true(back.cosine == r.cosine && back.sine == -r.sine);
    }
    rng random = {23};
    for (int32_t i = 0; i < case_count(100000); i++) {
        float degrees = i % 2 ? any_finite_float(&random) : rng_between(&random, -720, 720);
        if (fmod(degrees, 90) == 0)
            continue;
        graze_rotation r = graze_degrees(degrees);
        assert_within_a_step(r.cosine, cos(fmod(degrees, 360) * (PI / 180)));
        assert_within_a_step(r.sine, sin(fmod(degrees, 360) * (PI / 180)));
    }
}

TEST(a_rotation_gives_its_angle_back)
{
    rng random = {24};
    for (int32_t i = 0; i < case_count(100000); i++) {
        graze_rotation r = graze_radians(i % 2 ? any_finite_float(&random) : rng_between(&random, -4, 4));
        assert_within_a_step(graze_angle(r), atan2((double)r.sine, r.cosine));
    }
    assert_near(graze_angle(graze_degrees(180)), (float)PI, 0);
    assert_near(graze_angle(graze_degrees(-90)), (float)(-PI / 2), 0);
}

TEST(what_is_not_a_number_stays_so)
{
    assert_true(isnan(graze_radians(INFINITY).cosine) && isnan(graze_radians(NAN).sine));
    assert_true(isnan(graze_degrees(-INFINITY).cosine) && isnan(graze_degrees_clockwise(NAN).sine));
    assert_true(isnan(graze_angle((graze_rotation){NAN, 0})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_a_step_at_every_magnitude),
        cmocka_unit_test(they_stay_so_right_beside_a_quarter_turn),
        cmocka_unit_test(degrees_are_within_a_step_and_exact_at_quarter_turns),
        cmocka_unit_test(a_rotation_gives_its_angle_back),
        cmocka_unit_test(what_is_not_a_number_stays_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
