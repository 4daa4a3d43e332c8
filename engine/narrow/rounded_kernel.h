/* Kernels for polygons with a radius. A capsule or a segment is one of two edges. Follows polygon_kernel.h. */

/* Returns the radius. */
GRAZE_INLINE lanes wide_load_capsule(wide_polygon *p, const shape_columns *shapes, const uint32_t *slots)
{
    lanes ends[4], rest[4];
    lanes_gather4(ends, shapes->corners, slots, sizeof(world_corners));
    lanes_gather4(rest, (const char *)shapes->corners + offsetof(world_corners, capsule.radius), slots,
                  sizeof(world_corners));
    p->vertices[0] = p->vertices[2] = (lanes2){ends[0], ends[1]}, p->vertices[1] = (lanes2){ends[2], ends[3]};
    return rest[0];
}

/* A capsule, a quad that may be rounded, or an oct. Returns the radius. */
GRAZE_INLINE lanes wide_load_rounded(wide_polygon *p, const shape_columns *shapes, const uint32_t *slots,
                                     const int count)
{
    if (count == 2)
        return wide_load_capsule(p, shapes, slots);
    wide_load_polygon(p, shapes, slots, count);
    return count == 4 ? wide_load_radius(shapes, slots) : lanes_zero();
}

GRAZE_INLINE wide_manifold wide_circle_capsule(const shape_columns *shapes, const wide_pairs *pairs)
{
    wide_circle a = wide_load_circle(shapes, pairs->a);
    wide_polygon b;
    lanes radius = wide_load_capsule(&b, shapes, pairs->b);
    lanes2 axis = lanes2_sub(b.vertices[1], b.vertices[0]), size = lanes2_abs(axis);
    lanes_int behind = lanes_less(lanes2_cross(lanes2_sub(a.center, b.vertices[0]), axis), lanes_zero());
    wide_edge edge = wide_pick_edge(&b, lanes_mask(behind, 1), 2);
    edge.radius = radius;
    wide_manifold m;
    wide_circle_edge(
        &m, a, &edge,
        lanes_scale(lanes_add(lanes_add(size.x, size.y), lanes_add(a.radius, radius)), 64 * FLOAT_ROUNDING));
    return m;
}

/* Two vertices, one of each facing edge. */
typedef struct wide_corner_pair {
    lanes2 on_a, between;
    lanes squared;
    lanes_int id;
} wide_corner_pair;

GRAZE_INLINE wide_corner_pair wide_nearest_corners(const wide_edge *a, const wide_edge *b)
{
    wide_corner_pair best = {a->from, a->from, lanes_set(FLT_MAX), lanes_int_set(0)};
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++) {
        lanes2 on_a = i & 1 ? a->to : a->from, between = lanes2_sub(i & 2 ? b->to : b->from, on_a);
        lanes squared = lanes2_dot(between, between);
        lanes_int id =
            wide_id(wide_vertex_feature(i & 1 ? a->next : a->index), wide_vertex_feature(i & 2 ? b->next : b->index));
        lanes_int nearer = lanes_less(squared, best.squared);
        best = (wide_corner_pair){lanes2_select(nearer, on_a, best.on_a), lanes2_select(nearer, between, best.between),
                                  lanes_min(squared, best.squared), lanes_int_select(nearer, id, best.id)};
    }
    return best;
}

/* Where the cores overlap, or face each other across SAT's gap, that gap is their distance. Otherwise two
 * corners are nearest, which the gap along the line between them has to confirm. */
GRAZE_INLINE wide_manifold wide_rounded_polygons(const shape_columns *shapes, const wide_pairs *pairs,
                                                 const int count_a, const int count_b)
{
    wide_polygon a, b;
    lanes radius_a = wide_load_rounded(&a, shapes, pairs->a, count_a);
    lanes radius_b = wide_load_rounded(&b, shapes, pairs->b, count_b);
    wide_separation s = wide_separate(&a, count_a, &b, count_b);
    s.edge_a.radius = radius_a, s.edge_b.radius = radius_b;
    lanes radii = lanes_add(radius_a, radius_b), bound = lanes_add(s.bound, lanes_scale(radii, 64 * FLOAT_ROUNDING));
    lanes noise = lanes_scale(bound, 1.0f / 16);

    wide_manifold m;
    m.normal = s.normal, m.depth = lanes_sub(radii, s.gap);
    wide_overlap clipped = wide_clip(&m, s.origin, &s.edge_a, &s.edge_b, true);
    lanes_int at_corners = lanes_not(wide_edges_agree(clipped, m.depth, noise));

    wide_corner_pair corners = wide_nearest_corners(&s.edge_a, &s.edge_b);
    lanes distance = lanes_sqrt(corners.squared);
    lanes2 direction = lanes2_unit(corners.between);
    lanes gap =
        lanes_add(wide_lowest(&b, direction, count_b, false), wide_lowest(&a, lanes2_negate(direction), count_a, true));
    lanes_int unproven =
        lanes_and(at_corners, lanes_or(lanes_less(gap, lanes_sub(distance, noise)), lanes_at_most(distance, bound)));
    lanes_int apart = lanes_less(bound, lanes_negate(m.depth));

    m.normal = lanes2_select(at_corners, direction, m.normal);
    m.depth = lanes_select(at_corners, lanes_sub(radii, distance), m.depth);
    wide_judge(&m, lanes_negate(m.depth), bound);
    wide_mark_uncertain(&m, lanes_and_not(unproven, apart));
    lanes2 middle = lanes2_along(corners.on_a, direction, lanes_sub(radius_a, lanes_scale(m.depth, 0.5f)));
    m.points[0] =
        wide_select_point(at_corners, (wide_point){lanes2_add(s.origin, middle), m.depth, corners.id}, m.points[0]);
    m.points[1] = wide_select_point(
        at_corners, (wide_point){{lanes_zero(), lanes_zero()}, lanes_zero(), lanes_int_set(0)}, m.points[1]);
    m.two_points = lanes_and_not(m.two_points, at_corners);
    return m;
}
