/* Contacts across a gap. The model checks which pairs get one; these pin what is in them. */
#include "support/fixture.h"

typedef enum floor_form { BOX_FLOOR, TILE_FLOOR, OUTLINE_FLOOR, CHAIN_FLOOR, FLOOR_FORMS } floor_form;

/* Body 0, with its top at y = 0 from x = -4 to 4. The tiles and the chain have a seam at x = 0. */
static graze_world *world_with_floor(floor_form as, graze_world_def options)
{
    static const graze_vec2 line[] = {{4, 0}, {0, 0}, {-4, 0}}, ring[] = {{4, 0}, {-4, 0}, {-4, -4}, {0, -1}, {4, -4}};
    graze_world *world = world_from(options);
    graze_body_def def = body_at(graze_offset(graze_box(4, 2), xy(0, -2)), 0, 0);
    graze_compound *compound = NULL;
    graze_body body;
    def.is_static = true;
    if (as == OUTLINE_FLOOR)
        assert_ok(graze_compound_from_outline(ring, &(int32_t){COUNT_OF(ring)}, 1, NULL, &compound, NULL));
    if (as == CHAIN_FLOOR)
        assert_ok(graze_compound_from_chain(line, COUNT_OF(line), 0, NULL, &compound, NULL));
    if (compound)
        def.shape = graze_compound_shape(compound);
    if (as == TILE_FLOOR) {
        def.transform.position = xy(-4, -4);
        const graze_tiles_def tiles = {.columns = 2, .rows = 1, .tile_size = {4, 4}, .ids = (uint16_t[]){1, 1}};
        assert_ok(graze_body_create_tiles(world, &def, &tiles, &body, NULL));
    } else {
        add_body(world, def);
    }
    graze_compound_release(compound);
    return world;
}

static graze_body add_with_margin(graze_world *world, graze_shape shape, graze_transform at, float margin)
{
    graze_body_def def = body_at(shape, 0, 0);
    def.transform = at;
    def.margin = margin;
    return add_body(world, def);
}

static void assert_near_from_above(const graze_contact *contact)
{
    assert_int_equal(contact->flags, GRAZE_CONTACT_NEAR);
    assert_int_equal(contact->manifold.relation, GRAZE_SEPARATE);
    assert_vec_near(contact->manifold.normal, 0, 1, 1e-6);
}

TEST(a_tilted_box_above_a_floor_has_one_near_contact_with_two_points)
{
    const double lower = 0.55 - 0.5 * (cos(0.01) + sin(0.01)), higher = 0.55 - 0.5 * (cos(0.01) - sin(0.01));
    for (floor_form as = 0; as < FLOOR_FORMS; as++) {
        graze_world *world = world_with_floor(as, graze_default_world());
        add_with_margin(world, graze_box(0.5f, 0.5f), graze_pose(2, 0.55f, 0.01f), 0.1f);
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 1);
        assert_near_from_above(contacts.items);
        const graze_manifold *m = &contacts.items->manifold;
        assert_int_equal(m->point_count, 2);
        assert_near(m->depth, -lower, 1e-6);
        assert_near(m->points[0].depth, -lower, 1e-6);
        assert_near(m->points[1].depth, -higher, 1e-6);
        assert_vec_near(m->points[0].point, 1.505, lower / 2, 1e-4);
        assert_vec_near(m->points[1].point, 2.505, higher / 2, 1e-4);
        graze_world_destroy(world);
    }
}

