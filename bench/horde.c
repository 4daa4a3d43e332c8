/* Makes a horde, and presses it. */
#include "horde.h"

#include "tool.h"

#include <math.h>
#include <stdlib.h>

static graze_shape horde_shape(horde_form form)
{
    const float r = HORDE_RADIUS;
    const graze_shape shapes[] = {
        [HORDE_CIRCLES] = graze_circle(r),
        [HORDE_BOXES] = graze_box(r, r),
        [HORDE_CAPSULES] = graze_capsule((graze_vec2){-r / 2, 0}, (graze_vec2){r / 2, 0}, r),
    };
    return shapes[form];
}

static void wall_in(game_tiles *cave)
{
    for (int32_t i = 0, last = cave->columns - 1; i <= last; i++) {
        cave->ids[i] = cave->ids[last * cave->columns + i] = GAME_TILE_FULL;
        cave->ids[(ptrdiff_t)i * cave->columns] = cave->ids[i * cave->columns + last] = GAME_TILE_FULL;
    }
    cave->ids[cave->rows / 2 * cave->columns + cave->columns / 2] = GAME_TILE_EMPTY;
}

static graze_body add_member(const horde *h, const game_tiles *cave, horde_form form, uint64_t *random)
{
    graze_body_def def = graze_default_body();
    def.shape = horde_shape(form);
    def.transform.rotation = graze_radians(scene_random(random, -3.14159f, 3.14159f));
    graze_vec2 *at = &def.transform.position;
    do {
        at->x = scene_random(random, 0, (float)h->side);
        at->y = scene_random(random, 0, (float)h->side);
    } while (game_tiles_at(cave, at->x, at->y) != GAME_TILE_EMPTY);
    graze_body body;
    MUST(graze_body_create(h->world, &def, &body));
    return body;
}

horde horde_create(horde_def def, const graze_world_def *world_def)
{
    enum { LEAST_SIZE = 16 };
    game dungeon = game_create(GAME_DUNGEON, def.dungeon_size > LEAST_SIZE ? def.dungeon_size : LEAST_SIZE, def.seed);
    game_tiles *cave = &dungeon.tiles;
    wall_in(cave);
    horde h = {.bodies = NEW_ARRAY(graze_body, def.count),
               .x = NEW_ARRAY(float, def.count),
               .y = NEW_ARRAY(float, def.count),
               .count = def.count,
               .side = cave->columns};
    MUST(graze_world_create(world_def, &h.world));
    for (int32_t i = 0; i < def.count; i++)
        h.bodies[i] =
            add_member(&h, cave, def.form == HORDE_MIXED ? (horde_form)(i % HORDE_MIXED) : def.form, &def.seed);
    graze_body_def level = graze_default_body();
    level.is_static = true;
    const graze_tiles_def tiles = {.columns = h.side, .rows = h.side, .tile_size = {1, 1}, .ids = cave->ids};
    MUST(graze_body_create_tiles(h.world, &level, &tiles, &h.cave, NULL));
    game_destroy(&dungeon);
    return h;
}

void horde_destroy(horde *h)
{
    graze_world_destroy(h->world);
    free(h->bodies);
    free(h->x);
    free(h->y);
    *h = (horde){0};
}

void horde_aim(horde *h, graze_vec2 goal)
{
    for (int32_t i = 0; i < h->count; i++) {
        graze_transform at;
        MUST(graze_body_get_transform(h->world, h->bodies[i], &at));
        graze_vec2 way = {goal.x - at.position.x, goal.y - at.position.y};
        float share = HORDE_SPEED / fmaxf(sqrtf(way.x * way.x + way.y * way.y), HORDE_SPEED);
        h->x[i] = at.position.x + share * way.x;
        h->y[i] = at.position.y + share * way.y;
    }
}

void horde_send_poses(const horde *h)
{
    MUST(graze_bodies_set_poses(h->world, h->bodies, h->count, &(graze_poses){.x = h->x, .y = h->y}, NULL));
}
