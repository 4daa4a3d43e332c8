/* Kernels for circles and boxes, which need no vertices. */

typedef struct wide_circle {
    lanes2 center;
    lanes radius;
} wide_circle;

typedef struct wide_frame {
    lanes2 center, axis, half_size;
    lanes slack;
} wide_frame;

GRAZE_INLINE void wide_load_from_hull(lanes out[4], const kernel_shapes *shapes, const uint32_t *slots, size_t offset)
{
    lanes_gather4(out, (const char *)shapes->hulls + offset, slots, sizeof(world_hull));
}

GRAZE_INLINE wide_circle wide_load_circle(const kernel_shapes *shapes, const uint32_t *slots)
{
    lanes disc[4];
    lanes_gather4(disc, shapes->discs, slots, sizeof(world_disc));
    return (wide_circle){{disc[0], disc[1]}, disc[2]};
}

GRAZE_INLINE wide_frame wide_load_frame(const kernel_shapes *shapes, const uint32_t *slots)
{
    lanes place[4], size[4];
    wide_load_from_hull(place, shapes, slots, offsetof(world_hull, quad.center));
    wide_load_from_hull(size, shapes, slots, offsetof(world_hull, quad.half_size));
    return (wide_frame){{place[0], place[1]}, {place[2], place[3]}, {size[0], size[1]}, size[2]};
}

/* On the axes of a frame. */
GRAZE_INLINE lanes2 wide_on_axes(lanes2 v, lanes2 axis)
{
    return (lanes2){lanes2_dot(axis, v), lanes2_cross(axis, v)};
}

/* Shorter vectors have no direction that float32 could work out, and are far within every bound. */
#define LANES_LEAST_LENGTH 1e-16f

GRAZE_INLINE wide_manifold wide_meet_circles(const wide_pairs *pairs, wide_circle a, wide_circle b)
{
    lanes2 between = lanes2_sub(b.center, a.center);
    lanes distance = lanes_sqrt(lanes2_dot(between, between)), least = lanes_set(LANES_LEAST_LENGTH);
    wide_manifold m;
    m.depth = lanes_sub(lanes_add(a.radius, b.radius), distance);
    wide_judge(&m, pairs, lanes_add(lanes_scale(distance, CIRCLES_ERROR), lanes_set(LEAST_GAP)));
    lanes2 direction = lanes2_scale(between, lanes_div(lanes_set(1), lanes_max(distance, least)));
    m.normal = lanes2_select(lanes_less(distance, least), (lanes2){lanes_zero(), lanes_set(1)}, direction);
    wide_circle_point(&m, a.center, a.radius, lanes_int_set(0), lanes_int_set(0));
    return m;
}

GRAZE_INLINE wide_manifold wide_circles(const wide_pairs *pairs)
{
    return wide_meet_circles(pairs, wide_load_circle(pairs->shapes, pairs->a),
                             wide_load_circle(pairs->shapes, pairs->b));
}

/* Edge 0 faces along -y on a box's own axes, and the others follow it round. */
GRAZE_INLINE lanes_int wide_box_edge_index(lanes_int along_x, lanes_int backward)
{
    return lanes_or(lanes_mask(along_x, 1), lanes_mask(lanes_not(lanes_xor(along_x, backward)), 2));
}

GRAZE_INLINE lanes_int wide_next_of_four(lanes_int index)
{
    return lanes_mask(lanes_int_add(index, lanes_int_set(1)), 3);
}

GRAZE_INLINE wide_manifold wide_circle_box(const wide_pairs *pairs)
{
    wide_circle a = wide_load_circle(pairs->shapes, pairs->a);
    wide_frame b = wide_load_frame(pairs->shapes, pairs->b);
    lanes2 local = wide_on_axes(lanes2_sub(a.center, b.center), b.axis);
    lanes2 excess = lanes2_sub(lanes2_abs(local), b.half_size);
    lanes least = lanes_set(LANES_LEAST_LENGTH), diagonal = lanes_sqrt(lanes2_dot(excess, excess));
    lanes_int at_corner = lanes_less(least, lanes_min(excess.x, excess.y)), along_x = lanes_less(excess.y, excess.x);
    wide_manifold m;
    m.depth = lanes_sub(a.radius, lanes_select(at_corner, diagonal, lanes_max(excess.x, excess.y)));
    wide_judge(&m, pairs, lanes_add(b.slack, lanes_scale(a.radius, RADIUS_ERROR)));

    lanes2 to_corner = lanes2_scale(excess, lanes_div(lanes_set(1), lanes_max(diagonal, least)));
    lanes2 to_face = {lanes_keep(along_x, lanes_set(1)), lanes_keep(lanes_not(along_x), lanes_set(1))};
    lanes2 outward = lanes2_select(at_corner, to_corner, to_face);
    lanes_int left = lanes_less(local.x, lanes_zero()), below = lanes_less(local.y, lanes_zero());
    m.normal = lanes2_rotate(
        (lanes2){lanes_negate_if(lanes_not(left), outward.x), lanes_negate_if(lanes_not(below), outward.y)}, b.axis);

    lanes_int corner = lanes_or(lanes_mask(lanes_xor(left, below), 1), lanes_mask(lanes_not(below), 2));
    lanes_int edge = wide_box_edge_index(along_x, lanes_int_select(along_x, left, below));
    wide_circle_point(&m, a.center, a.radius,
                      lanes_int_select(at_corner, wide_vertex_feature(corner), wide_edge_feature(edge)), edge);
    return m;
}

