/* The exact signs against GMP's rationals, from subnormal inputs to the limit. */
#include "math/exact.h"
#include "support/samples.h"

#include <gmp.h>

typedef struct rational_vector {
    mpq_t x, y;
} rational_vector;

static void set_sum(mpq_t sum, float a, float b, float c)
{
    mpq_t term;
    mpq_init(term);
    mpq_set_d(sum, a);
    mpq_set_d(term, b);
    mpq_add(sum, sum, term);
    mpq_set_d(term, c);
    mpq_add(sum, sum, term);
    mpq_clear(term);
}

static void init_vector(rational_vector *v, span s)
{
    mpq_inits(v->x, v->y, NULL);
    set_sum(v->x, s.to.x, -s.from.x, s.shift.x);
    set_sum(v->y, s.to.y, -s.from.y, s.shift.y);
}

/* out = a * b + sign * c * d */
static void set_products(mpq_t out, const mpq_t a, const mpq_t b, int sign, const mpq_t c, const mpq_t d)
{
    mpq_t second;
    mpq_init(second);
    mpq_mul(second, c, d);
    mpq_mul(out, a, b);
    (sign > 0 ? mpq_add : mpq_sub)(out, out, second);
    mpq_clear(second);
}

enum { CROSS, DOT, LENGTH, HEIGHT, PREDICATES };

static void true_signs(span first, span second, reach r, int signs[PREDICATES])
{
    rational_vector u, v;
    init_vector(&u, first);
    init_vector(&v, second);
    mpq_t area, value, limit;
    mpq_inits(area, value, limit, NULL);
    set_sum(limit, r.first, r.second, 0);
    mpq_mul(limit, limit, limit);

    set_products(area, u.x, v.y, -1, u.y, v.x);
    signs[CROSS] = mpq_sgn(area);
    set_products(value, u.x, v.x, 1, u.y, v.y);
    signs[DOT] = mpq_sgn(value);
    set_products(value, v.x, v.x, 1, v.y, v.y);
    signs[LENGTH] = sign_of(mpq_cmp(value, limit));
    set_products(value, u.x, u.x, 1, u.y, u.y);
    set_products(value, area, area, -1, value, limit);
    signs[HEIGHT] = mpq_sgn(value);
    mpq_clears(u.x, u.y, v.x, v.y, area, value, limit, NULL);
}

static float any_size(rng *random)
{
    float mantissa = rng_between(random, -1, 1);
    return ldexpf(mantissa, 29 - rng_below(random, 180));
}

/* Terms that add up to `value`, or miss it by a float or by something far smaller than it. */
static void spread_over_terms(rng *random, float value, float *from, float *to, float *shift)
{
    float other = one_in(random, 2) ? value * (float)rng_below(random, 4) : any_size(random);
    switch (rng_below(random, 8)) {
    case 0:
        *from = other, *to = other + value, *shift = 0;
        break;
    case 1:
        *from = -value, *to = 0, *shift = ldexpf(value, -rng_below(random, 150));
        break;
    case 2:
        *from = other, *to = floats_away(value, rng_below(random, 3) - 1), *shift = other;
        break;
    case 3:
    case 4:
        *from = other, *to = other, *shift = value;
        break;
    default:
        *from = -value, *to = other, *shift = -other;
    }
}

static span span_near(rng *random, float x, float y)
{
    span s;
    spread_over_terms(random, x, &s.from.x, &s.to.x, &s.shift.x);
    spread_over_terms(random, y, &s.from.y, &s.to.y, &s.shift.y);
    return s;
}

static float random_unit(rng *random)
{
    float digits = (float)(1 + rng_below(random, one_in(random, 2) ? 4 : 1 << 18));
    return ldexpf(digits, 4 - rng_below(random, 154));
}

/* Sides of 3, 4 and 5 make each of the four signs zero now and then. */
TEST(signs_at_and_near_zero_are_the_true_ones)
{
    rng random = {20};
    int32_t count = case_count(100000), seen[PREDICATES][3] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        float size = random_unit(&random), unit = random_unit(&random);
        float along = (float)(rng_below(&random, 3) - 1), across = (float)(rng_below(&random, 3) - 1);
        span u = span_near(&random, 3 * size, 4 * size);
        span v = span_near(&random, (3 * along - 4 * across) * unit, (4 * along + 3 * across) * unit);
        float part = (float)rng_below(&random, 8) * unit;
        reach r = one_in(&random, 4) ? (reach){5 * unit, any_size(&random), 0} : (reach){part, 5 * unit - part, 0};
        int expected[PREDICATES];
        true_signs(u, v, r, expected);
        const int filtered[PREDICATES] = {cross_sign(u, v), dot_sign(u, v), length_sign(v, r), height_sign(u, v, r)};
        const int exact[PREDICATES] = {graze_exact_cross(&u, &v), graze_exact_dot(&u, &v), graze_exact_length(&v, r),
                                       graze_exact_height(&u, &v, r)};
        for (int k = 0; k < PREDICATES; k++) {
            assert_int_equal(filtered[k], expected[k]);
            assert_int_equal(exact[k], expected[k]);
            seen[k][expected[k] + 1]++;
        }
    }
    for (int k = 0; k < 3 * PREDICATES; k++)
        assert_true(seen[k / 3][k % 3] > count / 50);
}

static graze_vec2 any_point(rng *random)
{
    float x = any_size(random);
    return xy(x, any_size(random));
}

TEST(points_of_any_size_nearly_in_line_turn_the_true_way)
{
    rng random = {21};
    for (int32_t i = 0; i < case_count(100000); i++) {
        graze_vec2 a = any_point(&random), b = any_point(&random);
        float part = (float)rng_below(&random, 5) / 2;
        graze_vec2 c = {a.x + part * (b.x - a.x), a.y + part * (b.y - a.y)};
        c.x = floats_away(c.x, rng_below(&random, 3) - 1);
        span u = span_of(a, b), v = {a, c, one_in(&random, 2) ? any_point(&random) : xy(0, 0)};
        reach r = {any_size(&random), 0, 0};
        int expected[PREDICATES];
        true_signs(u, v, r, expected);
        assert_int_equal(graze_exact_height(&u, &v, r), expected[HEIGHT]);
        true_signs(u, span_of(a, c), r, expected);
        assert_int_equal(orient(a, b, c), expected[CROSS]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signs_at_and_near_zero_are_the_true_ones),
        cmocka_unit_test(points_of_any_size_nearly_in_line_turn_the_true_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
