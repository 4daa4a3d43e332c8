/* From pairs of shapes to the pairs of their pieces that may meet, in order.
 *
 * A convex slot against a composite is the usual pair, and the pieces for many of those are gathered at once. Two small
 * compounds have the bounds of their pieces at hand. Any other pair is searched alone. Which way a pair goes changes no
 * result.
 */
#include "narrow/queue.h"

#include "simd/lanes.h"

enum { NOT_KEPT = -1 };

#define NOT_A_SLOT UINT32_MAX

/* Makes room for so many more pairs, each with two pieces of its own. False if the queue has been stopped. */
GRAZE_INLINE bool make_queue_room(pair_queue *queue, int32_t pairs, int32_t pieces)
{
    const piece_scratch *scratch = &queue->scratch;
    if (queue->count + pairs > QUEUE_RESULTS)
        return graze_queue_flush(queue);
    if (scratch->count + pieces > QUEUE_PIECES || scratch->pair_count + pairs > QUEUE_PIECES ||
        scratch->filter_count + 2 > QUEUE_FILTERS)
        graze_queue_run_pieces(queue);
    return !queue->is_stopped;
}

GRAZE_INLINE pair_result *add_result(pair_queue *queue, slot_pair names, int32_t piece_a, int32_t piece_b, float margin)
{
    int32_t place = queue->count++;
    queue->margins[place] = margin;
    queue->results[place].names = (pair_names){pair_first(names) & MAX_SLOT, 0, pair_second(names), piece_a, piece_b};
    return &queue->results[place];
}