/* The edge of a box centred on `center` that faces most nearly along `direction`. */
GRAZE_INLINE wide_edge wide_box_edge(const wide_frame *box, lanes2 center, lanes2 direction)
{
    lanes2 local = wide_on_axes(direction, box->axis);
    lanes_int along_x = lanes_less(lanes_abs(local.y), lanes_abs(local.x));
    lanes_int backward = lanes_less(lanes_select(along_x, local.x, local.y), lanes_zero());
    lanes2 outward = lanes2_negate_if(backward, lanes2_select(along_x, box->axis, lanes2_left(box->axis)));
    lanes2 middle = lanes2_along(center, outward, lanes_select(along_x, box->half_size.x, box->half_size.y));
    lanes2 half = lanes2_scale(lanes2_left(outward), lanes_select(along_x, box->half_size.y, box->half_size.x));
    lanes_int index = wide_box_edge_index(along_x, backward);
    return (wide_edge){lanes2_sub(middle, half), lanes2_add(middle, half), index, wide_next_of_four(index),
                       lanes_zero()};
}

typedef struct wide_axis {
    lanes gap;
    lanes2 normal;
} wide_axis;

/* The better of a box's two axes. `tilt` is the size of the cosine and sine between the boxes. */
GRAZE_INLINE wide_axis wide_box_axis(const wide_frame *box, lanes2 other_half_size, lanes2 tilt, lanes2 between)
{
    lanes2 offset = wide_on_axes(between, box->axis);
    lanes2 other = {lanes2_dot(other_half_size, tilt), lanes2_dot(other_half_size, (lanes2){tilt.y, tilt.x})};
    lanes2 gap = lanes2_sub(lanes2_abs(offset), lanes2_add(box->half_size, other));
    lanes_int along_x = lanes_less(gap.y, gap.x);
    lanes_int backward = lanes_less(lanes_select(along_x, offset.x, offset.y), lanes_zero());
    return (wide_axis){lanes_max(gap.x, gap.y),
                       lanes2_negate_if(backward, lanes2_select(along_x, box->axis, lanes2_left(box->axis)))};
}

/* SAT on 4 axes, since parallel edges share one. */
GRAZE_INLINE wide_manifold wide_boxes(const wide_pairs *pairs)
{
    wide_frame a = wide_load_frame(pairs->shapes, pairs->a), b = wide_load_frame(pairs->shapes, pairs->b);
    lanes2 between = lanes2_sub(b.center, a.center), tilt = lanes2_abs(wide_on_axes(b.axis, a.axis));
    wide_axis of_a = wide_box_axis(&a, b.half_size, tilt, between);
    wide_axis of_b = wide_box_axis(&b, a.half_size, tilt, between);
    wide_manifold m;
    m.normal = lanes2_select(lanes_less(of_a.gap, of_b.gap), of_b.normal, of_a.normal);
    m.depth = lanes_negate(lanes_max(of_a.gap, of_b.gap));
    wide_judge(&m, pairs, lanes_add(a.slack, b.slack));
    if (LANE_COUNT == 1 && lanes_bits(m.meet) == 0) {
        wide_circle_point(&m, a.center, lanes_zero(), lanes_int_set(0), lanes_int_set(0));
        return m;
    }
    wide_edge edge_a = wide_box_edge(&a, (lanes2){lanes_zero(), lanes_zero()}, m.normal);
    wide_edge edge_b = wide_box_edge(&b, between, lanes2_negate(m.normal));
    lanes_int confirmed =
        wide_clip(&m, pairs, a.center, &edge_a, &edge_b, lanes_scale(m.bound, CONFIRMATION_SHARE), LANES_SHARP);
    if (pairs->has_margins)
        wide_mark_uncertain(&m, lanes_and_not(lanes_and(m.meet, lanes_less(m.depth, lanes_zero())), confirmed));
    return m;
}

