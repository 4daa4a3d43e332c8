/* Between a mover's position in double and the world's float32, where it must overlap nothing, exactly. */
#ifndef GRAZE_LAND_H
#define GRAZE_LAND_H

#include "character/slide.h"

/* A float position within a few skins of the mover's at which it is free, if there is one. It does not move. */
bool graze_mover_round(mover *m, graze_vec2 *out);
/* The same, or else it goes back along its path until there is one. The path ends there. */
graze_vec2 graze_mover_land(mover *m, move_path *path);

/* Exact. One-way pieces do not count. */
bool graze_mover_is_free(mover *m, graze_vec2 position);

#endif
