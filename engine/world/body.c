/* Making, changing and destroying one body. */
#include "world/pushes.h"
#include "world/world.h"

graze_body_def graze_default_body(void)
{
    return (graze_body_def){.transform = IDENTITY, .category = PLAIN_FILTER.category, .mask = PLAIN_FILTER.mask};
}

static graze_status close_body(graze_world *world, uint32_t slot)
{
    graze_store_close(&world->store, slot);
    return GRAZE_OK;
}

static graze_status open_body(graze_world *world, graze_body body)
{
    GRAZE_TRY(check_body(world, body));
    graze_store_open(&world->store, body.index);
    return GRAZE_OK;
}

/* Nothing is swept, carried or pushed up to where the body is now. */
static void forget_path(body_store *store, uint32_t slot)
{
    body_extra *extra = store_extra(store, slot);
    store->records[slot].teleports++;
    set_add(&store->changed[UNHASHED], slot);
    graze_store_drop_pushes_of(store, slot);
    graze_store_drop_pushes_by(store, slot);
    if (extra) {
        extra->swept_from = store->shapes.poses[slot];
        extra->ground = NO_GROUND;
    }
}

static void make_fast(body_store *store, uint32_t slot, bool is_fast)
{
    store_set_tag(store, slot, TAG_FAST, is_fast);
    if (is_fast)
        graze_store_add_extra(store, slot)->swept_from = store->shapes.poses[slot];
    else
        graze_store_trim_extra(store, slot);
}

static graze_status check_traits(const graze_body_def *def)
{
    GRAZE_TRY(check_direction(def->one_way));
    GRAZE_TRY(check_length(def->margin));
    return check_range(def->weight);
}

graze_status graze_world_add_body(graze_world *world, const graze_body_def *def, local_shape *local, graze_body *out)
{
    body_store *store = &world->store;
    GRAZE_TRY(check_traits(def));
    GRAZE_TRY(graze_world_reserve_slots(world, store->totals.bodies + 1));
    GRAZE_TRY(graze_store_reserve_shape(store, &world->heap, local));
    if (def->is_fast)
        GRAZE_TRY(array_reserve_more(&world->heap, store->extras, 1));

    uint32_t slot = graze_store_add(store);
    local->one_way = def->one_way;
    store->shapes.tags[slot] = (def->is_sensor ? TAG_SENSOR : 0) | (def->is_disabled ? TAG_DISABLED : 0);
    graze_store_set_shape(store, &world->heap, slot, local, def->transform);
    store->filters[slot] = (collision_filter){def->category, def->mask, def->group, def->is_static};
    store->margins[slot] = def->margin;
    store->records[slot].user_data = def->user_data;
    store->records[slot].weight = def->weight;
    make_fast(store, slot, def->is_fast);
    *out = store_handle(store, slot);
    return close_body(world, slot);
}

graze_status graze_body_create(graze_world *world, const graze_body_def *def, graze_body *out)
{
    GRAZE_REQUIRE(world && def && out);
    local_shape local;
    GRAZE_TRY(graze_local_from_shape(&def->shape, &def->transform, &local));
    return graze_world_add_body(world, def, &local, out);
}

graze_status graze_body_destroy(graze_world *world, graze_body body)
{
    GRAZE_TRY(check_body(world, body));
    graze_store_remove(&world->store, &world->heap, body.index);
    return GRAZE_OK;
}

/* A game may hand over every transform each frame, which must not wake its idle bodies. */
static bool is_at(const graze_world *world, uint32_t slot, const graze_transform *at)
{
    graze_transform now = columns_transform(&world->store.shapes, slot);
    return memcmp(at, &now, sizeof now) == 0; // NOLINT(*suspicious-memory-comparison*): the very bits are meant
}

void graze_world_place_body(graze_world *world, uint32_t slot, graze_transform at)
{
    if (!is_at(world, slot, &at))
        graze_store_set_transform(&world->store, slot, at);
}

void graze_world_move_body(graze_world *world, uint32_t slot, graze_transform at)
{
    if (is_at(world, slot, &at))
        return;
    if (world->store.totals.characters > 0)
        graze_world_push_characters(world, slot, (shape_pose){at.position, at.rotation});
    graze_store_set_transform(&world->store, slot, at);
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
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(graze_store_check_transform(&world->store, body.index, &t));
    graze_world_place_body(world, body.index, t);
    forget_path(&world->store, body.index);
    /* Nothing pushes it until it has moved and slid again. */
    graze_store_set_character(&world->store, body.index, false);
    return GRAZE_OK;
}

