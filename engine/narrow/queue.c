/* From pairs of shapes to batches of pairs of pieces, and back to results in order. */
#include "narrow/queue.h"

#include "narrow/seam.h"

void graze_collide_pieces(general_kernel *general, const piece *a, const piece *b, float margin, bool is_flipped,
                          pair_result *out)
{
    if (general(is_flipped ? b : a, is_flipped ? a : b, margin, is_flipped, out, NULL))
        return;
    graze_exact_manifold(a, b, margin, out);
    out->names.flags |= RESULT_WAS_EXACT;
}

static void forget_pieces(piece_scratch *scratch)
{
    scratch->count = scratch->pair_count = 0;
    scratch->latest[0] = scratch->latest[1] = -1;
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
    forget_pieces(&queue->scratch);
}

static float margin_at(const pair_queue *queue, uint32_t place)
{
    return queue->slot_margins ? queue->margins[place] : 0;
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
        graze_collide_pieces(queue->kernels.general, &a, &b, margin_at(queue, place), batch->places[i] & PLACE_FLIPPED,
                             result);
    }
    batch->count = 0;
}

static child scratch_child(const piece_scratch *scratch, int32_t index)
{
    return (child){&scratch->children[index], &scratch->children[index].whole};
}

/* Marks the pairs that are left uncertain, by their places. */
static void run_piece_batch(pair_queue *queue, batch_kind kind, pair_batch *batch)
{
    const kernel_shapes shapes = {queue->scratch.discs, queue->scratch.hulls,
                                  queue->slot_margins ? queue->margins : NULL, NULL};
    queue->kernels.batch(&shapes, kind, batch, queue->results);
    for (int32_t i = 0; i < batch->count; i++)
        queue->results[batch->places[i] & ~PLACE_FLIPPED].info = UINT32_MAX;
    batch->count = 0;
}

static GRAZE_NOINLINE void run_piece_batches(pair_queue *queue)
{
    const piece_scratch *scratch = &queue->scratch;
    pair_batch batches[BATCH_KIND_COUNT];
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        batches[kind].count = 0;
    for (const struct scratch_pair *p = scratch->pairs; p < scratch->pairs + scratch->pair_count; p++) {
        shape_class a = scratch->classes[p->a], b = scratch->classes[p->b];
        batch_kind kind = batch_kind_of(a, b);
        batch_add(&batches[kind], p->a, p->b, b < a, p->place);
        if (batches[kind].count == BATCH_CAPACITY)
            run_piece_batch(queue, kind, &batches[kind]);
    }
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        if (batches[kind].count > 0)
            run_piece_batch(queue, (batch_kind)kind, &batches[kind]);
}

static void flush_pieces(pair_queue *queue)
{
    piece_scratch *scratch = &queue->scratch;
    if (scratch->pair_count > 0)
        run_piece_batches(queue);
    for (const struct scratch_pair *p = scratch->pairs; p < scratch->pairs + scratch->pair_count; p++) {
        pair_result *result = &queue->results[p->place];
        child a = scratch_child(scratch, p->a), b = scratch_child(scratch, p->b);
        if (GRAZE_UNLIKELY(result->info == UINT32_MAX))
            graze_collide_pieces(queue->kernels.general, a.piece, b.piece, margin_at(queue, p->place), false, result);
        if (result_outcome(result) != OUTCOME_APART)
            graze_finish_contact(a, b, margin_at(queue, p->place), result);
    }
    forget_pieces(scratch);
}

bool graze_queue_flush(pair_queue *queue)
{
    flush_pieces(queue);
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        if (queue->batches[kind].count > 0)
            run_slot_batch(queue, (batch_kind)kind);
    if (queue->count > 0 && !queue->is_stopped)
        queue->is_stopped = !queue->sink(queue->context, queue->results, queue->count);
    queue->count = 0;
    return !queue->is_stopped;
}

GRAZE_INLINE const void *record_of(const shape_columns *shapes, uint32_t slot, shape_class class)
{
    const char *bases[2] = {(const char *)shapes->hulls, (const char *)shapes->discs};
    return bases[class == CLASS_CIRCLE] + ((size_t)slot << (class == CLASS_CIRCLE ? 4 : 6));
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
        if (GRAZE_UNLIKELY((((class_a + 1) | (class_b + 1)) & CLASS_COUNT) | ((tag_a | tag_b) & TAG_ONE_WAY)))
            break;
        GRAZE_PREFETCH(record_of(&shapes, a, class_a));
        GRAZE_PREFETCH(record_of(&shapes, b, class_b));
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

int32_t graze_queue_slots(pair_queue *queue, const slot_pair *pairs, int32_t count)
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

/* Returns its place in the scratch, or -1 if it is of the general class. `side` is 0 for a, and 1 for b. */
GRAZE_INLINE int32_t keep_piece(piece_scratch *scratch, child c, int side)
{
    int32_t index = scratch->latest[side];
    if (index >= 0 && piece_id_equal(scratch->children[index].whole.id, c.piece->id))
        return index;
    index = scratch->count;
    shape_class class = graze_write_record(c.piece, &scratch->discs[index], &scratch->hulls[index]);
    if (class == CLASS_GENERAL)
        return -1;
    placed_shape *kept = &scratch->children[index];
    *kept = (placed_shape){c.shape->parts, *c.piece};
    kept->whole.x =
        class == CLASS_CIRCLE ? (const float *)&scratch->discs[index] : (const float *)&scratch->hulls[index];
    kept->whole.y = kept->whole.x + (c.piece->count <= 2 ? c.piece->count : block_run(c.piece->count));
    scratch->classes[index] = (uint8_t) class;
    scratch->count++;
    return scratch->latest[side] = index;
}

typedef struct queued_pair {
    pair_queue *queue;
    slot_pair names;
    float margin;
} queued_pair;

static bool add_piece_pair(void *context, child a, child b)
{
    const queued_pair *pair = context;
    pair_queue *queue = pair->queue;
    piece_scratch *scratch = &queue->scratch;
    if (queue->count == QUEUE_RESULTS && !graze_queue_flush(queue))
        return false;
    if (scratch->count + 2 > QUEUE_PIECES)
        flush_pieces(queue);
    int32_t place = queue->count++;
    pair_result *result = &queue->results[place];
    result->names = (pair_names){pair_first(pair->names) & MAX_SLOT, 0, pair_second(pair->names), a.piece->id.index,
                                 b.piece->id.index};
    queue->margins[place] = pair->margin;
    queue->has_crossed_parts |= a.piece->id.part > 0 && !placed_is_convex(b.shape);
    int32_t kept_a = keep_piece(scratch, a, 0), kept_b = kept_a < 0 ? -1 : keep_piece(scratch, b, 1);
    if (kept_b >= 0) {
        scratch->pairs[scratch->pair_count++] =
            (struct scratch_pair){(uint16_t)place, (uint8_t)kept_a, (uint8_t)kept_b};
        return true;
    }
    graze_collide_pieces(queue->kernels.general, a.piece, b.piece, pair->margin, false, result);
    if (result_outcome(result) != OUTCOME_APART)
        graze_finish_contact(a, b, pair->margin, result);
    return true;
}

void graze_queue_shapes(pair_queue *queue, const placed_shape *a, const placed_shape *b, slot_pair pair, float margin)
{
    queue->scratch.latest[0] = queue->scratch.latest[1] = -1;
    graze_visit_pairs(a, b, margin, add_piece_pair, &(queued_pair){queue, pair, margin});
}
