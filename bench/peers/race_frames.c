/* Whole frames. A run loads the scene afresh, and a round has one run of each setup of each engine. */
#include "race.h"
#include "tool.h"

#include <math.h>

/* To save time, a setup drops out once its best of this many runs is this far behind its engine's best. */
enum { TRIAL_ROUNDS = 2, HOPELESS_FACTOR = 2 };

typedef struct entry {
    double seconds[MAX_ROUNDS], best;
    int32_t runs, contacts;
} entry;

static void run_once(const setup *way, scene_id id, const scene_options *options, entry *record)
{
    scene s = scene_create(id, options->count, options->seed);
    void *state = way->load(&s, options);
    double frames[SCENE_WARM_FRAMES + SCENE_TIMED_FRAMES];
    for (int32_t i = 0; i < COUNT_OF(frames); i++) {
        scene_advance(&s);
        frames[i] = way->run_frame(state, &s, &record->contacts);
    }
    way->unload(state);
    scene_destroy(&s);

    double seconds = tool_median(frames + SCENE_WARM_FRAMES, SCENE_TIMED_FRAMES);
    record->best = record->runs ? fmin(record->best, seconds) : seconds;
    record->seconds[record->runs++] = seconds;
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

static score best_score(const engine *e, entry records[MAX_SETUPS])
{
    score best = {.seconds = INFINITY, .found = UNCOUNTED};
    for (int32_t i = 0; i < MAX_SETUPS && e->setups[i]; i++) {
        double seconds = tool_median(records[i].seconds, records[i].runs);
        if (seconds < best.seconds) {
            best.seconds = seconds;
            best.setup = e->setups[i]->name;
        }
        if (best.found == UNCOUNTED)
            best.found = records[i].contacts;
    }
    return best;
}

heat race_frames(const race *r, scene_id id)
{
    entry records[ENGINE_COUNT][MAX_SETUPS] = {0};
    for (int32_t round = 0; round < r->rounds; round++)
        for (engine_id e = 0; e < ENGINE_COUNT; e++)
            for (int32_t i = 0; r->engines[e] && i < MAX_SETUPS; i++)
                if (r->engines[e]->setups[i] && !is_hopeless(records[e], i))
                    run_once(r->engines[e]->setups[i], id, &r->options, &records[e][i]);

    heat result = {.scene = id};
    for (engine_id e = 0; e < ENGINE_COUNT; e++)
        if (r->engines[e])
            result.scores[e] = best_score(r->engines[e], records[e]);
    return result;
}
