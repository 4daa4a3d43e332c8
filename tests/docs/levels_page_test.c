/* The code of docs/levels.md. */
#include "support/fixture.h"

#include "levels.inc"

static int32_t bodies_at(graze_world *world, float x, float y)
{
    int32_t count;
    assert_ok(graze_world_query_point(world, xy(x, y), NULL, NULL, 0, &count));
    return count;
}

/* Tiled writes a quarter turn clockwise as 0xA, a half turn as 0xC and three quarters as 0x6. With y down, the first
 * takes a mark on the top edge, near the left, to the right edge, near the top. */
TEST(cells_of_tiled_turn_and_mirror_their_tiles_as_the_editor_shows_them)
{
    static const uint32_t cells[] = {2, 0xA0000002, 0xC0000002, 0x60000002, 0x80000002, 0x40000002, 0x80000001};
    static const graze_vec2 marks[] = {{5, 1}, {15, 5}, {11, 15}, {1, 11}, {11, 1}, {5, 15}, {11, 1}};
    static const uint16_t id_of_tile[] = {0, 0, 1};
    uint16_t ids[COUNT_OF(cells)];
    uint8_t flips[COUNT_OF(cells)];
    for (int32_t i = 0; i < COUNT_OF(cells); i++)
        read_tiled_cell(cells[i], id_of_tile, &ids[i], &flips[i]);
    const graze_tile_kind mark = graze_tile_box(xy(0.25f, 0), xy(0.375f, 0.125f));
    const graze_tiles_def tiles = {COUNT_OF(cells), 1, {16, 16}, ids, &mark, 1, flips};
    for (int32_t y_sign = -1; y_sign <= 1; y_sign += 2) {
        graze_world *world = new_world();
        graze_body_def def = graze_default_body();
        def.transform.scale.y = (float)y_sign;
        graze_body map;
        assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
        for (int32_t i = 0; i < COUNT_OF(cells); i++)
            assert_int_equal(bodies_at(world, 16 * (float)i + marks[i].x, (float)y_sign * marks[i].y),
                             i + 1 < COUNT_OF(cells));
        graze_world_destroy(world);
    }
}

TEST(a_tile_has_all_of_its_objects_though_they_are_concave_or_lines)
{
    const graze_vec2 corner[] = {{0, 0}, {1, 0}, {1, 0.25f}, {0.25f, 0.25f}, {0.25f, 1}, {0, 1}};
    const graze_vec2 line[] = {{0.5f, 0.5f}, {1, 0.5f}, {1, 1}};
    graze_compound *objects[2], *joined = NULL;
    assert_ok(graze_compound_from_outline(corner, &(int32_t){COUNT_OF(corner)}, 1, NULL, &objects[0], NULL));
    assert_ok(graze_compound_from_chain(line, COUNT_OF(line), 0, NULL, &objects[1], NULL));
    assert_ok(join_objects(objects, COUNT_OF(objects), &joined));
    graze_compound_release(objects[0]);
    graze_compound_release(objects[1]);

    const graze_tile_kind kind = {.shape = graze_compound_shape(joined)};
    const graze_tiles_def tiles = {1, 1, {16, 16}, &(uint16_t){1}, &kind, 1, NULL};
    const graze_body_def def = graze_default_body();
    graze_world *world = new_world();
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    graze_compound_release(joined);
    assert_int_equal(bodies_at(world, 14, 2), 1);
    assert_int_equal(bodies_at(world, 2, 14), 1);
    assert_int_equal(bodies_at(world, 12, 8), 1);
    assert_int_equal(bodies_at(world, 16, 12), 1);
    assert_int_equal(bodies_at(world, 6, 6), 0);
    assert_int_equal(bodies_at(world, 14, 10), 0);
    graze_world_destroy(world);
}

TEST(a_chunk_follows_its_pixels_until_none_is_left_and_back)
{
    enum { WIDTH = 128, HEIGHT = 64 };
    uint8_t pixels[HEIGHT][WIDTH];
    graze_world *world = new_world();
    graze_body chunk = add_body(world, body_at(graze_circle(0), 64, 0));
    static const int32_t solid_rows[] = {64, 20, 0, 40};
    for (int32_t i = 0; i < COUNT_OF(solid_rows); i++) {
        for (int32_t row = 0; row < HEIGHT; row++)
            memset(pixels[row], row < solid_rows[i], WIDTH);
        assert_ok(trace_chunk(world, chunk, (const uint8_t *)pixels + 64, WIDTH));
        assert_int_equal(bodies_at(world, 100, 10), solid_rows[i] > 10);
        assert_int_equal(bodies_at(world, 100, 30), solid_rows[i] > 30);
        assert_int_equal(bodies_at(world, 30, 10), 0);
    }
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_of_tiled_turn_and_mirror_their_tiles_as_the_editor_shows_them),
        cmocka_unit_test(a_tile_has_all_of_its_objects_though_they_are_concave_or_lines),
        cmocka_unit_test(a_chunk_follows_its_pixels_until_none_is_left_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
