/* From a filter to the levels that are worth searching. */
#include "bodies/search.h"

void graze_filter_narrow(body_filter *filter, const body_store *store, uint32_t slot)
{
    filter->asker = slot;
    filter->own = store->filters[slot];
    filter->own.is_static = false;
    filter->pieces.mask = filter->own.mask;
    filter->has_masks = filter->has_own = true;
}

bool graze_search_box(const body_view *view, const body_filter *filter, graze_aabb box, entry_visitor *visit,
                      void *context)
{
    level_search search = {view->grid, view->grid->levels, visit, context};
    for (int32_t left = array_count(view->grid->levels); left > 0; left--, search.level++)
        if (box_meets(box, search.level->whole.bounds) && level_passes(filter, search.level) &&
            !view->kernels->overlap(&search, &search.level->whole, &box))
            return false;
    return true;
}

void graze_search_region(const body_view *view, const body_filter *filter, const grid_region *region,
                         region_finds *finds)
{
    const grid_level *level = view->grid->levels;
    for (int32_t left = array_count(view->grid->levels); left > 0; left--, level++)
        if (box_meets(region->box, level->whole.bounds) && level_passes(filter, level))
            view->kernels->queries.region(view->grid, level, region, finds);
}

/* The finest levels come first, since they are likeliest to have something near. */
bool graze_search_near(const body_view *view, const body_filter *filter, graze_aabb box, const double *range,
                       entry_visitor *visit, void *context)
{
    const grid_level *order[GRID_MAX_LEVELS];
    int32_t count = 0;
    for (int32_t i = 0; i < array_count(view->grid->levels); i++) {
        const grid_level *level = &view->grid->levels[i];
        if (!level_passes(filter, level))
            continue;
        int32_t hole = count++;
        for (; hole > 0 && order[hole - 1]->scale.x < level->scale.x; hole--)
            order[hole] = order[hole - 1];
        order[hole] = level;
    }
    for (int32_t i = 0; i < count; i++)
        if (!graze_grid_nearest(&(level_search){view->grid, order[i], visit, context}, view->kernels->overlap, box,
                                range))
            return false;
    return true;
}

typedef struct surrounding_search {
    const filtered_view *bodies;
    graze_aabb box;
    piece_visitor *visit;
    void *context;
} surrounding_search;

static bool visit_pieces_of_body(void *context, uint32_t slot, graze_aabb bounds)
{
    (void)bounds;
    const surrounding_search *search = context;
    const body_store *store = search->bodies->view->store;
    /* A sensor hides nothing, also where it can be hit. */
    if (!body_passes(search->bodies->filter, store, slot) || store->shapes.tags[slot] & TAG_SENSOR)
        return true;
    placed_shape shape = placed_through(search->bodies->filter, store, slot);
    return placed_search_box(&shape, search->box, search->visit, search->context);
}

bool graze_search_surroundings(const void *context, graze_aabb box, piece_visitor *visit, void *visit_context)
{
    const filtered_view *bodies = context;
    return graze_search_box(bodies->view, bodies->filter, box, visit_pieces_of_body,
                            &(surrounding_search){bodies, box, visit, visit_context});
}
