/* The grid gives bodies roughly in the order that the cast meets them, and each hit shortens the search. */
#include "query/body_cast.h"

#include "base/sort.h"

GRAZE_INLINE void aim_cast(body_cast *cast, filtered_view bodies, graze_vec2 translation)
{
    cast->bodies = bodies;
    cast->around = surroundings_in(&cast->bodies);
    cast->straight.mover = &cast->start;
    cast->straight.translation = translation;
    cast->straight.around = &cast->around;
    cast->straight.skips_inside = bodies.filter->skips_inside;
    cast->straight.local = NULL;
    cast->turns = cast->is_body = cast->is_disc = false;
    cast->path = swept_box_along(cast->start.whole.bounds, translation, 1);
    cast->path.is_ray = placed_is_convex(&cast->start) && piece_is_point(&cast->start.whole);
}

void graze_start_disc(body_cast *cast, filtered_view bodies, graze_vec2 center, float radius, graze_vec2 step)
{
    cast->storage.point = (segment_storage){{center.x}, {center.y}};
    cast->start.parts = (composite_view){.placed = NULL};
    cast->start.whole = (piece){.x = cast->storage.point.x,
                                .y = cast->storage.point.y,
                                .count = 1,
                                .radius = radius,
                                .bounds = box_grow(box_at(center), radius)};
    aim_cast(cast, bodies, step);
    cast->is_disc = true;
    cast->disc = disc_path_of(center, radius, step);
}

