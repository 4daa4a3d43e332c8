/* The stages from the awake bodies to the edits of the list, and the room that they take. */
#include "contacts/contacts.h"

#include "contacts/candidates.h"

enum {
    PAIRS_A_CONTACT = 2, /* that there is room for; more candidates than that are culled as they come */
    BODIES_AN_AWAKE = 3, /* at least, for keeping the contacts of the rest to pay... */
    USUAL_LOAD = 16      /* ...or else more pairs and contacts than this for each that is awake */
};

/* As many as the store's sets have. */
static int32_t slot_room(const contact_setting *setting)
{
    return WORD_SLOTS * array_count(setting->bodies.store->enabled);
}

graze_status graze_contacts_reserve(contact_list *list, const contact_setting *setting, int32_t body_count,
                                    int32_t contact_count)
{
    memory *heap = setting->heap;
    GRAZE_TRY(graze_pairs_reserve(&list->pairs, heap, PAIRS_A_CONTACT * (contact_count + body_count)));
    GRAZE_TRY(graze_pairs_reserve_edits(&list->pairs, heap, slot_room(setting)));
    GRAZE_TRY(graze_neighbours_reserve(&list->neighbours, heap, body_count, list->pairs.room));
    GRAZE_TRY(array_reserve(heap, list->edits, max_int(list->pairs.room, contact_count) + 1));
    GRAZE_TRY(
        graze_collect_reserve(&list->items, sizeof *list->items, contact_count, setting->pages, heap, setting->jobs));
    return graze_collect_reserve(&list->fresh, sizeof *list->fresh, contact_count, setting->pages, heap, setting->jobs);
}

void graze_contacts_release(contact_list *list, memory *heap)
{
    graze_pairs_release(&list->pairs, heap);
    graze_neighbours_release(&list->neighbours, heap);
    array_release(heap, list->items);
    array_release(heap, list->fresh);
    array_release(heap, list->edits);
}

typedef struct tile_waking {
    body_store *store;
    uint32_t map;
} tile_waking;

static bool wake_at_map(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    const tile_waking *waking = context;
    if (slot != waking->map && filters_meet(&waking->store->filters[slot], &waking->store->filters[waking->map]))
        set_add(&waking->store->changed[AWAKE], slot);
    return true;
}

void graze_wake_at_tiles(body_store *store, const body_view *bodies)
{
    const body_filter any = filter_for(store, NULL, true);
    for (int32_t i = 0; i < array_count(store->tile_edits); i++)
        graze_search_box(bodies, &any, store->tile_edits[i].box, wake_at_map,
                         &(tile_waking){store, store->tile_edits[i].slot});
}

/* Every pair has one of these. */
static void wake_all_loose(body_store *store)
{
    for (int32_t word = 0; word < array_count(store->loose); word++)
        if (store->loose[word])
            set_add_word(&store->changed[AWAKE], word, store->loose[word]);
}

/* Once one in three is awake, testing the rest again costs less than sorting their contacts out, unless they have
 * many. */
static bool is_worth_keeping(const contact_list *list, const body_store *store)
{
    int64_t awake = graze_set_count(&store->changed[AWAKE], store->loose);
    if (awake == store->totals.loose)
        return false;
    return BODIES_AN_AWAKE * awake < store->totals.loose ||
           pairs_count(&list->pairs) + array_count(list->items) > USUAL_LOAD * awake;
}

static graze_status drop_awake_pairs(contact_list *list, const contact_setting *setting)
{
    const slot_set *awake = &setting->bodies.store->changed[AWAKE];
    const pair_sorter sorter = sorter_for(&setting->bodies, setting->jobs);
    GRAZE_TRY(graze_pairs_reserve_edits(&list->pairs, setting->heap, slot_room(setting)));
    graze_pairs_drop(&list->pairs, awake, &sorter);
    return GRAZE_OK;
}

static int32_t kept_pair_count(const contact_list *list)
{
    return list->keeps_any ? pairs_count(&list->pairs) - array_count(list->pairs.dropped) : 0;
}

