/* The vector narrow phase: pairs are sorted into batches by class, and each lane takes one pair.
 *
 * A kernel decides in float32, with a bound on its error. It leaves the pairs that are too close to call
 * in the batch, for a finer kernel or for the exact tests of minkowski.h.
 */
#ifndef GRAZE_BATCH_H
#define GRAZE_BATCH_H

#include "narrow/manifold.h"
#include "shapes/columns.h"

#include <graze/contact.h>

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
    BATCH_GENERAL, /* has no kernel */
    BATCH_KIND_COUNT
} batch_kind;

enum { BATCH_CAPACITY = 248 };

/* Labels of pairs whose bounds meet. a has the lower class, or the same class and the lower slot. */
typedef struct pair_batch {
    uint32_t a[BATCH_CAPACITY + MAX_LANES], b[BATCH_CAPACITY + MAX_LANES];
    int32_t count;
} pair_batch;

typedef struct batch_input {
    shape_columns shapes;
    const uint32_t *generations; /* by slot, for the contacts' handles */
    bool skip_touching;
} batch_input;

/* The dispatch table. */
static inline batch_kind batch_kind_of(uint32_t class_a, uint32_t class_b)
{
    static const uint8_t kinds[CLASS_COUNT][CLASS_COUNT] = {
        {BATCH_CIRCLES, BATCH_CIRCLE_BOX, BATCH_CIRCLE_BOX, BATCH_CIRCLE_QUAD, BATCH_CIRCLE_OCT, BATCH_CIRCLE_ROUNDED,
         BATCH_CIRCLE_CAPSULE, BATCH_GENERAL},
        {[CLASS_RECT] = BATCH_RECTS,
         BATCH_BOXES,
         BATCH_QUADS,
         BATCH_QUAD_OCT,
         BATCH_QUAD_ROUNDED,
         BATCH_QUAD_CAPSULE,
         BATCH_GENERAL},
        {[CLASS_BOX] = BATCH_BOXES, BATCH_QUADS, BATCH_QUAD_OCT, BATCH_QUAD_ROUNDED, BATCH_QUAD_CAPSULE, BATCH_GENERAL},
        {[CLASS_QUAD] = BATCH_QUADS, BATCH_QUAD_OCT, BATCH_QUAD_ROUNDED, BATCH_QUAD_CAPSULE, BATCH_GENERAL},
        {[CLASS_OCT] = BATCH_OCTS, BATCH_OCT_ROUNDED, BATCH_OCT_CAPSULE, BATCH_GENERAL},
        {[CLASS_ROUNDED] = BATCH_QUAD_ROUNDED, BATCH_QUAD_CAPSULE, BATCH_GENERAL},
        {[CLASS_CAPSULE] = BATCH_CAPSULES, BATCH_GENERAL},
        {[CLASS_GENERAL] = BATCH_GENERAL},
    };
    return (batch_kind)kinds[class_a][class_b];
}

/* Appends pairs of proxy keys, in either order, to the batch of their kind. Both lists have MAX_LANES spare
 * items, and each batch has room. `shapes` is what to prefetch from, or NULL. */
typedef void sort_kernel(const uint32_t *first, const uint32_t *second, int32_t count,
                         pair_batch batches[BATCH_KIND_COUNT], const shape_columns *shapes);
DECLARE_KERNEL(sort_kernel, graze_sort_pairs);

/* Writes the contacts of a batch that is not empty, and counts them. `out` has room for one more than
 * there are pairs. */
typedef int32_t collide_kernel(const batch_input *input, batch_kind kind, pair_batch *batch, graze_contact *out);
DECLARE_KERNEL(collide_kernel, graze_collide_batch);

#endif
