/* The update, and the lists that it publishes. */
#include "world/world.h"

static void publish_update(graze_world *world, int32_t awake_bodies)
{
    contact_list *contacts = &world->contacts;
    const contact_change change = contacts_change(contacts);
    if (world->options.track_events)
        graze_events_publish(&world->log, &world->store, &change);
    int32_t fresh_count = array_count(contacts->fresh);
    const body_view bodies = world_bodies(world);
    const pair_sorter sorter = sorter_for(&bodies, &world->jobs);
    graze_contacts_publish(contacts, &world->store.changed[AWAKE], &sorter);
    array_swap(world->sweeps.items, world->sweeps.fresh);
    graze_store_finish_update(&world->store);
    world->counters = (graze_counters){.grid_levels = graze_index_level_count(&world->index),
                                       .contacts = array_count(contacts->items),
                                       .candidate_pairs = contacts->candidate_pairs,
                                       .exact_fallbacks = contacts->exact_pairs,
                                       .awake_bodies = awake_bodies,
                                       .kept_contacts = array_count(contacts->items) - fresh_count};
}

/* The new homes of the lists that a game can see, where those have outgrown their own. */
typedef struct larger_lists {
    graze_contact *contacts;
    int32_t *previous;
    graze_event *events;
} larger_lists;

static graze_status reserve_larger_lists(graze_world *world, larger_lists *larger)
{
    const contact_list *contacts = &world->contacts;
    const int32_t count = contacts_next_count(contacts), events = events_next_count(&world->log);
    if (contacts->keeps_any)
        GRAZE_TRY(array_outgrow(&world->heap, larger->contacts, contacts->items, count, with_room_to_grow(count)));
    if (!world->options.track_events)
        return GRAZE_OK;
    const int32_t room = max_int(max_int(array_whole_capacity(contacts->items), array_capacity(contacts->fresh)),
                                 array_capacity(larger->contacts));
    GRAZE_TRY(array_outgrow(&world->heap, larger->previous, world->log.previous, room, room));
    return array_outgrow(&world->heap, larger->events, world->log.events, events, with_room_to_grow(events) + 64);
}

/* A game may hold pointers to the lists, so none moves unless all can. */
static graze_status make_room_to_publish(graze_world *world)
{
    memory *heap = &world->heap;
    larger_lists larger = {NULL, NULL, NULL};
    const graze_status status = reserve_larger_lists(world, &larger);
    if (status == GRAZE_OK) {
        array_move_in(heap, world->contacts.items, larger.contacts);
        array_move_in(heap, world->log.previous, larger.previous);
        array_move_in(heap, world->log.events, larger.events);
    } else {
        array_release(heap, larger.contacts);
        array_release(heap, larger.previous);
    }
    return status;
}

/* The poses were transformed as they came in. Until it publishes, nothing that a game can see changes. */
graze_status graze_world_update(graze_world *world)
{
    GRAZE_REQUIRE(world);
    body_store *store = &world->store;
    if (world->slot_room == 0)
        return GRAZE_OK;
    const index_setting filing = world_index_setting(world, &world->jobs);
    const contact_setting setting = world_contact_setting(world);
    if (array_count(store->tile_edits) > 0) {
        graze_index_prepare(&world->index, &filing);
        graze_wake_at_tiles(store, &setting.bodies);
    }
    int32_t awake_bodies = graze_set_count(&store->changed[AWAKE], store->enabled);
    GRAZE_TRY(graze_contacts_find(&world->contacts, &setting, &world->index, &filing));
    GRAZE_TRY(
        graze_sweeps_find(&world->sweeps, &setting, world->options.relative_sweeps ? &world->index.scratch : NULL));
    if (world->options.track_events) {
        const contact_change change = contacts_change(&world->contacts);
        GRAZE_TRY(graze_pairs_reserve_reversed(&world->contacts.pairs, &world->heap));
        GRAZE_TRY(graze_events_compare(&world->log, &world->heap, &change, &world->jobs));
    }
    GRAZE_TRY(make_room_to_publish(world));
    publish_update(world, awake_bodies);
    return GRAZE_OK;
}

graze_contacts graze_world_contacts(const graze_world *world)
{
    if (!world)
        return (graze_contacts){NULL, 0, NULL};
    return (graze_contacts){world->contacts.items, array_count(world->contacts.items),
                            world->options.track_events ? world->log.previous : NULL};
}

graze_events graze_world_events(const graze_world *world)
{
    if (!world || !world->log.events)
        return (graze_events){NULL, NULL, 0, 0};
    const event_log *log = &world->log;
    return (graze_events){log->events, log->events + log->began_count, log->began_count,
                          array_count(log->events) - log->began_count};
}

graze_sweeps graze_world_sweeps(const graze_world *world)
{
    return world ? (graze_sweeps){world->sweeps.items, array_count(world->sweeps.items)} : (graze_sweeps){NULL, 0};
}

graze_status graze_body_get_contacts(graze_world *world, graze_body body, graze_contact *out, int32_t capacity,
                                     int32_t *count)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_buffer(out, capacity));
    GRAZE_REQUIRE(count);
    if (!world->options.track_events)
        GRAZE_TRY(graze_pairs_reserve_reversed(&world->contacts.pairs, &world->heap));
    const body_view bodies = world_bodies(world);
    const pair_sorter sorter = sorter_for(&bodies, ON_THIS_THREAD);
    *count = graze_contacts_of(&world->contacts, body, out, capacity, &sorter);
    return GRAZE_OK;
}
