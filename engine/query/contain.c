/* Whether one shape holds another. A piece that no one piece of a compound holds is within it if their cores cover its
 * boundary and its middle, and no exposed edge runs through it. */
#include "cast/impact.h"
#include "shapes/cover.h"

/* Whether the disc of `radius` about `center` lies within a piece, exactly. */
static bool holds_disc(const piece *outer, graze_vec2 center, float radius)
{
    segment_storage storage;
    const piece point = piece_of_segment(center, center, 0, &storage);
    minkowski r;
    graze_minkowski_make(&r, outer, &point);
    r.radius = (reach){outer->radius, -radius, 0};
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
    float magnitude; /* of the coordinates */
    bool is_crossed;
} containment;

static bool fails_to_hold(void *context, const piece *found)
{
    const piece *inner = ((const containment *)context)->inner;
    exact_storage storage;
    const piece *outer = piece_exactly(found, &storage);
    for (int32_t i = 0; i < inner->count + inner->extra_count; i++)
        if (!holds_disc(outer, piece_point(inner, i), inner->radius))
            return true;
    return false;
}

/* A walk along a segment, from core to core. */
typedef struct core_walk {
    edge_cover segment;
    double at, onward; /* fractions; `onward` is below `at` while no core holds that */
} core_walk;

static bool walk_through_core(void *context, const piece *p)
{
    core_walk *walk = context;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    piece_copy_points(p, points);
    box_path path = path_between(walk->segment.from, walk->segment.from, walk->segment.along);
    path_grow(&path, walk->segment.slack);
    interval by_edges = graze_cover_clip(&walk->segment, points, p->count),
             by_box = path_within(&path, box_around(points, p->count), 1);
    interval within = {max_double(by_edges.from, by_box.from), min_double(by_edges.to, by_box.to)};
    if (within.from <= walk->at && walk->at <= within.to)
        walk->onward = max_double(walk->onward, within.to);
    return true;
}

/* Each step leaves a piece behind, or at least goes on by the slack. */
static bool cores_hold(const containment *c, graze_vec2 from, graze_vec2 to)
{
    core_walk walk = {graze_cover_start(from, to, c->magnitude, NULL, 0), 0, 0};
    while (walk.at <= 1) {
        graze_vec2 place = vec_round(vec_along(walk.segment.from, walk.segment.along, walk.at));
        walk.onward = -1;
        placed_search_box(c->outer, box_grow(box_at(place), (float)walk.segment.slack), walk_through_core, &walk);
        if (walk.onward < walk.at)
            return false;
        walk.at = walk.onward + walk.segment.slack / max_double(walk.segment.length, walk.segment.slack / 2);
    }
    return true;
}

static void note_crossing(void *context, const exposed_edge *edge, bool is_own)
{
    containment *c = context;
    const placed_composite *placed = c->outer->parts.placed;
    if (!is_own)
        return;
    graze_vec2 from = transform_point(&placed->at, point_add(edge->from, placed->parts.offset));
    vec along = vec_between(from, transform_point(&placed->at, point_add(edge->to, placed->parts.offset)));
    segment_storage storage;
    const piece stretch = piece_of_segment(vec_round(vec_along(vec_of(from), along, edge->begin)),
                                           vec_round(vec_along(vec_of(from), along, edge->end)), 0, &storage);
    c->is_crossed |= graze_piece_axis(c->inner, &stretch).gap < -few_steps(c->magnitude);
}

static bool has_no_surface_inside(void *context, const piece *outer)
{
    containment *c = context;
    graze_composite_surface(&c->outer->parts, outer->id, note_crossing, c);
    return !c->is_crossed;
}

static bool is_held(void *context, const piece *inner)
{
    containment c = {context, inner, box_magnitude(inner->bounds), false};
    if (!placed_search_box(c.outer, inner->bounds, fails_to_hold, &c))
        return true;
    if (placed_is_convex(c.outer))
        return false;
    /* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
    c.magnitude = max_float(c.magnitude, point_magnitude(c.outer->parts.placed->at.position));
    vec sum = {0, 0};
    for (int32_t i = 0; i < inner->count; i++) {
        if (!cores_hold(&c, piece_point(inner, i), piece_edge_end(inner, i)))
            return false;
        sum = vec_add(sum, vec_of(piece_point(inner, i)));
    }
    /* A shape that fills a hole has its boundary in the compound, but not its inside. */
    graze_vec2 middle = vec_round(vec_scale(sum, 1.0 / inner->count));
    return !piece_has_area(inner) ||
           (cores_hold(&c, middle, middle) && placed_search_box(c.outer, inner->bounds, has_no_surface_inside, &c));
}

graze_status graze_contains(graze_shape outer, graze_transform at_outer, graze_shape inner, graze_transform at_inner,
                            bool *out)
{
    GRAZE_REQUIRE(out);
    placed_storage outer_storage, inner_storage;
    placed_shape around, within;
    GRAZE_TRY(graze_placed_from_shape(&outer, &at_outer, &outer_storage, &around));
    GRAZE_TRY(graze_placed_from_shape(&inner, &at_inner, &inner_storage, &within));
    *out = placed_search_box(&within, within.whole.bounds, is_held, &around);
    return GRAZE_OK;
}
