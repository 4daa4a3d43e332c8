/* The exact relation of any two convex pieces, and the axis that parts them, in linear time. */
#include "narrow/minkowski.h"

_Static_assert(GRAZE_MAX_POLYGON_VERTICES <= 256, "a ring keeps vertex numbers in bytes");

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

void graze_minkowski_make(minkowski *r, const piece *a, const piece *b)
{
    int32_t left_a = piece_edge_count(a), left_b = piece_edge_count(b);
    int32_t i = left_b ? outermost_vertex(a, false) : 0, k = left_a ? outermost_vertex(b, true) : 0;
    r->a = a;
    r->b = b;
    r->radius = (reach){a->radius, b->radius, 0};
    r->edge_count = left_a + left_b;
    for (int32_t n = 0; n <= r->edge_count; n++) {
        r->corners[n].a = (uint8_t)i, r->corners[n].b = (uint8_t)k;
        if (!left_b || (left_a && edge_comes_first(span_of(piece_point(a, i), piece_edge_end(a, i)),
                                                   span_of(piece_edge_end(b, k), piece_point(b, k)))))
            i = next_vertex(i, a->count), left_a--;
        else
            k = next_vertex(k, b->count), left_b--;
    }
}

/* The sign of the distance from `point` to edge k, less the radius. */
static int edge_distance_sign(const minkowski *r, int32_t k, graze_vec2 point, int side)
{
    span edge = minkowski_edge(r, k), from_start = minkowski_to_point(r, k, point),
         from_end = minkowski_to_point(r, k + 1, point);
    if (dot_sign(edge, from_start) <= 0)
        return length_sign(from_start, r->radius);
    if (dot_sign(edge, from_end) >= 0)
        return length_sign(from_end, r->radius);
    return side == 0 ? -sign_of(reach_value(r->radius)) : height_sign(edge, from_start, r->radius);
}

static graze_relation relation_of_sign(int sign)
{
    return sign > 0 ? GRAZE_SEPARATE : sign == 0 ? GRAZE_TOUCHING : GRAZE_OVERLAPPING;
}

graze_relation graze_minkowski_relation(const minkowski *r, graze_vec2 shift)
{
    if (r->edge_count == 0)
        return relation_of_sign(length_sign(minkowski_to_point(r, 0, shift), r->radius));
    bool inside = true, sharp = reach_value(r->radius) == 0;
    int least = 1;
    for (int32_t k = 0; k < r->edge_count && least >= 0; k++) {
        int side = minkowski_side(r, k, shift);
        if (side > 0)
            continue;
        if (side < 0 && sharp)
            return GRAZE_SEPARATE;
        inside = false;
        least = min_int(least, edge_distance_sign(r, k, shift, side));
    }
    return inside ? GRAZE_OVERLAPPING : relation_of_sign(least);
}

static nearest_axis axis_from_vertex(const minkowski *r, int32_t k)
{
    vec between = span_value(minkowski_to_point(r, k, (graze_vec2){0, 0}));
    return (nearest_axis){vec_unit(between), vec_length(between)};
}

static nearest_axis axis_from_edge(const minkowski *r, int32_t k)
{
    vec normal = minkowski_normal(r, k);
    return (nearest_axis){normal, vec_dot(normal, span_value(minkowski_to_point(r, k, (graze_vec2){0, 0})))};
}

/* Which way along an edge the origin lies, as seen from a vertex. */
static int origin_along(const minkowski *r, int32_t edge, int32_t vertex)
{
    return dot_sign(minkowski_edge(r, edge), minkowski_to_point(r, vertex, (graze_vec2){0, 0}));
}

/* The nearest feature is chosen by exact signs: beside a long edge, distances in double cannot tell. */
static nearest_axis axis_from_core(const minkowski *r)
{
    if (r->edge_count == 0)
        return axis_from_vertex(r, 0);
    for (int32_t k = 0; k < r->edge_count; k++) {
        if (minkowski_side(r, k, (graze_vec2){0, 0}) > 0)
            continue;
        if (origin_along(r, k, k) < 0) {
            if (origin_along(r, previous_vertex(k, r->edge_count), k) > 0)
                return axis_from_vertex(r, k);
        } else if (origin_along(r, k, k + 1) > 0) {
            if (origin_along(r, next_vertex(k, r->edge_count), k + 1) < 0)
                return axis_from_vertex(r, k + 1);
        } else {
            nearest_axis axis = axis_from_edge(r, k);
            return (nearest_axis){axis.normal, fabs(axis.gap)};
        }
    }
    /* The cores overlap, and the way out is through the shallowest edge. */
    nearest_axis best = {{0, 1}, -DBL_MAX};
    for (int32_t k = 0; k < r->edge_count; k++) {
        nearest_axis axis = axis_from_edge(r, k);
        best = axis.gap > best.gap ? axis : best;
    }
    return best;
}

nearest_axis graze_minkowski_axis(const minkowski *r)
{
    nearest_axis axis = axis_from_core(r);
    axis.gap -= reach_value(r->radius);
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
