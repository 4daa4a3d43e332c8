/* Searching one level of a grid. Each entry is visited at most once, and false means that the visitor stopped it. */
#ifndef GRAZE_BROAD_SEARCH_H
#define GRAZE_BROAD_SEARCH_H

#include "broad/grid.h"
#include "math/slab.h"

enum { GRID_FINDS = 32 }; /* that a search collects before it visits them */

/* Returns false to stop. */
typedef bool entry_visitor(void *context, uint32_t item, graze_aabb box);

typedef struct level_search {
    const grid *grid;
    const grid_level *level;
    entry_visitor *visit;
    void *context;
} level_search;

/* Visits what a box meets, among the entries of the level's `whole` or of one of its patches. */
typedef bool overlap_kernel(const level_search *search, const grid_patch *patch, const graze_aabb *box);
/* Visits what a box meets on its path up to *limit, and perhaps a little more, roughly in order. The visitor may lower
 * the limit. */
typedef bool sweep_kernel(const level_search *search, const box_path *path, const double *limit);

DECLARE_KERNEL(overlap_kernel, graze_grid_overlap);
DECLARE_KERNEL(sweep_kernel, graze_grid_sweep);

/* Visits what is within *range of a box, and perhaps a little more, roughly nearest first. The visitor may lower the
 * range. */
bool graze_grid_nearest(const level_search *search, overlap_kernel *overlap, graze_aabb box, const double *range);

/* The columns near a path in each row, as two straight lines. */
typedef struct path_band {
    double low, high, slope;
} path_band;

/* An entry lies within its own row and the next, and starts at most one column early. */
static inline path_band path_band_of(const box_path *path, const grid_level *level)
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
