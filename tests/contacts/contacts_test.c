/* Which pairs an update finds, and the life of its lists. */
#include "support/fixture.h"

static graze_world *world_with_cells(float cell_size)
{
    graze_world_def def = graze_default_world();
    def.cell_size = cell_size;
    return world_from(def);
}

TEST(a_huge_body_in_small_cells_finds_its_one_contact)
{
    graze_world *world = world_with_cells(64);
    add_circle(world, 0, 0, 500000);
    add_circle(world, 400000, 400000, 1);
    graze_body at_rim = add_circle(world, 500000.5f, 0, 1);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 1);
    assert_same_body(contacts.items->b, at_rim);
    assert_near(contacts.items->manifold.depth, 0.5, 0.04);
    graze_world_destroy(world);
}

TEST(bodies_in_negative_cells_meet)
{
    graze_world *world = world_with_cells(32);
    add_box(world, -10, -30, 5, -20);
    add_box(world, -40, -40, -8, -8);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 1);
    assert_near(contacts.items->manifold.depth, 2, 0);
    assert_vec_near(contacts.items->manifold.normal, -1, 0, 0);
    graze_world_destroy(world);
}

TEST(each_box_of_a_lattice_touches_all_eight_neighbours_at_any_cell_size)
{
    enum { SIDE = 20 };
    const float cell_sizes[] = {0, 0.25f, 1, 1.5f, 2};
    for (int32_t k = 0; k < COUNT_OF(cell_sizes); k++) {
        graze_world *world = world_with_cells(cell_sizes[k]);
        for (int32_t row = -SIDE / 2; row < SIDE / 2; row++)
            for (int32_t column = -SIDE / 2; column < SIDE / 2; column++)
                add_box(world, (float)column, (float)row, (float)column + 1, (float)row + 1);
        assert_int_equal(updated(world).count, 2 * SIDE * (SIDE - 1) + 2 * (SIDE - 1) * (SIDE - 1));
        graze_world_destroy(world);
    }
}

TEST(points_meet_only_on_the_very_same_spot)
{
    graze_world *world = new_world();
    add_circle(world, 1e9f, -1e9f, 0);
    add_circle(world, 1e9f, -1e9f, 0);
    add_circle(world, 0, 0, 0);
    add_circle(world, 0x1p-149f, 0, 0);
    assert_int_equal(updated(world).count, 1);
    graze_world_destroy(world);
}

TEST(a_pair_needs_each_category_in_the_other_mask)
{
    const uint64_t high = (uint64_t)1 << 63;
    graze_world *world = new_world();
    graze_body a = add_circle(world, 0, 0, 1), b = add_circle(world, 1, 0, 1);
    assert_ok(graze_body_set_filter(world, a, high, 2));
    assert_ok(graze_body_set_filter(world, b, 2, high));
    assert_int_equal(updated(world).count, 1);
    assert_ok(graze_body_set_filter(world, b, 2, ~high));
    assert_int_equal(updated(world).count, 0);
    assert_ok(graze_body_set_filter(world, b, 1, high));
    assert_int_equal(updated(world).count, 0);
    graze_world_destroy(world);
}

TEST(touching_pairs_can_be_left_out)
{
    graze_world_def def = graze_default_world();
    def.skip_touching = true;
    graze_world *world = world_from(def);
    add_box(world, 0, 0, 16, 16);
    add_box(world, 16, 0, 32, 16);
    assert_int_equal(updated(world).count, 0);
    assert_int_equal(graze_world_events(world).began_count, 0);
    add_box(world, -8, 0, 0.25f, 16);
    assert_int_equal(updated(world).count, 1);
    graze_world_destroy(world);
}

TEST(a_one_way_contact_has_the_facing_as_its_normal)
{
    graze_world *world = new_world();
    add_box(world, 3.75f, 0, 5, 1);
    assert_ok(graze_body_set_one_way(world, add_box(world, 0, 0, 4, 1), xy(0, 5)));
    const graze_contact *contact = updated(world).items;
    assert_int_equal(contact->flags, GRAZE_CONTACT_ONE_WAY);
    assert_vec_near(contact->manifold.normal, 0, -1, 0);
    graze_world_destroy(world);
}