/* OUT_OF_RANGE if there are more than `most`, together with those that are kept. */
static graze_status list_fresh_pairs(contact_list *list, const contact_setting *setting, int32_t first_level,
                                     int32_t most, bool culls)
{
    pair_list *pairs = &list->pairs;
    int32_t kept = kept_pair_count(list);
    candidate_search search = {setting->bodies,
                               setting->jobs,
                               first_level,
                               pairs->fresh,
                               pairs->room - kept,
                               max_int(most, pairs->room) - kept,
                               culls ? pairs->spare : NULL};
    candidate_tally tally = graze_find_candidates(&search);
    if (tally.listed > search.most)
        return GRAZE_ERROR_OUT_OF_RANGE;
    if (tally.listed > search.room) {
        array_resize(pairs->fresh, 0);
        GRAZE_TRY(graze_pairs_reserve(pairs, setting->heap, with_room_to_grow(kept + tally.listed)));
        search.out = pairs->fresh;
        search.cull_through = culls ? pairs->spare : NULL;
        search.room = pairs->room;
        graze_find_candidates(&search);
    }
    array_resize(pairs->fresh, tally.listed);
    const pair_sorter sorter = sorter_for(&setting->bodies, setting->jobs);
    graze_sort_pairs(pairs->fresh, pairs->spare, tally.listed, &sorter);
    list->candidate_pairs = kept + tally.found;
    return GRAZE_OK;
}

/* Past so many, candidates are culled as they come. 0 stands for the room that there is. */
static int32_t most_candidates(const contact_setting *setting)
{
    return setting->is_within_reserve ? 0 : PAIRS_A_CONTACT * setting->max_contacts;
}

/* If the reaches have too many pairs, it makes none. It leaves the awake bodies unfiled. */
static graze_status make_neighbour_list(contact_list *list, const contact_setting *setting, body_index *index,
                                        const index_setting *filing)
{
    body_store *store = filing->store;
    neighbour_list *neighbours = &list->neighbours;
    GRAZE_TRY(graze_neighbours_reserve(neighbours, setting->heap, store_slot_count(store), 0));
    graze_neighbours_reach(neighbours, store);
    const grid_source reaches = {neighbours->reaches, NULL, store->filters};
    int32_t first_level = graze_index_lift_once(index, filing, &store->changed[AWAKE], &reaches);
    graze_status status = list_fresh_pairs(list, setting, first_level, most_candidates(setting), false);
    if (status != GRAZE_OK)
        return status == GRAZE_ERROR_OUT_OF_RANGE ? GRAZE_OK : status;
    if (array_count(list->pairs.fresh) + MAX_LANES > array_capacity(neighbours->pairs)) {
        if (setting->is_within_reserve)
            return GRAZE_OK;
        GRAZE_TRY(graze_neighbours_reserve(neighbours, setting->heap, 0, list->pairs.room));
    }
    graze_neighbours_take(neighbours, store, list->pairs.fresh);
    return GRAZE_OK;
}

static graze_status find_fresh_pairs(contact_list *list, const contact_setting *setting, body_index *index,
                                     const index_setting *filing)
{
    body_store *store = filing->store;
    graze_status status = GRAZE_OK;
    list->keeps_any = is_worth_keeping(list, store);
    if (list->keeps_any) {
        neighbours_forget(&list->neighbours);
        status = drop_awake_pairs(list, setting);
    } else {
        wake_all_loose(store);
        if (graze_neighbours_would_pay(&list->neighbours, store, list->pairs.settled.pairs))
            status = make_neighbour_list(list, setting, index, filing);
    }
    /* Also an update that fails leaves the index fit to search. */
    const int32_t first_level = graze_index_lift(index, filing, &store->changed[AWAKE]);
    GRAZE_TRY(status);
    if (graze_neighbours_find_pairs(&list->neighbours, setting, store, &list->pairs)) {
        list->candidate_pairs = array_count(list->pairs.fresh);
        return GRAZE_OK;
    }
    status = list_fresh_pairs(list, setting, first_level, most_candidates(setting), false);
    if (status != GRAZE_ERROR_OUT_OF_RANGE)
        return status;
    list->keeps_any = false;
    wake_all_loose(store);
    GRAZE_TRY(graze_pairs_reserve(&list->pairs, setting->heap, store->totals.bodies));
    /* Pairs that only touch may be no contacts, and a world may have many more of those than its cap. */
    return list_fresh_pairs(list, setting, graze_index_lift(index, filing, &store->changed[AWAKE]),
                            setting->skip_touching ? GRAZE_MAX_CONTACTS : setting->max_contacts, true);
}

