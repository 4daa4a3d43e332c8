/* The kernels in plain C. */
#include "backends/kernels.h"

#include "simd/lanes_scalar.h"

#include "backends/all_kernels.h"
