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
         slot < (uint64_t)store_slot_count(&world->store); slot++) {
        if (store_lives(&world->store, (uint32_t)slot)) {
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
    *count = 0;
    if (store_form(&world->store, body.index) == FORM_COMPOSITE)
        return GRAZE_OK;
    const piece placed = columns_piece(&world->store.shapes, body.index);
    exact_storage storage;
    const piece *hull = piece_exactly(&placed, &storage);
    *count = hull->count;
    for (int32_t i = 0; i < min_int(hull->count, capacity); i++)
        out[i] = piece_point(hull, i);
    return GRAZE_OK;
}

graze_status graze_body_get_info(const graze_world *world, graze_body body, graze_body_info *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    const body_store *store = &world->store;
    uint32_t slot = body.index, tag = store->shapes.tags[slot];
    *out = (graze_body_info){.transform = columns_transform(&store->shapes, slot),
                             .category = store_category(store, slot),
                             .mask = store->filters[slot].mask,
                             .group = store->filters[slot].group,
                             .user_data = store->records[slot].user_data,
                             .one_way = store->shapes.traits[slot].one_way,
                             .is_static = store->filters[slot].is_static,
                             .is_sensor = tag & TAG_SENSOR,
                             .is_fast = tag & TAG_FAST,
                             .is_disabled = tag & TAG_DISABLED,
                             .radius = store->shapes.sources[slot].radius,
                             .margin = store->margins[slot],
                             .weight = store->records[slot].weight};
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
    local_shape local;
    graze_columns_local(&world->store.shapes, body.index, &local);
    GRAZE_REQUIRE(points && !local.parts.tiles);
    if (local.parts.compound) {
        *out = graze_rounded(graze_offset(graze_compound_shape(local.parts.compound), local.parts.offset),
                             local.parts.radius);
    } else {
        memcpy(points, local.polygon.points, (size_t)local.polygon.count * sizeof *points);
        *out = graze_rounded(graze_polygon(points, local.polygon.count), local.polygon.radius);
    }
    return GRAZE_OK;
}

graze_status graze_body_get_bounds(const graze_world *world, graze_body body, graze_aabb *out)
{
    GRAZE_TRY(check_reading(world, body, out));
    *out = world->store.shapes.bounds[body.index];
    return GRAZE_OK;
}
