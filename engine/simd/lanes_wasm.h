/* Lanes on WebAssembly SIMD, four wide. lanes_scalar.h says what each operation means. */
#include "base/number.h"
#include "simd/backend.h"

#include <wasm_simd128.h>

#define LANE_COUNT 4
#define LANES_EXPORT(name) name##_wasm

typedef v128_t lanes;
typedef v128_t lanes_int;

/* Keeps a load apart from its splat: base/config.h says why. */
#if __clang_major__ < 16
#define LANES_HIDE(value) __asm__("" : "+r"(value))
#else
#define LANES_HIDE(value) ((void)0)
#endif

GRAZE_INLINE lanes lanes_set(float value)
{
    LANES_HIDE(value);
    return wasm_f32x4_splat(value);
}
GRAZE_INLINE lanes lanes_load(const float *from)
{
    return wasm_v128_load(from);
}
GRAZE_INLINE void lanes_load_points(lanes out[2], const graze_vec2 *from)
{
    lanes low = wasm_v128_load(from), high = wasm_v128_load(from + 2);
    out[0] = wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
    out[1] = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}
GRAZE_INLINE void lanes_store(float *to, lanes a)
{
    wasm_v128_store(to, a);
}
GRAZE_INLINE lanes lanes_add(lanes a, lanes b)
{
    return wasm_f32x4_add(a, b);
}
GRAZE_INLINE lanes lanes_sub(lanes a, lanes b)
{
    return wasm_f32x4_sub(a, b);
}
GRAZE_INLINE lanes lanes_mul(lanes a, lanes b)
{
    return wasm_f32x4_mul(a, b);
}
GRAZE_INLINE lanes lanes_div(lanes a, lanes b)
{
    return wasm_f32x4_div(a, b);
}
GRAZE_INLINE lanes lanes_sqrt(lanes a)
{
    return wasm_f32x4_sqrt(a);
}
GRAZE_INLINE lanes lanes_abs(lanes a)
{
    return wasm_f32x4_abs(a);
}
/* The pseudo forms, turned round: the plain ones treat NaN and -0 differently. */
GRAZE_INLINE lanes lanes_min(lanes a, lanes b)
{
    return wasm_f32x4_pmin(b, a);
}
GRAZE_INLINE lanes lanes_max(lanes a, lanes b)
{
    return wasm_f32x4_pmax(b, a);
}
GRAZE_INLINE float lanes_first_value(lanes a)
{
    return wasm_f32x4_extract_lane(a, 0);
}
GRAZE_INLINE lanes lanes_min_across(lanes a)
{
    a = wasm_f32x4_pmin(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_f32x4_pmin(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
}
GRAZE_INLINE lanes_int lanes_as_int(lanes a)
{
    return a;
}
GRAZE_INLINE lanes lanes_as_float(lanes_int a)
{
    return a;
}
GRAZE_INLINE lanes_int lanes_less(lanes a, lanes b)
{
    return wasm_f32x4_lt(a, b);
}
GRAZE_INLINE lanes_int lanes_at_most(lanes a, lanes b)
{
    return wasm_f32x4_le(a, b);
}
GRAZE_INLINE lanes_int lanes_equal(lanes a, lanes b)
{
    return wasm_f32x4_eq(a, b);
}
GRAZE_INLINE lanes lanes_select(lanes_int mask, lanes yes, lanes no)
{
    return wasm_v128_bitselect(yes, no, mask);
}
GRAZE_INLINE lanes_int lanes_floor(lanes a)
{
    return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(a));
}
GRAZE_INLINE lanes_int lanes_int_set(uint32_t value)
{
    LANES_HIDE(value);
    return wasm_i32x4_splat((int32_t)value);
}
GRAZE_INLINE lanes_int lanes_int_load(const uint32_t *from)
{
    return wasm_v128_load(from);
}
GRAZE_INLINE void lanes_int_store(uint32_t *to, lanes_int a)
{
    wasm_v128_store(to, a);
}
GRAZE_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b)
{
    return wasm_i32x4_add(a, b);
}
GRAZE_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b)
{
    return wasm_i32x4_sub(a, b);
}
GRAZE_INLINE lanes_int lanes_int_mul(lanes_int a, lanes_int b)
{
    return wasm_i32x4_mul(a, b);
}
GRAZE_INLINE lanes_int lanes_int_less(lanes_int a, lanes_int b)
{
    return wasm_i32x4_lt(a, b);
}
GRAZE_INLINE lanes_int lanes_int_equal(lanes_int a, lanes_int b)
{
    return wasm_i32x4_eq(a, b);
}
GRAZE_INLINE lanes_int lanes_and(lanes_int a, lanes_int b)
{
    return wasm_v128_and(a, b);
}
GRAZE_INLINE lanes_int lanes_and_not(lanes_int a, lanes_int b)
{
    return wasm_v128_andnot(a, b);
}
GRAZE_INLINE lanes_int lanes_or(lanes_int a, lanes_int b)
{
    return wasm_v128_or(a, b);
}
GRAZE_INLINE lanes_int lanes_xor(lanes_int a, lanes_int b)
{
    return wasm_v128_xor(a, b);
}
GRAZE_INLINE lanes_int lanes_shift_left(lanes_int a, int by)
{
    return wasm_i32x4_shl(a, (uint32_t)by);
}
GRAZE_INLINE lanes_int lanes_shift_right(lanes_int a, int by)
{
    return wasm_u32x4_shr(a, (uint32_t)by);
}
GRAZE_INLINE uint32_t lanes_bits(lanes_int mask)
{
    return (uint32_t)wasm_i32x4_bitmask(mask);
}
GRAZE_INLINE lanes_int lanes_running_sum(lanes_int a)
{
    a = lanes_int_add(a, wasm_i32x4_shuffle(lanes_int_set(0), a, 0, 4, 5, 6));
    return lanes_int_add(a, wasm_i32x4_shuffle(lanes_int_set(0), a, 0, 1, 4, 5));
}
GRAZE_INLINE lanes_int lanes_last(lanes_int a)
{
    return wasm_i32x4_shuffle(a, a, 3, 3, 3, 3);
}
GRAZE_INLINE lanes_int lanes_int_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    LANES_HIDE(a);
    LANES_HIDE(b);
    LANES_HIDE(c);
    LANES_HIDE(d);
    return wasm_i32x4_make((int32_t)a, (int32_t)b, (int32_t)c, (int32_t)d);
}
GRAZE_INLINE lanes lanes_zip_low(lanes a, lanes b)
{
    return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
}
GRAZE_INLINE lanes lanes_zip_high(lanes a, lanes b)
{
    return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
}

#include "simd/lanes_four.h"
