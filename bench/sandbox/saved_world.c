/* Opening a world that a game has saved. */
#include "sandbox.h"
#include "tool.h"

#include <stdio.h>

bool sandbox_open_saved(sandbox *box, const char *path)
{
    size_t size = 0;
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    void *bytes = file ? SDL_LoadFile_RW(file, &size, true) : NULL;
    if (!bytes) {
        snprintf(box->notice, sizeof box->notice, "%s", SDL_GetError());
        return false;
    }
    const graze_world_def def = options_world(&box->options);
    graze_world *world;
    MUST(graze_world_create(&def, &world));
    graze_status status = graze_world_load(world, bytes, size);
    SDL_free(bytes);
    if (status != GRAZE_OK) {
        snprintf(box->notice, sizeof box->notice, "%s", graze_status_text(status));
        graze_world_destroy(world);
        return false;
    }

    sandbox_unload(box);
    box->world = box->saved = world;
    box->loaded = SAVED_WORLD;
    sandbox_frame_everything(box);
    /* An update would replace the contacts and sweeps that the game had. */
    box->is_paused = true;
    box->needs_update = false;
    snprintf(box->notice, sizeof box->notice, "These are the contacts that were saved. S updates them.");
    return true;
}
