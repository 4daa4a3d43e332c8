/* What the narrow-phase kernels share: their verdict, clipping two edges, and writing contacts. */

typedef struct wide_point {
    lanes2 point;
    lanes depth;
    lanes_int id;
} wide_point;

/* Lanes that are neither `meet` nor `doubt` are separate. */
typedef struct wide_manifold {
    lanes_int meet, uncertain, two_points;
    lanes2 normal;
    lanes depth;
    wide_point points[2];
} wide_manifold;

typedef struct wide_pairs {
    lanes_int proxy_a, proxy_b;
    uint32_t a[LANE_COUNT], b[LANE_COUNT]; /* slots */
} wide_pairs;

/* An edge, with the features that it and its ends are. */
typedef struct wide_edge {
    lanes2 from, to;
    lanes_int index, next;
    lanes radius;
} wide_edge;

/* Beyond `bound` on either side, a float32 gap has the sign of the true one. */
GRAZE_INLINE void wide_judge(wide_manifold *m, lanes gap, lanes bound)
{
    m->meet = lanes_less(gap, lanes_negate(bound));
    m->uncertain = lanes_at_most(lanes_abs(gap), bound);
}

GRAZE_INLINE lanes_int wide_vertex_feature(lanes_int index)
{
    return lanes_shift_left(index, 1);
}
GRAZE_INLINE lanes_int wide_edge_feature(lanes_int index)
{
    return lanes_or(lanes_shift_left(index, 1), lanes_int_set(1));
}
GRAZE_INLINE lanes_int wide_id(lanes_int feature_a, lanes_int feature_b)
{
    return lanes_or(feature_a, lanes_shift_left(feature_b, FEATURE_BITS));
}

/* The one point of a circle a. */
GRAZE_INLINE void wide_circle_point(wide_manifold *m, lanes2 center, lanes radius, lanes_int feature_b)
{
    lanes2 point = lanes2_along(center, m->normal, lanes_sub(radius, lanes_scale(m->depth, 0.5f)));
    m->points[0] = (wide_point){point, m->depth, lanes_shift_left(feature_b, FEATURE_BITS)};
    m->points[1] = (wide_point){{lanes_zero(), lanes_zero()}, lanes_zero(), lanes_int_set(0)};
    m->two_points = lanes_int_set(0);
}

GRAZE_INLINE wide_point wide_select_point(lanes_int mask, wide_point yes, wide_point no)
{
    return (wide_point){lanes2_select(mask, yes.point, no.point), lanes_select(mask, yes.depth, no.depth),
                        lanes_int_select(mask, yes.id, no.id)};
}

/* Keeps the deeper point first, and the other one if it is a point of its own and not in the air. */
GRAZE_INLINE void wide_order_points(wide_manifold *m, wide_point low, wide_point high, lanes_int distinct)
{
    lanes_int swap = lanes_less(low.depth, high.depth);
    wide_point second = wide_select_point(swap, low, high);
    lanes_int two = m->two_points = lanes_and(distinct, lanes_at_most(lanes_zero(), second.depth));
    m->points[0] = wide_select_point(swap, high, low);
    m->points[0].depth = m->depth;
    m->points[1] = (wide_point){{lanes_keep(two, second.point.x), lanes_keep(two, second.point.y)},
                                lanes_keep(two, lanes_min(second.depth, m->depth)),
                                lanes_and(two, second.id)};
}

/* With x along the tangent and y along the normal. */
GRAZE_INLINE lanes2 wide_in_frame(lanes2 v, lanes2 normal)
{
    return (lanes2){lanes2_cross(normal, v), lanes2_dot(normal, v)};
}

/* 0 for an edge that is seen end on. */
GRAZE_INLINE lanes wide_slope(lanes2 low, lanes2 high)
{
    lanes width = lanes_sub(high.x, low.x), least = lanes_set(1e-20f);
    return lanes_keep(lanes_less(least, width), lanes_div(lanes_sub(high.y, low.y), lanes_max(width, least)));
}

/* The height at x of the line through `end`, where x is clamped to that end's side by the caller. */
GRAZE_INLINE lanes wide_height(lanes2 end, lanes slope, lanes x)
{
    return lanes_add(end.y, lanes_mul(slope, lanes_sub(x, end.x)));
}

