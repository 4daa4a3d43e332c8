/* Debug drawing: a world as points, lines and convex polygons for any renderer, or as SVG.
 *
 * Enabled bodies are drawn as they are now; contacts, and the colours that they give, are those of the
 * last update. Drawing allocates nothing, and changes no later result. A callback may call only those
 * functions of the world that take it as const.
 */
#ifndef GRAZE_DRAW_H
#define GRAZE_DRAW_H

#include "world.h"

/* They are drawn in this order, back to front. */
typedef enum graze_layer {
    GRAZE_LAYER_CELLS = 1,    /* the occupied cells of the world's grids */
    GRAZE_LAYER_SHAPES = 2,   /* each body, a convex piece at a time */
    GRAZE_LAYER_BOUNDS = 4,   /* each body's AABB */
    GRAZE_LAYER_NORMALS = 8,  /* a line from each contact's deepest point, along its normal */
    GRAZE_LAYER_CONTACTS = 16 /* each contact's points */
} graze_layer;

/* Start from graze_default_draw. */
typedef struct graze_draw_def {
    graze_aabb view;     /* of any finite size; a mark whose bounds miss it is left out, and none is clipped */
    uint32_t layers;     /* a sum of graze_layer */
    float normal_length; /* in world units */
    float tolerance;     /* round shapes become polygons this close to them, but with at most 64 sides
                            to a circle; 0: they keep their radius */
} graze_draw_def;

/* One thing to draw. It and its points last only for the length of the callback. */
typedef struct graze_mark {
    graze_layer layer;
    const graze_vec2 *points; /* in world space, turning from +x toward +y */
    int32_t count;            /* 1 is a dot, 2 a line, and more a convex polygon */
    float radius;             /* what it is grown by; always 0 with a tolerance */
    uint32_t color;           /* a suggestion, as 0xRRGGBB, that shows on black and on white */
    graze_relation relation;  /* of a contact; of a convex body's shape, the strongest among its contacts */
    graze_body body;          /* whose shape or bounds it is; a contact's `a`; zero for a cell */
    graze_vec2 facing;        /* unit, in world space, for the shape of a one-way piece; else zero */
} graze_mark;

typedef void graze_painter(void *user, const graze_mark *mark);
/* `text` has no terminating zero. */
typedef void graze_writer(void *user, const char *text, size_t length);

/* The colour of a moving body with this relation, as 0xRRGGBB: blue, yellow or red. Until they meet
 * something, static bodies are grey and sensors green. Sensor tiles always are. */
GRAZE_API uint32_t graze_relation_color(graze_relation relation);

/* Shapes, contacts and normals within `view`. Lengths suit that view at about 1,000 pixels across. */
GRAZE_API graze_draw_def graze_default_draw(graze_aabb view);

/* Calls `paint` for each mark. It looks at every body and contact, in view or not.
 * ARGUMENT for a view with min above max, a negative length or an unknown layer. */
GRAZE_API graze_status graze_world_draw(graze_world *world, const graze_draw_def *def, graze_painter *paint,
                                        void *user);

/* Passes a whole SVG document of the view to `write`, a part at a time, 1,000 pixels along its longer
 * side. Curves stay curves, whatever the tolerance. The text is the same in every locale.
 * ARGUMENT as above, and for a view without area. */
GRAZE_API graze_status graze_world_write_svg(graze_world *world, const graze_draw_def *def, bool y_is_up,
                                             graze_writer *write, void *user);

#endif
