/* Which levels look for partners in which. */
#include "broad/grid.h"

/* In cells of `target`, how far an entry of `query proxy` reaches along one axis. */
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

static void add_search(pair_plan *plan, const grid *a, int32_t level_a, const grid *b, int32_t level_b)
{
    const grid_level *first = &a->levels[level_a], *second = &b->levels[level_b];
    graze_aabb p = first->whole.bounds, q = second->whole.bounds;
    if (p.max.x < q.min.x || q.max.x < p.min.x || p.max.y < q.min.y || q.max.y < p.min.y)
        return;
    int32_t before = plan->count > 0 ? plan->searches[plan->count - 1].end : 0;
    plan->searches[plan->count++] =
        query_cost(first, second) <= query_cost(second, first)
            ? (pair_search){a, b, (uint8_t)level_a, (uint8_t)level_b, before + first->count}
            : (pair_search){b, a, (uint8_t)level_b, (uint8_t)level_a, before + second->count};
}

int32_t graze_grid_plan_pairs(pair_plan *plan, const grid *moving, const grid *still)
{
    plan->count = 0;
    for (int32_t i = 0; i < moving->level_count; i++) {
        for (int32_t k = 0; k <= i; k++)
            add_search(plan, moving, i, moving, k);
        for (int32_t k = 0; k < still->level_count; k++)
            add_search(plan, moving, i, still, k);
    }
    return plan->count > 0 ? plan->searches[plan->count - 1].end : 0;
}

bool graze_grid_find_pairs(const pair_plan *plan, index_range queries, pair_kernel *search, pair_stream *out)
{
    out->count = 0;
    for (int32_t i = 0, begin = 0; i < plan->count && begin < queries.end; begin = plan->searches[i++].end) {
        const pair_search *next = &plan->searches[i];
        int32_t shift = next->queries->levels[next->query_level].first - begin;
        index_range entries = {max_int(queries.begin, begin) + shift, min_int(queries.end, next->end) + shift};
        if (entries.begin < entries.end && !search(next, entries, out))
            return false;
    }
    return out->take(out->context, out->first, out->second, out->count);
}
