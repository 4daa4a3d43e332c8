/* Sweeping a block of bodies in stages: the grid for all the circles, then the filters, then their impacts, then their
 * hits. Each stage is a short loop with few branches, and fetches ahead what the next one needs. Whatever is unusual,
 * be that a body or just one pair, goes the way of any cast, which gives the same bits. */
#include "contacts/body_sweep.h"

typedef struct sweep_block {
    const body_view *bodies;
    const uint32_t *slots;
    list_writer *out;
    uint32_t left_over; /* a bit for each body that is still to be swept alone */
    disc_path discs[BLOCK_PATHS];
    body_sweep sweep; /* of the latest body that needed one */
} sweep_block;

static bool is_plain_circle(const shape_columns *shapes, uint32_t slot)
{
    uint32_t tag = shapes->tags[slot];
    return tag_form(tag) == FORM_CIRCLE && !(tag & TAG_ONE_WAY) && point_is_zero(shapes->sources[slot].core.box.min);
}

/* Returns a bit for each that is a circle. */
static uint32_t read_paths(sweep_block *block, int32_t count, path_block *paths, filter_summary *filters)
{
    const body_store *store = block->bodies->store;
    uint32_t circles = 0;
    if (count < BLOCK_PATHS)
        memset(paths, 0, sizeof *paths);
    *filters = summary_of(&store->filters[block->slots[0]]);
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = block->slots[i];
        graze_vec2 from = store_extra(store, slot)->swept_from.position;
        graze_vec2 step = vec_round(vec_between(from, store->shapes.poses[slot].position));
        block->discs[i] = disc_path_of(from, store->shapes.sources[slot].radius, step);
        paths->x[i] = from.x;
        paths->y[i] = from.y;
        paths->radius[i] = block->discs[i].radius;
        paths->step_x[i] = step.x;
        paths->step_y[i] = step.y;
        circles |= (uint32_t)is_plain_circle(&store->shapes, slot) << i;
        if (GRAZE_UNLIKELY(memcmp(&store->filters[slot], &store->filters[block->slots[0]], sizeof *store->filters) !=
                           0))
            summary_add(filters, &store->filters[slot]);
    }
    return circles;
}

static uint32_t place_of_find(uint32_t find)
{
    return find >> FIND_PATH_SHIFT;
}

static uint32_t slot_of_find(uint32_t find)
{
    return find & ((1u << FIND_PATH_SHIFT) - 1);
}

_Static_assert(GRAZE_MAX_BODIES <= 1 << FIND_PATH_SHIFT, "a slot fits below a place");

/* Each level's finds are in order, so often there is nothing to do. Else it is a counting sort. */
static void order_by_path(block_finds *finds)
{
    bool is_in_order = true;
    for (int32_t i = 1; i < finds->count; i++)
        is_in_order &= place_of_find(finds->pairs[i - 1]) <= place_of_find(finds->pairs[i]);
    if (is_in_order)
        return;
    uint32_t unsorted[BLOCK_FINDS];
    memcpy(unsorted, finds->pairs, (size_t)finds->count * sizeof *unsorted);
    uint16_t starts[BLOCK_PATHS + 1] = {0};
    for (int32_t i = 0; i < finds->count; i++)
        starts[place_of_find(unsorted[i]) + 1]++;
    for (int32_t i = 1; i < BLOCK_PATHS; i++)
        starts[i] = (uint16_t)(starts[i] + starts[i - 1]);
    for (int32_t i = 0; i < finds->count; i++)
        finds->pairs[starts[place_of_find(unsorted[i])]++] = unsorted[i];
}

static bool all_meet(const level_list *levels, const filter_summary *own)
{
    bool do_all = true;
    for (int32_t i = 0; i < levels->count; i++)
        do_all &= summaries_all_meet(&levels->grid->levels[levels->levels[i]].filters, own);
    return do_all;
}

/* `filters_pass` says that no filter need be looked at. */
static int32_t keep_those_that_may_meet(const sweep_block *block, uint32_t *pairs, int32_t count, bool filters_pass)
{
    const body_store *store = block->bodies->store;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t pair = pairs[i], place = place_of_find(pair), own = block->slots[place], other = slot_of_find(pair);
        GRAZE_PREFETCH(&store->shapes.tags[other]);
        GRAZE_PREFETCH(&store->shapes.hulls[other]);
        GRAZE_PREFETCH(&store->generations[other]);
        pairs[kept] = pair;
        kept += (filters_pass || filters_meet(&store->filters[own], &store->filters[other])) & (own != other) &
                !(block->left_over >> place & 1);
    }
    return kept;
}

