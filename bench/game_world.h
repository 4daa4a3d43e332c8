/* A game in a Graze world, through the public interface. These functions exit the program if they fail. */
#ifndef GRAZE_BENCH_GAME_WORLD_H
#define GRAZE_BENCH_GAME_WORLD_H

#include "games.h"

typedef struct game_world {
    game *game; /* borrowed */
    graze_world *world;
    graze_body *bodies; /* in the game's order; its level is made after them */
    graze_move *moves;  /* with several threads, the walkers move as one batch; else NULL */
    graze_move_result *results;
    int64_t tally; /* of the last radar queries, or the last walk */
} game_world;

/* `def` may be NULL. */
game_world game_world_create(game *g, const graze_world_def *def);
void game_world_destroy(game_world *loaded);

/* Sends the poses; or moves and slides the walkers, and writes where they end into the game. */
void game_world_move(game_world *loaded);
/* The radar's queries, one call each. */
void game_world_scan(game_world *loaded);

/* Does the game's job for a frame that has been advanced to. Returns the seconds that the job took. */
double game_world_frame(game_world *loaded);
/* The number that game_job describes, for the last frame. */
int64_t game_world_check(const game_world *loaded);

#endif