GRAZE_INLINE wide_point wide_point_between(lanes2 origin, lanes2 normal, lanes x, lanes top, lanes bottom, lanes_int id)
{
    lanes2 middle = {lanes_scale(lanes_add(top, bottom), 0.5f), x};
    return (wide_point){lanes2_add(origin, lanes2_rotate(middle, normal)), lanes_sub(top, bottom), id};
}

/* Where the two edges' spans along the tangent begin and end, the vertex of one meets the other. */
GRAZE_INLINE void wide_end_ids(const wide_edge *a, const wide_edge *b, const lanes span_a[2], const lanes span_b[2],
                               lanes_int ids[2])
{
    lanes_int edge_a = wide_edge_feature(a->index), edge_b = wide_edge_feature(b->index);
    ids[0] = wide_id(lanes_int_select(lanes_less(span_a[0], span_b[0]), edge_a, wide_vertex_feature(a->index)),
                     lanes_int_select(lanes_less(span_b[0], span_a[0]), edge_b, wide_vertex_feature(b->next)));
    ids[1] = wide_id(lanes_int_select(lanes_less(span_b[1], span_a[1]), edge_a, wide_vertex_feature(a->next)),
                     lanes_int_select(lanes_less(span_a[1], span_b[1]), edge_b, wide_vertex_feature(b->index)));
}

/* How far a rounded edge's surface rises above its core plus the radius, `away` from its leading vertex: first
 * on the arc about that vertex, then on the tilted side. */
GRAZE_INLINE lanes wide_bulge(lanes away, lanes slope, lanes radius)
{
    lanes run = lanes_abs(away), steepness = lanes_abs(slope);
    lanes secant = lanes_sqrt(lanes_add(lanes_set(1), lanes_min(lanes_mul(slope, slope), lanes_set(1e28f))));
    lanes arc = lanes_sqrt(lanes_max(lanes_mul(lanes_sub(radius, run), lanes_add(radius, run)), lanes_zero()));
    lanes_int on_arc = lanes_less(lanes_mul(run, secant), lanes_mul(radius, steepness));
    return lanes_sub(lanes_select(on_arc, lanes_add(arc, lanes_mul(steepness, run)), lanes_mul(radius, secant)),
                     radius);
}

typedef struct wide_overlap {
    lanes width; /* along the tangent; negative if the edges miss each other */
    lanes depth; /* the most along the normal */
} wide_overlap;

/* Clips the two facing edges, given relative to `origin`, to each other. b's runs against the tangent. */
GRAZE_INLINE wide_overlap wide_clip(wide_manifold *m, lanes2 origin, const wide_edge *a, const wide_edge *b,
                                    const bool rounded)
{
    lanes2 a_low = wide_in_frame(a->from, m->normal), a_high = wide_in_frame(a->to, m->normal);
    lanes2 b_low = wide_in_frame(b->to, m->normal), b_high = wide_in_frame(b->from, m->normal);
    lanes slope_a = wide_slope(a_low, a_high), slope_b = wide_slope(b_low, b_high);
    if (rounded) {
        a_low.y = lanes_add(a_low.y, a->radius), a_high.y = lanes_add(a_high.y, a->radius);
        b_low.y = lanes_sub(b_low.y, b->radius), b_high.y = lanes_sub(b_high.y, b->radius);
    }
    lanes low = lanes_max(a_low.x, b_low.x), high = lanes_min(a_high.x, b_high.x);
    lanes_int ids[2];
    wide_end_ids(a, b, (const lanes[]){a_low.x, a_high.x}, (const lanes[]){b_low.x, b_high.x}, ids);

    /* Rounding can leave the spans a hair apart, and a steep edge must not be followed past its end. */
    lanes low_a = lanes_min(low, a_high.x), low_b = lanes_min(low, b_high.x);
    lanes high_a = lanes_max(high, a_low.x), high_b = lanes_max(high, b_low.x);
    lanes top[2] = {wide_height(a_low, slope_a, low_a), wide_height(a_high, slope_a, high_a)};
    lanes bottom[2] = {wide_height(b_low, slope_b, low_b), wide_height(b_high, slope_b, high_b)};
    wide_overlap overlap = {lanes_sub(high, low),
                            lanes_max(lanes_sub(top[0], bottom[0]), lanes_sub(top[1], bottom[1]))};
    if (rounded) {
        lanes lead_a = lanes_select(lanes_less(lanes_zero(), slope_a), a_high.x, a_low.x);
        lanes lead_b = lanes_select(lanes_less(slope_b, lanes_zero()), b_high.x, b_low.x);
        top[0] = lanes_add(top[0], wide_bulge(lanes_sub(low_a, lead_a), slope_a, a->radius));
        top[1] = lanes_add(top[1], wide_bulge(lanes_sub(high_a, lead_a), slope_a, a->radius));
        bottom[0] = lanes_sub(bottom[0], wide_bulge(lanes_sub(low_b, lead_b), slope_b, b->radius));
        bottom[1] = lanes_sub(bottom[1], wide_bulge(lanes_sub(high_b, lead_b), slope_b, b->radius));
    }
    wide_order_points(m, wide_point_between(origin, m->normal, low, top[0], bottom[0], ids[0]),
                      wide_point_between(origin, m->normal, high, top[1], bottom[1], ids[1]), lanes_less(low, high));
    return overlap;
}

