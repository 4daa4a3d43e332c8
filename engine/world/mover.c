/* One leg of a move: an exact cast, then an exact check of the float32 pose that it ends at. */
#include "world/mover.h"

void graze_mover_put(mover *m, graze_vec2 position)
{
    m->at.position = position;
    placed_copy_at(&m->now, &m->local, &m->at);
}

graze_status graze_mover_start(mover *m, graze_world *world, graze_body body, const graze_filter *filter)
{
    graze_store_local(&world->store, body.index, &m->local);
    GRAZE_REQUIRE(placed_is_convex(&m->local));
    m->local.one_way = m->local.whole.facing = (graze_vec2){0, 0};
    m->query_filter = query_filter_for_casts(world, filter);
    m->query_filter.self = body;

    m->at = columns_transform(&world->store.shapes, body.index);
    graze_mover_put(m, m->at.position);
    return GRAZE_OK;
}

static void find_ways_off(leg *l, const mover *m, const piece *struck, graze_vec2 translation)
{
    const piece *start = &m->now.whole;
    vec heading = vec_unit(vec_of(translation)), travelled = vec_scale(vec_of(translation), l->hit.fraction);
    double slack = mover_skin(m) + few_steps(box_magnitude(struck->bounds));
    for (int side = -1; side <= 1; side += 2) {
        vec aside = vec_scale(vec_right(heading), side);
        double depth = graze_overlap_along(struck, start, aside);
        if (depth <= slack + 4 * FLT_EPSILON * vec_length(travelled))
            l->lip = (way_off){aside, depth};
    }
    /* Of the edges that serve, the one that is least like the hit's own. */
    double most_unlike = 0x1p-20;
    for (int32_t edge = 0; edge < piece_edge_count(struck); edge++) {
        if (vec_cross(heading, piece_edge(struck, edge)) >= 0)
            continue;
        vec normal = piece_normal(struck, edge);
        double depth = graze_overlap_along(struck, start, normal) - vec_dot(travelled, normal);
        double unlike = vec_length(vec_sub(normal, vec_of(l->hit.normal)));
        if (depth <= slack && unlike > most_unlike)
            l->corner = (way_off){normal, depth}, most_unlike = unlike;
    }
}

typedef struct passage {
    const piece *mover;
    graze_vec2 facing;
} passage;

static bool is_not_passed(void *context, const piece *p)
{
    const passage *s = context;
    return vec_dot(vec_of(p->facing), vec_of(s->facing)) < 0.999 ||
           graze_piece_relation(p, s->mover) != GRAZE_OVERLAPPING;
}

static bool is_body_not_passed(void *context, graze_body body, const placed_shape *found)
{
    (void)body;
    const passage *s = context;
    return placed_search_box(found, s->mover->bounds, is_not_passed, context);
}

/* Halfway through one one-way body, the corner of the next is no ledge. Within one body, casts know that. */
static bool is_false_ledge(const mover *m, const placed_shape *target, vec normal)
{
    graze_vec2 facing = target->whole.facing;
    if (!placed_is_convex(target) || point_is_zero(facing) || vec_dot(vec_of(facing), normal) >= 0.999)
        return false;
    swept_box where = swept_box_at(m->now.whole.bounds);
    return !graze_search_bodies(&m->query_filter, &where, is_body_not_passed, &(passage){&m->now.whole, facing});
}

/* Leaves the body that was hit in `target`. */
static body_impact first_obstacle(const mover *m, const query_filter *s, graze_vec2 translation, placed_shape *target)
{
    body_impact first = graze_first_impact(s, &m->now, translation);
    if (first.impact.found)
        graze_body_placed(&s->world->store, first.body.index, target);
    return first;
}

leg graze_mover_look(const mover *m, graze_vec2 translation)
{
    leg l = {.hit = no_hit()};
    placed_shape target;
    body_impact first = first_obstacle(m, &m->query_filter, translation, &target);
    if (first.impact.found && is_false_ledge(m, &target, first.impact.normal)) {
        query_filter without = m->query_filter;
        without.ignored[1] = first.body;
        first = first_obstacle(m, &without, translation, &target);
    }
    if (!first.impact.found)
        return l;
    l.hit = graze_impact_hit(&target, &m->now, translation, &first.impact);
    l.hit.body = first.body;
    piece storage;
    if (!l.hit.started_inside)
        find_ways_off(&l, m, graze_placed_piece(&target, l.hit.piece, &storage), translation);
    return l;
}

