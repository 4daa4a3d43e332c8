/* A ray from a disc's centre at a core that is grown by both radii. That is bounded by a flat side for each edge, and
 * an arc for each vertex. Lanes find which ends of the sides lie to the left of the path. The path's line goes in where
 * the boundary passes from its left to its right, and the rest is worked out there alone, in double.
 * Follows narrow/core_kernel.h. */

/* A bit for each edge. */
typedef struct wide_crossings {
    uint32_t starts_left, ends_left;
    uint32_t uncertain;
    uint32_t near; /* the path's line may meet the circle about its first vertex */
    bool is_crossed;
} wide_crossings;

/* A path's line, in every lane. */
typedef struct wide_line {
    lanes2 origin, step;
    lanes error; /* of a height across it, for each unit of a vertex's coordinates */
} wide_line;

GRAZE_INLINE wide_line wide_line_of(const disc_path *path)
{
    lanes2 step = lanes2_set(path->step);
    return (wide_line){lanes2_set(path->center), step,
                       lanes_scale(lanes_add(lanes_abs(step.x), lanes_abs(step.y)), (float)SHADOW_ERROR)};
}

GRAZE_INLINE lanes wide_shadow_bound(const wide_line *line, lanes size)
{
    return lanes_add(lanes_mul(size, line->error), lanes_set((float)LEAST_SHADOW));
}

/* It reads `readable` vertices, which may be a constant above the core's count. */
GRAZE_INLINE wide_crossings wide_cross_sharp(const wide_line *line, const piece_core *core, int32_t readable)
{
    uint32_t left = 0, uncertain = 0;
    int32_t i = 0;
    do {
        lanes2 arm = lanes2_sub((lanes2){lanes_load(core->x + i), lanes_load(core->y + i)}, line->origin);
        lanes height = lanes2_cross(line->step, arm);
        left |= lanes_bits(lanes_less(lanes_zero(), height)) << i;
        uncertain |= lanes_bits(lanes_at_most(lanes_abs(height), wide_shadow_bound(line, lanes2_magnitude(arm)))) << i;
    } while ((i += LANE_COUNT) < readable);
    left &= core_bits(core);
    return (wide_crossings){left, left >> 1 | (left & 1) << (core->count - 1), uncertain & core_bits(core), 0, false};
}

GRAZE_INLINE wide_crossings wide_cross_rounded(const disc_path *path, const piece_core *core, float radius)
{
    const wide_line line = wide_line_of(path);
    const lanes2 step = line.step, center = line.origin;
    const lanes width = lanes_set(radius * (float)path->length);
    wide_crossings found = {0, 0, 0, 0, false};
    int32_t i = 0;
    do {
        wide_core_edges e = wide_edges_of_core(core, i);
        lanes2 from = lanes2_sub(e.from, center), to = lanes2_sub(e.to, center);
        lanes lean = lanes2_dot(lanes2_scale(step, lanes_set(radius)), lanes2_unit(lanes2_sub(e.to, e.from)));
        lanes height = lanes2_cross(step, from);
        lanes start = lanes_sub(height, lean), end = lanes_sub(lanes2_cross(step, to), lean);
        lanes bound = lanes_add(wide_shadow_bound(&line, lanes_max(lanes2_magnitude(from), lanes2_magnitude(to))),
                                lanes_scale(width, LEAN_ERROR));
        found.starts_left |= lanes_bits(lanes_less(lanes_zero(), start)) << i;
        found.ends_left |= lanes_bits(lanes_less(lanes_zero(), end)) << i;
        found.uncertain |= lanes_bits(lanes_at_most(lanes_min(lanes_abs(start), lanes_abs(end)), bound)) << i;
        found.near |= lanes_bits(lanes_at_most(lanes_abs(height), lanes_add(width, bound))) << i;
    } while ((i += LANE_COUNT) < core->count);
    found.starts_left &= core_bits(core);
    found.ends_left &= core_bits(core);
    return found;
}

/* The entry of a path along `step`, and how large the numbers are that went into it. */
typedef struct wide_entry {
    path_entry entry;
    double size;
} wide_entry;

GRAZE_INLINE wide_entry wide_enter_core(const disc_path *path, const piece_core *core, vec step, double radius,
                                        uint32_t starts_left, uint32_t ends_left)
{
    uint32_t sides = starts_left & ~ends_left;
    uint32_t arcs = (ends_left << 1 | ends_left >> (core->count - 1)) & ~starts_left;
    int32_t vertex = lowest_bit(sides | arcs), next = next_vertex(vertex, core->count);
    graze_vec2 from = {core->x[vertex], core->y[vertex]};
    vec corner = vec_between(path->center, from);
    double size = fabs(corner.x) + fabs(corner.y) + radius;
    if (sides == 0)
        return (wide_entry){entry_at_corner(corner, step, path->length, radius), size};
    const path_entry side =
        entry_at_edge(corner, vec_between(from, (graze_vec2){core->x[next], core->y[next]}), step, radius);
    return (wide_entry){side, size + side.unit};
}

