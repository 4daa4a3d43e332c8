/* The kernel of links.h: one pair a lane. Follows batch_kernel.h. */

typedef struct wide_member {
    lanes2 middle;
    lanes half_size, weight;
    lanes_int is_circle;
} wide_member;

GRAZE_INLINE wide_member wide_load_member(const crowd_body *bodies, const uint32_t *slots)
{
    lanes words[4];
    lanes_gather4(words, bodies, slots, sizeof *bodies);
    return (wide_member){{words[0], words[1]}, lanes_abs(words[2]), words[3], lanes_less(lanes_zero(), words[2])};
}

/* A point in a square that follows from the slot alone. */
static vec wide_scatter_of(uint32_t slot)
{
    uint64_t bits = hash_mix(0, slot);
    return (vec){(double)(bits & UINT32_MAX), (double)(bits >> 32)};
}

/* The shortest way out is the same for all of a heap of like bodies, which would part into one straight line. So two in
 * a heap part along the line between their middles. */
static GRAZE_NOINLINE void wide_part_if_in_heap(crowd_link *link, const crowd_body *bodies)
{
    const uint32_t a = pair_first(link->pair), b = pair_second(link->pair);
    const double limit = CROWD_HEAP * min_float(fabsf(bodies[a].radius), fabsf(bodies[b].radius));
    vec between = vec_between(bodies[a].middle, bodies[b].middle);
    if (vec_dot(between, between) > limit * limit)
        return;
    if (vec_is_zero(between))
        between = vec_sub(wide_scatter_of(b), wide_scatter_of(a));
    link->normal = vec_round(vec_unit(between));
}

/* By way of the lighter weight over the heavier, which neither overflows nor divides zeros or infinities. */
GRAZE_INLINE lanes wide_share_of_first(lanes weight_a, lanes weight_b)
{
    if (lanes_all(lanes_equal(weight_a, weight_b)))
        return lanes_set(0.5f);
    const lanes one = lanes_set(1), lighter = lanes_min(lanes_min(weight_a, weight_b), lanes_set(FLT_MAX));
    const lanes heavier = lanes_select(lanes_less(lanes_zero(), lighter), lanes_max(weight_a, weight_b), one);
    const lanes of_lighter = lanes_div(one, lanes_add(one, lanes_div(lighter, heavier)));
    return lanes_select(lanes_less(weight_b, weight_a), lanes_sub(one, of_lighter), of_lighter);
}

/* few_steps, where the two meet. */
GRAZE_INLINE lanes wide_rounding_between(const wide_member *a, const wide_member *b)
{
    const lanes magnitude = lanes_min(lanes_add(lanes2_magnitude(a->middle), a->half_size),
                                      lanes_add(lanes2_magnitude(b->middle), b->half_size));
    return lanes_max(lanes_scale(magnitude, FEW_STEPS), lanes_set(FLT_MIN));
}

typedef struct wide_links {
    lanes words[4];              /* from the normal on */
    lanes depth;                 /* 0 but for a link that overlaps */
    uint32_t kept, may_be_heaps; /* a bit a lane */
} wide_links;

/* `result` is the four words from a result's normal on. */
GRAZE_INLINE wide_links wide_links_of(const wide_member *a, const wide_member *b, const lanes result[4])
{
    const lanes_int outcome = lanes_mask(lanes_as_int(result[3]), INFO_OUTCOME);
    const lanes_int meets = lanes_int_less(lanes_int_set(OUTCOME_APART), outcome);
    const lanes_int overlaps = lanes_int_equal(outcome, lanes_int_set(OUTCOME_OVERLAPPING));
    const lanes depth = lanes_keep(meets, result[2]), rounding = wide_rounding_between(a, b);
    const lanes half_size = lanes_min(a->half_size, b->half_size), lighter = lanes_min(a->weight, b->weight);
    const lanes lack = lanes_add(lanes_add(depth, lanes_scale(half_size, CROWD_GAP)), rounding);

    /* A pair that is further apart may have been found only because of which bodies are restless. */
    const lanes most_gap = lanes_sub(lanes_scale(rounding, MARGIN_DOUBT), depth);
    const lanes_int is_near = lanes_and(meets, lanes_less(most_gap, lanes_scale(half_size, CROWD_MARGIN)));
    const lanes_int can_move = lanes_and(lanes_less(lanes_zero(), lighter), lanes_at_most(lighter, lanes_set(FLT_MAX)));
    const lanes heap = lanes_scale(half_size, CROWD_HEAP), offset = lanes2_magnitude(lanes2_sub(a->middle, b->middle));
    const lanes_int share = lanes_or(lanes_as_int(wide_share_of_first(a->weight, b->weight)),
                                     lanes_and_not(lanes_as_int(lanes_set(-0.0f)), overlaps));
    return (wide_links){.words = {result[0], result[1], lack, lanes_as_float(share)},
                        .depth = lanes_keep(lanes_and(overlaps, can_move), depth),
                        .kept = lanes_bits(lanes_and(lanes_or(overlaps, is_near), can_move)),
                        .may_be_heaps = lanes_bits(lanes_and(lanes_at_most(heap, depth), lanes_at_most(offset, heap)))};
}

