/* The code of docs/recipes.md. */
#include "support/fixture.h"

#include <stdlib.h>

/* What the page leaves to the game. */
#define check(status) assert_ok(status)
typedef float input;
static void play_frame(graze_world *world, input run);

#include "recipes.inc"

enum { COLUMNS = 12, ROWS = 6, STONE = 1, ICE = 2, WATER = 3, LEDGE = 4 };

/* The handles that room() gives, in a new world. */
static const graze_body the_map = {0, 1}, the_hero = {1, 1};

static graze_body add_of_category(graze_world *world, uint64_t category, graze_shape shape, float x, float y)
{
    graze_body_def def = body_at(shape, x, y);
    def.category = category;
    return add_body(world, def);
}

/* Tiles of 16, and a hero with its feet at (x, y). The floor is at y = 16, and the ledge leaves 12 under it. */
static graze_world *room(float x, float y)
{
    static const char rows[ROWS][COLUMNS + 1] = {"#..........#", "#..........#", "#.......#..#",
                                                 "#.......#..#", "#..-..~....#", "####ii######"};
    const graze_tile_kind full = graze_tile_box(xy(0, 0), xy(1, 1));
    graze_tile_kind kinds[] = {full, full, full, graze_tile_box(xy(0, 0.75f), xy(1, 1))};
    kinds[WATER - 1].is_sensor = true;
    static const char symbols[] = ".#i~-";
    uint16_t ids[ROWS * COLUMNS];
    for (int32_t i = 0; i < ROWS * COLUMNS; i++)
        ids[i] = (uint16_t)(strchr(symbols, rows[ROWS - 1 - i / COLUMNS][i % COLUMNS]) - symbols);
    graze_world *world = new_world();
    graze_body_def def = graze_default_body();
    def.is_static = true;
    def.category = LEVEL;
    graze_body map;
    assert_ok(graze_body_create_tiles(
        world, &def, &(graze_tiles_def){COLUMNS, ROWS, {16, 16}, ids, kinds, COUNT_OF(kinds), NULL}, &map, NULL));
    assert_same_body(map, the_map);
    assert_same_body(add_of_category(world, HERO, graze_offset(graze_box(6, 8), xy(0, 8)), x, y), the_hero);
    return world;
}

static void play_frame(graze_world *world, input run)
{
    walk_and_push(world, the_hero, xy(run, -0.5f));
    updated(world);
}

TEST(the_tile_underfoot_is_the_one_with_more_of_the_hero_on_it)
{
    static const graze_vec2 places[] = {{94, 16}, {98, 16}, {94, 17}, {22, 40}};
    static const uint16_t due[] = {ICE, STONE, 0, 0};
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        graze_world *world = room(places[i].x, places[i].y);
        assert_int_equal(tile_underfoot(world, the_hero), due[i]);
        graze_world_destroy(world);
    }
}

TEST(a_crouching_hero_gets_under_a_ledge_and_cannot_stand_up_there)
{
    graze_world *world = room(30, 16);
    assert_true(set_crouching(world, the_hero, true));
    play_frame(world, 26);
    assert_vec_near(position_of(world, the_hero), 56, 16, 1e-3);
    assert_false(set_crouching(world, the_hero, false));
    play_frame(world, 20);
    assert_true(set_crouching(world, the_hero, false));
    play_frame(world, -20);
    assert_vec_near(position_of(world, the_hero), 70, 16, 1e-3);
    graze_world_destroy(world);
}

TEST(a_wall_jump_needs_a_wall_nearby_and_no_floor)
{
    static const graze_vec2 places[] = {{22.5f, 40}, {170, 40}, {24, 40}, {22, 16}},
                            due[] = {{3, 7}, {-3, 7}, {0, -1}, {0, -1}};
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        graze_world *world = room(places[i].x, places[i].y);
        graze_vec2 velocity = {0, -1};
        try_wall_jump(world, the_hero, &velocity);
        assert_vec_near(velocity, due[i].x, due[i].y, 1e-6);
        graze_world_destroy(world);
    }
}

TEST(a_crate_is_pushed_until_it_meets_a_wall)
{
    graze_world *world = room(100, 16);
    graze_body crate = add_of_category(world, CRATE, graze_box(6, 6), 121, 22);
    int32_t pushing_frames = 0;
    for (int32_t frame = 0; frame < 60; frame++)
        pushing_frames += walk_and_push(world, the_hero, xy(2, -0.5f));
    assert_int_equal(pushing_frames, 25);
    assert_vec_near(position_of(world, crate), 170, 22, 1e-3);
    assert_vec_near(position_of(world, the_hero), 158, 16, 1e-3);
    graze_world_destroy(world);
}

