/* The bodies that meet a region. Their bounds settle most of them, and the rest are tested together. */
#include "query/region.h"

#include "base/sort.h"
#include "narrow/pair.h"

enum { FEW_BODIES = 64, UNSETTLED = BATCH_CAPACITY };

typedef struct region_query {
    filtered_view bodies;
    const placed_shape *shape; /* NULL if the region is the box */
    graze_aabb box;
    /* Of a region that is a disc: the squares of its radius, less and more than rounding. */
    graze_vec2 center;
    float inner, outer;
    int32_t few_count, unsettled_count;
    int32_t few[FEW_BODIES + UNSETTLED + MAX_LANES]; /* the latest slots found; mostly that is all of them */
    uint32_t unsettled[UNSETTLED];
    shortlist many;
} region_query;

static bool handle_before(const void *a, const void *b)
{
    return ((const graze_body *)a)->index < ((const graze_body *)b)->index;
}

static void move_few_to_many(region_query *query)
{
    for (int32_t i = 0; i < query->few_count; i++) {
        graze_body body = store_handle(query->bodies.view->store, (uint32_t)query->few[i]);
        graze_shortlist_offer(&query->many, &body);
    }
    query->few_count = 0;
}

static void keep_slot_if(region_query *query, uint32_t slot, bool meets)
{
    query->few[query->few_count] = (int32_t)slot;
    query->few_count += meets;
}

static bool meets_shape(const region_query *query, uint32_t slot, const placed_shape *shape)
{
    placed_shape found = placed_through(query->bodies.filter, query->bodies.view->store, slot);
    return graze_placed_relation(&found, shape, GRAZE_TOUCHING) != GRAZE_SEPARATE;
}

static GRAZE_NOINLINE bool meets_box_as_shape(const region_query *query, uint32_t slot)
{
    local_shape local;
    polygon_set_box(local_start(&local), query->box);
    placed_storage storage;
    placed_shape box;
    graze_place(&local, &IDENTITY, &storage, &box);
    return meets_shape(query, slot, &box);
}

/* For a body whose bounds meet the box, which settles the box's own axes. */
static bool meets_box(const region_query *query, uint32_t slot)
{
    const shape_columns *shapes = &query->bodies.view->store->shapes;
    shape_class class = tag_class(shapes->tags[slot]);
    if (class == CLASS_CIRCLE) {
        const world_disc *disc = &shapes->discs[slot];
        return length_sign(span_of(disc->center, box_nearest_point(query->box, disc->center)),
                           (reach){disc->radius, 0, 0}) <= 0;
    }
    if (class >= CLASS_ROUNDED)
        return meets_box_as_shape(query, slot);
    const piece p = columns_piece(shapes, slot);
    const graze_vec2 corners[2] = {query->box.min, query->box.max};
    bool is_apart = false;
    graze_vec2 from = piece_point(&p, p.count - 1);
    for (int32_t i = 0; i < p.count; from = piece_point(&p, i++)) {
        graze_vec2 to = piece_point(&p, i);
        is_apart |= orient(from, to, (graze_vec2){corners[to.y < from.y].x, corners[to.x > from.x].y}) < 0;
    }
    return !is_apart;
}

/* The region and the bodies are copied side by side, for the kernels. The region comes last. */
typedef struct region_batches {
    world_hull hulls[UNSETTLED + 1];
    world_disc discs[UNSETTLED + 1];
    pair_result results[UNSETTLED];
    pair_batch by_class[CLASS_GENERAL];
} region_batches;

