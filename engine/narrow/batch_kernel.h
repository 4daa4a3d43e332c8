/* Sorting pairs into batches, and running each batch through its kernel. */
#include "narrow/contact_kernel.h"

#include "narrow/box_kernel.h"
#include "narrow/polygon_kernel.h"

#include "narrow/rounded_kernel.h"

GRAZE_INLINE void wide_prefetch_shape(const shape_columns *shapes, uint32_t proxy)
{
    uint32_t slot = proxy & PROXY_SLOT;
    GRAZE_PREFETCH(proxy & PROXY_CLASS ? (const void *)&shapes->corners[slot] : (const void *)&shapes->discs[slot]);
}

void LANES_EXPORT(graze_sort_pairs)(const uint32_t *first, const uint32_t *second, int32_t count,
                                    pair_batch batches[BATCH_KIND_COUNT], const shape_columns *shapes)
{
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        lanes_int p = lanes_int_load(first + i), q = lanes_int_load(second + i);
        lanes_int swap = lanes_and(lanes_xor(p, q), lanes_int_less(lanes_mask(q, PROXY_CLASS | PROXY_SLOT),
                                                                   lanes_mask(p, PROXY_CLASS | PROXY_SLOT)));
        lanes_int a = lanes_xor(p, swap), b = lanes_xor(q, swap);
        lanes_int classes = lanes_or(lanes_shift_right(lanes_mask(a, PROXY_CLASS), PROXY_CLASS_SHIFT - 3),
                                     lanes_shift_right(lanes_mask(b, PROXY_CLASS), PROXY_CLASS_SHIFT));
        uint32_t proxies_a[LANE_COUNT], proxies_b[LANE_COUNT], codes[LANE_COUNT];
        lanes_int_store(proxies_a, a), lanes_int_store(proxies_b, b), lanes_int_store(codes, classes);
        int32_t used = min_int(count - i, LANE_COUNT);
        for (int32_t k = 0; shapes && k < used; k++)
            wide_prefetch_shape(shapes, proxies_a[k]), wide_prefetch_shape(shapes, proxies_b[k]);

        if (lanes_bits(lanes_not(lanes_int_equal(classes, lanes_int_set(codes[0])))) == 0) {
            pair_batch *batch = &batches[batch_kind_of(codes[0] >> 3, codes[0] & 7)];
            lanes_int_store(batch->a + batch->count, a), lanes_int_store(batch->b + batch->count, b);
            batch->count += used;
            continue;
        }
        for (int32_t k = 0; k < used; k++) {
            pair_batch *batch = &batches[batch_kind_of(codes[k] >> 3, codes[k] & 7)];
            int32_t at = batch->count++;
            batch->a[at] = proxies_a[k], batch->b[at] = proxies_b[k];
        }
    }
}

GRAZE_INLINE wide_manifold wide_test_pairs(const batch_input *input, const wide_pairs *pairs, const batch_kind kind)
{
    switch (kind) {
    case BATCH_CIRCLES:
        return wide_circles(&input->shapes, pairs);
    case BATCH_CIRCLE_BOX:
        return wide_circle_box(&input->shapes, pairs);
    case BATCH_CIRCLE_QUAD:
    case BATCH_CIRCLE_OCT:
    case BATCH_CIRCLE_ROUNDED:
        return wide_circle_polygon(&input->shapes, pairs, kind == BATCH_CIRCLE_OCT ? 8 : 4,
                                   kind == BATCH_CIRCLE_ROUNDED);
    case BATCH_RECTS:
        return wide_rects(&input->shapes, pairs, input->skip_touching);
    case BATCH_BOXES:
        return wide_boxes(&input->shapes, pairs);
    case BATCH_CIRCLE_CAPSULE:
        return wide_circle_capsule(&input->shapes, pairs);
    case BATCH_QUAD_ROUNDED:
    case BATCH_OCT_ROUNDED:
        return wide_rounded_polygons(&input->shapes, pairs, kind == BATCH_QUAD_ROUNDED ? 4 : 8, 4);
    case BATCH_QUAD_CAPSULE:
    case BATCH_OCT_CAPSULE:
        return wide_rounded_polygons(&input->shapes, pairs, kind == BATCH_QUAD_CAPSULE ? 4 : 8, 2);
    case BATCH_CAPSULES:
        return wide_rounded_polygons(&input->shapes, pairs, 2, 2);
    default:
        return wide_polygons(&input->shapes, pairs, kind == BATCH_OCTS ? 8 : 4, kind == BATCH_QUADS ? 4 : 8);
    }
}

/* A long kernel fills the processor's window, so the next one's loads could not start early by themselves. */
GRAZE_INLINE void wide_prefetch_pairs(const shape_columns *shapes, const pair_batch *batch, int32_t first,
                                      const batch_kind kind)
{
    bool circle = kind <= BATCH_CIRCLE_OCT || kind == BATCH_CIRCLE_ROUNDED || kind == BATCH_CIRCLE_CAPSULE;
    for (int32_t i = first; kind != BATCH_CIRCLES && kind != BATCH_RECTS && i < first + LANE_COUNT; i++) {
        uint32_t a = batch->a[i] & PROXY_SLOT;
        GRAZE_PREFETCH(circle ? (const void *)&shapes->discs[a] : (const void *)&shapes->corners[a]);
        GRAZE_PREFETCH(&shapes->corners[batch->b[i] & PROXY_SLOT]);
    }
}

