/* Working out, once, which edges of a compound are exposed and which of those touch each piece. */
#include "base/merge_sort.h"
#include "shapes/compound.h"
#include "shapes/cover.h"

enum {
    /* What a piece may spend on looking at others, on average. In a heap of pieces on one spot that runs out, and
     * what was not looked at hides nothing. So the time stays linear. */
    LOOKS_A_PIECE = 256,
    MAX_COVERS = 4096,      /* of one edge */
    MAX_EDGES_A_POINT = 16, /* of an outline whose contours touch there */
    MAX_NEAR_A_POINT = 1 + 2 * MAX_EDGES_A_POINT,
    POINTS_A_BAND = 2,
    POINTS_AHEAD = 16 /* whose equals are asked for */
};

typedef struct surface_work {
    graze_compound *compound;
    int64_t looks_left;
    int32_t index; /* the piece in hand */
    edge_cover cover;
    int32_t *edge_starts; /* by piece */
    graze_status status;
} surface_work;

static void search_around(surface_work *work, graze_aabb box, id_visitor *visit)
{
    /* A path that does not move, since that one can stop early among many pieces. */
    const swept_box where = swept_box_at(box);
    search_volume volume = {.path = path_of(&where), .limit = &where.limit, .moves = true};
    volume.visit = visit;
    volume.context = work;
    path_grow(&volume.path, 2.0 * few_steps(box_magnitude(box)));
    graze_tree_search(&work->compound->tree, &volume);
}

static bool cover_with_piece(void *context, piece_id id)
{
    surface_work *work = context;
    const piece_table *table = &work->compound->table;
    const local_piece *other = &table->pieces[id.index];
    if (id.index != work->index && other->radius >= table->pieces[work->index].radius) {
        graze_vec2 storage[GRAZE_MAX_POLYGON_VERTICES];
        int32_t count;
        const graze_vec2 *hull = table_hull(table, other, storage, &count);
        graze_cover_with(&work->cover, hull, count);
    }
    return !work->cover.is_complete && --work->looks_left > 0;
}

static graze_status expose_piece(surface_work *work, interval *buffer)
{
    piece_table *table = &work->compound->table;
    const local_piece *own = &table->pieces[work->index];
    const graze_vec2 *points = table_points(table, own);
    float magnitude = box_magnitude(box_around(points, own->point_count));
    for (int32_t edge = 0; edge < own->point_count && own->point_count > 1; edge++) {
        graze_vec2 from = points[edge], to = points[next_vertex(edge, own->point_count)];
        work->cover = graze_cover_start(from, to, magnitude, buffer, MAX_COVERS);
        search_around(work, box_grow(box_union(box_at(from), box_at(to)), few_steps(magnitude)), cover_with_piece);
        int32_t count = graze_cover_finish(&work->cover, (interval){0, 1});
        for (int32_t i = 0; i < count; i++)
            GRAZE_TRY(graze_table_expose(table, &work->compound->heap, work->index, edge, buffer[i]));
    }
    return GRAZE_OK;
}

static graze_status add_near(graze_compound *compound, int32_t index, int32_t edge)
{
    piece_table *table = &compound->table;
    GRAZE_TRY(array_reserve_more(&compound->heap, table->near, 1));
    local_piece *p = &table->pieces[index];
    if (p->near_count++ == 0)
        p->first_near = array_count(table->near);
    array_push(table->near, edge);
    return GRAZE_OK;
}

/* By their boxes, and then by the piece's own edges. */
static bool edge_touches(const piece_table *table, const exposed_edge *edge, const local_piece *p)
{
    vec along = vec_between(edge->from, edge->to);
    graze_vec2 from = vec_round(vec_along(vec_of(edge->from), along, edge->begin));
    graze_vec2 to = vec_round(vec_along(vec_of(edge->from), along, edge->end));
    graze_aabb box = table_box(table, p);
    float magnitude = 8 * max_float(box_magnitude(box), max_float(point_magnitude(from), point_magnitude(to)));
    edge_cover line = graze_cover_start(from, to, magnitude, NULL, 1);
    line.slack += (double)edge->radius + p->radius;
    if (!box_meets(box_grow(box_union(box_at(from), box_at(to)), edge->radius + few_steps(magnitude)), box))
        return false;
    graze_vec2 storage[GRAZE_MAX_POLYGON_VERTICES];
    int32_t count;
    const graze_vec2 *hull = table_hull(table, p, storage, &count);
    return !interval_is_empty(graze_cover_clip(&line, hull, count));
}

