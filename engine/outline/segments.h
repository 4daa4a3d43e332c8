/* An outline's edges as weighted segments, added up wherever they lie on top of each other. */
#ifndef GRAZE_OUTLINE_SEGMENTS_H
#define GRAZE_OUTLINE_SEGMENTS_H

#include "base/array.h"
#include "math/exact.h"

/* Left and right are in the order of point_before, as if the plane were turned by a hair, so no
 * segment is upright. "Above" is the side of +y. */
typedef struct outline_segment {
    graze_vec2 left, right;
    int32_t weight; /* the winding number above it, less the one below */
    int32_t source; /* the first point of an input edge that it lies on */
} outline_segment;

/* Three arrays. The last two are scratch, kept from contour to contour. */
typedef struct outline_segments {
    outline_segment *items, *spare;
    struct outline_mark *marks;
} outline_segments;

/* The edge between two points that differ. */
static inline outline_segment outline_segment_of(graze_vec2 from, graze_vec2 to, int32_t source)
{
    return point_before(from, to) ? (outline_segment){from, to, 1, source} : (outline_segment){to, from, -1, source};
}

/* Positive when the point is above the segment's line, and 0 when it is on it. */
static inline int outline_side(const outline_segment *segment, graze_vec2 point)
{
    /* The common way to be on it, which would otherwise take exact sums to show. */
    return point_equal(point, segment->right) ? 0 : orient(segment->left, segment->right, point);
}

/* A sort_before: by left end, then from the bottom up. */
static inline bool outline_start_before(const void *first, const void *second)
{
    const outline_segment *a = first, *b = second;
    return point_equal(a->left, b->left) ? outline_side(a, b->right) > 0 : point_before(a->left, b->left);
}

/* Replaces the items with the edges of the contour of `count` points that starts at points[first]. */
graze_status graze_outline_segments_of_contour(outline_segments *list, memory *heap, const graze_vec2 *points,
                                               int32_t first, int32_t count);
/* Appends `count` segments, with their weights times `factor`. */
graze_status graze_outline_segments_append(outline_segments *list, memory *heap, const outline_segment *segments,
                                           int32_t count, int32_t factor);
/* 1 or -1: the way that a contour winds. `segments` is an array, and not empty. */
int32_t graze_outline_segments_winding(const outline_segment *segments);
/* Leaves no two items sharing more than a point, and none of weight 0. No winding number changes, but
 * spikes, slits and the walls between contours are gone. */
graze_status graze_outline_segments_cancel(outline_segments *list, memory *heap);
void graze_outline_segments_release(outline_segments *list, memory *heap);

#endif
