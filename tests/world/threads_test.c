/* The game's own threads: a job system changes no result, and queries may share a world. */
#include "support/crowd.h"

#include <pthread.h>

enum { READERS = 4 };

static void run_backwards(void *user, graze_task *task, void *context, int32_t count)
{
    int32_t *most_tasks = user;
    *most_tasks = count > *most_tasks ? count : *most_tasks;
    while (count-- > 0)
        task(context, count);
}

TEST(a_job_system_that_runs_tasks_backwards_gives_the_same_bits)
{
    int32_t most_tasks = 0;
    graze_world_def def = graze_default_world();
    def.thread_count = 3, def.jobs = (graze_jobs){run_backwards, &most_tasks};
    assert_int_equal(crowd_digest(def), crowd_digest(graze_default_world()));
    assert_true(most_tasks > 1);
}

typedef struct reader {
    pthread_t thread;
    graze_world *world;
    uint64_t digest;
    int failures;
} reader;

/* No assertion here: cmocka cannot fail a test from another thread. */
static void *read_world(void *context)
{
    reader *r = context;
    rng random = {4};
    for (int32_t i = 0; i < 300; i++) {
        graze_body_def probe = crowd_member(&random, i, CROWD_REACH);
        graze_vec2 from = probe.transform.position, way = crowd_member(&random, i, 20).transform.position;
        graze_aabb box = grown((graze_aabb){from, from}, 3);
        graze_body bodies[4];
        graze_nearest nearest = {.piece = 0};
        graze_contact contacts[4];
        graze_hit ray, cast, hits[4];
        int32_t counts[7] = {0};
        bool any;
        r->failures += graze_world_query_point(r->world, from, NULL, bodies, 4, &counts[0]) ||
                       graze_world_query_aabb(r->world, box, NULL, bodies, 4, &counts[1]) ||
                       graze_world_query_bounds(r->world, box, NULL, bodies, 4, &counts[2]) ||
                       graze_world_query_shape(r->world, probe.shape, probe.transform, NULL, bodies, 4, &counts[3]) ||
                       graze_world_query_nearest(r->world, from, INFINITY, NULL, &nearest, 1, &counts[4]) ||
                       graze_body_get_contacts(r->world, nearest.body, contacts, 4, &counts[5]) ||
                       graze_world_cast_ray_all(r->world, from, way, NULL, hits, 4, &counts[6]) ||
                       graze_world_cast_ray_any(r->world, from, way, NULL, &any) ||
                       graze_world_cast_ray(r->world, from, way, NULL, &ray) ||
                       graze_world_cast_shape(r->world, probe.shape, probe.transform, way, NULL, &cast);
        if (r->failures > 0)
            break;
        for (int32_t k = 0; k < COUNT_OF(counts); k++)
            r->digest = scramble(r->digest + (uint64_t)counts[k]);
        r->digest = scramble(r->digest + ray.body.index + any) ^ cast.body.index ^ (uint64_t)nearest.body.index << 32;
    }
    r->digest ^= graze_world_hash(r->world);
    return NULL;
}

static void read_side_by_side(graze_world *world)
{
    reader readers[READERS], alone = {.world = world};
    for (int i = 0; i < READERS; i++) {
        readers[i] = alone;
        assert_int_equal(pthread_create(&readers[i].thread, NULL, read_world, &readers[i]), 0);
    }
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_join(readers[i].thread, NULL), 0);
    read_world(&alone);
    for (int i = 0; i < READERS; i++) {
        assert_int_equal(readers[i].failures, 0);
        assert_int_equal(readers[i].digest, alone.digest);
    }
}

TEST(queries_run_side_by_side_after_an_update)
{
    graze_world *world = new_world();
    crowd_fill(world, CROWD / 4);
    rng random = {5};
    updated(world);
    read_side_by_side(world);
    crowd_drift(world, &random, false);
    updated(world);
    read_side_by_side(world);
    /* An update after very few changes may take a way of its own. */
    add_circle(world, 0, 0, 1);
    updated(world);
    read_side_by_side(world);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_system_that_runs_tasks_backwards_gives_the_same_bits),
        cmocka_unit_test(queries_run_side_by_side_after_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
