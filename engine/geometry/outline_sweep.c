/* The segments that the line cuts are kept in a splay tree (Sleator and Tarjan, 1985). Each stop splits
 * it at the vertex, swaps the segments that arrive for those that leave, and joins it again. */
#include "geometry/outline_sweep.h"

#include "base/check.h"
#include "geometry/outline_sort.h"

enum { OUTLINE_BELOW, OUTLINE_ABOVE };

/* Which way the stop lies from a segment. Those that it lies on count as above it. */
static inline int outline_tree_way(const outline_sweep *sweep, int32_t segment)
{
    return outline_side(&sweep->segments.items[segment], sweep->point) > 0 ? OUTLINE_ABOVE : OUTLINE_BELOW;
}

/* Returns the tree's new root, a segment next to the stop. */
static int32_t outline_tree_splay(outline_sweep *sweep, int32_t root)
{
    if (root == OUTLINE_NO_SEGMENT)
        return root;
    outline_node *nodes = sweep->nodes;
    int32_t passed[2], *hook[2] = {&passed[OUTLINE_BELOW], &passed[OUTLINE_ABOVE]};
    for (;;) {
        int way = outline_tree_way(sweep, root);
        int32_t child = nodes[root].child[way];
        if (child != OUTLINE_NO_SEGMENT && outline_tree_way(sweep, child) == way) {
            nodes[root].child[way] = nodes[child].child[!way];
            nodes[child].child[!way] = root;
            root = child;
            child = nodes[root].child[way];
        }
        if (child == OUTLINE_NO_SEGMENT)
            break;
        *hook[!way] = root;
        hook[!way] = &nodes[root].child[way];
        root = child;
    }
    for (int way = OUTLINE_BELOW; way <= OUTLINE_ABOVE; way++) {
        *hook[way] = nodes[root].child[way];
        nodes[root].child[way] = passed[way];
    }
    return root;
}

/* Splits the tree at the stop. The root of each half is its segment nearest to the stop. */
static void outline_tree_split(outline_sweep *sweep, int32_t halves[2])
{
    int32_t root = outline_tree_splay(sweep, sweep->root);
    halves[OUTLINE_BELOW] = halves[OUTLINE_ABOVE] = root;
    if (root == OUTLINE_NO_SEGMENT)
        return;
    int way = outline_tree_way(sweep, root);
    halves[way] = outline_tree_splay(sweep, sweep->nodes[root].child[way]);
    sweep->nodes[root].child[way] = OUTLINE_NO_SEGMENT;
}

/* Stacks the leaving segments on the lower half, and the upper half on them. */
static void outline_tree_join(outline_sweep *sweep, int32_t above)
{
    int32_t root = sweep->below;
    for (int32_t i = 0; i < array_count(sweep->leaving); i++) {
        int32_t segment = sweep->leaving[i];
        int32_t winding = outline_sweep_winding(sweep, root) + sweep->segments.items[segment].weight;
        sweep->nodes[segment] = (outline_node){{root, OUTLINE_NO_SEGMENT}, winding};
        root = segment;
    }
    if (root != OUTLINE_NO_SEGMENT)
        sweep->nodes[root].child[OUTLINE_ABOVE] = above;
    sweep->root = root != OUTLINE_NO_SEGMENT ? root : above;
}

/* Only for the fault, so it may round; but it stays within both boxes, however shallow the angle. */
static graze_vec2 outline_crossing_point(const outline_segment *a, const outline_segment *b)
{
    vec along = vec_between(b->left, b->right);
    double before = fabs(vec_cross(along, vec_between(b->left, a->left)));
    double after = fabs(vec_cross(along, vec_between(b->left, a->right)));
    vec point = vec_along(vec_of(a->left), vec_between(a->left, a->right), before / (before + after + DBL_MIN));
    graze_aabb box =
        box_intersection(box_union(box_at(a->left), box_at(a->right)), box_union(box_at(b->left), box_at(b->right)));
    return vec_round((vec){clamp_double(point.x, box.min.x, box.max.x), clamp_double(point.y, box.min.y, box.max.y)});
}

/* Neighbours on the line cross if they are the other way up by the time that one of them ends. */
static graze_status outline_check_neighbours(const outline_sweep *sweep, int32_t below, int32_t above)
{
    if (below == OUTLINE_NO_SEGMENT || above == OUTLINE_NO_SEGMENT)
        return GRAZE_OK;
    const outline_segment *a = &sweep->segments.items[below], *b = &sweep->segments.items[above];
    if (point_before(a->right, b->right) ? outline_side(b, a->right) <= 0 : outline_side(a, b->right) >= 0)
        return GRAZE_OK;
    return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, a->source, outline_crossing_point(a, b));
}

