/* The bounding volume hierarchy of a compound's pieces. Each child has a box, and also a slab at any angle: the boxes
 * of long slanted pieces all overlap, but their slabs do not. */
#ifndef GRAZE_PIECE_TREE_H
#define GRAZE_PIECE_TREE_H

#include "shapes/piece_table.h"
#include "shapes/volume.h"

enum {
    TREE_FAN = 8,
    /* A child has at most a quarter of its node's pieces, and TREE_FAN more. */
    TREE_MAX_DEPTH = 16,
    TREE_STACK = TREE_MAX_DEPTH * TREE_FAN
};

/* The points with |normal . point - middle| <= half_width. */
typedef struct tree_slabs {
    float normal_x[TREE_FAN], normal_y[TREE_FAN], middle[TREE_FAN], half_width[TREE_FAN];
} tree_slabs;

typedef struct tree_node {
    _Alignas(
        MEMORY_ALIGNMENT) float sides[2][2][TREE_FAN]; /* by axis, then min and max; a missing child has EMPTY_BOX */
    int32_t children[TREE_FAN];                        /* another node, or the complement of a piece's number */
    int32_t piece_count;
    uint32_t leaf_bits; /* the children that are pieces */
    bool has_thin_slab; /* if not, they cull little */
    _Alignas(MEMORY_ALIGNMENT) tree_slabs slabs;
} tree_node;

/* In usual pieces: the largest side of a small box. Trimming one costs more than the pieces that it spares. */
#define SMALL_BOX_PIECES 6

/* A grid over the tree's bounds, with a node for each cell. A small tree has one cell, whose node is the root. */
typedef struct tree_entries {
    graze_vec2 cells_a_unit, last_cell;
    float widest; /* of a box that may use them */
    int32_t first_node;
} tree_entries;

typedef struct piece_tree {
    tree_node *nodes; /* the root first */
    graze_aabb bounds;
    float piece_size; /* of a usual piece's box */
    tree_entries entries;
} piece_tree;

static inline graze_aabb tree_child_box(const tree_node *node, int32_t index)
{
    return (graze_aabb){{node->sides[0][0][index], node->sides[1][0][index]},
                        {node->sides[0][1][index], node->sides[1][1][index]}};
}

static inline void tree_set_child(tree_node *node, int32_t index, graze_aabb box, int32_t child)
{
    node->sides[0][0][index] = box.min.x;
    node->sides[0][1][index] = box.max.x;
    node->sides[1][0][index] = box.min.y;
    node->sides[1][1][index] = box.max.y;
    node->children[index] = child;
    node->leaf_bits |= (uint32_t)(child < 0) << index;
}

static inline tree_node empty_tree_node(void)
{
    tree_node node = {.piece_count = 0};
    for (int32_t i = 0; i < TREE_FAN; i++)
        tree_set_child(&node, i, EMPTY_BOX, 0);
    return node;
}

/* A node below which are all the pieces that a box may meet. */
static inline int32_t tree_entry(const piece_tree *tree, graze_aabb box)
{
    const tree_entries *cells = &tree->entries;
    float column =
        min_float(max_float((box.min.x - tree->bounds.min.x) * cells->cells_a_unit.x, 0), cells->last_cell.x);
    float row = min_float(max_float((box.min.y - tree->bounds.min.y) * cells->cells_a_unit.y, 0), cells->last_cell.y);
    int32_t node = cells->first_node + (int32_t)row * ((int32_t)cells->last_cell.x + 1) + (int32_t)column;
    return max_float(box.max.x - box.min.x, box.max.y - box.min.y) <= cells->widest ? node : 0;
}

/* In O(n log n). The tree is the caller's to release whatever the status. */
graze_status graze_tree_build(piece_tree *tree, memory *heap, const piece_table *table);
void graze_tree_release(piece_tree *tree, memory *heap);

/* The last step of building it. */
graze_status graze_tree_add_entries(piece_tree *tree, memory *heap);

/* A bit for each child that a box may meet. */
uint32_t graze_tree_children_met(const tree_node *node, graze_aabb box);

/* Both return false if the visitor stopped them. A volume that stands still visits the pieces in their order, and one
 * that moves roughly in the order that it meets them. */
bool graze_tree_search(const piece_tree *tree, const search_volume *volume);
bool graze_tree_nearest(const piece_tree *tree, const nearest_volume *volume);

#endif
