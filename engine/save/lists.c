/* The saved lists of the last update. Bodies may have changed since then, so these cannot be worked out again. */
#include "save/sections.h"

enum { ALL_CONTACT_FLAGS = GRAZE_CONTACT_SENSOR | GRAZE_CONTACT_ONE_WAY | GRAZE_CONTACT_BURIED | GRAZE_CONTACT_NEAR };

GRAZE_INLINE void write_manifold(const graze_manifold *manifold, byte_writer *out)
{
    const int32_t point_count = manifold->point_count;
    put_u8(out, manifold->relation);
    put_u8(out, (uint32_t)point_count);
    put_vec2(out, manifold->normal);
    put_float(out, manifold->depth);
    for (int32_t i = 0; i < point_count; i++) {
        put_vec2(out, manifold->points[i].point);
        put_float(out, manifold->points[i].depth);
        put_u32(out, manifold->points[i].id);
    }
}

GRAZE_INLINE void read_manifold(byte_reader *in, graze_manifold *out)
{
    *out = (graze_manifold){.relation = (graze_relation)take_within(in, 1, GRAZE_SEPARATE, GRAZE_OVERLAPPING)};
    out->point_count = take_within(in, 1, 1, 2);
    out->normal = take_vec2(in, FLT_MAX);
    out->depth = take_float(in, FLT_MAX);
    for (int32_t i = 0; i < out->point_count; i++) {
        out->points[i].point = take_vec2(in, FLT_MAX);
        out->points[i].depth = take_float(in, FLT_MAX);
        out->points[i].id = take_u32(in);
    }
}

int32_t graze_write_contacts(const world_saver *saver, byte_writer *out)
{
    const graze_contacts list = graze_world_contacts(saver->world);
    /* A copy that no byte can alias stays in registers. */
    byte_writer own = *out;
    for (int32_t i = 0; i < list.count; i++) {
        const graze_contact *contact = &list.items[i];
        put_handle(&own, contact->a);
        put_handle(&own, contact->b);
        put_i32(&own, contact->piece_a);
        put_i32(&own, contact->piece_b);
        put_i32(&own, list.previous ? list.previous[i] + 1 : 0);
        put_u16(&own, contact->flags);
        write_manifold(&contact->manifold, &own);
    }
    *out = own;
    return list.count;
}

/* A body of the last update: it lives, or one has been destroyed in its slot since. */
GRAZE_INLINE graze_body take_updated_body(byte_reader *in, const body_store *store)
{
    graze_body body = take_handle(in, store_slot_count(store));
    reader_expect(in, !in->is_spoilt && (store_has(store, body) || set_contains(&store->retired, body.index)));
    return body;
}

static bool contact_may_follow(const graze_contact *before, const graze_contact *after)
{
    if (contact_pair(before) != contact_pair(after))
        return contact_pair(before) < contact_pair(after);
    if (!same_body(before->a, after->a) || !same_body(before->b, after->b))
        return false;
    return before->piece_a != after->piece_a ? before->piece_a < after->piece_a : before->piece_b <= after->piece_b;
}

/* Every loaded body is awake, so the next update keeps none of these. Until then they lead to each body's contacts. */
static graze_status list_pairs_of_contacts(contact_list *list, memory *heap)
{
    pair_list *pairs = &list->pairs;
    GRAZE_TRY(graze_pairs_reserve(pairs, heap, array_count(list->items)));
    GRAZE_TRY(graze_pairs_reserve_reversed(pairs, heap));
    for (int32_t i = 0; i < array_count(list->items); i++)
        if (i == 0 || contact_pair(&list->items[i]) != contact_pair(&list->items[i - 1]))
            array_push(pairs->settled.pairs, contact_pair(&list->items[i]));
    return GRAZE_OK;
}

