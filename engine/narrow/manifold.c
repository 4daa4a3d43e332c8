/* Contact points: the two facing edges, clipped to each other along the tangent. */
#include "narrow/manifold.h"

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
    vec between = vec_between(b->points[piece_support(b, vec_negate(normal))], a->points[piece_support(a, normal)]);
    return vec_dot(between, normal) + a->radius + b->radius;
}

/* The side of a core that faces the other piece, with y outward and x from its first vertex to its last. */
typedef struct face {
    vec low, high;
    int32_t low_vertex, high_vertex;
    double radius;
} face;

static vec in_face_frame(graze_vec2 point, graze_vec2 origin, vec outward)
{
    vec arm = vec_between(origin, point);
    return (vec){vec_cross(outward, arm), vec_dot(outward, arm)};
}

/* Rounding breaks a straight side into several edges, so the face goes on while they stay level. */
static void widen_face(face *f, const piece *p, graze_vec2 origin, vec outward)
{
    double level = max_double(f->low.y, f->high.y) - few_steps(box_magnitude(p->bounds)) / 4;
    for (int32_t left = p->count - 2; left > 0; left--) {
        int32_t before = previous_vertex(f->low_vertex, p->count), after = next_vertex(f->high_vertex, p->count);
        vec low = in_face_frame(p->points[before], origin, outward),
            high = in_face_frame(p->points[after], origin, outward);
        if (low.y >= level && vec_cross(outward, piece_edge(p, before)) > 0)
            f->low = low, f->low_vertex = before;
        else if (high.y >= level && vec_cross(outward, piece_edge(p, f->high_vertex)) > 0)
            f->high = high, f->high_vertex = after;
        else
            return;
    }
}

static face face_of(const piece *p, graze_vec2 origin, vec outward)
{
    int32_t low = graze_facing_edge(p, outward), high = next_vertex(low, p->count);
    face f = {in_face_frame(p->points[low], origin, outward), in_face_frame(p->points[high], origin, outward), low,
              high, p->radius};
    if (p->count > 2)
        widen_face(&f, p, origin, outward);
    /* Seen end on, only the leading vertex counts. */
    if (f.high.x - f.low.x <= FLOAT_ROUNDING * fabs(f.high.y - f.low.y)) {
        if (f.high.y > f.low.y)
            f.low = f.high, f.low_vertex = f.high_vertex;
        f.high = f.low, f.high_vertex = f.low_vertex;
    }
    return f;
}

static uint32_t face_feature(const face *f, double x)
{
    if (x <= f->low.x)
        return 2 * (uint32_t)f->low_vertex;
    return x >= f->high.x ? 2 * (uint32_t)f->high_vertex : 2 * (uint32_t)f->low_vertex + 1;
}

/* The surface is the arc about the leading vertex, and then the flat side that falls away from it. */
static double face_height(const face *f, double x)
{
    vec lead = f->high.y > f->low.y ? f->high : f->low, run = vec_sub(f->high, f->low);
    double away = fabs(clamp_double(x, f->low.x, f->high.x) - lead.x);
    if (away == 0)
        return lead.y + f->radius;
    double drop = fabs(run.y), lift = f->radius * vec_length(run);
    if (away * vec_dot(run, run) < lift * drop)
        return lead.y + sqrt(max_double((f->radius - away) * (f->radius + away), 0));
    return lead.y + (lift - away * drop) / run.x;
}

typedef struct face_pair {
    face a, b;
    graze_vec2 origin;
    vec normal;
} face_pair;

/* x is in a's frame; b's is half a turn from it. The depth may be negative. */
static graze_manifold_point point_between(const face_pair *faces, double x)
{
    double top = face_height(&faces->a, x), bottom = -face_height(&faces->b, -x);
    vec point = vec_add(vec_of(faces->origin), vec_rotate((vec){(top + bottom) / 2, x}, faces->normal));
    uint32_t id = face_feature(&faces->a, x) | face_feature(&faces->b, -x) << FEATURE_BITS;
    return (graze_manifold_point){vec_round(point), (float)(top - bottom), id};
}

void graze_manifold_along(const piece *a, const piece *b, graze_relation relation, nearest_axis axis,
                          graze_manifold *out)
{
    graze_vec2 origin = b->points[0];
    face_pair faces = {face_of(a, origin, axis.normal), face_of(b, origin, vec_negate(axis.normal)), origin,
                       axis.normal};
    double low = max_double(faces.a.low.x, -faces.b.high.x), high = min_double(faces.a.high.x, -faces.b.low.x);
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
    minkowski r;
    graze_minkowski_make(&r, a, b);
    graze_relation relation = graze_minkowski_relation(&r, (graze_vec2){0, 0});
    if (relation == GRAZE_SEPARATE)
        return false;
    *axis = graze_minkowski_axis(&r);
    graze_manifold_along(a, b, relation, *axis, out);
    return true;
}

void graze_manifold_flip(graze_manifold *manifold)
{
    manifold->normal = point_negate(manifold->normal);
    for (int32_t i = 0; i < manifold->point_count; i++)
        manifold->points[i].id = swap_features(manifold->points[i].id);
}
