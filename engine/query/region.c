/* The bodies that meet a region. Their bounds settle most of them, and the rest are tested together. */
#include "query/region.h"

#include "base/sort.h"
#include "narrow/pair.h"

enum { FEW_BODIES = 128 };

/* As a result's info: no batch has called this pair. */
#define INFO_UNCALLED UINT32_MAX

typedef struct region_query {
    region_finds finds; /* first, so that `take` can find the rest */
    filtered_view bodies;
    region_kind kind;
    const placed_shape *shape; /* NULL if the region is the box */
    grid_region region;
    int32_t few_count;
    uint32_t few[FEW_BODIES + REGION_FINDS + 2 * MAX_LANES]; /* the latest slots found; mostly that is all of them */
    shortlist many;
} region_query;

static bool handle_before(const void *a, const void *b)
{
    return ((const graze_body *)a)->index < ((const graze_body *)b)->index;
}

static void move_few_to_many(region_query *query)
{
    for (int32_t i = 0; i < query->few_count; i++) {
        graze_body body = store_handle(query->bodies.view->store, query->few[i]);
        graze_shortlist_offer(&query->many, &body);
    }
    query->few_count = 0;
}

static void keep_slot_if(region_query *query, uint32_t slot, bool meets)
{
    query->few[query->few_count] = slot;
    query->few_count += meets;
}

static GRAZE_NOINLINE bool meets_shape(const region_query *query, uint32_t slot, const placed_shape *shape)
{
    placed_shape found = placed_through(query->bodies.filter, query->bodies.view->store, slot);
    return graze_placed_relation(&found, shape, GRAZE_TOUCHING) != GRAZE_SEPARATE;
}

static GRAZE_NOINLINE bool meets_box_as_shape(const region_query *query, uint32_t slot)
{
    local_shape local;
    polygon_set_box(local_start(&local), query->region.box);
    placed_storage storage;
    placed_shape box;
    graze_place(&local, &IDENTITY, &storage, &box);
    return meets_shape(query, slot, &box);
}

GRAZE_INLINE bool meets_box(const region_query *query, uint32_t slot)
{
    const shape_columns *shapes = &query->bodies.view->store->shapes;
    const graze_aabb *box = &query->region.box;
    if (!tag_has_plain_core(shapes->tags[slot], 0))
        return meets_box_as_shape(query, slot);
    const piece_core core = columns_core(shapes, slot);
    if (core.count == 1) {
        graze_vec2 center = {core.x[0], core.y[0]};
        return length_sign(span_of(center, box_nearest_point(*box, center)), (reach){core.radius, 0, 0}) <= 0;
    }
    core_verdict verdict =
        core.radius > 0 ? CORE_UNCERTAIN : query->bodies.view->kernels->queries.meets_box(&core, box);
    return verdict == CORE_UNCERTAIN ? meets_box_as_shape(query, slot) : verdict == CORE_MEETS;
}

GRAZE_INLINE bool meets_disc(const region_query *query, uint32_t slot)
{
    const shape_columns *shapes = &query->bodies.view->store->shapes;
    if (!tag_has_plain_core(shapes->tags[slot], 0))
        return meets_shape(query, slot, query->shape);
    const piece_core core = columns_core(shapes, slot);
    float radius = query->shape->whole.radius;
    if (core.count == 1)
        return length_sign(span_of(query->region.center, (graze_vec2){core.x[0], core.y[0]}),
                           (reach){core.radius, radius, 0}) <= 0;
    core_verdict verdict = query->bodies.view->kernels->queries.meets_disc(&core, query->region.center, radius);
    return verdict == CORE_UNCERTAIN ? meets_shape(query, slot, query->shape) : verdict == CORE_MEETS;
}

/* The region and the bodies are copied side by side, for the kernels. The region comes last. */
typedef struct region_batches {
    world_hull hulls[BATCH_CAPACITY + 1];
    world_disc discs[BATCH_CAPACITY + 1];
    pair_result results[BATCH_CAPACITY];
    pair_batch by_class[CLASS_GENERAL];
} region_batches;

static GRAZE_NOINLINE void settle_in_lanes(region_query *query, const uint32_t *slots, int32_t count)
{
    const body_view *view = query->bodies.view;
    const shape_columns *shapes = &view->store->shapes;
    region_batches work;
    shape_class own =
        graze_write_record(&query->shape->whole, &work.discs[BATCH_CAPACITY], &work.hulls[BATCH_CAPACITY]);
    for (int other = 0; other < CLASS_GENERAL; other++)
        work.by_class[other].count = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        shape_class other = tag_class(shapes->tags[slot]);
        if (other == CLASS_GENERAL) {
            work.results[i].info = INFO_UNCALLED;
            continue;
        }
        if (other == CLASS_CIRCLE)
            work.discs[i] = shapes->discs[slot];
        else
            work.hulls[i] = shapes->hulls[slot];
        batch_add(&work.by_class[other], BATCH_CAPACITY, (uint32_t)i, other < own, i);
    }
    for (int other = 0; other < CLASS_GENERAL; other++) {
        pair_batch *batch = &work.by_class[other];
        if (batch->count > 0)
            view->kernels->narrow.batch(&(kernel_shapes){work.discs, work.hulls, NULL, NULL},
                                        batch_kind_of(own, (shape_class)other), batch, work.results);
        for (int32_t i = 0; i < batch->count; i++)
            work.results[batch->places[i] & ~PLACE_FLIPPED].info = INFO_UNCALLED;
    }
    for (int32_t i = 0; i < count; i++)
        keep_slot_if(query, slots[i],
                     work.results[i].info == INFO_UNCALLED ? meets_shape(query, slots[i], query->shape)
                                                           : result_outcome(&work.results[i]) != OUTCOME_APART);
}

