/* Each stop swaps the segments that arrive for those that leave, and tests the new neighbours. */
#include "outline/sweep.h"

#include "base/check.h"
#include "base/merge_sort.h"

/* Only for the fault, so it may round. It is found along the shorter one, which the longer one's rounding could
 * miss, and stays between that one's ends, however shallow the angle. */
static graze_vec2 outline_crossing_point(const outline_segment *first, const outline_segment *second)
{
    bool in_order =
        vec_length(vec_between(first->left, first->right)) <= vec_length(vec_between(second->left, second->right));
    const outline_segment *a = in_order ? first : second, *b = in_order ? second : first;
    vec along = vec_between(b->left, b->right);
    double before = fabs(vec_cross(along, vec_between(b->left, a->left)));
    double after = fabs(vec_cross(along, vec_between(b->left, a->right)));
    vec run = vec_between(a->left, a->right);
    double left = vec_dot(run, vec_between(a->left, b->left)) / vec_dot(run, run);
    double right = vec_dot(run, vec_between(a->left, b->right)) / vec_dot(run, run);
    double share = clamp_double(before / (before + after + DBL_MIN), min_double(left, right), max_double(left, right));
    return vec_round(vec_along(vec_of(a->left), run, share));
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

static bool outline_meets_stop(const outline_sweep *sweep, int32_t segment)
{
    return segment != OUTLINE_NO_SEGMENT && outline_side(&sweep->segments.items[segment], sweep->point) == 0;
}

/* Sets the next stop and the segment below it. Only a stop where nothing ends needs a search. */
static void outline_find_stop(outline_sweep *sweep)
{
    const outline_segment *segments = sweep->segments.items;
    outline_end end = sweep->ends[sweep->ended];
    if (sweep->started < array_count(segments) && point_before(segments[sweep->started].left, end.point)) {
        sweep->point = segments[sweep->started].left;
        sweep->below = graze_outline_tree_find(sweep->nodes, segments, sweep->point);
        return;
    }
    sweep->point = end.point;
    sweep->below = end.segment;
    while (outline_meets_stop(sweep, sweep->below))
        sweep->below = sweep->nodes[sweep->below].beside[OUTLINE_BELOW];
}

/* Takes out the segments that meet the stop, and finds the one that runs on, if any. */
static graze_status outline_take_arriving(outline_sweep *sweep, int32_t *through)
{
    const outline_segment *segments = sweep->segments.items;
    array_resize(sweep->arriving, 0);
    for (;;) {
        int32_t segment = sweep->nodes[sweep->below].beside[OUTLINE_ABOVE];
        if (!outline_meets_stop(sweep, segment))
            return GRAZE_OK;
        if (point_equal(segments[segment].right, sweep->point))
            sweep->ended++;
        else if (*through == OUTLINE_NO_SEGMENT)
            *through = segment;
        else
            return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, segments[segment].source, sweep->point);
        array_push(sweep->arriving, segment);
        graze_outline_tree_remove(sweep->nodes, segment);
    }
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

GRAZE_INLINE void outline_prefetch_ending(const outline_sweep *sweep)
{
    const outline_node *soon = &sweep->nodes[outline_sweep_ending(sweep, 4)];
    outline_tree_prefetch(sweep->nodes, sweep->segments.items, outline_sweep_ending(sweep, 8));
    outline_tree_prefetch(sweep->nodes, sweep->segments.items, soon->beside[OUTLINE_BELOW]);
    outline_tree_prefetch(sweep->nodes, sweep->segments.items, soon->beside[OUTLINE_ABOVE]);
}

graze_status graze_outline_sweep_step(outline_sweep *sweep)
{
    outline_prefetch_ending(sweep);
    int32_t through = OUTLINE_NO_SEGMENT;
    outline_find_stop(sweep);
    GRAZE_TRY(outline_take_arriving(sweep, &through));
    outline_list_leaving(sweep, through);

    outline_node *nodes = sweep->nodes;
    int32_t top = sweep->below;
    for (int32_t i = 0; i < array_count(sweep->leaving); i++) {
        int32_t segment = sweep->leaving[i];
        graze_outline_tree_insert(nodes, top, segment);
        nodes[segment].winding = nodes[top].winding + sweep->segments.items[segment].weight;
        top = segment;
    }
    if (top != sweep->below)
        GRAZE_TRY(outline_check_neighbours(sweep, sweep->below, sweep->leaving[0]));
    return outline_check_neighbours(sweep, top, nodes[top].beside[OUTLINE_ABOVE]);
}

static inline bool outline_end_before(const void *a, const void *b)
{
    return point_before(((const outline_end *)a)->point, ((const outline_end *)b)->point);
}

_Static_assert(sizeof(outline_end) <= sizeof(outline_segment), "the ends are sorted in the spare segments");

graze_status graze_outline_sweep_start(outline_sweep *sweep)
{
    outline_segment *segments = sweep->segments.items;
    int32_t count = array_count(segments);
    GRAZE_TRY(array_reserve(sweep->heap, sweep->segments.spare, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->arriving, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->leaving, count));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->node_room, count + 1));
    GRAZE_TRY(array_reserve(sweep->heap, sweep->ends, count));

    merge_sort(segments, sweep->segments.spare, count, sizeof *segments, outline_start_before);
    for (int32_t i = 0; i < count; i++)
        sweep->ends[i] = (outline_end){segments[i].right, i};
    merge_sort(sweep->ends, sweep->segments.spare, count, sizeof *sweep->ends, outline_end_before);
    sweep->nodes = sweep->node_room - OUTLINE_NO_SEGMENT;
    graze_outline_tree_clear(sweep->nodes);
    sweep->started = sweep->ended = 0;
    return GRAZE_OK;
}

void graze_outline_sweep_release(outline_sweep *sweep)
{
    graze_outline_segments_release(&sweep->segments, sweep->heap);
    array_release(sweep->heap, sweep->arriving);
    array_release(sweep->heap, sweep->leaving);
    array_release(sweep->heap, sweep->node_room);
    array_release(sweep->heap, sweep->ends);
}
