/* The kernel of gather.h: one box a lane into local space, and then one child of a node a lane. */
#include "shapes/gather.h"

/* A step down a tree is the number of its question, above that of a node or a piece. */
#define LANES_QUESTION_SHIFT 24
#define LANES_STEP_MASK ((1u << LANES_QUESTION_SHIFT) - 1)
#define LANES_MOST_STEPS 1024

GRAZE_INLINE void wide_load_frame_words(lanes out[4], const piece_gather *g, int32_t first, size_t offset)
{
    lanes_gather4(out, (const char *)&g->composites->frame + offset, g->composite_places + first,
                  sizeof *g->composites);
}

/* Sets the counts to 0, or to TOO_MANY_PIECES for a large box. */
GRAZE_INLINE void wide_localise_boxes(piece_gather *g, int32_t first)
{
    lanes rows[4], place[4], limits[4];
    wide_load_frame_words(rows, g, first, offsetof(search_frame, rows));
    wide_load_frame_words(place, g, first, offsetof(search_frame, position));
    wide_load_frame_words(limits, g, first, offsetof(search_frame, margin));
    lanes_box box = lanes_gather_box(g->boxes, g->box_places + first);
    lanes margin = lanes_load(g->margins + first), half = lanes_set(0.5f);
    lanes size = lanes_add(lanes_max(lanes2_magnitude(box.min), lanes2_magnitude(box.max)), margin);
    /* The box and the margins have been rounded too. */
    margin = lanes_add(lanes_add(margin, limits[0]), lanes_scale(size, 8 * FLT_EPSILON));
    lanes2 center = lanes2_sub(lanes2_scale(lanes2_add(box.min, box.max), half), (lanes2){place[0], place[1]});
    lanes2 half_size = lanes2_add(lanes2_scale(lanes2_sub(box.max, box.min), half), (lanes2){margin, margin});
    lanes widest = lanes_zero();
    GRAZE_UNROLL
    for (size_t axis = 0; axis < 2; axis++) {
        lanes2 row = {rows[2 * axis], rows[2 * axis + 1]};
        lanes middle = lanes_sub(lanes2_dot(row, center), place[2 + axis]),
              width = lanes2_dot(lanes2_abs(row), half_size);
        lanes_store(g->sides[axis][0] + first, lanes_sub(middle, width));
        lanes_store(g->sides[axis][1] + first, lanes_add(middle, width));
        widest = lanes_max(widest, lanes_add(width, limits[1]));
    }
    lanes_int_store(g->counts + first, lanes_mask(lanes_less(limits[2], lanes_add(widest, widest)), TOO_MANY_PIECES));
}

typedef struct wide_tile_range {
    int32_t first[2], last[2];
} wide_tile_range;

/* A box off the map looks at the tiles on its edge. */
GRAZE_INLINE wide_tile_range wide_tiles_under(const piece_gather *g, uint32_t question, const tilemap *map)
{
    wide_tile_range range;
    GRAZE_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        float most = (float)((axis ? map->rows : map->columns) - 1);
        range.first[axis] = (int32_t)min_float(max_float(g->sides[axis][0][question] - map->kinds.overhang, 0), most);
        range.last[axis] = (int32_t)min_float(max_float(g->sides[axis][1][question] + map->kinds.overhang, 0), most);
    }
    return range;
}

/* Most boxes are over at most three tiles each way, and over none that is filled. */
GRAZE_INLINE bool wide_may_have_tiles(const tilemap *map, wide_tile_range range)
{
    const int32_t rows[3] = {range.first[1], (range.first[1] + range.last[1]) >> 1, range.last[1]};
    int32_t any = (range.last[0] - range.first[0] > 2) | (range.last[1] - range.first[1] > 2);
    GRAZE_UNROLL
    for (int i = 0; i < 3; i++) {
        const uint16_t *ids = map->ids + (ptrdiff_t)rows[i] * map->columns;
        any |= ids[range.first[0]] | ids[(range.first[0] + range.last[0]) >> 1] | ids[range.last[0]];
    }
    return any != 0;
}

GRAZE_INLINE uint32_t wide_list_tiles(const tilemap *map, wide_tile_range range, uint32_t *out)
{
    /* The frame's `largest` keeps a box within this many tiles. */
    uint32_t found[(LARGE_VOLUME + 2) * (LARGE_VOLUME + 2)], count = 0;
    for (int32_t row = range.first[1]; row <= range.last[1]; row++) {
        for (int32_t tile = row * map->columns + range.first[0], last = tile - range.first[0] + range.last[0];
             tile <= last; tile++) {
            found[count] = (uint32_t)tile;
            count += map->ids[tile] != 0;
        }
    }
    memcpy(out, found, GATHER_PIECES * sizeof *out);
    return count;
}

