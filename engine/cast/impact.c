/* A cast is a ray from the origin at the Minkowski difference of the target and the mover.
 *
 * Lanes find how far each piece reaches to either side of the path, which settles most misses. For the rest, the edges
 * of the two that face each other are merged by angle, from the left, until the path is crossed. That is in double.
 * A cast that grazes, or that starts or ends within rounding of the surface, goes to exact_impact.c.
 */
#include "cast/disc.h"
#include "simd/lanes.h"

/* Heights across the path, times its length. They are positive to its left. */
typedef struct shadow {
    float lowest, highest;
    int32_t lowest_vertex, highest_vertex;
    float size; /* the largest coordinate of a vertex, from the origin */
} shadow;

GRAZE_INLINE shadow shadow_across(const piece *p, graze_vec2 origin, graze_vec2 step)
{
    if (p->count == 1) {
        graze_vec2 arm = {p->x[0] - origin.x, p->y[0] - origin.y};
        float height = step.x * arm.y - step.y * arm.x;
        return (shadow){height, height, 0, 0, point_magnitude(arm)};
    }
    lanes lowest = lanes_set(FLT_MAX), highest = lanes_set(-FLT_MAX), size = lanes_zero();
    lanes lowest_at = lanes_zero(), highest_at = lanes_zero(), numbers = lanes_load((const float[]){0, 1, 2, 3});
    for (int32_t i = 0; i < p->count; i += LANE_COUNT) {
        lanes_int present = lanes_below(p->count - i);
        lanes2 vertex = {lanes_load(p->x + i), lanes_load(p->y + i)};
        lanes2 arm = lanes2_sub(lanes2_select(present, vertex, lanes2_set(piece_point(p, 0))), lanes2_set(origin));
        lanes height = lanes2_cross(lanes2_set(step), arm), at = lanes_keep(present, numbers);
        lowest_at = lanes_select(lanes_less(height, lowest), at, lowest_at);
        highest_at = lanes_select(lanes_less(highest, height), at, highest_at);
        lowest = lanes_min(height, lowest);
        highest = lanes_max(height, highest);
        size = lanes_max(size, lanes2_magnitude(arm));
        numbers = lanes_add(numbers, lanes_set(LANE_COUNT));
    }
    lanes least = lanes_min_across(lowest), most = lanes_negate(lanes_min_across(lanes_negate(highest)));
    lanes none = lanes_set(GRAZE_MAX_POLYGON_VERTICES);
    return (shadow){lanes_first_value(least), lanes_first_value(most),
                    (int32_t)lanes_least(lanes_select(lanes_equal(lowest, least), lowest_at, none)),
                    (int32_t)lanes_least(lanes_select(lanes_equal(highest, most), highest_at, none)), lanes_most(size)};
}

/* One piece's share of the side of the difference that faces the path's start. */
typedef struct front_chain {
    const piece *piece;
    double sign; /* -1 for the mover, which is subtracted */
    int32_t vertex, edges_left;
    vec edge; /* the next one, if `goes_on` */
    bool goes_on;
} front_chain;

/* Exactly: in double a sliver that lies along the path has no front. */
GRAZE_INLINE bool is_front_edge(const front_chain *chain, int32_t edge, vec step)
{
    const span along = span_of(piece_point(chain->piece, edge), piece_edge_end(chain->piece, edge));
    return chain->sign * cross_sign(span_of((graze_vec2){0, 0}, vec_round(step)), along) < 0;
}

GRAZE_INLINE void look_along_chain(front_chain *chain, vec step)
{
    chain->edge = vec_scale(piece_edge(chain->piece, chain->vertex), chain->sign);
    chain->goes_on = chain->edges_left > 0 && is_front_edge(chain, chain->vertex, step);
}

/* `vertex` is the leftmost in float32, and double may find a later or an earlier one further left still. */
GRAZE_INLINE front_chain start_chain(const piece *p, double sign, int32_t vertex, vec step)
{
    front_chain chain = {p, sign, vertex, p->count - 1, {0, 0}, false};
    if (p->count == 1)
        return chain;
    /* A segment along the path shows it only its nearer end. */
    if (p->count == 2 && vec_cross(step, piece_edge(p, 0)) == 0) {
        chain.vertex = sign * vec_dot(step, piece_edge(p, 0)) < 0;
        return chain;
    }
    for (int32_t left = p->count; left > 0 && is_front_edge(&chain, previous_vertex(chain.vertex, p->count), step);
         left--)
        chain.vertex = previous_vertex(chain.vertex, p->count);
    look_along_chain(&chain, step);
    for (int32_t left = p->count; left > 0 && !chain.goes_on; left--) {
        chain.vertex = next_vertex(chain.vertex, p->count);
        look_along_chain(&chain, step);
    }
    return chain;
}

