/* The shortest way out of everything at once.
 *
 * To clear a convex piece is to get beyond one of the lines that bound its Minkowski difference. So this is a
 * best-first search: a node is a choice of lines, and its offset the shortest one beyond them all. If a piece still
 * overlaps there, each of that piece's lines makes a branch. Seams need no care, since a way out through one only leads
 * into the next piece.
 */
#include "character/push_out.h"

#include "cast/cast.h"
#include "narrow/minkowski.h"

enum {
    MAX_ESCAPES = 256,    /* nodes, which are on the stack */
    MAX_EXPANSIONS = 192, /* each of which searches the world */
    ROUND_LINES = 8       /* around a round corner, an eighth of a turn apart */
};

/* A move frees its character by at most this many times the depth, and so does not throw it far for a scratch. */
#define MOST_DEPTHS 4
/* Two lines are parallel below this sine, where their crossing is only noise, and one branch above this cosine. */
#define PARALLEL_LINES 1e-9
#define SAME_LINE 0.999999
/* Of what a position rounds by. Offsets this near give the same floats... */
#define SAME_ESCAPE 0.25
/* ...and this much is far more than double misses a line by, so that a gap which fits exactly is found. */
#define ESCAPE_NOISE 0x1p-6

/* The solid piece that overlaps a mover most deeply. */
typedef struct deepest_piece {
    placed_shape own;
    child_storage own_storage;
    uint32_t slot; /* NO_SLOT if there is none */
    double gap;
    child_storage found;
} deepest_piece;

typedef struct escape {
    vec offset;
    vec normal; /* its own line is normal . offset >= height */
    double height;
    int32_t parent;
    bool is_expanded;
} escape;

typedef struct escape_search {
    graze_vec2 start, position; /* the latter of the node in hand */
    double max_distance;
    double rounding; /* more than any of that position's */
    deepest_piece deepest;
    int32_t count;
    escape nodes[MAX_ESCAPES]; /* the first has no line */
} escape_search;

static bool note_if_deeper(void *context, uint32_t slot, child found)
{
    deepest_piece *d = context;
    const piece *p = found.piece;
    const child own = {&d->own, &d->own.whole};
    if (!solids_overlap(found, own))
        return true;
    double gap = graze_piece_axis(p, own.piece).gap;
    if (gap > d->gap || (gap == d->gap && slot >= d->slot))
        return true;
    d->gap = gap;
    d->slot = slot;
    size_t size = (size_t)(p->count + p->extra_count) * sizeof(float);
    d->found.piece = *p;
    d->found.piece.x = memcpy(d->found.points.x, p->x, size);
    d->found.piece.y = memcpy(d->found.points.y, p->y, size);
    return true;
}

/* False if it is free. */
static bool find_deepest(mover *m, graze_vec2 position, deepest_piece *d)
{
    mover_place(m, position, &d->own_storage);
    d->own = placed_of_piece(d->own_storage.piece);
    d->gap = DBL_MAX;
    d->slot = NO_SLOT;
    const swept_box where = swept_box_at(d->own.whole.bounds);
    graze_mover_search(m, &where, note_if_deeper, d);
    return d->slot != NO_SLOT;
}

/* With the body that it is of, whose seams count. */
static child deepest_child(const mover *m, const deepest_piece *d, placed_shape *shape)
{
    const body_store *store = m->view.store;
    bool is_convex = store_form(store, d->slot) != FORM_COMPOSITE;
    *shape = is_convex ? placed_of_piece(d->found.piece) : placed_through(&m->filter, store, d->slot);
    return (child){shape, &d->found.piece};
}

graze_hit graze_mover_overlap(mover *m, graze_vec2 position)
{
    deepest_piece d;
    if (!find_deepest(m, position, &d))
        return no_hit();
    graze_hit hit = {.found = true,
                     .started_inside = true,
                     .body = store_handle(m->view.store, d.slot),
                     .piece = d.found.piece.id.index};
    placed_shape shape;
    graze_describe_overlap(deepest_child(m, &d, &shape), (child){&d.own, &d.own.whole}, &hit);
    return hit;
}

