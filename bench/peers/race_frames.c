/* Whole frames. A run loads the scene or the game afresh, and a round has one run of each setup of each engine. */
#include "race.h"
#include "tool.h"

#include <math.h>

/* To save time, a setup drops out once its best of this many runs is this far behind its engine's best. */
enum { TRIAL_ROUNDS = 2, HOPELESS_FACTOR = 2 };

/* What is raced on. */
typedef struct track {
    bool is_game;
    scene_id scene;
    game_id game;
} track;

typedef struct entry {
    const char *setup;
    double seconds[MAX_ROUNDS], best;
    int32_t runs;
    int64_t found;
} entry;

static void note_run(entry *record, const char *setup_name, double *timed_frames, int64_t found)
{
    double seconds = tool_median(timed_frames, SCENE_TIMED_FRAMES);
    record->setup = setup_name;
    record->found = found;
    record->best = record->runs ? fmin(record->best, seconds) : seconds;
    record->seconds[record->runs++] = seconds;
}

static void run_scene(const setup *way, scene_id id, const scene_options *options, entry *record)
{
    scene s = scene_create(id, options->count, options->seed);
    void *state = way->load(&s, options);
    double frames[SCENE_WARM_FRAMES + SCENE_TIMED_FRAMES];
    int32_t contacts = 0;
    for (int32_t i = 0; i < COUNT_OF(frames); i++) {
        scene_advance(&s);
        frames[i] = way->run_frame(state, &s, &contacts);
    }
    note_run(record, way->name, frames + SCENE_WARM_FRAMES, contacts);
    way->unload(state);
    scene_destroy(&s);
}

static void run_game(const game_setup *way, game_id id, const scene_options *options, entry *record)
{
    game g = game_create(id, options->count, options->seed);
    void *state = way->load(&g, options);
    double frames[SCENE_TIMED_FRAMES];
    for (int32_t i = -game_warm_frames(id); i < SCENE_TIMED_FRAMES; i++) {
        game_advance(&g);
        double seconds = way->run_frame(state);
        if (i >= 0)
            frames[i] = seconds;
    }
    note_run(record, way->name, frames, way->check(state));
    way->unload(state);
    game_destroy(&g);
}

/* Does nothing if the engine has no such setup. */
static void run_once(const engine *e, int32_t index, track on, const scene_options *options, entry *record)
{
    if (on.is_game) {
        const game_setup *way = e->game_setups[game_job_of(on.game)][index];
        if (way)
            run_game(way, on.game, options, record);
    } else if (e->setups[index]) {
        run_scene(e->setups[index], on.scene, options, record);
    }
}

static bool is_hopeless(const entry records[MAX_SETUPS], int32_t index)
{
    if (records[index].runs < TRIAL_ROUNDS)
        return false;
    for (int32_t i = 0; i < MAX_SETUPS; i++)
        if (records[i].runs && records[index].best > HOPELESS_FACTOR * records[i].best)
            return true;
    return false;
}

static score best_score(entry records[MAX_SETUPS])
{
    score best = {.found = UNCOUNTED};
    for (int32_t i = 0; i < MAX_SETUPS && records[i].runs; i++) {
        double seconds = tool_median(records[i].seconds, records[i].runs);
        if (i == 0 || seconds < best.seconds) {
            best.seconds = seconds;
            best.setup = records[i].setup;
        }
        if (best.found == UNCOUNTED)
            best.found = records[i].found;
    }
    return best;
}

static heat race_on(const race *r, track on)
{
    entry records[ENGINE_COUNT][MAX_SETUPS] = {0};
    for (int32_t round = 0; round < r->rounds; round++)
        for (engine_id e = 0; e < ENGINE_COUNT; e++)
            for (int32_t i = 0; r->engines[e] && i < MAX_SETUPS; i++)
                if (!is_hopeless(records[e], i))
                    run_once(r->engines[e], i, on, &r->options, &records[e][i]);

    heat result = {.name = on.is_game ? game_name(on.game) : scene_name(on.scene)};
    for (engine_id e = 0; e < ENGINE_COUNT; e++)
        result.scores[e] = best_score(records[e]);
    return result;
}

heat race_frames(const race *r, scene_id id)
{
    return race_on(r, (track){.scene = id});
}

heat race_game(const race *r, game_id id)
{
    return race_on(r, (track){.is_game = true, .game = id});
}
