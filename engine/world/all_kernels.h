/* Every kernel, for the backend whose lanes header came before. Each builds on those above it. */
#include "base/lanes_math.h"

#include "geometry/points_kernel.h"

#include "geometry/place_kernel.h"

#include "broad/build_kernel.h"

#include "broad/join_kernel.h"

#include "broad/overlap_kernel.h"

#include "broad/sweep_kernel.h"

#include "narrow/batch_kernel.h"
