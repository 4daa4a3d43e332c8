/* Two shapes, piece by piece. */
#include "narrow/pair.h"

typedef struct child_search {
    const placed_shape *outer, *inner;
    const piece *outer_piece;
    bool outer_is_a;
    float margin;
    pair_visitor *visit;
    void *context;
} child_search;

static bool visit_inner_piece(void *context, const piece *p)
{
    const child_search *search = context;
    if (!box_meets(box_grow(search->outer_piece->bounds, search->margin), p->bounds))
        return true;
    child outer = {search->outer, search->outer_piece}, inner = {search->inner, p};
    return search->outer_is_a ? search->visit(search->context, outer, inner)
                              : search->visit(search->context, inner, outer);
}

static bool visit_outer_piece(void *context, const piece *p)
{
    child_search *search = context;
    search->outer_piece = p;
    return placed_search_box(search->inner, box_grow(p->bounds, search->margin), visit_inner_piece, search);
}

/* A convex shape has the fewest pieces, and a small one is likely to. */
static double search_cost(const placed_shape *f)
{
    vec size = vec_between(f->whole.bounds.min, f->whole.bounds.max);
    return placed_is_convex(f) ? -1 : size.x + size.y;
}

bool graze_visit_pairs(const placed_shape *a, const placed_shape *b, float margin, pair_visitor *visit, void *context)
{
    bool outer_is_a = search_cost(a) <= search_cost(b);
    child_search search = {outer_is_a ? a : b, outer_is_a ? b : a, NULL, outer_is_a, margin, visit, context};
    return placed_search_box(search.outer, box_grow(search.inner->whole.bounds, margin), visit_outer_piece, &search);
}

static nearest_axis flipped_axis(nearest_axis axis)
{
    return (nearest_axis){vec_negate(axis.normal), axis.gap};
}

/* The least overlap along an exposed edge: first of those that the other piece reaches, then of the two
 * pieces' own. False if there is none. */
static bool find_exposed_axis(child a, child b, nearest_axis *out)
{
    nearest_axis best = {{0, 0}, -DBL_MAX};
    graze_find_surface(b, a.piece, (vec){0, 0}, &best);
    best = flipped_axis(best);
    graze_find_surface(a, b.piece, (vec){0, 0}, &best);
    if (best.gap == -DBL_MAX) {
        graze_find_own_surface(b, a.piece, &best);
        best = flipped_axis(best);
        graze_find_own_surface(a, b.piece, &best);
    }
    *out = best;
    return best.gap > -DBL_MAX;
}

bool graze_child_contact(child a, child b, graze_contact *out)
{
    nearest_axis axis;
    if (!graze_piece_manifold(a.piece, b.piece, &out->manifold, &axis))
        return false;
    out->piece_a = a.piece->index, out->piece_b = b.piece->index, out->flags = 0;
    if (piece_is_one_way(a.piece) || piece_is_one_way(b.piece)) {
        out->flags = GRAZE_CONTACT_ONE_WAY;
        axis.normal =
            vec_unit(piece_is_one_way(a.piece) ? vec_of(a.piece->facing) : vec_negate(vec_of(b.piece->facing)));
        axis.gap = -graze_overlap_along(a.piece, b.piece, axis.normal);
    } else if (graze_is_surface(a, b.piece, axis.normal) && graze_is_surface(b, a.piece, vec_negate(axis.normal))) {
        return true;
    } else if (!find_exposed_axis(a, b, &axis)) {
        out->flags = GRAZE_CONTACT_BURIED;
        return true;
    }
    graze_vec2 within_both = out->manifold.points[0].point;
    graze_manifold_along(a.piece, b.piece, out->manifold.relation, axis, &out->manifold);
    /* Along an axis that is not their own, the pieces' leading corners may lie far from where they meet. */
    if (out->manifold.point_count == 1)
        out->manifold.points[0].point = within_both;
    return true;
}

typedef struct relation_search {
    graze_relation strongest, enough;
} relation_search;

static bool note_relation(void *context, child a, child b)
{
    relation_search *search = context;
    graze_relation relation = graze_piece_relation(a.piece, b.piece);
    search->strongest = relation > search->strongest ? relation : search->strongest;
    return search->strongest < search->enough;
}

graze_relation graze_placed_relation(const placed_shape *a, const placed_shape *b, graze_relation enough)
{
    if (placed_is_convex(a) && placed_is_convex(b))
        return graze_piece_relation(&a->whole, &b->whole);
    relation_search search = {GRAZE_SEPARATE, enough};
    graze_visit_pairs(a, b, 0, note_relation, &search);
    return search.strongest;
}

static graze_gap piece_gap(const piece *a, const piece *b)
{
    minkowski r;
    graze_minkowski_make(&r, a, b);
    graze_relation relation = graze_minkowski_relation(&r, (graze_vec2){0, 0});
    nearest_axis axis = graze_minkowski_axis(&r);
    graze_manifold midway;
    graze_manifold_along(a, b, relation, axis, &midway);
    float distance = relation == GRAZE_SEPARATE ? max_float((float)axis.gap, FLT_MIN) : 0;
    vec middle = vec_of(midway.points[0].point), half = vec_scale(axis.normal, distance / 2.0);
    return (graze_gap){relation, distance, vec_round(vec_sub(middle, half)), vec_round(vec_add(middle, half)),
                       midway.normal};
}

static bool note_gap(void *context, child a, child b)
{
    placed_gap *best = context;
    if (!box_meets(box_grow(a.piece->bounds, 2 * best->gap.distance), b.piece->bounds))
        return true;
    graze_gap gap = piece_gap(a.piece, b.piece);
    bool tied = gap.distance == best->gap.distance && gap.relation == best->gap.relation;
    if (tied ? a.piece->index < best->piece_a : gap.distance < best->gap.distance || gap.relation > best->gap.relation)
        *best = (placed_gap){gap, a.piece->index};
    return true;
}

/* Looks in ever wider margins, so that the cost follows the pieces that are about as near as the nearest. */
bool graze_placed_gap(const placed_shape *a, const placed_shape *b, float range, placed_gap *out)
{
    *out = (placed_gap){.gap.distance = INFINITY};
    if (placed_is_convex(a) && placed_is_convex(b)) {
        out->gap = piece_gap(&a->whole, &b->whole);
        return out->gap.distance <= range;
    }
    graze_aabb both = box_union(a->whole.bounds, b->whole.bounds);
    float across = (both.max.x - both.min.x) + (both.max.y - both.min.y), slack = few_steps(box_magnitude(both));
    float first_margin = max_float(across * 0x1p-14f, slack);
    for (float margin = 0;;
         margin = min_float(max_float(2 * margin, first_margin), out->gap.distance)) { // NOLINT(*FloatLoopCounter)
        graze_visit_pairs(a, b, min_float(margin, range) + slack, note_gap, out);
        if (margin >= min_float(out->gap.distance, min_float(range, across)))
            return out->gap.distance <= min_float(range, FLT_MAX);
    }
}
