/* The shapes of the bodies: storing them, placing them, and reading them back as shapes. */
#include "bodies/store.h"

/* Blocks come in powers of two from 8 floats, each size with its own free list. */
static int32_t block_class(int32_t vertex_count)
{
    return lowest_bit((uint64_t)block_size(vertex_count)) - 3;
}

graze_status graze_store_reserve_shape(body_store *store, memory *heap, const placed_shape *local)
{
    if (!placed_is_convex(local))
        return array_reserve_more(heap, store->composites, store->totals.free_composite == NO_INDEX);
    if (!form_has_block(graze_form_of(&local->whole)) ||
        store->totals.free_blocks[block_class(local->whole.count)] != NO_INDEX)
        return GRAZE_OK;
    return array_reserve_more(heap, store->shapes.vertices, block_size(local->whole.count));
}

static uint32_t take_block(body_store *store, int32_t vertex_count)
{
    int32_t *head = &store->totals.free_blocks[block_class(vertex_count)], start = *head;
    if (start == NO_INDEX) {
        start = array_count(store->shapes.vertices);
        array_resize(store->shapes.vertices, start + block_size(vertex_count));
    } else {
        memcpy(head, store->shapes.vertices + start, sizeof *head);
    }
    return (uint32_t)start;
}

static uint32_t take_composite(body_store *store, composite parts)
{
    int32_t index = store->totals.free_composite;
    if (index == NO_INDEX)
        array_resize(store->composites, (index = array_count(store->composites)) + 1);
    else
        store->totals.free_composite = store->composites[index].next_free;
    store->composites[index] = (composite_slot){parts, NO_INDEX};
    return (uint32_t)index;
}

void graze_composite_release(const composite *parts, memory *heap)
{
    graze_compound_release(parts->compound);
    graze_tilemap_release(heap, parts->tiles);
}

void graze_store_drop_shape(body_store *store, memory *heap, uint32_t slot)
{
    shape_form form = store_form(store, slot);
    const shape_source *source = &store->shapes.sources[slot];
    int32_t start = (int32_t)source->core.polygon.start;
    if (form_has_block(form)) {
        int32_t *head = &store->totals.free_blocks[block_class(source->core.polygon.count)];
        memcpy(store->shapes.vertices + start, head, sizeof *head);
        *head = start;
    } else if (form >= FORM_COMPOUND) {
        graze_composite_release(&store->composites[start].parts, heap);
        store->composites[start] = (composite_slot){.next_free = store->totals.free_composite};
        store->totals.free_composite = start;
    }
    store->states[slot] &= (uint8_t)~STATE_FORM;
}

void graze_store_place(const body_store *store, shape_kernel *place, shape_form form, uint32_t *slots, int32_t count)
{
    if (form < FORM_COMPOUND) {
        place(&store->shapes, form, slots, count);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        graze_transform at = columns_transform(&store->shapes, slots[i]);
        store->shapes.bounds[slots[i]] = graze_composite_bounds(store_composite(store, slots[i]), &at);
    }
}

static void place_one(body_store *store, uint32_t slot, graze_transform at)
{
    uint32_t slots[1 + MAX_LANES] = {slot};
    store->shapes.poses[slot] = (shape_pose){at.position, at.rotation};
    graze_store_place(store, graze_transform_shapes_scalar, store_form(store, slot), slots, 1);
}

void graze_store_set_shape(body_store *store, memory *heap, uint32_t slot, const placed_shape *local,
                           graze_transform at)
{
    /* Before the old shape goes, which may be this compound's last user. */
    if (local->parts.compound)
        graze_compound_retain(local->parts.compound);
    graze_store_drop_shape(store, heap, slot);
    shape_form form = local->parts.compound ? FORM_COMPOUND
                      : local->parts.tiles  ? FORM_TILES
                                            : graze_form_of(&local->whole);
    if (form >= FORM_COMPOUND)
        store->shapes.sources[slot] =
            (shape_source){.scale = at.scale, .core.polygon = {take_composite(store, local->parts), 0}};
    else
        graze_columns_store(&store->shapes, slot, form,
                            form_has_block(form) ? take_block(store, local->whole.count) : 0, &local->whole, at.scale);
    store->records[slot].radius = form >= FORM_COMPOUND ? 0 : local->whole.radius;
    store->states[slot] |= (uint8_t)form;
    uint32_t *proxy = &store->shapes.proxies[slot];
    *proxy = (*proxy & ~(PROXY_CLASS | PROXY_CORNER)) | (uint32_t)(form == FORM_CIRCLE ? CLASS_CIRCLE : CLASS_GENERAL)
                                                            << PROXY_CLASS_SHIFT;
    place_one(store, slot, at);
}

/* All but a convex body's piece. */
static void start_body_figure(const body_store *store, uint32_t slot, placed_shape *out)
{
    placed_of_piece(out);
    if (store_form(store, slot) >= FORM_COMPOUND)
        out->parts = *store_composite(store, slot);
    if (store->states[slot] & STATE_ONE_WAY)
        out->one_way = store_extra(store, slot)->one_way;
}

void graze_store_local(const body_store *store, uint32_t slot, placed_shape *out)
{
    start_body_figure(store, slot, out);
    if (!placed_is_convex(out))
        return;
    graze_columns_local(&store->shapes, slot, store_form(store, slot), &out->whole);
    out->whole.radius = store->records[slot].radius;
    out->whole.facing = out->one_way;
}

void graze_body_placed(const body_store *store, uint32_t slot, placed_shape *out)
{
    start_body_figure(store, slot, out);
    if (placed_is_convex(out))
        graze_columns_piece(&store->shapes, slot, store_form(store, slot), &out->whole);
    else
        out->whole.bounds = store->shapes.bounds[slot];
    /* A solid convex body is all in its piece. */
    if (!placed_is_convex(out) || !point_is_zero(out->one_way)) {
        out->at = columns_transform(&store->shapes, slot);
        out->whole.facing = transform_normal(&out->at, out->one_way);
    }
}

graze_status graze_store_check_transform(const body_store *store, uint32_t slot, const graze_transform *at)
{
    GRAZE_TRY(check_transform(at));
    if (point_equal(at->scale, store->shapes.sources[slot].scale))
        return GRAZE_OK;
    placed_shape local;
    graze_store_local(store, slot, &local);
    return check_scaled(placed_extent(&local), at->scale);
}

static GRAZE_NOINLINE void rescale_body(body_store *store, uint32_t slot, graze_vec2 scale)
{
    shape_source *source = &store->shapes.sources[slot];
    placed_shape local;
    graze_store_local(store, slot, &local);
    if (placed_is_convex(&local))
        graze_columns_store(&store->shapes, slot, store_form(store, slot), source->core.polygon.start, &local.whole,
                            scale);
    source->scale = scale;
}

void graze_store_set_transform(body_store *store, uint32_t slot, graze_transform at)
{
    if (!point_equal(at.scale, store->shapes.sources[slot].scale))
        rescale_body(store, slot, at.scale);
    place_one(store, slot, at);
}
