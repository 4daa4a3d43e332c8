/* Finding strictly convex corners among world points, whatever rounding has done to them. */
#include "shapes/piece.h"

#include "math/exact.h"

/* Whether `point` lies outside the line by no more than `tolerance`. */
static bool keeps_to_line(graze_vec2 from, graze_vec2 to, graze_vec2 point, double tolerance)
{
    vec along = vec_between(from, to);
    double area = vec_cross(vec_between(from, point), along);
    return area <= 0 || area * area <= tolerance * tolerance * vec_dot(along, along);
}

static bool lies_beside(graze_vec2 from, graze_vec2 to, graze_vec2 point)
{
    vec along = vec_between(from, to);
    return vec_dot(vec_between(from, point), along) >= 0 && vec_dot(vec_between(to, point), along) <= 0;
}

/* Writes the vertices that stand out from their neighbours, and then those of the others that are outside them.
 * False if leaving the others out would change the shape by more than FLAT_VERTEX. */
static bool drop_flat_vertices(const graze_vec2 *points, int32_t count, graze_vec2 *out, hull_fit *fit)
{
    double tolerance = (double)box_magnitude(box_around(points, count)) * FLAT_VERTEX;
    uint8_t corners[GRAZE_MAX_POLYGON_VERTICES];
    for (int32_t i = 0; i < count; i++) {
        corners[fit->count] = (uint8_t)i;
        out[fit->count] = points[i];
        fit->count +=
            !keeps_to_line(points[previous_vertex(i, count)], points[next_vertex(i, count)], points[i], tolerance);
    }
    if (fit->count < 3 || !graze_is_strictly_convex(out, fit->count))
        return false;
    for (int32_t k = 0; k < fit->count && fit->count < count; k++) {
        int32_t first = corners[k], last = corners[next_vertex(k, fit->count)];
        for (int32_t i = next_vertex(first, count); i != last; i = next_vertex(i, count)) {
            int side = orient(points[first], points[last], points[i]);
            if (!lies_beside(points[first], points[last], points[i]) ||
                !keeps_to_line(points[first], points[last], points[i], tolerance))
                return false;
            /* A dent in a thin shape could come out at its other side. */
            graze_vec2 opposite = out[(k + 1 + fit->count / 2) % fit->count];
            if (side > 0 &&
                (orient(points[last], opposite, points[i]) < 0 || orient(opposite, points[first], points[i]) < 0))
                return false;
            if (side < 0)
                out[fit->count + fit->extra_count++] = points[i];
        }
    }
    return true;
}

static bool has_tiny_edge(const graze_vec2 *points, int32_t count)
{
    bool is_tiny = false;
    for (int32_t i = 0; i < count && count > 1; i++) {
        graze_vec2 to = points[next_vertex(i, count)];
        is_tiny |= point_magnitude((graze_vec2){to.x - points[i].x, to.y - points[i].y}) < SHORTEST_EDGE;
    }
    return is_tiny;
}

static void gather_points(const float *x, const float *y, int32_t count, graze_vec2 *points)
{
    int32_t i = 0;
    do
        points[i] = (graze_vec2){x[i], y[i]};
    while (++i < count);
}

static bool is_between(float a, float value, float b)
{
    return (a < value && value < b) || (b < value && value < a);
}

/* The same, but for those within a level or upright side. A piece of an outline may have hundreds, where its
 * neighbours join it. Returns how many it has kept. */
static int32_t gather_turning_points(const float *x, const float *y, int32_t count, graze_vec2 *points)
{
    int32_t kept = 0, i = 0, before = count - 1;
    do {
        int32_t after = next_vertex(i, count);
        bool is_within = y[before] == y[after]
                             ? y[i] == y[after] && is_between(x[before], x[i], x[after])
                             : x[i] == x[before] && x[i] == x[after] && is_between(y[before], y[i], y[after]);
        if (!is_within)
            points[kept++] = (graze_vec2){x[i], y[i]};
        before = i;
    } while (++i < count);
    return kept;
}

static void scatter_points(const graze_vec2 *points, int32_t count, float *x, float *y)
{
    for (int32_t i = 0; i < count; i++) {
        x[i] = points[i].x;
        y[i] = points[i].y;
    }
}

hull_fit graze_fit_hull(float *x, float *y, int32_t given)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES], fitted[GRAZE_MAX_POLYGON_VERTICES];
    const int32_t count = gather_turning_points(x, y, given, points);
    hull_fit fit = {0, 0, false, false};
    const graze_vec2 *corners = fitted;
    if (count < 3 || !drop_flat_vertices(points, count, fitted, &fit)) {
        bool is_hull = count < 3 || graze_is_strictly_convex(points, count);
        fit = (hull_fit){graze_take_hull(points, count), 0, false, !is_hull};
        corners = points;
    }
    fit.is_renumbered |= fit.count < given;
    fit.is_tiny = has_tiny_edge(corners, fit.count);
    scatter_points(corners, fit.count + fit.extra_count, x, y);
    return fit;
}

void graze_take_exact_hull(const piece *p, piece_storage *storage, piece *out)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    gather_points(p->x, p->y, p->count + p->extra_count, points);
    *out = *p;
    out->x = storage->x;
    out->y = storage->y;
    out->count = graze_hull_in_place(points, p->count + p->extra_count);
    out->extra_count = 0;
    scatter_points(points, out->count, storage->x, storage->y);
}
