/* Making shapes, and the points of common polygons. */
#include "base/check.h"
#include "math/angle.h"

#include <graze/shape.h>

graze_shape graze_circle(float radius)
{
    return (graze_shape){.kind = GRAZE_SHAPE_CIRCLE, .radius = radius};
}

graze_shape graze_box(float half_width, float half_height)
{
    return (graze_shape){.kind = GRAZE_SHAPE_BOX, .a = {-half_width, -half_height}, .b = {half_width, half_height}};
}

graze_shape graze_capsule(graze_vec2 a, graze_vec2 b, float radius)
{
    return (graze_shape){.kind = GRAZE_SHAPE_CAPSULE, .radius = radius, .a = a, .b = b};
}

graze_shape graze_segment(graze_vec2 a, graze_vec2 b)
{
    return graze_capsule(a, b, 0);
}

graze_shape graze_polygon(const graze_vec2 *points, int32_t count)
{
    return (graze_shape){.kind = GRAZE_SHAPE_POLYGON, .count = count, .points = points};
}

graze_shape graze_rounded(graze_shape shape, float radius)
{
    /* A negative radius stays negative, to be refused later. */
    if (!(shape.radius < 0))
        shape.radius = radius < 0 ? radius : shape.radius + radius;
    return shape;
}

graze_shape graze_offset(graze_shape shape, graze_vec2 offset)
{
    shape.offset = point_add(shape.offset, offset);
    return shape;
}

/* Quarter turns are exact, so that the polygon reaches the ends of both axes. */
static void write_ellipse(vec half_size, int32_t count, graze_vec2 *out)
{
    for (int32_t i = 0; i < count; i++) {
        vec turn = graze_rotation_of(HALF_TURN / 2 * (4 * i % count) / count);
        for (int32_t quarter = 0; quarter < 4 * i / count; quarter++)
            turn = (vec){-turn.y, turn.x};
        out[i] = vec_round((vec){turn.x * half_size.x, turn.y * half_size.y});
    }
}

graze_status graze_regular_polygon(float radius, int32_t count, graze_vec2 *out)
{
    GRAZE_REQUIRE(out && count >= 3);
    GRAZE_TRY(check_length(radius));
    if (count > GRAZE_MAX_POLYGON_VERTICES)
        return GRAZE_ERROR_OUT_OF_RANGE;
    write_ellipse((vec){radius, radius}, count, out);
    return GRAZE_OK;
}

graze_status graze_ellipse(float half_width, float half_height, float tolerance, graze_vec2 *out, int32_t capacity,
                           int32_t *out_count)
{
    GRAZE_TRY(check_length(half_width));
    GRAZE_TRY(check_length(half_height));
    GRAZE_TRY(check_finite(tolerance));
    GRAZE_REQUIRE(out && out_count && capacity >= 0 && tolerance > 0);
    /* The ellipse is a squashed circle, and squashing only brings a chord closer to its arc. */
    double radius = max_float(half_width, half_height);
    for (int32_t count = 4; count <= min_int(capacity, GRAZE_MAX_POLYGON_VERTICES); count += 4) {
        if (radius * (1 - graze_rotation_of(HALF_TURN / count).x) <= tolerance) {
            write_ellipse((vec){half_width, half_height}, count, out);
            *out_count = count;
            return GRAZE_OK;
        }
    }
    return GRAZE_ERROR_OUT_OF_RANGE;
}
