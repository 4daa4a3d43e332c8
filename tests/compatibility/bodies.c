/* The functions of body.h and tiles.h. */
#include "compatibility.h"

graze_body add_body(graze_world *world, graze_shape shape, float x, float y)
{
    const graze_body_def def = {shape, place(x, y), 1, UINT64_MAX, 0, 0, {0, 0}, false, false, false, false};
    graze_body body;
    EXPECT_OK(graze_body_create(world, &def, &body));
    return body;
}

graze_vec2 position_of(const graze_world *world, graze_body body)
{
    graze_transform t;
    EXPECT_OK(graze_body_get_transform(world, body, &t));
    return t.position;
}

static graze_body_info info_of(const graze_world *world, graze_body body)
{
    graze_body_info info;
    EXPECT_OK(graze_body_get_info(world, body, &info));
    return info;
}

static void check_handles(graze_world *world)
{
    graze_body first = add_body(world, graze_circle(1), 0, 0);
    graze_body second = add_body(world, graze_circle(1), 5, 0);
    EXPECT(!graze_same_body(first, second) && graze_body_exists(world, first));
    EXPECT_OK(graze_body_destroy(world, first));
    EXPECT(!graze_body_exists(world, first));
    graze_body cursor = {0, 0};
    EXPECT(graze_world_next_body(world, &cursor) && graze_same_body(cursor, second));
    EXPECT(!graze_world_next_body(world, &cursor));
}

static void check_shape_and_place(graze_world *world)
{
    graze_body body = add_body(world, graze_circle(1), 0, 0);
    EXPECT_OK(graze_body_set_shape(world, body, graze_box(1, 2)));
    EXPECT_OK(graze_body_teleport(world, body, place(5, 5)));
    EXPECT(is_at(position_of(world, body), 5, 5));
    EXPECT_OK(graze_body_set_transform(world, body, place(10, 20)));

    graze_aabb bounds;
    EXPECT_OK(graze_body_get_bounds(world, body, &bounds));
    EXPECT(is_at(bounds.min, 9, 18) && is_at(bounds.max, 11, 22));
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    graze_shape shape;
    EXPECT_OK(graze_body_get_shape(world, body, points, &shape));
    EXPECT(shape.count == 4 && is_near(fabsf(shape.points[0].y), 2));
    int32_t count;
    EXPECT_OK(graze_body_get_vertices(world, body, points, 4, &count));
    EXPECT(count == 4 && is_near(points[0].x + points[2].x, 20));
}

static void check_settings(graze_world *world)
{
    graze_body body = add_body(world, graze_circle(1), 0, 0);
    EXPECT_OK(graze_body_set_filter(world, body, 2, 3));
    EXPECT_OK(graze_body_set_group(world, body, 4));
    EXPECT_OK(graze_body_set_one_way(world, body, xy(0, 1)));
    graze_body_info info = info_of(world, body);
    EXPECT(info.category == 2 && info.mask == 3 && info.group == 4 && is_at(info.one_way, 0, 1));

    uint64_t user_data;
    EXPECT_OK(graze_body_set_user_data(world, body, 5));
    EXPECT_OK(graze_body_get_user_data(world, body, &user_data));
    EXPECT(user_data == 5);

    EXPECT_OK(graze_body_set_fast(world, body, true));
    EXPECT(info_of(world, body).is_fast);
    EXPECT_OK(graze_body_set_static(world, body, true));
    EXPECT(info_of(world, body).is_static);
    EXPECT_OK(graze_body_set_sensor(world, body, true));
    EXPECT(info_of(world, body).is_sensor);
    EXPECT_OK(graze_body_set_disabled(world, body, true));
    EXPECT(info_of(world, body).is_disabled);
}

static void check_batches(graze_world *world)
{
    const graze_body bodies[] = {add_body(world, graze_box(1, 1), 0, 0), add_body(world, graze_box(1, 1), 0, 0)};
    const graze_vec2 places[] = {{9, 9}, {3, 4}};
    const graze_poses poses = {&places->x, &places->y, NULL, NULL, NULL, sizeof *places};
    EXPECT_OK(graze_bodies_set_poses(world, bodies, 2, &poses, NULL));
    EXPECT(is_at(position_of(world, bodies[1]), 3, 4));

    const graze_vec2 origin = {0, 0};
    EXPECT_OK(graze_bodies_translate(world, bodies, 2, xy(-2, -2), NULL));
    EXPECT(is_at(position_of(world, bodies[1]), 1, 2));
    EXPECT_OK(graze_bodies_stretch(world, bodies, 2, origin, xy(2, 3), NULL));
    EXPECT(is_at(position_of(world, bodies[1]), 2, 6));
    EXPECT_OK(graze_bodies_rotate(world, bodies, 2, origin, (graze_rotation){0, 1}, NULL));
    EXPECT(is_at(position_of(world, bodies[1]), -6, 2));
    EXPECT_OK(graze_bodies_scale(world, bodies, 2, origin, 2, NULL));
    EXPECT(is_at(position_of(world, bodies[1]), -12, 4));
    EXPECT_OK(graze_bodies_reflect_point(world, bodies, 2, xy(1, 1), NULL));
    EXPECT(is_at(position_of(world, bodies[1]), 14, -2));
    EXPECT_OK(graze_bodies_reflect_line(world, bodies, 2, origin, xy(0, 1), NULL));
    EXPECT(is_at(position_of(world, bodies[1]), -14, -2));

    graze_fault fault = {-1, {0, 0}};
    EXPECT_OK(graze_body_destroy(world, bodies[1]));
    EXPECT(graze_bodies_translate(world, bodies, 2, origin, &fault) == GRAZE_ERROR_STALE_BODY && fault.index == 1);
}

static void check_tiles(graze_world *world)
{
    graze_body_def def = graze_default_body();
    EXPECT(def.category == 1 && def.mask == UINT64_MAX && is_at(def.transform.scale, 1, 1));
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}};
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 0.5f)), {graze_polygon(slope, 3), {0, 0}}};
    const uint16_t ids[] = {0, 0, 1, 0, 2, 0};
    const graze_tiles_def tiles = {3, 2, {10, 20}, ids, kinds, 2};
    graze_body map;
    EXPECT_OK(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    graze_hit hit;
    EXPECT_OK(graze_world_cast_ray(world, xy(25, 50), xy(0, -50), NULL, &hit));
    EXPECT(hit.piece == 2 && is_at(hit.point, 25, 10));

    uint16_t id;
    EXPECT_OK(graze_body_get_tile(world, map, 1, 1, &id));
    EXPECT(id == 2);
    EXPECT_OK(graze_body_set_tile(world, map, 2, 1, 1));
    EXPECT_OK(graze_world_cast_ray(world, xy(25, 50), xy(0, -50), NULL, &hit));
    EXPECT(hit.piece == 5 && is_at(hit.point, 25, 30));
}

static void in_a_new_world(void (*check)(graze_world *world))
{
    graze_world *world = make_world();
    check(world);
    graze_world_destroy(world);
}

void check_bodies(void)
{
    in_a_new_world(check_handles);
    in_a_new_world(check_shape_and_place);
    in_a_new_world(check_settings);
    in_a_new_world(check_batches);
    in_a_new_world(check_tiles);
}
