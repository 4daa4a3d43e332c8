/* Sweeps a line over segments from left to right. It stops at each vertex, tells what meets there and
 * with which winding numbers, and finds a crossing before it would pass one (Shamos and Hoey, 1976). */
#ifndef GRAZE_OUTLINE_SWEEP_H
#define GRAZE_OUTLINE_SWEEP_H

#include "geometry/outline_segments.h"

enum { OUTLINE_NO_SEGMENT = -1 };

/* A segment's place in the tree of those that the line cuts. */
typedef struct outline_node {
    int32_t child[2]; /* below, above */
    int32_t winding;  /* just above the segment */
} outline_node;

/* Start from all zero but for `heap` and `fault`. One sweep serves for any number of passes. */
typedef struct outline_sweep {
    memory *heap;
    graze_fault *fault;
    outline_segments segments; /* filled and cancelled by the caller before each pass */

    /* The current stop. The two arrays go from the bottom up; a segment that runs through is in both. */
    graze_vec2 point;
    int32_t below; /* the nearest segment under the point, if any */
    int32_t *arriving, *leaving;

    outline_node *nodes; /* one for each segment */
    graze_vec2 *ends;    /* the right ends, sorted */
    int32_t root, started, ended;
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
    return segment == OUTLINE_NO_SEGMENT ? 0 : sweep->nodes[segment].winding;
}

/* This stop, and an input edge that meets it. */
static inline graze_fault outline_sweep_place(const outline_sweep *sweep)
{
    int32_t segment = array_count(sweep->leaving) > 0 ? sweep->leaving[0] : sweep->arriving[0];
    return (graze_fault){sweep->segments.items[segment].source, sweep->point};
}

#endif
