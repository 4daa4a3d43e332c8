/* Setting a mover up, and gathering its obstacles. */
#include "character/mover.h"

#include "math/angle.h"

/* So that a wall is no floor, whatever the limit. */
#define LEAST_FLOOR_COSINE 0.001

void graze_mover_start(mover *m, body_view view)
{
    m->view = view;
    m->displaced.count = 0;
    m->footing = (footing){{0, 0}, 1};
    m->step_height = 0;
    m->searched = EMPTY_BOX;
    m->has_seen_character = false;
}

graze_filter graze_mover_follow(mover *m, const graze_move_def *def)
{
    if (!point_is_zero(def->up)) {
        double steepest = (def->max_slope > 0 ? def->max_slope : HALF_TURN / 4) + SLOPE_SLACK;
        m->footing =
            (footing){vec_unit(vec_of(def->up)), max_double(graze_rotation_of(steepest).x, LEAST_FLOOR_COSINE)};
        m->step_height = def->step_height;
    }
    graze_filter filter = def->filter;
    filter.skip_one_way |= def->drop_through;
    return filter;
}

static double thickness_of_hull(const piece *hull)
{
    double area = 0;
    for (int32_t i = 2; i < hull->count; i++)
        area += vec_cross(vec_between(piece_point(hull, 0), piece_point(hull, i - 1)), piece_edge(hull, i - 1)) / 2;
    vec size = vec_between(hull->bounds.min, hull->bounds.max);
    return 2 * hull->radius + (area > 0 ? area / vec_length(size) : 0);
}

void graze_mover_load(mover *m, uint32_t slot, const local_shape *local, graze_transform at, const graze_filter *filter)
{
    const body_store *store = m->view.store;
    if (local)
        m->local = *local;
    else
        graze_columns_local(&store->shapes, slot, &m->local);
    m->local.one_way = (graze_vec2){0, 0};
    m->filter = graze_filter_for(store, filter, false);
    graze_filter_narrow(&m->filter, store, slot);
    m->start = at;
    m->position = vec_of(at.position);
    m->is_grounded = false;
    m->wish = (vec){0, 0};
    mover_set_scope(m, WHOLE_WORLD);

    silhouette *shape = &m->shape;
    const graze_transform centred = {{0, 0}, at.rotation, at.scale};
    place_convex(&m->local, &centred, &m->hull_points, &shape->hull);
    const graze_aabb own = shape->hull.bounds;
    shape->size = max_float(own.max.x - own.min.x, own.max.y - own.min.y);
    shape->thickness = thickness_of_hull(&shape->hull);
    shape->range = (graze_aabb){point_add(own.min, at.position), point_add(own.max, at.position)};
    shape->magnitude = point_magnitude(at.position) + box_magnitude(own);
}

void graze_mover_expect(mover *m, vec translation)
{
    graze_aabb *range = &m->shape.range;
    graze_vec2 step = vec_round(translation);
    *range = box_union(*range, (graze_aabb){point_add(range->min, step), point_add(range->max, step)});
}

/* ---- Pieces. ---- */

typedef struct piece_walk {
    mover *mover;
    const swept_box *where;
    body_piece_visitor *visit;
    void *context;
    uint32_t slot;
    placed_shape shape;
} piece_walk;

static bool walk_piece(void *context, const piece *p)
{
    const piece_walk *walk = context;
    return walk->visit(walk->context, walk->slot, (child){&walk->shape, p});
}

static bool walk_shape(piece_walk *walk, uint32_t slot)
{
    walk->slot = slot;
    return graze_placed_search(&walk->shape, walk->where, NULL, walk_piece, walk);
}

static bool is_out_of_scope(const mover *m, uint32_t slot)
{
    const body_store *store = m->view.store;
    for (int32_t i = m->scope.pushes.begin; i < m->scope.pushes.end; i++)
        if (same_body(store->pushes[i].solid, store_handle(store, slot)))
            return true;
    return slot == m->scope.skipped || !body_passes(&m->filter, store, slot);
}

static bool walk_body(void *context, uint32_t slot)
{
    piece_walk *walk = context;
    mover *m = walk->mover;
    const body_store *store = m->view.store;
    if (is_out_of_scope(m, slot))
        return true;
    m->has_seen_character |=
        may_be_character(store, slot) && (!point_is_zero(walk->where->translation) || m->scope.only != NO_SLOT ||
                                          box_meets(store->shapes.bounds[slot], walk->where->box));
    for (int32_t i = 0; i < m->displaced.count && m->scope.only == NO_SLOT; i++)
        if (m->displaced.items[i].slot == slot)
            return true;
    walk->shape = placed_through(&m->filter, store, slot);
    return walk_shape(walk, slot);
}

static GRAZE_NOINLINE bool walk_displaced(piece_walk *walk)
{
    const mover *m = walk->mover;
    const shape_columns *shapes = &m->view.store->shapes;
    for (const struct displaced_body *body = m->displaced.items; body < m->displaced.items + m->displaced.count;
         body++) {
        if (!body->is_placed || is_out_of_scope(m, body->slot))
            continue;
        graze_transform at = columns_transform(shapes, body->slot);
        at.position = body->position;
        local_shape local;
        placed_storage storage;
        graze_columns_local(shapes, body->slot, &local);
        graze_place(&local, &at, &storage, &walk->shape);
        if (!walk_shape(walk, body->slot))
            return false;
    }
    return true;
}

