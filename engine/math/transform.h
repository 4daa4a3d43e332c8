/* Applying and checking transforms. */
#ifndef GRAZE_MATH_TRANSFORM_H
#define GRAZE_MATH_TRANSFORM_H

#include "base/check.h"
#include "math/vector.h"

#include <graze/transform.h>

#define ROTATION_SLACK 1e-3f /* how far cosine^2 + sine^2 may be from 1 */
#define IDENTITY ((graze_transform){{0, 0}, {1, 0}, {1, 1}})

static inline graze_vec2 transform_point(const graze_transform *t, graze_vec2 local)
{
    float x = local.x * t->scale.x, y = local.y * t->scale.y;
    return (graze_vec2){(t->rotation.cosine * x - t->rotation.sine * y) + t->position.x,
                        (t->rotation.sine * x + t->rotation.cosine * y) + t->position.y};
}

static inline vec rotation_vec(graze_rotation r)
{
    return (vec){r.cosine, r.sine};
}

/* From world axes to local ones, for a difference of points. */
static inline vec untransform_vector(const graze_transform *t, vec world)
{
    vec axis = rotation_vec(t->rotation);
    double size = vec_dot(axis, axis);
    return (vec){vec_dot(axis, world) / (size * t->scale.x), vec_cross(axis, world) / (size * t->scale.y)};
}

/* Unit; zero stays zero. A normal scales inversely, to stay square to its edge. Multiplying by the other factor does
 * that but for its length and its sign. */
static inline graze_vec2 transform_direction(const graze_transform *t, vec normal)
{
    if (vec_is_zero(normal))
        return (graze_vec2){0, 0};
    vec scaled = {normal.x * copysignf(t->scale.y, t->scale.x), normal.y * copysignf(t->scale.x, t->scale.y)};
    return vec_round(vec_unit(vec_rotate(scaled, rotation_vec(t->rotation))));
}

static inline graze_vec2 transform_normal(const graze_transform *t, graze_vec2 local)
{
    return transform_direction(t, vec_of(local));
}

static inline bool scale_mirrors(graze_vec2 scale)
{
    return (scale.x < 0) != (scale.y < 0);
}

/* Whether its axes follow the world's. */
static inline bool transform_is_aligned(const graze_transform *t)
{
    return t->rotation.cosine == 0 || t->rotation.sine == 0;
}

static inline graze_status check_rotation(graze_rotation r)
{
    if (fabsf((r.cosine * r.cosine + r.sine * r.sine) - 1) <= ROTATION_SLACK)
        return GRAZE_OK;
    GRAZE_TRY(check_direction((graze_vec2){r.cosine, r.sine}));
    return GRAZE_ERROR_ARGUMENT;
}

static inline graze_status check_factors(graze_vec2 factors)
{
    GRAZE_TRY(check_direction(factors));
    return factors.x != 0 && factors.y != 0 ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static inline graze_status check_heading(graze_vec2 direction)
{
    GRAZE_TRY(check_direction(direction));
    return point_is_zero(direction) ? GRAZE_ERROR_ARGUMENT : GRAZE_OK;
}

static inline graze_status check_transform(const graze_transform *t)
{
    GRAZE_TRY(check_point(t->position));
    GRAZE_TRY(check_rotation(t->rotation));
    return check_factors(t->scale);
}

/* How big a local shape is, which limits how it may be scaled. */
typedef struct extent {
    graze_vec2 size; /* the largest |x| and |y| of a vertex */
    float radius;    /* the largest radius */
} extent;

static inline extent extent_of(graze_aabb cores, float radius)
{
    return (extent){
        {max_float(fabsf(cores.min.x), fabsf(cores.max.x)), max_float(fabsf(cores.min.y), fabsf(cores.max.y))}, radius};
}

static inline graze_status check_scaled(extent local, graze_vec2 scale)
{
    float x = fabsf(scale.x), y = fabsf(scale.y);
    if (local.radius > 0 && x != y)
        return GRAZE_ERROR_UNEVEN_SCALE;
    float largest = max_float(max_float(local.size.x * x, local.size.y * y), local.radius * x);
    return largest <= GRAZE_MAX_COORDINATE ? GRAZE_OK : GRAZE_ERROR_OUT_OF_RANGE;
}

/* How far a scaled vertex can be from its body's origin, at most. */
static inline float scaled_reach(extent local, graze_vec2 scale)
{
    return local.size.x * fabsf(scale.x) + local.size.y * fabsf(scale.y);
}

/* The doubled angle of a line, which is what mirroring in it turns by. Exact for the axes and diagonals. */
static inline vec mirror_rotation(graze_vec2 direction)
{
    vec along = vec_of(direction), doubled = vec_rotate(along, along);
    double size = vec_dot(along, along);
    return size == 0 ? doubled : (vec){doubled.x / size, doubled.y / size};
}

#endif