TEST(a_blast_takes_just_the_tiles_that_it_meets)
{
    graze_world *world = room(56, 16);
    add_of_category(world, LEVEL, graze_box(2, 2), 56, 8);
    blast(world, xy(56, 8), 12);
    uint16_t ids[2 * 5];
    assert_ok(graze_body_get_tiles(world, the_map, (graze_tile_rect){1, 0, 5, 2}, ids, NULL));
    assert_memory_equal(ids, ((uint16_t[]){STONE, 0, 0, 0, ICE, 0, 0, LEDGE, 0, 0}), sizeof ids);
    graze_world_destroy(world);
}

TEST(a_shot_pierces_three_enemies_and_no_wall)
{
    graze_world *world = room(30, 32);
    graze_body enemies[5];
    for (int32_t i = 0; i < COUNT_OF(enemies); i++)
        enemies[i] = add_of_category(world, ENEMY, graze_circle(4), i == 0 ? 160 : 130 - 20 * (float)i, 40);
    graze_hit victims[3];
    assert_int_equal(pierce(world, xy(30, 40), xy(200, 0), victims), 3);
    for (int32_t i = 0; i < 3; i++)
        assert_same_body(victims[i].body, enemies[4 - i]);
    assert_int_equal(pierce(world, xy(100, 40), xy(200, 0), victims), 1);
    assert_same_body(victims[0].body, enemies[1]);
    graze_world_destroy(world);
}

TEST(a_swing_strikes_what_is_in_its_arc_in_order)
{
    graze_world *world = room(80, 42);
    graze_body low = add_of_category(world, ENEMY, graze_circle(1), 95, 40),
               high = add_of_category(world, ENEMY, graze_circle(1), 90, 65);
    add_of_category(world, ENEMY, graze_circle(1), 60, 50);
    add_of_category(world, ENEMY, graze_circle(1), 110, 50);
    graze_hit struck[8];
    assert_int_equal(swing(world, xy(80, 50), 1.5f, -3, struck), 2);
    assert_same_body(struck[0].body, high);
    assert_same_body(struck[1].body, low);
    graze_world_destroy(world);
}

TEST(sight_passes_water_and_enemies_but_no_wall_or_crate)
{
    graze_world *world = room(80, 16);
    add_of_category(world, ENEMY, graze_circle(4), 120, 24);
    assert_true(can_see(world, xy(80, 24), xy(160, 24)));
    assert_false(can_see(world, xy(80, 40), xy(160, 40)));
    add_of_category(world, CRATE, graze_box(6, 6), 140, 22);
    assert_false(can_see(world, xy(80, 24), xy(160, 24)));
    graze_world_destroy(world);
}

TEST(a_horde_gathers_at_the_wall_before_its_goal_and_keeps_apart)
{
    graze_world *world = room(30, 16);
    graze_body horde[20];
    graze_vec2 places[COUNT_OF(horde)];
    for (int32_t i = 0; i < COUNT_OF(horde); i++) {
        places[i] = xy(100, 80);
        horde[i] = add_of_category(world, ENEMY, graze_circle(4), 0, 0);
    }
    for (int32_t frame = 0; frame < 200; frame++)
        step_horde(world, horde, places, COUNT_OF(horde), xy(300, 40));
    for (int32_t i = 0; i < COUNT_OF(horde); i++) {
        assert_true(places[i].x > 110 && places[i].x <= 172);
        for (int32_t k = 0; k < i; k++)
            assert_true(length(minus(places[i], places[k])) > 7);
    }
    graze_world_destroy(world);
}

TEST(an_impulse_follows_its_point_when_the_points_and_contacts_change_places)
{
    graze_world *world = new_world();
    add_box(world, -50, -10, 50, 0);
    graze_body ball = add_circle(world, 30, 20, 4), box = add_box(world, -4, 0, 4, 8);
    assert_ok(graze_body_set_margin(world, box, 1));
    assert_ok(graze_body_set_transform(world, box, graze_pose(0, 4, 0.01f)));
    contact_impulses first[1] = {0}, second[2] = {0};
    assert_int_equal(updated(world).count, 1);
    carry_impulses(graze_world_contacts(world), second, first);
    assert_true(first->amounts[0] == 0 && first->amounts[1] == 0);
    first->amounts[0] = 5;
    first->amounts[1] = 3;

    move_to(world, ball, 30, 4);
    assert_ok(graze_body_set_transform(world, box, graze_pose(0, 4, -0.01f)));
    assert_int_equal(updated(world).count, 2);
    carry_impulses(graze_world_contacts(world), first, second);
    assert_true(second[0].amounts[0] == 0 && second[1].amounts[0] == 3 && second[1].amounts[1] == 5);
    graze_world_destroy(world);
}

