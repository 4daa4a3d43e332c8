/* The queue's results, and its batches of convex slots. */
#include "narrow/queue.h"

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

static void run_slot_batch(pair_queue *queue, batch_kind kind)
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
            run_slot_batch(queue, (batch_kind)kind);
    if (queue->count > 0 && !queue->is_stopped)
        queue->is_stopped = !queue->sink(queue->context, queue->results, queue->count);
    queue->count = 0;
    return !queue->is_stopped;
}

/* Up to `count`, which the results have room for. */
GRAZE_INLINE int32_t add_slot_pairs(pair_queue *queue, const slot_pair *pairs, int32_t count)
{
    const shape_columns shapes = *queue->shapes;
    const float *margins = queue->slot_margins;
    int32_t first = queue->count, i = 0;
    for (; i < count; i++) {
        uint32_t a = pair_first(pairs[i]), b = pair_second(pairs[i]), tag_a = shapes.tags[a], tag_b = shapes.tags[b];
        shape_class class_a = tag_class(tag_a), class_b = tag_class(tag_b);
        if (GRAZE_UNLIKELY(!are_plain_slots(tag_a, tag_b)))
            break;
        GRAZE_PREFETCH(slot_record(&shapes, a, class_a));
        GRAZE_PREFETCH(slot_record(&shapes, b, class_b));
        queue->results[first + i].names = (pair_names){a & MAX_SLOT, 0, b, 0, 0};
        if (margins)
            queue->margins[first + i] = margins[a] + margins[b];
        batch_kind kind = batch_kind_of(class_a, class_b);
        batch_add(&queue->batches[kind], a, b, class_b < class_a, first + i);
        if (queue->batches[kind].count == BATCH_CAPACITY)
            run_slot_batch(queue, kind);
    }
    queue->count = first + i;
    return i;
}

int32_t graze_queue_plain_slots(pair_queue *queue, const slot_pair *pairs, int32_t count)
{
    int32_t done = 0;
    while (done < count && (queue->count < QUEUE_RESULTS || graze_queue_flush(queue))) {
        int32_t room = min_int(count - done, QUEUE_RESULTS - queue->count),
                added = add_slot_pairs(queue, pairs + done, room);
        done += added;
        if (added < room)
            break;
    }
    return done;
}
