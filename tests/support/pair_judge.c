/* Each promise of collide.h and cast.h, as a check against the reference. */
#include "support/pair_judge.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* The headers' "a few float steps". */
static const struct {
    const char *name;
    double limit;
} measures[MEASURED_ERRORS] = {
    [ERROR_OF_DEPTH] = {"depth", 8},
    [ERROR_AFTER_PUSH] = {"gap after the push", 8},
    /* A kernel turns it into the normal's frame and back, in float32, over up to twice the largest coordinate. */
    [ERROR_OF_CONTACT_POINT] = {"contact point", 16},
    [ERROR_OF_DISTANCE] = {"distance", 8},
    [ERROR_OF_CLOSEST_POINT] = {"closest point", 8},
    [ERROR_SHORT_OF_HIT] = {"gap at the hit", 8},
    [ERROR_PAST_HIT] = {"depth before the hit", 8},
    [ERROR_OF_HIT_POINT] = {"hit point", 8},
    [ERROR_OF_HIT_NORMAL] = {"hit normal", 8},
};

typedef struct trial {
    solid a, b;
    double step;
    scorecard *card;
    bool passed;
    bool is_ray; /* whose fraction is the nearest float, on either side */
} trial;

static trial trial_of(placed a, placed b, scorecard *card)
{
    trial t = {solid_of(a), solid_of(b), 0, card, true, false};
    t.step = float_step(fmax(solid_extent(&t.a), solid_extent(&t.b)));
    return t;
}

#define DEMAND(t, fact) demand(t, fact, #fact)

static bool demand(trial *t, bool holds, const char *fact)
{
    if (!holds)
        (void)fprintf(stderr, "not so: %s\n", fact);
    t->passed &= holds;
    return holds;
}

static void measure(trial *t, measured_error which, double error)
{
    double steps = fabs(error) / t->step;
    t->card->worst[which] = fmax(t->card->worst[which], steps);
    if (steps <= measures[which].limit)
        return;
    (void)fprintf(stderr, "%s: off by %g float steps\n", measures[which].name, steps);
    t->passed = false;
}

void print_worst_errors(const scorecard *card)
{
    for (int i = 0; i < MEASURED_ERRORS; i++)
        if (card->worst[i] > 0)
            printf("    %s: at most %.2f float steps\n", measures[i].name, card->worst[i]);
}

void print_placed(const char *name, placed convex)
{
    graze_shape s = convex.shape;
    graze_transform at = convex.at;
    (void)fprintf(stderr, "%s: kind %d, radius %.9g, offset {%.9g, %.9g}, a {%.9g, %.9g}, b {%.9g, %.9g}", name,
                  (int)s.kind, s.radius, s.offset.x, s.offset.y, s.a.x, s.a.y, s.b.x, s.b.y);
    for (int32_t i = 0; s.points && i < s.count; i++)
        (void)fprintf(stderr, ", {%.9g, %.9g}", s.points[i].x, s.points[i].y);
    (void)fprintf(stderr, "\n    at {{%.9g, %.9g}, {%.9g, %.9g}, {%.9g, %.9g}}\n", at.position.x, at.position.y,
                  at.rotation.cosine, at.rotation.sine, at.scale.x, at.scale.y);
}

static bool conclude(const trial *t, placed a, placed b)
{
    if (!t->passed) {
        print_placed("a", a);
        print_placed("b", b);
    }
    return t->passed;
}

static bool is_zero(graze_vec2 v)
{
    return v.x == 0 && v.y == 0;
}

static bool is_finite(graze_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y);
}

static bool is_unit(graze_vec2 v)
{
    return fabs(hypot((double)v.x, v.y) - 1) <= 0x1p-21;
}

static bool is_blank(graze_manifold_point p)
{
    return is_zero(p.point) && p.depth == 0 && p.id == 0;
}

static graze_vec2 times(graze_vec2 v, float factor)
{
    return (graze_vec2){v.x * factor, v.y * factor};
}

/* The height of point + shift above the surface, with no rounding in the sum. */
static double height_beside(graze_vec2 point, graze_vec2 shift, const solid *s)
{
    solid probe = solid_point(point);
    probe.shift = shift;
    return reference_gap(&probe, s).distance;
}

/* How far the solid reaches past the point, along a unit direction. */
static double reach_past(const solid *s, graze_vec2 point, graze_vec2 direction)
{
    double most = -INFINITY;
    for (int32_t i = 0; i < s->count; i++)
        most = fmax(most, ((double)s->points[i].x - point.x) * direction.x +
                              ((double)s->points[i].y - point.y) * direction.y);
    return most + s->radius;
}

