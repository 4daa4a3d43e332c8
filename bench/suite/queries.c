/* Queries and casts through a world, each from the place of one of its bodies. */
#include "suite.h"

#include <stdlib.h>

enum { QUERIES = 10000, CAPACITY = 64, NEIGHBOURS = 8 };

typedef enum question { POINT, AABB, SHAPE, NEAREST, RAY, SHAPE_CAST, MOVE_THEN_AABB, MOVE_THEN_RAY } question;

/* Returns how much it found. */
static int32_t ask(graze_world *world, question what, graze_body asker, graze_transform at)
{
    graze_filter others = {.skip = asker};
    graze_vec2 p = at.position, ahead = {10 * at.rotation.cosine, 10 * at.rotation.sine};
    graze_aabb around = {{p.x - 2, p.y - 2}, {p.x + 2, p.y + 2}};
    graze_body bodies[CAPACITY];
    graze_nearest nearest[NEIGHBOURS];
    graze_hit hit;
    int32_t count = 0;
    switch (what) {
    case POINT:
        MUST(graze_world_query_point(world, p, &others, bodies, CAPACITY, &count));
        return count;
    case AABB:
    case MOVE_THEN_AABB:
        MUST(graze_world_query_aabb(world, around, &others, bodies, CAPACITY, &count));
        return count;
    case SHAPE:
        MUST(graze_world_query_shape(world, graze_circle(2), at, &others, bodies, CAPACITY, &count));
        return count;
    case NEAREST:
        MUST(graze_world_query_nearest(world, p, 1e9f, &others, nearest, NEIGHBOURS, &count));
        return count;
    case SHAPE_CAST:
        MUST(graze_world_cast_shape(world, graze_box(0.25f, 0.25f), at, ahead, &others, &hit));
        return hit.found;
    default:
        MUST(graze_world_cast_ray(world, p, ahead, &others, &hit));
        return hit.found;
    }
}

/* With a move before each query, the world is never up to date, as in a game that runs its bodies one by one. */
static void query(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    bool moves = c->variant >= MOVE_THEN_AABB;
    scene_world loaded = case_load(c, NULL);
    const scene *s = &loaded.scene;
    int32_t askers = moves && s->moving ? s->moving : s->count, found = 0;

    while (bench_next(state)) {
        if (moves) {
            MUST(graze_world_update(loaded.world));
            scene_advance(&loaded.scene);
        }
        found = 0;
        double start = tool_seconds();
        for (int32_t n = 0; n < QUERIES; n++) {
            int32_t i = n % askers;
            graze_transform at = {{s->x[i], s->y[i]}, {s->cosine[i], s->sine[i]}, {1, 1}};
            if (moves)
                MUST(graze_body_set_transform(loaded.world, loaded.bodies[i], at));
            found += ask(loaded.world, (question)c->variant, loaded.bodies[i], at);
        }
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "queries", QUERIES);
    bench_counter(state, "found", found);
    scene_world_destroy(&loaded);
}

typedef struct ray_batch {
    scene_world loaded;
    const graze_ray *rays;
    graze_hit *hits;
} ray_batch;

static double run_ray_batch(void *context)
{
    const ray_batch *batch = context;
    double start = tool_seconds();
    MUST(graze_world_cast_ray_batch(batch->loaded.world, batch->rays, QUERIES, NULL, batch->hits, NULL));
    return tool_seconds() - start;
}

static void rays_on_two_threads(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    graze_world_def alone = options_world(&c->options), shared = alone;
    alone.thread_count = 1;
    shared.thread_count = 2;
    if (!can_create_world(state, &shared))
        return;
    graze_ray *rays = NEW_ARRAY(graze_ray, QUERIES);
    graze_hit *hits = NEW_ARRAY(graze_hit, QUERIES);
    ray_batch one = {case_load(c, &alone), rays, hits}, two = {case_load(c, &shared), rays, hits};
    uint64_t random = ~c->options.seed;
    for (int32_t i = 0; i < QUERIES; i++) {
        rays[i].origin = scene_random_within(&random, one.loaded.scene.range);
        rays[i].translation = scene_random_within(&random, 10);
    }
    bench_counter(state, "speedup",
                  1 / alternate(state, (workload){run_ray_batch, &one}, (workload){run_ray_batch, &two}));
    scene_world_destroy(&one.loaded);
    scene_world_destroy(&two.loaded);
    free(rays);
    free(hits);
}

