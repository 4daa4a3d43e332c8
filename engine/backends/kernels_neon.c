/* The kernels on NEON. */
#include "backends/kernels.h"

#ifdef GRAZE_HAS_NEON
#include "simd/lanes_neon.h"

#include "backends/all_kernels.h"
#endif