/* How far b must go along the normal to lie wholly beyond a. */
static double overlap_along(const trial *t, graze_vec2 normal)
{
    return reach_past(&t->a, t->a.points[0], normal) + reach_past(&t->b, t->a.points[0], times(normal, -1));
}

static void check_contact_point(trial *t, graze_vec2 normal, graze_manifold_point p)
{
    if (!DEMAND(t, is_finite(p.point) && p.depth >= 0))
        return;
    measure(t, ERROR_OF_CONTACT_POINT, height_beside(p.point, times(normal, p.depth / 2), &t->a));
    measure(t, ERROR_OF_CONTACT_POINT, height_beside(p.point, times(normal, -p.depth / 2), &t->b));
}

static void check_manifold(trial *t, const graze_manifold *m, true_gap truth)
{
    if (!DEMAND(t, m->relation == truth.relation))
        return;
    if (m->relation == GRAZE_SEPARATE) {
        DEMAND(t, is_zero(m->normal) && m->depth == 0 && m->point_count == 0);
        DEMAND(t, is_blank(m->points[0]) && is_blank(m->points[1]));
        return;
    }
    if (!DEMAND(t, is_unit(m->normal) && isfinite(m->depth) && (m->point_count == 1 || m->point_count == 2)))
        return;
    DEMAND(t, m->relation == GRAZE_TOUCHING ? m->depth == 0 : m->depth > 0);
    measure(t, ERROR_OF_DEPTH, m->depth + truth.distance);
    measure(t, ERROR_OF_DEPTH, m->points[0].depth + truth.distance);
    /* With the depth right, this bounds the gap after the push from both sides. */
    measure(t, ERROR_AFTER_PUSH, overlap_along(t, m->normal) - m->depth);
    for (int32_t i = 0; i < m->point_count; i++)
        check_contact_point(t, m->normal, m->points[i]);
    if (m->point_count == 2)
        DEMAND(t, m->points[0].id != m->points[1].id && m->points[0].depth >= m->points[1].depth);
    else
        DEMAND(t, is_blank(m->points[1]));
}

static void check_gap(trial *t, const graze_gap *gap, true_gap truth)
{
    if (!DEMAND(t, gap->relation == truth.relation) ||
        !DEMAND(t, is_unit(gap->normal) && is_finite(gap->point_a) && is_finite(gap->point_b)))
        return;
    if (gap->relation != GRAZE_SEPARATE) {
        DEMAND(t, gap->distance == 0 && gap->point_a.x == gap->point_b.x && gap->point_a.y == gap->point_b.y);
        check_contact_point(t, gap->normal, (graze_manifold_point){gap->point_a, (float)-truth.distance, 0});
        return;
    }
    DEMAND(t, gap->distance > 0);
    double x = (double)gap->point_b.x - gap->point_a.x, y = (double)gap->point_b.y - gap->point_a.y;
    measure(t, ERROR_OF_DISTANCE, gap->distance - truth.distance);
    measure(t, ERROR_OF_DISTANCE, overlap_along(t, gap->normal) + truth.distance);
    measure(t, ERROR_OF_CLOSEST_POINT, reference_height(gap->point_a, &t->a));
    measure(t, ERROR_OF_CLOSEST_POINT, reference_height(gap->point_b, &t->b));
    measure(t, ERROR_OF_CLOSEST_POINT, hypot(x - gap->normal.x * truth.distance, y - gap->normal.y * truth.distance));
}

bool judge_pair(placed a, placed b, scorecard *card)
{
    trial t = trial_of(a, b, card);
    true_gap truth = reference_gap(&t.a, &t.b);
    card->relations[truth.relation]++;
    graze_manifold manifold;
    graze_relation relation;
    graze_gap gap;
    if (DEMAND(&t, graze_collide(a.shape, a.at, b.shape, b.at, &manifold) == GRAZE_OK) &&
        DEMAND(&t, graze_relate(a.shape, a.at, b.shape, b.at, &relation) == GRAZE_OK) &&
        DEMAND(&t, graze_distance(a.shape, a.at, b.shape, b.at, &gap) == GRAZE_OK)) {
        DEMAND(&t, relation == truth.relation);
        check_manifold(&t, &manifold, truth);
        check_gap(&t, &gap, truth);
    }
    return conclude(&t, a, b);
}

