/* What a solver carries its impulses over by: a contact's place in the last list, and its points' ids. */
#include "support/fixture.h"

/* Of the left and the right point. */
typedef struct id_pair {
    uint32_t left, right;
} id_pair;

static id_pair ids_of(const graze_manifold *m)
{
    assert_int_equal(m->point_count, 2);
    assert_int_not_equal(m->points[0].id, m->points[1].id);
    int left = m->points[1].point.x < m->points[0].point.x;
    return (id_pair){m->points[left].id, m->points[!left].id};
}

static void assert_same_ids(id_pair found, id_pair due)
{
    assert_int_equal(found.left, due.left);
    assert_int_equal(found.right, due.right);
}

TEST(each_corner_of_a_straight_stack_keeps_its_id_whichever_box_clips_it)
{
    const graze_shape box = graze_box(0.5f, 0.5f);
    static const float shifts[] = {-0.0001f, 0, 0.0001f};
    id_pair ids[COUNT_OF(shifts)];
    for (int32_t i = 0; i < COUNT_OF(shifts); i++) {
        graze_manifold m;
        assert_ok(graze_collide(box, graze_pose(0, 0, 0), box, graze_pose(shifts[i], 0.995f, 0), &m));
        ids[i] = ids_of(&m);
        assert_same_ids(ids[i], ids[0]);
    }
}

/* Two unit squares' worth of shape, about their origins, meet in every way that a resting pair does. */
static void rock(graze_world *world, graze_body upper, float scale)
{
    static const float shifts[] = {0, -0.0001f, 0.0001f, 0.02f}, heights[] = {1.01f, 1, 0.995f},
                       tilts[] = {0, -0.0001f, 0.0001f, 0.002f};
    id_pair first = {0, 0};
    assert_ok(graze_body_set_margin(world, upper, 0.05f * scale));
    for (int32_t i = 0; i < 4 * 3 * 4; i++) {
        graze_transform at = graze_pose(shifts[i % 4] * scale, heights[i / 4 % 3] * scale, tilts[i / 12]);
        at.scale = xy(scale, scale);
        assert_ok(graze_body_set_transform(world, upper, at));
        graze_contacts contacts = updated(world);
        assert_int_equal(contacts.count, 1);
        assert_int_equal(contacts.previous[0], i == 0 ? -1 : 0);
        id_pair ids = ids_of(&contacts.items->manifold);
        first = i == 0 ? ids : first;
        assert_same_ids(ids, first);
    }
}

TEST(ids_hold_from_near_to_overlapping_for_any_two_flat_sides)
{
    static const graze_vec2 hexagon[] = {{0.5f, 0.5f},   {-0.5f, 0.5f}, {-0.7f, 0},
                                         {-0.5f, -0.5f}, {0.5f, -0.5f}, {0.7f, 0}};
    static const graze_vec2 decagon[] = {{0.5f, 0.5f},   {-0.5f, 0.5f}, {-0.7f, 0.3f}, {-0.8f, 0}, {-0.7f, -0.3f},
                                         {-0.5f, -0.5f}, {0.5f, -0.5f}, {0.7f, -0.3f}, {0.8f, 0},  {0.7f, 0.3f}};
    const graze_shape box = graze_box(0.5f, 0.5f);
    graze_compound *compound;
    assert_ok(graze_compound_from_shapes(&box, NULL, 1, NULL, &compound, NULL));
    const graze_shape shapes[] = {box,
                                  graze_rounded(graze_box(0.5f, 0.25f), 0.25f),
                                  graze_capsule(xy(-0.5f, 0), xy(0.5f, 0), 0.5f),
                                  graze_polygon(hexagon, COUNT_OF(hexagon)),
                                  graze_polygon(decagon, COUNT_OF(decagon)),
                                  graze_compound_shape(compound)};
    static const float scales[] = {1, 32, 0.01f};
    const int32_t count = COUNT_OF(shapes);
    for (int32_t i = 0; i < count * count * 2 * COUNT_OF(scales); i++) {
        graze_world *world = new_world();
        int32_t upper = i / (count * count) % 2;
        float scale = scales[i / (2 * count * count)];
        graze_body_def defs[] = {body_at(shapes[i % count], 0, 0), body_at(shapes[i / count % count], 0, 0)};
        defs[!upper].transform.scale = xy(scale, scale);
        const graze_body bodies[] = {add_body(world, defs[0]), add_body(world, defs[1])};
        rock(world, bodies[upper], scale);
        graze_world_destroy(world);
    }
    graze_compound_release(compound);
}

