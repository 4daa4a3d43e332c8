/* Running a batch through its kernel. */
#include "narrow/clip_kernel.h"

#include "narrow/manifold_kernel.h"

#include "narrow/box_kernel.h"
#include "narrow/polygon_kernel.h"

#include "narrow/rounded_kernel.h"

#include "narrow/general_kernel.h"

GRAZE_INLINE wide_manifold wide_test_pairs(const wide_pairs *pairs, const batch_kind kind)
{
    switch (kind) {
    case BATCH_CIRCLES:
        return wide_circles(pairs);
    case BATCH_CIRCLE_BOX:
        return wide_circle_box(pairs);
    case BATCH_CIRCLE_QUAD:
    case BATCH_CIRCLE_OCT:
    case BATCH_CIRCLE_ROUNDED:
        return wide_circle_polygon(pairs, kind == BATCH_CIRCLE_OCT ? 8 : 4, kind == BATCH_CIRCLE_ROUNDED);
    case BATCH_RECTS:
        return wide_rects(pairs);
    case BATCH_BOXES:
        return wide_boxes(pairs);
    case BATCH_CIRCLE_CAPSULE:
        return wide_circle_capsule(pairs);
    case BATCH_QUAD_ROUNDED:
    case BATCH_OCT_ROUNDED:
        return wide_rounded_polygons(pairs, kind == BATCH_QUAD_ROUNDED ? 4 : 8, 4);
    case BATCH_QUAD_CAPSULE:
    case BATCH_OCT_CAPSULE:
        return wide_rounded_polygons(pairs, kind == BATCH_QUAD_CAPSULE ? 4 : 8, 2);
    case BATCH_CAPSULES:
        return wide_rounded_polygons(pairs, 2, 2);
    default:
        return wide_polygons(pairs, kind == BATCH_OCTS ? 8 : 4, kind == BATCH_QUADS ? 4 : 8);
    }
}

_Static_assert(offsetof(pair_result, normal) == 16 && offsetof(pair_result, points) == 32 && sizeof(pair_result) == 64,
               "a result is written in groups of four words");

/* In 32 bits, the product drops PLACE_FLIPPED. */
GRAZE_INLINE void wide_offsets_of_places(uint32_t offsets[LANE_COUNT], const uint32_t *places, uint32_t item_size)
{
    GRAZE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++)
        offsets[k] = places[k] * item_size;
}

GRAZE_INLINE lanes wide_gather_at_places(const float *by_place, const uint32_t *places)
{
    uint32_t plain[LANE_COUNT];
    lanes_int_store(plain, lanes_mask(lanes_int_load(places), ~PLACE_FLIPPED));
    return lanes_gather(by_place, plain);
}

GRAZE_INLINE void wide_scatter_to_places(lanes values, float *by_place, const uint32_t *places)
{
    uint32_t plain[LANE_COUNT];
    lanes_int_store(plain, lanes_mask(lanes_int_load(places), ~PLACE_FLIPPED));
    lanes_scatter(values, by_place, plain);
}

GRAZE_INLINE void wide_store_results(lanes words[3][4], pair_result *results, const uint32_t *places)
{
    uint32_t offsets[LANE_COUNT];
    wide_offsets_of_places(offsets, places, sizeof *results);
    GRAZE_UNROLL
    for (size_t group = 0; group < 3; group++)
        lanes_scatter4(words[group], (char *)results + sizeof(float[4]) * (group + 1), offsets, 1);
}

GRAZE_INLINE void wide_prefetch_record(const kernel_shapes *shapes, uint32_t slot, bool is_disc)
{
    GRAZE_PREFETCH(is_disc ? (const void *)&shapes->discs[slot] : (const void *)&shapes->hulls[slot]);
}

/* Pairs mostly come in the order of their first slots, which the processor foresees, unless classes exchange them. */
GRAZE_INLINE void wide_prefetch_pairs(const kernel_shapes *shapes, const uint32_t *a, const uint32_t *b,
                                      const batch_kind kind)
{
    const bool has_circle = kind <= BATCH_CIRCLE_OCT || kind == BATCH_CIRCLE_ROUNDED || kind == BATCH_CIRCLE_CAPSULE;
    GRAZE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++) {
        if (kind != BATCH_CIRCLES && kind != BATCH_RECTS)
            wide_prefetch_record(shapes, a[k], has_circle);
        wide_prefetch_record(shapes, b[k], kind == BATCH_CIRCLES);
    }
}

