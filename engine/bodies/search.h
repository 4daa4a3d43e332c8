/* Searching for the bodies that pass a filter. It writes nothing, so any number of threads may do it at once. */
#ifndef GRAZE_SEARCH_H
#define GRAZE_SEARCH_H

#include "bodies/index.h"
#include "cast/corner.h"
#include "cast/query_filter.h"

#include <graze/query.h>

/* Bodies whose index is fit to search. */
typedef struct body_view {
    const body_store *store;
    const grid *grid;
    const kernel_set *kernels;
} body_view;

/* `filter` may be NULL. */
GRAZE_INLINE body_filter filter_for(const body_store *store, const graze_filter *filter, bool finds_sensors)
{
    const graze_filter given = filter ? *filter : (graze_filter){0};
    bool skips_sensors = !finds_sensors && !given.hit_sensors;
    return (body_filter){.pieces = {given.ignore, given.only, 0, skips_sensors, given.skip_one_way},
                         .group = given.group,
                         .skipped_tags = (skips_sensors ? TAG_SENSOR : 0) | (given.skip_one_way ? TAG_ONE_WAY : 0),
                         .skipped = {filter ? store_slot_of(store, given.skip) : NO_SLOT,
                                     filter ? store_slot_of(store, given.also_skip) : NO_SLOT},
                         .asker = NO_SLOT,
                         .skips_inside = given.skip_inside,
                         .has_masks = given.ignore != 0 || given.only != 0 || given.group != 0};
}

/* Narrows a filter to the bodies that one could have contacts with, were it not static. */
void graze_filter_narrow(body_filter *filter, const body_store *store, uint32_t slot);

static inline void list_levels(const grid *g, const body_filter *filter, level_list *out)
{
    int32_t count = 0;
    for (int32_t i = 0, end = array_count(g->levels); i < end; i++) {
        out->levels[count] = (uint8_t)i;
        count += level_passes(filter, &g->levels[i]);
    }
    out->grid = g;
    out->count = count;
}

static inline bool filter_passes_all(const body_filter *filter)
{
    return (filter->skipped[0] & filter->skipped[1] & filter->asker) == NO_SLOT && filter->skipped_tags == 0 &&
           !filter->has_masks;
}

static inline bool body_passes(const body_filter *filter, const body_store *store, uint32_t slot)
{
    return slot_passes(filter, slot, store->shapes.tags[slot], &store->filters[slot]);
}

static inline placed_shape placed_through(const body_filter *filter, const body_store *store, uint32_t slot)
{
    return columns_placed(&store->shapes, slot, filter->pieces);
}

/* These visit each body that may be in reach once, and return false if the visitor stopped them. They leave out whole
 * levels by the filter, but the visitor must test each body. Its box is the body's bounds, with its margin. */
bool graze_search_box(const body_view *view, const body_filter *filter, graze_aabb box, entry_visitor *visit,
                      void *context);
bool graze_search_near(const body_view *view, const body_filter *filter, graze_aabb box, const double *range,
                       entry_visitor *visit, void *context);

/* The same along a path, whose limit the visitor may lower. */
static inline bool search_bodies_along(const body_view *view, const body_filter *filter, const swept_box *path,
                                       item_visitor *visit, void *context)
{
    level_list levels;
    list_levels(view->grid, filter, &levels);
    return view->kernels->sweep(&levels, path, visit, context);
}

/* The same for a region, but it lists them in `finds`. */
void graze_search_region(const body_view *view, const body_filter *filter, const grid_region *region,
                         region_finds *finds);

/* The pieces of all bodies that pass. */
typedef struct filtered_view {
    const body_view *view;
    const body_filter *filter;
} filtered_view;

bool graze_search_surroundings(const void *context, graze_aabb box, piece_visitor *visit, void *visit_context);

/* It borrows `bodies`. */
static inline surroundings surroundings_in(const filtered_view *bodies)
{
    return (surroundings){graze_search_surroundings, bodies};
}

#endif
