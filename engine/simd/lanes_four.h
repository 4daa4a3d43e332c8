/* The operations that all four-wide backends build in the same way. */

GRAZE_INLINE uint32_t lanes_first(int32_t count)
{
    return (1u << min_int(count, 4)) - 1;
}
GRAZE_INLINE uint32_t lanes_among(uint32_t bits, uint32_t count)
{
    return bits & ((1u << count) - 1);
}
/* The constant holds the count of each 4-bit number, one a hex digit. */
GRAZE_INLINE int32_t lanes_count(uint32_t bits)
{
    return (int32_t)(0x4332322132212110u >> 4 * bits & 7);
}

GRAZE_INLINE lanes_int lanes_int_min(lanes_int a, lanes_int b)
{
    return lanes_xor(b, lanes_and(lanes_int_less(a, b), lanes_xor(a, b)));
}
GRAZE_INLINE lanes_int lanes_int_max(lanes_int a, lanes_int b)
{
    return lanes_xor(a, lanes_and(lanes_int_less(a, b), lanes_xor(a, b)));
}

GRAZE_INLINE void lanes_pack(uint32_t *to, lanes_int a, uint32_t bits)
{
    uint32_t values[4];
    lanes_int_store(values, a);
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++) {
        *to = values[i];
        to += bits >> i & 1;
    }
}

GRAZE_INLINE lanes_int lanes_int_gather(const uint32_t *base, const uint32_t *index)
{
    return lanes_int_of(base[index[0]], base[index[1]], base[index[2]], base[index[3]]);
}

GRAZE_INLINE void lanes_transpose(lanes out[4], const lanes in[4])
{
    lanes a = lanes_zip_low(in[0], in[2]), b = lanes_zip_low(in[1], in[3]);
    lanes c = lanes_zip_high(in[0], in[2]), d = lanes_zip_high(in[1], in[3]);
    out[0] = lanes_zip_low(a, b);
    out[1] = lanes_zip_high(a, b);
    out[2] = lanes_zip_low(c, d);
    out[3] = lanes_zip_high(c, d);
}

GRAZE_INLINE void lanes_gather4(lanes out[4], const void *base, const uint32_t *index, size_t stride)
{
    lanes rows[4];
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++)
        memcpy(&rows[i], (const char *)base + index[i] * stride, sizeof *rows);
    lanes_transpose(out, rows);
}

GRAZE_INLINE void lanes_scatter4(const lanes in[4], void *base, const uint32_t *index, size_t stride)
{
    lanes rows[4];
    lanes_transpose(rows, in);
    GRAZE_UNROLL
    for (int i = 0; i < 4; i++)
        memcpy((char *)base + index[i] * stride, &rows[i], sizeof *rows);
}

GRAZE_INLINE void lanes_store_points(graze_vec2 *to, lanes x, lanes y)
{
    const lanes halves[2] = {lanes_zip_low(x, y), lanes_zip_high(x, y)};
    memcpy(to, &halves[0], sizeof *halves);
    memcpy(to + 2, &halves[1], sizeof *halves);
}
