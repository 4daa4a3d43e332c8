/* The kernels of retest.h. Follows build_kernel.h. */

uint64_t LANES_EXPORT(graze_find_escapes)(const grid_source *source, const graze_aabb *bounds, graze_vec2 drift,
                                          uint32_t first, int32_t count)
{
    const lanes2 by = lanes2_set(drift);
    uint64_t within = 0;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        const size_t at = first + (size_t)i;
        const grid_source own = {source->boxes + at, source->margins ? source->margins + at : NULL, NULL};
        lanes_box box = wide_source_boxes(&own, lanes_in_order, false),
                  bound = lanes_gather_box(bounds + at, lanes_in_order);
        lanes2 min = lanes2_sub(box.min, by), max = lanes2_sub(box.max, by);
        lanes_int holds = lanes_and(lanes_and(lanes_at_most(bound.min.x, min.x), lanes_at_most(bound.min.y, min.y)),
                                    lanes_and(lanes_at_most(max.x, bound.max.x), lanes_at_most(max.y, bound.max.y)));
        within |= (uint64_t)lanes_bits(holds) << i;
    }
    return ~within & UINT64_MAX >> (64 - count);
}

/* A bit for each of up to 64 pairs, and for some after them. */
GRAZE_INLINE uint64_t wide_pairs_that_meet(const grid_source *source, const slot_pair *pairs, int32_t count)
{
    uint64_t meet = 0;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        uint32_t first[LANE_COUNT], second[LANE_COUNT];
        lanes_split_words(second, first, pairs + i);
        lanes_int meets =
            lanes_boxes_meet(wide_source_boxes(source, first, false), wide_source_boxes(source, second, false));
        meet |= (uint64_t)lanes_bits(meets) << i;
    }
    return meet;
}

int32_t LANES_EXPORT(graze_retest_pairs)(const grid_source *source, const slot_pair *pairs, int32_t count,
                                         slot_pair *out)
{
    enum { STRETCH = 64 };
    const grid_source plain = {source->boxes, NULL, NULL};
    slot_pair *to = out;
    for (; count > 0; count -= STRETCH, pairs += STRETCH) {
        const int32_t size = min_int(count, STRETCH);
        uint64_t meet =
            source->margins ? wide_pairs_that_meet(source, pairs, size) : wide_pairs_that_meet(&plain, pairs, size);
        meet &= UINT64_MAX >> (STRETCH - size);
        if (meet == UINT64_MAX) {
            memcpy(to, pairs, STRETCH * sizeof *to);
            to += STRETCH;
            continue;
        }
        GRAZE_UNROLL
        for (int32_t left = count_bits(meet); left > 0; left--, meet &= meet - 1)
            *to++ = pairs[lowest_bit(meet)];
    }
    return (int32_t)(to - out);
}
