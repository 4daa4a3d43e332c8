/* Upright lines through every vertex and crossing cut the plane into slabs, and the edges cut each slab
 * into cells. No winding number changes within a cell, so one point of each tells everything. */
#include "support/outline_survey.h"

#include <stdlib.h>

enum { PIECES_LAYER = SURVEY_MAX_RINGS };

/* An edge, as y = slope * x + offset unless it is upright. */
typedef struct surveyed_edge {
    loop_edge edge;
    int32_t layer; /* its ring, or PIECES_LAYER */
    mpq_t left, right, slope, offset, height;
} surveyed_edge;

typedef struct surveyor {
    outline_survey found;
    int32_t ring_count, edge_count, cut_count;
    surveyed_edge *edges, **slab;
    mpq_t *cuts, area;
} surveyor;

static void add_edges(surveyor *work, loops shape, bool are_pieces)
{
    int32_t count;
    loop_edge *edges = loops_edges(shape, &count);
    for (int32_t i = 0; i < count; i++) {
        surveyed_edge *line = &work->edges[work->edge_count++];
        graze_vec2 a = edges[i].from, b = edges[i].to;
        line->edge = edges[i];
        line->layer = are_pieces ? PIECES_LAYER : edges[i].loop;
        mpq_inits(line->left, line->right, line->slope, line->offset, line->height, NULL);
        mpq_set_d(line->left, a.x < b.x ? a.x : b.x);
        mpq_set_d(line->right, a.x < b.x ? b.x : a.x);
        if (a.x == b.x)
            continue;
        mpq_set_d(line->offset, a.x < b.x ? a.y : b.y);
        mpq_set_d(line->slope, a.x < b.x ? b.y : a.y);
        mpq_sub(line->slope, line->slope, line->offset);
        mpq_sub(line->height, line->right, line->left);
        mpq_div(line->slope, line->slope, line->height);
        mpq_mul(line->height, line->slope, line->left);
        mpq_sub(line->offset, line->offset, line->height);
    }
    free(edges);
}

static void add_cut(surveyor *work, const mpq_t x)
{
    if ((work->cut_count & (work->cut_count - 1)) == 0) {
        mpq_t *grown = realloc(work->cuts, (2 * (size_t)work->cut_count + 1) * sizeof *work->cuts);
        if (!grown)
            abort();
        work->cuts = grown;
    }
    mpq_init(work->cuts[work->cut_count]);
    mpq_set(work->cuts[work->cut_count++], x);
}

static int compare_to(float value, const mpq_t other)
{
    mpq_t rational;
    mpq_init(rational);
    mpq_set_d(rational, value);
    int order = mpq_cmp(rational, other);
    mpq_clear(rational);
    return (order > 0) - (order < 0);
}

/* Whether the edge's ring walks its line through (x, y) more often one way than the other. */
static bool is_boundary_at(const surveyor *work, const surveyed_edge *line, const mpq_t x, const mpq_t y)
{
    graze_vec2 a = line->edge.from, b = line->edge.to;
    int balance = 0;
    for (int32_t i = 0; i < work->edge_count; i++) {
        graze_vec2 from = work->edges[i].edge.from, to = work->edges[i].edge.to;
        if (work->edges[i].layer != line->layer || rational_turn(a, b, from) != 0 || rational_turn(a, b, to) != 0)
            continue;
        int way =
            a.x != b.x ? compare_to(to.x, x) - compare_to(from.x, x) : compare_to(to.y, y) - compare_to(from.y, y);
        balance += way / 2;
    }
    return balance != 0;
}

static bool edges_retrace(loop_edge a, loop_edge b)
{
    if (same_spot(a.from, a.to) || same_spot(b.from, b.to))
        return false;
    if ((same_spot(a.from, b.from) && same_spot(a.to, b.to)) || (same_spot(a.from, b.to) && same_spot(a.to, b.from)))
        return true;
    return (edge_passes(a, b.from) || edge_passes(a, b.to) || edge_passes(b, a.from) || edge_passes(b, a.to)) &&
           rational_turn(a.from, a.to, b.from) == 0 && rational_turn(a.from, a.to, b.to) == 0;
}

