/* Characters that ride side by side. Each takes its ride in its own move, so one that moves first must not meet the
 * others as walls. It works out where their rides will take them, and meets them there. */
#include "character/carry.h"
#include "character/displace.h"

/* Of characters that stand on each other. It also ends a ring of them. */
enum { MAX_STACK_HEIGHT = 16 };

/* The ride that a character has yet to take, with those of all that it stands on. */
typedef struct waiting_ride {
    uint32_t base; /* the slot of the lowest floor; its own if it has none */
    vec carry;
    bool passes; /* one of those floors is the body that was asked about */
} waiting_ride;

static waiting_ride ride_of(const body_store *store, uint32_t slot, uint32_t asked)
{
    waiting_ride ride = {slot, {0, 0}, false};
    for (int32_t i = 0; i < MAX_STACK_HEIGHT && store_has_floor(store, store_extra(store, ride.base)); i++) {
        const ground_state *ground = &store_extra(store, ride.base)->ground;
        ride.carry = vec_add(ride.carry, ground_carry(store, ground));
        ride.base = ground->floor.index;
        ride.passes |= ride.base == asked;
    }
    return ride;
}

typedef struct rider_search {
    mover *mover;
    uint32_t slot, base;
    bool is_waiting; /* for its own ride; else those that have had theirs are just obstacles */
    graze_aabb box;
} rider_search;

static bool note_rider(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    const rider_search *search = context;
    mover *m = search->mover;
    const body_store *store = m->view.store;
    if (!may_be_character(store, slot) || store_form(store, slot) == FORM_COMPOSITE ||
        !body_passes(&m->filter, store, slot) || !box_meets(store->shapes.bounds[slot], search->box))
        return true;
    m->has_seen_character = true;
    waiting_ride ride = ride_of(store, slot, NO_SLOT);
    if (ride.base != search->base || (vec_is_zero(ride.carry) && !search->is_waiting) ||
        ride_of(store, search->slot, slot).passes)
        return true;
    return graze_add_displaced(m, slot) != NULL;
}

/* The character, those within its reach, those within theirs, and so on. False if there are too many. */
static bool list_riders(mover *m, double travel)
{
    const body_store *store = m->view.store;
    const waiting_ride own = ride_of(store, m->filter.asker, NO_SLOT);
    rider_search search = {m, m->filter.asker, own.base, !vec_is_zero(own.carry), EMPTY_BOX};
    graze_add_displaced(m, search.slot);
    for (int32_t i = 0; i < m->displaced.count; i++) {
        uint32_t slot = m->displaced.items[i].slot;
        double margin = vec_length(ride_of(store, slot, NO_SLOT).carry) + (i == 0 ? travel : 0) + mover_skin(m);
        search.box = box_grow(store->shapes.bounds[slot], (float)margin);
        m->searched = box_union(m->searched, search.box);
        if (!graze_search_box(&m->view, &m->filter, search.box, note_rider, &search))
            return false;
    }
    return true;
}

/* As if it had taken its ride. */
static double place_along_ride(const mover *m, uint32_t slot, vec heading)
{
    const graze_aabb *bounds = &m->view.store->shapes.bounds[slot];
    vec center = vec_scale(vec_add(vec_of(bounds->min), vec_of(bounds->max)), 0.5);
    return vec_dot(vec_add(center, ride_of(m->view.store, slot, NO_SLOT).carry), heading);
}

/* The foremost first, so that each finds the room that those ahead of it have left. */
static void sort_riders(mover *m)
{
    displaced_body *riders = m->displaced.items;
    uint32_t lowest = NO_SLOT;
    for (int32_t i = 0; i < m->displaced.count; i++)
        if (riders[i].slot < lowest && !vec_is_zero(ride_of(m->view.store, riders[i].slot, NO_SLOT).carry))
            lowest = riders[i].slot;
    vec heading = ride_of(m->view.store, lowest, NO_SLOT).carry;
    for (int32_t i = 1; i < m->displaced.count; i++) {
        const displaced_body rider = riders[i];
        double place = place_along_ride(m, rider.slot, heading);
        int32_t hole = i;
        for (; hole > 0; hole--) {
            double other = place_along_ride(m, riders[hole - 1].slot, heading);
            if (other > place || (other == place && riders[hole - 1].slot < rider.slot))
                break;
            riders[hole] = riders[hole - 1];
        }
        riders[hole] = rider;
    }
}

bool graze_displace_riders(mover *m, floor_rule riding, double travel)
{
    const body_store *store = m->view.store;
    const uint32_t own = m->filter.asker;
    if (!list_riders(m, travel) || m->displaced.count == 1) {
        m->displaced.count = 0;
        return false;
    }
    sort_riders(m);
    const floor_rule walking = m->floors;
    m->floors = riding;

    displaced_body *const end = m->displaced.items + m->displaced.count;
    for (displaced_body *rider = m->displaced.items; rider < end; rider++) {
        const ground_state *ground = &store_extra(store, rider->slot)->ground;
        graze_load_displaced(m, rider, NULL);
        mover_set_scope(m, (mover_scope){NO_SLOT, ground->floor.index, {0, 0}});
        vec carry = rider->slot == own ? ground_carry(store, ground) : ride_of(store, rider->slot, NO_SLOT).carry;
        rider->position = graze_slide_displaced(m, carry, NULL);
        rider->is_placed = rider->is_carried = true;
    }
    for (displaced_body *rider = graze_find_displaced(m, own); rider < end; rider++)
        rider->is_placed = false;
    m->floors = walking;
    return true;
}