/* The parent's offset is not beyond the new line, so the best one is on it. False if there is none. */
static bool solve_escape(const escape_search *s, escape *branch)
{
    vec foot = vec_scale(branch->normal, branch->height), along = vec_right(branch->normal);
    double low = -DBL_MAX, high = DBL_MAX, noise = ESCAPE_NOISE * s->rounding;
    for (const escape *e = &s->nodes[branch->parent]; e != s->nodes; e = &s->nodes[e->parent]) {
        double rate = vec_dot(along, e->normal), missing = e->height - vec_dot(foot, e->normal);
        if (rate > PARALLEL_LINES)
            low = max_double(low, missing / rate);
        else if (rate < -PARALLEL_LINES)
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
    double depth = graze_overlap_along(&s->deepest.found.piece, &s->deepest.own.whole, normal);
    /* The exact way out is tried first. Only if that rounds back in does it get a clearance. */
    double clearance = depth < s->rounding && parent > 0 ? s->rounding : 0;
    double height = vec_dot(vec_between(s->start, s->position), normal) + depth + clearance;
    escape branch = {{0, 0}, normal, height, parent, false};
    if (!solve_escape(s, &branch))
        return;
    escape *longest = &branch;
    for (escape *e = s->nodes + 1; e < s->nodes + s->count; e++) {
        vec apart = vec_sub(e->offset, branch.offset);
        if (fabs(apart.x) + fabs(apart.y) < SAME_ESCAPE * s->rounding && vec_dot(e->normal, normal) > SAME_LINE)
            return;
        longest = !e->is_expanded && escape_cost(e) > escape_cost(longest) ? e : longest;
    }
    *(s->count < MAX_ESCAPES ? &s->nodes[s->count++] : longest) = branch;
}

static void expand_escape(escape_search *s, int32_t node)
{
    minkowski difference;
    graze_minkowski_make(&difference, &s->deepest.found.piece, &s->deepest.own.whole);
    for (int32_t k = 0; k < difference.edge_count; k++)
        add_escape(s, node, minkowski_normal(&difference, k));
    /* A round corner has any number of lines: take the nearest, and those all around it. */
    vec normal = graze_minkowski_axis(&difference).normal;
    for (int32_t i = 0; i < ROUND_LINES && reach_value(difference.radius) > 0; i++) {
        add_escape(s, node, normal);
        normal = vec_unit(vec_rotate(normal, (vec){1, 1}));
    }
}

static int32_t shortest_open_escape(const escape_search *s)
{
    int32_t best = NO_INDEX;
    for (int32_t i = 0; i < s->count; i++)
        if (!s->nodes[i].is_expanded && (best == NO_INDEX || escape_cost(&s->nodes[i]) < escape_cost(&s->nodes[best])))
            best = i;
    return best;
}

bool graze_mover_push_out(mover *m, graze_vec2 *position, float max_distance)
{
    escape_search s;
    s.start = *position;
    s.max_distance = max_distance;
    s.count = 1;
    s.nodes[0] = (escape){.is_expanded = false};
    for (int32_t i = 0, node = 0; i < MAX_EXPANSIONS && node != NO_INDEX; i++) {
        s.nodes[node].is_expanded = true;
        s.position = node > 0 ? vec_round(vec_add(vec_of(s.start), s.nodes[node].offset)) : s.start;
        if (check_point(s.position) == GRAZE_OK) {
            if (!find_deepest(m, s.position, &s.deepest)) {
                *position = s.position;
                return true;
            }
            s.rounding = few_steps(max_float(box_magnitude(s.deepest.own.whole.bounds), point_magnitude(s.position)));
            expand_escape(&s, node);
        }
        node = shortest_open_escape(&s);
    }
    return false;
}

/* ---- For a move, which must not be taken through a wall. ---- */

typedef struct way_out {
    const piece *start;
    piece center;
    graze_vec2 offset;
    bool is_long;   /* by less than half its thickness, only the centre can get through anything */
    bool is_buried; /* its centre is in a solid, and has to get through the pieces of that */
} way_out;

static bool leaves_center_open(void *context, uint32_t slot, child found)
{
    (void)slot;
    const way_out *way = context;
    return piece_is_one_way(found.piece) || !piece_has_area(found.piece) ||
           graze_piece_relation(found.piece, &way->center) == GRAZE_SEPARATE;
}

static bool is_off_the_way(void *context, uint32_t slot, child found)
{
    (void)slot;
    const way_out *way = context;
    const piece *p = found.piece;
    if (piece_is_one_way(p))
        return true;
    graze_relation relation = graze_piece_relation(p, way->start);
    bool holds_it = relation == GRAZE_OVERLAPPING || (relation == GRAZE_TOUCHING && !piece_has_area(way->start));
    if (!holds_it && way->is_long)
        return !graze_piece_impact(p, way->start, way->offset, false).found;
    impact crossing = graze_piece_impact(p, &way->center, way->offset, false);
    return !crossing.found || crossing.inside || (holds_it && way->is_buried);
}

static GRAZE_NOINLINE bool goes_through_no_wall(mover *m, graze_vec2 start, graze_vec2 end)
{
    child_storage placed;
    mover_place(m, start, &placed);
    vec sum = {0, 0}, offset = vec_between(start, end);
    for (int32_t i = 0; i < placed.piece.count; i++)
        sum = vec_add(sum, vec_of(piece_point(&placed.piece, i)));
    graze_vec2 center = vec_round(vec_scale(sum, 1.0 / placed.piece.count));
    segment_storage storage;
    way_out way = {&placed.piece, piece_of_segment(center, center, 0, &storage), vec_round(offset),
                   vec_length(offset) > m->shape.thickness / 2 + mover_skin(m), false};
    const swept_box at_center = swept_box_at(way.center.bounds),
                    path = swept_box_along(placed.piece.bounds, way.offset, 1);
    way.is_buried = !graze_mover_search(m, &at_center, leaves_center_open, &way);
    return graze_mover_search(m, &path, is_off_the_way, &way);
}

/* A point on a seam is in neither piece at all, but it is some way under their surface. */
static GRAZE_NOINLINE double depth_at(mover *m, graze_vec2 position)
{
    deepest_piece d;
    if (!find_deepest(m, position, &d))
        return 0;
    if (piece_has_area(&d.own.whole))
        return max_double(-d.gap, 0);
    placed_shape shape;
    pair_result contact;
    graze_child_contact(deepest_child(m, &d, &shape), (child){&d.own, &d.own.whole}, &contact);
    return max_double(max_double(-d.gap, contact.depth), 0);
}

bool graze_mover_work_free(mover *m, graze_vec2 *position)
{
    graze_vec2 end = *position;
    double most = MOST_DEPTHS * (depth_at(m, end) + CLEAR_SKINS * mover_skin(m));
    if (!graze_mover_push_out(m, &end, (float)most) || !goes_through_no_wall(m, *position, end))
        return false;
    *position = end;
    return true;
}
