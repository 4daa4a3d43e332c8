/* The slab test in float32, one box a lane. */

typedef struct wide_path {
    lanes2 leading, trailing, inverse;
} wide_path;

GRAZE_INLINE wide_path wide_path_of(const float_path *path)
{
    return (wide_path){lanes2_set(path->leading), lanes2_set(path->trailing), lanes2_set(path->inverse)};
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

/* Fractions that carry a small number in their low bits, so that the least of them says whose it is. They are rounded
 * down, and kept clear of subnormals, which a processor may flush to zero. */
GRAZE_INLINE lanes wide_tagged(lanes fraction, int32_t first)
{
    lanes_int high = lanes_mask(lanes_as_int(lanes_max(fraction, lanes_set(LEAST_FRACTION))), ~(FRACTION_TAGS - 1u));
    return lanes_as_float(lanes_or(high, lanes_int_add(lanes_numbers(), lanes_int_set((uint32_t)first))));
}
