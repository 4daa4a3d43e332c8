/* Keeping the tiers in step with the bodies. */
#include "bodies/index.h"

enum {
    TIER_RATIO = 4,       /* of a tier's bodies to all those above it, at least */
    BUILDS_A_SAMPLE = 16, /* of the same bodies' cell sizes */
    SHORT_LIST = 64
};

/* The rest is for entries that are struck out. */
static int32_t entry_room(int32_t slot_count)
{
    return slot_count + slot_count / 4 + SHORT_LIST;
}

graze_status graze_index_reserve(body_index *index, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(graze_grid_reserve(&index->grid, heap, entry_room(slot_count),
                                 min_int(entry_room(slot_count), GRID_MAX_LEVELS)));
    GRAZE_TRY(graze_grid_reserve_scratch(&index->scratch, heap, slot_count));
    GRAZE_TRY(graze_set_reserve(&index->newest.slots, heap, slot_count));
    /* The layers point into the members. */
    index->newest.edit_count = 0;
    GRAZE_TRY(array_reserve(heap, index->newest.members, slot_count + LAYER_PADDING));
    return array_zeros(heap, index->entries, slot_count);
}

void graze_index_release(body_index *index, memory *heap)
{
    graze_grid_release(&index->grid, heap);
    graze_grid_release_scratch(&index->scratch, heap);
    graze_set_release(&index->newest.slots, heap);
    array_release(heap, index->newest.members);
    array_release(heap, index->entries);
}

static int32_t first_entry_of_level(const grid *g, int32_t level)
{
    return level < array_count(g->levels) ? g->levels[level].first : g->count;
}

static int32_t tier_start(const body_index *index, int32_t tier)
{
    return first_entry_of_level(&index->grid, index->tier_levels[tier]);
}

static int32_t live_from_level(const grid *g, int32_t first)
{
    int32_t live = 0;
    for (int32_t level = first; level < array_count(g->levels); level++)
        live += g->levels[level].live;
    return live;
}

static void note_entries(body_index *index, int32_t first)
{
    for (int32_t entry = first; entry < index->grid.count; entry++)
        index->entries[index->grid.items[entry]] = entry;
}

static void know_all_entries(body_index *index)
{
    if (index->newest.is_on_top && !index->newest.has_entries)
        note_entries(index, tier_start(index, index->tier_count - 1));
    index->newest.has_entries = true;
}

/* NO_INDEX if it has none. */
static int32_t entry_of(const body_index *index, uint32_t slot)
{
    int32_t entry = index->entries[slot];
    return entry < index->grid.count && index->grid.items[entry] == slot && grid_is_live(&index->grid, entry)
               ? entry
               : NO_INDEX;
}

static void drop_tiers(body_index *index, int32_t first)
{
    graze_grid_truncate(&index->grid, index->tier_levels[first]);
    index->newest.is_on_top &= first == index->tier_count;
    index->tier_count = first;
}

/* Drops the tiers from `first` on and the short list, and adds their bodies but those of `leaving` to the homeless ones
 * in the scratch. Returns how many of those there are. */
static int32_t dissolve_tiers(body_index *index, int32_t first, const slot_set *leaving, int32_t homeless)
{
    const grid *g = &index->grid;
    for (int32_t entry = tier_start(index, first); entry < g->count; entry++)
        if (grid_is_live(g, entry) && !(leaving && set_contains(leaving, g->items[entry])))
            index->scratch.x[homeless++] = g->items[entry];
    drop_tiers(index, first);
    return homeless;
}

static void split_by_bit(const uint64_t *words, const uint32_t *slots, int32_t count, uint32_t *with, uint32_t *without)
{
    for (int32_t i = 0; i < count; i++) {
        if (words_have(words, slots[i]))
            *with++ = slots[i];
        else
            *without++ = slots[i];
    }
}

