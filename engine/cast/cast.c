/* Casts of whole shapes: the first impact of their pieces, and the hit that a game is told. */
#include "cast/impact.h"

typedef struct placed_cast {
    const placed_shape *target, *mover;
    const piece *mover_piece;
    swept_box path;
    impact best;
} placed_cast;

/* Near enough for questions about features, though it rounds. */
static void shift_piece(piece *to, const piece *from, graze_vec2 translation, double fraction)
{
    piece_copy(to, from);
    for (int32_t i = 0; i < to->count; i++)
        to->points[i] = vec_round(vec_along(vec_of(to->points[i]), vec_of(translation), fraction));
    graze_piece_take_hull(to);
}

static GRAZE_NOINLINE bool meets_surface(child target, const piece *mover, graze_vec2 translation, double fraction,
                                         vec normal)
{
    piece arrived;
    shift_piece(&arrived, mover, translation, fraction);
    return graze_is_surface(target, &arrived, normal);
}

static bool is_facing_side(graze_vec2 facing, vec normal)
{
    return vec_dot(vec_of(facing), normal) > 1e-4;
}

/* Whether a one-way `facing` stops something that comes along `heading` and meets this normal. */
static bool faces_against(graze_vec2 facing, vec normal, vec heading)
{
    return is_facing_side(facing, normal) && vec_dot(vec_of(facing), heading) < 0;
}

/* Whether the mover arrives in front of an edge on the target's facing side, whose normal the impact then takes.
 * That makes a one-way slope a ramp, to what comes level too, and even at its foot, where two corners tie. */
static bool arrives_on_ramp(const placed_cast *cast, const piece *target, impact *hit)
{
    vec heading = vec_of(cast->path.translation);
    double least = few_steps(box_magnitude(box_union(target->bounds, cast->mover_piece->bounds)));
    bool arrives = false;
    for (int32_t edge = 0; edge < piece_edge_count(target); edge++) {
        vec normal = piece_normal(target, edge);
        if (!is_facing_side(target->facing, normal) || vec_dot(normal, heading) >= 0)
            continue;
        double overlap =
            graze_overlap_along(target, cast->mover_piece, normal) - hit->fraction * vec_dot(normal, heading);
        if (overlap <= least)
            least = overlap, hit->normal = normal, arrives = true;
    }
    return arrives;
}

static bool one_way_lets_pass(const placed_cast *cast, const piece *target, impact *hit)
{
    vec heading = vec_of(cast->path.translation);
    graze_vec2 mover_facing = cast->mover_piece->facing;
    if (!point_is_zero(mover_facing) &&
        (hit->inside || !faces_against(mover_facing, vec_negate(hit->normal), vec_negate(heading))))
        return true;
    if (!piece_is_one_way(target))
        return false;
    if (hit->inside || cast->mover->drops_through)
        return true;
    if (arrives_on_ramp(cast, target, hit))
        return false;
    if (!faces_against(target->facing, hit->normal, heading))
        return true;
    /* Halfway through one piece of a platform, the corner of the next is no ledge. */
    return vec_dot(vec_of(target->facing), hit->normal) < 0.999 &&
           !meets_surface((child){cast->target, target}, cast->mover_piece, cast->path.translation, hit->fraction,
                          hit->normal);
}

static bool sweeps_no_area(const piece *mover, graze_vec2 translation)
{
    return !piece_has_area(mover) && cross_sign(span_of(mover->points[0], piece_edge_end(mover, 0)),
                                                span_of((graze_vec2){0, 0}, translation)) == 0;
}

/* A point, or a segment that moves along itself, overlaps neither side of a seam, yet must not slip into it. */
static impact impact_in_seam(child target, const piece *mover, graze_vec2 translation)
{
    if (placed_is_convex(target.placed_shape) || point_is_zero(translation) || !sweeps_no_area(mover, translation))
        return (impact){.found = false};
    impact hit = graze_piece_impact(target.piece, mover, translation, true);
    if (!hit.found)
        return hit;
    vec aside = vec_right(vec_unit(vec_of(translation)));
    if (graze_overlap_along(target.piece, mover, aside) > graze_overlap_along(target.piece, mover, vec_negate(aside)))
        aside = vec_negate(aside);
    hit.found = !meets_surface(target, mover, translation, hit.fraction, aside);
    return hit;
}

