/* All vector kernels of one backend. */
#ifndef GRAZE_KERNELS_H
#define GRAZE_KERNELS_H

#include "broad/path.h"
#include "math/points.h"
#include "narrow/batch.h"

typedef struct kernel_set {
    graze_backend backend;
    in_range_kernel *in_range;
    all_unit_kernel *all_unit;
    rotation_kernel *turn;
    transform_kernel *transform;
    map_kernel *map;
    shape_kernel *place;
    build_kernels build;
    pair_kernel *search;
    overlap_kernel *overlap;
    sweep_kernel *sweep;
    sort_kernel *sort_pairs;
    collide_kernel *collide;
} kernel_set;

/* Of a backend that is available, or AUTO. */
kernel_set graze_kernels(graze_backend backend);

#endif
