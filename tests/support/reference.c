/* Every question is put as one: where does the origin lie, against the hull of all differences b - a? */
#include "support/reference.h"

#include "support/reference_region.h"

#include <float.h>
#include <math.h>

/* A ray that stays in a shape for any length at all stays in it for 2^-INSTANT_BITS of its own. */
enum { INSTANT_BITS = 1024 };

graze_vec2 reference_vertex(graze_transform at, graze_vec2 local)
{
    float x = local.x * at.scale.x, y = local.y * at.scale.y, cosine = at.rotation.cosine, sine = at.rotation.sine;
    return (graze_vec2){(cosine * x - sine * y) + at.position.x, (sine * x + cosine * y) + at.position.y};
}

solid solid_of(placed convex)
{
    graze_shape shape = convex.shape;
    const graze_vec2 own[4] = {shape.a, shape.b, {shape.a.x, shape.b.y}, {shape.b.x, shape.a.y}};
    const int32_t counts[] = {[GRAZE_SHAPE_CIRCLE] = 1,
                              [GRAZE_SHAPE_CAPSULE] = 2,
                              [GRAZE_SHAPE_BOX] = 4,
                              [GRAZE_SHAPE_POLYGON] = shape.count};
    const graze_vec2 *local = shape.kind == GRAZE_SHAPE_POLYGON ? shape.points : own;
    solid s = {.count = counts[shape.kind], .radius = shape.radius * fabsf(convex.at.scale.x)};
    for (int32_t i = 0; i < s.count; i++)
        s.points[i] =
            reference_vertex(convex.at, (graze_vec2){local[i].x + shape.offset.x, local[i].y + shape.offset.y});
    return s;
}

solid solid_point(graze_vec2 point)
{
    return (solid){.points = {point}, .count = 1};
}

bool solid_is_point(const solid *s)
{
    for (int32_t i = 1; i < s->count; i++)
        if (s->points[i].x != s->points[0].x || s->points[i].y != s->points[0].y)
            return false;
    return s->radius == 0;
}

double solid_extent(const solid *s)
{
    double largest = 0;
    for (int32_t i = 0; i < s->count; i++)
        largest = fmax(largest, fmaxf(fabsf(s->points[i].x), fabsf(s->points[i].y)));
    return largest + s->radius;
}

double float_step(double size)
{
    return size < FLT_MIN / FLT_EPSILON ? FLT_MIN : ldexp(FLT_EPSILON, ilogb(size));
}

static void add_vector(whole_point *sum, graze_vec2 v)
{
    whole_add_float(sum->x, v.x);
    whole_add_float(sum->y, v.y);
}

static region core_of(const solid *s)
{
    bool is_swept = s->sweep.x != 0 || s->sweep.y != 0;
    region core = region_create(is_swept ? 2 * s->count : s->count);
    for (int32_t i = 0; i < core.count; i++) {
        add_vector(&core.points[i], s->points[i % s->count]);
        add_vector(&core.points[i], s->shift);
        if (i >= s->count)
            add_vector(&core.points[i], s->sweep);
    }
    region_wrap(&core);
    return core;
}

static region differences_of(const solid *a, const solid *b)
{
    region core_a = core_of(a), core_b = core_of(b), all = region_create(core_a.corner_count * core_b.corner_count);
    for (int32_t i = 0; i < all.count; i++) {
        const whole_point *from = core_a.corners[i / core_b.corner_count],
                          *to = core_b.corners[i % core_b.corner_count];
        mpz_sub(all.points[i].x, to->x, from->x);
        mpz_sub(all.points[i].y, to->y, from->y);
    }
    region_destroy(&core_a);
    region_destroy(&core_b);
    region_wrap(&all);
    return all;
}

static true_gap gap_to_point(const region *core, const mpz_t radius, const whole_point *point)
{
    clearance c;
    region_clearance(core, point, &c);
    int sign = clearance_compare(&c, radius);
    true_gap gap = {GRAZE_TOUCHING, 0};
    if (sign != 0)
        gap = (true_gap){sign > 0 ? GRAZE_SEPARATE : GRAZE_OVERLAPPING, clearance_beyond(&c, radius)};
    mpq_clear(c.squared);
    return gap;
}

