/* A world that the golden run plays, and what can be done with it. Each call notes its results on the tape. */
#ifndef GRAZE_GOLDEN_GAME_H
#define GRAZE_GOLDEN_GAME_H

#include "golden_tape.h"

enum { MAX_BODIES = 20000 };

typedef struct game {
    tape *t;
    graze_world *world;
    graze_body map;
    int32_t reach, count;
    graze_body bodies[MAX_BODIES];
    float x[MAX_BODIES], y[MAX_BODIES], radians[MAX_BODIES];
} game;

/* Every kind of query and cast, so many times, and then each batch. */
void golden_ask(game *g, int32_t questions);
/* Moves a character with random options. */
void golden_walk(game *g, graze_body walker);

/* Moves the first bodies as one batch of characters, and then separates the crowd. */
void golden_jostle(game *g);

#endif