static bool list_edges_of_piece(void *context, piece_id id)
{
    surface_work *work = context;
    const piece_table *table = &work->compound->table;
    for (int32_t edge = work->edge_starts[id.index]; edge < work->edge_starts[id.index + 1]; edge++) {
        if (work->status != GRAZE_OK || --work->looks_left <= 0)
            return false;
        if (id.index != work->index && edge_touches(table, &table->edges[edge], &table->pieces[work->index]))
            work->status = add_near(work->compound, work->index, edge);
    }
    return --work->looks_left > 0;
}

static graze_status find_surface_of_shapes(surface_work *work, interval *buffer)
{
    const piece_table *table = &work->compound->table;
    int32_t count = array_count(table->pieces);
    /* A floor may have all the other pieces standing on it. */
    int64_t shared_looks = (int64_t)count * LOOKS_A_PIECE / 4 + MAX_COVERS;
    work->looks_left = shared_looks;
    for (work->index = 0; work->index < count; work->index++) {
        work->edge_starts[work->index] = array_count(table->edges);
        work->looks_left += LOOKS_A_PIECE;
        GRAZE_TRY(expose_piece(work, buffer));
    }
    work->edge_starts[count] = array_count(table->edges);
    work->looks_left = shared_looks;
    for (work->index = 0; work->index < count && work->status == GRAZE_OK; work->index++) {
        work->looks_left += LOOKS_A_PIECE;
        for (int32_t edge = work->edge_starts[work->index]; edge < work->edge_starts[work->index + 1]; edge++)
            GRAZE_TRY(add_near(work->compound, work->index, edge));
        search_around(work, table_box(table, &table->pieces[work->index]), list_edges_of_piece);
    }
    return work->status;
}

static graze_status surface_of_shapes(graze_compound *compound)
{
    surface_work work = {.compound = compound};
    interval *buffer = NULL;
    graze_status status = array_reserve(&compound->heap, work.edge_starts, array_count(compound->table.pieces) + 1);
    if (status == GRAZE_OK)
        status = array_reserve(&compound->heap, buffer, MAX_COVERS);
    if (status == GRAZE_OK)
        status = find_surface_of_shapes(&work, buffer);
    array_release(&compound->heap, buffer);
    array_release(&compound->heap, work.edge_starts);
    return status;
}

/* Both sides of each segment are exposed, and it touches the segments before and after it. */
static graze_status surface_of_chain(graze_compound *compound)
{
    piece_table *table = &compound->table;
    int32_t count = array_count(table->pieces);
    if (table->pieces[0].is_one_sided)
        return GRAZE_OK;
    bool is_closed = count > 2 && point_equal(table->points[0], table->points[array_count(table->points) - 1]);
    GRAZE_TRY(array_reserve(&compound->heap, table->edges, 2 * count));
    GRAZE_TRY(array_reserve(&compound->heap, table->near, 2 * count + 4 + MAX_LANES));
    for (int32_t i = 0; i < count; i++)
        GRAZE_TRY(graze_table_expose_all(table, &compound->heap, i));
    /* The lists overlap: each is a window on the edges, which go on for one segment round either end. */
    for (int32_t i = -2; i < 2 * count + 2; i++)
        array_push(table->near, i < 0 ? i + 2 * count : i < 2 * count ? i : i - 2 * count);
    for (int32_t i = 0; i < count; i++) {
        int32_t before = i > 0 || is_closed ? 2 : 0, after = i + 1 < count || is_closed ? 2 : 0;
        table->pieces[i].first_near = 2 * i + 2 - before;
        table->pieces[i].near_count = before + 2 + after;
    }
    return GRAZE_OK;
}

/* A point of a piece, and its place in the table. */
typedef struct placed_point {
    graze_vec2 point;
    int32_t place;
} placed_point;

static inline bool placed_point_before(const void *a, const void *b)
{
    return point_before(((const placed_point *)a)->point, ((const placed_point *)b)->point);
}

typedef struct outline_work {
    placed_point *sorted; /* with as many spare */
    int32_t *ranks;       /* by point: where its equals begin among the sorted */
    int32_t *leaving;     /* by point: the exposed edge out of it, or -1 */
    int32_t *arriving;
} outline_work;

static int32_t band_of(graze_vec2 point, double left, double bands_a_unit)
{
    return (int32_t)((point.x - left) * bands_a_unit);
}

/* A counting sort into bands of x leaves the merge sort only a few points at a time, as a rule. */
static void sort_points(const graze_compound *compound, outline_work *work)
{
    const graze_vec2 *points = compound->table.points;
    const int32_t count = array_count(compound->table.points), last_band = count / POINTS_A_BAND;
    const double left = compound->cores.min.x;
    const double bands_a_unit = last_band / max_double(compound->cores.max.x - left, SHORTEST_EDGE);
    int32_t *places = work->ranks; /* which are not known yet */
    memset(places, 0, (size_t)(last_band + 2) * sizeof *places);
    for (int32_t i = 0; i < count; i++)
        places[band_of(points[i], left, bands_a_unit) + 1]++;
    for (int32_t band = 0; band < last_band; band++)
        places[band + 1] += places[band];
    for (int32_t i = 0; i < count; i++)
        work->sorted[places[band_of(points[i], left, bands_a_unit)]++] = (placed_point){points[i], i};
    for (int32_t band = 0, first = 0; band <= last_band; first = places[band++])
        merge_sort(work->sorted + first, work->sorted + count, places[band] - first, sizeof *work->sorted,
                   placed_point_before);
}

