/* The kernels over a game's own structure-of-arrays buffers, which have no spare items. */
#ifndef GRAZE_POINTS_H
#define GRAZE_POINTS_H

#include "math/angle.h"
#include "math/transform.h"
#include "simd/backend.h"

typedef struct point_columns {
    const float *x, *y;
    float *out_x, *out_y;
    int32_t count;
} point_columns;

/* With d = v - pivot, each coordinate becomes (v or the pivot) + row . d + offset. Starting from v keeps
 * a coordinate that does not change exact, and a tiny turn from changing the size. */
typedef struct point_map {
    graze_vec2 pivot, offset;
    graze_vec2 row_x, row_y;
    bool x_from_point, y_from_point;
} point_map;

/* Whether all are coordinates within the limit. */
typedef bool in_range_kernel(const float *values, int32_t count);
/* Whether all pass check_rotation. */
typedef bool all_unit_kernel(const float *cosine, const float *sine, int32_t count);
/* graze_radians of each. The outputs have room for whole vectors. */
typedef void rotation_kernel(const float *radians, float *cosine, float *sine, int32_t count);
typedef void transform_kernel(const graze_transform *t, const point_columns *points);
typedef void map_kernel(const point_map *map, const point_columns *points);

DECLARE_KERNEL(in_range_kernel, graze_in_range);
DECLARE_KERNEL(all_unit_kernel, graze_all_unit);
DECLARE_KERNEL(rotation_kernel, graze_rotation_columns);
DECLARE_KERNEL(transform_kernel, graze_transform_columns);
DECLARE_KERNEL(map_kernel, graze_map_columns);

#endif