/* A cast or a query from each body. */
typedef struct shape_batch {
    scene_world loaded;
    const graze_shape_query *items;
    graze_hit *hits; /* NULL for queries */
    graze_body *bodies;
    int32_t *counts;
} shape_batch;

static double run_shape_batch(void *context)
{
    const shape_batch *b = context;
    int32_t count = b->loaded.scene.count;
    double start = tool_seconds();
    if (b->hits)
        MUST(graze_world_cast_shape_batch(b->loaded.world, b->items, count, NULL, b->hits, NULL));
    else
        MUST(graze_world_query_shape_batch(b->loaded.world, b->items, count, NULL, b->bodies, NEIGHBOURS, b->counts,
                                           NULL));
    return tool_seconds() - start;
}

static void shapes_on_two_threads(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    graze_world_def defs[2] = {options_world(&c->options), options_world(&c->options)};
    defs[0].thread_count = 1;
    defs[1].thread_count = 2;
    if (!can_create_world(state, &defs[1]))
        return;
    const int32_t count = c->options.count;
    const bool casts = c->variant == SHAPE_CAST;
    graze_shape_query *items = NEW_ARRAY(graze_shape_query, count);
    shape_batch one = {case_load(c, &defs[0]), items, casts ? NEW_ARRAY(graze_hit, count) : NULL,
                       NEW_ARRAY(graze_body, count * NEIGHBOURS), NEW_ARRAY(int32_t, count)};
    shape_batch two = one;
    two.loaded = case_load(c, &defs[1]);
    const scene *s = &one.loaded.scene;
    for (int32_t i = 0; i < s->count; i++)
        items[i] = (graze_shape_query){casts ? graze_box(0.25f, 0.25f) : graze_circle(2),
                                       scene_transform(s, i),
                                       {10 * s->cosine[i], 10 * s->sine[i]},
                                       one.loaded.bodies[i]};
    bench_counter(state, "speedup",
                  1 / alternate(state, (workload){run_shape_batch, &one}, (workload){run_shape_batch, &two}));
    scene_world_destroy(&one.loaded);
    scene_world_destroy(&two.loaded);
    free(items);
    free(one.hits);
    free(one.bodies);
    free(one.counts);
}

void add_query_benchmarks(const suite_options *suite)
{
    suite_add(suite,
              &(family){"cost/rays_on_two_threads",
                        rays_on_two_threads,
                        ONLY(SCENE_MIXED),
                        {USUAL_BODY_COUNT},
                        .pace = PACE_ROUNDS},
              1);
    static const char *const names[] = {
        [POINT] = "query/point",
        [AABB] = "query/aabb",
        [SHAPE] = "query/circle",
        [NEAREST] = "query/nearest_8",
        [RAY] = "query/ray",
        [SHAPE_CAST] = "query/box_cast",
        [MOVE_THEN_AABB] = "query/move_then_aabb",
        [MOVE_THEN_RAY] = "query/move_then_ray",
    };
    for (int32_t i = 0; i < COUNT_OF(names); i++)
        suite_add(suite, &(family){names[i], query, ONLY(SCENE_MIXED), {USUAL_BODY_COUNT}, .variant = i}, 1);
    static const family batches[] = {
        {"cost/casts_on_two_threads",
         shapes_on_two_threads,
         ONLY(SCENE_MIXED),
         {USUAL_BODY_COUNT},
         .variant = SHAPE_CAST,
         .pace = PACE_ROUNDS},
        {"cost/queries_on_two_threads",
         shapes_on_two_threads,
         ONLY(SCENE_MIXED),
         {USUAL_BODY_COUNT},
         .variant = SHAPE,
         .pace = PACE_ROUNDS},
    };
    suite_add(suite, batches, COUNT_OF(batches));
}
