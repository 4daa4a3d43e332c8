/* Slots and extras: handing them out and taking them back. */
#include "bodies/store.h"

void graze_store_init(body_store *store)
{
    *store = (body_store){.totals.free_composite = NO_INDEX};
    for (int i = 0; i < BLOCK_CLASSES; i++)
        store->totals.free_blocks[i] = NO_INDEX;
}

void graze_store_release(body_store *store, memory *heap)
{
    for (int32_t i = 0; i < array_count(store->composites); i++)
        graze_composite_release(&store->composites[i].parts, heap);
#define RELEASE_COLUMN(column) array_release(heap, store->column);
    EACH_SLOT_COLUMN(RELEASE_COLUMN)
    array_release(heap, store->shapes.vertices);
    array_release(heap, store->free_slots);
    array_release(heap, store->extras);
    array_release(heap, store->composites);
}

/* Every slot has its place in the free list already, so that destroying never allocates. */
graze_status graze_store_reserve_slots(body_store *store, memory *heap, int32_t count)
{
#define RESERVE_COLUMN(column) GRAZE_TRY(array_reserve(heap, store->column, count));
    EACH_SLOT_COLUMN(RESERVE_COLUMN)
    return array_reserve(heap, store->free_slots, count);
}

uint32_t graze_store_add(body_store *store)
{
    if (array_count(store->free_slots) == 0) {
        int32_t fresh = store_slot_count(store);
#define EXTEND_COLUMN(column)                                                                                          \
    array_resize(store->column, fresh + 1), memset(&store->column[fresh], 0, sizeof *store->column);
        EACH_SLOT_COLUMN(EXTEND_COLUMN)
        array_push(store->free_slots, (uint32_t)fresh);
    }
    uint32_t slot = array_pop(store->free_slots);
    store->generations[slot]++;
    store->shapes.proxies[slot] = slot;
    body_record *record = &store->records[slot];
    *record =
        (body_record){.retired_user_data = record->retired_user_data, .born = store->totals.updates, .extra = NO_INDEX};
    store->totals.body_count++;
    return slot;
}

void graze_store_remove(body_store *store, memory *heap, uint32_t slot)
{
    body_record *record = &store->records[slot];
    if (record->born != store->totals.updates)
        record->retired_user_data = record->user_data;
    if (record->extra != NO_INDEX) {
        body_extra last = array_pop(store->extras);
        store->extras[record->extra] = last;
        store->records[last.slot].extra = record->extra;
        record->extra = NO_INDEX;
    }
    graze_store_drop_shape(store, heap, slot);
    store->states[slot] = 0;
    store->generations[slot]++;
    store->totals.body_count--;
    array_push(store->free_slots, slot);
}

body_extra *graze_store_add_extra(body_store *store, uint32_t slot)
{
    if (store->records[slot].extra == NO_INDEX) {
        store->records[slot].extra = array_count(store->extras);
        array_push(store->extras, ((body_extra){.slot = slot}));
    }
    return store_extra(store, slot);
}
