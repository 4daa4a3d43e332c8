/* Testing boxes and pairs of an earlier frame again. */
#ifndef GRAZE_RETEST_H
#define GRAZE_RETEST_H

#include "base/slot_pair.h"
#include "broad/build.h"

/* A bit for each of `count` items from `first` on, at most 64, whose box less `drift` is not within its bound. The
 * columns have MAX_LANES spare. */
typedef uint64_t escape_kernel(const grid_source *source, const graze_aabb *bounds, graze_vec2 drift, uint32_t first,
                               int32_t count);
/* Copies the pairs whose boxes meet, in order, and counts them. The list has MAX_LANES more pairs of any items. */
typedef int32_t retest_kernel(const grid_source *source, const slot_pair *pairs, int32_t count, slot_pair *out);

DECLARE_KERNEL(escape_kernel, graze_find_escapes);
DECLARE_KERNEL(retest_kernel, graze_retest_pairs);

typedef struct retest_kernels {
    escape_kernel *escapes;
    retest_kernel *pairs;
} retest_kernels;

#endif
