/* A small world to move a character in. */
#ifndef GRAZE_STAGE_H
#define GRAZE_STAGE_H

#include "support/testing.h"

typedef struct stage {
    graze_world *world;
    graze_transform frame; /* where the stage's own coordinates lie: a position and a scale */
    graze_move_def def;
    graze_body hero;
} stage;

enum { STAGE_FRAMES = 4, HERO_SHAPES = 3 };

/* A platformer with y up in its own coordinates. The frames are metres, pixels with y down, tenths that no
 * float holds, and metres far from the origin. */
stage stage_open(int frame);
void stage_close(stage *s);

/* A box, a circle and a capsule, each 1 high and standing on its position. */
graze_shape hero_shape(int kind);
void stage_add_hero(stage *s, graze_shape shape, float x, float y);

graze_body stage_add(stage *s, graze_shape shape, float x, float y, float radians);
graze_body stage_add_box(stage *s, float x0, float y0, float x1, float y1);
/* The ground under the line from (x0, y0) to (x1, y1). */
graze_body stage_add_ramp(stage *s, float x0, float y0, float x1, float y1);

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
#define STAGE_TEST(name)                                                                                               \
    static void name##_once(stage *s, graze_shape hero, double near);                                                  \
    TEST(name)                                                                                                         \
    {                                                                                                                  \
        for (int i = 0; i < STAGE_FRAMES * HERO_SHAPES; i++) {                                                         \
            stage s = stage_open(i / HERO_SHAPES);                                                                     \
            name##_once(&s, hero_shape(i % HERO_SHAPES), 64 * stage_rounding(&s));                                     \
            stage_close(&s);                                                                                           \
        }                                                                                                              \
    }                                                                                                                  \
    static void name##_once(stage *s, graze_shape hero, double near)

#endif
