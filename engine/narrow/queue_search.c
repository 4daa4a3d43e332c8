/* A pair of shapes that is searched alone for its pairs of pieces. Any pair can go this way. */
#include "narrow/scratch.h"

enum { NOT_KEPT = -1 };

#define NOT_A_SLOT UINT32_MAX

typedef struct searched_pair {
    pair_queue *queue;
    slot_pair names;
    float margin;
    uint32_t slots[2]; /* if the shapes are in the queue's columns */
    int32_t latest[2]; /* the last piece of each shape, which the next pair may have too */
} searched_pair;

const piece_filter *graze_scratch_keep_filter(piece_scratch *scratch, const tilemap *map, const piece_filter *filter)
{
    scratch->has_tile_parts |= map->kinds.has_sensors || kinds_have_parts(&map->kinds);
    if (!tilemap_has_own_filters(map))
        return NULL;
    const piece_filter *last = &scratch->filters[max_int(scratch->filter_count - 1, 0)];
    if (scratch->filter_count > 0 && last->mask == filter->mask && last->ignore == filter->ignore &&
        last->only == filter->only && last->skips_sensors == filter->skips_sensors)
        return last;
    scratch->filters[scratch->filter_count] = *filter;
    return &scratch->filters[scratch->filter_count++];
}

static int32_t keep_child(searched_pair *pair, child c, int side)
{
    piece_scratch *scratch = &pair->queue->scratch;
    const placed_composite *placed = c.shape->parts.placed;
    int32_t latest = pair->latest[side];
    if (latest != NOT_KEPT && piece_id_equal(scratch->pieces[latest].id, c.piece->id))
        return latest;
    if (placed) {
        const tilemap *map = placed->parts.tiles;
        return keep_composite_piece(
            scratch, placed, map ? graze_scratch_keep_filter(scratch, map, &c.shape->parts.filter) : NULL, c.piece->id);
    }
    if (pair->slots[side] != NOT_A_SLOT)
        return keep_slot(scratch, pair->queue->shapes, pair->slots[side]);
    piece_record *record = &scratch->records[scratch->count];
    return keep_record(scratch, graze_write_record(c.piece, &record->disc, &record->hull), (uint32_t)c.piece->count,
                       c.piece->facing);
}

static bool lacks_record(child c)
{
    return placed_is_convex(c.shape) && piece_is_general(c.piece);
}

static bool add_children(void *context, child a, child b)
{
    searched_pair *pair = context;
    pair_queue *queue = pair->queue;
    if (!make_queue_room(queue, 1, 2))
        return false;
    int32_t place = add_result(queue, pair->names, a.piece->id.index, b.piece->id.index, pair->margin);
    if (lacks_record(a) || lacks_record(b)) {
        pair_result *result = &queue->results[place];
        graze_collide_pieces(queue->kernels.general, a.piece, b.piece, pair->margin, false, result);
        if (result_outcome(result) != OUTCOME_APART)
            graze_finish_contact(a, b, pair->margin, result);
    } else {
        if (queue->scratch.count == 0)
            pair->latest[0] = pair->latest[1] = NOT_KEPT;
        pair->latest[0] = keep_child(pair, a, 0);
        pair->latest[1] = keep_child(pair, b, 1);
        add_piece_pair(&queue->scratch, place, pair->latest[0], pair->latest[1]);
    }
    queue->has_crossed_parts |= a.piece->id.part > 0 && !placed_is_convex(b.shape);
    return true;
}

void graze_queue_shapes(pair_queue *queue, const placed_shape *a, const placed_shape *b, slot_pair pair, float margin)
{
    graze_visit_pairs(a, b, margin, add_children,
                      &(searched_pair){queue, pair, margin, {NOT_A_SLOT, NOT_A_SLOT}, {NOT_KEPT, NOT_KEPT}});
}

/* A convex slot that has a record, and a composite. Its pieces go in by their ids, and are placed by the kernel. */
typedef struct slot_search {
    pair_queue *queue;
    composite_pair pair;
    const piece_filter *filter;
} slot_search;

static bool add_piece_by_id(void *context, piece_id id)
{
    slot_search *search = context;
    pair_queue *queue = search->queue;
    piece_scratch *scratch = &queue->scratch;
    composite_pair *pair = &search->pair;
    if (!make_queue_room(queue, 1, 2))
        return false;
    if (pair->convex == NOT_KEPT || scratch->count == 0)
        pair->convex = keep_slot(scratch, queue->shapes,
                                 pair->is_convex_first ? pair_first(pair->slots) : pair_second(pair->slots));
    const tilemap *map = pair->placed->parts.tiles;
    pair->filter = map ? graze_scratch_keep_filter(scratch, map, search->filter) : NULL;
    add_composite_piece(queue, pair, id);
    return true;
}

void graze_queue_search_slots(pair_queue *queue, slot_pair slots, const collision_filter *filters)
{
    uint32_t a = pair_first(slots), b = pair_second(slots);
    const placed_shape first = columns_placed(queue->shapes, a, filter_of_slot(filters, b));
    const placed_shape second = columns_placed(queue->shapes, b, filter_of_slot(filters, a));
    float margin = margin_of_slots(queue, slots);
    const placed_shape *convex = placed_is_convex(&first) ? &first : &second;
    const placed_shape *other = convex == &first ? &second : &first;
    if (!placed_is_convex(convex) || placed_is_convex(other) || piece_is_general(&convex->whole)) {
        graze_visit_pairs(&first, &second, margin, add_children,
                          &(searched_pair){queue, slots, margin, {a, b}, {NOT_KEPT, NOT_KEPT}});
        return;
    }
    const swept_box where = swept_box_at(box_with_margin(convex->whole.bounds, margin));
    slot_search search = {
        queue, {slots, other->parts.placed, NULL, NOT_KEPT, convex == &first, margin}, &other->parts.filter};
    graze_composite_search(&other->parts,
                           &(composite_query){&where, &convex->whole, NULL, margin, add_piece_by_id, &search});
}
