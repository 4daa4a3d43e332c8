/* Whether the pieces around one point close in on each other.
 *
 * Where two pieces touch, the origin is on the boundary of their Minkowski difference, and the small moves that keep
 * them in contact are its tangent cone there: an arc of at most half the directions. Shapes cannot be parted at a point
 * if the arcs of all their pieces that hold it cover every direction.
 *
 * Only a piece without area can be caught so without overlapping another. The points to try are its ends, and for a
 * segment also the other piece's corners, and wherever two pieces meet across it.
 */
#include "narrow/burial.h"

#include "narrow/minkowski.h"

/* The directions from `from` round to `to`, turning from +x toward +y. */
typedef struct arc {
    span from, to;
    bool is_from_curved, is_to_curved; /* the boundary bends away at once, so that direction is not in the arc itself */
} arc;

/* A line has no inside, so it is two arcs of one direction each. */
typedef struct tangent_cone {
    arc arcs[2];
    int32_t count;
} tangent_cone;

static span reversed(span v)
{
    return (span){v.to, v.from, point_negate(v.shift)};
}

/* A quarter turn from +x toward +y. */
static span to_the_left(span v)
{
    return (span){{0 - v.from.y, v.from.x}, {0 - v.to.y, v.to.x}, {0 - v.shift.y, v.shift.x}};
}

static tangent_cone cone_of_rounded(const minkowski *m)
{
    const graze_vec2 origin = {0, 0};
    for (int32_t k = 0; k < m->edge_count; k++) {
        span edge = minkowski_edge(m, k), arm = minkowski_to_point(m, k, origin);
        if (minkowski_side(m, k, origin) >= 0 || dot_sign(edge, arm) < 0 ||
            dot_sign(edge, minkowski_to_point(m, k + 1, origin)) > 0)
            continue;
        /* The side may go on through edges that are in line. */
        arc flat = {edge, reversed(edge), true, true};
        for (int32_t i = 0; i < minkowski_vertex_count(m); i++) {
            span vertex = minkowski_to_point(m, i, origin);
            if (cross_sign(edge, vertex) < 0 && height_sign(edge, vertex, m->radius) == 0) {
                flat.is_from_curved &= dot_sign(edge, vertex) >= 0;
                flat.is_to_curved &= dot_sign(edge, vertex) <= 0;
            }
        }
        return (tangent_cone){{flat}, 1};
    }
    for (int32_t k = 0; k < minkowski_vertex_count(m); k++) {
        span tangent = to_the_left(minkowski_to_point(m, k, origin));
        if (length_sign(tangent, m->radius) == 0)
            return (tangent_cone){{{tangent, reversed(tangent), true, true}}, 1};
    }
    return (tangent_cone){.count = 0};
}

static tangent_cone cone_of_sharp(const minkowski *m)
{
    const graze_vec2 origin = {0, 0};
    tangent_cone cone = {.count = 0};
    for (int32_t k = 0; k < m->edge_count && cone.count < 2; k++) {
        span edge = minkowski_edge(m, k);
        int past_start = dot_sign(edge, minkowski_to_point(m, k, origin));
        if (minkowski_side(m, k, origin) != 0 || past_start < 0 ||
            dot_sign(edge, minkowski_to_point(m, k + 1, origin)) >= 0)
            continue;
        span back = past_start > 0 ? edge : minkowski_edge(m, previous_vertex(k, m->edge_count));
        cone.arcs[cone.count++] = (arc){edge, reversed(back), false, false};
    }
    /* Only a flat difference has the origin on two sides. */
    for (int32_t i = 0; i < 2 && cone.count == 2; i++)
        cone.arcs[i].to = cone.arcs[i].from;
    return cone;
}

/* Of two pieces that touch. */
static tangent_cone cone_of_pieces(const piece *a, const piece *b)
{
    exact_storage storage_a, storage_b;
    minkowski m;
    graze_minkowski_make(&m, piece_exactly(a, &storage_a), piece_exactly(b, &storage_b));
    return reach_value(m.radius) > 0 ? cone_of_rounded(&m) : cone_of_sharp(&m);
}

static bool same_direction(span u, span v)
{
    return cross_sign(u, v) == 0 && dot_sign(u, v) > 0;
}

/* Whether `next` takes over where `last` ends, and leaves no cusp between them. */
static bool continues_arc(const arc *next, const arc *last)
{
    if (same_direction(next->from, next->to))
        return false;
    if (same_direction(next->from, last->to))
        return !next->is_from_curved && !last->is_to_curved;
    return cross_sign(next->from, last->to) > 0 && cross_sign(last->to, next->to) > 0;
}

/* A walk round the directions, from arc to arc. Each step takes the one that reaches furthest. */
typedef struct cover_walk {
    graze_vec2 point;
    bool is_sensor_a, is_sensor_b;
    bool has_last, has_next;
    arc last, next;
} cover_walk;

