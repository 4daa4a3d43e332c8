/* Vectors and small formulas over any backend's lanes.
 *
 * This file and the *_kernel.h files are compiled once for each backend, after its lanes header. So they
 * have no include guards, and each name that they define starts with lanes, LANE or wide_.
 */

/* As indices, they give a gather offsets that the compiler knows. */
static const uint32_t lanes_in_order[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

/* 0, 1, 2... */
GRAZE_INLINE lanes_int lanes_numbers(void)
{
    return lanes_int_load(lanes_in_order);
}

typedef struct lanes2 {
    lanes x, y;
} lanes2;

GRAZE_INLINE lanes lanes_zero(void)
{
    return lanes_set(0);
}
/* Never -0. */
GRAZE_INLINE lanes lanes_negate(lanes a)
{
    return lanes_sub(lanes_zero(), a);
}
GRAZE_INLINE lanes lanes_scale(lanes a, float factor)
{
    return lanes_mul(a, lanes_set(factor));
}
GRAZE_INLINE lanes lanes_clamp(lanes a, float low, float high)
{
    return lanes_min(lanes_max(a, lanes_set(low)), lanes_set(high));
}
/* `a` where the mask is set, else zero. */
GRAZE_INLINE lanes lanes_keep(lanes_int mask, lanes a)
{
    return lanes_as_float(lanes_and(mask, lanes_as_int(a)));
}
GRAZE_INLINE lanes lanes_negate_if(lanes_int mask, lanes a)
{
    return lanes_select(mask, lanes_negate(a), a);
}
GRAZE_INLINE lanes_int lanes_mask(lanes_int a, uint32_t bits)
{
    return lanes_and(a, lanes_int_set(bits));
}
GRAZE_INLINE lanes_int lanes_not(lanes_int a)
{
    return lanes_xor(a, lanes_int_set(UINT32_MAX));
}
GRAZE_INLINE lanes_int lanes_int_select(lanes_int mask, lanes_int yes, lanes_int no)
{
    return lanes_as_int(lanes_select(mask, lanes_as_float(yes), lanes_as_float(no)));
}
GRAZE_INLINE lanes_int lanes_has(lanes_int a, uint32_t bit)
{
    return lanes_int_equal(lanes_mask(a, bit), lanes_int_set(bit));
}

GRAZE_INLINE lanes2 lanes2_set(graze_vec2 v)
{
    return (lanes2){lanes_set(v.x), lanes_set(v.y)};
}
GRAZE_INLINE lanes2 lanes2_add(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_add(a.x, b.x), lanes_add(a.y, b.y)};
}
GRAZE_INLINE lanes2 lanes2_sub(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_sub(a.x, b.x), lanes_sub(a.y, b.y)};
}
GRAZE_INLINE lanes2 lanes2_mul(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_mul(a.x, b.x), lanes_mul(a.y, b.y)};
}
GRAZE_INLINE lanes2 lanes2_min(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_min(a.x, b.x), lanes_min(a.y, b.y)};
}
GRAZE_INLINE lanes2 lanes2_max(lanes2 a, lanes2 b)
{
    return (lanes2){lanes_max(a.x, b.x), lanes_max(a.y, b.y)};
}
GRAZE_INLINE lanes2 lanes2_abs(lanes2 a)
{
    return (lanes2){lanes_abs(a.x), lanes_abs(a.y)};
}
GRAZE_INLINE lanes2 lanes2_negate(lanes2 a)
{
    return (lanes2){lanes_negate(a.x), lanes_negate(a.y)};
}
GRAZE_INLINE lanes2 lanes2_scale(lanes2 a, lanes factor)
{
    return (lanes2){lanes_mul(a.x, factor), lanes_mul(a.y, factor)};
}
GRAZE_INLINE lanes2 lanes2_along(lanes2 from, lanes2 direction, lanes amount)
{
    return lanes2_add(from, lanes2_scale(direction, amount));
}
GRAZE_INLINE lanes lanes2_dot(lanes2 a, lanes2 b)
{
    return lanes_add(lanes_mul(a.x, b.x), lanes_mul(a.y, b.y));
}
GRAZE_INLINE lanes lanes2_cross(lanes2 a, lanes2 b)
{
    return lanes_sub(lanes_mul(a.x, b.y), lanes_mul(a.y, b.x));
}
/* Quarter turns: left takes +x to +y. */
GRAZE_INLINE lanes2 lanes2_left(lanes2 a)
{
    return (lanes2){lanes_negate(a.y), a.x};
}
GRAZE_INLINE lanes2 lanes2_right(lanes2 a)
{
    return (lanes2){a.y, lanes_negate(a.x)};
}
GRAZE_INLINE lanes2 lanes2_select(lanes_int mask, lanes2 yes, lanes2 no)
{
    return (lanes2){lanes_select(mask, yes.x, no.x), lanes_select(mask, yes.y, no.y)};
}
GRAZE_INLINE lanes2 lanes2_negate_if(lanes_int mask, lanes2 a)
{
    return lanes2_select(mask, lanes2_negate(a), a);
}

