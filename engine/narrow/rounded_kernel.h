/* Kernels for polygons with a radius. A capsule or a segment is one of two edges. Follows polygon_kernel.h. */

/* Returns the radius. */
GRAZE_INLINE lanes wide_load_capsule(wide_polygon *p, const kernel_shapes *shapes, const uint32_t *slots)
{
    lanes ends[4], rest[4];
    wide_load_from_hull(ends, shapes, slots, 0);
    wide_load_from_hull(rest, shapes, slots, offsetof(world_hull, capsule.radius));
    p->vertices[0] = p->vertices[2] = (lanes2){ends[0], ends[2]};
    p->vertices[1] = (lanes2){ends[1], ends[3]};
    p->count = lanes_int_set(2);
    return rest[0];
}

/* A capsule, a quad that may be rounded, or an oct. Returns the radius. */
GRAZE_INLINE lanes wide_load_rounded(wide_polygon *p, const kernel_shapes *shapes, const uint32_t *slots,
                                     const int count)
{
    if (count == 2)
        return wide_load_capsule(p, shapes, slots);
    wide_load_polygon(p, shapes, slots, count);
    return count == 4 ? wide_load_radius(shapes, slots) : lanes_zero();
}

GRAZE_INLINE wide_manifold wide_circle_capsule(const wide_pairs *pairs)
{
    wide_circle a = wide_load_circle(pairs->shapes, pairs->a);
    wide_polygon b;
    lanes radius = wide_load_capsule(&b, pairs->shapes, pairs->b);
    lanes2 axis = lanes2_sub(b.vertices[1], b.vertices[0]), size = lanes2_abs(axis);
    lanes_int behind = lanes_less(lanes2_cross(lanes2_sub(a.center, b.vertices[0]), axis), lanes_zero());
    wide_edge edge = wide_pick_edge(&b, lanes_mask(behind, 1), 2);
    edge.radius = radius;
    wide_manifold m;
    wide_circle_edge(&m, pairs, a, &edge, lanes_add(size.x, size.y));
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

/* Where the cores overlap, or face each other across SAT's gap, that gap is their distance. Returns the lanes where it
 * is not, and where the pair may meet all the same. */
GRAZE_INLINE lanes_int wide_rounded_faces(wide_manifold *m, const wide_pairs *pairs, const wide_separation *s)
{
    lanes radii = lanes_add(s->edge_a.radius, s->edge_b.radius), radii_bound = lanes_scale(radii, RADIUS_ERROR);
    m->normal = s->normal;
    m->depth = lanes_sub(radii, s->gap);
    wide_judge(m, pairs, lanes_add(lanes_scale(s->bound, DISTANCE_ERROR_FACTOR), radii_bound));
    lanes noise =
        lanes_add(lanes_scale(s->bound, CONFIRMATION_SHARE), lanes_scale(radii_bound, CONFIRMATION_SHARE / 2));
    lanes_int confirmed = wide_clip(m, pairs, s->origin, &s->edge_a, &s->edge_b, noise, LANES_ROUNDED);
    return lanes_and_not(lanes_or(m->meet, m->uncertain), confirmed);
}

/* In the lanes of `at_corners` two corners are nearest, which `gap`, along the line between them, has to confirm. */
GRAZE_INLINE void wide_take_corners(wide_manifold *m, const wide_pairs *pairs, const wide_separation *s,
                                    lanes_int at_corners, const wide_corner_pair *corners, lanes2 direction, lanes gap)
{
    lanes distance = lanes_sqrt(corners->squared), noise = lanes_scale(s->bound, CONFIRMATION_SHARE);
    lanes_int unproven = lanes_or(lanes_less(gap, lanes_sub(distance, noise)), lanes_at_most(distance, m->bound));
    m->normal = lanes2_select(at_corners, direction, m->normal);
    m->depth = lanes_select(at_corners, lanes_sub(lanes_add(s->edge_a.radius, s->edge_b.radius), distance), m->depth);
    wide_judge(m, pairs, m->bound);
    wide_mark_uncertain(m, lanes_and(at_corners, unproven));
    lanes2 middle = lanes2_along(corners->on_a, direction, lanes_sub(s->edge_a.radius, lanes_scale(m->depth, 0.5f)));
    m->points[0] =
        wide_select_point(at_corners, (wide_point){lanes2_add(s->origin, middle), m->depth, corners->id}, m->points[0]);
    m->points[1] = wide_select_point(at_corners, wide_no_point(), m->points[1]);
    m->two_points = lanes_and_not(m->two_points, at_corners);
}

GRAZE_INLINE wide_manifold wide_rounded_polygons(const wide_pairs *pairs, const int count_a, const int count_b)
{
    wide_polygon a, b;
    lanes radius_a = wide_load_rounded(&a, pairs->shapes, pairs->a, count_a);
    lanes radius_b = wide_load_rounded(&b, pairs->shapes, pairs->b, count_b);
    wide_separation s = wide_separate(&a, count_a, &b, count_b);
    s.edge_a.radius = radius_a;
    s.edge_b.radius = radius_b;
    wide_manifold m;
    lanes_int at_corners = wide_rounded_faces(&m, pairs, &s);
    if (lanes_bits(at_corners) == 0)
        return m;
    wide_corner_pair corners = wide_nearest_corners(&s.edge_a, &s.edge_b);
    lanes2 direction = lanes2_unit(corners.between);
    lanes gap =
        lanes_add(wide_lowest(&b, direction, count_b, false), wide_lowest(&a, lanes2_negate(direction), count_a, true));
    wide_take_corners(&m, pairs, &s, at_corners, &corners, direction, gap);
    return m;
}
