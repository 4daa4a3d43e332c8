/* The kernels on AVX2. A pragma enables it, not a flag, so that nothing else can come to need it. */
#include "backends/kernels.h"

#ifdef GRAZE_HAS_X86
#include <immintrin.h>

/* In clang-cl before 19, that header leaves out what the command line does not enable. Each needs those above it. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <bmi2intrin.h>
#include <bmiintrin.h>
#endif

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
