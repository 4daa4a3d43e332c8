/* The kernel of gather.h: one box a lane into local space, and then one child of a node a lane. */
#include "shapes/gather.h"

/* A step down a tree is the number of its question, above that of a node or a piece. */
#define LANES_QUESTION_SHIFT 24
#define LANES_STEP_MASK ((1u << LANES_QUESTION_SHIFT) - 1)
#define LANES_MOST_STEPS 768

/* Times the largest coordinate of a box, plus its margin. Its bounds and the sum of the margins cost 2 u, its centre
 * and half size 3 u, and a row and its product 4 u more. The frame's margin covers what follows the composite's size,
 * and underflow. WIDEST_ROW keeps a side below 2^85, and its product with an edge from overflow. */
#define LANES_LOCAL_BOX_ERROR (16 * FLOAT_ROUNDING)

/* The cells under each box: tiles, or a tree's entries. One that is off the grid has those at its edge. */
typedef struct wide_cell_ranges {
    uint32_t corners[GATHER_PAIRS];  /* the number of the first cell */
    uint32_t sizes[2][GATHER_PAIRS]; /* columns and rows, less one */
    float widths[GATHER_PAIRS];      /* the box's longer side */
} wide_cell_ranges;

GRAZE_INLINE lanes_int wide_is_composite(lanes_int tags)
{
    return lanes_int_equal(lanes_mask(tags, TAG_FORM), lanes_int_set(FORM_COMPOSITE << TAG_FORM_SHIFT));
}

/* Sorts out the pairs from `first` on, and gives the lanes that are questions. */
GRAZE_INLINE uint32_t wide_find_questions(piece_gather *g, int32_t first)
{
    slot_pair last[LANE_COUNT];
    const slot_pair *pairs = g->pairs + first;
    if (GRAZE_UNLIKELY(first + LANE_COUNT > g->count)) {
        for (int32_t i = 0; i < LANE_COUNT; i++)
            last[i] = g->pairs[min_int(first + i, g->count - 1)];
        pairs = last;
    }
    lanes_int halves[2];
    lanes_load_halves(halves, pairs);
    uint32_t slots[2][LANE_COUNT];
    lanes_int_store(slots[0], halves[0]);
    lanes_int_store(slots[1], halves[1]);
    const lanes_int tags[2] = {lanes_int_gather(g->shapes->tags, slots[0]),
                               lanes_int_gather(g->shapes->tags, slots[1])};
    lanes_store(g->margins + first, g->slot_margins ? lanes_add(lanes_gather(g->slot_margins, slots[1]),
                                                                lanes_gather(g->slot_margins, slots[0]))
                                                    : lanes_zero());
    const lanes_int lack_records[2] = {lanes_has(tags[0], CLASS_GENERAL), lanes_has(tags[1], CLASS_GENERAL)};
    lanes_int exchange = lanes_and(wide_is_composite(tags[0]), lanes_xor(halves[0], halves[1]));
    uint32_t present = lanes_first(g->count - first);
    uint32_t unusual = lanes_bits(
        lanes_or(lanes_or(lack_records[0], lack_records[1]), lanes_has(lanes_or(tags[0], tags[1]), TAG_ONE_WAY)));
    uint32_t asking = lanes_bits(lanes_and_not(lanes_or(wide_is_composite(tags[0]), wide_is_composite(tags[1])),
                                               lanes_and(lack_records[0], lack_records[1])));
    g->plain |= (uint64_t)(present & ~unusual) << first;
    g->others |= (uint64_t)(present & unusual & ~asking) << first;
    if (asking == 0)
        return 0;
    /* The other lanes take the composite of one that asks. */
    lanes_int_store(g->convex_slots + first, lanes_xor(halves[0], exchange));
    lanes_int_store(slots[1], lanes_xor(halves[1], exchange));
    lanes_int_store(slots[1], lanes_int_select(lanes_of_bits(asking), lanes_xor(halves[1], exchange),
                                               lanes_int_set(slots[1][lowest_bit(asking)])));
    GRAZE_UNROLL
    for (int32_t i = 0; i < LANE_COUNT; i++)
        g->composite_places[first + i] = g->shapes->sources[slots[1][i]].core.polygon.start;
    return asking & present;
}

