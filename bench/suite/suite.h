/* What the benchmarks share: how they are named and chosen, and how two things are timed side by side. */
#ifndef GRAZE_BENCH_SUITE_H
#define GRAZE_BENCH_SUITE_H

#include "options.h"
#include "shim.h"
#include "tool.h"

enum { MAX_ROUNDS = 99 };

typedef struct suite_options {
    scene_options chosen;
    int32_t rounds; /* of a benchmark that gives a ratio */
} suite_options;

/* The argument of every benchmark. Its options hold the count to use. */
typedef struct bench_case {
    scene_options options;
    scene_id scene;
    int32_t variant;
} bench_case;

typedef enum bench_pace {
    PACE_TIMED,  /* as many iterations as --benchmark_min_time takes */
    PACE_ROUNDS, /* --rounds iterations */
    PACE_ONCE
} bench_pace;

/* Benchmarks that differ only in scene and count, and are named name/scene/count. */
typedef struct family {
    const char *name;
    bench_function *run;
    uint32_t scenes;   /* unless others are chosen; 0 if it takes none */
    int32_t counts[5]; /* unless one is chosen, which counts only if it takes scenes */
    bench_pace pace;
    int32_t variant;
} family;

#define ONLY(scene) (1u << (scene))

void suite_add(const suite_options *suite, const family *families, int32_t count);

void add_frame_benchmarks(const suite_options *suite);
void add_game_benchmarks(const suite_options *suite);
void add_stage_benchmarks(const suite_options *suite);
void add_cost_benchmarks(const suite_options *suite);
void add_spike_benchmarks(const suite_options *suite);
void add_saving_benchmarks(const suite_options *suite);
void add_pair_benchmarks(const suite_options *suite);
void add_query_benchmarks(const suite_options *suite);
void add_outline_benchmarks(const suite_options *suite);
void add_character_benchmarks(const suite_options *suite);
void add_crowd_benchmarks(const suite_options *suite);
void add_update_cliffs(const suite_options *suite);
void add_query_cliffs(const suite_options *suite);

/* The case's scene in a world, after its warm frames. `def` may be NULL for that of the options. */
scene_world case_load(const bench_case *c, const graze_world_def *def);

/* If not, as in a build without threads, it skips the benchmark. */
bool can_create_world(bench_state *state, const graze_world_def *def);

/* Something to time again and again. */
typedef struct workload {
    double (*run)(void *context); /* returns the seconds that it took */
    void *context;
} workload;

workload plain_frames(scene_world *loaded);
/* The median of a short burst of runs. */
double workload_seconds(workload work);

/* Times the two in turn, once each iteration, and reports the time of `measured`. Returns the median of
 * measured over base, which holds even while the machine's speed drifts. */
double alternate(bench_state *state, workload base, workload measured);

#endif
