/* Outline geometry in GMP's rationals: slow, plain, and with no code from the engine. */
#ifndef GRAZE_TEST_OUTLINE_EXACT_H
#define GRAZE_TEST_OUTLINE_EXACT_H

#include <graze/base.h>

#include <gmp.h>

/* Closed loops of points, one after another: the rings of an outline, or its pieces. */
typedef struct loops {
    const graze_vec2 *points;
    const int32_t *sizes;
    int32_t count;
} loops;

typedef struct loop_edge {
    graze_vec2 from, to;
    int32_t loop;
    int32_t previous, next; /* edges of the same loop */
} loop_edge;

/* Edge i starts at point i. The caller frees the result. */
loop_edge *loops_edges(loops shape, int32_t *count);
int32_t loops_point_count(loops shape);
/* Adds the signed areas of the loops to `sum`. */
void loops_add_area(mpq_t sum, loops shape);
/* How many of the loops hold the point, or -1 if it lies on one. */
int32_t loops_holding(loops shape, graze_vec2 point);

static inline bool same_spot(graze_vec2 a, graze_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive when a, b, c turn from +x toward +y. */
int rational_turn(graze_vec2 a, graze_vec2 b, graze_vec2 c);
/* Whether the point lies on the edge, and at neither end. */
bool edge_passes(loop_edge edge, graze_vec2 point);
/* Whether they share just one point, which is an end of neither. If so, sets x and y to it. */
bool edges_cross(loop_edge a, loop_edge b, mpq_t x, mpq_t y);

#endif
