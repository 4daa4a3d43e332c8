/* No cast or ray reports a face that is buried in a neighbour: another piece, tile, map or body. */
#include "support/fixture.h"

typedef enum floor_form { TWO_BOXES, TWO_MAPS, ONE_MAP, ONE_COMPOUND, MAP_AND_OUTLINE, FLOOR_FORMS } floor_form;

static void add_slab(graze_world *world, graze_transform frame, graze_shape shape)
{
    graze_body_def def = body_at(shape, 0, 0);
    def.transform = frame;
    add_body(world, def);
}

/* One row of tiles of 16, of which `count` from `first` on are full. */
static void add_row(graze_world *world, graze_transform frame, int32_t first, int32_t count)
{
    uint16_t ids[8] = {0};
    for (int32_t i = first; i < first + count; i++)
        ids[i] = 1;
    graze_body_def def = graze_default_body();
    def.transform = frame;
    const graze_tiles_def tiles = {.columns = COUNT_OF(ids), .rows = 1, .tile_size = {16, 16}, .ids = ids};
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &(graze_body){0, 0}, NULL));
}

/* From (0, 0) to (128, 16), with a seam at x = 64. Either half may be made first. */
static graze_world *make_floor(floor_form kind, graze_transform frame, bool right_first)
{
    const graze_shape left = box_shape((graze_aabb){{0, 0}, {64, 16}}),
                      right = box_shape((graze_aabb){{64, 0}, {128, 16}});
    const graze_shape halves[] = {right_first ? right : left, right_first ? left : right};
    const graze_vec2 outline[] = {{64, 0}, {128, 0}, {128, 16}, {64, 16}};
    graze_world *world = new_world();
    graze_compound *compound = NULL;
    for (int32_t i = 0; i < 2; i++) {
        if (kind == TWO_BOXES)
            add_slab(world, frame, halves[i]);
        if (kind == TWO_MAPS)
            add_row(world, frame, i == right_first ? 0 : 4, 4);
    }
    if (kind == ONE_MAP || kind == MAP_AND_OUTLINE)
        add_row(world, frame, 0, kind == ONE_MAP ? 8 : 4);
    if (kind == ONE_COMPOUND)
        assert_ok(graze_compound_from_shapes(halves, NULL, 2, NULL, &compound, NULL));
    if (kind == MAP_AND_OUTLINE)
        assert_ok(graze_compound_from_outline(outline, (const int32_t[]){4}, 1, NULL, &compound, NULL));
    if (compound)
        add_slab(world, frame, graze_compound_shape(compound));
    graze_compound_release(compound);
    return world;
}

TEST(the_hero_and_a_ray_land_on_a_seam_with_the_normal_of_the_floor)
{
    for (int32_t i = 0; i < 2 * FLOOR_FORMS; i++) {
        graze_world *world = make_floor((floor_form)(i / 2), graze_pose(0, 0, 0), i % 2);
        graze_hit hit;
        assert_ok(graze_world_cast_shape(world, graze_box(6, 8), graze_pose(71, 25, 0), xy(-8, -8), NULL, &hit));
        assert_near(hit.fraction, 0.125, 0);
        assert_vec_near(hit.normal, 0, 1, 0);
        assert_ok(graze_world_cast_ray(world, xy(72, 18), xy(-16, -4), NULL, &hit));
        assert_near(hit.fraction, 0.5, 0);
        assert_vec_near(hit.normal, 0, 1, 0);
        graze_world_destroy(world);
    }
}

/* Whole numbers, tenths that no float holds, far from the origin, mirrored, and turned. */
static graze_transform random_frame(rng *random)
{
    static const float scales[] = {1, 0.1f, 1.0f / 16, -1};
    float scale = scales[rng_below(random, COUNT_OF(scales))];
    graze_transform frame = graze_pose(0, 0, one_in(random, 2) ? 0 : rng_between(random, -3, 3));
    frame.scale = xy(scale, fabsf(scale));
    frame.position.x = one_in(random, 2) ? 0 : rng_between(random, -3000, 3000) * fabsf(scale);
    return frame;
}

static graze_vec2 in_frame(graze_transform frame, graze_vec2 direction)
{
    frame.position = xy(0, 0);
    return graze_transform_point(frame, direction);
}

static graze_hit first_sweep(graze_world *world, graze_shape shape, graze_motion motion)
{
    graze_body_def def = body_at(shape, 0, 0);
    def.transform = motion.from;
    def.is_fast = true;
    graze_body bullet = add_body(world, def);
    assert_ok(graze_body_set_transform(world, bullet, graze_motion_at(motion, 1)));
    updated(world);
    return graze_world_sweeps(world).count > 0 ? graze_world_sweeps(world).items[0].hit : (graze_hit){.fraction = 1};
}

