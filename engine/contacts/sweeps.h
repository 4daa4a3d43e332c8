/* What fast bodies ran into between two updates. */
#ifndef GRAZE_SWEEPS_H
#define GRAZE_SWEEPS_H

#include "contacts/manifolds.h"

typedef struct sweep_list {
    graze_sweep *items;
    /* Of an update on its way. */
    graze_sweep *fresh;
    uint32_t *movers; /* the fast bodies that have moved, in order */
    /* For relative sweeps: the boxes around their paths, by their places among those. */
    graze_aabb *paths;
    uint32_t *places;
    grid grid;
} sweep_list;

graze_status graze_sweeps_reserve(sweep_list *list, memory *heap, int32_t mover_count, bool is_relative);
void graze_sweeps_release(sweep_list *list, memory *heap);

/* Fills in the fresh sweeps. `relative` is the scratch to build with, or NULL if they are not relative. */
graze_status graze_sweeps_find(sweep_list *list, const contact_setting *setting, const grid_scratch *relative);

#endif