/* It starts beyond the entry, so it is either inside or on its way from the far side. */
GRAZE_INLINE bool wide_impact_from_beyond(const wide_entry *exit, const disc_path *path, impact *out)
{
    *out = exit->entry.gap < 0 ? STARTS_INSIDE : NO_IMPACT;
    return fabs(exit->entry.gap) > (exit->size + path->length) * ENTRY_ERROR * exit->entry.unit;
}

static GRAZE_NOINLINE bool wide_leave_core(const disc_path *path, const piece_core *core, uint32_t starts_left,
                                           uint32_t ends_left, impact *out)
{
    const wide_entry exit =
        wide_enter_core(path, core, vec_negate(vec_of(path->step)), (double)core->radius + path->radius,
                        starts_left ^ core_bits(core), ends_left ^ core_bits(core));
    return wide_impact_from_beyond(&exit, path, out);
}

GRAZE_INLINE void wide_write_entry(const wide_entry *first, const disc_path *path, double radius, impact *out)
{
    double slack = (point_magnitude(path->center) + first->size) * (4 * FLT_EPSILON);
    write_entry(&first->entry, radius, slack, (first->size + path->length) * ENTRY_ERROR, out);
}

GRAZE_INLINE entry_time wide_arrive(const wide_entry *first, const disc_path *path, double radius, impact *out)
{
    entry_time time = time_of_entry(&first->entry, (first->size + path->length) * ENTRY_ERROR);
    wide_write_entry(first, path, radius, out);
    out->found = time == ENTRY_ON_THE_WAY;
    return time;
}

GRAZE_INLINE bool wide_disc_at_disc(const disc_path *path, const piece_core *core, impact *out)
{
    vec step = vec_of(path->step), center = vec_between(path->center, (graze_vec2){core->x[0], core->y[0]});
    double radius = (double)core->radius + path->radius, size = fabs(center.x) + fabs(center.y) + radius;
    double depth = radius * path->length - fabs(vec_cross(step, center));
    double bound = size * path->length * SHADOW_ERROR;
    if (depth <= bound) {
        out->found = false;
        return depth < -bound;
    }
    wide_entry first = {entry_at_corner(center, step, path->length, radius), size};
    /* Two circles have one normal, and no flat surface that rounding could have raised them out of. */
    first.entry.clearance = 2 * radius;
    entry_time time = wide_arrive(&first, path, radius, out);
    if (time != ENTRY_BEFORE_START)
        return time != ENTRY_UNCERTAIN;
    return wide_impact_from_beyond(&(wide_entry){entry_at_corner(center, vec_negate(step), path->length, radius), size},
                                   path, out);
}

GRAZE_INLINE wide_crossings wide_cross_core(const disc_path *path, const piece_core *core)
{
    float radius = core->radius + path->radius;
    const wide_line line = wide_line_of(path);
    wide_crossings c = radius > 0 ? wide_cross_rounded(path, core, radius) : wide_cross_sharp(&line, core, core->count);
    uint32_t all = core_bits(core);
    c.is_crossed = ((c.starts_left | c.ends_left) != 0) & ((c.starts_left & c.ends_left) != all);
    /* With every side to one hand, the line can still clip an arc. */
    c.uncertain = (c.uncertain | (c.near & (c.is_crossed - 1u))) & all;
    return c;
}

/* For a line that crosses it. */
GRAZE_INLINE bool wide_disc_at_polygon(const disc_path *path, const piece_core *core, uint32_t starts_left,
                                       uint32_t ends_left, impact *out)
{
    double radius = (double)core->radius + path->radius;
    const wide_entry first = wide_enter_core(path, core, vec_of(path->step), radius, starts_left, ends_left);
    entry_time time = wide_arrive(&first, path, radius, out);
    return time == ENTRY_BEFORE_START ? wide_leave_core(path, core, starts_left, ends_left, out)
                                      : time != ENTRY_UNCERTAIN;
}

bool LANES_EXPORT(graze_disc_impact)(const disc_path *path, const piece_core *core, impact *out)
{
    if (core->count == 1)
        return wide_disc_at_disc(path, core, out);
    const wide_crossings c = wide_cross_core(path, core);
    if (c.is_crossed & (c.uncertain == 0))
        return wide_disc_at_polygon(path, core, c.starts_left, c.ends_left, out);
    out->found = false;
    return c.uncertain == 0;
}
