/* The kernels on WebAssembly SIMD. */
#include "world/kernels.h"

#ifdef GRAZE_HAS_WASM
#include "base/lanes_wasm.h"

#include "world/all_kernels.h"
#endif
