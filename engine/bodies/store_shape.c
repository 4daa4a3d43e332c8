/* The shapes of the bodies: storing them, and bringing them to world space. */
#include "bodies/store.h"

/* Blocks come in powers of two from 8 floats, each size with its own free list. */
enum { SMALLEST_BLOCK_SHIFT = 3 };

static int32_t block_class(int32_t vertex_count)
{
    return lowest_bit((uint64_t)block_size(vertex_count)) - SMALLEST_BLOCK_SHIFT;
}

static int32_t next_free_block(const body_store *store, int32_t start)
{
    int32_t next;
    memcpy(&next, store->shapes.vertices + start, sizeof next);
    return next;
}

void graze_room_add(shape_room *room, shape_form form, int32_t vertex_count)
{
    room->composites += form == FORM_COMPOSITE;
    if (form_has_block(form))
        room->blocks[block_class(vertex_count)]++;
}

graze_status graze_store_reserve_room(body_store *store, memory *heap, const shape_room *room)
{
    int64_t floats = 0;
    for (int i = 0; i < BLOCK_CLASSES; i++) {
        int64_t missing = room->blocks[i];
        for (int32_t start = store->free_blocks[i]; missing > 0 && start != NO_INDEX;
             start = next_free_block(store, start))
            missing--;
        floats += missing << (i + SMALLEST_BLOCK_SHIFT);
    }
    if (floats > 0)
        GRAZE_TRY(
            array_reserve_more(heap, store->shapes.vertices, (floats < INT32_MAX ? floats : INT32_MAX) + MAX_LANES));
    if (room->composites <= array_count(store->free_composites))
        return GRAZE_OK;
    GRAZE_TRY(
        array_reserve_more(heap, store->shapes.composites, room->composites - array_count(store->free_composites)));
    return array_reserve(heap, store->free_composites, array_capacity(store->shapes.composites));
}

graze_status graze_store_reserve_shape(body_store *store, memory *heap, const local_shape *local)
{
    shape_form form = graze_form_of(local);
    if (form < FORM_QUAD)
        return GRAZE_OK;
    shape_room room = {{0}, 0};
    graze_room_add(&room, form, form_has_block(form) ? local->polygon.count : 0);
    return graze_store_reserve_room(store, heap, &room);
}

static uint32_t take_block(body_store *store, int32_t vertex_count)
{
    int32_t *head = &store->free_blocks[block_class(vertex_count)], start = *head;
    if (start != NO_INDEX) {
        *head = next_free_block(store, start);
        return (uint32_t)start;
    }
    start = array_count(store->shapes.vertices);
    array_resize(store->shapes.vertices, start + block_size(vertex_count));
    return (uint32_t)start;
}

static void store_composite(body_store *store, uint32_t slot, const local_shape *local, graze_vec2 scale)
{
    shape_columns *shapes = &store->shapes;
    if (array_count(store->free_composites) == 0) {
        array_push(store->free_composites, array_count(shapes->composites));
        array_resize(shapes->composites, array_count(shapes->composites) + 1);
    }
    graze_columns_store(shapes, slot, (uint32_t)array_pop(store->free_composites), local, scale);
}

void graze_store_drop_shape(body_store *store, memory *heap, uint32_t slot)
{
    shape_form form = store_form(store, slot);
    const shape_source *source = &store->shapes.sources[slot];
    int32_t start = (int32_t)source->core.polygon.start;
    if (form_has_block(form)) {
        int32_t *head = &store->free_blocks[block_class(source->core.polygon.count)];
        memcpy(store->shapes.vertices + start, head, sizeof *head);
        *head = start;
    } else if (form == FORM_COMPOSITE) {
        composite_release(&store->shapes.composites[start].parts, heap);
        array_push(store->free_composites, start);
    }
    store->shapes.tags[slot] &= TAG_OWNED;
}

static void pose_one(body_store *store, uint32_t slot, graze_transform at)
{
    uint32_t slots[1 + MAX_LANES] = {slot};
    store->shapes.poses[slot] = (shape_pose){at.position, at.rotation};
    graze_transform_shapes_scalar(&store->shapes, store_form(store, slot), slots, 1);
}

void graze_store_set_shape(body_store *store, memory *heap, uint32_t slot, const local_shape *local, graze_transform at)
{
    /* Before the old shape goes, which may be this compound's last user. */
    if (local->parts.compound)
        graze_compound_retain(local->parts.compound);
    graze_store_drop_shape(store, heap, slot);
    shape_form form = graze_form_of(local);
    if (form == FORM_COMPOSITE)
        store_composite(store, slot, local, at.scale);
    else
        graze_columns_store(&store->shapes, slot, form_has_block(form) ? take_block(store, local->polygon.count) : 0,
                            local, at.scale);
    pose_one(store, slot, at);
}

graze_status graze_store_check_transform(const body_store *store, uint32_t slot, const graze_transform *at)
{
    GRAZE_TRY(check_transform(at));
    if (point_equal(at->scale, store->shapes.sources[slot].scale))
        return GRAZE_OK;
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    return check_scaled(local_extent(&local), at->scale);
}

static GRAZE_NOINLINE void rescale_body(body_store *store, uint32_t slot, graze_vec2 scale)
{
    shape_source *source = &store->shapes.sources[slot];
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    if (local_is_convex(&local))
        graze_columns_store(&store->shapes, slot, source->core.polygon.start, &local, scale);
    source->scale = scale;
    store_note_state(store, slot);
}

void graze_store_set_transform(body_store *store, uint32_t slot, graze_transform at)
{
    if (!point_equal(at.scale, store->shapes.sources[slot].scale))
        rescale_body(store, slot, at.scale);
    pose_one(store, slot, at);
    store_note_change(store, slot);
}
