/* The edges of a large outline or chain in runs, and the tree over those. */
#include "shapes/compound.h"

enum {
    LEAST_POINTS_FOR_RUNS = 8192, /* fewer have a tree that stays in the cache, and then is as fast */
    /* An outline's pieces must be longer in all than so many of its contours. Among shorter ones a ray is faster than
     * among the edges, where it must also find out whether it starts inside. */
    CONTOURS_IN_LONG_PIECES = 4,
    LENGTHS_IN_A_RUN = 16 /* a longer edge, over its neighbour, would stretch the run's box and slab */
};

/* The runs, and the same again as the pieces that a tree is built from. */
typedef struct run_work {
    graze_compound *compound;
    piece_table strips;
    float last_length;
    bool is_open; /* the next edge follows the last run */
} run_work;

static float longer_travel(graze_vec2 from, graze_vec2 to)
{
    return max_float(fabsf(to.x - from.x), fabsf(to.y - from.y));
}

/* For as many as there are if few are cut short. */
static graze_status reserve_runs(run_work *work)
{
    graze_compound *compound = work->compound;
    const piece_table *table = &compound->table;
    int32_t edges = compound->origin == ORIGIN_CHAIN ? array_count(table->pieces) : array_count(table->edges);
    int32_t count = edges / (RUN_EDGES - 1);
    GRAZE_TRY(array_reserve(&compound->heap, compound->runs, count));
    GRAZE_TRY(array_reserve(&compound->heap, work->strips.pieces, count));
    return array_reserve(&compound->heap, work->strips.points, edges + count);
}

static graze_status start_run(run_work *work, graze_vec2 from)
{
    graze_compound *compound = work->compound;
    GRAZE_TRY(array_reserve_more(&compound->heap, compound->runs, 1));
    GRAZE_TRY(array_reserve_more(&compound->heap, work->strips.pieces, 1));
    GRAZE_TRY(array_reserve_more(&compound->heap, work->strips.points, RUN_EDGES + 1));
    const edge_run run = {.x = {from.x}, .y = {from.y}};
    const local_piece strip = {.first_point = array_count(work->strips.points), .point_count = 1};
    array_push(compound->runs, run);
    array_push(work->strips.pieces, strip);
    array_push(work->strips.points, from);
    return GRAZE_OK;
}

static graze_status add_to_run(run_work *work, graze_vec2 from, graze_vec2 to, int32_t index, float thickness)
{
    float length = longer_travel(from, to);
    if (!work->is_open ||
        max_float(length, work->last_length) > LENGTHS_IN_A_RUN * min_float(length, work->last_length))
        GRAZE_TRY(start_run(work, from));
    int32_t last = array_count(work->compound->runs) - 1;
    edge_run *run = &work->compound->runs[last];
    run->first_points[run->count] = work->compound->table.pieces[index].first_point;
    run->pieces[run->count] = index;
    run->thickness[run->count++] = thickness;
    run->x[run->count] = to.x;
    run->y[run->count] = to.y;
    work->strips.pieces[last].point_count++;
    array_push(work->strips.points, to);
    work->last_length = length;
    work->is_open = run->count < RUN_EDGES;
    return GRAZE_OK;
}

static graze_status follow_chain(run_work *work)
{
    const piece_table *table = &work->compound->table;
    for (int32_t i = 0; i < array_count(table->pieces); i++)
        GRAZE_TRY(add_to_run(work, table->points[i], table->points[i + 1], i, 0));
    return GRAZE_OK;
}

static graze_status follow_contours(run_work *work, edge_link *links)
{
    const exposed_edge *edges = work->compound->table.edges;
    for (int32_t first = 0; first < array_count(edges); first++) {
        work->is_open = false;
        for (int32_t i = first; !links[i].is_taken; i = links[i].next) {
            links[i].is_taken = true;
            GRAZE_TRY(add_to_run(work, edges[i].from, edges[i].to, edges[i].piece, links[i].thickness));
        }
    }
    return GRAZE_OK;
}

static bool stop_at_any_piece(void *context, piece_id id)
{
    (void)context;
    (void)id;
    return false;
}

/* No contour runs through an entry that has no children, so all of it is as its middle is. */
static void mark_outside_entries(graze_compound *compound)
{
    const piece_tree *tree = &compound->run_tree;
    const tree_entries *cells = &tree->entries;
    const int32_t columns = (int32_t)cells->last_cell.x + 1, rows = (int32_t)cells->last_cell.y + 1;
    for (int32_t i = 0; i < columns * rows; i++) {
        tree_node *node = &tree->nodes[cells->first_node + i];
        if (node->sides[0][0][0] != EMPTY_BOX.min.x)
            continue;
        const int32_t column = i % columns, row = i / columns;
        const graze_vec2 middle = {(float)(tree->bounds.min.x + (column + 0.5) * cells->cell_size.x),
                                   (float)(tree->bounds.min.y + (row + 0.5) * cells->cell_size.y)};
        const swept_box where = swept_box_at(box_at(middle));
        /* A path that does not move, since that one stops at the first piece. */
        const search_volume volume = {
            .path = path_of(&where), .limit = &where.limit, .moves = true, .visit = stop_at_any_piece};
        node->is_outside = graze_tree_search(&compound->tree, &volume);
    }
}

bool graze_compound_needs_runs(const graze_compound *compound)
{
    const piece_table *table = &compound->table;
    if (array_count(table->points) < LEAST_POINTS_FOR_RUNS)
        return false;
    if (compound->origin == ORIGIN_CHAIN)
        return true;
    double contours = 0;
    for (int32_t i = 0; i < array_count(table->edges); i++)
        contours += longer_travel(table->edges[i].from, table->edges[i].to);
    return compound->tree.total_size > CONTOURS_IN_LONG_PIECES * contours;
}

graze_status graze_compound_find_runs(graze_compound *compound, edge_link *links)
{
    /* Along a ground, an entry then has the runs themselves for its children. */
    const entry_plan plan = {.pieces_a_cell = TREE_FAN / 2, .least_cells_across = 1};
    run_work work = {.compound = compound};
    graze_status status = reserve_runs(&work);
    if (status == GRAZE_OK)
        status = links ? follow_contours(&work, links) : follow_chain(&work);
    if (status == GRAZE_OK)
        status = graze_tree_build(&compound->run_tree, &compound->heap, &work.strips, plan);
    if (status == GRAZE_OK && links)
        mark_outside_entries(compound);
    graze_table_release(&work.strips, &compound->heap);
    return status;
}
