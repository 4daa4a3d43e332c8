/* A convex shape in local space: the hull of a few points, grown by a radius. */
#ifndef GRAZE_POLYGON_H
#define GRAZE_POLYGON_H

#include "math/transform.h"

#include <graze/shape.h>

/* The points turn from +x toward +y: 1 is a circle and 2 a capsule. Collinear and dented points stay, since rounding
 * may bring them out onto the hull in world space. */
typedef struct local_polygon {
    int32_t count;
    float radius;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
} local_polygon;

/* Checks a convex shape, and gives its local points and their graze_thickness. A compound is ARGUMENT. */
graze_status graze_polygon_from_shape(const graze_shape *shape, local_polygon *local, float *thickness);

/* No more than the least height of any triangle of three vertices in a row; or a segment's length. It is 0 unless
 * they are within the limits, and surely go once round, turning left at each. */
float graze_thickness(const graze_vec2 *points, int32_t count);

void graze_reverse_points(graze_vec2 *points, int32_t count);
/* Reorders the points so that the corners of their hull come first, and counts those. */
int32_t graze_hull_in_place(graze_vec2 *points, int32_t count);
/* The same, but points that are a hull already keep their order. */
int32_t graze_take_hull(graze_vec2 *points, int32_t count);
/* Whether 3 or more points go once round a convex polygon, turning left at each. */
bool graze_is_strictly_convex(const graze_vec2 *points, int32_t count);

/* Twice the signed area. */
static inline double doubled_area(const graze_vec2 *points, int32_t count)
{
    double sum = 0;
    for (int32_t i = 2; i < count; i++)
        sum += vec_cross(vec_between(points[0], points[i - 1]), vec_between(points[0], points[i]));
    return sum;
}

/* Whether a quad's four edges follow the axes. */
static inline bool quad_is_rect(graze_vec2 a, graze_vec2 b, graze_vec2 c, graze_vec2 d)
{
    return (a.x == d.x && b.x == c.x && a.y == b.y && c.y == d.y) ||
           (a.y == d.y && b.y == c.y && a.x == b.x && c.x == d.x);
}

static inline vec polygon_edge(const local_polygon *p, int32_t edge)
{
    return vec_between(p->points[edge], p->points[next_vertex(edge, p->count)]);
}

static inline extent polygon_extent(const local_polygon *p)
{
    return extent_of(box_around(p->points, p->count), p->radius);
}

/* The two ends may be one point. */
static inline void polygon_set_segment(local_polygon *p, graze_vec2 a, graze_vec2 b)
{
    p->count = point_equal(a, b) ? 1 : 2;
    p->radius = 0;
    p->points[0] = a;
    p->points[1] = b;
}

/* From `min` on. The box may be flat, or have its corners as a mirrored slot stores them. */
static inline void polygon_set_box(local_polygon *p, graze_aabb box)
{
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        polygon_set_segment(p, box.min, box.max);
        return;
    }
    p->count = 4;
    p->radius = 0;
    p->points[0] = box.min;
    p->points[1] = (graze_vec2){box.max.x, box.min.y};
    p->points[2] = box.max;
    p->points[3] = (graze_vec2){box.min.x, box.max.y};
}

#endif