static void find_cuts(surveyor *work)
{
    mpq_t x, y;
    mpq_inits(x, y, NULL);
    for (const surveyed_edge *a = work->edges; a < work->edges + work->edge_count; a++) {
        mpq_set_d(x, a->edge.from.x);
        add_cut(work, x);
        for (const surveyed_edge *b = work->edges; b < a; b++) {
            bool of_rings = a->layer != PIECES_LAYER && b->layer != PIECES_LAYER;
            if (of_rings && a->layer == b->layer && edges_retrace(a->edge, b->edge))
                work->found.rings[a->layer].retraces = true;
            if (!edges_cross(a->edge, b->edge, x, y))
                continue;
            add_cut(work, x);
            if (of_rings && !work->found.edges_cross)
                work->found.edges_cross = is_boundary_at(work, a, x, y) && is_boundary_at(work, b, x, y);
        }
    }
    mpq_clears(x, y, NULL);
}

/* Notes a cell with these winding numbers, and tells whether the outline covers it. */
static bool note_cell(surveyor *work, const int32_t *windings)
{
    uint32_t inside = 0;
    for (int32_t i = 0; i < work->ring_count; i++)
        inside |= (uint32_t)(windings[i] != 0) << i;
    for (int32_t i = 0; i < work->ring_count; i++) {
        ring_survey *ring = &work->found.rings[i];
        ring->lowest = windings[i] < ring->lowest ? windings[i] : ring->lowest;
        ring->highest = windings[i] > ring->highest ? windings[i] : ring->highest;
        ring->meets |= windings[i] != 0 ? inside : 0;
        ring->leaves |= windings[i] != 0 ? ~inside : 0;
    }
    bool covered = inside == 1;
    work->found.pieces_match &= windings[PIECES_LAYER] == covered;
    return covered;
}

static int compare_heights(const void *a, const void *b)
{
    return mpq_cmp((*(surveyed_edge *const *)a)->height, (*(surveyed_edge *const *)b)->height);
}

static void survey_slab(surveyor *work, const mpq_t left, const mpq_t right)
{
    mpq_t middle, width, cell;
    mpq_inits(middle, width, cell, NULL);
    mpq_sub(width, right, left);
    mpq_add(middle, left, right);
    mpq_div_2exp(middle, middle, 1);

    size_t count = 0;
    for (surveyed_edge *line = work->edges; line < work->edges + work->edge_count; line++) {
        if (mpq_cmp(line->left, middle) < 0 && mpq_cmp(middle, line->right) < 0) {
            mpq_mul(line->height, line->slope, middle);
            mpq_add(line->height, line->height, line->offset);
            work->slab[count++] = line;
        }
    }
    qsort(work->slab, count, sizeof(surveyed_edge *), compare_heights);

    int32_t windings[PIECES_LAYER + 1] = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        const surveyed_edge *line = work->slab[i];
        windings[line->layer] += line->edge.from.x < line->edge.to.x ? 1 : -1;
        if (!mpq_equal(work->slab[i + 1]->height, line->height) && note_cell(work, windings)) {
            mpq_sub(cell, work->slab[i + 1]->height, line->height);
            mpq_mul(cell, cell, width);
            mpq_add(work->area, work->area, cell);
        }
    }
    mpq_clears(middle, width, cell, NULL);
}

static int compare_cuts(const void *a, const void *b)
{
    return mpq_cmp(a, b);
}

static void surveyor_release(surveyor *work)
{
    for (surveyed_edge *line = work->edges; line < work->edges + work->edge_count; line++)
        mpq_clears(line->left, line->right, line->slope, line->offset, line->height, NULL);
    for (int32_t i = 0; i < work->cut_count; i++)
        mpq_clear(work->cuts[i]);
    mpq_clear(work->area);
    free(work->edges);
    free(work->slab);
    free(work->cuts);
}

outline_survey outline_survey_of(loops rings, loops pieces)
{
    if (rings.count > SURVEY_MAX_RINGS)
        abort();
    size_t room = (size_t)loops_point_count(rings) + (size_t)loops_point_count(pieces) + 1;
    surveyor work = {.found.pieces_match = true, .ring_count = rings.count};
    work.edges = calloc(room, sizeof(surveyed_edge));
    work.slab = calloc(room, sizeof(surveyed_edge *));
    mpq_init(work.area);
    add_edges(&work, rings, false);
    add_edges(&work, pieces, true);

    find_cuts(&work);
    if (work.cut_count > 0)
        qsort(work.cuts, (size_t)work.cut_count, sizeof *work.cuts, compare_cuts);
    for (int32_t i = 0; i + 1 < work.cut_count; i++)
        if (!mpq_equal(work.cuts[i], work.cuts[i + 1]))
            survey_slab(&work, work.cuts[i], work.cuts[i + 1]);

    work.found.has_area = mpq_sgn(work.area) > 0;
    mpq_neg(work.area, work.area);
    loops_add_area(work.area, pieces);
    work.found.areas_match = mpq_sgn(work.area) == 0;
    surveyor_release(&work);
    return work.found;
}
