/* Most slots differ only in their poses, and those are transformed like any others. The rest are made again. */
#include "bodies/store_copy.h"

static bool has_slot(const body_store *store, uint32_t slot)
{
    return slot < (uint32_t)store_slot_count(store);
}

static const graze_compound *compound_in(const body_store *store, uint32_t slot)
{
    return store_form(store, slot) == FORM_COMPOSITE ? columns_composite(&store->shapes, slot)->parts.compound : NULL;
}

static bool has_same_record(const store_copy *copy, uint32_t slot)
{
    return has_slot(copy->to, slot) && copy->to->records[slot].hash == copy->from->records[slot].hash &&
           compound_in(copy->to, slot) == compound_in(copy->from, slot);
}

/* The map of `to` that the one in `from` can be synced into; NULL if there is none. */
static tilemap *matching_tiles(const store_copy *copy, uint32_t slot)
{
    tilemap *own = has_slot(copy->to, slot) ? store_tiles(copy->to, slot) : NULL;
    const tilemap *wanted = store_tiles(copy->from, slot);
    return own && wanted && tilemap_same_layout(own, wanted) ? own : NULL;
}

/* Then the new shape gets the room that the old one gives up. */
static bool takes_same_room(const store_copy *copy, uint32_t slot)
{
    shape_form form = store_form(copy->from, slot);
    return has_slot(copy->to, slot) && store_form(copy->to, slot) == form &&
           (form != FORM_LARGE || block_size(copy->to->shapes.sources[slot].core.polygon.count) ==
                                      block_size(copy->from->shapes.sources[slot].core.polygon.count));
}

/* Leaves the tile maps that `to` lacks in `clones`, last first. */
static graze_status reserve_shapes(const store_copy *copy, composite **clones)
{
    shape_room room = {{0}, 0};
    for (int32_t i = copy->count - 1; i >= 0; i--) {
        uint32_t slot = copy->slots[i];
        if (!has_slot(copy->from, slot) || has_same_record(copy, slot))
            continue;
        const tilemap *map = store_tiles(copy->from, slot);
        tilemap *own = matching_tiles(copy, slot);
        if (!takes_same_room(copy, slot))
            graze_room_add(&room, store_form(copy->from, slot), copy->from->shapes.sources[slot].core.polygon.count);
        if (own && map->flips) {
            GRAZE_TRY(graze_tilemap_reserve_flips(copy->heap, own));
        } else if (map && !own) {
            GRAZE_TRY(array_reserve_more(copy->heap, *clones, 1));
            GRAZE_TRY(graze_tilemap_clone(copy->heap, map, &own));
            array_push(*clones, ((composite){.tiles = own}));
        }
    }
    return graze_store_reserve_room(copy->to, copy->heap, &room);
}

static void copy_shape(const store_copy *copy, uint32_t slot, composite *clones)
{
    local_shape local;
    graze_columns_local(&copy->from->shapes, slot, &local);
    tilemap *own = matching_tiles(copy, slot);
    if (own) {
        graze_tilemap_sync(own, local.parts.tiles);
        columns_composite(&copy->to->shapes, slot)->parts.tiles = NULL;
    }
    if (local.parts.tiles)
        local.parts.tiles = own ? own : array_pop(clones).tiles; // NOLINT(*NullDereference): reserve_shapes has made it
    graze_store_set_shape(copy->to, copy->heap, slot, &local, columns_transform(&copy->from->shapes, slot));
}

static void copy_record(const store_copy *copy, uint32_t slot, composite *clones)
{
    body_store *to = copy->to;
    const body_store *from = copy->from;
    graze_store_open(to, slot);
    if (store_lives(from, slot))
        copy_shape(copy, slot, clones);
    else
        graze_store_drop_shape(to, copy->heap, slot);
    to->shapes.tags[slot] = (to->shapes.tags[slot] & ~TAG_OWNED) | (from->shapes.tags[slot] & TAG_OWNED);
    to->generations[slot] = from->generations[slot];
    to->filters[slot] = from->filters[slot];
    to->filters[slot].category = store_category(from, slot);
    to->margins[slot] = from->margins[slot];
    graze_store_close(to, slot);
    to->records[slot] = from->records[slot];
}

static void empty_slot(const store_copy *copy, uint32_t slot)
{
    graze_store_open(copy->to, slot);
    graze_store_drop_shape(copy->to, copy->heap, slot);
    copy->to->generations[slot] = 0;
    graze_store_close(copy->to, slot);
}

static void copy_slots(const store_copy *copy, composite *clones)
{
    body_store *to = copy->to;
    const body_store *from = copy->from;
    uint32_t posed[SLOT_BLOCK + MAX_LANES];
    int32_t posed_count = 0;
    for (int32_t i = 0; i < copy->count; i++) {
        uint32_t slot = copy->slots[i];
        if (!has_slot(from, slot)) {
            empty_slot(copy, slot);
        } else if (!has_same_record(copy, slot)) {
            copy_record(copy, slot, clones);
        } else {
            to->records[slot].user_data = from->records[slot].user_data;
            to->records[slot].teleports = from->records[slot].teleports;
            to->shapes.poses[slot] = from->shapes.poses[slot];
            posed[posed_count] = slot;
            posed_count += store_lives(from, slot);
        }
        if (posed_count == SLOT_BLOCK || i + 1 == copy->count) {
            copy->transform(&to->shapes, posed, posed_count);
            graze_store_note_moves(to, posed, posed_count, true);
            posed_count = 0;
        }
    }
}

static void link_extras(body_store *store, bool are_linked)
{
    for (int32_t i = 0; i < array_count(store->extras); i++)
        store->records[store->extras[i].slot].link = are_linked ? i : NO_INDEX;
}

static void copy_set(slot_set *to, const slot_set *from)
{
    graze_set_clear(to);
    graze_set_add_all(to, from);
}

static void copy_since_update(body_store *to, const body_store *from)
{
    copy_set(&to->changed[AWAKE], &from->changed[AWAKE]);
    if (to->has_separated)
        graze_set_add_all(&to->changed[RESTLESS], &from->changed[RESTLESS]);
    copy_set(&to->retired, &from->retired);
    EACH_WORD(word, &from->retired)
    for (uint64_t bits = from->retired.words[word]; bits; bits &= bits - 1)
        to->records[slot_in_word(word, bits)].retired_user_data =
            from->records[slot_in_word(word, bits)].retired_user_data;
    array_copy(to->tile_edits, from->tile_edits);
}

graze_status graze_store_copy(const store_copy *copy)
{
    body_store *to = copy->to;
    const body_store *from = copy->from;
    GRAZE_TRY(array_match(copy->heap, to->extras, from->extras));
    composite *clones = NULL;
    graze_status status = reserve_shapes(copy, &clones);
    if (status == GRAZE_OK) {
        link_extras(to, false);
        graze_store_resize(to, max_int(store_slot_count(to), store_slot_count(from)));
        copy_slots(copy, clones);
        graze_store_resize(to, store_slot_count(from));
        array_copy(to->extras, from->extras);
        link_extras(to, true);
        array_copy(to->pushes, from->pushes);
        to->free_slot = from->free_slot;
        copy_since_update(to, from);
        graze_set_clear(&to->changed[UNHASHED]);
    }
    for (int32_t i = 0; i < array_count(clones); i++)
        composite_release(&clones[i], copy->heap);
    array_release(copy->heap, clones);
    return status;
}
