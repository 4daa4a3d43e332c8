/* Contact points: the two facing edges, clipped to each other along the tangent. */
#include "narrow/manifold.h"

int32_t graze_facing_edge(const piece *p, vec direction)
{
    if (p->count <= 2)
        return p->count == 2 && vec_dot(vec_right(piece_edge(p, 0)), direction) < 0;
    int32_t after = piece_support(p, direction), before = ring_previous(after, p->count);
    /* Compare the tangents of their tilts, which stay sharp where cosines are flat. */
    vec u = piece_edge(p, before), v = piece_edge(p, after);
    return vec_dot(u, direction) * vec_cross(direction, v) < -vec_dot(v, direction) * vec_cross(direction, u) ? before
                                                                                                              : after;
}

double graze_overlap_along(const piece *a, const piece *b, vec normal)
{
    vec between = vec_between(b->points[piece_support(b, vec_negate(normal))], a->points[piece_support(a, normal)]);
    return vec_dot(between, normal) + a->radius + b->radius;
}

/* A facing edge with x along the tangent and y along the normal, from its lower end to its upper. */
typedef struct face {
    vec low, high;
    uint32_t low_feature, high_feature, edge_feature;
} face;

static vec in_contact_frame(graze_vec2 point, graze_vec2 origin, vec normal)
{
    vec arm = vec_between(origin, point);
    return (vec){vec_cross(normal, arm), vec_dot(normal, arm)};
}

/* `side` is 1 for a, and -1 for b, whose edge runs the other way. */
static face face_of(const piece *p, graze_vec2 origin, vec normal, double side)
{
    int32_t edge = graze_facing_edge(p, vec_scale(normal, side)), end = ring_next(edge, p->count);
    int32_t low = side > 0 ? edge : end, high = side > 0 ? end : edge;
    face f = {in_contact_frame(p->points[low], origin, normal), in_contact_frame(p->points[high], origin, normal),
              2 * (uint32_t)low, 2 * (uint32_t)high, 2 * (uint32_t)edge + 1};
    /* Seen end on, only the leading vertex counts. */
    if (f.high.x - f.low.x <= 0x1p-30 * fabs(f.high.y - f.low.y)) {
        if (side * f.high.y > side * f.low.y)
            f.low = f.high, f.low_feature = f.high_feature;
        f.high = f.low, f.high_feature = f.low_feature;
    }
    f.low.y += side * p->radius, f.high.y += side * p->radius;
    return f;
}

static double face_height(const face *f, double x, uint32_t *feature)
{
    *feature = x <= f->low.x ? f->low_feature : x >= f->high.x ? f->high_feature : f->edge_feature;
    if (x <= f->low.x || x >= f->high.x)
        return x <= f->low.x ? f->low.y : f->high.y;
    return f->low.y + (f->high.y - f->low.y) * (x - f->low.x) / (f->high.x - f->low.x);
}

typedef struct face_pair {
    face a, b;
    graze_vec2 origin;
    vec normal;
} face_pair;

/* Its depth may be negative. */
static graze_manifold_point point_between(const face_pair *faces, double x)
{
    uint32_t feature_a, feature_b;
    double top = face_height(&faces->a, x, &feature_a), bottom = face_height(&faces->b, x, &feature_b);
    vec point = vec_add(vec_of(faces->origin), vec_turn((vec){(top + bottom) / 2, x}, faces->normal));
    return (graze_manifold_point){vec_round(point), (float)(top - bottom), feature_a | feature_b << FEATURE_BITS};
}

void graze_manifold_along(const piece *a, const piece *b, graze_relation relation, nearest_axis axis,
                          graze_manifold *out)
{
    graze_vec2 origin = b->points[0];
    face_pair faces = {face_of(a, origin, axis.normal, 1), face_of(b, origin, axis.normal, -1), origin, axis.normal};
    double low = max_double(faces.a.low.x, faces.b.low.x), high = min_double(faces.a.high.x, faces.b.high.x);
    float depth = relation == GRAZE_OVERLAPPING ? max_float((float)-axis.gap, FLT_MIN) : 0;
    *out = (graze_manifold){.relation = relation, .normal = vec_round(axis.normal), .depth = depth, .point_count = 1};

    graze_manifold_point first = point_between(&faces, low < high ? low : (low + high) / 2);
    if (low < high) {
        graze_manifold_point second = point_between(&faces, high);
        graze_manifold_point shallower = second.depth > first.depth ? first : second;
        first = second.depth > first.depth ? second : first;
        float slack = few_steps(max_float(point_magnitude(first.point), point_magnitude(shallower.point)));
        if (relation != GRAZE_SEPARATE && shallower.depth >= -slack && !point_equal(first.point, shallower.point)) {
            shallower.depth = min_float(max_float(shallower.depth, 0), depth);
            out->points[out->point_count++] = shallower;
        }
    }
    first.depth = depth;
    out->points[0] = first;
}

bool graze_piece_manifold(const piece *a, const piece *b, graze_manifold *out, nearest_axis *axis)
{
    if (!box_meets(a->bounds, b->bounds))
        return false;
    ring r;
    graze_ring_make(&r, a, b);
    graze_relation relation = graze_ring_relation(&r, (graze_vec2){0, 0});
    if (relation == GRAZE_SEPARATE)
        return false;
    *axis = graze_ring_axis(&r);
    graze_manifold_along(a, b, relation, *axis, out);
    return true;
}

void graze_manifold_turn(graze_manifold *manifold)
{
    manifold->normal = point_negate(manifold->normal);
    for (int32_t i = 0; i < manifold->point_count; i++)
        manifold->points[i].id = swap_features(manifold->points[i].id);
}