TEST(every_shape_lands_on_every_seam_with_the_normal_of_the_floor)
{
    /* Each has a corner, or its lowest point, at its origin. */
    const graze_vec2 spike[] = {{0, 0}, {3, 9}, {-4, 8}};
    const graze_shape shapes[] = {graze_circle(0),
                                  graze_offset(graze_box(6, 8), xy(6, 8)),
                                  graze_offset(graze_box(6, 8), xy(-6, 8)),
                                  graze_offset(graze_circle(5), xy(0, 5)),
                                  graze_capsule(xy(0, 4), xy(0, 12), 4),
                                  graze_segment(xy(0, 0), xy(0, 9)),
                                  graze_segment(xy(0, 0), xy(9, 0)),
                                  graze_polygon(spike, 3)};
    rng random = {31};
    for (int32_t i = 0; i < case_count(6000); i++) {
        const graze_transform frame = random_frame(&random);
        graze_world *world = make_floor((floor_form)(i % FLOOR_FORMS), frame, one_in(&random, 2));
        const graze_shape shape = shapes[rng_below(&random, COUNT_OF(shapes))];
        graze_vec2 away = xy((float)(rng_below(&random, 41) - 20), 0);
        away.y = (float)(1 + rng_below(&random, 12));
        /* A segment that turns so little on its way down the seam is a graze, which may go unseen. */
        bool turns = one_in(&random, 4) && away.x != 0;
        graze_motion motion = {frame, in_frame(frame, times(away, -2)), turns ? 1e-6f : 0};
        motion.from.position = graze_transform_point(frame, plus(xy(64, 16), away));
        graze_hit hits[3];
        int32_t count;
        assert_ok(graze_world_cast_motion(world, shape, motion, NULL, &hits[0]));
        assert_ok(graze_world_cast_motion_all(world, shape, motion, NULL, &hits[1], 1, &count));
        hits[2] = first_sweep(world, shape, motion);
        const graze_vec2 up = times(in_frame(frame, xy(0, 1)), 1 / frame.scale.y);
        for (int32_t k = 0; k < COUNT_OF(hits); k++) {
            assert_near(hits[k].fraction, 0.5, 0.01);
            assert_vec_near(hits[k].normal, up.x, up.y, 0.01);
        }
        graze_world_destroy(world);
    }
}

TEST(an_arrow_does_not_slip_down_a_seam)
{
    for (int32_t i = 0; i < FLOOR_FORMS; i++) {
        graze_world *world = make_floor((floor_form)i, graze_pose(0, 0, 0), false);
        const graze_shape arrow = graze_segment(xy(0, 0), xy(0, 9));
        graze_hit hit;
        assert_ok(graze_world_cast_shape(world, arrow, graze_pose(64, 32, 0), xy(0, -64), NULL, &hit));
        assert_near(hit.fraction, 0.25, 0);
        assert_vec_near(hit.normal, 0, 1, 0);
        /* Down the floor's end it only touches. */
        assert_ok(graze_world_cast_shape(world, arrow, graze_pose(128, 32, 0), xy(0, -64), NULL, &hit));
        assert_false(hit.found);
        graze_world_destroy(world);
    }
}

TEST(a_face_is_buried_only_by_what_the_cast_can_hit)
{
    graze_world *world = new_world();
    graze_body left = add_box(world, 0, 0, 64, 16), right = add_box(world, 64, 0, 128, 16);
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, xy(72, 18), xy(-16, -4), &(graze_filter){.skip = right}, &hit));
    assert_same_body(hit.body, left);
    assert_vec_near(hit.normal, 1, 0, 0);
    graze_world_destroy(world);
}

