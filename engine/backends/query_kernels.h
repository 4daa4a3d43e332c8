/* The kernels that only queries and casts use. */
#ifndef GRAZE_QUERY_KERNELS_H
#define GRAZE_QUERY_KERNELS_H

#include "broad/search.h"
#include "cast/ray.h"

typedef struct query_kernels {
    region_kernel *region;
    block_kernel *sweep_block;
    rank_kernel *rank;
    core_box_kernel *meets_box;
    core_disc_kernel *meets_disc;
    disc_kernel *disc_impact;
    discs_kernel *disc_hits;
    ray_kernel *ray_impact;
} query_kernels;

#define QUERY_KERNELS(suffix)                                                                                          \
    {                                                                                                                  \
        graze_grid_region_##suffix, graze_grid_sweep_block_##suffix, graze_rank_items_##suffix,                        \
            graze_core_meets_box_##suffix, graze_core_meets_disc_##suffix, graze_disc_impact_##suffix,                 \
            graze_disc_hits_##suffix, graze_ray_impact_##suffix                                                        \
    }

#endif
