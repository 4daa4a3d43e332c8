/* Checking a convex shape, and bringing its points into one order. */
#include "shapes/polygon.h"

#include "math/error_bounds.h"
#include "math/exact.h"
#include "simd/lanes.h"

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

static GRAZE_NOINLINE graze_status read_distinct_points(const graze_vec2 *points, int32_t count, local_polygon *local)
{
    GRAZE_REQUIRE(count > 0);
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

/* Most polygons come strictly convex and in order, and then their thickness says all. */
static GRAZE_NOINLINE graze_status read_polygon(const graze_shape *shape, local_polygon *local, float *thickness)
{
    GRAZE_REQUIRE(shape->points);
    if (shape->count >= 3 && shape->count <= GRAZE_MAX_POLYGON_VERTICES)
        *thickness = graze_thickness(shape->points, shape->count);
    if (*thickness > 0) {
        local->count = shape->count;
        memcpy(local->points, shape->points, (size_t)shape->count * sizeof *shape->points);
    } else {
        GRAZE_TRY(read_distinct_points(shape->points, shape->count, local));
        if (local->count >= 3 && doubled_area(local->points, local->count) < 0)
            graze_reverse_points(local->points, local->count);
        *thickness = graze_thickness(local->points, local->count);
        if (local->count >= 3 && *thickness == 0 && !graze_is_strictly_convex(local->points, local->count))
            return check_nearly_convex(local);
    }

    /* A rectangle takes a box's order, and so its faster tests. */
    bool rectangle = local->count == 4;
    for (int32_t i = 0; rectangle && i < 4; i++)
        rectangle = polygon_edge(local, i).x == 0 || polygon_edge(local, i).y == 0;
    if (rectangle)
        polygon_set_box(local, box_around(local->points, 4));
    return GRAZE_OK;
}

static graze_status read_box(graze_aabb box, local_polygon *local, float *thickness)
{
    GRAZE_TRY(check_point(box.min));
    GRAZE_TRY(check_point(box.max));
    float side = min_float(box.max.x - box.min.x, box.max.y - box.min.y);
    GRAZE_REQUIRE(box.min.x <= box.max.x && box.min.y <= box.max.y);
    polygon_set_box(local, box);
    *thickness = 0.7f * side; /* a square's is the least for its shorter side */
    return GRAZE_OK;
}

GRAZE_INLINE graze_status read_core(const graze_shape *shape, local_polygon *local, float *thickness)
{
    *thickness = 0;
    switch (shape->kind) {
    case GRAZE_SHAPE_CIRCLE:
        polygon_set_segment(local, (graze_vec2){0, 0}, (graze_vec2){0, 0});
        return GRAZE_OK;
    case GRAZE_SHAPE_BOX:
        return read_box((graze_aabb){shape->a, shape->b}, local, thickness);
    case GRAZE_SHAPE_CAPSULE:
        return read_distinct_points((const graze_vec2[]){shape->a, shape->b}, 2, local);
    case GRAZE_SHAPE_POLYGON:
        return read_polygon(shape, local, thickness);
    default:
        return GRAZE_ERROR_ARGUMENT;
    }
}

static GRAZE_NOINLINE graze_status offset_polygon(local_polygon *local, graze_vec2 offset)
{
    GRAZE_TRY(check_point(offset));
    for (int32_t i = 0; i < local->count; i++) {
        local->points[i] = point_add(local->points[i], offset);
        GRAZE_TRY(check_point(local->points[i]));
    }
    return GRAZE_OK;
}

graze_status graze_polygon_from_shape(const graze_shape *shape, local_polygon *local, float *thickness)
{
    GRAZE_TRY(check_length(shape->radius));
    GRAZE_TRY(read_core(shape, local, thickness));
    local->radius = shape->radius + 0.0f;
    bool is_offset = !point_is_zero(shape->offset);
    if (is_offset)
        GRAZE_TRY(offset_polygon(local, shape->offset));
    if (is_offset || local->count <= 2)
        *thickness = graze_thickness(local->points, local->count);
    return GRAZE_OK;
}

/* From the place before the first to any past the last, which are all the first again. A copy with those in it would be
 * read before its stores had landed. */
GRAZE_INLINE lanes2 load_contour(const graze_vec2 *points, int32_t count, int32_t first)
{
    if (first >= 0 && first + LANE_COUNT <= count) {
        lanes words[2];
        lanes_load_points(words, points + first);
        return (lanes2){words[0], words[1]};
    }
    uint32_t places[LANE_COUNT];
    GRAZE_UNROLL
    for (int32_t k = 0; k < LANE_COUNT; k++)
        places[k] = (uint32_t)(first + k < 0 ? count - 1 : first + k < count ? first + k : 0);
    return lanes2_gather(points, places);
}

static GRAZE_NOINLINE float thickness_of_polygon(const graze_vec2 *points, int32_t count)
{
    lanes least = lanes_set(FLT_MAX);
    int32_t laps = 0; /* a star turns left throughout too */
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        const lanes2 previous = load_contour(points, count, i - 1), vertex = load_contour(points, count, i);
        const lanes2 next = load_contour(points, count, i + 1);
        lanes2 before = lanes2_sub(vertex, previous), after = lanes2_sub(next, vertex),
               across = lanes2_sub(next, previous);
        lanes first = lanes_mul(before.x, after.y), second = lanes_mul(before.y, after.x);
        lanes error =
            lanes_add(lanes_scale(lanes_add(lanes_abs(first), lanes_abs(second)), AREA_ERROR), lanes_set(LEAST_AREA));
        lanes area = lanes_sub(lanes_sub(first, second), error);
        lanes longest =
            lanes_max(lanes2_dot(across, across), lanes_max(lanes2_dot(before, before), lanes2_dot(after, after)));
        lanes height = lanes_div(area, lanes_sqrt(lanes_add(longest, lanes_set(LEAST_AREA))));
        lanes_int is_corner = lanes_and(lanes_less(lanes_zero(), area),
                                        lanes_at_most(lanes2_magnitude(vertex), lanes_set(GRAZE_MAX_COORDINATE)));
        lanes_int is_there = lanes_below(count - i);
        least = lanes_min(least, lanes_select(is_there, lanes_keep(is_corner, height), least));
        lanes_int turns_up = lanes_and(lanes_less(before.y, lanes_zero()), lanes_at_most(lanes_zero(), after.y));
        laps += lanes_count(lanes_bits(lanes_and(is_there, turns_up)));
    }
    return laps == 1 ? lanes_least(least) * (1 - HEIGHT_ERROR) : 0;
}

float graze_thickness(const graze_vec2 *points, int32_t count)
{
    if (count > 2)
        return thickness_of_polygon(points, count);
    return count == 1 ? GRAZE_MAX_COORDINATE : (float)vec_length(vec_between(points[0], points[1]));
}