static void wide_gather_tiles(piece_gather *g, uint32_t *questions, int32_t count)
{
    wide_tile_range ranges[GATHER_BOXES];
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const tilemap *map = g->composites[g->composite_places[questions[i]]].parts.tiles;
        wide_tile_range range = ranges[kept] = wide_tiles_under(g, questions[i], map);
        questions[kept] = questions[i];
        kept += wide_may_have_tiles(map, range);
    }
    for (int32_t i = 0; i < kept; i++)
        g->counts[questions[i]] = wide_list_tiles(g->composites[g->composite_places[questions[i]]].parts.tiles,
                                                  ranges[i], g->pieces[questions[i]]);
}

typedef struct wide_descent {
    const tree_node *nodes[GATHER_BOXES];
    const tree_slabs *slabs[GATHER_BOXES];
    uint32_t steps[LANES_MOST_STEPS + 2 * MAX_LANES], leaves[LANES_MOST_STEPS + 2 * MAX_LANES];
} wide_descent;

GRAZE_INLINE lanes_int wide_children_met(const tree_node *node, const tree_slabs *slabs, int32_t first, lanes_box box)
{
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

/* Takes the steps, and those that they lead to. Returns the count of the leaves, or -1 if there is no room. */
GRAZE_INLINE int32_t wide_descend(const piece_gather *g, wide_descent *d, int32_t step_count)
{
    static const tree_slabs no_slabs = {{0}, {0}, {0}, {0}};
    int32_t leaf_count = 0;
    for (int32_t next = 0; next < step_count; next++) {
        uint32_t step = d->steps[next], question = step >> LANES_QUESTION_SHIFT;
        const tree_node *node = d->nodes[question] + (step & LANES_STEP_MASK);
        const tree_slabs *both[2] = {d->slabs[question] ? d->slabs[question] : &no_slabs, &no_slabs};
        const tree_slabs *slabs = both[node->slabs < 0] + max_int(node->slabs, 0);
        lanes_box box = {{lanes_set(g->sides[0][0][question]), lanes_set(g->sides[1][0][question])},
                         {lanes_set(g->sides[0][1][question]), lanes_set(g->sides[1][1][question])}};
        GRAZE_UNROLL
        for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
            lanes_int children = lanes_int_load((const uint32_t *)node->children + i);
            lanes_int is_leaf = lanes_int_less(children, lanes_int_set(0));
            lanes_int onward = lanes_or(lanes_xor(children, is_leaf), lanes_int_set(step & ~LANES_STEP_MASK));
            uint32_t met = lanes_bits(wide_children_met(node, slabs, i, box)), leaves = met & lanes_bits(is_leaf);
            lanes_pack(d->steps + step_count, onward, met ^ leaves);
            lanes_pack(d->leaves + leaf_count, onward, leaves);
            step_count += lanes_count(met ^ leaves);
            leaf_count += lanes_count(leaves);
        }
        if (GRAZE_UNLIKELY(max_int(step_count, leaf_count) > LANES_MOST_STEPS))
            return -1;
    }
    return leaf_count;
}

/* Each piece goes straight to its rank among those of its question. */
GRAZE_INLINE void wide_sort_leaves(piece_gather *g, const uint32_t *leaves, int32_t count)
{
    uint32_t unsorted[GATHER_BOXES][GATHER_PIECES];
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

static void wide_gather_in_trees(piece_gather *g, const uint32_t *questions, int32_t count)
{
    wide_descent d;
    for (int32_t i = 0; i < count; i++) {
        const piece_tree *tree = &g->composites[g->composite_places[questions[i]]].parts.compound->tree;
        d.nodes[questions[i]] = tree->nodes;
        d.slabs[questions[i]] = tree->slabs;
        d.steps[i] = questions[i] << LANES_QUESTION_SHIFT;
    }
    int32_t leaf_count = wide_descend(g, &d, count);
    for (int32_t i = 0; leaf_count < 0 && i < count; i++)
        g->counts[questions[i]] = TOO_MANY_PIECES;
    wide_sort_leaves(g, d.leaves, leaf_count);
}

void LANES_EXPORT(graze_gather_pieces)(piece_gather *gather)
{
    lanes_pad(gather->composite_places, gather->count);
    lanes_pad(gather->box_places, gather->count);
    lanes_store(gather->margins + gather->count, lanes_zero());
    for (int32_t i = 0; i < gather->count; i += LANE_COUNT)
        wide_localise_boxes(gather, i);

    uint32_t in_tiles[GATHER_BOXES], in_trees[GATHER_BOXES];
    int32_t tile_count = 0, tree_count = 0;
    for (int32_t i = 0; i < gather->count; i++) {
        bool has_tiles = gather->composites[gather->composite_places[i]].parts.tiles, is_small = gather->counts[i] == 0;
        in_tiles[tile_count] = in_trees[tree_count] = (uint32_t)i;
        tile_count += is_small & has_tiles;
        tree_count += is_small & !has_tiles;
    }
    wide_gather_tiles(gather, in_tiles, tile_count);
    wide_gather_in_trees(gather, in_trees, tree_count);
}
