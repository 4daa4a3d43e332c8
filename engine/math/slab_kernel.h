/* The slab test in float32, one box a lane. */

typedef struct wide_path {
    lanes2 leading, trailing, inverse;
} wide_path;

GRAZE_INLINE wide_path wide_path_of(const float_path *path)
{
    return (wide_path){lanes2_set(path->leading), lanes2_set(path->trailing), lanes2_set(path->inverse)};
}

/* `size` with the sign of `step`. Zero counts as forward. */
GRAZE_INLINE lanes wide_toward(lanes size, lanes step)
{
    return lanes_as_float(
        lanes_or(lanes_as_int(size), lanes_mask(lanes_as_int(lanes_add(step, lanes_zero())), 0x80000000u)));
}

GRAZE_INLINE lanes wide_inverse_step(lanes step)
{
    return lanes_div(lanes_set(1), wide_toward(lanes_max(lanes_abs(step), lanes_set(LEAST_STEP)), step));
}

/* Of a box by its centre and half its size, which has the margin in it. */
GRAZE_INLINE wide_path wide_path_around(lanes2 center, lanes2 half, lanes2 step)
{
    lanes2 ahead = {wide_toward(half.x, step.x), wide_toward(half.y, step.y)};
    return (wide_path){
        lanes2_add(center, ahead), lanes2_sub(center, ahead), {wide_inverse_step(step.x), wide_inverse_step(step.y)}};
}

/* 1 if the first lane's step is negative. */
GRAZE_INLINE size_t wide_goes_back(lanes step)
{
    return lanes_bits(lanes_less(step, lanes_zero())) & 1;
}

/* `size` is the sum of the largest coordinate and the longest travel. */
GRAZE_INLINE lanes wide_path_margin(lanes size)
{
    return lanes_add(lanes_scale(size, PATH_ERROR), lanes_set((float)PATH_LEAST_MARGIN));
}

/* Fractions from the path's start. */
typedef struct wide_interval {
    lanes from, to;
} wide_interval;

/* `near` is the corner of each box that the path comes to first. */
GRAZE_INLINE wide_interval wide_path_within(const wide_path *path, lanes2 near, lanes2 far, lanes limit)
{
    lanes2 in = lanes2_mul(lanes2_sub(near, path->leading), path->inverse);
    lanes2 out = lanes2_mul(lanes2_sub(far, path->trailing), path->inverse);
    return (wide_interval){lanes_max(lanes_max(in.x, in.y), lanes_zero()), lanes_min(lanes_min(out.x, out.y), limit)};
}

/* The same in every lane. */
GRAZE_INLINE wide_interval wide_path_within_box(const wide_path *path, graze_aabb box, lanes limit)
{
    lanes_int leftward = lanes_less(path->inverse.x, lanes_zero()),
              downward = lanes_less(path->inverse.y, lanes_zero());
    lanes2 low = lanes2_set(box.min), high = lanes2_set(box.max);
    return wide_path_within(
        path, (lanes2){lanes_select(leftward, high.x, low.x), lanes_select(downward, high.y, low.y)},
        (lanes2){lanes_select(leftward, low.x, high.x), lanes_select(downward, low.y, high.y)}, limit);
}

/* Fractions that carry a small number in their low bits, so that the least of them says whose it is. They are rounded
 * down, and kept clear of subnormals, which a processor may flush to zero. */
GRAZE_INLINE lanes wide_tagged(lanes fraction, int32_t first)
{
    lanes_int high = lanes_mask(lanes_as_int(lanes_max(fraction, lanes_set(LEAST_FRACTION))), ~(FRACTION_TAGS - 1u));
    return lanes_as_float(lanes_or(high, lanes_counting_from((uint32_t)first)));
}
