/* The broad phase: boxes in, pairs of proxy keys out.
 *
 * A grid is a few levels, each a uniform grid with its own cell size. A box is filed once, under the cell
 * of its min corner, in the first level where its max corner is at most one cell further on. Entries are
 * sorted by cell into flat columns, so a stretch of one row is one run of them.
 *
 * The map from a coordinate to its cell is monotone in float32, and everything is stated in terms of that
 * map, so no rounding can lose a pair. A level that is too sparse for a table of all its cells wraps them
 * around a smaller one.
 */
#ifndef GRAZE_GRID_H
#define GRAZE_GRID_H

#include "base/array.h"
#include "base/jobs.h"
#include "simd/backend.h"

enum {
    GRID_MAX_LEVELS = 20,
    GRID_LIST_SIZE = 32, /* so few boxes get one cell */
    GRID_PATCH_SIDE = 16,
    GRID_FINDS = 32 /* that a search collects before it visits them */
};

#define GRID_CELL_LIMIT 0x1p29f
#define GRID_EMPTY_BOX ((graze_aabb){{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}})

/* Ends included. */
typedef struct cell_range {
    int32_t min_x, min_y, max_x, max_y;
} cell_range;

/* A part of a level, and the box around its entries. */
typedef struct grid_patch {
    cell_range cells;
    graze_aabb bounds;
} grid_patch;

typedef struct grid_level {
    int32_t first, count; /* its entries */
    graze_vec2 scale;     /* cells a unit; zero: it is one cell */
    grid_patch whole;
    /* A cell's key is ((y - min_y) * stride + x - min_x) & mask, and its entries start at
     * starts[table + key]. The mask is all ones unless the level wraps. */
    uint32_t stride, mask;
    int32_t table, key_count;
    int32_t first_patch, patch_count; /* where a level that wraps has anything, so that a search can skip the rest */
} grid_level;

typedef struct grid {
    float *min_x, *min_y, *max_x, *max_y;
    uint32_t *proxies;
    uint32_t *starts;
    grid_patch *patches;
    int32_t count, level_count;
    grid_level levels[GRID_MAX_LEVELS];
} grid;

