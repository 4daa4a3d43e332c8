/* Coordinates here are small multiples of 1/8, so products of them are exact in double. */
#include "support/outline_mask_judge.h"

#include "outline/outline.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES_A_PIXEL = 4 };
#define DISTANCE_ROUNDING 1e-9

typedef struct edge_list {
    loop_edge *items;
    int32_t count;
} edge_list;

static edge_list list_edges(loops shape)
{
    edge_list list;
    list.items = loops_edges(shape, &list.count);
    return list;
}

static bool is_solid(const graze_mask *mask, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < mask->width && y < mask->height && mask->pixels[y * mask->width + x] > 0;
}

static double turn_of(loop_edge edge, double x, double y)
{
    return ((double)edge.to.x - edge.from.x) * (y - edge.from.y) -
           ((double)edge.to.y - edge.from.y) * (x - edge.from.x);
}

/* What an edge adds to the winding number of a point. One on the edge counts as lying a hair to the right. */
static int32_t winding_of(loop_edge edge, double x, double y)
{
    if (edge.from.y <= y && y < edge.to.y)
        return turn_of(edge, x, y) > 0;
    return edge.to.y <= y && y < edge.from.y && turn_of(edge, x, y) < 0 ? -1 : 0;
}

static int32_t winding_at(edge_list edges, double x, double y)
{
    int32_t winding = 0;
    for (int32_t i = 0; i < edges.count; i++)
        winding += winding_of(edges.items[i], x, y);
    return winding;
}

/* The sides between solid and empty pixels, with the solid on their left. */
static edge_list pixel_sides(const graze_mask *mask)
{
    edge_list sides = {calloc(4 * (size_t)mask->width * (size_t)mask->height + 1, sizeof(loop_edge)), 0};
    for (int32_t i = 0; i < mask->width * mask->height; i++) {
        int32_t x = i % mask->width, y = i / mask->width;
        float left = (float)x, low = (float)y;
        const graze_vec2 corners[] = {{left, low}, {left + 1, low}, {left + 1, low + 1}, {left, low + 1}};
        const bool beyond[] = {is_solid(mask, x, y - 1), is_solid(mask, x + 1, y), is_solid(mask, x, y + 1),
                               is_solid(mask, x - 1, y)};
        for (int side = 0; side < 4; side++)
            if (is_solid(mask, x, y) && !beyond[side])
                sides.items[sides.count++] = (loop_edge){.from = corners[side], .to = corners[(side + 1) % 4]};
    }
    return sides;
}

