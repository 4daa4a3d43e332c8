/* The kernels for rays and for blocks of sweeps give the bits of the general cast, in worlds that are larger than the
 * model's. The calls that list every hit always take the general way. */
#include "support/fixture.h"
#include "support/needs.h"

static graze_backend backend;

typedef enum level_form { NO_LEVEL, CAVE, OUTLINE, CHAIN, ONE_SIDED_CHAIN, LEVEL_FORMS } level_form;

enum { SIDE = 200, CORNERS = 700 };

static void add_cave(graze_world *world, rng *random, const graze_body_def *def)
{
    static uint16_t ids[SIDE * SIDE];
    static uint8_t flips[SIDE * SIDE];
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}};
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)),
                                     {.shape = graze_polygon(slope, 3)},
                                     {.shape = graze_offset(graze_circle(0.4f), xy(0.5f, 0.5f))},
                                     {.shape = graze_segment(xy(0, 1), xy(1, 1)), .one_way = {0, 1}},
                                     {.shape = graze_polygon(slope, 3), .is_sensor = true}};
    const int32_t rarity = 2 << rng_below(random, 8);
    for (int32_t i = 0; i < COUNT_OF(ids); i++) {
        ids[i] = (uint16_t)(one_in(random, rarity) ? 1 + rng_below(random, COUNT_OF(kinds)) : 0);
        flips[i] = (uint8_t)(one_in(random, 4) ? rng_below(random, 8) : 0);
    }
    const graze_tiles_def tiles = {SIDE, SIDE, {0.3f, 0.3f}, ids, kinds, COUNT_OF(kinds), flips};
    assert_ok(graze_body_create_tiles(world, def, &tiles, &(graze_body){0, 0}, NULL));
}

static void add_island(graze_world *world, rng *random, level_form kind, graze_body_def def)
{
    graze_vec2 points[CORNERS];
    for (int32_t i = 0; i < CORNERS; i++) {
        const graze_rotation bearing = graze_degrees(360.0f * (float)i / CORNERS);
        const float radius = 20 + 6 * graze_degrees(5.1f * (float)i).sine + rng_between(random, -0.2f, 0.2f);
        points[i] = xy(30 + radius * bearing.cosine, 30 + radius * bearing.sine);
    }
    const uint32_t flags = GRAZE_CHAIN_CLOSED | (kind == ONE_SIDED_CHAIN ? GRAZE_CHAIN_ONE_SIDED : 0u);
    graze_compound *island;
    assert_ok(kind == OUTLINE ? graze_compound_from_outline(points, (const int32_t[]){CORNERS}, 1, NULL, &island, NULL)
                              : graze_compound_from_chain(points, CORNERS, flags, NULL, &island, NULL));
    def.shape = graze_offset(graze_compound_shape(island), xy(0, (float)rng_below(random, 2)));
    add_body(world, def);
    graze_compound_release(island);
}

/* It fills the square from 0 to 60 in its frame. Far crowds make the grid wrap. */
static graze_world *random_world(rng *random, level_form kind, graze_transform *frame)
{
    graze_world_def setup = graze_default_world();
    setup.backend = backend;
    graze_world *world = world_from(setup);
    *frame = graze_pose(0, 0, one_in(random, 2) ? 0 : rng_between(random, -3, 3));
    frame->position.x = one_in(random, 2) ? 0 : rng_between(random, -2000, 2000);
    frame->scale.x = one_in(random, 4) ? -1 : 1;
    graze_body_def level = graze_default_body();
    level.transform = *frame;
    if (kind == CAVE)
        add_cave(world, random, &level);
    else if (kind != NO_LEVEL)
        add_island(world, random, kind, level);
    const bool wraps = one_in(random, 2);
    for (int32_t i = 0, count = 20 << rng_below(random, 8); i < count; i++) {
        graze_body_def def = crowd_member(random, i, 30);
        def.transform.position =
            graze_transform_point(*frame, plus(def.transform.position, xy(wraps && i % 3 == 0 ? 5000 : 30, 30)));
        def.transform.scale = i % 50 == 0 ? xy(6, 6) : xy(1, 1);
        def.is_static = i % 5 != 0;
        def.category = 1 + (uint64_t)(i % 7 == 0);
        def.one_way.y = i % 31 == 0 ? 1.0f : 0.0f;
        add_body(world, def);
    }
    return world;
}

