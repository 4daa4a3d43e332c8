/* The narrow phase, for any number of pairs of shapes.
 *
 * A pair of shapes becomes pairs of pieces, and each of those takes the next place among the results. It then waits in
 * the batch of its kind, so results come out in the order that they went in, although each kernel runs on full lanes.
 * A convex body's piece is in its columns already; the others are written to scratch columns here.
 */
#ifndef GRAZE_QUEUE_H
#define GRAZE_QUEUE_H

#include "base/slot_pair.h"
#include "narrow/batch.h"

enum { QUEUE_RESULTS = 320, QUEUE_PIECES = 80 };

/* Takes results, those of pieces that are apart too. Returns false to stop. */
typedef bool result_sink(void *context, const pair_result *results, int32_t count);

/* Pieces, as the kernels read them, with the composites that they are of. */
typedef struct piece_scratch {
    _Alignas(MEMORY_ALIGNMENT) world_hull hulls[QUEUE_PIECES + 1];
    world_disc discs[QUEUE_PIECES + 2];
    placed_shape children[QUEUE_PIECES]; /* `whole` is the piece */
    uint8_t classes[QUEUE_PIECES];
    struct scratch_pair {
        uint16_t place;
        uint8_t a, b;
    } pairs[QUEUE_PIECES];
    int32_t count, pair_count;
    int32_t latest[2]; /* the last piece of each shape, which the next pair may have too; or -1 */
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

/* Adds pairs of convex slots, up to the first that needs graze_queue_shapes or until it is stopped. Returns how many.
 */
int32_t graze_queue_slots(pair_queue *queue, const slot_pair *pairs, int32_t count);

/* Adds any two shapes, under the names in `pair`. Their composites stay where they are until the queue is flushed. */
void graze_queue_shapes(pair_queue *queue, const placed_shape *a, const placed_shape *b, slot_pair pair, float margin);

/* Hands on all results. False if the sink has stopped it. */
bool graze_queue_flush(pair_queue *queue);

/* One pair of pieces, which no batch has been able to call or to take: the general kernel, and then the exact test. The
 * kernel takes b first if `is_flipped`. */
void graze_collide_pieces(general_kernel *general, const piece *a, const piece *b, float margin, bool is_flipped,
                          pair_result *out);

#endif
