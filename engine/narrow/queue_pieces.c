/* The pairs in a queue's scratch go through their stages together: placing, the kernels, seams, and new manifolds. */
#include "narrow/scratch.h"

#define UNCERTAIN_INFO UINT32_MAX /* in place of a result's, while no kernel has called it */

static void run_piece_batch(pair_queue *queue, batch_kind kind, pair_batch *batch)
{
    piece_record *records = queue->scratch.records;
    const kernel_shapes shapes = {(const void *)records, (const void *)records,
                                  queue->slot_margins ? queue->margins : NULL, NULL};
    queue->kernels.batch(&shapes, kind, batch, queue->results);
    for (int32_t i = 0; i < batch->count; i++)
        queue->results[batch->places[i] & ~PLACE_FLIPPED].info = UNCERTAIN_INFO;
    batch->count = 0;
}

static GRAZE_NOINLINE void run_piece_batches(pair_queue *queue)
{
    const piece_scratch *scratch = &queue->scratch;
    pair_batch batches[BATCH_KIND_COUNT];
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        batches[kind].count = 0;
    for (const piece_pair *p = scratch->pairs, *end = p + scratch->pair_count; p < end; p++) {
        shape_class a = scratch->pieces[p->a].class, b = scratch->pieces[p->b].class;
        if (GRAZE_UNLIKELY(a == CLASS_GENERAL || b == CLASS_GENERAL)) {
            queue->results[p->place].info = UNCERTAIN_INFO;
            continue;
        }
        batch_kind kind = batch_kind_of(a, b);
        batch_add(&batches[kind], record_slot(p->a, a), record_slot(p->b, b), b < a, p->place);
        if (batches[kind].count == BATCH_CAPACITY)
            run_piece_batch(queue, kind, &batches[kind]);
    }
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        if (batches[kind].count > 0)
            run_piece_batch(queue, (batch_kind)kind, &batches[kind]);
}

typedef struct unpacked_piece {
    placed_shape shape;
    child_storage storage;
} unpacked_piece;

static child unpack_piece(const contact_piece *p, unpacked_piece *out)
{
    if (p->placed) {
        out->shape =
            (placed_shape){{p->placed, p->filter ? *p->filter : (piece_filter){0}}, {.bounds = p->placed->bounds}};
        return (child){&out->shape, placed_piece(&out->shape, p->id, &out->storage)};
    }
    out->shape = placed_of_piece((piece){.x = p->x,
                                         .y = p->y,
                                         .count = p->count,
                                         .radius = p->radius,
                                         .facing = p->facing,
                                         .bounds = box_grow(contact_core_box(p), p->radius)});
    return (child){&out->shape, &out->shape.whole};
}

static GRAZE_NOINLINE void finish_pair_alone(pair_queue *queue, piece_pair pair)
{
    unpacked_piece first, second;
    child a = unpack_piece(&queue->scratch.pieces[pair.a], &first),
          b = unpack_piece(&queue->scratch.pieces[pair.b], &second);
    pair_result *result = &queue->results[pair.place];
    float margin = queue_margin_at(queue, pair.place);
    if (result->info == UNCERTAIN_INFO && box_meets(box_with_margin(a.piece->bounds, margin), b.piece->bounds))
        graze_collide_pieces(queue->kernels.general, a.piece, b.piece, margin, false, result);
    else if (result->info == UNCERTAIN_INFO)
        result->info = OUTCOME_APART;
    if (result_outcome(result) != OUTCOME_APART)
        graze_finish_contact(a, b, margin, result);
}

/* Only a piece without area can be buried where it touches, and then the exact tests must say. */
static bool needs_exact_tests(const pair_queue *queue, piece_pair pair)
{
    const pair_result *result = &queue->results[pair.place];
    const contact_piece *pieces = queue->scratch.pieces;
    return result->info == UNCERTAIN_INFO || (result_outcome(result) == OUTCOME_TOUCHING &&
                                              (pieces[pair.a].traits | pieces[pair.b].traits) & PIECE_IS_THIN);
}

/* Finishes those that need the exact tests. Lists the others that are not apart, and counts them. */
static int32_t list_pairs_met(pair_queue *queue, piece_pair *out)
{
    const piece_pair *pairs = queue->scratch.pairs;
    int32_t kept = 0;
    for (int32_t i = 0, count = queue->scratch.pair_count; i < count; i++) {
        out[kept] = pairs[i];
        if (GRAZE_UNLIKELY(needs_exact_tests(queue, pairs[i])))
            finish_pair_alone(queue, pairs[i]);
        else
            kept += result_outcome(&queue->results[pairs[i].place]) != OUTCOME_APART;
    }
    return kept;
}

static GRAZE_NOINLINE void finish_pairs(pair_queue *queue, const piece_pair *pairs, int32_t count)
{
    piece_scratch *scratch = &queue->scratch;
    seam_batch seams = {scratch->pieces, pairs, 0, queue->results, queue->slot_margins ? queue->margins : NULL,
                        {{{0, 0}, 0}}};
    realign_batch batch;
    batch.count = 0;
    for (; count > 0; count -= seams.count, seams.pairs += seams.count) {
        seams.count = min_int(count, SEAM_BATCH);
        for (uint32_t bits = queue->kernels.seams(&seams); bits; bits &= bits - 1, batch.count++) {
            piece_pair pair = seams.pairs[lowest_bit(bits)];
            batch.pieces[0][batch.count] = pair.a;
            batch.pieces[1][batch.count] = pair.b;
            batch.places[batch.count] = (uint32_t)pair.place;
            batch.items[batch.count] =
                (struct realign_item){seams.axes[lowest_bit(bits)], queue_margin_at(queue, pair.place)};
        }
        if (batch.count > (count > SEAM_BATCH ? REALIGN_CAPACITY - SEAM_BATCH : 0))
            queue->kernels.realign(scratch->pieces, scratch->records, &batch, queue->results);
    }
}

void graze_queue_run_pieces(pair_queue *queue)
{
    piece_scratch *scratch = &queue->scratch;
    if (scratch->pair_count > 0) {
        queue->kernels.place(scratch->pieces, scratch->records, scratch->unplaced, scratch->unplaced_count);
        run_piece_batches(queue);
        piece_pair met[QUEUE_PIECES];
        int32_t count = list_pairs_met(queue, met);
        finish_pairs(queue, met, count);
        for (const piece_pair *p = met; scratch->has_tile_parts && p < met + count; p++)
            name_tile_parts(&scratch->pieces[p->a], &scratch->pieces[p->b], &queue->results[p->place]);
    }
    scratch->count = scratch->pair_count = scratch->unplaced_count = scratch->filter_count = 0;
    scratch->has_tile_parts = false;
}
