/* Everything that outline.h and compound.h promise of a cut, checked the slow way. */
#include "support/outline_judge.h"

#include "outline/outline.h"
#include "support/outline_survey.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void outline_answer_fill(outline_answer *answer, const outline_pieces *cut)
{
    int32_t count = array_count(cut->starts) - 1;
    size_t point_count = (size_t)array_count(cut->points), bytes = point_count * sizeof *cut->points;
    int32_t *sizes = calloc((size_t)array_count(cut->starts) + 1, sizeof *sizes);
    for (int32_t i = 0; i < count; i++)
        sizes[i] = cut->starts[i + 1] - cut->starts[i];
    answer->pieces = (loops){memcpy(malloc(bytes + 1), cut->points + cut->starts[0], bytes), sizes, count};
    if (array_count(cut->exposed) == array_count(cut->points))
        answer->exposed = memcpy(malloc(point_count + 1), cut->exposed, point_count);
}

outline_answer outline_answer_of(loops rings, const graze_allocator *allocator)
{
    memory heap;
    outline_pieces cut = {0};
    outline_answer answer = {.status = graze_memory_init(&heap, allocator), .fault = {INT32_MIN, {NAN, NAN}}};
    if (answer.status == GRAZE_OK)
        answer.status = graze_outline_cut(rings.points, rings.sizes, rings.count, &heap, &cut, &answer.fault);
    if (answer.status != GRAZE_OK)
        return answer;
    outline_answer_fill(&answer, &cut);
    outline_pieces_release(&cut, &heap);
    return answer;
}

void outline_answer_release(outline_answer *answer)
{
    free((void *)answer->pieces.points);
    free((void *)answer->pieces.sizes);
    free(answer->exposed);
    answer->pieces = (loops){NULL, NULL, 0};
    answer->exposed = NULL;
}

static bool goes_forward(graze_vec2 from, graze_vec2 to)
{
    return from.x != to.x ? from.x < to.x : from.y < to.y;
}

static const char *judge_piece(const graze_vec2 *points, int32_t size)
{
    if (size < 3 || size > GRAZE_MAX_POLYGON_VERTICES)
        return "a piece has too few or too many points";
    int32_t reversals = 0;
    for (int32_t i = 0; i < size; i++) {
        graze_vec2 a = points[i], b = points[(i + 1) % size], c = points[(i + 2) % size];
        int turn = rational_turn(a, b, c);
        if (turn < 0 || (turn == 0 && !edge_passes((loop_edge){.from = a, .to = c}, b)))
            return "a piece is concave or flat, or repeats a point";
        reversals += goes_forward(a, b) != goes_forward(b, c);
    }
    return reversals == 2 ? NULL : "a piece goes round more than once";
}

const char *outline_judge_convexity(loops pieces)
{
    const char *wrong = NULL;
    for (int32_t i = 0, first = 0; i < pieces.count && !wrong; first += pieces.sizes[i++])
        wrong = judge_piece(&pieces.points[first], pieces.sizes[i]);
    return wrong;
}

static const char *judge_vertex(loops rings, const loop_edge *edges, int32_t count, int32_t vertex)
{
    graze_vec2 point = edges[vertex].from;
    bool is_given = false, is_shared = false;
    for (int32_t i = loops_point_count(rings) - 1; i >= 0; i--)
        is_given |= same_spot(rings.points[i], point);
    if (!is_given)
        return "a vertex is new";
    for (int32_t i = 0; i < count; i++) {
        if (edge_passes(edges[i], point))
            return "a vertex lies on an edge that lacks it";
        is_shared |= i != vertex && same_spot(edges[i].from, point);
    }
    if (!is_shared && rational_turn(edges[edges[vertex].previous].from, point, edges[vertex].to) == 0)
        return "a straight angle serves no other piece";
    return NULL;
}

/* The same edge the other way, or -1 on the boundary. */
static int32_t edge_across(const loop_edge *edges, int32_t count, int32_t edge)
{
    for (int32_t i = 0; i < count; i++)
        if (same_spot(edges[i].from, edges[edge].to) && same_spot(edges[i].to, edges[edge].from))
            return i;
    return -1;
}

static int32_t part_of(const int32_t *parents, int32_t piece)
{
    while (parents[piece] != piece)
        piece = parents[piece];
    return piece;
}

/* Two for each reflex corner of the cover, and one for each of its parts. The pieces fit edge to edge. */
static int32_t most_pieces(const loop_edge *edges, int32_t count, int32_t piece_count)
{
    int32_t most = 0, *parents = calloc((size_t)piece_count + 1, sizeof *parents);
    for (int32_t i = 0; i < piece_count; i++)
        parents[i] = i;
    for (int32_t i = 0; i < count; i++) {
        int32_t across = edge_across(edges, count, i), onward = edges[i].next;
        if (across >= 0) {
            parents[part_of(parents, edges[i].loop)] = part_of(parents, edges[across].loop);
            continue;
        }
        while ((across = edge_across(edges, count, onward)) >= 0)
            onward = edges[across].next;
        most += rational_turn(edges[i].from, edges[i].to, edges[onward].to) < 0 ? 2 : 0;
    }
    for (int32_t i = 0; i < piece_count; i++)
        most += parents[i] == i;
    free(parents);
    return most;
}

