/* The exact relation of any two convex pieces, and the axis that parts them, in linear time. */
#include "narrow/minkowski.h"

_Static_assert(GRAZE_MAX_POLYGON_VERTICES <= 256, "vertex numbers are kept in bytes");

static int32_t outermost_vertex(const piece *p, bool last)
{
    int32_t best = 0;
    for (int32_t i = 1; i < p->count; i++)
        best = point_before(piece_point(p, i), piece_point(p, best)) != last ? i : best;
    return best;
}

/* From the first vertex on, edges first rise in point order and then fall. Within each half, their cross
 * product orders them. */
static bool edge_comes_first(span a, span b)
{
    bool a_rises = point_before(a.from, a.to);
    return a_rises == point_before(b.from, b.to) ? cross_sign(a, b) >= 0 : a_rises;
}

void graze_minkowski_make(minkowski *m, const piece *a, const piece *b)
{
    int32_t left_a = piece_edge_count(a), left_b = piece_edge_count(b);
    int32_t i = left_b ? outermost_vertex(a, false) : 0, k = left_a ? outermost_vertex(b, true) : 0;
    m->a = a;
    m->b = b;
    m->radius = (reach){a->radius, b->radius, 0};
    m->edge_count = left_a + left_b;
    for (int32_t n = 0; n <= m->edge_count; n++) {
        m->corners[n].a = (uint8_t)i;
        m->corners[n].b = (uint8_t)k;
        if (!left_b || (left_a && edge_comes_first(span_of(piece_point(a, i), piece_edge_end(a, i)),
                                                   span_of(piece_edge_end(b, k), piece_point(b, k))))) {
            i = next_vertex(i, a->count);
            left_a--;
        } else {
            k = next_vertex(k, b->count);
            left_b--;
        }
    }
}

/* The sign of the distance from `point` to edge k, less the radius. */
static int edge_distance_sign(const minkowski *m, int32_t k, graze_vec2 point, int side)
{
    span edge = minkowski_edge(m, k), from_start = minkowski_to_point(m, k, point),
         from_end = minkowski_to_point(m, k + 1, point);
    if (dot_sign(edge, from_start) <= 0)
        return length_sign(from_start, m->radius);
    if (dot_sign(edge, from_end) >= 0)
        return length_sign(from_end, m->radius);
    return side == 0 ? -sign_of(reach_value(m->radius)) : height_sign(edge, from_start, m->radius);
}

graze_relation graze_minkowski_relation(const minkowski *m, graze_vec2 shift)
{
    if (m->edge_count == 0)
        return relation_of_sign(length_sign(minkowski_to_point(m, 0, shift), m->radius));
    bool inside = true, sharp = reach_value(m->radius) == 0;
    int least = 1;
    for (int32_t k = 0; k < m->edge_count && least >= 0; k++) {
        int side = minkowski_side(m, k, shift);
        if (side > 0)
            continue;
        if (side < 0 && sharp)
            return GRAZE_SEPARATE;
        inside = false;
        least = min_int(least, edge_distance_sign(m, k, shift, side));
    }
    return inside ? GRAZE_OVERLAPPING : relation_of_sign(least);
}

static nearest_axis axis_from_vertex(const minkowski *m, int32_t k)
{
    vec between = span_value(minkowski_to_point(m, k, (graze_vec2){0, 0}));
    return (nearest_axis){vec_unit(between), vec_length(between)};
}

static nearest_axis axis_from_edge(const minkowski *m, int32_t k)
{
    vec normal = minkowski_normal(m, k);
    return (nearest_axis){normal, vec_dot(normal, span_value(minkowski_to_point(m, k, (graze_vec2){0, 0})))};
}

/* Which way along an edge the origin lies, as seen from a vertex. */
static int origin_along(const minkowski *m, int32_t edge, int32_t vertex)
{
    return dot_sign(minkowski_edge(m, edge), minkowski_to_point(m, vertex, (graze_vec2){0, 0}));
}

/* The nearest feature is chosen by exact signs: beside a long edge, distances in double cannot tell. */
static nearest_axis axis_from_core(const minkowski *m)
{
    if (m->edge_count == 0)
        return axis_from_vertex(m, 0);
    for (int32_t k = 0; k < m->edge_count; k++) {
        if (minkowski_side(m, k, (graze_vec2){0, 0}) > 0)
            continue;
        if (origin_along(m, k, k) < 0) {
            if (origin_along(m, previous_vertex(k, m->edge_count), k) > 0)
                return axis_from_vertex(m, k);
        } else if (origin_along(m, k, k + 1) > 0) {
            if (origin_along(m, next_vertex(k, m->edge_count), k + 1) < 0)
                return axis_from_vertex(m, k + 1);
        } else {
            nearest_axis axis = axis_from_edge(m, k);
            return (nearest_axis){axis.normal, fabs(axis.gap)};
        }
    }
    /* The cores overlap, and the way out is through the shallowest edge. */
    nearest_axis best = {{0, 1}, -DBL_MAX};
    for (int32_t k = 0; k < m->edge_count; k++) {
        nearest_axis axis = axis_from_edge(m, k);
        best = axis.gap > best.gap ? axis : best;
    }
    return best;
}

nearest_axis graze_minkowski_axis(const minkowski *m)
{
    nearest_axis axis = axis_from_core(m);
    axis.gap -= reach_value(m->radius);
    return axis;
}

graze_relation graze_exact_relation(const piece *a, const piece *b, float margin)
{
    if (!box_meets(box_with_margin(a->bounds, margin), b->bounds))
        return GRAZE_SEPARATE;
    exact_storage storage_a, storage_b;
    minkowski m;
    graze_minkowski_make(&m, piece_exactly(a, &storage_a), piece_exactly(b, &storage_b));
    m.radius.margin = margin;
    return graze_minkowski_relation(&m, (graze_vec2){0, 0});
}

nearest_axis graze_piece_axis(const piece *a, const piece *b)
{
    minkowski m;
    graze_minkowski_make(&m, a, b);
    return graze_minkowski_axis(&m);
}
