/* Which bodies are at a place, and which are nearest to it. */
#include "base/sort.h"
#include "narrow/region.h"
#include "world/search.h"

typedef struct body_search {
    const query_filter *query_filter;
    body_visitor *visit;
    void *context;
} body_search;

static bool visit_if_passing(void *context, uint32_t proxy, graze_aabb box)
{
    (void)box;
    const body_search *search = context;
    if (!query_filter_passes(search->query_filter, proxy))
        return true;
    const body_store *store = &search->query_filter->world->store;
    placed_shape found;
    graze_body_placed(store, proxy & PROXY_SLOT, &found);
    return search->visit(search->context, store_handle(store, proxy & PROXY_SLOT), &found);
}

bool graze_search_bodies(const query_filter *s, const swept_box *where, body_visitor *visit, void *context)
{
    return graze_index_search(&s->world->index, &s->world->kernels, where, visit_if_passing,
                              &(body_search){s, visit, context});
}

typedef enum region_kind { REGION_SHAPE, REGION_BOX, REGION_BOUNDS } region_kind;

enum { FEW_BODIES = 64 };

typedef struct region_query {
    query_filter query_filter;
    region_kind kind;
    const placed_shape *region;
    int32_t few_count;
    int32_t few[FEW_BODIES]; /* the first slots found; mostly that is all of them */
    shortlist many;
} region_query;

static bool handle_before(const void *a, const void *b)
{
    return ((const graze_body *)a)->index < ((const graze_body *)b)->index;
}

/* A convex body reaches each side of its bounds, so it meets a box that overlaps those on one axis and spans
 * them on the other. Strictly, since bounds may have been rounded. */
static bool spans_bounds(graze_aabb box, graze_aabb bounds)
{
    bool overlaps = (box.min.x < bounds.max.x) & (bounds.min.x < box.max.x) & (box.min.y < bounds.max.y) &
                    (bounds.min.y < box.max.y);
    return overlaps & (((box.min.x < bounds.min.x) & (bounds.max.x < box.max.x)) |
                       ((box.min.y < bounds.min.y) & (bounds.max.y < box.max.y)));
}

static GRAZE_NOINLINE bool meets_region(const region_query *query, uint32_t slot)
{
    placed_shape found;
    graze_body_placed(&query->query_filter.world->store, slot, &found);
    if (query->kind == REGION_BOX && placed_is_convex(&found))
        return graze_piece_meets_box(&found.whole, query->region->whole.bounds);
    return graze_placed_relation(&found, query->region, GRAZE_TOUCHING) != GRAZE_SEPARATE;
}

static void move_few_to_many(region_query *query)
{
    for (int32_t i = 0; i < query->few_count; i++) {
        graze_body body = store_handle(&query->query_filter.world->store, (uint32_t)query->few[i]);
        graze_shortlist_offer(&query->many, &body);
    }
    query->few_count = 0;
}

static bool list_if_in_region(void *context, uint32_t proxy, graze_aabb bounds)
{
    region_query *query = context;
    if (!query_filter_passes(&query->query_filter, proxy))
        return true;
    bool certain = query->kind == REGION_BOUNDS || (query->kind == REGION_BOX && proxy_class(proxy) != CLASS_GENERAL &&
                                                    spans_bounds(query->region->whole.bounds, bounds));
    if (!certain && !meets_region(query, proxy & PROXY_SLOT))
        return true;
    if (query->few_count == FEW_BODIES)
        move_few_to_many(query);
    query->few[query->few_count++] = (int32_t)(proxy & PROXY_SLOT);
    return true;
}

/* Each goes straight to its rank, which takes no branches. */
static void write_few_in_order(region_query *query, graze_body *out, int32_t capacity)
{
    int32_t count = query->few_count, padded = (count + 7) & ~7;
    for (int32_t i = count; i < padded; i++)
        query->few[i] = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (int32_t k = 0; k < padded; k++)
            rank += query->few[k] < query->few[i];
        if (rank < capacity)
            out[rank] = store_handle(&query->query_filter.world->store, (uint32_t)query->few[i]);
    }
}

static graze_status query_region(graze_world *world, region_kind kind, const placed_shape *region,
                                 const graze_filter *filter, graze_body *out, int32_t capacity, int32_t *count)
{
    GRAZE_REQUIRE(world && count);
    GRAZE_TRY(check_buffer(out, capacity));
    region_query query;
    query.query_filter = query_filter_for_queries(world, filter), query.kind = kind, query.region = region,
    query.few_count = 0;
    query.many = (shortlist){out, sizeof *out, handle_before, capacity, 0};
    swept_box where = swept_box_at(region->whole.bounds);
    graze_index_search(&world->index, &world->kernels, &where, list_if_in_region, &query);
    *count = query.many.offered + query.few_count;
    if (query.many.offered == 0) {
        write_few_in_order(&query, out, capacity);
    } else {
        move_few_to_many(&query);
        graze_shortlist_finish(&query.many);
    }
    return GRAZE_OK;
}

