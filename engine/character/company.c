/* Riders and crates. */
#include "character/company.h"

#include "character/carry.h"
#include "character/land.h"

/* Of characters that stand on each other. It also ends a ring of them. */
enum { MAX_STACK_HEIGHT = 16 };

static struct displaced_body *find_displaced(mover *m, uint32_t slot)
{
    for (int32_t i = 0; i < m->displaced.count; i++)
        if (m->displaced.items[i].slot == slot)
            return &m->displaced.items[i];
    return NULL;
}

/* NULL if there is no room. */
static struct displaced_body *add_displaced(mover *m, uint32_t slot)
{
    struct displaced_body *body = find_displaced(m, slot);
    if (body || m->displaced.count == MAX_DISPLACED)
        return body;
    body = &m->displaced.items[m->displaced.count++];
    *body = (struct displaced_body){.slot = slot, .position = m->view.store->shapes.poses[slot].position};
    return body;
}

static void load_displaced(mover *m, const struct displaced_body *body, const graze_filter *filter)
{
    graze_transform at = columns_transform(&m->view.store->shapes, body->slot);
    at.position = body->position;
    graze_mover_load(m, body->slot, NULL, &at, filter);
}

/* Where a loaded body gets to. */
static graze_vec2 slide_displaced(mover *m, vec translation, graze_move_result *result)
{
    move_path path;
    path_start(&path, m->start.position);
    mover_expect(m, translation);
    graze_mover_slide(m, translation, &(slide_def){.path = &path, .result = result});
    return graze_mover_land(m, &path);
}

/* ---- Riders. ---- */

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
    return add_displaced(m, slot) != NULL;
}

/* The character, those within its reach, those within theirs, and so on. False if there are too many. */
static bool list_riders(mover *m, double travel)
{
    const body_store *store = m->view.store;
    const waiting_ride own = ride_of(store, m->filter.asker, NO_SLOT);
    rider_search search = {m, m->filter.asker, own.base, !vec_is_zero(own.carry), EMPTY_BOX};
    add_displaced(m, search.slot);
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
    struct displaced_body *riders = m->displaced.items;
    uint32_t lowest = NO_SLOT;
    for (int32_t i = 0; i < m->displaced.count; i++)
        if (riders[i].slot < lowest && !vec_is_zero(ride_of(m->view.store, riders[i].slot, NO_SLOT).carry))
            lowest = riders[i].slot;
    vec heading = ride_of(m->view.store, lowest, NO_SLOT).carry;
    for (int32_t i = 1; i < m->displaced.count; i++) {
        const struct displaced_body rider = riders[i];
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

bool graze_displace_riders(mover *m, footing riding, double travel)
{
    const body_store *store = m->view.store;
    const uint32_t own = m->filter.asker;
    if (!list_riders(m, travel) || m->displaced.count == 1) {
        m->displaced.count = 0;
        return false;
    }
    sort_riders(m);
    const footing walking = m->footing;
    m->footing = riding;

    struct displaced_body *const end = m->displaced.items + m->displaced.count;
    for (struct displaced_body *rider = m->displaced.items; rider < end; rider++) {
        const ground_state *ground = &store_extra(store, rider->slot)->ground;
        load_displaced(m, rider, NULL);
        mover_set_scope(m, (mover_scope){NO_SLOT, ground->floor.index, {0, 0}});
        vec carry = rider->slot == own ? ground_carry(store, ground) : ride_of(store, rider->slot, NO_SLOT).carry;
        rider->position = slide_displaced(m, carry, NULL);
        rider->is_placed = rider->is_carried = true;
    }
    for (struct displaced_body *rider = find_displaced(m, own); rider < end; rider++)
        rider->is_placed = false;
    m->footing = walking;
    return true;
}

/* ---- Crates. ---- */

/* A body that is to go some way, once those in that way have gone theirs. */
typedef struct shove {
    struct displaced_body *body;
    vec translation;
} shove;

static bool is_crate(const body_store *store, uint32_t slot, uint64_t categories)
{
    return store->filters[slot].category & categories && !store->filters[slot].is_static &&
           store_form(store, slot) != FORM_COMPOSITE;
}

/* The first crate that a slide has run into from the side, and has not been tried. It goes along the normal, or on a
 * floor across `up`, and a little further than it must, so that what shoves it does not meet it as a wall. */
static shove next_shove(mover *m, const graze_move_result *slid, vec translation, uint64_t categories)
{
    for (const graze_hit *hit = slid->hits; hit < slid->hits + slid->hit_count; hit++) {
        vec normal = vec_of(hit->normal), direction = vec_unit(across(vec_negate(normal), m->footing.up));
        double distance = vec_dot(translation, direction) * (1.0 - hit->fraction);
        if (!is_crate(m->view.store, hit->body.index, categories) || is_floor(m, normal) ||
            is_floor(m, vec_negate(normal)) || distance <= 0)
            continue;
        struct displaced_body *crate = add_displaced(m, hit->body.index);
        if (crate && !crate->is_tried) {
            crate->is_placed = crate->is_tried = true;
            return (shove){crate, vec_scale(direction, distance + mover_skin(m))};
        }
    }
    return (shove){NULL, {0, 0}};
}

void graze_displace_crates(mover *m, vec translation, const graze_filter *filter, uint64_t categories,
                           graze_move_result *result)
{
    shove stack[MAX_DISPLACED] = {{add_displaced(m, m->filter.asker), translation}};
    if (!stack[0].body)
        return;
    stack[0].body->position = vec_round(m->position);
    stack[0].body->is_placed = stack[0].body->is_tried = true;
    for (int32_t top = 0; top >= 0;) {
        struct displaced_body *body = stack[top].body;
        load_displaced(m, body, top == 0 ? filter : NULL);
        graze_move_result slid = {.hit_count = 0};
        bool can_move = top == 0 || graze_mover_is_free(m, body->position);
        graze_vec2 end = can_move ? slide_displaced(m, stack[top].translation, &slid) : body->position;
        shove next = next_shove(m, &slid, stack[top].translation, categories);
        if (next.body) {
            stack[++top] = next;
            continue;
        }
        if (top > 0 && !point_equal(end, body->position)) {
            body->position = end;
            body->is_shoved = true;
            result->shoved_count++;
            if (top == 1 && result->shoved_body.generation == 0)
                result->shoved_body = store_handle(m->view.store, body->slot);
        }
        top--;
    }
}
