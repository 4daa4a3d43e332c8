/* The kernel for any one pair of pieces. SAT takes one edge a lane; then every lane holds the same two facing edges,
 * and finishes as the batches do. Follows rounded_kernel.h. */

/* A piece relative to the pair's origin, with its normals. Lanes past its last edge have no normal, and its first
 * vertex comes again up to a multiple of 4. */
typedef struct wide_hull {
    float x[GRAZE_MAX_POLYGON_VERTICES], y[GRAZE_MAX_POLYGON_VERTICES];
    float normal_x[GRAZE_MAX_POLYGON_VERTICES], normal_y[GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
} wide_hull;

/* Returns its largest coordinates. */
GRAZE_INLINE lanes wide_prepare_hull(wide_hull *h, const piece *p, lanes2 origin)
{
    lanes size = lanes_zero();
    h->count = p->count;
    int32_t i = 0;
    do {
        lanes2 from = lanes2_load_columns(p->x, p->y, p->count, i), relative = lanes2_sub(from, origin);
        lanes2 normal = wide_edge_normal(from, lanes2_load_columns(p->x, p->y, p->count, i + 1), true);
        lanes_store(h->x + i, relative.x);
        lanes_store(h->y + i, relative.y);
        lanes_store(h->normal_x + i, normal.x);
        lanes_store(h->normal_y + i, normal.y);
        size = lanes_max(size, lanes2_magnitude(relative));
    } while ((i += LANE_COUNT) < p->count);
    for (; i % 4 != 0; i++) {
        h->x[i] = h->x[0];
        h->y[i] = h->y[0];
    }
    return size;
}

GRAZE_INLINE lanes2 wide_hull_vertex(const wide_hull *h, int32_t vertex)
{
    return (lanes2){lanes_set(h->x[vertex]), lanes_set(h->y[vertex])};
}

GRAZE_INLINE lanes2 wide_hull_normals(const wide_hull *h, int32_t first)
{
    return (lanes2){lanes_load(h->normal_x + first), lanes_load(h->normal_y + first)};
}

typedef struct wide_choice {
    float score;
    int32_t edge;
} wide_choice;

/* Keeps the first edge with the highest score, as wide_offer does. */
GRAZE_INLINE void wide_choose(wide_choice *best, lanes score, lanes2 normals, int32_t first)
{
    lanes lowered = lanes_negate(lanes_select(wide_is_zero(normals), lanes_set(-FLT_MAX), score));
    lanes least = lanes_min_across(lowered);
    wide_choice own = {0 - lanes_first_value(least), first + lowest_bit(lanes_bits(lanes_equal(lowered, least)))};
    *best = own.score > best->score ? own : *best;
}

/* The least height of its vertices along each lane's axis. Four minima run side by side, as each waits for the last. */
GRAZE_INLINE lanes wide_lowest_of(const wide_hull *h, lanes2 axis)
{
    lanes lowest[4];
    GRAZE_UNROLL
    for (int32_t i = 0; i < 4; i++)
        lowest[i] = lanes2_dot(axis, wide_hull_vertex(h, i));
    for (int32_t k = 4; k < h->count; k += 4) {
        GRAZE_UNROLL
        for (int32_t i = 0; i < 4; i++)
            lowest[i] = lanes_min(lowest[i], lanes2_dot(axis, wide_hull_vertex(h, k + i)));
    }
    return lanes_min(lanes_min(lowest[0], lowest[1]), lanes_min(lowest[2], lowest[3]));
}

/* The same of every `step`th vertex. */
GRAZE_INLINE lanes wide_lowest_of_some(const wide_hull *h, lanes2 axis, int32_t step)
{
    lanes lowest = lanes2_dot(axis, wide_hull_vertex(h, 0));
    for (int32_t k = step; k < h->count; k += step)
        lowest = lanes_min(lowest, lanes2_dot(axis, wide_hull_vertex(h, k)));
    return lowest;
}

/* A few of the other's vertices bound an edge's gap from above, with the very terms that the gap is the least of. So
 * skipping the edges that cannot reach `floor` changes no result. */
GRAZE_INLINE wide_choice wide_widest_gap(const wide_hull *own, const wide_hull *other, float floor)
{
    wide_choice best = {-FLT_MAX, 0};
    for (int32_t i = 0; i < own->count && own->count > 1; i += LANE_COUNT) {
        lanes2 normals = wide_hull_normals(own, i);
        lanes height = lanes2_dot(normals, (lanes2){lanes_load(own->x + i), lanes_load(own->y + i)});
        if (other->count > 32) {
            lanes most = lanes_sub(wide_lowest_of_some(other, normals, other->count / 8), height);
            if (lanes_bits(lanes_at_most(lanes_set(max_float(best.score, floor)), most)) == 0)
                continue;
        }
        wide_choose(&best, lanes_sub(wide_lowest_of(other, normals), height), normals, i);
    }
    return best;
}

GRAZE_INLINE int32_t wide_facing_edge_of(const wide_hull *h, lanes2 direction)
{
    wide_choice best = {-FLT_MAX, 0};
    for (int32_t i = 0; i < h->count; i += LANE_COUNT)
        wide_choose(&best, wide_facing_score(wide_hull_normals(h, i), direction), wide_hull_normals(h, i), i);
    return best.edge;
}

/* The least height of its vertices along one axis. */
GRAZE_INLINE lanes wide_lowest_along(const wide_hull *h, lanes2 axis)
{
    lanes lowest = lanes_set(FLT_MAX);
    for (int32_t i = 0; i < h->count; i += LANE_COUNT)
        lowest = lanes_min(lowest, lanes2_dot(axis, (lanes2){lanes_load(h->x + i), lanes_load(h->y + i)}));
    return lanes_min_across(lowest);
}

GRAZE_INLINE wide_edge wide_hull_edge(const wide_hull *h, int32_t edge, float radius)
{
    int32_t next = next_vertex(edge, h->count);
    return (wide_edge){wide_hull_vertex(h, edge), wide_hull_vertex(h, next), lanes_int_set((uint32_t)edge),
                       lanes_int_set((uint32_t)next), lanes_set(radius)};
}

GRAZE_INLINE wide_separation wide_separate_hulls(const wide_hull hulls[2], const piece *a, const piece *b)
{
    wide_choice best[2];
    best[0] = wide_widest_gap(&hulls[0], &hulls[1], -FLT_MAX);
    best[1] = wide_widest_gap(&hulls[1], &hulls[0], best[0].score);
    int lead = best[0].score < best[1].score;
    lanes2 outward = {lanes_set(hulls[lead].normal_x[best[lead].edge]),
                      lanes_set(hulls[lead].normal_y[best[lead].edge])};
    best[!lead].edge = wide_facing_edge_of(&hulls[!lead], lanes2_negate(outward));
    wide_separation s;
    s.gap = lanes_set(best[lead].score);
    s.normal = lanes2_negate_if(lanes_int_set(0 - (uint32_t)lead), outward);
    s.edge_a = wide_hull_edge(&hulls[0], best[0].edge, a->radius);
    s.edge_b = wide_hull_edge(&hulls[1], best[1].edge, b->radius);
    return s;
}

static GRAZE_NOINLINE void wide_finish_rounded(wide_manifold *m, const wide_pairs *pair, const wide_separation *s,
                                               const wide_hull hulls[2])
{
    lanes_int at_corners = wide_rounded_faces(m, pair, s);
    if (lanes_bits(at_corners) == 0)
        return;
    wide_corner_pair corners = wide_nearest_corners(&s->edge_a, &s->edge_b);
    lanes2 direction = lanes2_unit(corners.between);
    lanes gap =
        lanes_add(wide_lowest_along(&hulls[1], direction), wide_lowest_along(&hulls[0], lanes2_negate(direction)));
    wide_take_corners(m, pair, s, at_corners, &corners, direction, gap);
}

GRAZE_INLINE void wide_write_first_lane(const wide_manifold *m, bool is_flipped, pair_result *out)
{
    lanes words[3][4];
    wide_result_words(m, lanes_int_set(0 - (uint32_t)is_flipped), true, words);
    float values[3][4];
    for (int i = 0; i < 12; i++)
        values[i / 4][i % 4] = lanes_first_value(words[i / 4][i % 4]);
    memcpy((char *)out + offsetof(pair_result, normal), values, sizeof values);
}

bool LANES_EXPORT(graze_collide_general)(const piece *a, const piece *b, float margin, bool is_flipped,
                                         pair_result *out, float *bound)
{
    if (a->is_tiny || b->is_tiny || a->count + b->count == 2)
        return false;
    wide_hull hulls[2];
    lanes2 origin = lanes2_set(piece_point(a, 0));
    lanes size = wide_prepare_hull(&hulls[0], a, origin);
    size = lanes_set(lanes_most(lanes_max(size, wide_prepare_hull(&hulls[1], b, origin))));
    wide_separation s = wide_separate_hulls(hulls, a, b);
    s.origin = origin;
    s.bound = lanes_scale(size, POLYGON_ERROR);

    const wide_pairs pair = {.margin = lanes_set(margin), .has_margins = margin > 0};
    wide_manifold m;
    bool is_sharp = a->radius == 0 && b->radius == 0;
    if (is_sharp)
        m = wide_sharp_manifold(&pair, &s);
    if (!is_sharp || lanes_bits(m.uncertain))
        wide_finish_rounded(&m, &pair, &s, hulls);
    lanes_int uncertain = m.uncertain;
    float roughness = piece_roughness(a) + piece_roughness(b);
    if (roughness > 0) {
        wide_judge(&m, &pair, lanes_add(m.bound, lanes_set(roughness)));
        uncertain = lanes_or(uncertain, m.uncertain);
    }

    wide_write_first_lane(&m, is_flipped, out);
    if (bound)
        *bound = lanes_first_value(m.bound);
    return lanes_bits(uncertain) == 0;
}