/* The line goes through the inside of the difference. */
GRAZE_INLINE path_entry find_entry(const piece *target, int32_t target_vertex, const piece *mover, int32_t mover_vertex,
                                   vec step, double length)
{
    front_chain chains[2] = {start_chain(target, 1, target_vertex, step), start_chain(mover, -1, mover_vertex, step)};
    double radius = (double)target->radius + mover->radius;
    for (;;) {
        vec corner = vec_between(piece_point(mover, chains[1].vertex), piece_point(target, chains[0].vertex));
        if (!chains[0].goes_on && !chains[1].goes_on)
            return radius > 0 ? entry_at_corner(corner, step, length, radius) : (path_entry){.unit = 1};
        bool of_mover = !chains[0].goes_on || (chains[1].goes_on && vec_cross(chains[0].edge, chains[1].edge) < 0);
        front_chain *next = &chains[of_mover];
        /* The side that a radius puts beyond the edge is shifted across the path. */
        double height =
            vec_cross(step, corner) - (radius > 0 ? radius * vec_dot(step, next->edge) / vec_length(next->edge) : 0);
        if (height <= 0 && radius > 0)
            return entry_at_corner(corner, step, length, radius);
        if (height + vec_cross(step, next->edge) <= 0)
            return entry_at_edge(corner, next->edge, step, radius);
        next->vertex = next_vertex(next->vertex, next->piece->count);
        next->edges_left--;
        look_along_chain(next, step);
    }
}

/* It starts beyond the entry, so it is either inside or on its way from the far side. */
static GRAZE_NOINLINE impact impact_from_beyond(const piece *target, const shadow *of_target, const piece *mover,
                                                const shadow *of_mover, graze_vec2 translation, bool closed,
                                                double error)
{
    vec back = vec_negate(vec_of(translation));
    path_entry exit =
        find_entry(target, of_target->lowest_vertex, mover, of_mover->highest_vertex, back, vec_length(back));
    if (fabs(exit.gap) > error * exit.unit)
        return exit.gap < 0 ? STARTS_INSIDE : NO_IMPACT;
    return graze_exact_impact(target, mover, translation, closed);
}

static impact impact_by_walk(const piece *target, const piece *mover, graze_vec2 translation, bool closed)
{
    graze_vec2 origin = piece_point(mover, 0);
    shadow of_target = shadow_across(target, origin, translation), of_mover = shadow_across(mover, origin, translation);
    vec step = vec_of(translation);
    double length = vec_length(step), radius = (double)target->radius + mover->radius;
    double size = (double)of_target.size + of_mover.size, roughness = piece_roughness(target) + piece_roughness(mover);
    double bound = size * (fabs(step.x) + fabs(step.y)) * SHADOW_ERROR + (roughness + radius * DOUBLE_NOISE) * length +
                   LEAST_SHADOW;
    double depth = radius * length +
                   min_double((double)of_target.highest - of_mover.lowest, (double)of_mover.highest - of_target.lowest);
    if (depth < -bound)
        return NO_IMPACT;
    if (depth <= bound || roughness > 0 || (radius > 0 && radius < LEAST_CORNER_RADIUS * size))
        return graze_exact_impact(target, mover, translation, closed);

    path_entry first = find_entry(target, of_target.highest_vertex, mover, of_mover.lowest_vertex, step, length);
    double error = (size + radius + length) * ENTRY_ERROR;
    entry_time time = time_of_entry(&first, error);
    if (time == ENTRY_BEFORE_START)
        return impact_from_beyond(target, &of_target, mover, &of_mover, translation, closed, error);
    if (time == ENTRY_UNCERTAIN)
        return graze_exact_impact(target, mover, translation, closed);
    double slack = few_steps(box_magnitude(target->bounds) + of_mover.size);
    impact hit = NO_IMPACT;
    if (time == ENTRY_ON_THE_WAY)
        write_entry(&first, radius, slack, error, &hit);
    return hit;
}

impact graze_piece_impact(const piece *target, const piece *mover, graze_vec2 translation, bool closed)
{
    if (mover->count + mover->extra_count == 1 && piece_has_plain_core(target)) {
        const disc_path path = disc_path_of(piece_point(mover, 0), mover->radius, translation);
        const piece_core core = core_of_piece(target);
        impact hit = NO_IMPACT;
        if (LANES_EXPORT(graze_disc_impact)(&path, &core, &hit))
            return hit.found ? hit : NO_IMPACT;
    }
    return impact_by_walk(target, mover, translation, closed);
}

const piece *graze_shift_piece(const piece *p, graze_vec2 translation, double fraction, child_storage *storage)
{
    piece *out = &storage->piece;
    graze_aabb box = EMPTY_BOX;
    for (int32_t i = 0; i < p->count; i++) {
        graze_vec2 point = vec_round(vec_along(vec_of(piece_point(p, i)), vec_of(translation), fraction));
        storage->points.x[i] = point.x;
        storage->points.y[i] = point.y;
        box = box_union(box, box_at(point));
    }
    hull_fit fit =
        p->count > 1 ? graze_fit_hull(storage->points.x, storage->points.y, p->count) : (hull_fit){.count = 1};
    *out = *p;
    out->x = storage->points.x;
    out->y = storage->points.y;
    out->count = fit.count;
    out->extra_count = 0;
    out->is_tiny = fit.is_tiny;
    out->is_renumbered |= fit.is_renumbered;
    out->bounds = box_grow(box, p->radius);
    return out;
}
