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

/* The columns near a path in each row, as two straight lines. */
typedef struct path_band {
    double low, high, slope;
} path_band;

/* An entry lies within its own row and the next, and starts at most one column early. */
static inline path_band path_band_of(const grid_path *path, const grid_level *level)
{
    double height = 1.0 / level->scale.y, lean = path->inverse[1] * path->step[0] * level->scale.x;
    double first = -path->high[1] * lean, second = (2 * height - path->low[1]) * lean;
    return (path_band){path->low[0] * level->scale.x + min_double(first, second) - 1,
                       path->high[0] * level->scale.x + max_double(first, second), height * lean};
}

/* Past `within`, it gives a column at its edge. */
static inline int32_t band_column(double column, cell_range within)
{
    return within.min_x + (int32_t)clamp_double(column - within.min_x, 0, within.max_x - within.min_x);
}

/* The outermost cells hold everything beyond them too, so they are on no straight line. */
static inline bool cells_reach_limit(cell_range cells)
{
    return max_int(max_int(-cells.min_x, -cells.min_y), max_int(cells.max_x, cells.max_y)) >=
           (int32_t)GRID_CELL_LIMIT - 2;
}

#endif
