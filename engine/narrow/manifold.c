/* Two pieces are brought into the normal's frame in double, at a size that float32 holds well, and clipped there. */
#include "narrow/manifold.h"

#include "simd/lanes.h"

#include "narrow/clip_kernel.h"

int32_t graze_facing_edge(const piece *p, vec direction)
{
    if (p->count <= 2)
        return p->count == 2 && vec_dot(vec_right(piece_edge(p, 0)), direction) < 0;
    int32_t after = piece_support(p, direction), before = previous_vertex(after, p->count);
    vec u = piece_edge(p, before), v = piece_edge(p, after);
    double width_u = vec_cross(direction, u), width_v = vec_cross(direction, v);
    if ((width_u > 0) != (width_v > 0))
        return width_u > 0 ? before : after;
    /* Compare the tangents of their tilts, which stay sharp where cosines are flat. */
    return vec_dot(u, direction) * width_v < -vec_dot(v, direction) * width_u ? before : after;
}

double graze_overlap_along(const piece *a, const piece *b, vec normal)
{
    vec between =
        vec_between(piece_point(b, piece_support(b, vec_negate(normal))), piece_point(a, piece_support(a, normal)));
    return vec_dot(between, normal) + a->radius + b->radius;
}

/* The side of a core that faces the other piece, with x along the tangent and y along the normal. */
typedef struct face {
    vec ends[2]; /* by x */
    int32_t edge, vertices[2];
} face;

static vec in_frame_of(vec normal, graze_vec2 origin, graze_vec2 point)
{
    vec arm = vec_between(origin, point);
    return (vec){vec_cross(normal, arm), vec_dot(normal, arm)};
}

/* `side` is 1 for the piece that the normal leads out of, and -1 for the other. */
static face face_of(const piece *p, graze_vec2 origin, vec normal, int side)
{
    face f;
    f.edge = graze_facing_edge(p, vec_scale(normal, side));
    f.vertices[side < 0] = f.edge;
    f.vertices[side > 0] = next_vertex(f.edge, p->count);
    for (int i = 0; i < 2; i++)
        f.ends[i] = in_frame_of(normal, origin, piece_point(p, f.vertices[i]));
    /* Seen end on, only the leading vertex counts. */
    if (f.ends[1].x - f.ends[0].x <= FLOAT_ROUNDING * fabs(f.ends[1].y - f.ends[0].y)) {
        int lead = side * (f.ends[1].y - f.ends[0].y) > 0;
        f.ends[!lead] = f.ends[lead];
        f.vertices[!lead] = f.vertices[lead];
    }
    return f;
}

/* A tiny edge or a flat corner splits a side, and rounding may have chosen the wrong part of it. This takes in each
 * vertex that is level with the face's top. */
static GRAZE_NOINLINE void widen_face(face *f, const piece *p, graze_vec2 origin, vec normal, int side)
{
    const double top = max_double(side * f->ends[0].y, side * f->ends[1].y);
    const double level = top - FLAT_VERTEX * max_float(box_magnitude(p->bounds), point_magnitude(origin));
    for (int32_t vertex = 0; vertex < p->count; vertex++) {
        const vec place = in_frame_of(normal, origin, piece_point(p, vertex));
        const int end = place.x > f->ends[1].x;
        if (side * place.y >= level && (end || place.x < f->ends[0].x)) {
            f->ends[end] = place;
            f->vertices[end] = vertex;
        }
    }
}

GRAZE_INLINE wide_face face_in_lanes(const face *f, float radius, double scale)
{
    return (wide_face){lanes2_set(vec_round(vec_scale(f->ends[0], scale))),
                       lanes2_set(vec_round(vec_scale(f->ends[1], scale))),
                       lanes_int_set((uint32_t)f->edge),
                       lanes_int_set((uint32_t)f->vertices[0]),
                       lanes_int_set((uint32_t)f->vertices[1]),
                       lanes_set((float)(radius * scale))};
}

static wide_clipped clip_faces(const face *a, float radius_a, const face *b, float radius_b, double scale)
{
    const wide_face wide_a = face_in_lanes(a, radius_a, scale), wide_b = face_in_lanes(b, radius_b, scale);
    return radius_a + radius_b > 0 ? wide_clip_faces(&wide_a, &wide_b, LANES_ROUNDED)
                                   : wide_clip_faces(&wide_a, &wide_b, LANES_SHARP);
}

