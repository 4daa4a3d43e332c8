/* A ray at a large outline or chain, by the runs of its edges. Follows ray_composite_kernel.h.
 *
 * A ray from outside an outline first hits the piece of an exposed edge, so the long pieces within are never looked at.
 * It starts outside if its line meets no edge from behind until it meets one from the front, or leaves the bounds. For
 * that it may look on past its own end. The tree of pieces takes over where rounding could have a say: if the ray
 * starts at an edge, all but meets a vertex, or comes near a piece so thin that it may stick out of the outline once
 * placed.
 */

/* In lengths of the ray: how far on it may look. Any bound would do that keeps the fractions finite. */
#define LANES_LONGEST_LOOK 0x1p20f

/* Times the ray's largest travel: a piece that it crosses for longer has no neighbour whose fraction rounds to the
 * same float. Such fractions are within 2 FLT_EPSILON, the length is sqrt(2) travels, and a robust piece keeps at least
 * a third of its thickness. */
#define LANES_TIE_DEPTH (9 * FLT_EPSILON)

/* Fractions along the ray's line. */
typedef struct wide_run_search {
    float outside; /* from which on it is known to have started outside, unless the doubt comes first */
    float doubt;   /* of the first edge that it meets from behind, or that is too close to call */
    bool is_solid;
} wide_run_search;

/* When the line, with its margin, is on each edge of a run; and how it passes their ends. */
typedef struct wide_run_crossings {
    lanes_int is_met;
    wide_interval during;
    lanes closing;
    lanes start, end; /* heights to the left of the line */
    lanes bound;      /* of their errors */
} wide_run_crossings;

GRAZE_INLINE lanes2 wide_place_run(const placed_composite *placed, const edge_run *run, int32_t first)
{
    const lanes_transform at = lanes_transform_of(&placed->at);
    const lanes2 within = {lanes_load(run->x + first), lanes_load(run->y + first)};
    return lanes_transform_point(&at, lanes2_add(within, lanes2_set(placed->parts.offset)));
}

/* What the ray's margin comes to in a cross product with `v`. */
GRAZE_INLINE lanes wide_margin_across(const wide_local_ray *local, lanes2 v)
{
    return lanes_add(lanes_mul(lanes_add(lanes_abs(v.x), lanes_abs(v.y)), local->world_margin),
                     lanes_set((float)LEAST_SHADOW));
}

GRAZE_INLINE wide_run_crossings wide_cross_run(const wide_line *line, const wide_local_ray *local, const edge_run *run,
                                               int32_t first)
{
    lanes2 from = wide_place_run(local->placed, run, first), to = wide_place_run(local->placed, run, first + 1);
    const lanes2 edge = lanes2_sub(to, from);
    from = lanes2_sub(from, line->origin);
    to = lanes2_sub(to, line->origin);
    wide_run_crossings c = {.closing = lanes2_cross(edge, line->step),
                            .start = lanes2_cross(line->step, from),
                            .end = lanes2_cross(line->step, to),
                            .bound = wide_shadow_bound(line, lanes_max(lanes2_magnitude(from), lanes2_magnitude(to)))};
    lanes gap = lanes2_cross(edge, from), inverse = wide_inverse_step(c.closing);
    lanes ahead = wide_toward(wide_margin_across(local, edge), c.closing),
          width = wide_margin_across(local, line->step);
    c.during = (wide_interval){lanes_mul(lanes_sub(gap, ahead), inverse), lanes_mul(lanes_add(gap, ahead), inverse)};
    c.is_met = lanes_and(lanes_and(lanes_at_most(lanes_min(c.start, c.end), width),
                                   lanes_at_most(lanes_negate(width), lanes_max(c.start, c.end))),
                         lanes_and(lanes_below(run->count - first), lanes_at_most(lanes_zero(), c.during.to)));
    return c;
}

GRAZE_INLINE float wide_earliest(lanes_int which, lanes fractions)
{
    return lanes_first_value(lanes_min_across(lanes_select(which, fractions, lanes_set(FLT_MAX))));
}

/* Returns the edges by which the line goes into an outline, beyond doubt. At a share s of the way along an edge from
 * its nearer end, the other edges of its piece are at least s times the thickness away. */
