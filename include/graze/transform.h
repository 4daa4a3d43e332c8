/* Rotations and transforms, on one value or on structure-of-arrays vertex buffers.
 *
 * Functions that return a value cannot fail: bad input gives a value that is refused where it is used.
 */
#ifndef GRAZE_TRANSFORM_H
#define GRAZE_TRANSFORM_H

#include "base.h"

typedef struct graze_rotation {
    float cosine, sine; /* their squares sum to 1, within 1e-3 */
} graze_rotation;

/* Scale, then rotate, then move. */
typedef struct graze_transform {
    graze_vec2 position;
    graze_rotation rotation;
    graze_vec2 scale; /* never zero; a negative scale mirrors */
} graze_transform;

/* Turns +x toward +y. Good to one float step for any angle, and the same bits everywhere. */
GRAZE_API graze_rotation graze_radians(float angle);
/* Turns +x toward +y. Multiples of 90 are exact. */
GRAZE_API graze_rotation graze_degrees(float angle);
/* Turns +y toward +x. Multiples of 90 are exact. */
GRAZE_API graze_rotation graze_degrees_clockwise(float angle);
/* The angle of a rotation, in [-pi, pi]. */
GRAZE_API float graze_angle(graze_rotation rotation);

/* A position and an angle, with scale (1, 1). */
GRAZE_API graze_transform graze_pose(float x, float y, float radians);

/* ---- Each returns `t` followed by the operation. Pivots, centres and lines are in world space. ---- */

GRAZE_API graze_transform graze_translate(graze_transform t, graze_vec2 offset);
/* The result's rotation is unit again, so repeated turns keep a shape's size. */
GRAZE_API graze_transform graze_rotate(graze_transform t, graze_vec2 pivot, graze_rotation by);
/* A factor above 1 grows, one below 1 shrinks. */
GRAZE_API graze_transform graze_scale(graze_transform t, graze_vec2 pivot, float factor);
/* Scales along t's own axes. */
GRAZE_API graze_transform graze_stretch(graze_transform t, graze_vec2 pivot, graze_vec2 factors);
/* The same as half a turn about `center`. */
GRAZE_API graze_transform graze_reflect_point(graze_transform t, graze_vec2 center);
/* Mirrors in the line through `point` along `direction`, which may have any length but zero.
 * (1, 0) is a horizontal line and changes only y; (0, 1) is a vertical one and changes only x. */
GRAZE_API graze_transform graze_reflect_line(graze_transform t, graze_vec2 point, graze_vec2 direction);

/* ---- Points. ---- */

/* Bit for bit the vertex that the engine uses. With (x, y) = local * scale, and the rotation as given:
 * ((cosine * x - sine * y) + position.x, (sine * x + cosine * y) + position.y). */
GRAZE_API graze_vec2 graze_transform_point(graze_transform t, graze_vec2 local);
/* From world space back to local space, to rounding. */
GRAZE_API graze_vec2 graze_untransform_point(graze_transform t, graze_vec2 world);

/* graze_transform_point over `count` points, vectorised. The outputs may be the inputs themselves. */
GRAZE_API graze_status graze_transform_points(graze_transform t, const float *x, const float *y, float *out_x,
                                              float *out_y, int32_t count);

/* ---- The same operations on `count` points, in place and vectorised. A zero factor or direction is
 *      GRAZE_ERROR_ARGUMENT. ---- */

GRAZE_API graze_status graze_points_translate(float *x, float *y, int32_t count, graze_vec2 offset);
GRAZE_API graze_status graze_points_rotate(float *x, float *y, int32_t count, graze_vec2 pivot, graze_rotation by);
GRAZE_API graze_status graze_points_scale(float *x, float *y, int32_t count, graze_vec2 pivot, float factor);
/* Scales along x and y. */
GRAZE_API graze_status graze_points_stretch(float *x, float *y, int32_t count, graze_vec2 pivot, graze_vec2 factors);
GRAZE_API graze_status graze_points_reflect_point(float *x, float *y, int32_t count, graze_vec2 center);
GRAZE_API graze_status graze_points_reflect_line(float *x, float *y, int32_t count, graze_vec2 point,
                                                 graze_vec2 direction);

#endif
