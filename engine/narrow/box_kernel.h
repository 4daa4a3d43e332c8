/* Kernels for circles and boxes, which need no vertices. */

typedef struct wide_circle {
    lanes2 center;
    lanes radius;
} wide_circle;

typedef struct wide_frame {
    lanes2 center, axis, half_size;
    lanes slack;
} wide_frame;

GRAZE_INLINE wide_circle wide_load_circle(const shape_columns *shapes, const uint32_t *slots)
{
    lanes disc[4];
    lanes_gather4(disc, shapes->discs, slots, sizeof(world_disc));
    return (wide_circle){{disc[0], disc[1]}, disc[2]};
}

GRAZE_INLINE wide_frame wide_load_frame(const shape_columns *shapes, const uint32_t *slots)
{
    lanes place[4], size[4];
    lanes_gather4(place, (const char *)shapes->corners + offsetof(world_corners, quad.center), slots,
                  sizeof(world_corners));
    lanes_gather4(size, (const char *)shapes->corners + offsetof(world_corners, quad.half_size), slots,
                  sizeof(world_corners));
    return (wide_frame){{place[0], place[1]}, {place[2], place[3]}, {size[0], size[1]}, size[2]};
}

/* On the axes of a frame. */
GRAZE_INLINE lanes2 wide_on_axes(lanes2 v, lanes2 axis)
{
    return (lanes2){lanes2_dot(axis, v), lanes2_cross(axis, v)};
}

GRAZE_INLINE wide_manifold wide_circles(const shape_columns *shapes, const wide_pairs *pairs)
{
    wide_circle a = wide_load_circle(shapes, pairs->a), b = wide_load_circle(shapes, pairs->b);
    /* Squared lengths, so that no square root rounds the answer. Each is good to 4 roundings, and the
     * floor keeps clear of underflow. */
    lanes2 between = lanes2_sub(b.center, a.center);
    lanes radii = lanes_add(a.radius, b.radius), limit = lanes_mul(radii, radii),
          squared = lanes2_dot(between, between);
    wide_manifold m;
    wide_judge(&m, lanes_sub(squared, limit),
               lanes_add(lanes_scale(lanes_add(squared, limit), 8 * FLOAT_ROUNDING), lanes_set(1e-16f)));

    lanes distance = lanes_sqrt(squared);
    lanes_int same_center = lanes_less(squared, lanes_set(1e-32f));
    lanes2 direction = lanes2_scale(between, lanes_div(lanes_set(1), lanes_max(distance, lanes_set(1e-16f))));
    m.normal = lanes2_select(same_center, (lanes2){lanes_zero(), lanes_set(1)}, direction);
    m.depth = lanes_sub(radii, distance);
    wide_circle_point(&m, a.center, a.radius, lanes_int_set(0));
    return m;
}

/* Edge 0 faces along -y on a box's own axes, and the others follow it round. */
GRAZE_INLINE lanes_int wide_box_edge_index(lanes_int along_x, lanes_int backward)
{
    return lanes_or(lanes_mask(along_x, 1), lanes_mask(lanes_not(lanes_xor(along_x, backward)), 2));
}

