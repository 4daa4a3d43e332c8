/* Searching the world for bodies that pass a filter. */
#ifndef GRAZE_SEARCH_H
#define GRAZE_SEARCH_H

#include "cast/impact.h"
#include "world/world.h"

#include <graze/query.h>

typedef struct query_filter {
    const graze_world *world;
    graze_filter filter;   /* here hit_sensors alone says whether sensors pass */
    graze_body self;       /* if set, only bodies that it could have contacts with pass */
    graze_body ignored[2]; /* more to leave out */
    bool lifts_riders;     /* leaves out those that stand on `self`: their own moves will carry them */
} query_filter;

/* Also makes the world ready to search. */
static inline query_filter query_filter_for_casts(graze_world *world, const graze_filter *filter)
{
    world_prepare_search(world);
    return (query_filter){.world = world, .filter = filter ? *filter : (graze_filter){0}};
}

static inline query_filter query_filter_for_queries(graze_world *world, const graze_filter *filter)
{
    query_filter s = query_filter_for_casts(world, filter);
    s.filter.hit_sensors = true;
    return s;
}

static inline bool is_slot_of(const body_store *store, graze_body body, uint32_t slot)
{
    return body.index == slot && body.generation == store->generations[slot];
}

static inline bool query_filter_passes(const query_filter *s, uint32_t proxy)
{
    const body_store *store = &s->world->store;
    uint32_t slot = proxy & PROXY_SLOT;
    if ((proxy & PROXY_SENSOR && !s->filter.hit_sensors) || is_slot_of(store, s->filter.skip, slot) ||
        is_slot_of(store, s->ignored[0], slot) || is_slot_of(store, s->ignored[1], slot))
        return false;
    if ((s->filter.ignore && !(store->records[slot].category & ~s->filter.ignore)) ||
        (s->filter.group && store->records[slot].group == s->filter.group))
        return false;
    const body_extra *extra = s->lifts_riders ? store_extra(store, slot) : NULL;
    if (extra && same_body(extra->ground_state.floor, s->self))
        return false;
    return !s->self.generation || (slot != s->self.index && store_may_meet(store, slot, s->self.index));
}

/* Returns false to stop. */
typedef bool body_visitor(void *context, graze_body body, const placed_shape *found);

/* Visits the bodies that pass and whose bounds the swept box meets. False if the visitor stopped it. */
bool graze_search_bodies(const query_filter *s, const swept_box *where, body_visitor *visit, void *context);

typedef struct body_impact {
    impact impact;
    graze_body body;
} body_impact;

/* The first thing that a placed shape runs into. */
body_impact graze_first_impact(const query_filter *s, const placed_shape *mover, graze_vec2 translation);

/* Nearest first, then one that started inside, then by index. */
static inline bool hit_comes_before(const graze_hit *a, const graze_hit *b)
{
    if (a->fraction != b->fraction)
        return a->fraction < b->fraction;
    return a->started_inside != b->started_inside ? a->started_inside : a->body.index < b->body.index;
}

#endif