bool graze_mover_search(mover *m, const swept_box *where, body_piece_visitor *visit, void *context)
{
    piece_walk walk;
    walk.mover = m;
    walk.where = where;
    walk.visit = visit;
    walk.context = context;
    if (m->scope.only != NO_SLOT)
        return walk_body(&walk, m->scope.only);
    graze_aabb end = {point_add(where->box.min, where->translation), point_add(where->box.max, where->translation)};
    m->searched = box_union(m->searched, box_union(where->box, end));
    return search_bodies_along(&m->view, &m->filter, where, walk_body, &walk) &&
           (m->displaced.count == 0 || walk_displaced(&walk));
}

/* ---- Obstacles. ---- */

graze_aabb graze_mover_reach(const mover *m, vec low, vec high, double travel)
{
    const graze_aabb *own = &m->shape.hull.bounds;
    graze_aabb box = {vec_round(vec_add(low, vec_of(own->min))), vec_round(vec_add(high, vec_of(own->max)))};
    double magnitude = max_double(box_magnitude(box) + travel, box_magnitude(m->shape.range));
    return box_grow(box, (float)((THIN_PADDING + 3) * skin_at(&m->shape, magnitude)));
}

typedef struct gathering {
    mover *mover;
    graze_aabb box;
} gathering;

static bool gather_piece(void *context, uint32_t slot, child found)
{
    const gathering *g = context;
    obstacle_list *list = &g->mover->near;
    const piece *p = found.piece;
    if (!box_meets(p->bounds, g->box))
        return true;
    int32_t faces = obstacle_room(p, &g->mover->shape), points = p->count + p->extra_count;
    if (list->count == MAX_GATHERED || list->face_count + faces > MAX_GATHERED_FACES ||
        list->point_count + 2 * points > MAX_GATHERED_FACES)
        return false;
    obstacle *o = &list->items[list->count++];
    graze_obstacle_start(o, p, slot, &g->mover->shape, list->faces + list->face_count);
    float *x = list->points + list->point_count, *y = x + points;
    for (int32_t i = 0; i < points; i++) {
        x[i] = p->x[i];
        y[i] = p->y[i];
    }
    o->piece.x = x;
    o->piece.y = y;
    list->face_count += faces;
    list->point_count += 2 * points;
    return true;
}

void graze_mover_gather(mover *m, vec low, vec high)
{
    obstacle_list *list = &m->near;
    gathering g = {m, graze_mover_reach(m, low, high, 0)};
    const swept_box where = swept_box_at(g.box);
    list->low = low;
    list->high = high;
    list->count = list->face_count = list->point_count = 0;
    list->is_valid = graze_mover_search(m, &where, gather_piece, &g);
    /* Which bodies a search has seen by the time that it gives up goes by how they are filed. */
    m->has_seen_character |= !list->is_valid;
}

typedef struct obstacle_walk {
    mover *mover;
    vec low, high;
    obstacle_visitor *visit;
    void *context;
} obstacle_walk;

GRAZE_INLINE bool walk_obstacle(const obstacle_walk *walk, obstacle *o)
{
    if ((o->low.x > walk->high.x) | (o->high.x < walk->low.x) | (o->low.y > walk->high.y) | (o->high.y < walk->low.y))
        return true;
    if (o->face_count < 0)
        graze_obstacle_build(o, &walk->mover->shape);
    return walk->visit(walk->context, o);
}

static bool walk_piece_as_obstacle(void *context, uint32_t slot, child found)
{
    const obstacle_walk *walk = context;
    obstacle o;
    graze_obstacle_start(&o, found.piece, slot, &walk->mover->shape, walk->mover->near.faces);
    return walk_obstacle(walk, &o);
}

/* False if there are too many. */
static bool has_gathered(mover *m, vec low, vec high)
{
    const obstacle_list *list = &m->near;
    if (list->is_valid && list->low.x <= low.x && list->low.y <= low.y && high.x <= list->high.x &&
        high.y <= list->high.y)
        return true;
    /* The questions that follow mostly stay within a few skins of this one. */
    const vec spare = vec_scale((vec){8, 8}, mover_skin(m));
    graze_mover_gather(m, vec_sub(low, spare), vec_add(high, spare));
    return list->is_valid;
}

GRAZE_INLINE bool walk_gathered(const obstacle_walk *walk)
{
    obstacle_list *list = &walk->mover->near;
    for (obstacle *o = list->items; o < list->items + list->count; o++)
        if (!walk_obstacle(walk, o))
            return false;
    return true;
}

bool graze_mover_visit(mover *m, vec from, vec translation, swept_box *path, obstacle_visitor *visit, void *context)
{
    vec to = vec_add(from, translation);
    obstacle_walk walk = {m,
                          {min_double(from.x, to.x), min_double(from.y, to.y)},
                          {max_double(from.x, to.x), max_double(from.y, to.y)},
                          visit,
                          context};
    path->limit = 1;
    if (has_gathered(m, walk.low, walk.high))
        return walk_gathered(&walk);
    path->translation = vec_round(translation);
    path->box = graze_mover_reach(m, from, from, point_magnitude(path->translation));
    return graze_mover_search(m, path, walk_piece_as_obstacle, &walk);
}

bool graze_mover_visit_near(mover *m, vec position, double margin, obstacle_visitor *visit, void *context)
{
    obstacle_walk walk = {m, vec_sub(position, (vec){margin, margin}), vec_add(position, (vec){margin, margin}), visit,
                          context};
    if (has_gathered(m, walk.low, walk.high))
        return walk_gathered(&walk);
    const swept_box where = swept_box_at(graze_mover_reach(m, walk.low, walk.high, 0));
    return graze_mover_search(m, &where, walk_piece_as_obstacle, &walk);
}
