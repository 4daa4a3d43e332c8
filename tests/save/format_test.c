/* The format is frozen. Later releases may change hashes and contacts, but never what these tests pin. */
#include "support/saved.h"

#include "save/checksum.h"
#include "version_1.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static graze_world *load_version_1(void)
{
    graze_world *world = new_world();
    assert_ok(graze_world_load(world, saved_version_1, sizeof saved_version_1));
    return world;
}

static graze_body body_of(uint32_t index)
{
    return (graze_body){index, 1};
}

static graze_body_info info_of(const graze_world *world, uint32_t index)
{
    graze_body_info info;
    assert_ok(graze_body_get_info(world, body_of(index), &info));
    return info;
}

static graze_shape shape_of(const graze_world *world, uint32_t index)
{
    static graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    graze_shape shape;
    assert_ok(graze_body_get_shape(world, body_of(index), points, &shape));
    return shape;
}

static graze_hit ray_hit(graze_world *world, graze_vec2 origin, graze_vec2 translation)
{
    graze_hit hit;
    assert_ok(graze_world_cast_ray(world, origin, translation, NULL, &hit));
    return hit;
}

/* The values are those of xxhsum 0.8.1. */
TEST(the_checksum_is_xxh64)
{
    static const struct {
        size_t size;
        uint64_t sum;
    } known[] = {{0, 0xEF46DB3751D8E999},  {1, 0x8A4127811B21E730},  {4, 0x22EDA2CF6AF4C124},
                 {7, 0x34084D91A233A751},  {20, 0x73BC78A4C4EBAA37}, {31, 0x6AB1C40E29F50073},
                 {32, 0x5A0756FBE9ECD3D1}, {63, 0x10DD94885C71894A}, {255, 0x5DA8139D7ACF3995}};
    uint8_t bytes[255];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(7 * i + 1);
    for (int32_t i = 0; i < COUNT_OF(known); i++)
        assert_int_equal(graze_checksum(bytes, known[i].size), known[i].sum);
}

TEST(version_1_has_every_section_and_is_saved_as_it_was)
{
    saved file = copy_of_bytes(saved_version_1, sizeof saved_version_1);
    const char *tags[] = {"OPTS", "COMP", "SLOT", "GONE", "RIDE", "PUSH", "CONT", "BEGN", "ENDS", "SWEP"};
    for (int32_t i = 0; i < COUNT_OF(tags); i++)
        assert_true(section_of(file, tags[i]) > (i > 0 ? section_of(file, tags[i - 1]) : 0));
    graze_world *world = load_version_1();
    assert_saves_as(world, file);
    graze_world_destroy(world);
    free(file.bytes);
}

TEST(version_1_has_its_bodies)
{
    graze_world *world = load_version_1();
    assert_int_equal(graze_world_counters(world).bodies, SAMPLE_SLOTS - 2);
    assert_int_equal(graze_world_counters(world).static_bodies, 2);

    graze_body_info ball = info_of(world, SAMPLE_BALL), pill = info_of(world, SAMPLE_PILL);
    assert_true(ball.category == (1ull << 63 | 1) && ball.mask == 0xFF && ball.group == 7);
    assert_true(ball.margin == 0.5f && ball.weight == INFINITY && ball.radius == 0.5f && ball.vertex_count == 1);
    assert_true(pill.transform.rotation.sine == 1 && pill.weight == 3 && pill.vertex_count == 2);
    assert_true(pill.category == 1 && pill.mask == UINT64_MAX && pill.group == 0 && pill.margin == 0);
    assert_vec_near(pill.transform.position, 161, 0, 0);

    graze_body_info ghost = info_of(world, SAMPLE_GHOST), zone = info_of(world, SAMPLE_ZONE);
    assert_true(ghost.is_disabled && !ghost.is_sensor && !ghost.is_static && !ghost.is_fast);
    assert_vec_near(ghost.transform.scale, 1, -2, 0);
    assert_vec_near(ghost.one_way, 0, 3, 0);
    assert_int_equal(shape_of(world, SAMPLE_GHOST).count, 9);
    assert_vec_near(shape_of(world, SAMPLE_GHOST).points[2], 1, 3, 0);
    assert_true(zone.is_sensor && zone.is_static && !zone.is_disabled && zone.user_data == 0x0123456789ABCDEF);
    assert_true(info_of(world, SAMPLE_BULLET).is_fast);

    assert_same_body(add_circle(world, 0, 0, 1), ((graze_body){SAMPLE_DESTROYED, 3}));
    assert_same_body(add_circle(world, 0, 0, 1), ((graze_body){SAMPLE_FREE, 3}));
    assert_same_body(add_circle(world, 0, 0, 1), ((graze_body){SAMPLE_SLOTS, 1}));
    graze_world_destroy(world);
}

