/* What saving and loading a world cost, as ratios to the work that they stand beside. */
#include "suite.h"

#include <stdlib.h>

typedef struct saving {
    scene_world live;
    graze_world_def def;
    uint8_t *bytes;
    size_t capacity, size;
} saving;

/* With events, as a game has them. */
static saving start_saving(const bench_case *c)
{
    saving s = {.def = options_world(&c->options)};
    s.def.track_events = true;
    s.live = case_load(c, &s.def);
    MUST(graze_world_save(s.live.world, NULL, 0, &s.size));
    s.capacity = 2 * s.size;
    s.bytes = NEW_ARRAY(uint8_t, s.capacity);
    MUST(graze_world_save(s.live.world, s.bytes, s.capacity, &s.size));
    return s;
}

static void end_saving(bench_state *state, saving *s)
{
    bench_counter(state, "bytes_a_body", (double)s->size / s->live.scene.count);
    scene_world_destroy(&s->live);
    free(s->bytes);
}

/* Both calls, as a game makes them that does not know the size. */
static double run_world_save(void *context)
{
    saving *s = context;
    scene_world_frame(&s->live);
    double start = tool_seconds();
    MUST(graze_world_save(s->live.world, NULL, 0, &s->size));
    MUST(graze_world_save(s->live.world, s->bytes, s->capacity, &s->size));
    return tool_seconds() - start;
}

static double run_world_load(void *context)
{
    const saving *s = context;
    graze_world *world;
    double start = tool_seconds();
    MUST(graze_world_create(&s->def, &world));
    MUST(graze_world_load(world, s->bytes, s->size));
    double seconds = tool_seconds() - start;
    graze_world_destroy(world);
    return seconds;
}

static double run_create_and_update(void *context)
{
    const saving *s = context;
    double start = tool_seconds();
    scene_world made = scene_world_create(s->live.scene, &s->def);
    MUST(graze_world_update(made.world));
    double seconds = tool_seconds() - start;
    graze_world_destroy(made.world);
    free(made.bodies);
    return seconds;
}

static void save(bench_state *state, const void *argument)
{
    saving s = start_saving(argument);
    bench_counter(state, "ratio", alternate(state, plain_frames(&s.live), (workload){run_world_save, &s}));
    end_saving(state, &s);
}

static void load(bench_state *state, const void *argument)
{
    saving s = start_saving(argument);
    bench_counter(state, "ratio",
                  alternate(state, (workload){run_create_and_update, &s}, (workload){run_world_load, &s}));
    end_saving(state, &s);
}

void add_saving_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"cost/save", save, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
        {"cost/load", load, ONLY(SCENE_MIXED), {10000}, .pace = PACE_ROUNDS},
    };
    suite_add(suite, families, COUNT_OF(families));
}
