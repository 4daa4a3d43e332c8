/* Sorting plain pairs into batches, and writing their contacts. Follows batch_kernel.h. */

/* A pair as a batch wants it, in one word. Each half has a slot in its lower three bytes: a in the upper half, and b in
 * the lower. Above b is the lowest byte of its place. Above a are the last bit of that, the classes of its first and
 * second slot, and PLACE_FLIPPED. */
typedef uint64_t wide_plain_pair;

#define LANES_CLASSES_SHIFT 25

_Static_assert(PLAIN_BLOCK <= 512 && CLASS_COUNT == 8 && MAX_SLOT == (1 << 24) - 1, "a plain pair is one word");

typedef struct wide_plain {
    wide_plain_pair pairs[PLAIN_BLOCK + MAX_LANES];
    bool are_alike;
} wide_plain;

GRAZE_INLINE void wide_gather_by_pairs(lanes_int out[2], const uint32_t *column, const slot_pair *pairs)
{
    uint32_t first[LANE_COUNT], second[LANE_COUNT];
    GRAZE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++) {
        memcpy(&second[k], pairs + k, sizeof *second);
        memcpy(&first[k], (const char *)(pairs + k) + sizeof *first, sizeof *first);
    }
    out[0] = lanes_int_gather(column, first);
    out[1] = lanes_int_gather(column, second);
}

/* Returns how many pairs come before the first that is not plain. */
GRAZE_INLINE int32_t wide_classify(const uint32_t *tags, const slot_pair *pairs, int32_t count, wide_plain *out,
                                   uint32_t *any_tags)
{
    lanes_int any = lanes_int_set(0), differing = any;
    const lanes_int general = lanes_int_set(CLASS_GENERAL);
    const lanes_int first_classes =
        lanes_int_set(((tags[pair_first(pairs[0])] & TAG_CLASS) << 3 | (tags[pair_second(pairs[0])] & TAG_CLASS))
                      << LANES_CLASSES_SHIFT);
    slot_pair last[LANE_COUNT];
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        const slot_pair *own = pairs + i;
        if (GRAZE_UNLIKELY(i + LANE_COUNT > count)) {
            for (int k = 0; k < LANE_COUNT; k++)
                last[k] = pairs[min_int(i + k, count - 1)];
            own = last;
        }
        lanes_int slots[2], tag[2];
        lanes_load_halves(slots, own);
        wide_gather_by_pairs(tag, tags, own);
        lanes_int of_a = lanes_mask(tag[0], TAG_CLASS), of_b = lanes_mask(tag[1], TAG_CLASS),
                  both = lanes_or(tag[0], tag[1]);
        lanes_int flip = lanes_int_less(of_b, of_a), exchange = lanes_and(flip, lanes_xor(slots[0], slots[1]));
        lanes_int place = lanes_counting_from((uint32_t)i);
        lanes_int classes =
            lanes_or(lanes_shift_left(of_a, LANES_CLASSES_SHIFT + 3), lanes_shift_left(of_b, LANES_CLASSES_SHIFT));
        lanes_int above_a =
            lanes_or(lanes_or(classes, lanes_mask(flip, PLACE_FLIPPED)), lanes_int_set((uint32_t)i >> 8 << 24));
        lanes_store_halves(out->pairs + i, lanes_or(lanes_xor(slots[0], exchange), lanes_shift_left(place, 24)),
                           lanes_or(lanes_xor(slots[1], exchange), above_a));
        differing = lanes_or(differing, lanes_xor(classes, first_classes));
        any = lanes_or(any, both);
        uint32_t other = lanes_bits(lanes_or(lanes_or(lanes_int_equal(of_a, general), lanes_int_equal(of_b, general)),
                                             lanes_has(both, TAG_ONE_WAY)));
        if (GRAZE_UNLIKELY(other))
            count = i + lowest_bit(other);
    }
    out->are_alike = lanes_any_bits(differing) == 0;
    *any_tags = lanes_any_bits(any);
    return count;
}

GRAZE_INLINE uint32_t wide_classes_of(wide_plain_pair pair)
{
    return (uint32_t)(pair >> (32 + LANES_CLASSES_SHIFT)) & 63;
}

/* The list has MAX_LANES spare. */
static void wide_run_plain(const kernel_shapes *shapes, const wide_plain_pair *pairs, int32_t count, plain_block *out)
{
    uint32_t classes = wide_classes_of(pairs[0]);
    batch_kind kind = batch_kind_of((shape_class)(classes >> 3), (shape_class)(classes & TAG_CLASS));
    pair_batch batch;
    for (int32_t first = 0; first < count; first += BATCH_CAPACITY) {
        int32_t size = batch.count = min_int(count - first, BATCH_CAPACITY);
        for (int32_t i = 0; i < size; i += LANE_COUNT) {
            lanes_int halves[2];
            lanes_load_halves(halves, pairs + first + i);
            lanes_int_store(batch.a + i, lanes_mask(halves[1], MAX_SLOT));
            lanes_int_store(batch.b + i, lanes_mask(halves[0], MAX_SLOT));
            lanes_int place =
                lanes_or(lanes_shift_right(halves[0], 24), lanes_mask(lanes_shift_right(halves[1], 16), 256));
            lanes_int_store(batch.places + i, lanes_or(place, lanes_mask(halves[1], PLACE_FLIPPED)));
        }
        LANES_EXPORT(graze_collide_batch)(shapes, kind, &batch, out->results);
        for (int32_t i = 0; i < batch.count; i++)
            out->uncertain[out->uncertain_count++] = batch.places[i];
    }
}