static inline int32_t grid_cell(float coordinate, float scale)
{
    float scaled = min_float(max_float(coordinate * scale, -GRID_CELL_LIMIT), GRID_CELL_LIMIT);
    return (int32_t)scaled - ((float)(int32_t)scaled > scaled);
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

/* The cells of `within` whose entries may meet a box. The range may be empty. */
static inline cell_range level_cells_near(const grid_level *level, graze_aabb box, cell_range within)
{
    return (cell_range){max_int(grid_cell(box.min.x, level->scale.x) - 1, within.min_x),
                        max_int(grid_cell(box.min.y, level->scale.y) - 1, within.min_y),
                        min_int(grid_cell(box.max.x, level->scale.x), within.max_x),
                        min_int(grid_cell(box.max.y, level->scale.y), within.max_y)};
}

static inline graze_aabb grid_box(const grid *g, int32_t entry)
{
    return (graze_aabb){{g->min_x[entry], g->min_y[entry]}, {g->max_x[entry], g->max_y[entry]}};
}

/* GRID_EMPTY_BOX takes an entry out. Any other box must stay within its cells. */
static inline void grid_set_box(grid *g, int32_t entry, graze_aabb box)
{
    g->min_x[entry] = box.min.x, g->min_y[entry] = box.min.y;
    g->max_x[entry] = box.max.x, g->max_y[entry] = box.max.y;
}

static inline graze_aabb grid_union(graze_aabb a, graze_aabb b)
{
    return (graze_aabb){{min_float(a.min.x, b.min.x), min_float(a.min.y, b.min.y)},
                        {max_float(a.max.x, b.max.x), max_float(a.max.y, b.max.y)}};
}

/* ---- Building. With the room reserved, nothing allocates or fails. ---- */

typedef struct grid_scratch {
    uint32_t *x, *y, *rest;
} grid_scratch;

typedef struct grid_input {
    const graze_aabb *boxes; /* by item */
    const uint32_t *proxies; /* by item: what searches report */
    uint32_t *items;         /* those to file, with MAX_LANES spare */
    int32_t count;
    float cell_size; /* of the first level, and the least of the others; 0: chosen from the boxes */
} grid_input;

/* One level on its way. */
typedef struct level_work {
    grid *grid;
    grid_level *level;
    grid_input input; /* the items that no level has taken yet */
    uint32_t *x, *y;  /* by place in the input: first its cell, then its key and its rank in that cell */
} level_work;

#define GRID_MISFIT 0x80000000u /* in place of a cell's x */

/* The boxes that fit a level. */
typedef struct level_extent {
    graze_aabb bounds, corners; /* around them, and around their min corners */
    int32_t count;
} level_extent;

/* Finds the cells of a range of the input. */
typedef level_extent locate_kernel(const level_work *work, index_range range);
/* Turns cells into keys. A misfit gets the level's key_count. */
typedef void key_kernel(const level_work *work, index_range range);
/* Turns counts into starts, from `first` on. */
typedef void starts_kernel(uint32_t *counts, int32_t count, uint32_t first);
/* Turns a range of entries from items into proxy keys, and fetches their boxes. */
typedef void fill_kernel(const level_work *work, index_range range);

typedef struct build_kernels {
    locate_kernel *locate;
    key_kernel *key;
    starts_kernel *starts;
    fill_kernel *fill;
} build_kernels;

DECLARE_KERNEL(locate_kernel, graze_grid_locate);
DECLARE_KERNEL(key_kernel, graze_grid_key);
DECLARE_KERNEL(starts_kernel, graze_grid_starts);
DECLARE_KERNEL(fill_kernel, graze_grid_fill);

graze_status graze_grid_reserve(grid *g, memory *heap, int32_t count);
graze_status graze_grid_reserve_scratch(grid_scratch *scratch, memory *heap, int32_t count);
void graze_grid_release(grid *g, memory *heap);
void graze_grid_release_scratch(grid_scratch *scratch, memory *heap);
/* `to` has room. */
void graze_grid_copy(grid *to, const grid *from);

/* The result depends on the input alone: not on the kernels, the threads or what the grid held before. */
void graze_grid_build(grid *g, const grid_input *input, const grid_scratch *scratch, const build_kernels *kernels,
                      const job_system *jobs);

/* Sets an entry of a grid that is kept as one unsorted list. `entry` may be the count, to add one. */
void graze_grid_list_put(grid *list, int32_t entry, uint32_t proxy, graze_aabb box);
void graze_grid_clear(grid *g);
/* For a grid that is being filled. */
void graze_grid_set_count(grid *g, int32_t count);

/* ---- Pairs. ---- */

enum {
    PAIR_SLICE = 128,
    QUERY_BLOCK = 128, /* query proxies whose cells are worked out together */
    QUERY_ROWS = 3     /* a query proxy with more takes a slower way */
};

/* Takes pairs PAIR_SLICE at a time, whatever the width of the lanes. */
typedef struct pair_stream {
    uint32_t first[PAIR_SLICE + 3 * MAX_LANES], second[PAIR_SLICE + 3 * MAX_LANES];
    int32_t count;
    bool (*take)(void *context, uint32_t *first, uint32_t *second, int32_t count); /* false: stop */
    void *context;
} pair_stream;

/* Each entry of one level looks for partners in another, or among the later entries of its own. */
typedef struct pair_search {
    const grid *queries, *targets;
    uint8_t query_level, target_level;
    int32_t end; /* how many query proxies this join and those before it have */
} pair_search;

typedef struct pair_plan {
    int32_t count;
    pair_search searches[GRID_MAX_LEVELS * (GRID_MAX_LEVELS + 1) / 2 + GRID_MAX_LEVELS * GRID_MAX_LEVELS];
} pair_plan;

/* Streams the pairs of a range of the query proxies' entries, each once. False if the stream stopped it. */
typedef bool pair_kernel(const pair_search *search, index_range entries, pair_stream *out);
DECLARE_KERNEL(pair_kernel, graze_grid_pairs);

/* Plans the pairs within `moving`, and between it and `still`. Returns how many query proxies there are. */
int32_t graze_grid_plan_pairs(pair_plan *plan, const grid *moving, const grid *still);
/* Streams all pairs of a range of the plan's query proxies, to the last one. */
bool graze_grid_find_pairs(const pair_plan *plan, index_range queries, pair_kernel *search, pair_stream *out);

/* ---- Searches. They visit each entry at most once, and return false if the visitor stopped them. ---- */

typedef bool entry_visitor(void *context, uint32_t proxy, graze_aabb box);

typedef bool overlap_kernel(const grid *g, const graze_aabb *box, entry_visitor *visit, void *context);
/* Visits what `box` meets on its way up to *limit of the translation, and perhaps a little more, roughly in
 * order. The visitor may lower the limit. */
typedef bool sweep_kernel(const grid *g, const graze_aabb *box, graze_vec2 translation, const double *limit,
                          entry_visitor *visit, void *context);

DECLARE_KERNEL(overlap_kernel, graze_grid_overlap);
DECLARE_KERNEL(sweep_kernel, graze_grid_sweep);

/* Visits the cells that have entries filed under them. A cell of a level that wraps may come more than once. */
typedef void cell_visitor(void *context, int32_t level, graze_aabb cell);
void graze_grid_visit_cells(const grid *g, cell_visitor *visit, void *context);

#endif