/* Takes the bodies from the scratch. */
static void sort_into_layers(body_index *index, const body_store *store, int32_t count)
{
    struct newest_tier *newest = &index->newest;
    if (store->totals.filtered > 0 || count <= GRID_LIST_SIZE) {
        graze_split_layers(&newest->layers, store->filters, &index->scratch, count, newest->members);
        return;
    }
    /* Only being static sets any apart, and one bit says that. */
    const uint32_t *slots = index->scratch.x;
    int32_t loose = store->totals.statics > 0 ? 0 : count;
    for (int32_t i = 0; store->totals.statics > 0 && i < count; i++)
        loose += words_have(store->loose, slots[i]);
    uint32_t *starts[2] = {newest->members, newest->members + loose + MAX_LANES};
    if (loose == 0 || loose == count)
        memcpy(starts[loose == 0], slots, (size_t)count * sizeof *slots);
    else
        split_by_bit(store->loose, slots, count, starts[0], starts[1]);
    newest->layers.count = 0;
    for (uint32_t is_static = 0; is_static < 2; is_static++) {
        collision_filter filter = PLAIN_FILTER;
        filter.is_static = is_static;
        const int32_t size = is_static ? count - loose : loose;
        if (size > 0)
            newest->layers.layers[newest->layers.count++] = (grid_layer){starts[is_static], size, summary_of(&filter)};
    }
}

static void build_tier(body_index *index, const index_setting *setting, grid_source source, cell_memory *cells)
{
    const grid_builder builder = {source, setting->cell_size, index->scratch, &setting->kernels->build, setting->jobs,
                                  cells};
    graze_grid_build(&index->grid, &builder, index->newest.layers.layers, index->newest.layers.count);
    index->tier_levels[++index->tier_count] = array_count(index->grid.levels);
}

/* The lowest tier that is too small for what lies above it or mostly struck out, or that leaves too little room. */
static int32_t first_tier_to_merge(const body_index *index, int32_t homeless, int32_t coming)
{
    const grid *g = &index->grid;
    int32_t first = index->tier_count, above = homeless;
    for (int32_t tier = first - 1; tier >= 0; tier--) {
        int32_t from_here = homeless + live_from_level(g, index->tier_levels[tier]), live = from_here - above;
        int32_t end = tier_start(index, tier + 1);
        bool lacks_room = end + above + coming > entry_room(array_count(index->entries)) ||
                          index->tier_levels[tier + 1] + 2 * GRID_BUILD_LEVELS + 1 > GRID_MAX_LEVELS;
        if (lacks_room || live < TIER_RATIO * above || 2 * live < end - tier_start(index, tier))
            first = tier;
        above = from_here;
    }
    return first;
}

/* Files the homeless bodies, and merges tiers until they are in proportion and have room for `coming` more. */
static void settle_tiers(body_index *index, const index_setting *setting, int32_t homeless, int32_t coming)
{
    homeless = dissolve_tiers(index, first_tier_to_merge(index, homeless, coming), NULL, homeless);
    if (homeless == 0)
        return;
    sort_into_layers(index, setting->store, homeless);
    build_tier(index, setting, store_grid_source(setting->store), NULL);
    note_entries(index, tier_start(index, index->tier_count - 1));
    index->newest.is_on_top = false;
}

static int32_t count_staying(const slot_set *tier, const slot_set *leaving)
{
    int32_t count = 0;
    EACH_WORD(word, tier)
    if (tier->words[word] & ~leaving->words[word])
        count += count_bits(tier->words[word] & ~leaving->words[word]);
    return count;
}

/* Returns how many other bodies have lost their entries too. */
static int32_t strike_out(body_index *index, const slot_set *slots)
{
    int32_t homeless = dissolve_tiers(index, index->tier_count, slots, 0);
    if (index->newest.is_on_top) {
        int32_t top = index->tier_count - 1, staying = count_staying(&index->newest.slots, slots);
        if (staying == 0)
            drop_tiers(index, top);
        else if (2 * staying < index->grid.count - tier_start(index, top))
            homeless = dissolve_tiers(index, top, slots, homeless);
    }
    know_all_entries(index);
    for (int32_t word = index->grid.count > 0 ? set_next_word(slots, 0) : -1; word >= 0;
         word = set_next_word(slots, word + 1)) {
        for (uint64_t bits = slots->words[word]; bits; bits &= bits - 1) {
            int32_t entry = entry_of(index, slot_in_word(word, bits));
            if (entry != NO_INDEX)
                graze_grid_strike(&index->grid, entry);
        }
    }
    return homeless;
}

static bool is_newest_tier(const body_index *index, const body_store *store, const slot_set *slots)
{
    const struct newest_tier *newest = &index->newest;
    if (!newest->is_on_top || newest->edit_count != store->edit_count ||
        tier_start(index, index->tier_count) < index->grid.count)
        return false;
    EACH_WORD(word, slots)
    if ((slots->words[word] & store->enabled[word]) != newest->slots.words[word])
        return false;
    return count_staying(&newest->slots, slots) == 0;
}

