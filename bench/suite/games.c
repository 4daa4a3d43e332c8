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

static double run_game_frame(void *context)
{
    game_world *loaded = context;
    game_advance(loaded->game);
    return game_world_frame(loaded);
}

/* The second game's time over the first's. It destroys both. */
static void compare_games(bench_state *state, game games[2], const graze_world_def defs[2])
{
    game_world loaded[2];
    for (int32_t i = 0; i < 2; i++) {
        loaded[i] = game_world_create(&games[i], &defs[i]);
        for (int32_t frame = 0; frame < game_warm_frames(games[i].id); frame++)
            run_game_frame(&loaded[i]);
    }
    bench_counter(state, "ratio",
                  alternate(state, (workload){run_game_frame, &loaded[0]}, (workload){run_game_frame, &loaded[1]}));
    for (int32_t i = 0; i < 2; i++) {
        game_world_destroy(&loaded[i]);
        game_destroy(&games[i]);
    }
}

/* `dungeon` with each kind of tile a compound of two pieces, over the plain one. */
static void cut_tiles(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    const graze_world_def def = options_world(&c->options);
    game games[2];
    for (int32_t i = 0; i < 2; i++) {
        games[i] = game_create(GAME_DUNGEON, c->options.count, c->options.seed);
        games[i].cut = i == 0 ? TILES_WHOLE : (tile_cut)c->variant;
    }
    compare_games(state, games, (graze_world_def[]){def, def});
}

/* `walkers` as a batch on two threads, over one call at a time. */
static void batch_walkers(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    graze_world_def defs[2];
    game games[2];
    for (int32_t i = 0; i < 2; i++) {
        games[i] = game_create(GAME_WALKERS, c->options.count, c->options.seed);
        defs[i] = options_world(&c->options);
        defs[i].thread_count = 1 + i;
    }
    compare_games(state, games, defs);
}

void add_game_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"cost/tiles_in_triangles", cut_tiles, .counts = {10000}, .pace = PACE_ROUNDS, .variant = TILES_IN_TRIANGLES},
        {"cost/tiles_in_boxes", cut_tiles, .counts = {10000}, .pace = PACE_ROUNDS, .variant = TILES_IN_BOXES},
        {"cost/walkers_on_two_threads", batch_walkers, .counts = {10000}, .pace = PACE_ROUNDS},
    };
    suite_add(suite, families, COUNT_OF(families));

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