true_gap reference_gap(const solid *a, const solid *b)
{
    whole_point origin;
    mpz_t radius;
    mpz_inits(origin.x, origin.y, radius, NULL);
    whole_add_float(radius, a->radius);
    whole_add_float(radius, b->radius);
    region differences = differences_of(a, b);
    true_gap gap = gap_to_point(&differences, radius, &origin);
    region_destroy(&differences);
    mpz_clears(origin.x, origin.y, radius, NULL);
    return gap;
}

double reference_height(graze_vec2 point, const solid *s)
{
    solid probe = solid_point(point);
    return reference_gap(&probe, s).distance;
}

bool reference_contains(const solid *outer, const solid *inner)
{
    mpz_t slack;
    mpz_init(slack);
    whole_add_float(slack, outer->radius);
    whole_add_float(slack, -inner->radius);
    region holder = core_of(outer), held = core_of(inner);
    bool holds = true;
    for (int32_t i = 0; holds && i < held.corner_count; i++)
        holds = gap_to_point(&holder, slack, held.corners[i]).relation != GRAZE_SEPARATE;
    region_destroy(&holder);
    region_destroy(&held);
    mpz_clear(slack);
    return holds;
}

/* Magnifies the scene about the origin, until the whole translation is only an instant of the ray. */
static bool leaves_at_once(const solid *origin, graze_vec2 translation, const solid *target)
{
    whole_point next;
    mpz_t radius;
    mpz_inits(next.x, next.y, radius, NULL);
    add_vector(&next, translation);
    whole_add_float(radius, target->radius);
    mpz_mul_2exp(radius, radius, INSTANT_BITS);
    region core = differences_of(origin, target);
    for (int32_t i = 0; i < core.corner_count; i++) {
        mpz_mul_2exp(core.corners[i]->x, core.corners[i]->x, INSTANT_BITS);
        mpz_mul_2exp(core.corners[i]->y, core.corners[i]->y, INSTANT_BITS);
    }
    bool leaves = gap_to_point(&core, radius, &next).relation == GRAZE_SEPARATE;
    region_destroy(&core);
    mpz_clears(next.x, next.y, radius, NULL);
    return leaves;
}

cast_verdict reference_ray(graze_vec2 origin, graze_vec2 translation, const solid *target)
{
    solid ray = solid_point(origin);
    graze_relation start = reference_gap(&ray, target).relation;
    if (start == GRAZE_OVERLAPPING)
        return CAST_STARTS_INSIDE;
    if (start == GRAZE_TOUCHING)
        return leaves_at_once(&ray, translation, target) ? CAST_MISSES : CAST_HITS;
    ray.sweep = translation;
    return reference_gap(&ray, target).relation == GRAZE_SEPARATE ? CAST_MISSES : CAST_HITS;
}

cast_verdict reference_cast(const solid *moving, graze_vec2 translation, const solid *target)
{
    if (solid_is_point(moving))
        return reference_ray(moving->points[0], translation, target);
    if (reference_gap(moving, target).relation == GRAZE_OVERLAPPING)
        return CAST_STARTS_INSIDE;
    solid swept = *moving;
    swept.sweep = translation;
    return reference_gap(&swept, target).relation == GRAZE_OVERLAPPING ? CAST_HITS : CAST_MISSES;
}

int32_t reference_hull(const graze_vec2 *points, int32_t count, graze_vec2 *out)
{
    region all = region_create(count);
    for (int32_t i = 0; i < count; i++)
        add_vector(&all.points[i], points[i]);
    region_wrap(&all);
    int32_t corner_count = all.corner_count;
    for (int32_t i = 0; i < corner_count; i++)
        out[i] = points[all.corners[i] - all.points];
    region_destroy(&all);
    return corner_count;
}
