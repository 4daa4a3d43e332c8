/* Keeping the grids in step with the bodies. Both are rebuilt when putting it off has cost as much as that
 * would, which keeps every pattern of changes within a small factor of the best schedule. */
#include "bodies/index.h"

/* Balances scanning the list in every query against rebuilding whenever it is full. */
static int32_t loose_capacity(int32_t slot_count)
{
    return min_int(slot_count, 16 + 8 * (int32_t)sqrt(slot_count));
}

graze_status graze_index_reserve(body_index *index, memory *heap, int32_t slot_count)
{
    GRAZE_TRY(graze_grid_reserve(&index->active, heap, slot_count));
    GRAZE_TRY(graze_grid_reserve(&index->loose, heap, loose_capacity(slot_count)));
    GRAZE_TRY(graze_grid_reserve_scratch(&index->scratch, heap, slot_count));
    GRAZE_TRY(array_reserve(heap, index->active_bits, (slot_count + 63) / 64));
    GRAZE_TRY(array_reserve(heap, index->members, slot_count + MAX_LANES));
    return array_reserve(heap, index->loose_places, slot_count);
}

void graze_index_release(body_index *index, memory *heap)
{
    graze_grid_release(&index->settled, heap);
    graze_grid_release(&index->active, heap);
    graze_grid_release(&index->loose, heap);
    graze_grid_release_scratch(&index->scratch, heap);
    array_release(heap, index->active_bits);
    array_release(heap, index->members);
    array_release(heap, index->loose_places);
}

/* The active grid is rebuilt by the next update anyway, so it is left behind. */
void graze_index_copy(body_index *to, const body_index *from)
{
    if (from->settled.count > 0)
        graze_grid_copy(&to->settled, &from->settled);
    else
        graze_grid_clear(&to->settled);
    array_copy(to->active_bits, from->active_bits);
    array_copy(to->loose_places, from->loose_places);
    to->totals = from->totals;
    to->members_known = false, to->stale = true;
}

static bool is_active(const body_index *index, uint32_t slot)
{
    return index->active_bits[slot / 64] >> slot % 64 & 1;
}

static void set_active(body_index *index, uint32_t slot, bool active)
{
    if (is_active(index, slot) == active)
        return;
    index->active_bits[slot / 64] ^= UINT64_C(1) << slot % 64;
    index->members_known = false;
}

static bool is_loose(const body_index *index, uint32_t slot)
{
    int32_t place = index->loose_places[slot];
    return place < index->loose.count && (index->loose.proxies[place] & PROXY_SLOT) == slot;
}

void graze_index_before_change(body_index *index, body_store *store, uint32_t slot)
{
    if (slot == (uint32_t)array_count(index->loose_places)) {
        array_push(index->loose_places, 0);
        if (slot % 64 == 0)
            array_push(index->active_bits, 0);
    }
    if (store->states[slot] & STATE_SETTLED) {
        store->states[slot] &= (uint8_t)~STATE_SETTLED;
        grid_set_box(&index->settled, store->records[slot].settled_entry, GRID_EMPTY_BOX);
        index->totals.struck_out++;
    }
    index->totals.moved_statics -= is_active(index, slot) && store->shapes.proxies[slot] & PROXY_STATIC;
}

void graze_index_after_change(body_index *index, const body_store *store, uint32_t slot)
{
    set_active(index, slot, store_is_enabled(store, slot));
    index->totals.moved_statics += is_active(index, slot) && store->shapes.proxies[slot] & PROXY_STATIC;
    graze_index_note_move(index, store, slot);
}

void graze_index_note_move(body_index *index, const body_store *store, uint32_t slot)
{
    if (index->stale)
        return;
    if (!is_loose(index, slot)) {
        index->stale = index->loose.count >= loose_capacity(store_slot_count(store));
        if (index->stale)
            return;
        index->loose_places[slot] = (uint16_t)index->loose.count;
    }
    graze_grid_list_put(&index->loose, index->loose_places[slot], store->shapes.proxies[slot],
                        is_active(index, slot) ? store->shapes.bounds[slot] : GRID_EMPTY_BOX);
}

static void build_from_members(body_index *index, grid *g, const index_setting *setting, const job_system *jobs)
{
    const shape_columns *shapes = &setting->store->shapes;
    grid_input input = {shapes->bounds, shapes->proxies, index->members, array_count(index->members),
                        setting->cell_size};
    graze_grid_build(g, &input, &index->scratch, &setting->kernels->build, jobs);
}

