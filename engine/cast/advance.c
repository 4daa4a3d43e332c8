/* Conservative advancement of two convex pieces that move and turn.
 *
 * Along the axis that parts them now, each vertex's height is bounded by a parabola in time. The first time at which
 * two of those could cross is a safe step, and such steps close in quadratically. Once the two overlap, bisection finds
 * the last fraction at which they did not.
 */
#include "cast/motion.h"

/* A step that would shrink by less than this share has settled, to within what its float32 fraction rounds by. */
#define SETTLED_STEP 0x1p-20
/* In slacks. Two pieces that are together thinner than this can cross between two steps. */
#define THIN_SLACKS 4
/* In slacks: the room that a step has at least, so that pieces which graze still get on. */
#define LEAST_ROOM 0.25

child graze_pose_piece(const moving_piece *p, float fraction, posed_piece *out)
{
    const local_shape *local = p->shape->local;
    out->at = graze_motion_at(p->shape->motion, fraction);
    out->shape.parts = (composite_view){.placed = NULL};
    if (local_is_convex(local)) {
        place_convex(local, &out->at, &out->storage.points, &out->shape.whole);
        return (child){&out->shape, &out->shape.whole};
    }
    place_composite(local, &out->at, &out->parts, &out->shape);
    out->shape.parts.filter = p->shape->filter;
    return (child){&out->shape, placed_piece(&out->shape, p->id, &out->storage)};
}

/* A piece in motion, and where it is now. */
typedef struct traveller {
    const moving_piece *piece;
    const graze_motion *motion;
    posed_piece pose;
    child now;
} traveller;

typedef struct encounter {
    traveller a, b;
    cast_rules rules;
    double slack;
    bool are_thin;
    nearest_axis axis; /* from b to a, now */
} encounter;

/* A vertex along an axis: where it is, its speed, and the most that its speed can change by. */
typedef struct approach {
    double place, speed, swerve;
} approach;

static vec velocity_at(const traveller *t, graze_vec2 point)
{
    return vec_along(vec_of(t->motion->translation), vec_right(vec_between(t->pose.at.position, point)),
                     -t->motion->turn);
}

/* Along an axis that is carried by `frame`, for a fraction of up to `ahead`. NULL carries nothing. */
static approach approach_of(const traveller *frame, const traveller *t, int32_t vertex, vec axis, double ahead)
{
    graze_vec2 point = piece_point(t->now.piece, vertex);
    double turn = t->motion->turn;
    approach seen = {vec_dot(vec_of(point), axis), 0, 0};
    if (frame == t)
        return seen;
    seen.speed = vec_dot(velocity_at(t, point), axis);
    seen.swerve = turn * turn * t->piece->arm;
    if (!frame)
        return seen;
    double drift = vec_length(vec_between(frame->motion->translation, t->motion->translation));
    double pace = drift + fabs(turn) * t->piece->arm, carried = frame->motion->turn;
    seen.speed -= vec_dot(velocity_at(frame, point), axis);
    seen.swerve += carried * carried * (vec_length(vec_between(frame->pose.at.position, point)) + pace * ahead) +
                   2 * fabs(carried) * pace;
    return seen;
}

/* The vertex that can have come furthest toward the other piece by then. `side` is 1 for b, and -1 for a. */
static approach foremost(const traveller *frame, const traveller *t, vec axis, double side, double step, double ahead)
{
    approach best = {0, 0, 0};
    double most = -DBL_MAX;
    for (int32_t i = 0; i < t->now.piece->count; i++) {
        approach p = approach_of(frame, t, i, vec_scale(axis, side), ahead);
        double height = p.place + (p.speed + p.swerve * step / 2) * step;
        best = height > most ? p : best;
        most = max_double(height, most);
    }
    return best;
}

/* The first time, up to `ahead`, that any two vertices could be `depth` past each other along the axis. The bound on
 * the gap is concave in time, so each pair that is foremost at one guess gives a better one. */
static double safe_step(const encounter *e, const traveller *frame, double depth, double ahead)
{
    double radii = (double)e->a.now.piece->radius + e->b.now.piece->radius, step = ahead;
    for (int32_t tries = e->a.now.piece->count + e->b.now.piece->count; tries > 0; tries--) {
        approach p = foremost(frame, &e->a, e->axis.normal, -1, step, ahead),
                 q = foremost(frame, &e->b, e->axis.normal, 1, step, ahead);
        double room = max_double(depth - radii - p.place - q.place, LEAST_ROOM * e->slack), closing = p.speed + q.speed;
        double rate = closing + sqrt(closing * closing + 2 * (p.swerve + q.swerve) * room);
        if (rate * step <= 2 * room * (1 + SETTLED_STEP))
            break;
        step = 2 * room / rate;
    }
    return step;
}