/* The square of a shorter vector may have underflowed. Its length is taken to be this, so that nothing overflows. */
#define LANES_LEAST_DIVISOR 1e-18f

/* Shorter than 1 if `a` is too short to square. */
GRAZE_INLINE lanes2 lanes2_unit(lanes2 a)
{
    return lanes2_scale(
        a, lanes_div(lanes_set(1), lanes_max(lanes_sqrt(lanes2_dot(a, a)), lanes_set(LANES_LEAST_DIVISOR))));
}

/* By a (cosine, sine) pair. */
GRAZE_INLINE lanes2 lanes2_rotate(lanes2 a, lanes2 by)
{
    return (lanes2){lanes_sub(lanes_mul(by.x, a.x), lanes_mul(by.y, a.y)),
                    lanes_add(lanes_mul(by.y, a.x), lanes_mul(by.x, a.y))};
}

typedef struct lanes_transform {
    lanes2 position, rotation, scale;
} lanes_transform;

/* Bit for bit transform_point. */
GRAZE_INLINE lanes2 lanes_transform_point(const lanes_transform *t, lanes2 local)
{
    return lanes2_add(lanes2_rotate(lanes2_mul(local, t->scale), t->rotation), t->position);
}

GRAZE_INLINE lanes_transform lanes_transform_of(const graze_transform *t)
{
    return (lanes_transform){
        lanes2_set(t->position), {lanes_set(t->rotation.cosine), lanes_set(t->rotation.sine)}, lanes2_set(t->scale)};
}

/* The last few of an array that has no spare items: the other lanes repeat the first. */
GRAZE_INLINE lanes lanes_load_some(const float *from, int32_t count)
{
    if (count >= LANE_COUNT)
        return lanes_load(from);
    float some[LANE_COUNT];
    for (int32_t i = 0; i < LANE_COUNT; i++)
        some[i] = from[i < count ? i : 0];
    return lanes_load(some);
}

GRAZE_INLINE void lanes_store_some(float *to, lanes a, int32_t count)
{
    float some[LANE_COUNT];
    lanes_store(count >= LANE_COUNT ? to : some, a);
    if (count < LANE_COUNT)
        memcpy(to, some, (size_t)count * sizeof *to);
}

/* Fills the spare items of a list that is not empty, so that spare lanes do harmless work. */
GRAZE_INLINE void lanes_pad(uint32_t *list, int32_t count)
{
    lanes_int_store(list + count, lanes_int_set(list[count - 1]));
}

GRAZE_INLINE lanes lanes_gather(const float *base, const uint32_t *index)
{
    float values[LANE_COUNT];
    for (int i = 0; i < LANE_COUNT; i++)
        values[i] = base[index[i]];
    return lanes_load(values);
}

