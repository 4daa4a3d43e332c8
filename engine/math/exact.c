/* Exact sums of products, held as expansions: doubles of rising size whose bits do not overlap
 * (Shewchuk, 1997). The last one has the sign of the whole. */
#include "math/exact.h"

/* Each addition makes a sum at most one term longer. A cross or dot product adds 2 * 3 * 3 terms, and
 * the longest sum adds the square of one and the product of another with a squared reach. */
enum { PRODUCT_TERMS = 18, REACH_TERMS = 9, SQUARE_TERMS = 2 * PRODUCT_TERMS * (PRODUCT_TERMS + REACH_TERMS) };

/* What the difference of two larger floats loses is no subnormal, which a processor may flush to zero. */
#define LEAST_ADDEND 0x1p-60f

typedef struct expansion {
    double *terms;
    int32_t count;
} expansion;

typedef struct addends {
    double terms[3];
    int32_t count;
} addends;

static void expansion_add(expansion *sum, double value)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < sum->count; i++) {
        double term = sum->terms[i], total = value + term, taken = total - value;
        double lost = (value - (total - taken)) + (term - taken);
        if (lost != 0)
            sum->terms[kept++] = lost;
        value = total;
    }
    if (value != 0)
        sum->terms[kept++] = value;
    sum->count = kept;
}

static double upper_half(double value)
{
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

/* Adds sign * a * b. Halves of 26 bits multiply exactly, which recovers what each product loses. */
static void expansion_add_product(expansion *sum, const expansion *a, const expansion *b, double sign)
{
    for (int32_t i = 0; i < a->count; i++) {
        double x = sign * a->terms[i], x_high = upper_half(x), x_low = x - x_high;
        for (int32_t k = 0; k < b->count; k++) {
            double y = b->terms[k], y_high = upper_half(y), y_low = y - y_high, product = x * y;
            expansion_add(sum, x_low * y_low - (((product - x_high * y_high) - x_low * y_high) - x_high * y_low));
            expansion_add(sum, product);
        }
    }
}

static int expansion_sign(const expansion *sum)
{
    return sum->count > 0 ? sign_of(sum->terms[sum->count - 1]) : 0;
}

/* One coordinate of a span, as few floats as it takes: on a lattice, mostly one. */
static addends addends_of(float from, float to, float shift)
{
    addends result = {{to, -(double)from, shift}, shift != 0 ? 3 : 2};
    float difference = to - from, taken = difference - to;
    if ((to - (difference - taken)) + (-from - taken) == 0 && fabsf(difference) > LEAST_ADDEND &&
        min_float(fabsf(from), fabsf(to)) > LEAST_ADDEND)
        result = (addends){{difference, shift, 0}, result.count - 1};
    return result;
}

static addends span_x(const span *v)
{
    return addends_of(v->from.x, v->to.x, v->shift.x);
}
static addends span_y(const span *v)
{
    return addends_of(v->from.y, v->to.y, v->shift.y);
}

/* Adds sign * a * b. The product of two floats is exact in double. */
static void add_float_products(expansion *sum, addends a, addends b, double sign)
{
    for (int32_t i = 0; i < a.count; i++)
        for (int32_t k = 0; k < b.count; k++)
            expansion_add(sum, sign * a.terms[i] * b.terms[k]);
}

static void add_cross(expansion *sum, const span *u, const span *v)
{
    add_float_products(sum, span_x(u), span_y(v), 1);
    add_float_products(sum, span_y(u), span_x(v), -1);
}

static void add_dot(expansion *sum, const span *u, const span *v)
{
    add_float_products(sum, span_x(u), span_x(v), 1);
    add_float_products(sum, span_y(u), span_y(v), 1);
}

static void subtract_square(expansion *sum, reach r)
{
    addends length = {{r.first, r.second, r.margin}, r.margin != 0 ? 3 : 2};
    add_float_products(sum, length, length, -1);
}

int graze_exact_cross(const span *u, const span *v)
{
    double terms[PRODUCT_TERMS];
    expansion sum = {terms, 0};
    add_cross(&sum, u, v);
    return expansion_sign(&sum);
}

int graze_exact_dot(const span *u, const span *v)
{
    double terms[PRODUCT_TERMS];
    expansion sum = {terms, 0};
    add_dot(&sum, u, v);
    return expansion_sign(&sum);
}

int graze_exact_length(const span *v, reach r)
{
    double terms[PRODUCT_TERMS + REACH_TERMS];
    expansion sum = {terms, 0};
    add_dot(&sum, v, v);
    subtract_square(&sum, r);
    return expansion_sign(&sum);
}

int graze_exact_height(const span *line, const span *v, reach r)
{
    double area_terms[PRODUCT_TERMS], length_terms[PRODUCT_TERMS], reach_terms[REACH_TERMS], terms[SQUARE_TERMS];
    expansion area = {area_terms, 0}, length = {length_terms, 0}, minus_reach = {reach_terms, 0}, sum = {terms, 0};
    add_cross(&area, line, v);
    add_dot(&length, line, line);
    subtract_square(&minus_reach, r);
    expansion_add_product(&sum, &area, &area, 1);
    expansion_add_product(&sum, &length, &minus_reach, 1);
    return expansion_sign(&sum);
}