TEST(any_flat_side_above_a_floor_has_two_points)
{
    graze_vec2 many[14];
    assert_ok(graze_regular_polygon(1, COUNT_OF(many), many));
    const graze_shape shapes[] = {graze_capsule(xy(-1, 0), xy(1, 0), 0.25f), graze_segment(xy(-1, 0), xy(1, 0)),
                                  graze_rounded(graze_box(1, 1), 0.25f), graze_polygon(many, COUNT_OF(many))};
    for (int32_t i = 0; i < FLOOR_FORMS * COUNT_OF(shapes); i++) {
        graze_world *world = world_with_floor((floor_form)(i % FLOOR_FORMS), graze_default_world());
        graze_aabb bounds;
        assert_ok(graze_shape_bounds(shapes[i / FLOOR_FORMS], graze_pose(0, 0, 0), &bounds));
        add_with_margin(world, shapes[i / FLOOR_FORMS], graze_pose(2, 0.05f - bounds.min.y, 0), 0.1f);
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 1);
        assert_near_from_above(contacts.items);
        assert_int_equal(contacts.items->manifold.point_count, 2);
        assert_near(contacts.items->manifold.points[1].depth, -0.05, 1e-5);
        graze_world_destroy(world);
    }
}

TEST(a_near_contact_has_no_normal_from_a_seam)
{
    const graze_shape shapes[] = {graze_box(0.5f, 0.5f), graze_circle(0.5f)};
    static const float places[] = {0.52f, 0.2f};
    for (int32_t i = 0; i < 4; i++) {
        graze_world *world = world_with_floor(i < 2 ? TILE_FLOOR : CHAIN_FLOOR, graze_default_world());
        add_with_margin(world, shapes[i % 2], graze_pose(places[i % 2], 0.51f, 0), 0.25f);
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 2);
        assert_near_from_above(&contacts.items[0]);
        assert_near_from_above(&contacts.items[1]);
        graze_world_destroy(world);
    }
}

TEST(margins_add_up_and_reach_exactly_that_far)
{
    graze_world *world = new_world();
    graze_body a = add_with_margin(world, graze_circle(1), graze_pose(0, 0, 0), 0.25f);
    graze_body b = add_with_margin(world, graze_circle(1), graze_pose(2.75f, 0, 0), 0.5f);
    assert_int_equal(updated(world).count, 1);
    assert_int_equal(graze_world_events(world).began_count, 1);
    move_to(world, b, nextafterf(2.75f, 3), 0);
    assert_int_equal(updated(world).count, 0);
    assert_int_equal(graze_world_events(world).ended_count, 1);
    assert_ok(graze_body_set_margin(world, a, 0.3f));
    assert_int_equal(updated(world).count, 1);
    graze_world_destroy(world);
}

TEST(a_margin_keeps_a_contact_from_near_to_overlapping_also_when_touching_is_skipped)
{
    static const float heights[] = {0.55f, 0.5f, 0.45f, 0.5f, 0.55f};
    graze_world_def options = graze_default_world();
    options.skip_touching = true;
    graze_world *world = world_with_floor(BOX_FLOOR, options);
    graze_body box = add_with_margin(world, graze_box(0.5f, 0.5f), graze_pose(0, 0, 0), 0.1f);
    for (int32_t i = 0; i < COUNT_OF(heights); i++) {
        move_to(world, box, 0, heights[i]);
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 1);
        assert_int_equal(contacts.items->flags, heights[i] > 0.5f ? GRAZE_CONTACT_NEAR : 0);
        assert_int_equal(contacts.previous[0], i == 0 ? -1 : 0);
        assert_int_equal(graze_world_events(world).began_count, i == 0);
    }
    graze_world_destroy(world);
}

TEST(a_near_one_way_contact_has_the_facing_as_its_normal)
{
    graze_world *world = world_with_floor(BOX_FLOOR, graze_default_world());
    assert_ok(graze_body_set_one_way(world, (graze_body){0, 1}, xy(0, 2)));
    add_with_margin(world, graze_circle(0.5f), graze_pose(4.4f, 0.4f, 0), 0.1f);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 1);
    assert_int_equal(contacts.items->flags, GRAZE_CONTACT_NEAR | GRAZE_CONTACT_ONE_WAY);
    assert_vec_near(contacts.items->manifold.normal, 0, 1, 0);
    graze_world_destroy(world);
}

