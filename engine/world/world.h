/* A world's parts, and what the files of the public interface share. */
#ifndef GRAZE_WORLD_WORLD_H
#define GRAZE_WORLD_WORLD_H

#include "contacts/contacts.h"
#include "contacts/events.h"

struct graze_world {
    /* Its own, whatever is copied into it. */
    memory heap;
    kernel_set kernels;
    job_system jobs;
    int32_t slot_room; /* what the store and the index both have room for */

    struct world_options {
        float cell_size;
        int32_t max_contacts;
        bool track_events, skip_touching;
    } options;
    body_store store;
    body_index index;

    /* What the last update found. The next one works beside these, so that it can fail. */
    graze_contact *contacts;
    graze_sweep *sweeps;
    event_log log;
    graze_counters counters;
    contact_finder finder;
    graze_sweep *next_sweeps;
};

graze_status graze_world_reserve_slots(graze_world *world, int32_t count);

/* Makes a body of a local shape. It takes over a tile map only if it succeeds. */
graze_status graze_world_add_body(graze_world *world, const graze_body_def *def, const placed_shape *local,
                                  graze_body *out);
/* For a transform that has been checked. */
void graze_world_move_body(graze_world *world, uint32_t slot, graze_transform at);

/* Fills in next_sweeps. The index is up to date. */
graze_status graze_find_sweeps(graze_world *world);

static inline index_setting world_index_setting(graze_world *world)
{
    return (index_setting){&world->store, &world->kernels, &world->jobs, world->options.cell_size};
}

/* Call this before searching the index. */
static inline void world_prepare_search(graze_world *world)
{
    if (world->index.stale || world->index.loose.count > 0) {
        index_setting setting = world_index_setting(world);
        graze_index_prepare(&world->index, &setting);
    }
}

static inline graze_status check_body(const graze_world *world, graze_body body)
{
    GRAZE_REQUIRE(world);
    return store_has(&world->store, body) ? GRAZE_OK : GRAZE_ERROR_STALE_BODY;
}

#endif
