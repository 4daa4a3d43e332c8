/* Debug drawing and SVG. */
#include "support/testing.h"

#include <locale.h>
#include <math.h>
#include <string.h>

enum { ALL_LAYERS = 2 * GRAZE_LAYER_CONTACTS - 1, MOST_MARKS = 1024, MOST_POINTS = 4096 };

static const graze_aabb usual_view = {{-10, -10}, {10, 10}};

typedef struct sheet {
    graze_mark marks[MOST_MARKS];
    graze_vec2 points[MOST_POINTS];
    int32_t count, point_count;
} sheet;

typedef struct document {
    char text[1 << 14];
    size_t length;
} document;

static void record_mark(void *user, const graze_mark *mark)
{
    sheet *s = user;
    assert_true(s->count < MOST_MARKS && s->point_count + mark->count <= MOST_POINTS);
    s->marks[s->count] = *mark;
    s->marks[s->count++].points =
        memcpy(s->points + s->point_count, mark->points, (size_t)mark->count * sizeof *s->points);
    s->point_count += mark->count;
}

static void record_text(void *user, const char *text, size_t length)
{
    document *d = user;
    assert_true(d->length + length < sizeof d->text);
    memcpy(d->text + d->length, text, length);
    d->length += length;
    d->text[d->length] = '\0';
}

/* Valid until the next call. */
static const sheet *draw(graze_world *world, graze_aabb view, uint32_t layers, float tolerance)
{
    static sheet drawn;
    drawn.count = drawn.point_count = 0;
    graze_draw_def def = {view, layers, 2, tolerance};
    assert_ok(graze_world_draw(world, &def, record_mark, &drawn));
    return &drawn;
}

/* Valid until the next call. */
static const char *svg(graze_world *world, graze_aabb view, bool y_is_up)
{
    static document written;
    written.length = 0;
    graze_draw_def def = graze_default_draw(view);
    assert_ok(graze_world_write_svg(world, &def, y_is_up, record_text, &written));
    return written.text;
}

static graze_world *new_world(const graze_world_def *def)
{
    graze_world *world;
    assert_ok(graze_world_create(def, &world));
    return world;
}

static graze_body add(graze_world *world, graze_shape shape, float x, float y)
{
    graze_body_def def = graze_default_body();
    def.shape = shape;
    def.transform.position = xy(x, y);
    graze_body body;
    assert_ok(graze_body_create(world, &def, &body));
    return body;
}

static graze_world *new_crowd(const graze_world_def *def)
{
    graze_world *world = new_world(def);
    rng random = {1};
    for (int32_t i = 0; i < 100; i++) {
        float x = rng_between(&random, -8, 8);
        add(world, graze_circle(0.5f), x, rng_between(&random, -8, 8));
    }
    assert_ok(graze_world_update(world));
    return world;
}

TEST(only_enabled_bodies_in_view_are_drawn)
{
    graze_world *world = new_world(NULL);
    assert_int_equal(draw(world, usual_view, ALL_LAYERS, 0)->count, 0);
    add(world, graze_box(1, 1), 50, 0);
    assert_ok(graze_body_set_disabled(world, add(world, graze_box(1, 1), 0, 0), true));
    graze_body on_edge = add(world, graze_circle(1), 11, 0);
    assert_ok(graze_body_destroy(world, add(world, graze_box(1, 1), 0, 0)));

    const sheet *s = draw(world, usual_view, GRAZE_LAYER_SHAPES | GRAZE_LAYER_BOUNDS, 0);
    assert_int_equal(s->count, 2);
    assert_int_equal(s->marks[0].body.index, on_edge.index);
    assert_int_equal(s->marks[0].count, 1);
    assert_near(s->marks[0].radius, 1, 0);
    assert_int_equal(s->marks[1].layer, GRAZE_LAYER_BOUNDS);
    assert_vec_near(s->marks[1].points[0], 10, -1, 1e-5);
    assert_vec_near(s->marks[1].points[2], 12, 1, 1e-5);
    graze_world_destroy(world);
}

TEST(a_body_has_the_strongest_relation_of_its_contacts)
{
    graze_world *world = new_world(NULL);
    const float places[] = {-2, 0, 1, 7};
    const graze_relation expected[] = {GRAZE_TOUCHING, GRAZE_OVERLAPPING, GRAZE_OVERLAPPING, GRAZE_SEPARATE};
    for (int32_t i = 0; i < 4; i++)
        add(world, graze_box(1, 1), places[i], 0);
    assert_ok(graze_world_update(world));

    const sheet *s = draw(world, usual_view, GRAZE_LAYER_SHAPES, 0);
    assert_int_equal(s->count, 4);
    for (int32_t i = 0; i < 4; i++) {
        assert_int_equal(s->marks[i].relation, expected[i]);
        assert_int_equal(s->marks[i].color, graze_relation_color(expected[i]));
    }
    graze_world_destroy(world);
}

