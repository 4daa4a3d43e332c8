/* Queries at random places in a scene that stands still. Every engine is asked the same ones. */
#include "race.h"
#include "tool.h"

#include <stdlib.h>

#define BOX_SIDE 4.0f
#define SHORT_RAY 3.0f
enum { TIMED_PASSES = 3 };

typedef struct questions {
    graze_aabb boxes[QUERIES_A_RUN];
    graze_ray rays[QUERIES_A_RUN];
} questions;

/* A ray from inside a body ends at once, and would measure little. */
static graze_vec2 random_free_point(const scene_world *loaded, uint64_t *random)
{
    enum { ATTEMPTS = 32 };
    const scene *s = &loaded->scene;
    graze_vec2 point = {0, 0};
    for (int32_t attempt = 0, holders = 1; attempt < ATTEMPTS && holders > 0; attempt++) {
        point = s->motions[(int32_t)scene_random(random, 0, (float)(s->count - 1))].home;
        point.x += scene_random(random, -s->range, s->range);
        point.y += scene_random(random, -s->range, s->range);
        MUST(graze_world_query_point(loaded->world, point, NULL, NULL, 0, &holders));
    }
    return point;
}

static questions *make_questions(const scene_world *loaded, query_kind kind, uint64_t random)
{
    questions *asked = NEW_ARRAY(questions, 1);
    float length = kind == QUERY_LONG_RAYS ? 2 * loaded->scene.range : SHORT_RAY;
    for (int32_t i = 0; i < QUERIES_A_RUN; i++) {
        graze_vec2 at = random_free_point(loaded, &random);
        graze_rotation heading = graze_degrees(scene_random(&random, 0, 360));
        asked->rays[i] = (graze_ray){at, {length * heading.cosine, length * heading.sine}};
        asked->boxes[i].min = (graze_vec2){at.x - BOX_SIDE / 2, at.y - BOX_SIDE / 2};
        asked->boxes[i].max = (graze_vec2){at.x + BOX_SIDE / 2, at.y + BOX_SIDE / 2};
    }
    return asked;
}

static double run_once(const query_driver *driver, void *state, const questions *asked, query_kind kind, int64_t *found)
{
    double passes[TIMED_PASSES];
    for (int32_t i = 0; i < TIMED_PASSES; i++) {
        double start = tool_seconds();
        *found = kind == QUERY_BOXES ? driver->query_boxes(state, asked->boxes, QUERIES_A_RUN)
                                     : driver->cast_rays(state, asked->rays, QUERIES_A_RUN);
        passes[i] = tool_seconds() - start;
    }
    return tool_median(passes, TIMED_PASSES) / QUERIES_A_RUN;
}

heat race_queries(const race *r, scene_id id, query_kind kind)
{
    static const char *const names[QUERY_KIND_COUNT] = {"aabb", "short ray", "long ray"};
    scene_world loaded = scene_world_create(scene_create(id, r->options.count, r->options.seed), NULL);
    MUST(graze_world_update(loaded.world));
    questions *asked = make_questions(&loaded, kind, ~r->options.seed);

    void *states[ENGINE_COUNT] = {0};
    for (engine_id e = 0; e < ENGINE_COUNT; e++)
        if (r->engines[e] && r->engines[e]->queries)
            states[e] = r->engines[e]->queries->load(&loaded.scene, &r->options);

    heat result = {.scene = id, .query = names[kind]};
    double seconds[ENGINE_COUNT][MAX_ROUNDS];
    for (int32_t round = 0; round < r->rounds; round++)
        for (engine_id e = 0; e < ENGINE_COUNT; e++)
            if (states[e])
                seconds[e][round] = run_once(r->engines[e]->queries, states[e], asked, kind, &result.scores[e].found);

    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        if (!states[e])
            continue;
        result.scores[e].seconds = tool_median(seconds[e], r->rounds);
        r->engines[e]->queries->unload(states[e]);
    }
    free(asked);
    scene_world_destroy(&loaded);
    return result;
}
