/* One convex piece cast at another, with every sign exact: a ray from the origin at their Minkowski difference. */
#include "cast/impact.h"

#define ORIGIN ((graze_vec2){0, 0})

/* A dot product that has cancelled to this share of a term has 33 bits left, which is still more than a float has. It
 * chooses only an impact's time, and never whether there is one. */
#define LEAST_UNCANCELLED 0x1p-20

static impact impact_at(double fraction, vec normal)
{
    return (impact){.found = true, .may_be_corner = true, .fraction = clamp_double(fraction, 0, 1), .normal = normal};
}

static impact impact_at_start(const minkowski *r, bool inside)
{
    return (impact){.found = true, .inside = inside, .may_be_corner = true, .normal = graze_minkowski_axis(r).normal};
}

/* A ray along the line that a flat Minkowski difference lies in. */
static impact impact_in_line(const minkowski *r, graze_vec2 translation)
{
    span path = span_of(ORIGIN, translation);
    vec step = vec_of(translation);
    bool ahead = false, behind = false, reached = false;
    double nearest = DBL_MAX;
    for (int32_t k = 0; k < minkowski_vertex_count(r); k++) {
        int side = dot_sign(minkowski_vertex(r, k, ORIGIN), path);
        ahead |= side > 0;
        behind |= side < 0;
        reached |= dot_sign(minkowski_vertex(r, k, point_negate(translation)), path) <= 0;
        nearest = min_double(nearest, vec_dot(span_value(minkowski_vertex(r, k, ORIGIN)), step));
    }
    if (!ahead || !reached)
        return NO_IMPACT;
    return behind ? impact_at_start(r, false) : impact_at(nearest / vec_dot(step, step), vec_negate(vec_unit(step)));
}

/* The edges by which the ray's line goes into the Minkowski difference and out again; -1 if it does not. */
typedef struct crossing {
    int32_t entry, exit;
    bool straddles, in_line;
} crossing;

static crossing cross_difference(const minkowski *r, graze_vec2 translation)
{
    span path = span_of(ORIGIN, translation);
    crossing found = {-1, -1, false, false};
    int first = cross_sign(path, minkowski_vertex(r, 0, ORIGIN)), lowest = first, highest = first;
    for (int32_t k = 0, side = first; k < r->edge_count; k++) {
        int next = k + 1 == r->edge_count ? first : cross_sign(path, minkowski_vertex(r, k + 1, ORIGIN));
        /* Through a vertex, two edges serve: take the one that is met more squarely. */
        if (side > next &&
            (found.entry < 0 ||
             vec_dot(vec_sub(minkowski_normal(r, k), minkowski_normal(r, found.entry)), vec_of(translation)) < 0))
            found.entry = k;
        found.exit = side < next ? k : found.exit;
        lowest = min_int(lowest, next);
        highest = max_int(highest, next);
        side = next;
    }
    found.straddles = lowest < 0 && highest > 0;
    found.in_line = lowest == 0 && highest == 0;
    return found;
}

/* When the ray crosses edge k. All but along the edge the quotient is noise, so the edge's ends bound it. */
static double fraction_at_edge(const minkowski *r, int32_t k, vec outward, vec step)
{
    vec start = span_value(minkowski_vertex(r, k, ORIGIN));
    double rate = vec_dot(outward, step), fraction = vec_dot(outward, start) / rate;
    if (fabs(rate) > LEAST_UNCANCELLED * fabs(outward.x * step.x))
        return fraction;
    double first = vec_dot(start, step) / vec_dot(step, step),
           second = vec_dot(span_value(minkowski_vertex(r, k + 1, ORIGIN)), step) / vec_dot(step, step);
    return clamp_double(fraction, min_double(first, second), max_double(first, second));
}

