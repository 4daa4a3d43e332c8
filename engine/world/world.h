/* A world's parts, and what the files of the public interface share. */
#ifndef GRAZE_WORLD_WORLD_H
#define GRAZE_WORLD_WORLD_H

#include "bodies/digest.h"
#include "character/separate.h"
#include "contacts/contacts.h"
#include "contacts/sweeps.h"

typedef struct world_options {
    float cell_size;
    int32_t max_contacts;
    bool track_events, skip_touching, relative_sweeps;
} world_options;

struct graze_world {
    /* Its own, whatever is copied into it. */
    memory heap;
    kernel_set kernels;
    job_system jobs;
    page_pool pages;
    crowd_scratch crowd;
    graze_capacity reserved;
    spin_lock hashing; /* over the digests and the contacts' hash */
    int32_t slot_room; /* what the store, the index and the digests all have room for */

    world_options options;
    body_store store;
    body_index index;
    digest_tree digests;

    /* What the last update found. The next one works beside these, so that it can fail. */
    contact_list contacts;
    event_log log;
    sweep_list sweeps;
    graze_counters counters;
};

/* Frees all but its threads and itself. Loading then moves another world in, so no part may point into the struct. */
void graze_world_release_state(graze_world *world);

graze_status graze_world_reserve_slots(graze_world *world, int32_t count);
/* Room for so many tile maps, beside that which has been reserved for compounds. */
graze_status graze_world_reserve_maps(graze_world *world, int32_t count);

/* Makes a body of a local shape. It takes over a tile map only if it succeeds. */
graze_status graze_world_add_body(graze_world *world, const graze_body_def *def, local_shape *local, graze_body *out);
/* For a transform that has been checked. It pushes no character. */
void graze_world_place_body(graze_world *world, uint32_t slot, graze_transform at);
/* The same, as a move that pushes the characters in its way. */
void graze_world_move_body(graze_world *world, uint32_t slot, graze_transform at);

static inline index_setting world_index_setting(graze_world *world, const job_system *jobs)
{
    return (index_setting){&world->store, &world->kernels, jobs, world->options.cell_size};
}

/* It may be searched once the index has been prepared. */
static inline body_view world_bodies(const graze_world *world)
{
    return (body_view){&world->store, &world->index.grid, &world->kernels};
}

/* A query stays on the thread that asked it. */
static inline body_view world_prepare_search(graze_world *world)
{
    if (world->store.changed[UNFILED].has_any) {
        index_setting setting = world_index_setting(world, ON_THIS_THREAD);
        graze_index_prepare(&world->index, &setting);
    }
    return world_bodies(world);
}

static inline contact_setting world_contact_setting(graze_world *world)
{
    int32_t automatic = max_int(CONTACT_CAP_A_BODY * world->store.totals.bodies, LEAST_CONTACT_CAP);
    int32_t cap =
        min_int(world->options.max_contacts > 0 ? world->options.max_contacts : automatic, GRAZE_MAX_CONTACTS);
    bool is_within_reserve = world->store.totals.bodies <= world->reserved.bodies &&
                             array_count(world->contacts.items) <= world->reserved.contacts;
    return (contact_setting){world_bodies(world),          &world->heap,     &world->jobs, &world->pages, cap,
                             world->options.skip_touching, is_within_reserve};
}

static inline graze_status check_body(const graze_world *world, graze_body body)
{
    GRAZE_REQUIRE(world);
    return store_has(&world->store, body) ? GRAZE_OK : GRAZE_ERROR_STALE_BODY;
}

#endif
