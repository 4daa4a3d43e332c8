/* Judges rings by their winding numbers: each ring alone, and a pair when a hole is out of place. */
#ifndef GRAZE_OUTLINE_RINGS_H
#define GRAZE_OUTLINE_RINGS_H

#include "outline/sweep.h"

/* The rings that have area. The outer one winds 1 and each hole -1, so they add up to the cover. */
typedef struct outline_rings {
    const graze_vec2 *points; /* the input */
    bool is_lone;             /* the input has just one ring */
    outline_segments boundary;
    int32_t *starts; /* an array: where each ring starts in `boundary` */
} outline_rings;

/* Adds the ring of `count` points from points[first] on, unless it has no area. SELF_CROSSING if it is
 * one of several, and its edges cross or it winds twice or both ways. */
graze_status graze_outline_rings_add(outline_rings *rings, outline_sweep *sweep, int32_t first, int32_t count);
/* The rings add up to neither 0 nor 1 just above `segment`, which leaves the sweep's stop. Finds out why:
 * SELF_CROSSING or STRAY_HOLE, with the fault. */
graze_status graze_outline_rings_blame(const outline_rings *rings, outline_sweep *sweep, int32_t segment);
void graze_outline_rings_release(outline_rings *rings, memory *heap);

#endif
