/* Saved slots: the bodies, the free list, and the user data that destroyed bodies leave for their end events. */
#include "save/sections.h"

/* What a body is, and which of its fields are written. The others have their defaults. */
enum {
    SAVED_STATIC = 1 << 0,
    SAVED_SENSOR = 1 << 1,
    SAVED_DISABLED = 1 << 2,
    SAVED_CHARACTER = 1 << 3,
    SAVED_FAST = 1 << 4,
    SAVED_ROTATION = 1 << 5,
    SAVED_SCALE = 1 << 6,
    SAVED_FILTER = 1 << 7,
    SAVED_USER_DATA = 1 << 8,
    SAVED_ONE_WAY = 1 << 9,
    SAVED_MARGIN = 1 << 10,
    SAVED_WEIGHT = 1 << 11,
    ALL_SAVED_BODY_FLAGS = (1 << 12) - 1
};

typedef enum saved_shape { SAVED_POLYGON, SAVED_COMPOUND, SAVED_TILES } saved_shape;

/* By their bits, since the hash tells -0 from 0. */
static bool floats_differ(float a, float b, float usual_a, float usual_b)
{
    return ((float_bits(a) ^ float_bits(usual_a)) | (float_bits(b) ^ float_bits(usual_b))) != 0;
}

GRAZE_INLINE uint32_t saved_flags_of(const body_store *store, uint32_t slot)
{
    const collision_filter *filter = &store->filters[slot];
    const graze_transform at = columns_transform(&store->shapes, slot);
    const graze_vec2 one_way = store->shapes.traits[slot].one_way;
    const uint32_t tag = store->shapes.tags[slot];
    uint32_t flags = filter->is_static ? SAVED_STATIC : 0;
    flags |= tag & TAG_SENSOR ? SAVED_SENSOR : 0;
    flags |= tag & TAG_DISABLED ? SAVED_DISABLED : 0;
    flags |= tag & TAG_CHARACTER ? SAVED_CHARACTER : 0;
    flags |= tag & TAG_FAST ? SAVED_FAST : 0;
    flags |= floats_differ(at.rotation.cosine, at.rotation.sine, 1, 0) ? SAVED_ROTATION : 0;
    flags |= floats_differ(at.scale.x, at.scale.y, 1, 1) ? SAVED_SCALE : 0;
    flags |= store_category(store, slot) != 1 || filter->mask != UINT64_MAX || filter->group != 0 ? SAVED_FILTER : 0;
    flags |= store->records[slot].user_data != 0 ? SAVED_USER_DATA : 0;
    flags |= floats_differ(one_way.x, one_way.y, 0, 0) ? SAVED_ONE_WAY : 0;
    flags |= float_bits(store->margins[slot]) != 0 ? SAVED_MARGIN : 0;
    flags |= float_bits(store->records[slot].weight) != 0 ? SAVED_WEIGHT : 0;
    return flags;
}

GRAZE_INLINE void write_body_fields(const body_store *store, uint32_t slot, byte_writer *out)
{
    const uint32_t flags = saved_flags_of(store, slot);
    put_u32(out, flags);
    put_vec2(out, store->shapes.poses[slot].position);
    if (flags & SAVED_FAST)
        put_pose(out, store_extra(store, slot)->swept_from);
    if (flags & SAVED_ROTATION)
        put_rotation(out, store->shapes.poses[slot].rotation);
    if (flags & SAVED_SCALE)
        put_vec2(out, store->shapes.sources[slot].scale);
    if (flags & SAVED_FILTER) {
        put_u64(out, store_category(store, slot));
        put_u64(out, store->filters[slot].mask);
        put_u32(out, store->filters[slot].group);
    }
    if (flags & SAVED_USER_DATA)
        put_u64(out, store->records[slot].user_data);
    if (flags & SAVED_ONE_WAY)
        put_vec2(out, store->shapes.traits[slot].one_way);
    if (flags & SAVED_MARGIN)
        put_float(out, store->margins[slot]);
    if (flags & SAVED_WEIGHT)
        put_float(out, store->records[slot].weight);
}

