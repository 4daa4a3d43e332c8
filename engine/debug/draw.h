/* What drawing through a callback and writing SVG share. */
#ifndef GRAZE_DEBUG_DRAW_H
#define GRAZE_DEBUG_DRAW_H

#include "base/check.h"
#include "math/vector.h"

#include <graze/draw.h>

static inline graze_status check_draw_def(const graze_draw_def *def)
{
    GRAZE_REQUIRE(def);
    GRAZE_TRY(check_direction(def->view.min));
    GRAZE_TRY(check_direction(def->view.max));
    GRAZE_TRY(check_length(def->normal_length));
    GRAZE_TRY(check_length(def->tolerance));
    GRAZE_REQUIRE(def->view.min.x <= def->view.max.x && def->view.min.y <= def->view.max.y);
    GRAZE_REQUIRE(def->layers < 2 * GRAZE_LAYER_CONTACTS);
    return GRAZE_OK;
}

/* The arc that a radius puts round one corner. */
typedef struct corner_arc {
    vec center;
    vec from, to; /* the unit normals of the edges before and after it */
} corner_arc;

/* Of a mark with 2 or more points. */
static inline corner_arc mark_corner(const graze_mark *mark, int32_t index)
{
    graze_vec2 before = mark->points[previous_vertex(index, mark->count)], corner = mark->points[index];
    graze_vec2 after = mark->points[next_vertex(index, mark->count)];
    return (corner_arc){vec_of(corner), vec_unit(vec_right(vec_between(before, corner))),
                        vec_unit(vec_right(vec_between(corner, after)))};
}

#endif
