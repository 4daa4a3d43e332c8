/* The little arithmetic that the model needs, and comparisons of results by their bits. */
#ifndef GRAZE_MODEL_VALUES_H
#define GRAZE_MODEL_VALUES_H

#include <graze/graze.h>

#include <float.h>
#include <math.h>
#include <string.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))

static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
    return bits ^ bits >> 32;
}

static inline graze_vec2 plus(graze_vec2 a, graze_vec2 b)
{
    return (graze_vec2){a.x + b.x, a.y + b.y};
}

static inline graze_vec2 minus(graze_vec2 a, graze_vec2 b)
{
    return (graze_vec2){a.x - b.x, a.y - b.y};
}

static inline graze_vec2 times(graze_vec2 a, float factor)
{
    return (graze_vec2){a.x * factor, a.y * factor};
}

static inline double dot(graze_vec2 a, graze_vec2 b)
{
    return (double)a.x * b.x + (double)a.y * b.y;
}

static inline double length(graze_vec2 a)
{
    return sqrt(dot(a, a));
}

static inline bool is_zero(graze_vec2 a)
{
    return a.x == 0 && a.y == 0;
}

static inline bool is_unit(graze_vec2 a)
{
    return fabs(length(a) - 1) < 1e-5;
}

static inline float magnitude(graze_vec2 a)
{
    return fmaxf(fabsf(a.x), fabsf(a.y));
}

static inline graze_transform at_point(graze_vec2 position)
{
    return (graze_transform){position, {1, 0}, {1, 1}};
}

static inline graze_shape box_shape(graze_aabb box)
{
    return (graze_shape){.kind = GRAZE_SHAPE_BOX, .a = box.min, .b = box.max};
}

static inline bool boxes_meet(graze_aabb a, graze_aabb b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

static inline bool box_holds(graze_aabb outer, graze_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

static inline graze_aabb grown(graze_aabb box, float margin)
{
    return (graze_aabb){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

/* "A few float steps" of the coordinates in a box. */
static inline float slack_in(graze_aabb box)
{
    return 8 * FLT_EPSILON * fmaxf(magnitude(box.min), magnitude(box.max)) + FLT_MIN;
}

/* For types without padding. Unlike ==, it tells 0 from -0. */
#define SAME_BITS(a, b) same_bytes(&(a), &(b), sizeof(a))

static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline bool same_point(graze_vec2 a, graze_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool same_transform(graze_transform a, graze_transform b)
{
    return same_point(a.position, b.position) && same_point(a.scale, b.scale) &&
           a.rotation.cosine == b.rotation.cosine && a.rotation.sine == b.rotation.sine;
}

static inline bool same_body(graze_body a, graze_body b)
{
    return a.index == b.index && a.generation == b.generation;
}

static inline bool same_hit(graze_hit a, graze_hit b)
{
    return a.found == b.found && a.started_inside == b.started_inside && same_body(a.body, b.body) &&
           a.piece == b.piece && SAME_BITS(a.point, b.point) && SAME_BITS(a.normal, b.normal) &&
           SAME_BITS(a.fraction, b.fraction);
}

#endif
