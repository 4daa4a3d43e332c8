/* What the engine asks of its compiler. Every engine file includes this, directly or not, before any code. */
#ifndef GRAZE_CONFIG_H
#define GRAZE_CONFIG_H

/* Every operation rounds once, as written, whatever the command line says. GCC can undo any flag, and updates its
 * macros to match. Clang's pragmas undo fast-math only in part, so that is refused: here, or in arithmetic.c. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#if __GNUC__ >= 10
#define GRAZE_NO_RACES , "no-allow-store-data-races" /* which -Ofast allows */
#else
#define GRAZE_NO_RACES
#endif
/* Given instructions such as vfmaddsub or fcmla, the vectoriser fuses in spite of fp-contract=off. */
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX) ||                 \
    defined(__ARM_FEATURE_SVE)
#define GRAZE_NO_VECTORISER , "no-tree-loop-vectorize", "no-tree-slp-vectorize"
#else
#define GRAZE_NO_VECTORISER
#endif
/* All in one pragma, because a second one would cancel it. */
#define GRAZE_PRAGMA(text) _Pragma(#text)
#define GRAZE_OPTIMIZE(...) GRAZE_PRAGMA(GCC optimize(__VA_ARGS__))
GRAZE_OPTIMIZE("no-fast-math", "no-math-errno", "no-single-precision-constant",
               "fp-contract=off" GRAZE_NO_RACES GRAZE_NO_VECTORISER)
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include <graze/base.h>

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||  \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Graze needs IEEE arithmetic: put -fno-fast-math -ffp-contract=off last, or /fp:precise."
#endif
_Static_assert(sizeof 0.1 == sizeof(double), "Graze needs double constants: leave out -fsingle-precision-constant.");

/* FLT_EVAL_METHOD alone misses Clang with SSE but not SSE2, which leaves doubles to the x87. */
#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2) ||                       \
    FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || (FLT_EVAL_METHOD < 0 && !defined(__clang__))
#error "Graze needs each operation to round to its own type: on x86, compile it with -msse2 -mfpmath=sse."
#endif

/* For WebAssembly, Clang before 16 merges a load with its splat, and may then move it past a store. Its vectorisers
 * make such pairs, and no pragma turns them off. */
#if defined(__wasm_simd128__) && defined(__clang__) && __clang_major__ < 16 && !defined(GRAZE_NO_VECTORIZE)
#error "This Clang miscompiles WebAssembly SIMD: use 16, or add -fno-vectorize -fno-slp-vectorize -DGRAZE_NO_VECTORIZE."
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GRAZE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define GRAZE_SANITIZED
#endif
#endif

#if defined(__GNUC__) || defined(__clang__)
/* Unoptimised, inlined calls share no stack slots, and a kernel's frame would run to hundreds of KiB. Under a
 * sanitizer the inlined kernels take minutes to compile.
 * MinGW has to inline all the same: its GCC misaligns AVX vectors that are passed by value. */
#if (defined(__OPTIMIZE__) && !defined(GRAZE_SANITIZED)) || (defined(__MINGW32__) && !defined(__clang__))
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

/* ARITHMETIC if this build fuses multiply-adds. Asked before a world is made. */
graze_status graze_check_arithmetic(void);

/* The same before a shape is tested, which is too often to ask a compiler whose pragmas have the last word. */
static inline graze_status check_arithmetic(void)
{
#if defined(__clang__)
    return graze_check_arithmetic();
#else
    return GRAZE_OK;
#endif
}

#endif
