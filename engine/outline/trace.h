/* The contours of a mask's solid pixels, as linked vertices at whole coordinates. */
#ifndef GRAZE_OUTLINE_TRACE_H
#define GRAZE_OUTLINE_TRACE_H

#include "base/array.h"

#include <graze/mask.h>

enum { OUTLINE_NO_VERTEX = -1 };

/* Following `next` keeps the solid on the side that +y is of +x. */
typedef struct outline_vertex {
    graze_vec2 point;
    int32_t next, previous; /* `next` is OUTLINE_NO_VERTEX once the vertex is dropped */
} outline_vertex;

/* Two arrays. Start from all zero but for `heap`.
 *
 * Contours meet only where two solid pixels touch at a corner alone. Each of those has a vertex there, and the
 * two are twins. */
typedef struct outline_trace {
    memory *heap;
    graze_vec2 size;          /* of the mask */
    outline_vertex *vertices; /* by y, then by x */
    int32_t *row_starts;      /* the first vertex at each y from 0 to the height, and then their count */
} outline_trace;

/* Finds the corners of the solid pixels. The mask's fields have been checked. */
graze_status graze_outline_trace_mask(outline_trace *trace, const graze_mask *mask);
/* Drops vertices, as far as mask.h allows for this tolerance. */
graze_status graze_outline_trace_simplify(outline_trace *trace, float tolerance);
void graze_outline_trace_release(outline_trace *trace);

#endif
