/* What games ask: the tiles in a blast, a piercing shot, a swing, a ricochet, the nearest target, and many at once. */
#include "support/fixture.h"

enum { WALL = 1, LEDGE, ORE, WATER, ORE_CATEGORY = 8 };

static graze_body add_map(graze_world *world, int32_t columns, int32_t rows, const uint16_t *ids)
{
    const graze_tile_kind full = graze_tile_box(xy(0, 0), xy(1, 1));
    graze_tile_kind kinds[] = {full, full, full, full};
    kinds[LEDGE - 1].one_way = xy(-1, 0);
    kinds[ORE - 1].category = ORE_CATEGORY;
    kinds[WATER - 1].is_sensor = true;
    const graze_body_def def = graze_default_body();
    graze_body map;
    assert_ok(graze_body_create_tiles(
        world, &def, &(graze_tiles_def){columns, rows, {10, 10}, ids, kinds, COUNT_OF(kinds), NULL}, &map, NULL));
    return map;
}

/* Walls from x = 10 to 40 and from 60 to 70, with a ledge and water beyond. */
static graze_body add_walls(graze_world *world)
{
    const uint16_t ids[] = {0, WALL, ORE, WALL, 0, 0, WALL, 0, LEDGE, 0, WATER};
    return add_map(world, COUNT_OF(ids), 1, ids);
}

TEST(a_blast_lists_each_tile_with_its_id_and_its_manifold)
{
    graze_world *world = new_world();
    graze_body map = add_walls(world), barrel = add_circle(world, 25, 17, 2);
    graze_overlap found[4];
    int32_t count;
    assert_ok(graze_world_query_pieces(world, graze_circle(5), graze_pose(27, 14, 0), NULL, found, 4, &count));
    assert_int_equal(count, 3);
    assert_same_body(found[0].body, map);
    assert_int_equal(found[0].piece, 2);
    assert_int_equal(found[0].tile, ORE);
    assert_vec_near(found[0].manifold.normal, 0, 1, 0);
    assert_near(found[0].manifold.depth, 1, 0);
    assert_int_equal(found[1].tile, WALL);
    assert_int_equal(found[1].manifold.relation, GRAZE_TOUCHING);
    assert_same_body(found[2].body, barrel);
    assert_int_equal(found[2].tile, 0);
    graze_world_destroy(world);
}

/* The shape is 2 wide, and goes from x = `start` by 128. */
static void assert_pierces(graze_world *world, graze_shape shape, float start, graze_filter filter, const float *faces,
                           int32_t due)
{
    graze_hit hits[8];
    int32_t count;
    assert_ok(graze_world_cast_shape_all(world, shape, graze_pose(start, 5, 0), xy(128, 0), &filter, hits, 8, &count));
    assert_int_equal(count, due);
    for (int32_t i = 0; i < due; i++) {
        assert_near(hits[i].point.x, faces[i], 1e-4);
        assert_near(hits[i].fraction, (faces[i] - 1 - start) / 128, 1e-6);
        assert_vec_near(hits[i].normal, -1, 0, 0);
    }
}

TEST(a_piercing_shot_hits_each_separate_wall_of_a_map_once)
{
    graze_world *world = new_world();
    add_walls(world);
    graze_body enemy = add_box(world, 48, 0, 52, 10);
    const graze_shape shapes[] = {graze_circle(1), graze_box(1, 2), graze_segment(xy(-1, 0), xy(1, 0))};
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_pierces(world, shapes[i], 0, (graze_filter){0}, (const float[]){10, 48, 60, 80}, 4);
        assert_pierces(world, shapes[i], 0, (graze_filter){.hit_sensors = true, .also_skip = enemy},
                       (const float[]){10, 60, 80, 100}, 4);
        assert_pierces(world, shapes[i], 0, (graze_filter){.skip_one_way = true, .ignore = ORE_CATEGORY},
                       (const float[]){10, 30, 48, 60}, 4);
        assert_pierces(world, shapes[i], 0, (graze_filter){.only = ORE_CATEGORY}, (const float[]){20}, 1);
        assert_pierces(world, shapes[i], 15, (graze_filter){.skip_inside = true}, (const float[]){48, 60, 80}, 3);
    }
    graze_world_destroy(world);
}