static impact impact_of_children(child target, child mover, graze_vec2 translation)
{
    bool is_ray = piece_is_point(mover.piece);
    impact hit = graze_piece_impact(target.piece, mover.piece, translation, is_ray);
    if (hit.found || is_ray)
        return hit;
    hit = impact_in_seam(target, mover.piece, translation);
    if (hit.found)
        return hit;
    hit = impact_in_seam(mover, target.piece, point_negate(translation));
    hit.normal = vec_negate(hit.normal);
    return hit;
}

/* Where pieces tie, the normal may be a seam's. False if there is no surface here at all. */
static bool mend_normal(child target, const piece *arrived, vec heading, vec *normal)
{
    if (piece_is_one_way(target.piece) || graze_is_surface(target, arrived, *normal))
        return true;
    nearest_axis best = {*normal, -DBL_MAX};
    graze_find_surface(target, arrived, heading, &best);
    if (best.gap == -DBL_MAX)
        graze_find_surface(target, arrived, (vec){0, 0}, &best);
    if (best.gap == -DBL_MAX)
        graze_find_own_surface(target, arrived, &best);
    /* Deep in a sharp notch the two sides cover each other, and only their backs are left to find. */
    if (vec_dot(best.normal, heading) <= 0.01 * vec_length(heading))
        *normal = best.normal;
    return best.gap >= -2.0 * few_steps(box_magnitude(target.piece->bounds));
}

/* A point on a seam only touches each piece, but it is inside the shape. */
static bool starts_on_seam(child target, const piece *mover, graze_vec2 translation, impact hit)
{
    return hit.fraction == 0 && piece_is_point(mover) && !mend_normal(target, mover, vec_of(translation), &hit.normal);
}

static graze_vec2 arrival_of(double fraction, graze_vec2 from, graze_vec2 translation)
{
    return mirror_forward(vec_round(vec_along(vec_of(from), vec_of(translation), fraction)), translation);
}

/* A later impact can tie with this one only if it rounds to the same fraction and to the same place. */
static double tie_limit(double fraction, graze_vec2 arrival, graze_vec2 translation)
{
    double same_place = few_steps(point_magnitude(arrival)) / max_double(point_magnitude(translation), FLT_MIN);
    return min_double(fraction * (1 + 0x1p-40) + min_double(fraction * 0x1p-22 + FLT_MIN, same_place), 1);
}

static bool cast_at_piece(void *context, const piece *target)
{
    placed_cast *cast = context;
    impact hit = impact_of_children((child){cast->target, target}, (child){cast->mover, cast->mover_piece},
                                    cast->path.translation);
    if (!hit.found || hit.fraction > cast->path.limit || one_way_lets_pass(cast, target, &hit))
        return true;
    hit.inside =
        hit.inside || starts_on_seam((child){cast->target, target}, cast->mover_piece, cast->path.translation, hit);
    hit.piece = target->index, hit.mover_piece = cast->mover_piece->index;
    hit.arrival = arrival_of(hit.fraction, cast->mover->whole.bounds.min, cast->path.translation);
    hit.limit = tie_limit(hit.fraction, hit.arrival, cast->path.translation);
    int order = impact_order(&hit, &cast->best);
    if (order < 0 || (order == 0 && hit.piece < cast->best.piece)) {
        cast->best = hit;
        cast->path.limit = min_double(cast->path.limit, hit.limit);
    }
    return true;
}

static bool cast_mover_piece(void *context, const piece *mover)
{
    placed_cast *cast = context;
    cast->mover_piece = mover, cast->path.box = mover->bounds;
    return graze_placed_search(cast->target, &cast->path, cast_at_piece, cast);
}

