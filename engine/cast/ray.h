/* A ray through a grid of shapes, all in one kernel.
 *
 * It is a filter for the whole cast. It answers where the first hit is beyond doubt and no rule but the body's filter
 * has a say, and then with the bits of any other cast. A ray that grazes, ties, starts inside or meets a one-way body
 * is left to those.
 */
#ifndef GRAZE_RAY_H
#define GRAZE_RAY_H

#include "cast/disc.h"
#include "cast/query_filter.h"

/* Of a tile or a usual piece. Past 1/4 a ray could be over more than three tiles of a strip. One that rounds by more is
 * better taken up again in double, where it comes near. */
#define WIDEST_LOCAL_MARGIN 0.2f

/* A leg that finds so many bodies is left to the search that has room for any number. */
enum { CROWDED_LEG = FRACTION_TAGS - MAX_LANES };

typedef struct ray_search {
    const grid *grid;
    const shape_columns *shapes;
    const collision_filter *filters;
    const body_filter *filter;
    disc_path path;
    bool takes_any; /* hit, and not the first */
    /* The answer. The rest is set only if the impact was found. */
    impact impact;
    uint32_t slot;
    piece_id piece;
} ray_search;

/* False if it has no answer. */
typedef bool ray_kernel(ray_search *search);

DECLARE_KERNEL(ray_kernel, graze_ray_impact);

#endif