static void rank_points(const piece_table *table, outline_work *work)
{
    int32_t count = array_count(table->points);
    /* Only the points that end an exposed edge are kept, so that a wide fan costs nothing. */
    int32_t kept = 0, first = 0;
    graze_vec2 last = work->sorted[0].point;
    for (int32_t i = 0; i < count; i++) {
        placed_point next = work->sorted[i];
        first = point_equal(next.point, last) ? first : kept;
        last = next.point;
        work->ranks[next.place] = first;
        work->sorted[kept] = next;
        kept += work->leaving[next.place] >= 0 || work->arriving[next.place] >= 0;
    }
    work->sorted[kept].point = (graze_vec2){FLT_MAX, FLT_MAX};
}

static void link_edges_to_points(const piece_table *table, outline_work *work)
{
    for (int32_t index = 0, edge = 0; index < array_count(table->pieces); index++) {
        const local_piece *p = &table->pieces[index];
        for (int32_t i = 0; i < p->point_count; i++) {
            bool is_exposed = edge < array_count(table->edges) && table->edges[edge].piece == index &&
                              point_equal(table->edges[edge].from, table_points(table, p)[i]);
            work->leaving[p->first_point + i] = is_exposed ? edge : -1;
            work->arriving[p->first_point + next_vertex(i, p->point_count)] = is_exposed ? edge : -1;
            edge += is_exposed;
        }
    }
}

/* The room is reserved. Which places have an edge is hard to predict, so each is written and only then counted. */
static void add_edges_at_point(piece_table *table, const outline_work *work, int32_t place)
{
    int32_t *near = table->near, count = array_count(near);
    const placed_point *equal = work->sorted + work->ranks[place], *end = equal + MAX_EDGES_A_POINT;
    GRAZE_PREFETCH(work->sorted + work->ranks[min_int(place + POINTS_AHEAD, array_count(table->points) - 1)]);
    near[count] = work->leaving[place];
    count += near[count] >= 0;
    for (; equal < end && point_equal(equal->point, table->points[place]); equal++) {
        near[count] = work->leaving[equal->place];
        count += (equal->place != place) & (near[count] >= 0);
        near[count] = work->arriving[equal->place];
        count += (equal->place != place) & (near[count] >= 0);
    }
    array_resize(table->near, count);
}

/* The pieces of an outline meet only at their vertices, so an edge touches those that share one of its ends. */
static graze_status find_surface_of_outline(graze_compound *compound, outline_work *work)
{
    piece_table *table = &compound->table;
    size_t count = stbds_arrlenu(table->points);
    GRAZE_TRY(array_reserve(&compound->heap, work->sorted, 2 * count));
    GRAZE_TRY(array_reserve(&compound->heap, work->ranks, 3 * count));
    GRAZE_TRY(array_reserve(&compound->heap, table->near,
                            2 * count - stbds_arrlenu(table->edges) + 8 * (size_t)MAX_NEAR_A_POINT));
    work->leaving = work->ranks + count;
    work->arriving = work->leaving + count;
    link_edges_to_points(table, work);
    sort_points(compound, work);
    rank_points(table, work);
    for (int32_t index = 0; index < array_count(table->pieces); index++) {
        local_piece *p = &table->pieces[index];
        int32_t before = array_count(table->near);
        GRAZE_TRY(array_reserve_more(&compound->heap, table->near, p->point_count * MAX_NEAR_A_POINT));
        for (int32_t i = p->first_point; i < p->first_point + p->point_count; i++)
            add_edges_at_point(table, work, i);
        p->near_count = array_count(table->near) - before;
        p->first_near = p->near_count > 0 ? before : 0;
    }
    return GRAZE_OK;
}

graze_status graze_compound_find_surface(graze_compound *compound)
{
    if (compound->origin != ORIGIN_OUTLINE)
        return compound->origin == ORIGIN_CHAIN ? surface_of_chain(compound) : surface_of_shapes(compound);
    outline_work work = {NULL, NULL, NULL, NULL};
    graze_status status = find_surface_of_outline(compound, &work);
    array_release(&compound->heap, work.sorted);
    array_release(&compound->heap, work.ranks);
    return status;
}
