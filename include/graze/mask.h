/* Colliders from pixels.
 *
 * The pixel in column c and row r covers (c, r) to (c + 1, r + 1), so y grows with the row. Scale the body to give
 * pixels another size. Every island and hole is traced, and all that lies beyond the mask is empty.
 *
 * `tolerance` is in pixels, and at least 0. No point of the outline is further than that from the solid pixels' own
 * outline, nor the other way round, so 0 gives exactly those pixels. From 1 up, their steps become slopes. No edges
 * cross, no island or hole is lost or changes what it lies in, and pixels that touch at a corner still touch there.
 * Corners on the mask's border stay, so a terrain can be made of several masks with no cracks between them.
 *
 * Both builders allocate, from `allocator` (NULL: the C library's), which must outlive the result.
 * EMPTY_MASK: no pixel is solid. OUT_OF_RANGE: a side is past GRAZE_MAX_MASK_SIDE, or the pixels' own outline has
 * more than GRAZE_MAX_OUTLINE_POINTS corners.
 */
#ifndef GRAZE_MASK_H
#define GRAZE_MASK_H

#include "compound.h"

/* One byte for each pixel, read in place. For the alpha of RGBA, point at byte 3 and set pixel_stride to 4. */
typedef struct graze_mask {
    const uint8_t *pixels; /* the byte of column 0 in row 0 */
    int32_t width;         /* columns: 0 to GRAZE_MAX_MASK_SIDE */
    int32_t height;        /* rows: 0 to GRAZE_MAX_MASK_SIDE */
    int32_t pixel_stride;  /* bytes from one column to the next, not negative; 0: 1 */
    int32_t row_stride;    /* bytes from one row to the next, which may be negative; 0: the rows are packed */
    uint8_t threshold;     /* a pixel is solid if its byte is greater than this */
} graze_mask;

/* Closed rings. An island's turns from +x toward +y, and a hole's the other way. Only Graze makes one of these. */
typedef struct graze_contours {
    const graze_vec2 *points;  /* the rings one after another, without closing points */
    const int32_t *ring_sizes; /* the points of each ring: at least 4 */
    int32_t point_count;       /* of all rings */
    int32_t ring_count;        /* at least 1 */
} graze_contours;

/* Cuts the outline into convex pieces, as graze_compound_from_outline does. */
GRAZE_API graze_status graze_compound_from_mask(const graze_mask *mask, float tolerance,
                                                const graze_allocator *allocator, graze_compound **out);

/* The outline of that same compound, for drawing. The caller owns it until graze_contours_release. */
GRAZE_API graze_status graze_contours_from_mask(const graze_mask *mask, float tolerance,
                                                const graze_allocator *allocator, graze_contours **out);
/* NULL is ignored. */
GRAZE_API void graze_contours_release(graze_contours *contours);

#endif