static GRAZE_NOINLINE void settle_in_lanes(region_query *query)
{
    const body_view *view = query->bodies.view;
    const shape_columns *shapes = &view->store->shapes;
    region_batches work;
    shape_class own = graze_write_record(&query->shape->whole, &work.discs[UNSETTLED], &work.hulls[UNSETTLED]);
    for (int class = 0; class < CLASS_GENERAL; class ++)
        work.by_class[class].count = 0;
    for (int32_t i = 0; i < query->unsettled_count; i++) {
        uint32_t slot = query->unsettled[i];
        shape_class class = tag_class(shapes->tags[slot]);
        if (class == CLASS_GENERAL) {
            work.results[i].info = UINT32_MAX;
            continue;
        }
        if (class == CLASS_CIRCLE)
            work.discs[i] = shapes->discs[slot];
        else
            work.hulls[i] = shapes->hulls[slot];
        batch_add(&work.by_class[class], UNSETTLED, (uint32_t)i, class < own, i);
    }
    for (int class = 0; class < CLASS_GENERAL; class ++) {
        pair_batch *batch = &work.by_class[class];
        if (batch->count > 0)
            view->kernels->narrow.batch(&(kernel_shapes){work.discs, work.hulls, NULL, NULL},
                                        batch_kind_of(own, (shape_class) class), batch, work.results);
        for (int32_t i = 0; i < batch->count; i++)
            work.results[batch->places[i] & ~PLACE_FLIPPED].info = UINT32_MAX;
    }
    for (int32_t i = 0; i < query->unsettled_count; i++)
        keep_slot_if(query, query->unsettled[i],
                     work.results[i].info == UINT32_MAX ? meets_shape(query, query->unsettled[i], query->shape)
                                                        : result_outcome(&work.results[i]) != OUTCOME_APART);
}

static void settle_bodies(region_query *query)
{
    const placed_shape *shape = query->shape;
    if (shape && placed_is_convex(shape) && !piece_is_general(&shape->whole) && query->unsettled_count > 1)
        settle_in_lanes(query);
    else
        for (int32_t i = 0; i < query->unsettled_count; i++)
            keep_slot_if(query, query->unsettled[i],
                         shape ? meets_shape(query, query->unsettled[i], shape)
                               : meets_box(query, query->unsettled[i]));
    query->unsettled_count = 0;
}

/* Which way a body goes is a coin toss, so this takes no branch on it. */
GRAZE_INLINE bool sort_out(region_query *query, uint32_t slot, bool must_meet, bool may_meet)
{
    const body_store *store = query->bodies.view->store;
    bool passes = body_passes(query->bodies.filter, store, slot);
    keep_slot_if(query, slot, passes & must_meet);
    query->unsettled[query->unsettled_count] = slot;
    query->unsettled_count += passes & may_meet & !must_meet;
    if (GRAZE_UNLIKELY(query->unsettled_count == UNSETTLED))
        settle_bodies(query);
    if (GRAZE_UNLIKELY(query->few_count >= FEW_BODIES))
        move_few_to_many(query);
    return true;
}

static graze_aabb without_margin(const region_query *query, uint32_t slot, graze_aabb filed)
{
    const body_store *store = query->bodies.view->store;
    return store_margins(store) ? store->shapes.bounds[slot] : filed;
}

/* Such a body reaches each side of its bounds. */
static bool is_convex_body(const region_query *query, uint32_t slot)
{
    return store_form(query->bodies.view->store, slot) != FORM_COMPOSITE;
}

static bool sort_out_by_bounds(void *context, uint32_t slot, graze_aabb filed)
{
    region_query *query = context;
    return sort_out(query, slot, box_meets(query->box, without_margin(query, slot, filed)), false);
}

/* A convex body meets a box that overlaps its bounds on one axis and spans them on the other. Strictly, since bounds
 * may have been rounded. */
static bool sort_out_by_box(void *context, uint32_t slot, graze_aabb filed)
{
    region_query *query = context;
    const graze_aabb box = query->box, bounds = without_margin(query, slot, filed);
    bool overlaps = (box.min.x < bounds.max.x) & (bounds.min.x < box.max.x) & (box.min.y < bounds.max.y) &
                    (bounds.min.y < box.max.y);
    bool spans = ((box.min.x < bounds.min.x) & (bounds.max.x < box.max.x)) |
                 ((box.min.y < bounds.min.y) & (bounds.max.y < box.max.y));
    return sort_out(query, slot, overlaps & spans & is_convex_body(query, slot), box_meets(box, bounds));
}

