/* Which edges and corners of a piece are covered by its neighbours. */
#include "narrow/seam.h"

/* A walk along a line, from piece to piece, for as long as one covers it. */
typedef struct cover_walk {
    child own; /* with no piece, any piece covers what it holds */
    vec start, direction, normal;
    double slack;
    double at;     /* along the line */
    double onward; /* how far the pieces that cover `at` go on; below `at` if there are none */
} cover_walk;

/* How far the line stays within the core from `place` on; negative if `place` is not in it. */
static double stay_within(const piece *p, vec place, vec direction, double slack)
{
    if (p->count < 3) {
        vec edge = piece_edge(p, 0), arm = vec_sub(place, vec_of(p->points[0]));
        double along = clamp_double(vec_dot(arm, edge) / max_double(vec_dot(edge, edge), DBL_MIN), 0, 1);
        if (vec_length(vec_along(arm, edge, -along)) > slack)
            return -1;
        /* Only a segment that lies along the line covers more than one place of it. */
        vec end = vec_sub(vec_of(p->points[piece_support(p, direction)]), place);
        return fabs(vec_cross(direction, end)) <= slack ? max_double(vec_dot(direction, end), 0) : 0;
    }
    double stay = DBL_MAX;
    for (int32_t i = 0; i < p->count; i++) {
        vec edge = piece_edge(p, i);
        double room = vec_cross(edge, vec_sub(place, vec_of(p->points[i]))) + slack * vec_length(edge),
               closing = vec_cross(direction, edge);
        if (room < 0)
            return -1;
        if (closing > 0)
            stay = min_double(stay, room / closing);
    }
    return stay;
}

static bool note_cover(void *context, const piece *p)
{
    cover_walk *walk = context;
    const piece *own = walk->own.piece;
    vec place = vec_along(walk->start, walk->direction, walk->at);
    if (own) {
        if (p->index == own->index || p->radius < own->radius || (piece_is_one_way(p) && !piece_is_one_way(own)))
            return true;
        if (vec_dot(vec_sub(vec_of(p->points[piece_support(p, walk->normal)]), place), walk->normal) <= walk->slack)
            return true;
    }
    double stay = box_meets(box_grow(p->bounds, (float)walk->slack), box_at(vec_round(place)))
                      ? stay_within(p, place, walk->direction, walk->slack)
                      : -1;
    if (stay >= 0)
        walk->onward = max_double(walk->onward, walk->at + stay);
    return true;
}

/* Whether pieces cover the line all the way to `end`. Each step leaves a piece behind, or at least goes on
 * by the slack. */
static bool is_covered(cover_walk *walk, double end)
{
    do {
        graze_vec2 place = vec_round(vec_along(walk->start, walk->direction, walk->at));
        walk->onward = -DBL_MAX;
        placed_search_box(walk->own.placed_shape, box_grow(box_at(place), (float)walk->slack), note_cover, walk);
        if (walk->onward < walk->at)
            return false;
        walk->at = walk->onward + walk->slack;
    } while (walk->at <= end);
    return true;
}

/* A piece's vertices round with their distance from the shape's origin, wherever they end up. */
static double seam_slack(const placed_shape *f, graze_aabb near)
{
    return few_steps(max_float(box_magnitude(near), point_magnitude(f->at.position)));
}

bool graze_edge_is_exposed(child own, int32_t edge, interval part)
{
    vec along = piece_edge(own.piece, edge), direction = vec_unit(along);
    double length = vec_length(along), slack = seam_slack(own.placed_shape, own.piece->bounds);
    /* Where an edge ends, a neighbour that it merely meets covers it for a moment. So look a little
     * further, and start just inside the ends. */
    double inset = min_double(2 * slack, length / 2);
    double from = clamp_double(part.from * length - 4 * slack, inset, length - inset);
    double to = clamp_double(part.to * length + 4 * slack, inset, length - inset);
    cover_walk walk = {own, vec_of(own.piece->points[edge]), direction, vec_right(direction), slack, from, 0};
    return !is_covered(&walk, to);
}

bool graze_cores_hold(const placed_shape *f, graze_vec2 from, graze_vec2 to)
{
    vec along = vec_between(from, to);
    double slack = seam_slack(f, box_union(box_at(from), box_at(to)));
    cover_walk walk = {{f, NULL}, vec_of(from), vec_unit(along), {0, 0}, slack, 0, 0};
    return is_covered(&walk, vec_length(along));
}

