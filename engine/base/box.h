/* Axis-aligned boxes in float32. */
#ifndef GRAZE_BOX_H
#define GRAZE_BOX_H

#include "base/number.h"

/* It meets nothing, and changes no union. */
#define EMPTY_BOX ((graze_aabb){{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}})

static inline float point_magnitude(graze_vec2 v)
{
    return max_float(fabsf(v.x), fabsf(v.y));
}

static inline graze_aabb box_at(graze_vec2 point)
{
    return (graze_aabb){point, point};
}

static inline graze_aabb box_union(graze_aabb a, graze_aabb b)
{
    return (graze_aabb){{min_float(a.min.x, b.min.x), min_float(a.min.y, b.min.y)},
                        {max_float(a.max.x, b.max.x), max_float(a.max.y, b.max.y)}};
}

static inline graze_aabb box_intersection(graze_aabb a, graze_aabb b)
{
    return (graze_aabb){{max_float(a.min.x, b.min.x), max_float(a.min.y, b.min.y)},
                        {min_float(a.max.x, b.max.x), min_float(a.max.y, b.max.y)}};
}

/* Rounding is monotone, so boxes grown this way still meet whenever the exact ones do. */
static inline graze_aabb box_grow(graze_aabb box, float margin)
{
    return (graze_aabb){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

static inline graze_aabb box_around(const graze_vec2 *points, int32_t count)
{
    graze_aabb box = box_at(points[0]);
    for (int32_t i = 1; i < count; i++)
        box = box_union(box, box_at(points[i]));
    return box;
}

static inline bool box_meets(graze_aabb a, graze_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_holds(graze_aabb outer, graze_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

static inline graze_vec2 box_nearest_point(graze_aabb box, graze_vec2 to)
{
    return (graze_vec2){min_float(max_float(to.x, box.min.x), box.max.x),
                        min_float(max_float(to.y, box.min.y), box.max.y)};
}

static inline float box_magnitude(graze_aabb box)
{
    return max_float(point_magnitude(box.min), point_magnitude(box.max));
}

#endif