typedef struct wide_rect {
    lanes_box box;
    lanes_int corner; /* the number of its lower one */
} wide_rect;

GRAZE_INLINE wide_rect wide_load_rect(const kernel_shapes *shapes, const uint32_t *slots)
{
    lanes x[4], y[4];
    wide_load_from_hull(x, shapes, slots, offsetof(world_hull, quad.x));
    wide_load_from_hull(y, shapes, slots, offsetof(world_hull, quad.y));
    lanes2 first = {x[0], y[0]}, opposite = {x[2], y[2]};
    lanes_int leftward = lanes_less(x[2], x[0]), downward = lanes_less(y[2], y[0]);
    return (wide_rect){{lanes2_min(first, opposite), lanes2_max(first, opposite)},
                       lanes_or(lanes_mask(lanes_xor(leftward, downward), 1), lanes_mask(leftward, 2))};
}

/* A rect's side, in a frame that runs along the world's axes whichever way the normal points. `side` is counted from
 * the lower corner, and sides 2 and 3 run against their axis. */
GRAZE_INLINE wide_face wide_rect_face(const wide_rect *r, lanes_int side, lanes_int along_x, lanes height)
{
    lanes_int edge = lanes_mask(lanes_int_add(side, r->corner), 3), next = wide_next_of_four(edge);
    lanes_int exchange = lanes_and(lanes_has(side, 2), lanes_xor(edge, next));
    return (wide_face){{lanes_select(along_x, r->box.min.y, r->box.min.x), height},
                       {lanes_select(along_x, r->box.max.y, r->box.max.x), height},
                       edge,
                       lanes_xor(edge, exchange),
                       lanes_xor(next, exchange),
                       lanes_zero()};
}

/* The difference of two floats is zero only if they are equal, so the relation is never uncertain. */
GRAZE_INLINE wide_manifold wide_rects(const wide_pairs *pairs)
{
    wide_rect a = wide_load_rect(pairs->shapes, pairs->a), b = wide_load_rect(pairs->shapes, pairs->b);
    lanes2 forward = lanes2_sub(a.box.max, b.box.min), back = lanes2_sub(b.box.max, a.box.min);
    lanes2 push = lanes2_min(forward, back);
    lanes_int along_x = lanes_less(push.x, push.y);
    lanes_int backward = lanes_int_select(along_x, lanes_less(back.x, forward.x), lanes_less(back.y, forward.y));
    wide_manifold m;
    m.depth = lanes_add(lanes_min(push.x, push.y), lanes_zero());
    wide_judge(&m, pairs, lanes_zero());
    lanes_int meets = lanes_at_most(lanes_zero(), m.depth);
    /* Apart on both axes, two corners are nearest. */
    wide_mark_uncertain(&m, lanes_and(m.meet, lanes_less(lanes_max(push.x, push.y), lanes_zero())));
    m.uncertain = lanes_and_not(m.uncertain, meets);
    m.meet = lanes_or(m.meet, meets);
    lanes sign = lanes_select(backward, lanes_set(-1), lanes_set(1));
    m.normal = (lanes2){lanes_keep(along_x, sign), lanes_keep(lanes_not(along_x), sign)};

    lanes_int side = wide_box_edge_index(along_x, backward);
    wide_face face_a = wide_rect_face(&a, side, along_x, lanes_zero());
    wide_face face_b = wide_rect_face(&b, lanes_xor(side, lanes_int_set(2)), along_x, lanes_negate(m.depth));
    wide_clipped clipped = wide_clip_faces(&face_a, &face_b, LANES_LEVEL);
    lanes2 face = lanes2_select(backward, a.box.min, a.box.max);
    lanes middle = lanes_add(lanes_select(along_x, face.x, face.y), lanes_mul(sign, clipped.ends[0].point.y));
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++) {
        lanes end = clipped.ends[i].point.x;
        clipped.ends[i].point = lanes2_select(along_x, (lanes2){middle, end}, (lanes2){end, middle});
    }
    wide_take_ends(&m, pairs, clipped);
    m.edge_a = face_a.edge;
    m.edge_b = face_b.edge;
    return m;
}