static void offer_cone(cover_walk *walk, const tangent_cone *cone)
{
    for (const arc *a = cone->arcs; a < cone->arcs + cone->count; a++) {
        if (walk->has_last ? !continues_arc(a, &walk->last) : same_direction(a->from, a->to))
            continue;
        int further = walk->has_next && walk->has_last ? cross_sign(walk->next.to, a->to) : 0;
        if (!walk->has_next || further > 0 || (walk->has_last && further == 0 && !a->is_to_curved))
            walk->next = *a;
        walk->has_next = true;
    }
}

static bool holds_point(const piece *p, graze_vec2 point)
{
    if (!box_meets(p->bounds, box_at(point)))
        return false;
    segment_storage storage;
    piece dot = piece_of_segment(point, point, 0, &storage);
    return graze_exact_relation(p, &dot, 0) != GRAZE_SEPARATE;
}

typedef struct point_search {
    cover_walk *walk;
    const placed_shape *b;
    const piece *of_a;
} point_search;

static bool offer_pair(void *context, const piece *b)
{
    const point_search *search = context;
    cover_walk *walk = search->walk;
    /* Two that overlap have no cone, and a contact of their own. */
    if (b->is_sensor == walk->is_sensor_b && holds_point(b, walk->point) &&
        graze_exact_relation(search->of_a, b, 0) != GRAZE_OVERLAPPING) {
        tangent_cone cone = cone_of_pieces(search->of_a, b);
        offer_cone(walk, &cone);
    }
    return true;
}

static bool offer_piece_of_a(void *context, const piece *a)
{
    point_search *search = context;
    search->of_a = a;
    return a->is_sensor != search->walk->is_sensor_a || !holds_point(a, search->walk->point) ||
           placed_search_box(search->b, box_at(search->walk->point), offer_pair, search);
}

/* Counts how often a step of at most half a turn has passed the direction +x. */
static int passes_start(span from, span to)
{
    const span start = span_of((graze_vec2){0, 0}, (graze_vec2){1, 0});
    return same_direction(start, to) || (cross_sign(from, start) > 0 && cross_sign(start, to) > 0);
}

static bool is_closed_in_at(child a, child b, graze_vec2 point)
{
    if (!holds_point(b.piece, point) || !holds_point(a.piece, point))
        return false;
    cover_walk walk = {.point = point, .is_sensor_a = a.piece->is_sensor, .is_sensor_b = b.piece->is_sensor};
    /* Passing one direction twice takes a whole turn. */
    for (int passes = 0; passes < 2;) {
        walk.has_next = false;
        placed_search_box(a.shape, box_at(point), offer_piece_of_a, &(point_search){&walk, b.shape, NULL});
        if (!walk.has_next)
            return false;
        passes += walk.has_last && passes_start(walk.last.to, walk.next.to);
        walk.last = walk.next;
        walk.has_last = true;
    }
    return true;
}

typedef struct crossing_search {
    const piece *own, *segment;
    arc own_arc;
} crossing_search;

/* Two pieces on either side of a segment's line can meet only on that line, and so at a point that all three hold. */
static bool leaves_a_way_out(void *context, const piece *other)
{
    const crossing_search *search = context;
    if (other->is_sensor != search->own->is_sensor || piece_id_equal(other->id, search->own->id) ||
        graze_exact_relation(other, search->segment, 0) != GRAZE_TOUCHING)
        return true;
    tangent_cone cone = cone_of_pieces(other, search->segment);
    return cone.count != 1 || !continues_arc(cone.arcs, &search->own_arc) ||
           !continues_arc(&search->own_arc, cone.arcs) || graze_exact_relation(other, search->own, 0) == GRAZE_SEPARATE;
}

static bool is_pinched(child own, const piece *segment)
{
    tangent_cone cone = cone_of_pieces(own.piece, segment);
    return cone.count == 1 &&
           !placed_search_box(own.shape, box_intersection(own.piece->bounds, segment->bounds), leaves_a_way_out,
                              &(crossing_search){own.piece, segment, cone.arcs[0]});
}

static bool is_thin_piece_buried(child thin, child around)
{
    if (piece_has_area(thin.piece) || placed_is_convex(around.shape))
        return false;
    for (int32_t i = 0; i < thin.piece->count; i++)
        if (is_closed_in_at(around, thin, piece_point(thin.piece, i)))
            return true;
    for (int32_t i = 0; i < around.piece->count && thin.piece->count == 2; i++)
        if (is_closed_in_at(around, thin, piece_point(around.piece, i)))
            return true;
    return thin.piece->count == 2 && is_pinched(around, thin.piece);
}

bool graze_is_buried(child a, child b)
{
    return is_thin_piece_buried(a, b) || is_thin_piece_buried(b, a);
}
