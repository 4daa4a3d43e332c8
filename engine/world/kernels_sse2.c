/* The kernels on SSE2. */
#include "world/kernels.h"

#ifdef GRAZE_HAS_X86
#include "base/lanes_sse2.h"

#include "world/all_kernels.h"
#endif
