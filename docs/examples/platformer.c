/* A platformer on a tile map: a character runs up a slope, meets a wall, and jumps up through a one-way ledge.
 * Units are pixels and frames, and y points down. */
#include <graze/graze.h>

#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 12, ROWS = 7, TILE = 16 };
enum { EMPTY, SOLID, SLOPE, LEDGE }; /* tile ids */

static const char *const level[ROWS] = {
    "...........#", //
    "...........#", //
    ".........--#", //
    "...........#", //
    "...../######", //
    "..../#######", //
    "############",
};

typedef struct hero {
    graze_body body;
    graze_vec2 velocity;
    graze_move_result last_move;
} hero;

static void check(graze_status status)
{
    if (status != GRAZE_OK) {
        fprintf(stderr, "%s\n", graze_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static void add_level(graze_world *world)
{
    const graze_vec2 slope[] = {{0, 1}, {1, 1}, {1, 0}};
    graze_tile_kind kinds[] = {
        [SOLID - 1] = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1}),
        [SLOPE - 1] = {.shape = graze_polygon(slope, 3)},
        [LEDGE - 1] = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 0.25f}),
    };
    kinds[LEDGE - 1].one_way = (graze_vec2){0, -1};

    uint16_t ids[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        char symbol = level[i / COLUMNS][i % COLUMNS];
        ids[i] = symbol == '#' ? SOLID : symbol == '/' ? SLOPE : symbol == '-' ? LEDGE : EMPTY;
    }

    graze_tiles_def tiles = {
        .columns = COLUMNS, .rows = ROWS, .tile_size = {TILE, TILE}, .ids = ids, .kinds = kinds, .kind_count = 3};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    check(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
}

static hero add_hero(graze_world *world)
{
    graze_body_def def = graze_default_body();
    def.shape = graze_box(6, 8);
    def.transform = graze_pose(24, 40, 0);
    hero h = {0};
    check(graze_body_create(world, &def, &h.body));
    return h;
}

/* Velocity and gravity are the game's; Graze says where the body ends up, and what it met. */
static void step(graze_world *world, hero *h, float run, bool jump)
{
    const float gravity = 0.5f, jump_speed = 7;
    if (h->last_move.on_floor || h->last_move.on_ceiling)
        h->velocity.y = 0;
    if (h->last_move.on_floor && jump)
        h->velocity.y = -jump_speed;
    h->velocity = (graze_vec2){run, h->velocity.y + gravity};

    graze_move_def def = {.up = {0, -1}, .max_slope = 0.9f, .snap_distance = 4};
    check(graze_body_move_and_slide(world, h->body, h->velocity, &def, &h->last_move));
}

static void play(graze_world *world, hero *h, const char *action, int frames, float run, bool jump)
{
    for (int frame = 0; frame < frames; frame++)
        step(world, h, run, jump && frame == 0);
    const graze_move_result *move = &h->last_move;
    printf("%s: at (%.0f, %.0f)%s%s\n", action, move->position.x, move->position.y,
           move->on_floor ? ", on the floor" : "", move->on_wall ? ", against a wall" : "");
}

int main(void)
{
    graze_world *world;
    check(graze_world_create(NULL, &world));
    add_level(world);
    hero h = add_hero(world);

    /* Movement sees every change at once. Only contacts and events need graze_world_update. */
    play(world, &h, "fall", 30, 0, false);
    play(world, &h, "run", 90, 2, false);
    play(world, &h, "jump", 40, 0, true);

    graze_world_destroy(world);
    return EXIT_SUCCESS;
}
