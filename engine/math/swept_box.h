/* Where to look for pieces or bodies: a box, swept along a translation. */
#ifndef GRAZE_SWEPT_BOX_H
#define GRAZE_SWEPT_BOX_H

#include "math/transform.h"

typedef struct swept_box {
    graze_aabb box;
    graze_vec2 translation;
    double limit; /* the fraction to look up to; a visitor may lower it on the way */
} swept_box;

static inline swept_box swept_box_at(graze_aabb box)
{
    return (swept_box){box, {0, 0}, 1};
}

/* A swept box in a shape's local space, grown to cover all rounding. */
typedef struct local_swept_box {
    vec center, half_size, translation;
    const double *limit;
} local_swept_box;

typedef struct interval {
    double from, to;
} interval;

static inline interval clip_to_slab(interval during, double start, double step, double low, double high)
{
    if (step == 0)
        return start >= low && start <= high ? during : (interval){1, 0};
    double first = (low - start) / step, second = (high - start) / step;
    return (interval){max_double(during.from, min_double(first, second)),
                      min_double(during.to, max_double(first, second))};
}

/* The fractions at which the swept box meets a local box: from is above to if there are none. */
static inline interval swept_box_crossing(const local_swept_box *p, vec min, vec max)
{
    interval during = clip_to_slab((interval){0, *p->limit}, p->center.x, p->translation.x, min.x - p->half_size.x,
                                   max.x + p->half_size.x);
    return clip_to_slab(during, p->center.y, p->translation.y, min.y - p->half_size.y, max.y + p->half_size.y);
}

/* Returns false to stop. */
typedef bool index_visitor(void *context, int32_t index);

#endif
