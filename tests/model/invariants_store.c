/* The invariants of the store: its totals, its free lists and its sets. */
#include "world/world.h"

#include "invariants.h"

static const char *set_invariants(const slot_set *set)
{
    for (int32_t word = 0; word < array_count(set->words); word++)
        INVARIANT(set->words[word] == 0 || set_next_word(set, word) == word,
                  "a set has a slot that going through it would miss");
    return NULL;
}

static const char *body_invariants(const body_store *store, uint32_t slot)
{
    const uint32_t tag = store->shapes.tags[slot];
    const bool is_enabled = store_lives(store, slot) && !(tag & TAG_DISABLED);
    INVARIANT(words_have(store->enabled, slot) == is_enabled, "a slot's enabled bit is wrong");
    INVARIANT(words_have(store->loose, slot) == (is_enabled && !store->filters[slot].is_static),
              "a slot's loose bit is wrong");
    if (!store_lives(store, slot))
        return NULL;
    const int32_t link = store->records[slot].link;
    INVARIANT(link == NO_INDEX || (link < array_count(store->extras) && store->extras[link].slot == slot),
              "a body has the extra of another");
    INVARIANT(link != NO_INDEX || !(tag & TAG_FAST), "a fast body has no extra");
    if (tag_form(tag) == FORM_COMPOSITE)
        return NULL;
    const piece own = columns_piece(&store->shapes, slot);
    for (int32_t i = 0; i < own.count; i++)
        INVARIANT(box_holds(own.bounds, box_grow(box_at((graze_vec2){own.x[i], own.y[i]}), own.radius)),
                  "a body sticks out of its bounds");
    return NULL;
}

static const char *total_invariants(const body_store *store)
{
    struct store_totals due = {0};
    int32_t extras = 0;
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++) {
        if (!store_lives(store, slot))
            continue;
        const collision_filter *filter = &store->filters[slot];
        due.bodies++;
        due.statics += filter->is_static != 0;
        due.loose += words_have(store->loose, slot);
        due.filtered += filter->category != 1 || filter->mask != UINT64_MAX || filter->group != 0;
        due.with_margins += store->margins[slot] > 0;
        due.fast += (store->shapes.tags[slot] & TAG_FAST) != 0;
        due.characters += (store->shapes.tags[slot] & TAG_CHARACTER) != 0;
        due.tile_maps += store_tiles(store, slot) != NULL;
        extras += store->records[slot].link != NO_INDEX;
    }
    INVARIANT(memcmp(&due, &store->totals, sizeof due) == 0, "the store's totals are not those of its bodies");
    INVARIANT(extras == array_count(store->extras), "an extra has no body");
    return NULL;
}

static const char *free_slot_invariants(const body_store *store)
{
    int32_t left = store_slot_count(store) - store->totals.bodies;
    for (int32_t slot = store->free_slot; slot != NO_INDEX; slot = store->records[slot].link)
        INVARIANT(left-- > 0 && slot < store_slot_count(store) && !store_lives(store, (uint32_t)slot),
                  "the free slots have a loop, or a live body");
    INVARIANT(left == 0, "a free slot is on no list");
    return NULL;
}

static const char *free_shape_invariants(const body_store *store)
{
    int32_t floats = array_count(store->shapes.vertices), composites = array_count(store->shapes.composites);
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++) {
        shape_form form = store_form(store, slot);
        floats -= form_has_block(form) ? block_size(store->shapes.sources[slot].core.polygon.count) : 0;
        composites -= form == FORM_COMPOSITE;
    }
    for (int i = 0; i < BLOCK_CLASSES; i++)
        for (int32_t start = store->free_blocks[i]; start != NO_INDEX && floats >= 0; floats -= 8 << i)
            memcpy(&start, store->shapes.vertices + start, sizeof start);
    INVARIANT(floats == 0, "a block of vertices is lost, or is used twice");
    INVARIANT(composites == array_count(store->free_composites), "a composite's place is lost, or is used twice");
    return NULL;
}

const char *store_broken_invariant(const graze_world *world)
{
    const body_store *store = &world->store;
    for (int kind = 0; kind < CHANGE_KINDS; kind++)
        INVARIANTS_OF(set_invariants(&store->changed[kind]));
    INVARIANTS_OF(set_invariants(&store->retired));
    INVARIANTS_OF(set_invariants(&store->characters));
    for (int32_t slot = 0; slot < store_slot_count(store); slot++)
        INVARIANTS_OF(body_invariants(store, (uint32_t)slot));
    for (int32_t i = 1; i < array_count(store->pushes); i++)
        INVARIANT(store->pushes[i - 1].slot <= store->pushes[i].slot, "the pushes are out of order");
    INVARIANTS_OF(total_invariants(store));
    INVARIANTS_OF(free_slot_invariants(store));
    return free_shape_invariants(store);
}
