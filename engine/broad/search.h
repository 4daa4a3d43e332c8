/* Searching the levels of a grid. Each entry is visited at most once, and false means that the visitor stopped it. */
#ifndef GRAZE_BROAD_SEARCH_H
#define GRAZE_BROAD_SEARCH_H

#include "broad/grid.h"
#include "math/float_path.h"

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

/* Some of a grid's levels, by their numbers. */
typedef struct level_list {
    const grid *grid;
    int32_t count;
    uint8_t levels[GRID_MAX_LEVELS];
} level_list;

/* Returns false to stop. */
typedef bool item_visitor(void *context, uint32_t item);

/* Visits what a box meets on its path up to its limit, and perhaps a little more, roughly in order. The visitor may
 * lower the limit. */
typedef bool sweep_kernel(const level_list *levels, const swept_box *where, item_visitor *visit, void *context);

enum { BLOCK_PATHS = 32, BLOCK_FINDS = 384, FIND_PATH_SHIFT = 24 };

/* The most cells of a path in a block. Past these, legs would spare most of a slanted one's. A row is no wider than the
 * smallest table. */
enum { BLOCK_COLUMNS = 16, BLOCK_ROWS = 12 };
enum { RUNS_AHEAD = 8 }; /* that are fetched before they are tested */

/* Discs on short paths, which are searched for together. */
typedef struct path_block {
    float x[BLOCK_PATHS], y[BLOCK_PATHS], radius[BLOCK_PATHS], step_x[BLOCK_PATHS], step_y[BLOCK_PATHS];
} path_block;

typedef struct block_finds {
    uint32_t given_up; /* a bit for each path that is too long, or meets too much: its finds are not all there */
    int32_t count;
    uint32_t pairs[BLOCK_FINDS + MAX_LANES]; /* an item, with its path's place above it */
} block_finds;

/* Adds what the paths meet, but for those that are given up already. All of the block's arrays are filled. */
typedef void block_kernel(const level_list *levels, const path_block *block, block_finds *finds);

DECLARE_KERNEL(overlap_kernel, graze_grid_overlap);
DECLARE_KERNEL(sweep_kernel, graze_grid_sweep);
DECLARE_KERNEL(block_kernel, graze_grid_sweep_block);

/* Visits what is within *range of a box, and perhaps a little more, roughly nearest first. The visitor may lower the
 * range. */
bool graze_grid_nearest(const level_search *search, overlap_kernel *overlap, graze_aabb box, const double *range);

/* A place that is asked about, as far as it can be told from a convex item's box whether the two meet. */
typedef enum region_kind {
    REGION_BOUNDS, /* the box alone counts */
    REGION_BOX,
    REGION_DISC,
    REGION_OTHER /* nothing can be told */
} region_kind;

typedef struct grid_region {
    region_kind kind;
    graze_aabb box;
    /* Of a disc: the squares of its radius, less and more than rounding. */
    graze_vec2 center;
    float inner, outer;
} grid_region;

/* For a region whose box is set. */
static inline void region_set_disc(grid_region *region, graze_vec2 center, float radius)
{
    float slack = box_magnitude(region->box) * REGION_PLACE_ERROR + radius * REGION_RADIUS_ERROR + LEAST_DISC_GAP;
    region->center = center;
    region->inner = max_float(radius - slack, 0) * max_float(radius - slack, 0);
    region->outer = (radius + slack) * (radius + slack);
}

enum { REGION_FINDS = 64 };

/* The items that must meet a region if they are convex, and those that may. */
typedef struct region_finds {
    int32_t sure_count, unsure_count;
    uint32_t sure[REGION_FINDS + MAX_LANES], unsure[REGION_FINDS + MAX_LANES];
    void (*take)(struct region_finds *finds); /* empties both, once they hold REGION_FINDS together */
} region_finds;

/* Adds those of one level. */
typedef void region_kernel(const grid *g, const grid_level *level, const grid_region *region, region_finds *finds);
/* Writes how many of some different items are below each. Both arrays have MAX_LANES spare items. */
typedef void rank_kernel(uint32_t *items, int32_t count, uint32_t *ranks);

DECLARE_KERNEL(region_kernel, graze_grid_region);
DECLARE_KERNEL(rank_kernel, graze_rank_items);

#endif
