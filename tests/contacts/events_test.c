/* Begin and end events: every begin gets exactly one end. */
#include "support/fixture.h"

typedef struct meeting {
    graze_world *world;
    graze_body a, b;
} meeting;

static void assert_events(graze_world *world, int32_t began, int32_t ended)
{
    updated(world);
    assert_int_equal(graze_world_events(world).began_count, began);
    assert_int_equal(graze_world_events(world).ended_count, ended);
}

static void assert_event(const graze_event *event, graze_body a, graze_body b, uint64_t user_a, uint64_t user_b)
{
    assert_same_body(event->a, a);
    assert_same_body(event->b, b);
    assert_int_equal(event->user_a, user_a);
    assert_int_equal(event->user_b, user_b);
}

static graze_body add_labelled(graze_world *world, float x, uint64_t user_data)
{
    graze_body_def def = body_at(graze_circle(1), x, 0);
    def.user_data = user_data;
    return add_body(world, def);
}

static meeting meet(void)
{
    meeting m = {.world = new_world()};
    m.a = add_labelled(m.world, 0, 10);
    m.b = add_labelled(m.world, 1.5f, 20);
    assert_events(m.world, 1, 0);
    assert_event(graze_world_events(m.world).began, m.a, m.b, 10, 20);
    return m;
}

static void assert_one_end(meeting m)
{
    assert_events(m.world, 0, 1);
    assert_event(graze_world_events(m.world).ended, m.a, m.b, 10, 20);
    assert_events(m.world, 0, 0);
    graze_world_destroy(m.world);
}

TEST(a_lasting_contact_gives_no_more_events)
{
    meeting m = meet();
    assert_events(m.world, 0, 0);
    move_to(m.world, m.b, 0, 1);
    assert_events(m.world, 0, 0);
    graze_world_destroy(m.world);
}

TEST(destroying_a_body_ends_its_contact_with_its_old_handle_and_user_data)
{
    meeting m = meet();
    assert_ok(graze_body_destroy(m.world, m.b));
    assert_one_end(m);
}

TEST(destroying_both_bodies_gives_one_end)
{
    meeting m = meet();
    assert_ok(graze_body_destroy(m.world, m.a));
    assert_ok(graze_body_destroy(m.world, m.b));
    assert_one_end(m);
}

TEST(disabling_a_body_ends_its_contact)
{
    meeting m = meet();
    assert_ok(graze_body_set_disabled(m.world, m.a, true));
    assert_one_end(m);
}

TEST(filtering_a_body_out_ends_its_contact)
{
    meeting m = meet();
    assert_ok(graze_body_set_filter(m.world, m.a, 1, 2));
    assert_one_end(m);
}

TEST(joining_one_group_ends_a_contact)
{
    meeting m = meet();
    assert_ok(graze_body_set_group(m.world, m.a, 3));
    assert_ok(graze_body_set_group(m.world, m.b, 3));
    assert_one_end(m);
}

TEST(teleporting_away_ends_a_contact)
{
    meeting m = meet();
    assert_ok(graze_body_teleport(m.world, m.b, graze_pose(1e6f, -1e6f, 1)));
    assert_one_end(m);
}

TEST(shrinking_a_shape_ends_its_contact)
{
    meeting m = meet();
    assert_ok(graze_body_set_shape(m.world, m.b, graze_box(0.25f, 0.25f)));
    assert_one_end(m);
}

TEST(a_contact_ends_when_both_bodies_become_static)
{
    meeting m = meet();
    assert_ok(graze_body_set_static(m.world, m.a, true));
    assert_events(m.world, 0, 0);
    assert_ok(graze_body_set_static(m.world, m.b, true));
    assert_one_end(m);
}

TEST(a_reused_slot_gives_one_end_and_one_begin)
{
    meeting m = meet();
    assert_ok(graze_body_destroy(m.world, m.b));
    assert_ok(graze_body_destroy(m.world, add_labelled(m.world, 1.5f, 30)));
    graze_body heir = add_labelled(m.world, 1.5f, 40);
    assert_events(m.world, 1, 1);
    assert_event(graze_world_events(m.world).ended, m.a, m.b, 10, 20);
    assert_event(graze_world_events(m.world).began, m.a, heir, 10, 40);
    graze_world_destroy(m.world);
}

TEST(what_is_undone_before_the_update_gives_no_event)
{
    meeting m = meet();
    assert_ok(graze_body_set_disabled(m.world, m.a, true));
    assert_ok(graze_body_set_disabled(m.world, m.a, false));
    move_to(m.world, m.b, 50, 0);
    move_to(m.world, m.b, 1, 0);
    assert_ok(graze_body_destroy(m.world, add_circle(m.world, 0, 0, 1)));
    assert_events(m.world, 0, 0);
    graze_world_destroy(m.world);
}

TEST(many_pieces_of_one_pair_give_one_event)
{
    graze_world *world = new_world();
    graze_body_def def = graze_default_body();
    graze_tiles_def floor = {.columns = 4, .rows = 1, .tile_size = {1, 1}, .ids = (const uint16_t[]){1, 1, 1, 1}};
    graze_body map, crate = add_box(world, 0.5f, 0.75f, 2.5f, 2);
    assert_ok(graze_body_create_tiles(world, &def, &floor, &map, NULL));
    assert_events(world, 1, 0);
    assert_int_equal(graze_world_contacts(world).count, 3);
    assert_ok(graze_body_set_tile(world, map, 1, 0, 0));
    assert_events(world, 0, 0);
    move_to(world, crate, 0, 9);
    assert_events(world, 0, 1);
    graze_world_destroy(world);
}

TEST(a_sensor_gives_events)
{
    graze_world *world = new_world();
    assert_ok(graze_body_set_sensor(world, add_circle(world, 0, 0, 1), true));
    add_circle(world, 1, 0, 1);
    assert_events(world, 1, 0);
    assert_int_equal(graze_world_contacts(world).items->flags, GRAZE_CONTACT_SENSOR);
    graze_world_destroy(world);
}

TEST(there_are_no_events_unless_they_are_tracked)
{
    graze_world_def def = graze_default_world();
    def.track_events = false;
    graze_world *world = world_from(def);
    graze_body body = add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    assert_events(world, 0, 0);
    assert_ok(graze_body_destroy(world, body));
    assert_events(world, 0, 0);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lasting_contact_gives_no_more_events),
        cmocka_unit_test(destroying_a_body_ends_its_contact_with_its_old_handle_and_user_data),
        cmocka_unit_test(destroying_both_bodies_gives_one_end),
        cmocka_unit_test(disabling_a_body_ends_its_contact),
        cmocka_unit_test(filtering_a_body_out_ends_its_contact),
        cmocka_unit_test(joining_one_group_ends_a_contact),
        cmocka_unit_test(teleporting_away_ends_a_contact),
        cmocka_unit_test(shrinking_a_shape_ends_its_contact),
        cmocka_unit_test(a_contact_ends_when_both_bodies_become_static),
        cmocka_unit_test(a_reused_slot_gives_one_end_and_one_begin),
        cmocka_unit_test(what_is_undone_before_the_update_gives_no_event),
        cmocka_unit_test(many_pieces_of_one_pair_give_one_event),
        cmocka_unit_test(a_sensor_gives_events),
        cmocka_unit_test(there_are_no_events_unless_they_are_tracked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
