/* Sorting plain pairs into batches, and writing their contacts. Follows batch_kernel.h. */

/* A block's pairs, each with its lower class first. */
typedef struct wide_plain {
    uint32_t a[PLAIN_BLOCK + MAX_LANES], b[PLAIN_BLOCK + MAX_LANES], places[PLAIN_BLOCK + MAX_LANES];
} wide_plain;

/* The two classes that choose a pair's kernel, as higher * CLASS_COUNT + lower. */
typedef struct wide_bins {
    uint32_t of_pair[PLAIN_BLOCK];
    bool are_alike;
} wide_bins;

_Static_assert(CLASS_COUNT == 8 && PLAIN_BLOCK % MAX_LANES == 0, "a bin has three bits a class");

/* Beside a shape that is no box, a box counts as a quad. So pairs that share a kernel mostly share a bin. */
GRAZE_INLINE lanes_int wide_bin_of(lanes_int lower, lanes_int higher)
{
    const lanes_int quad = lanes_int_set(CLASS_QUAD);
    lanes_int least = lanes_and(lanes_int_less(lanes_int_set(CLASS_CIRCLE), lower), lanes_int_min(higher, quad));
    return lanes_or(lanes_int_max(lower, least), lanes_shift_left(higher, 3));
}

/* Returns how many pairs come before the first that is not plain. */
GRAZE_INLINE int32_t wide_classify(const uint32_t *tags, const slot_pair *pairs, int32_t count, wide_plain *out,
                                   wide_bins *bins, uint32_t *any_tags)
{
    lanes_int any = lanes_int_set(0), any_bin = any, every_bin = lanes_int_set(UINT32_MAX), places = lanes_numbers();
    slot_pair last[LANE_COUNT];
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        const slot_pair *own = pairs + i;
        if (GRAZE_UNLIKELY(i + LANE_COUNT > count)) {
            for (int k = 0; k < LANE_COUNT; k++)
                last[k] = pairs[min_int(i + k, count - 1)];
            own = last;
        }
        uint32_t first[LANE_COUNT], second[LANE_COUNT];
        lanes_split_words(second, first, own);
        lanes_int slots[2], tag[2] = {lanes_int_gather(tags, first), lanes_int_gather(tags, second)};
        lanes_load_halves(slots, own);

        lanes_int of_a = lanes_mask(tag[0], TAG_CLASS), of_b = lanes_mask(tag[1], TAG_CLASS);
        lanes_int higher = lanes_int_max(of_a, of_b), bin = wide_bin_of(lanes_int_min(of_a, of_b), higher);
        lanes_int flip = lanes_int_less(of_b, of_a), both = lanes_or(tag[0], tag[1]);
        lanes_int_store(out->a + i, lanes_int_select(flip, slots[0], slots[1]));
        lanes_int_store(out->b + i, lanes_int_select(flip, slots[1], slots[0]));
        lanes_int_store(out->places + i, lanes_or(places, lanes_shift_left(flip, 31)));
        lanes_int_store(bins->of_pair + i, bin);
        places = lanes_int_add(places, lanes_int_set(LANE_COUNT));
        any_bin = lanes_or(any_bin, bin);
        every_bin = lanes_and(every_bin, bin);
        any = lanes_or(any, both);
        uint32_t other = lanes_bits(
            lanes_int_less(lanes_int_set(CLASS_GENERAL - 1), lanes_or(higher, lanes_mask(both, TAG_ONE_WAY))));
        if (GRAZE_UNLIKELY(other))
            count = i + lowest_bit(other);
    }
    bins->are_alike = (lanes_any_bits(any_bin) & lanes_any_bits(lanes_not(every_bin))) == 0;
    *any_tags = lanes_any_bits(any);
    return count;
}

