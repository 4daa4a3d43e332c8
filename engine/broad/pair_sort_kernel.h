/* Sorting a run of pairs. Each becomes a key of 31 bits. One counting sort by their leading bits leaves them in small
 * groups, and then each key counts the neighbours that are on its wrong side, which gives its place. */

#define LANES_MOST_GROUPS 8192
#define LANES_SMALL_GROUP 16
#define LANES_RANKED_GROUP 128

typedef struct wide_key_form {
    uint32_t base; /* the leading bits that all first slots share */
    int32_t second_bits, bits;
} wide_key_form;

GRAZE_INLINE wide_key_form wide_key_form_of(const slot_pair *pairs, int32_t count)
{
    lanes_int first = lanes_int_set(pair_first(pairs[0])), differing = lanes_int_set(0), seconds = differing;
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int slots[2];
        lanes_load_halves(slots, pairs + min_int(i, count - LANE_COUNT));
        differing = lanes_or(differing, lanes_xor(slots[1], first));
        seconds = lanes_or(seconds, slots[0]);
    }
    int32_t first_bits = bits_for(lanes_any_bits(differing)), second_bits = bits_for(lanes_any_bits(seconds));
    return (wide_key_form){pair_first(pairs[0]) >> first_bits << first_bits, second_bits, first_bits + second_bits};
}

GRAZE_INLINE void wide_pack_keys(const slot_pair *pairs, uint32_t *keys, int32_t count, wide_key_form form)
{
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        int32_t at = min_int(i, count - LANE_COUNT);
        lanes_int slots[2];
        lanes_load_halves(slots, pairs + at);
        lanes_int first = lanes_xor(slots[1], lanes_int_set(form.base));
        lanes_int_store(keys + at, lanes_or(lanes_shift_left(first, form.second_bits), slots[0]));
    }
}

/* `keys` may be the upper half of `pairs`. */
GRAZE_INLINE void wide_unpack_keys(const uint32_t *keys, slot_pair *pairs, int32_t count, wide_key_form form)
{
    const uint32_t second_mask = (1u << form.second_bits) - 1;
    int32_t i = 0;
    for (; i + LANE_COUNT <= count; i += LANE_COUNT) {
        lanes_int key = lanes_int_load(keys + i);
        lanes_store_halves(pairs + i, lanes_mask(key, second_mask),
                           lanes_or(lanes_shift_right(key, form.second_bits), lanes_int_set(form.base)));
    }
    for (; i < count; i++) {
        slot_pair pair = pair_of_slots(keys[i] >> form.second_bits | form.base, keys[i] & second_mask);
        memcpy(pairs + i, &pair, sizeof pair);
    }
}

/* Turns the groups' sizes into their starts, and returns the largest. */
GRAZE_INLINE int32_t wide_running_starts(uint32_t *groups, int32_t group_count)
{
    lanes_int before = lanes_int_set(0), largest = before;
    for (int32_t i = 0; i < group_count; i += LANE_COUNT)
        largest = lanes_int_max(largest, lanes_counts_to_starts(groups + i, &before));
    uint32_t each[LANE_COUNT];
    lanes_int_store(each, largest);
    int32_t most = 0;
    for (int k = 0; k < LANE_COUNT; k++)
        most = max_int(most, (int32_t)each[k]);
    return most;
}

/* By their lowest so many bits, a byte at a time. */
static void wide_sort_by_bytes(uint32_t *keys, uint32_t *spare, int32_t count, int32_t bits)
{
    for (int32_t shift = 0; shift < bits; shift += 8) {
        int32_t places[257] = {0};
        for (int32_t i = 0; i < count; i++)
            places[(keys[i] >> shift & 255) + 1]++;
        for (int32_t i = 0; i < 256; i++)
            places[i + 1] += places[i];
        for (int32_t i = 0; i < count; i++)
            spare[places[keys[i] >> shift & 255]++] = keys[i];
        memcpy(keys, spare, (size_t)count * sizeof *keys);
    }
}

/* A key's place is how many are less. */
static void wide_sort_by_rank(uint32_t *keys, uint32_t *spare, int32_t count)
{
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        int32_t at = min_int(i, count - LANE_COUNT);
        lanes_int own = lanes_int_load(keys + at), rank = lanes_int_set(0);
        for (int32_t k = 0; k < count; k++)
            rank = lanes_int_sub(rank, lanes_int_less(lanes_int_set(keys[k]), own));
        uint32_t ranks[LANE_COUNT];
        lanes_int_store(ranks, rank);
        for (int k = 0; k < LANE_COUNT; k++)
            spare[ranks[k]] = keys[at + k];
    }
    memcpy(keys, spare, (size_t)count * sizeof *keys);
}

