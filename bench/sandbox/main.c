/* graze-sandbox: the scenes, the games, three things to play with or a saved world, in a window. */
#include "sandbox.h"
#include "tool.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720, DEFAULT_BODIES = 2000, MOST_STEPS_A_PICTURE = 4 };

static void print_help(void)
{
    puts("Usage: graze-sandbox [FLAG]... [FILE]\n"
         "Shows what Graze does with a scene or a game of 2000 bodies, or --count. The keys are on screen.\n"
         "It starts in the first --game, or else the first --scene (default mixed).\n"
         "A FILE, named here or dropped on the window, is a world from graze_world_save.\n\n"
         "  --platformer     start in the playable level instead\n"
         "  --horde          or with a horde that follows the mouse\n"
         "  --dig            or with a terrain to dig into");
    options_print_help();
}

static int32_t first_member(uint32_t set)
{
    int32_t member = 0;
    while (!set_has(set, (uint32_t)member))
        member++;
    return member;
}

/* False if there is nothing more to do. */
static bool read_flags(char **words, sandbox *box, const char **path)
{
    box->options = options_default();
    box->options.count = DEFAULT_BODIES;
    box->loaded = SCENE_MIXED;

    flag_reader reader = {.program = "graze-sandbox", .next = words};
    while (*reader.next) {
        if (flag_take_switch(&reader, "--help")) {
            print_help();
            return false;
        }
        if (flag_take_switch(&reader, "--platformer"))
            box->loaded = PLATFORMER;
        else if (flag_take_switch(&reader, "--horde"))
            box->loaded = HORDE;
        else if (flag_take_switch(&reader, "--dig"))
            box->loaded = DIG;
        else if (**reader.next != '-' && !*path)
            *path = *reader.next++;
        else
            options_take(&reader, &box->options);
    }
    if (box->loaded != SCENE_MIXED)
        return true;
    if (box->options.games)
        box->loaded = FIRST_GAME + first_member(box->options.games);
    else if (box->options.scenes)
        box->loaded = first_member(box->options.scenes);
    return true;
}

static SDL_Window *open_window(canvas *c)
{
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("Graze sandbox", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WINDOW_WIDTH,
                                  WINDOW_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (window)
        c->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!c->renderer)
        tool_fail("cannot open a window: %s", SDL_GetError());
    /* Without a display SDL falls back on this driver, and the sandbox would run unseen. */
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        tool_fail("cannot open a window: there is no display");
    return window;
}

/* Waits for the next frame, and counts those that are due: more than one if drawing is slow. */
static int32_t frames_due(double *next_frame)
{
    const double period = 1.0 / SCENE_FRAME_RATE;
    double early = *next_frame - tool_seconds();
    if (early > 0)
        SDL_Delay((Uint32)(1000 * early));
    int32_t due = 1 + (int32_t)(fmax(-early, 0) / period);
    *next_frame += due * period;
    return SDL_min(due, MOST_STEPS_A_PICTURE);
}

static void run(sandbox *box)
{
    double next_frame = tool_seconds();
    while (!box->wants_quit) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            sandbox_handle(box, &event);
        for (int32_t due = frames_due(&next_frame); due > 0 && !box->is_paused; due--)
            sandbox_step(box);
        if (box->needs_update)
            sandbox_update(box);

        canvas_begin(&box->canvas);
        sandbox_draw_world(box);
        sandbox_draw_axis(box);
        sandbox_draw_panels(box);
        canvas_end(&box->canvas);
    }
}

int main(int argc, char **argv)
{
    static sandbox box = {.layers = GRAZE_LAYER_SHAPES | GRAZE_LAYER_CONTACTS | GRAZE_LAYER_NORMALS};
    const char *path = NULL;
    if (argc < 1 || !read_flags(argv + 1, &box, &path))
        return EXIT_SUCCESS;

    box.canvas.size = (graze_vec2){WINDOW_WIDTH, WINDOW_HEIGHT};
    if (!path)
        sandbox_load(&box, box.loaded);
    else if (!sandbox_open_saved(&box, path))
        tool_fail("%s: %s", path, box.notice);
    SDL_Window *window = open_window(&box.canvas);
    run(&box);

    sandbox_unload(&box);
    SDL_DestroyRenderer(box.canvas.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