TEST(a_reused_slot_does_not_inherit_a_relation)
{
    graze_world *world = new_world(NULL);
    graze_body first = add(world, graze_circle(1), 0, 0);
    add(world, graze_circle(1), 1, 0);
    assert_ok(graze_world_update(world));
    assert_ok(graze_body_destroy(world, first));
    graze_body heir = add(world, graze_circle(1), 7, 0);

    const sheet *s = draw(world, usual_view, GRAZE_LAYER_SHAPES, 0);
    for (int32_t i = 0; i < s->count; i++)
        assert_int_equal(s->marks[i].relation,
                         s->marks[i].body.index == heir.index ? GRAZE_SEPARATE : GRAZE_OVERLAPPING);
    graze_world_destroy(world);
}

TEST(static_bodies_and_sensors_have_colors_of_their_own)
{
    graze_world *world = new_world(NULL);
    assert_ok(graze_body_set_static(world, add(world, graze_circle(1), -5, 0), true));
    assert_ok(graze_body_set_sensor(world, add(world, graze_circle(1), 0, 0), true));
    add(world, graze_circle(1), 5, 0);
    const sheet *s = draw(world, usual_view, GRAZE_LAYER_SHAPES, 0);
    for (int32_t i = 0; i < 3; i++)
        assert_int_not_equal(s->marks[i].color, s->marks[(i + 1) % 3].color);
    graze_world_destroy(world);
}

TEST(a_one_way_piece_has_its_facing_and_a_sensor_tile_its_color)
{
    graze_world *world = new_world(NULL);
    graze_body ledge = add(world, graze_circle(1), 0, 0);
    assert_ok(graze_body_set_one_way(world, ledge, xy(0, 3)));
    assert_ok(graze_body_set_transform(world, ledge, (graze_transform){{-5, 0}, graze_degrees(90), {1, 1}}));
    assert_ok(graze_body_set_sensor(world, add(world, graze_circle(1), 0, -5), true));

    const graze_shape full = graze_tile_box(xy(0, 0), xy(1, 1)).shape;
    const graze_tile_kind kinds[] = {{full, {0, 1}, false, 0}, {full, {0, 0}, true, 0}};
    const uint8_t flips[] = {GRAZE_TILE_FLIP_Y, 0, 0};
    const graze_tiles_def tiles = {3, 1, {1, 1}, (const uint16_t[]){1, 2, 1}, kinds, 2, flips};
    const graze_body_def def = graze_default_body();
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));

    const sheet *s = draw(world, usual_view, GRAZE_LAYER_SHAPES | GRAZE_LAYER_BOUNDS, 0.1f);
    const graze_vec2 facings[] = {{-1, 0}, {0, 0}, {0, -1}, {0, 0}, {0, 1}, {0, 0}, {0, 0}, {0, 0}};
    assert_int_equal(s->count, 8);
    for (int32_t i = 0; i < s->count; i++)
        assert_vec_near(s->marks[i].facing, facings[i].x, facings[i].y, 0);
    assert_int_equal(s->marks[3].color, s->marks[1].color);
    assert_int_not_equal(s->marks[4].color, s->marks[1].color);
    graze_world_destroy(world);
}

TEST(a_contact_has_its_points_and_a_normal_of_the_given_length)
{
    graze_world *world = new_world(NULL);
    add(world, graze_box(1, 1), 0, 0);
    add(world, graze_box(1, 1), 2, 0);
    assert_ok(graze_world_update(world));

    const sheet *s = draw(world, usual_view, GRAZE_LAYER_NORMALS | GRAZE_LAYER_CONTACTS, 0);
    assert_int_equal(s->count, 3);
    assert_int_equal(s->marks[0].count, 2);
    assert_vec_near(s->marks[0].points[1], 3, s->marks[0].points[0].y, 1e-6);
    assert_near(s->marks[1].points[0].x, 1, 1e-6);
    assert_near(s->marks[1].points[0].y * s->marks[2].points[0].y, -1, 1e-6);
    graze_world_destroy(world);
}

