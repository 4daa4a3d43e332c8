/* A world's life, and its room. */
#include "world/world.h"

graze_world_def graze_default_world(void)
{
    return (graze_world_def){.thread_count = 1, .track_events = true};
}

static graze_status check_world_def(const graze_world_def *def)
{
    GRAZE_TRY(check_length(def->cell_size));
    GRAZE_REQUIRE(def->thread_count >= 0 && def->max_contacts >= 0 && (uint32_t)def->backend <= GRAZE_BACKEND_WASM);
    if (def->thread_count > GRAZE_MAX_THREADS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    return graze_backend_available(def->backend) ? GRAZE_OK : GRAZE_ERROR_UNSUPPORTED;
}

graze_status graze_world_create(const graze_world_def *def, graze_world **out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(graze_check_arithmetic());
    graze_world_def chosen = def ? *def : graze_default_world();
    GRAZE_TRY(check_world_def(&chosen));
    memory heap;
    GRAZE_TRY(graze_memory_init(&heap, &chosen.allocator));
    graze_world *world = graze_memory_allocate(&heap, sizeof *world);
    if (!world)
        return GRAZE_ERROR_OUT_OF_MEMORY;
    *world = (graze_world){.heap = heap,
                           .kernels = graze_kernels(chosen.backend),
                           .options = {chosen.cell_size, chosen.max_contacts, chosen.track_events, chosen.skip_touching,
                                       chosen.relative_sweeps}};
    graze_store_init(&world->store);
    graze_status status = graze_jobs_start(&world->jobs, &world->heap, chosen.thread_count, chosen.jobs);
    if (status == GRAZE_OK)
        *out = world;
    else
        graze_world_destroy(world);
    return status;
}

void graze_world_release_state(graze_world *world)
{
    memory *heap = &world->heap;
    graze_store_release(&world->store, heap);
    graze_index_release(&world->index, heap);
    graze_digests_release(&world->digests, heap);
    graze_contacts_release(&world->contacts, heap);
    graze_events_release(&world->log, heap);
    graze_sweeps_release(&world->sweeps, heap);
    graze_crowd_release(&world->crowd, heap);
    graze_pages_release(&world->pages, heap);
}

void graze_world_destroy(graze_world *world)
{
    if (!world)
        return;
    graze_jobs_stop(&world->jobs, &world->heap);
    graze_world_release_state(world);
    graze_memory_release(&world->heap, world, sizeof *world);
}

graze_status graze_world_reserve_slots(graze_world *world, int32_t count)
{
    if (count <= world->slot_room)
        return GRAZE_OK;
    if (count > GRAZE_MAX_BODIES)
        return GRAZE_ERROR_OUT_OF_RANGE;
    count = min_int(max_int(count, with_room_to_grow(world->slot_room)), GRAZE_MAX_BODIES);
    GRAZE_TRY(graze_store_reserve_slots(&world->store, &world->heap, count));
    GRAZE_TRY(graze_index_reserve(&world->index, &world->heap, count));
    GRAZE_TRY(graze_digests_reserve(&world->digests, &world->heap, count));
    world->slot_room = count;
    return GRAZE_OK;
}

static graze_status reserve_composites(graze_world *world, int32_t compounds, int32_t tile_maps)
{
    body_store *store = &world->store;
    /* A new shape has its room before the old one gives its own up. */
    GRAZE_TRY(array_reserve(&world->heap, store->shapes.composites, (size_t)compounds + (size_t)tile_maps + 1));
    return array_reserve(&world->heap, store->free_composites, array_capacity(store->shapes.composites));
}

graze_status graze_world_reserve_maps(graze_world *world, int32_t count)
{
    return count > 0 ? reserve_composites(world, world->reserved.compounds, count) : GRAZE_OK;
}

static graze_status reserve_bodies(graze_world *world, const graze_capacity *capacity)
{
    memory *heap = &world->heap;
    body_store *store = &world->store;
    GRAZE_TRY(graze_world_reserve_slots(world, capacity->bodies));
    /* A block has fewer than 8 floats a vertex. */
    GRAZE_TRY(
        array_reserve(heap, store->shapes.vertices,
                      capacity->vertices < INT32_MAX / 8 ? 8 * (size_t)capacity->vertices + MAX_LANES : SIZE_MAX));
    GRAZE_TRY(array_reserve(heap, store->extras, capacity->movers));
    return reserve_composites(world, capacity->compounds, store->totals.tile_maps);
}

static graze_status reserve_lists(graze_world *world, const graze_capacity *capacity)
{
    memory *heap = &world->heap;
    sweep_list *sweeps = &world->sweeps;
    const contact_setting setting = world_contact_setting(world);
    GRAZE_TRY(graze_contacts_reserve(&world->contacts, &setting, capacity->bodies, capacity->contacts));
    if (capacity->crowd > 0)
        GRAZE_TRY(graze_crowd_reserve(&world->crowd, &setting, capacity->crowd, capacity->contacts));
    GRAZE_TRY(graze_sweeps_reserve(sweeps, heap, capacity->movers, world->options.relative_sweeps));
    GRAZE_TRY(graze_collect_reserve(&sweeps->items, sizeof *sweeps->items, capacity->sweeps, &world->pages, heap,
                                    &world->jobs));
    GRAZE_TRY(graze_collect_reserve(&sweeps->fresh, sizeof *sweeps->fresh, capacity->sweeps, &world->pages, heap,
                                    &world->jobs));
    int32_t room = max_int(array_whole_capacity(world->contacts.items), array_capacity(world->contacts.fresh));
    return world->options.track_events ? graze_events_reserve(&world->log, heap, room, 2 * capacity->contacts)
                                       : GRAZE_OK;
}

graze_status graze_world_reserve(graze_world *world, const graze_capacity *capacity)
{
    GRAZE_REQUIRE(world && capacity);
    GRAZE_REQUIRE(capacity->bodies >= 0 && capacity->vertices >= 0 && capacity->contacts >= 0 &&
                  capacity->movers >= 0 && capacity->sweeps >= 0 && capacity->compounds >= 0 && capacity->crowd >= 0);
    if (capacity->contacts > GRAZE_MAX_CONTACTS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    GRAZE_TRY(reserve_bodies(world, capacity));
    GRAZE_TRY(reserve_lists(world, capacity));
    graze_capacity *most = &world->reserved;
    *most = (graze_capacity){max_int(most->bodies, capacity->bodies),     max_int(most->vertices, capacity->vertices),
                             max_int(most->contacts, capacity->contacts), max_int(most->movers, capacity->movers),
                             max_int(most->sweeps, capacity->sweeps),     max_int(most->compounds, capacity->compounds),
                             max_int(most->crowd, capacity->crowd)};
    return GRAZE_OK;
}

graze_counters graze_world_counters(const graze_world *world)
{
    if (!world)
        return (graze_counters){0};
    graze_counters counters = world->counters;
    counters.bodies = world->store.totals.bodies;
    counters.static_bodies = world->store.totals.statics;
    counters.bytes = world->heap.bytes;
    return counters;
}

graze_backend graze_world_backend(const graze_world *world)
{
    return world ? world->kernels.backend : GRAZE_BACKEND_AUTO;
}
