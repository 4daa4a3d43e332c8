/* What a world should hold: a plain array of bodies, known only through the functions that need no world. */
#ifndef GRAZE_MODEL_MODEL_H
#define GRAZE_MODEL_MODEL_H

#include "values.h"

enum { FORM_POINTS = 10, MAP_SIDE = 10, TILE_KINDS = 5 };

/* A shape or a tile map, as a value that can be copied. */
typedef struct form {
    graze_shape shape; /* a polygon without points has those below; a tile map has the box around it */
    graze_vec2 points[FORM_POINTS];
    bool one_sided;        /* a chain of one-way segments */
    int32_t columns, rows; /* 0 unless it is a tile map */
    graze_vec2 tile_size;
    uint16_t ids[MAP_SIDE * MAP_SIDE];
} form;

typedef struct model_body {
    graze_body handle; /* of the last body in this slot */
    bool alive;
    graze_body_def def; /* all but the shape */
    form form;
    graze_aabb bounds; /* holds every piece */
    float slack;       /* a few float steps of its coordinates */
    graze_transform swept_from;
    bool sweep_is_open;     /* the headers do not say where this sweep starts */
    bool may_ride;          /* it has moved with an up */
    bool seen_by_update;    /* it was there at the last update */
    uint64_t departed_user; /* of the body that was in this slot at the last update, if that is gone */
} model_body;

typedef struct model_pair {
    graze_body a, b;
} model_pair;

typedef struct model {
    model_body *bodies; /* by index */
    int32_t slot_count, live_count, room;
    model_pair *pairs; /* that met at the last update, in order */
    int32_t pair_count;
} model;

/* One convex piece of a body, under the body's transform. Its shape may point into it. */
typedef struct model_piece {
    int32_t index;
    graze_shape shape;
    graze_vec2 points[4];
    graze_aabb bounds;
    bool one_way;
    graze_vec2 facing; /* unit, in world space; zero for a segment of a one-sided chain */
} model_piece;

/* Like realloc, but it ends the program when memory runs out. */
void *model_resize(void *block, int32_t count, size_t item_size);

void model_copy(model *to, const model *from);
void model_release(model *m);
/* The index is that of a free slot, or of the next new one. */
model_body *model_add(model *m, graze_body handle, const graze_body_def *def, const form *shape);
void model_remove(model *m, model_body *body);
/* NULL unless the handle is a live body. */
model_body *model_find(const model *m, graze_body handle);
/* Also to be called when the form has changed. */
void model_place(model_body *body, graze_transform at);
void model_restart_sweep(model_body *body);

/* It may point into `f`. */
graze_shape form_shape(const form *f);
bool form_is_convex(const form *f);
/* What the engine must say to this form under this transform. */
graze_status form_status(const form *f, graze_transform at);
/* The table of every tile map. */
void model_tile_kinds(graze_tile_kind kinds[TILE_KINDS]);

/* Whether its shape says all about it, so that the pair functions can take it whole. */
bool model_is_plain(const model_body *body);
/* False if there is no such piece. */
bool model_piece_at(const model_body *body, int32_t index, model_piece *out);
/* Visits the pieces whose bounds meet `near`. Start with an index of -1. */
bool model_next_piece(const model_body *body, graze_aabb near, model_piece *cursor);
/* The strongest relation of a shape to any piece, or to any solid one. */
graze_relation model_relation(const model_body *body, graze_shape shape, graze_transform at, bool solid_only);
/* From a point to the nearest piece; infinite for an empty tile map. */
float model_distance(const model_body *body, graze_vec2 point);

/* By category, mask and group alone. */
bool model_filters_agree(const model_body *a, const model_body *b);
/* Whether an update tests this pair. */
bool model_may_meet(const model_body *a, const model_body *b);
/* Whether a query finds this body, and whether it stops a cast. `filter` may be NULL. */
bool model_is_found(const model_body *body, const graze_filter *filter);
bool model_is_obstacle(const model_body *body, const graze_filter *filter);

#endif
