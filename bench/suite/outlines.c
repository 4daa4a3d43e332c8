/* Cutting an outline into convex pieces. */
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

void add_outline_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"outline/coast", cut, .counts = {10000, 100000, 1000000}, .variant = COAST},
        {"outline/star", cut, .counts = {10000, 100000, 1000000}, .variant = STAR},
    };
    suite_add(suite, families, COUNT_OF(families));
}
