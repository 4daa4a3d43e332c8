/* Copying a world's state, and hashing it. */
#include "world/world.h"

static tilemap *tilemap_in(const body_store *store, int32_t index)
{
    return index < array_count(store->composites) ? store->composites[index].parts.tiles : NULL;
}

/* Whether `to` lacks a map that the one at this index of `from` can be synced into. */
static bool needs_new_tilemap(const body_store *to, const body_store *from, int32_t index)
{
    const tilemap *own = tilemap_in(to, index), *wanted = tilemap_in(from, index);
    return wanted && !(own && tilemap_same_layout(own, wanted));
}

/* The last step that can fail. It holds nothing if it does. */
static graze_status clone_missing_tilemaps(graze_world *to, const body_store *from, composite **clones)
{
    graze_status status = GRAZE_OK;
    for (int32_t i = array_count(from->composites) - 1; i >= 0 && status == GRAZE_OK; i--) {
        if (!needs_new_tilemap(&to->store, from, i))
            continue;
        if (!*clones)
            GRAZE_TRY(array_reserve(&to->heap, *clones, i + 1));
        tilemap *clone = graze_tilemap_clone(&to->heap, tilemap_in(from, i));
        array_push(*clones, ((composite){.tiles = clone}));
        status = clone ? GRAZE_OK : GRAZE_ERROR_OUT_OF_MEMORY;
    }
    if (status != GRAZE_OK) {
        for (int32_t i = 0; i < array_count(*clones); i++)
            graze_composite_release(&(*clones)[i], &to->heap);
        array_release(&to->heap, *clones);
    }
    return status;
}

static void copy_composites(body_store *to, memory *heap, const body_store *from, composite *clones)
{
    int32_t old_count = array_count(to->composites), count = array_count(from->composites);
    for (int32_t i = 0; i < count; i++) {
        composite_slot fresh = from->composites[i];
        composite old = i < old_count ? to->composites[i].parts : (composite){0};
        if (fresh.parts.compound) {
            graze_compound_retain(fresh.parts.compound);
        } else if (needs_new_tilemap(to, from, i)) {
            // NOLINTNEXTLINE(*NullDereference): clone_missing_tilemaps asked the same question
            fresh.parts.tiles = array_pop(clones).tiles;
        } else if (fresh.parts.tiles) {
            graze_tilemap_sync(old.tiles, fresh.parts.tiles);
            fresh.parts.tiles = old.tiles, old.tiles = NULL;
        }
        graze_composite_release(&old, heap);
        to->composites[i] = fresh;
    }
    for (int32_t i = count; i < old_count; i++)
        graze_composite_release(&to->composites[i].parts, heap);
    array_resize(to->composites, count);
}

/* As much room as `from` has, so that `to` grows only when that does. */
#define MATCH_ROOM(list)                                                                                               \
    GRAZE_TRY(array_reserve(&to->heap, to->list,                                                                       \
                            array_count(from->list) > array_capacity(to->list) ? array_capacity(from->list) : 0))

static graze_status reserve_for_copy(graze_world *to, const graze_world *from)
{
    GRAZE_TRY(graze_world_reserve_slots(to, store_slot_count(&from->store) > to->slot_room ? from->slot_room : 0));
    if (from->index.settled.count > 0)
        GRAZE_TRY(graze_grid_reserve(&to->index.settled, &to->heap, from->index.settled.count));
    MATCH_ROOM(store.shapes.vertices);
    MATCH_ROOM(store.extras);
    MATCH_ROOM(store.composites);
    MATCH_ROOM(contacts);
    MATCH_ROOM(sweeps);
    MATCH_ROOM(log.pairs);
    MATCH_ROOM(log.heads);
    MATCH_ROOM(log.links);
    MATCH_ROOM(log.events);
    return GRAZE_OK;
}

graze_status graze_world_copy(graze_world *to, const graze_world *from)
{
    GRAZE_REQUIRE(to && from);
    if (to == from)
        return GRAZE_OK;
    composite *clones = NULL;
    GRAZE_TRY(reserve_for_copy(to, from));
    GRAZE_TRY(clone_missing_tilemaps(to, &from->store, &clones));
    copy_composites(&to->store, &to->heap, &from->store, clones);
    array_release(&to->heap, clones);

#define COPY_COLUMN(column) array_copy(to->store.column, from->store.column);
    EACH_SLOT_COLUMN(COPY_COLUMN)
    COPY_COLUMN(shapes.vertices)
    COPY_COLUMN(free_slots)
    COPY_COLUMN(extras)
    to->store.totals = from->store.totals;
    graze_index_copy(&to->index, &from->index);
    graze_events_copy(&to->log, &from->log);
    array_copy(to->contacts, from->contacts);
    array_copy(to->sweeps, from->sweeps);
    to->options = from->options, to->counters = from->counters;
    return GRAZE_OK;
}

static uint64_t hash_shape(uint64_t hash, const body_store *store, uint32_t slot)
{
    placed_shape local;
    graze_store_local(store, slot, &local);
    if (placed_is_convex(&local))
        return hash_words(hash_mix(hash, float_bits(local.whole.radius)), local.whole.points,
                          (size_t)local.whole.count * sizeof(graze_vec2));
    hash = hash_words(hash_mix(hash, float_bits(local.parts.radius)), &local.parts.offset, sizeof local.parts.offset);
    return hash_mix(hash, local.parts.tiles ? tilemap_hash(local.parts.tiles) : local.parts.compound->hash);
}

/* Only the fields that are in use, so that having once had an extra leaves no mark. */
static uint64_t hash_extra(uint64_t hash, const body_store *store, const body_extra *extra)
{
    if (extra->is_fast)
        hash = hash_words(hash_mix(hash, 1), &extra->swept_from, sizeof extra->swept_from);
    if (!point_is_zero(extra->one_way))
        hash = hash_words(hash_mix(hash, 2), &extra->one_way, sizeof extra->one_way);
    if (store_has_floor(store, extra)) {
        struct ground_state ground_state = extra->ground_state;
        ground_state.teleports = 0;
        hash = hash_words(hash_mix(hash, 3), &ground_state, sizeof ground_state);
    }
    return hash;
}

static uint64_t hash_body(const body_store *store, uint32_t slot)
{
    const body_record *record = &store->records[slot];
    graze_transform at = columns_transform(&store->shapes, slot);
    uint32_t flags =
        (store->shapes.proxies[slot] & (PROXY_STATIC | PROXY_SENSOR)) | (store->states[slot] & STATE_DISABLED);
    uint64_t hash =
        hash_mix(hash_mix(hash_mix(0, record->category), record->mask), (uint64_t)record->group << 32 | flags);
    hash = hash_shape(hash_words(hash, &at, sizeof at), store, slot);
    return record->extra == NO_INDEX ? hash : hash_extra(hash, store, store_extra(store, slot));
}

uint64_t graze_world_hash(const graze_world *world)
{
    if (!world)
        return 0;
    const body_store *store = &world->store;
    uint64_t hash = hash_words(hash_mix(0, stbds_arrlenu(store->generations)), store->free_slots,
                               stbds_arrlenu(store->free_slots) * sizeof *store->free_slots);
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++)
        hash = hash_mix(hash_mix(hash, store->generations[slot]),
                        store->generations[slot] & 1 ? hash_body(store, slot) : 0);
    for (int32_t i = 0; i < array_count(world->contacts); i++)
        hash = hash_mix(hash, hash_words(0, &world->contacts[i], sizeof *world->contacts));
    return hash;
}