static graze_ray random_path(rng *random, graze_transform frame)
{
    graze_vec2 from = xy(rng_between(random, -10, 70), 0);
    from.y = rng_between(random, -10, 70);
    const graze_rotation heading =
        graze_degrees(one_in(random, 6) ? 45 * (float)rng_below(random, 8) : rng_between(random, 0, 360));
    const float length = ldexpf(1, rng_below(random, one_in(random, 8) ? 20 : 8) - 1);
    return (graze_ray){graze_transform_point(frame, from), times(xy(heading.cosine, heading.sine), length)};
}

TEST(a_ray_hits_what_the_list_of_all_its_hits_has_first)
{
    const graze_filter filters[] = {
        {0}, {.skip_inside = true}, {.skip_one_way = true, .hit_sensors = true}, {.only = 2}};
    rng random = {41};
    int32_t hits = 0, count = case_count(40);
    for (int32_t i = 0; i < count; i++) {
        graze_transform frame;
        graze_world *world = random_world(&random, (level_form)(i % LEVEL_FORMS), &frame);
        for (int32_t k = 0; k < 1000; k++) {
            const graze_ray ray = random_path(&random, frame);
            const graze_filter *filter = &filters[k % 2 ? 0 : k / 2 % COUNT_OF(filters)];
            graze_hit hit, first = {.fraction = 1};
            bool any;
            assert_ok(graze_world_cast_ray(world, ray.origin, ray.translation, filter, &hit));
            assert_ok(graze_world_cast_ray_any(world, ray.origin, ray.translation, filter, &any));
            assert_ok(graze_world_cast_ray_all(world, ray.origin, ray.translation, filter, &first, 1, &(int32_t){0}));
            assert_true(same_hit(hit, first) && any == hit.found);
            hits += hit.found && !hit.started_inside;
        }
        graze_world_destroy(world);
    }
    assert_true(hits > count * 100);
}

TEST(the_sweeps_of_a_volley_are_the_casts_of_its_bullets)
{
    enum { BULLETS = 150, MOST_HITS = 1024 };
    static graze_hit due[MOST_HITS];
    rng random = {42};
    for (int32_t i = 0; i < case_count(30); i++) {
        graze_transform frame;
        graze_world *world = random_world(&random, (level_form)(i % LEVEL_FORMS), &frame);
        graze_body_def defs[BULLETS];
        graze_vec2 ways[BULLETS];
        for (int32_t k = 0; k < BULLETS; k++) {
            const graze_ray path = random_path(&random, frame);
            const float radius = rng_between(&random, 0.01f, 0.6f);
            defs[k] = body_at(k % 11 ? graze_circle(radius) : graze_box(radius, 0.1f), path.origin.x, path.origin.y);
            defs[k].is_fast = true;
            defs[k].category = 4;
            defs[k].mask = i % 2 && k % 3 == 0 ? 2 : 3;
            const graze_vec2 to = plus(path.origin, path.translation);
            move_to(world, add_body(world, defs[k]), to.x, to.y);
            ways[k] = minus(to, path.origin);
        }
        updated(world);
        const graze_sweeps sweeps = graze_world_sweeps(world);
        int32_t seen = 0;
        for (int32_t k = 0, count; k < BULLETS; k++) {
            const graze_filter filter = {.only = defs[k].mask, .hit_sensors = true};
            assert_ok(graze_world_cast_motion_all(world, defs[k].shape, (graze_motion){defs[k].transform, ways[k], 0},
                                                  &filter, due, MOST_HITS, &count));
            assert_true(count <= MOST_HITS && seen + count <= sweeps.count);
            for (int32_t n = 0; n < count; n++)
                assert_true(same_hit(sweeps.items[seen++].hit, due[n]));
        }
        assert_int_equal(seen, sweeps.count);
        graze_world_destroy(world);
    }
}

int main(int argc, char **argv)
{
    backend = need_backend(argc > 1 ? argv[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_what_the_list_of_all_its_hits_has_first),
        cmocka_unit_test(the_sweeps_of_a_volley_are_the_casts_of_its_bullets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
