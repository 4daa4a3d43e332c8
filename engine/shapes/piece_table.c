/* Filling, copying and hashing a table of pieces. */
#include "shapes/piece_table.h"

void graze_table_describe(piece_table *table, int32_t first_point, int32_t count, float radius)
{
    local_piece p = {.first_point = first_point,
                     .point_count = (uint16_t)count,
                     .radius = radius,
                     .thickness = graze_thickness(table->points + first_point, count)};
    const graze_vec2 *v = table->points + first_point;
    p.is_rect = count == 4 && quad_is_rect(v[0], v[1], v[2], v[3]);
    array_push(table->pieces, p);
}

graze_status graze_table_add(piece_table *table, memory *heap, const graze_vec2 *points, int32_t count, float radius)
{
    GRAZE_TRY(array_reserve_more(heap, table->points, count + MAX_LANES));
    GRAZE_TRY(array_reserve_more(heap, table->pieces, 1));
    int32_t first = array_count(table->points);
    for (int32_t i = 0; i < count; i++)
        array_push(table->points, points[i]);
    graze_table_describe(table, first, count, radius);
    local_piece *added = &table->pieces[array_count(table->pieces) - 1];
    added->may_be_dented = count > 2 && !(added->thickness > 0);
    return GRAZE_OK;
}

graze_status graze_table_expose(piece_table *table, memory *heap, int32_t index, int32_t edge, interval part)
{
    GRAZE_TRY(array_reserve_more(heap, table->edges, 1));
    local_piece *p = &table->pieces[index];
    const graze_vec2 *points = table_points(table, p);
    exposed_edge exposed = {
        points[edge], points[next_vertex(edge, p->point_count)], (float)part.from, (float)part.to, p->radius, index};
    array_push(table->edges, exposed);
    if (part.from == 0 && part.to == 1 && edge < OPEN_EDGE_BITS)
        p->open_edges |= 1u << edge;
    return GRAZE_OK;
}

graze_status graze_table_expose_all(piece_table *table, memory *heap, int32_t index)
{
    int32_t count = table->pieces[index].point_count;
    for (int32_t edge = 0; edge < count && count > 1; edge++)
        GRAZE_TRY(graze_table_expose(table, heap, index, edge, (interval){0, 1}));
    return GRAZE_OK;
}

static bool stretch_comes_to(const exposed_edge *edge, graze_vec2 point, float range)
{
    if (!box_meets(box_grow(box_at(point), range), box_union(box_at(edge->from), box_at(edge->to))))
        return false;
    vec along = vec_between(edge->from, edge->to), arm = vec_between(edge->from, point);
    vec rest =
        vec_along(arm, along, -clamp_double(vec_dot(arm, along) / vec_dot(along, along), edge->begin, edge->end));
    return vec_dot(rest, rest) <= (double)range * range;
}

static void mark_features(const piece_table *table, int32_t index)
{
    enum { EDGES_AHEAD = 16 };
    local_piece *p = &table->pieces[index];
    const graze_vec2 *points = table_points(table, p);
    int32_t count = min_int(p->point_count, FEATURE_FLAG_BITS);
    float magnitude = box_magnitude(box_around(points, p->point_count));
    uint32_t shown = 0, by_own = 0, by_others = 0, all = (1u << count) - 1;
    for (int32_t k = p->first_near; k < p->first_near + p->near_count; k++) {
        const exposed_edge *edge = &table->edges[table->near[k]];
        GRAZE_PREFETCH(&table->edges[table->near[min_int(k + EDGES_AHEAD, array_count(table->near) - 1)]]);
        float range =
            CORNER_REACH *
            few_steps(max_float(magnitude, max_float(point_magnitude(edge->from), point_magnitude(edge->to))));
        uint32_t starts_at = 0, comes_to = 0;
        for (int32_t i = 0; i < count; i++) {
            starts_at |= (uint32_t)point_equal(edge->from, points[i]) << i;
            comes_to |= (uint32_t)stretch_comes_to(edge, points[i], range) << i;
        }
        const uint32_t if_own = 0 - (uint32_t)(edge->piece == index);
        shown |= starts_at & if_own;
        by_own |= comes_to & if_own;
        by_others |= comes_to & ~if_own;
    }
    /* A circle has no edges, and is hidden only by one that runs through its centre. */
    by_own |= p->point_count == 1;
    p->hidden_edges = (uint8_t)(all & ~shown);
    p->open_corners = (uint8_t)(by_own & ~by_others);
    p->hidden_corners = (uint8_t)(all & ~(by_own | by_others));
}

void graze_table_mark_features(piece_table *table)
{
    for (int32_t index = 0; index < array_count(table->pieces); index++)
        mark_features(table, index);
}

graze_status graze_table_clone(piece_table *to, memory *heap, const piece_table *from)
{
    GRAZE_TRY(array_reserve(heap, to->points, array_count(from->points) + MAX_LANES));
    GRAZE_TRY(array_clone(heap, to->points, from->points));
    GRAZE_TRY(array_clone(heap, to->pieces, from->pieces));
    GRAZE_TRY(array_clone(heap, to->edges, from->edges));
    return array_clone(heap, to->near, from->near);
}

void graze_table_release(piece_table *table, memory *heap)
{
    array_release(heap, table->points);
    array_release(heap, table->pieces);
    array_release(heap, table->edges);
    array_release(heap, table->near);
}

uint64_t graze_table_hash(const piece_table *table)
{
    uint64_t hash = hash_words(0, table->points, stbds_arrlenu(table->points) * sizeof *table->points);
    for (int32_t i = 0; i < array_count(table->pieces); i++) {
        const local_piece *p = &table->pieces[i];
        hash = hash_mix(hash, (uint64_t)float_bits(p->radius) << 32 | (uint32_t)p->point_count << 1 | p->is_one_sided);
    }
    /* The same pieces may have other seams as an outline than as shapes. */
    return hash_mix(hash, stbds_arrlenu(table->edges));
}
