/* Noting which solids have moved into which characters, for those characters' next moves. */
#ifndef GRAZE_PUSHES_H
#define GRAZE_PUSHES_H

#include "world/world.h"

/* Call these before the bodies move, if there are any characters. The poses have been checked, and have a stride. */
void graze_world_push_characters(graze_world *world, uint32_t slot, shape_pose to);
void graze_world_push_by_poses(graze_world *world, const graze_body *bodies, int32_t count, const graze_poses *poses);

#endif
