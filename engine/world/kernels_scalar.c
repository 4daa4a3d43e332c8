/* The kernels in plain C. */
#include "world/kernels.h"

#include "base/lanes_scalar.h"

#include "world/all_kernels.h"
