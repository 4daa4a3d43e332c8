/* Lanes on NEON, four wide. lanes_scalar.h says what each operation means. */
#include "base/number.h"
#include "simd/backend.h"

#include <arm_neon.h>

#define LANE_COUNT 4
#define LANES_EXPORT(name) name##_neon

typedef float32x4_t lanes;
typedef uint32x4_t lanes_int;

GRAZE_INLINE lanes lanes_set(float value)
{
    return vdupq_n_f32(value);
}
GRAZE_INLINE lanes lanes_load(const float *from)
{
    return vld1q_f32(from);
}
GRAZE_INLINE void lanes_load_points(lanes out[2], const graze_vec2 *from)
{
    float32x4x2_t both = vld2q_f32((const float *)from);
    out[0] = both.val[0];
    out[1] = both.val[1];
}
GRAZE_INLINE void lanes_store(float *to, lanes a)
{
    vst1q_f32(to, a);
}
GRAZE_INLINE lanes lanes_add(lanes a, lanes b)
{
    return vaddq_f32(a, b);
}
GRAZE_INLINE lanes lanes_sub(lanes a, lanes b)
{
    return vsubq_f32(a, b);
}
GRAZE_INLINE lanes lanes_mul(lanes a, lanes b)
{
    return vmulq_f32(a, b);
}
GRAZE_INLINE lanes lanes_div(lanes a, lanes b)
{
    return vdivq_f32(a, b);
}
GRAZE_INLINE lanes lanes_sqrt(lanes a)
{
    return vsqrtq_f32(a);
}
GRAZE_INLINE lanes lanes_abs(lanes a)
{
    return vabsq_f32(a);
}
/* By comparison: vminq and vmaxq treat NaN and -0 differently. */
GRAZE_INLINE lanes lanes_min(lanes a, lanes b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}
GRAZE_INLINE lanes lanes_max(lanes a, lanes b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}
GRAZE_INLINE float lanes_first_value(lanes a)
{
    return vgetq_lane_f32(a, 0);
}
GRAZE_INLINE lanes lanes_min_across(lanes a)
{
    return vdupq_n_f32(vminvq_f32(a));
}
GRAZE_INLINE lanes_int lanes_as_int(lanes a)
{
    return vreinterpretq_u32_f32(a);
}
GRAZE_INLINE lanes lanes_as_float(lanes_int a)
{
    return vreinterpretq_f32_u32(a);
}
GRAZE_INLINE lanes_int lanes_less(lanes a, lanes b)
{
    return vcltq_f32(a, b);
}
GRAZE_INLINE lanes_int lanes_at_most(lanes a, lanes b)
{
    return vcleq_f32(a, b);
}
GRAZE_INLINE lanes_int lanes_equal(lanes a, lanes b)
{
    return vceqq_f32(a, b);
}
GRAZE_INLINE lanes lanes_select(lanes_int mask, lanes yes, lanes no)
{
    return vbslq_f32(mask, yes, no);
}
GRAZE_INLINE lanes_int lanes_floor(lanes a)
{
    return vreinterpretq_u32_s32(vcvtmq_s32_f32(a));
}
GRAZE_INLINE lanes_int lanes_int_set(uint32_t value)
{
    return vdupq_n_u32(value);
}
GRAZE_INLINE lanes_int lanes_int_load(const uint32_t *from)
{
    return vld1q_u32(from);
}
GRAZE_INLINE void lanes_int_store(uint32_t *to, lanes_int a)
{
    vst1q_u32(to, a);
}
GRAZE_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b)
{
    return vaddq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b)
{
    return vsubq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_mul(lanes_int a, lanes_int b)
{
    return vmulq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_less(lanes_int a, lanes_int b)
{
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}
GRAZE_INLINE lanes_int lanes_int_equal(lanes_int a, lanes_int b)
{
    return vceqq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_and(lanes_int a, lanes_int b)
{
    return vandq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_and_not(lanes_int a, lanes_int b)
{
    return vbicq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_or(lanes_int a, lanes_int b)
{
    return vorrq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_xor(lanes_int a, lanes_int b)
{
    return veorq_u32(a, b);
}
GRAZE_INLINE lanes_int lanes_shift_left(lanes_int a, int by)
{
    return vshlq_u32(a, vdupq_n_s32(by));
}
GRAZE_INLINE lanes_int lanes_shift_right(lanes_int a, int by)
{
    return vshlq_u32(a, vdupq_n_s32(-by));
}
GRAZE_INLINE uint32_t lanes_bits(lanes_int mask)
{
    const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}
GRAZE_INLINE lanes_int lanes_running_sum(lanes_int a)
{
    a = lanes_int_add(a, vextq_u32(vdupq_n_u32(0), a, 3));
    return lanes_int_add(a, vextq_u32(vdupq_n_u32(0), a, 2));
}
GRAZE_INLINE lanes_int lanes_last(lanes_int a)
{
    return vdupq_laneq_u32(a, 3);
}
GRAZE_INLINE lanes_int lanes_int_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return vsetq_lane_u32(d, vsetq_lane_u32(c, vsetq_lane_u32(b, vdupq_n_u32(a), 1), 2), 3);
}
GRAZE_INLINE lanes lanes_zip_low(lanes a, lanes b)
{
    return vzip1q_f32(a, b);
}
GRAZE_INLINE lanes lanes_zip_high(lanes a, lanes b)
{
    return vzip2q_f32(a, b);
}

#include "simd/lanes_four.h"
