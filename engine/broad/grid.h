/* The broad phase: the boxes of numbered items, filed in uniform grids.
 *
 * A grid is a stack of levels, each a uniform grid with its own cell size. A box is filed once, under the cell of its
 * min corner, in the first level where its max corner is at most one cell further on. Entries are sorted by cell into
 * flat columns, so a stretch of one row is one run of them.
 *
 * The map from a coordinate to its cell is monotone in float32, and everything is stated in terms of that map, so no
 * rounding can lose a pair. A level that is too sparse for a table of all its cells wraps them around a smaller one.
 */
#ifndef GRAZE_GRID_H
#define GRAZE_GRID_H

#include "base/array.h"
#include "base/box.h"
#include "base/jobs.h"
#include "broad/filter.h"
#include "simd/backend.h"

enum {
    GRID_BUILD_LEVELS = 20, /* that one build may add */
    GRID_MAX_LEVELS = 4 * GRID_BUILD_LEVELS,
    GRID_LIST_SIZE = 32,    /* so few boxes get one cell */
    ENTRIES_A_PATCH = 8,    /* at least, on average */
    SHORTEST_EXCLUSIVE = 16 /* a shorter run is cheaper to test than to skip */
};

#define GRID_CELL_LIMIT 0x1p29f

/* Ends included. */
typedef struct cell_range {
    int32_t min_x, min_y, max_x, max_y;
} cell_range;

/* A part of a level, and the box around its entries. */
typedef struct grid_patch {
    cell_range cells;
    graze_aabb bounds;
} grid_patch;

/* Entries of one crowded cell that cannot meet each other. */
typedef struct exclusive_run {
    index_range entries;
    collision_filter filter;
} exclusive_run;

typedef struct grid_level {
    int32_t first, count; /* its entries */
    int32_t live;         /* those that are not struck out */
    graze_vec2 scale;     /* cells a unit; zero: it is one cell */
    grid_patch whole;
    /* A cell's key is ((y - min_y) * stride + x - min_x) & mask, and its entries start at starts[table + key]. The
     * mask is all ones unless the level wraps. */
    uint32_t stride, mask;
    int32_t table, key_count;
    index_range patches; /* where a level that wraps has anything, so that a search can skip the rest */
    index_range runs;
    filter_summary filters;
} grid_level;

typedef struct grid {
    float *min_x, *min_y, *max_x, *max_y;
    uint32_t *items;
    uint32_t *starts;
    grid_patch *patches;
    exclusive_run *runs;
    grid_level *levels;
    int32_t count;
} grid;

static inline int32_t grid_cell(float coordinate, float scale)
{
    float scaled = min_float(max_float(coordinate * scale, -GRID_CELL_LIMIT), GRID_CELL_LIMIT);
    return (int32_t)scaled - ((float)(int32_t)scaled > scaled);
}

static inline bool cells_are_empty(cell_range cells)
{
    return cells.min_x > cells.max_x || cells.min_y > cells.max_y;
}

static inline bool level_wraps(const grid_level *level)
{
    return level->mask != UINT32_MAX;
}

static inline uint32_t level_key(const grid_level *level, int32_t x, int32_t y)
{
    return ((uint32_t)(y - level->whole.cells.min_y) * level->stride + (uint32_t)(x - level->whole.cells.min_x)) &
           level->mask;
}

static inline index_range level_entries(const grid_level *level)
{
    return (index_range){level->first, level->first + level->count};
}

/* The cells of `within` whose entries may meet a box. The range may be empty. */
static inline cell_range level_cells_near(const grid_level *level, graze_aabb box, cell_range within)
{
    return (cell_range){max_int(grid_cell(box.min.x, level->scale.x) - 1, within.min_x),
                        max_int(grid_cell(box.min.y, level->scale.y) - 1, within.min_y),
                        min_int(grid_cell(box.max.x, level->scale.x), within.max_x),
                        min_int(grid_cell(box.max.y, level->scale.y), within.max_y)};
}

/* They hold each of its entries once. */
static inline const grid_patch *level_patches(const grid *g, const grid_level *level, int32_t *count)
{
    *count = level_wraps(level) ? level->patches.end - level->patches.begin : 1;
    return level_wraps(level) ? g->patches + level->patches.begin : &level->whole;
}

static inline graze_aabb grid_box(const grid *g, int32_t entry)
{
    return (graze_aabb){{g->min_x[entry], g->min_y[entry]}, {g->max_x[entry], g->max_y[entry]}};
}

static inline void grid_set_box(grid *g, int32_t entry, graze_aabb box)
{
    g->min_x[entry] = box.min.x;
    g->min_y[entry] = box.min.y;
    g->max_x[entry] = box.max.x;
    g->max_y[entry] = box.max.y;
}

static inline bool grid_is_live(const grid *g, int32_t entry)
{
    return g->min_x[entry] <= g->max_x[entry];
}

/* With the room reserved, nothing that is done to a grid allocates or fails. */
graze_status graze_grid_reserve(grid *g, memory *heap, int32_t count, int32_t level_count);
void graze_grid_release(grid *g, memory *heap);
/* Keeps the first so many levels. */
void graze_grid_truncate(grid *g, int32_t level_count);
/* Ends the entries, for lanes that read past the last. */
void graze_grid_set_count(grid *g, int32_t count);

/* Takes a live entry out of all searches. */
void graze_grid_strike(grid *g, int32_t entry);
/* Gives a live entry a new box and filter, unless that belongs to another cell. */
bool graze_grid_try_move(grid *g, int32_t entry, graze_aabb box, const collision_filter *filter);
/* Adds an entry to the top level, which is one cell, or else to a new such level. */
void graze_grid_append(grid *g, bool starts_level, uint32_t item, graze_aabb box, const collision_filter *filter);

/* Visits the cells that have entries filed under them. A cell of a level that wraps may come more than once. */
typedef void cell_visitor(void *context, int32_t level, graze_aabb cell);
void graze_grid_visit_cells(const grid *g, cell_visitor *visit, void *context);

#endif
