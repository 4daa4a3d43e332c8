/* Registers families of benchmarks, and times workloads in turn. */
#include "suite.h"

#include <stdio.h>

#define BURST_SECONDS 0.02
enum { MIN_BURST = 3, MAX_BURST = 1000 };

static void add_counts(const suite_options *suite, const family *f, scene_id id)
{
    const int32_t iterations[] = {[PACE_TIMED] = 0, [PACE_ROUNDS] = suite->rounds, [PACE_ONCE] = 1};
    bool is_chosen = f->scenes && suite->chosen.count;
    for (int32_t i = 0; i < (is_chosen ? 1 : COUNT_OF(f->counts)) && f->counts[i]; i++) {
        bench_case c = {suite->chosen, id, f->variant};
        if (!is_chosen)
            c.options.count = f->counts[i];
        char name[96];
        snprintf(name, sizeof name, "%s%s%s/%d", f->name, f->scenes ? "/" : "", f->scenes ? scene_name(id) : "",
                 c.options.count);
        bench_register(name, f->run, &c, sizeof c, iterations[f->pace]);
    }
}

void suite_add(const suite_options *suite, const family *families, int32_t count)
{
    for (const family *f = families; f < families + count; f++) {
        if (!f->scenes) {
            add_counts(suite, f, SCENE_MIXED);
            continue;
        }
        for (scene_id id = 0; id < SCENE_COUNT; id++)
            if (set_has(suite->chosen.scenes ? suite->chosen.scenes : f->scenes, id))
                add_counts(suite, f, id);
    }
}

scene_world case_load(const bench_case *c, const graze_world_def *def)
{
    graze_world_def usual = options_world(&c->options);
    scene_world loaded =
        scene_world_create(scene_create(c->scene, c->options.count, c->options.seed), def ? def : &usual);
    for (int32_t i = 0; i < SCENE_WARM_FRAMES; i++)
        scene_world_frame(&loaded);
    return loaded;
}

bool can_create_world(bench_state *state, const graze_world_def *def)
{
    graze_world *trial = NULL;
    if (graze_world_create(def, &trial) != GRAZE_OK)
        bench_skip(state, "this build cannot start threads");
    const bool is_made = trial != NULL;
    graze_world_destroy(trial);
    return is_made;
}

static double run_plain_frame(void *loaded)
{
    return scene_world_frame(loaded);
}

workload plain_frames(scene_world *loaded)
{
    return (workload){run_plain_frame, loaded};
}

/* The first run finds the caches full of something else; the median drops it. */
double workload_seconds(workload work)
{
    double runs[MAX_BURST], end = tool_seconds() + BURST_SECONDS;
    int32_t count = 0;
    while (count < MIN_BURST || (count < MAX_BURST && tool_seconds() < end))
        runs[count++] = work.run(work.context);
    return tool_median(runs, count);
}

double alternate(bench_state *state, workload base, workload measured)
{
    double ratios[MAX_ROUNDS];
    int32_t rounds = 0;
    while (bench_next(state)) {
        double base_seconds = workload_seconds(base), seconds = workload_seconds(measured);
        ratios[rounds++] = seconds / base_seconds;
        bench_took(state, seconds);
    }
    return tool_median(ratios, rounds);
}
