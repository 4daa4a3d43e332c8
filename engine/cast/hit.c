/* From an impact to the hit that a game is told. */
#include "cast/cast.h"

#include "narrow/burial.h"

/* In slacks: more than an overlap along a normal is off by in double, which is some 2^-30 of one. */
#define OVERLAP_NOISE 0x1p-20

float graze_back_off(float fraction, float magnitude, graze_vec2 translation, fraction_test *fails, void *context)
{
    if (fraction == 0 || !fails(context, fraction))
        return fraction;
    double least =
        FLOAT_ROUNDING * max_double(fraction, magnitude / max_double(point_magnitude(translation), FLT_MIN) / 2);
    double step = least;
    float clear = fraction, blocked;
    do {
        blocked = clear;
        clear = (float)max_double(fraction - step, 0);
        step *= 2;
    } while (clear > 0 && (clear == blocked || fails(context, clear)));
    /* A long way back along a grazing path, the last step may have left the target well behind. */
    while (blocked - clear > 4 * least + FLT_MIN) {
        float middle = (clear + blocked) / 2;
        *(fails(context, middle) ? &blocked : &clear) = middle;
    }
    return clear;
}

typedef struct clearance {
    const straight_cast *cast;
    const placed_shape *target;
    const shape_impact *first;
    float fraction; /* that is being tried */
} clearance;

static float slack_of_cast(const clearance *c, const piece *mover)
{
    return few_steps(box_magnitude(mover->bounds) + point_magnitude(c->cast->from.position));
}

/* Only a piece that the mover runs into at about the hit's time can be overlapped by rounding. It may be passing
 * through others: one-way pieces, those that it started in, and earlier walls. */
static GRAZE_NOINLINE bool is_passing_through(const clearance *c, child target, child mover)
{
    child_storage storage;
    const piece *start = placed_piece(c->cast->mover, mover.piece->id, &storage);
    impact hit = graze_piece_impact(target.piece, start, c->cast->translation, false);
    if (!hit.found || hit.inside)
        return hit.inside;
    float slack = slack_of_cast(c, mover.piece);
    if ((hit.fraction - c->first->impact.fraction) * vec_dot(hit.normal, vec_of(c->cast->translation)) > slack)
        return true;
    if (!piece_is_one_way(target.piece) && !piece_is_one_way(start))
        return false;
    straight_cast alone = *c->cast;
    const placed_shape still = placed_of_piece(*target.piece), moving = placed_of_piece(*start);
    surroundings own = graze_surroundings_of(c->target);
    alone.mover = &moving;
    alone.around = alone.around ? alone.around : &own;
    return !graze_cast_at(&alone, &still, 1).impact.found;
}

/* What has no area overlaps a shape on a seam, where it only touches the pieces. If it is still there a slack earlier,
 * rounding has not put it there: it is passing through. */
static GRAZE_NOINLINE bool is_rounded_into_seam(const clearance *c, child target, child mover)
{
    const double way_back = (c->first->impact.fraction - c->fraction) * vec_length(vec_of(c->cast->translation));
    return way_back <= slack_of_cast(c, mover.piece) && !piece_is_one_way(target.piece) &&
           !piece_is_one_way(mover.piece) && graze_is_buried(target, mover);
}

static bool is_clear_of_piece(void *context, child target, child mover)
{
    const clearance *c = context;
    const piece *a = target.piece, *b = mover.piece;
    vec normal = c->first->impact.normal;
    double noise = OVERLAP_NOISE * contact_slack(a, b), overlap = graze_overlap_along(a, b, normal);
    if (overlap + piece_roughness(a) + piece_roughness(b) < -noise)
        return true;
    /* The pair that was hit is taken to overlap until the hit's own normal parts it, which spares the exact test. */
    vec step = vec_of(c->cast->translation);
    double rate = vec_dot(normal, step);
    if (overlap > noise && piece_id_equal(a->id, c->first->piece) && piece_id_equal(b->id, c->first->mover_piece) &&
        rate * rate > GRAZING_SINE * GRAZING_SINE * vec_dot(step, step))
        return false;
    const graze_relation relation = graze_exact_relation(a, b, 0);
    if (relation == GRAZE_TOUCHING)
        return !is_rounded_into_seam(c, target, mover);
    return relation == GRAZE_SEPARATE || is_passing_through(c, target, mover);
}

static bool overlaps_after(void *context, float fraction)
{
    clearance *c = context;
    c->fraction = fraction;
    graze_transform at = c->cast->from;
    at.position = point_after(at.position, c->cast->translation, fraction);
    placed_storage storage;
    placed_shape moved;
    graze_place(c->cast->local, &at, &storage, &moved);
    if (placed_is_convex(c->target) && placed_is_convex(&moved))
        return !is_clear_of_piece(c, (child){c->target, &c->target->whole}, (child){&moved, &moved.whole});
    return !graze_visit_pairs(c->target, &moved, 0, is_clear_of_piece, c);
}

