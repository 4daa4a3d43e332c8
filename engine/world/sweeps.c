/* What fast bodies ran into between two updates. */
#include "base/sort.h"
#include "math/angle.h"
#include "world/search.h"

typedef struct bullet {
    graze_world *world;
    graze_body body;
    placed_shape local;
    graze_motion motion;
    graze_status status;
} bullet;

static bool add_sweep(void *context, graze_body body, const placed_shape *found)
{
    (void)found;
    bullet *b = context;
    const body_store *store = &b->world->store;
    if (store->shapes.proxies[body.index] & store->shapes.proxies[b->body.index] & PROXY_STATIC)
        return true;
    placed_shape target;
    graze_store_local(store, body.index, &target);
    graze_hit hit = graze_motion_hit(&b->local, &b->motion, &target,
                                     &(graze_motion){.from = columns_transform(&store->shapes, body.index)});
    if (!hit.found)
        return true;
    hit.body = body;
    b->status = array_reserve_more(&b->world->heap, b->world->next_sweeps, 1);
    if (b->status == GRAZE_OK)
        array_push(b->world->next_sweeps, ((graze_sweep){b->body, hit}));
    return b->status == GRAZE_OK;
}

static bool sweep_before(const void *a, const void *b)
{
    return hit_comes_before(&((const graze_sweep *)a)->hit, &((const graze_sweep *)b)->hit);
}

/* Its bounds at the start, grown by as far as turning can take any part of it. */
static swept_box bullet_path(const bullet *b)
{
    placed_shape start;
    placed_copy_at(&start, &b->local, &b->motion.from);
    float swing =
        min_float(fabsf(b->motion.turn), 2) * 1.01f * scaled_reach(placed_extent(&b->local), b->motion.from.scale);
    float slack =
        swing > 0 ? 2 * few_steps(box_magnitude(start.whole.bounds) + point_magnitude(b->motion.translation)) : 0;
    return (swept_box){box_grow(start.whole.bounds, swing + slack), b->motion.translation, 1};
}

static graze_status sweep_body(graze_world *world, const body_extra *extra)
{
    graze_transform to = columns_transform(&world->store.shapes, extra->slot),
                    from = {extra->swept_from.position, extra->swept_from.rotation, to.scale};
    vec before = rotation_vec(from.rotation), after = rotation_vec(to.rotation);
    bullet b;
    b.world = world, b.body = store_handle(&world->store, extra->slot), b.status = GRAZE_OK;
    b.motion = (graze_motion){from, vec_round(vec_between(from.position, to.position)),
                              (float)graze_angle_of((vec){vec_dot(before, after), vec_cross(before, after)})};
    if (point_is_zero(b.motion.translation) && b.motion.turn == 0)
        return GRAZE_OK;
    graze_store_local(&world->store, extra->slot, &b.local);

    int32_t first = array_count(world->next_sweeps);
    swept_box path = bullet_path(&b);
    graze_search_bodies(&(query_filter){.world = world, .filter.hit_sensors = true, .self = b.body}, &path, add_sweep,
                        &b);
    if (array_count(world->next_sweeps) > first)
        graze_sort(world->next_sweeps + first, array_count(world->next_sweeps) - first, sizeof(graze_sweep),
                   sweep_before);
    return b.status;
}

graze_status graze_find_sweeps(graze_world *world)
{
    const body_store *store = &world->store;
    array_resize(world->next_sweeps, 0);
    for (int32_t i = 0; i < array_count(store->extras); i++)
        if (store->extras[i].is_fast && store_is_enabled(store, store->extras[i].slot))
            GRAZE_TRY(sweep_body(world, &store->extras[i]));
    return GRAZE_OK;
}