/* A power of two, so that scaling rounds nothing. It is 1 for all but the tiniest shapes. */
static double scale_for_clipping(const piece *a, const piece *b)
{
    graze_aabb both = box_union(a->bounds, b->bounds);
    /* Far from the origin, a radius may be lost in the bounds. */
    double size =
        max_float(max_float(both.max.x - both.min.x, both.max.y - both.min.y), max_float(a->radius, b->radius));
    return size > 0x1p-16 ? 1 : size > 0x1p-80 ? 0x1p64 : 0x1p128;
}

static float piece_girth(const piece *p)
{
    return (p->bounds.max.x - p->bounds.min.x) + (p->bounds.max.y - p->bounds.min.y);
}

static void clip_along_axis(const piece *a, const piece *b, pair_outcome outcome, nearest_axis axis, bool is_nearest,
                            float margin, pair_result *out)
{
    /* The smaller piece is where the points are. */
    graze_vec2 origin = piece_point(piece_girth(a) < piece_girth(b) ? a : b, 0);
    face face_a = face_of(a, origin, axis.normal, 1), face_b = face_of(b, origin, axis.normal, -1);
    double scale = scale_for_clipping(a, b), unit = scale == 1 ? 1 : 1 / scale;
    /* Two faces that touch do so at both ends, however their heights round. */
    double slack = few_steps(box_magnitude(box_union(a->bounds, b->bounds))) / 2;
    wide_clipped clipped = clip_faces(&face_a, a->radius, &face_b, b->radius, scale);
    /* Along the nearest axis, the right faces are opposite each other and as deep as its gap says. */
    if (is_nearest && (lanes_first_value(clipped.width) * unit < -slack ||
                       lanes_first_value(clipped.depth) * unit < -axis.gap - slack)) {
        widen_face(&face_a, a, origin, axis.normal, 1);
        widen_face(&face_b, b, origin, axis.normal, -1);
        clipped = clip_faces(&face_a, a->radius, &face_b, b->radius, scale);
    }
    bool has_two =
        lanes_bits(wide_order_ends(&clipped, lanes_set((float)max_double(-(margin + slack) * scale, -FLT_MAX))));

    out->normal = vec_round(axis.normal);
    out->depth = depth_for_outcome(outcome, axis.gap);
    for (int i = 0; i < 2; i++) {
        graze_vec2 end = lanes2_first_value(clipped.ends[i].point);
        vec point = vec_along(vec_of(origin), vec_rotate((vec){end.y, end.x}, axis.normal), unit);
        float depth = max_float((float)(lanes_first_value(clipped.ends[i].depth) * unit), 0 - margin);
        out->points[i] = (graze_manifold_point){vec_round(point), i == 0 ? out->depth : min_float(depth, out->depth),
                                                lanes_first_int(clipped.ends[i].id)};
    }
    has_two = has_two && outcome != OUTCOME_APART && !point_equal(out->points[0].point, out->points[1].point);
    if (!has_two)
        out->points[1] = (graze_manifold_point){{0, 0}, 0, 0};
    out->info = outcome | (has_two ? INFO_TWO_POINTS : 0u) | (uint32_t)face_a.edge << INFO_EDGE_A_SHIFT |
                (uint32_t)face_b.edge << INFO_EDGE_B_SHIFT;
}

void graze_manifold_along(const piece *a, const piece *b, pair_outcome outcome, nearest_axis axis, float margin,
                          pair_result *out)
{
    clip_along_axis(a, b, outcome, axis, true, margin, out);
}

void graze_realigned_manifold(const piece *a, const piece *b, pair_outcome outcome, nearest_axis axis, float margin,
                              pair_result *out)
{
    clip_along_axis(a, b, outcome, axis, false, margin, out);
}

void graze_exact_manifold(const piece *a, const piece *b, float margin, pair_result *out)
{
    graze_relation relation = graze_exact_relation(a, b, 0);
    pair_outcome outcome = (pair_outcome)(relation + 1);
    out->info = OUTCOME_APART;
    if (relation != GRAZE_SEPARATE || (margin > 0 && graze_exact_relation(a, b, margin) != GRAZE_SEPARATE))
        graze_manifold_along(a, b, outcome, graze_piece_axis(a, b), margin, out);
}