void graze_describe_overlap(child target, child mover, graze_hit *hit)
{
    pair_result contact;
    graze_child_contact(target, mover, &contact);
    hit->normal = contact.normal;
    hit->point = piece_is_point(mover.piece)
                     ? piece_point(mover.piece, 0)
                     : graze_touch_point(&(touch){target.piece, mover.piece, vec_of(hit->normal), {0, 0}, 0});
}

/* The mover's own seams, seen from where it started. */
static vec normal_of_mover(const straight_cast *cast, child mover, const piece *target, double fraction, vec normal)
{
    child_storage storage;
    const piece *arrived = graze_shift_piece(target, cast->translation, -fraction, &storage);
    surroundings own = graze_surroundings_of(mover.shape);
    touch t = {mover.piece, arrived, vec_negate(normal), vec_negate(vec_of(cast->translation)),
               max_double(contact_slack(mover.piece, arrived), few_steps(box_magnitude(target->bounds)))};
    return vec_negate(graze_surface_normal(&own, &t));
}

static GRAZE_NOINLINE void describe_touch(const straight_cast *cast, child target, child mover, const impact *first,
                                          graze_hit *hit)
{
    child_storage storage;
    const piece *arrived = graze_shift_piece(mover.piece, cast->translation, first->fraction, &storage);
    touch t = {target.piece, arrived, first->normal, vec_of(cast->translation), contact_slack(target.piece, arrived)};
    hit->point = piece_is_point(arrived) ? piece_point(arrived, 0) : graze_touch_point(&t);
    if (!first->may_be_corner || point_is_zero(cast->translation))
        return;
    /* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
    if (!placed_is_convex(target.shape))
        t.slack = max_double(t.slack, few_steps(point_magnitude(target.shape->parts.placed->at.position)));
    surroundings own = graze_surroundings_of(target.shape);
    vec normal = cast->around || !placed_is_convex(target.shape)
                     ? graze_surface_normal(cast->around ? cast->around : &own, &t)
                     : t.normal;
    if (!placed_is_convex(mover.shape) && !piece_is_one_way(target.piece))
        normal = normal_of_mover(cast, mover, target.piece, first->fraction, normal);
    hit->normal = vec_round(normal);
}

static bool describe_for_disc(const straight_cast *cast, const placed_shape *target, const impact *when, graze_hit *hit)
{
    if (!placed_is_convex(target) || !placed_is_disc(cast->mover) || (cast->local && !local_is_circle(cast->local)))
        return false;
    const piece *disc = &cast->mover->whole;
    const disc_path path = disc_path_of(piece_point(disc, 0), disc->radius, cast->translation);
    if (!when->inside || !piece_has_plain_core(&target->whole))
        return describe_disc_impact(&path, when, cast->local, hit);
    const piece_core core = core_of_piece(&target->whole);
    graze_describe_disc_inside(&path, &core, hit);
    return true;
}

graze_hit graze_describe_impact(const straight_cast *cast, const placed_shape *target, const shape_impact *first)
{
    const impact *when = &first->impact;
    graze_hit hit = {.found = false};
    if (describe_for_disc(cast, target, when, &hit))
        return hit;
    hit = (graze_hit){.found = true,
                      .started_inside = when->inside,
                      .piece = first->piece.index,
                      .normal = vec_round(when->normal),
                      .fraction = (float)when->fraction};
    const piece *whole = &cast->mover->whole;
    if (placed_is_convex(cast->mover) && whole->count == 1 && !when->inside && !when->may_be_corner) {
        vec center = vec_along(vec_of(piece_point(whole, 0)), vec_of(cast->translation), when->fraction);
        hit.point = vec_round(vec_along(center, when->normal, -whole->radius));
    } else {
        child_storage target_storage, mover_storage;
        child struck = {target, placed_piece(target, first->piece, &target_storage)};
        child mover = {cast->mover, placed_piece(cast->mover, first->mover_piece, &mover_storage)};
        if (when->inside)
            graze_describe_overlap(struck, mover, &hit);
        else
            describe_touch(cast, struck, mover, when, &hit);
    }
    if (cast->local) {
        float magnitude = point_magnitude(point_after(cast->from.position, cast->translation, hit.fraction));
        hit.fraction = graze_back_off(hit.fraction, magnitude, cast->translation, overlaps_after,
                                      &(clearance){cast, target, first, hit.fraction});
    }
    return hit;
}
