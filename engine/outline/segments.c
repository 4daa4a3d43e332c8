/* Finds the segments that overlap by sorting on their lines, and adds up their weights. */
#include "outline/segments.h"

#include "base/merge_sort.h"

/* An end of a segment, where the total weight along its line changes. */
typedef struct outline_mark {
    graze_vec2 point;
    int32_t change;
    int32_t segment;
} outline_mark;

graze_status graze_outline_segments_of_contour(outline_segments *list, memory *heap, const graze_vec2 *points,
                                               int32_t first, int32_t count)
{
    array_resize(list->items, 0);
    GRAZE_TRY(array_reserve(heap, list->items, count));
    for (int32_t i = 0; i < count; i++) {
        graze_vec2 from = vec_round(vec_of(points[first + i]));
        graze_vec2 to = vec_round(vec_of(points[first + next_vertex(i, count)]));
        if (!point_equal(from, to))
            array_push(list->items, outline_segment_of(from, to, first + i));
    }
    return GRAZE_OK;
}

graze_status graze_outline_segments_append(outline_segments *list, memory *heap, const outline_segment *segments,
                                           int32_t count, int32_t factor)
{
    GRAZE_TRY(array_reserve_more(heap, list->items, count));
    for (int32_t i = 0; i < count; i++) {
        outline_segment segment = segments[i];
        segment.weight *= factor;
        array_push(list->items, segment);
    }
    return GRAZE_OK;
}

/* Its first segment has only the outside below. */
int32_t graze_outline_segments_winding(const outline_segment *segments)
{
    const outline_segment *first = segments;
    for (int32_t i = 1; i < array_count(segments); i++)
        if (outline_start_before(&segments[i], first))
            first = &segments[i];
    return first->weight > 0 ? 1 : -1;
}

/* By slope, then by height. Positive when a's line comes first, and 0 when the lines are the same. */
static inline int outline_line_order(const outline_segment *a, const outline_segment *b)
{
    int turn = cross_sign(span_of(a->left, a->right), span_of(b->left, b->right));
    return turn != 0 ? turn : outline_side(a, b->left);
}

static inline bool outline_line_before(const void *first, const void *second)
{
    const outline_segment *a = first, *b = second;
    int order = outline_line_order(a, b);
    return order != 0 ? order > 0 : point_before(a->left, b->left);
}

static inline bool outline_mark_before(const void *a, const void *b)
{
    return point_before(((const outline_mark *)a)->point, ((const outline_mark *)b)->point);
}

/* How many of the sorted segments, from the first on, are joined by overlaps. */
static int32_t outline_overlap_length(const outline_segment *run, int32_t most)
{
    graze_vec2 end = run->right;
    int32_t count = 1;
    for (; count < most && point_before(run[count].left, end) && outline_line_order(run, &run[count]) == 0; count++)
        if (point_before(end, run[count].right))
            end = run[count].right;
    return count;
}

/* Appends the sum of a run of overlapping segments to list->spare. */
static graze_status outline_overlap_sum(outline_segments *list, memory *heap, const outline_segment *run, int32_t count)
{
    int32_t mark_count = 2 * count;
    GRAZE_TRY(array_reserve_more(heap, list->spare, mark_count));
    GRAZE_TRY(array_reserve(heap, list->marks, 2 * (size_t)mark_count));
    outline_mark *marks = list->marks;
    for (int32_t i = 0; i < count; i++) {
        marks[i] = (outline_mark){run[i].left, run[i].weight, i};
        marks[count + i] = (outline_mark){run[i].right, -run[i].weight, i};
    }
    merge_sort(marks, marks + mark_count, mark_count, sizeof *marks, outline_mark_before);

    const outline_segment *furthest = run;
    int32_t weight = 0;
    for (int32_t i = 0; i + 1 < mark_count; i++) {
        weight += marks[i].change;
        if (point_before(furthest->right, run[marks[i].segment].right))
            furthest = &run[marks[i].segment];
        if (weight != 0 && !point_equal(marks[i].point, marks[i + 1].point))
            array_push(list->spare, ((outline_segment){marks[i].point, marks[i + 1].point, weight, furthest->source}));
    }
    return GRAZE_OK;
}

graze_status graze_outline_segments_cancel(outline_segments *list, memory *heap)
{
    outline_segment *sorted = list->items;
    int32_t count = array_count(sorted);
    array_resize(list->spare, 0);
    GRAZE_TRY(array_reserve(heap, list->spare, count));
    merge_sort(sorted, list->spare, count, sizeof *sorted, outline_line_before);

    for (int32_t i = 0, length; i < count; i += length) {
        length = outline_overlap_length(&sorted[i], count - i);
        if (length > 1) {
            GRAZE_TRY(outline_overlap_sum(list, heap, &sorted[i], length));
        } else {
            GRAZE_TRY(array_reserve_more(heap, list->spare, 1));
            array_push(list->spare, sorted[i]);
        }
    }
    list->items = list->spare;
    list->spare = sorted;
    return GRAZE_OK;
}

void graze_outline_segments_release(outline_segments *list, memory *heap)
{
    array_release(heap, list->items);
    array_release(heap, list->spare);
    array_release(heap, list->marks);
}
