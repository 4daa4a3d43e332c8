/* Time of impact of two shapes that both move, and may turn. */
#include "cast/impact.h"
#include "math/angle.h"

graze_transform graze_motion_at(graze_motion motion, float fraction)
{
    graze_transform at = motion.from;
    at.position = point_after(at.position, motion.translation, fraction);
    if (motion.turn != 0 && fraction != 0) {
        double angle = (double)motion.turn * fraction;
        graze_vec2 turned = fabs(angle) <= 1e5
                                ? vec_round(vec_rotate(rotation_vec(at.rotation), graze_rotation_of(angle)))
                                : (graze_vec2){NAN, NAN};
        at.rotation = (graze_rotation){turned.x, turned.y};
    }
    return at;
}

/* A shape in motion, and where it is now. */
typedef struct traveller {
    const placed_shape *local;
    const graze_motion *motion;
    double arm; /* how far its vertices can be from its origin */
    placed_shape now;
} traveller;

typedef struct encounter {
    traveller a, b;
    double slack;
    double horizon, step; /* fractions: how far ahead to look, and how far is safe */
    bool at_start;
    impact contact;
} encounter;

static void move_encounter(encounter *e, float fraction)
{
    graze_transform at_a = graze_motion_at(*e->a.motion, fraction), at_b = graze_motion_at(*e->b.motion, fraction);
    e->at_start = fraction == 0;
    placed_copy_at(&e->a.now, e->a.local, &at_a);
    placed_copy_at(&e->b.now, e->b.local, &at_b);
}

/* A vertex along an axis: where it is, its speed, and the most that its speed can change by. */
typedef struct approach {
    double place, speed, swerve;
} approach;

static approach approach_of(const traveller *t, graze_vec2 vertex, vec axis)
{
    vec arm = vec_between(t->now.at.position, vertex);
    double turn = t->motion->turn;
    return (approach){vec_dot(vec_of(vertex), axis),
                      vec_dot(vec_of(t->motion->translation), axis) + turn * vec_cross(arm, axis),
                      turn * turn * vec_length(arm)};
}

/* The same along an axis that is carried by `frame`, for a fraction of up to `ahead`. NULL carries nothing. */
static approach approach_within(const traveller *frame, const traveller *t, graze_vec2 vertex, vec axis, double ahead)
{
    approach seen = approach_of(t, vertex, axis);
    if (!frame)
        return seen;
    if (frame == t)
        return (approach){seen.place, 0, 0};
    vec arm = vec_between(frame->now.at.position, vertex),
        drift = vec_between(frame->motion->translation, t->motion->translation);
    double turn = frame->motion->turn, pace = vec_length(drift) + fabsf(t->motion->turn) * t->arm;
    seen.speed -= vec_dot(vec_of(frame->motion->translation), axis) + turn * vec_cross(arm, axis);
    seen.swerve += turn * turn * (vec_length(arm) + pace * ahead) + 2 * fabs(turn) * pace;
    return seen;
}

/* The first time, up to the step so far, that any two vertices could be `depth` past each other along the axis.
 * Each gap is bounded by a parabola, so the steps close in quadratically. */
static double safe_step(const encounter *e, const traveller *frame, const piece *a, const piece *b, vec axis,
                        double depth)
{
    double step = e->step;
    for (int32_t i = 0; i < a->count; i++) {
        approach p = approach_within(frame, &e->a, a->points[i], axis, e->step);
        for (int32_t k = 0; k < b->count; k++) {
            approach q = approach_within(frame, &e->b, b->points[k], axis, e->step);
            double room = max_double(p.place - q.place - a->radius - b->radius + depth, e->slack / 4);
            double closing = q.speed - p.speed,
                   rate = closing + sqrt(closing * closing + 2 * (p.swerve + q.swerve) * room);
            if (rate * step > 2 * room)
                step = 2 * room / rate;
        }
    }
    return step;
}

