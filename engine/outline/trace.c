/* Traces every contour in one pass over the rows, with memory only for the corners.
 *
 * A row is reduced to its transitions, the places where a run of solid pixels starts or stops. Each is part of an
 * upright edge. On the line between two rows, a transition that only one of them has is a corner, where such an
 * edge ends or begins. The corners of a line pair up, from left to right, as the ends of its level edges. */
#include "outline/trace.h"

#include "math/vector.h"

/* In a row's list, those at even places start a run. The list ends with an x of INT32_MAX. */
typedef struct outline_transition {
    int32_t x;
    int32_t vertex; /* where its upright edge began */
} outline_transition;

static void outline_read_row(const graze_mask *mask, const uint8_t *row, outline_transition *out)
{
    size_t stride = (size_t)max_int(mask->pixel_stride, 1);
    int32_t width = mask->width, x = 0;
    uint8_t threshold = mask->threshold;
    for (;;) {
        while (x < width && row[(size_t)x * stride] <= threshold)
            x++;
        if (x == width)
            break;
        (out++)->x = x;
        while (x < width && row[(size_t)x * stride] > threshold)
            x++;
        (out++)->x = x;
    }
    out->x = INT32_MAX;
}

static void outline_trace_link(outline_trace *trace, int32_t from, int32_t to)
{
    trace->vertices[from].next = to;
    trace->vertices[to].previous = from;
}

/* Adds a corner, and the level edge that it completes, if any. That edge leads into the corner or out of it. */
static int32_t outline_add_corner(outline_trace *trace, int32_t x, int32_t y, bool leads_in)
{
    int32_t vertex = array_count(trace->vertices);
    array_push(trace->vertices, ((outline_vertex){.point = {(float)x, (float)y}}));
    /* Every line has an even number of corners. */
    if (vertex % 2 == 1)
        outline_trace_link(trace, leads_in ? vertex - 1 : vertex, leads_in ? vertex : vertex - 1);
    return vertex;
}

/* The edge at the start of a run leads toward -y, and the one at its stop toward +y. */
static void outline_end_upright(outline_trace *trace, outline_transition transition, int32_t y, bool starts_run)
{
    int32_t vertex = outline_add_corner(trace, transition.x, y, starts_run);
    if (starts_run)
        outline_trace_link(trace, vertex, transition.vertex);
    else
        outline_trace_link(trace, transition.vertex, vertex);
}

/* Adds the corners on the line at `y`, which lies between the rows `before` and `after`. */
static void outline_trace_line(outline_trace *trace, const outline_transition *before, outline_transition *after,
                               int32_t y)
{
    for (int32_t i = 0, k = 0; before[i].x != INT32_MAX || after[k].x != INT32_MAX;) {
        bool before_starts = i % 2 == 0, after_starts = k % 2 == 0;
        bool is_tie = before[i].x == after[k].x;
        if (is_tie && before_starts == after_starts) {
            after[k++].vertex = before[i++].vertex;
        } else if (is_tie ? after_starts : before[i].x < after[k].x) {
            /* Of twins, the one that stops a run goes first, so each contour turns round its own pixel. */
            outline_end_upright(trace, before[i++], y, before_starts);
        } else {
            after[k].vertex = outline_add_corner(trace, after[k].x, y, !after_starts);
            k++;
        }
    }
}

/* `before` and `after` each have room for a row's transitions. */
static graze_status outline_trace_rows(outline_trace *trace, const graze_mask *mask, outline_transition *before,
                                       outline_transition *after)
{
    int64_t packed = (int64_t)mask->width * max_int(mask->pixel_stride, 1);
    int64_t row_stride = mask->row_stride != 0 ? mask->row_stride : packed;
    GRAZE_TRY(array_reserve(trace->heap, trace->row_starts, mask->height + 2));
    array_push(trace->row_starts, 0);
    before->x = INT32_MAX;
    for (int32_t y = 0; y <= mask->height; y++) {
        if (y < mask->height)
            outline_read_row(mask, mask->pixels + (ptrdiff_t)(y * row_stride), after);
        else
            after->x = INT32_MAX;
        GRAZE_TRY(array_reserve_more(trace->heap, trace->vertices, 2 * (mask->width + 1)));
        outline_trace_line(trace, before, after, y);
        if (array_count(trace->vertices) > GRAZE_MAX_OUTLINE_POINTS)
            return GRAZE_ERROR_OUT_OF_RANGE;
        array_push(trace->row_starts, array_count(trace->vertices));

        outline_transition *done = before;
        before = after;
        after = done;
    }
    return array_count(trace->vertices) > 0 ? GRAZE_OK : GRAZE_ERROR_EMPTY_MASK;
}

graze_status graze_outline_trace_mask(outline_trace *trace, const graze_mask *mask)
{
    trace->size = (graze_vec2){(float)mask->width, (float)mask->height};
    int32_t room = mask->width + 2;
    outline_transition *transitions = NULL;
    GRAZE_TRY(array_reserve(trace->heap, transitions, 2 * room));
    graze_status status = outline_trace_rows(trace, mask, transitions, transitions + room);
    array_release(trace->heap, transitions);
    return status;
}

void graze_outline_trace_release(outline_trace *trace)
{
    array_release(trace->heap, trace->vertices);
    array_release(trace->heap, trace->row_starts);
}
