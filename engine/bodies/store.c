/* Slots and extras: handing them out and taking them back. */
#include "bodies/store.h"

/* The columns that have one item a slot. */
#define EACH_SLOT_COLUMN(DO)                                                                                           \
    DO(shapes.poses)                                                                                                   \
    DO(shapes.sources)                                                                                                 \
    DO(shapes.traits)                                                                                                  \
    DO(shapes.tags)                                                                                                    \
    DO(shapes.bounds) DO(shapes.discs) DO(shapes.hulls) DO(generations) DO(filters) DO(margins) DO(records)

void graze_store_init(body_store *store)
{
    *store = (body_store){.free_slot = NO_INDEX};
    for (int i = 0; i < BLOCK_CLASSES; i++)
        store->free_blocks[i] = NO_INDEX;
}

void graze_store_release(body_store *store, memory *heap)
{
    for (int32_t i = 0; i < array_count(store->shapes.composites); i++)
        composite_release(&store->shapes.composites[i].parts, heap);
#define RELEASE_COLUMN(column) array_release(heap, store->column);
    EACH_SLOT_COLUMN(RELEASE_COLUMN)
    for (int kind = 0; kind < CHANGE_KINDS; kind++)
        graze_set_release(&store->changed[kind], heap);
    graze_set_release(&store->retired, heap);
    graze_set_release(&store->strays, heap);
    graze_set_release(&store->characters, heap);
    array_release(heap, store->enabled);
    array_release(heap, store->loose);
    array_release(heap, store->shapes.vertices);
    array_release(heap, store->shapes.composites);
    array_release(heap, store->free_composites);
    array_release(heap, store->extras);
    array_release(heap, store->pushes);
    array_release(heap, store->tile_edits);
}

graze_status graze_store_reserve_slots(body_store *store, memory *heap, int32_t count)
{
#define RESERVE_COLUMN(column) GRAZE_TRY(array_reserve(heap, store->column, count + MAX_LANES));
    EACH_SLOT_COLUMN(RESERVE_COLUMN)
    for (int kind = 0; kind < CHANGE_KINDS; kind++)
        GRAZE_TRY(graze_set_reserve(&store->changed[kind], heap, count));
    GRAZE_TRY(graze_set_reserve(&store->retired, heap, count));
    GRAZE_TRY(graze_set_reserve(&store->strays, heap, count));
    GRAZE_TRY(graze_set_reserve(&store->characters, heap, count));
    GRAZE_TRY(array_zeros(heap, store->enabled, words_for(count)));
    GRAZE_TRY(array_zeros(heap, store->loose, words_for(count)));
    GRAZE_TRY(array_reserve(heap, store->tile_edits, MAX_TILE_EDITS));
    return array_reserve(heap, store->pushes, most_pushes(count));
}

static void count_body(body_store *store, uint32_t slot, int32_t sign)
{
    const collision_filter *f = &store->filters[slot];
    uint32_t tag = store->shapes.tags[slot];
    struct store_totals *totals = &store->totals;
    totals->bodies += sign;
    totals->statics += f->is_static ? sign : 0;
    totals->loose += words_have(store->loose, slot) ? sign : 0;
    totals->filtered += f->category != PLAIN_FILTER.category || !filter_is_open(f) ? sign : 0;
    totals->with_margins += store->margins[slot] > 0 ? sign : 0;
    totals->fast += tag & TAG_FAST ? sign : 0;
    totals->tile_maps += store_tiles(store, slot) ? sign : 0;
    totals->characters += tag & TAG_CHARACTER ? sign : 0;
}

void graze_store_open(body_store *store, uint32_t slot)
{
    if (store_lives(store, slot))
        count_body(store, slot, -1);
    store->filters[slot].category = store_category(store, slot);
}

void graze_store_close(body_store *store, uint32_t slot)
{
    collision_filter *filter = &store->filters[slot];
    const tilemap *map = store_tiles(store, slot);
    if (map) {
        columns_composite(&store->shapes, slot)->category = filter->category;
        filter->category |= map->kinds.categories;
    }
    bool is_enabled = store_lives(store, slot) && !(store->shapes.tags[slot] & TAG_DISABLED);
    words_put(store->enabled, slot, is_enabled);
    words_put(store->loose, slot, is_enabled && !filter->is_static);
    words_put(store->characters.words, slot, false);
    if (is_enabled && store->shapes.tags[slot] & TAG_CHARACTER)
        set_add(&store->characters, slot);
    if (store_lives(store, slot))
        count_body(store, slot, 1);
    store->records[slot].hash = 0;
    store->edit_count++;
    set_add(&store->strays, slot);
    store_note_change(store, slot);
}