GRAZE_INLINE lanes2 lanes2_gather(const graze_vec2 *base, const uint32_t *index)
{
    graze_vec2 points[LANE_COUNT];
    GRAZE_UNROLL
    for (int i = 0; i < LANE_COUNT; i++)
        memcpy(&points[i], &base[index[i]], sizeof *points);
    lanes loaded[2];
    lanes_load_points(loaded, points);
    return (lanes2){loaded[0], loaded[1]};
}

GRAZE_INLINE void lanes_scatter(lanes a, float *base, const uint32_t *index)
{
    float values[LANE_COUNT];
    lanes_store(values, a);
    for (int i = 0; i < LANE_COUNT; i++)
        base[index[i]] = values[i];
}

/* A vector's worth of words. It loads all its indices first: base/counting.h says why. */
GRAZE_INLINE void lanes_scatter_from(const uint32_t *words, uint32_t *base, const uint32_t *index)
{
    uint32_t *to[LANE_COUNT];
    GRAZE_UNROLL
    for (int i = 0; i < LANE_COUNT; i++)
        to[i] = base + index[i];
    GRAZE_UNROLL
    for (int i = 0; i < LANE_COUNT; i++)
        *to[i] = words[i];
}

typedef struct lanes_box {
    lanes2 min, max;
} lanes_box;

GRAZE_INLINE lanes_box lanes_gather_box(const graze_aabb *boxes, const uint32_t *index)
{
    lanes parts[4];
    lanes_gather4(parts, boxes, index, sizeof *boxes);
    return (lanes_box){{parts[0], parts[1]}, {parts[2], parts[3]}};
}

GRAZE_INLINE lanes_int lanes_boxes_meet(lanes_box a, lanes_box b)
{
    return lanes_and(lanes_and(lanes_at_most(a.min.x, b.max.x), lanes_at_most(b.min.x, a.max.x)),
                     lanes_and(lanes_at_most(a.min.y, b.max.y), lanes_at_most(b.min.y, a.max.y)));
}

/* The least of all lanes; never -0, which would depend on their order. */
GRAZE_INLINE float lanes_least(lanes a)
{
    return lanes_first_value(lanes_min_across(a)) + 0.0f;
}

GRAZE_INLINE float lanes_most(lanes a)
{
    return 0.0f - lanes_least(lanes_negate(a));
}

/* The mask of the first `count` lanes. */
GRAZE_INLINE lanes_int lanes_below(int32_t count)
{
    return lanes_int_less(lanes_numbers(), lanes_int_set((uint32_t)count));
}

/* The points of a polygon from `first` on. Past its last they are all its first one. The array has MAX_LANES spare. */
GRAZE_INLINE lanes2 lanes2_load_polygon(const graze_vec2 *points, int32_t count, int32_t first)
{
    lanes loaded[2];
    lanes_load_points(loaded, points + first);
    return lanes2_select(lanes_below(count - first), (lanes2){loaded[0], loaded[1]}, lanes2_set(points[0]));
}
/* The same from two columns. */
GRAZE_INLINE lanes2 lanes2_load_columns(const float *x, const float *y, int32_t count, int32_t first)
{
    return lanes2_select(lanes_below(count - first), (lanes2){lanes_load(x + first), lanes_load(y + first)},
                         lanes2_set((graze_vec2){x[0], y[0]}));
}

/* The reverse of lanes_bits. */
GRAZE_INLINE lanes_int lanes_of_bits(uint32_t bits)
{
    lanes_int each = lanes_int_load((const uint32_t[MAX_LANES]){1, 2, 4, 8, 16, 32, 64, 128});
    return lanes_int_equal(lanes_mask(each, bits), each);
}

GRAZE_INLINE uint32_t lanes_first_int(lanes_int a)
{
    return float_bits(lanes_first_value(lanes_as_float(a)));
}

