/* Lanes on SSE2, four wide. lanes_scalar.h says what each operation means. */
#include "base/number.h"
#include "simd/backend.h"

#include <emmintrin.h>

#define LANE_COUNT 4
#define LANES_EXPORT(name) name##_sse2

typedef __m128 lanes;
typedef __m128i lanes_int;

GRAZE_INLINE lanes lanes_set(float value)
{
    return _mm_set1_ps(value);
}
GRAZE_INLINE lanes lanes_load(const float *from)
{
    return _mm_loadu_ps(from);
}
GRAZE_INLINE void lanes_load_points(lanes out[2], const graze_vec2 *from)
{
    lanes low = _mm_loadu_ps((const void *)from), high = _mm_loadu_ps((const void *)(from + 2));
    out[0] = _mm_shuffle_ps(low, high, 0x88);
    out[1] = _mm_shuffle_ps(low, high, 0xDD);
}
GRAZE_INLINE void lanes_store(float *to, lanes a)
{
    _mm_storeu_ps(to, a);
}
GRAZE_INLINE lanes lanes_add(lanes a, lanes b)
{
    return _mm_add_ps(a, b);
}
GRAZE_INLINE lanes lanes_sub(lanes a, lanes b)
{
    return _mm_sub_ps(a, b);
}
GRAZE_INLINE lanes lanes_mul(lanes a, lanes b)
{
    return _mm_mul_ps(a, b);
}
GRAZE_INLINE lanes lanes_div(lanes a, lanes b)
{
    return _mm_div_ps(a, b);
}
GRAZE_INLINE lanes lanes_sqrt(lanes a)
{
    return _mm_sqrt_ps(a);
}
GRAZE_INLINE lanes lanes_abs(lanes a)
{
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), a);
}
GRAZE_INLINE lanes lanes_min(lanes a, lanes b)
{
    return _mm_min_ps(a, b);
}
GRAZE_INLINE lanes lanes_max(lanes a, lanes b)
{
    return _mm_max_ps(a, b);
}
GRAZE_INLINE float lanes_first_value(lanes a)
{
    return _mm_cvtss_f32(a);
}
GRAZE_INLINE lanes lanes_min_across(lanes a)
{
    a = _mm_min_ps(a, _mm_shuffle_ps(a, a, 0x4E));
    return _mm_min_ps(a, _mm_shuffle_ps(a, a, 0xB1));
}
GRAZE_INLINE lanes_int lanes_as_int(lanes a)
{
    return _mm_castps_si128(a);
}
GRAZE_INLINE lanes lanes_as_float(lanes_int a)
{
    return _mm_castsi128_ps(a);
}
GRAZE_INLINE lanes_int lanes_less(lanes a, lanes b)
{
    return lanes_as_int(_mm_cmplt_ps(a, b));
}
GRAZE_INLINE lanes_int lanes_at_most(lanes a, lanes b)
{
    return lanes_as_int(_mm_cmple_ps(a, b));
}
GRAZE_INLINE lanes_int lanes_equal(lanes a, lanes b)
{
    return lanes_as_int(_mm_cmpeq_ps(a, b));
}
GRAZE_INLINE lanes lanes_select(lanes_int mask, lanes yes, lanes no)
{
    return _mm_or_ps(_mm_and_ps(lanes_as_float(mask), yes), _mm_andnot_ps(lanes_as_float(mask), no));
}
GRAZE_INLINE lanes_int lanes_floor(lanes a)
{
    lanes_int whole = _mm_cvttps_epi32(a);
    return _mm_add_epi32(whole, lanes_less(a, _mm_cvtepi32_ps(whole)));
}
GRAZE_INLINE lanes_int lanes_int_set(uint32_t value)
{
    return _mm_set1_epi32((int32_t)value);
}
GRAZE_INLINE lanes_int lanes_int_load(const uint32_t *from)
{
    return _mm_loadu_si128((const void *)from);
}
GRAZE_INLINE void lanes_int_store(uint32_t *to, lanes_int a)
{
    _mm_storeu_si128((void *)to, a);
}
GRAZE_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b)
{
    return _mm_add_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b)
{
    return _mm_sub_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_mul(lanes_int a, lanes_int b)
{
    lanes_int even = _mm_mul_epu32(a, b), odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}
GRAZE_INLINE lanes_int lanes_int_less(lanes_int a, lanes_int b)
{
    return _mm_cmplt_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_equal(lanes_int a, lanes_int b)
{
    return _mm_cmpeq_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_and(lanes_int a, lanes_int b)
{
    return _mm_and_si128(a, b);
}
GRAZE_INLINE lanes_int lanes_and_not(lanes_int a, lanes_int b)
{
    return _mm_andnot_si128(b, a);
}
GRAZE_INLINE lanes_int lanes_or(lanes_int a, lanes_int b)
{
    return _mm_or_si128(a, b);
}
GRAZE_INLINE lanes_int lanes_xor(lanes_int a, lanes_int b)
{
    return _mm_xor_si128(a, b);
}
GRAZE_INLINE lanes_int lanes_shift_left(lanes_int a, int by)
{
    return _mm_slli_epi32(a, by);
}
GRAZE_INLINE lanes_int lanes_shift_right(lanes_int a, int by)
{
    return _mm_srli_epi32(a, by);
}
GRAZE_INLINE uint32_t lanes_bits(lanes_int mask)
{
    return (uint32_t)_mm_movemask_ps(lanes_as_float(mask));
}
GRAZE_INLINE lanes_int lanes_running_sum(lanes_int a)
{
    a = lanes_int_add(a, _mm_slli_si128(a, 4));
    return lanes_int_add(a, _mm_slli_si128(a, 8));
}
GRAZE_INLINE lanes_int lanes_last(lanes_int a)
{
    return _mm_shuffle_epi32(a, 0xFF);
}
GRAZE_INLINE lanes_int lanes_int_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return _mm_setr_epi32((int32_t)a, (int32_t)b, (int32_t)c, (int32_t)d);
}
GRAZE_INLINE lanes lanes_zip_low(lanes a, lanes b)
{
    return _mm_unpacklo_ps(a, b);
}
GRAZE_INLINE lanes lanes_zip_high(lanes a, lanes b)
{
    return _mm_unpackhi_ps(a, b);
}

#include "simd/lanes_four.h"
