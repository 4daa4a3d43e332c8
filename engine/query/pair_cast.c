/* The public casts against one shape. */
#include "cast/motion.h"

graze_status graze_cast_ray(graze_vec2 origin, graze_vec2 translation, graze_shape target, graze_transform at,
                            graze_hit *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_point(origin));
    GRAZE_TRY(check_point(translation));
    placed_storage storage;
    placed_shape still;
    GRAZE_TRY(graze_placed_from_shape(&target, &at, &storage, &still));
    segment_storage point_storage;
    const placed_shape point = placed_of_piece(piece_of_segment(origin, origin, 0, &point_storage));
    const straight_cast ray = {.mover = &point, .translation = translation};
    shape_impact first = graze_cast_at(&ray, &still, 1);
    *out = first.impact.found ? graze_describe_impact(&ray, &still, &first) : no_hit();
    return GRAZE_OK;
}

graze_status graze_cast_shape(graze_shape shape, graze_transform from, graze_vec2 translation, graze_shape target,
                              graze_transform at, graze_hit *out)
{
    return graze_time_of_impact(shape, (graze_motion){from, translation, 0}, target, (graze_motion){at, {0, 0}, 0},
                                out);
}

graze_status graze_time_of_impact(graze_shape a, graze_motion motion_a, graze_shape b, graze_motion motion_b,
                                  graze_hit *out)
{
    GRAZE_REQUIRE(out);
    local_shape first, second;
    GRAZE_TRY(graze_local_from_motion(&a, &motion_a, &first));
    GRAZE_TRY(graze_local_from_motion(&b, &motion_b, &second));
    *out = graze_motion_hit(&(moving_shape){.local = &first, .motion = motion_a},
                            &(moving_shape){.local = &second, .motion = motion_b}, (cast_rules){NULL, false}, 1);
    return GRAZE_OK;
}
