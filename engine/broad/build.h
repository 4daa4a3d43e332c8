/* Adding levels to a grid. */
#ifndef GRAZE_BUILD_H
#define GRAZE_BUILD_H

#include "broad/grid.h"
#include "math/vector.h"

/* What a grid knows of its items, by their numbers. */
typedef struct grid_source {
    const graze_aabb *boxes;
    const float *margins; /* NULL if all are 0 */
    const collision_filter *filters;
} grid_source;

static inline graze_aabb source_box(const grid_source *source, uint32_t item)
{
    return source->margins ? box_with_margin(source->boxes[item], source->margins[item]) : source->boxes[item];
}

/* Items that are filed together. */
typedef struct grid_layer {
    uint32_t *items; /* with MAX_LANES spare */
    int32_t count;
    filter_summary filters;
} grid_layer;

/* Each has a word for each item, and MAX_LANES more. */
typedef struct grid_scratch {
    uint32_t *x, *y, *rest;
} grid_scratch;

/* One level on its way. */
typedef struct level_work {
    grid *grid;
    grid_level *level;
    grid_source source;
    grid_layer left; /* the items that no level has taken yet */
    uint32_t *x, *y; /* by place among those: its cell, and then its key and its rank */
} level_work;

#define GRID_MISFIT 0x80000000u /* in place of a cell's x */

/* The boxes that fit a level. */
typedef struct level_extent {
    graze_aabb bounds, corners; /* around them, and around their min corners */
    int32_t count;
} level_extent;

/* Finds the cells of a range of the items. */
typedef level_extent locate_kernel(const level_work *work, index_range range);
/* Turns cells into keys. A misfit gets the level's key_count. */
typedef void key_kernel(const level_work *work, index_range range);
/* Turns counts into starts, from `first` on. Returns about how many pairs of entries share a count. */
typedef float starts_kernel(uint32_t *counts, int32_t count, uint32_t first);
/* Fetches the boxes of a range of entries. */
typedef void fill_kernel(const level_work *work, index_range range);

enum { MAX_PATCH_SIDE = 16 };

/* So many patches a side. The shifts take a cell, counted from the level's first, to its patch. */
typedef struct patch_layout {
    int32_t side, shift_x, shift_y;
} patch_layout;

/* Finds the box around the entries of each patch, row by row. */
typedef void patch_kernel(const grid *g, const grid_level *level, patch_layout layout, graze_aabb *bounds);

typedef struct build_kernels {
    locate_kernel *locate;
    key_kernel *key;
    starts_kernel *starts;
    fill_kernel *fill;
    patch_kernel *patches;
} build_kernels;

DECLARE_KERNEL(locate_kernel, graze_grid_locate);
DECLARE_KERNEL(key_kernel, graze_grid_key);
DECLARE_KERNEL(starts_kernel, graze_grid_starts);
DECLARE_KERNEL(fill_kernel, graze_grid_fill);
DECLARE_KERNEL(patch_kernel, graze_grid_patches);

/* The cells that a build chose, level by level. Sampling is a third of a small frame, so the next few builds of the
 * same items take these again. */
typedef struct cell_memory {
    struct chosen_cell {
        graze_vec2 size;
        int32_t item_count; /* that it was chosen for */
    } cells[GRID_BUILD_LEVELS];
} cell_memory;

typedef struct grid_builder {
    grid_source source;
    float cell_size; /* of a layer's first level, and the least of the others; 0: chosen from the boxes */
    grid_scratch scratch;
    const build_kernels *kernels;
    const job_system *jobs;
    cell_memory *memory; /* may be NULL */
} grid_builder;

graze_status graze_grid_reserve_scratch(grid_scratch *scratch, memory *heap, int32_t count);
void graze_grid_release_scratch(grid_scratch *scratch, memory *heap);

/* Adds at most GRID_BUILD_LEVELS levels, each with items of one layer. */
void graze_grid_build(grid *g, const grid_builder *builder, const grid_layer *layers, int32_t layer_count);

#endif
