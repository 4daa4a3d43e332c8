/* Which instruction sets this build has kernels for, and which of them the processor can run. */
#ifndef GRAZE_BACKEND_H
#define GRAZE_BACKEND_H

#include "base/config.h"

#include <graze/transform.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GRAZE_HAS_X86 1
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define GRAZE_HAS_NEON 1
#elif defined(__wasm_simd128__)
#define GRAZE_HAS_WASM 1
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Graze has been written for little-endian processors."
#endif

/* The columns of more bodies than this are not in the cache, so kernels ask for them ahead. */
enum { CACHED_ITEMS = 16384 };

/* The item need not be there. */
static inline void prefetch_item(const void *items, size_t index, size_t item_size)
{
    GRAZE_PREFETCH((const void *)((uintptr_t)items + index * item_size)); // NOLINT(performance-no-int-to-ptr)
}

/* Four words that are stored at once, where the compiler can be told so. */
#if defined(__GNUC__) || defined(__clang__)
typedef uint32_t four_words __attribute__((vector_size(16)));
#else
typedef uint32_t four_words[4];
#endif

/* Declares a kernel once for each backend. Only those that this build has are defined. */
#define DECLARE_KERNEL(type, name) type name##_scalar, name##_sse2, name##_avx2, name##_neon, name##_wasm

#endif
