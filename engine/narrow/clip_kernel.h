/* Edge clipping: the points of a manifold, from the two edges that face each other. Every path uses this one. */

/* Two ends that are this near, as a share of the shorter edge, meet as vertex and vertex. So the corners of a straight
 * stack keep their ids, whichever box rounding lets clip the other. */
#define LANES_CORNER_ZONE 0.125f

/* A narrower edge is seen end on. Heights are below 2^50, however they were scaled, so no slope overflows. */
#define LANES_LEAST_WIDTH 1e-20f

/* The square of a slope may overflow, and is cut to this. An edge that steep is upright to rounding. */
#define LANES_MOST_SQUARED_SLOPE 1e28f

/* An edge in the normal's frame, where x is along the tangent and y along the normal. */
typedef struct wide_face {
    lanes2 low, high; /* by x */
    lanes_int edge, low_vertex, high_vertex;
    lanes radius;
} wide_face;

typedef struct wide_point {
    lanes2 point;
    lanes depth;
    lanes_int id;
} wide_point;

typedef struct wide_clipped {
    wide_point ends[2]; /* in the frame, by x */
    lanes width;        /* negative if the edges miss each other */
    lanes depth;        /* the most along the normal, if the radii's surfaces were as flat as the edges */
} wide_clipped;

typedef enum wide_face_kind { LANES_LEVEL, LANES_SHARP, LANES_ROUNDED } wide_face_kind;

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

/* `beyond` is how far a's end lies outside b's. */
GRAZE_INLINE lanes_int wide_end_id(const wide_face *a, lanes_int vertex_a, const wide_face *b, lanes_int vertex_b,
                                   lanes beyond, lanes zone)
{
    return wide_id(
        lanes_int_select(lanes_less(zone, beyond), wide_edge_feature(a->edge), wide_vertex_feature(vertex_a)),
        lanes_int_select(lanes_less(zone, lanes_negate(beyond)), wide_edge_feature(b->edge),
                         wide_vertex_feature(vertex_b)));
}

GRAZE_INLINE void wide_name_ends(const wide_face *a, const wide_face *b, lanes_int ids[2])
{
    lanes zone =
        lanes_scale(lanes_min(lanes_sub(a->high.x, a->low.x), lanes_sub(b->high.x, b->low.x)), LANES_CORNER_ZONE);
    ids[0] = wide_end_id(a, a->low_vertex, b, b->low_vertex, lanes_sub(b->low.x, a->low.x), zone);
    ids[1] = wide_end_id(a, a->high_vertex, b, b->high_vertex, lanes_sub(a->high.x, b->high.x), zone);
}

/* 0 for an edge that is seen end on. */
GRAZE_INLINE lanes wide_slope(const wide_face *f)
{
    lanes width = lanes_sub(f->high.x, f->low.x), least = lanes_set(LANES_LEAST_WIDTH);
    return lanes_keep(lanes_less(least, width), lanes_div(lanes_sub(f->high.y, f->low.y), lanes_max(width, least)));
}

/* The height at x of the line through `end`. */
GRAZE_INLINE lanes wide_height(lanes2 end, lanes slope, lanes x)
{
    return lanes_add(end.y, lanes_mul(slope, lanes_sub(x, end.x)));
}

/* How far a rounded edge's surface rises above its core plus the radius, `away` from its leading vertex: first
 * on the arc about that vertex, then on the tilted side. */
GRAZE_INLINE lanes wide_bulge(lanes away, lanes slope, lanes radius)
{
    lanes run = lanes_abs(away), steepness = lanes_abs(slope);
    lanes secant =
        lanes_sqrt(lanes_add(lanes_set(1), lanes_min(lanes_mul(slope, slope), lanes_set(LANES_MOST_SQUARED_SLOPE))));
    lanes arc = lanes_sqrt(lanes_max(lanes_mul(lanes_sub(radius, run), lanes_add(radius, run)), lanes_zero()));
    lanes_int on_arc = lanes_less(lanes_mul(run, secant), lanes_mul(radius, steepness));
    return lanes_sub(lanes_select(on_arc, lanes_add(arc, lanes_mul(steepness, run)), lanes_mul(radius, secant)),
                     radius);
}

