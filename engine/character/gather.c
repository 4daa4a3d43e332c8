/* Finding the pieces around a mover, and listing them as obstacles. */
#include "character/gather.h"

/* In skins. The questions that follow one mostly stay this near it. */
#define GATHERING_SPARE 8
/* In skins: as far as an obstacle's box may reach past its piece, and one more for rounding this one to floats. */
#define SEARCH_SKINS (THIN_PADDING + CLEAR_SKINS + 1)
/* Points are copied so many at a time, for which they all have room past their end. */
enum { COPY_RUN = 4 };

/* ---- Pieces. ---- */

static graze_aabb box_around_sweep(const swept_box *path)
{
    return box_union(path->box, (graze_aabb){point_add(path->box.min, path->translation),
                                             point_add(path->box.max, path->translation)});
}

typedef struct piece_walk {
    mover *mover;
    const swept_box *where;
    graze_aabb box; /* around that */
    body_piece_visitor *visit;
    void *context;
    uint32_t slot;
    const placed_shape *shape;
} piece_walk;

static bool walk_piece(void *context, const piece *p)
{
    const piece_walk *walk = context;
    return walk->visit(walk->context, walk->slot, (child){walk->shape, p});
}

static bool walk_shape(piece_walk *walk, uint32_t slot, const placed_shape *shape)
{
    walk->slot = slot;
    walk->shape = shape;
    return graze_placed_search(shape, walk->where, NULL, walk_piece, walk);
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
    m->has_seen_character |= may_be_character(store, slot) && box_meets(store->shapes.bounds[slot], walk->box);
    for (int32_t i = 0; i < m->displaced.count && m->scope.only == NO_SLOT; i++)
        if (m->displaced.items[i].slot == slot)
            return true;
    const placed_shape shape = placed_through(&m->filter, store, slot);
    return walk_shape(walk, slot, &shape);
}

static bool walk_entry(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    return walk_body(context, slot);
}

static GRAZE_NOINLINE bool walk_displaced(piece_walk *walk)
{
    const mover *m = walk->mover;
    const shape_columns *shapes = &m->view.store->shapes;
    for (const displaced_body *body = m->displaced.items; body < m->displaced.items + m->displaced.count; body++) {
        if (!body->is_placed || is_out_of_scope(m, body->slot))
            continue;
        graze_transform at = columns_transform(shapes, body->slot);
        at.position = body->position;
        local_shape local;
        placed_storage storage;
        graze_columns_local(shapes, body->slot, &local);
        placed_shape shape;
        graze_place(&local, &at, &storage, &shape);
        if (!walk_shape(walk, body->slot, &shape))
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
    walk.box = box_around_sweep(where);
    if (m->scope.only != NO_SLOT)
        return !store_is_enabled(m->view.store, m->scope.only) || walk_body(&walk, m->scope.only);
    m->searched = box_union(m->searched, walk.box);
    bool is_done = point_is_zero(where->translation)
                       ? graze_search_box(&m->view, &m->filter, where->box, walk_entry, &walk)
                       : search_bodies_along(&m->view, &m->filter, where, walk_body, &walk);
    return is_done && (m->displaced.count == 0 || walk_displaced(&walk));
}

/* ---- Obstacles. ---- */

graze_aabb graze_mover_reach(const mover *m, vec low, vec high, double travel)
{
    const graze_aabb *own = &m->shape.hull.bounds;
    graze_aabb box = {vec_round(vec_add(low, vec_of(own->min))), vec_round(vec_add(high, vec_of(own->max)))};
    double magnitude = max_double(box_magnitude(box) + travel, box_magnitude(m->shape.range));
    return box_grow(box, (float)(SEARCH_SKINS * skin_at(&m->shape, magnitude)));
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
    for (int32_t i = 0; i < points; i += COPY_RUN)
        memcpy(x + i, p->x + i, sizeof(float[COPY_RUN]));
    for (int32_t i = 0; i < points; i += COPY_RUN)
        memcpy(y + i, p->y + i, sizeof(float[COPY_RUN]));
    o->piece.x = x;
    o->piece.y = y;
    list->face_count += faces;
    list->point_count += 2 * points;
    return true;
}

bool graze_mover_gather(mover *m, vec low, vec high)
{
    obstacle_list *list = &m->near;
    const vec spare = vec_scale((vec){GATHERING_SPARE, GATHERING_SPARE}, mover_skin(m));
    list->low = vec_sub(low, spare);
    list->high = vec_add(high, spare);
    list->count = list->face_count = list->point_count = 0;
    gathering g = {m, graze_mover_reach(m, list->low, list->high, 0)};
    const swept_box where = swept_box_at(g.box);
    list->is_valid = graze_mover_search(m, &where, gather_piece, &g);
    /* Which bodies a search has seen by the time that it gives up goes by how they are filed. */
    m->has_seen_character |= !list->is_valid;
    return list->is_valid;
}

typedef struct unlisted_walk {
    mover *mover;
    graze_aabb box;
    obstacle_visitor *visit;
    void *context;
} unlisted_walk;

static bool walk_unlisted(void *context, uint32_t slot, child found)
{
    const unlisted_walk *walk = context;
    if (!box_meets(found.piece->bounds, walk->box))
        return true;
    obstacle o;
    mover_make_obstacle(walk->mover, slot, found.piece, &o);
    return walk->visit(walk->context, &o);
}

bool graze_mover_visit_unlisted(mover *m, vec low, vec high, vec translation, swept_box *path, obstacle_visitor *visit,
                                void *context)
{
    const graze_vec2 step = vec_round(translation);
    *path = swept_box_along(graze_mover_reach(m, low, high, point_magnitude(step)), step, path->limit);
    return graze_mover_search(m, path, walk_unlisted, &(unlisted_walk){m, box_around_sweep(path), visit, context});
}
