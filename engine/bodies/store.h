/* The bodies, as columns by slot, and which of them have changed. A body's world vertices and bounds are always up to
 * date. */
#ifndef GRAZE_STORE_H
#define GRAZE_STORE_H

#include "backends/kernels.h"
#include "bodies/slot_set.h"

#include <graze/body.h>

/* The store's part of a slot's tag. */
#define TAG_SENSOR 0x02000000u
#define TAG_FAST 0x04000000u
#define TAG_DISABLED 0x08000000u
#define TAG_CHARACTER 0x10000000u /* it has moved and slid, so moving solids push it */

#define NO_SLOT UINT32_MAX
#define PLAIN_FILTER ((collision_filter){1, UINT64_MAX, 0, false})

enum { BLOCK_CLASSES = 8, NO_INDEX = -1, MAX_TILE_EDITS = 64 };

/* What a plain frame never reads. */
typedef struct body_record {
    uint64_t user_data;
    uint64_t retired_user_data; /* of the body that had this slot at the last update, if that is retired */
    uint64_t hash;              /* of all its state but the pose; 0 until that is asked for */
    int32_t link;               /* its extra; in a free slot, the next free one; or NO_INDEX */
    uint32_t teleports;         /* so far; a rider that knows fewer has lost this floor */
    float weight;
} body_record;

/* Shifting the origin checks only where bodies are now, so where they were may be a good many shifts further out. A
 * ride's anchor is within this too, both local and in the world. */
#define MAX_PAST_COORDINATE 1e12f

/* Where a character stands. */
typedef struct ground_state {
    graze_body floor;               /* zero if it has none */
    uint32_t teleports;             /* the floor's */
    graze_vec2 anchor, anchor_then; /* on the floor: local, and in world space after the last move */
    graze_rotation turn;            /* the floor's rotation then */
    graze_vec2 up;                  /* unit; this and the next are for moves that have none of their own */
    float floor_cosine;
} ground_state;

#define NO_GROUND ((ground_state){.floor = {0, 0}})

/* Where the anchor is with its floor at a transform. A floor that has been given a smaller shape may be scaled until
 * the anchor overflows, and then that stays behind. */
static inline graze_vec2 ground_anchor_at(const ground_state *ground, const graze_transform *at)
{
    const graze_vec2 anchor = transform_point(at, ground->anchor);
    const bool is_in_range = fabsf(anchor.x) <= MAX_PAST_COORDINATE && fabsf(anchor.y) <= MAX_PAST_COORDINATE;
    return is_in_range ? anchor : ground->anchor_then;
}

/* What only a few bodies need. */
typedef struct body_extra {
    uint32_t slot;
    bool has_up; /* it has moved with one, and keeps its extra for the next floor */
    shape_pose swept_from;
    ground_state ground;
} body_extra;

/* A solid that has moved into a character since its last move. */
typedef struct body_push {
    uint32_t slot; /* the character */
    graze_body solid;
    shape_pose from; /* the solid's, before it did */
} body_push;

/* Tiles that have changed since the last update. */
typedef struct tile_edit {
    uint32_t slot;
    graze_aabb box; /* in world space, around all that they can affect */
} tile_edit;

/* Each set has the slots that have changed since its own user last looked. */
typedef enum change_kind {
    AWAKE,    /* the update */
    UNFILED,  /* the index */
    UNHASHED, /* the digests */
    RESTLESS, /* separating a crowd */
    CHANGE_KINDS
} change_kind;

