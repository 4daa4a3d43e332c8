/* A small playable level: tiles, a concave rock, a lift, coins, and a character that moves and slides. */
#ifndef GRAZE_SANDBOX_PLATFORMER_H
#define GRAZE_SANDBOX_PLATFORMER_H

#include <graze/graze.h>

typedef struct platformer_controls {
    float run; /* -1 to 1 */
    bool jump, drop;
} platformer_controls;

typedef struct platformer {
    graze_world *world;
    graze_body player, lift;
    graze_vec2 start, velocity;
    graze_move_result last_move;
    int32_t frame, coins_taken, coin_count;
} platformer;

/* The caller destroys its world. */
platformer platformer_create(graze_world_def def, uint64_t seed);
/* The game's part of a frame, which comes before the update. */
void platformer_step(platformer *game, platformer_controls controls);
/* After each update. */
void platformer_take_coins(platformer *game);

#endif
