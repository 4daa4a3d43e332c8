/* All vector kernels of one backend. */
#ifndef GRAZE_KERNELS_H
#define GRAZE_KERNELS_H

#include "backends/query_kernels.h"
#include "broad/build.h"
#include "broad/pair_sort.h"
#include "broad/pairs.h"
#include "broad/retest.h"
#include "broad/search.h"
#include "math/points.h"
#include "narrow/links.h"
#include "narrow/plain.h"
#include "narrow/queue.h"
#include "shapes/poses.h"

typedef struct kernel_set {
    graze_backend backend;
    in_range_kernel *in_range;
    all_unit_kernel *all_unit;
    rotation_kernel *rotations;
    transform_kernel *transform;
    map_kernel *map;
    query_kernels queries;
    pose_kernels poses;
    build_kernels build;
    pair_kernel *pairs;
    sort_kernel *sort;
    retest_kernels retest;
    plain_kernels plain;
    overlap_kernel *overlap;
    sweep_kernel *sweep;
    narrow_kernels narrow;
    link_kernel *links;
} kernel_set;

/* Of a backend that is available, or AUTO. */
kernel_set graze_kernels(graze_backend backend);

#endif