bool judge_contains(placed outer, placed inner, scorecard *card)
{
    trial t = trial_of(outer, inner, card);
    bool truth = reference_contains(&t.a, &t.b), contains = false;
    card->contained += truth;
    if (DEMAND(&t, graze_contains(outer.shape, outer.at, inner.shape, inner.at, &contains) == GRAZE_OK))
        DEMAND(&t, contains == truth);
    return conclude(&t, outer, inner);
}

placed advanced(placed moving, graze_vec2 translation, float fraction)
{
    moving.at.position.x += fraction * translation.x;
    moving.at.position.y += fraction * translation.y;
    return moving;
}

static void check_start_inside(trial *t, const graze_hit *hit)
{
    DEMAND(t, hit->fraction == 0);
    measure(t, ERROR_OF_HIT_NORMAL, overlap_along(t, times(hit->normal, -1)) + reference_gap(&t->a, &t->b).distance);
}

static void check_arrival(trial *t, const graze_hit *hit, placed moving, graze_vec2 translation)
{
    solid stopped = solid_of(advanced(moving, translation, hit->fraction)), path = t->a;
    true_gap left = reference_gap(&stopped, &t->b);
    DEMAND(t, t->is_ray || left.relation != GRAZE_OVERLAPPING);
    measure(t, ERROR_SHORT_OF_HIT, left.distance);
    path.sweep = times(translation, hit->fraction);
    measure(t, ERROR_PAST_HIT, fmin(reference_gap(&path, &t->b).distance, 0));
    measure(t, ERROR_OF_HIT_POINT, reference_height(hit->point, &t->b));
    measure(t, ERROR_OF_HIT_NORMAL, reach_past(&t->b, hit->point, hit->normal));
    double along = (double)hit->normal.x * translation.x + (double)hit->normal.y * translation.y;
    DEMAND(t, along <= 0x1p-22 * hypot((double)translation.x, translation.y));
}

static void check_hit(trial *t, const graze_hit *hit, placed moving, graze_vec2 translation)
{
    /* Below FLT_MIN a fraction's steps get no finer, so no fraction could stop nearer. */
    float travel = fmaxf(fabsf(translation.x), fabsf(translation.y)) * fmaxf(hit->fraction, FLT_MIN);
    float position = fmaxf(fabsf(moving.at.position.x), fabsf(moving.at.position.y));
    t->step = fmax(t->step, float_step(fmaxf(travel, position)));
    cast_verdict truth = reference_cast(&t->a, translation, &t->b);
    t->card->verdicts[truth]++;
    DEMAND(t, hit->piece == 0 && hit->body.index == 0 && hit->body.generation == 0);
    if (!DEMAND(t, hit->found == (truth != CAST_MISSES) && hit->started_inside == (truth == CAST_STARTS_INSIDE)))
        return;
    if (truth == CAST_MISSES) {
        DEMAND(t, hit->fraction == 1 && is_zero(hit->point) && is_zero(hit->normal));
        return;
    }
    if (!DEMAND(t, is_finite(hit->point) && is_unit(hit->normal) && hit->fraction >= 0 && hit->fraction <= 1))
        return;
    if (truth == CAST_STARTS_INSIDE)
        check_start_inside(t, hit);
    else
        check_arrival(t, hit, moving, translation);
}

static bool judge_sweep(placed moving, graze_vec2 translation, placed target, bool is_ray, scorecard *card)
{
    trial t = trial_of(moving, target, card);
    t.is_ray = is_ray;
    graze_hit hit = {0};
    graze_status status = is_ray
                              ? graze_cast_ray(moving.at.position, translation, target.shape, target.at, &hit)
                              : graze_cast_shape(moving.shape, moving.at, translation, target.shape, target.at, &hit);
    if (DEMAND(&t, status == GRAZE_OK))
        check_hit(&t, &hit, moving, translation);
    if (!t.passed)
        (void)fprintf(stderr, "a goes along {%.9g, %.9g}, to fraction %.9g\n", translation.x, translation.y,
                      hit.fraction);
    return conclude(&t, moving, target);
}

bool judge_ray(graze_vec2 origin, graze_vec2 translation, placed target, scorecard *card)
{
    return judge_sweep((placed){graze_circle(0), {origin, {1, 0}, {1, 1}}}, translation, target, true, card);
}

bool judge_cast(placed moving, graze_vec2 translation, placed target, scorecard *card)
{
    return judge_sweep(moving, translation, target, false, card);
}
