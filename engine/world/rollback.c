/* Copying a world's state, and hashing it. */
#include "bodies/store_copy.h"
#include "world/world.h"

/* The hashes are caches, which calls on a const world fill in under a lock. */
static graze_world *lock_hashes(const graze_world *world)
{
    graze_world *cached = (graze_world *)world;
    spin_lock_take(&cached->hashing);
    graze_digests_refresh(&cached->digests, &cached->store);
    return cached;
}

uint64_t graze_world_hash(const graze_world *world)
{
    if (!world)
        return 0;
    graze_world *cached = lock_hashes(world);
    uint64_t hash =
        hash_mix(graze_hash_of_bodies(&world->digests, &world->store), graze_contacts_hash(&cached->contacts));
    spin_lock_drop(&cached->hashing);
    return hash;
}

graze_status graze_body_get_hash(const graze_world *world, graze_body body, uint64_t *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_body(world, body));
    graze_world *cached = lock_hashes(world);
    *out = graze_hash_of_body(&world->digests, &world->store, body.index);
    spin_lock_drop(&cached->hashing);
    return GRAZE_OK;
}

static graze_status reserve_for_copy(graze_world *to, const graze_world *from)
{
    memory *heap = &to->heap;
    pair_list *pairs = &to->contacts.pairs;
    GRAZE_TRY(graze_world_reserve_slots(to, store_slot_count(&from->store) > to->slot_room ? from->slot_room : 0));
    GRAZE_TRY(graze_world_reserve_maps(to, from->store.totals.tile_maps));
    GRAZE_TRY(graze_pairs_reserve(pairs, heap,
                                  pairs_count(&from->contacts.pairs) > pairs->room ? from->contacts.pairs.room : 0));
    if (from->options.track_events)
        GRAZE_TRY(graze_pairs_reserve_reversed(pairs, heap));
    GRAZE_TRY(array_match(heap, to->contacts.items, from->contacts.items));
    GRAZE_TRY(array_match(heap, to->log.previous, from->log.previous));
    GRAZE_TRY(array_match(heap, to->log.events, from->log.events));
    return array_match(heap, to->sweeps.items, from->sweeps.items);
}

static graze_status copy_bodies(graze_world *to, const graze_world *from)
{
    uint32_t *slots = index_slot_scratch(&to->index);
    graze_digests_refresh(&to->digests, &to->store);
    int32_t count = graze_digests_compare(&to->digests, &from->digests, slots);
    GRAZE_TRY(graze_store_copy(
        &(store_copy){&to->store, &from->store, &to->heap, to->kernels.poses.transform, slots, count}));
    graze_digests_copy(&to->digests, &from->digests, slots, count);
    return GRAZE_OK;
}

graze_status graze_world_copy(graze_world *to, const graze_world *from)
{
    GRAZE_REQUIRE(to && from);
    if (to == from)
        return GRAZE_OK;
    GRAZE_TRY(reserve_for_copy(to, from));
    graze_world *cached = lock_hashes(from);
    const contact_hash hash = from->contacts.hash;
    spin_lock_drop(&cached->hashing);
    GRAZE_TRY(copy_bodies(to, from));

    array_resize(to->contacts.items, 0);
    array_drop_headroom(to->contacts.items);
    array_copy(to->contacts.items, from->contacts.items);
    to->contacts.hash = hash;
    neighbours_forget(&to->contacts.neighbours);
    graze_pairs_copy(&to->contacts.pairs, &from->contacts.pairs);
    graze_events_copy(&to->log, &from->log);
    array_copy(to->sweeps.items, from->sweeps.items);
    to->options = from->options;
    to->counters = from->counters;
    return GRAZE_OK;
}