/* Returns where the next goes. */
GRAZE_INLINE crowd_link *wide_store_links(const wide_links *links, const slot_pair *pairs, const crowd_body *bodies,
                                          crowd_link *out)
{
    uint32_t places[LANE_COUNT];
    GRAZE_UNROLL
    for (uint32_t k = 0; k < LANE_COUNT; k++) {
        places[k] = (uint32_t)lanes_count(lanes_among(links->kept, k));
        out[places[k]].pair = pairs[k];
    }
    /* A lane that is not kept has the place of the next, which is written after it. */
    lanes_scatter4(links->words, (char *)out + offsetof(crowd_link, normal), places, sizeof *out);
    for (uint32_t bits = links->may_be_heaps & links->kept; GRAZE_UNLIKELY(bits); bits &= bits - 1)
        wide_part_if_in_heap(out + lanes_count(lanes_among(links->kept, (uint32_t)lowest_bit(bits))), bodies);
    return out + lanes_count(links->kept);
}

/* The test of two circles, as their batch has it. False if any lane is left to the narrow phase. */
GRAZE_INLINE bool wide_test_members(const wide_member *a, const wide_member *b, lanes result[4])
{
    const lanes margin =
        lanes_add(lanes_scale(a->half_size, CROWD_BODY_MARGIN), lanes_scale(b->half_size, CROWD_BODY_MARGIN));
    const wide_manifold m =
        wide_meet_circles(&(wide_pairs){.margin = margin, .has_margins = true}, (wide_circle){a->middle, a->half_size},
                          (wide_circle){b->middle, b->half_size});
    lanes words[3][4];
    wide_result_words(&m, lanes_int_set(0), false, words);
    memcpy(result, words[0], sizeof words[0]);
    return lanes_all(lanes_and_not(lanes_and(a->is_circle, b->is_circle), m.uncertain));
}

link_tally LANES_EXPORT(graze_write_links)(const crowd_body *bodies, const slot_pair *pairs, const pair_result *results,
                                           int32_t count, crowd_link *out)
{
    crowd_link *next = out;
    lanes deepest = lanes_zero();
    int32_t i = 0;
    for (; i < count; i += LANE_COUNT) {
        /* Spare lanes repeat the last pair. */
        slot_pair last_pairs[LANE_COUNT];
        uint32_t last_places[LANE_COUNT];
        const slot_pair *own = pairs + i;
        const uint32_t *places = lanes_in_order;
        if (GRAZE_UNLIKELY(i + LANE_COUNT > count)) {
            for (int32_t k = 0; k < LANE_COUNT; k++) {
                last_places[k] = (uint32_t)min_int(k, count - i - 1);
                last_pairs[k] = own[last_places[k]];
            }
            own = last_pairs;
            places = last_places;
        }
        uint32_t first[LANE_COUNT], second[LANE_COUNT];
        lanes_split_words(second, first, own);
        const wide_member a = wide_load_member(bodies, first), b = wide_load_member(bodies, second);
        lanes result[4];
        if (results)
            lanes_gather4(result, (const char *)(results + i) + offsetof(pair_result, normal), places, sizeof *results);
        else if (!wide_test_members(&a, &b, result))
            break;
        wide_links links = wide_links_of(&a, &b, result);
        links.kept &= lanes_first(count - i);
        deepest = lanes_max(links.depth, deepest);
        next = wide_store_links(&links, own, bodies, next);
    }
    return (link_tally){min_int(i, count), (int32_t)(next - out), lanes_most(deepest)};
}