const char *outline_judge_pieces(loops rings, const outline_answer *answer)
{
    loops pieces = answer->pieces;
    int32_t count;
    loop_edge *edges = loops_edges(pieces, &count);
    const char *wrong = outline_judge_convexity(pieces);
    for (int32_t i = 0; i < count && !wrong; i++)
        wrong = judge_vertex(rings, edges, count, i);
    /* Room for the slices of faces that were too big. */
    int32_t slices = 2 * (loops_point_count(rings) / (GRAZE_MAX_POLYGON_VERTICES + 1));
    if (!wrong && pieces.count > most_pieces(edges, count, pieces.count) + slices)
        wrong = "there are too many pieces";
    for (int32_t i = 0; i < count && !wrong; i++)
        if (!answer->exposed || answer->exposed[i] != (edge_across(edges, count, i) < 0))
            wrong = "an edge is wrongly marked as exposed, or as a cut";
    free(edges);
    return wrong;
}

/* An outline with several faults may be refused for any of them. */
typedef struct outline_verdict {
    bool must_refuse, may_cross, may_lack_area;
    uint32_t may_stray; /* a bit for each ring */
} outline_verdict;

static void weigh_pair(outline_verdict *verdict, const outline_survey *survey, int32_t first, int32_t second)
{
    const ring_survey *a = &survey->rings[first], *b = &survey->rings[second];
    bool meet = a->meets >> second & 1, a_leaves = a->leaves >> second & 1, b_leaves = b->leaves >> first & 1;
    if (first == 0 ? !b_leaves : !meet)
        return;
    verdict->must_refuse = true;
    bool cross = meet && a_leaves && b_leaves;
    verdict->may_cross |= cross;
    /* Without its slits a ring may fall into loops, and one of those alone may stray. */
    bool in_part = cross && (a->retraces || b->retraces);
    if (in_part || (first == 0 ? !cross : !b_leaves))
        verdict->may_stray |= 1u << second;
    if (first > 0 && (in_part || !a_leaves))
        verdict->may_stray |= 1u << first;
}

static outline_verdict verdict_of(const outline_survey *survey, int32_t ring_count)
{
    /* Edges that cross need not be refused where the cover is sound and they do so at a vertex. */
    outline_verdict verdict = {.may_cross = survey->edges_cross};
    for (int32_t i = 0; i < ring_count; i++) {
        if (survey->rings[i].highest - survey->rings[i].lowest > 1)
            verdict.must_refuse = verdict.may_cross = true;
        for (int32_t k = 0; k < i; k++)
            weigh_pair(&verdict, survey, k, i);
    }
    verdict.may_lack_area = survey->rings[0].meets == 0 || (!verdict.must_refuse && !survey->has_area);
    verdict.must_refuse |= verdict.may_lack_area;
    return verdict;
}

static bool is_near(loop_edge edge, graze_vec2 point)
{
    double dx = (double)edge.to.x - edge.from.x, dy = (double)edge.to.y - edge.from.y;
    double px = (double)point.x - edge.from.x, py = (double)point.y - edge.from.y;
    double along = dx == 0 && dy == 0 ? 0 : fmin(fmax((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
    double size = fabsf(edge.from.x) + fabsf(edge.from.y) + fabsf(edge.to.x) + fabsf(edge.to.y);
    return hypot(px - along * dx, py - along * dy) <= 4 * FLT_EPSILON * size + FLT_MIN;
}

static const char *judge_refusal(loops rings, const outline_answer *answer, outline_verdict verdict)
{
    if (answer->status == GRAZE_ERROR_ARGUMENT)
        return verdict.may_lack_area && answer->fault.index == -1 ? NULL : "refused wrongly for having no area";
    int32_t count, index = answer->fault.index, near = 0;
    loop_edge *edges = loops_edges(rings, &count);
    for (int32_t i = 0; i < count; i++)
        near += is_near(edges[i], answer->fault.point);
    bool is_placed = index >= 0 && index < count && near >= 2 && is_near(edges[index], answer->fault.point);
    bool strays = is_placed && verdict.may_stray >> edges[index].loop & 1;
    free(edges);

    if (!is_placed)
        return "the fault is not where its edge meets another";
    if (answer->status == GRAZE_ERROR_SELF_CROSSING)
        return verdict.may_cross ? NULL : "refused wrongly for crossing";
    if (answer->status == GRAZE_ERROR_STRAY_HOLE)
        return strays && same_spot(rings.points[index], answer->fault.point) ? NULL : "that hole does not stray";
    return "the status is none of the cutter's";
}

const char *outline_judge(loops rings, const outline_answer *answer)
{
    outline_survey survey = outline_survey_of(rings, answer->pieces);
    outline_verdict verdict = verdict_of(&survey, rings.count);
    if (answer->status != GRAZE_OK)
        return judge_refusal(rings, answer, verdict);
    if (verdict.must_refuse)
        return "accepted wrongly";
    if (answer->fault.index != -1)
        return "a fault is given without an error";
    if (!survey.pieces_match)
        return "the pieces cover the wrong points";
    if (!survey.areas_match)
        return "the pieces have the wrong area";
    return outline_judge_pieces(rings, answer);
}