static graze_status plan_contact_edits(contact_list *list, const contact_setting *setting)
{
    memory *heap = setting->heap;
    int32_t old_count = array_count(list->items), fresh_count = array_count(list->fresh);
    if (!list->keeps_any) {
        GRAZE_TRY(array_reserve(heap, list->edits, 1));
        array_resize(list->edits, 0);
        array_push(list->edits, ((list_edit){{0, old_count}, {0, fresh_count}}));
        return GRAZE_OK;
    }
    const pair_list *pairs = &list->pairs;
    GRAZE_TRY(graze_pairs_reserve_edits(&list->pairs, heap, slot_room(setting)));
    int32_t edit_count = most_edits(max_int(old_count, pairs_count(pairs)), array_count(pairs->dropped),
                                    max_int(array_count(pairs->fresh), array_count(pairs->recent.pairs)));
    if (edit_count > array_capacity(list->edits))
        GRAZE_TRY(array_reserve(heap, list->edits, 2 * (size_t)edit_count + 64));
    graze_plan_contact_edits(list->edits, list->items, pairs->dropped, list->fresh);
    return contacts_next_count(list) > setting->max_contacts ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_OK;
}

graze_status graze_contacts_find(contact_list *list, const contact_setting *setting, body_index *index,
                                 const index_setting *filing)
{
    GRAZE_TRY(find_fresh_pairs(list, setting, index, filing));
    /* The two lists take turns, so this one catches up with the other's room. */
    array_resize(list->fresh, 0);
    if (!list->keeps_any && array_count(list->items) + WRITER_STEP > array_capacity(list->fresh))
        GRAZE_TRY(array_reserve(setting->heap, list->fresh, array_whole_capacity(list->items)));
    GRAZE_TRY(graze_find_manifolds(setting, list->pairs.fresh, &list->fresh, &list->exact_pairs));
    return plan_contact_edits(list, setting);
}

static uint64_t hash_contacts(const graze_contact *contacts, index_range range)
{
    uint64_t sum = 0;
    for (int32_t i = range.begin; i < range.end; i++)
        sum += hash_words(0, &contacts[i], sizeof *contacts);
    return sum;
}

void graze_contacts_publish(contact_list *list, const slot_set *awake, const pair_sorter *sorter)
{
    /* Nobody may ask for the hash again, so it is kept up only while that is cheap. */
    list->hash.is_known &= list->keeps_any && array_count(list->fresh) <= array_count(list->items) / 4;
    for (int32_t i = 0; list->hash.is_known && i < array_count(list->edits); i++)
        list->hash.sum +=
            hash_contacts(list->fresh, list->edits[i].fresh) - hash_contacts(list->items, list->edits[i].old);
    if (list->keeps_any) {
        graze_apply_contact_edits(list->edits, &list->items, list->fresh);
        graze_pairs_splice(&list->pairs, awake, list->edits, sorter);
    } else {
        array_swap(list->items, list->fresh);
        array_resize(list->fresh, 0);
        array_drop_headroom(list->fresh);
        graze_pairs_replace(&list->pairs);
    }
}

uint64_t graze_contacts_hash(contact_list *list)
{
    if (!list->hash.is_known)
        list->hash.sum = hash_contacts(list->items, (index_range){0, array_count(list->items)});
    list->hash.is_known = true;
    return list->hash.sum;
}
