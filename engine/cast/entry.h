/* Where a path's line goes into the Minkowski difference of two pieces, once it is known at which corner or edge. */
#ifndef GRAZE_ENTRY_H
#define GRAZE_ENTRY_H

#include "cast/impact.h"
#include "math/query_bounds.h"

/* A slack is few_steps of the coordinates in play. In those: rounding can raise a corner out of a flat surface, and
 * would tilt the normal of a smaller circle there by more than a few degrees. */
#define SHARP_RADIUS 256
/* In slacks: how near to its end an edge may be buried by rounding. */
#define CORNER_CLEARANCE 4

/* The path starts `gap` short of the surface, and makes good `closing` of that. Both are in multiples of `unit`, which
 * spares the divisions that would round their quotient. */
typedef struct path_entry {
    vec normal;
    double gap, closing, unit;
    double clearance; /* along the edge, to the nearer of its ends */
} path_entry;

/* Along the path. `corner` is seen from the path's start, and `length` is the path's. */
GRAZE_INLINE path_entry entry_at_corner(vec corner, vec step, double length, double radius)
{
    double aside = vec_cross(step, corner), width = radius * length, squared = vec_dot(step, step);
    double early = sqrt(max_double((width - aside) * (width + aside), 0));
    vec normal = vec_scale(vec_rotate((vec){-early, -aside}, step), 1 / (radius * squared));
    return (path_entry){normal, vec_dot(step, corner) - early, squared, length, 0};
}

/* Along the normal of the edge from `corner` on. */
GRAZE_INLINE path_entry entry_at_edge(vec corner, vec edge, vec step, double radius)
{
    double length = vec_length(edge), closing = vec_cross(edge, step), along = vec_cross(step, corner) / closing;
    return (path_entry){vec_scale(vec_right(edge), 1 / length), vec_cross(edge, corner) - radius * length, closing,
                        length, min_double(along, 1 - along) * length};
}

typedef enum entry_time { ENTRY_BEFORE_START, ENTRY_ON_THE_WAY, ENTRY_AFTER_END, ENTRY_UNCERTAIN } entry_time;

/* `error` is ENTRY_ERROR times the sizes. */
GRAZE_INLINE entry_time time_of_entry(const path_entry *e, double error)
{
    double noise = error * e->unit;
    if (GRAZE_UNLIKELY(min_double(fabs(e->gap), fabs(e->gap - e->closing)) <= noise))
        return ENTRY_UNCERTAIN;
    return (entry_time)((e->gap >= 0) + ((e->gap >= 0) & (e->gap >= e->closing)));
}

/* `slack` is that of the two pieces. */
GRAZE_INLINE void write_entry(const path_entry *e, double radius, double slack, double error, impact *out)
{
    out->found = true;
    out->inside = false;
    out->may_be_corner = (radius <= SHARP_RADIUS * slack) & (e->clearance <= CORNER_CLEARANCE * slack + radius);
    out->error = (float)error;
    out->fraction = e->gap / e->closing;
    out->normal = e->normal;
}

#define STARTS_INSIDE ((impact){.found = true, .inside = true, .normal = {0, 1}})

#endif
