/* Exact convex hulls. */
#include "base/sort.h"
#include "math/exact.h"
#include "shapes/polygon.h"

static void swap_points(graze_vec2 *a, graze_vec2 *b)
{
    graze_vec2 held = *a;
    *a = *b;
    *b = held;
}

void graze_reverse_points(graze_vec2 *points, int32_t count)
{
    for (int32_t i = 0; i < count / 2; i++)
        swap_points(&points[i], &points[count - 1 - i]);
}

bool graze_is_strictly_convex(const graze_vec2 *points, int32_t count)
{
    /* A star turns one way too, but has more than one leftmost corner. */
    int32_t leftmost = 0;
    graze_vec2 before = points[count - 2], at = points[count - 1];
    for (int32_t i = 0; i < count; before = at, at = points[i++]) {
        if (orient(before, at, points[i]) <= 0)
            return false;
        leftmost += point_before(at, before) && point_before(at, points[i]);
    }
    return leftmost == 1;
}

static bool hull_point_before(const void *a, const void *b)
{
    return point_before(*(const graze_vec2 *)a, *(const graze_vec2 *)b);
}

/* Orders the points into a simple polygon, lower chain first, and then drops each that does not turn left. */
int32_t graze_hull_in_place(graze_vec2 *points, int32_t count)
{
    graze_vec2 first = points[0], last = points[0];
    for (int32_t i = 1; i < count; i++) {
        first = point_before(points[i], first) ? points[i] : first;
        last = point_before(last, points[i]) ? points[i] : last;
    }
    int32_t lower = 0;
    for (int32_t i = 0; i < count; i++)
        if (orient(first, last, points[i]) <= 0)
            swap_points(&points[lower++], &points[i]);
    graze_sort(points, lower, sizeof *points, hull_point_before);
    graze_sort(points + lower, count - lower, sizeof *points, hull_point_before);
    graze_reverse_points(points + lower, count - lower);

    int32_t kept = 1, fixed = 1;
    for (int32_t i = 1; i < count; i++) {
        while (kept > fixed && orient(points[kept - 2], points[kept - 1], points[i]) <= 0)
            kept--;
        if (!point_equal(points[kept - 1], points[i]))
            points[kept++] = points[i];
        if (i == lower - 1)
            fixed = kept;
    }
    while (kept > fixed && orient(points[kept - 2], points[kept - 1], first) <= 0)
        kept--;
    return kept;
}

graze_status graze_convex_hull(const graze_vec2 *points, int32_t count, graze_vec2 *out, int32_t *out_count)
{
    GRAZE_REQUIRE(points && out && out_count && count > 0);
    if (count > GRAZE_MAX_OUTLINE_POINTS)
        return GRAZE_ERROR_OUT_OF_RANGE;
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(check_point(points[i]));
    memmove(out, points, (size_t)count * sizeof *out);
    *out_count = graze_hull_in_place(out, count);
    return GRAZE_OK;
}

int32_t graze_take_hull(graze_vec2 *points, int32_t count)
{
    if (count <= 2)
        return point_equal(points[0], points[count - 1]) ? 1 : 2;
    return graze_is_strictly_convex(points, count) ? count : graze_hull_in_place(points, count);
}