TEST(version_1_has_its_compounds)
{
    graze_world *world = load_version_1();
    graze_shape same = shape_of(world, SAMPLE_SAME_RING);
    assert_ptr_equal(shape_of(world, SAMPLE_RING).compound, same.compound);
    assert_true(same.offset.x == 1 && same.offset.y == 2 && same.radius == 0.25f);
    float area;
    assert_ok(graze_shape_area(graze_compound_shape(same.compound), graze_pose(0, 0, 0), &area));
    assert_near(area, 14, 1e-5);
    assert_vec_near(ray_hit(world, xy(22, 2), xy(0, -4)).point, 22, 1, 1e-5);

    assert_int_equal(graze_compound_piece_count(shape_of(world, SAMPLE_PARTS).compound), 3);
    assert_vec_near(ray_hit(world, xy(60.5f, 2), xy(0, -4)).point, 60.5, 1.125, 1e-5);
    assert_vec_near(ray_hit(world, xy(80.25f, 0), xy(0, 2)).point, 80.25, 0.5, 1e-5);
    assert_vec_near(ray_hit(world, xy(100.25f, 2), xy(0, -2)).point, 100.25, 0.75, 1e-5);
    assert_false(ray_hit(world, xy(100.25f, 0), xy(0, 2)).found);
    graze_world_destroy(world);
}

TEST(version_1_has_its_tiles)
{
    graze_world *world = load_version_1();
    const graze_body map = body_of(SAMPLE_MAP);
    uint16_t ids[8];
    uint8_t flips[8];
    assert_ok(graze_body_get_tiles(world, map, (graze_tile_rect){0, 0, 4, 2}, ids, flips));
    assert_memory_equal(ids, ((const uint16_t[]){1, 1, 3, 0, 2, 0, 4, 5}), sizeof ids);
    assert_memory_equal(flips, ((const uint8_t[]){0, 0, 0, 2, 5, 0, 0, 0}), sizeof flips);

    graze_tile_kind_info kind;
    assert_ok(graze_body_get_tile_kind_info(world, map, 2, &kind));
    assert_vec_near(kind.one_way, 0, 1, 0);
    assert_ok(graze_body_get_tile_kind_info(world, map, 3, &kind));
    assert_int_equal(kind.piece_count, 3);
    assert_ok(graze_body_get_tile_kind_info(world, map, 4, &kind));
    assert_true(kind.is_sensor && kind.category == 1ull << 40);
    assert_vec_near(ray_hit(world, xy(5.75f, 1.75f), xy(0, -2)).point, 5.75, 1, 1e-5);
    assert_vec_near(ray_hit(world, xy(7.5f, 5), xy(0, -2)).point, 7.5, 3.5, 1e-5);
    assert_false(ray_hit(world, xy(7.5f, 3), xy(0, 2)).found);
    graze_world_destroy(world);
}

