/* What the narrow-phase kernels share: their verdict, and their manifold. Follows clip_kernel.h. */

/* Lanes that are neither `meet` nor `uncertain` are apart. */
typedef struct wide_manifold {
    lanes_int meet, uncertain, two_points;
    lanes_int edge_a, edge_b;
    lanes2 normal;
    lanes depth;
    wide_point points[2];
    lanes bound; /* on the depth's error */
} wide_manifold;

typedef struct wide_pairs {
    lanes margin;
    const kernel_shapes *shapes;
    const uint32_t *a, *b; /* slots */
    bool has_margins;
} wide_pairs;

/* An edge, with the numbers of it and of its end. */
typedef struct wide_edge {
    lanes2 from, to;
    lanes_int index, next;
    lanes radius;
} wide_edge;

/* Beyond `bound` on either side, a float32 depth has the sign of the true one. */
GRAZE_INLINE void wide_judge(wide_manifold *m, const wide_pairs *pairs, lanes bound)
{
    m->bound = bound;
    m->uncertain = lanes_at_most(lanes_abs(m->depth), bound);
    lanes room = lanes_add(m->depth, pairs->margin);
    if (pairs->has_margins) {
        lanes wider = lanes_add(lanes_scale(bound, DISTANCE_ERROR_FACTOR), lanes_scale(pairs->margin, RADIUS_ERROR));
        m->uncertain = lanes_or(
            m->uncertain, lanes_and(lanes_less(lanes_zero(), pairs->margin), lanes_at_most(lanes_abs(room), wider)));
    }
    m->meet = lanes_and_not(lanes_less(lanes_zero(), room), m->uncertain);
}

GRAZE_INLINE void wide_mark_uncertain(wide_manifold *m, lanes_int uncertain)
{
    m->uncertain = lanes_or(m->uncertain, uncertain);
    m->meet = lanes_and_not(m->meet, uncertain);
}

GRAZE_INLINE wide_point wide_no_point(void)
{
    return (wide_point){{lanes_zero(), lanes_zero()}, lanes_zero(), lanes_int_set(0)};
}

/* The one point of a circle a. */
GRAZE_INLINE void wide_circle_point(wide_manifold *m, lanes2 center, lanes radius, lanes_int feature_b,
                                    lanes_int edge_b)
{
    lanes2 point = lanes2_along(center, m->normal, lanes_sub(radius, lanes_scale(m->depth, 0.5f)));
    m->points[0] = (wide_point){point, m->depth, lanes_shift_left(feature_b, FEATURE_BITS)};
    m->points[1] = wide_no_point();
    m->two_points = m->edge_a = lanes_int_set(0);
    m->edge_b = edge_b;
}

/* The ends of clipped faces, whose points are in world space by now. */
GRAZE_INLINE void wide_take_ends(wide_manifold *m, const wide_pairs *pairs, wide_clipped clipped)
{
    lanes_int two = m->two_points = wide_order_ends(&clipped, lanes_negate(pairs->margin));
    wide_point second = clipped.ends[1];
    m->points[0] = (wide_point){clipped.ends[0].point, m->depth, clipped.ends[0].id};
    m->points[1] = (wide_point){{lanes_keep(two, second.point.x), lanes_keep(two, second.point.y)},
                                lanes_keep(two, lanes_min(second.depth, m->depth)),
                                lanes_and(two, second.id)};
}

GRAZE_INLINE lanes2 wide_in_frame(lanes2 v, lanes2 normal)
{
    return (lanes2){lanes2_cross(normal, v), lanes2_dot(normal, v)};
}

/* Clips the two facing edges, given relative to `origin`, to each other. b's runs against the tangent. Returns whether
 * they face each other, and are as deep as SAT says, to within `noise`. If not, either two corners are nearest, or
 * beside a vertex that is all but flat rounding has chosen the wrong edge. */
GRAZE_INLINE lanes_int wide_clip(wide_manifold *m, const wide_pairs *pairs, lanes2 origin, const wide_edge *a,
                                 const wide_edge *b, lanes noise, const wide_face_kind kind)
{
    wide_face face_a = {
        wide_in_frame(a->from, m->normal), wide_in_frame(a->to, m->normal), a->index, a->index, a->next, a->radius};
    wide_face face_b = {
        wide_in_frame(b->to, m->normal), wide_in_frame(b->from, m->normal), b->index, b->next, b->index, b->radius};
    wide_clipped clipped = wide_clip_faces(&face_a, &face_b, kind);
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++) {
        lanes2 end = clipped.ends[i].point;
        clipped.ends[i].point = lanes2_add(origin, lanes2_rotate((lanes2){end.y, end.x}, m->normal));
    }
    wide_take_ends(m, pairs, clipped);
    m->edge_a = a->index;
    m->edge_b = b->index;
    return lanes_and(lanes_at_most(lanes_negate(noise), clipped.width),
                     lanes_at_most(lanes_sub(m->depth, noise), clipped.depth));
}

/* The three groups of words of each lane's pair_result. The lanes of `flip` had their two shapes the other way round.
 */
GRAZE_INLINE void wide_result_words(const wide_manifold *m, lanes_int flip, const bool may_flip, lanes words[3][4])
{
    /* A mask is -1, so subtracting it counts up. */
    lanes_int outcome = lanes_int_sub(lanes_int_set(OUTCOME_NEAR), lanes_at_most(lanes_zero(), m->depth));
    outcome = lanes_and(m->meet, lanes_int_sub(outcome, lanes_less(lanes_zero(), m->depth)));
    lanes_int exchange = may_flip ? lanes_and(flip, lanes_xor(m->edge_a, m->edge_b)) : lanes_int_set(0);
    lanes_int edges = lanes_or(lanes_shift_left(lanes_xor(m->edge_a, exchange), INFO_EDGE_A_SHIFT),
                               lanes_shift_left(lanes_xor(m->edge_b, exchange), INFO_EDGE_B_SHIFT));
    /* Adding zero turns -0 into 0. */
    lanes2 normal =
        lanes2_add(may_flip ? lanes2_negate_if(flip, m->normal) : m->normal, (lanes2){lanes_zero(), lanes_zero()});
    words[0][0] = normal.x;
    words[0][1] = normal.y;
    words[0][2] = m->depth;
    words[0][3] = lanes_as_float(lanes_or(lanes_or(outcome, lanes_mask(m->two_points, INFO_TWO_POINTS)), edges));
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++) {
        const wide_point *p = &m->points[i];
        lanes_int flipped = wide_id(lanes_shift_right(p->id, FEATURE_BITS), lanes_mask(p->id, FEATURE_MASK));
        words[i + 1][0] = p->point.x;
        words[i + 1][1] = p->point.y;
        words[i + 1][2] = p->depth;
        words[i + 1][3] = lanes_as_float(may_flip ? lanes_int_select(flip, flipped, p->id) : p->id);
    }
}
