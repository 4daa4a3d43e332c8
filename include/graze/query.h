/* Questions to a world. They see every change at once, never allocate, and their answers do not depend
 * on when the last update was.
 *
 * Between an update and the next change they write nothing, and may run on many threads at once.
 * Otherwise they need the world to themselves, as batches always do.
 *
 * Lists go to the caller's buffer, which may be NULL when `capacity` is 0. They are filtered first,
 * then put in order, then cut off; `count` is the full count. Calls that take a shape give the errors
 * of shape.h.
 */
#ifndef GRAZE_QUERY_H
#define GRAZE_QUERY_H

#include "cast.h"

/* All zero is the same as NULL. A tile whose kind has a category, or is a sensor, is judged by that. */
typedef struct graze_filter { /* NOLINT(*.Padding): new fields go at the end */
    uint64_t ignore;          /* leaves out bodies whose categories are all in it, unless it is 0 */
    graze_body skip;          /* leaves out this body */
    uint32_t group;           /* leaves out this group, unless it is 0 */
    bool hit_sensors;         /* sensors block casts and moves; the other queries always find them */
    uint64_t only;            /* leaves out bodies that have none of these categories, unless it is 0 */
    graze_body also_skip;     /* leaves out a second body */
    bool skip_one_way;        /* leaves out one-way pieces */
    bool skip_inside;         /* a cast passes through each body that it starts in, until it has come out of that */
} graze_filter;

typedef struct graze_ray {
    graze_vec2 origin, translation;
} graze_ray;

typedef struct graze_nearest {
    graze_body body;
    int32_t piece;    /* the nearest piece of a compound or tile map; else 0 */
    graze_vec2 point; /* the body's nearest point; the point asked about if the body holds it */
    float distance;   /* 0 exactly when the body holds the point, or meets the shape */
} graze_nearest;

/* A piece that a shape meets. */
typedef struct graze_overlap {
    graze_body body;
    int32_t piece;           /* in a compound; row * columns + column in a tile map; else 0 */
    uint16_t tile;           /* its id in a tile map; else 0 */
    uint32_t flags;          /* a sum of graze_contact_flag */
    graze_manifold manifold; /* from the piece to the shape; the deepest, if there are several */
} graze_overlap;

/* ---- Bodies that touch or overlap something, exactly, in order of index. ---- */

GRAZE_API graze_status graze_world_query_point(graze_world *world, graze_vec2 point, const graze_filter *filter,
                                               graze_body *out, int32_t capacity, int32_t *count);
/* ARGUMENT if min is above max. */
GRAZE_API graze_status graze_world_query_aabb(graze_world *world, graze_aabb box, const graze_filter *filter,
                                              graze_body *out, int32_t capacity, int32_t *count);
/* Like graze_world_query_aabb, but by the bodies' bounds and not their shapes: for culling. */
GRAZE_API graze_status graze_world_query_bounds(graze_world *world, graze_aabb box, const graze_filter *filter,
                                                graze_body *out, int32_t capacity, int32_t *count);
GRAZE_API graze_status graze_world_query_shape(graze_world *world, graze_shape shape, graze_transform at,
                                               const graze_filter *filter, graze_body *out, int32_t capacity,
                                               int32_t *count);
/* Each piece or tile of those bodies that the shape meets, once, in their order. */
GRAZE_API graze_status graze_world_query_pieces(graze_world *world, graze_shape shape, graze_transform at,
                                                const graze_filter *filter, graze_overlap *out, int32_t capacity,
                                                int32_t *count);

/* ---- The `capacity` nearest bodies within `max_distance` (which may be INFINITY), nearest first, then by
 *      index. Here `count` is how many were written. A capacity of 1 finds the nearest body. ---- */

GRAZE_API graze_status graze_world_query_nearest(graze_world *world, graze_vec2 point, float max_distance,
                                                 const graze_filter *filter, graze_nearest *out, int32_t capacity,
                                                 int32_t *count);
GRAZE_API graze_status graze_world_query_nearest_to_shape(graze_world *world, graze_shape shape, graze_transform at,
                                                          float max_distance, const graze_filter *filter,
                                                          graze_nearest *out, int32_t capacity, int32_t *count);

/* ---- Casts, by the rules in cast.h. At the same fraction a hit that started inside comes first, then the one
 *      that is nearer by its place, then the lower index. Where bodies join, the first hit has the normal of their
 *      common surface, and not that of a face which one buries in another. ---- */

/* The closest hit. */
GRAZE_API graze_status graze_world_cast_ray(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                            const graze_filter *filter, graze_hit *out);
/* The closest hit of each of `count` rays, on the calling thread, so it may run beside other queries. All or
 * nothing. */
GRAZE_API graze_status graze_world_cast_rays(graze_world *world, const graze_ray *rays, int32_t count,
                                             const graze_filter *filter, graze_hit *out, graze_fault *fault);
/* Whether it hits anything: for sight lines. */
GRAZE_API graze_status graze_world_cast_ray_any(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                                const graze_filter *filter, bool *out);
/* The first hit on each body, nearest first. */
GRAZE_API graze_status graze_world_cast_ray_all(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                                const graze_filter *filter, graze_hit *out, int32_t capacity,
                                                int32_t *count);
/* The closest hit. */
GRAZE_API graze_status graze_world_cast_shape(graze_world *world, graze_shape shape, graze_transform from,
                                              graze_vec2 translation, const graze_filter *filter, graze_hit *out);
/* Every hit, nearest first: one each time that the shape goes into a body from outside it, so one for each
 * separate wall of a map. A compound `shape` hits each body once. */
GRAZE_API graze_status graze_world_cast_shape_all(graze_world *world, graze_shape shape, graze_transform from,
                                                  graze_vec2 translation, const graze_filter *filter, graze_hit *out,
                                                  int32_t capacity, int32_t *count);
/* The closest hit of a shape that turns as it moves, as in graze_time_of_impact. */
GRAZE_API graze_status graze_world_cast_motion(graze_world *world, graze_shape shape, graze_motion motion,
                                               const graze_filter *filter, graze_hit *out);
/* Its first hit on each body, nearest first: for a swing that goes through them. */
GRAZE_API graze_status graze_world_cast_motion_all(graze_world *world, graze_shape shape, graze_motion motion,
                                                   const graze_filter *filter, graze_hit *out, int32_t capacity,
                                                   int32_t *count);

/* ---- Batches, on the world's threads, with the same answers as one by one. All or nothing: the fault names
 *      the item that was refused. ---- */

/* A shape where it is asked about, or where its cast starts. */
typedef struct graze_shape_query {
    graze_shape shape;
    graze_transform at;
    graze_vec2 translation; /* of a cast */
    graze_body skip;        /* leaves out this body, besides the filter's: the one that asks */
} graze_shape_query;

/* The closest hit of each ray. */
GRAZE_API graze_status graze_world_cast_ray_batch(graze_world *world, const graze_ray *rays, int32_t count,
                                                  const graze_filter *filter, graze_hit *out, graze_fault *fault);
/* The closest hit of each. */
GRAZE_API graze_status graze_world_cast_shape_batch(graze_world *world, const graze_shape_query *casts, int32_t count,
                                                    const graze_filter *filter, graze_hit *out, graze_fault *fault);
/* The bodies of query i go to out[i * capacity] and on, and their full count to counts[i]. */
GRAZE_API graze_status graze_world_query_shape_batch(graze_world *world, const graze_shape_query *queries,
                                                     int32_t count, const graze_filter *filter, graze_body *out,
                                                     int32_t capacity, int32_t *counts, graze_fault *fault);

#endif
