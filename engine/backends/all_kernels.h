/* Every kernel, for the backend whose lanes header came before. Each builds on those above it. */
#include "simd/lanes_math.h"

#include "math/points_kernel.h"
#include "math/slab_kernel.h"

#include "shapes/gather_kernel.h"
#include "shapes/place_kernel.h"
#include "shapes/transform_kernel.h"
#include "shapes/tree_slab_kernel.h"

#include "narrow/core_kernel.h"

#include "cast/disc_kernel.h"

#include "cast/disc_batch_kernel.h"
#include "shapes/poses_kernel.h"

#include "broad/build_kernel.h"

#include "broad/pair_sort_kernel.h"
#include "broad/stream_kernel.h"

#include "broad/runs_kernel.h"

#include "broad/pairs_kernel.h"
#include "broad/retest_kernel.h"

#include "broad/overlap_kernel.h"

#include "broad/region_kernel.h"
#include "broad/sweep_kernel.h"

#include "broad/block_kernel.h"

#include "cast/ray_piece_kernel.h"

#include "cast/ray_composite_kernel.h"

#include "cast/ray_kernel.h"

#include "narrow/batch_kernel.h"

#include "narrow/links_kernel.h"
#include "narrow/plain_kernel.h"
#include "narrow/realign_kernel.h"
#include "narrow/seam_kernel.h"
