/* Quickhull, and the distance from a point to each edge in turn. */
#include "support/reference_region.h"

#include <math.h>
#include <stdlib.h>

enum { UNIT_BITS = 149, ROOT_BITS = 1024 };

void whole_add_float(mpz_t sum, float value)
{
    if (value == 0)
        return;
    mpz_t whole;
    mpz_init_set_d(whole, ldexp(value, UNIT_BITS));
    mpz_add(sum, sum, whole);
    mpz_clear(whole);
}

region region_create(int32_t count)
{
    region r = {malloc((size_t)count * sizeof(whole_point)), count, malloc((size_t)count * sizeof(whole_point *)), 0};
    if (!r.points || !r.corners)
        abort();
    for (int32_t i = 0; i < count; i++)
        mpz_inits(r.points[i].x, r.points[i].y, NULL);
    return r;
}

void region_destroy(region *r)
{
    for (int32_t i = 0; i < r->count; i++)
        mpz_clears(r->points[i].x, r->points[i].y, NULL);
    free(r->points);
    free((void *)r->corners);
}

static void subtract(whole_point *out, const whole_point *a, const whole_point *b)
{
    mpz_sub(out->x, a->x, b->x);
    mpz_sub(out->y, a->y, b->y);
}

static void cross(mpz_t out, const whole_point *a, const whole_point *b)
{
    mpz_mul(out, a->x, b->y);
    mpz_submul(out, a->y, b->x);
}

static void dot(mpz_t out, const whole_point *a, const whole_point *b)
{
    mpz_mul(out, a->x, b->x);
    mpz_addmul(out, a->y, b->y);
}

static int order(const whole_point *a, const whole_point *b)
{
    int by_x = mpz_cmp(a->x, b->x);
    return by_x ? by_x : mpz_cmp(a->y, b->y);
}

/* Moves the candidates that lie outside the chord to the front, counts them, and finds the farthest. */
static int32_t keep_outside(const whole_point *from, const whole_point *to, whole_point **candidates, int32_t count,
                            whole_point **farthest)
{
    whole_point chord, arm;
    mpz_t height, best;
    mpz_inits(chord.x, chord.y, arm.x, arm.y, height, best, NULL);
    subtract(&chord, to, from);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        whole_point *point = candidates[i];
        subtract(&arm, point, from);
        cross(height, &arm, &chord);
        if (mpz_sgn(height) <= 0)
            continue;
        candidates[i] = candidates[kept];
        candidates[kept++] = point;
        int rise = mpz_cmp(height, best);
        if (kept == 1 || rise > 0 || (rise == 0 && order(point, *farthest) < 0)) {
            mpz_set(best, height);
            *farthest = point;
        }
    }
    mpz_clears(chord.x, chord.y, arm.x, arm.y, height, best, NULL);
    return kept;
}

/* Appends the corners from `from` up to, but without, `to`. */
// NOLINTNEXTLINE(misc-no-recursion)
static void wrap_chord(region *r, whole_point *from, whole_point *to, whole_point **candidates, int32_t count)
{
    whole_point *farthest = NULL;
    int32_t outside = keep_outside(from, to, candidates, count, &farthest);
    if (outside == 0) {
        r->corners[r->corner_count++] = from;
        return;
    }
    wrap_chord(r, from, farthest, candidates, outside);
    wrap_chord(r, farthest, to, candidates, outside);
}

void region_wrap(region *r)
{
    whole_point **candidates = malloc((size_t)r->count * sizeof(whole_point *));
    if (!candidates)
        abort();
    whole_point *first = r->points, *last = r->points;
    for (int32_t i = 0; i < r->count; i++) {
        whole_point *point = candidates[i] = &r->points[i];
        first = order(point, first) < 0 ? point : first;
        last = order(point, last) > 0 ? point : last;
    }
    r->corner_count = 0;
    wrap_chord(r, first, last, candidates, r->count);
    if (first != last)
        wrap_chord(r, last, first, candidates, r->count);
    free((void *)candidates);
}

/* Sets the squared distance as the fraction over / under, and returns the side that the point is on. */
static int edge_distance(const whole_point *from, const whole_point *to, const whole_point *point, mpz_t over,
                         mpz_t under)
{
    whole_point edge, arm;
    mpz_t along;
    mpz_inits(edge.x, edge.y, arm.x, arm.y, along, NULL);
    subtract(&edge, to, from);
    subtract(&arm, point, from);
    dot(along, &edge, &arm);
    dot(under, &edge, &edge);
    cross(over, &edge, &arm);
    int side = mpz_sgn(over);
    if (mpz_sgn(along) > 0 && mpz_cmp(along, under) < 0) {
        mpz_mul(over, over, over);
    } else {
        subtract(&arm, point, mpz_sgn(along) > 0 ? to : from);
        dot(over, &arm, &arm);
        mpz_set_ui(under, 1);
    }
    mpz_clears(edge.x, edge.y, arm.x, arm.y, along, NULL);
    return side;
}

void region_clearance(const region *r, const whole_point *point, clearance *out)
{
    mpz_t over, under, left, right;
    mpz_inits(over, under, left, right, NULL);
    mpq_init(out->squared);
    out->is_inside = true;
    for (int32_t i = 0; i < r->corner_count; i++) {
        if (edge_distance(r->corners[i], r->corners[(i + 1) % r->corner_count], point, over, under) <= 0)
            out->is_inside = false;
        mpz_mul(left, over, mpq_denref(out->squared));
        mpz_mul(right, under, mpq_numref(out->squared));
        if (i == 0 || mpz_cmp(left, right) < 0) {
            mpq_set_num(out->squared, over);
            mpq_set_den(out->squared, under);
        }
    }
    mpq_canonicalize(out->squared);
    mpz_clears(over, under, left, right, NULL);
}

int clearance_compare(const clearance *c, const mpz_t radius)
{
    /* x |x| grows with x, so signed squares compare as the lengths do. */
    mpq_t distance, limit;
    mpq_inits(distance, limit, NULL);
    mpq_set(distance, c->squared);
    if (c->is_inside)
        mpq_neg(distance, distance);
    mpz_abs(mpq_numref(limit), radius);
    mpz_mul(mpq_numref(limit), mpq_numref(limit), radius);
    int sign = mpq_cmp(distance, limit);
    mpq_clears(distance, limit, NULL);
    return (sign > 0) - (sign < 0);
}

double clearance_beyond(const clearance *c, const mpz_t radius)
{
    mpf_t distance, limit;
    mpf_init2(distance, ROOT_BITS);
    mpf_init2(limit, ROOT_BITS);
    mpf_set_q(distance, c->squared);
    mpf_sqrt(distance, distance);
    if (c->is_inside)
        mpf_neg(distance, distance);
    mpf_set_z(limit, radius);
    mpf_sub(distance, distance, limit);
    double beyond = ldexp(mpf_get_d(distance), -UNIT_BITS);
    mpf_clears(distance, limit, NULL);
    return beyond;
}