GRAZE_INLINE void wide_load_frame_words(lanes out[4], const piece_gather *g, int32_t first, size_t offset)
{
    lanes_gather4(out, (const char *)&g->shapes->composites->frame + offset, g->composite_places + first,
                  sizeof(placed_composite));
}

/* Sets the counts to 0, or to TOO_MANY_PIECES for a large box. Gives the lanes that are large. */
GRAZE_INLINE uint32_t wide_localise_boxes(piece_gather *g, int32_t first, wide_cell_ranges *ranges)
{
    lanes rows[4], place[4], limits[4], cells[4];
    wide_load_frame_words(rows, g, first, offsetof(search_frame, rows));
    wide_load_frame_words(place, g, first, offsetof(search_frame, position));
    wide_load_frame_words(limits, g, first, offsetof(search_frame, margin));
    wide_load_frame_words(cells, g, first, offsetof(search_frame, cell_origin));
    lanes_box box = lanes_gather_box(g->shapes->bounds, g->convex_slots + first);
    lanes margin = lanes_load(g->margins + first), half = lanes_set(0.5f);
    lanes size = lanes_add(lanes_box_magnitude(box), margin);
    margin = lanes_add(lanes_add(margin, limits[0]), lanes_scale(size, LANES_LOCAL_BOX_ERROR));
    lanes2 center = lanes2_sub(lanes2_scale(lanes2_add(box.min, box.max), half), (lanes2){place[0], place[1]});
    lanes2 half_size = lanes2_add(lanes2_scale(lanes2_sub(box.max, box.min), half), (lanes2){margin, margin});
    lanes widest = lanes_zero();
    lanes_int corner[2];
    GRAZE_UNROLL
    for (size_t axis = 0; axis < 2; axis++) {
        lanes2 row = {rows[2 * axis], rows[2 * axis + 1]};
        lanes middle = lanes_sub(lanes2_dot(row, center), place[2 + axis]);
        lanes width = lanes2_dot(lanes2_abs(row), half_size);
        const lanes sides[2] = {lanes_sub(middle, width), lanes_add(middle, width)};
        lanes_int ends[2];
        GRAZE_UNROLL
        for (size_t side = 0; side < 2; side++) {
            lanes_store(g->sides[axis][side] + first, sides[side]);
            lanes cell = lanes_mul(lanes_sub(sides[side], cells[axis]), cells[2 + axis]);
            ends[side] = lanes_floor(lanes_min(lanes_max(cell, lanes_zero()), limits[2 + axis]));
        }
        widest = lanes_max(widest, lanes_sub(sides[1], sides[0]));
        corner[axis] = ends[0];
        lanes_int_store(ranges->sizes[axis] + first, lanes_int_sub(ends[1], ends[0]));
    }
    lanes_int columns = lanes_int_add(lanes_floor(limits[2]), lanes_int_set(1));
    lanes_int_store(ranges->corners + first, lanes_int_add(lanes_int_mul(corner[1], columns), corner[0]));
    lanes_store(ranges->widths + first, widest);
    lanes_int is_large = lanes_less(limits[1], widest);
    lanes_int_store(g->counts + first, lanes_mask(is_large, TOO_MANY_PIECES));
    return lanes_bits(is_large);
}

/* Most boxes are over at most four columns and three rows, and over no tile that is filled. */
GRAZE_INLINE bool wide_may_have_tiles(const tilemap *map, const wide_cell_ranges *ranges, int32_t question)
{
    _Static_assert(SPARE_TILES >= 3, "a row is read four tiles at a time");
    const uint16_t *ids = map->ids + ranges->corners[question];
    uint32_t width = ranges->sizes[0][question], height = ranges->sizes[1][question];
    uint64_t rows[3];
    memcpy(&rows[0], ids, sizeof *rows);
    memcpy(&rows[1], ids + (size_t)(height / 2) * (size_t)map->columns, sizeof *rows);
    memcpy(&rows[2], ids + (size_t)height * (size_t)map->columns, sizeof *rows);
    return ((rows[0] | rows[1] | rows[2]) << (48 - 16 * (width & 3)) != 0) | (width > 3) | (height > 2);
}

