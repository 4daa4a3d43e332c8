/* What the single moves and the batch share. */
#ifndef GRAZE_WORLD_MOVES_H
#define GRAZE_WORLD_MOVES_H

#include "character/move.h"
#include "world/world.h"

/* `from` may be NULL. */
graze_status graze_check_move(const graze_world *world, const graze_move *move, const graze_transform *from);
/* With the default for a NULL def. */
move_request graze_request_of(const graze_move *move);

static inline bool move_needs_extra(const body_store *store, const move_request *request)
{
    return !point_is_zero(request->def->up) && !store_extra(store, request->slot);
}

/* Solves a move and commits it. There is room for its extra. */
void graze_world_make_move(graze_world *world, const move_request *request, graze_move_result *out);
/* Commits all but the bodies that it shoved. */
void graze_world_commit_move(graze_world *world, const move_request *request, graze_vec2 position,
                             const move_outcome *outcome);

#endif
