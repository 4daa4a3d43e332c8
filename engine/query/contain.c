/* Whether one shape holds another. */
#include "cast/impact.h"

/* Whether the disc of `radius` about `center` lies within a piece, exactly. */
static bool holds_disc(const piece *outer, graze_vec2 center, float radius)
{
    piece point;
    piece_set_segment(&point, center, center, 0);
    minkowski r;
    graze_minkowski_make(&r, outer, &point);
    r.radius = (reach){outer->radius, -radius};
    const graze_vec2 origin = {0, 0};
    if (radius <= outer->radius)
        return graze_minkowski_relation(&r, origin) != GRAZE_SEPARATE;
    /* The larger disc must keep the difference of the radii from every edge. */
    for (int32_t k = 0; k < r.edge_count; k++)
        if (minkowski_side(&r, k, origin) <= 0 ||
            height_sign(minkowski_edge(&r, k), minkowski_to_point(&r, k, origin), r.radius) < 0)
            return false;
    return r.edge_count > 0;
}

typedef struct containment {
    const placed_shape *outer;
    const piece *inner;
} containment;

static bool fails_to_hold(void *context, const piece *outer)
{
    const piece *inner = ((const containment *)context)->inner;
    for (int32_t i = 0; i < inner->count; i++)
        if (!holds_disc(outer, inner->points[i], inner->radius))
            return true;
    return false;
}

/* Where an edge runs through the inside of the inner piece, another piece must lie beyond it. */
static bool has_no_surface_inside(void *context, const piece *outer)
{
    const containment *c = context;
    double slack = few_steps(box_magnitude(box_union(outer->bounds, c->inner->bounds)));
    for (int32_t edge = 0; edge < piece_edge_count(outer); edge++) {
        graze_vec2 from = outer->points[edge], to = piece_edge_end(outer, edge),
                   along = vec_round(vec_between(from, to));
        piece point;
        piece_set_segment(&point, from, from, 0);
        impact in = graze_piece_impact(c->inner, &point, along, true);
        piece_set_segment(&point, to, to, 0);
        impact out = graze_piece_impact(c->inner, &point, point_negate(along), true);
        if (!in.found || !out.found)
            continue;
        double middle = (in.fraction + 1 - out.fraction) / 2, inset = 6 * slack / vec_length(vec_of(along));
        graze_vec2 deepest = vec_round(vec_along(vec_of(from), vec_of(along), middle));
        piece_set_segment(&point, deepest, deepest, 0);
        interval part = {min_double(in.fraction + inset, middle), max_double(1 - out.fraction - inset, middle)};
        if (graze_piece_axis(c->inner, &point).gap < -slack &&
            graze_edge_is_exposed((child){c->outer, outer}, edge, part))
            return false;
    }
    return true;
}

static bool is_held(void *context, const piece *inner)
{
    containment c = {context, inner};
    if (!placed_search_box(c.outer, inner->bounds, fails_to_hold, &c))
        return true;
    if (placed_is_convex(c.outer))
        return false;
    for (int32_t i = 0; i < inner->count; i++)
        if (!graze_cores_hold(c.outer, inner->points[i], piece_edge_end(inner, i)))
            return false;
    if (!piece_has_area(inner))
        return true;
    /* A shape that fills a hole has its boundary in the shape, but not its inside. */
    vec sum = {0, 0};
    for (int32_t i = 0; i < inner->count; i++)
        sum = vec_add(sum, vec_of(inner->points[i]));
    graze_vec2 middle = vec_round(vec_scale(sum, 1.0 / inner->count));
    return graze_cores_hold(c.outer, middle, middle) &&
           placed_search_box(c.outer, inner->bounds, has_no_surface_inside, &c);
}

graze_status graze_contains(graze_shape outer, graze_transform at_outer, graze_shape inner, graze_transform at_inner,
                            bool *out)
{
    GRAZE_REQUIRE(out);
    placed_shape around, within;
    GRAZE_TRY(graze_placed_from_shape(&outer, &at_outer, &around));
    GRAZE_TRY(graze_placed_from_shape(&inner, &at_inner, &within));
    *out = placed_search_box(&within, within.whole.bounds, is_held, &around);
    return GRAZE_OK;
}
