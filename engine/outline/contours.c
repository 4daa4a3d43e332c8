/* Contours that cross at a vertex or along a shared stretch have no two edges that cross. Only the winding
 * numbers tell them from contours that touch. */
#include "outline/contours.h"

#include "base/check.h"

/* A set of winding numbers from -2 to 3. Any beyond count as the nearest of those. */
typedef uint32_t outline_windings;
#define OUTLINE_WINDING(winding) (1u << ((winding) + 2))

/* In a sweep of two contours, the first weighs 1 and the second 2. */
enum {
    OUTLINE_IN_NEITHER = OUTLINE_WINDING(0),
    OUTLINE_IN_FIRST = OUTLINE_WINDING(1),
    OUTLINE_IN_SECOND = OUTLINE_WINDING(2),
    OUTLINE_IN_BOTH = OUTLINE_WINDING(3)
};

/* Those passed on the way up through the segments on one side of the stop. */
static outline_windings outline_windings_across(const outline_sweep *sweep, const int32_t *segments)
{
    outline_windings passed = 0;
    int32_t winding = outline_sweep_winding(sweep, sweep->below);
    for (int32_t i = 0;; i++) {
        passed |= OUTLINE_WINDING(min_int(max_int(winding, -2), 3));
        if (i == array_count(segments))
            return passed;
        winding += sweep->segments.items[segments[i]].weight;
    }
}

static outline_windings outline_windings_around(const outline_sweep *sweep)
{
    return outline_windings_across(sweep, sweep->arriving) | outline_windings_across(sweep, sweep->leaving);
}

/* Whether two of them differ by more than 1. */
static bool outline_windings_spread(outline_windings windings)
{
    return windings >> lowest_bit(windings) > 3;
}

/* Sweeps the one contour in the sweep's segments. */
static graze_status outline_contour_check(outline_sweep *sweep)
{
    outline_windings seen = OUTLINE_WINDING(0);
    graze_fault first_wrong = {-1, {0, 0}};
    GRAZE_TRY(graze_outline_sweep_start(sweep));
    while (!outline_sweep_done(sweep)) {
        GRAZE_TRY(graze_outline_sweep_step(sweep));
        outline_windings around = outline_windings_around(sweep);
        graze_fault here = outline_sweep_place(sweep);
        if (outline_windings_spread(around))
            return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, here.index, here.point);
        /* A wrong winding goes on to look for its crossing. There is none left if that lay on a slit. */
        seen |= around;
        if (first_wrong.index < 0 && outline_windings_spread(seen))
            first_wrong = here;
    }
    if (first_wrong.index >= 0)
        return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, first_wrong.index, first_wrong.point);
    return GRAZE_OK;
}

graze_status graze_outline_contours_add(outline_contours *contours, outline_sweep *sweep, int32_t first, int32_t count)
{
    GRAZE_TRY(graze_outline_segments_of_contour(&sweep->segments, sweep->heap, contours->points, first, count));
    GRAZE_TRY(graze_outline_segments_cancel(&sweep->segments, sweep->heap));
    const outline_segment *segments = sweep->segments.items;
    if (array_count(segments) == 0)
        return GRAZE_OK;
    /* In a sum, the faults of two contours could cancel. A lone contour's show in the sweep of the cover. */
    if (!contours->is_lone)
        GRAZE_TRY(outline_contour_check(sweep));

    int32_t factor = graze_outline_segments_winding(segments) * (array_count(contours->starts) == 0 ? 1 : -1);
    GRAZE_TRY(array_reserve_more(sweep->heap, contours->starts, 1));
    array_push(contours->starts, array_count(contours->boundary.items));
    return graze_outline_segments_append(&contours->boundary, sweep->heap, segments, array_count(segments), factor);
}

static int32_t outline_contour_end(const outline_contours *contours, int32_t contour)
{
    return contour + 1 < array_count(contours->starts) ? contours->starts[contour + 1]
                                                       : array_count(contours->boundary.items);
}

/* Whether a contour holds the spot just above the start of the way from `point` toward `toward`. */
static bool outline_contour_holds(const outline_contours *contours, int32_t contour, graze_vec2 point,
                                  graze_vec2 toward)
{
    bool inside = false;
    for (int32_t i = contours->starts[contour]; i < outline_contour_end(contours, contour); i++) {
        const outline_segment *segment = &contours->boundary.items[i];
        if (point_before(point, segment->left) || !point_before(point, segment->right))
            continue;
        int side = outline_side(segment, point);
        if ((side != 0 ? side : outline_side(segment, toward)) >= 0)
            inside = !inside;
    }
    return inside;
}

/* Adds a contour to the sweep's segments so that it winds `winding`. */
static graze_status outline_contour_load(const outline_contours *contours, int32_t contour, int32_t winding,
                                         outline_sweep *sweep)
{
    int32_t start = contours->starts[contour];
    return graze_outline_segments_append(&sweep->segments, sweep->heap, &contours->boundary.items[start],
                                         outline_contour_end(contours, contour) - start,
                                         contour == 0 ? winding : -winding);
}

/* `second` is a hole with a part outside the outer contour `first`, or inside the hole `first`. */
static graze_status outline_pair_blame(const outline_contours *contours, outline_sweep *sweep, int32_t first,
                                       int32_t second)
{
    array_resize(sweep->segments.items, 0);
    GRAZE_TRY(outline_contour_load(contours, first, 1, sweep));
    GRAZE_TRY(outline_contour_load(contours, second, 2, sweep));
    GRAZE_TRY(graze_outline_segments_cancel(&sweep->segments, sweep->heap));
    GRAZE_TRY(graze_outline_sweep_start(sweep));

    outline_windings seen = 0;
    graze_fault meeting = {-1, {0, 0}};
    while (!outline_sweep_done(sweep)) {
        GRAZE_TRY(graze_outline_sweep_step(sweep));
        outline_windings around = outline_windings_around(sweep);
        seen |= around;
        bool straddles = (around & OUTLINE_IN_SECOND) && (around & OUTLINE_IN_BOTH);
        if (meeting.index < 0 && straddles && (around & (OUTLINE_IN_NEITHER | OUTLINE_IN_FIRST)))
            meeting = outline_sweep_place(sweep);
    }

    bool first_is_enclosed = !(seen & OUTLINE_IN_FIRST);
    if (meeting.index >= 0 && !first_is_enclosed)
        return blame(GRAZE_ERROR_SELF_CROSSING, sweep->fault, meeting.index, meeting.point);
    int32_t stray = first > 0 && first_is_enclosed && (seen & OUTLINE_IN_SECOND) ? first : second;
    int32_t index = contours->boundary.items[contours->starts[stray]].source;
    return blame(GRAZE_ERROR_STRAY_HOLE, sweep->fault, index, contours->points[index]);
}

graze_status graze_outline_contours_blame(const outline_contours *contours, outline_sweep *sweep, int32_t segment)
{
    if (contours->is_lone)
        return outline_contour_check(sweep);
    /* The spot lies in two holes, or else in one hole and not in the outer contour. */
    graze_vec2 toward = sweep->segments.items[segment].right;
    int32_t first = 0, second = 0;
    for (int32_t hole = 1; hole < array_count(contours->starts) && first == 0; hole++) {
        if (outline_contour_holds(contours, hole, sweep->point, toward)) {
            first = second;
            second = hole;
        }
    }
    return outline_pair_blame(contours, sweep, first, second);
}

void graze_outline_contours_release(outline_contours *contours, memory *heap)
{
    graze_outline_segments_release(&contours->boundary, heap);
    array_release(heap, contours->starts);
}