TEST(a_ricochet_comes_out_of_the_wall_that_it_starts_in_before_it_hits)
{
    graze_world *world = new_world();
    add_walls(world);
    const graze_filter ricochet = {.skip_inside = true};
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, xy(15, 5), xy(100, 0), &ricochet, &hit));
    assert_vec_near(hit.point, 60, 5, 0);
    bool any;
    assert_ok(graze_world_cast_ray_any(world, xy(15, 5), xy(40, 0), &ricochet, &any));
    assert_false(any);
    for (int32_t turns = 0; turns < 2; turns++) {
        const graze_motion motion = {graze_pose(15, 5, 0), {100, 0}, (float)turns * 1e-3f};
        assert_ok(graze_world_cast_motion(world, graze_box(1, 1), motion, &ricochet, &hit));
        assert_false(hit.started_inside);
        assert_near(hit.fraction, 0.44, 1e-4);
    }
    graze_world_destroy(world);
}

TEST(a_list_of_hits_keeps_the_sign_of_a_zero)
{
    graze_world *world = new_world();
    const graze_shape pieces[] = {graze_box(5, 5), graze_offset(graze_box(5, 5), xy(10, 0))};
    graze_compound *pair;
    assert_ok(graze_compound_from_shapes(pieces, NULL, COUNT_OF(pieces), NULL, &pair, NULL));
    add_body(world, body_at(graze_compound_shape(pair), 0, 0));
    graze_compound_release(pair);
    graze_hit closest, listed;
    int32_t count;
    assert_ok(graze_world_cast_ray(world, xy(-0.0f, -0.0f), xy(-1, -1), NULL, &closest));
    assert_ok(graze_world_cast_ray_all(world, xy(-0.0f, -0.0f), xy(-1, -1), NULL, &listed, 1, &count));
    assert_memory_equal(&listed.point, &closest.point, sizeof closest.point);
    graze_world_destroy(world);
}

TEST(a_compound_has_come_out_only_when_all_its_pieces_have)
{
    graze_world *world = new_world();
    add_circle(world, 0, 0, 5);
    const graze_shape pieces[] = {graze_box(1, 1), graze_offset(graze_box(1, 1), xy(-8, 0))};
    graze_compound *pair;
    assert_ok(graze_compound_from_shapes(pieces, NULL, COUNT_OF(pieces), NULL, &pair, NULL));
    for (int32_t turns = 0; turns < 2; turns++) {
        const graze_motion motion = {graze_pose(0, 0, 0), {40, 0}, (float)turns * 1e-3f};
        graze_hit hit;
        assert_ok(graze_world_cast_motion(world, graze_compound_shape(pair), motion,
                                          &(graze_filter){.skip_inside = true}, &hit));
        assert_false(hit.found);
    }
    graze_compound_release(pair);
    graze_world_destroy(world);
}

TEST(a_swing_hits_what_is_in_its_arc_in_turn)
{
    graze_world *world = new_world();
    graze_body last = add_circle(world, -8, 0, 0.01f), first = add_circle(world, 0, 8, 0.01f);
    graze_body held = add_circle(world, 8, 0, 0.01f);
    add_circle(world, 0, 10.5f, 0.25f);
    const graze_shape blade = graze_capsule(xy(0, 0), xy(10, 0), 0.01f);
    const graze_motion swing = {graze_pose(0, 0, 0), {0, 0}, 8};
    graze_hit hits[4];
    int32_t count;
    assert_ok(graze_world_cast_motion(world, blade, swing, NULL, hits));
    assert_true(hits[0].started_inside);
    /* What it starts in, it hits when it comes round again. */
    assert_ok(graze_world_cast_motion_all(world, blade, swing, &(graze_filter){.skip_inside = true}, hits, 4, &count));
    assert_int_equal(count, 3);
    const graze_body order[] = {first, last, held};
    for (int32_t i = 0; i < COUNT_OF(order); i++) {
        assert_same_body(hits[i].body, order[i]);
        assert_near(hits[i].fraction, (1.5707963 * (1 << i) - 0.0025) / 8, 1e-5);
    }
    assert_vec_near(hits[0].normal, 1, 0, 0.01);
    graze_world_destroy(world);
}

