/* The transform operations on a game's own vertex buffers, on the best backend. */
#include "backends/kernels.h"

static graze_status check_columns(const kernel_set *kernels, const point_columns *points)
{
    GRAZE_REQUIRE(points->count == 0 ||
                  (points->count > 0 && points->x && points->y && points->out_x && points->out_y));
    if (!kernels->in_range(points->x, points->count) || !kernels->in_range(points->y, points->count))
        for (int32_t i = 0; i < points->count; i++)
            GRAZE_TRY(check_point((graze_vec2){points->x[i], points->y[i]}));
    return GRAZE_OK;
}

graze_status graze_transform_points(graze_transform t, const float *x, const float *y, float *out_x, float *out_y,
                                    int32_t count)
{
    kernel_set kernels = graze_kernels(GRAZE_BACKEND_AUTO);
    point_columns points = {x, y, out_x, out_y, count};
    GRAZE_TRY(check_transform(&t));
    GRAZE_TRY(check_columns(&kernels, &points));
    kernels.transform(&t, &points);
    return GRAZE_OK;
}

/* Applies the matrix with these rows about the pivot, and then the offset. */
static graze_status map_points(point_columns points, graze_vec2 pivot, vec row_x, vec row_y, graze_vec2 offset)
{
    kernel_set kernels = graze_kernels(GRAZE_BACKEND_AUTO);
    GRAZE_TRY(check_point(pivot));
    GRAZE_TRY(check_point(offset));
    GRAZE_TRY(check_columns(&kernels, &points));
    bool x_from_point = row_x.x > 0.5, y_from_point = row_y.y > 0.5;
    row_x.x -= x_from_point;
    row_y.y -= y_from_point;
    kernels.map(&(point_map){pivot, offset, vec_round(row_x), vec_round(row_y), x_from_point, y_from_point}, &points);
    return GRAZE_OK;
}

graze_status graze_points_translate(float *x, float *y, int32_t count, graze_vec2 offset)
{
    return map_points((point_columns){x, y, x, y, count}, (graze_vec2){0, 0}, (vec){1, 0}, (vec){0, 1}, offset);
}

graze_status graze_points_rotate(float *x, float *y, int32_t count, graze_vec2 pivot, graze_rotation by)
{
    GRAZE_TRY(check_rotation(by));
    vec turn = vec_unit(rotation_vec(by));
    return map_points((point_columns){x, y, x, y, count}, pivot, (vec){turn.x, -turn.y}, (vec){turn.y, turn.x},
                      (graze_vec2){0, 0});
}

graze_status graze_points_stretch(float *x, float *y, int32_t count, graze_vec2 pivot, graze_vec2 factors)
{
    GRAZE_TRY(check_factors(factors));
    return map_points((point_columns){x, y, x, y, count}, pivot, (vec){factors.x, 0}, (vec){0, factors.y},
                      (graze_vec2){0, 0});
}

graze_status graze_points_scale(float *x, float *y, int32_t count, graze_vec2 pivot, float factor)
{
    return graze_points_stretch(x, y, count, pivot, (graze_vec2){factor, factor});
}

graze_status graze_points_reflect_point(float *x, float *y, int32_t count, graze_vec2 center)
{
    return graze_points_scale(x, y, count, center, -1);
}

graze_status graze_points_reflect_line(float *x, float *y, int32_t count, graze_vec2 point, graze_vec2 direction)
{
    GRAZE_TRY(check_heading(direction));
    vec turn = mirror_rotation(direction);
    return map_points((point_columns){x, y, x, y, count}, point, turn, (vec){turn.y, -turn.x}, (graze_vec2){0, 0});
}
