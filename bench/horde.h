/* A horde in the cave of `dungeon`, which the game presses toward a goal and graze_world_separate keeps apart. These
 * functions exit the program if they fail. */
#ifndef GRAZE_BENCH_HORDE_H
#define GRAZE_BENCH_HORDE_H

#include "games.h"

#define HORDE_RADIUS 0.3f
#define HORDE_SPEED 0.06f

typedef enum horde_form { HORDE_CIRCLES, HORDE_BOXES, HORDE_CAPSULES, HORDE_MIXED } horde_form;

typedef struct horde_def {
    int32_t count;
    int32_t dungeon_size; /* whose cave it is in */
    horde_form form;
    uint64_t seed;
} horde_def;

typedef struct horde {
    graze_world *world;
    graze_body *bodies, cave;
    float *x, *y;
    int32_t count, side; /* the cave is so many tiles a side, with a wall all round it */
} horde;

/* The bodies start anywhere in the open, and may overlap. `world_def` may be NULL. */
horde horde_create(horde_def def, const graze_world_def *world_def);
void horde_destroy(horde *h);

/* Works out where each body is after a step straight toward the goal, whatever is in the way. */
void horde_aim(horde *h, graze_vec2 goal);
/* Puts them there. */
void horde_send_poses(const horde *h);

#endif
