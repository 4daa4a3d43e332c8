/* Shapes: small values that own nothing, in their body's local space.
 *
 * A convex shape is the convex hull of its world vertices (graze_transform_point of each local vertex),
 * grown by its world radius (radius * |scale.x|), both in float32.
 *
 * A shape is checked where it is used. Besides the usual errors it can then give ARGUMENT (a negative
 * size), CONCAVE, SELF_CROSSING and UNEVEN_SCALE (a radius, with |scale.x| != |scale.y|).
 */
#ifndef GRAZE_SHAPE_H
#define GRAZE_SHAPE_H

#include "transform.h"

typedef struct graze_compound graze_compound;

typedef enum graze_shape_kind {
    GRAZE_SHAPE_CIRCLE = 0,
    GRAZE_SHAPE_BOX,
    GRAZE_SHAPE_CAPSULE,
    GRAZE_SHAPE_POLYGON,
    GRAZE_SHAPE_COMPOUND
} graze_shape_kind;

/* Make one with the functions below. All zero is a point at the origin. */
typedef struct graze_shape {
    graze_shape_kind kind;
    float radius;                   /* what the shape is grown by */
    graze_vec2 offset;              /* added to every local vertex, in float32 */
    graze_vec2 a, b;                /* a capsule's ends; a box's lower and upper corners */
    int32_t count;                  /* a polygon's points */
    const graze_vec2 *points;       /* a polygon's; borrowed */
    const graze_compound *compound; /* a compound's; borrowed */
} graze_shape;

/* About the origin. Radius 0 is a point. */
GRAZE_API graze_shape graze_circle(float radius);
/* About the origin: an AABB, or an OBB once rotated. Either half extent may be 0. */
GRAZE_API graze_shape graze_box(float half_width, float half_height);
/* Radius 0 is a segment. */
GRAZE_API graze_shape graze_capsule(graze_vec2 a, graze_vec2 b, float radius);
GRAZE_API graze_shape graze_segment(graze_vec2 a, graze_vec2 b);
/* A convex polygon of 1 or more points in either winding. Repeated and collinear points are fine, as is
 * a dent of up to 4 float steps of its largest coordinate. Borrows `points` while the shape is in use. */
GRAZE_API graze_shape graze_polygon(const graze_vec2 *points, int32_t count);
/* `shape` grown by `radius`, on top of any radius that it has. */
GRAZE_API graze_shape graze_rounded(graze_shape shape, float radius);
/* `shape` moved away from its body's origin, on top of any offset that it has. */
GRAZE_API graze_shape graze_offset(graze_shape shape, graze_vec2 offset);

/* ---- Points for graze_polygon. They turn from +x toward +y. ---- */

/* The exact convex hull, without collinear points. `out` has room for `count` points, and may be
 * `points` itself. */
GRAZE_API graze_status graze_convex_hull(const graze_vec2 *points, int32_t count, graze_vec2 *out, int32_t *out_count);
/* Writes `count` corners (3 to GRAZE_MAX_POLYGON_VERTICES), the first at (radius, 0). */
GRAZE_API graze_status graze_regular_polygon(float radius, int32_t count, graze_vec2 *out);
/* A polygon inside the ellipse, and nowhere more than `tolerance` (a length above 0) from it.
 * OUT_OF_RANGE when that takes more than `capacity` or GRAZE_MAX_POLYGON_VERTICES points. */
GRAZE_API graze_status graze_ellipse(float half_width, float half_height, float tolerance, graze_vec2 *out,
                                     int32_t capacity, int32_t *out_count);

/* ---- Measures, in world space. A compound's area and moments count each piece in full. ---- */

/* Tight, to rounding. Shapes whose bounds are separate are separate. */
GRAZE_API graze_status graze_shape_bounds(graze_shape shape, graze_transform at, graze_aabb *out);
GRAZE_API graze_status graze_shape_area(graze_shape shape, graze_transform at, float *out);
/* For a shape without area, the mean of its ends. */
GRAZE_API graze_status graze_shape_centroid(graze_shape shape, graze_transform at, graze_vec2 *out);
/* The polar second moment of area about the centroid, in lengths to the fourth: times a density, it is the moment of
 * inertia. OUT_OF_RANGE if no float holds it. */
GRAZE_API graze_status graze_shape_second_moment(graze_shape shape, graze_transform at, float *out);

#endif
