/* Questions about a loaded mover. Each writes the first `capacity` answers in order, and counts them all. */
#ifndef GRAZE_SURFACES_H
#define GRAZE_SURFACES_H

#include "character/mover.h"

int32_t graze_mover_surfaces(mover *m, double range, graze_surface *out, int32_t capacity);
int32_t graze_mover_sweep(mover *m, const graze_vec2 *path, int32_t path_count, graze_hit *out, int32_t capacity);

#endif