static GRAZE_NOINLINE impact first_of_pieces(const placed_shape *target, const placed_shape *mover,
                                             graze_vec2 translation, double limit)
{
    placed_cast cast = {target, mover, &mover->whole, {mover->whole.bounds, translation, limit}, {.found = false}};
    graze_placed_search(mover, &(swept_box){target->whole.bounds, point_negate(translation), limit}, cast_mover_piece,
                        &cast);
    return cast.best;
}

static bool is_plain(const placed_shape *f)
{
    return placed_is_convex(f) && !piece_is_one_way(&f->whole);
}

impact graze_placed_impact(const placed_shape *target, const placed_shape *mover, graze_vec2 translation, double limit)
{
    if (!is_plain(target) || !is_plain(mover))
        return first_of_pieces(target, mover, translation, limit);
    impact hit = graze_piece_impact(&target->whole, &mover->whole, translation, piece_is_point(&mover->whole));
    if (!hit.found || hit.fraction > limit)
        return (impact){.found = false};
    /* Field by field: a wide copy of what was just written in small parts stalls the processor. */
    graze_vec2 arrival = arrival_of(hit.fraction, mover->whole.bounds.min, translation);
    return (impact){true, hit.inside, hit.fraction, {hit.normal.x, hit.normal.y},
                    0,    0,          arrival,      tie_limit(hit.fraction, arrival, translation)};
}

/* The middle of where the two touch, brought onto the target's surface. */
static graze_vec2 point_on_surface(const piece *target, const piece *arrived, vec normal)
{
    graze_manifold touch;
    graze_manifold_along(target, arrived, GRAZE_TOUCHING, (nearest_axis){normal, 0}, &touch);
    vec middle =
        vec_scale(vec_add(vec_of(touch.points[0].point), vec_of(touch.points[touch.point_count - 1].point)), 0.5);
    vec outermost = vec_of(target->points[piece_support(target, normal)]);
    return vec_round(vec_along(middle, normal, vec_dot(vec_sub(outermost, middle), normal) + target->radius));
}

static GRAZE_NOINLINE void describe_hit(const placed_shape *target, const placed_shape *mover, graze_vec2 translation,
                                        const impact *first, graze_hit *hit)
{
    piece target_storage, mover_storage, arrived;
    child struck = {target, graze_placed_piece(target, first->piece, &target_storage)};
    const piece *moved = graze_placed_piece(mover, first->mover_piece, &mover_storage);
    shift_piece(&arrived, moved, translation, first->fraction);
    vec normal = first->normal;
    mend_normal(struck, &arrived, first->inside ? (vec){0, 0} : vec_of(translation), &normal);
    if (!placed_is_convex(mover) && !first->inside && !piece_is_one_way(struck.piece)) {
        /* The mover's own seams, seen from where it started. */
        shift_piece(&arrived, struck.piece, translation, -first->fraction);
        normal = vec_negate(normal);
        mend_normal((child){mover, moved}, &arrived, vec_negate(vec_of(translation)), &normal);
        normal = vec_negate(normal);
        shift_piece(&arrived, moved, translation, first->fraction);
    }
    hit->normal = vec_round(normal);
    hit->point = piece_is_point(moved)
                     ? arrived.points[0]
                     : point_on_surface(struck.piece, &arrived, first->inside ? normal : first->normal);
}

graze_hit graze_impact_hit(const placed_shape *target, const placed_shape *mover, graze_vec2 translation,
                           const impact *first)
{
    graze_hit hit = {.found = true,
                     .started_inside = first->inside,
                     .piece = first->piece,
                     .normal = vec_round(first->normal),
                     .fraction = (float)first->fraction};
    if (placed_is_convex(target) && placed_is_convex(mover) && piece_is_point(&mover->whole))
        hit.point = vec_round(vec_along(vec_of(mover->whole.points[0]), vec_of(translation), first->fraction));
    else
        describe_hit(target, mover, translation, first, &hit);
    return hit;
}

