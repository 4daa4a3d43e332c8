/* A small world that uses every feature of the saved format. Each group of bodies has its own 20 units along x. */
#include "support/saved.h"

#include <math.h>

static graze_body sample_body(uint32_t index)
{
    return (graze_body){index, 1};
}

static graze_compound *two_steps(void)
{
    const graze_shape steps[] = {graze_tile_box(xy(0, 0), xy(1, 0.5f)).shape,
                                 graze_tile_box(xy(0.25f, 0.5f), xy(0.75f, 1)).shape,
                                 graze_offset(graze_circle(0.125f), xy(0.5f, 1))};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_shapes(steps, NULL, COUNT_OF(steps), NULL, &compound, NULL));
    return compound;
}

static graze_compound *chain(uint32_t flags)
{
    const graze_vec2 points[] = {{1, 0.5f}, {0.5f, 1}, {0, 0.5f}};
    graze_compound *compound = NULL;
    assert_ok(graze_compound_from_chain(points, COUNT_OF(points), flags, NULL, &compound, NULL));
    return compound;
}

static void add_map(graze_world *world)
{
    graze_compound *steps = two_steps(), *rail = chain(GRAZE_CHAIN_ONE_SIDED);
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}};
    const graze_tile_kind kinds[] = {graze_tile_box(xy(0, 0), xy(1, 1)),
                                     {graze_polygon(slope, 3), {0, 1}, false, 0},
                                     {graze_compound_shape(steps), {0, 0}, false, 0},
                                     {graze_offset(graze_circle(0.75f), xy(0.5f, 0.5f)), {0, 0}, true, 1ull << 40},
                                     {graze_compound_shape(rail), {0, 0}, false, 0}};
    const uint16_t ids[] = {1, 1, 3, 0, 2, 0, 4, 5};
    const uint8_t flips[] = {0, 0, 0, GRAZE_TILE_FLIP_Y, GRAZE_TILE_FLIP_X | GRAZE_TILE_FLIP_DIAGONAL, 0, 0, 0};
    const graze_tiles_def tiles = {4, 2, {2, 2}, ids, kinds, COUNT_OF(kinds), flips};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    assert_ok(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    graze_compound_release(steps);
    graze_compound_release(rail);
}

static void add_compound(graze_world *world, graze_compound *compound, float x)
{
    add_body(world, body_at(graze_compound_shape(compound), x, 0));
    graze_compound_release(compound);
}

static void add_compounds(graze_world *world)
{
    const graze_vec2 rings[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 1}, {3, 1}, {2, 3}};
    graze_compound *ring = NULL;
    assert_ok(graze_compound_from_outline(rings, (const int32_t[]){4, 3}, 2, NULL, &ring, NULL));
    add_body(world, body_at(graze_compound_shape(ring), 20, 0));
    graze_body_def def = body_at(graze_rounded(graze_offset(graze_compound_shape(ring), xy(1, 2)), 0.25f), 40, 0);
    def.transform.scale = xy(-0.5f, 0.5f);
    add_body(world, def);
    graze_compound_release(ring);
    add_compound(world, two_steps(), 60);
    add_compound(world, chain(GRAZE_CHAIN_CLOSED), 80);
    add_compound(world, chain(GRAZE_CHAIN_ONE_SIDED), 100);
}

static void add_convex_bodies(graze_world *world)
{
    add_box(world, 118, -1, 122, 0);
    add_box(world, 119.5f, 0, 120.5f, 2);
    add_box(world, 137, -1, 138, 1);
    add_circle(world, 140, 0, 0.5f);

    graze_body_def def = body_at(graze_circle(0.125f), 18, 0.5f);
    def.is_fast = true;
    add_body(world, def);

    def = body_at(graze_circle(0.5f), 160, 0);
    def.margin = 0.5f;
    def.weight = INFINITY;
    def.category = 1ull << 63 | 1;
    def.mask = 0xFF;
    def.group = 7;
    add_body(world, def);

    def = body_at(graze_capsule(xy(-1, 0), xy(1, 0), 0.25f), 161, 0);
    def.transform.rotation = graze_degrees(90);
    def.weight = 3;
    add_body(world, def);

    const graze_vec2 gem[] = {{4, 0}, {3, 2}, {1, 3}, {-1, 3}, {-3, 2}, {-4, 0}, {-3, -2}, {0, -3}, {3, -2}};
    def = body_at(graze_polygon(gem, COUNT_OF(gem)), 180, 0);
    def.transform.scale = xy(1, -2);
    def.one_way = xy(0, 3);
    def.is_disabled = true;
    add_body(world, def);

    def = body_at(graze_rounded(graze_box(1, 1), 0.5f), 200, 0);
    def.is_sensor = def.is_static = true;
    def.user_data = 0x0123456789ABCDEF;
    add_body(world, def);
    add_circle(world, 201, 0, 0.5f);
    add_box(world, 2.5f, 1.75f, 3.5f, 2.25f);
    add_circle(world, 220, 0, 1);
}

static void make_characters(graze_world *world)
{
    graze_move_result moved;
    const graze_move_def walk = {.up = {0, 1}};
    assert_ok(graze_body_move_and_slide(world, sample_body(SAMPLE_RIDER), xy(0, -0.25f), &walk, &moved));
    assert_true(moved.on_floor);
    assert_ok(graze_body_move_and_slide(world, sample_body(SAMPLE_RAMMED), xy(0, 0), NULL, &moved));
}

graze_world *sample_world(graze_world_def def)
{
    def.cell_size = 2;
    def.max_contacts = 1000;
    def.track_events = def.skip_touching = def.relative_sweeps = true;
    graze_world *world = world_from(def);
    add_map(world);
    add_compounds(world);
    add_convex_bodies(world);
    make_characters(world);
    move_to(world, sample_body(SAMPLE_DESTROYED), 3, 9);
    assert_ok(graze_body_set_user_data(world, sample_body(SAMPLE_DESTROYED), 42));
    updated(world);

    assert_ok(graze_body_destroy(world, sample_body(SAMPLE_FREE)));
    move_to(world, sample_body(SAMPLE_LEAVER), 210, 0);
    move_to(world, sample_body(SAMPLE_DESTROYED), 3, 2);
    move_to(world, sample_body(SAMPLE_BULLET), 26, 0.5f);
    updated(world);

    assert_ok(graze_body_destroy(world, sample_body(SAMPLE_DESTROYED)));
    move_to(world, sample_body(SAMPLE_BULLET), 16, 0.5f);
    move_to(world, sample_body(SAMPLE_LIFT), 121, -0.5f);
    move_to(world, sample_body(SAMPLE_RAM), 141.5f, 0);
    return world;
}