TEST(ids_hold_for_a_box_that_is_just_as_wide_as_its_tile)
{
    graze_world *world = new_world();
    graze_body_def def = body_at(graze_circle(0), -0.5f, -0.5f);
    const graze_tiles_def tiles = {.columns = 1, .rows = 1, .tile_size = {1, 1}, .ids = (uint16_t[]){1}};
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    rock(world, add_box(world, 0, 0, 1, 1), 1);
    graze_world_destroy(world);
}

/* Seen from a vertex of the triangle, all those of the heptagon round to one point. */
TEST(a_speck_in_a_vast_polygon_has_the_same_ids_in_a_world_and_out_of_it)
{
    const graze_vec2 triangle[] = {{-522901.719f, 674568}, {-485461.375f, -626268.188f}, {889776, 0}};
    graze_vec2 heptagon[7];
    for (int32_t i = 0; i < COUNT_OF(heptagon); i++)
        heptagon[i] = graze_transform_point(graze_pose(0, 0, 0.8976f * (float)i), xy(0.015f, 0));
    const graze_body_def vast = body_at(graze_polygon(triangle, 3), 0, 0);
    for (int32_t turn = 0; turn < 32; turn++) {
        graze_body_def speck = body_at(graze_polygon(heptagon, 7), 153.69f, -4005.2f);
        speck.transform.rotation = graze_radians(0.2f * (float)turn);
        graze_world *world = new_world();
        add_body(world, vast);
        add_body(world, speck);
        const graze_contacts found = updated(world);
        graze_manifold due;
        assert_ok(graze_collide(vast.shape, vast.transform, speck.shape, speck.transform, &due));
        assert_int_equal(found.count, 1);
        assert_int_equal(found.items[0].manifold.point_count, due.point_count);
        for (int32_t i = 0; i < due.point_count; i++)
            assert_int_equal(found.items[0].manifold.points[i].id, due.points[i].id);
        graze_world_destroy(world);
    }
}

TEST(a_contact_knows_its_place_in_the_last_list)
{
    graze_world *world = new_world();
    graze_body row[5];
    for (int32_t i = 0; i < COUNT_OF(row); i++)
        row[i] = add_circle(world, 1.5f * (float)i, 0, 1);
    graze_contacts contacts = updated(world);
    assert_int_equal(contacts.count, 4);
    assert_memory_equal(contacts.previous, ((int32_t[]){-1, -1, -1, -1}), 4 * sizeof(int32_t));

    /* The first leaves the second for the last, and the fourth is replaced by a body with its index. */
    move_to(world, row[0], 7.5f, 0);
    assert_ok(graze_body_destroy(world, row[3]));
    assert_int_equal(add_circle(world, 4.5f, 0, 1).index, row[3].index);
    contacts = updated(world);
    assert_int_equal(contacts.count, 4);
    assert_memory_equal(contacts.previous, ((int32_t[]){-1, 1, -1, -1}), 4 * sizeof(int32_t));

    contacts = updated(world);
    assert_memory_equal(contacts.previous, ((int32_t[]){0, 1, 2, 3}), 4 * sizeof(int32_t));
    graze_world_destroy(world);
}

TEST(a_place_follows_the_tile_and_not_just_the_map)
{
    graze_world *world = new_world();
    graze_body_def def = graze_default_body();
    const graze_tiles_def tiles = {.columns = 3, .rows = 1, .tile_size = {1, 1}, .ids = (uint16_t[]){1, 1, 1}};
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    graze_body box = add_box(world, 0.5f, 0.9f, 1.5f, 1.9f);
    assert_int_equal(updated(world).count, 2);
    move_to(world, box, 2, 1.4f);
    graze_contacts contacts = updated(world);
    assert_true(contacts.count == 2 && contacts.previous[0] == 1 && contacts.previous[1] == -1);
    graze_world_destroy(world);
}

TEST(there_are_no_places_unless_events_are_tracked)
{
    graze_world_def def = graze_default_world();
    def.track_events = false;
    graze_world *world = world_from(def);
    add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    assert_int_equal(updated(world).count, 1);
    assert_null(updated(world).previous);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_corner_of_a_straight_stack_keeps_its_id_whichever_box_clips_it),
        cmocka_unit_test(ids_hold_from_near_to_overlapping_for_any_two_flat_sides),
        cmocka_unit_test(ids_hold_for_a_box_that_is_just_as_wide_as_its_tile),
        cmocka_unit_test(a_speck_in_a_vast_polygon_has_the_same_ids_in_a_world_and_out_of_it),
        cmocka_unit_test(a_contact_knows_its_place_in_the_last_list),
        cmocka_unit_test(a_place_follows_the_tile_and_not_just_the_map),
        cmocka_unit_test(there_are_no_places_unless_events_are_tracked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
