/* Outlines made to order: large ones that are hard on a sweep, and seeded random ones. */
#ifndef GRAZE_TEST_OUTLINE_SHAPES_H
#define GRAZE_TEST_OUTLINE_SHAPES_H

#include "support/outline_exact.h"
#include "support/testing.h"

/* Two growing arrays. All zero is empty. */
typedef struct sketch {
    graze_vec2 *points;
    int32_t *sizes;
    int32_t point_count, ring_count;
} sketch;

void sketch_ring(sketch *outline);
/* Adds to the latest ring. */
void sketch_point(sketch *outline, double x, double y);
/* Takes each point to (m[0] x + m[1] y, m[2] x + m[3] y), rounded. */
void sketch_map(sketch *outline, const double m[4]);
void sketch_release(sketch *outline);

static inline loops sketch_loops(const sketch *outline)
{
    return (loops){outline->points, outline->sizes, outline->ring_count};
}

/* From text such as "0,0 4,0 0,4 | 1,1 2,1 1,2", where a bar starts the next ring. */
sketch sketch_text(const char *text);

/* Valid outlines of about `count` points. The outer ring winds from +x toward +y, and holes the other way. */
sketch sketch_comb(int32_t count);
sketch sketch_spiral(int32_t count);
sketch sketch_sieve(int32_t count);  /* square holes, apart */
sketch sketch_checks(int32_t count); /* square holes, corner to corner */
sketch sketch_burst(int32_t count);  /* long spikes of many lengths round a small core */
sketch sketch_fan(int32_t count);    /* thin holes that all meet in one point */

/* A few rings of points drawn from a lattice of side by side. Most are not valid. */
sketch sketch_scribble(rng *random, int32_t side);
/* Changes the outline a little, within that lattice: a new point, spike or hole, or a point moved. */
sketch sketch_mutant(const sketch *parent, rng *random, int32_t side);

#endif
