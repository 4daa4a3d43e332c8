/* What the comparison asks of Graze and of each peer. */
#ifndef GRAZE_BENCH_ENGINE_H
#define GRAZE_BENCH_ENGINE_H

#include "options.h"

enum { MAX_SETUPS = 4, UNCOUNTED = -1 };

/* One way to drive an engine through a scene. An engine is judged by its fastest. */
typedef struct setup {
    const char *name;
    void *(*load)(const scene *s, const scene_options *options);
    /* Takes the scene's poses and makes full manifolds. Returns the seconds that it is charged. */
    double (*run_frame)(void *state, const scene *s, int32_t *contacts);
    void (*unload)(void *state);
} setup;

/* Queries on a scene that stands still. Each answers `count` of them, and returns how much it found. */
typedef struct query_driver {
    void *(*load)(const scene *s, const scene_options *options);
    int64_t (*query_boxes)(void *state, const graze_aabb *boxes, int32_t count);
    int64_t (*cast_rays)(void *state, const graze_ray *rays, int32_t count);
    void (*unload)(void *state);
} query_driver;

/* One way to do a game's job. */
typedef struct game_setup {
    const char *name;
    void *(*load)(game *g, const scene_options *options);
    /* For a frame that has been advanced to. Returns the seconds that it is charged. */
    double (*run_frame)(void *state);
    /* The number that game_job describes, for the last frame. */
    int64_t (*check)(const void *state);
    void (*unload)(void *state);
} game_setup;

/* Rays through a game that stands still: its level and its bodies. */
typedef struct ray_driver {
    void *(*load)(game *g, const scene_options *options);
    int64_t (*cast_rays)(void *state, const graze_ray *rays, int32_t count);
    void (*unload)(void *state);
} ray_driver;

typedef struct engine {
    const char *(*version)(void);
    const setup *setups[MAX_SETUPS]; /* the unused ones are NULL */
    const query_driver *queries;     /* or NULL */
    const game_setup *game_setups[GAME_JOB_COUNT][MAX_SETUPS];
    const ray_driver *game_rays; /* or NULL */
    void (*start)(void);         /* called once, before anything is printed; or NULL */
} engine;

extern const engine graze_engine, box2d_engine, chipmunk_engine;

#endif