TEST(the_nearest_to_a_shape_go_by_its_surface)
{
    graze_world *world = new_world();
    graze_body beside = add_circle(world, 0, 5, 1), ahead = add_circle(world, 13, 0, 1);
    graze_nearest found[2];
    int32_t count;
    assert_ok(graze_world_query_nearest_to_shape(world, graze_box(10, 1), graze_pose(0, 0, 0), INFINITY, NULL, found, 2,
                                                 &count));
    assert_int_equal(count, 2);
    assert_same_body(found[0].body, ahead);
    assert_vec_near(found[0].point, 12, 0, 0);
    assert_near(found[0].distance, 2, 0);
    assert_same_body(found[1].body, beside);
    assert_ok(
        graze_world_query_nearest_to_shape(world, graze_box(10, 1), graze_pose(0, 0, 0), 2, NULL, found, 2, &count));
    assert_int_equal(count, 1);
    graze_world_destroy(world);
}

TEST(rare_tiles_are_found_in_a_large_map_as_they_come_and_go)
{
    enum { SIDE = 150, VEINS = 6 };
    static uint16_t ids[SIDE * SIDE];
    for (int32_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = i % 3 ? WALL : WATER;
    graze_world *world = new_world();
    graze_body map = add_map(world, SIDE, SIDE, ids);
    const graze_filter filters[] = {{.only = ORE_CATEGORY}, {.ignore = graze_default_body().category}};
    int32_t veins[VEINS] = {0};
    rng random = {32};
    for (int32_t i = 0; i < 300; i++) {
        /* Each vein keeps to its own columns. */
        int32_t *vein = &veins[i % VEINS], count;
        assert_ok(graze_body_set_tile(world, map, *vein % SIDE, *vein / SIDE, (uint16_t)(i < VEINS ? WALL : i % 2)));
        *vein = rng_below(&random, SIDE * SIDE / VEINS - 1) * VEINS + i % VEINS + VEINS;
        assert_ok(graze_body_set_tile(world, map, *vein % SIDE, *vein / SIDE, ORE));
        const graze_filter *ore = &filters[i / VEINS % 2];
        assert_ok(graze_world_query_pieces(world, graze_circle(3000), graze_pose(0, 0, 0), ore, NULL, 0, &count));
        assert_int_equal(count, i < VEINS ? i + 1 : VEINS);
        const int32_t row = *vein / SIDE;
        const graze_vec2 center = {10 * (float)(*vein % SIDE) + 5, 10 * (float)row + 5};
        graze_nearest nearest;
        assert_ok(graze_world_query_nearest(world, center, INFINITY, ore, &nearest, 1, &count));
        assert_int_equal(nearest.piece, *vein);
        graze_hit hit;
        assert_ok(graze_world_cast_ray(world, xy(-5, -7), minus(center, xy(-5, -7)), ore, &hit));
        assert_true(hit.found);
    }
    graze_world_destroy(world);
}

static graze_compound *random_star(rng *random, int32_t count)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    assert_ok(graze_regular_polygon(100, count, points));
    for (int32_t i = 0; i < count; i++)
        points[i] = times(points[i], rng_between(random, 0.97f, 1));
    graze_compound *star;
    assert_ok(graze_compound_from_outline(points, &count, 1, NULL, &star, NULL));
    return star;
}

TEST(the_distance_of_two_round_compounds_is_that_of_their_nearest_pieces)
{
    rng random = {33};
    for (int32_t i = 0; i < case_count(40); i++) {
        graze_compound *star = random_star(&random, 250);
        const graze_shape whole = graze_compound_shape(star);
        const graze_transform at = graze_pose(rng_between(&random, 201, 900), 40, rng_between(&random, 0, 6));
        graze_gap gap, part;
        assert_ok(graze_distance(whole, graze_pose(0, 0, 1), whole, at, &gap));
        float least = INFINITY;
        for (int32_t k = 0; k < graze_compound_piece_count(star); k++) {
            graze_shape one;
            assert_ok(graze_compound_piece(star, k, &one));
            assert_ok(graze_distance(one, graze_pose(0, 0, 1), whole, at, &part));
            least = fminf(least, part.distance);
        }
        assert_near(gap.distance, least, 0);
        graze_compound_release(star);
    }
}

