/* Fills, moves and digests the crowd. */
#include "support/crowd.h"

void crowd_fill(graze_world *world, int32_t count)
{
    const graze_vec2 corner[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_outline(corner, (const int32_t[]){6}, 1, NULL, &compound, NULL));
    rng random = {1};
    for (int32_t i = 0; i < count; i++) {
        graze_body_def def = crowd_member(&random, i, CROWD_REACH);
        if (i % 97 == 0)
            def.shape = graze_compound_shape(compound);
        else if (i % 501 == 0)
            def.shape = graze_box(9, 4);
        def.is_static = i % 7 == 0;
        def.is_sensor = i % 31 == 0;
        def.is_fast = i % 89 == 0;
        add_body(world, def);
    }
    graze_compound_release(compound);
}

void crowd_drift(graze_world *world, rng *random, bool repeats_a_body)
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
    bodies[count] = bodies[0];
    places[count] = xy(0, 0);
    int32_t first = repeats_a_body ? 0 : 1;
    graze_poses poses = {.x = &places[first].x, .y = &places[first].y, .stride = sizeof *places};
    assert_ok(graze_bodies_set_poses(world, bodies + first, count + 1 - first, &poses, NULL));
}

uint64_t crowd_digest(graze_world_def def)
{
    graze_world *world = world_from(def);
    crowd_fill(world, CROWD);
    rng random = {2};
    uint64_t digest = 0;
    for (int frame = 0; frame < 3; frame++) {
        assert_true(updated(world).count > CROWD / 4);
        digest = scramble(digest) ^ world_digest(world);
        crowd_drift(world, &random, frame == 1);
    }
    graze_world_destroy(world);
    return digest;
}
