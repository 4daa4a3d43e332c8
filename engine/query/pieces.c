/* The pieces that meet a shape, through the same narrow phase as contacts. */
#include "query/region.h"

#include "base/sort.h"
#include "narrow/queue.h"

typedef struct piece_query {
    pair_queue queue;
    filtered_view bodies;
    const placed_shape *shape;
    pair_result deepest; /* of the latest piece, whose results are adjacent */
    shortlist list;
} piece_query;

static bool overlap_before(const void *a, const void *b)
{
    const graze_overlap *first = a, *second = b;
    return first->body.index != second->body.index ? first->body.index < second->body.index
                                                   : first->piece < second->piece;
}

static void list_deepest(piece_query *query)
{
    const body_store *store = query->bodies.view->store;
    const pair_result *result = &query->deepest;
    if (result_outcome(result) == OUTCOME_APART)
        return;
    uint32_t slot = result->names.a;
    const tilemap *map = store_tiles(store, slot);
    graze_overlap item;
    memset(&item, 0, sizeof item);
    item.body = store_handle(store, slot);
    item.piece = result->names.piece_a;
    item.tile = map ? map->ids[item.piece] : 0;
    item.flags = result_flags(result) | (store->shapes.tags[slot] & TAG_SENSOR ? GRAZE_CONTACT_SENSOR : 0u);
    result_to_manifold(result, &item.manifold);
    graze_shortlist_offer(&query->list, &item);
}

static bool take_piece_results(void *context, const pair_result *results, int32_t count)
{
    piece_query *query = context;
    for (const pair_result *result = results; result < results + count; result++) {
        if (result_outcome(result) == OUTCOME_APART)
            continue;
        bool is_new =
            result->names.a != query->deepest.names.a || result->names.piece_a != query->deepest.names.piece_a;
        if (is_new)
            list_deepest(query);
        if (is_new || result_outranks(result, &query->deepest))
            query->deepest = *result;
    }
    return true;
}

static bool queue_body(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    piece_query *query = context;
    const body_store *store = query->bodies.view->store;
    if (body_passes(query->bodies.filter, store, slot)) {
        placed_shape body = placed_through(query->bodies.filter, store, slot);
        graze_queue_shapes(&query->queue, &body, query->shape, pair_of_slots(slot, 0), 0);
    }
    return true;
}

int32_t graze_pieces_in_shape(filtered_view bodies, const placed_shape *shape, graze_overlap *out, int32_t capacity)
{
    piece_query query;
    query.bodies = bodies;
    query.shape = shape;
    query.deepest = (pair_result){.info = OUTCOME_APART};
    query.list = (shortlist){out, sizeof *out, overlap_before, capacity, 0};
    graze_queue_start(&query.queue, bodies.view->kernels->narrow, NULL, NULL, take_piece_results, &query);
    graze_search_box(bodies.view, bodies.filter, shape->whole.bounds, queue_body, &query);
    graze_queue_flush(&query.queue);
    list_deepest(&query);
    graze_shortlist_finish(&query.list);
    return query.list.offered;
}
