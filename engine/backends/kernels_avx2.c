/* The kernels on AVX2. A pragma enables it, not a flag, so that nothing else can come to need it. */
#include "backends/kernels.h"

#ifdef GRAZE_HAS_X86
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#include "simd/lanes_avx2.h"

#include "backends/all_kernels.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