/* Leaves the radius out. */
static impact impact_on_core(const minkowski *r, graze_vec2 translation, bool closed)
{
    crossing line = cross_difference(r, translation);
    if (closed && line.in_line)
        return impact_in_line(r, translation);
    if (closed ? line.entry < 0 : !line.straddles)
        return NO_IMPACT;

    int start_side = minkowski_side(r, line.entry, ORIGIN);
    if (start_side < 0) {
        if (minkowski_side(r, line.entry, translation) < (closed ? 0 : 1))
            return NO_IMPACT;
        vec outward = vec_right(span_value(minkowski_edge(r, line.entry)));
        return impact_at(fraction_at_edge(r, line.entry, outward, vec_of(translation)), vec_unit(outward));
    }
    if (minkowski_side(r, line.exit, ORIGIN) <= 0)
        return NO_IMPACT;
    return start_side == 0 ? impact_at(0, minkowski_normal(r, line.entry)) : impact_at_start(r, line.straddles);
}

/* Whether `normal` lies between those of the two edges at vertex k. Where they are in line, its opposite would
 * pass the first two tests. */
static bool is_corner_normal(const minkowski *r, int32_t k, vec normal)
{
    vec first = minkowski_normal(r, previous_vertex(k, r->edge_count)), second = minkowski_normal(r, k);
    return vec_cross(first, normal) >= 0 && vec_cross(normal, second) >= 0 &&
           vec_dot(vec_add(first, second), normal) > -1;
}

/* Of the two edges at vertex k. */
static vec nearest_side_normal(const minkowski *r, int32_t k, vec normal)
{
    vec first = minkowski_normal(r, previous_vertex(k, r->edge_count)), second = minkowski_normal(r, k);
    return vec_dot(first, normal) > vec_dot(second, normal) ? first : second;
}

/* Against the disc at vertex k, from outside it. `deep` is the highest sign of a distance that counts. */
static impact impact_on_corner(const minkowski *r, int32_t k, graze_vec2 translation, int deep)
{
    span path = span_of(ORIGIN, translation), corner = minkowski_vertex(r, k, ORIGIN),
         from_end = minkowski_vertex(r, k, point_negate(translation));
    if (dot_sign(corner, path) <= 0)
        return NO_IMPACT;
    if ((dot_sign(from_end, path) > 0 ? length_sign(from_end, r->radius) : height_sign(path, corner, r->radius)) > deep)
        return NO_IMPACT;
    double length = vec_length(vec_of(translation)), radius = reach_value(r->radius);
    vec heading = vec_scale(vec_of(translation), 1 / length), center = span_value(corner);
    double aside = vec_cross(heading, center), early = sqrt(max_double((radius - aside) * (radius + aside), 0));
    vec normal = vec_unit(vec_rotate((vec){-early, -aside}, heading));
    return impact_at((vec_dot(heading, center) - early) / length, normal);
}

static bool is_beside_edge(vec normal, vec from_start, double length, double noise)
{
    const double along = vec_cross(normal, from_start);
    return along >= -noise && along <= length + noise;
}

/* When the ray crosses the flat side beyond edge k, in double only: it times an impact but proves none. */
static impact impact_on_side(const minkowski *r, int32_t k, graze_vec2 translation)
{
    vec edge = span_value(minkowski_edge(r, k)), step = vec_of(translation),
        start = span_value(minkowski_to_point(r, k, ORIGIN));
    if (cross_sign(span_of(ORIGIN, translation), minkowski_edge(r, k)) >= 0)
        return NO_IMPACT;
    const vec normal = vec_unit(vec_right(edge));
    const double length = vec_length(edge), noise = DOUBLE_NOISE * (vec_length(start) + length);
    const double gap = vec_dot(normal, start) - reach_value(r->radius), rate = -vec_dot(normal, step);
    if (gap < -noise)
        return NO_IMPACT;
    double fraction = rate > 0 ? max_double(gap, 0) / rate : 0;
    if (is_beside_edge(normal, vec_along(start, step, fraction), length, noise))
        return impact_at(fraction, normal);
    /* All but along the side the quotient is noise, so the side's ends bound it. */
    const double sideways = vec_cross(normal, step);
    if (fabs(sideways) <= rate)
        return NO_IMPACT;
    const double first = -vec_cross(normal, start) / sideways, second = first + length / sideways;
    fraction = clamp_double(clamp_double(fraction, min_double(first, second), max_double(first, second)), 0, 1);
    const bool is_on_side =
        fabs(gap - fraction * rate) <= noise && is_beside_edge(normal, vec_along(start, step, fraction), length, noise);
    return is_on_side ? impact_at(fraction, normal) : NO_IMPACT;
}

