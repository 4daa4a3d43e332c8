/* The sandbox's state, and the parts of its frame. */
#ifndef GRAZE_SANDBOX_H
#define GRAZE_SANDBOX_H

#include "canvas.h"
#include "dig.h"
#include "game_world.h"
#include "horde.h"
#include "options.h"
#include "platformer.h"

/* What is loaded is a saved world, a scene_id, one of three things to play with, or FIRST_GAME plus a game_id. */
enum { SAVED_WORLD = -1, PLATFORMER = SCENE_COUNT, HORDE, DIG, FIRST_GAME };

typedef enum stage { STAGE_MOVE, STAGE_SEPARATE, STAGE_GRID, STAGE_COLLIDE, STAGE_RADAR, STAGE_COUNT } stage;
typedef enum drag { DRAG_NONE, DRAG_VIEW, DRAG_BODY, DRAG_SPADE } drag;

typedef struct sandbox {
    scene_options options;
    int32_t loaded;
    scene_world scene;
    platformer platformer;
    horde horde;
    dig_site site;
    graze_separate_result separated;
    game game;
    game_world played;
    graze_world *saved;
    graze_world *world; /* of whichever of those is loaded */
    bool is_paused, needs_update;
    double stage_seconds[STAGE_COUNT]; /* smoothed */

    graze_body chosen[2]; /* the last two clicked, the latest first; either may be stale */
    bool has_pivot, has_ray;
    graze_vec2 pivot, ray_origin;

    graze_vec2 mouse; /* in pixels */
    drag dragging;
    graze_vec2 grip; /* from the mouse to the dragged body's position */

    canvas canvas;
    uint32_t layers;
    bool hides_keys, wants_quit;
    char notice[160]; /* shown until the next key */
} sandbox;

static inline graze_vec2 mouse_in_world(const sandbox *box)
{
    return canvas_to_world(&box->canvas, box->mouse);
}

static inline bool is_playing(const sandbox *box, game_job job)
{
    return box->loaded >= FIRST_GAME && box->game.job == job;
}

static inline bool has_crowd(const sandbox *box)
{
    return box->loaded == HORDE || box->loaded == DIG;
}

/* simulation.c */
void sandbox_load(sandbox *box, int32_t which);
void sandbox_unload(sandbox *box);
/* One frame of motion, and the update. */
void sandbox_step(sandbox *box);
/* The update alone. */
void sandbox_update(sandbox *box);
/* The chosen body's transform; false if none is chosen. */
bool sandbox_chosen_transform(const sandbox *box, graze_transform *out);
/* Puts the chosen body there, and stops it drifting. */
void sandbox_place_chosen(sandbox *box, graze_transform at);

/* saved_world.c: if it fails, the notice says why, and nothing else has changed. */
bool sandbox_open_saved(sandbox *box, const char *path);

/* input.c */
void sandbox_frame_everything(sandbox *box);
void sandbox_handle(sandbox *box, const SDL_Event *event);
platformer_controls sandbox_controls(void);

/* picture.c */
graze_draw_def sandbox_draw_def(const sandbox *box);
void sandbox_draw_world(sandbox *box);
void sandbox_save_svg(sandbox *box);

/* axis.c */
void sandbox_draw_axis(sandbox *box);

/* panels.c */
void sandbox_draw_panels(sandbox *box);
/* Text on a patch of background, centred on a world point. */
void sandbox_draw_label(sandbox *box, graze_vec2 at, uint32_t color, const char *text);

#endif
