/* Turns, crossings, areas and point-in-polygon tests in rationals. */
#include "support/outline_exact.h"

#include <stdlib.h>

int32_t loops_point_count(loops shape)
{
    int32_t count = 0;
    for (int32_t loop = 0; loop < shape.count; loop++)
        count += shape.sizes[loop];
    return count;
}

loop_edge *loops_edges(loops shape, int32_t *count)
{
    *count = loops_point_count(shape);
    loop_edge *edges = calloc((size_t)*count + 1, sizeof *edges);
    for (int32_t loop = 0, first = 0; loop < shape.count; first += shape.sizes[loop++]) {
        for (int32_t i = 0, size = shape.sizes[loop]; i < size; i++) {
            int32_t next = first + (i + 1) % size, previous = first + (i + size - 1) % size;
            edges[first + i] = (loop_edge){shape.points[first + i], shape.points[next], loop, previous, next};
        }
    }
    return edges;
}

/* Twice the triangle's signed area, good until the next call. Keeping the numbers saves most of the time. */
static mpq_srcptr twice_area(graze_vec2 a, graze_vec2 b, graze_vec2 c)
{
    static mpq_t sum, term;
    static bool ready;
    if (!ready)
        mpq_inits(sum, term, NULL);
    ready = true;

    /* The product of two floats is exact in double. */
    const double products[6] = {(double)a.x * b.y,  -(double)a.y * b.x, (double)b.x * c.y,
                                -(double)b.y * c.x, (double)c.x * a.y,  -(double)c.y * a.x};
    mpq_set_ui(sum, 0, 1);
    for (int i = 0; i < 6; i++) {
        mpq_set_d(term, products[i]);
        mpq_add(sum, sum, term);
    }
    return sum;
}

int rational_turn(graze_vec2 a, graze_vec2 b, graze_vec2 c)
{
    mpq_srcptr area = twice_area(a, b, c);
    return mpq_sgn(area);
}

void loops_add_area(mpq_t sum, loops shape)
{
    int32_t count;
    loop_edge *edges = loops_edges(shape, &count);
    mpq_mul_2exp(sum, sum, 1);
    for (int32_t i = 0; i < count; i++)
        mpq_add(sum, sum, twice_area((graze_vec2){0, 0}, edges[i].from, edges[i].to));
    mpq_div_2exp(sum, sum, 1);
    free(edges);
}

static bool ranges_meet(float a, float b, float c, float d)
{
    return !(a < c && a < d && b < c && b < d) && !(a > c && a > d && b > c && b > d);
}

static bool boxes_meet(graze_vec2 a, graze_vec2 b, graze_vec2 c, graze_vec2 d)
{
    return ranges_meet(a.x, b.x, c.x, d.x) && ranges_meet(a.y, b.y, c.y, d.y);
}

bool edge_passes(loop_edge edge, graze_vec2 point)
{
    return boxes_meet(edge.from, edge.to, point, point) && !same_spot(edge.from, point) && !same_spot(edge.to, point) &&
           rational_turn(edge.from, edge.to, point) == 0;
}

int32_t loops_holding(loops shape, graze_vec2 point)
{
    int32_t holding = 0;
    for (int32_t loop = 0, first = 0; loop < shape.count; first += shape.sizes[loop++]) {
        bool inside = false;
        for (int32_t i = 0, size = shape.sizes[loop]; i < size; i++) {
            loop_edge edge = {.from = shape.points[first + i], .to = shape.points[first + (i + 1) % size]};
            if (same_spot(edge.from, point) || edge_passes(edge, point))
                return -1;
            bool rises = edge.to.y > point.y;
            if (rises != (edge.from.y > point.y) && rises == (rational_turn(edge.from, edge.to, point) > 0))
                inside = !inside;
        }
        holding += inside;
    }
    return holding;
}

/* from + (to - from) * fraction */
static void interpolate(mpq_t result, float from, float to, const mpq_t fraction)
{
    mpq_t start;
    mpq_init(start);
    mpq_set_d(start, from);
    mpq_set_d(result, to);
    mpq_sub(result, result, start);
    mpq_mul(result, result, fraction);
    mpq_add(result, result, start);
    mpq_clear(start);
}

bool edges_cross(loop_edge a, loop_edge b, mpq_t x, mpq_t y)
{
    if (!boxes_meet(a.from, a.to, b.from, b.to) || same_spot(a.from, b.from) || same_spot(a.from, b.to) ||
        same_spot(a.to, b.from) || same_spot(a.to, b.to))
        return false;
    if (rational_turn(a.from, a.to, b.from) * rational_turn(a.from, a.to, b.to) >= 0 ||
        rational_turn(b.from, b.to, a.from) * rational_turn(b.from, b.to, a.to) >= 0)
        return false;

    mpq_t fraction, whole;
    mpq_inits(fraction, whole, NULL);
    mpq_set(fraction, twice_area(b.from, b.to, a.from));
    mpq_sub(whole, fraction, twice_area(b.from, b.to, a.to));
    mpq_div(fraction, fraction, whole);
    interpolate(x, a.from.x, a.to.x, fraction);
    interpolate(y, a.from.y, a.to.y, fraction);
    mpq_clears(fraction, whole, NULL);
    return true;
}
