/* The kernels on WebAssembly SIMD. */
#include "backends/kernels.h"

#ifdef GRAZE_HAS_WASM
#include "simd/lanes_wasm.h"

#include "backends/all_kernels.h"
#endif
