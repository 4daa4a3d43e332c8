/* A small world to move a character in. */
#ifndef GRAZE_STAGE_H
#define GRAZE_STAGE_H

#include "support/testing.h"

typedef struct stage {
    graze_world *world;
    graze_transform frame; /* where the stage's own coordinates lie */
    graze_move_def def;
    graze_body hero;
} stage;

enum { STAGE_FRAMES = 4, TURNED_STAGE_FRAMES = 6, HERO_SHAPES = 3 };

/* A platformer with y up in its own coordinates. The frames are metres, pixels with y down, tenths that no
 * float holds, and metres far from the origin. Two more are turned, one of them by 45 degrees. */
stage stage_open(int frame);
void stage_close(stage *s);
/* Destroys all its bodies. */
void stage_clear(stage *s);

/* A box, a circle and a capsule, each 1 high and standing on its position. */
graze_shape hero_shape(int kind);
void stage_add_hero(stage *s, graze_shape shape, float x, float y);

graze_body stage_add(stage *s, graze_shape shape, float x, float y, float radians);
graze_body stage_add_box(stage *s, float x0, float y0, float x1, float y1);
/* The ground under the line from (x0, y0) to (x1, y1). */
graze_body stage_add_ramp(stage *s, float x0, float y0, float x1, float y1);

graze_body stage_add_outline(stage *s, const graze_vec2 *points, int32_t count);
graze_body stage_add_chain(stage *s, const graze_vec2 *points, int32_t count, uint32_t flags);
/* Its tiles are 1 by 1, from the stage's origin on. */
graze_body stage_add_tiles(stage *s, graze_tiles_def tiles);
/* Makes a body face up, and returns it. */
graze_body stage_one_way(stage *s, graze_body body);

/* From the stage's own coordinates to the world's, and back. */
graze_vec2 stage_vector(const stage *s, float x, float y);
graze_vec2 stage_own_vector(const stage *s, graze_vec2 world);
graze_move_def stage_def(const stage *s);
graze_move_result stage_own_result(const stage *s, graze_move_result result);
graze_vec2 stage_position(const stage *s, graze_body body);

/* Moves any body, which may get stuck. Its position and path are in the stage's own coordinates. */
graze_move_result stage_try(stage *s, graze_body body, float x, float y);
/* That it overlaps no solid body. */
void stage_assert_free(stage *s, graze_body body);
/* Moves the hero, and asserts that it overlaps no solid body afterwards. The position that it returns is in
 * the stage's own coordinates. */
graze_move_result stage_move(stage *s, float x, float y);
/* The same move in each of several frames; returns the last. */
graze_move_result stage_push(stage *s, float x, float y, int frames);
/* Asserts that it covers the full distance, on a floor, in every frame. */
graze_move_result stage_walk(stage *s, float speed, int frames, double near);
void stage_shift(stage *s, graze_body body, float x, float y);
/* What rounding comes to, in the stage's own coordinates. */
double stage_rounding(const stage *s);

/* Defines a test whose body runs on a fresh stage `s` for each frame and each `hero` shape. */
#define STAGE_TEST(name) STAGE_TEST_IN(name, STAGE_FRAMES)
#define TURNED_STAGE_TEST(name) STAGE_TEST_IN(name, TURNED_STAGE_FRAMES)
#define STAGE_TEST_IN(name, frames)                                                                                    \
    static void name##_once(stage *s, graze_shape hero, double near);                                                  \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        for (int i = 0; i < (frames)*HERO_SHAPES; i++) {                                                               \
            stage s = stage_open(i / HERO_SHAPES);                                                                     \
            name##_once(&s, hero_shape(i % HERO_SHAPES), 64 * stage_rounding(&s));                                     \
            stage_close(&s);                                                                                           \
        }                                                                                                              \
    }                                                                                                                  \
    static void name##_once(stage *s, graze_shape hero, double near)

#endif
