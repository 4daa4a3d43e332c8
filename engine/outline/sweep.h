/* Sweeps a line over segments from left to right. It stops at each vertex, tells what meets there and
 * with which winding numbers, and finds a crossing before it would pass one (Shamos and Hoey, 1976). */
#ifndef GRAZE_OUTLINE_SWEEP_H
#define GRAZE_OUTLINE_SWEEP_H

#include "outline/sweep_tree.h"

typedef struct outline_end {
    graze_vec2 point;
    int32_t segment;
} outline_end;

/* Start from all zero but for `heap` and `fault`. One sweep serves for any number of passes. */
typedef struct outline_sweep {
    memory *heap;
    graze_fault *fault;
    outline_segments segments; /* filled and cancelled by the caller before each pass */

    /* The current stop. The two arrays go from the bottom up; a segment that runs through is in both. */
    graze_vec2 point;
    int32_t below; /* the nearest segment under the point, if any */
    int32_t *arriving, *leaving;

    outline_node *node_room, *nodes; /* an array, and the tree within it */
    outline_end *ends;               /* the right ends, sorted */
    int32_t started, ended;          /* how many left and right ends are behind the line */
} outline_sweep;

/* Starts a pass, and reorders the segments. */
graze_status graze_outline_sweep_start(outline_sweep *sweep);
/* Moves to the next stop. SELF_CROSSING, with the fault, ends the pass. */
graze_status graze_outline_sweep_step(outline_sweep *sweep);
void graze_outline_sweep_release(outline_sweep *sweep);

static inline bool outline_sweep_done(const outline_sweep *sweep)
{
    return sweep->ended == array_count(sweep->segments.items);
}

/* The winding number just above a segment of this stop, or under all of them for OUTLINE_NO_SEGMENT. */
static inline int32_t outline_sweep_winding(const outline_sweep *sweep, int32_t segment)
{
    return sweep->nodes[segment].winding;
}

/* For prefetching: the segment that ends after that many more have, if it has begun. */
static inline int32_t outline_sweep_ending(const outline_sweep *sweep, int32_t after)
{
    if (sweep->ended + after >= array_count(sweep->segments.items))
        return OUTLINE_NO_SEGMENT;
    int32_t segment = sweep->ends[sweep->ended + after].segment;
    return segment < sweep->started ? segment : OUTLINE_NO_SEGMENT;
}

/* This stop, and an input edge that meets it. */
static inline graze_fault outline_sweep_place(const outline_sweep *sweep)
{
    int32_t segment = array_count(sweep->leaving) > 0 ? sweep->leaving[0] : sweep->arriving[0];
    return (graze_fault){sweep->segments.items[segment].source, sweep->point};
}

#endif