TEST(a_sensor_buries_its_own_seams)
{
    const floor_form forms[] = {ONE_MAP, ONE_COMPOUND};
    const graze_filter filter = {.hit_sensors = true};
    for (int32_t i = 0; i < 4 * COUNT_OF(forms); i++) {
        graze_world *world = make_floor(forms[i / 4], graze_pose(0, 0, 0), i % 2);
        const float side = i & 2 ? 1 : -1;
        const graze_vec2 from = xy(64 + 8 * side, 18), step = xy(-16 * side, -4);
        const graze_motion turning = {graze_pose(from.x, from.y, 0), step, 1e-6f};
        graze_hit hits[5];
        int32_t count;
        assert_ok(graze_world_cast_ray(world, from, step, NULL, &hits[0]));
        assert_ok(graze_body_set_sensor(world, hits[0].body, true));
        assert_ok(graze_world_cast_ray(world, from, step, &filter, &hits[0]));
        assert_ok(graze_world_cast_ray_all(world, from, step, &filter, &hits[1], 1, &count));
        assert_ok(graze_world_cast_shape_all(world, graze_circle(0), turning.from, step, &filter, &hits[2], 1, &count));
        assert_ok(graze_world_cast_motion(world, graze_segment(xy(0, 0), xy(0, 9)), turning, &filter, &hits[3]));
        assert_ok(graze_world_cast_shape(world, graze_segment(xy(0, 0), xy(0, 9)), graze_pose(64, 18, 0), xy(0, -4),
                                         &filter, &hits[4]));
        for (int32_t k = 0; k < COUNT_OF(hits); k++) {
            assert_near(hits[k].fraction, 0.5, 0.01);
            assert_vec_near(hits[k].normal, 0, 1, 0.01);
        }
        graze_world_destroy(world);
    }
}

TEST(a_step_between_two_bodies_keeps_its_exposed_face)
{
    graze_world *world = new_world();
    add_box(world, 0, 0, 64, 17);
    add_box(world, 64, 0, 128, 16);
    graze_hit hit;
    assert_ok(graze_world_cast_shape(world, graze_box(6, 8), graze_pose(78, 24, 0), xy(-16, 0), NULL, &hit));
    assert_near(hit.fraction, 0.5, 0);
    assert_vec_near(hit.normal, 1, 0, 0);
    graze_world_destroy(world);
}

/* Returns whether there is a hit. */
static bool ends_clear(graze_shape mover, graze_transform from, graze_vec2 step, graze_shape target,
                       graze_transform still)
{
    graze_hit hits[2];
    assert_ok(graze_cast_shape(mover, from, step, target, still, &hits[0]));
    assert_ok(
        graze_time_of_impact(mover, (graze_motion){from, step, 0}, target, (graze_motion){still, {0, 0}, 0}, &hits[1]));
    for (int32_t i = 0; i < COUNT_OF(hits); i++) {
        graze_relation relation;
        assert_ok(graze_relate(mover, graze_translate(from, times(step, hits[i].fraction)), target, still, &relation));
        assert_false(hits[i].found && relation == GRAZE_OVERLAPPING);
    }
    return hits[0].found;
}

/* A little way into a seam it only touches the two pieces, but overlaps their union. Far out, rounding takes it there
 * past the piece that it hit. */
TEST(a_cast_without_area_does_not_end_in_a_seam_by_rounding)
{
    const graze_vec2 points[] = {{0, 0}, {9, -7}, {17, 1}, {12, 3}, {16, 11}, {7, 6}, {1, 12}, {3, 5}};
    graze_compound *star;
    assert_ok(graze_compound_from_outline(points, (const int32_t[]){COUNT_OF(points)}, 1, NULL, &star, NULL));
    const graze_shape thin[] = {graze_circle(0), graze_capsule(xy(-1, 0), xy(1, 0), 0)};
    rng random = {5};
    int32_t hits = 0;
    for (int32_t i = 0; i < 4000; i++) {
        const graze_transform still = graze_pose(0, 0x1p26f, 0);
        graze_transform from = graze_pose(rng_between(&random, 0x1p25f, 0x1p26f), 0x1p26f, 0);
        from.position.y += rng_between(&random, -500, 500);
        from.rotation = graze_degrees(rng_between(&random, 0, 360));
        from.scale.x = from.scale.y = rng_between(&random, 0.5f, 3);
        const graze_vec2 step = times(minus(still.position, from.position), rng_between(&random, 1.1f, 2));
        hits += ends_clear(graze_compound_shape(star), from, step, thin[i % 2], still);
    }
    assert_true(hits > 1000);
    graze_compound_release(star);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_and_a_ray_land_on_a_seam_with_the_normal_of_the_floor),
        cmocka_unit_test(every_shape_lands_on_every_seam_with_the_normal_of_the_floor),
        cmocka_unit_test(an_arrow_does_not_slip_down_a_seam),
        cmocka_unit_test(a_cast_without_area_does_not_end_in_a_seam_by_rounding),
        cmocka_unit_test(a_face_is_buried_only_by_what_the_cast_can_hit),
        cmocka_unit_test(a_sensor_buries_its_own_seams),
        cmocka_unit_test(a_step_between_two_bodies_keeps_its_exposed_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
