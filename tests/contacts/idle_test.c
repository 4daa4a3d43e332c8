/* What an update works on: the bodies that have changed, and no others. */
#include "support/fixture.h"

enum { PAIRS = 100 };

/* Circles that overlap two by two. */
static graze_world *resting_pairs(graze_body bodies[2 * PAIRS])
{
    graze_world *world = new_world();
    for (int32_t i = 0; i < 2 * PAIRS; i++)
        bodies[i] = add_circle(world, (float)(5 * (i & ~1) + i % 2), 0, 1);
    assert_int_equal(updated(world).count, PAIRS);
    return world;
}

static void assert_update(graze_world *world, int32_t awake, int32_t kept, int32_t contacts)
{
    assert_int_equal(updated(world).count, contacts);
    assert_int_equal(graze_world_counters(world).awake_bodies, awake);
    assert_int_equal(graze_world_counters(world).kept_contacts, kept);
}

TEST(a_world_at_rest_keeps_its_contacts_in_their_places)
{
    graze_body bodies[2 * PAIRS];
    graze_world *world = resting_pairs(bodies);
    assert_update(world, 0, PAIRS, PAIRS);
    for (int32_t i = 0; i < PAIRS; i++)
        assert_int_equal(graze_world_contacts(world).previous[i], i);
    assert_int_equal(graze_world_counters(world).candidate_pairs, PAIRS);
    graze_world_destroy(world);
}

TEST(a_pose_with_the_same_bits_is_no_change)
{
    graze_body bodies[2 * PAIRS];
    graze_world *world = resting_pairs(bodies);
    float x[2 * PAIRS], y[2 * PAIRS] = {0};
    for (int32_t i = 0; i < 2 * PAIRS; i++)
        x[i] = (float)(5 * (i & ~1) + i % 2);
    y[7] = 0.5f;
    assert_ok(graze_bodies_set_poses(world, bodies, 2 * PAIRS, &(graze_poses){.x = x, .y = y}, NULL));
    assert_update(world, 1, PAIRS - 1, PAIRS);
    move_to(world, bodies[7], x[7], y[7]);
    assert_ok(graze_bodies_translate(world, bodies, 2 * PAIRS, xy(0, 0), NULL));
    assert_update(world, 0, PAIRS, PAIRS);
    graze_world_destroy(world);
}

TEST(an_edit_wakes_its_own_body_alone)
{
    graze_body bodies[2 * PAIRS];
    graze_world *world = resting_pairs(bodies);
    assert_ok(graze_body_set_filter(world, bodies[0], 2, 2));
    assert_update(world, 1, PAIRS - 1, PAIRS - 1);
    assert_ok(graze_body_set_shape(world, bodies[3], graze_box(1, 1)));
    assert_update(world, 1, PAIRS - 2, PAIRS - 1);
    assert_ok(graze_body_set_user_data(world, bodies[5], 1));
    assert_update(world, 0, PAIRS - 1, PAIRS - 1);
    graze_world_destroy(world);
}

TEST(contacts_that_come_and_go_at_the_front_leave_the_rest_where_they_are)
{
    graze_body bodies[2 * PAIRS];
    graze_world *world = resting_pairs(bodies);
    const graze_contact *last = &graze_world_contacts(world).items[PAIRS - 1];
    for (int32_t frame = 0; frame < 4; frame++) {
        move_to(world, bodies[0], 0, frame % 2 ? 0 : 5);
        const graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, PAIRS - 1 + frame % 2);
        assert_ptr_equal(&contacts.items[contacts.count - 1], last);
        assert_same_body(last->b, bodies[2 * PAIRS - 1]);
    }
    graze_world_destroy(world);
}

TEST(a_tile_wakes_only_the_bodies_near_it)
{
    enum { COLUMNS = 10 * PAIRS };
    uint16_t ids[COLUMNS];
    for (int32_t i = 0; i < COLUMNS; i++)
        ids[i] = 1;
    graze_world *world = new_world();
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    assert_ok(graze_body_create_tiles(
        world, &def, &(graze_tiles_def){.columns = COLUMNS, .rows = 1, .tile_size = {1, 1}, .ids = ids}, &map, NULL));
    for (int32_t i = 0; i < PAIRS; i++)
        add_circle(world, 10 * (float)i + 0.5f, 1.2f, 0.25f);
    assert_update(world, PAIRS + 1, 0, PAIRS);
    assert_ok(graze_body_set_tile(world, map, 50, 0, 0));
    assert_update(world, 1, PAIRS - 1, PAIRS - 1);
    assert_int_equal(graze_world_events(world).ended_count, 1);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_at_rest_keeps_its_contacts_in_their_places),
        cmocka_unit_test(a_pose_with_the_same_bits_is_no_change),
        cmocka_unit_test(an_edit_wakes_its_own_body_alone),
        cmocka_unit_test(contacts_that_come_and_go_at_the_front_leave_the_rest_where_they_are),
        cmocka_unit_test(a_tile_wakes_only_the_bodies_near_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
