/* Which bodies and pieces a question is about. */
#ifndef GRAZE_QUERY_FILTER_H
#define GRAZE_QUERY_FILTER_H

#include "broad/grid.h"
#include "shapes/tilemap.h"

typedef struct body_filter {
    piece_filter pieces;
    uint32_t group;
    uint32_t skipped_tags;
    uint32_t skipped[2], asker; /* slots */
    bool skips_inside, only_static;
    bool has_masks; /* it looks at categories or groups */
    bool has_own;   /* only the bodies pass that `own` meets */
    collision_filter own;
} body_filter;

/* For a set of bodies, whether any of them may. */
static inline bool masks_pass(const body_filter *filter, const collision_filter *f)
{
    return !filter->has_masks ||
           (category_passes(f->category, filter->pieces.ignore, filter->pieces.only) &&
            (filter->group == 0 || f->group != filter->group) && (!filter->has_own || filters_meet(f, &filter->own)));
}

static inline bool level_passes(const body_filter *filter, const grid_level *level)
{
    const filter_summary *all = &level->filters;
    if (filter->only_static && !all->any.is_static && (all->is_uniform || all->is_open))
        return false;
    return level->live > 0 && masks_pass(filter, &all->any);
}

static inline bool slot_passes(const body_filter *filter, uint32_t slot, uint32_t tag, const collision_filter *f)
{
    bool is_skipped = (slot == filter->skipped[0]) | (slot == filter->skipped[1]) | (slot == filter->asker);
    return !is_skipped && !(tag & filter->skipped_tags) && masks_pass(filter, f) &&
           (!filter->only_static || f->is_static);
}

#endif
