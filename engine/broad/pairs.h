/* The pairs of a grid's entries whose boxes meet. */
#ifndef GRAZE_PAIRS_H
#define GRAZE_PAIRS_H

#include "base/slot_pair.h"
#include "broad/grid.h"

enum {
    PAIR_SLICE = 256,          /* that a stream collects before it hands them on */
    QUERY_BLOCK = 256,         /* queries whose cells are worked out together */
    SHORT_RUN = 16,            /* of a row's entries; a longer one takes a way that has more to set up */
    PACK_STEP = 4 * MAX_LANES, /* lists are packed four vectors at a time */
    QUERY_ROWS = 4             /* a query with more takes a slower way */
};

typedef struct pair_stream pair_stream;

enum { STREAM_ROOM = PAIR_SLICE + QUERY_BLOCK + MAX_LANES };

struct pair_stream {
    uint32_t first[STREAM_ROOM], second[STREAM_ROOM]; /* items */
    const collision_filter *filters;                  /* by item; NULL unless these pairs must be tested by them */
    slot_pair *pairs; /* room for STREAM_ROOM, each with its lower item first; `take` may move it */
    bool (*take)(pair_stream *stream, int32_t count); /* false: stop */
    void *context;
};

/* Each entry of one level looks for partners in another, or among the later entries of its own. */
typedef struct pair_search {
    uint8_t query_level, target_level;
    int32_t end; /* how many queries this search and those before it have */
} pair_search;

typedef struct pair_plan {
    const grid *grid;
    const collision_filter *filters;
    int32_t count, query_count;
    pair_search searches[GRID_BUILD_LEVELS * (2 * GRID_MAX_LEVELS - GRID_BUILD_LEVELS + 1) / 2];
} pair_plan;

/* Streams the pairs of a range of one level's entries with those of `level`, each once. False if it was stopped. */
typedef bool pair_kernel(const grid *g, const grid_level *level, index_range queries, pair_stream *out);
DECLARE_KERNEL(pair_kernel, graze_grid_pairs);

/* Plans the pairs that have an entry in the last build, whose levels start at `first_level`. */
void graze_grid_plan_pairs(pair_plan *plan, const grid *g, const collision_filter *filters, int32_t first_level);
/* Streams the pairs of a range of the plan's queries. */
bool graze_grid_find_pairs(const pair_plan *plan, index_range queries, pair_kernel *search, pair_stream *out);

/* The first of a level's exclusive runs that ends after an entry. */
static inline int32_t first_run_past(const grid *g, const grid_level *level, int32_t entry)
{
    index_range left = level->runs;
    while (left.begin < left.end) {
        int32_t middle = (left.begin + left.end) / 2;
        if (g->runs[middle].entries.end > entry)
            left.end = middle;
        else
            left.begin = middle + 1;
    }
    return left.begin;
}

#endif
