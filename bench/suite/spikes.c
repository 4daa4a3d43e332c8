/* The slowest of many frames, over their median. */
#include "suite.h"

#include <math.h>
#include <stdlib.h>

enum { SPIKE_FRAMES = 1000, SPIKE_RUNS = 5 };

typedef enum pace_of_bodies { ALL_MOVE, EVER_MORE_MOVE } pace_of_bodies;

/* Each body is held still until a frame of its own. The game sends every pose all the same. */
static void time_waking(scene_world *loaded, uint64_t random, double seconds[SPIKE_FRAMES])
{
    scene *s = &loaded->scene;
    scene_motion *motions = NEW_ARRAY(scene_motion, s->moving);
    int32_t *wakes = NEW_ARRAY(int32_t, s->moving);
    for (int32_t i = 0; i < s->moving; i++) {
        motions[i] = s->motions[i];
        wakes[i] = (int32_t)scene_random(&random, 0, SPIKE_FRAMES - 1);
        s->motions[i].velocity = (graze_vec2){0, 0};
        s->motions[i].spin = 0;
    }
    for (int32_t frame = 0; frame < SPIKE_FRAMES; frame++) {
        for (int32_t i = 0; i < s->moving; i++)
            if (wakes[i] == frame)
                s->motions[i] = motions[i];
        seconds[frame] = scene_world_frame(loaded);
    }
    free(motions);
    free(wakes);
}

static void time_frames(const bench_case *c, double seconds[SPIKE_FRAMES])
{
    scene_world loaded = case_load(c, NULL);
    if (c->variant == EVER_MORE_MOVE)
        time_waking(&loaded, ~c->options.seed, seconds);
    else
        for (int32_t frame = 0; frame < SPIKE_FRAMES; frame++)
            seconds[frame] = scene_world_frame(&loaded);
    scene_world_destroy(&loaded);
}

/* Each frame counts at its best of several runs, which leaves the engine's own spikes and takes out the machine's. */
static void slowest_frame(bench_state *state, const void *argument)
{
    double best[SPIKE_FRAMES], seconds[SPIKE_FRAMES];
    while (bench_next(state)) {
        time_frames(argument, best);
        for (int32_t run = 1; run < SPIKE_RUNS; run++) {
            time_frames(argument, seconds);
            for (int32_t frame = 0; frame < SPIKE_FRAMES; frame++)
                best[frame] = fmin(best[frame], seconds[frame]);
        }
        const double last = best[SPIKE_FRAMES - 1];
        const double median = tool_median(best, SPIKE_FRAMES), slowest = best[SPIKE_FRAMES - 1];
        bench_took(state, slowest);
        bench_counter(state, "ratio", slowest / median);
        bench_counter(state, "over_last", slowest / last);
    }
}

void add_spike_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"cost/slowest_frame", slowest_frame, ONLY(SCENE_MIXED) | ONLY(SCENE_PILE), {10000}, PACE_ONCE, ALL_MOVE},
        {"cost/slowest_while_waking", slowest_frame, ONLY(SCENE_MIXED), {10000}, PACE_ONCE, EVER_MORE_MOVE},
    };
    suite_add(suite, families, COUNT_OF(families));
}