/* Any axis proves its step safe. An edge that rocks on a corner gets far only with one that turns along with it. */
static double longest_step(const encounter *e, double depth, double ahead)
{
    double step = safe_step(e, NULL, depth, ahead);
    if (step < ahead && e->a.motion->turn != 0)
        step = max_double(step, safe_step(e, &e->a, depth, ahead));
    if (step < ahead && e->b.motion->turn != 0)
        step = max_double(step, safe_step(e, &e->b, depth, ahead));
    return step;
}

/* Whether any two vertices that are about level along the axis are heading past each other. */
static bool is_closing(const encounter *e, vec axis)
{
    double level = e->slack + e->a.now.piece->radius + e->b.now.piece->radius;
    for (int32_t i = 0; i < e->a.now.piece->count; i++) {
        approach p = approach_of(NULL, &e->a, i, axis, 0);
        for (int32_t k = 0; k < e->b.now.piece->count; k++) {
            approach q = approach_of(NULL, &e->b, k, axis, 0);
            if (p.place - q.place < level && q.speed > p.speed)
                return true;
        }
    }
    return false;
}

/* Thin pieces can cross without ever overlapping by more than the slack, so for them closing in is the impact. Two that
 * start in one line have no side yet, and may part to either. */
static bool thin_pieces_collide(encounter *e, bool at_start)
{
    if (e->axis.gap >= e->slack || !is_closing(e, e->axis.normal))
        return false;
    vec reverse = vec_negate(e->axis.normal);
    if (!at_start || graze_overlap_along(e->b.now.piece, e->a.now.piece, reverse) > 0 || is_closing(e, reverse))
        return true;
    e->axis.normal = reverse;
    return false;
}

static graze_relation relation_at(encounter *e, float fraction)
{
    e->a.now = graze_pose_piece(e->a.piece, fraction, &e->a.pose);
    e->b.now = graze_pose_piece(e->b.piece, fraction, &e->b.pose);
    e->axis = graze_piece_axis(e->b.now.piece, e->a.now.piece);
    return e->axis.gap < 2 * e->slack ? graze_exact_relation(e->b.now.piece, e->a.now.piece, 0) : GRAZE_SEPARATE;
}

static bool meets_at(encounter *e, float fraction)
{
    return relation_at(e, fraction) == GRAZE_OVERLAPPING || (e->are_thin && thin_pieces_collide(e, fraction == 0));
}

/* By the one-way rule, for two pieces that touch now. `side` is 1 if `still` is b. */
static bool one_way_side_stops(encounter *e, const traveller *still, const traveller *other, double side)
{
    if (!piece_is_one_way(still->now.piece))
        return true;
    touch t = {still->now.piece, other->now.piece, vec_scale(e->axis.normal, side), {0, 0}, 2 * e->slack};
    graze_vec2 point = graze_touch_point(&t);
    t.heading = vec_sub(velocity_at(other, point), velocity_at(still, point));
    bool stops = graze_one_way_stops(still->now.shape, side > 0 ? e->rules.around : NULL, &t);
    e->axis.normal = vec_scale(t.normal, side);
    return stops;
}

static turning_impact impact_between(encounter *e, float before, float after)
{
    for (int halving = 0; halving < FLT_MANT_DIG && before < after; halving++) {
        float middle = (before + after) / 2;
        *(meets_at(e, middle) ? &after : &before) = middle;
    }
    meets_at(e, after);
    bool found = one_way_side_stops(e, &e->b, &e->a, 1) && one_way_side_stops(e, &e->a, &e->b, -1);
    return (turning_impact){found, false, before, after, e->axis.normal};
}

turning_impact graze_advance_pieces(const moving_piece *a, const moving_piece *b, cast_rules rules, interval during,
                                    double slack)
{
    encounter e;
    e.a.piece = a;
    e.a.motion = &a->shape->motion;
    e.b.piece = b;
    e.b.motion = &b->shape->motion;
    e.rules = rules;
    e.slack = slack;
    float before = (float)during.from, after = before, end = (float)during.to;
    if (relation_at(&e, before) == GRAZE_OVERLAPPING) {
        /* Later on, it is passing through what it started in, or through a one-way piece. */
        bool is_solid = !piece_is_one_way(e.a.now.piece) && !piece_is_one_way(e.b.now.piece);
        return (turning_impact){before == 0 && is_solid && !rules.skips_inside, true, 0, 0, e.axis.normal};
    }
    e.are_thin = piece_thickness(e.a.now.piece) + piece_thickness(e.b.now.piece) < THIN_SLACKS * slack;
    for (bool meets = e.are_thin && thin_pieces_collide(&e, before == 0); !meets; meets = meets_at(&e, after)) {
        if (after >= end)
            return (turning_impact){.found = false};
        before = after;
        double step = longest_step(&e, e.are_thin ? -slack / 2 : slack, end - before);
        after = (float)min_double(before + max_double(step, max_double(before * FLT_EPSILON, FLT_MIN)), end);
    }
    return impact_between(&e, before, after);
}