TEST(layers_come_back_to_front_and_cells_hold_every_lower_corner)
{
    graze_world *world = new_crowd(NULL);
    const sheet *s = draw(world, usual_view, ALL_LAYERS, 0);
    uint32_t seen = 0;
    for (int32_t i = 0; i < s->count; i++) {
        assert_true(i == 0 || s->marks[i - 1].layer <= s->marks[i].layer);
        seen |= s->marks[i].layer;
        bool is_held = s->marks[i].layer != GRAZE_LAYER_BOUNDS;
        graze_aabb corner = {s->marks[i].points[0], s->marks[i].points[0]};
        for (const graze_mark *cell = s->marks; cell->layer == GRAZE_LAYER_CELLS; cell++)
            is_held |= graze_aabb_relation(corner, (graze_aabb){cell->points[0], cell->points[2]}) != GRAZE_SEPARATE;
        assert_true(is_held);
    }
    assert_int_equal(seen, ALL_LAYERS);
    graze_world_destroy(world);
}

static float distance_to(graze_shape core, graze_vec2 point)
{
    graze_gap gap;
    assert_ok(graze_distance(core, graze_pose(0, 0, 0), graze_circle(0), graze_pose(point.x, point.y, 0), &gap));
    return gap.distance;
}

TEST(round_shapes_become_polygons_within_the_tolerance)
{
    graze_vec2 corners[GRAZE_MAX_POLYGON_VERTICES];
    assert_ok(graze_regular_polygon(3, GRAZE_MAX_POLYGON_VERTICES, corners));
    const graze_shape cores[] = {graze_circle(0), graze_segment(xy(-1, 2), xy(3, 1)), graze_box(2, 1),
                                 graze_polygon(corners, GRAZE_MAX_POLYGON_VERTICES)};
    const float radius = 2, tolerance = 0.01f;
    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++) {
        graze_world *world = new_world(NULL);
        add(world, graze_rounded(cores[i], radius), 0, 0);
        const graze_mark *mark = draw(world, usual_view, GRAZE_LAYER_SHAPES, tolerance)->marks;
        assert_near(mark->radius, 0, 0);
        assert_in_range(mark->count, 32, 2 * GRAZE_MAX_POLYGON_VERTICES);
        for (int32_t k = 0; k < mark->count; k++) {
            graze_vec2 a = mark->points[k], b = mark->points[(k + 1) % mark->count];
            assert_near(distance_to(cores[i], a), radius, 1e-5);
            assert_near(distance_to(cores[i], xy((a.x + b.x) / 2, (a.y + b.y) / 2)), radius, tolerance);
        }
        graze_world_destroy(world);
    }
}

TEST(a_tiny_tolerance_stops_at_64_sides)
{
    graze_world *world = new_world(NULL);
    add(world, graze_circle(1e6f), 0, 0);
    assert_int_equal(draw(world, usual_view, GRAZE_LAYER_SHAPES, 1e-38f)->marks[0].count, 64);
    graze_world_destroy(world);
}

TEST(a_tile_map_gives_only_its_tiles_in_view)
{
    graze_world *world = new_world(NULL);
    graze_body_def def = graze_default_body();
    graze_tiles_def tiles = {.columns = 100, .rows = 100, .tile_size = {1, 1}};
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    for (int32_t i = 0; i < 100; i++)
        assert_ok(graze_body_set_tile(world, map, i, i, 1));

    assert_int_equal(draw(world, (graze_aabb){{4.5f, 0}, {7.5f, 99}}, GRAZE_LAYER_SHAPES, 0)->count, 4);
    assert_int_equal(draw(world, (graze_aabb){{-3e38f, -3e38f}, {3e38f, 3e38f}}, GRAZE_LAYER_SHAPES, 0)->count, 100);
    graze_world_destroy(world);
}

TEST(drawing_allocates_nothing_and_changes_no_result)
{
    test_heap heap = {0};
    graze_world_def def = graze_default_world();
    def.allocator = test_allocator(&heap);
    def.track_events = false;
    graze_world *drawn = new_crowd(&def), *untouched = new_crowd(NULL);
    add(drawn, graze_box(3, 1), 0, 0);
    add(untouched, graze_box(3, 1), 0, 0);

    int64_t before = heap.allocations;
    draw(drawn, usual_view, ALL_LAYERS, 0.1f);
    svg(drawn, (graze_aabb){{0, 0}, {4, 4}}, true);
    assert_int_equal(heap.allocations, before);

    assert_ok(graze_world_update(drawn));
    assert_ok(graze_world_update(untouched));
    graze_contacts a = graze_world_contacts(drawn), b = graze_world_contacts(untouched);
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.items, b.items, (size_t)a.count * sizeof *a.items);
    graze_world_destroy(drawn);
    graze_world_destroy(untouched);
}

