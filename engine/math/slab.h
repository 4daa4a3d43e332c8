/* The slab test: when a box on a straight path is within another box. slab_kernel.h has it in lanes. */
#ifndef GRAZE_SLAB_H
#define GRAZE_SLAB_H

#include "math/vector.h"

/* Where to look for pieces or bodies. */
typedef struct swept_box {
    graze_aabb box;
    graze_vec2 translation;
    double limit; /* the fraction to look up to; a visitor may lower it on the way */
    bool is_ray;  /* the box is an exact point, and no bounds in which a small radius may have been lost */
} swept_box;

static inline swept_box swept_box_along(graze_aabb box, graze_vec2 translation, double limit)
{
    return (swept_box){box, translation, limit, false};
}

static inline swept_box swept_box_at(graze_aabb box)
{
    return swept_box_along(box, (graze_vec2){0, 0}, 1);
}

/* Ends included; empty if from is above to. */
typedef struct interval {
    double from, to;
} interval;

static inline bool interval_is_empty(interval part)
{
    return part.from > part.to;
}

/* A swept box in double, and always a little too large. Each pair is x and y. */
typedef struct box_path {
    double low[2], high[2]; /* the box at fraction 0 */
    double step[2], inverse[2];
} box_path;

/* Every path is grown by this, which a step too small to invert is well within. */
#define PATH_LEAST_MARGIN 1e-20

/* Times the size of its coordinates, or of its step. Taking a path to a composite's space and clipping it there is
 * fewer than 32 roundings of 2^-53. Nothing overflows or underflows in double. */
#define DOUBLE_PATH_ERROR 0x1p-40

/* Times the size of its coordinates. Bounds have been rounded with their radius, and may have been grown twice since.
 * The fourth rounding covers DOUBLE_PATH_ERROR. */
#define SWEPT_BOX_ERROR (4.0 * FLOAT_ROUNDING)

/* Times the size of some bounds and of the box that enters them, which is all that the coordinates can be there. In
 * float32 this box and those inside cost 2 u. A test on a slab costs 5 u of the place, and 7 u of a travel that is
 * twice as long. */
#define ENTERED_PATH_ERROR (32.0 * FLOAT_ROUNDING)

/* A shorter step is taken to be this long, which PATH_LEAST_MARGIN covers. */
#define LEAST_DOUBLE_STEP 1e-30

static inline double inverse_step(double step)
{
    return 1 / copysign(max_double(fabs(step), LEAST_DOUBLE_STEP), step + 0.0);
}

static inline void path_grow(box_path *path, double margin)
{
    for (int axis = 0; axis < 2; axis++) {
        path->low[axis] -= margin;
        path->high[axis] += margin;
    }
}

static inline box_path path_between(vec low, vec high, vec step)
{
    return (box_path){{low.x, low.y}, {high.x, high.y}, {step.x, step.y}, {inverse_step(step.x), inverse_step(step.y)}};
}

static inline double swept_box_margin(const swept_box *where)
{
    return box_magnitude(where->box) * (where->is_ray ? DOUBLE_PATH_ERROR : SWEPT_BOX_ERROR) + PATH_LEAST_MARGIN;
}

static inline box_path path_of(const swept_box *where)
{
    box_path path = path_between(vec_of(where->box.min), vec_of(where->box.max), vec_of(where->translation));
    path_grow(&path, swept_box_margin(where));
    return path;
}

/* The part of `part` in which the path is between `low` and `high` on one axis. */
static inline interval path_clip(const box_path *path, interval part, int axis, double low, double high)
{
    double first = (low - path->high[axis]) * path->inverse[axis];
    double second = (high - path->low[axis]) * path->inverse[axis];
    return (interval){max_double(part.from, min_double(first, second)), min_double(part.to, max_double(first, second))};
}

static inline interval path_within(const box_path *path, graze_aabb box, double limit)
{
    return path_clip(path, path_clip(path, (interval){0, limit}, 0, box.min.x, box.max.x), 1, box.min.y, box.max.y);
}

/* Finds the part that is within `bounds`, after growing the path by all that float32 can round by there: the
 * boxes inside, and the tests on them. */
static inline bool path_enter(box_path *path, graze_aabb bounds, double limit, interval *part)
{
    if (bounds.min.x > bounds.max.x)
        return false;
    double own = (path->high[0] - path->low[0]) + (path->high[1] - path->low[1]);
    path_grow(path, (box_magnitude(bounds) + own) * ENTERED_PATH_ERROR);
    *part = path_within(path, bounds, limit);
    return !interval_is_empty(*part);
}

/* Where the box is on one axis, between two fractions. */
static inline interval path_span(const box_path *path, int axis, interval part)
{
    double first = part.from * path->step[axis], second = part.to * path->step[axis];
    return (interval){path->low[axis] + min_double(first, second), path->high[axis] + max_double(first, second)};
}

/* Around where the box is between two fractions. */
static inline graze_aabb path_box(const box_path *path, double from, double to)
{
    interval x = path_span(path, 0, (interval){from, to}), y = path_span(path, 1, (interval){from, to});
    return (graze_aabb){{(float)x.from, (float)y.from}, {(float)x.to, (float)y.to}};
}

#endif