_Static_assert(sizeof(graze_contact) == 80 && offsetof(graze_contact, manifold) == 28 &&
                   offsetof(graze_contact, manifold.points) == 48,
               "a contact is written as five groups of four words");

GRAZE_INLINE void wide_write_words(graze_contact *out, int group, const uint32_t *places, lanes_int a, lanes_int b,
                                   lanes_int c, lanes_int d)
{
    const lanes words[4] = {lanes_as_float(a), lanes_as_float(b), lanes_as_float(c), lanes_as_float(d)};
    lanes_scatter4(words, (char *)out + sizeof(float[4]) * (size_t)group, places, 1);
}

/* Writes the lanes that meet next to each other, with the lower slot as a. The others are overwritten,
 * or land one past the end. */
GRAZE_INLINE void wide_write_contacts(const batch_input *input, const wide_pairs *pairs, const wide_manifold *m,
                                      graze_contact *out, const bool may_flip)
{
    lanes_int size = lanes_mask(m->meet, sizeof *out);
    uint32_t places[LANE_COUNT];
    lanes_int_store(places, lanes_int_sub(lanes_running_sum(size), size));

    lanes_int a = lanes_int_load(pairs->a), b = lanes_int_load(pairs->b);
    lanes_int turn = may_flip ? lanes_int_less(b, a) : lanes_int_set(0);
    lanes_int age_a = lanes_int_gather(input->generations, pairs->a),
              age_b = lanes_int_gather(input->generations, pairs->b);
    lanes_int swap = lanes_and(turn, lanes_xor(a, b)), swap_age = lanes_and(turn, lanes_xor(age_a, age_b));
    wide_write_words(out, 0, places, lanes_xor(a, swap), lanes_xor(age_a, swap_age), lanes_xor(b, swap),
                     lanes_xor(age_b, swap_age));

    _Static_assert(PROXY_SENSOR >> 31 == GRAZE_CONTACT_SENSOR, "the label's top bit becomes the flag");
    lanes_int flags = lanes_shift_right(lanes_or(pairs->proxy_a, pairs->proxy_b), 31), none = lanes_int_set(0);
    /* A mask is -1, so subtracting it counts up. */
    lanes_int relation = lanes_int_sub(lanes_int_set(GRAZE_TOUCHING), lanes_less(lanes_zero(), m->depth));
    wide_write_words(out, 1, places, none, none, flags, relation);

    lanes2 normal =
        lanes2_add(may_flip ? lanes2_negate_if(turn, m->normal) : m->normal, (lanes2){lanes_zero(), lanes_zero()});
    wide_write_words(out, 2, places, lanes_as_int(normal.x), lanes_as_int(normal.y), lanes_as_int(m->depth),
                     lanes_int_sub(lanes_int_set(1), m->two_points));
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++) {
        const wide_point *p = &m->points[i];
        lanes_int id =
            may_flip
                ? lanes_int_select(
                      turn, wide_id(lanes_shift_right(p->id, FEATURE_BITS), lanes_mask(p->id, FEATURE_MASK)), p->id)
                : p->id;
        wide_write_words(out, 3 + i, places, lanes_as_int(p->point.x), lanes_as_int(p->point.y), lanes_as_int(p->depth),
                         id);
    }
}