float graze_back_off(float fraction, float magnitude, graze_vec2 translation, fraction_test *fails, void *context)
{
    double least =
        FLOAT_ROUNDING * max_double(fraction, magnitude / max_double(point_magnitude(translation), FLT_MIN) / 2);
    double step = least;
    float clear = fraction, blocked = fraction;
    while (clear > 0 && fails(context, clear)) {
        blocked = clear, clear = (float)max_double(fraction - step, 0);
        step *= 2;
    }
    /* A long way back along a grazing path, the last step may have left the target well behind. */
    while (blocked - clear > 4 * least + FLT_MIN) {
        float middle = (clear + blocked) / 2;
        *(fails(context, middle) ? &blocked : &clear) = middle;
    }
    return clear;
}

typedef struct clearance {
    const placed_shape *target, *mover;
    graze_transform from;
    graze_vec2 translation;
} clearance;

/* Whether the cast itself lets these two pieces pass through each other. */
static GRAZE_NOINLINE bool passes_through(const clearance *c, child target, int32_t mover_piece)
{
    placed_shape start;
    piece storage;
    placed_copy_at(&start, c->mover, &c->from);
    const piece *p = graze_placed_piece(&start, mover_piece, &storage);
    placed_cast cast = {c->target, &start, p, {p->bounds, c->translation, 1}, {.found = false}};
    impact hit = impact_of_children(target, (child){&start, p}, c->translation);
    return hit.found && one_way_lets_pass(&cast, target.piece, &hit);
}

/* A one-way piece matters only if rounding has put the mover barely in it, from the front. */
static bool is_clear_of_piece(void *context, child target, child mover)
{
    clearance *c = context;
    if (graze_piece_relation(target.piece, mover.piece) != GRAZE_OVERLAPPING)
        return true;
    if (!piece_is_one_way(target.piece) && !piece_is_one_way(mover.piece))
        return false;
    nearest_axis axis = graze_piece_axis(target.piece, mover.piece);
    vec facing = vec_sub(vec_of(target.piece->facing), vec_of(mover.piece->facing));
    float slack = few_steps(box_magnitude(mover.piece->bounds) + point_magnitude(c->from.position));
    return -axis.gap > slack || vec_dot(axis.normal, facing) <= 0 || passes_through(c, target, mover.piece->index);
}

static bool overlaps_after(void *context, float fraction)
{
    clearance *c = context;
    graze_transform at = c->from;
    at.position = point_after(at.position, c->translation, fraction);
    placed_shape moved;
    placed_copy_at(&moved, c->mover, &at);
    return !graze_visit_pairs(c->target, &moved, 0, is_clear_of_piece, c);
}

float graze_clear_fraction(const placed_shape *target, const placed_shape *mover, graze_transform from,
                           graze_vec2 translation, float fraction)
{
    clearance c = {target, mover, from, translation};
    return graze_back_off(fraction, point_magnitude(point_after(from.position, translation, fraction)), translation,
                          overlaps_after, &c);
}

graze_status graze_cast_ray(graze_vec2 origin, graze_vec2 translation, graze_shape target, graze_transform at,
                            graze_hit *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_point(origin));
    GRAZE_TRY(check_point(translation));
    placed_shape still, point;
    GRAZE_TRY(graze_placed_from_shape(&target, &at, &still));
    piece_set_segment(placed_of_piece(&point), origin, origin, 0);
    impact first = graze_placed_impact(&still, &point, translation, 1);
    *out = first.found ? graze_impact_hit(&still, &point, translation, &first) : no_hit();
    return GRAZE_OK;
}

graze_status graze_cast_shape(graze_shape shape, graze_transform from, graze_vec2 translation, graze_shape target,
                              graze_transform at, graze_hit *out)
{
    return graze_time_of_impact(shape, (graze_motion){from, translation, 0}, target, (graze_motion){at, {0, 0}, 0},
                                out);
}