typedef struct loaded_body {
    graze_body_def def;
    bool is_character;
    shape_pose swept_from;
} loaded_body;

static void read_body_fields(byte_reader *in, loaded_body *body)
{
    const uint32_t flags = take_flags(in, 4, ALL_SAVED_BODY_FLAGS);
    graze_body_def *def = &body->def;
    *def = graze_default_body();
    def->is_static = flags & SAVED_STATIC;
    def->is_sensor = flags & SAVED_SENSOR;
    def->is_disabled = flags & SAVED_DISABLED;
    def->is_fast = flags & SAVED_FAST;
    body->is_character = flags & SAVED_CHARACTER;
    def->transform.position = take_vec2(in, GRAZE_MAX_COORDINATE);
    if (flags & SAVED_FAST)
        body->swept_from = take_past_pose(in);
    if (flags & SAVED_ROTATION)
        def->transform.rotation = take_rotation(in);
    if (flags & SAVED_SCALE)
        def->transform.scale = take_vec2(in, FLT_MAX);
    if (flags & SAVED_FILTER) {
        def->category = take_u64(in);
        def->mask = take_u64(in);
        def->group = take_u32(in);
    }
    if (flags & SAVED_USER_DATA)
        def->user_data = take_u64(in);
    if (flags & SAVED_ONE_WAY)
        def->one_way = take_vec2(in, FLT_MAX);
    if (flags & SAVED_MARGIN)
        def->margin = take_length(in);
    if (flags & SAVED_WEIGHT)
        def->weight = take_float(in, INFINITY);
}

static byte_writer write_composite(const world_saver *saver, const composite *parts, byte_writer out)
{
    put_u8(&out, parts->tiles ? SAVED_TILES : SAVED_COMPOUND);
    if (parts->tiles) {
        graze_write_tiles(parts->tiles, &out);
        return out;
    }
    put_i32(&out, graze_number_of(&saver->compounds, parts->compound));
    put_vec2(&out, parts->offset);
    put_float(&out, parts->radius);
    return out;
}

GRAZE_INLINE void write_body_shape(const world_saver *saver, uint32_t slot, byte_writer *out)
{
    local_shape local;
    graze_columns_local(&saver->world->store.shapes, slot, &local);
    if (local_is_convex(&local)) {
        put_u8(out, SAVED_POLYGON);
        put_polygon(out, local.polygon.points, local.polygon.count, local.polygon.radius);
    } else {
        *out = write_composite(saver, &local.parts, *out);
    }
}

/* It may leave a tile map in `local` though it fails. */
static graze_status read_body_shape(const world_loader *loader, byte_reader *in, local_shape *local)
{
    local_polygon *polygon = local_start(local);
    saved_shape kind = (saved_shape)take_within(in, 1, SAVED_POLYGON, SAVED_TILES);
    if (kind == SAVED_TILES)
        return graze_read_tiles(&loader->world->heap, in, &local->parts.tiles);
    if (kind == SAVED_POLYGON) {
        take_polygon(in, polygon);
        return reader_status(in);
    }
    int32_t number = take_within(in, 4, 0, array_count(loader->compounds) - 1);
    local->parts.offset = take_vec2(in, GRAZE_MAX_COORDINATE);
    local->parts.radius = take_length(in);
    GRAZE_TRY(reader_status(in));
    local->parts.compound = loader->compounds[number];
    return check_scaled(local_extent(local), (graze_vec2){1, 1});
}

static graze_status add_loaded_body(graze_world *world, const loaded_body *body, uint32_t generation,
                                    local_shape *local)
{
    const graze_vec2 scale = body->def.transform.scale;
    if (local->parts.tiles || scale.x != 1 || scale.y != 1) {
        GRAZE_TRY(check_factors(scale));
        GRAZE_TRY(check_scaled(local_extent(local), scale));
    }
    graze_body handle;
    GRAZE_TRY(graze_world_add_body(world, &body->def, local, &handle));
    body_store *store = &world->store;
    store->generations[handle.index] = generation;
    if (body->def.is_fast)
        store_extra(store, handle.index)->swept_from = body->swept_from;
    graze_store_set_character(store, handle.index, body->is_character);
    return GRAZE_OK;
}

