/* Loads what the sandbox shows, runs its frames and times their stages. */
#include "sandbox.h"
#include "tool.h"

#include <stdio.h>

#define SMOOTHING 0.1
#define CAMERA_PULL 0.12

static void look_at(canvas *c, graze_vec2 center, float height)
{
    c->center_x = center.x;
    c->center_y = center.y;
    c->zoom = c->size.y / height;
}

void sandbox_unload(sandbox *box)
{
    scene_world_destroy(&box->scene);
    graze_world_destroy(box->game.world);
    box->game = (platformer){0};
    box->world = NULL;
}

void sandbox_load(sandbox *box, int32_t which)
{
    sandbox_unload(box);
    graze_world_def def = options_world(&box->options);
    if (which == PLATFORMER) {
        box->game = platformer_create(def, box->options.seed);
        box->world = box->game.world;
        look_at(&box->canvas, box->game.start, 20);
    } else {
        box->scene = scene_world_create(scene_create((scene_id)which, box->options.count, box->options.seed), &def);
        box->world = box->scene.world;
        look_at(&box->canvas, box->scene.scene.motions[0].home, 18);
    }

    box->loaded = which;
    box->chosen[0] = box->chosen[1] = (graze_body){0};
    box->has_pivot = box->has_ray = false;
    box->dragging = DRAG_NONE;
    box->needs_update = true;
    for (stage s = 0; s < STAGE_COUNT; s++)
        box->stage_seconds[s] = 0;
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
        platformer_take_coins(&box->game);
}

/* Charges a stage with the time since *clock, and restarts that. */
static void end_stage(sandbox *box, stage s, double *clock)
{
    double now = tool_seconds(), *smoothed = &box->stage_seconds[s];
    *smoothed += (*smoothed > 0 ? SMOOTHING : 1) * (now - *clock - *smoothed);
    *clock = now;
}

/* The camera holds still while a body is dragged, or the player would run away from under the mouse. */
static void follow_player(sandbox *box)
{
    if (box->dragging != DRAG_NONE)
        return;
    graze_vec2 target = box->game.last_move.position;
    box->canvas.center_x += CAMERA_PULL * (target.x - box->canvas.center_x);
    box->canvas.center_y += CAMERA_PULL / 2 * (target.y + 3 - box->canvas.center_y);
}

void sandbox_step(sandbox *box)
{
    if (box->loaded == PLATFORMER)
        follow_player(box);
    else
        scene_advance(&box->scene.scene);

    double clock = tool_seconds();
    if (box->loaded == PLATFORMER)
        platformer_step(&box->game, sandbox_controls());
    else
        scene_world_send_poses(&box->scene);
    end_stage(box, STAGE_MOVE, &clock);

    /* The first query after many moves builds the grid, which the update then finds ready. */
    int32_t found;
    MUST(graze_world_query_point(box->world, (graze_vec2){0, 0}, NULL, NULL, 0, &found));
    end_stage(box, STAGE_GRID, &clock);

    sandbox_update(box);
    end_stage(box, STAGE_COLLIDE, &clock);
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
        box->game.velocity = (graze_vec2){0, 0};
        return;
    }
    /* No body of a scene is ever destroyed, so its index is its place in the scene. */
    scene *s = &box->scene.scene;
    uint32_t i = box->chosen[0].index;
    s->x[i] = at.position.x;
    s->y[i] = at.position.y;
    s->motions[i] = (scene_motion){.angle = graze_angle(at.rotation)};
}
