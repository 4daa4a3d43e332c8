/* Threads change no result, and queries may share a world. */
#include "support/fixture.h"

#include <pthread.h>

enum { CROWD = 24000, READERS = 4 };
static const float REACH = 120;

/* Every kind of work that an update shares out: static, large, fast and compound bodies among the rest. */
static void fill_crowd(graze_world *world, int32_t count)
{
    const graze_vec2 corner[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_outline(corner, (const int32_t[]){6}, 1, NULL, &compound, NULL));
    rng random = {1};
    for (int32_t i = 0; i < count; i++) {
        graze_body_def def = crowd_member(&random, i, REACH);
        def.shape = i % 97 == 0 ? graze_compound_shape(compound) : i % 501 == 0 ? graze_box(9, 4) : def.shape;
        def.is_static = i % 7 == 0, def.is_sensor = i % 31 == 0, def.is_fast = i % 4001 == 0;
        add_body(world, def);
    }
    graze_compound_release(compound);
}

/* The batch is out of order, which threads may still share; with a body listed twice they may not. */
static void drift(graze_world *world, rng *random, bool repeats_a_body)
{
    static graze_body bodies[CROWD];
    static graze_vec2 places[CROWD];
    int32_t count = 0;
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);) {
        graze_body_info info;
        assert_ok(graze_body_get_info(world, body, &info));
        if (rng_below(random, 100) == 0) {
            assert_ok(graze_body_destroy(world, body));
        } else if (!info.is_static) {
            bodies[count] = body;
            places[count++] = plus(info.transform.position, crowd_member(random, 0, 0.5f).transform.position);
        }
    }
    bodies[count] = bodies[0], places[count] = xy(0, 0);
    int32_t first = repeats_a_body ? 0 : 1;
    graze_poses poses = {.x = &places[first].x, .y = &places[first].y, .stride = sizeof *places};
    assert_ok(graze_bodies_set_poses(world, bodies + first, count + 1 - first, &poses, NULL));
}

static uint64_t digest_of_run(graze_world_def def)
{
    graze_world *world = NULL;
    if (graze_world_create(&def, &world) == GRAZE_ERROR_UNSUPPORTED)
        skip();
    fill_crowd(world, CROWD);
    rng random = {2};
    uint64_t digest = 0;
    for (int frame = 0; frame < 3; frame++) {
        assert_true(updated(world).count > CROWD / 4);
        digest = scramble(digest) ^ world_digest(world);
        drift(world, &random, frame == 1);
    }
    graze_world_destroy(world);
    return digest;
}

TEST(any_number_of_threads_gives_the_same_bits_in_the_same_order)
{
    graze_world_def def = graze_default_world();
    uint64_t digest = digest_of_run(def);
    def.thread_count = 2;
    assert_int_equal(digest_of_run(def), digest);
    def.thread_count = 5;
    assert_int_equal(digest_of_run(def), digest);
    def.backend = GRAZE_BACKEND_SCALAR;
    assert_int_equal(digest_of_run(def), digest);
}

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
    assert_int_equal(digest_of_run(def), digest_of_run(graze_default_world()));
    assert_true(most_tasks > 1);
}

TEST(a_threaded_world_agrees_with_brute_force)
{
    graze_world *world = NULL;
    trial_def def = trial_of("mixed", 20000, 3);
    def.world.thread_count = 3;
    if (graze_world_create(&def.world, &world) == GRAZE_ERROR_UNSUPPORTED)
        skip();
    graze_world_destroy(world);
    run_trial(def, 1);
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
        graze_body_def probe = crowd_member(&random, i, REACH);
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
    fill_crowd(world, CROWD / 4);
    rng random = {5};
    updated(world);
    read_side_by_side(world);
    drift(world, &random, false);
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
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits_in_the_same_order),
        cmocka_unit_test(a_job_system_that_runs_tasks_backwards_gives_the_same_bits),
        cmocka_unit_test(a_threaded_world_agrees_with_brute_force),
        cmocka_unit_test(queries_run_side_by_side_after_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
