/* Loads what the sandbox shows, runs its frames and times their stages. */
#include "sandbox.h"
#include "tool.h"

#include <math.h>
#include <stdio.h>

#define SMOOTHING 0.1
#define CAMERA_PULL 0.12

enum { HORDE_CROWDING = 2 }; /* a horde has the cave of a dungeon with this many times fewer bodies */

static void look_at(canvas *c, graze_vec2 center, float height)
{
    c->center_x = center.x;
    c->center_y = center.y;
    c->zoom = c->size.y / height;
}

/* The middle of the first crowd. */
static graze_vec2 busy_spot(const scene *s, scene_id id)
{
    float half_side = sqrtf((float)s->count) / 2;
    return id == SCENE_LATTICE ? (graze_vec2){half_side, half_side} : s->motions[0].home;
}

/* Its level's middle, or else the origin. */
static graze_vec2 game_center(const game *g)
{
    if (g->ground.points)
        return g->ground.points[g->ground.count / 2];
    return (graze_vec2){(float)g->tiles.columns / 2, (float)g->tiles.rows / 2};
}

void sandbox_unload(sandbox *box)
{
    scene_world_destroy(&box->scene);
    graze_world_destroy(box->platformer.world);
    box->platformer = (platformer){0};
    horde_destroy(&box->horde);
    dig_site_destroy(&box->site);
    game_world_destroy(&box->played);
    game_destroy(&box->game);
    graze_world_destroy(box->saved);
    box->world = box->saved = NULL;

    box->chosen[0] = box->chosen[1] = (graze_body){0};
    box->has_pivot = box->has_ray = false;
    box->dragging = DRAG_NONE;
    for (stage s = 0; s < STAGE_COUNT; s++)
        box->stage_seconds[s] = 0;
}

void sandbox_load(sandbox *box, int32_t which)
{
    sandbox_unload(box);
    graze_world_def def = options_world(&box->options);
    if (which == PLATFORMER) {
        box->platformer = platformer_create(def, box->options.seed);
        box->world = box->platformer.world;
        look_at(&box->canvas, box->platformer.start, 18);
    } else if (which == HORDE) {
        int32_t count = SDL_min(box->options.count, game_max_size(GAME_DUNGEON));
        box->horde = horde_create((horde_def){count, count / HORDE_CROWDING, HORDE_MIXED, box->options.seed}, &def);
        box->world = box->horde.world;
        look_at(&box->canvas, (graze_vec2){(float)box->horde.side / 2, (float)box->horde.side / 2}, 40);
    } else if (which == DIG) {
        box->site = dig_site_create(def, box->options.seed);
        box->world = box->site.world;
        look_at(&box->canvas, (graze_vec2){DIG_PIXEL * DIG_WIDTH / 2, DIG_PIXEL * DIG_HEIGHT * 0.6f}, 40);
    } else if (which >= FIRST_GAME) {
        game_id id = (game_id)(which - FIRST_GAME);
        box->game = game_create(id, SDL_min(box->options.count, game_max_size(id)), box->options.seed);
        box->played = game_world_create(&box->game, &def);
        box->world = box->played.world;
        look_at(&box->canvas, game_center(&box->game), id == GAME_BULLETS ? 36 : 24);
    } else {
        box->scene = scene_world_create(scene_create((scene_id)which, box->options.count, box->options.seed), &def);
        box->world = box->scene.world;
        look_at(&box->canvas, busy_spot(&box->scene.scene, (scene_id)which), 18);
    }

    box->loaded = which;
    box->needs_update = true;
}

static bool accept(sandbox *box, graze_status status)
{
    if (status != GRAZE_OK)
        snprintf(box->notice, sizeof box->notice, "%s", graze_status_text(status));
    return status == GRAZE_OK;
}

void sandbox_update(sandbox *box)
{
    box->needs_update = false;
    if (accept(box, graze_world_update(box->world)) && box->loaded == PLATFORMER)
        platformer_take_coins(&box->platformer);
}

static void charge_stage(sandbox *box, stage s, double seconds)
{
    double *smoothed = &box->stage_seconds[s];
    *smoothed = *smoothed > 0 ? *smoothed + SMOOTHING * (seconds - *smoothed) : seconds;
}

/* The camera holds still while a body is dragged, or the player would run away from under the mouse. */
static void follow_player(sandbox *box)
{
    if (box->dragging != DRAG_NONE)
        return;
    graze_vec2 target = box->platformer.last_move.position;
    box->canvas.center_x += CAMERA_PULL * (target.x - box->canvas.center_x);
    box->canvas.center_y += CAMERA_PULL / 2 * (target.y + 4 - box->canvas.center_y);
}

void sandbox_step(sandbox *box)
{
    if (box->loaded == PLATFORMER)
        follow_player(box);
    else if (box->loaded == HORDE)
        horde_aim(&box->horde, mouse_in_world(box));
    else if (box->loaded >= FIRST_GAME)
        game_advance(&box->game);
    else if (box->scene.world)
        scene_advance(&box->scene.scene);

    double clock = tool_seconds();
    if (box->loaded == PLATFORMER)
        platformer_step(&box->platformer, sandbox_controls());
    else if (box->loaded == HORDE)
        horde_send_poses(&box->horde);
    else if (box->loaded == DIG)
        dig_site_drop_pebbles(&box->site);
    else if (box->loaded >= FIRST_GAME)
        game_world_move(&box->played);
    else if (box->scene.world)
        scene_world_send_poses(&box->scene);
    charge_stage(box, STAGE_MOVE, tool_lap(&clock));

    if (has_crowd(box)) {
        accept(box, graze_world_separate(box->world, NULL, &box->separated));
        charge_stage(box, STAGE_SEPARATE, tool_lap(&clock));
    }

    /* The first query after many moves builds the grid, which the update then finds ready. */
    int32_t found;
    MUST(graze_world_query_point(box->world, (graze_vec2){0, 0}, NULL, NULL, 0, &found));
    charge_stage(box, STAGE_GRID, tool_lap(&clock));

    sandbox_update(box);
    charge_stage(box, STAGE_COLLIDE, tool_lap(&clock));

    if (is_playing(box, GAME_JOB_RADAR)) {
        game_world_scan(&box->played);
        charge_stage(box, STAGE_RADAR, tool_lap(&clock));
    }
}

bool sandbox_chosen_transform(const sandbox *box, graze_transform *out)
{
    return graze_body_get_transform(box->world, box->chosen[0], out) == GRAZE_OK;
}

void sandbox_place_chosen(sandbox *box, graze_transform at)
{
    if (!accept(box, graze_body_teleport(box->world, box->chosen[0], at)))
        return;
    box->needs_update = true;
    if (box->loaded == PLATFORMER) {
        box->platformer.velocity = (graze_vec2){0, 0};
        return;
    }
    /* No body is ever destroyed, so its index is its place in the scene. A game's level comes after them all. */
    scene *s = box->loaded >= FIRST_GAME ? &box->game.bodies : &box->scene.scene;
    uint32_t i = box->chosen[0].index;
    if (i >= (uint32_t)s->count)
        return;
    s->x[i] = at.position.x;
    s->y[i] = at.position.y;
    s->motions[i] = (scene_motion){.angle = graze_angle(at.rotation)};
}
