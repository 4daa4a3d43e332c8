/* The public questions about a place. */
#include "world/question.h"

static graze_status check_box(graze_aabb box)
{
    GRAZE_TRY(check_point(box.min));
    GRAZE_TRY(check_point(box.max));
    return box_meets(box, box) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

graze_status graze_world_query_aabb(graze_world *world, graze_aabb box, const graze_filter *filter, graze_body *out,
                                    int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_box(box));
    GRAZE_TRY(check_list(world, out, capacity, count));
    question q;
    *count = graze_bodies_in_box(start_query(&q, world, filter), box, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_query_point(graze_world *world, graze_vec2 point, const graze_filter *filter, graze_body *out,
                                     int32_t capacity, int32_t *count)
{
    return graze_world_query_aabb(world, box_at(point), filter, out, capacity, count);
}

graze_status graze_world_query_bounds(graze_world *world, graze_aabb box, const graze_filter *filter, graze_body *out,
                                      int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_box(box));
    GRAZE_TRY(check_list(world, out, capacity, count));
    question q;
    *count = graze_bodies_in_bounds(start_query(&q, world, filter), box, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_query_shape(graze_world *world, graze_shape shape, graze_transform at,
                                     const graze_filter *filter, graze_body *out, int32_t capacity, int32_t *count)
{
    placed_storage storage;
    placed_shape region;
    GRAZE_TRY(graze_placed_from_shape(&shape, &at, &storage, &region));
    GRAZE_TRY(check_list(world, out, capacity, count));
    question q;
    *count = graze_bodies_in_shape(start_query(&q, world, filter), &region, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_query_pieces(graze_world *world, graze_shape shape, graze_transform at,
                                      const graze_filter *filter, graze_overlap *out, int32_t capacity, int32_t *count)
{
    placed_storage storage;
    placed_shape region;
    GRAZE_TRY(graze_placed_from_shape(&shape, &at, &storage, &region));
    GRAZE_TRY(check_list(world, out, capacity, count));
    question q;
    *count = graze_pieces_in_shape(start_query(&q, world, filter), &region, out, capacity);
    return GRAZE_OK;
}

static graze_status query_nearest(graze_world *world, const placed_shape *shape, float max_distance,
                                  const graze_filter *filter, graze_nearest *out, int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_list(world, out, capacity, count));
    GRAZE_TRY(check_range(max_distance));
    question q;
    *count = graze_bodies_near(start_query(&q, world, filter), shape, max_distance, out, capacity);
    return GRAZE_OK;
}

graze_status graze_world_query_nearest(graze_world *world, graze_vec2 point, float max_distance,
                                       const graze_filter *filter, graze_nearest *out, int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_point(point));
    segment_storage storage;
    const placed_shape dot = placed_of_piece(piece_of_segment(point, point, 0, &storage));
    return query_nearest(world, &dot, max_distance, filter, out, capacity, count);
}

graze_status graze_world_query_nearest_to_shape(graze_world *world, graze_shape shape, graze_transform at,
                                                float max_distance, const graze_filter *filter, graze_nearest *out,
                                                int32_t capacity, int32_t *count)
{
    placed_storage storage;
    placed_shape placed;
    GRAZE_TRY(graze_placed_from_shape(&shape, &at, &storage, &placed));
    return query_nearest(world, &placed, max_distance, filter, out, capacity, count);
}