GRAZE_INLINE uint32_t wide_list_tiles(const tilemap *map, const wide_cell_ranges *ranges, int32_t question,
                                      uint32_t *out)
{
    uint32_t count = 0, first = ranges->corners[question], width = ranges->sizes[0][question];
    for (uint32_t row = 0; row <= ranges->sizes[1][question]; row++, first += (uint32_t)map->columns) {
        for (uint32_t tile = first; tile <= first + width; tile++) {
            out[count < GATHER_PIECES ? count : 0] = tile;
            count += map->ids[tile] != 0;
        }
    }
    return count < GATHER_PIECES ? count : TOO_MANY_PIECES;
}

/* Returns the questions that are about trees. */
static uint64_t wide_gather_tiles(piece_gather *g, const wide_cell_ranges *ranges, uint64_t questions)
{
    uint64_t filled = 0, in_trees = 0;
    for (; questions; questions &= questions - 1) {
        int32_t question = lowest_bit(questions);
        const tilemap *map = gather_composite(g, question)->parts.tiles;
        if (map)
            filled |= (uint64_t)wide_may_have_tiles(map, ranges, question) << question;
        else
            in_trees |= questions & (0 - questions);
    }
    for (; filled; filled &= filled - 1) {
        int32_t question = lowest_bit(filled);
        g->counts[question] =
            wide_list_tiles(gather_composite(g, question)->parts.tiles, ranges, question, g->pieces[question]);
    }
    return in_trees;
}

typedef struct wide_descent {
    const tree_node *nodes[GATHER_PAIRS];

    const piece_table *tables[GATHER_PAIRS];
    uint32_t steps[LANES_MOST_STEPS + 2 * MAX_LANES], leaves[LANES_MOST_STEPS + 2 * MAX_LANES];
    uint8_t met[LANES_MOST_STEPS]; /* a bit for each child of a step's node */
} wide_descent;

GRAZE_INLINE lanes_int wide_children_met(const tree_node *node, int32_t first, lanes_box box)
{
    const tree_slabs *slabs = &node->slabs;
    lanes_box children = {{lanes_load(node->sides[0][0] + first), lanes_load(node->sides[1][0] + first)},
                          {lanes_load(node->sides[0][1] + first), lanes_load(node->sides[1][1] + first)}};
    lanes2 normal = {lanes_load(slabs->normal_x + first), lanes_load(slabs->normal_y + first)};
    /* All at twice their size. */
    lanes middle = lanes_load(slabs->middle + first), half_width = lanes_load(slabs->half_width + first);
    lanes offset = lanes_sub(lanes2_dot(normal, lanes2_add(box.min, box.max)), lanes_add(middle, middle));
    lanes range =
        lanes_add(lanes2_dot(lanes2_abs(normal), lanes2_sub(box.max, box.min)), lanes_add(half_width, half_width));
    return lanes_and(lanes_boxes_meet(children, box), lanes_at_most(lanes_abs(offset), range));
}

GRAZE_INLINE const tree_node *wide_node_of(const wide_descent *d, uint32_t step)
{
    return d->nodes[step >> LANES_QUESTION_SHIFT] + (step & LANES_STEP_MASK);
}

GRAZE_INLINE uint8_t wide_test_step(const piece_gather *g, const wide_descent *d, uint32_t step)
{

    uint32_t question = step >> LANES_QUESTION_SHIFT, met = 0;
    const tree_node *node = wide_node_of(d, step);
    lanes_box box = {{lanes_set(g->sides[0][0][question]), lanes_set(g->sides[1][0][question])},
                     {lanes_set(g->sides[0][1][question]), lanes_set(g->sides[1][1][question])}};
    GRAZE_UNROLL
    for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT)
        met |= lanes_bits(wide_children_met(node, i, box)) << i;
    return (uint8_t)met;
}