graze_status graze_body_set_shape(graze_world *world, graze_body body, graze_shape shape)
{
    GRAZE_TRY(check_body(world, body));
    body_store *store = &world->store;
    graze_transform at = columns_transform(&store->shapes, body.index);
    local_shape local;
    GRAZE_TRY(graze_local_from_shape(&shape, &at, &local));
    GRAZE_TRY(graze_store_reserve_shape(store, &world->heap, &local));
    local.one_way = store->shapes.traits[body.index].one_way;
    graze_store_open(store, body.index);
    graze_store_set_shape(store, &world->heap, body.index, &local, at);
    return close_body(world, body.index);
}

static graze_status close_refiltered_body(graze_world *world, uint32_t slot)
{
    graze_store_close(&world->store, slot);
    graze_store_drop_filtered_pushes(&world->store);
    return GRAZE_OK;
}

graze_status graze_body_set_filter(graze_world *world, graze_body body, uint64_t category, uint64_t mask)
{
    GRAZE_TRY(open_body(world, body));
    world->store.filters[body.index].category = category;
    world->store.filters[body.index].mask = mask;
    return close_refiltered_body(world, body.index);
}

graze_status graze_body_set_group(graze_world *world, graze_body body, uint32_t group)
{
    GRAZE_TRY(open_body(world, body));
    world->store.filters[body.index].group = group;
    return close_refiltered_body(world, body.index);
}

graze_status graze_body_set_user_data(graze_world *world, graze_body body, uint64_t user_data)
{
    GRAZE_TRY(check_body(world, body));
    world->store.records[body.index].user_data = user_data;
    set_add(&world->store.changed[UNHASHED], body.index);
    return GRAZE_OK;
}

graze_status graze_body_set_static(graze_world *world, graze_body body, bool is_static)
{
    GRAZE_TRY(open_body(world, body));
    world->store.filters[body.index].is_static = is_static;
    return close_body(world, body.index);
}

graze_status graze_body_set_sensor(graze_world *world, graze_body body, bool is_sensor)
{
    GRAZE_TRY(open_body(world, body));
    store_set_tag(&world->store, body.index, TAG_SENSOR, is_sensor);
    /* Else it would push all the way that it goes as a sensor, once it is solid again. */
    if (is_sensor)
        graze_store_drop_pushes_by(&world->store, body.index);
    return close_body(world, body.index);
}

graze_status graze_body_set_disabled(graze_world *world, graze_body body, bool is_disabled)
{
    GRAZE_TRY(check_body(world, body));
    if (store_is_enabled(&world->store, body.index) != is_disabled)
        return GRAZE_OK;
    graze_store_open(&world->store, body.index);
    store_set_tag(&world->store, body.index, TAG_DISABLED, is_disabled);
    forget_path(&world->store, body.index);
    return close_body(world, body.index);
}

graze_status graze_body_set_fast(graze_world *world, graze_body body, bool is_fast)
{
    GRAZE_TRY(check_body(world, body));
    body_store *store = &world->store;
    if (is_fast == !!(store->shapes.tags[body.index] & TAG_FAST))
        return GRAZE_OK;
    GRAZE_TRY(array_reserve_more(&world->heap, store->extras, !store_extra(store, body.index)));
    graze_store_open(store, body.index);
    make_fast(store, body.index, is_fast);
    return close_body(world, body.index);
}

graze_status graze_body_set_one_way(graze_world *world, graze_body body, graze_vec2 facing)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_direction(facing));
    body_store *store = &world->store;
    graze_store_open(store, body.index);
    store->shapes.traits[body.index].one_way = facing;
    store_set_tag(store, body.index, TAG_ONE_WAY, !point_is_zero(facing));
    if (store_form(store, body.index) == FORM_COMPOSITE)
        composite_set_one_way(columns_composite(&store->shapes, body.index), facing);
    return close_body(world, body.index);
}

graze_status graze_body_set_margin(graze_world *world, graze_body body, float margin)
{
    GRAZE_TRY(check_length(margin));
    GRAZE_TRY(open_body(world, body));
    world->store.margins[body.index] = margin;
    return close_body(world, body.index);
}

graze_status graze_body_set_weight(graze_world *world, graze_body body, float weight)
{
    GRAZE_TRY(check_range(weight));
    GRAZE_TRY(open_body(world, body));
    world->store.records[body.index].weight = weight;
    return close_body(world, body.index);
}
