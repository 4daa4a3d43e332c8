/* Graze in the comparison: the public interface, with every check on. */
#include "engine.h"
#include "game_world.h"
#include "tool.h"

#include <stdlib.h>

enum { FOUND_CAPACITY = 1024 };

/* The state is a scene_world that borrows its scene. */
static void *load(const scene *s, const scene_options *options)
{
    graze_world_def def = options_world(options);
    scene_world *loaded = NEW_ARRAY(scene_world, 1);
    *loaded = scene_world_create(*s, &def);
    return loaded;
}

static void unload(void *state)
{
    scene_world *loaded = state;
    loaded->scene = (scene){0};
    scene_world_destroy(loaded);
    free(loaded);
}

static double run_frame(void *state, const scene *s, int32_t *contacts)
{
    (void)s;
    scene_world *loaded = state;
    double start = tool_seconds();
    scene_world_send_poses(loaded);
    MUST(graze_world_update(loaded->world));
    *contacts = graze_world_contacts(loaded->world).count;
    return tool_seconds() - start;
}

static void *load_updated(const scene *s, const scene_options *options)
{
    scene_world *loaded = load(s, options);
    MUST(graze_world_update(loaded->world));
    return loaded;
}

static int64_t query_boxes(void *state, const graze_aabb *boxes, int32_t count)
{
    graze_world *world = ((scene_world *)state)->world;
    int64_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        graze_body found[FOUND_CAPACITY];
        int32_t found_count;
        MUST(graze_world_query_aabb(world, boxes[i], NULL, found, FOUND_CAPACITY, &found_count));
        total += found_count;
    }
    return total;
}

static int64_t count_hits(graze_world *world, const graze_ray *rays, int32_t count)
{
    int64_t hits = 0;
    for (int32_t i = 0; i < count; i++) {
        graze_hit hit;
        MUST(graze_world_cast_ray(world, rays[i].origin, rays[i].translation, NULL, &hit));
        hits += hit.found;
    }
    return hits;
}

static int64_t cast_rays(void *state, const graze_ray *rays, int32_t count)
{
    return count_hits(((scene_world *)state)->world, rays, count);
}

/* For a game the state is a game_world. */
static void *load_game(game *g, const scene_options *options)
{
    graze_world_def def = options_world(options);
    game_world *loaded = NEW_ARRAY(game_world, 1);
    *loaded = game_world_create(g, &def);
    return loaded;
}

static void unload_game(void *state)
{
    game_world_destroy(state);
    free(state);
}

static double run_game_frame(void *state)
{
    return game_world_frame(state);
}

static int64_t check_game(const void *state)
{
    return game_world_check(state);
}

static void *load_updated_game(game *g, const scene_options *options)
{
    game_world *loaded = load_game(g, options);
    MUST(graze_world_update(loaded->world));
    return loaded;
}

static int64_t cast_game_rays(void *state, const graze_ray *rays, int32_t count)
{
    return count_hits(((game_world *)state)->world, rays, count);
}

static const setup world_setup = {"world", load, run_frame, unload};
static const query_driver queries = {load_updated, query_boxes, cast_rays, unload};
static const game_setup any_game = {"world", load_game, run_game_frame, check_game, unload_game};
static const ray_driver game_rays = {load_updated_game, cast_game_rays, unload_game};

const engine graze_engine = {
    .version = graze_version,
    .setups = {&world_setup},
    .queries = &queries,
    .game_setups = {{&any_game}, {&any_game}, {&any_game}, {&any_game}},
    .game_rays = &game_rays,
};
