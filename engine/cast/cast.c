/* The impacts of whole shapes on a straight path. */
#include "cast/cast.h"

static bool sweeps_no_area(const piece *mover, graze_vec2 translation)
{
    return !piece_has_area(mover) && cross_sign(span_of(piece_point(mover, 0), piece_edge_end(mover, 0)),
                                                span_of((graze_vec2){0, 0}, translation)) == 0;
}

/* A point, or a segment that moves along itself, overlaps neither side of a seam, yet must not slip into it. */
static GRAZE_NOINLINE impact impact_in_seam(const surroundings *around, child target, const piece *mover,
                                            graze_vec2 translation)
{
    impact hit = graze_piece_impact(target.piece, mover, translation, true);
    if (!hit.found)
        return hit;
    vec aside = vec_right(vec_unit(vec_of(translation)));
    if (graze_overlap_along(target.piece, mover, aside) > graze_overlap_along(target.piece, mover, vec_negate(aside)))
        aside = vec_negate(aside);
    child_storage storage;
    const piece *arrived = graze_shift_piece(mover, translation, hit.fraction, &storage);
    surroundings own = graze_surroundings_of(target.shape);
    hit.found =
        graze_touch_is_covered(around ? around : &own, &(touch){target.piece, arrived, aside, vec_of(translation),
                                                                contact_slack(target.piece, arrived)});
    return hit;
}

static bool may_slip_into(const surroundings *around, child target, const piece *mover, graze_vec2 translation)
{
    return (around || !placed_is_convex(target.shape)) && !point_is_zero(translation) &&
           sweeps_no_area(mover, translation);
}

/* The impact of two pieces as if both were solid. */
GRAZE_INLINE impact impact_of_children(const straight_cast *cast, child target, child mover)
{
    graze_vec2 translation = cast->translation;
    bool is_ray = piece_is_point(mover.piece);
    impact hit = graze_piece_impact(target.piece, mover.piece, translation, is_ray);
    bool is_thin = !piece_has_area(mover.piece) || !piece_has_area(target.piece);
    if (!is_thin || hit.inside || (hit.found && hit.fraction > 0))
        return hit;
    bool has_seams = !placed_is_convex(target.shape) || !placed_is_convex(mover.shape);
    if (has_seams && graze_piece_relation(target.piece, mover.piece) == GRAZE_TOUCHING &&
        graze_is_buried(target, mover))
        return STARTS_INSIDE;
    if (!hit.found && !is_ray && may_slip_into(cast->around, target, mover.piece, translation))
        hit = impact_in_seam(cast->around, target, mover.piece, translation);
    if (!hit.found && !is_ray && may_slip_into(NULL, mover, target.piece, translation)) {
        hit = impact_in_seam(NULL, mover, target.piece, point_negate(translation));
        hit.normal = vec_negate(hit.normal);
    }
    return hit;
}

/* By the one-way rule, for a `still` piece that the other comes to along `translation`. */
static GRAZE_NOINLINE bool one_way_piece_stops(const surroundings *around, child still, const piece *other,
                                               graze_vec2 translation, impact *hit)
{
    child_storage storage;
    const piece *arrived = graze_shift_piece(other, translation, hit->fraction, &storage);
    touch t = {still.piece, arrived, hit->normal, vec_of(translation), contact_slack(still.piece, arrived)};
    bool stops = graze_one_way_stops(still.shape, around, &t);
    hit->normal = t.normal;
    hit->error = 0;
    return stops;
}

/* Whether the cast's rules let an impact stand. They may change its normal. */
GRAZE_INLINE bool impact_counts(const straight_cast *cast, child target, child mover, impact *hit)
{
    if (piece_is_one_way(mover.piece)) {
        impact reverse = {.fraction = hit->fraction, .normal = vec_negate(hit->normal)};
        if (hit->inside || !one_way_piece_stops(NULL, mover, target.piece, point_negate(cast->translation), &reverse))
            return false;
    }
    if (!piece_is_one_way(target.piece))
        return true;
    return !hit->inside && one_way_piece_stops(cast->around, target, mover.piece, cast->translation, hit);
}

typedef struct cast_search {
    const straight_cast *cast;
    const placed_shape *target;
    child mover;
    swept_box path;
    shape_impact best;
    impact_visitor *visit; /* for every entry; NULL for the first alone */
    void *context;
} cast_search;

typedef struct entry_check {
    const cast_search *search;
    const shape_impact *candidate;
    const piece *arrived;
} entry_check;

static bool impact_before(const straight_cast *cast, const shape_impact *a, const shape_impact *b)
{
    int order = impact_order(cast, &a->impact, &b->impact);
    if (order != 0)
        return order < 0;
    return piece_id_equal(a->piece, b->piece) ? piece_id_before(a->mover_piece, b->mover_piece)
                                              : piece_id_before(a->piece, b->piece);
}

