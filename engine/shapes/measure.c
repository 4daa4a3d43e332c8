/* Bounds, area and centroid. */
#include "math/angle.h"
#include "shapes/placed.h"

typedef struct measures {
    graze_aabb bounds;
    graze_vec2 origin; /* what the moments are about */
    double area, vertex_count;
    vec moment, vertex_sum;
} measures;

static void add_area(measures *sum, double area, vec center)
{
    sum->area += area;
    sum->moment = vec_along(sum->moment, center, area);
}

/* The core as a fan of triangles, a strip along each edge, and a sector at each corner. */
static bool measure_piece(void *context, const piece *p)
{
    measures *sum = context;
    if (sum->vertex_count == 0)
        sum->bounds = p->bounds, sum->origin = piece_point(p, 0);
    sum->bounds = box_union(sum->bounds, p->bounds);
    double radius = p->radius;
    vec first = vec_between(sum->origin, piece_point(p, 0));
    if (p->count == 1)
        add_area(sum, HALF_TURN * radius * radius, first);
    for (int32_t i = 0; i < p->count; i++) {
        vec start = vec_between(sum->origin, piece_point(p, i)), edge = piece_edge(p, i), end = vec_add(start, edge);
        sum->vertex_count++, sum->vertex_sum = vec_add(sum->vertex_sum, start);
        add_area(sum, vec_cross(vec_between(piece_point(p, 0), piece_point(p, i)), edge) / 2 * (p->count > 2),
                 vec_scale(vec_add(first, vec_add(start, end)), 1.0 / 3));
        if (p->count == 1 || radius == 0)
            continue;
        vec normal = piece_normal(p, i), next = piece_normal(p, next_vertex(i, p->count));
        add_area(sum, vec_length(edge) * radius, vec_along(vec_along(start, edge, 0.5), normal, radius / 2));
        /* About their own corners, the sectors' moments cancel: together they are one disc. */
        add_area(sum, fabs(graze_angle_of((vec){vec_dot(normal, next), vec_cross(normal, next)})) * radius * radius / 2,
                 end);
    }
    return true;
}

static graze_status measure_shape(const graze_shape *shape, const graze_transform *at, const void *out, measures *sum)
{
    GRAZE_REQUIRE(out);
    placed_shape f;
    placed_storage storage;
    GRAZE_TRY(graze_placed_from_shape(shape, at, &storage, &f));
    *sum = (measures){.area = 0};
    placed_search_box(&f, f.whole.bounds, measure_piece, sum);
    return GRAZE_OK;
}

graze_status graze_shape_bounds(graze_shape shape, graze_transform at, graze_aabb *out)
{
    measures sum;
    GRAZE_TRY(measure_shape(&shape, &at, out, &sum));
    *out = sum.bounds;
    return GRAZE_OK;
}

graze_status graze_shape_area(graze_shape shape, graze_transform at, float *out)
{
    measures sum;
    GRAZE_TRY(measure_shape(&shape, &at, out, &sum));
    *out = (float)sum.area;
    return GRAZE_OK;
}

graze_status graze_shape_centroid(graze_shape shape, graze_transform at, graze_vec2 *out)
{
    measures sum;
    GRAZE_TRY(measure_shape(&shape, &at, out, &sum));
    vec arm = sum.area > 0 ? vec_scale(sum.moment, 1 / sum.area) : vec_scale(sum.vertex_sum, 1 / sum.vertex_count);
    *out = vec_round(vec_add(vec_of(sum.origin), arm));
    return GRAZE_OK;
}