TEST(batches_on_threads_give_the_answers_of_single_calls)
{
    enum { COUNT = 1500, ROOM = 3 };
    static graze_shape_query asks[COUNT];
    static graze_ray rays[COUNT];
    static graze_hit ray_hits[COUNT], shape_hits[COUNT];
    static graze_body found[COUNT][ROOM];
    static int32_t counts[COUNT];
    graze_world_def def = graze_default_world();
#ifndef GRAZE_NO_THREADS
    def.thread_count = 3;
#endif
    graze_world *world = world_from(def);
    rng random = {34};
    for (int32_t i = 0; i < COUNT; i++) {
        const graze_body_def member = crowd_member(&random, i, 25);
        const graze_vec2 way = times(xy(member.transform.rotation.cosine, member.transform.rotation.sine), 5);
        asks[i] = (graze_shape_query){member.shape, member.transform, way, add_body(world, member)};
        rays[i] = (graze_ray){plus(member.transform.position, way), way};
    }
    assert_ok(graze_world_cast_ray_batch(world, rays, COUNT, NULL, ray_hits, NULL));
    assert_ok(graze_world_cast_shape_batch(world, asks, COUNT, NULL, shape_hits, NULL));
    assert_ok(graze_world_query_shape_batch(world, asks, COUNT, NULL, found[0], ROOM, counts, NULL));
    for (int32_t i = 0; i < COUNT; i++) {
        const graze_filter others = {.skip = asks[i].skip};
        graze_hit hit;
        graze_body bodies[ROOM] = {{0, 0}};
        int32_t count;
        assert_ok(graze_world_cast_ray(world, rays[i].origin, rays[i].translation, NULL, &hit));
        assert_true(same_hit(hit, ray_hits[i]));
        assert_ok(graze_world_cast_shape(world, asks[i].shape, asks[i].at, asks[i].translation, &others, &hit));
        assert_true(same_hit(hit, shape_hits[i]));
        assert_ok(graze_world_query_shape(world, asks[i].shape, asks[i].at, &others, bodies, ROOM, &count));
        assert_int_equal(count, counts[i]);
        assert_memory_equal(bodies, found[i], sizeof bodies);
    }

    /* The first that is bad is named, whichever thread comes to it. */
    graze_fault fault;
    asks[700].translation.x = NAN;
    asks[1400].shape.radius = -1;
    shape_hits[0].fraction = 7;
    assert_int_equal(graze_world_cast_shape_batch(world, asks, COUNT, NULL, shape_hits, &fault),
                     GRAZE_ERROR_NOT_FINITE);
    assert_int_equal(fault.index, 700);
    assert_near(shape_hits[0].fraction, 7, 0);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blast_lists_each_tile_with_its_id_and_its_manifold),
        cmocka_unit_test(a_piercing_shot_hits_each_separate_wall_of_a_map_once),
        cmocka_unit_test(a_ricochet_comes_out_of_the_wall_that_it_starts_in_before_it_hits),
        cmocka_unit_test(a_list_of_hits_keeps_the_sign_of_a_zero),
        cmocka_unit_test(a_compound_has_come_out_only_when_all_its_pieces_have),
        cmocka_unit_test(a_swing_hits_what_is_in_its_arc_in_turn),
        cmocka_unit_test(the_nearest_to_a_shape_go_by_its_surface),
        cmocka_unit_test(rare_tiles_are_found_in_a_large_map_as_they_come_and_go),
        cmocka_unit_test(the_distance_of_two_round_compounds_is_that_of_their_nearest_pieces),
        cmocka_unit_test(batches_on_threads_give_the_answers_of_single_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