/* `ends` has each group's. A key that is LANES_SMALL_GROUP places from another of its group gives a large one away. */
static void wide_sort_large_groups(uint32_t *keys, uint32_t *spare, int32_t count, const uint32_t *ends, int32_t shift)
{
    for (int32_t i = 0; i < count - LANES_SMALL_GROUP;) {
        lanes_int differing = lanes_xor(lanes_int_load(keys + i), lanes_int_load(keys + i + LANES_SMALL_GROUP));
        uint32_t large = lanes_bits(lanes_int_less(differing, lanes_int_set(1u << shift))) &
                         lanes_first(count - LANES_SMALL_GROUP - i);
        if (!large) {
            i += LANE_COUNT;
            continue;
        }
        int32_t begin = i + lowest_bit(large);
        i = (int32_t)ends[keys[begin] >> shift];
        if (i - begin <= LANES_RANKED_GROUP)
            wide_sort_by_rank(keys + begin, spare, i - begin);
        else
            wide_sort_by_bytes(keys + begin, spare, i - begin, shift);
    }
}

/* No key is out of order with one that is more than `farthest` places away. There are that many more at each end. */
GRAZE_INLINE void wide_settle_keys(const uint32_t *keys, uint32_t *out, int32_t count, int32_t farthest)
{
    enum { VECTORS = 4, STEP = VECTORS * LANE_COUNT };
    for (int32_t i = 0; i < count; i += STEP) {
        const uint32_t *from = keys + min_int(i, count - STEP);
        lanes_int first = lanes_counting_from((uint32_t)(from - keys - farthest));
        lanes_int own[VECTORS], place[VECTORS];
        GRAZE_UNROLL
        for (size_t k = 0; k < VECTORS; k++) {
            own[k] = lanes_int_load(from + k * LANE_COUNT);
            place[k] = lanes_int_add(first, lanes_int_set((uint32_t)k * LANE_COUNT));
        }
        /* It comes after each neighbour that is less. A mask is -1. */
        for (int32_t away = 1; away <= farthest; away++) {
            GRAZE_UNROLL
            for (size_t k = 0; k < VECTORS; k++) {
                lanes_int before = lanes_int_less(lanes_int_load(from + k * LANE_COUNT - away), own[k]);
                lanes_int after = lanes_int_less(lanes_int_load(from + k * LANE_COUNT + away), own[k]);
                place[k] = lanes_int_sub(lanes_int_sub(place[k], before), after);
            }
        }
        uint32_t places[STEP];
        GRAZE_UNROLL
        for (size_t k = 0; k < VECTORS; k++)
            lanes_int_store(places + k * LANE_COUNT, place[k]);
        GRAZE_UNROLL
        for (size_t k = 0; k < VECTORS; k++)
            lanes_scatter_from(from + k * LANE_COUNT, out, places + k * LANE_COUNT);
    }
}

_Static_assert(SHORTEST_RUN >= 2 * LANES_SMALL_GROUP + MAX_LANES && SHORTEST_RUN >= 4 * MAX_LANES,
               "the keys are padded within their pairs' room");

bool LANES_EXPORT(graze_sort_run)(slot_pair *pairs, slot_pair *spare, slot_pair *out, int32_t count)
{
    const wide_key_form form = wide_key_form_of(pairs, count);
    if (form.bits > 31)
        return false;
    uint32_t *keys = (uint32_t *)spare + count, *grouped = (uint32_t *)pairs + LANES_SMALL_GROUP;
    wide_pack_keys(pairs, keys, count, form);

    const int32_t group_bits = min_int(bits_for((uint32_t)count) + 1, highest_bit(LANES_MOST_GROUPS));
    const int32_t shift = max_int(form.bits - group_bits, 0);
    uint32_t starts[LANES_MOST_GROUPS + 1], *ranks = (uint32_t *)spare;
    memset(starts, 0, sizeof *starts << group_bits);
    rank_keys(keys, shift, count, starts, ranks);
    const int32_t largest = wide_running_starts(starts, 1 << group_bits);
    starts[1 << group_bits] = (uint32_t)count;
    place_by_rank(keys, shift, count, starts, ranks, keys, grouped);

    for (int32_t i = 0; i < LANES_SMALL_GROUP; i++) {
        grouped[-1 - i] = UINT32_MAX;
        grouped[count + i] = INT32_MAX;
    }
    if (largest > LANES_SMALL_GROUP)
        wide_sort_large_groups(grouped, keys, count, starts + 1, shift);
    wide_settle_keys(grouped, keys, count, min_int(largest, LANES_SMALL_GROUP) - 1);
    wide_unpack_keys(keys, out, count, form);
    return true;
}
