/* Which levels look for partners in which. */
#include "broad/pairs.h"

/* In cells of `target`, how far a query reaches along one axis. */
static double cells_reached(float query_scale, float query_span, float target_scale, int32_t target_span)
{
    double size = query_scale > 0 ? min_double(1 / query_scale, query_span) : query_span;
    return min_double(2 + 0.7 * size * target_scale, target_span + 1.0);
}

/* Roughly, in vector tests. */
static double query_cost(const grid_level *query, const grid_level *target)
{
    graze_aabb span = query->whole.bounds;
    cell_range cells = target->whole.cells;
    double columns = cells_reached(query->scale.x, span.max.x - span.min.x, target->scale.x, cells.max_x - cells.min_x);
    double rows = cells_reached(query->scale.y, span.max.y - span.min.y, target->scale.y, cells.max_y - cells.min_y);
    double cell_count =
        min_double((cells.max_x - cells.min_x + 1.0) * (cells.max_y - cells.min_y + 1.0), target->key_count);
    double all = target->count / (double)MAX_LANES;
    return query->count * (2 + min_double(rows + rows * columns / cell_count * all, all));
}

static void add_search(pair_plan *plan, int32_t a, int32_t b)
{
    const grid_level *first = &plan->grid->levels[a], *second = &plan->grid->levels[b];
    if (second->live == 0 || !box_meets(first->whole.bounds, second->whole.bounds) ||
        !filters_meet(&first->filters.any, &second->filters.any))
        return;
    bool a_asks = a == b || query_cost(first, second) <= query_cost(second, first);
    plan->query_count += a_asks ? first->count : second->count;
    plan->searches[plan->count++] =
        (pair_search){(uint8_t)(a_asks ? a : b), (uint8_t)(a_asks ? b : a), plan->query_count};
}

void graze_grid_plan_pairs(pair_plan *plan, const grid *g, const collision_filter *filters, int32_t first_level)
{
    plan->grid = g;
    plan->filters = filters;
    plan->count = plan->query_count = 0;
    for (int32_t a = first_level; a < array_count(g->levels); a++)
        for (int32_t b = 0; b <= a; b++)
            add_search(plan, a, b);
}

bool graze_grid_find_pairs(const pair_plan *plan, index_range queries, pair_kernel *search, pair_stream *out)
{
    for (int32_t i = 0, begin = 0; i < plan->count && begin < queries.end; begin = plan->searches[i++].end) {
        const pair_search *next = &plan->searches[i];
        const grid_level *asking = &plan->grid->levels[next->query_level],
                         *target = &plan->grid->levels[next->target_level];
        int32_t shift = asking->first - begin;
        index_range entries = {max_int(queries.begin, begin) + shift, min_int(queries.end, next->end) + shift};
        out->filters = summaries_all_meet(&asking->filters, &target->filters) ? NULL : plan->filters;
        if (entries.begin < entries.end && !search(plan->grid, target, entries, out))
            return false;
    }
    return true;
}
