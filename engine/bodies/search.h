/* Searching for the bodies that pass a filter. It writes nothing, so any number of threads may do it at once. */
#ifndef GRAZE_SEARCH_H
#define GRAZE_SEARCH_H

#include "bodies/index.h"
#include "cast/corner.h"

#include <graze/query.h>

/* Bodies whose index is fit to search. */
typedef struct body_view {
    const body_store *store;
    const grid *grid;
    const kernel_set *kernels;
} body_view;

typedef struct body_filter {
    piece_filter pieces;
    uint32_t group;
    uint32_t skipped_tags;
    uint32_t skipped[2], asker; /* slots */
    bool skips_inside;
    bool has_masks; /* it looks at categories or groups */
    bool has_own;   /* only the bodies pass that `own` meets */
    collision_filter own;
} body_filter;

/* `filter` may be NULL. */
body_filter graze_filter_for(const body_store *store, const graze_filter *filter, bool finds_sensors);
/* Narrows a filter to the bodies that one could have contacts with, were it not static. */
void graze_filter_narrow(body_filter *filter, const body_store *store, uint32_t slot);

/* For a set of bodies, whether any of them may. */
static inline bool masks_pass(const body_filter *filter, const collision_filter *f)
{
    return !filter->has_masks ||
           (category_passes(f->category, filter->pieces.ignore, filter->pieces.only) &&
            (filter->group == 0 || f->group != filter->group) && (!filter->has_own || filters_meet(f, &filter->own)));
}

static inline bool filter_passes_all(const body_filter *filter)
{
    return (filter->skipped[0] & filter->skipped[1] & filter->asker) == NO_SLOT && filter->skipped_tags == 0 &&
           !filter->has_masks;
}

static inline bool body_passes(const body_filter *filter, const body_store *store, uint32_t slot)
{
    bool is_skipped = (slot == filter->skipped[0]) | (slot == filter->skipped[1]) | (slot == filter->asker);
    return !is_skipped && !(store->shapes.tags[slot] & filter->skipped_tags) &&
           masks_pass(filter, &store->filters[slot]);
}

static inline placed_shape placed_through(const body_filter *filter, const body_store *store, uint32_t slot)
{
    return columns_placed(&store->shapes, slot, filter->pieces);
}

/* These visit each body that may be in reach once, and return false if the visitor stopped them. They leave out whole
 * levels by the filter, but the visitor must test each body. Its box is the body's bounds, with its margin. */
bool graze_search_box(const body_view *view, const body_filter *filter, graze_aabb box, entry_visitor *visit,
                      void *context);
bool graze_search_path(const body_view *view, const body_filter *filter, const swept_box *path, entry_visitor *visit,
                       void *context);
bool graze_search_near(const body_view *view, const body_filter *filter, graze_aabb box, const double *range,
                       entry_visitor *visit, void *context);

/* The same, but it lists them in `finds`. */
void graze_search_region(const body_view *view, const body_filter *filter, const grid_region *region,
                         region_finds *finds);

/* The pieces of all bodies that pass. */
typedef struct filtered_view {
    const body_view *view;
    const body_filter *filter;
} filtered_view;

/* It borrows `bodies`. */
surroundings graze_surroundings_in(const filtered_view *bodies);

#endif
