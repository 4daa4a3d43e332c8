/* Cutting an outline, or a mask of pixels, into convex pieces. */
#include "suite.h"

#include <math.h>
#include <stdlib.h>

typedef enum outline_kind { COAST, STAR } outline_kind;

typedef struct outline {
    graze_vec2 *points;
    int32_t count, pieces;
} outline;

/* About half of the corners are reflex. A coast is rough at the scale of its edges; a star's edges are long,
 * so a line across it meets a good share of them. */
static outline make_outline(outline_kind kind, int32_t count, uint64_t random)
{
    outline ring = {NEW_ARRAY(graze_vec2, count), count, 0};
    double step = 2 * acos(-1) / count;
    for (int32_t i = 0; i < count; i++) {
        double angle = step * i, noise = scene_random(&random, -1, 1);
        double reach = kind == STAR ? 1 + 0.4 * noise : 1 + 0.3 * sin(7 * angle) + 4 * step * noise;
        ring.points[i] = (graze_vec2){(float)(1000 * reach * cos(angle)), (float)(1000 * reach * sin(angle))};
    }
    return ring;
}

static double run_cut(void *context)
{
    outline *ring = context;
    graze_compound *compound;
    double start = tool_seconds();
    MUST(graze_compound_from_outline(ring->points, &ring->count, 1, NULL, &compound, NULL));
    double seconds = tool_seconds() - start;
    ring->pieces = graze_compound_piece_count(compound);
    graze_compound_release(compound);
    return seconds;
}

/* The ratio is to an outline with a tenth of the points, cut before and after. */
static void cut(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    outline ring = make_outline((outline_kind)c->variant, c->options.count, c->options.seed);
    outline tenth = make_outline((outline_kind)c->variant, c->options.count / 10, c->options.seed);
    double total = 0, total_of_tenth = 0;
    while (bench_next(state)) {
        double before = run_cut(&tenth), seconds = run_cut(&ring), after = run_cut(&tenth);
        bench_took(state, seconds);
        total += seconds;
        total_of_tenth += (before + after) / 2;
    }
    bench_rate(state, "points", ring.count);
    bench_counter(state, "pieces", ring.pieces);
    bench_counter(state, "ratio", total / total_of_tenth);
    free(ring.points);
    free(tenth.points);
}

typedef enum mask_kind { CAVES, SPIRAL, NOISE } mask_kind;

static bool is_solid(mask_kind kind, double x, double y, int32_t side, uint64_t *random)
{
    if (kind == NOISE)
        return scene_random(random, 0, 1) < 0.6f;
    if (kind == SPIRAL) {
        double dx = x - side / 2.0, dy = y - side / 2.0;
        return fmod(hypot(dx, dy) + 6 + 3 * atan2(dy, dx) / acos(-1), 6) < 3;
    }
    bool is_cave = sin(x * 0.011 + 2 * sin(y * 0.007)) * sin(y * 0.013 + 2 * sin(x * 0.005)) > 0.6;
    return !is_cave && y < 0.75 * side + 100 * sin(x * 0.004) + 40 * sin(x * 0.031);
}

/* A square mask at a tolerance of 1. The count is its side. */
static void trace(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    int32_t side = c->options.count, pieces = 0;
    uint64_t random = c->options.seed;
    uint8_t *pixels = NEW_ARRAY(uint8_t, side * side);
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            pixels[y * side + x] = is_solid((mask_kind)c->variant, x, y, side, &random);

    graze_mask mask = {.pixels = pixels, .width = side, .height = side};
    while (bench_next(state)) {
        graze_compound *compound;
        double start = tool_seconds();
        MUST(graze_compound_from_mask(&mask, 1, NULL, &compound));
        bench_took(state, tool_seconds() - start);
        pieces = graze_compound_piece_count(compound);
        graze_compound_release(compound);
    }
    bench_rate(state, "pixels", side * side);
    bench_counter(state, "pieces", pieces);
    free(pixels);
}

void add_outline_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"outline/coast", cut, .counts = {10000, 100000, 1000000}, .variant = COAST},
        {"outline/star", cut, .counts = {10000, 100000, 1000000}, .variant = STAR},
        {"mask/caves", trace, .counts = {1024, 4096}, .variant = CAVES},
        {"mask/spiral", trace, .counts = {512, 2048}, .variant = SPIRAL},
        {"mask/noise", trace, .counts = {256, 1024}, .variant = NOISE},
    };
    suite_add(suite, families, COUNT_OF(families));
}