GRAZE_INLINE int32_t wide_run_batch(const batch_input *shared, pair_batch *batch, graze_contact *out,
                                    const batch_kind kind)
{
    /* A copy, which the stores below cannot alias. */
    const batch_input input = *shared;
    int32_t count = batch->count, written = 0, uncertain_count = 0;
    lanes_pad(batch->a, count), lanes_pad(batch->b, count);
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        wide_pairs pairs;
        pairs.proxy_a = lanes_int_load(batch->a + i), pairs.proxy_b = lanes_int_load(batch->b + i);
        lanes_int_store(pairs.a, lanes_mask(pairs.proxy_a, PROXY_SLOT)),
            lanes_int_store(pairs.b, lanes_mask(pairs.proxy_b, PROXY_SLOT));
        if (i + LANE_COUNT < count)
            wide_prefetch_pairs(&input.shapes, batch, i + LANE_COUNT, kind);
        wide_manifold m = wide_test_pairs(&input, &pairs, kind);
        /* Spare lanes come last, so that at worst they write where the next contact would go. */
        m.meet = lanes_and(m.meet, lanes_int_less(lanes_numbers(), lanes_int_set((uint32_t)(count - i))));
        wide_write_contacts(&input, &pairs, &m, out + written,
                            kind != BATCH_CIRCLES && kind != BATCH_RECTS && kind != BATCH_OCTS &&
                                kind != BATCH_CAPSULES);
        written += lanes_count(lanes_bits(m.meet));
        uint32_t uncertain = lanes_bits(m.uncertain) & lanes_first(count - i);
        if (GRAZE_UNLIKELY(uncertain)) {
            lanes_pack(batch->a + uncertain_count, pairs.proxy_a, uncertain),
                lanes_pack(batch->b + uncertain_count, pairs.proxy_b, uncertain);
            uncertain_count += lanes_count(uncertain);
        }
    }
    batch->count = uncertain_count;
    return written;
}

/* Each kernel gets a function of its own, and so its own registers and a small frame. */
#define LANES_BATCH(name, kind)                                                                                        \
    static GRAZE_NOINLINE int32_t name(const batch_input *input, pair_batch *batch, graze_contact *out)                \
    {                                                                                                                  \
        return batch->count > 0 ? wide_run_batch(input, batch, out, kind) : 0;                                         \
    }
LANES_BATCH(wide_run_circles, BATCH_CIRCLES)
LANES_BATCH(wide_run_circle_box, BATCH_CIRCLE_BOX)
LANES_BATCH(wide_run_circle_quad, BATCH_CIRCLE_QUAD)
LANES_BATCH(wide_run_circle_oct, BATCH_CIRCLE_OCT)
LANES_BATCH(wide_run_rects, BATCH_RECTS)
LANES_BATCH(wide_run_boxes, BATCH_BOXES)
LANES_BATCH(wide_run_quads, BATCH_QUADS)
LANES_BATCH(wide_run_quad_oct, BATCH_QUAD_OCT)
LANES_BATCH(wide_run_octs, BATCH_OCTS)
LANES_BATCH(wide_run_circle_rounded, BATCH_CIRCLE_ROUNDED)
LANES_BATCH(wide_run_quad_rounded, BATCH_QUAD_ROUNDED)
LANES_BATCH(wide_run_oct_rounded, BATCH_OCT_ROUNDED)
LANES_BATCH(wide_run_circle_capsule, BATCH_CIRCLE_CAPSULE)
LANES_BATCH(wide_run_quad_capsule, BATCH_QUAD_CAPSULE)
LANES_BATCH(wide_run_oct_capsule, BATCH_OCT_CAPSULE)
LANES_BATCH(wide_run_capsules, BATCH_CAPSULES)

/* A box's doubt comes mostly from the rounding of its vertices, so it gets a second try on those. */
int32_t LANES_EXPORT(graze_collide_batch)(const batch_input *input, batch_kind kind, pair_batch *batch,
                                          graze_contact *out)
{
    int32_t written = 0;
    switch (kind) {
    case BATCH_CIRCLES:
        return wide_run_circles(input, batch, out);
    case BATCH_CIRCLE_BOX:
        written = wide_run_circle_box(input, batch, out);
        return written + wide_run_circle_quad(input, batch, out + written);
    case BATCH_CIRCLE_QUAD:
        return wide_run_circle_quad(input, batch, out);
    case BATCH_CIRCLE_OCT:
        return wide_run_circle_oct(input, batch, out);
    case BATCH_RECTS:
        return wide_run_rects(input, batch, out);
    case BATCH_BOXES:
        written = wide_run_boxes(input, batch, out);
        return written + wide_run_quads(input, batch, out + written);
    case BATCH_QUADS:
        return wide_run_quads(input, batch, out);
    case BATCH_QUAD_OCT:
        return wide_run_quad_oct(input, batch, out);
    case BATCH_OCTS:
        return wide_run_octs(input, batch, out);
    case BATCH_CIRCLE_ROUNDED:
        return wide_run_circle_rounded(input, batch, out);
    case BATCH_QUAD_ROUNDED:
        return wide_run_quad_rounded(input, batch, out);
    case BATCH_OCT_ROUNDED:
        return wide_run_oct_rounded(input, batch, out);
    case BATCH_CIRCLE_CAPSULE:
        return wide_run_circle_capsule(input, batch, out);
    case BATCH_QUAD_CAPSULE:
        return wide_run_quad_capsule(input, batch, out);
    case BATCH_OCT_CAPSULE:
        return wide_run_oct_capsule(input, batch, out);
    case BATCH_CAPSULES:
        return wide_run_capsules(input, batch, out);
    default:
        return 0;
    }
}
