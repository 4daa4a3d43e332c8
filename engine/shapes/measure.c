/* Bounds, and the moments of area. */
#include "math/angle.h"
#include "shapes/placed.h"

typedef struct measures {
    graze_aabb bounds;
    graze_vec2 origin; /* what the moments are about */
    double area, second_moment, vertex_count;
    vec moment, vertex_sum;
} measures;

/* `spread` is the part's mean squared distance from its own centre. */
static void add_area(measures *sum, double area, vec center, double spread)
{
    sum->area += area;
    sum->moment = vec_along(sum->moment, center, area);
    sum->second_moment += area * (vec_dot(center, center) + spread);
}

/* The triangle between the piece's first vertex and an edge. */
static void add_fan_triangle(measures *sum, const piece *p, int32_t edge)
{
    vec near = vec_between(piece_point(p, 0), piece_point(p, edge)), side = piece_edge(p, edge);
    vec far = vec_add(near, side);
    vec center = vec_along(vec_between(sum->origin, piece_point(p, 0)), vec_add(near, far), 1.0 / 3);
    double squared_sides = vec_dot(near, near) + vec_dot(side, side) + vec_dot(far, far);
    add_area(sum, vec_cross(near, side) / 2, center, squared_sides / 36);
}

/* The strip that the radius adds along an edge, and the sector at its end. */
static void add_rim(measures *sum, const piece *p, int32_t edge)
{
    double radius = p->radius;
    vec along = piece_edge(p, edge), end = vec_between(sum->origin, piece_edge_end(p, edge));
    vec normal = piece_normal(p, edge), next = piece_normal(p, next_vertex(edge, p->count));
    add_area(sum, vec_length(along) * radius, vec_along(vec_along(end, along, -0.5), normal, radius / 2),
             (vec_dot(along, along) + radius * radius) / 12);

    double angle = fabs(graze_angle_of((vec){vec_dot(normal, next), vec_cross(normal, next)}));
    add_area(sum, angle * radius * radius / 2, end, radius * radius / 2);
    /* That put it at its corner. The sectors' first moments about their corners cancel, as together they are a disc. */
    vec about_corner = vec_scale(vec_right(vec_sub(next, normal)), radius * radius * radius / 3);
    sum->second_moment += 2 * vec_dot(end, about_corner);
}

static bool measure_piece(void *context, const piece *found)
{
    measures *sum = context;
    exact_storage storage;
    const piece *p = piece_exactly(found, &storage);
    if (sum->vertex_count == 0)
        sum->origin = piece_point(p, 0);
    sum->bounds = box_union(sum->bounds, found->bounds);
    double squared_radius = (double)p->radius * p->radius;
    if (p->count == 1)
        add_area(sum, HALF_TURN * squared_radius, vec_between(sum->origin, piece_point(p, 0)), squared_radius / 2);
    for (int32_t i = 0; i < p->count; i++) {
        sum->vertex_count++;
        sum->vertex_sum = vec_add(sum->vertex_sum, vec_between(sum->origin, piece_point(p, i)));
        if (p->count > 2)
            add_fan_triangle(sum, p, i);
        if (p->count > 1 && p->radius > 0)
            add_rim(sum, p, i);
    }
    return true;
}

static graze_status measure_shape(const graze_shape *shape, const graze_transform *at, const void *out, measures *sum)
{
    GRAZE_REQUIRE(out);
    placed_shape placed;
    placed_storage storage;
    GRAZE_TRY(graze_placed_from_shape(shape, at, &storage, &placed));
    *sum = (measures){.bounds = EMPTY_BOX};
    placed_search_box(&placed, placed.whole.bounds, measure_piece, sum);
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

graze_status graze_shape_second_moment(graze_shape shape, graze_transform at, float *out)
{
    measures sum;
    GRAZE_TRY(measure_shape(&shape, &at, out, &sum));
    double about_centroid = sum.area > 0 ? sum.second_moment - vec_dot(sum.moment, sum.moment) / sum.area : 0;
    if (about_centroid > FLT_MAX)
        return GRAZE_ERROR_OUT_OF_RANGE;
    *out = (float)max_double(about_centroid, 0);
    return GRAZE_OK;
}
