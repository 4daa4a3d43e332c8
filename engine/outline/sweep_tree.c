/* A splay tree with parent links, threaded with a list. */
#include "outline/sweep_tree.h"

/* Either may be OUTLINE_NO_SEGMENT, whose own parent is never read. */
static void outline_tree_adopt(outline_node *nodes, int32_t parent, int way, int32_t child)
{
    nodes[parent].child[way] = child;
    nodes[child].parent = parent;
}

/* Which child of its parent a node is. */
static int outline_tree_way(const outline_node *nodes, int32_t node)
{
    return nodes[nodes[node].parent].child[OUTLINE_ABOVE] == node ? OUTLINE_ABOVE : OUTLINE_BELOW;
}

/* Hangs `heir` where `node` hung. */
static void outline_tree_replace(outline_node *nodes, int32_t node, int32_t heir)
{
    outline_tree_adopt(nodes, nodes[node].parent, outline_tree_way(nodes, node), heir);
}

static void outline_tree_rotate_up(outline_node *nodes, int32_t node)
{
    int32_t parent = nodes[node].parent;
    int way = outline_tree_way(nodes, node);
    outline_tree_replace(nodes, parent, node);
    outline_tree_adopt(nodes, parent, way, nodes[node].child[!way]);
    outline_tree_adopt(nodes, node, !way, parent);
}

static void outline_tree_splay(outline_node *nodes, int32_t node)
{
    for (int32_t parent; (parent = nodes[node].parent) != OUTLINE_NO_SEGMENT;) {
        if (nodes[parent].parent != OUTLINE_NO_SEGMENT)
            outline_tree_rotate_up(nodes,
                                   outline_tree_way(nodes, node) == outline_tree_way(nodes, parent) ? parent : node);
        outline_tree_rotate_up(nodes, node);
    }
}

void graze_outline_tree_clear(outline_node *nodes)
{
    const int32_t none = OUTLINE_NO_SEGMENT;
    nodes[none] = (outline_node){.beside = {none, none}, .child = {none, none}};
}

void graze_outline_tree_insert(outline_node *nodes, int32_t below, int32_t segment)
{
    int32_t above = nodes[below].beside[OUTLINE_ABOVE];
    nodes[segment] = (outline_node){.beside = {below, above}, .child = {OUTLINE_NO_SEGMENT, OUTLINE_NO_SEGMENT}};
    nodes[below].beside[OUTLINE_ABOVE] = nodes[above].beside[OUTLINE_BELOW] = segment;
    /* Of two neighbours, one has no child on the side that faces the other. */
    if (nodes[below].child[OUTLINE_ABOVE] == OUTLINE_NO_SEGMENT)
        outline_tree_adopt(nodes, below, OUTLINE_ABOVE, segment);
    else
        outline_tree_adopt(nodes, above, OUTLINE_BELOW, segment);
}

void graze_outline_tree_remove(outline_node *nodes, int32_t segment)
{
    const outline_node *node = &nodes[segment];
    int32_t below = node->beside[OUTLINE_BELOW], above = node->beside[OUTLINE_ABOVE];
    nodes[below].beside[OUTLINE_ABOVE] = above;
    nodes[above].beside[OUTLINE_BELOW] = below;
    if (node->child[OUTLINE_ABOVE] == OUTLINE_NO_SEGMENT) {
        outline_tree_replace(nodes, segment, node->child[OUTLINE_BELOW]);
    } else if (node->child[OUTLINE_BELOW] == OUTLINE_NO_SEGMENT) {
        outline_tree_replace(nodes, segment, node->child[OUTLINE_ABOVE]);
    } else {
        outline_tree_replace(nodes, above, nodes[above].child[OUTLINE_ABOVE]);
        outline_tree_adopt(nodes, above, OUTLINE_BELOW, node->child[OUTLINE_BELOW]);
        outline_tree_adopt(nodes, above, OUTLINE_ABOVE, node->child[OUTLINE_ABOVE]);
        outline_tree_replace(nodes, segment, above);
    }
}

int32_t graze_outline_tree_find(outline_node *nodes, const outline_segment *segments, graze_vec2 point)
{
    int32_t node = OUTLINE_NO_SEGMENT;
    int way = OUTLINE_ABOVE;
    while (nodes[node].child[way] != OUTLINE_NO_SEGMENT) {
        node = nodes[node].child[way];
        outline_tree_prefetch(nodes, segments, nodes[node].child[OUTLINE_BELOW]);
        outline_tree_prefetch(nodes, segments, nodes[node].child[OUTLINE_ABOVE]);
        way = outline_side(&segments[node], point) > 0 ? OUTLINE_ABOVE : OUTLINE_BELOW;
    }
    if (node != OUTLINE_NO_SEGMENT)
        outline_tree_splay(nodes, node);
    return way == OUTLINE_ABOVE ? node : nodes[node].beside[OUTLINE_BELOW];
}