static graze_status query_box(graze_world *world, region_kind kind, graze_aabb box, const graze_filter *filter,
                              graze_body *out, int32_t capacity, int32_t *count)
{
    GRAZE_TRY(check_point(box.min));
    GRAZE_TRY(check_point(box.max));
    GRAZE_REQUIRE(box_meets(box, box));
    placed_shape region;
    piece_set_box(placed_of_piece(&region), box);
    return query_region(world, kind, &region, filter, out, capacity, count);
}

graze_status graze_world_query_point(graze_world *world, graze_vec2 point, const graze_filter *filter, graze_body *out,
                                     int32_t capacity, int32_t *count)
{
    return query_box(world, REGION_BOX, box_at(point), filter, out, capacity, count);
}

graze_status graze_world_query_aabb(graze_world *world, graze_aabb box, const graze_filter *filter, graze_body *out,
                                    int32_t capacity, int32_t *count)
{
    return query_box(world, REGION_BOX, box, filter, out, capacity, count);
}

graze_status graze_world_query_bounds(graze_world *world, graze_aabb box, const graze_filter *filter, graze_body *out,
                                      int32_t capacity, int32_t *count)
{
    return query_box(world, REGION_BOUNDS, box, filter, out, capacity, count);
}

graze_status graze_world_query_shape(graze_world *world, graze_shape shape, graze_transform at,
                                     const graze_filter *filter, graze_body *out, int32_t capacity, int32_t *count)
{
    placed_shape region;
    GRAZE_TRY(graze_placed_from_shape(&shape, &at, &region));
    return query_region(world, REGION_SHAPE, &region, filter, out, capacity, count);
}

typedef struct nearest_query {
    query_filter query_filter;
    placed_shape point;
    graze_aabb searched; /* bodies that meet this have been seen */
    float range;         /* nothing further can make the list */
    shortlist list;
} nearest_query;

static bool nearer_before(const void *a, const void *b)
{
    const graze_nearest *first = a, *second = b;
    return first->distance != second->distance ? first->distance < second->distance
                                               : first->body.index < second->body.index;
}

/* With room for all rounding of the bounds and the distances. */
static graze_aabb within_range(graze_vec2 point, float range)
{
    return box_grow(box_at(point), min_float(range + few_steps(range + point_magnitude(point)), 1e30f));
}

static double distance_to_box(graze_vec2 point, graze_aabb box)
{
    return vec_length(vec_between(point, box_nearest_point(box, point)));
}

static bool list_if_near(void *context, uint32_t proxy, graze_aabb bounds)
{
    nearest_query *query = context;
    graze_vec2 point = query->point.whole.points[0];
    if (box_meets(bounds, query->searched) ||
        distance_to_box(point, bounds) > query->range + few_steps(query->range + point_magnitude(point)) ||
        !query_filter_passes(&query->query_filter, proxy))
        return true;
    const body_store *store = &query->query_filter.world->store;
    placed_shape found;
    graze_body_placed(store, proxy & PROXY_SLOT, &found);
    placed_gap nearest;
    if (!graze_placed_gap(&found, &query->point, query->range, &nearest))
        return true;
    graze_nearest item = {store_handle(store, proxy & PROXY_SLOT), nearest.piece_a,
                          nearest.gap.distance > 0 ? nearest.gap.point_a : point, nearest.gap.distance};
    graze_shortlist_offer(&query->list, &item);
    if (query->list.offered >= query->list.capacity)
        query->range = ((const graze_nearest *)query->list.items)->distance;
    return true;
}

/* Searches ever larger squares, until one holds the whole range or the whole world. */
graze_status graze_world_query_nearest(graze_world *world, graze_vec2 point, float max_distance,
                                       const graze_filter *filter, graze_nearest *out, int32_t capacity, int32_t *count)
{
    GRAZE_REQUIRE(world && count);
    GRAZE_TRY(check_buffer(out, capacity));
    GRAZE_TRY(check_point(point));
    GRAZE_TRY(check_range(max_distance));
    nearest_query query;
    query.query_filter = query_filter_for_queries(world, filter), query.searched = GRID_EMPTY_BOX,
    query.range = max_distance;
    query.list = (shortlist){out, sizeof *out, nearer_before, capacity, 0};
    piece_set_segment(placed_of_piece(&query.point), point, point, 0);

    graze_aabb all = graze_index_bounds(&world->index);
    float farthest = max_float(max_float(point.x - all.min.x, all.max.x - point.x),
                               max_float(point.y - all.min.y, all.max.y - point.y));
    float outside = point_magnitude(vec_round(vec_between(point, box_nearest_point(all, point)))), reached = -1;
    float onward = max_float(graze_index_spacing(&world->index, farthest), few_steps(point_magnitude(point) + outside));
    while (capacity > 0 && reached < min_float(query.range, farthest)) {
        reached = min_float(outside + onward, query.range), onward *= 2;
        swept_box where = swept_box_at(within_range(point, reached));
        graze_index_search(&world->index, &world->kernels, &where, list_if_near, &query);
        query.searched = where.box;
    }
    graze_shortlist_finish(&query.list);
    *count = min_int(query.list.offered, capacity);
    return GRAZE_OK;
}
