/* Kernels for polygons of up to 4 or up to 8 vertices. Padding makes edges of length zero. */

typedef struct wide_polygon {
    lanes2 vertices[9]; /* the first comes again at the end */
    lanes2 normals[8];
    lanes_int count; /* without the padding */
} wide_polygon;

/* A quad has at least 3 vertices, and an oct 5. */
GRAZE_INLINE bool wide_may_be_padding(int edge, int count)
{
    return edge > count / 2;
}

GRAZE_INLINE void wide_load_polygon(wide_polygon *p, const kernel_shapes *shapes, const uint32_t *slots,
                                    const int count)
{
    lanes x[8], y[8];
    GRAZE_UNROLL
    for (int i = 0; i < count; i += 4) {
        wide_load_from_hull(x + i, shapes, slots, sizeof(float) * (size_t)i);
        wide_load_from_hull(y + i, shapes, slots, sizeof(float) * (size_t)(count + i));
    }
    GRAZE_UNROLL
    for (int i = 0; i < count; i++)
        p->vertices[i] = (lanes2){x[i], y[i]};
    p->vertices[count] = p->vertices[0];
    /* Counted now: relative to a far origin, the vertices of a small polygon may round to one point. A mask is -1. */
    p->count = lanes_int_set((uint32_t)count);
    GRAZE_UNROLL
    for (int i = count / 2 + 1; i < count; i++)
        p->count = lanes_int_add(p->count, lanes_and(lanes_equal(x[i], x[0]), lanes_equal(y[i], y[0])));
}

GRAZE_INLINE lanes wide_load_radius(const kernel_shapes *shapes, const uint32_t *slots)
{
    lanes words[4];
    wide_load_from_hull(words, shapes, slots, offsetof(world_hull, quad.half_size));
    return words[3];
}

/* items[index], by a tree of selections. bits[k] is the mask of bit k of the index. */
GRAZE_INLINE lanes2 wide_pick(const lanes2 *items, const lanes_int bits[3], const int count)
{
    if (count == 2)
        return lanes2_select(bits[0], items[1], items[0]);
    lanes2 low =
        lanes2_select(bits[1], lanes2_select(bits[0], items[3], items[2]), lanes2_select(bits[0], items[1], items[0]));
    if (count == 4)
        return low;
    lanes2 high =
        lanes2_select(bits[1], lanes2_select(bits[0], items[7], items[6]), lanes2_select(bits[0], items[5], items[4]));
    return lanes2_select(bits[2], high, low);
}

GRAZE_INLINE wide_edge wide_pick_edge(const wide_polygon *p, lanes_int index, const int count)
{
    const lanes_int bits[3] = {lanes_has(index, 1), lanes_has(index, 2), lanes_has(index, 4)};
    lanes_int next = lanes_int_add(index, lanes_int_set(1));
    return (wide_edge){wide_pick(p->vertices, bits, count), wide_pick(p->vertices + 1, bits, count), index,
                       lanes_and(next, lanes_int_less(next, p->count)), lanes_zero()};
}

typedef struct wide_best {
    lanes score;
    lanes_int index;
} wide_best;

/* Keeps the first edge with the highest score. */
GRAZE_INLINE void wide_offer(wide_best *best, lanes score, lanes_int is_padding, const int edge, const int count)
{
    if (wide_may_be_padding(edge, count))
        score = lanes_select(is_padding, lanes_set(-FLT_MAX), score);
    best->index = edge == 0
                      ? lanes_int_set(0)
                      : lanes_int_select(lanes_less(best->score, score), lanes_int_set((uint32_t)edge), best->index);
    best->score = edge == 0 ? score : lanes_max(score, best->score);
}

GRAZE_INLINE lanes_int wide_is_zero(lanes2 v)
{
    return lanes_and(lanes_equal(v.x, lanes_zero()), lanes_equal(v.y, lanes_zero()));
}

/* The manifold of a circle with its nearest edge. `size` is the longest way between two points of the polygon, or more.
 * Returns the distance of the centre, negative behind the edge. */
GRAZE_INLINE lanes wide_circle_edge(wide_manifold *m, const wide_pairs *pairs, wide_circle a, const wide_edge *e,
                                    lanes size)
{
    lanes2 edge = lanes2_sub(e->to, e->from);
    lanes2 from_start = lanes2_sub(a.center, e->from), from_end = lanes2_sub(a.center, e->to);
    lanes_int before = lanes_less(lanes2_dot(from_start, edge), lanes_zero());
    lanes_int at_vertex = lanes_or(before, lanes_less(lanes_zero(), lanes2_dot(from_end, edge)));
    lanes2 arm = lanes2_select(lanes_and_not(at_vertex, before), from_end, from_start);
    lanes2 outward = lanes2_unit(lanes2_select(at_vertex, arm, lanes2_right(edge)));
    lanes distance = lanes2_dot(outward, arm), radii = lanes_add(a.radius, e->radius);

    m->depth = lanes_sub(radii, distance);
    wide_judge(m, pairs,
               lanes_add(lanes_scale(lanes_add(size, lanes_abs(distance)), CIRCLE_EDGE_ERROR),
                         lanes_scale(radii, RADIUS_ERROR)));
    wide_mark_uncertain(m, lanes_at_most(lanes_abs(distance), m->bound));
    m->normal = lanes2_negate(outward);
    lanes_int vertex = wide_vertex_feature(lanes_int_select(before, e->index, e->next));
    wide_circle_point(m, a.center, a.radius, lanes_int_select(at_vertex, vertex, wide_edge_feature(e->index)),
                      e->index);
    return distance;
}

