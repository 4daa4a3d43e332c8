/* What the keys and the mouse do. panels.c lists them for the user. */
#include "sandbox.h"
#include "tool.h"

#include <math.h>

#define TURN_DEGREES 5.0f
#define GROWTH 1.1f
#define ZOOM_A_NOTCH 1.2

platformer_controls sandbox_controls(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (platformer_controls){
        .run = (float)(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]),
        .jump = held[SDL_SCANCODE_UP],
        .down = held[SDL_SCANCODE_DOWN],
    };
}

/* False if the key is no transform. */
static bool transform_by_key(SDL_Keycode key, graze_vec2 pivot, graze_transform *t)
{
    switch (key) {
    case SDLK_q:
        *t = graze_rotate(*t, pivot, graze_degrees(TURN_DEGREES));
        return true;
    case SDLK_e:
        *t = graze_rotate(*t, pivot, graze_degrees_clockwise(TURN_DEGREES));
        return true;
    case SDLK_z:
        *t = graze_scale(*t, pivot, 1 / GROWTH);
        return true;
    case SDLK_x:
        *t = graze_scale(*t, pivot, GROWTH);
        return true;
    case SDLK_h:
        *t = graze_reflect_line(*t, pivot, (graze_vec2){1, 0});
        return true;
    case SDLK_v:
        *t = graze_reflect_line(*t, pivot, (graze_vec2){0, 1});
        return true;
    case SDLK_m:
        *t = graze_reflect_point(*t, pivot);
        return true;
    default:
        return false;
    }
}

void sandbox_frame_everything(sandbox *box)
{
    graze_aabb all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (graze_body body = {0}; graze_world_next_body(box->world, &body);) {
        graze_aabb bounds;
        MUST(graze_body_get_bounds(box->world, body, &bounds));
        all.min = (graze_vec2){fminf(all.min.x, bounds.min.x), fminf(all.min.y, bounds.min.y)};
        all.max = (graze_vec2){fmaxf(all.max.x, bounds.max.x), fmaxf(all.max.y, bounds.max.y)};
    }
    if (all.min.x > all.max.x)
        return;
    canvas_frame(&box->canvas, all);
    box->canvas.zoom *= 0.9;
}

/* Keys that act once, however long they are held. */
static void press_switch(sandbox *box, SDL_Keycode key)
{
    switch (key) {
    case SDLK_ESCAPE:
        box->wants_quit = true;
        break;
    case SDLK_SPACE:
        box->is_paused = !box->is_paused;
        break;
    case SDLK_TAB:
        box->hides_keys = !box->hides_keys;
        break;
    case SDLK_p:
        box->has_pivot = !box->has_pivot;
        box->pivot = mouse_in_world(box);
        break;
    case SDLK_r:
        box->has_ray = !box->has_ray;
        box->ray_origin = mouse_in_world(box);
        break;
    case SDLK_b:
        box->layers ^= GRAZE_LAYER_BOUNDS;
        break;
    case SDLK_g:
        box->layers ^= GRAZE_LAYER_CELLS;
        break;
    case SDLK_c:
        box->layers ^= GRAZE_LAYER_CONTACTS;
        break;
    case SDLK_n:
        box->layers ^= GRAZE_LAYER_NORMALS;
        break;
    case SDLK_d:
        sandbox_load(box, DIG);
        break;
    case SDLK_f:
        sandbox_frame_everything(box);
        break;
    case SDLK_w:
        sandbox_save_svg(box);
        break;
    default:
        break;
    }
}

