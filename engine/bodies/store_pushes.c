/* Which bodies are characters, and the pushes that wait for them. */
#include "bodies/store.h"

index_range graze_store_pushes_of(const body_store *store, uint32_t slot)
{
    index_range own = {0, array_count(store->pushes)};
    while (own.begin < own.end) {
        int32_t middle = (own.begin + own.end) / 2;
        if (store->pushes[middle].slot < slot)
            own.begin = middle + 1;
        else
            own.end = middle;
    }
    while (own.end < array_count(store->pushes) && store->pushes[own.end].slot == slot)
        own.end++;
    return own;
}

void graze_store_set_pushes(body_store *store, index_range old, const body_push *push)
{
    int32_t end = old.begin + (push ? 1 : 0), later = array_count(store->pushes) - old.end;
    if (end != old.end)
        memmove(store->pushes + end, store->pushes + old.end, (size_t)later * sizeof *push);
    if (push)
        store->pushes[old.begin] = *push;
    array_resize(store->pushes, end + later);
}

void graze_store_drop_pushes_of(body_store *store, uint32_t slot)
{
    graze_store_set_pushes(store, graze_store_pushes_of(store, slot), NULL);
}

void graze_store_drop_pushes_by(body_store *store, uint32_t solid)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < array_count(store->pushes); i++)
        if (store->pushes[i].solid.index != solid)
            store->pushes[kept++] = store->pushes[i];
    array_resize(store->pushes, kept);
}

void graze_store_drop_filtered_pushes(body_store *store)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < array_count(store->pushes); i++) {
        const body_push push = store->pushes[i];
        if (!store_has(store, push.solid) || masks_meet(&store->filters[push.slot], &store->filters[push.solid.index]))
            store->pushes[kept++] = push;
    }
    array_resize(store->pushes, kept);
}

void graze_store_set_character(body_store *store, uint32_t slot, bool is_character)
{
    if (is_character == !!(store->shapes.tags[slot] & TAG_CHARACTER))
        return;
    store_set_tag(store, slot, TAG_CHARACTER, is_character);
    store->totals.characters += is_character ? 1 : -1;
    words_put(store->characters.words, slot, false);
    if (is_character && store_is_enabled(store, slot))
        set_add(&store->characters, slot);
    if (!is_character)
        graze_store_drop_pushes_of(store, slot);
    store_note_state(store, slot);
}