static bool was_not_entered_before(void *context, const piece *p)
{
    const entry_check *check = context;
    const cast_search *search = check->search;
    const shape_impact *candidate = check->candidate;
    if ((piece_id_equal(p->id, candidate->piece) && piece_id_equal(search->mover.piece->id, candidate->mover_piece)) ||
        graze_piece_axis(p, check->arrived).gap > 2 * contact_slack(p, check->arrived))
        return true;
    child other = {search->target, p};
    shape_impact earlier = {impact_of_children(search->cast, other, search->mover), p->id, search->mover.piece->id};
    return !earlier.impact.found || !impact_before(search->cast, &earlier, candidate) ||
           !impact_counts(search->cast, other, search->mover, &earlier.impact);
}

static bool is_outside_then(void *context, const piece *mover)
{
    const entry_check *check = context;
    cast_search search = *check->search;
    search.mover.piece = mover;
    child_storage storage;
    const piece *arrived =
        graze_shift_piece(mover, search.cast->translation, check->candidate->impact.fraction, &storage);
    graze_aabb near = box_grow(arrived->bounds, 2 * few_steps(box_magnitude(arrived->bounds)));
    return placed_search_box(search.target, near, was_not_entered_before,
                             &(entry_check){&search, check->candidate, arrived});
}

/* An impact is no entry if any piece of the mover still touches one then that it has run into before. */
static GRAZE_NOINLINE bool is_entry(const cast_search *search, const shape_impact *candidate)
{
    entry_check check = {search, candidate, NULL};
    const placed_shape *mover = search->cast->mover;
    if (placed_is_convex(mover))
        return placed_is_convex(search->target) || is_outside_then(&check, search->mover.piece);
    const swept_box back =
        swept_box_along(search->target->whole.bounds, point_negate(search->cast->translation), search->path.limit);
    return graze_placed_search(mover, &back, NULL, is_outside_then, &check);
}

static bool cast_at_piece(void *context, const piece *p)
{
    cast_search *search = context;
    const straight_cast *cast = search->cast;
    child target = {search->target, p};
    shape_impact found = {impact_of_children(cast, target, search->mover), p->id, search->mover.piece->id};
    if (!found.impact.found || found.impact.fraction > search->path.limit ||
        (found.impact.inside && cast->skips_inside) || !impact_counts(cast, target, search->mover, &found.impact))
        return true;
    if (search->visit)
        return !is_entry(search, &found) || search->visit(search->context, &found);
    if ((!search->best.impact.found || impact_before(cast, &found, &search->best)) &&
        (!cast->skips_inside || is_entry(search, &found))) {
        search->best = found;
        search->path.limit = min_double(search->path.limit, tie_limit(found.impact.fraction));
    }
    return true;
}

static bool cast_mover_piece(void *context, const piece *mover)
{
    cast_search *search = context;
    search->mover.piece = mover;
    search->path.box = mover->bounds;
    search->path.is_ray = piece_is_point(mover);
    return graze_placed_search(search->target, &search->path, mover, cast_at_piece, search);
}

static bool stop_at_piece(void *context, const piece *p)
{
    (void)context;
    (void)p;
    return false;
}

static bool search_impacts(cast_search *search)
{
    const placed_shape *mover = search->cast->mover, *target = search->target;
    if (placed_is_convex(mover))
        return cast_mover_piece(search, &mover->whole);
    /* A large target has bounds that rule out none of the mover's pieces. */
    const swept_box whole = swept_box_along(mover->whole.bounds, search->cast->translation, search->path.limit);
    if (graze_placed_search(target, &whole, NULL, stop_at_piece, NULL))
        return true;
    swept_box back = swept_box_along(target->whole.bounds, point_negate(search->cast->translation), search->path.limit);
    return graze_placed_search(mover, &back, placed_is_convex(target) ? &target->whole : NULL, cast_mover_piece,
                               search);
}

static GRAZE_NOINLINE shape_impact first_of_pieces(const straight_cast *cast, const placed_shape *target, double limit)
{
    cast_search search = {.cast = cast,
                          .target = target,
                          .mover.shape = cast->mover,
                          .path = {.translation = cast->translation, .limit = limit}};
    search_impacts(&search);
    return search.best;
}

static bool is_plain(const placed_shape *shape)
{
    return placed_is_convex(shape) && !piece_is_one_way(&shape->whole);
}

shape_impact graze_cast_at(const straight_cast *cast, const placed_shape *target, double limit)
{
    const piece *mover = &cast->mover->whole;
    if (!is_plain(target) || !is_plain(cast->mover) || (mover->count == 2 && !piece_has_area(mover)))
        return first_of_pieces(cast, target, limit);
    shape_impact first = {
        graze_piece_impact(&target->whole, mover, cast->translation, piece_is_point(mover)), {0, 0}, {0, 0}};
    first.impact.found =
        first.impact.found && first.impact.fraction <= limit && !(first.impact.inside && cast->skips_inside);
    return first;
}

bool graze_cast_through(const straight_cast *cast, const placed_shape *target, impact_visitor *visit, void *context)
{
    /* The pieces of a composite mover come to one wall at different times, so only its first impact is an entry. */
    if (!placed_is_convex(cast->mover)) {
        shape_impact first = graze_cast_at(cast, target, 1);
        return !first.impact.found || visit(context, &first);
    }
    return search_impacts(&(cast_search){.cast = cast,
                                         .target = target,
                                         .mover.shape = cast->mover,
                                         .path = {.translation = cast->translation, .limit = 1},
                                         .visit = visit,
                                         .context = context});
}