TEST(a_margin_changes_no_query_or_cast)
{
    graze_world *world = new_world();
    add_with_margin(world, graze_box(1, 1), graze_pose(0, 0, 0), 0.5f);
    updated(world);
    int32_t counts[2];
    graze_hit hit;
    assert_ok(graze_world_query_point(world, xy(1.25f, 0), NULL, NULL, 0, &counts[0]));
    assert_ok(graze_world_query_bounds(world, (graze_aabb){{1.25f, 0}, {2, 1}}, NULL, NULL, 0, &counts[1]));
    assert_ok(graze_world_cast_ray(world, xy(3, 0), xy(-4, 0), NULL, &hit));
    assert_true(counts[0] == 0 && counts[1] == 0 && hit.fraction == 0.5f);
    graze_world_destroy(world);
}

/* A character stops a few float steps short of a slope, so only a margin gives it a contact there. */
static void press_on_spike(graze_shape hero_shape, float speed, float scale)
{
    static const graze_vec2 spike[] = {{92, 0}, {108, 0}, {100, 16}};
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_polygon(spike, COUNT_OF(spike)), 0, 0);
    def.transform.scale = xy(scale, scale);
    def.is_static = true;
    graze_body hazard = add_body(world, def);
    def.shape = graze_offset(graze_box(200, 8), xy(0, -8));
    add_body(world, def);
    def.transform.position = xy(70 * scale, 8 * scale);
    graze_body hero = add_with_margin(world, hero_shape, def.transform, 0.01f * scale);
    const graze_move_def move = {.up = {0, 1}, .snap_distance = 4 * scale};
    int32_t begins = 0;
    for (int32_t frame = 0; frame < 100; frame++) {
        graze_move_result moved;
        assert_ok(graze_body_move_and_slide(world, hero, xy(speed * scale, -0.5f * scale), &move, &moved));
        updated(world);
        graze_events events = graze_world_events(world);
        for (int32_t i = 0; i < events.began_count; i++)
            begins += graze_same_body(events.began[i].a, hazard);
        assert_int_equal(events.ended_count, 0);
    }
    assert_int_equal(begins, 1);
    graze_world_destroy(world);
}

TEST(a_hero_that_presses_on_a_slanted_spike_gets_one_begin_event)
{
    const graze_shape heroes[] = {graze_box(6, 8), graze_circle(8), graze_capsule(xy(0, -2), xy(0, 2), 6)};
    static const float speeds[] = {0.3f, 2, 17}, scales[] = {1, 1.0f / 16, 100};
    for (int32_t i = 0; i < 27; i++)
        press_on_spike(heroes[i % 3], speeds[i / 3 % 3], scales[i / 9]);
}

TEST(a_bad_margin_is_refused)
{
    static const float margins[] = {-0.1f, NAN, INFINITY, 2e9f};
    static const graze_status due[] = {GRAZE_ERROR_ARGUMENT, GRAZE_ERROR_NOT_FINITE, GRAZE_ERROR_NOT_FINITE,
                                       GRAZE_ERROR_OUT_OF_RANGE};
    graze_world *world = new_world();
    graze_body body = add_circle(world, 0, 0, 1);
    uint64_t before = graze_world_hash(world);
    for (int32_t i = 0; i < COUNT_OF(margins); i++) {
        graze_body_def def = graze_default_body();
        def.margin = margins[i];
        assert_int_equal(graze_body_create(world, &def, &body), due[i]);
        assert_int_equal(graze_body_set_margin(world, body, margins[i]), due[i]);
    }
    assert_int_equal(graze_world_hash(world), before);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_box_above_a_floor_has_one_near_contact_with_two_points),
        cmocka_unit_test(any_flat_side_above_a_floor_has_two_points),
        cmocka_unit_test(a_near_contact_has_no_normal_from_a_seam),
        cmocka_unit_test(margins_add_up_and_reach_exactly_that_far),
        cmocka_unit_test(a_margin_keeps_a_contact_from_near_to_overlapping_also_when_touching_is_skipped),
        cmocka_unit_test(a_near_one_way_contact_has_the_facing_as_its_normal),
        cmocka_unit_test(a_margin_changes_no_query_or_cast),
        cmocka_unit_test(a_hero_that_presses_on_a_slanted_spike_gets_one_begin_event),
        cmocka_unit_test(a_bad_margin_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
