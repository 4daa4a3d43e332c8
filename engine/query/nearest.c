/* The bodies nearest to a shape. Each one that is found narrows the search. */
#include "query/region.h"

#include "base/sort.h"
#include "narrow/pair.h"

typedef struct nearest_query {
    filtered_view bodies;
    const placed_shape *shape;
    float most;   /* nothing further can make the list */
    double range; /* that, with room for all rounding of the bounds and the distances */
    shortlist list;
} nearest_query;

static bool nearer_before(const void *a, const void *b)
{
    const graze_nearest *first = a, *second = b;
    return first->distance != second->distance ? first->distance < second->distance
                                               : first->body.index < second->body.index;
}

static void narrow_to(nearest_query *query, float most)
{
    query->most = most;
    query->range = (double)most + few_steps(most + box_magnitude(query->shape->whole.bounds));
}

static bool list_if_near(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    nearest_query *query = context;
    const body_store *store = query->bodies.view->store;
    if (!body_passes(query->bodies.filter, store, slot))
        return true;
    placed_shape found = placed_through(query->bodies.filter, store, slot);
    placed_gap nearest;
    if (!graze_placed_gap(&found, query->shape, query->most, &nearest))
        return true;
    const piece *whole = &query->shape->whole;
    bool holds_point = nearest.gap.distance == 0 && piece_is_point(whole);
    graze_nearest item = {store_handle(store, slot), nearest.piece_a.index,
                          holds_point ? piece_point(whole, 0) : nearest.gap.point_a, nearest.gap.distance};
    graze_shortlist_offer(&query->list, &item);
    if (query->list.offered >= query->list.capacity)
        narrow_to(query, ((const graze_nearest *)query->list.items)->distance);
    return true;
}

int32_t graze_bodies_near(filtered_view bodies, const placed_shape *shape, float max_distance, graze_nearest *out,
                          int32_t capacity)
{
    if (capacity == 0)
        return 0;
    nearest_query query = {.bodies = bodies, .shape = shape, .list = {out, sizeof *out, nearer_before, capacity, 0}};
    narrow_to(&query, max_distance);
    graze_search_near(bodies.view, bodies.filter, shape->whole.bounds, &query.range, list_if_near, &query);
    graze_shortlist_finish(&query.list);
    return min_int(query.list.offered, capacity);
}