typedef struct body_store {
    shape_columns shapes;
    uint32_t *generations;     /* odd while the body lives */
    collision_filter *filters; /* a tile map's has the categories of its kinds too */
    float *margins;
    body_record *records;
    /* A bit for each slot. */
    uint64_t *enabled;
    uint64_t *loose; /* enabled, and not static */
    slot_set changed[CHANGE_KINDS];
    bool has_separated;  /* until then every body is restless */
    slot_set characters; /* it may have words in use that are empty */
    slot_set retired;    /* a body has been destroyed here since the last update */

    slot_set strays; /* of the neighbour list; every edit makes one */

    body_extra *extras;
    body_push *pushes; /* by slot, then by solid */
    tile_edit *tile_edits;
    int32_t *free_composites;
    int32_t free_blocks[BLOCK_CLASSES]; /* each free block starts with the next one's start */
    int32_t free_slot;
    /* While nothing else is unfiled, the union of the filters of the characters that have moved and slid. */
    bool only_movers_are_unfiled;
    collision_filter unfiled_movers;
    uint64_t edit_count; /* of anything but a pose */
    struct store_totals {
        int32_t bodies, statics, loose, filtered, with_margins, fast, characters, tile_maps;
    } totals;
} body_store;

static inline int32_t store_slot_count(const body_store *store)
{
    return array_count(store->generations);
}
static inline shape_form store_form(const body_store *store, uint32_t slot)
{
    return tag_form(store->shapes.tags[slot]);
}
static inline graze_body store_handle(const body_store *store, uint32_t slot)
{
    return (graze_body){slot, store->generations[slot]};
}
static inline bool same_body(graze_body a, graze_body b)
{
    return a.index == b.index && a.generation == b.generation;
}
static inline bool store_lives(const body_store *store, uint32_t slot)
{
    return store->generations[slot] & 1;
}

static inline bool store_has(const body_store *store, graze_body body)
{
    return body.index < (uint32_t)store_slot_count(store) && store->generations[body.index] == body.generation &&
           body.generation & 1;
}

static inline uint32_t store_slot_of(const body_store *store, graze_body body)
{
    return store_has(store, body) ? body.index : NO_SLOT;
}

static inline bool store_is_enabled(const body_store *store, uint32_t slot)
{
    return words_have(store->enabled, slot);
}

static inline void store_set_tag(body_store *store, uint32_t slot, uint32_t bit, bool is_set)
{
    store->shapes.tags[slot] = (store->shapes.tags[slot] & ~bit) | (is_set ? bit : 0);
}

/* Of a live body; NULL if it has none. */
static inline body_extra *store_extra(const body_store *store, uint32_t slot)
{
    return store->records[slot].link == NO_INDEX ? NULL : &store->extras[store->records[slot].link];
}

static inline bool store_has_floor(const body_store *store, const body_extra *extra)
{
    return extra && store_has(store, extra->ground.floor) &&
           store->records[extra->ground.floor.index].teleports == extra->ground.teleports;
}

/* NULL if it is none. */
static inline tilemap *store_tiles(const body_store *store, uint32_t slot)
{
    return store_form(store, slot) == FORM_COMPOSITE ? columns_composite(&store->shapes, slot)->parts.tiles : NULL;
}

/* As the game gave it. */
static inline uint64_t store_category(const body_store *store, uint32_t slot)
{
    return store_tiles(store, slot) ? columns_composite(&store->shapes, slot)->category : store->filters[slot].category;
}

/* NULL if all are 0. */
static inline const float *store_margins(const body_store *store)
{
    return store->totals.with_margins > 0 ? store->margins : NULL;
}

static inline grid_source store_grid_source(const body_store *store)
{
    return (grid_source){store->shapes.bounds, store_margins(store), store->filters};
}

/* A body, with only those of its pieces that another may meet. */
static inline placed_shape store_placed_for(const body_store *store, uint32_t slot, uint32_t other)
{
    return columns_placed(&store->shapes, slot, (piece_filter){.mask = store->filters[other].mask});
}

/* Whether there are unfiled bodies, but none that this filter meets. It may then search the index as it is. */
static inline bool store_hides_unfiled_from(const body_store *store, const collision_filter *filter)
{
    return store->only_movers_are_unfiled && store->changed[UNFILED].has_any &&
           !masks_meet(filter, &store->unfiled_movers);
}

static inline void store_note_word(body_store *store, int32_t word, uint64_t bits)
{
    store->only_movers_are_unfiled = false;
    for (int kind = 0; kind < CHANGE_KINDS; kind++)
        set_add_word(&store->changed[kind], word, bits);
}

