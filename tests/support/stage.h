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
/* What rounding comes to, in the stage's own coordinates. */
double stage_rounding(const stage *s);

#endif