TEST(a_sprite_is_solid_where_it_is_opaque_and_the_right_way_up)
{
    enum { WIDTH = 16, HEIGHT = 12 };
    uint8_t rgba[HEIGHT * WIDTH * 4];
    memset(rgba, 255, sizeof rgba);
    for (int32_t i = 0; i < HEIGHT * WIDTH; i++)
        rgba[4 * i + 3] = i % WIDTH >= 4 && i / WIDTH < 8 ? 100 : 200; /* the letter L */
    graze_world *world = new_world();
    shape_like_sprite(world, add_circle(world, 0, 0, 0), rgba, WIDTH, HEIGHT);
    static const graze_vec2 points[] = {{-6, 4}, {-6, -4}, {6, -4}, {6, 4}};
    for (int32_t i = 0; i < COUNT_OF(points); i++) {
        int32_t count;
        assert_ok(graze_world_query_point(world, points[i], NULL, NULL, 0, &count));
        assert_int_equal(count, i < 3);
    }
    graze_world_destroy(world);
}

TEST(a_wrong_guess_is_rolled_back_to_what_the_other_side_has)
{
    static const input inputs[] = {2, -3, -3, 1, 1};
    graze_world *remote = room(100, 16), *local = room(100, 16), *confirmed = new_world();
    assert_ok(graze_world_copy(confirmed, local));
    uint64_t hashes[COUNT_OF(inputs)];
    for (int32_t frame = 0; frame < COUNT_OF(inputs); frame++) {
        play_frame(remote, inputs[frame]);
        play_frame(local, inputs[0]);
        hashes[frame] = graze_world_hash(remote);
    }
    assert_int_not_equal(graze_world_hash(local), hashes[4]);
    roll_back(local, confirmed, inputs, 4, COUNT_OF(inputs));
    assert_int_equal(graze_world_hash(confirmed), hashes[3]);
    assert_int_equal(graze_world_hash(local), hashes[4]);
    graze_world_destroy(remote);
    graze_world_destroy(local);
    graze_world_destroy(confirmed);
}

TEST(a_newcomer_plays_on_in_step_with_the_host)
{
    graze_world *host = room(100, 16), *newcomer = new_world();
    play_frame(host, 2);
    blast(host, xy(140, 8), 8);
    size_t size;
    void *bytes = save_for_newcomer(host, &size);
    assert_false(join(newcomer, bytes, size - 1, graze_world_hash(host)));
    assert_true(join(newcomer, bytes, size, graze_world_hash(host)));
    free(bytes);
    for (int32_t frame = 0; frame < 30; frame++) {
        play_frame(host, 2);
        play_frame(newcomer, 2);
        assert_int_equal(graze_world_hash(newcomer), graze_world_hash(host));
    }
    graze_world_destroy(host);
    graze_world_destroy(newcomer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tile_underfoot_is_the_one_with_more_of_the_hero_on_it),
        cmocka_unit_test(a_crouching_hero_gets_under_a_ledge_and_cannot_stand_up_there),
        cmocka_unit_test(a_wall_jump_needs_a_wall_nearby_and_no_floor),
        cmocka_unit_test(a_crate_is_pushed_until_it_meets_a_wall),
        cmocka_unit_test(a_blast_takes_just_the_tiles_that_it_meets),
        cmocka_unit_test(a_shot_pierces_three_enemies_and_no_wall),
        cmocka_unit_test(a_swing_strikes_what_is_in_its_arc_in_order),
        cmocka_unit_test(sight_passes_water_and_enemies_but_no_wall_or_crate),
        cmocka_unit_test(a_horde_gathers_at_the_wall_before_its_goal_and_keeps_apart),
        cmocka_unit_test(an_impulse_follows_its_point_when_the_points_and_contacts_change_places),
        cmocka_unit_test(a_sprite_is_solid_where_it_is_opaque_and_the_right_way_up),
        cmocka_unit_test(a_wrong_guess_is_rolled_back_to_what_the_other_side_has),
        cmocka_unit_test(a_newcomer_plays_on_in_step_with_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