/* Takes the steps, and those that they lead to, a level at a time. Where a child goes hangs on the tests before it, so
 * a level is tested first, and no load waits for that. Returns the count of the leaves, or -1 if there is no room. */
GRAZE_INLINE int32_t wide_descend(const piece_gather *g, wide_descent *d, int32_t step_count)
{
    int32_t leaf_count = 0;
    for (int32_t next = 0, level_end; next < (level_end = step_count);) {
        for (int32_t i = next; i < level_end; i++)
            prefetch_bytes(wide_node_of(d, d->steps[i]), sizeof(tree_node));
        for (int32_t i = next; i < level_end; i++)
            d->met[i] = wide_test_step(g, d, d->steps[i]);
        for (; next < level_end; next++) {
            uint32_t step = d->steps[next], met = d->met[next];
            const tree_node *node = wide_node_of(d, step);
            const uint32_t *children = (const uint32_t *)node->children;
            GRAZE_UNROLL
            for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
                lanes_int is_leaf = lanes_int_less(lanes_int_load(children + i), lanes_int_set(0));
                lanes_int onward =
                    lanes_or(lanes_xor(lanes_int_load(children + i), is_leaf), lanes_int_set(step & ~LANES_STEP_MASK));
                uint32_t own = met >> i & lanes_first(LANE_COUNT), leaves = own & node->leaf_bits >> i;
                lanes_pack(d->steps + step_count, onward, own ^ leaves);
                lanes_pack(d->leaves + leaf_count, onward, leaves);
                step_count += lanes_count(own ^ leaves);
                leaf_count += lanes_count(leaves);
            }
            if (GRAZE_UNLIKELY(max_int(step_count, leaf_count) > LANES_MOST_STEPS))
                return -1;
        }
    }
    return leaf_count;
}

/* Whether one of a piece's first eight edges has all of the box outside it. The box's margin covers the rounding, and
 * FLT_MIN the underflow. */
GRAZE_INLINE bool wide_edge_excludes(const piece_gather *g, uint32_t question, const graze_vec2 *points,
                                     const local_piece *p)
{
    lanes2 low = {lanes_set(g->sides[0][0][question]), lanes_set(g->sides[1][0][question])};
    lanes2 high = {lanes_set(g->sides[0][1][question]), lanes_set(g->sides[1][1][question])};
    uint32_t excludes = 0;
    GRAZE_UNROLL
    for (int32_t i = 0; i < 8; i += LANE_COUNT) {
        lanes2 from = lanes2_load_polygon(points, p->point_count, i);
        lanes2 along = lanes2_sub(lanes2_load_polygon(points, p->point_count, i + 1), from);
        lanes2 innermost = {lanes_select(lanes_less(lanes_zero(), along.y), low.x, high.x),
                            lanes_select(lanes_less(along.x, lanes_zero()), low.y, high.y)};
        lanes range = lanes_scale(lanes_add(lanes_abs(along.x), lanes_abs(along.y)), p->radius);
        excludes |= lanes_bits(
            lanes_less(lanes_add(range, lanes_set(FLT_MIN)), lanes2_cross(lanes2_sub(innermost, from), along)));
    }
    return excludes != 0;
}

/* A slab is a poor fit at the tip of a long triangle, and in an outline those tips are just where bodies come. */
GRAZE_INLINE int32_t wide_trim_leaves(const piece_gather *g, wide_descent *d, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        GRAZE_PREFETCH(&d->tables[d->leaves[i] >> LANES_QUESTION_SHIFT]->pieces[d->leaves[i] & LANES_STEP_MASK]);
    for (int32_t i = 0; i < count; i++) {
        const piece_table *table = d->tables[d->leaves[i] >> LANES_QUESTION_SHIFT];
        d->steps[i] = (uint32_t)table->pieces[d->leaves[i] & LANES_STEP_MASK].first_point;
        prefetch_bytes(table->points + d->steps[i], 2 * CACHE_LINE);
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t question = d->leaves[i] >> LANES_QUESTION_SHIFT;
        const piece_table *table = d->tables[question];
        const local_piece *p = &table->pieces[d->leaves[i] & LANES_STEP_MASK];
        d->met[i] =
            p->point_count <= 2 || p->may_be_dented || !wide_edge_excludes(g, question, table->points + d->steps[i], p);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        d->leaves[kept] = d->leaves[i];
        kept += d->met[i];
    }
    return kept;
}

