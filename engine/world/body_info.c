/* Reading bodies. */
#include "world/world.h"

bool graze_same_body(graze_body a, graze_body b)
{
    return same_body(a, b);
}

bool graze_body_exists(const graze_world *world, graze_body body)
{
    return check_body(world, body) == GRAZE_OK;
}

bool graze_world_next_body(const graze_world *world, graze_body *cursor)
{
    if (!world || !cursor)
        return false;
    for (uint64_t slot = cursor->generation ? (uint64_t)cursor->index + 1 : 0;
         slot < stbds_arrlenu(world->store.generations); slot++) {
        if (world->store.generations[slot] & 1) {
            *cursor = store_handle(&world->store, (uint32_t)slot);
            return true;
        }
    }
    return false;
}

static graze_status check_reading(const graze_world *world, graze_body body, const void *out)
{
    GRAZE_REQUIRE(out);
    return check_body(world, body);
}

graze_status graze_body_get_vertices(const graze_world *world, graze_body body, graze_vec2 *out, int32_t capacity,
                                     int32_t *count)
{
    GRAZE_TRY(check_reading(world, body, count));
    GRAZE_TRY(check_buffer(out, capacity));
    placed_shape f;
    graze_body_placed(&world->store, body.index, &f);
    *count = placed_is_convex(&f) ? f.whole.count : 0;
    for (int32_t i = 0; i < min_int(*count, capacity); i++)
        out[i] = f.whole.points[i];
    return GRAZE_OK;
}

graze_status graze_body_get_info(const graze_world *world, graze_body body, graze_body_info *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    const body_store *store = &world->store;
    const body_record *record = &store->records[body.index];
    const body_extra *extra = store_extra(store, body.index);
    *out = (graze_body_info){.transform = columns_transform(&store->shapes, body.index),
                             .category = record->category,
                             .mask = record->mask,
                             .group = record->group,
                             .user_data = record->user_data,
                             .one_way = extra ? extra->one_way : (graze_vec2){0, 0},
                             .is_static = store->shapes.proxies[body.index] & PROXY_STATIC,
                             .is_sensor = store->shapes.proxies[body.index] & PROXY_SENSOR,
                             .is_fast = extra && extra->is_fast,
                             .is_disabled = store->states[body.index] & STATE_DISABLED,
                             .radius = store->shapes.sources[body.index].radius};
    return graze_body_get_vertices(world, body, NULL, 0, &out->vertex_count);
}

graze_status graze_body_get_transform(const graze_world *world, graze_body body, graze_transform *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    *out = columns_transform(&world->store.shapes, body.index);
    return GRAZE_OK;
}

graze_status graze_body_get_user_data(const graze_world *world, graze_body body, uint64_t *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    *out = world->store.records[body.index].user_data;
    return GRAZE_OK;
}

graze_status graze_body_get_shape(const graze_world *world, graze_body body, graze_vec2 *points, graze_shape *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    placed_shape local;
    graze_store_local(&world->store, body.index, &local);
    GRAZE_REQUIRE(points && !local.parts.tiles);
    if (local.parts.compound) {
        *out = graze_rounded(graze_offset(graze_compound_shape(local.parts.compound), local.parts.offset),
                             local.parts.radius);
    } else {
        memcpy(points, local.whole.points, (size_t)local.whole.count * sizeof *points);
        *out = graze_rounded(graze_polygon(points, local.whole.count), local.whole.radius);
    }
    return GRAZE_OK;
}

graze_status graze_body_get_bounds(const graze_world *world, graze_body body, graze_aabb *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    *out = world->store.shapes.bounds[body.index];
    return GRAZE_OK;
}