/* Digits go by their place on the keyboard, since some layouts need Shift for them. */
static void press_key(sandbox *box, const SDL_KeyboardEvent *event)
{
    SDL_Keycode key = event->keysym.sym;
    int32_t digit = (int32_t)event->keysym.scancode - SDL_SCANCODE_1;
    int32_t function_key = (int32_t)event->keysym.scancode - SDL_SCANCODE_F1;
    graze_transform t;
    box->notice[0] = '\0';

    if (sandbox_chosen_transform(box, &t) && transform_by_key(key, box->has_pivot ? box->pivot : t.position, &t)) {
        sandbox_place_chosen(box, t);
    } else if (key == SDLK_s) {
        box->is_paused = true;
        sandbox_step(box);
    } else if (!event->repeat && digit >= 0 && digit <= HORDE) {
        sandbox_load(box, digit);
    } else if (!event->repeat && function_key >= 0 && function_key < GAME_COUNT) {
        sandbox_load(box, FIRST_GAME + function_key);
    } else if (!event->repeat) {
        press_switch(box, key);
    }
}

/* The smallest body under the mouse, so that one inside another can be had. */
static bool pick_body(const sandbox *box, graze_body *out)
{
    graze_body found[16];
    int32_t count = 0;
    if (graze_world_query_point(box->world, mouse_in_world(box), NULL, found, COUNT_OF(found), &count) != GRAZE_OK)
        return false;
    float least = INFINITY;
    for (int32_t i = 0; i < SDL_min(count, COUNT_OF(found)); i++) {
        graze_aabb bounds;
        MUST(graze_body_get_bounds(box->world, found[i], &bounds));
        if (bounds.max.x - bounds.min.x < least) {
            least = bounds.max.x - bounds.min.x;
            *out = found[i];
        }
    }
    return count > 0;
}

static void dig_at_mouse(sandbox *box)
{
    dig_site_dig(&box->site, mouse_in_world(box));
    box->dragging = DRAG_SPADE;
    box->needs_update = true;
}

static void press_left_button(sandbox *box)
{
    graze_body body = {0};
    if (!pick_body(box, &body)) {
        box->chosen[0] = box->chosen[1] = (graze_body){0};
        return;
    }
    if (body.index != box->chosen[0].index || body.generation != box->chosen[0].generation)
        box->chosen[1] = box->chosen[0];
    box->chosen[0] = body;

    graze_transform t;
    MUST(graze_body_get_transform(box->world, body, &t));
    sandbox_place_chosen(box, t);
    graze_vec2 mouse = mouse_in_world(box);
    box->grip = (graze_vec2){t.position.x - mouse.x, t.position.y - mouse.y};
    box->dragging = DRAG_BODY;
}

static void move_mouse(sandbox *box, graze_vec2 to)
{
    graze_vec2 from = box->mouse;
    box->mouse = to;
    graze_transform t;
    if (box->dragging == DRAG_VIEW) {
        canvas_pan(&box->canvas, (graze_vec2){to.x - from.x, to.y - from.y});
    } else if (box->dragging == DRAG_SPADE) {
        dig_at_mouse(box);
    } else if (box->dragging == DRAG_BODY && sandbox_chosen_transform(box, &t)) {
        graze_vec2 mouse = mouse_in_world(box);
        t.position = (graze_vec2){mouse.x + box->grip.x, mouse.y + box->grip.y};
        sandbox_place_chosen(box, t);
    }
}

void sandbox_handle(sandbox *box, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        box->wants_quit = true;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
            box->canvas.size = (graze_vec2){(float)event->window.data1, (float)event->window.data2};
        break;
    case SDL_KEYDOWN:
        press_key(box, &event->key);
        break;
    case SDL_DROPFILE:
        sandbox_open_saved(box, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_MOUSEMOTION:
        move_mouse(box, (graze_vec2){(float)event->motion.x, (float)event->motion.y});
        break;
    case SDL_MOUSEBUTTONDOWN:
        box->dragging = DRAG_VIEW;
        if (event->button.button == SDL_BUTTON_LEFT && box->loaded == DIG)
            dig_at_mouse(box);
        else if (event->button.button == SDL_BUTTON_LEFT)
            press_left_button(box);
        break;
    case SDL_MOUSEBUTTONUP:
        box->dragging = DRAG_NONE;
        break;
    case SDL_MOUSEWHEEL:
        canvas_zoom(&box->canvas, box->mouse, pow(ZOOM_A_NOTCH, event->wheel.y));
        break;
    default:
        break;
    }
}
