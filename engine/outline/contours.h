/* Judges contours by their winding numbers: each contour alone, and a pair when a hole is out of place. */
#ifndef GRAZE_OUTLINE_CONTOURS_H
#define GRAZE_OUTLINE_CONTOURS_H

#include "outline/sweep.h"

/* The contours that have area. The outer one winds 1 and each hole -1, so they add up to the cover. */
typedef struct outline_contours {
    const graze_vec2 *points; /* the input */
    bool is_lone;             /* the input has just one contour */
    outline_segments boundary;
    int32_t *starts; /* an array: where each contour starts in `boundary` */
} outline_contours;

/* Adds the contour of `count` points from points[first] on, unless it has no area. SELF_CROSSING if it is
 * one of several, and its edges cross or it winds twice or both ways. */
graze_status graze_outline_contours_add(outline_contours *contours, outline_sweep *sweep, int32_t first, int32_t count);
/* The contours add up to neither 0 nor 1 just above `segment`, which leaves the sweep's stop. Finds out why:
 * SELF_CROSSING or STRAY_HOLE, with the fault. */
graze_status graze_outline_contours_blame(const outline_contours *contours, outline_sweep *sweep, int32_t segment);
void graze_outline_contours_release(outline_contours *contours, memory *heap);

#endif
