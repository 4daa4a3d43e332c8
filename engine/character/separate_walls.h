/* The moves that keep a body clear of all static bodies. */
#ifndef GRAZE_SEPARATE_WALLS_H
#define GRAZE_SEPARATE_WALLS_H

#include "bodies/search.h"

enum { CORRIDOR_SIDES = 6 };

/* The moves with normal . move >= height. */
typedef struct corridor_side {
    graze_vec2 normal;
    float height;
} corridor_side;

/* The moves that are within `range` of `start`, and beyond all sides. */
typedef struct corridor {
    uint32_t slot;
    graze_vec2 start; /* the shortest of them; zero unless the body is in or at a wall */
    graze_vec2 exit;  /* a position to go to instead, for a body in a wall that has no such moves */
    float range;
    uint8_t side_count;
    bool is_in_wall, has_exit;
    bool is_tight; /* the sides leave no clearance, so a move may round into a wall */
    corridor_side sides[CORRIDOR_SIDES];
} corridor;

/* A corridor for moves of up to `range`. False if no wall is that near. */
bool graze_corridor_make(const body_view *bodies, uint32_t slot, float range, bool is_in_wall, corridor *out);

/* A move of the corridor that is near this one. */
graze_vec2 graze_corridor_confine(const corridor *c, graze_vec2 move);

/* Finds a position that is clear of all walls, and is not beyond one. False if there is none. */
bool graze_escape_walls(const body_view *bodies, uint32_t slot, graze_vec2 *position);

/* Exact. */
bool graze_is_clear_of_walls(const body_view *bodies, uint32_t slot, graze_vec2 position);

static inline body_filter wall_filter(const body_store *store, uint32_t slot)
{
    body_filter filter = filter_for(store, NULL, false);
    graze_filter_narrow(&filter, store, slot);
    filter.only_static = true;
    return filter;
}

static inline vec vec_at_most(vec v, double length)
{
    double squared = vec_dot(v, v);
    return squared > length * length ? vec_scale(v, length / sqrt(squared)) : v;
}

#endif
