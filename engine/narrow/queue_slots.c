/* From pairs of slots to the pairs of their pieces that may meet, in order.
 *
 * A convex slot against a composite is the usual pair, and the pieces for many of those are gathered at once. Two small
 * compounds have the bounds of their pieces at hand. Any other pair is searched alone. Which way a pair goes changes no
 * result.
 */
#include "narrow/scratch.h"

#include "simd/lanes.h"

/* ---- Two solid convex slots. ---- */

GRAZE_INLINE void add_plain_slots(pair_queue *queue, slot_pair slots, float margin)
{
    if (!make_queue_room(queue, 1, 0))
        return;
    const shape_columns *shapes = queue->shapes;
    uint32_t a = pair_first(slots), b = pair_second(slots);
    shape_class class_a = tag_class(shapes->tags[a]), class_b = tag_class(shapes->tags[b]);
    GRAZE_PREFETCH(slot_record(shapes, b, class_b));
    batch_kind kind = batch_kind_of(class_a, class_b);
    batch_add(&queue->batches[kind], a, b, class_b < class_a, add_result(queue, slots, 0, 0, margin));
    if (queue->batches[kind].count == BATCH_CAPACITY)
        graze_queue_run_slots(queue, kind);
}

/* One of them has no record. */
static void add_general_slots(pair_queue *queue, slot_pair slots)
{
    if (!make_queue_room(queue, 1, 0))
        return;
    piece a, b;
    columns_read_piece(queue->shapes, pair_first(slots), &a);
    columns_read_piece(queue->shapes, pair_second(slots), &b);
    float margin = margin_of_slots(queue, slots);
    graze_collide_pieces(queue->kernels.general, &a, &b, margin, false,
                         &queue->results[add_result(queue, slots, 0, 0, margin)]);
}

/* ---- Two small compounds. ---- */

/* A byte for each piece of a, with a bit for each piece of b whose bounds come within the margin. */
static uint64_t small_pieces_near(const placed_composite *a, const placed_composite *b, float margin)
{
    const float(*own)[2][SMALL_COMPOUND_PIECES] = a->piece_sides, (*other)[2][SMALL_COMPOUND_PIECES] = b->piece_sides;
    uint64_t near = 0;
    for (int32_t k = 0; k < b->small_count; k += LANE_COUNT) {
        const lanes_box others = {{lanes_load(other[0][0] + k), lanes_load(other[1][0] + k)},
                                  {lanes_load(other[0][1] + k), lanes_load(other[1][1] + k)}};
        for (int32_t i = 0; i < a->small_count; i++) {
            graze_aabb box =
                box_with_margin((graze_aabb){{own[0][0][i], own[1][0][i]}, {own[0][1][i], own[1][1][i]}}, margin);
            uint32_t bits = lanes_bits(lanes_boxes_meet(others, (lanes_box){lanes2_set(box.min), lanes2_set(box.max)}));
            near |= (uint64_t)(bits & lanes_first(b->small_count - k)) << (SMALL_COMPOUND_PIECES * i + k);
        }
    }
    return near;
}

/* Keeps the pieces of the bits, and notes the place of each. */
GRAZE_INLINE void keep_small_pieces(piece_scratch *scratch, const placed_composite *placed, uint32_t bits,
                                    int32_t *places)
{
    prefetch_small_table(&placed->table);
    for (; bits; bits &= bits - 1)
        places[lowest_bit(bits)] = keep_composite_piece(scratch, placed, NULL, (piece_id){lowest_bit(bits), 0});
}

static void add_small_compounds(pair_queue *queue, slot_pair slots, const placed_composite *a,
                                const placed_composite *b)
{
    float margin = margin_of_slots(queue, slots);
    uint64_t near = small_pieces_near(a, b, margin), of_a = near | near >> 4, of_b = near | near >> 32;
    if (near == 0 || !make_queue_room(queue, count_bits(near), a->small_count + b->small_count))
        return;
    /* The bytes that have any bit, and the bits that any byte has. */
    of_a |= of_a >> 2;
    of_a = ((of_a | of_a >> 1) & 0x0101010101010101u) * 0x0102040810204080u >> 56;
    of_b |= of_b >> 16;
    int32_t places[2][SMALL_COMPOUND_PIECES] = {{0}, {0}};
    keep_small_pieces(&queue->scratch, a, (uint32_t)of_a, places[0]);
    keep_small_pieces(&queue->scratch, b, (of_b | of_b >> 8) & 255, places[1]);
    for (; near; near &= near - 1) {
        uint32_t i = (uint32_t)lowest_bit(near) / SMALL_COMPOUND_PIECES;
        uint32_t k = (uint32_t)lowest_bit(near) % SMALL_COMPOUND_PIECES;
        add_piece_pair(&queue->scratch, add_result(queue, slots, (int32_t)i, (int32_t)k, margin), places[0][i],
                       places[1][k]);
    }
}

/* ---- A convex slot, and the pieces of a composite that have been gathered for it. ---- */

/* The room has been made. */
GRAZE_INLINE composite_pair start_gathered_pair(pair_queue *queue, const piece_gather *gather, int32_t i)
{
    return (composite_pair){gather->pairs[i],
                            gather_composite(gather, i),
                            NULL,
                            keep_slot(&queue->scratch, queue->shapes, gather->convex_slots[i]),
                            gather->convex_slots[i] == pair_first(gather->pairs[i]),
                            gather->margins[i]};
}