/* Any axis proves its step safe. An edge that rocks on a corner gets far only with one that turns along with it. */
static void limit_step(encounter *e, const piece *a, const piece *b, vec axis, double depth)
{
    double step = safe_step(e, NULL, a, b, axis, depth);
    if (step < e->step && e->a.motion->turn != 0)
        step = max_double(step, safe_step(e, &e->a, a, b, axis, depth));
    if (step < e->step && e->b.motion->turn != 0)
        step = max_double(step, safe_step(e, &e->b, a, b, axis, depth));
    e->step = step;
}

/* Whether any two vertices that are about level along the axis are heading past each other. */
static bool is_closing(const encounter *e, const piece *a, const piece *b, vec axis)
{
    for (int32_t i = 0; i < a->count; i++) {
        approach p = approach_of(&e->a, a->points[i], axis);
        for (int32_t k = 0; k < b->count; k++) {
            approach q = approach_of(&e->b, b->points[k], axis);
            if (p.place - q.place < e->slack && q.speed > p.speed)
                return true;
        }
    }
    return false;
}

/* Pieces without area can cross without ever overlapping, so for them closing in is the impact. Two that start
 * in one line have no side yet, and may part to either. */
static bool thin_pieces_collide(const encounter *e, const piece *a, const piece *b, nearest_axis *axis)
{
    if (axis->gap >= e->slack || !is_closing(e, a, b, axis->normal))
        return false;
    vec reverse = vec_negate(axis->normal);
    if (!e->at_start || graze_overlap_along(b, a, reverse) > 0 || is_closing(e, a, b, reverse))
        return true;
    axis->normal = reverse;
    return false;
}

static bool is_passable(const piece *p, vec normal, const nearest_axis *axis, double slack)
{
    return piece_is_one_way(p) && (vec_dot(vec_of(p->facing), normal) <= 1e-4 || axis->gap < -4 * slack);
}

static bool watch_pair(void *context, child b, child a)
{
    encounter *e = context;
    nearest_axis axis = graze_piece_axis(b.piece, a.piece);
    if (is_passable(b.piece, axis.normal, &axis, e->slack) ||
        is_passable(a.piece, vec_negate(axis.normal), &axis, e->slack))
        return true;
    bool thin = !piece_has_area(a.piece) && !piece_has_area(b.piece);
    bool overlaps = axis.gap < e->slack && graze_piece_relation(b.piece, a.piece) == GRAZE_OVERLAPPING;
    if (overlaps || (thin && thin_pieces_collide(e, a.piece, b.piece, &axis)))
        e->contact = (impact){.found = true,
                              .inside = overlaps,
                              .normal = axis.normal,
                              .piece = b.piece->index,
                              .mover_piece = a.piece->index};
    else
        limit_step(e, a.piece, b.piece, axis.normal, thin ? -e->slack / 2 : e->slack);
    return !e->contact.inside;
}

static double top_speed(const encounter *e)
{
    return vec_length(vec_between(e->a.motion->translation, e->b.motion->translation)) +
           fabsf(e->a.motion->turn) * e->a.arm + fabsf(e->b.motion->turn) * e->b.arm;
}

/* Whether there is an impact at this fraction. If not, finds a safe step. */
static bool meets_at(encounter *e, float fraction)
{
    move_encounter(e, fraction);
    e->step = e->horizon, e->contact = (impact){.found = false};
    graze_visit_pairs(&e->b.now, &e->a.now, (float)(top_speed(e) * e->horizon + e->slack), watch_pair, e);
    return e->contact.found;
}

static graze_hit hit_here(const encounter *e, float fraction, bool inside)
{
    impact contact = e->contact;
    contact.inside = inside;
    graze_hit hit = graze_impact_hit(&e->b.now, &e->a.now, (graze_vec2){0, 0}, &contact);
    hit.fraction = fraction, hit.started_inside = inside;
    return hit;
}