/* Each piece goes straight to its rank among those of its question. */
GRAZE_INLINE void wide_sort_leaves(piece_gather *g, const uint32_t *leaves, int32_t count)
{
    uint32_t unsorted[GATHER_PAIRS][GATHER_PIECES];
    for (int32_t i = 0; i < count; i++) {
        uint32_t question = leaves[i] >> LANES_QUESTION_SHIFT;
        unsorted[question][g->counts[question]++ % GATHER_PIECES] = leaves[i];
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t question = leaves[i] >> LANES_QUESTION_SHIFT;
        int32_t rank = 0;
        GRAZE_UNROLL
        for (int32_t k = 0; k < GATHER_PIECES; k += LANE_COUNT) {
            lanes_int before = lanes_int_less(lanes_int_load(unsorted[question] + k), lanes_int_set(leaves[i]));
            rank += lanes_count(lanes_bits(lanes_and(before, lanes_below((int32_t)g->counts[question] - k))));
        }
        g->pieces[question][rank % GATHER_PIECES] = leaves[i] & LANES_STEP_MASK;
    }
}

static void wide_gather_in_trees(piece_gather *g, const wide_cell_ranges *ranges, uint64_t questions)
{
    wide_descent d;
    int32_t count = 0;
    for (uint64_t bits = questions; bits; bits &= bits - 1) {
        int32_t question = lowest_bit(bits);
        const graze_compound *compound = gather_composite(g, question)->parts.compound;
        const tree_entries *entries = &compound->tree.entries;
        uint32_t entry = (uint32_t)entries->first_node + ranges->corners[question];
        d.tables[question] = &compound->table;
        d.nodes[question] = compound->tree.nodes;
        d.steps[count++] =
            (uint32_t)question << LANES_QUESTION_SHIFT | (ranges->widths[question] <= entries->widest ? entry : 0);
    }
    int32_t leaf_count = wide_descend(g, &d, count);
    for (; leaf_count < 0 && questions; questions &= questions - 1)
        g->counts[lowest_bit(questions)] = TOO_MANY_PIECES;
    wide_sort_leaves(g, d.leaves, wide_trim_leaves(g, &d, leaf_count));
}

void LANES_EXPORT(graze_gather_pieces)(piece_gather *gather)
{
    _Static_assert(GATHER_PAIRS == 64, "a set of pairs is one word");
    wide_cell_ranges ranges;
    uint64_t questions = 0, small = 0;
    gather->plain = gather->found = gather->others = 0;
    for (int32_t i = 0; i < gather->count; i += LANE_COUNT)
        questions |= (uint64_t)wide_find_questions(gather, i) << i;
    for (int32_t i = 0; i < gather->count; i += LANE_COUNT)
        if (questions >> i & lanes_first(LANE_COUNT))
            small |= (uint64_t)(lanes_first(LANE_COUNT) & ~wide_localise_boxes(gather, i, &ranges)) << i;
    uint64_t in_trees = wide_gather_tiles(gather, &ranges, questions & small);
    if (in_trees)
        wide_gather_in_trees(gather, &ranges, in_trees);
    for (int32_t i = 0; i < gather->count; i += LANE_COUNT)
        if (questions >> i & lanes_first(LANE_COUNT))
            gather->found |= (uint64_t)lanes_bits(lanes_int_less(lanes_int_set(0), lanes_int_load(gather->counts + i)))
                             << i;
    gather->found &= questions;
}