/* The free list is empty while the slots are read, so the body gets the next one. */
static graze_status read_body(const world_loader *loader, byte_reader *in, uint32_t generation)
{
    loaded_body body;
    local_shape local;
    local.polygon.count = 0;
    local.polygon.radius = 0;
    read_body_fields(in, &body);
    graze_status status = read_body_shape(loader, in, &local);
    if (status == GRAZE_OK)
        status = add_loaded_body(loader->world, &body, generation, &local);
    if (status != GRAZE_OK)
        graze_tilemap_release(&loader->world->heap, local.parts.tiles);
    return status;
}

/* A link of the free list is written as one more than its slot, so 0 ends the list. */
static int32_t take_free_link(byte_reader *in, int32_t slot_count)
{
    return take_within(in, 4, 0, slot_count) - 1;
}

static void add_free_slot(body_store *store, uint32_t generation, int32_t next)
{
    int32_t slot = store_slot_count(store);
    graze_store_resize(store, slot + 1);
    store->generations[slot] = generation;
    store->records[slot].link = next;
    graze_store_close(store, (uint32_t)slot);
}

/* A list that ends after just so many free slots has each of them once. */
static bool is_whole_free_list(const body_store *store)
{
    int32_t slot = store->free_slot;
    for (int32_t i = store->totals.bodies; i < store_slot_count(store); i++) {
        if (slot == NO_INDEX || store_lives(store, (uint32_t)slot))
            return false;
        slot = store->records[slot].link;
    }
    return slot == NO_INDEX;
}

int32_t graze_write_slots(const world_saver *saver, byte_writer *out)
{
    const body_store *store = &saver->world->store;
    const int32_t count = store_slot_count(store);
    /* A copy that no byte can alias stays in registers. */
    byte_writer own = *out;
    for (uint32_t slot = 0; slot < (uint32_t)count; slot++) {
        put_u32(&own, store->generations[slot]);
        if (store_lives(store, slot)) {
            write_body_fields(store, slot, &own);
            write_body_shape(saver, slot, &own);
        } else {
            put_i32(&own, store->records[slot].link + 1);
        }
    }
    if (count > 0)
        put_i32(&own, store->free_slot + 1);
    *out = own;
    return count;
}

graze_status graze_read_slots(world_loader *loader, byte_reader *in, int32_t count)
{
    body_store *store = &loader->world->store;
    GRAZE_TRY(graze_world_reserve_slots(loader->world, count));
    for (int32_t slot = 0; slot < count; slot++) {
        uint32_t generation = take_u32(in);
        if (generation & 1)
            GRAZE_TRY(read_body(loader, in, generation));
        else
            add_free_slot(store, generation, take_free_link(in, count));
    }
    store->free_slot = take_free_link(in, count);
    reader_expect(in, is_whole_free_list(store));
    return GRAZE_OK;
}

int32_t graze_write_retired(const world_saver *saver, byte_writer *out)
{
    const body_store *store = &saver->world->store;
    int32_t count = 0;
    EACH_WORD(word, &store->retired)
    {
        for (uint64_t bits = store->retired.words[word]; bits; bits &= bits - 1, count++) {
            put_u32(out, slot_in_word(word, bits));
            put_u64(out, store->records[slot_in_word(word, bits)].retired_user_data);
        }
    }
    return count;
}

graze_status graze_read_retired(world_loader *loader, byte_reader *in, int32_t count)
{
    body_store *store = &loader->world->store;
    for (int32_t i = 0, slot = -1; i < count; i++) {
        slot = take_within(in, 4, slot + 1, store_slot_count(store) - 1);
        GRAZE_TRY(reader_status(in));
        store->records[slot].retired_user_data = take_u64(in);
        set_add(&store->retired, (uint32_t)slot);
    }
    return GRAZE_OK;
}