GRAZE_INLINE void add_kept_pair(pair_queue *queue, slot_pair names, int32_t a, int32_t b, float margin)
{
    piece_scratch *scratch = &queue->scratch;
    scratch->pairs[scratch->pair_count++] = (piece_pair){queue->count, (uint16_t)a, (uint16_t)b};
    add_result(queue, names, scratch->pieces[a].id.index, scratch->pieces[b].id.index, margin);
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

GRAZE_INLINE int32_t describe_convex(piece_scratch *scratch, shape_class class, uint32_t count, graze_vec2 facing)
{
    const float *words = scratch->records[scratch->count].words;
    float radius = bits_float(float_bits(words[record_radius_word(class)]) & (0 - (uint32_t)(class != CLASS_OCT)));
    uint8_t traits =
        (uint8_t)((point_is_zero(facing) ? 0 : PIECE_IS_ONE_WAY) | ((count <= 2) & !(radius > 0)) * PIECE_IS_THIN);
    scratch->pieces[scratch->count] = (contact_piece){
        NULL, NULL, words, words + record_run(class), {0, 0}, facing, radius, (uint16_t)count, (uint8_t) class, traits};
    return scratch->count++;
}

GRAZE_INLINE int32_t keep_slot(piece_scratch *scratch, const shape_columns *shapes, uint32_t slot)
{
    uint32_t tag = shapes->tags[slot];
    piece_record *record = &scratch->records[scratch->count];
    /* A disc is followed by whatever is at hand. */
    const char *head = slot_record(shapes, slot, tag_class(tag)),
               *rests[2] = {head, (const char *)&scratch->records[QUEUE_PIECES]};
    memcpy(record, head, sizeof(world_disc));
    memcpy((char *)record + sizeof(world_disc), rests[tag_class(tag) == CLASS_CIRCLE] + sizeof(world_disc),
           sizeof *record - sizeof(world_disc));
    graze_vec2 facing = GRAZE_UNLIKELY(tag & TAG_ONE_WAY) ? columns_piece(shapes, slot).facing : (graze_vec2){0, 0};
    return describe_convex(scratch, tag_class(tag), (tag & TAG_COUNT) >> TAG_COUNT_SHIFT, facing);
}

/* What a tile map's pieces are seen through, for as long as the scratch lasts. */
static const piece_filter *keep_filter(piece_scratch *scratch, const tilemap *map, const piece_filter *filter)
{
    scratch->has_tile_parts |=
        map->kinds.has_sensors || array_count(map->kinds.table.pieces) > array_count(map->kinds.items);
    if (!tilemap_has_own_filters(map))
        return NULL;
    const piece_filter *last = &scratch->filters[max_int(scratch->filter_count - 1, 0)];
    if (scratch->filter_count > 0 && last->mask == filter->mask && last->ignore == filter->ignore &&
        last->only == filter->only && last->skips_sensors == filter->skips_sensors)
        return last;
    scratch->filters[scratch->filter_count] = *filter;
    return &scratch->filters[scratch->filter_count++];
}

/* ---- A pair that is searched alone. ---- */

typedef struct searched_pair {
    pair_queue *queue;
    slot_pair names;
    float margin;
    uint32_t slots[2]; /* if the shapes are in the queue's columns */
    int32_t latest[2]; /* the last piece of each shape, which the next pair may have too */
} searched_pair;

static int32_t keep_child(searched_pair *pair, child c, int side)
{
    piece_scratch *scratch = &pair->queue->scratch;
    const placed_composite *placed = c.shape->parts.placed;
    int32_t latest = pair->latest[side];
    if (latest != NOT_KEPT && piece_id_equal(scratch->pieces[latest].id, c.piece->id))
        return latest;
    if (placed) {
        const piece_filter *filter =
            placed->parts.tiles ? keep_filter(scratch, placed->parts.tiles, &c.shape->parts.filter) : NULL;
        return keep_composite_piece(scratch, placed, filter, c.piece->id);
    }
    if (pair->slots[side] != NOT_A_SLOT)
        return keep_slot(scratch, pair->queue->shapes, pair->slots[side]);
    piece_record *record = &scratch->records[scratch->count];
    return describe_convex(scratch, graze_write_record(c.piece, &record->disc, &record->hull), (uint32_t)c.piece->count,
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
    if (lacks_record(a) || lacks_record(b)) {
        pair_result *result = add_result(queue, pair->names, a.piece->id.index, b.piece->id.index, pair->margin);
        graze_collide_pieces(queue->kernels.general, a.piece, b.piece, pair->margin, false, result);
        if (result_outcome(result) != OUTCOME_APART)
            graze_finish_contact(a, b, pair->margin, result);
    } else {
        if (queue->scratch.count == 0)
            pair->latest[0] = pair->latest[1] = NOT_KEPT;
        pair->latest[0] = keep_child(pair, a, 0);
        pair->latest[1] = keep_child(pair, b, 1);
        add_kept_pair(queue, pair->names, pair->latest[0], pair->latest[1], pair->margin);
    }
    queue->has_crossed_parts |= a.piece->id.part > 0 && !placed_is_convex(b.shape);
    return true;
}

void graze_queue_shapes(pair_queue *queue, const placed_shape *a, const placed_shape *b, slot_pair pair, float margin)
{
    graze_visit_pairs(a, b, margin, add_children,
                      &(searched_pair){queue, pair, margin, {NOT_A_SLOT, NOT_A_SLOT}, {NOT_KEPT, NOT_KEPT}});
}

/* ---- Pairs of slots. ---- */

typedef struct slot_window {
    pair_queue *queue;
    const collision_filter *filters;
    piece_gather gather;
} slot_window;

static float margin_of_slots(const pair_queue *queue, slot_pair slots)
{
    return queue->slot_margins ? queue->slot_margins[pair_first(slots)] + queue->slot_margins[pair_second(slots)] : 0;
}

/* For the pieces that a slot may meet. */
static piece_filter filter_of_slot(const slot_window *window, uint32_t slot)
{
    return (piece_filter){.mask = window->filters ? window->filters[slot].mask : 0};
}

static GRAZE_NOINLINE void add_searched_slots(const slot_window *window, slot_pair slots)
{
    pair_queue *queue = window->queue;
    uint32_t a = pair_first(slots), b = pair_second(slots);
    const placed_shape first = columns_placed(queue->shapes, a, filter_of_slot(window, b)),
                       second = columns_placed(queue->shapes, b, filter_of_slot(window, a));
    float margin = margin_of_slots(queue, slots);
    graze_visit_pairs(&first, &second, margin, add_children,
                      &(searched_pair){queue, slots, margin, {a, b}, {NOT_KEPT, NOT_KEPT}});
}

/* Two solid convex slots, of which one has no record. */
static void add_general_slots(pair_queue *queue, slot_pair slots)
{
    if (!make_queue_room(queue, 1, 0))
        return;
    const piece a = columns_piece(queue->shapes, pair_first(slots)),
                b = columns_piece(queue->shapes, pair_second(slots));
    float margin = margin_of_slots(queue, slots);
    graze_collide_pieces(queue->kernels.general, &a, &b, margin, false, add_result(queue, slots, 0, 0, margin));
}

/* A byte for each piece of a, with a bit for each piece of b whose bounds come within the margin. */
static uint64_t small_pieces_near(const placed_composite *a, const placed_composite *b, float margin)
{
    uint64_t near = 0;
    for (int32_t i = 0; i < a->small_count; i++) {
        const float(*own)[2][SMALL_COMPOUND_PIECES] = a->piece_sides,
              (*other)[2][SMALL_COMPOUND_PIECES] = b->piece_sides;
        graze_aabb box =
            box_with_margin((graze_aabb){{own[0][0][i], own[1][0][i]}, {own[0][1][i], own[1][1][i]}}, margin);
        for (int32_t k = 0; k < b->small_count; k += LANE_COUNT) {
            lanes_box others = {{lanes_load(other[0][0] + k), lanes_load(other[1][0] + k)},
                                {lanes_load(other[0][1] + k), lanes_load(other[1][1] + k)}};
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
    for (; near; near &= near - 1)
        add_kept_pair(queue, slots, places[0][lowest_bit(near) / SMALL_COMPOUND_PIECES],
                      places[1][lowest_bit(near) % SMALL_COMPOUND_PIECES], margin);
}

/* A convex slot that has been kept, and the composite that its pieces were gathered from. */
typedef struct gathered_pair {
    slot_pair slots;
    const placed_composite *placed;
    const piece_filter *filter;
    bool is_first; /* the composite */
    int32_t convex;
    float margin;
} gathered_pair;

GRAZE_INLINE void add_gathered_piece(pair_queue *queue, const gathered_pair *pair, piece_id id)
{
    piece_scratch *scratch = &queue->scratch;
    int32_t kept = keep_composite_piece(scratch, pair->placed, pair->filter, id),
            exchange = pair->is_first ? kept ^ pair->convex : 0;
    scratch->pairs[scratch->pair_count++] =
        (piece_pair){queue->count, (uint16_t)(pair->convex ^ exchange), (uint16_t)(kept ^ exchange)};
    add_result(queue, pair->slots, pair->is_first ? id.index : 0, pair->is_first ? 0 : id.index, pair->margin);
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

static bool has_simple_tiles(const tilemap *map)
{
    return !tilemap_has_own_filters(map) && map->kinds.overhang == 0 &&
           array_count(map->kinds.table.pieces) == array_count(map->kinds.items);
}

static GRAZE_NOINLINE void add_gathered_tiles(const slot_window *window, int32_t question, gathered_pair pair)
{
    pair_queue *queue = window->queue;
    uint32_t slot = window->gather.box_places[question];
    const piece_filter filter = filter_of_slot(window, slot);
    const tile_view view = tiles_through(pair.placed, &filter);
    piece_id ids[2 * GATHER_PIECES];
    int32_t count = list_tile_pieces(&window->gather, question, &view, ids);
    if (count > 2 * GATHER_PIECES) {
        add_searched_slots(window, pair.slots);
    } else if (count > 0 && make_queue_room(queue, count, count + 1)) {
        pair.filter = keep_filter(&queue->scratch, view.map, &filter);
        pair.convex = keep_slot(&queue->scratch, queue->shapes, slot);
        for (int32_t i = 0; i < count; i++)
            add_gathered_piece(queue, &pair, ids[i]);
    }
}

GRAZE_INLINE void add_gathered(const slot_window *window, slot_pair slots, int32_t question)
{
    pair_queue *queue = window->queue;
    const piece_gather *gather = &window->gather;
    uint32_t slot = gather->box_places[question];
    int32_t count = (int32_t)gather->counts[question];
    gathered_pair pair = {slots, &gather->composites[gather->composite_places[question]],
                          NULL,  slot == pair_second(slots),
                          0,     gather->margins[question]};
    const composite *parts = &pair.placed->parts;
    if (count >= TOO_MANY_PIECES) {
        add_searched_slots(window, slots);
    } else if (parts->tiles && !has_simple_tiles(parts->tiles)) {
        add_gathered_tiles(window, question, pair);
    } else if (make_queue_room(queue, count, count + 1)) {
        pair.convex = keep_slot(&queue->scratch, queue->shapes, slot);
        for (int32_t i = 0; i < count; i++)
            add_gathered_piece(queue, &pair, (piece_id){(int32_t)gather->pieces[question][i], 0});
    }
}

static void add_other_slots(const slot_window *window, slot_pair slots)
{
    pair_queue *queue = window->queue;
    uint32_t a = pair_first(slots), b = pair_second(slots), tag_a = queue->shapes->tags[a],
             tag_b = queue->shapes->tags[b];
    int composites = (tag_form(tag_a) == FORM_COMPOSITE) + (tag_form(tag_b) == FORM_COMPOSITE);
    if (are_plain_slots(tag_a, tag_b))
        graze_queue_plain_slots(queue, &slots, 1);
    else if (composites == 0 && !((tag_a | tag_b) & TAG_ONE_WAY))
        add_general_slots(queue, slots);
    else if (composites == 2 && columns_composite(queue->shapes, a)->small_count > 0 &&
             columns_composite(queue->shapes, b)->small_count > 0)
        add_small_compounds(queue, slots, columns_composite(queue->shapes, a), columns_composite(queue->shapes, b));
    else
        add_searched_slots(window, slots);
}

/* A bit for each pair that is a composite and a convex slot with a record. */
static uint64_t find_questions(const uint32_t *tags, const slot_pair *pairs, int32_t count)
{
    uint64_t asking = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t a = tags[pair_first(pairs[i])], b = tags[pair_second(pairs[i])];
        bool has_composite = (tag_form(a) == FORM_COMPOSITE) | (tag_form(b) == FORM_COMPOSITE);
        asking |= (uint64_t)(has_composite & (tag_class(a & b) != CLASS_GENERAL)) << i;
    }
    return asking;
}

/* Gathers the pieces for those pairs. Returns the ones that have none: most bodies are near no piece of their level. */
static uint64_t ask_questions(slot_window *window, const slot_pair *pairs, uint64_t asking)
{
    const shape_columns shapes = *window->queue->shapes;
    piece_gather *gather = &window->gather;
    int32_t count = 0;
    for (uint64_t bits = asking; bits; bits &= bits - 1, count++) {
        slot_pair slots = pairs[lowest_bit(bits)];
        uint32_t a = pair_first(slots), b = pair_second(slots);
        uint32_t exchange = (a ^ b) & (0 - (uint32_t)(tag_form(shapes.tags[a]) == FORM_COMPOSITE));
        gather->box_places[count] = a ^ exchange;
        gather->composite_places[count] = shapes.sources[b ^ exchange].core.polygon.start;
        gather->margins[count] = margin_of_slots(window->queue, slots);
    }
    gather->count = count;
    window->queue->kernels.gather(gather);
    uint64_t empty = 0;
    for (int32_t i = 0; i < count; i++, asking &= asking - 1)
        empty |= asking & (0 - asking) & (0 - (uint64_t)(gather->counts[i] == 0));
    return empty;
}

GRAZE_INLINE void prefetch_slot(const shape_columns *shapes, uint32_t slot)
{
    shape_form form = tag_form(shapes->tags[slot]);
    if (form == FORM_COMPOSITE)
        prefetch_bytes(columns_composite(shapes, slot), sizeof(placed_composite));
    else if (form == FORM_LARGE)
        prefetch_bytes(columns_vertices(shapes, slot, form).x, 4 * MEMORY_ALIGNMENT);
}

/* For up to GATHER_BOXES pairs, of which the first is not plain. */
static GRAZE_NOINLINE void add_window(pair_queue *queue, const slot_pair *pairs, int32_t count,
                                      const collision_filter *filters)
{
    slot_window window;
    window.queue = queue;
    window.filters = filters;
    window.gather.composites = queue->shapes->composites;
    window.gather.boxes = queue->shapes->bounds;
    uint64_t asking = find_questions(queue->shapes->tags, pairs, count), left = UINT64_MAX >> (64 - count);
    if (asking)
        left &= ~ask_questions(&window, pairs, asking);
    for (int32_t i = 0; !asking && i < count; i++) {
        prefetch_slot(queue->shapes, pair_first(pairs[i]));
        prefetch_slot(queue->shapes, pair_second(pairs[i]));
    }
    for (; left && !queue->is_stopped; left &= left - 1) {
        int32_t i = lowest_bit(left);
        if (asking >> i & 1)
            add_gathered(&window, pairs[i], count_bits(asking & ((UINT64_C(1) << i) - 1)));
        else
            add_other_slots(&window, pairs[i]);
    }
}

bool graze_queue_slots(pair_queue *queue, const slot_pair *pairs, int32_t count, const collision_filter *filters)
{
    for (int32_t done = 0; done < count && !queue->is_stopped;) {
        done += graze_queue_plain_slots(queue, pairs + done, count - done);
        int32_t taken = min_int(count - done, GATHER_BOXES);
        if (taken > 0)
            add_window(queue, pairs + done, taken, filters);
        done += taken;
    }
    return !queue->is_stopped;
}
