/* Vectors in double, where the difference of two floats loses almost nothing, and float boxes. */
#ifndef GRAZE_VECTOR_H
#define GRAZE_VECTOR_H

#include "base/number.h"

typedef struct vec {
    double x, y;
} vec;

static inline vec vec_of(graze_vec2 v)
{
    return (vec){v.x, v.y};
}
/* Adding zero turns -0 into 0. */
static inline graze_vec2 vec_round(vec v)
{
    return (graze_vec2){(float)v.x + 0.0f, (float)v.y + 0.0f};
}
static inline vec vec_add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y};
}
static inline vec vec_sub(vec a, vec b)
{
    return (vec){a.x - b.x, a.y - b.y};
}
static inline vec vec_between(graze_vec2 from, graze_vec2 to)
{
    return vec_sub(vec_of(to), vec_of(from));
}
static inline vec vec_scale(vec v, double factor)
{
    return (vec){v.x * factor, v.y * factor};
}
static inline vec vec_negate(vec v)
{
    return (vec){-v.x, -v.y};
}
static inline vec vec_along(vec from, vec direction, double amount)
{
    return vec_add(from, vec_scale(direction, amount));
}
static inline double vec_dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y;
}
static inline double vec_cross(vec a, vec b)
{
    return a.x * b.y - a.y * b.x;
}
static inline double vec_length(vec v)
{
    return sqrt(vec_dot(v, v));
}
static inline bool vec_is_zero(vec v)
{
    return v.x == 0 && v.y == 0;
}

/* Zero gives (0, 1): the fixed normal of shapes with the same centre. */
static inline vec vec_unit(vec v)
{
    double length = vec_length(v);
    return length > 0 ? (vec){v.x / length, v.y / length} : (vec){0, 1};
}

/* A quarter turn from +y toward +x: from an edge of a hull to its outward normal. */
static inline vec vec_right(vec v)
{
    return (vec){v.y, -v.x};
}

/* Turns and scales by a (cosine, sine) pair. */
static inline vec vec_rotate(vec v, vec by)
{
    return (vec){by.x * v.x - by.y * v.y, by.y * v.x + by.x * v.y};
}

static inline bool point_equal(graze_vec2 a, graze_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}
static inline bool point_is_zero(graze_vec2 v)
{
    return v.x == 0 && v.y == 0;
}
/* By x, then by y. */
static inline bool point_before(graze_vec2 a, graze_vec2 b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}
static inline graze_vec2 point_add(graze_vec2 a, graze_vec2 b)
{
    return (graze_vec2){a.x + b.x, a.y + b.y};
}
static inline graze_vec2 point_negate(graze_vec2 v)
{
    return (graze_vec2){0.0f - v.x, 0.0f - v.y};
}
static inline float point_magnitude(graze_vec2 v)
{
    return max_float(fabsf(v.x), fabsf(v.y));
}

/* The next index around a ring of `count`. */
static inline int32_t next_vertex(int32_t index, int32_t count)
{
    return index + 1 < count ? index + 1 : 0;
}
static inline int32_t previous_vertex(int32_t index, int32_t count)
{
    return index > 0 ? index - 1 : count - 1;
}

static inline graze_aabb box_at(graze_vec2 point)
{
    return (graze_aabb){point, point};
}

static inline graze_aabb box_union(graze_aabb a, graze_aabb b)
{
    return (graze_aabb){{min_float(a.min.x, b.min.x), min_float(a.min.y, b.min.y)},
                        {max_float(a.max.x, b.max.x), max_float(a.max.y, b.max.y)}};
}

static inline graze_aabb box_intersection(graze_aabb a, graze_aabb b)
{
    return (graze_aabb){{max_float(a.min.x, b.min.x), max_float(a.min.y, b.min.y)},
                        {min_float(a.max.x, b.max.x), min_float(a.max.y, b.max.y)}};
}

/* Rounding is monotone, so boxes grown this way still meet whenever the exact ones do. */
static inline graze_aabb box_grow(graze_aabb box, float margin)
{
    return (graze_aabb){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

static inline graze_aabb box_around(const graze_vec2 *points, int32_t count)
{
    graze_aabb box = box_at(points[0]);
    for (int32_t i = 1; i < count; i++)
        box = box_union(box, box_at(points[i]));
    return box;
}

static inline bool box_meets(graze_aabb a, graze_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline graze_vec2 box_nearest_point(graze_aabb box, graze_vec2 to)
{
    return (graze_vec2){min_float(max_float(to.x, box.min.x), box.max.x),
                        min_float(max_float(to.y, box.min.y), box.max.y)};
}

static inline float box_magnitude(graze_aabb box)
{
    return max_float(point_magnitude(box.min), point_magnitude(box.max));
}

/* The engine's one tolerance: 4 float steps of a coordinate this large. */
static inline float few_steps(float magnitude)
{
    return max_float(magnitude * (4 * FLT_EPSILON), FLT_MIN);
}

#endif
