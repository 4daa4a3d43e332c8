/* From local points to a piece in world space. */
#include "shapes/piece.h"

#include "simd/lanes.h"

GRAZE_INLINE graze_aabb transform_to_storage(const graze_vec2 *points, int32_t count, const graze_transform *at,
                                             piece_storage *storage)
{
    const lanes_transform wide = lanes_transform_of(at);
    lanes_box box = {lanes2_set(EMPTY_BOX.min), lanes2_set(EMPTY_BOX.max)};
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes2 world = lanes_transform_point(&wide, lanes2_load_polygon(points, count, i));
        lanes_store(storage->x + i, world.x);
        lanes_store(storage->y + i, world.y);
        box = (lanes_box){lanes2_min(box.min, world), lanes2_max(box.max, world)};
    }
    return lanes_box_union(box);
}

/* A mirror image is read backwards, so that it turns the same way. */
static GRAZE_NOINLINE graze_aabb mirror_to_storage(const graze_vec2 *points, int32_t count, const graze_transform *at,
                                                   piece_storage *storage)
{
    graze_vec2 reversed[GRAZE_MAX_POLYGON_VERTICES];
    memcpy(reversed, points, (size_t)count * sizeof *points);
    graze_reverse_points(reversed, count);
    return transform_to_storage(reversed, count, at, storage);
}

/* The local points reach no further than twice the largest coordinate of their box about the position. */
static bool is_robustly_convex(graze_aabb box, float thickness, const graze_transform *at)
{
    const graze_vec2 back = point_negate(at->position);
    float vertex_reach = 2 * box_magnitude((graze_aabb){point_add(box.min, back), point_add(box.max, back)});
    return box_magnitude(box) < robust_range(thickness, vertex_reach, at->scale);
}

void graze_place_points(const graze_vec2 *points, int32_t count, float radius, const graze_transform *at,
                        float thickness, piece_storage *storage, piece *out)
{
    graze_aabb box = GRAZE_UNLIKELY(scale_mirrors(at->scale)) ? mirror_to_storage(points, count, at, storage)
                                                              : transform_to_storage(points, count, at, storage);
    radius *= fabsf(at->scale.x);
    *out = (piece){.x = storage->x, .y = storage->y, .count = count, .radius = radius, .bounds = box_grow(box, radius)};
    if (count == 1 || thickness == KNOWN_ROBUST || is_robustly_convex(box, thickness, at))
        return;
    hull_fit fit = graze_fit_hull(storage->x, storage->y, count);
    out->count = fit.count;
    out->extra_count = fit.extra_count;
    out->is_tiny = fit.is_tiny;
    out->is_renumbered = fit.is_renumbered;
}
