/* Rays and shapes cast through the world. */
#include "base/sort.h"
#include "world/search.h"

typedef struct world_cast {
    const placed_shape *mover;
    swept_box path;
    body_impact first;
    shortlist all;
} world_cast;

static world_cast cast_of(const placed_shape *mover, graze_vec2 translation)
{
    return (world_cast){.mover = mover, .path = {mover->whole.bounds, translation, 1}};
}

static bool keep_first_impact(void *context, graze_body body, const placed_shape *found)
{
    world_cast *cast = context;
    impact hit = graze_placed_impact(found, cast->mover, cast->path.translation, cast->path.limit);
    int order = hit.found ? impact_order(&hit, &cast->first.impact) : 1;
    if (order < 0 || (order == 0 && body.index < cast->first.body.index)) {
        cast->first = (body_impact){hit, body};
        cast->path.limit = hit.limit;
    }
    return true;
}

body_impact graze_first_impact(const query_filter *s, const placed_shape *mover, graze_vec2 translation)
{
    world_cast cast = cast_of(mover, translation);
    graze_search_bodies(s, &cast.path, keep_first_impact, &cast);
    return cast.first;
}

/* Leaves the body that was hit in `target`. */
static graze_hit closest_hit(const query_filter *s, const placed_shape *mover, graze_vec2 translation,
                             placed_shape *target)
{
    body_impact first = graze_first_impact(s, mover, translation);
    if (!first.impact.found)
        return no_hit();
    graze_body_placed(&s->world->store, first.body.index, target);
    graze_hit hit = graze_impact_hit(target, mover, translation, &first.impact);
    hit.body = first.body;
    return hit;
}

static graze_status start_ray(graze_ray ray, placed_shape *point)
{
    GRAZE_TRY(check_point(ray.origin));
    GRAZE_TRY(check_point(ray.translation));
    piece_set_segment(placed_of_piece(point), ray.origin, ray.origin, 0);
    return GRAZE_OK;
}

graze_status graze_world_cast_ray(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                  const graze_filter *filter, graze_hit *out)
{
    GRAZE_REQUIRE(world && out);
    placed_shape point, target;
    GRAZE_TRY(start_ray((graze_ray){origin, translation}, &point));
    query_filter s = query_filter_for_casts(world, filter);
    *out = closest_hit(&s, &point, translation, &target);
    return GRAZE_OK;
}

graze_status graze_world_cast_rays(graze_world *world, const graze_ray *rays, int32_t count, const graze_filter *filter,
                                   graze_hit *out, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world);
    GRAZE_TRY(check_buffer(rays, count));
    GRAZE_TRY(check_buffer(out, count));
    placed_shape point;
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(blame(start_ray(rays[i], &point), fault, i, rays[i].origin));
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(graze_world_cast_ray(world, rays[i].origin, rays[i].translation, filter, &out[i]));
    return GRAZE_OK;
}

static bool is_missed(void *context, graze_body body, const placed_shape *found)
{
    (void)body;
    const world_cast *cast = context;
    return !graze_placed_impact(found, cast->mover, cast->path.translation, 1).found;
}

graze_status graze_world_cast_ray_any(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                      const graze_filter *filter, bool *out)
{
    GRAZE_REQUIRE(world && out);
    placed_shape point;
    GRAZE_TRY(start_ray((graze_ray){origin, translation}, &point));
    query_filter s = query_filter_for_casts(world, filter);
    world_cast cast = cast_of(&point, translation);
    *out = !graze_search_bodies(&s, &cast.path, is_missed, &cast);
    return GRAZE_OK;
}

/* While they are listed, the hits' points have been through mirror_forward. */
static bool ray_hit_before(const void *a, const void *b)
{
    const graze_hit *first = a, *second = b;
    bool tied = first->fraction == second->fraction && !point_equal(first->point, second->point) &&
                first->started_inside == second->started_inside;
    return tied ? point_before(first->point, second->point) : hit_comes_before(first, second);
}

static bool list_if_hit(void *context, graze_body body, const placed_shape *found)
{
    world_cast *cast = context;
    impact first = graze_placed_impact(found, cast->mover, cast->path.translation, 1);
    if (first.found) {
        graze_hit hit = graze_impact_hit(found, cast->mover, cast->path.translation, &first);
        hit.body = body, hit.point = first.arrival;
        graze_shortlist_offer(&cast->all, &hit);
    }
    return true;
}

graze_status graze_world_cast_ray_all(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                      const graze_filter *filter, graze_hit *out, int32_t capacity, int32_t *count)
{
    GRAZE_REQUIRE(world && count);
    GRAZE_TRY(check_buffer(out, capacity));
    placed_shape point;
    GRAZE_TRY(start_ray((graze_ray){origin, translation}, &point));
    query_filter s = query_filter_for_casts(world, filter);
    world_cast cast = cast_of(&point, translation);
    cast.all = (shortlist){out, sizeof *out, ray_hit_before, capacity, 0};
    graze_search_bodies(&s, &cast.path, list_if_hit, &cast);
    graze_shortlist_finish(&cast.all);
    *count = cast.all.offered;
    for (int32_t i = 0; i < min_int(*count, capacity); i++)
        out[i].point = mirror_forward(out[i].point, translation);
    return GRAZE_OK;
}

graze_status graze_world_cast_shape(graze_world *world, graze_shape shape, graze_transform from, graze_vec2 translation,
                                    const graze_filter *filter, graze_hit *out)
{
    GRAZE_REQUIRE(world && out);
    placed_shape local, mover, target;
    GRAZE_TRY(graze_placed_check(&shape, &from, &local));
    GRAZE_TRY(check_point(translation));
    placed_copy_at(&mover, &local, &from);
    query_filter s = query_filter_for_casts(world, filter);
    *out = closest_hit(&s, &mover, translation, &target);
    if (out->found)
        out->fraction = graze_clear_fraction(&target, &local, from, translation, out->fraction);
    return GRAZE_OK;
}
