/* The kernels of core.h. Lanes past the last vertex work on whatever lies there, and their bits are left out. */

typedef struct wide_core_edges {
    lanes2 from, to;
} wide_core_edges;

GRAZE_INLINE wide_core_edges wide_edges_of_core(const piece_core *core, int32_t first)
{
    return (wide_core_edges){{lanes_load(core->x + first), lanes_load(core->y + first)},
                             lanes2_load_columns(core->x, core->y, core->count, first + 1)};
}

/* A bit for each edge that a point is surely outside of, and for each that it is surely inside of. */
typedef struct wide_sides {
    uint32_t outside, inside;
} wide_sides;

GRAZE_INLINE void wide_note_sides(wide_sides *sides, lanes2 edge, lanes2 arm, int32_t first)
{
    lanes left = lanes_mul(edge.x, arm.y), right = lanes_mul(edge.y, arm.x), area = lanes_sub(left, right);
    lanes bound = lanes_add(lanes_scale(lanes_add(lanes_abs(left), lanes_abs(right)), (float)SHADOW_ERROR),
                            lanes_set((float)LEAST_SHADOW));
    sides->outside |= lanes_bits(lanes_less(area, lanes_negate(bound))) << first;
    sides->inside |= lanes_bits(lanes_less(bound, area)) << first;
}

/* The bounds have settled the box's own axes. Each edge is tested against the corner that is furthest inside it. */
core_verdict LANES_EXPORT(graze_core_meets_box)(const piece_core *core, const graze_aabb *box)
{
    wide_sides sides = {0, 0};
    int32_t i = 0;
    do {
        wide_core_edges e = wide_edges_of_core(core, i);
        lanes2 corner = {lanes_select(lanes_less(e.to.y, e.from.y), lanes_set(box->max.x), lanes_set(box->min.x)),
                         lanes_select(lanes_less(e.from.x, e.to.x), lanes_set(box->max.y), lanes_set(box->min.y))};
        wide_note_sides(&sides, lanes2_sub(e.to, e.from), lanes2_sub(corner, e.from), i);
    } while ((i += LANE_COUNT) < core->count);
    bool is_apart = sides.outside & core_bits(core), meets = (~sides.inside & core_bits(core)) == 0;
    return (core_verdict)(CORE_UNCERTAIN - 2 * is_apart - meets);
}

core_verdict LANES_EXPORT(graze_core_meets_disc)(const piece_core *core, graze_vec2 center, float radius)
{
    const lanes radii = lanes_set(core->radius + radius);
    wide_sides sides = {0, 0};
    uint32_t near = 0, far = 0;
    int32_t i = 0;
    do {
        wide_core_edges e = wide_edges_of_core(core, i);
        lanes2 edge = lanes2_sub(e.to, e.from), arm = lanes2_sub(lanes2_set(center), e.from);
        lanes along = lanes_clamp(lanes_div(lanes2_dot(arm, edge), lanes2_dot(edge, edge)), 0, 1);
        lanes2 across = lanes2_sub(arm, lanes2_scale(edge, along));
        lanes gap = lanes_sub(lanes_sqrt(lanes2_dot(across, across)), radii);
        lanes size = lanes_add(lanes_add(lanes_abs(arm.x), lanes_abs(arm.y)), lanes_scale(radii, 0.5f));
        lanes bound = lanes_add(lanes_scale(size, DISC_GAP_ERROR), lanes_set(LEAST_DISC_GAP));
        near |= lanes_bits(lanes_less(gap, lanes_negate(bound))) << i;
        far |= lanes_bits(lanes_less(bound, gap)) << i;
        wide_note_sides(&sides, edge, arm, i);
    } while ((i += LANE_COUNT) < core->count);
    uint32_t all = core_bits(core);
    bool meets = ((near & all) != 0) | ((~sides.inside & all) == 0);
    bool is_apart = ((~far & all) == 0) & ((sides.outside & all) != 0);
    return (core_verdict)(CORE_UNCERTAIN - 2 * is_apart - meets);
}
