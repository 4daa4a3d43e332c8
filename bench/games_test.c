/* Checks each game's number after a whole run, at the usual size. */
#include "game_world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 10000, SEED = 1, PLAYED_FRAMES = 3 };

/* Box2D finds the same, but where a note gives its number. */
static const int64_t expected[GAME_COUNT] = {
    [GAME_DUNGEON] = 3029,
    [GAME_SHIPS] = 1746,
    [GAME_TERRAIN] = 6829,           /* 6830 */
    [GAME_TERRAIN_CHAIN] = 6829,     /* 6830 */
    [GAME_TERRAIN_TWO_SIDED] = 6829, /* 6830 */
    [GAME_ROCKS] = 5842,
    [GAME_ASLEEP] = 6440,
    [GAME_BULLETS] = 363,
    [GAME_SHOTS] = 2696, /* 2676 */
    [GAME_RADAR] = 43186,
    [GAME_WALKERS] = 789, /* 831, with a controller of another kind */
};

/* Only the walkers' course depends on the engine, so the others skip to their last frames. */
static int64_t play(game_id id)
{
    game g = game_create(id, SIZE, SEED);
    game_world loaded = game_world_create(&g, NULL);
    for (int32_t left = game_warm_frames(id) + SCENE_TIMED_FRAMES; left > 0; left--) {
        game_advance(&g);
        if (left <= PLAYED_FRAMES || g.job == GAME_JOB_WALK)
            game_world_frame(&loaded);
    }
    int64_t check = game_world_check(&loaded);
    game_world_destroy(&loaded);
    game_destroy(&g);
    return check;
}

int main(void)
{
    int result = EXIT_SUCCESS;
    for (game_id id = 0; id < GAME_COUNT; id++) {
        int64_t found = play(id);
        bool is_right = found == expected[id];
        printf("%-5s %-17s %" PRId64 ", expected %" PRId64 "\n", is_right ? "ok" : "WRONG", game_name(id), found,
               expected[id]);
        if (!is_right)
            result = EXIT_FAILURE;
    }
    return result;
}