/* a's face looks along +y, and b's along -y. */
GRAZE_INLINE wide_clipped wide_clip_faces(const wide_face *a, const wide_face *b, const wide_face_kind kind)
{
    const lanes x[2] = {lanes_max(a->low.x, b->low.x), lanes_min(a->high.x, b->high.x)};
    /* Rounding can leave the spans a hair apart, and a steep edge must not be followed past its end. */
    const lanes on_a[2] = {lanes_min(x[0], a->high.x), lanes_max(x[1], a->low.x)};
    const lanes on_b[2] = {lanes_min(x[0], b->high.x), lanes_max(x[1], b->low.x)};
    lanes top[2] = {a->low.y, a->high.y}, bottom[2] = {b->low.y, b->high.y};
    lanes slope_a = lanes_zero(), slope_b = lanes_zero();
    if (kind != LANES_LEVEL) {
        slope_a = wide_slope(a);
        slope_b = wide_slope(b);
        top[0] = wide_height(a->low, slope_a, on_a[0]);
        top[1] = wide_height(a->high, slope_a, on_a[1]);
        bottom[0] = wide_height(b->low, slope_b, on_b[0]);
        bottom[1] = wide_height(b->high, slope_b, on_b[1]);
    }
    wide_clipped out;
    out.width = lanes_sub(x[1], x[0]);
    out.depth = lanes_max(lanes_sub(top[0], bottom[0]), lanes_sub(top[1], bottom[1]));
    if (kind == LANES_ROUNDED) {
        lanes lead_a = lanes_select(lanes_less(lanes_zero(), slope_a), a->high.x, a->low.x);
        lanes lead_b = lanes_select(lanes_less(slope_b, lanes_zero()), b->high.x, b->low.x);
        out.depth = lanes_add(out.depth, lanes_add(a->radius, b->radius));
        GRAZE_UNROLL
        for (int i = 0; i < 2; i++) {
            top[i] =
                lanes_add(lanes_add(top[i], a->radius), wide_bulge(lanes_sub(on_a[i], lead_a), slope_a, a->radius));
            bottom[i] =
                lanes_sub(lanes_sub(bottom[i], b->radius), wide_bulge(lanes_sub(on_b[i], lead_b), slope_b, b->radius));
        }
    }
    lanes_int ids[2];
    wide_name_ends(a, b, ids);
    GRAZE_UNROLL
    for (int i = 0; i < 2; i++)
        out.ends[i] =
            (wide_point){{x[i], lanes_scale(lanes_add(top[i], bottom[i]), 0.5f)}, lanes_sub(top[i], bottom[i]), ids[i]};
    return out;
}

GRAZE_INLINE wide_point wide_select_point(lanes_int mask, wide_point yes, wide_point no)
{
    return (wide_point){lanes2_select(mask, yes.point, no.point), lanes_select(mask, yes.depth, no.depth),
                        lanes_int_select(mask, yes.id, no.id)};
}

/* Puts the deeper end first. Returns whether the other is a point of its own, and no shallower than `least`. */
GRAZE_INLINE lanes_int wide_order_ends(wide_clipped *clipped, lanes least)
{
    wide_point low = clipped->ends[0], high = clipped->ends[1];
    lanes_int swap = lanes_less(low.depth, high.depth);
    clipped->ends[0] = wide_select_point(swap, high, low);
    clipped->ends[1] = wide_select_point(swap, low, high);
    const lanes_int is_wide = lanes_less(lanes_set(LANES_LEAST_WIDTH), clipped->width);
    return lanes_and(is_wide, lanes_at_most(least, clipped->ends[1].depth));
}