/* Whether both ends of an edge lie equally far along `normal`, to rounding. */
static bool lies_across(const piece *p, int32_t edge, vec normal, double slack)
{
    vec along = piece_edge(p, edge);
    return p->count > 1 && fabs(vec_dot(along, normal)) <= min_double(slack, 0.01 * vec_length(along));
}

/* Whether an edge is exposed where the leading vertex or face of `other` comes down on it, or within
 * `leeway` of there. */
static bool is_exposed_under(child own, int32_t edge, const piece *other, double leeway)
{
    vec along = piece_edge(own.piece, edge), inward = vec_negate(piece_normal(own.piece, edge));
    int32_t first = graze_facing_edge(other, inward), last = next_vertex(first, other->count);
    if (!lies_across(other, first, inward, few_steps(box_magnitude(other->bounds))))
        first = last = piece_support(other, inward);
    graze_vec2 start = own.piece->points[edge];
    double one = vec_dot(vec_between(start, other->points[first]), along) / vec_dot(along, along);
    double two = vec_dot(vec_between(start, other->points[last]), along) / vec_dot(along, along);
    double extra = leeway / vec_length(along);
    interval part = {clamp_double(min_double(one, two) - extra, 0, 1),
                     clamp_double(max_double(one, two) + extra, 0, 1)};
    return graze_edge_is_exposed(own, edge, part);
}

bool graze_is_surface(child own, const piece *other, vec normal)
{
    if (placed_is_convex(own.placed_shape))
        return true;
    double slack = seam_slack(own.placed_shape, own.piece->bounds);
    int32_t edge = graze_facing_edge(own.piece, normal);
    if (lies_across(own.piece, edge, normal, slack))
        return is_exposed_under(own, edge, other, 0);
    vec corner = vec_of(own.piece->points[piece_support(own.piece, normal)]);
    cover_walk walk = {own, corner, normal, normal, slack, 0, 0};
    return !is_covered(&walk, 0);
}

typedef struct surface_search {
    child own;
    const piece *other;
    vec heading;
    double reach; /* how near `other` must come to an edge */
    nearest_axis *best;
    double best_gap; /* of `own` along the best normal */
    double leeway;
} surface_search;

static bool reaches_edge(const surface_search *search, const piece *p, int32_t edge)
{
    piece segment;
    piece_set_segment(&segment, p->points[edge], piece_edge_end(p, edge), p->radius);
    return graze_piece_axis(&segment, search->other).gap <= search->reach;
}

static bool try_edges(void *context, const piece *p)
{
    surface_search *search = context;
    if (piece_is_one_way(p) && p->index != search->own.piece->index)
        return true;
    for (int32_t edge = 0; edge < piece_edge_count(p); edge++) {
        vec normal = piece_normal(p, edge);
        if (!vec_is_zero(search->heading) && vec_dot(normal, search->heading) >= 0)
            continue;
        double gap = -graze_overlap_along(search->own.piece, search->other, normal);
        if (gap <= search->best_gap || !reaches_edge(search, p, edge) ||
            !is_exposed_under((child){search->own.placed_shape, p}, edge, search->other, search->leeway))
            continue;
        /* Past a concave corner `own` rises above its neighbour's edge, but the way out is only to that edge. */
        search->best_gap = gap;
        *search->best = (nearest_axis){normal, max_double(gap, -graze_overlap_along(p, search->other, normal))};
    }
    return true;
}

void graze_find_surface(child own, const piece *other, vec heading, nearest_axis *best)
{
    if (placed_is_convex(own.placed_shape))
        return;
    float slack = 2 * (float)seam_slack(own.placed_shape, box_union(own.piece->bounds, other->bounds));
    surface_search search = {own, other, heading, slack, best, best->gap, 0};
    graze_aabb near = box_intersection(box_grow(own.piece->bounds, slack), box_grow(other->bounds, slack));
    placed_search_box(own.placed_shape, near, try_edges, &search);
    if (best->gap > -DBL_MAX || vec_is_zero(heading))
        return;
    /* Where a seam leaves a concave corner at a sharp angle, the last stretch of each edge seems covered. */
    search.leeway = 32 * slack;
    placed_search_box(own.placed_shape, near, try_edges, &search);
}

void graze_find_own_surface(child own, const piece *other, nearest_axis *best)
{
    if (!placed_is_convex(own.placed_shape))
        try_edges(&(surface_search){own, other, {0, 0}, DBL_MAX, best, best->gap, 0}, own.piece);
}
