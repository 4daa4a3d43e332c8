/* Checks each scene's contacts against the count that Box2D and Chipmunk2D both find in it. */
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>

enum { BODIES = 10000, SEED = 1 };

static const struct {
    int32_t contacts, tolerance;
} expected[SCENE_COUNT] = {
    [SCENE_CIRCLES] = {5943, 0}, [SCENE_BOXES] = {6779, 0},    [SCENE_MIXED] = {6475, 0}, [SCENE_PILE] = {19034, 0},
    [SCENE_SIZES] = {3601, 0},   [SCENE_CLUSTERS] = {6142, 8}, /* so far out, world vertices round to 1/512, and the
                                                                  peers' do not */
    [SCENE_LEVEL] = {615, 0},    [SCENE_LATTICE] = {39402, 0},
};

int main(void)
{
    int result = EXIT_SUCCESS;
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        scene_world loaded = scene_world_create(scene_create(id, BODIES, SEED), NULL);
        for (int32_t frame = 0; frame < SCENE_WARM_FRAMES + SCENE_TIMED_FRAMES; frame++)
            scene_world_frame(&loaded);
        int32_t found = graze_world_contacts(loaded.world).count;
        scene_world_destroy(&loaded);

        bool is_right = abs(found - expected[id].contacts) <= expected[id].tolerance;
        printf("%-5s %-8s %d contacts, expected %d\n", is_right ? "ok" : "WRONG", scene_name(id), found,
               expected[id].contacts);
        if (!is_right)
            result = EXIT_FAILURE;
    }
    return result;
}
