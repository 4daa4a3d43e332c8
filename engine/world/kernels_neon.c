/* The kernels on NEON. */
#include "world/kernels.h"

#ifdef GRAZE_HAS_NEON
#include "base/lanes_neon.h"

#include "world/all_kernels.h"
#endif
