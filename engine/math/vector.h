/* Vectors in double, where the difference of two floats loses almost nothing. */
#ifndef GRAZE_VECTOR_H
#define GRAZE_VECTOR_H

#include "base/box.h"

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
/* The next index around a polygon of `count`. */
static inline int32_t next_vertex(int32_t index, int32_t count)
{
    return index + 1 < count ? index + 1 : 0;
}
static inline int32_t previous_vertex(int32_t index, int32_t count)
{
    return index > 0 ? index - 1 : count - 1;
}

/* The number that an edge has once the vertices are in reverse order. */
static inline int32_t reversed_edge(int32_t edge, int32_t count)
{
    return edge + 1 < count ? count - 2 - edge : edge;
}

/* A box with a margin is grown by this much more, so that two such boxes meet whenever the shapes are within the
 * float sum of their margins, although each was rounded with its radius already. */
#define MARGIN_ROUNDING (8 * FLOAT_ROUNDING)

static inline graze_aabb box_with_margin(graze_aabb box, float margin)
{
    return margin > 0 ? box_grow(box, margin + (margin + box_magnitude(box)) * MARGIN_ROUNDING) : box;
}

/* The engine's one tolerance: 4 float steps of a coordinate this large. */
#define FEW_STEPS (4 * FLT_EPSILON)

static inline float few_steps(float magnitude)
{
    return max_float(magnitude * FEW_STEPS, FLT_MIN);
}

#endif
