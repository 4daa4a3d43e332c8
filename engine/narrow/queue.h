/* The narrow phase, for any number of pairs of shapes.
 *
 * A pair of shapes becomes pairs of pieces, and each of those takes the next place among the results. It then waits in
 * the batch of its kind, so results come out in the order that they went in, although each kernel runs on full lanes.
 * A convex body's piece is in its columns already; the others are placed in scratch records here, many at a time.
 */
#ifndef GRAZE_QUEUE_H
#define GRAZE_QUEUE_H

#include "base/slot_pair.h"
#include "broad/filter.h"
#include "narrow/seam.h"
#include "shapes/gather.h"

typedef struct narrow_kernels {
    batch_kernel *batch;
    general_kernel *general;
    gather_kernel *gather;
    place_kernel *place;
    seam_kernel *seams;
    realign_kernel *realign;
} narrow_kernels;

#define NARROW_KERNELS(suffix)                                                                                         \
    {                                                                                                                  \
        graze_collide_batch_##suffix, graze_collide_general_##suffix, graze_gather_pieces_##suffix,                    \
            graze_place_pieces_##suffix, graze_choose_axes_##suffix, graze_realign_batch_##suffix                      \
    }

enum { QUEUE_RESULTS = 256, QUEUE_PIECES = 192, QUEUE_FILTERS = 16 };

/* Takes results, those of pieces that are apart too. Returns false to stop. */
typedef bool result_sink(void *context, const pair_result *results, int32_t count);

/* Pieces that wait for their kernels. */
typedef struct piece_scratch {
    _Alignas(MEMORY_ALIGNMENT) piece_record records[QUEUE_PIECES + 1];
    contact_piece pieces[QUEUE_PIECES];
    piece_pair pairs[QUEUE_PIECES];
    uint16_t unplaced[QUEUE_PIECES]; /* the pieces of composites */
    piece_filter filters[QUEUE_FILTERS];
    int32_t count, pair_count, unplaced_count, filter_count;
    bool has_tile_parts; /* a tile with several pieces, or a sensor, may be among them */
} piece_scratch;

typedef struct pair_queue {
    _Alignas(MEMORY_ALIGNMENT) pair_result results[QUEUE_RESULTS];
    piece_scratch scratch;
    float margins[QUEUE_RESULTS];
    pair_batch batches[BATCH_KIND_COUNT];
    narrow_kernels kernels;
    const shape_columns *shapes;
    const float *slot_margins; /* NULL if all are 0 */
    result_sink *sink;
    void *context;
    int32_t count;
    bool is_stopped;
    bool has_crossed_parts; /* a tile with several pieces has met several, so its results go by part and not by those */
} pair_queue;

/* `shapes` and `slot_margins` are for graze_queue_slots, and may be NULL. Without margins, every margin is 0. */
void graze_queue_start(pair_queue *queue, narrow_kernels kernels, const shape_columns *shapes,
                       const float *slot_margins, result_sink *sink, void *context);

/* Adds pairs of slots. Their `filters` choose among tiles that have categories of their own, and may be NULL if there
 * are none. False if the queue has been stopped. */
bool graze_queue_slots(pair_queue *queue, const slot_pair *pairs, int32_t count, const collision_filter *filters);

/* Adds any two shapes, under the names in `pair`. Their composites stay where they are until the queue is flushed. */
void graze_queue_shapes(pair_queue *queue, const placed_shape *a, const placed_shape *b, slot_pair pair, float margin);

/* Hands on all results. False if the sink has stopped it. */
bool graze_queue_flush(pair_queue *queue);

/* One pair of pieces, which no batch has been able to call or to take: the general kernel, and then the exact test. The
 * kernel takes b first if `is_flipped`. */
void graze_collide_pieces(general_kernel *general, const piece *a, const piece *b, float margin, bool is_flipped,
                          pair_result *out);

/* With no branch on the class. */
GRAZE_INLINE const void *slot_record(const shape_columns *shapes, uint32_t slot, shape_class class)
{
    const char *bases[2] = {(const char *)shapes->hulls, (const char *)shapes->discs};
    return bases[class == CLASS_CIRCLE] + ((size_t)slot << (class == CLASS_CIRCLE ? 4 : 6));
}

#endif
