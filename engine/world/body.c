/* Making, changing and destroying one body. */
#include "world/world.h"

graze_body_def graze_default_body(void)
{
    return (graze_body_def){.transform = IDENTITY, .category = 1, .mask = UINT64_MAX};
}

static void count_body(body_store *store, uint32_t slot, int32_t sign)
{
    store->totals.static_count += store->shapes.proxies[slot] & PROXY_STATIC ? sign : 0;
    store->totals.filtered_count += store->shapes.proxies[slot] & PROXY_FILTERED ? sign : 0;
}

static void set_proxy_bit(body_store *store, uint32_t slot, uint32_t bit, bool on)
{
    store->shapes.proxies[slot] = (store->shapes.proxies[slot] & ~bit) | (on ? bit : 0);
}

static void set_state_bit(body_store *store, uint32_t slot, uint32_t bit, bool on)
{
    store->states[slot] = (uint8_t)((store->states[slot] & ~bit) | (on ? bit : 0));
}

static void open_body(graze_world *world, uint32_t slot)
{
    graze_index_before_change(&world->index, &world->store, slot);
    count_body(&world->store, slot, -1);
}

static graze_status close_body(graze_world *world, uint32_t slot)
{
    body_store *store = &world->store;
    const body_record *record = &store->records[slot];
    set_proxy_bit(store, slot, PROXY_FILTERED,
                  record->mask != UINT64_MAX || record->category == 0 || record->group != 0 ||
                      store->states[slot] & STATE_ONE_WAY);
    count_body(store, slot, store->generations[slot] & 1 ? 1 : 0);
    graze_index_after_change(&world->index, store, slot);
    return GRAZE_OK;
}

/* Nothing is swept or carried up to where the body is now. */
static void forget_path(body_store *store, uint32_t slot)
{
    body_extra *extra = store_extra(store, slot);
    store->records[slot].teleports++;
    if (extra)
        extra->swept_from = store->shapes.poses[slot], extra->ground_state = (struct ground_state){.gap = 0};
}

static graze_status reserve_extra(graze_world *world, uint32_t slot, bool needed)
{
    return array_reserve_more(&world->heap, world->store.extras, needed && !store_extra(&world->store, slot));
}

static void make_fast(body_store *store, uint32_t slot, bool is_fast)
{
    body_extra *extra = is_fast ? graze_store_add_extra(store, slot) : store_extra(store, slot);
    if (extra && extra->is_fast != is_fast)
        extra->is_fast = is_fast, extra->swept_from = store->shapes.poses[slot];
}

static void make_one_way(body_store *store, uint32_t slot, graze_vec2 facing)
{
    body_extra *extra = point_is_zero(facing) ? store_extra(store, slot) : graze_store_add_extra(store, slot);
    if (extra)
        extra->one_way = facing;
    set_state_bit(store, slot, STATE_ONE_WAY, !point_is_zero(facing));
}

graze_status graze_world_add_body(graze_world *world, const graze_body_def *def, const placed_shape *local,
                                  graze_body *out)
{
    body_store *store = &world->store;
    GRAZE_TRY(check_direction(def->one_way));
    GRAZE_TRY(graze_world_reserve_slots(world, store->totals.body_count + 1));
    GRAZE_TRY(graze_store_reserve_shape(store, &world->heap, local));
    GRAZE_TRY(array_reserve_more(&world->heap, store->extras, def->is_fast || !point_is_zero(def->one_way)));

    uint32_t slot = graze_store_add(store);
    open_body(world, slot);
    body_record *record = &store->records[slot];
    record->category = def->category, record->mask = def->mask, record->group = def->group,
    record->user_data = def->user_data;
    graze_store_set_shape(store, &world->heap, slot, local, def->transform);
    set_proxy_bit(store, slot, PROXY_STATIC, def->is_static);
    set_proxy_bit(store, slot, PROXY_SENSOR, def->is_sensor);
    set_state_bit(store, slot, STATE_DISABLED, def->is_disabled);
    make_fast(store, slot, def->is_fast);
    make_one_way(store, slot, def->one_way);
    *out = store_handle(store, slot);
    return close_body(world, slot);
}

graze_status graze_body_create(graze_world *world, const graze_body_def *def, graze_body *out)
{
    GRAZE_REQUIRE(world && def && out);
    placed_shape local;
    GRAZE_TRY(graze_placed_check(&def->shape, &def->transform, &local));
    return graze_world_add_body(world, def, &local, out);
}