TEST(svg_is_in_pixels_with_y_either_way_in_any_locale)
{
    graze_world *world = new_world(NULL);
    add(world, graze_circle(0.125f), -0.101f, 1);
    add(world, graze_capsule(xy(0, 0), xy(2, 0), 0.5f), 4, 1);
    add(world, graze_box(1, 1), 8, 2);
    graze_aabb view = {{0, 0}, {10, 5}};

    setlocale(LC_NUMERIC, "de_DE.UTF-8"); /* which has a decimal comma, where it is installed */
    const char *text = svg(world, view, false);
    setlocale(LC_NUMERIC, "C");
    assert_ptr_equal(strstr(text, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1000 500\""), text);
    assert_non_null(strstr(text, "<circle cx=\"-10.10\" cy=\"100\" r=\"12.50\" stroke=\"#4a94e8\""));
    assert_non_null(strstr(text, "M400 150A50 50 0 0 1 400 50L600 50A50 50 0 0 1 600 150Z"));
    assert_non_null(strstr(text, "M700 100L900 100L900 300L700 300Z"));
    assert_string_equal(text + strlen(text) - strlen("</svg>\n"), "</svg>\n");

    assert_non_null(strstr(svg(world, view, true), "M400 350A50 50 0 0 0 400 450L600 450A50 50 0 0 0 600 350Z"));
    graze_world_destroy(world);
}

TEST(svg_of_a_tiny_view_of_a_huge_body_stays_finite)
{
    graze_world *world = new_world(NULL);
    add(world, graze_circle(1e9f), 0, 0);
    assert_non_null(strstr(svg(world, (graze_aabb){{0, 0}, {1e-30f, 1e-30f}}, false), "r=\"1000000000000000\""));
    graze_world_destroy(world);
}

TEST(bad_input_is_refused_before_any_output)
{
    static document written;
    static sheet drawn;
    const struct {
        graze_draw_def def;
        graze_status status;
    } cases[] = {
        {graze_default_draw((graze_aabb){{NAN, 0}, {1, 1}}), GRAZE_ERROR_NOT_FINITE},
        {graze_default_draw((graze_aabb){{0, 0}, {1, INFINITY}}), GRAZE_ERROR_NOT_FINITE},
        {graze_default_draw((graze_aabb){{2, 0}, {1, 1}}), GRAZE_ERROR_ARGUMENT},
        {{usual_view, ALL_LAYERS + 1, 0, 0}, GRAZE_ERROR_ARGUMENT},
        {{usual_view, ALL_LAYERS, -1, 0}, GRAZE_ERROR_ARGUMENT},
        {{usual_view, ALL_LAYERS, 0, NAN}, GRAZE_ERROR_NOT_FINITE},
    };
    graze_world *world = new_crowd(NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(graze_world_draw(world, &cases[i].def, record_mark, &drawn), cases[i].status);
        assert_int_equal(graze_world_write_svg(world, &cases[i].def, true, record_text, &written), cases[i].status);
    }
    graze_draw_def good = graze_default_draw(usual_view), flat = graze_default_draw((graze_aabb){{0, 0}, {1, 0}});
    assert_int_equal(graze_world_draw(NULL, &good, record_mark, &drawn), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_draw(world, NULL, record_mark, &drawn), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_draw(world, &good, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_write_svg(NULL, &good, true, record_text, &written), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_write_svg(world, &good, true, NULL, NULL), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(graze_world_write_svg(world, &flat, true, record_text, &written), GRAZE_ERROR_ARGUMENT);
    assert_int_equal(drawn.count, 0);
    assert_int_equal(written.length, 0);
    graze_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_enabled_bodies_in_view_are_drawn),
        cmocka_unit_test(a_body_has_the_strongest_relation_of_its_contacts),
        cmocka_unit_test(a_reused_slot_does_not_inherit_a_relation),
        cmocka_unit_test(static_bodies_and_sensors_have_colors_of_their_own),
        cmocka_unit_test(a_one_way_piece_has_its_facing_and_a_sensor_tile_its_color),
        cmocka_unit_test(a_contact_has_its_points_and_a_normal_of_the_given_length),
        cmocka_unit_test(layers_come_back_to_front_and_cells_hold_every_lower_corner),
        cmocka_unit_test(round_shapes_become_polygons_within_the_tolerance),
        cmocka_unit_test(a_tiny_tolerance_stops_at_64_sides),
        cmocka_unit_test(a_tile_map_gives_only_its_tiles_in_view),
        cmocka_unit_test(drawing_allocates_nothing_and_changes_no_result),
        cmocka_unit_test(svg_is_in_pixels_with_y_either_way_in_any_locale),
        cmocka_unit_test(svg_of_a_tiny_view_of_a_huge_body_stays_finite),
        cmocka_unit_test(bad_input_is_refused_before_any_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