static void wide_run_bin(const kernel_shapes *shapes, uint32_t bin, wide_plain *pairs, index_range range,
                         bool prefetches, plain_block *out)
{
    const wide_batch batch = {pairs->a + range.begin, pairs->b + range.begin, pairs->places + range.begin,
                              range.end - range.begin, prefetches ? MEMORY_LEAD : CACHE_LEAD};
    batch_kind kind = batch_kind_of((shape_class)(bin % CLASS_COUNT), (shape_class)(bin / CLASS_COUNT));
    int32_t uncertain = wide_run_kind(shapes, kind, &batch, out->results);
    for (int32_t i = 0; i < uncertain; i++)
        out->uncertain[out->uncertain_count++] = batch.places[i];
}

/* A bin, and its places among the sorted pairs. */
typedef struct wide_bin_run {
    uint32_t bin;
    index_range pairs;
} wide_bin_run;

/* It is empty at 0. */
GRAZE_INLINE wide_bin_run wide_bin_before(int32_t end, const wide_plain *sorted, const wide_bins *bins,
                                          const uint32_t *starts)
{
    const uint32_t bin = end > 0 ? bins->of_pair[sorted->places[end - 1] & ~PLACE_FLIPPED] : 0;
    return (wide_bin_run){bin, {(int32_t)starts[bin], end}};
}

/* Its kernel asks for the rest. */
GRAZE_INLINE void wide_prefetch_start_of_bin(const kernel_shapes *shapes, const wide_plain *sorted, wide_bin_run run)
{
    for (int32_t i = run.pairs.begin; i < min_int(run.pairs.end, run.pairs.begin + MEMORY_LEAD); i++) {
        wide_prefetch_record(shapes, sorted->a[i], run.bin % CLASS_COUNT == CLASS_CIRCLE);
        wide_prefetch_record(shapes, sorted->b[i], run.bin / CLASS_COUNT == CLASS_CIRCLE);
    }
}

/* The last bin goes first, since each is padded into the next. */
static void wide_run_bins(const kernel_shapes *shapes, const wide_plain *pairs, const wide_bins *bins, int32_t count,
                          bool prefetches, plain_block *out)
{
    enum { BINS = CLASS_COUNT * CLASS_COUNT };
    /* The ranks are not needed for long. */
    uint32_t starts[BINS + MAX_LANES] = {0}, *ranks = out->uncertain;
    rank_keys(bins->of_pair, 0, count, starts, ranks);
    wide_running_starts(starts, BINS);
    wide_plain sorted;
    place_by_rank(bins->of_pair, 0, count, starts, ranks, pairs->places, sorted.places);
    GRAZE_UNROLL
    for (int32_t i = 0; i < count; i++) {
        uint16_t place = (uint16_t)sorted.places[i];
        sorted.a[i] = pairs->a[place];
        sorted.b[i] = pairs->b[place];
    }
    wide_bin_run next = wide_bin_before(count, &sorted, bins, starts);
    if (prefetches)
        wide_prefetch_start_of_bin(shapes, &sorted, next);
    while (next.pairs.end > 0) {
        const wide_bin_run run = next;
        next = wide_bin_before(run.pairs.begin, &sorted, bins, starts);
        if (prefetches)
            wide_prefetch_start_of_bin(shapes, &sorted, next);
        wide_run_bin(shapes, run.bin, &sorted, run.pairs, prefetches, out);
    }
}

int32_t LANES_EXPORT(graze_collide_plain)(const plain_bodies *bodies, const slot_pair *pairs, int32_t count,
                                          plain_block *out)
{
    wide_plain plain;
    wide_bins bins;
    for (int32_t i = 0; bodies->prefetches && i < count; i++) {
        GRAZE_PREFETCH(bodies->shapes->tags + pair_second(pairs[i]));
        GRAZE_PREFETCH(bodies->generations + pair_second(pairs[i]));
    }
    count = wide_classify(bodies->shapes->tags, pairs, count, &plain, &bins, &out->any_tags);
    out->uncertain_count = 0;
    for (int32_t i = 0; bodies->margins && i < count; i++)
        out->margins[i] = bodies->margins[pair_first(pairs[i])] + bodies->margins[pair_second(pairs[i])];
    const kernel_shapes shapes = {bodies->shapes->discs, bodies->shapes->hulls, bodies->margins ? out->margins : NULL,
                                  NULL};
    if (count > 0 && bins.are_alike)
        wide_run_bin(&shapes, bins.of_pair[0], &plain, (index_range){0, count}, bodies->prefetches, out);
    else
        wide_run_bins(&shapes, &plain, &bins, count, bodies->prefetches, out);
    return count;
}

