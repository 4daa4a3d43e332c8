/* The segments that the sweep line cuts, from the bottom up: a linked list, with a splay tree over it for
 * finding a point (Sleator and Tarjan, 1985).
 *
 * Only a search splays. Adding a leaf raises the tree's potential by O(log n) and taking a node out lowers
 * it, so both take constant time and searches still take O(log n) each over a whole pass. */
#ifndef GRAZE_OUTLINE_TREE_H
#define GRAZE_OUTLINE_TREE_H

#include "outline/segments.h"

enum { OUTLINE_NO_SEGMENT = -1 };
enum { OUTLINE_BELOW, OUTLINE_ABOVE };

/* Node i belongs to segment i. nodes[OUTLINE_NO_SEGMENT] exists too: it lies below all the others, closes
 * the list into a circle, and has the root as its upper child. */
typedef struct outline_node {
    int32_t beside[2], child[2], parent;
    int32_t winding; /* the sweep's: the winding number just above the segment */
} outline_node;

/* A ragged outline of a million points outgrows the cache, and its sweep then waits on little but memory. */
GRAZE_INLINE void outline_tree_prefetch(const outline_node *nodes, const outline_segment *segments, int32_t segment)
{
    GRAZE_PREFETCH(&nodes[segment]);
    GRAZE_PREFETCH(&segments[max_int(segment, 0)]);
}

void graze_outline_tree_clear(outline_node *nodes);
/* Puts `segment` just above `below`, which may be OUTLINE_NO_SEGMENT. */
void graze_outline_tree_insert(outline_node *nodes, int32_t below, int32_t segment);
void graze_outline_tree_remove(outline_node *nodes, int32_t segment);
/* The highest segment that passes strictly below the point, if any. */
int32_t graze_outline_tree_find(outline_node *nodes, const outline_segment *segments, graze_vec2 point);

#endif
