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

typedef struct tree_node {
    float sides[2][2][TREE_FAN]; /* by axis, then min and max; a missing child has EMPTY_BOX */
    int32_t children[TREE_FAN];  /* a later node, or the complement of a piece's number */
    int32_t slabs;               /* its place among those; -1 if they would cull little */
    int32_t piece_count;
    uint8_t leaf_bits; /* the children that are pieces */
} tree_node;

/* The points with |normal . point - middle| <= half_width. */
typedef struct tree_slabs {
    float normal_x[TREE_FAN], normal_y[TREE_FAN], middle[TREE_FAN], half_width[TREE_FAN];
} tree_slabs;

typedef struct piece_tree {
    tree_node *nodes; /* the root first */
    tree_slabs *slabs;
    graze_aabb bounds;
    float piece_size; /* of a usual piece's box */
} piece_tree;

static inline graze_aabb tree_child_box(const tree_node *node, int32_t index)
{
    return (graze_aabb){{node->sides[0][0][index], node->sides[1][0][index]},
                        {node->sides[0][1][index], node->sides[1][1][index]}};
}

/* In O(n log n). The tree is the caller's to release whatever the status. */
graze_status graze_tree_build(piece_tree *tree, memory *heap, const piece_table *table);
void graze_tree_release(piece_tree *tree, memory *heap);

/* Both return false if the visitor stopped them. A volume that stands still visits the pieces in their order, and one
 * that moves roughly in the order that it meets them. */
bool graze_tree_search(const piece_tree *tree, const search_volume *volume);
bool graze_tree_nearest(const piece_tree *tree, const nearest_volume *volume);

#endif