/* The centre's nearest edge gives the distance. */
GRAZE_INLINE wide_manifold wide_circle_polygon(const wide_pairs *pairs, const int count, const bool rounded)
{
    wide_circle a = wide_load_circle(pairs->shapes, pairs->a);
    wide_polygon b;
    wide_load_polygon(&b, pairs->shapes, pairs->b, count);
    wide_best nearest = {lanes_zero(), lanes_int_set(0)};
    lanes outermost = lanes_set(-FLT_MAX), squares = lanes_zero();
    GRAZE_UNROLL
    for (int i = 0; i < count; i++) {
        lanes2 edge = lanes2_sub(b.vertices[i + 1], b.vertices[i]), arm = lanes2_sub(a.center, b.vertices[i]);
        lanes squared = lanes2_dot(edge, edge), height = lanes2_cross(arm, edge);
        lanes past_start = lanes2_dot(arm, edge), past_end = lanes2_dot(lanes2_sub(a.center, b.vertices[i + 1]), edge);
        lanes along = lanes_div(past_start, lanes_max(squared, lanes_set(SHORTEST_EDGE * SHORTEST_EDGE / 2)));
        lanes2 rest = lanes2_sub(arm, lanes2_scale(edge, lanes_clamp(along, 0, 1)));
        /* An edge that the centre lies squarely in front of is the nearest, however its ends round. Each end is judged
         * from itself: `along` is too coarse at the far end of a long edge. */
        lanes_int in_front = lanes_and(lanes_at_most(lanes_max(lanes_negate(past_start), past_end), lanes_zero()),
                                       lanes_less(lanes_zero(), height));
        lanes weight = lanes_select(in_front, lanes_set(-0.5f), lanes_set(-1));
        wide_offer(&nearest, lanes_mul(lanes2_dot(rest, rest), weight), lanes_equal(squared, lanes_zero()), i, count);
        outermost = lanes_max(outermost, height);
        squares = lanes_add(squares, squared);
    }

    wide_edge edge = wide_pick_edge(&b, nearest.index, count);
    if (rounded)
        edge.radius = wide_load_radius(pairs->shapes, pairs->b);
    /* At least half the perimeter. */
    lanes size = lanes_sqrt(lanes_scale(squares, (float)count / 4));
    wide_manifold m;
    lanes distance = wide_circle_edge(&m, pairs, a, &edge, size);
    /* The nearest edge must agree with all the others about inside and outside. */
    wide_mark_uncertain(&m, lanes_xor(lanes_less(lanes_zero(), distance), lanes_less(lanes_zero(), outermost)));
    return m;
}

/* Zero for an edge that is padding. */
GRAZE_INLINE lanes2 wide_edge_normal(lanes2 from, lanes2 to, const bool may_be_padding)
{
    lanes2 outward = {lanes_sub(to.y, from.y), lanes_sub(from.x, to.x)};
    lanes length = lanes_sqrt(lanes2_dot(outward, outward));
    return lanes2_scale(
        outward, lanes_div(lanes_set(1), may_be_padding ? lanes_max(length, lanes_set(LANES_LEAST_DIVISOR)) : length));
}

/* Finds the normals from the world vertices, and then makes those relative to `origin`, so that errors
 * follow the pair's size and not its place. Returns their largest coordinate. */
GRAZE_INLINE lanes wide_prepare_polygon(wide_polygon *p, lanes2 origin, const int count)
{
    lanes size = lanes_zero();
    GRAZE_UNROLL
    for (int i = 0; i < count; i++) {
        p->normals[i] = wide_edge_normal(p->vertices[i], p->vertices[i + 1], wide_may_be_padding(i, count));
        p->vertices[i] = lanes2_sub(p->vertices[i], origin);
        size = lanes_max(size, lanes2_magnitude(p->vertices[i]));
    }
    p->vertices[count] = p->vertices[0];
    return size;
}

/* The first vertex of a pair's a is the origin, and needs no product. */
GRAZE_INLINE lanes wide_lowest(const wide_polygon *p, lanes2 axis, const int count, const bool is_a)
{
    lanes lowest = is_a ? lanes_zero() : lanes2_dot(axis, p->vertices[0]);
    GRAZE_UNROLL
    for (int k = 1; k < count; k++)
        lowest = lanes_min(lowest, lanes2_dot(axis, p->vertices[k]));
    return lowest;
}

