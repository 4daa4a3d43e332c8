/* Walking the tree of pieces, one child a lane. */
#include "math/slab_lanes.h"
#include "shapes/piece_tree.h"

#include "shapes/tree_slab_kernel.h"

enum {
    FEW_PIECES = 32,      /* are put in order by insertion */
    MARKED_PIECES = 16384 /* more are marked in a bitmap, so many of the compound's at a time */
};

/* A box in float32, for the boxes and the slabs of a node. */
typedef struct box_query {
    lanes_box box;
    lanes2 center, half_size;
} box_query;

/* Only the part within the tree matters, which keeps its numbers as small as the tree's. */
GRAZE_INLINE box_query box_query_of(graze_aabb box)
{
    lanes_box wide = {lanes2_set(box.min), lanes2_set(box.max)};
    lanes half = lanes_set(0.5f), rounding = lanes_set(few_steps(box_magnitude(box)));
    return (box_query){wide, lanes2_scale(lanes2_add(wide.min, wide.max), half),
                       lanes2_add(lanes2_scale(lanes2_sub(wide.max, wide.min), half), (lanes2){rounding, rounding})};
}

GRAZE_INLINE lanes2 node_corner(const tree_node *node, int side_x, int side_y, int32_t first)
{
    return (lanes2){lanes_load(node->sides[0][side_x] + first), lanes_load(node->sides[1][side_y] + first)};
}

GRAZE_INLINE uint32_t children_met(const tree_node *node, const box_query *query)
{
    uint32_t bits = 0;
    GRAZE_UNROLL
    for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT)
        bits |= lanes_bits(
                    lanes_boxes_meet((lanes_box){node_corner(node, 0, 0, i), node_corner(node, 1, 1, i)}, query->box))
                << i;
    if (!node->has_thin_slab || bits == 0)
        return bits;
    uint32_t within = 0;
    GRAZE_UNROLL
    for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
        wide_slab_distance d = wide_distance_to_slabs(&node->slabs, i, query->center, query->half_size);
        within |= lanes_bits(lanes_at_most(lanes_abs(d.offset), d.reach)) << i;
    }
    return bits & within;
}

uint32_t graze_tree_children_met(const tree_node *node, graze_aabb box)
{
    const box_query query = box_query_of(box);
    return children_met(node, &query);
}

static bool is_worth_entering(const piece_tree *tree, const search_volume *volume, const tree_node *node, int32_t index)
{
    graze_aabb box = tree_child_box(node, index);
    int32_t next = node->children[index];
    bool is_large = next >= 0 && tree->nodes[next].piece_count > TREE_FAN / 2;
    return !planes_exclude(volume, box) && !(is_large && volume->may_enter && !volume->may_enter(volume->context, box));
}

/* Pieces that were found, until there are too many to list. */
typedef struct found_pieces {
    int32_t few[FEW_PIECES], count;
    uint64_t *marks;     /* if set, the pieces from `first` on are marked here instead */
    int32_t first, next; /* next: the least that lies past the marks */
} found_pieces;

GRAZE_INLINE bool note_piece(found_pieces *found, int32_t index)
{
    if (found->marks) {
        uint32_t place = (uint32_t)(index - found->first);
        if (place < MARKED_PIECES)
            found->marks[place / 64] |= UINT64_C(1) << place % 64;
        else if (index > found->first)
            found->next = min_int(found->next, index);
        return true;
    }
    if (found->count == FEW_PIECES)
        return false;
    int32_t place = found->count++;
    for (; place > 0 && found->few[place - 1] > index; place--)
        found->few[place] = found->few[place - 1];
    found->few[place] = index;
    return true;
}

/* False if there are too many. */
GRAZE_INLINE bool find_pieces(const piece_tree *tree, const search_volume *volume, graze_aabb box, found_pieces *found)
{
    const box_query query = box_query_of(box);
    bool is_trimmed = volume->plane_count > 0 || volume->may_enter;
    int32_t stack[TREE_STACK], depth = 1;
    stack[0] = tree_entry(tree, box);
    while (depth > 0) {
        const tree_node *node = &tree->nodes[stack[--depth]];
        for (uint32_t bits = children_met(node, &query); bits; bits &= bits - 1) {
            int32_t index = lowest_bit(bits), next = node->children[index];
            if (is_trimmed && !is_worth_entering(tree, volume, node, index))
                continue;
            if (next >= 0)
                stack[depth++] = next;
            else if (!note_piece(found, ~next))
                return false;
        }
    }
    return true;
}

static GRAZE_NOINLINE bool visit_many_pieces(const piece_tree *tree, const search_volume *volume, graze_aabb box)
{
    uint64_t marks[MARKED_PIECES / 64];
    found_pieces found = {.marks = marks};
    while (found.next != INT32_MAX) {
        found.first = found.next;
        found.next = INT32_MAX;
        memset(marks, 0, sizeof marks);
        find_pieces(tree, volume, box, &found);
        for (int32_t word = 0; word < MARKED_PIECES / 64; word++)
            for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
                if (!volume->visit(volume->context, (piece_id){found.first + 64 * word + lowest_bit(bits), 0}))
                    return false;
    }
    return true;
}

