/* Judges what the engine makes of a small mask, in whole numbers and by brute force. Needs no cmocka. */
#ifndef GRAZE_TEST_OUTLINE_MASK_JUDGE_H
#define GRAZE_TEST_OUTLINE_MASK_JUDGE_H

#include "support/outline_judge.h"

#include <graze/mask.h>

/* The mask is packed, and has a threshold of 0. Each gives what is wrong, or NULL. */

/* Everything that mask.h promises, of both the contours and the pieces. */
const char *mask_judge(const graze_mask *mask, float tolerance);
/* Only the contours, given those for a tolerance of 0 as `traced`. */
const char *mask_judge_contours(const graze_mask *mask, float tolerance, loops traced, loops simplified);

static inline loops contours_loops(const graze_contours *contours)
{
    return (loops){contours->points, contours->ring_sizes, contours->ring_count};
}

#endif
