/* Checking a convex shape, and bringing its points into one order. */
#include "shapes/polygon.h"

#include "math/exact.h"

/* Whether a point lies within `slack` of an edge of the hull. The search fans out from the last find. */
static bool near_hull(const local_polygon *hull, vec point, double slack, int32_t *edge)
{
    for (int32_t i = 0; i < hull->count; i++) {
        int32_t k = (*edge + (i % 2 ? (i + 1) / 2 : hull->count - i / 2)) % hull->count;
        vec along = polygon_edge(hull, k);
        if (vec_cross(along, vec_sub(point, vec_of(hull->points[k]))) <= slack * vec_length(along)) {
            *edge = k;
            return true;
        }
    }
    return false;
}

static bool edges_cross(const local_polygon *p)
{
    for (int32_t i = 0; i < p->count; i++) {
        graze_vec2 a = p->points[i], b = p->points[next_vertex(i, p->count)];
        for (int32_t k = 0; k < i; k++) {
            graze_vec2 c = p->points[k], d = p->points[k + 1];
            if (orient(a, b, c) * orient(a, b, d) < 0 && orient(c, d, a) * orient(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

/* A polygon is convex to rounding if it keeps to its hull's boundary, and goes round it once. */
static GRAZE_NOINLINE graze_status check_nearly_convex(const local_polygon *p)
{
    local_polygon hull;
    memcpy(hull.points, p->points, (size_t)p->count * sizeof *p->points);
    hull.count = graze_hull_in_place(hull.points, p->count);
    graze_aabb bounds = box_around(p->points, p->count);
    double slack = few_steps(box_magnitude(bounds));
    vec size = vec_between(bounds.min, bounds.max);
    double excess = fabs(doubled_area(p->points, p->count)) - doubled_area(hull.points, hull.count);
    double area_slack = 4 * slack * (size.x + size.y);
    if (excess > area_slack)
        return GRAZE_ERROR_SELF_CROSSING;

    bool convex = excess >= -area_slack;
    for (int32_t i = 0, edge = 0; convex && i < p->count; i++) {
        vec start = vec_of(p->points[i]);
        convex = near_hull(&hull, start, slack, &edge) &&
                 near_hull(&hull, vec_along(start, polygon_edge(p, i), 0.5), slack, &edge);
    }
    if (convex)
        return GRAZE_OK;
    return edges_cross(p) ? GRAZE_ERROR_SELF_CROSSING : GRAZE_ERROR_CONCAVE;
}

static graze_status read_distinct_points(const graze_vec2 *points, int32_t count, local_polygon *local)
{
    GRAZE_REQUIRE(points && count > 0);
    if (count == GRAZE_MAX_POLYGON_VERTICES + 1 && point_equal(points[0], points[count - 1]))
        count--;
    if (count > GRAZE_MAX_POLYGON_VERTICES)
        return GRAZE_ERROR_OUT_OF_RANGE;
    polygon_set_segment(local, points[0], points[0]);
    for (int32_t i = 0; i < count; i++) {
        GRAZE_TRY(check_point(points[i]));
        if (!point_equal(points[i], local->points[local->count - 1]))
            local->points[local->count++] = points[i];
    }
    if (local->count > 1 && point_equal(local->points[0], local->points[local->count - 1]))
        local->count--;
    return GRAZE_OK;
}

static graze_status read_polygon(const graze_shape *shape, local_polygon *local)
{
    GRAZE_TRY(read_distinct_points(shape->points, shape->count, local));
    if (local->count < 3)
        return GRAZE_OK;
    if (doubled_area(local->points, local->count) < 0)
        graze_reverse_points(local->points, local->count);
    if (!graze_is_strictly_convex(local->points, local->count))
        return check_nearly_convex(local);

    /* A rectangle takes a box's order, and so its faster tests. */
    bool rectangle = local->count == 4;
    for (int32_t i = 0; rectangle && i < 4; i++)
        rectangle = polygon_edge(local, i).x == 0 || polygon_edge(local, i).y == 0;
    if (rectangle)
        polygon_set_box(local, box_around(local->points, 4));
    return GRAZE_OK;
}

static graze_status read_core(const graze_shape *shape, local_polygon *local)
{
    switch (shape->kind) {
    case GRAZE_SHAPE_CIRCLE:
        polygon_set_segment(local, (graze_vec2){0, 0}, (graze_vec2){0, 0});
        return GRAZE_OK;
    case GRAZE_SHAPE_BOX:
        GRAZE_TRY(check_point(shape->a));
        GRAZE_TRY(check_point(shape->b));
        GRAZE_REQUIRE(shape->a.x <= shape->b.x && shape->a.y <= shape->b.y);
        polygon_set_box(local, (graze_aabb){shape->a, shape->b});
        return GRAZE_OK;
    case GRAZE_SHAPE_CAPSULE:
        return read_distinct_points((const graze_vec2[]){shape->a, shape->b}, 2, local);
    case GRAZE_SHAPE_POLYGON:
        return read_polygon(shape, local);
    default:
        return GRAZE_ERROR_ARGUMENT;
    }
}

graze_status graze_polygon_from_shape(const graze_shape *shape, local_polygon *local)
{
    GRAZE_TRY(check_length(shape->radius));
    GRAZE_TRY(read_core(shape, local));
    local->radius = shape->radius + 0.0f;
    if (point_is_zero(shape->offset))
        return GRAZE_OK;
    GRAZE_TRY(check_point(shape->offset));
    for (int32_t i = 0; i < local->count; i++) {
        local->points[i] = point_add(local->points[i], shape->offset);
        GRAZE_TRY(check_point(local->points[i]));
    }
    return GRAZE_OK;
}

float graze_thickness(const graze_vec2 *points, int32_t count)
{
    vec before = vec_between(points[count - 1], points[0]);
    if (count <= 2)
        return count == 1 ? GRAZE_MAX_COORDINATE : (float)vec_length(before);
    double least = DBL_MAX;
    int32_t laps = 0; /* a star turns left throughout too */
    for (int32_t i = 0; i < count; i++) {
        vec after = vec_between(points[i], points[next_vertex(i, count)]), across = vec_add(before, after);
        double area = vec_cross(before, after);
        if (!(area > 0))
            return 0;
        double longest =
            max_double(vec_dot(across, across), max_double(vec_dot(before, before), vec_dot(after, after)));
        least = min_double(least, area * area / longest);
        laps += before.y < 0 && after.y >= 0;
        before = after;
    }
    return laps == 1 ? (float)sqrt(least) : 0;
}