GRAZE_INLINE wide_manifold wide_circle_box(const shape_columns *shapes, const wide_pairs *pairs)
{
    wide_circle a = wide_load_circle(shapes, pairs->a);
    wide_frame b = wide_load_frame(shapes, pairs->b);
    lanes2 local = wide_on_axes(lanes2_sub(a.center, b.center), b.axis),
           excess = lanes2_sub(lanes2_abs(local), b.half_size);
    lanes_int at_corner = lanes_less(lanes_set(1e-16f), lanes_min(excess.x, excess.y)),
              along_x = lanes_less(excess.y, excess.x);
    lanes diagonal = lanes_sqrt(lanes2_dot(excess, excess));
    lanes distance = lanes_select(at_corner, diagonal, lanes_max(excess.x, excess.y));
    wide_manifold m;
    m.depth = lanes_sub(a.radius, distance);
    wide_judge(&m, lanes_negate(m.depth), lanes_add(b.slack, lanes_scale(a.radius, 32 * FLOAT_ROUNDING)));

    lanes2 to_corner = lanes2_scale(excess, lanes_div(lanes_set(1), lanes_max(diagonal, lanes_set(1e-16f))));
    lanes2 to_face = {lanes_keep(along_x, lanes_set(1)), lanes_keep(lanes_not(along_x), lanes_set(1))};
    lanes2 outward = lanes2_select(at_corner, to_corner, to_face);
    lanes_int left = lanes_less(local.x, lanes_zero()), below = lanes_less(local.y, lanes_zero());
    m.normal = lanes2_rotate(
        (lanes2){lanes_negate_if(lanes_not(left), outward.x), lanes_negate_if(lanes_not(below), outward.y)}, b.axis);

    lanes_int corner = lanes_or(lanes_mask(lanes_xor(left, below), 1), lanes_mask(lanes_not(below), 2));
    lanes_int edge = wide_box_edge_index(along_x, lanes_int_select(along_x, left, below));
    wide_circle_point(&m, a.center, a.radius,
                      lanes_int_select(at_corner, wide_vertex_feature(corner), wide_edge_feature(edge)));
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
    return (wide_edge){lanes2_sub(middle, half), lanes2_add(middle, half), index,
                       lanes_mask(lanes_int_add(index, lanes_int_set(1)), 3), lanes_zero()};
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
GRAZE_INLINE wide_manifold wide_boxes(const shape_columns *shapes, const wide_pairs *pairs)
{
    wide_frame a = wide_load_frame(shapes, pairs->a), b = wide_load_frame(shapes, pairs->b);
    lanes2 between = lanes2_sub(b.center, a.center), tilt = lanes2_abs(wide_on_axes(b.axis, a.axis));
    wide_axis of_a = wide_box_axis(&a, b.half_size, tilt, between),
              of_b = wide_box_axis(&b, a.half_size, tilt, between);
    lanes gap = lanes_max(of_a.gap, of_b.gap);
    wide_manifold m;
    wide_judge(&m, gap, lanes_add(a.slack, b.slack));
    m.normal = lanes2_select(lanes_less(of_a.gap, of_b.gap), of_b.normal, of_a.normal);
    m.depth = lanes_negate(gap);
    wide_edge edge_a = wide_box_edge(&a, (lanes2){lanes_zero(), lanes_zero()}, m.normal);
    wide_edge edge_b = wide_box_edge(&b, between, lanes2_negate(m.normal));
    wide_clip(&m, a.center, &edge_a, &edge_b, false);
    return m;
}

/* The numbers of the edge `index` of a rect, counted from its lower corner. */
GRAZE_INLINE wide_edge wide_rect_edge(lanes_int proxy, lanes_int index)
{
    lanes_int own = lanes_int_add(index, lanes_shift_right(proxy, PROXY_CORNER_SHIFT));
    lanes2 unused = {lanes_zero(), lanes_zero()};
    return (wide_edge){unused, unused, lanes_mask(own, 3), lanes_mask(lanes_int_add(own, lanes_int_set(1)), 3),
                       lanes_zero()};
}

/* A rect is its bounds, and these meet. The difference of two floats is zero only if they are equal, so
 * nothing is ever uncertain. */
GRAZE_INLINE wide_manifold wide_rects(const shape_columns *shapes, const wide_pairs *pairs, bool skip_touching)
{
    lanes_box a = lanes_gather_box(shapes->bounds, pairs->a), b = lanes_gather_box(shapes->bounds, pairs->b);
    lanes2 forward = lanes2_sub(a.max, b.min), back = lanes2_sub(b.max, a.min), push = lanes2_min(forward, back);
    lanes_int along_x = lanes_less(push.x, push.y);
    lanes_int backward = lanes_int_select(along_x, lanes_less(back.x, forward.x), lanes_less(back.y, forward.y));
    wide_manifold m;
    m.depth = lanes_abs(lanes_min(push.x, push.y));
    m.meet = lanes_less(lanes_set(skip_touching ? 0 : -1), m.depth);
    m.uncertain = lanes_int_set(0);
    lanes sign = lanes_select(backward, lanes_set(-1), lanes_set(1));
    m.normal = (lanes2){lanes_keep(along_x, sign), lanes_keep(lanes_not(along_x), sign)};

    lanes2 face = lanes2_select(backward, a.min, a.max);
    lanes middle = lanes_sub(lanes_select(along_x, face.x, face.y), lanes_mul(lanes_scale(sign, 0.5f), m.depth));
    lanes span_a[2] = {lanes_select(along_x, a.min.y, a.min.x), lanes_select(along_x, a.max.y, a.max.x)};
    lanes span_b[2] = {lanes_select(along_x, b.min.y, b.min.x), lanes_select(along_x, b.max.y, b.max.x)};
    lanes ends[2] = {lanes_max(span_a[0], span_b[0]), lanes_min(span_a[1], span_b[1])};

    /* Edges 2 and 3 run against their axis, so their vertices come in the other order. */
    lanes_int index = wide_box_edge_index(along_x, backward), reversed = lanes_has(index, 2), ids[2];
    wide_edge edge_a = wide_rect_edge(pairs->proxy_a, index),
              edge_b = wide_rect_edge(pairs->proxy_b, lanes_xor(index, lanes_int_set(2)));
    lanes tangent_a[2] = {lanes_select(reversed, lanes_negate(span_a[1]), span_a[0]),
                          lanes_select(reversed, lanes_negate(span_a[0]), span_a[1])};
    lanes tangent_b[2] = {lanes_select(reversed, lanes_negate(span_b[1]), span_b[0]),
                          lanes_select(reversed, lanes_negate(span_b[0]), span_b[1])};
    wide_end_ids(&edge_a, &edge_b, tangent_a, tangent_b, ids);
    wide_point points[2];
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++) {
        lanes end = lanes_select(reversed, ends[1 - i], ends[i]);
        points[i] = (wide_point){lanes2_select(along_x, (lanes2){middle, end}, (lanes2){end, middle}), m.depth, ids[i]};
    }
    wide_order_points(&m, points[0], points[1], lanes_less(ends[0], ends[1]));
    return m;
}