void graze_start_cast(body_cast *cast, filtered_view bodies, const local_shape *local, const graze_motion *motion)
{
    const graze_transform *from = &motion->from;
    if (local_is_circle(local)) {
        graze_start_disc(cast, bodies, from->position, local->polygon.radius * fabsf(from->scale.x),
                         motion->translation);
    } else {
        graze_place(local, from, &cast->storage.shape, &cast->start);
        aim_cast(cast, bodies, motion->translation);
    }
    cast->straight.local = local;
    cast->straight.from = *from;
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

/* A sensor buries nothing of other bodies, so the world's surroundings leave it out. Its own pieces still join, and
 * a cast at it must see those too. */
typedef struct sensor_cast {
    const filtered_view *bodies;
    placed_shape sensor;
    surroundings around;
    straight_cast straight;
} sensor_cast;

static bool search_sensor_and_world(const void *context, graze_aabb box, piece_visitor *visit, void *visit_context)
{
    const sensor_cast *cast = context;
    return placed_search_box(&cast->sensor, box, visit, visit_context) &&
           graze_search_surroundings(cast->bodies, box, visit, visit_context);
}

static GRAZE_NOINLINE const straight_cast *cast_toward_sensor(const body_cast *cast, uint32_t slot, sensor_cast *out)
{
    *out = (sensor_cast){&cast->bodies, target_of(cast, slot), {search_sensor_and_world, out}, cast->straight};
    out->straight.around = &out->around;
    return &out->straight;
}

/* The cast with the surroundings of one body. */
GRAZE_INLINE const straight_cast *cast_toward(const body_cast *cast, uint32_t slot, sensor_cast *storage)
{
    const body_store *store = cast->bodies.view->store;
    bool is_left_out = (store->shapes.tags[slot] & TAG_SENSOR) && store_form(store, slot) == FORM_COMPOSITE;
    return is_left_out ? cast_toward_sensor(cast, slot, storage) : &cast->straight;
}

static GRAZE_NOINLINE void cast_at_shape_of(const body_cast *cast, uint32_t slot, shape_impact *out)
{
    const placed_shape target = target_of(cast, slot);
    sensor_cast storage;
    *out = graze_cast_at(cast_toward(cast, slot, &storage), &target, cast->path.limit);
}

/* Whether there is an impact up to the path's limit. A disc at a plain body goes straight to its kernel. */
GRAZE_INLINE bool cast_at_body(const body_cast *cast, uint32_t slot, shape_impact *out)
{
    const body_view *view = cast->bodies.view;
    if (cast->is_disc && tag_has_plain_core(view->store->shapes.tags[slot], TAG_ONE_WAY)) {
        const piece_core core = columns_core(&view->store->shapes, slot);
        const impact *hit = &out->impact;
        out->piece = out->mover_piece = (piece_id){0, 0};
        if (view->kernels->queries.disc_impact(&cast->disc, &core, &out->impact))
            return hit->found && hit->fraction <= cast->path.limit && !(hit->inside && cast->straight.skips_inside);
    }
    cast_at_shape_of(cast, slot, out);
    return out->impact.found;
}

static GRAZE_NOINLINE void describe_on_shape_of(const body_cast *cast, uint32_t slot, const shape_impact *found,
                                                graze_hit *hit)
{
    const placed_shape target = target_of(cast, slot);
    sensor_cast storage;
    *hit = graze_describe_impact(cast_toward(cast, slot, &storage), &target, found);
}

GRAZE_INLINE void describe_on_body(const body_cast *cast, uint32_t slot, const shape_impact *found, graze_hit *hit)
{
    const body_store *store = cast->bodies.view->store;
    bool is_alone = cast->is_disc && (!cast->straight.local || store_form(store, slot) != FORM_COMPOSITE);
    if (!is_alone || !describe_disc_impact(&cast->disc, &found->impact, cast->straight.local, hit))
        describe_on_shape_of(cast, slot, found, hit);
    hit->body = store_handle(store, slot);
    hit->piece = found->piece.index;
}

static GRAZE_NOINLINE graze_hit turning_hit_on(const body_cast *cast, uint32_t slot)
{
    const body_store *store = cast->bodies.view->store;
    local_shape local;
    graze_columns_local(&store->shapes, slot, &local);
    const moving_shape target = {
        &local, {.from = columns_transform(&store->shapes, slot)}, cast->bodies.filter->pieces};
    sensor_cast storage;
    const cast_rules rules = {cast_toward(cast, slot, &storage)->around, cast->straight.skips_inside};
    graze_hit hit = graze_motion_hit(&cast->moving, &target, rules, 1);
    hit.body = hit.found ? store_handle(store, slot) : hit.body;
    return hit;
}

static bool search_along(body_cast *cast, item_visitor *visit, void *context)
{
    return search_bodies_along(cast->bodies.view, cast->bodies.filter, &cast->path, visit, context);
}

typedef struct first_search {
    body_cast *cast;
    uint32_t slot;
    int32_t best;            /* which of these is its impact */
    shape_impact impacts[2]; /* they take turns, so that none is copied */
} first_search;

static bool keep_first_impact(void *context, uint32_t slot)
{
    first_search *first = context;
    body_cast *cast = first->cast;
    shape_impact *found = &first->impacts[1 - first->best];
    if (!aim_at_body(cast, slot) || !cast_at_body(cast, slot, found))
        return true;
    int order = first->slot == NO_SLOT
                    ? -1
                    : impact_order(&cast->straight, &found->impact, &first->impacts[first->best].impact);
    if (order < 0 || (order == 0 && slot < first->slot)) {
        first->slot = slot;
        first->best = 1 - first->best;
        cast->path.limit = min_double(cast->path.limit, tie_limit(found->impact.fraction));
    }
    return true;
}

typedef struct turning_search {
    body_cast *cast;
    graze_hit first;
} turning_search;

static bool keep_first_turning_hit(void *context, uint32_t slot)
{
    turning_search *search = context;
    graze_hit hit = aim_at_body(search->cast, slot) ? turning_hit_on(search->cast, slot) : no_hit();
    if (hit.found && (!search->first.found || hit_before(&hit, &search->first))) {
        search->first = hit;
        search->cast->path.limit = hit.fraction;
    }
    return true;
}

void graze_find_first_hit(body_cast *cast, graze_hit *hit)
{
    if (cast->turns) {
        turning_search search = {cast, no_hit()};
        search_along(cast, keep_first_turning_hit, &search);
        *hit = search.first;
        return;
    }
    first_search first;
    first.cast = cast;
    first.slot = NO_SLOT;
    first.best = 0;
    search_along(cast, keep_first_impact, &first);
    *hit = no_hit();
    if (first.slot != NO_SLOT)
        describe_on_body(cast, first.slot, &first.impacts[first.best], hit);
}

static bool is_missed(void *context, uint32_t slot)
{
    body_cast *cast = context;
    shape_impact found;
    return !aim_at_body(cast, slot) || !cast_at_body(cast, slot, &found);
}

/* Whether the kernel has the answer. */
GRAZE_INLINE bool search_ray(filtered_view bodies, graze_vec2 origin, graze_vec2 step, bool takes_any,
                             ray_search *search)
{
    const body_store *store = bodies.view->store;
    search->grid = bodies.view->grid;
    search->shapes = &store->shapes;
    search->filters = store->filters;
    search->filter = bodies.filter;
    search->path = disc_path_of(origin, 0, step);
    search->takes_any = takes_any;
    return bodies.view->kernels->queries.ray_impact(search);
}

static GRAZE_NOINLINE void cast_ray_as_shape(filtered_view bodies, const ray_search *search, bool is_answered,
                                             graze_hit *hit)
{
    body_cast cast;
    graze_start_disc(&cast, bodies, search->path.center, 0, search->path.step);
    if (is_answered)
        describe_on_body(&cast, search->slot, &(shape_impact){search->impact, search->piece, {0, 0}}, hit);
    else
        graze_find_first_hit(&cast, hit);
}

void graze_first_ray_hit(filtered_view bodies, graze_vec2 origin, graze_vec2 step, graze_hit *hit)
{
    ray_search search;
    bool is_answered = search_ray(bodies, origin, step, false, &search);
    if (is_answered && !search.impact.found) {
        *hit = no_hit();
    } else if (is_answered && describe_disc_impact(&search.path, &search.impact, false, hit)) {
        hit->body = store_handle(bodies.view->store, search.slot);
        hit->piece = search.piece.index;
    } else {
        cast_ray_as_shape(bodies, &search, is_answered, hit);
    }
}

bool graze_ray_hits_any(filtered_view bodies, graze_vec2 origin, graze_vec2 step)
{
    ray_search search;
    /* With skip_inside, a hit is not one until it is known what the ray started in. */
    if (search_ray(bodies, origin, step, !bodies.filter->skips_inside, &search))
        return search.impact.found;
    body_cast cast;
    graze_start_disc(&cast, bodies, origin, 0, step);
    return !search_along(&cast, is_missed, &cast);
}

typedef struct hit_search {
    body_cast *cast;
    hit_visitor *visit;
    void *context;
    uint32_t slot;
} hit_search;

bool graze_hit_on_body(body_cast *cast, uint32_t slot, graze_hit *hit)
{
    shape_impact found;
    if (!aim_at_body(cast, slot) || !cast_at_body(cast, slot, &found))
        return false;
    describe_on_body(cast, slot, &found, hit);
    return true;
}

static bool visit_first_hit(void *context, uint32_t slot)
{
    const hit_search *search = context;
    graze_hit hit;
    return !graze_hit_on_body(search->cast, slot, &hit) || search->visit(search->context, &hit);
}

static bool visit_turning_hit(void *context, uint32_t slot)
{
    const hit_search *search = context;
    graze_hit hit = aim_at_body(search->cast, slot) ? turning_hit_on(search->cast, slot) : no_hit();
    return !hit.found || search->visit(search->context, &hit);
}

static bool visit_entry(void *context, const shape_impact *found)
{
    const hit_search *search = context;
    graze_hit hit;
    describe_on_body(search->cast, search->slot, found, &hit);
    return search->visit(search->context, &hit);
}

static bool visit_entries(void *context, uint32_t slot)
{
    hit_search *search = context;
    if (store_form(search->cast->bodies.view->store, slot) != FORM_COMPOSITE)
        return visit_first_hit(search, slot);
    const placed_shape target = target_of(search->cast, slot);
    search->slot = slot;
    sensor_cast storage;
    return !aim_at_body(search->cast, slot) ||
           graze_cast_through(cast_toward(search->cast, slot, &storage), &target, visit_entry, search);
}

bool graze_visit_hits(body_cast *cast, hit_choice choice, hit_visitor *visit, void *context)
{
    item_visitor *visit_body = choice == EACH_ENTRY ? visit_entries : visit_first_hit;
    return search_along(cast, cast->turns ? visit_turning_hit : visit_body,
                        &(hit_search){cast, visit, context, NO_SLOT});
}

typedef struct hit_list {
    shortlist hits;
    graze_vec2 translation;
} hit_list;

/* Twice gives the same bits back, a zero's sign too. */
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
