/* The grid gives bodies roughly in the order that the cast meets them, and each hit shortens the search. */
#include "query/body_cast.h"

#include "base/sort.h"

static void aim_cast(body_cast *cast, filtered_view bodies, graze_vec2 translation)
{
    cast->bodies = bodies;
    cast->around = graze_surroundings_in(&cast->bodies);
    cast->straight.mover = &cast->start;
    cast->straight.translation = translation;
    cast->straight.around = &cast->around;
    cast->straight.skips_inside = bodies.filter->skips_inside;
    cast->straight.local = NULL;
    cast->turns = cast->is_body = false;
    cast->path = (swept_box){cast->start.whole.bounds, translation, 1};
}

void graze_start_ray(body_cast *cast, filtered_view bodies, graze_ray ray)
{
    cast->start = placed_of_piece(piece_of_segment(ray.origin, ray.origin, 0, &cast->storage.point));
    aim_cast(cast, bodies, ray.translation);
}

void graze_start_cast(body_cast *cast, filtered_view bodies, const local_shape *local, const graze_motion *motion)
{
    graze_place(local, &motion->from, &cast->storage.shape, &cast->start);
    aim_cast(cast, bodies, motion->translation);
    cast->straight.local = local;
    cast->straight.from = motion->from;
    cast->moving = (moving_shape){.local = local, .motion = *motion};
    cast->turns = motion_turns(&cast->moving);
    if (cast->turns)
        cast->path = graze_motion_path(&cast->moving, cast->start.whole.bounds);
}

/* Whether the cast can hit a body. It leaves out those of its own pieces that cannot. */
GRAZE_INLINE bool aim_at_body(body_cast *cast, uint32_t slot)
{
    const body_store *store = cast->bodies.view->store;
    if (cast->is_body)
        cast->start.parts.filter.mask = cast->moving.filter.mask = store->filters[slot].mask;
    return body_passes(cast->bodies.filter, store, slot);
}

GRAZE_INLINE placed_shape target_of(const body_cast *cast, uint32_t slot)
{
    return placed_through(cast->bodies.filter, cast->bodies.view->store, slot);
}

static graze_hit hit_of_impact(const body_cast *cast, uint32_t slot, const placed_shape *target,
                               const shape_impact *found)
{
    graze_hit hit = graze_describe_impact(&cast->straight, target, found);
    hit.body = store_handle(cast->bodies.view->store, slot);
    return hit;
}

static GRAZE_NOINLINE graze_hit turning_hit_on(const body_cast *cast, uint32_t slot)
{
    const body_store *store = cast->bodies.view->store;
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    const moving_shape target = {
        &local, {.from = columns_transform(&store->shapes, slot)}, cast->bodies.filter->pieces};
    graze_hit hit =
        graze_motion_hit(&cast->moving, &target, (cast_rules){&cast->around, cast->straight.skips_inside}, 1);
    hit.body = hit.found ? store_handle(store, slot) : hit.body;
    return hit;
}

static bool search_along(body_cast *cast, entry_visitor *visit, void *context)
{
    return graze_search_path(cast->bodies.view, cast->bodies.filter, &cast->path, visit, context);
}

typedef struct first_search {
    body_cast *cast;
    uint32_t slot;
    shape_impact impact;
    graze_hit hit; /* of a cast that turns */
} first_search;

static bool keep_first_impact(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    first_search *first = context;
    body_cast *cast = first->cast;
    if (!aim_at_body(cast, slot))
        return true;
    const placed_shape target = target_of(cast, slot);
    shape_impact found = graze_cast_at(&cast->straight, &target, cast->path.limit);
    if (!found.impact.found)
        return true;
    int order = first->slot == NO_SLOT ? -1
                                       : hit_order(rank_of_impact(&cast->straight, &found.impact),
                                                   rank_of_impact(&cast->straight, &first->impact.impact));
    if (order < 0 || (order == 0 && slot < first->slot)) {
        first->slot = slot;
        first->impact = found;
        cast->path.limit = min_double(cast->path.limit, tie_limit(&found.impact));
    }
    return true;
}