static bool search_box(const piece_tree *tree, const search_volume *volume, graze_aabb box)
{
    if (!box_meets(box, tree->bounds))
        return true;
    box = box_intersection(box, tree->bounds);
    found_pieces found;
    found.count = 0;
    found.marks = NULL;
    if (!find_pieces(tree, volume, box, &found))
        return visit_many_pieces(tree, volume, box);
    for (int32_t i = 0; i < found.count; i++)
        if (!volume->visit(volume->context, (piece_id){found.few[i], 0}))
            return false;
    return true;
}

/* Children that wait for their turn. Those of one node are in order, with the nearest on top. */
typedef struct waiting_children {
    struct waiting_child {
        double key; /* a fraction, or a squared distance */
        int32_t next;
    } items[TREE_STACK];
    int32_t count;
} waiting_children;

GRAZE_INLINE void add_waiting(waiting_children *waiting, int32_t first_sibling, double key, int32_t next)
{
    int32_t place = waiting->count++;
    for (; place > first_sibling && waiting->items[place - 1].key < key; place--)
        waiting->items[place] = waiting->items[place - 1];
    waiting->items[place] = (struct waiting_child){key, next};
}

static bool search_path(const piece_tree *tree, const search_volume *volume)
{
    float_path path;
    if (!float_path_into(&volume->path, tree->bounds, *volume->limit, &path))
        return true;
    const wide_path wide = wide_path_of(&path);
    const box_query start = box_query_of(box_union(box_at(path.leading), box_at(path.trailing)));
    const lanes2 step = lanes2_set(path.step);
    waiting_children waiting;
    waiting.count = 0;
    add_waiting(&waiting, 0, 0, tree_entry(tree, path_box(&volume->path, 0, *volume->limit)));
    while (waiting.count > 0) {
        struct waiting_child top = waiting.items[--waiting.count];
        if (top.key > float_path_limit(&path, *volume->limit))
            continue;
        if (top.next < 0) {
            if (!volume->visit(volume->context, (piece_id){~top.next, 0}))
                return false;
            continue;
        }
        const tree_node *node = &tree->nodes[top.next];
        float enters[TREE_FAN];
        uint32_t bits = 0;
        GRAZE_UNROLL
        for (int32_t i = 0; i < TREE_FAN; i += LANE_COUNT) {
            wide_interval during = wide_path_within(&wide, node_corner(node, path.leftward, path.downward, i),
                                                    node_corner(node, !path.leftward, !path.downward, i),
                                                    lanes_set(float_path_limit(&path, *volume->limit)));
            lanes_int meets = lanes_at_most(during.from, during.to);
            if (node->has_thin_slab)
                meets =
                    lanes_and(meets, wide_passes_slabs(&node->slabs, i, start.center, start.half_size, step, during));
            lanes_store(enters + i, during.from);
            bits |= lanes_bits(meets) << i;
        }
        for (int32_t first = waiting.count; bits; bits &= bits - 1) {
            int32_t index = lowest_bit(bits);
            if (volume->plane_count == 0 || !planes_exclude(volume, tree_child_box(node, index)))
                add_waiting(&waiting, first, enters[index], node->children[index]);
        }
    }
    return true;
}

bool graze_tree_search(const piece_tree *tree, const search_volume *volume)
{
    const box_path *path = &volume->path;
    if (!volume->moves)
        return search_box(
            tree, volume,
            (graze_aabb){{(float)path->low[0], (float)path->low[1]}, {(float)path->high[0], (float)path->high[1]}});
    /* In the space of a compound that is scaled to all but nothing, any path is vast. */
    return path_fits_floats(path) ? search_path(tree, volume)
                                  : search_box(tree, volume, path_box(path, 0, *volume->limit));
}

static double squared_to_slab(const nearest_volume *volume, const tree_slabs *slabs, int32_t index)
{
    vec normal = {slabs->normal_x[index], slabs->normal_y[index]};
    vec half_size = vec_scale(vec_sub(volume->high, volume->low), 0.5);
    double gap = fabs(vec_dot(normal, vec_add(volume->low, half_size)) - slabs->middle[index]) -
                 (fabs(normal.x) * half_size.x + fabs(normal.y) * half_size.y + slabs->half_width[index]);
    gap = max_double(gap, 0) * min_double(volume->scale.x, volume->scale.y);
    return gap * gap;
}

bool graze_tree_nearest(const piece_tree *tree, const nearest_volume *volume)
{
    waiting_children waiting;
    waiting.count = 0;
    add_waiting(&waiting, 0, 0, 0);
    while (waiting.count > 0) {
        struct waiting_child top = waiting.items[--waiting.count];
        if (!nearest_reaches(volume, top.key))
            continue;
        if (top.next < 0) {
            if (!volume->visit(volume->context, (piece_id){~top.next, 0}))
                return false;
            continue;
        }
        const tree_node *node = &tree->nodes[top.next];
        for (int32_t i = 0, first = waiting.count; i < TREE_FAN && node->sides[0][0][i] != FLT_MAX; i++) {
            graze_aabb box = tree_child_box(node, i);
            double squared = nearest_squared(volume, vec_of(box.min), vec_of(box.max));
            if (node->has_thin_slab)
                squared = max_double(squared, squared_to_slab(volume, &node->slabs, i));
            if (nearest_reaches(volume, squared) &&
                (node->children[i] < 0 || !volume->may_enter || volume->may_enter(volume->context, box)))
                add_waiting(&waiting, first, squared, node->children[i]);
        }
    }
    return true;
}
