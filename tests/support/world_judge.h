/* Drops shapes on the static bodies of a world, and judges all their contacts by the reference. */
#ifndef GRAZE_TEST_WORLD_JUDGE_H
#define GRAZE_TEST_WORLD_JUDGE_H

#include "support/reference_union.h"
#include "support/testing.h"

/* A point, a segment, a circle, a box, a capsule or a triangle, about `size` across, on or near a vertex of `near`.
 * The shape borrows `points`. */
placed probe_near(rng *random, const piece_union *near, float size, graze_vec2 points[3]);

/* Body i of the world is scenery[i], and there are no others. Fails the test on a wrong contact, and returns how many
 * there were. */
int32_t judge_probes_in(graze_world *world, const piece_union *scenery, int32_t count, float size, int32_t probes);

#endif