graze_status graze_body_destroy(graze_world *world, graze_body body)
{
    GRAZE_TRY(check_body(world, body));
    open_body(world, body.index);
    graze_store_remove(&world->store, &world->heap, body.index);
    return close_body(world, body.index);
}

void graze_world_move_body(graze_world *world, uint32_t slot, graze_transform at)
{
    /* A game may hand over every transform each frame, which must not unsettle its static bodies. */
    graze_transform before = columns_transform(&world->store.shapes, slot);
    if (memcmp(&at, &before, sizeof at) == 0) // NOLINT(*suspicious-memory-comparison*): the very bits are meant
        return;
    graze_index_before_change(&world->index, &world->store, slot);
    graze_store_set_transform(&world->store, slot, at);
    graze_index_after_change(&world->index, &world->store, slot);
}

graze_status graze_body_set_transform(graze_world *world, graze_body body, graze_transform t)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(graze_store_check_transform(&world->store, body.index, &t));
    graze_world_move_body(world, body.index, t);
    return GRAZE_OK;
}

graze_status graze_body_teleport(graze_world *world, graze_body body, graze_transform t)
{
    GRAZE_TRY(graze_body_set_transform(world, body, t));
    forget_path(&world->store, body.index);
    return GRAZE_OK;
}

graze_status graze_body_set_shape(graze_world *world, graze_body body, graze_shape shape)
{
    GRAZE_TRY(check_body(world, body));
    graze_transform at = columns_transform(&world->store.shapes, body.index);
    placed_shape local;
    GRAZE_TRY(graze_placed_check(&shape, &at, &local));
    GRAZE_TRY(graze_store_reserve_shape(&world->store, &world->heap, &local));
    open_body(world, body.index);
    graze_store_set_shape(&world->store, &world->heap, body.index, &local, at);
    return close_body(world, body.index);
}

graze_status graze_body_set_filter(graze_world *world, graze_body body, uint64_t category, uint64_t mask)
{
    GRAZE_TRY(check_body(world, body));
    open_body(world, body.index);
    world->store.records[body.index].category = category, world->store.records[body.index].mask = mask;
    return close_body(world, body.index);
}

graze_status graze_body_set_group(graze_world *world, graze_body body, uint32_t group)
{
    GRAZE_TRY(check_body(world, body));
    open_body(world, body.index);
    world->store.records[body.index].group = group;
    return close_body(world, body.index);
}

graze_status graze_body_set_user_data(graze_world *world, graze_body body, uint64_t user_data)
{
    GRAZE_TRY(check_body(world, body));
    world->store.records[body.index].user_data = user_data;
    return GRAZE_OK;
}

static graze_status change_proxy_bit(graze_world *world, graze_body body, uint32_t bit, bool on)
{
    GRAZE_TRY(check_body(world, body));
    open_body(world, body.index);
    set_proxy_bit(&world->store, body.index, bit, on);
    return close_body(world, body.index);
}

graze_status graze_body_set_static(graze_world *world, graze_body body, bool is_static)
{
    return change_proxy_bit(world, body, PROXY_STATIC, is_static);
}

graze_status graze_body_set_sensor(graze_world *world, graze_body body, bool is_sensor)
{
    return change_proxy_bit(world, body, PROXY_SENSOR, is_sensor);
}

graze_status graze_body_set_disabled(graze_world *world, graze_body body, bool is_disabled)
{
    GRAZE_TRY(check_body(world, body));
    if (store_is_enabled(&world->store, body.index) != is_disabled)
        return GRAZE_OK;
    open_body(world, body.index);
    set_state_bit(&world->store, body.index, STATE_DISABLED, is_disabled);
    forget_path(&world->store, body.index);
    return close_body(world, body.index);
}

graze_status graze_body_set_fast(graze_world *world, graze_body body, bool is_fast)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(reserve_extra(world, body.index, is_fast));
    make_fast(&world->store, body.index, is_fast);
    return GRAZE_OK;
}

graze_status graze_body_set_one_way(graze_world *world, graze_body body, graze_vec2 facing)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_direction(facing));
    GRAZE_TRY(reserve_extra(world, body.index, !point_is_zero(facing)));
    open_body(world, body.index);
    make_one_way(&world->store, body.index, facing);
    return close_body(world, body.index);
}