/* Takes the segments that meet the stop off the upper half, and finds the one that runs on, if any. */
static graze_status outline_take_arriving(outline_sweep *sweep, int32_t *above, int32_t *through)
{
    const outline_segment *segments = sweep->segments.items;
    array_resize(sweep->arriving, 0);
    *through = OUTLINE_NO_SEGMENT;
    while (*above != OUTLINE_NO_SEGMENT && outline_side(&segments[*above], sweep->point) == 0) {
        if (point_equal(segments[*above].right, sweep->point))
            sweep->ended++;
        else if (*through == OUTLINE_NO_SEGMENT)
            *through = *above;
        else
            return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, segments[*above].source, sweep->point);
        array_push(sweep->arriving, *above);
        *above = outline_tree_splay(sweep, sweep->nodes[*above].child[OUTLINE_ABOVE]);
    }
    return GRAZE_OK;
}

static void outline_list_leaving(outline_sweep *sweep, int32_t through)
{
    const outline_segment *segments = sweep->segments.items;
    array_resize(sweep->leaving, 0);
    while (sweep->started < array_count(segments) && point_equal(segments[sweep->started].left, sweep->point)) {
        if (through != OUTLINE_NO_SEGMENT && outline_side(&segments[through], segments[sweep->started].right) > 0) {
            array_push(sweep->leaving, through);
            through = OUTLINE_NO_SEGMENT;
        }
        array_push(sweep->leaving, sweep->started++);
    }
    if (through != OUTLINE_NO_SEGMENT)
        array_push(sweep->leaving, through);
}

graze_status graze_outline_sweep_step(outline_sweep *sweep)
{
    const outline_segment *segments = sweep->segments.items;
    sweep->point = sweep->ends[sweep->ended];
    if (sweep->started < array_count(segments) && point_before(segments[sweep->started].left, sweep->point))
        sweep->point = segments[sweep->started].left;

    int32_t halves[2], through;
    outline_tree_split(sweep, halves);
    int32_t below = sweep->below = halves[OUTLINE_BELOW], above = halves[OUTLINE_ABOVE];
    GRAZE_TRY(outline_take_arriving(sweep, &above, &through));
    outline_list_leaving(sweep, through);
    outline_tree_join(sweep, above);

    int32_t leaving = array_count(sweep->leaving);
    if (leaving == 0)
        return outline_check_neighbours(sweep, below, above);
    GRAZE_TRY(outline_check_neighbours(sweep, below, sweep->leaving[0]));
    return outline_check_neighbours(sweep, sweep->leaving[leaving - 1], above);
}

/* By left end, then from the bottom up. */
static inline bool outline_start_before(const void *first, const void *second)
{
    const outline_segment *a = first, *b = second;
    return point_equal(a->left, b->left) ? outline_side(a, b->right) > 0 : point_before(a->left, b->left);
}

static inline bool outline_end_before(const void *a, const void *b)
{
    return point_before(*(const graze_vec2 *)a, *(const graze_vec2 *)b);
}

graze_status graze_outline_sweep_start(outline_sweep *sweep)
{
    outline_segment *segments = sweep->segments.items;
    int32_t count = array_count(segments);
    GRAZE_TRY(array_reserve(sweep->heap, sweep->segments.spare, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->arriving, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->leaving, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->nodes, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->ends, count));

    outline_sort(segments, sweep->segments.spare, count, sizeof *segments, outline_start_before);
    for (int32_t i = 0; i < count; i++)
        sweep->ends[i] = segments[i].right;
    outline_sort(sweep->ends, sweep->segments.spare, count, sizeof *sweep->ends, outline_end_before);
    sweep->root = OUTLINE_NO_SEGMENT;
    sweep->started = sweep->ended = 0;
    return GRAZE_OK;
}

void graze_outline_sweep_release(outline_sweep *sweep)
{
    graze_outline_segments_release(&sweep->segments, sweep->heap);
    array_release(sweep->heap, sweep->arriving);
    array_release(sweep->heap, sweep->leaving);
    array_release(sweep->heap, sweep->nodes);
    array_release(sweep->heap, sweep->ends);
}
