/* A world with every kind of work that an update shares out, for the tests of threads. */
#ifndef GRAZE_TEST_CROWD_H
#define GRAZE_TEST_CROWD_H

#include "support/fixture.h"

enum { CROWD = 24000 };
#define CROWD_REACH 120.0f

/* Static, large, fast and compound bodies among the rest: at most CROWD, within CROWD_REACH of the origin. */
void crowd_fill(graze_world *world, int32_t count);
/* Destroys a few bodies and moves the rest. The batch is out of order, which threads may still share; with a body
 * listed twice they may not. */
void crowd_drift(graze_world *world, rng *random, bool repeats_a_body);
/* Of every list, over a few frames of a whole crowd. */
uint64_t crowd_digest(graze_world_def def);

#endif
