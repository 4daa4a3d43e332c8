/* Which stretches of an edge its neighbours hide. */
#include "shapes/cover.h"

#include "base/sort.h"

/* In slacks. A neighbour that only meets the end of an edge covers it for a moment, and rounding leaves as short a
 * gap between two that abut. Neither counts. */
#define SHORTEST_STRETCH 4

edge_cover graze_cover_start(graze_vec2 from, graze_vec2 to, float magnitude, interval *buffer, int32_t capacity)
{
    vec along = vec_between(from, to);
    /* One place is kept for the last exposed stretch. */
    return (edge_cover){vec_of(from), along, vec_length(along), few_steps(magnitude), buffer, 0, capacity - 1, false};
}

interval graze_cover_clip(const edge_cover *cover, const graze_vec2 *points, int32_t count)
{
    interval within = {0, 1};
    for (int32_t i = 0; i < count && !interval_is_empty(within); i++) {
        vec edge = vec_between(points[i], points[next_vertex(i, count)]);
        double room = vec_cross(edge, vec_sub(cover->from, vec_of(points[i]))) + cover->slack * vec_length(edge);
        double closing = vec_cross(cover->along, edge);
        if (closing > 0)
            within.to = min_double(within.to, room / closing);
        else if (closing < 0)
            within.from = max_double(within.from, room / closing);
        else if (room < 0)
            within.to = -1;
    }
    return within;
}

static double shortest_stretch(const edge_cover *cover)
{
    return min_double(SHORTEST_STRETCH * cover->slack / cover->length, 0.5);
}

void graze_cover_with(edge_cover *cover, const graze_vec2 *points, int32_t count)
{
    bool goes_beyond = false;
    for (int32_t i = 0; i < count && count > 2; i++)
        goes_beyond |= vec_cross(vec_sub(vec_of(points[i]), cover->from), cover->along) > cover->slack * cover->length;
    if (!goes_beyond || cover->length == 0)
        return;
    interval hidden = graze_cover_clip(cover, points, count);
    cover->is_complete |= hidden.from == 0 && hidden.to == 1;
    if (hidden.to - hidden.from > shortest_stretch(cover) && cover->count < cover->capacity)
        cover->hidden[cover->count++] = hidden;
}

static bool stretch_before(const void *a, const void *b)
{
    return ((const interval *)a)->from < ((const interval *)b)->from;
}

int32_t graze_cover_finish(edge_cover *cover, interval within)
{
    if (cover->is_complete || cover->length == 0)
        return 0;
    graze_sort(cover->hidden, cover->count, sizeof *cover->hidden, stretch_before);
    cover->hidden[cover->count] = (interval){within.to, within.to};
    int32_t exposed = 0;
    for (int32_t i = 0; i <= cover->count; i++) {
        interval hidden = cover->hidden[i], before = {within.from, min_double(hidden.from, within.to)};
        if (before.to - before.from > shortest_stretch(cover))
            cover->hidden[exposed++] = before;
        within.from = max_double(within.from, hidden.to);
    }
    return exposed;
}
