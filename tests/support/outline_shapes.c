/* Outlines for the cutter's tests. */
#include "support/outline_shapes.h"

#include <math.h>
#include <stdlib.h>

#define FULL_TURN 6.283185307179586

/* Makes room for one more item, by doubling at each power of two. */
static void *with_room(void *items, int32_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    void *grown = realloc(items, (2 * (size_t)count + 1) * item_size);
    if (!grown)
        abort();
    return grown;
}

void sketch_ring(sketch *outline)
{
    outline->sizes = with_room(outline->sizes, outline->ring_count, sizeof *outline->sizes);
    outline->sizes[outline->ring_count++] = 0;
}

void sketch_point(sketch *outline, double x, double y)
{
    if (outline->ring_count == 0)
        sketch_ring(outline);
    outline->points = with_room(outline->points, outline->point_count, sizeof *outline->points);
    outline->points[outline->point_count++] = xy((float)x, (float)y);
    outline->sizes[outline->ring_count - 1]++;
}

void sketch_map(sketch *outline, const double m[4])
{
    for (int32_t i = 0; i < outline->point_count; i++) {
        graze_vec2 p = outline->points[i];
        outline->points[i] = xy((float)(m[0] * p.x + m[1] * p.y), (float)(m[2] * p.x + m[3] * p.y));
    }
}

void sketch_release(sketch *outline)
{
    free(outline->points);
    free(outline->sizes);
    *outline = (sketch){0};
}

sketch sketch_text(const char *text)
{
    sketch outline = {0};
    sketch_ring(&outline);
    while (*text) {
        if (*text == ' ' || *text == '|') {
            if (*text++ == '|')
                sketch_ring(&outline);
            continue;
        }
        char *end;
        float x = strtof(text, &end);
        assert_int_equal(*end, ',');
        sketch_point(&outline, x, strtof(end + 1, &end));
        text = end;
    }
    return outline;
}

static void sketch_box(sketch *outline, double x0, double y0, double x1, double y1)
{
    sketch_ring(outline);
    sketch_point(outline, x0, y0);
    sketch_point(outline, x1, y0);
    sketch_point(outline, x1, y1);
    sketch_point(outline, x0, y1);
}

sketch sketch_comb(int32_t count)
{
    sketch outline = {0};
    int32_t teeth = count / 4;
    rng random = {1};
    for (int32_t i = 0; i < teeth; i++) {
        int32_t length = 2 + rng_below(&random, teeth);
        sketch_point(&outline, i > 0, 2 * i);
        sketch_point(&outline, length, 2 * i);
        sketch_point(&outline, length, 2 * i + 1);
        sketch_point(&outline, i + 1 < teeth, 2 * i + 1);
    }
    return outline;
}

sketch sketch_spiral(int32_t count)
{
    static const int corners[4][2] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    sketch outline = {0};
    for (int32_t i = 0; i < count / 2 * 2; i++) {
        bool outward = i < count / 2;
        int32_t step = outward ? i : count / 2 * 2 - 1 - i, radius = step + (outward ? 4 : 2);
        sketch_point(&outline, corners[step % 4][0] * radius, corners[step % 4][1] * radius);
    }
    return outline;
}

sketch sketch_sieve(int32_t count)
{
    sketch outline = {0};
    int32_t side = (int32_t)sqrt(count / 4.0);
    sketch_box(&outline, 0, 0, 2 * side + 1, 2 * side + 1);
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++)
            sketch_box(&outline, 2 * column + 2, 2 * row + 1, 2 * column + 1, 2 * row + 2);
    return outline;
}

sketch sketch_checks(int32_t count)
{
    sketch outline = {0};
    int32_t side = (int32_t)sqrt(count / 2.0);
    sketch_box(&outline, 0, 0, side, side);
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = row % 2; column < side; column += 2)
            sketch_box(&outline, column + 1, row, column, row + 1);
    return outline;
}

sketch sketch_burst(int32_t count)
{
    sketch outline = {0};
    rng random = {2};
    for (int32_t i = 0; i < count; i++) {
        double angle = FULL_TURN * i / count, radius = rng_between(&random, 1, 1000);
        sketch_point(&outline, radius * cos(angle), radius * sin(angle));
    }
    return outline;
}

sketch sketch_fan(int32_t count)
{
    sketch outline = {0};
    sketch_box(&outline, -1, -1, count + 1, count + 1);
    for (int32_t i = 0; i < count / 3; i++) {
        sketch_ring(&outline);
        sketch_point(&outline, 0, 0);
        sketch_point(&outline, count, 2 * i + 1);
        sketch_point(&outline, count, 2 * i);
    }
    return outline;
}

static void sketch_lattice_point(sketch *outline, rng *random, int32_t side)
{
    int32_t x = rng_below(random, side), y = rng_below(random, side);
    sketch_point(outline, x, y);
}

sketch sketch_scribble(rng *random, int32_t side)
{
    sketch outline = {0};
    if (rng_below(random, 2))
        sketch_box(&outline, 0, 0, side - 1, side - 1);
    for (int32_t rings = 1 + rng_below(random, 2); rings > 0; rings--) {
        sketch_ring(&outline);
        for (int32_t size = 3 + rng_below(random, rng_below(random, 2) ? 2 : 6); size > 0; size--)
            sketch_lattice_point(&outline, random, side);
    }
    return outline;
}

/* A lattice point within two steps of `center`. */
static void sketch_point_near(sketch *outline, rng *random, int32_t side, graze_vec2 center)
{
    int32_t x = (int32_t)center.x + rng_below(random, 5) - 2, y = (int32_t)center.y + rng_below(random, 5) - 2;
    sketch_point(outline, fmin(fmax(x, 0), side - 1), fmin(fmax(y, 0), side - 1));
}

sketch sketch_mutant(const sketch *parent, rng *random, int32_t side)
{
    enum { MOVE, INSERT, SPIKE, LOOP, HOLE, CHANGES };
    int32_t change = rng_below(random, CHANGES), chosen = rng_below(random, parent->point_count);
    sketch outline = {0};
    for (int32_t ring = 0, i = 0; ring < parent->ring_count; ring++) {
        sketch_ring(&outline);
        for (int32_t end = i + parent->sizes[ring]; i < end; i++) {
            graze_vec2 point = parent->points[i];
            if (i != chosen || change != MOVE)
                sketch_point(&outline, point.x, point.y);
            if (i != chosen || change == HOLE)
                continue;
            for (int32_t added = change == LOOP ? 2 : 1; added > 0; added--)
                sketch_point_near(&outline, random, side, point);
            if (change == SPIKE || change == LOOP)
                sketch_point(&outline, point.x, point.y);
        }
    }
    if (change == HOLE) {
        sketch_ring(&outline);
        sketch_lattice_point(&outline, random, side);
        for (int32_t added = 2 + rng_below(random, 2); added > 0; added--)
            sketch_point_near(&outline, random, side, outline.points[outline.point_count - 1]);
    }
    return outline;
}
