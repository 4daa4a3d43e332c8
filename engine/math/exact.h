/* Exact signs of the few polynomials that every relation comes down to.
 *
 * Each is first worked out in double, with a bound on its error. Only a value within that bound of zero
 * goes on to exact sums of products. No float32 input can overflow or underflow either step.
 */
#ifndef GRAZE_EXACT_H
#define GRAZE_EXACT_H

#include "math/vector.h"

/* The vector to - from + shift, kept as its terms so that nothing is rounded. */
typedef struct span {
    graze_vec2 from, to, shift;
} span;

/* The length first + second + margin, likewise. Without a margin, either may be negative. */
typedef struct reach {
    float first, second, margin;
} reach;

int graze_exact_cross(const span *u, const span *v);
int graze_exact_dot(const span *u, const span *v);
int graze_exact_length(const span *v, reach r);
int graze_exact_height(const span *line, const span *v, reach r);

/* Covers the at most 16 roundings, of 2^-53 each, that any one term below goes through. */
#define EXACT_ERROR 0x1p-48

static inline span span_of(graze_vec2 from, graze_vec2 to)
{
    return (span){from, to, {0, 0}};
}
static inline vec span_value(span v)
{
    return vec_add(vec_between(v.from, v.to), vec_of(v.shift));
}
static inline double reach_value(reach r)
{
    return ((double)r.first + r.second) + r.margin;
}

/* What the error of span_value is relative to. */
static inline vec span_size(span v)
{
    vec between = vec_between(v.from, v.to);
    return (vec){fabs(between.x) + fabsf(v.shift.x), fabs(between.y) + fabsf(v.shift.y)};
}

/* The sign of u x v: positive when v turns from u as +y does from +x. */
GRAZE_INLINE int cross_sign(span u, span v)
{
    vec a = span_size(u), b = span_size(v);
    double value = vec_cross(span_value(u), span_value(v)), error = (a.x * b.y + a.y * b.x) * EXACT_ERROR;
    return fabs(value) >= error ? sign_of(value) : graze_exact_cross(&u, &v);
}

GRAZE_INLINE int dot_sign(span u, span v)
{
    double value = vec_dot(span_value(u), span_value(v)), error = vec_dot(span_size(u), span_size(v)) * EXACT_ERROR;
    return fabs(value) >= error ? sign_of(value) : graze_exact_dot(&u, &v);
}

/* The sign of |v| - |r|. */
GRAZE_INLINE int length_sign(span v, reach r)
{
    vec value = span_value(v), size = span_size(v);
    double limit = reach_value(r) * reach_value(r), excess = vec_dot(value, value) - limit;
    return fabs(excess) >= (vec_dot(size, size) + limit) * EXACT_ERROR ? sign_of(excess) : graze_exact_length(&v, r);
}

/* The sign of |height| - |r|, for the height of v across the direction `line`. */
GRAZE_INLINE int height_sign(span line, span v, reach r)
{
    vec along = span_value(line), a = span_size(line), b = span_size(v);
    double area = vec_cross(along, span_value(v)), size = a.x * b.y + a.y * b.x, r2 = reach_value(r) * reach_value(r);
    double excess = area * area - r2 * vec_dot(along, along), error = (size * size + r2 * vec_dot(a, a)) * EXACT_ERROR;
    return fabs(excess) >= error ? sign_of(excess) : graze_exact_height(&line, &v, r);
}

/* Positive when a, b, c turn from +x toward +y; 0 when they are in line. */
GRAZE_INLINE int orient(graze_vec2 a, graze_vec2 b, graze_vec2 c)
{
    vec u = vec_between(a, b), v = vec_between(a, c);
    double left = u.x * v.y, right = u.y * v.x;
    if (fabs(left - right) >= (fabs(left) + fabs(right)) * EXACT_ERROR)
        return sign_of(left - right);
    span exact_u = span_of(a, b), exact_v = span_of(a, c);
    return graze_exact_cross(&exact_u, &exact_v);
}

#endif
