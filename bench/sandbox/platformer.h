/* A small playable level: a yard with crates, a tunnel and a crusher, and then hills with a lift, a rock and coins. */
#ifndef GRAZE_SANDBOX_PLATFORMER_H
#define GRAZE_SANDBOX_PLATFORMER_H

#include <graze/graze.h>

typedef struct platformer_controls {
    float run; /* -1 to 1 */
    bool jump;
    bool down; /* crouches, and drops through a one-way ledge */
} platformer_controls;

enum { PLATFORMER_CRATES = 2 };

typedef struct platformer {
    graze_world *world;
    graze_body player, lift, crusher;
    struct platformer_crate {
        graze_body body;
        float fall;
    } crates[PLATFORMER_CRATES];
    graze_vec2 start, velocity;
    graze_move_result last_move;
    bool is_crouching;
    int32_t frame, coins_taken, coin_count, crushes;
} platformer;

/* The caller destroys its world. */
platformer platformer_create(graze_world_def def, uint64_t seed);
/* The game's part of a frame, which comes before the update. */
void platformer_step(platformer *game, platformer_controls controls);
/* After each update. */
void platformer_take_coins(platformer *game);

#endif
