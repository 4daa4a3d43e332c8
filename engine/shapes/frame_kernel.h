/* The ideal box that a box's world vertices were rounded from, as the words of a world_hull from its centre on. `core`
 * is its local vertices 0 and 2, and `magnitude` its largest world coordinate. */
GRAZE_INLINE void lanes_box_frame(lanes words[7], const lanes_transform *at, lanes_box core, lanes magnitude)
{
    lanes2 from = lanes2_mul(core.min, at->scale), to = lanes2_mul(core.max, at->scale);
    lanes2 size = lanes2_max(lanes2_abs(from), lanes2_abs(to));
    lanes2 center =
        lanes2_add(lanes2_rotate(lanes2_scale(lanes2_add(from, to), lanes_set(0.5f)), at->rotation), at->position);
    /* A rotation need not be quite unit. */
    lanes stretch = lanes_sqrt(lanes2_dot(at->rotation, at->rotation));
    lanes2 axis =
        lanes2_scale(at->rotation, lanes_div(lanes_negate_if(lanes_less(to.x, from.x), lanes_set(1)), stretch));
    lanes2 half_size = lanes2_scale(lanes2_abs(lanes2_sub(to, from)), lanes_scale(stretch, 0.5f));
    words[0] = center.x;
    words[1] = center.y;
    words[2] = axis.x;
    words[3] = axis.y;
    words[4] = half_size.x;
    words[5] = half_size.y;
    words[6] =
        lanes_add(lanes_scale(magnitude, BOX_PLACE_ERROR), lanes_scale(lanes_add(size.x, size.y), BOX_SIZE_ERROR));
}