static body_sweep *sweep_of(sweep_block *block, uint32_t place)
{
    if (block->sweep.slot != block->slots[place])
        graze_start_sweep(&block->sweep, block->bodies, block->slots[place], block->out);
    return &block->sweep;
}

/* `earlier` has a bit for each place whose turn has come. */
static GRAZE_NOINLINE bool sweep_left_overs(sweep_block *block, uint32_t earlier)
{
    for (uint32_t due = block->left_over & earlier; due; due &= due - 1) {
        body_sweep *sweep = sweep_of(block, (uint32_t)lowest_bit(due));
        if (!graze_visit_hits(&sweep->cast, FIRST_ON_EACH_BODY, graze_write_sweep, sweep))
            return false;
    }
    block->left_over &= ~earlier;
    return true;
}

/* `known` is its hit, or NULL. */
GRAZE_INLINE bool write_pair(sweep_block *block, uint32_t pair, const graze_hit *known)
{
    const body_store *store = block->bodies->store;
    uint32_t place = place_of_find(pair), other = slot_of_find(pair), earlier = (1u << place) - 1;
    if (GRAZE_UNLIKELY(block->left_over & earlier) && !sweep_left_overs(block, earlier))
        return false;
    graze_sweep *item = writer_room(block->out, sizeof *item);
    item->body = store_handle(store, block->slots[place]);
    if (GRAZE_UNLIKELY(!known))
        return writer_keep(block->out, graze_hit_on_body(&sweep_of(block, place)->cast, other, &item->hit));
    item->hit = *known;
    item->hit.body = store_handle(store, other);
    item->hit.piece = 0;
    return writer_keep(block->out, 1);
}

static bool sweep_pairs(sweep_block *block, const uint32_t *pairs, int32_t count)
{
    const shape_columns *shapes = &block->bodies->store->shapes;
    disc_cast casts[DISC_BATCH];
    uint64_t unusual = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = slot_of_find(pairs[i]);
        bool is_plain = tag_has_plain_core(shapes->tags[other], TAG_ONE_WAY);
        casts[i].path = &block->discs[place_of_find(pairs[i])];
        casts[i].target = is_plain ? columns_core(shapes, other) : (piece_core){.count = 0};
        unusual |= (uint64_t)!is_plain << i;
    }
    disc_verdicts verdicts = block->bodies->kernels->queries.disc_hits(casts, count);
    for (uint64_t left = verdicts.found | verdicts.uncertain | unusual; left; left &= left - 1) {
        int32_t i = lowest_bit(left);
        if (!write_pair(block, pairs[i], verdicts.found >> i & 1 ? &casts[i].hit : NULL))
            return false;
    }
    return true;
}

bool graze_sweep_block(const body_view *bodies, const uint32_t *slots, int32_t count, list_writer *out)
{
    sweep_block block;
    block.bodies = bodies;
    block.slots = slots;
    block.out = out;
    block.sweep.slot = NO_SLOT;
    path_block paths;
    filter_summary filters;
    block_finds finds;
    finds.given_up = ~read_paths(&block, count, &paths, &filters);
    finds.count = 0;
    level_list levels;
    list_levels(bodies->grid, &(body_filter){.has_masks = true, .has_own = true, .own = filters.any}, &levels);
    if (finds.given_up != UINT32_MAX)
        bodies->kernels->queries.sweep_block(&levels, &paths, &finds);
    block.left_over = finds.given_up & UINT32_MAX >> (BLOCK_PATHS - count);

    order_by_path(&finds);
    int32_t pair_count = keep_those_that_may_meet(&block, finds.pairs, finds.count, all_meet(&levels, &filters));
    for (int32_t i = 0; i < pair_count; i += DISC_BATCH)
        if (!sweep_pairs(&block, finds.pairs + i, min_int(pair_count - i, DISC_BATCH)))
            return false;
    return sweep_left_overs(&block, UINT32_MAX);
}
