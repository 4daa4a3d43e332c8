/* Queries at random places in a scene or a game that stands still. Every engine is asked the same ones. */
#include "game_world.h"
#include "race.h"
#include "tool.h"

#include <stdlib.h>

#define BOX_SIDE 4.0f
#define SHORT_RAY 3.0f
#define SKY_HEIGHT 30.0f /* a long ray at ground starts at most this far above it, */
#define SKY_RAY 200.0f   /* and is this long */
enum { TIMED_PASSES = 3, ATTEMPTS = 32 };

typedef struct questions {
    graze_aabb boxes[QUERIES_A_RUN];
    graze_ray rays[QUERIES_A_RUN];
} questions;

/* A ray from inside a body ends at once, and would measure little. */
static graze_vec2 random_free_point(const scene_world *loaded, uint64_t *random)
{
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

/* In a cave it is anywhere. Over ground it is low enough for a short ray to land, or high above for a long one. */
static graze_vec2 random_level_point(const game *g, query_kind kind, uint64_t *random)
{
    graze_vec2 point;
    if (g->tiles.ids) {
        point.x = scene_random(random, 0, (float)g->tiles.columns);
        point.y = scene_random(random, 0, (float)g->tiles.rows);
    } else {
        point.x = scene_random(random, 1, (float)(g->ground.count - 2));
        point.y = ground_height(&g->ground, point.x);
        point.y += scene_random(random, 0, kind == QUERY_LONG_RAYS ? SKY_HEIGHT : SHORT_RAY);
    }
    return point;
}

/* Rays go every way through a cave, and downward at ground. */
static questions *make_level_rays(const game_world *loaded, query_kind kind, uint64_t random)
{
    const game *g = loaded->game;
    questions *asked = NEW_ARRAY(questions, 1);
    float long_ray = g->tiles.ids ? (float)g->tiles.columns : SKY_RAY;
    float length = kind == QUERY_LONG_RAYS ? long_ray : SHORT_RAY;
    for (int32_t i = 0; i < QUERIES_A_RUN; i++) {
        graze_vec2 at = {0, 0};
        for (int32_t attempt = 0, holders = 1; attempt < ATTEMPTS && holders > 0; attempt++) {
            at = random_level_point(g, kind, &random);
            MUST(graze_world_query_point(loaded->world, at, NULL, NULL, 0, &holders));
        }
        graze_rotation heading = graze_degrees(scene_random(&random, g->tiles.ids ? 0 : 180, 360));
        asked->rays[i] = (graze_ray){at, {length * heading.cosine, length * heading.sine}};
    }
    return asked;
}

/* An engine that is loaded and ready to be asked; all zero for one that sits it out. */
typedef struct runner {
    void *state;
    int64_t (*query_boxes)(void *state, const graze_aabb *boxes, int32_t count);
    int64_t (*cast_rays)(void *state, const graze_ray *rays, int32_t count);
    void (*unload)(void *state);
} runner;

static double run_once(const runner *one, const questions *asked, query_kind kind, int64_t *found)
{
    double passes[TIMED_PASSES];
    for (int32_t i = 0; i < TIMED_PASSES; i++) {
        double start = tool_seconds();
        *found = kind == QUERY_BOXES ? one->query_boxes(one->state, asked->boxes, QUERIES_A_RUN)
                                     : one->cast_rays(one->state, asked->rays, QUERIES_A_RUN);
        passes[i] = tool_seconds() - start;
    }
    return tool_median(passes, TIMED_PASSES) / QUERIES_A_RUN;
}

/* Unloads the runners afterwards. */
static heat run_rounds(const race *r, const runner runners[ENGINE_COUNT], const questions *asked, query_kind kind)
{
    static const char *const names[QUERY_KIND_COUNT] = {"aabb", "short ray", "long ray"};
    heat result = {.query = names[kind]};
    double seconds[ENGINE_COUNT][MAX_ROUNDS];
    for (int32_t round = 0; round < r->rounds; round++)
        for (engine_id e = 0; e < ENGINE_COUNT; e++)
            if (runners[e].state)
                seconds[e][round] = run_once(&runners[e], asked, kind, &result.scores[e].found);

    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        if (!runners[e].state)
            continue;
        result.scores[e].seconds = tool_median(seconds[e], r->rounds);
        runners[e].unload(runners[e].state);
    }
    return result;
}

heat race_queries(const race *r, scene_id id, query_kind kind)
{
    scene_world loaded = scene_world_create(scene_create(id, r->options.count, r->options.seed), NULL);
    MUST(graze_world_update(loaded.world));
    questions *asked = make_questions(&loaded, kind, ~r->options.seed);

    runner runners[ENGINE_COUNT] = {0};
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        const query_driver *driver = r->engines[e] ? r->engines[e]->queries : NULL;
        if (driver)
            runners[e] = (runner){driver->load(&loaded.scene, &r->options), driver->query_boxes, driver->cast_rays,
                                  driver->unload};
    }
    heat result = run_rounds(r, runners, asked, kind);
    result.name = scene_name(id);
    free(asked);
    scene_world_destroy(&loaded);
    return result;
}

heat race_game_rays(const race *r, game_id id, query_kind kind)
{
    game g = game_create(id, r->options.count, r->options.seed);
    game_world loaded = game_world_create(&g, NULL);
    questions *asked = make_level_rays(&loaded, kind, ~r->options.seed);
    game_world_destroy(&loaded);

    runner runners[ENGINE_COUNT] = {0};
    for (engine_id e = 0; e < ENGINE_COUNT; e++) {
        const ray_driver *driver = r->engines[e] ? r->engines[e]->game_rays : NULL;
        if (driver)
            runners[e] = (runner){driver->load(&g, &r->options), NULL, driver->cast_rays, driver->unload};
    }
    heat result = run_rounds(r, runners, asked, kind);
    result.name = game_name(id);
    free(asked);
    game_destroy(&g);
    return result;
}
