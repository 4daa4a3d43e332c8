/* Lanes on AVX2, eight wide. lanes_scalar.h says what each operation means. */
#define LANE_COUNT 8
#define LANES_EXPORT(name) name##_avx2

typedef __m256 lanes;
typedef __m256i lanes_int;

GRAZE_INLINE lanes lanes_set(float value)
{
    return _mm256_set1_ps(value);
}
GRAZE_INLINE lanes lanes_load(const float *from)
{
    return _mm256_loadu_ps(from);
}
GRAZE_INLINE void lanes_load_points(lanes out[2], const graze_vec2 *from)
{
    lanes low = _mm256_castps128_ps256(_mm_loadu_ps((const void *)from));
    lanes high = _mm256_castps128_ps256(_mm_loadu_ps((const void *)(from + 2)));
    low = _mm256_insertf128_ps(low, _mm_loadu_ps((const void *)(from + 4)), 1);
    high = _mm256_insertf128_ps(high, _mm_loadu_ps((const void *)(from + 6)), 1);
    out[0] = _mm256_shuffle_ps(low, high, 0x88);
    out[1] = _mm256_shuffle_ps(low, high, 0xDD);
}
GRAZE_INLINE void lanes_store(float *to, lanes a)
{
    _mm256_storeu_ps(to, a);
}
GRAZE_INLINE lanes lanes_add(lanes a, lanes b)
{
    return _mm256_add_ps(a, b);
}
GRAZE_INLINE lanes lanes_sub(lanes a, lanes b)
{
    return _mm256_sub_ps(a, b);
}
GRAZE_INLINE lanes lanes_mul(lanes a, lanes b)
{
    return _mm256_mul_ps(a, b);
}
GRAZE_INLINE lanes lanes_div(lanes a, lanes b)
{
    return _mm256_div_ps(a, b);
}
GRAZE_INLINE lanes lanes_sqrt(lanes a)
{
    return _mm256_sqrt_ps(a);
}
GRAZE_INLINE lanes lanes_abs(lanes a)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a);
}
GRAZE_INLINE lanes lanes_min(lanes a, lanes b)
{
    return _mm256_min_ps(a, b);
}
GRAZE_INLINE lanes lanes_max(lanes a, lanes b)
{
    return _mm256_max_ps(a, b);
}
GRAZE_INLINE float lanes_first_value(lanes a)
{
    return _mm256_cvtss_f32(a);
}
GRAZE_INLINE lanes lanes_min_across(lanes a)
{
    a = _mm256_min_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_min_ps(a, _mm256_shuffle_ps(a, a, 0x4E));
    return _mm256_min_ps(a, _mm256_shuffle_ps(a, a, 0xB1));
}
GRAZE_INLINE lanes_int lanes_as_int(lanes a)
{
    return _mm256_castps_si256(a);
}
GRAZE_INLINE lanes lanes_as_float(lanes_int a)
{
    return _mm256_castsi256_ps(a);
}
GRAZE_INLINE lanes_int lanes_less(lanes a, lanes b)
{
    return lanes_as_int(_mm256_cmp_ps(a, b, _CMP_LT_OQ));
}
GRAZE_INLINE lanes_int lanes_at_most(lanes a, lanes b)
{
    return lanes_as_int(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}
GRAZE_INLINE lanes_int lanes_equal(lanes a, lanes b)
{
    return lanes_as_int(_mm256_cmp_ps(a, b, _CMP_EQ_OQ));
}
GRAZE_INLINE lanes lanes_select(lanes_int mask, lanes yes, lanes no)
{
    return _mm256_blendv_ps(no, yes, lanes_as_float(mask));
}
GRAZE_INLINE lanes_int lanes_floor(lanes a)
{
    return _mm256_cvttps_epi32(_mm256_floor_ps(a));
}

GRAZE_INLINE lanes_int lanes_int_set(uint32_t value)
{
    return _mm256_set1_epi32((int32_t)value);
}
GRAZE_INLINE lanes_int lanes_int_load(const uint32_t *from)
{
    return _mm256_loadu_si256((const void *)from);
}
GRAZE_INLINE void lanes_int_store(uint32_t *to, lanes_int a)
{
    _mm256_storeu_si256((void *)to, a);
}
GRAZE_INLINE lanes_int lanes_int_add(lanes_int a, lanes_int b)
{
    return _mm256_add_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_sub(lanes_int a, lanes_int b)
{
    return _mm256_sub_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_mul(lanes_int a, lanes_int b)
{
    return _mm256_mullo_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_min(lanes_int a, lanes_int b)
{
    return _mm256_min_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_max(lanes_int a, lanes_int b)
{
    return _mm256_max_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_int_less(lanes_int a, lanes_int b)
{
    return _mm256_cmpgt_epi32(b, a);
}
GRAZE_INLINE lanes_int lanes_int_equal(lanes_int a, lanes_int b)
{
    return _mm256_cmpeq_epi32(a, b);
}
GRAZE_INLINE lanes_int lanes_and(lanes_int a, lanes_int b)
{
    return _mm256_and_si256(a, b);
}
GRAZE_INLINE lanes_int lanes_and_not(lanes_int a, lanes_int b)
{
    return _mm256_andnot_si256(b, a);
}
GRAZE_INLINE lanes_int lanes_or(lanes_int a, lanes_int b)
{
    return _mm256_or_si256(a, b);
}
GRAZE_INLINE lanes_int lanes_xor(lanes_int a, lanes_int b)
{
    return _mm256_xor_si256(a, b);
}
GRAZE_INLINE lanes_int lanes_shift_left(lanes_int a, int by)
{
    return _mm256_slli_epi32(a, by);
}
GRAZE_INLINE lanes_int lanes_shift_right(lanes_int a, int by)
{
    return _mm256_srli_epi32(a, by);
}

GRAZE_INLINE uint32_t lanes_bits(lanes_int mask)
{
    return (uint32_t)_mm256_movemask_ps(lanes_as_float(mask));
}
GRAZE_INLINE uint32_t lanes_first(int32_t count)
{
    return _bzhi_u32(0xFF, (uint32_t)min_int(count, 8));
}
GRAZE_INLINE uint32_t lanes_among(uint32_t bits, uint32_t count)
{
    return _bzhi_u32(bits, count);
}
GRAZE_INLINE int32_t lanes_count(uint32_t bits)
{
    return (int32_t)_mm_popcnt_u32(bits);
}

/* For each set of lanes, their numbers in order, one a byte. A table, since pext is slow before Zen 3. */
#define LANES_PUSH(m, k, later) ((later) << 8 * ((m) >> (k)&1) | (uint64_t)((m) >> (k)&1) * (k))
#define LANES_PUSH4(m, k, later)                                                                                       \
    LANES_PUSH(m, k, LANES_PUSH(m, (k) + 1, LANES_PUSH(m, (k) + 2, LANES_PUSH(m, (k) + 3, later))))
#define LANES_ORDER(m) LANES_PUSH4(m, 0, LANES_PUSH4(m, 4, (uint64_t)0))
#define LANES_ORDER4(m) LANES_ORDER(m), LANES_ORDER((m) + 1), LANES_ORDER((m) + 2), LANES_ORDER((m) + 3)
#define LANES_ORDER16(m) LANES_ORDER4(m), LANES_ORDER4((m) + 4), LANES_ORDER4((m) + 8), LANES_ORDER4((m) + 12)
#define LANES_ORDER64(m) LANES_ORDER16(m), LANES_ORDER16((m) + 16), LANES_ORDER16((m) + 32), LANES_ORDER16((m) + 48)
static const uint64_t lanes_orders[256] = {LANES_ORDER64(0), LANES_ORDER64(64), LANES_ORDER64(128), LANES_ORDER64(192)};

GRAZE_INLINE void lanes_pack(uint32_t *to, lanes_int a, uint32_t bits)
{
    lanes_int order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lanes_orders[bits]));
    lanes_int_store(to, _mm256_permutevar8x32_epi32(a, order));
}

GRAZE_INLINE lanes_int lanes_running_sum(lanes_int a)
{
    a = lanes_int_add(a, _mm256_slli_si256(a, 4));
    a = lanes_int_add(a, _mm256_slli_si256(a, 8));
    return lanes_int_add(a, _mm256_shuffle_epi32(_mm256_permute2x128_si256(a, a, 0x08), 0xFF));
}

GRAZE_INLINE lanes_int lanes_last(lanes_int a)
{
    return _mm256_permutevar8x32_epi32(a, lanes_int_set(7));
}

/* Plain loads: the gather instruction is slower on AMD, and on Intel with its microcode fix. */
GRAZE_INLINE lanes_int lanes_int_gather(const uint32_t *base, const uint32_t *index)
{
    lanes_int even = lanes_int_set(base[index[0]]), odd = lanes_int_set(base[index[1]]);
    even = _mm256_blend_epi32(even, lanes_int_set(base[index[2]]), 0x04);
    odd = _mm256_blend_epi32(odd, lanes_int_set(base[index[3]]), 0x08);
    even = _mm256_blend_epi32(even, lanes_int_set(base[index[4]]), 0x10);
    odd = _mm256_blend_epi32(odd, lanes_int_set(base[index[5]]), 0x20);
    even = _mm256_blend_epi32(even, lanes_int_set(base[index[6]]), 0x40);
    odd = _mm256_blend_epi32(odd, lanes_int_set(base[index[7]]), 0x80);
    return _mm256_blend_epi32(even, odd, 0xAA);
}

/* Each half on its own. */
GRAZE_INLINE void lanes_transpose(lanes out[4], const lanes in[4])
{
    lanes a = _mm256_unpacklo_ps(in[0], in[1]), b = _mm256_unpacklo_ps(in[2], in[3]);
    lanes c = _mm256_unpackhi_ps(in[0], in[1]), d = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(a, b, 0x44);
    out[1] = _mm256_shuffle_ps(a, b, 0xEE);
    out[2] = _mm256_shuffle_ps(c, d, 0x44);
    out[3] = _mm256_shuffle_ps(c, d, 0xEE);
}

GRAZE_INLINE void lanes_gather4(lanes out[4], const void *base, const uint32_t *index, size_t stride)
{
    lanes rows[4];
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++) {
        __m128 low = _mm_loadu_ps((const void *)((const char *)base + index[i] * stride));
        __m128 high = _mm_loadu_ps((const void *)((const char *)base + index[i + 4] * stride));
        rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
    }
    lanes_transpose(out, rows);
}

GRAZE_INLINE void lanes_scatter4(const lanes in[4], void *base, const uint32_t *index, size_t stride)
{
    lanes rows[4];
    lanes_transpose(rows, in);
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++)
        _mm_storeu_ps((void *)((char *)base + index[i] * stride), _mm256_castps256_ps128(rows[i]));
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++)
        _mm_storeu_ps((void *)((char *)base + index[i + 4] * stride), _mm256_extractf128_ps(rows[i], 1));
}

GRAZE_INLINE void lanes_store_points(graze_vec2 *to, lanes x, lanes y)
{
    lanes low = _mm256_unpacklo_ps(x, y), high = _mm256_unpackhi_ps(x, y);
    _mm256_storeu_ps((void *)to, _mm256_permute2f128_ps(low, high, 0x20));
    _mm256_storeu_ps((void *)(to + 4), _mm256_permute2f128_ps(low, high, 0x31));
}