static void settle_bodies(region_query *query, const uint32_t *slots, int32_t count)
{
    const placed_shape *shape = query->shape;
    if (query->kind == REGION_BOUNDS) {
        for (int32_t i = 0; i < count; i++)
            keep_slot_if(query, slots[i], true);
    } else if (query->kind == REGION_BOX) {
        for (int32_t i = 0; i < count; i++)
            keep_slot_if(query, slots[i], meets_box(query, slots[i]));
    } else if (query->kind == REGION_DISC) {
        for (int32_t i = 0; i < count; i++)
            keep_slot_if(query, slots[i], meets_disc(query, slots[i]));
    } else if (placed_is_convex(shape) && !piece_is_general(&shape->whole) && count > 1) {
        for (int32_t i = 0; i < count; i += BATCH_CAPACITY)
            settle_in_lanes(query, slots + i, min_int(count - i, BATCH_CAPACITY));
    } else {
        for (int32_t i = 0; i < count; i++)
            keep_slot_if(query, slots[i], meets_shape(query, slots[i], shape));
    }
}

/* Keeps those that pass the filter. They were filed with their margins, if they have any. */
static int32_t sift_slots(const region_query *query, uint32_t *slots, int32_t count)
{
    const body_store *store = query->bodies.view->store;
    const body_filter filter = *query->bodies.filter;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        slots[kept] = slot;
        kept += body_passes(&filter, store, slot) &&
                (!store_margins(store) || box_meets(query->region.box, store->shapes.bounds[slot]));
    }
    return kept;
}

static void take_finds(region_finds *finds)
{
    region_query *query = (region_query *)finds;
    const body_store *store = query->bodies.view->store;
    int32_t sure_count = finds->sure_count, unsure_count = finds->unsure_count, kept = query->few_count;
    if (!filter_passes_all(query->bodies.filter) || store_margins(store)) {
        sure_count = sift_slots(query, finds->sure, sure_count);
        unsure_count = sift_slots(query, finds->unsure, unsure_count);
    }
    for (int32_t i = 0; i < sure_count; i++) {
        uint32_t slot = finds->sure[i];
        if (GRAZE_UNLIKELY(store_form(store, slot) == FORM_COMPOSITE))
            finds->unsure[unsure_count++] = slot;
        else
            query->few[kept++] = slot;
    }
    query->few_count = kept;
    settle_bodies(query, finds->unsure, unsure_count);
    if (query->few_count >= FEW_BODIES)
        move_few_to_many(query);
}

static void write_few_in_order(region_query *query, graze_body *out, int32_t capacity)
{
    const body_view *view = query->bodies.view;
    uint32_t ranks[FEW_BODIES + MAX_LANES];
    view->kernels->queries.rank(query->few, query->few_count, ranks);
    const uint32_t *generations = view->store->generations;
    for (int32_t i = 0, count = query->few_count; i < count; i++)
        if (ranks[i] < (uint32_t)capacity)
            out[ranks[i]] = (graze_body){query->few[i], generations[query->few[i]]};
}

static int32_t list_bodies(region_query *query, graze_body *out, int32_t capacity)
{
    query->finds.sure_count = query->finds.unsure_count = query->few_count = 0;
    query->finds.take = take_finds;
    query->many = (shortlist){out, sizeof *out, handle_before, capacity, 0};
    /* With margins, no body need reach the sides of its box in the grid. */
    query->region.kind = store_margins(query->bodies.view->store) ? REGION_OTHER : query->kind;
    graze_search_region(query->bodies.view, query->bodies.filter, &query->region, &query->finds);
    take_finds(&query->finds);
    int32_t count = query->many.offered + query->few_count;
    if (query->many.offered == 0) {
        write_few_in_order(query, out, capacity);
    } else {
        move_few_to_many(query);
        graze_shortlist_finish(&query->many);
    }
    return count;
}

static void start_region(region_query *query, filtered_view bodies, region_kind kind, graze_aabb box)
{
    query->bodies = bodies;
    query->kind = kind;
    query->shape = NULL;
    query->region = (grid_region){.box = box};
}

int32_t graze_bodies_in_bounds(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, REGION_BOUNDS, box);
    return list_bodies(&query, out, capacity);
}

int32_t graze_bodies_in_box(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, REGION_BOX, box);
    return list_bodies(&query, out, capacity);
}

int32_t graze_bodies_in_shape(filtered_view bodies, const placed_shape *shape, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, placed_is_disc(shape) ? REGION_DISC : REGION_OTHER, shape->whole.bounds);
    query.shape = shape;
    if (query.kind == REGION_DISC)
        region_set_disc(&query.region, piece_point(&shape->whole, 0), shape->whole.radius);
    return list_bodies(&query, out, capacity);
}
