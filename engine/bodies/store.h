/* The bodies, as columns by slot. A body's world vertices and bounds are always up to date. */
#ifndef GRAZE_STORE_H
#define GRAZE_STORE_H

#include "backends/kernels.h"
#include "shapes/placed.h"

#include <graze/body.h>

enum {
    STATE_FORM = 7,    /* a shape_form */
    STATE_SETTLED = 8, /* filed in the grid of bodies at rest */
    STATE_DISABLED = 16,
    STATE_ONE_WAY = 32
};

enum { BLOCK_CLASSES = 8, NO_INDEX = -1 };

/* What a plain frame never reads. */
typedef struct body_record {
    uint64_t category, mask, user_data;
    uint64_t retired_user_data; /* of the body that had this slot at the last update, if it is gone */
    uint32_t group;
    uint32_t born; /* the count of updates when it was made */
    int32_t extra;
    int32_t settled_entry;
    float radius;       /* local, of a convex shape */
    uint32_t teleports; /* so far; a rider that knows fewer has lost this floor */
} body_record;

/* What only a few bodies need. */
typedef struct body_extra {
    uint32_t slot;
    uint32_t is_fast;
    shape_pose swept_from;
    graze_vec2 one_way;
    struct ground_state {
        graze_body floor;               /* zero if it has none */
        uint32_t teleports;             /* the floor's */
        graze_vec2 anchor, anchor_then; /* on the floor: local, and in world space after the last move */
        graze_rotation turn;            /* the floor's rotation then */
        float gap;                      /* above 0: it is in the air, this far over the floor */
    } ground_state;
} body_extra;

typedef struct composite_slot {
    composite parts; /* owned; all zero while the slot is free */
    int32_t next_free;
} composite_slot;

typedef struct body_store {
    shape_columns shapes;
    uint32_t *generations; /* odd while the body lives */
    uint8_t *states;
    body_record *records;
    uint32_t *free_slots;
    body_extra *extras;
    composite_slot *composites;
    struct store_totals {
        int32_t free_blocks[BLOCK_CLASSES]; /* each free block starts with the next one's start */
        int32_t free_composite;
        int32_t body_count, static_count, filtered_count;
        uint32_t updates;
    } totals;
} body_store;

/* The columns that have one item a slot. */
#define EACH_SLOT_COLUMN(DO)                                                                                           \
    DO(shapes.poses)                                                                                                   \
    DO(shapes.sources)                                                                                                 \
    DO(shapes.proxies) DO(shapes.bounds) DO(shapes.discs) DO(shapes.corners) DO(generations) DO(states) DO(records)

static inline int32_t store_slot_count(const body_store *store)
{
    return array_count(store->generations);
}
static inline shape_form store_form(const body_store *store, uint32_t slot)
{
    return (shape_form)(store->states[slot] & STATE_FORM);
}
static inline graze_body store_handle(const body_store *store, uint32_t slot)
{
    return (graze_body){slot, store->generations[slot]};
}
static inline bool same_body(graze_body a, graze_body b)
{
    return a.index == b.index && a.generation == b.generation;
}

static inline bool store_has(const body_store *store, graze_body body)
{
    return body.index < (uint32_t)store_slot_count(store) && store->generations[body.index] == body.generation &&
           body.generation & 1;
}

static inline bool store_is_enabled(const body_store *store, uint32_t slot)
{
    return store->generations[slot] & 1 && !(store->states[slot] & STATE_DISABLED);
}

/* NULL if it has none. */
static inline body_extra *store_extra(const body_store *store, uint32_t slot)
{
    return store->records[slot].extra == NO_INDEX ? NULL : &store->extras[store->records[slot].extra];
}

static inline bool store_has_floor(const body_store *store, const body_extra *extra)
{
    return extra && store_has(store, extra->ground_state.floor) &&
           store->records[extra->ground_state.floor.index].teleports == extra->ground_state.teleports;
}

static inline const composite *store_composite(const body_store *store, uint32_t slot)
{
    return &store->composites[store->shapes.sources[slot].core.polygon.start].parts;
}

/* By category, mask and group. */
static inline bool store_may_meet(const body_store *store, uint32_t a, uint32_t b)
{
    const body_record *first = &store->records[a], *second = &store->records[b];
    return first->category & second->mask && second->category & first->mask &&
           (first->group == 0 || first->group != second->group);
}

void graze_store_init(body_store *store);
void graze_store_release(body_store *store, memory *heap);
graze_status graze_store_reserve_slots(body_store *store, memory *heap, int32_t count);

/* ---- Each of these needs its room reserved first, and then cannot fail. ---- */

/* A live body that has no shape yet. */
uint32_t graze_store_add(body_store *store);
void graze_store_remove(body_store *store, memory *heap, uint32_t slot);
/* The body's extra, which is added if it has none. */
body_extra *graze_store_add_extra(body_store *store, uint32_t slot);

graze_status graze_store_reserve_shape(body_store *store, memory *heap, const placed_shape *local);
/* Replaces a body's shape. It retains a compound, and takes over a tile map. */
void graze_store_set_shape(body_store *store, memory *heap, uint32_t slot, const placed_shape *local,
                           graze_transform at);
void graze_store_drop_shape(body_store *store, memory *heap, uint32_t slot);
void graze_composite_release(const composite *parts, memory *heap);

/* Whether a body's shape can take this transform. */
graze_status graze_store_check_transform(const body_store *store, uint32_t slot, const graze_transform *at);
void graze_store_set_transform(body_store *store, uint32_t slot, graze_transform at);
/* Works out the world geometry of slots of one form from their poses. The list has MAX_LANES spare items. */
void graze_store_place(const body_store *store, shape_kernel *place, shape_form form, uint32_t *slots, int32_t count);

/* A body in local space. */
void graze_store_local(const body_store *store, uint32_t slot, placed_shape *out);
/* A body in world space. */
void graze_body_placed(const body_store *store, uint32_t slot, placed_shape *out);

#endif
