/* The queue's results, and its batches of convex slots. */
#include "narrow/scratch.h"

void graze_collide_pieces(general_kernel *general, const piece *a, const piece *b, float margin, bool is_flipped,
                          pair_result *out)
{
    if (general(is_flipped ? b : a, is_flipped ? a : b, margin, is_flipped, out, NULL))
        return;
    graze_exact_manifold(a, b, margin, out);
    out->names.flags |= RESULT_WAS_EXACT;
}

void graze_queue_start(pair_queue *queue, narrow_kernels kernels, const shape_columns *shapes,
                       const float *slot_margins, result_sink *sink, void *context)
{
    queue->kernels = kernels;
    queue->shapes = shapes;
    queue->slot_margins = slot_margins;
    queue->sink = sink;
    queue->context = context;
    queue->count = 0;
    queue->is_stopped = queue->has_crossed_parts = false;
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        queue->batches[kind].count = 0;
    queue->scratch.count = queue->scratch.pair_count = queue->scratch.unplaced_count = queue->scratch.filter_count = 0;
    queue->scratch.has_tile_parts = false;
}

void graze_queue_run_slots(pair_queue *queue, batch_kind kind)
{
    pair_batch *batch = &queue->batches[kind];
    const kernel_shapes shapes = {queue->shapes->discs, queue->shapes->hulls,
                                  queue->slot_margins ? queue->margins : NULL, NULL};
    queue->kernels.batch(&shapes, kind, batch, queue->results);
    for (int32_t i = 0; i < batch->count; i++) {
        uint32_t place = batch->places[i] & ~PLACE_FLIPPED;
        pair_result *result = &queue->results[place];
        piece a = columns_piece(queue->shapes, result->names.a), b = columns_piece(queue->shapes, result->names.b);
        graze_collide_pieces(queue->kernels.general, &a, &b, queue_margin_at(queue, (int32_t)place),
                             batch->places[i] & PLACE_FLIPPED, result);
    }
    batch->count = 0;
}

bool graze_queue_flush(pair_queue *queue)
{
    graze_queue_run_pieces(queue);
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        if (queue->batches[kind].count > 0)
            graze_queue_run_slots(queue, (batch_kind)kind);
    if (queue->count > 0 && !queue->is_stopped)
        queue->is_stopped = !queue->sink(queue->context, queue->results, queue->count);
    queue->count = 0;
    return !queue->is_stopped;
}
