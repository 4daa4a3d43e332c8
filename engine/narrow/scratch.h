/* Putting pairs and pieces in a queue. Between the queue's own files. */
#ifndef GRAZE_SCRATCH_H
#define GRAZE_SCRATCH_H

#include "narrow/queue.h"

/* Runs a batch of convex slots, and empties it. */
void graze_queue_run_slots(pair_queue *queue, batch_kind kind);

/* Works out the results of the pairs in the scratch, and empties that. */
void graze_queue_run_pieces(pair_queue *queue);

/* Searches one pair of slots alone, each through the other's mask. */
void graze_queue_search_slots(pair_queue *queue, slot_pair slots, const collision_filter *filters);

/* What a tile map's pieces are seen through, for as long as the scratch lasts; NULL if that changes nothing. */
const piece_filter *graze_scratch_keep_filter(piece_scratch *scratch, const tilemap *map, const piece_filter *filter);

static inline float queue_margin_at(const pair_queue *queue, int32_t place)
{
    return queue->slot_margins ? queue->margins[place] : 0;
}

static inline float margin_of_slots(const pair_queue *queue, slot_pair slots)
{
    return queue->slot_margins ? queue->slot_margins[pair_first(slots)] + queue->slot_margins[pair_second(slots)] : 0;
}

/* For the pieces that a slot may meet. */
static inline piece_filter filter_of_slot(const collision_filter *filters, uint32_t slot)
{
    return (piece_filter){.mask = filters ? filters[slot].mask : 0};
}

/* Makes room for so many more pairs and pieces. False if the queue has been stopped. */
GRAZE_INLINE bool make_queue_room(pair_queue *queue, int32_t pairs, int32_t pieces)
{
    const piece_scratch *scratch = &queue->scratch;
    if (queue->count + pairs > QUEUE_RESULTS)
        return graze_queue_flush(queue);
    if (pieces > 0 && (max_int(scratch->count + pieces, scratch->pair_count + pairs) > QUEUE_PIECES ||
                       scratch->filter_count + 2 > QUEUE_FILTERS))
        graze_queue_run_pieces(queue);
    return !queue->is_stopped;
}

/* Returns its place. */
GRAZE_INLINE int32_t add_result(pair_queue *queue, slot_pair names, int32_t piece_a, int32_t piece_b, float margin)
{
    int32_t place = queue->count++;
    queue->margins[place] = margin;
    queue->results[place].names = (pair_names){pair_first(names) & MAX_SLOT, 0, pair_second(names), piece_a, piece_b};
    return place;
}

/* `a` and `b` are places in the scratch. */
GRAZE_INLINE void add_piece_pair(piece_scratch *scratch, int32_t place, int32_t a, int32_t b)
{
    scratch->pairs[scratch->pair_count++] = (piece_pair){place, (uint16_t)a, (uint16_t)b};
}

/* Each of these returns the piece's place in the scratch. */

GRAZE_INLINE int32_t keep_composite_piece(piece_scratch *scratch, const placed_composite *placed,
                                          const piece_filter *filter, piece_id id)
{
    int32_t place = scratch->count++;
    contact_piece *p = &scratch->pieces[place];
    p->placed = placed;
    p->filter = filter;
    p->id = id;
    scratch->unplaced[scratch->unplaced_count++] = (uint16_t)place;
    return place;
}

/* Its record has been written. */
GRAZE_INLINE int32_t keep_record(piece_scratch *scratch, shape_class class, uint32_t count, graze_vec2 facing)
{
    int32_t place = scratch->count++;
    const float *words = scratch->records[place].words;
    uint32_t radius = float_bits(words[record_radius_word(class)]) & (0 - (uint32_t)(class != CLASS_OCT));
    contact_piece *p = &scratch->pieces[place];
    p->placed = NULL;
    p->x = words;
    p->y = words + record_run(class);
    p->id = (piece_id){0, 0};
    p->facing = facing;
    p->radius = bits_float(radius);
    p->count = (uint16_t)count;
    p->class = (uint8_t) class;
    p->traits =
        (uint8_t)((point_is_zero(facing) ? 0 : PIECE_IS_ONE_WAY) | ((count <= 2) & (radius == 0)) * PIECE_IS_THIN);
    return place;
}

GRAZE_INLINE int32_t keep_slot(piece_scratch *scratch, const shape_columns *shapes, uint32_t slot)
{
    uint32_t tag = shapes->tags[slot], count = (tag & TAG_COUNT) >> TAG_COUNT_SHIFT;
    piece_record *record = &scratch->records[scratch->count];
    /* A disc is followed by whatever is at hand. */
    const char *head = slot_record(shapes, slot, tag_class(tag));
    const char *rests[2] = {head, (const char *)&scratch->records[QUEUE_PIECES]};
    memcpy(record, head, sizeof(world_disc));
    memcpy((char *)record + sizeof(world_disc), rests[tag_class(tag) == CLASS_CIRCLE] + sizeof(world_disc),
           sizeof *record - sizeof(world_disc));
    if (GRAZE_UNLIKELY(tag & TAG_ONE_WAY))
        return keep_record(scratch, tag_class(tag), count, columns_piece(shapes, slot).facing);
    return keep_record(scratch, tag_class(tag), count, (graze_vec2){0, 0});
}

/* A convex slot that is in the scratch, and a composite whose pieces are added to it by their ids. */
typedef struct composite_pair {
    slot_pair slots;
    const placed_composite *placed;
    const piece_filter *filter;
    int32_t convex; /* its place in the scratch */
    bool is_convex_first;
    float margin;
} composite_pair;

GRAZE_INLINE void add_composite_piece(pair_queue *queue, const composite_pair *pair, piece_id id)
{
    piece_scratch *scratch = &queue->scratch;
    int32_t kept = keep_composite_piece(scratch, pair->placed, pair->filter, id);
    if (pair->is_convex_first)
        add_piece_pair(scratch, add_result(queue, pair->slots, 0, id.index, pair->margin), pair->convex, kept);
    else
        add_piece_pair(scratch, add_result(queue, pair->slots, id.index, 0, pair->margin), kept, pair->convex);
}

#endif
