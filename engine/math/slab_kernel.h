/* The slab test in float32, one box a lane. */

/* A path, taken up again where it reaches the boxes, so that float32 is exact enough however far away it began. */
typedef struct wide_path {
    lanes2 leading, trailing; /* corners of the box, at fraction `start` */
    lanes2 inverse;
    int leftward, downward; /* 1 if it meets a box's max side first */
    double start;
} wide_path;

GRAZE_INLINE wide_path wide_path_from(const box_path *path, double start)
{
    graze_aabb box = path_box(path, start, start);
    const graze_vec2 corners[2] = {box.max, box.min};
    int left = path->inverse[0] < 0, down = path->inverse[1] < 0;
    return (wide_path){lanes2_set((graze_vec2){corners[left].x, corners[down].y}),
                       lanes2_set((graze_vec2){corners[!left].x, corners[!down].y}),
                       lanes2_set((graze_vec2){(float)path->inverse[0], (float)path->inverse[1]}),
                       left,
                       down,
                       start};
}

/* Fractions from the path's start. */
typedef struct wide_interval {
    lanes from, to;
} wide_interval;

/* `near` is the corner of each box that the path comes to first. */
GRAZE_INLINE wide_interval wide_path_within(const wide_path *path, lanes2 near, lanes2 far, double limit)
{
    lanes2 in = lanes2_mul(lanes2_sub(near, path->leading), path->inverse);
    lanes2 out = lanes2_mul(lanes2_sub(far, path->trailing), path->inverse);
    return (wide_interval){lanes_max(lanes_max(in.x, in.y), lanes_zero()),
                           lanes_min(lanes_min(out.x, out.y), lanes_set((float)(limit - path->start)))};
}
