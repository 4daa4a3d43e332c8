/* A mover that overlaps something at a float position: what that is, and the way out. One-way pieces do not count. */
#ifndef GRAZE_PUSH_OUT_H
#define GRAZE_PUSH_OUT_H

#include "character/gather.h"

/* The hit of the piece that it overlaps most deeply there; not found if it is free. */
graze_hit graze_mover_overlap(mover *m, graze_vec2 position);

/* The nearest free position within `max_distance`, if it finds one. */
bool graze_mover_push_out(mover *m, graze_vec2 *position, float max_distance);
/* The same, but only by a way in proportion to the overlap, and through no wall. */
bool graze_mover_work_free(mover *m, graze_vec2 *position);

#endif