#define LANES_WAITING 192 /* pairs of one kind */

static void wide_run_mixed(const kernel_shapes *shapes, const wide_plain_pair *pairs, int32_t count, plain_block *out)
{
    wide_plain_pair waiting[BATCH_KIND_COUNT][LANES_WAITING + MAX_LANES], *ends[BATCH_KIND_COUNT];
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        ends[kind] = waiting[kind];
    const uint8_t *kinds = batch_kinds();
    /* A stretch cannot overfill a kind that was under half full. */
    for (int32_t first = 0; first < count; first += LANES_WAITING / 2) {
        bool is_last = first + LANES_WAITING / 2 >= count;
        GRAZE_UNROLL
        for (int32_t i = first, end = is_last ? count : first + LANES_WAITING / 2; i < end; i++)
            *ends[kinds[wide_classes_of(pairs[i])]]++ = pairs[i];
        for (int kind = 0; kind < BATCH_KIND_COUNT; kind++) {
            int32_t size = (int32_t)(ends[kind] - waiting[kind]), left = is_last ? 0 : size % BATCH_CAPACITY;
            if (size < (is_last ? 1 : LANES_WAITING / 2))
                continue;
            wide_run_plain(shapes, waiting[kind] + left, size - left, out);
            ends[kind] = waiting[kind] + left;
        }
    }
}

int32_t LANES_EXPORT(graze_collide_plain)(const plain_bodies *bodies, const slot_pair *pairs, int32_t count,
                                          plain_block *out)
{
    wide_plain plain;
    count = wide_classify(bodies->shapes->tags, pairs, count, &plain, &out->any_tags);
    out->uncertain_count = 0;
    for (int32_t i = 0; bodies->margins && i < count; i++)
        out->margins[i] = bodies->margins[pair_first(pairs[i])] + bodies->margins[pair_second(pairs[i])];
    for (int32_t i = 0; bodies->prefetches && i < count; i++) {
        GRAZE_PREFETCH(slot_record(bodies->shapes, pair_second(pairs[i]),
                                   (shape_class)(wide_classes_of(plain.pairs[i]) & TAG_CLASS)));
        GRAZE_PREFETCH(bodies->generations + pair_second(pairs[i]));
    }
    const kernel_shapes shapes = {bodies->shapes->discs, bodies->shapes->hulls, bodies->margins ? out->margins : NULL,
                                  NULL};
    if (count > 0)
        (plain.are_alike ? wide_run_plain : wide_run_mixed)(&shapes, plain.pairs, count, out);
    return count;
}

_Static_assert(offsetof(graze_contact, piece_a) == 16 && offsetof(graze_contact, manifold.normal) == 32 &&
                   offsetof(graze_contact, manifold.points) == 48 && sizeof(graze_contact) == 80,
               "a contact is written in groups of four words");

/* Word by word: joining them in a vector takes longer. */
GRAZE_INLINE void wide_write_handle(char *to, const char *slot, const uint32_t *generations)
{
    uint32_t index;
    memcpy(&index, slot, sizeof index);
    memcpy(to, &index, sizeof index);
    memcpy(to + sizeof index, &generations[index], sizeof index);
}

int32_t LANES_EXPORT(graze_write_plain)(const uint32_t *generations, const slot_pair *pairs, const pair_result *results,
                                        int32_t count, graze_contact *out)
{
    /* By a result's outcome and INFO_TWO_POINTS. */
    static const struct {
        uint32_t pieces_flags_relation[4];
        uint32_t point_count;
        uint64_t size;
    } forms[8] = {
#define LANES_CONTACT_FORMS(point_count)                                                                               \
    {{0, 0, 0, GRAZE_SEPARATE}, 0, 0}, {{0, 0, GRAZE_CONTACT_NEAR, GRAZE_SEPARATE}, point_count, sizeof *out},         \
        {{0, 0, 0, GRAZE_TOUCHING}, point_count, sizeof *out},                                                         \
        {{0, 0, 0, GRAZE_OVERLAPPING}, point_count, sizeof *out}
        LANES_CONTACT_FORMS(1), LANES_CONTACT_FORMS(2)};
    char *to = (char *)out;
    GRAZE_UNROLL
    for (int32_t i = 0; i < count; i++) {
        const pair_result *result = &results[i];
        uint32_t form = result->info & (INFO_OUTCOME | INFO_TWO_POINTS);
        GRAZE_PREFETCH(to + 16 * sizeof *out);
        wide_write_handle(to + offsetof(graze_contact, a), (const char *)(pairs + i) + sizeof(uint32_t), generations);
        wide_write_handle(to + offsetof(graze_contact, b), (const char *)(pairs + i), generations);
        memcpy(to + offsetof(graze_contact, piece_a), forms[form].pieces_flags_relation,
               sizeof forms->pieces_flags_relation);
        memcpy(to + offsetof(graze_contact, manifold.normal), &result->normal,
               offsetof(pair_result, points) - offsetof(pair_result, normal));
        memcpy(to + offsetof(graze_contact, manifold.point_count), &forms[form].point_count, sizeof(uint32_t));
        for (size_t at = 0; at < sizeof result->points; at += sizeof(lanes)) {
            lanes words;
            memcpy(&words, (const char *)result->points + at, sizeof words);
            memcpy(to + offsetof(graze_contact, manifold.points) + at, &words, sizeof words);
        }
        to += forms[form].size;
    }
    return (int32_t)((size_t)(to - (char *)out) / sizeof *out);
}