/* The edge of `p` with the widest gap to the other polygon. */
GRAZE_INLINE wide_best wide_separating_edge(const wide_polygon *p, const int count, const wide_polygon *other,
                                            const int other_count, const bool other_is_a)
{
    wide_best best = {lanes_zero(), lanes_int_set(0)};
    GRAZE_UNROLL
    for (int i = 0; i < count; i++) {
        lanes2 normal = p->normals[i];
        lanes lowest = wide_lowest(other, normal, other_count, other_is_a);
        wide_offer(&best, lanes_sub(lowest, lanes2_dot(normal, p->vertices[i])), wide_is_zero(normal), i, count);
    }
    return best;
}

/* Higher for a normal that is nearer to `direction`. The sine keeps small angles apart. */
GRAZE_INLINE lanes wide_facing_score(lanes2 normal, lanes2 direction)
{
    return lanes_sub(lanes2_dot(lanes2_add(direction, direction), normal), lanes_abs(lanes2_cross(direction, normal)));
}

/* The edge that faces most nearly along `direction`: of a in the lanes of `of_a`, else of b. */
GRAZE_INLINE lanes_int wide_facing_edge(lanes_int of_a, const wide_polygon *a, const int count_a, const wide_polygon *b,
                                        const int count_b, lanes2 direction)
{
    wide_best best = {lanes_zero(), lanes_int_set(0)};
    const lanes2 none = {lanes_zero(), lanes_zero()};
    GRAZE_UNROLL
    for (int i = 0; i < (count_a > count_b ? count_a : count_b); i++) {
        lanes2 normal = lanes2_select(of_a, i < count_a ? a->normals[i] : none, i < count_b ? b->normals[i] : none);
        wide_offer(&best, wide_facing_score(normal, direction), wide_is_zero(normal), i,
                   count_a < count_b ? count_a : count_b);
    }
    return best.index;
}

GRAZE_INLINE lanes2 wide_pick_normal(const wide_polygon *p, lanes_int index, const int count)
{
    return wide_pick(p->normals, (const lanes_int[]){lanes_has(index, 1), lanes_has(index, 2), lanes_has(index, 4)},
                     count);
}

typedef struct wide_separation {
    lanes2 origin, normal;
    lanes gap, bound;         /* of the cores */
    wide_edge edge_a, edge_b; /* those that face each other, relative to the origin */
} wide_separation;

/* SAT on every edge normal. */
GRAZE_INLINE wide_separation wide_separate(wide_polygon *a, const int count_a, wide_polygon *b, const int count_b)
{
    wide_separation s;
    s.origin = a->vertices[0];
    lanes size = wide_prepare_polygon(a, s.origin, count_a);
    s.bound = lanes_scale(lanes_max(size, wide_prepare_polygon(b, s.origin, count_b)), POLYGON_ERROR);
    wide_best of_a = wide_separating_edge(a, count_a, b, count_b, false),
              of_b = wide_separating_edge(b, count_b, a, count_a, true);
    s.gap = lanes_max(of_a.score, of_b.score);

    lanes_int b_leads = lanes_less(of_a.score, of_b.score);
    lanes2 outward =
        lanes2_select(b_leads, wide_pick_normal(b, of_b.index, count_b), wide_pick_normal(a, of_a.index, count_a));
    lanes2 inward = lanes2_negate(outward);
    s.normal = lanes2_select(b_leads, inward, outward);
    lanes_int facing = wide_facing_edge(b_leads, a, count_a, b, count_b, inward);
    s.edge_a = wide_pick_edge(a, lanes_int_select(b_leads, facing, of_a.index), count_a);
    s.edge_b = wide_pick_edge(b, lanes_int_select(b_leads, of_b.index, facing), count_b);
    return s;
}

/* The manifold of polygons without a radius. */
GRAZE_INLINE wide_manifold wide_sharp_manifold(const wide_pairs *pairs, const wide_separation *s)
{
    wide_manifold m;
    m.normal = s->normal;
    m.depth = lanes_negate(s->gap);
    wide_judge(&m, pairs, s->bound);
    lanes noise = lanes_scale(s->bound, CONFIRMATION_SHARE);
    lanes_int confirmed = wide_clip(&m, pairs, s->origin, &s->edge_a, &s->edge_b, noise, LANES_SHARP);
    wide_mark_uncertain(&m, lanes_and_not(m.meet, confirmed));
    return m;
}

GRAZE_INLINE wide_manifold wide_polygons(const wide_pairs *pairs, const int count_a, const int count_b)
{
    wide_polygon a, b;
    wide_load_polygon(&a, pairs->shapes, pairs->a, count_a);
    wide_load_polygon(&b, pairs->shapes, pairs->b, count_b);
    wide_separation s = wide_separate(&a, count_a, &b, count_b);
    return wide_sharp_manifold(pairs, &s);
}
