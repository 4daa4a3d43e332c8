/* The update, and the lists that it publishes. */
#include "world/world.h"

static int32_t contact_cap(const graze_world *world)
{
    int32_t automatic = max_int(8 * world->store.totals.body_count, 1 << 20);
    return min_int(world->options.max_contacts > 0 ? world->options.max_contacts : automatic, GRAZE_MAX_CONTACTS);
}

static graze_status refresh_grids(graze_world *world)
{
    if (world->store.totals.static_count > 0)
        GRAZE_TRY(graze_grid_reserve(&world->index.settled, &world->heap, world->store.totals.static_count));
    index_setting setting = world_index_setting(world);
    graze_index_refresh(&world->index, &setting);
    return GRAZE_OK;
}

static graze_status find_next_contacts(graze_world *world)
{
    contact_setting setting = {&world->store, &world->index,      &world->kernels,
                               &world->jobs,  contact_cap(world), world->options.skip_touching};
    array_resize(world->finder.found, 0);
    /* The two lists take turns, so this one catches up with the other's room. */
    if (contact_room(array_count(world->contacts)) > stbds_arrcap(world->finder.found))
        GRAZE_TRY(array_reserve(&world->heap, world->finder.found, stbds_arrcap(world->contacts)));
    return graze_find_contacts(&world->finder, &world->heap, &setting);
}

/* Nothing here can fail. */
static void publish_update(graze_world *world)
{
    graze_contact *contacts = world->contacts;
    world->contacts = world->finder.found, world->finder.found = contacts;
    graze_sweep *sweeps = world->sweeps;
    world->sweeps = world->next_sweeps, world->next_sweeps = sweeps;
    world->log.linked = world->options.track_events;
    world->counters =
        (graze_counters){.grid_levels = world->index.active.level_count + world->index.settled.level_count,
                         .contacts = array_count(world->contacts),
                         .candidate_pairs = world->finder.candidate_pairs,
                         .exact_fallbacks = world->finder.exact_fallbacks};

    body_store *store = &world->store;
    for (int32_t i = 0; i < array_count(store->extras); i++)
        if (store->extras[i].is_fast)
            store->extras[i].swept_from = store->shapes.poses[store->extras[i].slot];
    store->totals.updates++;
    graze_index_age(&world->index);
}

/* The transform stage has run already, when the poses came in. */
graze_status graze_world_update(graze_world *world)
{
    GRAZE_REQUIRE(world);
    GRAZE_TRY(refresh_grids(world));
    GRAZE_TRY(find_next_contacts(world));
    GRAZE_TRY(graze_find_sweeps(world));
    if (world->options.track_events)
        GRAZE_TRY(graze_events_advance(&world->log, &world->heap, &world->store, &world->jobs, world->finder.found));
    publish_update(world);
    return GRAZE_OK;
}

graze_contacts graze_world_contacts(const graze_world *world)
{
    return world ? (graze_contacts){world->contacts, array_count(world->contacts)} : (graze_contacts){NULL, 0};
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
    return world ? (graze_sweeps){world->sweeps, array_count(world->sweeps)} : (graze_sweeps){NULL, 0};
}

graze_status graze_body_get_contacts(graze_world *world, graze_body body, graze_contact *out, int32_t capacity,
                                     int32_t *count)
{
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_buffer(out, capacity));
    GRAZE_REQUIRE(count);
    if (!world->options.track_events)
        GRAZE_TRY(graze_events_link(&world->log, &world->heap, store_slot_count(&world->store), world->contacts));
    *count = graze_events_contacts_of(&world->log, world->contacts, body, out, capacity);
    return GRAZE_OK;
}