static bool keep_first_turning_hit(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    first_search *first = context;
    graze_hit hit = aim_at_body(first->cast, slot) ? turning_hit_on(first->cast, slot) : no_hit();
    if (hit.found && (!first->hit.found || hit_before(&hit, &first->hit))) {
        first->hit = hit;
        first->cast->path.limit = hit.fraction;
    }
    return true;
}

graze_hit graze_first_hit(body_cast *cast)
{
    first_search first;
    first.cast = cast;
    first.slot = NO_SLOT;
    first.hit = no_hit();
    search_along(cast, cast->turns ? keep_first_turning_hit : keep_first_impact, &first);
    if (first.slot == NO_SLOT)
        return first.hit;
    const placed_shape target = target_of(cast, first.slot);
    return hit_of_impact(cast, first.slot, &target, &first.impact);
}

static bool is_missed(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    body_cast *cast = context;
    if (!aim_at_body(cast, slot))
        return true;
    const placed_shape target = target_of(cast, slot);
    return !graze_cast_at(&cast->straight, &target, 1).impact.found;
}

bool graze_hits_any(body_cast *cast)
{
    return !search_along(cast, is_missed, cast);
}

typedef struct hit_search {
    body_cast *cast;
    hit_choice choice;
    hit_visitor *visit;
    void *context;
    uint32_t slot;
    const placed_shape *target;
} hit_search;

static bool visit_impact(void *context, const shape_impact *found)
{
    const hit_search *search = context;
    graze_hit hit = hit_of_impact(search->cast, search->slot, search->target, found);
    return search->visit(search->context, &hit);
}

static bool visit_hits_on_body(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    hit_search search = *(const hit_search *)context;
    if (!aim_at_body(search.cast, slot))
        return true;
    if (search.cast->turns) {
        graze_hit hit = turning_hit_on(search.cast, slot);
        return !hit.found || search.visit(search.context, &hit);
    }
    const placed_shape target = target_of(search.cast, slot);
    search.slot = slot;
    search.target = &target;
    if (search.choice == EACH_ENTRY)
        return graze_cast_through(&search.cast->straight, &target, visit_impact, &search);
    shape_impact first = graze_cast_at(&search.cast->straight, &target, 1);
    return !first.impact.found || visit_impact(&search, &first);
}

bool graze_visit_hits(body_cast *cast, hit_choice choice, hit_visitor *visit, void *context)
{
    return search_along(cast, visit_hits_on_body, &(hit_search){cast, choice, visit, context, NO_SLOT, NULL});
}

typedef struct hit_list {
    shortlist hits;
    graze_vec2 translation;
} hit_list;

static graze_vec2 mirrored_point(const graze_hit *hit, graze_vec2 translation)
{
    return rank_at_place(0, false, hit->point, translation).place;
}

static bool shape_hit_before(const void *a, const void *b)
{
    return hit_before(a, b);
}

/* A ray's point is its place. While the hits are listed, their points are mirrored as places are. */
static bool ray_hit_before(const void *a, const void *b)
{
    const graze_hit *first = a, *second = b;
    int order = hit_order((hit_rank){first->fraction, first->started_inside, first->point},
                          (hit_rank){second->fraction, second->started_inside, second->point});
    return order != 0 ? order < 0 : hit_before(first, second);
}

static bool list_hit(void *context, const graze_hit *hit)
{
    hit_list *list = context;
    graze_hit listed = *hit;
    listed.point = mirrored_point(hit, list->translation);
    graze_shortlist_offer(&list->hits, &listed);
    return true;
}

int32_t graze_list_hits(body_cast *cast, hit_choice choice, graze_hit *out, int32_t capacity)
{
    hit_list list = {{out, sizeof *out, cast->straight.local ? shape_hit_before : ray_hit_before, capacity, 0},
                     cast->straight.translation};
    graze_visit_hits(cast, choice, list_hit, &list);
    graze_shortlist_finish(&list.hits);
    for (int32_t i = 0; i < min_int(list.hits.offered, capacity); i++)
        out[i].point = mirrored_point(&out[i], list.translation);
    return list.hits.offered;
}
