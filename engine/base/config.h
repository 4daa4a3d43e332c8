/* What the engine asks of its compiler. Every engine file includes this, directly or not. */
#ifndef GRAZE_CONFIG_H
#define GRAZE_CONFIG_H

#include <graze/base.h>

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||  \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Graze needs IEEE arithmetic: compile it without fast-math."
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Graze needs float arithmetic to round to float: on 32-bit x86, compile it with -msse2 -mfpmath=sse."
#endif

/* Its code generator gets some of the vectors of its own vectoriser wrong, and no pragma turns that off. */
#if defined(__wasm_simd128__) && defined(__clang__) && __clang_major__ < 15 && !defined(GRAZE_NO_SLP)
#error "Clang 14 miscompiles Graze for WebAssembly SIMD: use Clang 15, or add -fno-slp-vectorize -DGRAZE_NO_SLP."
#endif

/* Given instructions such as vfmaddsub or fcmla, GCC's vectoriser fuses in spite of -ffp-contract=off. */
#if defined(__GNUC__) && !defined(__clang__) &&                                                                        \
    (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX) ||                \
     defined(__ARM_FEATURE_SVE))
#pragma GCC optimize("fp-contract=off", "no-tree-loop-vectorize", "no-tree-slp-vectorize")
#endif

#if defined(__GNUC__) || defined(__clang__)
/* Unoptimised, inlined calls share no stack slots, and a kernel's frame would run to hundreds of KiB.
 * MinGW has to inline all the same: its GCC misaligns AVX vectors that are passed by value. */
#if defined(__OPTIMIZE__) || (defined(__MINGW32__) && !defined(__clang__))
#define GRAZE_INLINE static inline __attribute__((always_inline))
#else
#define GRAZE_INLINE static inline
#endif
#define GRAZE_NOINLINE __attribute__((noinline))
#define GRAZE_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GRAZE_PREFETCH(address) __builtin_prefetch(address)
#define GRAZE_UNROLL _Pragma("GCC unroll 8")
#else
#define GRAZE_INLINE static __forceinline
#define GRAZE_NOINLINE __declspec(noinline)
#define GRAZE_UNLIKELY(condition) (condition)
#define GRAZE_PREFETCH(address) ((void)(address))
#define GRAZE_UNROLL
#endif

/* The widest backend. An array that kernels go through has this many spare items past its end. */
enum { MAX_LANES = 8 };

/* Returns from the caller unless `call` gives GRAZE_OK. */
#define GRAZE_TRY(call)                                                                                                \
    do {                                                                                                               \
        graze_status tried = (call);                                                                                   \
        if (tried != GRAZE_OK)                                                                                         \
            return tried;                                                                                              \
    } while (0)

/* Returns GRAZE_ERROR_ARGUMENT from the caller unless `condition` holds. */
#define GRAZE_REQUIRE(condition) GRAZE_TRY((condition) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT)

#endif
