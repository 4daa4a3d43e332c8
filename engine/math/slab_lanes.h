/* slab_kernel.h on the lanes of simd/lanes.h. */
#ifndef GRAZE_SLAB_LANES_H
#define GRAZE_SLAB_LANES_H

#include "math/float_path.h"
#include "simd/lanes.h"

#include "math/slab_kernel.h"

#endif
