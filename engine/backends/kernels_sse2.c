/* The kernels on SSE2. */
#include "backends/kernels.h"

#ifdef GRAZE_HAS_X86
#include "simd/lanes_sse2.h"

#include "backends/all_kernels.h"
#endif
