/* A random cave for a platformer, which can be put on a stage in several forms. Lengths are in tiles. */
#ifndef GRAZE_COURSE_H
#define GRAZE_COURSE_H

#include "support/stage.h"

enum { COURSE_COLUMNS = 40, COURSE_ROWS = 14, COURSE_LEDGES = 5 };

/* The height at each side of each column. Neighbours need not agree: then there is a cliff. */
typedef struct course_profile {
    float left[COURSE_COLUMNS], right[COURSE_COLUMNS];
} course_profile;

typedef struct course {
    course_profile ground, roof; /* they meet in the first and the last column */
    struct course_ledge {
        int32_t column, columns, row; /* one-way, at the top of that row */
    } ledges[COURSE_LEDGES];
} course;

typedef enum course_form { AS_TILES, AS_OUTLINES, AS_BODIES, AS_CHAINS, COURSE_FORMS } course_form;

course course_generate(rng *random);
void course_build(const course *c, course_form form, stage *s);

/* Where a hero is in the open. */
graze_vec2 course_start(const course *c, rng *random);
/* Whether a point is between the ground and the roof. */
bool course_holds(const course *c, graze_vec2 point);
/* Whether the ground between two x has a cliff or is steeper than 45 degrees, or the roof comes below `top` there. */
bool course_has_wall(const course *c, float from, float to, float top);

#endif
