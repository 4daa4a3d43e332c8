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

GRAZE_INLINE void wide_store_results(lanes words[3][4], pair_result *results, const uint32_t *places)
{
    GRAZE_UNROLL
    for (size_t group = 0; group < 3; group++)
        lanes_scatter4(words[group], (char *)results + sizeof(float[4]) * (group + 1), places, sizeof *results);
}

GRAZE_INLINE void wide_run_batch(const kernel_shapes *shared, pair_batch *batch, pair_result *results,
                                 const batch_kind kind)
{
    /* A copy, which the stores below cannot alias. */
    const kernel_shapes shapes = *shared;
    int32_t count = batch->count, uncertain_count = 0;
    /* Spare lanes repeat the last pair, and write its result again. */
    lanes_pad(batch->a, count);
    lanes_pad(batch->b, count);
    lanes_pad(batch->places, count);
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int marked = lanes_int_load(batch->places + i);
        uint32_t places[LANE_COUNT];
        lanes_int_store(places, lanes_mask(marked, ~PLACE_FLIPPED));
        wide_pairs pairs = {&shapes, batch->a + i, batch->b + i, lanes_zero(), shapes.margins != NULL};
        if (shapes.margins)
            pairs.margin = lanes_gather(shapes.margins, places);
        wide_manifold m = wide_test_pairs(&pairs, kind);
        lanes words[3][4];
        wide_result_words(&m, lanes_int_less(marked, lanes_int_set(0)),
                          kind != BATCH_CIRCLES && kind != BATCH_RECTS && kind != BATCH_OCTS && kind != BATCH_CAPSULES,
                          words);
        wide_store_results(words, results, places);
        if (GRAZE_UNLIKELY(shapes.bounds))
            lanes_scatter(m.bound, shapes.bounds, places);
        uint32_t uncertain = lanes_bits(m.uncertain) & lanes_first(count - i);
        if (GRAZE_UNLIKELY(uncertain)) {
            lanes_pack(batch->places + uncertain_count, marked, uncertain);
            uncertain_count += lanes_count(uncertain);
        }
    }
    batch->count = uncertain_count;
}

/* Each kernel gets a function of its own, and so its own registers and a small frame. */
#define LANES_EACH_BATCH(DO)                                                                                           \
    DO(CIRCLES)                                                                                                        \
    DO(CIRCLE_BOX)                                                                                                     \
    DO(CIRCLE_QUAD) DO(CIRCLE_OCT) DO(RECTS) DO(BOXES) DO(QUADS) DO(QUAD_OCT) DO(OCTS) DO(CIRCLE_ROUNDED)              \
        DO(QUAD_ROUNDED) DO(OCT_ROUNDED) DO(CIRCLE_CAPSULE) DO(QUAD_CAPSULE) DO(OCT_CAPSULE) DO(CAPSULES)
#define LANES_DEFINE_BATCH(kind)                                                                                       \
    static GRAZE_NOINLINE void wide_run_##kind(const kernel_shapes *shapes, pair_batch *batch, pair_result *results)   \
    {                                                                                                                  \
        wide_run_batch(shapes, batch, results, BATCH_##kind);                                                          \
    }
LANES_EACH_BATCH(LANES_DEFINE_BATCH)

void LANES_EXPORT(graze_collide_batch)(const kernel_shapes *shapes, batch_kind kind, pair_batch *batch,
                                       pair_result *results)
{
#define LANES_CALL_BATCH(kind)                                                                                         \
    case BATCH_##kind:                                                                                                 \
        wide_run_##kind(shapes, batch, results);                                                                       \
        break;
    switch (kind) {
        LANES_EACH_BATCH(LANES_CALL_BATCH)
    default:
        break;
    }
}
