/* The tests on one pair, without a world. About half of the pairs meet. */
#include "suite.h"

#include <stdlib.h>

typedef enum sample_shape { CIRCLE, BOX, CAPSULE, OCTAGON, POLYGON_64, SAMPLE_SHAPE_COUNT } sample_shape;
typedef enum pair_test { COLLIDE, RELATE, DISTANCE, CAST } pair_test;

#define PAIR_VARIANT(test, a, b) (((test)*SAMPLE_SHAPE_COUNT + (a)) * SAMPLE_SHAPE_COUNT + (b))

enum { MOST_CORNERS = 64 };

static graze_shape make_shape(sample_shape kind, graze_vec2 corners[MOST_CORNERS])
{
    if (kind == CIRCLE)
        return graze_circle(0.5f);
    if (kind == BOX)
        return graze_box(0.5f, 0.35f);
    if (kind == CAPSULE)
        return graze_capsule((graze_vec2){-0.4f, 0}, (graze_vec2){0.4f, 0}, 0.25f);
    int32_t count = kind == OCTAGON ? 8 : MOST_CORNERS;
    MUST(graze_regular_polygon(0.5f, count, corners));
    return graze_polygon(corners, count);
}

static graze_transform random_pose(uint64_t *random)
{
    float x = scene_random(random, -1, 1);
    float y = scene_random(random, -1, 1);
    return graze_pose(x, y, scene_random(random, -3, 3));
}

static bool run_test(pair_test test, const graze_shape shapes[2], const graze_transform at[2])
{
    graze_manifold manifold;
    graze_gap gap;
    graze_hit hit;
    switch (test) {
    case COLLIDE:
        MUST(graze_collide(shapes[0], at[0], shapes[1], at[1], &manifold));
        return manifold.relation != GRAZE_SEPARATE;
    case RELATE:
        MUST(graze_relate(shapes[0], at[0], shapes[1], at[1], &gap.relation));
        return gap.relation != GRAZE_SEPARATE;
    case DISTANCE:
        MUST(graze_distance(shapes[0], at[0], shapes[1], at[1], &gap));
        return gap.relation != GRAZE_SEPARATE;
    default:
        MUST(graze_cast_shape(shapes[0], at[0], (graze_vec2){1, 0}, shapes[1], at[1], &hit));
        return hit.found;
    }
}

static void pair(bench_state *state, const void *argument)
{
    const bench_case *c = argument;
    int32_t count = c->options.count;
    graze_vec2 corners[2][MOST_CORNERS];
    pair_test test = (pair_test)(c->variant / SAMPLE_SHAPE_COUNT / SAMPLE_SHAPE_COUNT);
    graze_shape shapes[2] = {
        make_shape((sample_shape)(c->variant / SAMPLE_SHAPE_COUNT % SAMPLE_SHAPE_COUNT), corners[0]),
        make_shape((sample_shape)(c->variant % SAMPLE_SHAPE_COUNT), corners[1]),
    };
    uint64_t random = c->options.seed;
    graze_transform *poses = NEW_ARRAY(graze_transform, count + 1);
    for (int32_t i = 0; i <= count; i++)
        poses[i] = random_pose(&random);

    int32_t met = 0;
    while (bench_next(state)) {
        double start = tool_seconds();
        met = 0;
        for (int32_t i = 0; i < count; i++)
            met += run_test(test, shapes, &poses[i]);
        bench_took(state, tool_seconds() - start);
    }
    bench_rate(state, "pairs", count);
    bench_counter(state, "met", met);
    free(poses);
}

void add_pair_benchmarks(const suite_options *suite)
{
    static const struct {
        const char *name;
        int32_t variant;
    } tests[] = {
        {"pair/collide/circles", PAIR_VARIANT(COLLIDE, CIRCLE, CIRCLE)},
        {"pair/collide/circle_box", PAIR_VARIANT(COLLIDE, CIRCLE, BOX)},
        {"pair/collide/boxes", PAIR_VARIANT(COLLIDE, BOX, BOX)},
        {"pair/collide/capsules", PAIR_VARIANT(COLLIDE, CAPSULE, CAPSULE)},
        {"pair/collide/capsule_box", PAIR_VARIANT(COLLIDE, CAPSULE, BOX)},
        {"pair/collide/octagons", PAIR_VARIANT(COLLIDE, OCTAGON, OCTAGON)},
        {"pair/collide/64-gons", PAIR_VARIANT(COLLIDE, POLYGON_64, POLYGON_64)},
        {"pair/relate/circles", PAIR_VARIANT(RELATE, CIRCLE, CIRCLE)},
        {"pair/relate/boxes", PAIR_VARIANT(RELATE, BOX, BOX)},
        {"pair/relate/octagons", PAIR_VARIANT(RELATE, OCTAGON, OCTAGON)},
        {"pair/distance/boxes", PAIR_VARIANT(DISTANCE, BOX, BOX)},
        {"pair/cast/boxes", PAIR_VARIANT(CAST, BOX, BOX)},
    };
    for (int32_t i = 0; i < COUNT_OF(tests); i++)
        suite_add(suite, &(family){tests[i].name, pair, .counts = {1000}, .variant = tests[i].variant}, 1);
}
