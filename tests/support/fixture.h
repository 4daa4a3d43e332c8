/* Short ways to make worlds and bodies, and to run the stress model, for the world's tests. */
#ifndef GRAZE_WORLD_FIXTURE_H
#define GRAZE_WORLD_FIXTURE_H

#include "model/invariants.h"
#include "model/trial.h"
#include "support/testing.h"

#define assert_same_body(a, b) assert_true(graze_same_body(a, b))

static inline void assert_invariants(const graze_world *world)
{
    const char *broken = world_broken_invariant(world);
    if (broken)
        fail_msg("%s", broken);
}

/* Checking a large world after each small change would take quadratic time. */
static inline void assert_invariants_if_small(const graze_world *world)
{
    if (graze_world_counters(world).bytes <= 1 << 16)
        assert_invariants(world);
}

static inline graze_world *world_from(graze_world_def def)
{
    graze_world *world = NULL;
    assert_ok(graze_world_create(&def, &world));
    return world;
}

static inline graze_world *new_world(void)
{
    return world_from(graze_default_world());
}

static inline graze_world *world_on(test_heap *heap)
{
    graze_world_def def = graze_default_world();
    def.allocator = test_allocator(heap);
    return world_from(def);
}

static inline graze_body_def body_at(graze_shape shape, float x, float y)
{
    graze_body_def def = graze_default_body();
    def.shape = shape, def.transform.position = xy(x, y);
    return def;
}

static inline graze_body add_body(graze_world *world, graze_body_def def)
{
    graze_body body = {0, 0};
    assert_ok(graze_body_create(world, &def, &body));
    assert_invariants_if_small(world);
    return body;
}

static inline graze_body add_circle(graze_world *world, float x, float y, float radius)
{
    return add_body(world, body_at(graze_circle(radius), x, y));
}

/* By two corners. */
static inline graze_body add_box(graze_world *world, float x0, float y0, float x1, float y1)
{
    return add_body(world, body_at(graze_box((x1 - x0) / 2, (y1 - y0) / 2), (x0 + x1) / 2, (y0 + y1) / 2));
}

static inline void move_to(graze_world *world, graze_body body, float x, float y)
{
    assert_ok(graze_body_set_transform(world, body, at_point(xy(x, y))));
    assert_invariants_if_small(world);
}

static inline graze_vec2 position_of(const graze_world *world, graze_body body)
{
    graze_transform at;
    assert_ok(graze_body_get_transform(world, body, &at));
    return at.position;
}

static inline graze_contacts updated(graze_world *world)
{
    assert_ok(graze_world_update(world));
    assert_invariants(world);
    return graze_world_contacts(world);
}

/* Circles, boxes, polygons and capsules in turn, somewhere in the square from -reach to reach. */
static inline graze_body_def crowd_member(rng *random, int32_t index, float reach)
{
    static const graze_vec2 pentagon[] = {{0.6f, 0}, {0.2f, 0.5f}, {-0.5f, 0.3f}, {-0.5f, -0.3f}, {0.2f, -0.5f}};
    const graze_shape shapes[] = {graze_circle(0.5f), graze_box(0.5f, 0.3f), graze_polygon(pentagon, 5),
                                  graze_capsule(xy(-0.3f, 0), xy(0.3f, 0), 0.2f)};
    graze_body_def def = body_at(shapes[index % COUNT_OF(shapes)], 0, 0);
    def.transform.position.x = rng_between(random, -reach, reach);
    def.transform.position.y = rng_between(random, -reach, reach);
    def.transform.rotation = graze_radians(rng_between(random, -3, 3));
    return def;
}

/* Gives each body of a crowd a new pose. */
static inline void scatter(graze_world *world, rng *random, float reach)
{
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);)
        assert_ok(graze_body_set_transform(world, body, crowd_member(random, 0, reach).transform));
}

static inline trial_def trial_of(const char *scene, int32_t body_count, uint64_t seed)
{
    assert_non_null(stress_scene_named(scene));
    return (trial_def){.scene = stress_scene_named(scene),
                       .body_count = body_count,
                       .generator = generator_from_seed(seed),
                       .world = graze_default_world()};
}

/* Fails on a mismatch, and else gives the digest of every list, in order. */
static inline uint64_t run_trial(trial_def def, int32_t frames)
{
    trial *t = trial_begin(&def);
    while (frames > 0 && trial_frame(t))
        frames--;
    trial_report report = trial_end(t);
    if (report.mismatch[0] != '\0')
        fail_msg("%s, on %s: %s", def.scene->name, graze_backend_name(def.world.backend), report.mismatch);
    return report.digest;
}

#endif