GRAZE_INLINE graze_vec2 lanes2_first_value(lanes2 a)
{
    return (graze_vec2){lanes_first_value(a.x), lanes_first_value(a.y)};
}

/* The largest size of a coordinate. */
GRAZE_INLINE lanes lanes2_magnitude(lanes2 a)
{
    return lanes_max(lanes_abs(a.x), lanes_abs(a.y));
}

GRAZE_INLINE lanes lanes_box_magnitude(lanes_box box)
{
    return lanes_max(lanes2_magnitude(box.min), lanes2_magnitude(box.max));
}

GRAZE_INLINE graze_aabb lanes_box_union(lanes_box box)
{
#if LANE_COUNT == 4
    lanes sides[4];
    lanes_transpose(sides, (const lanes[]){box.min.x, box.min.y, box.max.x, box.max.y});
    lanes least = lanes_min(lanes_min(sides[0], sides[1]), lanes_min(sides[2], sides[3]));
    lanes most = lanes_max(lanes_max(sides[0], sides[1]), lanes_max(sides[2], sides[3]));
    lanes both = lanes_add(lanes_select(lanes_below(2), least, most), lanes_zero());
    graze_aabb all;
    memcpy(&all, &both, sizeof all);
    return all;
#else
    return (graze_aabb){{lanes_least(box.min.x), lanes_least(box.min.y)},
                        {lanes_most(box.max.x), lanes_most(box.max.y)}};
#endif
}

/* One 64-bit item a lane: its lower half, and its upper half. */
GRAZE_INLINE void lanes_load_halves(lanes_int out[2], const void *from)
{
    lanes halves[2];
    lanes_load_points(halves, from);
    out[0] = lanes_as_int(halves[0]);
    out[1] = lanes_as_int(halves[1]);
}

/* The same halves as indices for a gather. Loading each on its own is faster than taking it out of a vector. */
GRAZE_INLINE void lanes_split_words(uint32_t lower[LANE_COUNT], uint32_t upper[LANE_COUNT], const uint64_t *from)
{
    GRAZE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++) {
        memcpy(&lower[k], from + k, sizeof *lower);
        memcpy(&upper[k], (const char *)(from + k) + sizeof *upper, sizeof *upper);
    }
}

GRAZE_INLINE void lanes_store_halves(void *to, lanes_int lower, lanes_int upper)
{
    lanes_store_points(to, lanes_as_float(lower), lanes_as_float(upper));
}

/* Whether the mask is set in every lane. */
GRAZE_INLINE bool lanes_all(lanes_int mask)
{
    return lanes_bits(mask) == (1u << LANE_COUNT) - 1;
}

/* first, first + 1, first + 2... */
GRAZE_INLINE lanes_int lanes_counting_from(uint32_t first)
{
    return lanes_int_add(lanes_int_set(first), lanes_numbers());
}

/* Whether each lane of a list is one more than the last. */
GRAZE_INLINE bool lanes_follow(const uint32_t *list)
{
    return lanes_all(lanes_int_equal(lanes_int_load(list), lanes_counting_from(list[0])));
}

/* Turns a vector of counts into their starts, from *before on, and moves that past them. Returns the counts. */
GRAZE_INLINE lanes_int lanes_counts_to_starts(uint32_t *counts, lanes_int *before)
{
    lanes_int own = lanes_int_load(counts), sum = lanes_running_sum(own);
    lanes_int_store(counts, lanes_int_add(*before, lanes_int_sub(sum, own)));
    *before = lanes_int_add(*before, lanes_last(sum));
    return own;
}

/* All lanes, or'ed together. */
GRAZE_INLINE uint32_t lanes_any_bits(lanes_int a)
{
    uint32_t each[LANE_COUNT], any = 0;
    lanes_int_store(each, a);
    for (int i = 0; i < LANE_COUNT; i++)
        any |= each[i];
    return any;
}
