/* Which bodies may meet: by category, mask and group, and unless both are static. */
#ifndef GRAZE_FILTER_H
#define GRAZE_FILTER_H

#include "base/config.h"

typedef struct collision_filter {
    uint64_t category, mask;
    uint32_t group;
    uint32_t is_static;
} collision_filter;

/* It meets all that any filter does. */
#define WIDEST_FILTER ((collision_filter){UINT64_MAX, UINT64_MAX, 0, false})

static inline bool masks_meet(const collision_filter *a, const collision_filter *b)
{
    return ((a->category & b->mask) != 0) & ((b->category & a->mask) != 0) & ((a->group == 0) | (a->group != b->group));
}

static inline bool filters_meet(const collision_filter *a, const collision_filter *b)
{
    return masks_meet(a, b) & !(a->is_static & b->is_static);
}

/* It meets all that either does, and perhaps more. So a set of bodies has a filter too. */
static inline collision_filter filter_union(const collision_filter *a, const collision_filter *b)
{
    return (collision_filter){a->category | b->category, a->mask | b->mask, a->group == b->group ? a->group : 0,
                              a->is_static & b->is_static};
}

/* No two bodies of such a set meet. */
static inline bool filter_is_exclusive(const collision_filter *set)
{
    return !filters_meet(set, set);
}

/* Any two such filters pass masks_meet. */
static inline bool filter_is_open(const collision_filter *f)
{
    return f->mask == UINT64_MAX && f->category != 0 && f->group == 0;
}

/* What is known of the filters of a set of bodies. */
typedef struct filter_summary {
    collision_filter any;
    bool is_uniform; /* each is `any` */
    bool is_open;    /* each is open, and static only if all are */
} filter_summary;

static inline filter_summary summary_of(const collision_filter *f)
{
    return (filter_summary){*f, true, filter_is_open(f)};
}

static inline void summary_add(filter_summary *set, const collision_filter *f)
{
    bool is_as_static = f->is_static == set->any.is_static;
    set->is_uniform &=
        is_as_static & (f->category == set->any.category) & (f->mask == set->any.mask) & (f->group == set->any.group);
    set->is_open &= is_as_static & filter_is_open(f);
    set->any = filter_union(&set->any, f);
}

/* For sets whose unions meet: whether each body of one meets each of the other. */
static inline bool summaries_all_meet(const filter_summary *a, const filter_summary *b)
{
    return (a->is_uniform && b->is_uniform) || (a->is_open && b->is_open);
}

#endif
