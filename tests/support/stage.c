/* A small world to move a character in. */
#include "support/stage.h"

#include <math.h>

stage stage_open(int frame)
{
    static const graze_transform frames[TURNED_STAGE_FRAMES] = {{{0, 0}, {1, 0}, {1, 1}},
                                                                {{0, 480}, {1, 0}, {32, -32}},
                                                                {{0.3f, 0.7f}, {1, 0}, {0.1f, 0.1f}},
                                                                {{8000, 8000}, {1, 0}, {1, 1}},
                                                                {{0, 0}, {0.70710678f, 0.70710678f}, {1, 1}},
                                                                {{-900, 3000}, {-0.6f, 0.8f}, {16, 16}}};
    stage s = {.frame = frames[frame]};
    s.def.up = stage_vector(&s, 0, 1);
    assert_ok(graze_world_create(NULL, &s.world));
    return s;
}

void stage_close(stage *s)
{
    graze_world_destroy(s->world);
}

void stage_clear(stage *s)
{
    for (graze_body body = {0, 0}; graze_world_next_body(s->world, &body);)
        assert_ok(graze_body_destroy(s->world, body));
}

graze_shape hero_shape(int kind)
{
    graze_shape shapes[HERO_SHAPES] = {graze_box(0.375f, 0.5f), graze_circle(0.5f),
                                       graze_capsule(xy(0, -0.25f), xy(0, 0.25f), 0.25f)};
    return graze_offset(shapes[kind], xy(0, 0.5f));
}

graze_body stage_add(stage *s, graze_shape shape, float x, float y, float radians)
{
    graze_body_def def = graze_default_body();
    def.shape = shape, def.is_static = true;
    def.transform = (graze_transform){graze_transform_point(s->frame, xy(x, y)),
                                      graze_radians(s->frame.scale.y < 0 ? -radians : radians), s->frame.scale};
    if (s->frame.rotation.sine != 0)
        def.transform = graze_rotate(def.transform, def.transform.position, s->frame.rotation);
    graze_body body;
    assert_ok(graze_body_create(s->world, &def, &body));
    return body;
}

void stage_add_hero(stage *s, graze_shape shape, float x, float y)
{
    s->hero = stage_add(s, shape, x, y, 0);
    assert_ok(graze_body_set_static(s->world, s->hero, false));
}

graze_body stage_add_box(stage *s, float x0, float y0, float x1, float y1)
{
    return stage_add(s, graze_box((x1 - x0) / 2, (y1 - y0) / 2), (x0 + x1) / 2, (y0 + y1) / 2, 0);
}

graze_body stage_add_ramp(stage *s, float x0, float y0, float x1, float y1)
{
    float bottom = fminf(0, y1 - y0) - 1;
    const graze_vec2 points[] = {{0, 0}, {0, bottom}, {x1 - x0, bottom}, {x1 - x0, y1 - y0}};
    return stage_add(s, graze_polygon(points, 4), x0, y0, 0);
}

static graze_body add_compound(stage *s, graze_compound *compound)
{
    graze_body body = stage_add(s, graze_compound_shape(compound), 0, 0, 0);
    graze_compound_release(compound);
    return body;
}

graze_body stage_add_outline(stage *s, const graze_vec2 *points, int32_t count)
{
    graze_compound *outline;
    assert_ok(graze_compound_from_outline(points, &count, 1, NULL, &outline, NULL));
    return add_compound(s, outline);
}

graze_body stage_add_chain(stage *s, const graze_vec2 *points, int32_t count, uint32_t flags)
{
    graze_compound *chain;
    assert_ok(graze_compound_from_chain(points, count, flags, NULL, &chain, NULL));
    return add_compound(s, chain);
}

graze_body stage_add_tiles(stage *s, graze_tiles_def tiles)
{
    graze_body_def def = graze_default_body();
    def.transform = s->frame;
    def.is_static = true;
    tiles.tile_size = xy(1, 1);
    graze_body map;
    assert_ok(graze_body_create_tiles(s->world, &def, &tiles, &map, NULL));
    return map;
}

graze_body stage_one_way(stage *s, graze_body body)
{
    assert_ok(graze_body_set_one_way(s->world, body, xy(0, 1)));
    return body;
}

graze_vec2 stage_vector(const stage *s, float x, float y)
{
    return graze_transform_point((graze_transform){{0, 0}, s->frame.rotation, s->frame.scale}, xy(x, y));
}

graze_vec2 stage_own_vector(const stage *s, graze_vec2 world)
{
    return graze_untransform_point((graze_transform){{0, 0}, s->frame.rotation, s->frame.scale}, world);
}

graze_move_def stage_def(const stage *s)
{
    graze_move_def def = s->def;
    def.step_height *= s->frame.scale.x;
    def.snap_distance *= s->frame.scale.x;
    def.corner_slip *= s->frame.scale.x;
    return def;
}

graze_move_result stage_own_result(const stage *s, graze_move_result result)
{
    result.position = graze_untransform_point(s->frame, result.position);

    for (int32_t i = 0; i < result.path_count; i++)
        result.path[i] = graze_untransform_point(s->frame, result.path[i]);
    return result;
}

graze_vec2 stage_position(const stage *s, graze_body body)
{
    graze_transform at;
    assert_ok(graze_body_get_transform(s->world, body, &at));
    return graze_untransform_point(s->frame, at.position);
}

graze_move_result stage_try(stage *s, graze_body body, float x, float y)
{
    const graze_move_def def = stage_def(s);
    graze_move_result result;
    assert_ok(graze_body_move_and_slide(s->world, body, stage_vector(s, x, y), &def, &result));
    return stage_own_result(s, result);
}

void stage_assert_free(stage *s, graze_body body)
{

    assert_ok(graze_world_update(s->world));
    graze_contacts contacts = graze_world_contacts(s->world);
    for (int32_t i = 0; i < contacts.count; i++) {
        const graze_contact *c = &contacts.items[i];
        if (c->a.index == body.index || c->b.index == body.index)
            assert_true(c->manifold.relation == GRAZE_TOUCHING ||
                        c->flags & (GRAZE_CONTACT_ONE_WAY | GRAZE_CONTACT_SENSOR));
    }
}

graze_move_result stage_move(stage *s, float x, float y)
{
    graze_move_result result = stage_try(s, s->hero, x, y);
    assert_false(result.stuck);
    stage_assert_free(s, s->hero);
    return result;
}

double stage_rounding(const stage *s)
{
    return 0x1p-23 * (fabsf(s->frame.position.y / s->frame.scale.y) + 32);
}

graze_move_result stage_push(stage *s, float x, float y, int frames)
{
    graze_move_result result = stage_move(s, x, y);
    while (--frames > 0)
        result = stage_move(s, x, y);
    return result;
}

graze_move_result stage_walk(stage *s, float speed, int frames, double near)
{
    graze_move_result result = stage_move(s, 0, -0.5f);
    for (int frame = 0; frame < frames; frame++) {
        float before = result.position.x;
        result = stage_move(s, speed, frame % 3 == 0 ? 0 : -0.1f);
        assert_near(result.position.x - before, speed, near / 4);
        assert_true(result.on_floor);
        assert_false(result.on_wall || result.on_ceiling);
    }
    return result;
}

void stage_shift(stage *s, graze_body body, float x, float y)
{
    assert_ok(graze_bodies_translate(s->world, &body, 1, stage_vector(s, x, y), NULL));
}