/* A batch of any length. Each list has MAX_LANES spare. */
typedef struct wide_batch {
    uint32_t *a, *b, *places;
    int32_t count, lead;
} wide_batch;

/* Leaves the places of the uncertain pairs, and counts them. */
GRAZE_INLINE int32_t wide_run_batch(const kernel_shapes *shared, const wide_batch *lists, pair_result *results,
                                    const batch_kind kind)
{
    /* Copies, which the stores below cannot alias. */
    const kernel_shapes shapes = *shared;
    const wide_batch batch = *lists;
    int32_t uncertain_count = 0;
    /* Spare lanes repeat the last pair, and write its result again. */
    lanes_pad(batch.a, batch.count);
    lanes_pad(batch.b, batch.count);
    lanes_pad(batch.places, batch.count);
    for (int32_t i = 0; i < batch.count; i += LANE_COUNT) {
        const uint32_t *places = batch.places + i;
        if (i + batch.lead < batch.count)
            wide_prefetch_pairs(&shapes, batch.a + i + batch.lead, batch.b + i + batch.lead, kind);
        wide_pairs pairs = {lanes_zero(), &shapes, batch.a + i, batch.b + i, shapes.margins != NULL};
        if (shapes.margins)
            pairs.margin = wide_gather_at_places(shapes.margins, places);
        wide_manifold m = wide_test_pairs(&pairs, kind);
        lanes_int marked = lanes_int_load(places);
        lanes words[3][4];
        wide_result_words(&m, lanes_int_less(marked, lanes_int_set(0)),
                          kind != BATCH_CIRCLES && kind != BATCH_RECTS && kind != BATCH_OCTS && kind != BATCH_CAPSULES,
                          words);
        wide_store_results(words, results, places);
        if (GRAZE_UNLIKELY(shapes.bounds))
            wide_scatter_to_places(m.bound, shapes.bounds, places);
        uint32_t uncertain = lanes_bits(m.uncertain);
        if (GRAZE_UNLIKELY(uncertain)) {
            uncertain &= lanes_first(batch.count - i);
            lanes_pack(batch.places + uncertain_count, marked, uncertain);
            uncertain_count += lanes_count(uncertain);
        }
    }
    return uncertain_count;
}

/* Each kernel gets a function of its own, and so its own registers and a small frame. */
// clang-format off
#define LANES_EACH_BATCH(DO) \
    DO(CIRCLES) DO(CIRCLE_BOX) DO(CIRCLE_QUAD) DO(CIRCLE_OCT) DO(RECTS) DO(BOXES) DO(QUADS) DO(QUAD_OCT) DO(OCTS) \
    DO(CIRCLE_ROUNDED) DO(QUAD_ROUNDED) DO(OCT_ROUNDED) DO(CIRCLE_CAPSULE) DO(QUAD_CAPSULE) DO(OCT_CAPSULE) DO(CAPSULES)
// clang-format on
#define LANES_DEFINE_BATCH(kind)                                                                                       \
    static GRAZE_NOINLINE int32_t wide_run_##kind(const kernel_shapes *shapes, const wide_batch *batch,                \
                                                  pair_result *results)                                                \
    {                                                                                                                  \
        return wide_run_batch(shapes, batch, results, BATCH_##kind);                                                   \
    }
LANES_EACH_BATCH(LANES_DEFINE_BATCH)

static int32_t wide_run_kind(const kernel_shapes *shapes, batch_kind kind, const wide_batch *batch,
                             pair_result *results)
{
#define LANES_CALL_BATCH(kind)                                                                                         \
    case BATCH_##kind:                                                                                                 \
        return wide_run_##kind(shapes, batch, results);
    switch (kind) {
        LANES_EACH_BATCH(LANES_CALL_BATCH)
    default:
        return batch->count;
    }
}

void LANES_EXPORT(graze_collide_batch)(const kernel_shapes *shapes, batch_kind kind, pair_batch *batch,
                                       pair_result *results)
{
    batch->count = wide_run_kind(shapes, kind,
                                 &(wide_batch){batch->a, batch->b, batch->places, batch->count, CACHE_LEAD}, results);
}
