/* The lanes that every processor of this build's kind has. They need no choice at run time, so code that works on one
 * shape at a time can inline them. Like any lanes, they give the bits of lanes_scalar.h. */
#ifndef GRAZE_LANES_H
#define GRAZE_LANES_H

#include "simd/backend.h"

#if defined(GRAZE_HAS_X86)
#include "simd/lanes_sse2.h"
#elif defined(GRAZE_HAS_NEON)
#include "simd/lanes_neon.h"
#elif defined(GRAZE_HAS_WASM)
#include "simd/lanes_wasm.h"
#else
#include "simd/lanes_scalar.h"
#endif

#include "simd/lanes_math.h"

#endif
