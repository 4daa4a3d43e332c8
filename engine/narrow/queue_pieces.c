/* The pairs in a queue's scratch go through their stages together: placing, the kernels, seams, and new manifolds. */
#include "narrow/queue.h"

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

/* The kernels count circles in discs. */
GRAZE_INLINE uint32_t slot_of_record(uint32_t index, shape_class class)
{
    return index + (index * (DISCS_A_RECORD - 1) & (0 - (uint32_t)(class == CLASS_CIRCLE)));
}

static GRAZE_NOINLINE void run_piece_batches(pair_queue *queue)
{
    const piece_scratch *scratch = &queue->scratch;
    pair_batch batches[BATCH_KIND_COUNT];
    for (int kind = 0; kind < BATCH_KIND_COUNT; kind++)
        batches[kind].count = 0;
    for (const scratch_pair *p = scratch->pairs, *end = p + scratch->pair_count; p < end; p++) {
        shape_class a = scratch->pieces[p->a].class, b = scratch->pieces[p->b].class;
        if (GRAZE_UNLIKELY(!are_plain_slots(a, b))) {
            queue->results[p->place].info = UNCERTAIN_INFO;
            continue;
        }
        batch_kind kind = batch_kind_of(a, b);
        batch_add(&batches[kind], slot_of_record(p->a, a), slot_of_record(p->b, b), b < a, p->place);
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
    graze_aabb box = EMPTY_BOX;
    for (int32_t i = 0; i < p->count; i++)
        box = box_union(box, box_at(contact_point(p, i)));
    out->shape = placed_of_piece((piece){.x = p->x,
                                         .y = p->y,
                                         .count = p->count,
                                         .radius = p->radius,
                                         .facing = p->facing,
                                         .bounds = box_grow(box, p->radius)});
    return (child){&out->shape, &out->shape.whole};
}

static GRAZE_NOINLINE void finish_pair_alone(pair_queue *queue, scratch_pair pair)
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

/* Keeps the pairs that are not apart, and counts them. */
static int32_t drop_pairs_apart(pair_queue *queue)
{
    scratch_pair *pairs = queue->scratch.pairs;
    int32_t kept = 0;
    for (int32_t i = 0, count = queue->scratch.pair_count; i < count; i++) {
        scratch_pair pair = pairs[kept] = pairs[i];
        kept += result_outcome(&queue->results[pair.place]) != OUTCOME_APART;
    }
    return kept;
}

/* Only a piece without area can be buried where it touches, and then the exact tests must say. */
static bool needs_exact_tests(const pair_result *result, const contact_piece *a, const contact_piece *b)
{
    return result->info == UNCERTAIN_INFO ||
           (result_outcome(result) == OUTCOME_TOUCHING && (a->traits | b->traits) & PIECE_IS_THIN);
}

static void finish_pairs(pair_queue *queue, int32_t count)
{
    piece_scratch *scratch = &queue->scratch;
    realign_batch batch;
    batch.count = 0;
    for (const scratch_pair *p = scratch->pairs; p < scratch->pairs + count; p++) {
        const contact_piece *a = &scratch->pieces[p->a], *b = &scratch->pieces[p->b];
        pair_result *result = &queue->results[p->place];
        if (GRAZE_UNLIKELY(needs_exact_tests(result, a, b))) {
            finish_pair_alone(queue, *p);
            continue;
        }
        struct realign_item *item = &batch.items[batch.count];
        item->margin = queue_margin_at(queue, p->place);
        batch.pieces[0][batch.count] = p->a;
        batch.pieces[1][batch.count] = p->b;
        batch.places[batch.count] = p->place;
        batch.count += choose_contact_axis(queue->kernels.seams, a, b, item->margin, result, &item->axis);
        if (batch.count == REALIGN_CAPACITY)
            queue->kernels.realign(scratch->pieces, scratch->records, &batch, queue->results);
    }
    if (batch.count > 0)
        queue->kernels.realign(scratch->pieces, scratch->records, &batch, queue->results);
}

void graze_queue_run_pieces(pair_queue *queue)
{
    piece_scratch *scratch = &queue->scratch;
    if (scratch->pair_count > 0) {
        queue->kernels.place(scratch->pieces, scratch->records, scratch->unplaced, scratch->unplaced_count);
        run_piece_batches(queue);
        int32_t count = drop_pairs_apart(queue);
        finish_pairs(queue, count);
        for (const scratch_pair *p = scratch->pairs; scratch->has_tile_parts && p < scratch->pairs + count; p++)
            name_tile_parts(&scratch->pieces[p->a], &scratch->pieces[p->b], &queue->results[p->place]);
    }
    scratch->count = scratch->pair_count = scratch->unplaced_count = scratch->filter_count = 0;
    scratch->has_tile_parts = false;
}
