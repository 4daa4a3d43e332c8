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
#define CRAWL_SPEED 0.07f
#define CORNER_SLIP 0.25f
#define PLAYER_RADIUS 0.35f
#define STANDING_HEIGHT 1.5f
#define CROUCHING_HEIGHT 0.9f

/* The yard lies to the left of the hills. */
#define YARD_FLOOR 4.0f
#define CRUSHER_X (-5.0f)
#define CRUSHER_RISE 4.0f
enum { CRUSHER_FALL = 16, CRUSHER_REST = 30, CRUSHER_PERIOD = 180, DOOR_ROWS = 3 };

enum { COLUMNS = 160, COIN_SPACING = 5, LIFT_COLUMN = 12, LIFT_TRIP = 120, ROCK_COLUMN = 19 };
enum { CRATE_CATEGORY = 2 };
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

/* Heights are from the yard's floor. */
static void add_block(graze_world *world, float left, float bottom, float right, float top)
{
    graze_body_def def = graze_default_body();
    def.is_static = true;
    def.group = SCENERY_GROUP;
    add_body(world, def, graze_box((right - left) / 2, (top - bottom) / 2),
             (graze_vec2){(left + right) / 2, YARD_FLOOR + (bottom + top) / 2});
}

/* A wall that is too high without a crate, a tunnel that is too low without crouching, a crusher, and a door. */
static void add_yard(platformer *game, graze_body hills)
{
    add_block(game->world, -33, -YARD_FLOOR, 0, 0);
    add_block(game->world, -34, -YARD_FLOOR, -33, 12);
    add_block(game->world, -21, 0, -19, 4.5f);
    add_block(game->world, -14, 1.1f, -10, 12);
    for (int32_t row = 0; row < DOOR_ROWS; row++)
        MUST(graze_body_set_tile(game->world, hills, 0, (int32_t)YARD_FLOOR + row, 0));

    graze_body_def def = graze_default_body();
    def.category = CRATE_CATEGORY;
    for (int32_t i = 0; i < PLATFORMER_CRATES; i++)
        game->crates[i].body =
            add_body(game->world, def, graze_box(0.5f, 0.5f), (graze_vec2){-28 + 2 * (float)i, YARD_FLOOR + 1});
    def = graze_default_body();
    def.group = SCENERY_GROUP;
    const graze_shape press = graze_offset(graze_box(1.5f, 1), (graze_vec2){0, 1});
    game->crusher = add_body(game->world, def, press, (graze_vec2){CRUSHER_X, YARD_FLOOR + CRUSHER_RISE});
}

/* Its origin is at its feet, so that crouching moves only its head. */
static graze_shape player_shape(float height)
{
    return graze_capsule((graze_vec2){0, PLAYER_RADIUS}, (graze_vec2){0, height - PLAYER_RADIUS}, PLAYER_RADIUS);
}

platformer platformer_create(graze_world_def def, uint64_t seed)
{
    platformer game = {0};
    def.track_events = true;
    MUST(graze_world_create(&def, &game.world));
    add_yard(&game, terrain_create(game.world, COLUMNS, seed));
    game.start = (graze_vec2){-31, YARD_FLOOR};
    add_coins(&game);

    graze_vec2 lift_at = terrain_start(game.world, LIFT_COLUMN);
    lift_at.y += 1.5f; /* clear of any ledge */
    graze_body_def lift = graze_default_body();
    lift.group = SCENERY_GROUP;
    lift.one_way = (graze_vec2){0, 1};
    game.lift = add_body(game.world, lift, graze_box(1.25f, 0.15f), lift_at);
    add_rock(game.world, (graze_vec2){ROCK_COLUMN, lift_at.y + LIFT_SPEED * LIFT_TRIP + 1});

    game.player = add_body(game.world, graze_default_body(), player_shape(STANDING_HEIGHT), game.start);
    game.last_move.position = game.start;
    return game;
}

/* It stands up again only where there is room. */
static void crouch(platformer *game, bool is_wanted)
{
    bool can_stand = false;
    if (!is_wanted)
        MUST(graze_body_fits(game->world, game->player, player_shape(STANDING_HEIGHT), NULL, NULL, &can_stand));
    if (game->is_crouching == (is_wanted || (game->is_crouching && !can_stand)))
        return;
    game->is_crouching = !game->is_crouching;
    MUST(graze_body_set_shape(game->world, game->player,
                              player_shape(game->is_crouching ? CROUCHING_HEIGHT : STANDING_HEIGHT)));
}

static void move_player(platformer *game, platformer_controls controls)
{
    graze_vec2 *velocity = &game->velocity;
    velocity->x += GRIP * (controls.run * (game->is_crouching ? CRAWL_SPEED : RUN_SPEED) - velocity->x);
    if (controls.run == 0 && fabsf(velocity->x) < 1e-3f)
        velocity->x = 0;
    if (game->last_move.on_floor)
        velocity->y = controls.jump ? JUMP_SPEED : 0;
    if (game->last_move.on_ceiling)
        velocity->y = fminf(velocity->y, 0);
    velocity->y -= GRAVITY;

    graze_move_def def = terrain_move();
    def.drop_through = controls.down;
    def.corner_slip = CORNER_SLIP;
    def.shove = CRATE_CATEGORY;
    MUST(graze_body_move_and_slide(game->world, game->player, *velocity, &def, &game->last_move));
}

/* It slams down, rests, and rises slowly. */
static float crusher_height(int32_t frame)
{
    const float time = (float)(frame % CRUSHER_PERIOD), rising = time - (CRUSHER_FALL + CRUSHER_REST);
    return CRUSHER_RISE * fmaxf(fmaxf(1 - time / CRUSHER_FALL, 0), fminf(2 * rising / CRUSHER_PERIOD, 1));
}

static void drop_crates(platformer *game)
{
    const graze_move_def def = terrain_move();
    for (struct platformer_crate *crate = game->crates; crate < game->crates + PLATFORMER_CRATES; crate++) {
        graze_move_result moved;
        crate->fall = fmaxf(crate->fall - GRAVITY, -1);
        MUST(graze_body_move_and_slide(game->world, crate->body, (graze_vec2){0, crate->fall}, &def, &moved));
        crate->fall = moved.on_floor || moved.stuck ? 0 : crate->fall;
    }
}

/* The solids move first, and then the characters. */
void platformer_step(platformer *game, platformer_controls controls)
{
    graze_vec2 lift_step = {0, game->frame / LIFT_TRIP % 2 ? -LIFT_SPEED : LIFT_SPEED};
    MUST(graze_bodies_translate(game->world, &game->lift, 1, lift_step, NULL));
    MUST(graze_body_set_transform(game->world, game->crusher,
                                  graze_pose(CRUSHER_X, YARD_FLOOR + crusher_height(game->frame), 0)));
    game->frame++;
    drop_crates(game);
    crouch(game, controls.down);
    move_player(game, controls);

    /* It can also be dragged off the map. */
    game->crushes += game->last_move.stuck;
    if (game->last_move.stuck || game->last_move.position.y < -TERRAIN_ROWS) {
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
