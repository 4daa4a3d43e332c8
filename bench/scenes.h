/* The eight benchmark scenes: plain data that any engine can load, and a world loaded from one.
 *
 * A body is about one unit across and a frame is 1/60 s. Bodies pass through each other, so every
 * engine sees the same poses. These functions exit the program if they fail.
 */
#ifndef GRAZE_BENCH_SCENES_H
#define GRAZE_BENCH_SCENES_H

#include <graze/graze.h>

typedef enum scene_id {
    SCENE_CIRCLES,
    SCENE_BOXES,
    SCENE_MIXED,
    SCENE_PILE,
    SCENE_SIZES,
    SCENE_CLUSTERS,
    SCENE_LEVEL,
    SCENE_LATTICE,
    SCENE_COUNT
} scene_id;

enum {
    SCENE_MAX_POINTS = 8,
    SCENE_FRAME_RATE = 60,
    SCENE_WARM_FRAMES = 10, /* a measurement drops these, */
    SCENE_TIMED_FRAMES = 31 /* and is the median of these */
};

/* In the order in which a random number picks them. */
typedef enum scene_form { SCENE_FORM_CIRCLE, SCENE_FORM_BOX, SCENE_FORM_POLYGON } scene_form;

typedef struct scene_shape {
    graze_shape_kind kind; /* circle, box or polygon */
    float radius;
    int32_t count;
    graze_vec2 points[SCENE_MAX_POINTS]; /* from +x toward +y; a box's half extents are points[2] */
} scene_shape;

typedef struct scene_motion {
    graze_vec2 home, velocity; /* the velocity and spin are per frame */
    float angle, spin;
} scene_motion;

typedef struct scene {
    int32_t count;
    int32_t moving; /* these come first; the others are static */
    float range;    /* a body turns back this far from its home */
    scene_shape *shapes;
    scene_motion *motions;
    float *x, *y, *cosine, *sine;
} scene;

const char *scene_name(scene_id id);
/* One line on what the scene holds. */
const char *scene_summary(scene_id id);

scene scene_create(scene_id id, int32_t count, uint64_t seed);
void scene_destroy(scene *s);
/* Moves on one frame. This is the game's own work, and is never timed. */
void scene_advance(scene *s);

/* The next number in [low, high] of a seeded sequence. */
float scene_random(uint64_t *state, float low, float high);
/* A body as it stands now. Its shape borrows from the scene. */
graze_body_def scene_body(const scene *s, int32_t index);
graze_transform scene_transform(const scene *s, int32_t index);
/* Hands the world the poses of the moving bodies. */
void scene_send_poses(const scene *s, graze_world *world, const graze_body *bodies);

/* ---- What the games are built from too. ---- */

/* Bodies at the origin, with no shapes. */
scene scene_allocate(int32_t count, int32_t moving);
/* Brings the cosine and sine of the first `count` bodies into line with their angles. */
void scene_refresh_rotations(scene *s, int32_t count);
/* A point of the square from -reach to reach. */
graze_vec2 scene_random_within(uint64_t *random, float reach);
scene_shape scene_random_shape(uint64_t *random, scene_form form, float size);
/* Corners at uneven steps round an ellipse, so that they are always convex. */
void scene_random_corners(uint64_t *random, graze_vec2 reach, int32_t count, graze_vec2 *out);
float scene_shape_area(const scene_shape *shape);
/* A polygon borrows the shape's points. */
graze_shape scene_shape_borrow(const scene_shape *shape);

/* ---- A scene in a world. ---- */

typedef struct scene_world {
    scene scene;
    graze_world *world;
    graze_body *bodies; /* in the scene's order */
} scene_world;

/* Takes over the scene. `def` may be NULL. */
scene_world scene_world_create(scene s, const graze_world_def *def);
void scene_world_destroy(scene_world *loaded);
void scene_world_send_poses(scene_world *loaded);
/* Advances the scene, then sends the poses and updates. Returns the seconds that those two took. */
double scene_world_frame(scene_world *loaded);

#endif
