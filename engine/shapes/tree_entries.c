/* A grid of ways into a tree, so that a small box need not come all the way down from the root.
 *
 * Each cell has a node of its own. Its children are copied from wherever in the tree they stand, as far down as they
 * fit in one node, and hold every piece that a small box can meet if its least corner is in the cell.
 */
#include "shapes/piece_tree.h"

enum {
    PIECES_A_CELL = 16,
    BOXES_A_SIDE = 4, /* a cell that took wider ones would have the children of its neighbours */
    LEAST_CELLS = 8,
    LEAST_CELLS_ACROSS = 3 /* a long strip of ground, so that its surface is apart from its depths */
};

/* A child of one of the tree's own nodes. */
typedef struct tree_branch {
    int32_t parent, index;
} tree_branch;

typedef struct branch_list {
    tree_branch items[TREE_STACK]; /* at most TREE_FAN of each depth */
    int32_t count;
} branch_list;

static void add_branches(branch_list *list, int32_t parent, uint32_t bits)
{
    for (; bits; bits &= bits - 1)
        list->items[list->count++] = (tree_branch){parent, lowest_bit(bits)};
}

/* Breadth first, each branch gives way to its own children if there is room for them. */
static branch_list branches_over(const piece_tree *tree, graze_aabb box)
{
    branch_list open = {.count = 0}, kept = {.count = 0};
    add_branches(&open, 0, graze_tree_children_met(tree->nodes, box));
    for (int32_t i = 0; i < open.count; i++) {
        tree_branch branch = open.items[i];
        int32_t next = tree->nodes[branch.parent].children[branch.index], waiting = open.count - i - 1;
        uint32_t met = next < 0 ? 0 : graze_tree_children_met(&tree->nodes[next], box);
        if (next < 0 || kept.count + waiting + count_bits(met) > TREE_FAN)
            kept.items[kept.count++] = branch;
        else
            add_branches(&open, next, met);
    }
    return kept;
}

static void add_entry(piece_tree *tree, graze_aabb box)
{
    const branch_list branches = branches_over(tree, box);
    tree_node node = empty_tree_node();

    for (int32_t i = 0; i < branches.count; i++) {
        const tree_node *parent = &tree->nodes[branches.items[i].parent];
        int32_t k = branches.items[i].index;
        tree_set_child(&node, i, tree_child_box(parent, k), parent->children[k]);
        node.slabs.normal_x[i] = parent->slabs.normal_x[k];
        node.slabs.normal_y[i] = parent->slabs.normal_y[k];
        node.slabs.middle[i] = parent->slabs.middle[k];
        node.slabs.half_width[i] = parent->slabs.half_width[k];
        node.has_thin_slab |= parent->has_thin_slab;
    }
    array_push(tree->nodes, node);
}

static int32_t cells_along(double length, double side, float piece_size)
{
    return max_int((int32_t)(length / side), length > LEAST_CELLS_ACROSS * (double)piece_size ? LEAST_CELLS_ACROSS : 1);
}

graze_status graze_tree_add_entries(piece_tree *tree, memory *heap)
{
    tree->entries = (tree_entries){{0, 0}, {0, 0}, 0, 0};
    int32_t most = tree->nodes->piece_count / PIECES_A_CELL;
    vec size = vec_between(tree->bounds.min, tree->bounds.max);
    size = (vec){max_double(size.x, SHORTEST_EDGE), max_double(size.y, SHORTEST_EDGE)};
    if (most < LEAST_CELLS)
        return GRAZE_OK;
    double side = max_double(sqrt(size.x * size.y / most), max_double(size.x, size.y) / most);
    int32_t columns = cells_along(size.x, side, tree->piece_size), rows = cells_along(size.y, side, tree->piece_size);
    GRAZE_TRY(array_reserve_more(heap, tree->nodes, columns * rows));
    const vec cell = {size.x / columns, size.y / rows};
    float widest = min_float(SMALL_BOX_PIECES * tree->piece_size, (float)side / BOXES_A_SIDE);
    tree->entries = (tree_entries){vec_round((vec){1 / cell.x, 1 / cell.y}),
                                   {(float)(columns - 1), (float)(rows - 1)},
                                   widest,
                                   array_count(tree->nodes)};
    /* This covers the rounding of a box's size and of its place in the grid, and of the box below. */
    const double slack = 4 * (double)few_steps(box_magnitude(tree->bounds));
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t column = 0; column < columns; column++) {
            vec low = {tree->bounds.min.x + column * cell.x, tree->bounds.min.y + row * cell.y};
            vec high = {low.x + cell.x + widest + slack, low.y + cell.y + widest + slack};
            add_entry(tree, (graze_aabb){vec_round((vec){low.x - slack, low.y - slack}), vec_round(high)});
        }
    }
    return GRAZE_OK;
}