TEST(version_1_has_its_lists)
{
    graze_world *world = load_version_1();
    graze_contacts contacts = graze_world_contacts(world);
    assert_int_equal(contacts.count, 2);
    assert_same_body(contacts.items[0].b, body_of(SAMPLE_DESTROYED));
    assert_true(contacts.items[0].piece_a == 1 && contacts.items[0].manifold.point_count == 2);
    assert_vec_near(contacts.items[0].manifold.normal, 0, 1, 0);
    assert_true(contacts.items[1].flags == GRAZE_CONTACT_NEAR && contacts.items[1].manifold.depth == -0.25f);
    assert_true(contacts.previous[0] == -1 && contacts.previous[1] == 0);

    graze_events events = graze_world_events(world);
    assert_true(events.began_count == 1 && events.began[0].user_b == 42);
    assert_true(events.ended_count == 1 && events.ended[0].user_a == 0x0123456789ABCDEF);
    graze_sweeps sweeps = graze_world_sweeps(world);
    assert_true(sweeps.count == 1 && sweeps.items[0].hit.found);
    assert_same_body(sweeps.items[0].hit.body, body_of(SAMPLE_RING));
    assert_vec_near(sweeps.items[0].hit.point, 20, 0.5, 1e-5);

    graze_contact own;
    int32_t count;
    assert_ok(graze_body_get_contacts(world, body_of(SAMPLE_PILL), &own, 1, &count));
    assert_true(count == 1 && own.b.index == SAMPLE_BALL);
    graze_world_destroy(world);
}

TEST(version_1_goes_on_with_what_happened_since_its_update)
{
    graze_world *world = load_version_1();
    graze_move_result moved;
    assert_ok(
        graze_body_move_and_slide(world, body_of(SAMPLE_RIDER), xy(0, 0), &(graze_move_def){.up = {0, 1}}, &moved));
    assert_vec_near(moved.carried, 1, 0, 1e-4);
    assert_ok(graze_body_move_and_slide(world, body_of(SAMPLE_RAMMED), xy(0, 0), NULL, &moved));
    assert_vec_near(moved.position, 142.5, 0, 1e-3);

    graze_contacts contacts = updated(world);
    assert_true(contacts.count == 1 && contacts.previous[0] == 1);
    graze_events events = graze_world_events(world);
    assert_true(events.began_count == 0 && events.ended_count == 1 && events.ended[0].user_b == 42);
    graze_sweeps sweeps = graze_world_sweeps(world);
    assert_int_equal(sweeps.count, 1);
    assert_vec_near(sweeps.items[0].hit.point, 24, 0.5, 1e-4);
    graze_world_destroy(world);
}

TEST(ids_take_two_bytes_past_255_kinds)
{
    graze_tile_kind kinds[256];
    for (int32_t i = 0; i < COUNT_OF(kinds); i++)
        kinds[i] = graze_tile_box(xy(0, 0), xy(1, 1));
    for (uint16_t count = 255; count <= 256; count++) {
        graze_world *world = new_world();
        const graze_body_def def = graze_default_body();
        const graze_tiles_def tiles = {2, 1, {1, 1}, (const uint16_t[]){7, count}, kinds, count, NULL};
        graze_body map;
        assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
        saved save = save_of(world);
        const int width = count - 254;
        const uint8_t *last_id = save.bytes + save.size - SAVED_TRAILER - 4 - width;
        assert_true(number_at(last_id - width, width) == 7 && number_at(last_id, width) == count);
        uint16_t id;
        assert_ok(graze_world_load(world, save.bytes, save.size));
        assert_ok(graze_body_get_tile(world, map, 1, 0, &id));
        assert_int_equal(id, count);
        graze_world_destroy(world);
        free(save.bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_xxh64),
        cmocka_unit_test(version_1_has_every_section_and_is_saved_as_it_was),
        cmocka_unit_test(version_1_has_its_bodies),
        cmocka_unit_test(version_1_has_its_compounds),
        cmocka_unit_test(version_1_has_its_tiles),
        cmocka_unit_test(version_1_has_its_lists),
        cmocka_unit_test(version_1_goes_on_with_what_happened_since_its_update),
        cmocka_unit_test(ids_take_two_bytes_past_255_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