TEST(the_lists_outlast_creates_moves_and_destroys)
{
    graze_world *world = new_world();
    graze_body a = add_circle(world, 0, 0, 1), b = add_circle(world, 1, 0, 1);
    const graze_contact *contact = updated(world).items, contact_then = *contact;
    const graze_event *event = graze_world_events(world).began, event_then = *event;
    move_to(world, a, 9, 9);
    assert_ok(graze_body_destroy(world, b));
    for (int32_t i = 0; i < 5000; i++)
        add_circle(world, (float)i, 0, 1);
    assert_ok(graze_world_shift_origin(world, xy(100, 0)));
    assert_ptr_equal(graze_world_contacts(world).items, contact);
    assert_ptr_equal(graze_world_events(world).began, event);
    assert_memory_equal(contact, &contact_then, sizeof *contact);
    assert_memory_equal(event, &event_then, sizeof *event);
    graze_world_destroy(world);
}

TEST(the_contacts_of_one_body_are_turned_to_point_away_from_it)
{
    for (int tracked = 0; tracked < 2; tracked++) {
        graze_world_def def = graze_default_world();
        def.track_events = tracked;
        graze_world *world = world_from(def);
        add_circle(world, -1.5f, 0, 1);
        graze_body middle = add_circle(world, 0, 0, 1), right = add_circle(world, 1.5f, 0, 1);
        graze_contact own[2];
        int32_t count = -1;
        assert_ok(graze_body_get_contacts(world, middle, own, 2, &count));
        assert_int_equal(count, 0);

        updated(world);
        assert_ok(graze_body_get_contacts(world, middle, own, 2, &count));
        assert_int_equal(count, 2);
        for (int32_t i = 0; i < count; i++) {
            assert_same_body(own[i].a, middle);
            assert_vec_near(own[i].manifold.normal, same_body(own[i].b, right) ? 1 : -1, 0, 0);
        }
        /* A new body in an old slot inherits nothing. */
        assert_ok(graze_body_destroy(world, middle));
        assert_ok(graze_body_get_contacts(world, add_circle(world, 0, 0, 1), NULL, 0, &count));
        assert_int_equal(count, 0);
        graze_world_destroy(world);
    }
}

TEST(the_counters_tell_what_the_update_did)
{
    test_heap heap = {0};
    graze_world *world = world_on(&heap);
    add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    assert_ok(graze_body_set_static(world, add_circle(world, -1.75f, 1.75f, 1), true));
    assert_ok(graze_body_set_disabled(world, add_circle(world, 0, 0, 1), true));
    updated(world);
    graze_counters counters = graze_world_counters(world);
    assert_int_equal(counters.bodies, 4);
    assert_int_equal(counters.static_bodies, 1);
    assert_int_equal(counters.candidate_pairs, 2);
    assert_int_equal(counters.contacts, 1);
    assert_int_equal(counters.bytes, heap.bytes);
    assert_true(counters.grid_levels > 0);
    graze_world_destroy(world);
}

TEST(a_crowd_that_changes_its_size_and_place_keeps_its_contacts)
{
    enum { COUNT = 600 };
    graze_world *world = new_world();
    graze_body bodies[COUNT];
    rng random = {1};
    for (int32_t i = 0; i < COUNT; i++)
        bodies[i] = add_body(world, crowd_member(&random, i, 15));
    int32_t count = updated(world).count;
    /* Powers of two scale without rounding. */
    const float factors[] = {0x1p10f, 0x1p10f, 0x1p-30f, 0x1p-10f, 0x1p20f};
    for (int32_t i = 0; i < COUNT_OF(factors); i++) {
        assert_ok(graze_bodies_scale(world, bodies, COUNT, xy(0, 0), factors[i], NULL));
        for (int frame = 0; frame < 3; frame++) {
            assert_int_equal(updated(world).count, count);
            assert_int_equal(graze_world_events(world).began_count, 0);
        }
    }
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_body_in_small_cells_finds_its_one_contact),
        cmocka_unit_test(bodies_in_negative_cells_meet),
        cmocka_unit_test(each_box_of_a_lattice_touches_all_eight_neighbours_at_any_cell_size),
        cmocka_unit_test(points_meet_only_on_the_very_same_spot),
        cmocka_unit_test(a_pair_needs_each_category_in_the_other_mask),
        cmocka_unit_test(touching_pairs_can_be_left_out),
        cmocka_unit_test(a_one_way_contact_has_the_facing_as_its_normal),
        cmocka_unit_test(the_lists_outlast_creates_moves_and_destroys),
        cmocka_unit_test(the_contacts_of_one_body_are_turned_to_point_away_from_it),
        cmocka_unit_test(the_counters_tell_what_the_update_did),
        cmocka_unit_test(a_crowd_that_changes_its_size_and_place_keeps_its_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