static double distance_to(loop_edge edge, double x, double y)
{
    double dx = (double)edge.to.x - edge.from.x, dy = (double)edge.to.y - edge.from.y;
    double share = fmin(fmax(((x - edge.from.x) * dx + (y - edge.from.y) * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(edge.from.x + share * dx - x, edge.from.y + share * dy - y);
}

/* Whether samples all along `edges` lie within the tolerance of `others`. */
static bool stays_near(edge_list edges, edge_list others, double tolerance)
{
    int32_t near = 0;
    for (const loop_edge *edge = edges.items; edge < edges.items + edges.count; edge++) {
        double dx = (double)edge->to.x - edge->from.x, dy = (double)edge->to.y - edge->from.y;
        int32_t steps = SAMPLES_A_PIXEL * (int32_t)(fabs(dx) + fabs(dy));
        for (int32_t i = 0; i < steps; i++) {
            double x = edge->from.x + dx * i / steps, y = edge->from.y + dy * i / steps;
            for (int32_t tried = 1; distance_to(others.items[near], x, y) > tolerance + DISTANCE_ROUNDING; tried++) {
                if (tried == others.count)
                    return false;
                near = (near + 1) % others.count;
            }
        }
    }
    return true;
}

static bool runs_through(loop_edge edge, graze_vec2 point)
{
    return turn_of(edge, point.x, point.y) == 0 && edge_passes(edge, point);
}

static bool straddles(loop_edge edge, loop_edge line)
{
    return turn_of(line, edge.from.x, edge.from.y) * turn_of(line, edge.to.x, edge.to.y) < 0;
}

static int32_t count_vertices_at(edge_list edges, graze_vec2 point)
{
    int32_t count = 0;
    for (int32_t i = 0; i < edges.count; i++)
        count += same_spot(edges.items[i].from, point);
    return count;
}

static const char *judge_meetings(const graze_mask *mask, edge_list edges)
{
    for (const loop_edge *a = edges.items; a < edges.items + edges.count; a++) {
        for (const loop_edge *b = edges.items; b < edges.items + edges.count; b++) {
            if (straddles(*a, *b) && straddles(*b, *a))
                return "two edges cross";
            if (runs_through(*a, b->from) || (same_spot(a->from, b->to) && same_spot(a->to, b->from)))
                return "an edge runs through a vertex or along another edge";
        }
    }
    for (int32_t y = 0; y <= mask->height; y++) {
        for (int32_t x = 0; x <= mask->width; x++) {
            bool here = is_solid(mask, x, y), beside = is_solid(mask, x - 1, y);
            bool touch = here != beside && here == is_solid(mask, x - 1, y - 1) && beside == is_solid(mask, x, y - 1);
            int32_t count = count_vertices_at(edges, (graze_vec2){(float)x, (float)y});
            if (touch ? count != 2 : count > 1)
                return "the contours do not touch just where pixels do";
            int solids = here + beside + is_solid(mask, x - 1, y - 1) + is_solid(mask, x, y - 1);
            if ((x == 0 || y == 0 || x == mask->width || y == mask->height) && solids == 1 && count == 0)
                return "a corner on the border is lost";
        }
    }
    return NULL;
}

/* Whether the points of the ring from `first` on come, in that order, on one way round from `start`. */
static bool is_thinned_from(edge_list ring, int32_t first, edge_list traced, int32_t start)
{
    int32_t wanted = first, at = start;
    do {
        if (same_spot(ring.items[wanted].from, traced.items[at].from)) {
            wanted = ring.items[wanted].next;
            if (wanted == first)
                return true;
        }
        at = traced.items[at].next;
    } while (at != start);
    return false;
}

/* Renumbers each ring as the traced ring that it is what is left of. */
static bool match_rings(edge_list edges, loops simplified, edge_list traced)
{
    bool *is_taken = calloc((size_t)simplified.count, sizeof *is_taken), matched = true;
    for (int32_t ring = 0, first = 0; ring < simplified.count && matched; first += simplified.sizes[ring++]) {
        matched = false;
        for (int32_t i = 0; i < traced.count && !matched; i++) {
            int32_t loop = traced.items[i].loop;
            matched = !is_taken[loop] && same_spot(traced.items[i].from, edges.items[first].from) &&
                      is_thinned_from(edges, first, traced, i);
            is_taken[loop] |= matched;
            for (int32_t k = 0; k < simplified.sizes[ring] && matched; k++)
                edges.items[first + k].loop = loop;
        }
    }
    free(is_taken);
    return matched;
}

/* Item a * count + b: the winding number of ring b about ring a, or for a == b the way that it turns. */
static int32_t *nesting_of(edge_list edges, int32_t count)
{
    int32_t *nesting = calloc((size_t)count * (size_t)count, sizeof *nesting);
    for (const loop_edge *a = edges.items; a < edges.items + edges.count; a++) {
        if (a > edges.items && a[-1].loop == a->loop)
            continue;
        double x = (a->from.x + a->to.x) / 2.0, y = (a->from.y + a->to.y) / 2.0, area = 0;
        for (const loop_edge *b = edges.items; b < edges.items + edges.count; b++) {
            nesting[a->loop * count + b->loop] += winding_of(*b, x, y);
            area += b->loop == a->loop ? turn_of(*b, 0, 0) : 0;
        }
        nesting[a->loop * count + a->loop] = (area > 0) - (area < 0);
    }
    return nesting;
}

static const char *judge_nesting(edge_list edges, loops simplified, loops traced)
{
    edge_list traced_edges = list_edges(traced);
    const char *wrong = NULL;
    if (simplified.count != traced.count || !match_rings(edges, simplified, traced_edges)) {
        wrong = "the rings are not what is left of the traced ones";
    } else {
        int32_t *before = nesting_of(traced_edges, traced.count), *after = nesting_of(edges, traced.count);
        for (int32_t i = 0; i < traced.count * traced.count; i++)
            if (before[i] != after[i])
                wrong = "a ring has turned over, or moved into or out of another";
        free(before);
        free(after);
    }
    free(traced_edges.items);
    return wrong;
}

const char *mask_judge_contours(const graze_mask *mask, float tolerance, loops traced, loops simplified)
{
    for (int32_t i = 0; i < simplified.count; i++)
        if (simplified.sizes[i] < 4)
            return "a ring has fewer than 4 points";
    edge_list edges = list_edges(simplified), sides = pixel_sides(mask);
    const char *wrong = judge_meetings(mask, edges);
    if (!wrong && !(stays_near(edges, sides, tolerance) && stays_near(sides, edges, tolerance)))
        wrong = "the outline strays past the tolerance";
    for (int32_t i = 0; i < mask->width * mask->height && !wrong && tolerance == 0; i++) {
        int32_t x = i % mask->width, y = i / mask->width;
        if (winding_at(edges, x + 0.5, y + 0.5) != is_solid(mask, x, y))
            wrong = "the contours do not hold just the solid pixels";
    }
    if (!wrong)
        wrong = judge_nesting(edges, simplified, traced);
    free(edges.items);
    free(sides.items);
    return wrong;
}

static double area_of(edge_list edges)
{
    double area = 0;
    for (int32_t i = 0; i < edges.count; i++)
        area += turn_of(edges.items[i], 0, 0) / 2;
    return area;
}

static const char *judge_cover(const graze_mask *mask, loops rings, loops pieces)
{
    edge_list ring_edges = list_edges(rings), piece_edges = list_edges(pieces);
    const char *wrong = area_of(ring_edges) == area_of(piece_edges) ? NULL : "the pieces have the wrong area";
    for (int32_t i = 0; i < mask->width * mask->height && !wrong; i++) {
        int32_t x = i % mask->width, y = i / mask->width;
        if (winding_at(piece_edges, x + 0.375, y + 0.25) != winding_at(ring_edges, x + 0.375, y + 0.25))
            wrong = "the pieces do not cover what the contours hold";
    }
    free(ring_edges.items);
    free(piece_edges.items);
    return wrong;
}

static const char *judge_cut(const graze_mask *mask, float tolerance, loops rings)
{
    memory heap;
    outline_pieces cut;
    if (graze_memory_init(&heap, NULL) != GRAZE_OK || graze_outline_cut_mask(mask, tolerance, &heap, &cut) != GRAZE_OK)
        return "the mask is not cut";
    outline_answer answer = {0};
    outline_answer_fill(&answer, &cut);
    outline_pieces_release(&cut, &heap);
    const char *wrong = heap.bytes > 0 ? "memory leaks" : judge_cover(mask, rings, answer.pieces);
    if (!wrong)
        wrong = outline_judge_pieces(rings, &answer);
    outline_answer_release(&answer);
    return wrong;
}

const char *mask_judge(const graze_mask *mask, float tolerance)
{
    graze_status due = GRAZE_ERROR_EMPTY_MASK;
    for (int32_t i = 0; i < mask->width * mask->height; i++)
        due = mask->pixels[i] > 0 ? GRAZE_OK : due;
    graze_contours *traced = NULL, *simplified = NULL;
    const char *wrong = NULL;
    if (graze_contours_from_mask(mask, 0, NULL, &traced) != due ||
        graze_contours_from_mask(mask, tolerance, NULL, &simplified) != due)
        wrong = "the status is wrong";
    if (!wrong && due == GRAZE_OK)
        wrong = mask_judge_contours(mask, tolerance, contours_loops(traced), contours_loops(simplified));
    if (!wrong && due == GRAZE_OK)
        wrong = judge_cut(mask, tolerance, contours_loops(simplified));
    graze_contours_release(traced);
    graze_contours_release(simplified);
    return wrong;
}
