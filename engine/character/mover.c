/* One leg of a move: an exact cast, then an exact check of the float32 pose that it ends at. */
#include "character/mover.h"

void graze_mover_put(mover *m, graze_vec2 position)
{
    m->at.position = position;
    graze_place(&m->local, &m->at, &m->storage, &m->now);
}

graze_status graze_mover_start(mover *m, body_view view, graze_body body, const graze_filter *filter)
{
    graze_columns_local(&view.store->shapes, body.index, &m->local);
    GRAZE_REQUIRE(local_is_convex(&m->local));
    m->local.one_way = (graze_vec2){0, 0};
    m->view = view;
    m->filter = graze_filter_for(view.store, filter, false);
    m->filter.skips_inside = false;
    graze_filter_narrow(&m->filter, view.store, body.index);
    m->at = columns_transform(&view.store->shapes, body.index);
    graze_mover_put(m, m->at.position);
    return GRAZE_OK;
}

bool graze_mover_search(const mover *m, graze_aabb box, piece_visitor *visit, void *context)
{
    const filtered_view bodies = {&m->view, &m->filter};
    return graze_surroundings_in(&bodies).search(&bodies, box, visit, context);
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

leg graze_mover_look(const mover *m, graze_vec2 translation)
{
    body_cast cast;
    graze_start_cast(&cast, (filtered_view){&m->view, &m->filter}, &m->local, &(graze_motion){m->at, translation, 0});
    leg l = {.hit = graze_first_hit(&cast)};
    if (l.hit.found && !l.hit.started_inside) {
        placed_shape target = placed_through(&m->filter, m->view.store, l.hit.body.index);
        child_storage storage;
        find_ways_off(&l, m, placed_piece(&target, (piece_id){l.hit.piece, 0}, &storage), translation);
    }
    return l;
}

typedef struct landing {
    const mover *mover;
    graze_vec2 translation;
    piece claimed;
    bool is_thin;
} landing;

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
    return started_so || !barely_in || vec_dot(axis.normal, vec_of(p->facing)) <= 1e-4;
}

static bool lands_badly(void *context, float fraction)
{
    landing *l = context;
    graze_transform at = l->mover->at;
    at.position = point_after(at.position, l->translation, fraction);
    if (point_equal(at.position, l->mover->at.position))
        return false;
    piece_storage storage;
    place_convex(&l->mover->local, &at, &storage, &l->claimed);
    l->is_thin = !piece_has_area(&l->claimed);
    if (l->is_thin) {
        graze_hit hit = graze_mover_look(l->mover, vec_round(vec_between(l->mover->at.position, at.position))).hit;
        if (hit.found)
            return true;
    }
    return check_point(at.position) != GRAZE_OK || !graze_mover_search(l->mover, l->claimed.bounds, is_clear_of, l);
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
