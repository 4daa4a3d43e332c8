/* Where to look for the pieces of a composite, in its local space. It is always a little too large. */
#ifndef GRAZE_VOLUME_H
#define GRAZE_VOLUME_H

#include "math/slab.h"
#include "shapes/piece.h"

/* The points with normal . point <= height. */
typedef struct half_plane {
    vec normal;
    double height;
} half_plane;

enum { MAX_PLANES = 68 };

/* Returns false to stop. */
typedef bool id_visitor(void *context, piece_id id);
/* Whether anything that matters may lie in a local box. */
typedef bool box_test(void *context, graze_aabb box);

typedef struct search_volume {
    box_path path;
    const double *limit;
    bool moves;
    /* A large shape is far smaller than its box, if it is long and slanted, or round. These trim the box. */
    int32_t plane_count;
    const half_plane *planes;
    box_test *may_enter; /* asked of boxes around many pieces; or NULL */
    id_visitor *visit;
    void *context; /* for both */
} search_volume;

/* Where to look for the nearest pieces. */
typedef struct nearest_volume {
    vec low, high;       /* a local box */
    vec scale;           /* world lengths of the local axes, rounded down */
    const double *range; /* a world distance from the box; a visitor may lower it */
    box_test *may_enter;
    id_visitor *visit;
    void *context;
} nearest_volume;

static inline bool planes_exclude(const search_volume *volume, graze_aabb box)
{
    for (int32_t i = 0; i < volume->plane_count; i++) {
        const half_plane *p = &volume->planes[i];
        vec innermost = {p->normal.x > 0 ? box.min.x : box.max.x, p->normal.y > 0 ? box.min.y : box.max.y};
        if (vec_dot(p->normal, innermost) > p->height)
            return true;
    }
    return false;
}

/* The square of a world distance that is no more than the one to a local box. */
static inline double nearest_squared(const nearest_volume *volume, vec low, vec high)
{
    double x = max_double(max_double(low.x - volume->high.x, volume->low.x - high.x), 0) * volume->scale.x;
    double y = max_double(max_double(low.y - volume->high.y, volume->low.y - high.y), 0) * volume->scale.y;
    return x * x + y * y;
}

static inline bool nearest_reaches(const nearest_volume *volume, double squared)
{
    return squared <= *volume->range * *volume->range;
}

#endif