/* `slots` holds all that are unfiled. */
static void file_as_newest(body_index *index, const index_setting *setting, const slot_set *slots,
                           const grid_source *lifted)
{
    body_store *store = setting->store;
    struct newest_tier *newest = &index->newest;
    if (is_newest_tier(index, store, slots)) {
        if (!store->changed[UNFILED].has_any)
            return;
        drop_tiers(index, index->tier_count - 1);
    } else {
        int32_t count = graze_set_count(slots, store->enabled);
        settle_tiers(index, setting, strike_out(index, slots), count);
        graze_set_clear(&newest->slots);
        EACH_WORD(word, slots)
        set_add_word(&newest->slots, word, slots->words[word] & store->enabled[word]);
        sort_into_layers(index, store, graze_set_list(slots, store->enabled, index->scratch.x));
        newest->edit_count = store->edit_count;
        newest->builds = 0;
    }
    if (newest->builds++ % BUILDS_A_SAMPLE == 0)
        memset(&newest->cells, 0, sizeof newest->cells);
    build_tier(index, setting, lifted ? *lifted : store_grid_source(store), lifted ? NULL : &newest->cells);
    newest->is_on_top = true;
    newest->has_entries = false;
    graze_set_clear(&store->changed[UNFILED]);
}

static void file_few(body_index *index, const index_setting *setting)
{
    body_store *store = setting->store;
    grid *g = &index->grid;
    const grid_source source = store_grid_source(store);
    uint32_t slots[SHORT_LIST];
    int32_t count = graze_set_list(&store->changed[UNFILED], NULL, slots), left = 0;
    graze_set_clear(&store->changed[UNFILED]);
    know_all_entries(index);
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        int32_t entry = entry_of(index, slot);
        bool is_enabled = store_is_enabled(store, slot);
        if (entry != NO_INDEX && is_enabled &&
            graze_grid_try_move(g, entry, source_box(&source, slot), &store->filters[slot]))
            continue;
        if (entry != NO_INDEX)
            graze_grid_strike(g, entry);
        slots[left] = slot;
        left += is_enabled;
    }
    if (g->count - tier_start(index, index->tier_count) + left > SHORT_LIST ||
        g->count + left > entry_room(array_count(index->entries)))
        settle_tiers(index, setting, dissolve_tiers(index, index->tier_count, NULL, 0), SHORT_LIST);
    for (int32_t i = 0; i < left; i++) {
        index->entries[slots[i]] = g->count;
        graze_grid_append(g, tier_start(index, index->tier_count) == g->count, slots[i], source_box(&source, slots[i]),
                          &store->filters[slots[i]]);
    }
}

void graze_index_prepare(body_index *index, const index_setting *setting)
{
    const slot_set *unfiled = &setting->store->changed[UNFILED];
    if (graze_set_count(unfiled, NULL) > SHORT_LIST)
        file_as_newest(index, setting, unfiled, NULL);
    else if (unfiled->has_any)
        file_few(index, setting);
}

static bool set_holds(const slot_set *outer, const slot_set *inner)
{
    return count_staying(inner, outer) == 0;
}

int32_t graze_index_lift(body_index *index, const index_setting *setting, const slot_set *slots)
{
    if (!set_holds(slots, &setting->store->changed[UNFILED]))
        graze_index_prepare(index, setting);
    file_as_newest(index, setting, slots, NULL);
    return index->tier_levels[index->tier_count - 1];
}

int32_t graze_index_lift_once(body_index *index, const index_setting *setting, const slot_set *slots,
                              const grid_source *lifted)
{
    slot_set *unfiled = &setting->store->changed[UNFILED];
    if (!set_holds(slots, unfiled))
        graze_index_prepare(index, setting);
    graze_set_add_all(unfiled, slots);
    file_as_newest(index, setting, slots, lifted);
    graze_set_add_all(unfiled, slots);
    setting->store->only_movers_are_unfiled = false;
    return index->tier_levels[index->tier_count - 1];
}

int32_t graze_index_level_count(const body_index *index)
{
    int32_t count = 0;
    for (int32_t level = 0; level < array_count(index->grid.levels); level++)
        count += index->grid.levels[level].live > 0;
    return count;
}