static inline void store_note_change(body_store *store, uint32_t slot)
{
    store_note_word(store, (int32_t)(slot / WORD_SLOTS), slot_bit(slot));
}

/* For a change that no contact depends on. */
static inline void store_note_state(body_store *store, uint32_t slot)
{
    store->records[slot].hash = 0;
    set_add(&store->changed[UNHASHED], slot);
}

/* The most pushes that wait at once. It follows the slots alone, so that equal worlds run out alike. */
static inline int32_t most_pushes(int32_t slot_count)
{
    return 16 + slot_count;
}

/* ---- store.c: slots and extras. What adds anything needs its room reserved first, and then cannot fail. ---- */

void graze_store_init(body_store *store);
void graze_store_release(body_store *store, memory *heap);
graze_status graze_store_reserve_slots(body_store *store, memory *heap, int32_t count);

/* Call these around any change to a body but one of its transform. In between, its filter has its own category. */
void graze_store_open(body_store *store, uint32_t slot);
void graze_store_close(body_store *store, uint32_t slot);

/* New slots have never had a body, and are on no free list. Those that go are free, or have been emptied. */
void graze_store_resize(body_store *store, int32_t slot_count);
/* A live body, which is open and has no shape yet. */
uint32_t graze_store_add(body_store *store);
void graze_store_remove(body_store *store, memory *heap, uint32_t slot);

/* The body's extra, which is added if it has none. */
body_extra *graze_store_add_extra(body_store *store, uint32_t slot);
/* Takes it away if the body has no more use for it. */
void graze_store_trim_extra(body_store *store, uint32_t slot);

/* store_note_change for each. It is faster if they are known to ascend. */
void graze_store_note_moves(body_store *store, const uint32_t *slots, int32_t count, bool ascend);
/* Forgets what has changed since the update before. */
void graze_store_finish_update(body_store *store);

/* ---- store_pushes.c ---- */

/* A character is a body that moving solids push. One that ceases to be so loses the pushes that wait for it. */
void graze_store_set_character(body_store *store, uint32_t slot, bool is_character);

/* A character's pushes. */
index_range graze_store_pushes_of(const body_store *store, uint32_t slot);
/* Replaces a range of the pushes by one, or by none. */
void graze_store_set_pushes(body_store *store, index_range old, const body_push *push);
/* Those that wait for a character, and those that a solid has left for any. */
void graze_store_drop_pushes_of(body_store *store, uint32_t slot);
void graze_store_drop_pushes_by(body_store *store, uint32_t solid);
/* Those between two bodies that now ignore each other. The solid's later moves would lengthen them unseen. */
void graze_store_drop_filtered_pushes(body_store *store);

/* ---- store_shape.c ---- */

/* What some shapes will take. */
typedef struct shape_room {
    int32_t blocks[BLOCK_CLASSES];
    int32_t composites;
} shape_room;

/* `vertex_count` is of a form that has a block. */
void graze_room_add(shape_room *room, shape_form form, int32_t vertex_count);
graze_status graze_store_reserve_room(body_store *store, memory *heap, const shape_room *room);
graze_status graze_store_reserve_shape(body_store *store, memory *heap, const local_shape *local);

/* Replaces a body's shape. It retains a compound, and takes over a tile map. */
void graze_store_set_shape(body_store *store, memory *heap, uint32_t slot, const local_shape *local,
                           graze_transform at);
/* Leaves a point. */
void graze_store_drop_shape(body_store *store, memory *heap, uint32_t slot);

/* Whether a body's shape can take this transform. */
graze_status graze_store_check_transform(const body_store *store, uint32_t slot, const graze_transform *at);
void graze_store_set_transform(body_store *store, uint32_t slot, graze_transform at);

/* ---- store_tiles.c ---- */

/* For tiles that have changed. */
void graze_store_note_tiles(body_store *store, uint32_t slot, graze_tile_rect rect);

#endif