graze_status graze_read_contacts(world_loader *loader, byte_reader *in, int32_t count)
{
    graze_world *world = loader->world;
    const bool has_previous = world->options.track_events;
    GRAZE_TRY(array_reserve(&world->heap, world->contacts.items, count));
    GRAZE_TRY(array_reserve(&world->heap, world->log.previous, has_previous ? count : 0));
    graze_contact *contacts = world->contacts.items;
    byte_reader own = *in;
    for (int32_t i = 0; i < count; i++) {
        graze_contact *contact = &contacts[i];
        contact->a = take_updated_body(&own, &world->store);
        contact->b = take_updated_body(&own, &world->store);
        contact->piece_a = take_within(&own, 4, 0, INT32_MAX);
        contact->piece_b = take_within(&own, 4, 0, INT32_MAX);
        int32_t previous = take_within(&own, 4, 0, has_previous ? GRAZE_MAX_CONTACTS : 0) - 1;
        contact->flags = take_flags(&own, 2, ALL_CONTACT_FLAGS);
        read_manifold(&own, &contact->manifold);
        reader_expect(&own,
                      contact->a.index < contact->b.index && (i == 0 || contact_may_follow(contact - 1, contact)));
        reader_expect(&own, (contact->manifold.relation == GRAZE_SEPARATE) == !!(contact->flags & GRAZE_CONTACT_NEAR));
        GRAZE_TRY(reader_status(&own));
        if (has_previous)
            array_push(world->log.previous, previous);
    }
    *in = own;
    array_resize(contacts, count);
    world->log.unmoved_from = array_count(world->log.previous);
    world->counters.contacts = count;
    return list_pairs_of_contacts(&world->contacts, &world->heap);
}

static int32_t write_events(const graze_event *events, int32_t count, byte_writer *out)
{
    byte_writer own = *out;
    for (int32_t i = 0; i < count; i++) {
        put_handle(&own, events[i].a);
        put_handle(&own, events[i].b);
        put_u64(&own, events[i].user_a);
        put_u64(&own, events[i].user_b);
    }
    *out = own;
    return count;
}

int32_t graze_write_begins(const world_saver *saver, byte_writer *out)
{
    const graze_events events = graze_world_events(saver->world);
    return write_events(events.began, events.began_count, out);
}

int32_t graze_write_ends(const world_saver *saver, byte_writer *out)
{
    const graze_events events = graze_world_events(saver->world);
    return write_events(events.ended, events.ended_count, out);
}

static graze_status append_events(graze_world *world, byte_reader *in, int32_t count)
{
    reader_expect(in, world->options.track_events);
    GRAZE_TRY(array_reserve_more(&world->heap, world->log.events, count));
    for (int32_t i = 0; i < count; i++) {
        graze_event event = {.a = take_handle(in, store_slot_count(&world->store))};
        event.b = take_handle(in, store_slot_count(&world->store));
        event.user_a = take_u64(in);
        event.user_b = take_u64(in);
        reader_expect(in, event.a.index < event.b.index);
        array_push(world->log.events, event);
    }
    return GRAZE_OK;
}

graze_status graze_read_begins(world_loader *loader, byte_reader *in, int32_t count)
{
    loader->world->log.began_count = count;
    return append_events(loader->world, in, count);
}

graze_status graze_read_ends(world_loader *loader, byte_reader *in, int32_t count)
{
    return append_events(loader->world, in, count);
}

enum { SWEEP_STARTED_INSIDE = 1 };

int32_t graze_write_sweeps(const world_saver *saver, byte_writer *out)
{
    const graze_sweeps list = graze_world_sweeps(saver->world);
    for (int32_t i = 0; i < list.count; i++) {
        const graze_hit *hit = &list.items[i].hit;
        put_handle(out, list.items[i].body);
        put_handle(out, hit->body);
        put_i32(out, hit->piece);
        put_u8(out, hit->started_inside ? SWEEP_STARTED_INSIDE : 0);
        put_vec2(out, hit->point);
        put_vec2(out, hit->normal);
        put_float(out, hit->fraction);
    }
    return list.count;
}

graze_status graze_read_sweeps(world_loader *loader, byte_reader *in, int32_t count)
{
    graze_world *world = loader->world;
    GRAZE_TRY(array_reserve(&world->heap, world->sweeps.items, count));
    for (int32_t i = 0; i < count; i++) {
        graze_sweep sweep = {take_updated_body(in, &world->store), {.found = true}};
        sweep.hit.body = take_updated_body(in, &world->store);
        sweep.hit.piece = take_within(in, 4, 0, INT32_MAX);
        sweep.hit.started_inside = take_flags(in, 1, SWEEP_STARTED_INSIDE);
        sweep.hit.point = take_vec2(in, FLT_MAX);
        sweep.hit.normal = take_vec2(in, FLT_MAX);
        sweep.hit.fraction = take_float(in, 1);
        reader_expect(in, sweep.hit.fraction >= 0 && sweep.body.index != sweep.hit.body.index);
        array_push(world->sweeps.items, sweep);
    }
    return GRAZE_OK;
}