_Static_assert(offsetof(graze_contact, piece_a) == 16 && offsetof(graze_contact, manifold.normal) == 32 &&
                   offsetof(graze_contact, manifold.points) == 48 && sizeof(graze_contact) == 80,
               "a contact is written in groups of four words");

/* What a contact has that follows from a result's outcome and INFO_TWO_POINTS. */
typedef struct wide_contact_form {
    uint32_t pieces_flags_relation[4];
    uint32_t point_count;
    uint64_t size; /* 0 if it is no contact */
} wide_contact_form;

GRAZE_INLINE const wide_contact_form *wide_form_of(const pair_result *result)
{
#define LANES_CONTACT_FORMS(point_count)                                                                               \
    {{0, 0, 0, GRAZE_SEPARATE}, 0, 0},                                                                                 \
        {{0, 0, GRAZE_CONTACT_NEAR, GRAZE_SEPARATE}, point_count, sizeof(graze_contact)},                              \
        {{0, 0, 0, GRAZE_TOUCHING}, point_count, sizeof(graze_contact)},                                               \
    {                                                                                                                  \
        {0, 0, 0, GRAZE_OVERLAPPING}, point_count, sizeof(graze_contact)                                               \
    }
    static const wide_contact_form forms[8] = {LANES_CONTACT_FORMS(1), LANES_CONTACT_FORMS(2)};
    return &forms[result->info & (INFO_OUTCOME | INFO_TWO_POINTS)];
}

/* Returns where the next goes. */
GRAZE_INLINE char *wide_write_contact(char *to, const slot_pair *pair, const pair_result *result,
                                      const wide_contact_form *form, const uint32_t *generations)
{
    char *next = to + form->size;
    const uint32_t a = pair_first(*pair), b = pair_second(*pair);
    four_words handles = {a, generations[a], b, generations[b]}, normal_depth_count;
    memcpy(&normal_depth_count, (const char *)result + offsetof(pair_result, normal), sizeof normal_depth_count);
    normal_depth_count[3] = form->point_count;
    memcpy(to, &handles, sizeof handles);
    memcpy(to + offsetof(graze_contact, piece_a), form->pieces_flags_relation, sizeof form->pieces_flags_relation);
    memcpy(to + offsetof(graze_contact, manifold.normal), &normal_depth_count, sizeof normal_depth_count);
    for (size_t at = 0; at < sizeof result->points; at += sizeof(lanes)) {
        lanes words;
        memcpy(&words, (const char *)result->points + at, sizeof words);
        memcpy(to + offsetof(graze_contact, manifold.points) + at, &words, sizeof words);
    }
    return next;
}

int32_t LANES_EXPORT(graze_write_plain)(const uint32_t *generations, const slot_pair *pairs, const pair_result *results,
                                        int32_t count, graze_contact *out)
{
    enum { STEP = 4 };
    char *to = (char *)out;
    for (; count >= STEP; count -= STEP, pairs += STEP, results += STEP) {
        const wide_contact_form *forms[STEP];
        GRAZE_UNROLL
        for (int k = 0; k < STEP; k++)
            forms[k] = wide_form_of(results + k);
        prefetch_bytes(to + 24 * sizeof *out, STEP * sizeof *out);
        GRAZE_UNROLL
        for (int k = 0; k < STEP; k++) {
            to = wide_write_contact(to, pairs + k, results + k, forms[k], generations);
        }
    }
    for (int32_t k = 0; k < count; k++)
        to = wide_write_contact(to, pairs + k, results + k, wide_form_of(results + k), generations);
    return (int32_t)((size_t)(to - (char *)out) / sizeof *out);
}