GRAZE_INLINE lanes_int wide_enter_outline(wide_run_search *s, const wide_local_ray *local, const wide_run_crossings *c,
                                          lanes thickness)
{
    lanes aside = lanes_sub(lanes_min(lanes_abs(c->start), lanes_abs(c->end)), c->bound);
    lanes tie = lanes_mul(c->closing, lanes_scale(lanes2_magnitude(local->step), LANES_TIE_DEPTH));
    lanes_int is_clear = lanes_and(lanes_less(lanes_zero(), lanes_min(c->closing, c->during.from)),
                                   lanes_and(lanes_less(lanes_set(local->least_thickness), thickness),
                                             lanes_less(tie, lanes_mul(aside, thickness))));
    lanes_int enters = lanes_and(lanes_and(c->is_met, is_clear),
                                 lanes_and(lanes_less(lanes_zero(), c->start), lanes_less(c->end, lanes_zero())));
    s->doubt = min_float(s->doubt, wide_earliest(lanes_and_not(c->is_met, is_clear), c->during.from));
    s->outside = min_float(s->outside, wide_earliest(enters, c->during.to));
    return enters;
}

GRAZE_INLINE void wide_ray_at_run(wide_ray *ray, const wide_local_ray *local, const edge_run *run, wide_run_search *s)
{
    const piece_table *table = &local->placed->table;
    GRAZE_UNROLL
    for (int32_t i = 0; i < RUN_EDGES; i++) {
        GRAZE_PREFETCH(&table->pieces[run->pieces[i]]);
        GRAZE_PREFETCH(&table->points[run->first_points[i] + MAX_LANES / 2]);
    }
    uint32_t bits = 0;
    for (int32_t i = 0; i < RUN_EDGES; i += LANE_COUNT) {
        const wide_run_crossings c = wide_cross_run(&ray->line, local, run, i);
        lanes_int may_hit = s->is_solid ? wide_enter_outline(s, local, &c, lanes_load(run->thickness + i)) : c.is_met;
        bits |= lanes_bits(lanes_and(may_hit, lanes_at_most(c.during.from, lanes_set(ray->limit)))) << i;
    }
    for (; bits && ray->limit >= 0; bits &= bits - 1)
        wide_ray_at_own_piece(ray, local, run->pieces[lowest_bit(bits)]);
}

/* A node, and the fraction up to which it has all that a path can meet. */
typedef struct wide_way_in {
    int32_t node;
    float until;
} wide_way_in;

/* One axis of a tree's entries. A cell's node covers `widest` more past the cell's high side. */
typedef struct wide_entry_axis {
    float low, cell_size, cells_a_unit, last_cell, widest;
} wide_entry_axis;

/* Of the cells that cover a place, takes the one that goes furthest along the step. Lowers `until` to its end. */
GRAZE_INLINE int32_t wide_cell_ahead(wide_entry_axis axis, lanes place, lanes half, lanes leading, lanes inverse,
                                     lanes *until)
{
    const lanes_int goes_back = lanes_less(inverse, lanes_zero());
    const lanes low = lanes_set(axis.low), both = lanes_add(half, half);
    lanes corner = lanes_sub(place, lanes_select(goes_back, lanes_sub(lanes_set(axis.widest), both), both));
    lanes cells = lanes_clamp(lanes_scale(lanes_sub(corner, low), axis.cells_a_unit), 0, axis.last_cell);
    const int32_t cell = (int32_t)lanes_first_value(cells);
    const lanes number = lanes_set((float)cell);
    lanes side = lanes_add(lanes_add(low, lanes_scale(number, axis.cell_size)),
                           lanes_select(goes_back, lanes_zero(), lanes_set(axis.cell_size + axis.widest)));
    lanes_int is_last = lanes_equal(number, lanes_select(goes_back, lanes_zero(), lanes_set(axis.last_cell)));
    *until = lanes_select(is_last, *until, lanes_min(*until, lanes_mul(lanes_sub(side, leading), inverse)));
    return cell;
}