static void list_members(body_index *index)
{
    uint32_t *members = index->members;
    int32_t count = 0;
    for (int32_t word = 0; word < array_count(index->active_bits); word++)
        for (uint64_t bits = index->active_bits[word]; bits; bits &= bits - 1)
            members[count++] = (uint32_t)(64 * word + lowest_bit(bits));
    array_resize(members, count);
    index->members_known = true;
}

static void rebuild_active(body_index *index, const index_setting *setting, const job_system *jobs)
{
    if (!index->members_known)
        list_members(index);
    build_from_members(index, &index->active, setting, jobs);
    graze_grid_clear(&index->loose);
    index->stale = false, index->loose_debt = 0;
}

static void settle_static_bodies(body_index *index, const index_setting *setting)
{
    body_store *store = setting->store;
    array_resize(index->members, 0);
    for (uint32_t slot = 0; slot < (uint32_t)store_slot_count(store); slot++) {
        if (store->shapes.proxies[slot] & PROXY_STATIC && store_is_enabled(store, slot)) {
            array_push(index->members, slot);
            store->states[slot] |= STATE_SETTLED;
            set_active(index, slot, false);
        }
    }
    build_from_members(index, &index->settled, setting, setting->jobs);
    for (int32_t entry = 0; entry < index->settled.count; entry++)
        store->records[index->settled.proxies[entry] & PROXY_SLOT].settled_entry = entry;
    index->totals = (struct index_totals){0, 0, 0};
    index->members_known = false, index->stale = true;
}

/* In the cost of settling one body. */
static int64_t settle_rent(const body_index *index)
{
    return 2 * (int64_t)index->totals.moved_statics + index->totals.struck_out / 16;
}

void graze_index_refresh(body_index *index, const index_setting *setting)
{
    /* Many visitors on one spot would pair with each other, only to be dropped. */
    int64_t rent = settle_rent(index), worst = (int64_t)index->totals.moved_statics * index->totals.moved_statics / 16;
    int64_t price = setting->store->totals.static_count + store_slot_count(setting->store) / 16;
    if (rent > 0 && index->totals.settle_debt + rent + worst >= price)
        settle_static_bodies(index, setting);
    if (index->stale || index->loose.count > 0)
        rebuild_active(index, setting, setting->jobs);
}

void graze_index_age(body_index *index)
{
    index->totals.settle_debt += settle_rent(index);
}

/* A query stays on the thread that asked it. */
void graze_index_prepare(body_index *index, const index_setting *setting)
{
    if (index->loose.count > 0)
        index->loose_debt += index->loose.count;
    if (index->stale || index->loose_debt > 24 * ((int64_t)index->active.count + 128))
        rebuild_active(index, setting, &(job_system){.thread_count = 1});
}

typedef struct override_search {
    const body_index *index;
    entry_visitor *visit;
    void *context;
} override_search;

static bool visit_unless_loose(void *context, uint32_t proxy, graze_aabb box)
{
    const override_search *search = context;
    return is_loose(search->index, proxy & PROXY_SLOT) || search->visit(search->context, proxy, box);
}

static bool search_grid(const grid *g, const kernel_set *kernels, const swept_box *where, entry_visitor *visit,
                        void *context)
{
    if (g->count == 0)
        return true;
    return point_is_zero(where->translation)
               ? kernels->overlap(g, &where->box, visit, context)
               : kernels->sweep(g, &where->box, where->translation, &where->limit, visit, context);
}

bool graze_index_search(const body_index *index, const kernel_set *kernels, const swept_box *where,
                        entry_visitor *visit, void *context)
{
    if (!search_grid(&index->settled, kernels, where, visit, context))
        return false;
    if (index->loose.count == 0)
        return search_grid(&index->active, kernels, where, visit, context);
    return search_grid(&index->active, kernels, where, visit_unless_loose, &(override_search){index, visit, context}) &&
           search_grid(&index->loose, kernels, where, visit, context);
}

graze_aabb graze_index_bounds(const body_index *index)
{
    const grid *grids[] = {&index->settled, &index->active, &index->loose};
    graze_aabb bounds = GRID_EMPTY_BOX;
    for (int i = 0; i < 3; i++)
        for (int32_t level = 0; level < grids[i]->level_count; level++)
            bounds = box_union(bounds, grids[i]->levels[level].whole.bounds);
    return bounds;
}

float graze_index_spacing(const body_index *index, float most)
{
    const grid *fuller = index->settled.count > index->active.count ? &index->settled : &index->active;
    return fuller->level_count > 0 && fuller->levels[0].scale.x * most > 1 ? 1 / fuller->levels[0].scale.x : most;
}
