/* The games, each timed on its own job. */
#include "game_world.h"
#include "suite.h"

#include <stdio.h>

/* A run has a fixed length, so that its check can be compared with those of graze-compare. */
static void play(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    game_id id = (game_id)c->variant;
    if (c->options.count > game_max_size(id)) {
        bench_skip(state, "this game's level cannot be so large");
        return;
    }
    game g = game_create(id, c->options.count, c->options.seed);
    graze_world_def def = options_world(&c->options);
    game_world loaded = game_world_create(&g, &def);
    for (int32_t i = 0; i < game_warm_frames(id); i++) {
        game_advance(&g);
        game_world_frame(&loaded);
    }

    double frames[SCENE_TIMED_FRAMES];
    int32_t count = 0;
    while (bench_next(state)) {
        game_advance(&g);
        frames[count] = game_world_frame(&loaded);
        bench_took(state, frames[count++]);
    }
    bench_counter(state, "median_us", 1e6 * tool_median(frames, count));
    bench_counter(state, "check", (double)game_world_check(&loaded));
    bench_counter(state, "exact_fallbacks", (double)graze_world_counters(loaded.world).exact_fallbacks);
    game_world_destroy(&loaded);
    game_destroy(&g);
}

void add_game_benchmarks(const suite_options *suite)
{
    bench_case c = {.options = suite->chosen};
    if (!c.options.count)
        c.options.count = USUAL_BODY_COUNT;
    for (game_id id = 0; id < GAME_COUNT; id++) {
        if (!set_has(suite->chosen.games ? suite->chosen.games : ALL_GAMES, id))
            continue;
        char name[96];
        snprintf(name, sizeof name, "game/%s/%d", game_name(id), c.options.count);
        c.variant = (int32_t)id;
        bench_register(name, play, &c, sizeof c, SCENE_TIMED_FRAMES);
    }
}
