/* Nine workloads shaped like games: plain data that any engine can load. `terrain` comes in three forms.
 *
 * Units and frames are those of the scenes. These functions exit the program if they fail.
 */
#ifndef GRAZE_BENCH_GAMES_H
#define GRAZE_BENCH_GAMES_H

#include "game_level.h"
#include "scenes.h"

typedef enum game_id {
    GAME_DUNGEON,
    GAME_SHIPS,
    GAME_TERRAIN,
    GAME_TERRAIN_CHAIN,
    GAME_ROCKS,
    GAME_ASLEEP,
    GAME_BULLETS,
    GAME_SHOTS,
    GAME_RADAR,
    GAME_WALKERS,
    GAME_TERRAIN_TWO_SIDED,
    GAME_COUNT
} game_id;

/* What an engine is timed on, and the number by which its work is checked. */
typedef enum game_job {
    GAME_JOB_CONTACTS, /* take the poses and make full manifolds; the pairs of bodies that meet */
    GAME_JOB_SHOTS,    /* find what each moving body first ran into on its way; how many ran into something */
    GAME_JOB_RADAR,    /* list all that meets a circle about some of the bodies; the lists' total length */
    GAME_JOB_WALK,     /* move and slide each body; how many end on a floor */
    GAME_JOB_COUNT
} game_job;

enum { GAME_MAX_POINTS = 32, GAME_MAX_PIECES = 4 };
enum { RADAR_BODIES_A_QUERY = 5 };

#define SHOT_RADIUS 0.1f
#define RADAR_RADIUS 3.0f

/* A walker is an upright capsule. It gains this much downward speed in each frame, loses it on a floor, and turns
 * at a wall. */
#define WALKER_GRAVITY 0.012f
#define WALKER_RADIUS 0.35f
#define WALKER_HALF_LENGTH 0.4f

/* Into two pieces: by a line from a corner, or for a full tile also by an upright one. */
typedef enum tile_cut { TILES_WHOLE, TILES_IN_TRIANGLES, TILES_IN_BOXES } tile_cut;

typedef struct game {
    game_id id;
    game_job job;
    scene bodies;  /* their poses and motions, with no shapes */
    int32_t loose; /* these come first and are not static, though only bodies.moving of them move */
    int32_t aloof; /* these come first and ignore each other */
    int32_t pieces_a_body;
    graze_shape *pieces; /* body by body */
    graze_vec2 *points;  /* that the polygons among them borrow */
    game_tiles tiles;    /* static; all zero in a game without */
    hilly_ground ground; /* the same */
    tile_cut cut;        /* how Graze is given each kind of tile */
} game;

const char *game_name(game_id id);
/* One line on what the game holds. */
const char *game_summary(game_id id);
game_job game_job_of(game_id id);
/* Past this size the game does not fit Graze's limits. */
int32_t game_max_size(game_id id);
/* The frames that a measurement drops, before its SCENE_TIMED_FRAMES. */
int32_t game_warm_frames(game_id id);

game game_create(game_id id, int32_t size, uint64_t seed);
void game_destroy(game *g);
/* Moves on one frame. This is the game's own work, and is never timed. Walkers are left to the engine. */
void game_advance(game *g);

#endif