/* Conservative advancement, then bisection between the last free fraction and the first that is not. */
static graze_hit turning_hit(encounter *e)
{
    /* With many pieces, look only about as far ahead as the smaller shape is large. */
    bool convex = placed_is_convex(e->a.local) && placed_is_convex(e->b.local);
    e->horizon = convex ? 1 : clamp_double(min_double(e->a.arm, e->b.arm) / top_speed(e), 1.0 / 256, 1);
    if (meets_at(e, 0))
        return hit_here(e, 0, e->contact.inside);
    float before, after = 0;
    do {
        if (after == 1)
            return no_hit();
        before = after;
        after = (float)min_double(before + max_double(e->step, max_double(before * FLT_EPSILON, FLT_MIN)), 1);
    } while (!meets_at(e, after));

    e->horizon = 0;
    for (int halving = 0; halving < 24; halving++) {
        float middle = (before + after) / 2;
        *(meets_at(e, middle) ? &after : &before) = middle;
    }
    meets_at(e, after);
    return hit_here(e, before, false);
}

static bool overlaps_at(void *context, float fraction)
{
    encounter *e = context;
    return meets_at(e, fraction) && e->contact.inside;
}

/* Without turning, it is a cast in b's frame. */
static graze_hit sliding_hit(encounter *e)
{
    const graze_motion *a = e->a.motion, *b = e->b.motion;
    graze_vec2 translation = vec_round(vec_between(b->translation, a->translation));
    move_encounter(e, 0);
    impact first = graze_placed_impact(&e->b.now, &e->a.now, translation, 1);
    if (!first.found)
        return no_hit();
    graze_hit hit = graze_impact_hit(&e->b.now, &e->a.now, translation, &first);
    if (point_is_zero(b->translation))
        hit.fraction = graze_clear_fraction(&e->b.now, e->a.local, a->from, translation, hit.fraction);
    else
        hit.fraction = graze_back_off(hit.fraction, point_magnitude(hit.point), translation, overlaps_at, e);
    hit.point = point_after(hit.point, b->translation, hit.fraction);
    return hit;
}

/* Returns the size of the coordinates that it passes through. */
static float start_traveller(traveller *t, const placed_shape *local, const graze_motion *motion)
{
    extent size = placed_extent(local);
    t->local = local, t->motion = motion;
    t->arm = 1.001 * scaled_reach(size, motion->from.scale);
    float farthest = max_float(point_magnitude(motion->from.position),
                               point_magnitude(point_add(motion->from.position, motion->translation)));
    return farthest + (float)t->arm + size.radius * fabsf(motion->from.scale.x);
}

graze_hit graze_motion_hit(const placed_shape *a, const graze_motion *motion_a, const placed_shape *b,
                           const graze_motion *motion_b)
{
    encounter e;
    e.slack = few_steps(max_float(start_traveller(&e.a, a, motion_a), start_traveller(&e.b, b, motion_b))) / 2;
    e.horizon = 0;
    /* A circle about its own origin is the same however it turns. */
    return motion_a->turn * e.a.arm != 0 || motion_b->turn * e.b.arm != 0 ? turning_hit(&e) : sliding_hit(&e);
}

static graze_status check_motion(const graze_shape *shape, const graze_motion *motion, placed_shape *local)
{
    GRAZE_TRY(graze_placed_check(shape, &motion->from, local));
    GRAZE_TRY(check_point(motion->translation));
    GRAZE_TRY(check_finite(motion->turn));
    return fabsf(motion->turn) <= GRAZE_MAX_TURN ? GRAZE_OK : GRAZE_ERROR_OUT_OF_RANGE;
}

graze_status graze_time_of_impact(graze_shape a, graze_motion motion_a, graze_shape b, graze_motion motion_b,
                                  graze_hit *out)
{
    GRAZE_REQUIRE(out);
    placed_shape first, second;
    GRAZE_TRY(check_motion(&a, &motion_a, &first));
    GRAZE_TRY(check_motion(&b, &motion_b, &second));
    *out = graze_motion_hit(&first, &motion_a, &second, &motion_b);
    return GRAZE_OK;
}