/* The entry where the ray is at `from`. */
GRAZE_INLINE wide_way_in wide_way_into(const wide_tree_ray *t, const piece_tree *tree, lanes from)
{
    const tree_entries *e = &tree->entries;
    const lanes2 place = lanes2_along(t->local->origin, t->local->step, from), half = t->local->half;
    const wide_entry_axis x = {tree->bounds.min.x, e->cell_size.x, e->cells_a_unit.x, e->last_cell.x, e->widest};
    const wide_entry_axis y = {tree->bounds.min.y, e->cell_size.y, e->cells_a_unit.y, e->last_cell.y, e->widest};
    lanes until = lanes_set(LANES_LONGEST_LOOK);
    int32_t column = wide_cell_ahead(x, place.x, half.x, t->path.leading.x, t->path.inverse.x, &until);
    int32_t row = wide_cell_ahead(y, place.y, half.y, t->path.leading.y, t->path.inverse.y, &until);
    return (wide_way_in){e->first_node + row * ((int32_t)e->last_cell.x + 1) + column, lanes_first_value(until)};
}

GRAZE_INLINE float wide_horizon(const wide_ray *ray, const wide_run_search *s, float until)
{
    return ray->limit < 0 ? -1 : min_float(max_float(ray->limit, min_float(s->outside, s->doubt)), until);
}

GRAZE_INLINE void wide_walk_runs(wide_ray *ray, const wide_tree_ray *t, wide_way_in way, wide_run_search *s)
{
    const graze_compound *compound = t->local->placed->parts.compound;
    wide_waiting waiting;
    int32_t count = 0;
    float horizon = wide_horizon(ray, s, way.until);
    for (int32_t next = way.node;;) {
        if (next < 0) {
            wide_ray_at_run(ray, t->local, &compound->runs[~next], s);
            horizon = wide_horizon(ray, s, way.until);
        } else if ((next = wide_open_node(t, &compound->run_tree.nodes[next], horizon, &waiting, &count)) != 0) {
            continue;
        }
        if ((next = wide_next_waiting(&waiting, &count, horizon)) == 0)
            return;
    }
}

/* Not at an outline that is rounded, mirrored or one-way, where every edge would be in doubt. */
GRAZE_INLINE bool wide_may_follow_runs(const wide_local_ray *local)
{
    const graze_compound *compound = local->placed->parts.compound;
    return compound->runs && (compound->origin == ORIGIN_CHAIN || local->least_thickness < FLT_MAX);
}

/* Returns how far the tree of pieces must still be searched: all the way, only at the start, or -1. */
GRAZE_INLINE float wide_ray_in_runs(wide_ray *ray, const wide_local_ray *local)
{
    const graze_compound *compound = local->placed->parts.compound;
    if (compound->run_tree.nodes[wide_first_node(local, &compound->run_tree, ray->limit)].is_outside)
        return -1;
    const wide_tree_ray t = wide_tree_ray_of(local);
    const wide_interval within = wide_path_within_box(&t.path, compound->run_tree.bounds, lanes_set(FLT_MAX));
    const float from = lanes_first_value(within.from), to = lanes_first_value(within.to);
    if (from > min_float(to, ray->limit))
        return -1;
    const bool is_solid = compound->origin == ORIGIN_OUTLINE;
    wide_way_in way = wide_way_into(&t, &compound->run_tree, within.from);
    const bool is_outside = from > 0 || (way.until > 0 && compound->run_tree.nodes[way.node].is_outside);
    wide_run_search s = {is_solid && !is_outside ? to : 0, FLT_MAX, is_solid};
    for (;; way = (wide_way_in){0, ray->limit}) {
        wide_walk_runs(ray, &t, way, &s);
        if (min_float(ray->limit, s.doubt) <= way.until || ray->limit < 0)
            break;
    }
    if (s.doubt <= ray->limit)
        return ray->limit;
    return s.doubt <= s.outside || s.outside > way.until ? min_float(0, ray->limit) : -1;
}

GRAZE_INLINE void wide_ray_in_compound(wide_ray *ray, const wide_local_ray *local)
{
    float until = wide_may_follow_runs(local) ? wide_ray_in_runs(ray, local) : ray->limit;
    if (until >= 0)
        wide_ray_in_tree(ray, local, until);
}