typedef struct landing {
    const mover *mover;
    graze_vec2 translation;
    placed_shape there;
    bool is_thin;
    piece claimed; /* what must be clear: where it ends, and for a thin body its whole way there */
} landing;

/* Rounding could carry a body that is thinner than its skin through a wall, and no overlap would tell. */
static bool is_thinner_than(const piece *p, double skin)
{
    vec size = vec_between(p->bounds.min, p->bounds.max);
    return 2 * p->radius + doubled_area(p->points, p->count) / max_double(size.x + size.y, DBL_MIN) < skin;
}

static void claim_way(piece *claimed, const piece *start)
{
    graze_vec2 both[2 * GRAZE_MAX_POLYGON_VERTICES];
    memcpy(both, claimed->points, (size_t)claimed->count * sizeof *both);
    memcpy(both + claimed->count, start->points, (size_t)start->count * sizeof *both);
    int32_t count = graze_hull_in_place(both, claimed->count + start->count);
    if (count > GRAZE_MAX_POLYGON_VERTICES)
        return;
    memcpy(claimed->points, both, (size_t)count * sizeof *both);
    claimed->count = count, claimed->bounds = box_union(claimed->bounds, start->bounds);
}

/* Rounding must not sink it into a one-way piece either, or it would fall through next time. And a body
 * without area must not come to rest on a segment, from where it could leave by either side. */
static bool is_clear_of(void *context, const piece *p)
{
    const landing *l = context;
    const piece *start = &l->mover->now.whole;
    graze_relation forbidden = piece_has_area(p) || piece_has_area(start) ? GRAZE_OVERLAPPING : GRAZE_TOUCHING;
    graze_relation relation = graze_piece_relation(p, &l->claimed);
    if (relation < forbidden)
        return true;
    bool started_so = graze_piece_relation(p, start) >= relation;
    if (!piece_is_one_way(p))
        return started_so && relation == GRAZE_TOUCHING;
    nearest_axis axis = graze_piece_axis(p, l->is_thin ? start : &l->claimed);
    bool barely_in =
        l->is_thin || -axis.gap <= few_steps(box_magnitude(l->claimed.bounds) + point_magnitude(l->translation));
    return started_so || l->there.drops_through || !barely_in || vec_dot(axis.normal, vec_of(p->facing)) <= 1e-4;
}

static bool is_clear_of_body(void *context, graze_body body, const placed_shape *found)
{
    (void)body;
    const landing *l = context;
    return placed_search_box(found, l->claimed.bounds, is_clear_of, context);
}

static bool lands_badly(void *context, float fraction)
{
    landing *l = context;
    graze_transform at = l->mover->at;
    at.position = point_after(at.position, l->translation, fraction);
    if (point_equal(at.position, l->mover->at.position))
        return false;
    placed_copy_at(&l->there, &l->mover->local, &at);
    piece_copy(&l->claimed, &l->there.whole);
    l->is_thin = is_thinner_than(&l->claimed, mover_skin(l->mover) + few_steps(box_magnitude(l->claimed.bounds)));
    if (l->is_thin)
        claim_way(&l->claimed, &l->mover->now.whole);
    swept_box where = swept_box_at(l->claimed.bounds);
    return check_point(at.position) != GRAZE_OK ||
           !graze_search_bodies(&l->mover->query_filter, &where, is_clear_of_body, l);
}

leg graze_mover_advance(mover *m, graze_vec2 translation)
{
    leg l = graze_mover_look(m, translation);
    landing end;
    end.mover = m, end.translation = translation;
    l.hit.fraction =
        graze_back_off(l.hit.fraction, point_magnitude(point_after(m->at.position, translation, l.hit.fraction)),
                       translation, lands_badly, &end);
    if (l.hit.fraction > 0)
        graze_mover_put(m, point_after(m->at.position, translation, l.hit.fraction));
    return l;
}
