/* The platformer's level and rules. Lengths are in tiles, and times in frames. */
#include "platformer.h"

#include "terrain.h"
#include "tool.h"

#include <math.h>

#define RUN_SPEED 0.15f
#define GRIP 0.25f /* how much of the way to the wanted speed one frame goes */
#define JUMP_SPEED 0.33f
#define GRAVITY 0.014f
#define LIFT_SPEED 0.04f

enum { COLUMNS = 160, COIN_SPACING = 5, LIFT_COLUMN = 12, LIFT_TRIP = 120, ROCK_COLUMN = 19 };
enum { COIN = 1 };          /* user data */
enum { SCENERY_GROUP = 1 }; /* so that the lift passes coins by */

static graze_body add_body(graze_world *world, graze_body_def def, graze_shape shape, graze_vec2 position)
{
    def.shape = shape;
    def.transform.position = position;
    graze_body body;
    MUST(graze_body_create(world, &def, &body));
    return body;
}

static void add_coins(platformer *game)
{
    graze_body_def def = graze_default_body();
    def.is_static = def.is_sensor = true;
    def.user_data = COIN;
    def.group = SCENERY_GROUP;
    for (int32_t column = COIN_SPACING + 1; column < COLUMNS - 1; column += COIN_SPACING) {
        graze_vec2 at = terrain_start(game->world, column);
        add_body(game->world, def, graze_circle(0.25f), (graze_vec2){at.x, at.y - 1});
        game->coin_count++;
    }
}

/* A floating island with a dip in its top, which the lift leads to. */
static void add_rock(graze_world *world, graze_vec2 at)
{
    static const graze_vec2 outline[] = {{-4.5f, 0},    {-3, -1.1f}, {-1.2f, -1.3f}, {0, -2.2f},
                                         {1.5f, -1.4f}, {3.5f, -1},  {4.5f, 0.6f},   {2.5f, 0.8f},
                                         {0.8f, -0.3f}, {-1, -0.4f}, {-2.5f, 0.2f}};
    int32_t count = COUNT_OF(outline);
    graze_compound *rock;
    MUST(graze_compound_from_outline(outline, &count, 1, NULL, &rock, NULL));
    graze_body_def def = graze_default_body();
    def.is_static = true;
    add_body(world, def, graze_compound_shape(rock), at);
    graze_compound_release(rock);
}

platformer platformer_create(graze_world_def def, uint64_t seed)
{
    platformer game = {0};
    def.track_events = true;
    MUST(graze_world_create(&def, &game.world));
    terrain_create(game.world, COLUMNS, seed);
    game.start = terrain_start(game.world, 2);
    add_coins(&game);

    graze_vec2 lift_at = terrain_start(game.world, LIFT_COLUMN);
    lift_at.y += 1.5f; /* clear of any ledge */
    graze_body_def lift = graze_default_body();
    lift.group = SCENERY_GROUP;
    lift.one_way = (graze_vec2){0, 1};
    game.lift = add_body(game.world, lift, graze_box(1.25f, 0.15f), lift_at);
    add_rock(game.world, (graze_vec2){ROCK_COLUMN, lift_at.y + LIFT_SPEED * LIFT_TRIP + 1});

    graze_shape capsule = graze_capsule((graze_vec2){0, -0.4f}, (graze_vec2){0, 0.4f}, 0.35f);
    game.player = add_body(game.world, graze_default_body(), capsule, game.start);
    game.last_move.position = game.start;
    return game;
}

static void move_player(platformer *game, platformer_controls controls)
{
    graze_vec2 *velocity = &game->velocity;
    velocity->x += GRIP * (controls.run * RUN_SPEED - velocity->x);
    if (controls.run == 0 && fabsf(velocity->x) < 1e-3f)
        velocity->x = 0;
    if (game->last_move.on_floor)
        velocity->y = controls.jump ? JUMP_SPEED : 0;
    if (game->last_move.on_ceiling)
        velocity->y = fminf(velocity->y, 0);
    velocity->y -= GRAVITY;

    graze_move_def def = terrain_move();
    def.drop_through = controls.drop;
    MUST(graze_body_move_and_slide(game->world, game->player, *velocity, &def, &game->last_move));
}

void platformer_step(platformer *game, platformer_controls controls)
{
    graze_vec2 lift_step = {0, game->frame++ / LIFT_TRIP % 2 ? -LIFT_SPEED : LIFT_SPEED};
    MUST(graze_bodies_translate(game->world, &game->lift, 1, lift_step, NULL));
    move_player(game, controls);

    /* It can be dragged off the map. */
    if (game->last_move.position.y < -TERRAIN_ROWS) {
        MUST(graze_body_teleport(game->world, game->player, graze_pose(game->start.x, game->start.y, 0)));
        game->velocity = (graze_vec2){0, 0};
    }
}

static void take_if_coin(platformer *game, graze_body body, uint64_t user_data, graze_body other)
{
    if (user_data == COIN && other.index == game->player.index) {
        MUST(graze_body_destroy(game->world, body));
        game->coins_taken++;
    }
}

void platformer_take_coins(platformer *game)
{
    graze_events events = graze_world_events(game->world);
    for (int32_t i = 0; i < events.began_count; i++) {
        const graze_event *met = &events.began[i];
        take_if_coin(game, met->a, met->user_a, met->b);
        take_if_coin(game, met->b, met->user_b, met->a);
    }
}