void graze_store_resize(body_store *store, int32_t slot_count)
{
    int32_t old = store_slot_count(store);
#define RESIZE_COLUMN(column)                                                                                          \
    array_resize(store->column, slot_count);                                                                           \
    if (slot_count > old)                                                                                              \
        memset(&store->column[old], 0, (size_t)(slot_count - old) * sizeof *store->column);
    EACH_SLOT_COLUMN(RESIZE_COLUMN)
    for (int32_t slot = old; slot < slot_count; slot++)
        store->records[slot].link = NO_INDEX;
}

uint32_t graze_store_add(body_store *store)
{
    if (store->free_slot == NO_INDEX) {
        store->free_slot = store_slot_count(store);
        graze_store_resize(store, store->free_slot + 1);
    }
    uint32_t slot = (uint32_t)store->free_slot;
    store->free_slot = store->records[slot].link;
    store->records[slot].link = NO_INDEX;
    store->generations[slot]++;
    return slot;
}

static void drop_extra(body_store *store, uint32_t slot)
{
    int32_t index = store->records[slot].link;
    body_extra last = array_pop(store->extras);
    store->extras[index] = last;
    store->records[last.slot].link = index;
    store->records[slot].link = NO_INDEX;
}

void graze_store_remove(body_store *store, memory *heap, uint32_t slot)
{
    body_record *record = &store->records[slot];
    graze_store_open(store, slot);
    if (store_extra(store, slot))
        drop_extra(store, slot);
    graze_store_drop_pushes_of(store, slot);
    graze_store_drop_shape(store, heap, slot);
    *record = (body_record){.retired_user_data =
                                set_contains(&store->retired, slot) ? record->retired_user_data : record->user_data,
                            .link = store->free_slot};
    set_add(&store->retired, slot);
    store->free_slot = (int32_t)slot;
    store->shapes.tags[slot] = 0;
    store->generations[slot]++;
    graze_store_close(store, slot);
}

body_extra *graze_store_add_extra(body_store *store, uint32_t slot)
{
    if (store->records[slot].link == NO_INDEX) {
        store->records[slot].link = array_count(store->extras);
        array_push(store->extras, ((body_extra){.slot = slot}));
    }
    return store_extra(store, slot);
}

void graze_store_trim_extra(body_store *store, uint32_t slot)
{
    const body_extra *extra = store_extra(store, slot);
    if (extra && !extra->has_up && !(store->shapes.tags[slot] & TAG_FAST))
        drop_extra(store, slot);
}

void graze_store_note_moves(body_store *store, const uint32_t *slots, int32_t count, bool ascend)
{
    for (int32_t i = 0; i < count;) {
        uint32_t word = slots[i] / WORD_SLOTS;
        uint64_t bits = 0;
        int32_t last = min_int(i + WORD_SLOTS - (int32_t)(slots[i] % WORD_SLOTS), count) - 1;
        if (ascend && slots[last] - slots[i] == (uint32_t)(last - i)) {
            bits = 2 * slot_bit(slots[last]) - slot_bit(slots[i]);
            i = last + 1;
        }
        for (; i < count && slots[i] / WORD_SLOTS == word; i++)
            bits |= slot_bit(slots[i]);
        store_note_word(store, (int32_t)word, bits);
    }
}

void graze_store_finish_update(body_store *store)
{
    const slot_set *awake = &store->changed[AWAKE];
    for (int32_t word = store->totals.fast > 0 ? set_next_word(awake, 0) : -1; word >= 0;
         word = set_next_word(awake, word + 1)) {
        for (uint64_t bits = awake->words[word]; bits; bits &= bits - 1) {
            uint32_t slot = slot_in_word(word, bits);
            if (store->shapes.tags[slot] & TAG_FAST)
                store_extra(store, slot)->swept_from = store->shapes.poses[slot];
        }
    }
    graze_set_clear(&store->changed[AWAKE]);
    graze_set_clear(&store->retired);
    array_resize(store->tile_edits, 0);
}
