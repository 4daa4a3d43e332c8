/* Runs the engines in turn, so that a busy machine slows them all alike. */
#ifndef GRAZE_BENCH_RACE_H
#define GRAZE_BENCH_RACE_H

#include "engine.h"

typedef enum engine_id { ENGINE_GRAZE, ENGINE_BOX2D, ENGINE_CHIPMUNK, ENGINE_COUNT } engine_id;
typedef enum query_kind { QUERY_BOXES, QUERY_SHORT_RAYS, QUERY_LONG_RAYS, QUERY_KIND_COUNT } query_kind;

enum { MAX_ROUNDS = 99, QUERIES_A_RUN = 10000 };

typedef struct race {
    const engine *engines[ENGINE_COUNT]; /* NULL for one that sits it out */
    scene_options options;
    int32_t rounds;
} race;

typedef struct score {
    double seconds;    /* a frame or a query; 0 if the engine did not run */
    int64_t found;     /* contacts or a game's check in the last frame, or the results of all the queries */
    const char *setup; /* the fastest; NULL for queries */
} score;

typedef struct heat {
    const char *name;  /* of the scene or the game */
    const char *query; /* NULL for frames */
    score scores[ENGINE_COUNT];
} heat;

heat race_frames(const race *r, scene_id id);
heat race_game(const race *r, game_id id);
heat race_queries(const race *r, scene_id id, query_kind kind);
/* Short or long rays, in a game that has tiles or ground. */
heat race_game_rays(const race *r, game_id id, query_kind kind);

#endif