/* And it meets a disc that holds a whole side of them. */
static bool sort_out_by_disc(void *context, uint32_t slot, graze_aabb filed)
{
    region_query *query = context;
    const graze_aabb bounds = without_margin(query, slot, filed);
    graze_vec2 low = {bounds.min.x - query->center.x, bounds.min.y - query->center.y};
    graze_vec2 high = {bounds.max.x - query->center.x, bounds.max.y - query->center.y};
    graze_vec2 gap = box_nearest_point((graze_aabb){low, high}, (graze_vec2){0, 0});
    low = (graze_vec2){low.x * low.x, low.y * low.y};
    high = (graze_vec2){high.x * high.x, high.y * high.y};
    float side = min_float(min_float(low.x, high.x) + max_float(low.y, high.y),
                           max_float(low.x, high.x) + min_float(low.y, high.y));
    return sort_out(query, slot, (side < query->inner) & is_convex_body(query, slot),
                    gap.x * gap.x + gap.y * gap.y <= query->outer);
}

static bool sort_out_nothing(void *context, uint32_t slot, graze_aabb filed)
{
    (void)filed;
    return sort_out(context, slot, false, true);
}

/* Each goes straight to its rank, which takes no branches. */
static void write_few_in_order(region_query *query, graze_body *out, int32_t capacity)
{
    int32_t count = query->few_count, padded = (count + MAX_LANES - 1) & -MAX_LANES;
    for (int32_t i = 0; i < MAX_LANES; i++)
        query->few[count + i] = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (int32_t k = 0; k < padded; k++)
            rank += query->few[k] < query->few[i];
        if (rank < capacity)
            out[rank] = store_handle(query->bodies.view->store, (uint32_t)query->few[i]);
    }
}

static int32_t list_bodies(region_query *query, entry_visitor *sort_out_body, graze_body *out, int32_t capacity)
{
    query->few_count = query->unsettled_count = 0;
    query->many = (shortlist){out, sizeof *out, handle_before, capacity, 0};
    graze_search_box(query->bodies.view, query->bodies.filter, query->box, sort_out_body, query);
    settle_bodies(query);
    int32_t count = query->many.offered + query->few_count;
    if (query->many.offered == 0) {
        write_few_in_order(query, out, capacity);
    } else {
        move_few_to_many(query);
        graze_shortlist_finish(&query->many);
    }
    return count;
}

static void start_region(region_query *query, filtered_view bodies, const placed_shape *shape, graze_aabb box)
{
    query->bodies = bodies;
    query->shape = shape;
    query->box = box;
}

int32_t graze_bodies_in_bounds(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, NULL, box);
    return list_bodies(&query, sort_out_by_bounds, out, capacity);
}

int32_t graze_bodies_in_box(filtered_view bodies, graze_aabb box, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, NULL, box);
    return list_bodies(&query, sort_out_by_box, out, capacity);
}

int32_t graze_bodies_in_shape(filtered_view bodies, const placed_shape *shape, graze_body *out, int32_t capacity)
{
    region_query query;
    start_region(&query, bodies, shape, shape->whole.bounds);
    if (!placed_is_convex(shape) || shape->whole.count + shape->whole.extra_count > 1)
        return list_bodies(&query, sort_out_nothing, out, capacity);
    /* A side in the disc has been rounded once, and the squares cost the distance 3 roundings. */
    float radius = shape->whole.radius, slack = few_steps(box_magnitude(query.box)) + SHORTEST_EDGE;
    query.center = piece_point(&shape->whole, 0);
    query.inner = max_float(radius - slack, 0) * max_float(radius - slack, 0);
    query.outer = (radius + slack) * (radius + slack);
    return list_bodies(&query, sort_out_by_disc, out, capacity);
}
