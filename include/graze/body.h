/* Bodies: a shape with a transform and a filter, in a world. Queries see every change at once;
 * contacts follow at the next update. */
#ifndef GRAZE_BODY_H
#define GRAZE_BODY_H

#include "world.h"

/* Start from graze_default_body. */
typedef struct graze_body_def { /* NOLINT(*.Padding): new fields go at the end */
    graze_shape shape;          /* copied */
    graze_transform transform;
    uint64_t category, mask; /* a pair is tested when each one's category meets the other's mask */
    uint32_t group;          /* bodies of the same group never meet; 0: no group */
    uint64_t user_data;      /* the game's own; comes back in events */
    graze_vec2 one_way;      /* the local direction that a one-way platform faces; zero: solid */
    bool is_static;          /* rarely moves; two static bodies are never tested against each other */
    bool is_sensor;          /* gives contacts and events, but blocks no cast or move */
    bool is_fast;            /* swept from its pose at the last update: see graze_world_sweeps */
    bool is_disabled;        /* takes part in nothing */
    float margin;            /* pieces that are apart by at most the sum of two bodies' margins get a contact */
    float weight;            /* in graze_world_separate the lighter body gives way; 0: 1; INFINITY: immovable */
} graze_body_def;

/* What a body is now. The fields mean what they do in graze_body_def. */
typedef struct graze_body_info {
    graze_transform transform;
    uint64_t category, mask;
    uint32_t group;
    uint64_t user_data;
    graze_vec2 one_way;
    bool is_static, is_sensor, is_fast, is_disabled;
    float radius;         /* in world space, of a convex shape; else 0 */
    int32_t vertex_count; /* of a convex shape; 0 for a compound or a tile map */
    float margin, weight;
} graze_body_info;

/* Columns that point into the game's own data. Scale is kept. */
typedef struct graze_poses {
    const float *x, *y;
    const float *cosine, *sine; /* or `radians`, not both; with neither, rotations are kept */
    const float *radians;
    size_t stride; /* bytes from one body's value to the next; 0: packed floats */
} graze_poses;

/* A point with the identity transform, category 1 and a mask of all ones. */
GRAZE_API graze_body_def graze_default_body(void);

/* O(1) amortised. Gives the errors of shape.h. Allocates. */
GRAZE_API graze_status graze_body_create(graze_world *world, const graze_body_def *def, graze_body *out);
/* O(1). Its contacts end at the next update. */
GRAZE_API graze_status graze_body_destroy(graze_world *world, graze_body body);
/* Whether two handles are the same. */
GRAZE_API bool graze_same_body(graze_body a, graze_body b);
/* False for NULL too. */
GRAZE_API bool graze_body_exists(const graze_world *world, graze_body body);
/* Visits all bodies, by index. Start with a zero handle; false at the end. The current body may be
 * destroyed on the way. */
GRAZE_API bool graze_world_next_body(const graze_world *world, graze_body *cursor);

/* ---- Reading. ---- */

GRAZE_API graze_status graze_body_get_info(const graze_world *world, graze_body body, graze_body_info *out);
GRAZE_API graze_status graze_body_get_transform(const graze_world *world, graze_body body, graze_transform *out);
GRAZE_API graze_status graze_body_get_user_data(const graze_world *world, graze_body body, uint64_t *out);
/* Its local shape, for the calls that take one; ARGUMENT for a tile map. A convex shape comes as a polygon
 * that borrows `points`, which has room for GRAZE_MAX_POLYGON_VERTICES. A compound is borrowed from the body. */
GRAZE_API graze_status graze_body_get_shape(const graze_world *world, graze_body body, graze_vec2 *points,
                                            graze_shape *out);
/* In world space. A compound's may be loose, and a tile map's hold the whole map, empty tiles too. */
GRAZE_API graze_status graze_body_get_bounds(const graze_world *world, graze_body body, graze_aabb *out);
/* Writes up to `capacity` world vertices of a convex shape, turning from +x toward +y, and their full
 * count. A circle has its centre; a compound or a tile map has none. */
GRAZE_API graze_status graze_body_get_vertices(const graze_world *world, graze_body body, graze_vec2 *out,
                                               int32_t capacity, int32_t *count);

/* ---- Changing one body. ---- */

/* UNEVEN_SCALE if its shape has a radius. */
GRAZE_API graze_status graze_body_set_transform(graze_world *world, graze_body body, graze_transform t);
/* The same, but a fast body is not swept along the way, no character is pushed, and any ride on it or by it ends. */
GRAZE_API graze_status graze_body_teleport(graze_world *world, graze_body body, graze_transform t);
/* Copies `shape`. Gives the errors of shape.h. Allocates. */
GRAZE_API graze_status graze_body_set_shape(graze_world *world, graze_body body, graze_shape shape);
GRAZE_API graze_status graze_body_set_filter(graze_world *world, graze_body body, uint64_t category, uint64_t mask);
GRAZE_API graze_status graze_body_set_group(graze_world *world, graze_body body, uint32_t group);
GRAZE_API graze_status graze_body_set_user_data(graze_world *world, graze_body body, uint64_t user_data);
GRAZE_API graze_status graze_body_set_static(graze_world *world, graze_body body, bool is_static);
GRAZE_API graze_status graze_body_set_sensor(graze_world *world, graze_body body, bool is_sensor);
/* A fast body is swept only from where it was enabled. */
GRAZE_API graze_status graze_body_set_disabled(graze_world *world, graze_body body, bool is_disabled);
/* It is swept only from where it became fast. Allocates. */
GRAZE_API graze_status graze_body_set_fast(graze_world *world, graze_body body, bool is_fast);
GRAZE_API graze_status graze_body_set_one_way(graze_world *world, graze_body body, graze_vec2 facing);
GRAZE_API graze_status graze_body_set_margin(graze_world *world, graze_body body, float margin);
GRAZE_API graze_status graze_body_set_weight(graze_world *world, graze_body body, float weight);

/* ---- Changing many: all or nothing, and the fault names the element that was refused. ---- */

/* The fast way to move bodies, and fastest in order of index. A body listed twice takes its last pose. */
GRAZE_API graze_status graze_bodies_set_poses(graze_world *world, const graze_body *bodies, int32_t count,
                                              const graze_poses *poses, graze_fault *fault);

/* The operations of transform.h on each body's transform. A body listed twice is changed once. */
GRAZE_API graze_status graze_bodies_translate(graze_world *world, const graze_body *bodies, int32_t count,
                                              graze_vec2 offset, graze_fault *fault);
GRAZE_API graze_status graze_bodies_rotate(graze_world *world, const graze_body *bodies, int32_t count,
                                           graze_vec2 pivot, graze_rotation by, graze_fault *fault);
GRAZE_API graze_status graze_bodies_scale(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 pivot,
                                          float factor, graze_fault *fault);
GRAZE_API graze_status graze_bodies_stretch(graze_world *world, const graze_body *bodies, int32_t count,
                                            graze_vec2 pivot, graze_vec2 factors, graze_fault *fault);
GRAZE_API graze_status graze_bodies_reflect_point(graze_world *world, const graze_body *bodies, int32_t count,
                                                  graze_vec2 center, graze_fault *fault);
GRAZE_API graze_status graze_bodies_reflect_line(graze_world *world, const graze_body *bodies, int32_t count,
                                                 graze_vec2 point, graze_vec2 direction, graze_fault *fault);

#endif
