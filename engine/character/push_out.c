/* The shortest way out of everything at once.
 *
 * To clear a convex piece is to get beyond one of the lines that bound its ring. So this is a best-first
 * search: a node is a choice of lines, and its offset the shortest one beyond them all. If a piece still
 * overlaps there, each of that piece's lines makes a branch. Seams need no care, since a way out through one
 * only leads into the next piece.
 */
#include "character/mover.h"

enum { MAX_ESCAPES = 256, MAX_EXPANSIONS = 192 };

typedef struct escape {
    vec offset;
    vec normal; /* its own line is normal . offset >= height */
    double height;
    int32_t parent;
    bool expanded;
} escape;

/* The solid piece that overlaps a mover most deeply. */
typedef struct deepest_piece {
    const piece *mover;
    double gap;
    piece piece;
    piece_storage points;
} deepest_piece;

typedef struct escape_search {
    mover *mover;
    graze_vec2 start;
    double max_distance;
    int32_t count;
    escape nodes[MAX_ESCAPES]; /* the first has no line */
    deepest_piece deepest;     /* at the node in hand */
} escape_search;

static bool note_if_deeper(void *context, const piece *p)
{
    deepest_piece *d = context;
    if (piece_is_one_way(p) || graze_piece_relation(p, d->mover) != GRAZE_OVERLAPPING)
        return true;
    double gap = graze_piece_axis(p, d->mover).gap;
    if (gap < d->gap || (gap == d->gap && point_before(p->bounds.min, d->piece.bounds.min))) {
        d->gap = gap;
        d->piece = *p;
        d->piece.x = memcpy(d->points.x, p->x, sizeof(float) * (size_t)p->count);
        d->piece.y = memcpy(d->points.y, p->y, sizeof(float) * (size_t)p->count);
    }
    return true;
}

/* False if it is free. */
static bool find_deepest(const mover *m, deepest_piece *d)
{
    d->mover = &m->now.whole, d->gap = DBL_MAX;
    graze_mover_search(m, d->mover->bounds, note_if_deeper, d);
    return d->gap < DBL_MAX;
}

/* The parent's offset is not beyond the new line, so the best one is on it. False if there is none. */
static bool solve_escape(const escape_search *s, escape *branch)
{
    vec foot = vec_scale(branch->normal, branch->height), along = vec_right(branch->normal);
    double low = -DBL_MAX, high = DBL_MAX, noise = mover_skin(s->mover) / 64;
    for (const escape *e = &s->nodes[branch->parent]; e != s->nodes; e = &s->nodes[e->parent]) {
        double rate = vec_dot(along, e->normal), missing = e->height - vec_dot(foot, e->normal);
        if (rate > 1e-9)
            low = max_double(low, missing / rate);
        else if (rate < -1e-9)
            high = min_double(high, missing / rate);
        else if (missing > noise)
            return false;
    }
    branch->offset = vec_along(foot, along, clamp_double(0, low, high));
    return low <= high + noise && vec_length(branch->offset) <= s->max_distance;
}

static double escape_cost(const escape *e)
{
    return vec_dot(e->offset, e->offset);
}

/* When there is no room, the longest open node makes way: nothing refers to it. */
static void add_escape(escape_search *s, int32_t parent, vec normal)
{
    double skin = mover_skin(s->mover), depth = graze_overlap_along(&s->deepest.piece, &s->mover->now.whole, normal);
    /* The exact way out is tried first. Only if that rounds back in does it get a clearance. */
    escape branch = {{0, 0},
                    normal,
                    vec_dot(vec_between(s->start, s->mover->at.position), normal) + depth +
                        (depth < skin && parent > 0 ? skin : 0),
                    parent,
                    false};
    if (!solve_escape(s, &branch))
        return;
    escape *longest = &branch;
    for (escape *e = s->nodes + 1; e < s->nodes + s->count; e++) {
        vec apart = vec_sub(e->offset, branch.offset);
        if (fabs(apart.x) + fabs(apart.y) < skin / 4 && vec_dot(e->normal, normal) > 0.999999)
            return;
        longest = !e->expanded && escape_cost(e) > escape_cost(longest) ? e : longest;
    }
    *(s->count < MAX_ESCAPES ? &s->nodes[s->count++] : longest) = branch;
}

static void expand_escape(escape_search *s, int32_t node)
{
    minkowski r;
    graze_minkowski_make(&r, &s->deepest.piece, &s->mover->now.whole);
    for (int32_t k = 0; k < r.edge_count; k++)
        add_escape(s, node, minkowski_normal(&r, k));
    /* A round corner has any number of lines: take the nearest, and those all around it. */
    vec normal = graze_minkowski_axis(&r).normal;
    for (int i = 0; i < 8 && reach_value(r.radius) > 0; i++, normal = vec_unit(vec_rotate(normal, (vec){1, 1})))
        add_escape(s, node, normal);
}

static int32_t shortest_open_escape(const escape_search *s)
{
    int32_t best = NO_INDEX;
    for (int32_t i = 0; i < s->count; i++)
        if (!s->nodes[i].expanded && (best == NO_INDEX || escape_cost(&s->nodes[i]) < escape_cost(&s->nodes[best])))
            best = i;
    return best;
}

bool graze_mover_push_out(mover *m, float max_distance)
{
    escape_search s;
    s.mover = m, s.start = m->at.position, s.max_distance = max_distance, s.count = 1;
    s.nodes[0] = (escape){.expanded = false};
    for (int32_t i = 0, node = 0; i < MAX_EXPANSIONS && node != NO_INDEX; i++, node = shortest_open_escape(&s)) {
        s.nodes[node].expanded = true;
        graze_vec2 position = node > 0 ? vec_round(vec_add(vec_of(s.start), s.nodes[node].offset)) : s.start;
        if (check_point(position) != GRAZE_OK)
            continue;
        graze_mover_put(m, position);
        if (!find_deepest(m, &s.deepest))
            return true;
        expand_escape(&s, node);
    }
    graze_mover_put(m, s.start);
    return false;
}

typedef struct way_out {
    const piece *start;
    graze_vec2 translation;
} way_out;

static bool is_off_the_way(void *context, const piece *p)
{
    const way_out *way = context;
    return piece_is_one_way(p) || graze_piece_relation(p, way->start) == GRAZE_OVERLAPPING ||
           !graze_piece_impact(p, way->start, way->translation, false).found;
}

bool graze_mover_work_free(mover *m)
{
    graze_vec2 start = m->at.position;
    deepest_piece deepest;
    double depth = find_deepest(m, &deepest) ? max_double(-deepest.gap, 0) : 0;
    if (!graze_mover_push_out(m, (float)(4 * depth + 16 * mover_skin(m))))
        return false;
    graze_vec2 end = m->at.position;
    vec offset = vec_between(start, end);
    /* A way along a surface may graze it by rounding. To pass through, it must go further than half its width. */
    vec size = vec_between(m->now.whole.bounds.min, m->now.whole.bounds.max);
    if (vec_length(offset) <= min_double(size.x, size.y) / 2)
        return true;
    graze_mover_put(m, start);
    way_out way = {&m->now.whole, vec_round(offset)};
    if (!graze_mover_search(m, box_grow(m->now.whole.bounds, (float)vec_length(offset)), is_off_the_way, &way))
        return false;
    graze_mover_put(m, end);
    return true;
}