/* Whether a ray that starts on the surface goes on along a flat side of it. */
static bool runs_along_side(const minkowski *r, graze_vec2 translation)
{
    span path = span_of(ORIGIN, translation);
    for (int32_t k = 0; k < r->edge_count; k++) {
        span edge = minkowski_edge(r, k), from_start = minkowski_to_point(r, k, ORIGIN);
        if (cross_sign(edge, path) != 0 || minkowski_side(r, k, ORIGIN) >= 0 ||
            height_sign(edge, from_start, r->radius) != 0)
            continue;
        int past_start = dot_sign(edge, from_start), past_end = dot_sign(edge, minkowski_to_point(r, k + 1, ORIGIN));
        if (dot_sign(edge, path) > 0 ? past_start >= 0 && past_end < 0 : past_start > 0 && past_end <= 0)
            return true;
    }
    return false;
}

/* The path comes within the radius of the core where it passes a vertex, where it ends, or where it
 * crosses the core itself. */
static impact impact_on_rounded(const minkowski *r, graze_vec2 translation, bool closed)
{
    graze_relation start = graze_minkowski_relation(r, ORIGIN);
    if (start == GRAZE_OVERLAPPING)
        return impact_at_start(r, true);
    bool touch_counts = closed && start == GRAZE_SEPARATE;
    impact first = NO_IMPACT;
    int32_t vertex = 0;
    for (int32_t k = 0; k < minkowski_vertex_count(r); k++) {
        impact corner = impact_on_corner(r, k, translation, touch_counts ? 0 : -1);
        if (corner.found && (!first.found || corner.fraction < first.fraction)) {
            first = corner;
            vertex = k;
        }
    }
    if (!first.found && r->edge_count > 0 &&
        (graze_minkowski_relation(r, translation) >= (touch_counts ? GRAZE_TOUCHING : GRAZE_OVERLAPPING) ||
         impact_on_core(r, translation, true).found))
        first = impact_at(1, vec_negate(vec_unit(vec_of(translation))));
    if (start == GRAZE_TOUCHING)
        return first.found || (closed && runs_along_side(r, translation)) ? impact_at_start(r, false) : NO_IMPACT;
    if (!first.found || r->edge_count == 0)
        return first;
    /* A part of a disc that lies under a side cannot come first, though in double it may seem to. */
    bool exposed = is_corner_normal(r, vertex, first.normal);
    double latest = exposed ? first.fraction : 1;
    if (!exposed &&
        reach_value(r->radius) < LEAST_CORNER_RADIUS * vec_length(span_value(minkowski_vertex(r, vertex, ORIGIN))))
        first.normal = nearest_side_normal(r, vertex, first.normal);
    for (int32_t k = 0; k < r->edge_count; k++) {
        impact side = impact_on_side(r, k, translation);
        if (side.found && side.fraction <= latest) {
            latest = side.fraction;
            first = impact_at(min_double(first.fraction, latest), side.normal);
        }
    }
    return first;
}

impact graze_exact_impact(const piece *target, const piece *mover, graze_vec2 translation, bool closed)
{
    exact_storage target_storage, mover_storage;
    minkowski r;
    graze_minkowski_make(&r, piece_exactly(target, &target_storage), piece_exactly(mover, &mover_storage));
    if (point_is_zero(translation)) {
        graze_relation relation = graze_minkowski_relation(&r, ORIGIN);
        return relation >= (closed ? GRAZE_TOUCHING : GRAZE_OVERLAPPING)
                   ? impact_at_start(&r, relation == GRAZE_OVERLAPPING)
                   : NO_IMPACT;
    }
    return reach_value(r.radius) > 0 ? impact_on_rounded(&r, translation, closed)
                                     : impact_on_core(&r, translation, closed);
}
