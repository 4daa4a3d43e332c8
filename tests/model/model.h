/* What a world should hold: a plain array of bodies, known only through the functions that need no world. */
#ifndef GRAZE_MODEL_MODEL_H
#define GRAZE_MODEL_MODEL_H

#include "values.h"

enum { FORM_POINTS = 10, MAP_SIDE = 10 };
/* A map has the first so many kinds: convex ones within their tiles, then any without a radius, then a circle. */
enum { PLAIN_TILE_KINDS = 5, SHARP_TILE_KINDS = 10, TILE_KINDS = 11 };

/* A shape or a tile map, as a value that can be copied. */
typedef struct form {
    graze_shape shape; /* a polygon without points has those below; a tile map has the box around it */
    graze_vec2 points[FORM_POINTS];
    bool one_sided;        /* a chain of one-way segments */
    int32_t columns, rows; /* 0 unless it is a tile map */
    graze_vec2 tile_size;
    int32_t kind_count;
    uint16_t ids[MAP_SIDE * MAP_SIDE];
    uint8_t flips[MAP_SIDE * MAP_SIDE];
} form;

typedef struct model_body {
    graze_body handle; /* of the last body in this slot */
    bool alive;
    graze_body_def def; /* all but the shape */
    form form;
    graze_aabb bounds; /* holds every piece */
    float slack;       /* a few float steps of its coordinates */
    graze_transform swept_from;
    bool may_ride;          /* its last move with an up ended on a floor */
    bool has_slid;          /* so moving solids may push it */
    bool is_mover;          /* it has been given to a move */
    uint32_t hidden_tiles;  /* a bit for each id that the present question does not see */
    bool hides_one_way;     /* nor does it see one-way pieces */
    bool seen_by_update;    /* it was there at the last update */
    uint64_t departed_user; /* of the body that was in this slot at the last update, if that is gone */
} model_body;

typedef struct model_pair {
    graze_body a, b;
} model_pair;

/* A contact, and which parts of their tiles its pieces are. */
typedef struct model_contact {
    graze_contact contact;
    int32_t part_a, part_b;
} model_contact;

typedef struct model {
    model_body *bodies; /* by index */
    int32_t slot_count, live_count, room;
    model_pair *pairs; /* that met at the last update, in order */
    int32_t pair_count;
    model_contact *contacts; /* of that update */
    int32_t contact_count;
} model;

/* One convex piece of a body, under the body's transform. Its shape may point into it. */
typedef struct model_piece {
    int32_t index;
    int32_t part;   /* of a tile that has several */
    bool is_sensor; /* as a tile */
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

/* Of a convex shape, as they were given: `out` has room for GRAZE_MAX_POLYGON_VERTICES. Returns how many. */
int32_t shape_world_vertices(graze_shape shape, graze_transform at, graze_vec2 *out);

/* It may point into `f`. */
graze_shape form_shape(const form *f);
bool form_is_convex(const form *f);
/* What the engine must say to this form under this transform. */
graze_status form_status(const form *f, graze_transform at);
/* Makes a body of this form, whatever shape `def` has. */
graze_status form_create_body(graze_world *world, const form *f, graze_body_def def, graze_body *out);
/* Around all that a map could hold. */
graze_shape form_map_shape(const form *map);
/* Writes all but the index and the bounds, with a local facing. False if the tile has no such part. */
bool form_tile_piece(const form *map, int32_t index, int32_t part, model_piece *out);

/* A tile map has those of its kinds too. */
uint64_t model_categories(const model_body *body);
/* For `hidden_tiles`: what a question does not see. Its filter and the body that asks may each be NULL. */
uint32_t model_unseen_tiles(const model_body *body, const graze_filter *filter, bool finds_sensors,
                            const model_body *asker);
/* Hides those in every body, and one-way pieces if the filter skips them, until the next call. With NULL, true and NULL
 * it shows all. */
void model_hide_tiles(model *m, const graze_filter *filter, bool finds_sensors, const model_body *asker);

/* Whether its shape says all about it, so that the pair functions can take it whole. */
bool model_is_plain(const model_body *body);
/* False if there is no such piece. Of a tile with several parts, it gives the first. */
bool model_piece_at(const model_body *body, int32_t index, model_piece *out);
bool model_part_at(const model_body *body, int32_t index, int32_t part, model_piece *out);
/* Visits the pieces whose bounds meet `near`. Start with an index of -1. */
bool model_next_piece(const model_body *body, graze_aabb near, model_piece *cursor);
/* The strongest relation of a shape to any piece, or to any solid one. */
graze_relation model_relation(const model_body *body, graze_shape shape, graze_transform at, bool solid_only);
/* Whether two pieces that touch do so where the pieces around leave no small move that parts their bodies. */
typedef enum burial { NOT_BURIED, BURIED, MAY_BE_BURIED } burial;
burial model_burial(const model_body *a, const model_piece *of_a, const model_body *b, const model_piece *of_b);
/* From a shape to the nearest piece; infinite if there is none. */
float model_distance(const model_body *body, graze_shape shape, graze_transform at);

/* By category, mask and group alone. */
bool model_filters_agree(const model_body *a, const model_body *b);
/* Whether an update tests this pair. */
bool model_may_meet(const model_body *a, const model_body *b);
/* Whether a query finds this body, and whether it stops a cast. `filter` may be NULL. */
bool model_is_found(const model_body *body, const graze_filter *filter);
bool model_is_obstacle(const model_body *body, const graze_filter *filter);

#endif
