/* The rule of seams: a place on an edge is hidden when another piece holds it, and goes on beyond the edge. */
#ifndef GRAZE_COVER_H
#define GRAZE_COVER_H

#include "shapes/piece_table.h"

/* An edge, and the stretches of it that are known to be hidden, as fractions. */
typedef struct edge_cover {
    vec from, along;
    double length, slack;
    interval *hidden;
    int32_t count, capacity; /* stretches past the capacity stay exposed */
    bool is_complete;        /* one of them hides it all */
} edge_cover;

/* `magnitude` is that of the coordinates, whose rounding may have opened a crack. */
edge_cover graze_cover_start(graze_vec2 from, graze_vec2 to, float magnitude, interval *buffer, int32_t capacity);

/* The stretch that lies within the convex polygon, or within the slack of it. */
interval graze_cover_clip(const edge_cover *cover, const graze_vec2 *points, int32_t count);

/* Adds what a piece's core hides. The caller leaves out those with a smaller radius than the edge's. */
void graze_cover_with(edge_cover *cover, const graze_vec2 *points, int32_t count);

/* Turns the buffer into the stretches of `within` that are exposed, and counts them. */
int32_t graze_cover_finish(edge_cover *cover, interval within);

#endif
