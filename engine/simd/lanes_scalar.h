/* Lanes in plain C, one wide. This file defines what each operation means; the other backends match it
 * bit for bit. A mask is a lanes_int of all ones or all zeros. */
#include "base/number.h"
#include "simd/backend.h"

#define LANE_COUNT 1
#define LANES_EXPORT(name) name##_scalar

typedef float lanes;
typedef uint32_t lanes_int;

GRAZE_INLINE lanes lanes_set(float value)
{
    return value;
}
GRAZE_INLINE lanes lanes_load(const float *from)
{
    return *from;
}
/* One point a lane: its x, and its y. */
GRAZE_INLINE void lanes_load_points(lanes out[2], const graze_vec2 *from)
{
    memcpy(out, from, sizeof *from);
}
/* The reverse. */
GRAZE_INLINE void lanes_store_points(graze_vec2 *to, lanes x, lanes y)
{
    memcpy(to, (const lanes[]){x, y}, sizeof *to);
}
GRAZE_INLINE void lanes_store(float *to, lanes a)
{
    *to = a;
}
GRAZE_INLINE lanes lanes_add(lanes a, lanes b)
{
    return a + b;
}
GRAZE_INLINE lanes lanes_sub(lanes a, lanes b)
{
    return a - b;
}
GRAZE_INLINE lanes lanes_mul(lanes a, lanes b)
{
    return a * b;
}
GRAZE_INLINE lanes lanes_div(lanes a, lanes b)
{
    return a / b;
}
GRAZE_INLINE lanes lanes_sqrt(lanes a)
{
    return sqrtf(a);
}
GRAZE_INLINE lanes lanes_abs(lanes a)
{
    return fabsf(a);
}
/* Both give b for NaN and for zeros of either sign. */
GRAZE_INLINE lanes lanes_min(lanes a, lanes b)
{
    return a < b ? a : b;
}
GRAZE_INLINE lanes lanes_max(lanes a, lanes b)
{
    return a > b ? a : b;
}
GRAZE_INLINE lanes_int lanes_less(lanes a, lanes b)
{
    return 0u - (a < b);
}
GRAZE_INLINE lanes_int lanes_at_most(lanes a, lanes b)
{
    return 0u - (a <= b);
}
GRAZE_INLINE lanes_int lanes_equal(lanes a, lanes b)
{
    return 0u - (a == b);
}
GRAZE_INLINE float lanes_first_value(lanes a)
{
    return a;
}
/* Every lane becomes the least of them, which is a zero of either sign if that is. None is NaN. */
GRAZE_INLINE lanes lanes_min_across(lanes a)
{
    return a;
}
GRAZE_INLINE lanes_int lanes_as_int(lanes a)
{
    return float_bits(a);
}
GRAZE_INLINE lanes lanes_as_float(lanes_int a)
{
    return bits_float(a);
}
GRAZE_INLINE lanes lanes_select(lanes_int mask, lanes yes, lanes no)
{
    return bits_float((mask & float_bits(yes)) | (~mask & float_bits(no)));
}
/* To a signed integer, which must fit. */
GRAZE_INLINE lanes_int lanes_floor(lanes a)
{
    return (uint32_t)((int32_t)a - ((float)(int32_t)a > a));
}

GRAZE_INLINE lanes_int lanes_int_set(uint32_t value)
{
    return value;
}
GRAZE_INLINE lanes_int lanes_int_load(const uint32_t *from)
{
    return *from;
}
GRAZE_INLINE void lanes_int_store(uint32_t *to, lanes_int a)
{
    *to = a;
}
GRAZE_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b)
{
    return a + b;
}
GRAZE_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b)
{
    return a - b;
}
GRAZE_INLINE lanes_int lanes_int_mul(lanes_int a, lanes_int b)
{
    return a * b;
}
/* Signed. */
GRAZE_INLINE lanes_int lanes_int_less(lanes_int a, lanes_int b)
{
    return 0u - ((int32_t)a < (int32_t)b);
}
GRAZE_INLINE lanes_int lanes_int_min(lanes_int a, lanes_int b)
{
    return lanes_int_less(a, b) ? a : b;
}
GRAZE_INLINE lanes_int lanes_int_max(lanes_int a, lanes_int b)
{
    return lanes_int_less(a, b) ? b : a;
}
GRAZE_INLINE lanes_int lanes_int_equal(lanes_int a, lanes_int b)
{
    return 0u - (a == b);
}
GRAZE_INLINE lanes_int lanes_and(lanes_int a, lanes_int b)
{
    return a & b;
}
GRAZE_INLINE lanes_int lanes_and_not(lanes_int a, lanes_int b)
{
    return a & ~b;
}
GRAZE_INLINE lanes_int lanes_or(lanes_int a, lanes_int b)
{
    return a | b;
}
GRAZE_INLINE lanes_int lanes_xor(lanes_int a, lanes_int b)
{
    return a ^ b;
}
GRAZE_INLINE lanes_int lanes_shift_left(lanes_int a, int by)
{
    return a << by;
}
GRAZE_INLINE lanes_int lanes_shift_right(lanes_int a, int by)
{
    return a >> by;
}

/* Lane i of a mask becomes bit i. */
GRAZE_INLINE uint32_t lanes_bits(lanes_int mask)
{
    return mask & 1;
}
/* The bits of the first `count` lanes; `count` is not negative, and may be more than there are. */
GRAZE_INLINE uint32_t lanes_first(int32_t count)
{
    return count > 0;
}
/* Those of `bits` that are among the first `count`, which is below 32. */
GRAZE_INLINE uint32_t lanes_among(uint32_t bits, uint32_t count)
{
    return count > 0 ? bits : 0;
}
GRAZE_INLINE int32_t lanes_count(uint32_t bits)
{
    return (int32_t)bits;
}

/* Stores the lanes that `bits` names next to each other. It may write all LANE_COUNT places. */
GRAZE_INLINE void lanes_pack(uint32_t *to, lanes_int a, uint32_t bits)
{
    (void)bits;
    *to = a;
}

/* Each lane becomes the sum of itself and those before it. */
GRAZE_INLINE lanes_int lanes_running_sum(lanes_int a)
{
    return a;
}
/* Every lane becomes the last. */
GRAZE_INLINE lanes_int lanes_last(lanes_int a)
{
    return a;
}

GRAZE_INLINE lanes_int lanes_int_gather(const uint32_t *base, const uint32_t *index)
{
    return base[*index];
}

/* Lane i of out[0..3] is the four floats at base + index[i] * stride bytes. */
GRAZE_INLINE void lanes_gather4(lanes out[4], const void *base, const uint32_t *index, size_t stride)
{
    GRAZE_UNROLL
    for (size_t i = 0; i < 4; i++)
        memcpy(&out[i], (const char *)base + *index * stride + i * sizeof *out, sizeof *out);
}

/* The reverse. Where indices repeat, the later lane wins. */
GRAZE_INLINE void lanes_scatter4(const lanes in[4], void *base, const uint32_t *index, size_t stride)
{
    char *to = (char *)base + *index * stride;
    GRAZE_UNROLL
    for (size_t i = 0; i < 4; i++)
        memcpy(to + i * sizeof *in, &in[i], sizeof *in);
}