/* The pieces of the gathered tiles that pass the filter and meet the box. Returns how many, or more than fit. */
static int32_t list_tile_pieces(const piece_gather *gather, int32_t question, const tile_view *view,
                                piece_id out[2 * GATHER_PIECES])
{
    const tilemap *map = view->map;
    const graze_aabb box = gather_box(gather, question);
    int32_t count = 0;
    for (uint32_t i = 0; i < gather->counts[question]; i++) {
        int32_t tile = (int32_t)gather->pieces[question][i], column = tile % map->columns, row = tile / map->columns;
        const tile_kind *kind = tile_kind_at(map, tile);
        if (count + kind->piece_count > 2 * GATHER_PIECES)
            return INT32_MAX;
        for (int32_t part = 0; part < kind->piece_count && tile_is_seen(view, kind); part++) {
            graze_aabb own = flip_box(map->kinds.piece_boxes[kind->first_piece + part], tile_flips(map, tile));
            const graze_vec2 shift = {(float)column, (float)row};
            out[count] = (piece_id){tile, part};
            count += box_meets(box, (graze_aabb){point_add(own.min, shift), point_add(own.max, shift)});
        }
    }
    return count;
}

static GRAZE_NOINLINE void add_gathered_tiles(pair_queue *queue, const piece_gather *gather, int32_t question,
                                              const collision_filter *filters)
{
    const piece_filter filter = filter_of_slot(filters, gather->convex_slots[question]);
    const tile_view view = tiles_through(gather_composite(gather, question), &filter);
    piece_id ids[2 * GATHER_PIECES];
    int32_t count = list_tile_pieces(gather, question, &view, ids);
    if (count > 2 * GATHER_PIECES) {
        graze_queue_search_slots(queue, gather->pairs[question], filters);
    } else if (count > 0 && make_queue_room(queue, count, count + 1)) {
        composite_pair pair = start_gathered_pair(queue, gather, question);
        pair.filter = graze_scratch_keep_filter(&queue->scratch, view.map, &filter);
        for (int32_t i = 0; i < count; i++)
            add_composite_piece(queue, &pair, ids[i]);
    }
}

GRAZE_INLINE void add_gathered(pair_queue *queue, const piece_gather *gather, int32_t question,
                               const collision_filter *filters)
{
    int32_t count = (int32_t)gather->counts[question];
    if (count >= TOO_MANY_PIECES) {
        graze_queue_search_slots(queue, gather->pairs[question], filters);
    } else if (gather_composite(gather, question)->has_intricate_tiles) {
        add_gathered_tiles(queue, gather, question, filters);
    } else if (make_queue_room(queue, count, count + 1)) {
        const composite_pair pair = start_gathered_pair(queue, gather, question);
        for (int32_t i = 0; i < count; i++)
            add_composite_piece(queue, &pair, (piece_id){(int32_t)gather->pieces[question][i], 0});
    }
}

/* ---- Choosing the way. ---- */

static GRAZE_NOINLINE void add_other_slots(pair_queue *queue, slot_pair slots, const collision_filter *filters)
{
    const shape_columns *shapes = queue->shapes;
    uint32_t a = pair_first(slots), b = pair_second(slots), tag_a = shapes->tags[a], tag_b = shapes->tags[b];
    int composites = (tag_form(tag_a) == FORM_COMPOSITE) + (tag_form(tag_b) == FORM_COMPOSITE);
    if (composites == 0 && !((tag_a | tag_b) & TAG_ONE_WAY))
        add_general_slots(queue, slots);
    else if (composites == 2 && columns_composite(shapes, a)->small_count > 0 &&
             columns_composite(shapes, b)->small_count > 0)
        add_small_compounds(queue, slots, columns_composite(shapes, a), columns_composite(shapes, b));
    else
        graze_queue_search_slots(queue, slots, filters);
}

GRAZE_INLINE void prefetch_slot(const shape_columns *shapes, uint32_t slot)
{
    shape_form form = tag_form(shapes->tags[slot]);
    if (form == FORM_COMPOSITE)
        prefetch_bytes(columns_composite(shapes, slot), sizeof(placed_composite));
    else if (form == FORM_LARGE)
        prefetch_bytes(columns_vertices(shapes, slot, form).x, 4 * CACHE_LINE);
}

bool graze_queue_slots(pair_queue *queue, const slot_pair *pairs, int32_t count, const collision_filter *filters)
{
    piece_gather gather;
    gather.shapes = queue->shapes;
    gather.slot_margins = queue->slot_margins;
    for (int32_t done = 0; done < count && !queue->is_stopped; done += GATHER_PAIRS) {
        gather.pairs = pairs + done;
        gather.count = min_int(count - done, GATHER_PAIRS);
        queue->kernels.gather(&gather);
        for (uint64_t bits = gather.others; bits; bits &= bits - 1) {
            prefetch_slot(queue->shapes, pair_first(gather.pairs[lowest_bit(bits)]));
            prefetch_slot(queue->shapes, pair_second(gather.pairs[lowest_bit(bits)]));
        }
        for (uint64_t bits = gather.plain | gather.found | gather.others; bits && !queue->is_stopped;
             bits &= bits - 1) {
            int32_t i = lowest_bit(bits);
            if (gather.found >> i & 1)
                add_gathered(queue, &gather, i, filters);
            else if (gather.plain >> i & 1)
                add_plain_slots(queue, gather.pairs[i], gather.margins[i]);
            else
                add_other_slots(queue, gather.pairs[i], filters);
        }
    }
    return !queue->is_stopped;
}
