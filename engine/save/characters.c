/* What is saved of characters between their moves: the floors that they ride, and the solids that have pushed them. */
#include "save/sections.h"

static uint32_t take_live_slot(byte_reader *in, const body_store *store, uint32_t least)
{
    uint32_t slot = (uint32_t)take_within(in, 4, (int32_t)least, store_slot_count(store) - 1);
    reader_expect(in, !in->is_spoilt && store_lives(store, slot));
    return slot;
}

/* A ride that has ended leaves nothing, so the floor's count of teleports need not be saved. */
int32_t graze_write_rides(const world_saver *saver, byte_writer *out)
{
    const body_store *store = &saver->world->store;
    int32_t count = 0;
    for (uint32_t slot = 0; array_count(store->extras) > 0 && slot < (uint32_t)store_slot_count(store); slot++) {
        if (!store_lives(store, slot) || !store_has_floor(store, store_extra(store, slot)))
            continue;
        const ground_state *ground = &store_extra(store, slot)->ground;
        put_u32(out, slot);
        put_handle(out, ground->floor);
        put_vec2(out, ground->anchor);
        put_vec2(out, ground->anchor_then);
        put_rotation(out, ground->turn);
        put_vec2(out, ground->up);
        put_float(out, ground->floor_cosine);
        count++;
    }
    return count;
}

graze_status graze_read_rides(world_loader *loader, byte_reader *in, int32_t count)
{
    body_store *store = &loader->world->store;
    for (uint32_t least = 0; count > 0; count--) {
        uint32_t slot = take_live_slot(in, store, least);
        ground_state ground = {.floor = take_handle(in, store_slot_count(store))};
        ground.anchor = take_vec2(in, MAX_PAST_COORDINATE);
        ground.anchor_then = take_vec2(in, MAX_PAST_COORDINATE);
        ground.turn = take_rotation(in);
        graze_rotation up = take_rotation(in);
        ground.up = (graze_vec2){up.cosine, up.sine};
        ground.floor_cosine = take_float(in, 1);
        /* Else a wall would be a floor, and sliding on that divides by zero. */
        reader_expect(in, ground.floor_cosine > 0);
        reader_expect(in, store_has(store, ground.floor) && ground.floor.index != slot);
        GRAZE_TRY(reader_status(in));
        GRAZE_TRY(array_reserve_more(&loader->world->heap, store->extras, !store_extra(store, slot)));
        body_extra *extra = graze_store_add_extra(store, slot);
        extra->has_up = true;
        extra->ground = ground;
        least = slot + 1;
    }
    return GRAZE_OK;
}

int32_t graze_write_pushes(const world_saver *saver, byte_writer *out)
{
    const body_push *pushes = saver->world->store.pushes;
    for (int32_t i = 0; i < array_count(pushes); i++) {
        put_u32(out, pushes[i].slot);
        put_handle(out, pushes[i].solid);
        put_pose(out, pushes[i].from);
    }
    return array_count(pushes);
}

graze_status graze_read_pushes(world_loader *loader, byte_reader *in, int32_t count)
{
    body_store *store = &loader->world->store;
    reader_expect(in, count <= most_pushes(store_slot_count(store)));
    slot_pair least = 0;
    for (int32_t i = 0; i < count; i++) {
        body_push push = {.slot = take_live_slot(in, store, 0)};
        push.solid = take_handle(in, store_slot_count(store));
        push.from = take_past_pose(in);
        slot_pair pair = pair_of_slots(push.slot, push.solid.index);
        reader_expect(in, pair >= least && push.solid.index != push.slot);
        GRAZE_TRY(reader_status(in));
        reader_expect(in, store->shapes.tags[push.slot] & TAG_CHARACTER);
        array_push(store->pushes, push);
        least = pair + 1;
    }
    return GRAZE_OK;
}
