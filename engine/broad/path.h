/* A box on a straight path through a grid, in double, and always a little too large. */
#ifndef GRAZE_PATH_H
#define GRAZE_PATH_H

#include "broad/grid.h"

/* Each pair is x and y. */
typedef struct grid_path {
    double low[2], high[2]; /* the box at fraction 0 */
    double step[2], inverse[2];
} grid_path;

/* Fractions; there are none if from is above to. */
typedef struct path_part {
    double from, to;
} path_part;

/* A step too small to invert is well within the least margin. */
static inline double inverse_step(float step)
{
    return fabsf(step) > 1e-30f ? 1.0 / step : step < 0 ? -1e30 : 1e30;
}

static inline void path_grow(grid_path *path, double margin)
{
    for (int axis = 0; axis < 2; axis++)
        path->low[axis] -= margin, path->high[axis] += margin;
}

static inline double box_size_bound(graze_aabb box)
{
    return max_float(max_float(fabsf(box.min.x), fabsf(box.max.x)), max_float(fabsf(box.min.y), fabsf(box.max.y)));
}

/* A box that is not a point has been rounded itself. The rest of the margin is for double's own errors. */
static inline grid_path path_of(graze_aabb box, graze_vec2 step)
{
    grid_path path = {
        {box.min.x, box.min.y}, {box.max.x, box.max.y}, {step.x, step.y}, {inverse_step(step.x), inverse_step(step.y)}};
    bool is_point = box.min.x == box.max.x && box.min.y == box.max.y;
    path_grow(&path, box_size_bound(box) * (is_point ? 0x1p-40 : 0x1p-22) + 1e-20);
    return path;
}

static inline path_part path_clip(const grid_path *path, path_part part, int axis, double low, double high)
{
    double first = (low - path->high[axis]) * path->inverse[axis],
           second = (high - path->low[axis]) * path->inverse[axis];
    return (path_part){max_double(part.from, min_double(first, second)),
                       min_double(part.to, max_double(first, second))};
}

/* Finds the part that is within `bounds`, after growing the path by all that float32 can round by there: the
 * entries' boxes, their cells, and the tests on them. */
static inline bool path_enter(grid_path *path, graze_aabb bounds, double limit, path_part *part)
{
    if (bounds.min.x > bounds.max.x)
        return false;
    double own = (path->high[0] - path->low[0]) + (path->high[1] - path->low[1]);
    path_grow(path, (box_size_bound(bounds) + own) * 0x1p-19);
    *part = path_clip(path, path_clip(path, (path_part){0, limit}, 0, bounds.min.x, bounds.max.x), 1, bounds.min.y,
                      bounds.max.y);
    return part->from <= part->to;
}

/* Around where the box is between two fractions. */
static inline graze_aabb path_box(const grid_path *path, double from, double to)
{
    double x[2] = {from * path->step[0], to * path->step[0]}, y[2] = {from * path->step[1], to * path->step[1]};
    return (graze_aabb){
        {(float)(path->low[0] + min_double(x[0], x[1])), (float)(path->low[1] + min_double(y[0], y[1]))},
        {(float)(path->high[0] + max_double(x[0], x[1])), (float)(path->high[1] + max_double(y[0], y[1]))}};
}

/* An entry lies within its own row and the next. The outermost rows hold everything beyond them too. */
static inline path_part path_in_row(const grid_path *path, path_part part, int32_t row, double height)
{
    return fabs((double)row) < GRID_CELL_LIMIT - 2.0 ? path_clip(path, part, 1, row * height, (row + 2) * height)
                                                     : part;
}

/* Narrows the columns of `within` to those near a part of the path. */
static inline cell_range path_columns(const grid_path *path, const grid_level *level, path_part part, cell_range within)
{
    graze_aabb box = path_box(path, part.from, part.to);
    within.min_x = max_int(within.min_x, grid_cell(box.min.x, level->scale.x) - 1);
    within.max_x = min_int(within.max_x, grid_cell(box.max.x, level->scale.x));
    return within;
}

#endif
