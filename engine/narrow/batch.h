/* The vector narrow phase: pairs are sorted into batches by class, and each lane takes one pair.
 *
 * A kernel decides in float32, with a bound on its error. It leaves the pairs that are too close to call
 * in the batch, for the general kernel and then for the exact tests of minkowski.h.
 */
#ifndef GRAZE_BATCH_H
#define GRAZE_BATCH_H

#include "narrow/result.h"
#include "shapes/record.h"

typedef enum batch_kind {
    BATCH_CIRCLES,
    BATCH_CIRCLE_BOX,
    BATCH_CIRCLE_QUAD,
    BATCH_CIRCLE_OCT,
    BATCH_RECTS,
    BATCH_BOXES,
    BATCH_QUADS,
    BATCH_QUAD_OCT,
    BATCH_OCTS,
    BATCH_CIRCLE_ROUNDED,
    BATCH_QUAD_ROUNDED, /* here and below, the quad may be rounded too */
    BATCH_OCT_ROUNDED,
    BATCH_CIRCLE_CAPSULE,
    BATCH_QUAD_CAPSULE,
    BATCH_OCT_CAPSULE,
    BATCH_CAPSULES,
    BATCH_KIND_COUNT
} batch_kind;

enum {
    BATCH_CAPACITY = 32,
    /* How many pairs ahead records are asked for: enough to cover the wait for a cache, or for memory. */
    CACHE_LEAD = 2 * MAX_LANES,
    MEMORY_LEAD = 5 * MAX_LANES
};

#define PLACE_FLIPPED 0x80000000u /* above a place: its result is wanted from b to a */

/* a has the lower class, or the same class and the first place in the result. */
typedef struct pair_batch {
    uint32_t a[BATCH_CAPACITY + MAX_LANES], b[BATCH_CAPACITY + MAX_LANES]; /* slots */
    uint32_t places[BATCH_CAPACITY + MAX_LANES];                           /* among the results */
    int32_t count;
} pair_batch;

typedef struct kernel_shapes {
    const world_disc *discs;
    const world_hull *hulls;
    const float *margins; /* by place; NULL if all are 0 */
    float *bounds;        /* by place, and mostly NULL: receives the bound on each depth's error */
} kernel_shapes;

/* The dispatch table, row by row, for two classes in either order. Neither is the general one. */
static inline const uint8_t *batch_kinds(void)
{
#define WITH_QUADS(first, second)                                                                                      \
    {                                                                                                                  \
        first, second, second, BATCH_QUADS, BATCH_QUAD_OCT, BATCH_QUAD_ROUNDED, BATCH_QUAD_CAPSULE                     \
    }
    static const uint8_t kinds[CLASS_GENERAL][CLASS_COUNT] = {
        {BATCH_CIRCLES, BATCH_CIRCLE_BOX, BATCH_CIRCLE_BOX, BATCH_CIRCLE_QUAD, BATCH_CIRCLE_OCT, BATCH_CIRCLE_ROUNDED,
         BATCH_CIRCLE_CAPSULE},
        {BATCH_CIRCLE_BOX, BATCH_RECTS, BATCH_BOXES, BATCH_QUADS, BATCH_QUAD_OCT, BATCH_QUAD_ROUNDED,
         BATCH_QUAD_CAPSULE},
        WITH_QUADS(BATCH_CIRCLE_BOX, BATCH_BOXES),
        WITH_QUADS(BATCH_CIRCLE_QUAD, BATCH_QUADS),
        {BATCH_CIRCLE_OCT, BATCH_QUAD_OCT, BATCH_QUAD_OCT, BATCH_QUAD_OCT, BATCH_OCTS, BATCH_OCT_ROUNDED,
         BATCH_OCT_CAPSULE},
        {BATCH_CIRCLE_ROUNDED, BATCH_QUAD_ROUNDED, BATCH_QUAD_ROUNDED, BATCH_QUAD_ROUNDED, BATCH_OCT_ROUNDED,
         BATCH_QUAD_ROUNDED, BATCH_QUAD_CAPSULE},
        {BATCH_CIRCLE_CAPSULE, BATCH_QUAD_CAPSULE, BATCH_QUAD_CAPSULE, BATCH_QUAD_CAPSULE, BATCH_OCT_CAPSULE,
         BATCH_QUAD_CAPSULE, BATCH_CAPSULES},
    };
#undef WITH_QUADS
    return (const uint8_t *)kinds;
}

static inline batch_kind batch_kind_of(shape_class a, shape_class b)
{
    return (batch_kind)batch_kinds()[a * CLASS_COUNT + b];
}

GRAZE_INLINE void batch_add(pair_batch *batch, uint32_t a, uint32_t b, bool is_flipped, int32_t place)
{
    int32_t at = batch->count++;
    uint32_t flip = 0 - (uint32_t)is_flipped, exchange = (a ^ b) & flip;
    batch->a[at] = a ^ exchange;
    batch->b[at] = b ^ exchange;
    batch->places[at] = (uint32_t)place | (flip & PLACE_FLIPPED);
}

/* Writes the results of a batch that is not empty, but for their names, and leaves the places of the uncertain ones. */
typedef void batch_kernel(const kernel_shapes *shapes, batch_kind kind, pair_batch *batch, pair_result *results);
DECLARE_KERNEL(batch_kernel, graze_collide_batch);

/* The general kernel, for any one pair: each lane takes one edge. For polygons without a radius it gives the very bits
 * of their batches, if it has them in the same order. False if the pair is uncertain. `bound` may be NULL. */
typedef bool general_kernel(const piece *a, const piece *b, float margin, bool is_flipped, pair_result *out,
                            float *bound);
DECLARE_KERNEL(general_kernel, graze_collide_general);

#endif
