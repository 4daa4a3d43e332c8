/* A game with its own copy of stb_ds, whose symbols must not clash with Graze's. */
#include <graze/graze.h>

#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>

#include <stdio.h>

int main(void)
{
    graze_world *world;
    if (graze_world_create(NULL, &world) != GRAZE_OK)
        return 1;

    graze_body *row = NULL;
    graze_body_def def = graze_default_body();
    def.shape = graze_box(0.5f, 0.5f);
    for (int i = 0; i < 100; i++) {
        graze_body body;
        def.transform = graze_pose((float)i, 0, 0);
        if (graze_body_create(world, &def, &body) == GRAZE_OK)
            arrput(row, body);
    }

    bool passed = graze_world_update(world) == GRAZE_OK && graze_world_contacts(world).count == 99 &&
                  arrlen(row) == 100 && graze_world_backend(world) != GRAZE_BACKEND_SCALAR;
    puts(graze_version());
    arrfree(row);
    graze_world_destroy(world);
    return !passed;
}
