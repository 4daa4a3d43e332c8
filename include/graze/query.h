/* Questions to a world. They see every change at once, never allocate, and their answers do not depend
 * on when the last update was.
 *
 * Between an update and the next change they write nothing, and may run on many threads at once.
 * Otherwise they need the world to themselves.
 *
 * Lists go to the caller's buffer, which may be NULL when `capacity` is 0. They are filtered first,
 * then put in order, then cut off; `count` is the full count.
 */
#ifndef GRAZE_QUERY_H
#define GRAZE_QUERY_H

#include "cast.h"

/* All zero is the same as NULL. */
typedef struct graze_filter {
    uint64_t ignore;  /* leaves out bodies whose categories are all in it, unless it is 0 */
    graze_body skip;  /* leaves out this body */
    uint32_t group;   /* leaves out this group, unless it is 0 */
    bool hit_sensors; /* sensors block casts and moves; the other queries always find them */
} graze_filter;

typedef struct graze_ray {
    graze_vec2 origin, translation;
} graze_ray;

typedef struct graze_nearest {
    graze_body body;
    int32_t piece;    /* the nearest piece of a compound or tile map; else 0 */
    graze_vec2 point; /* the body's nearest point; the point asked about if the body holds it */
    float distance;   /* 0 exactly when the body holds the point */
} graze_nearest;

/* ---- Bodies that touch or overlap something, exactly, in order of index. ---- */

GRAZE_API graze_status graze_world_query_point(graze_world *world, graze_vec2 point, const graze_filter *filter,
                                               graze_body *out, int32_t capacity, int32_t *count);
/* ARGUMENT if min is above max. */
GRAZE_API graze_status graze_world_query_aabb(graze_world *world, graze_aabb box, const graze_filter *filter,
                                              graze_body *out, int32_t capacity, int32_t *count);
/* Like graze_world_query_aabb, but by the bodies' bounds and not their shapes: for culling. */
GRAZE_API graze_status graze_world_query_bounds(graze_world *world, graze_aabb box, const graze_filter *filter,
                                                graze_body *out, int32_t capacity, int32_t *count);
/* Gives the errors of shape.h. */
GRAZE_API graze_status graze_world_query_shape(graze_world *world, graze_shape shape, graze_transform at,
                                               const graze_filter *filter, graze_body *out, int32_t capacity,
                                               int32_t *count);

/* The `capacity` nearest bodies within `max_distance` (which may be INFINITY), nearest first, then by
 * index. Here `count` is how many were written. A capacity of 1 finds the nearest body. */
GRAZE_API graze_status graze_world_query_nearest(graze_world *world, graze_vec2 point, float max_distance,
                                                 const graze_filter *filter, graze_nearest *out, int32_t capacity,
                                                 int32_t *count);

/* ---- Casts, by the rules in cast.h. At the same fraction a hit that started inside comes first, then the one
 *      that is nearer by its place, then the lower index. ---- */

/* The closest hit. */
GRAZE_API graze_status graze_world_cast_ray(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                            const graze_filter *filter, graze_hit *out);
/* Whether it hits anything: for sight lines. */
GRAZE_API graze_status graze_world_cast_ray_any(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                                const graze_filter *filter, bool *out);
/* The first hit on each body, nearest first. */
GRAZE_API graze_status graze_world_cast_ray_all(graze_world *world, graze_vec2 origin, graze_vec2 translation,
                                                const graze_filter *filter, graze_hit *out, int32_t capacity,
                                                int32_t *count);
/* The closest hit of each of `count` rays, on the calling thread. All or nothing. */
GRAZE_API graze_status graze_world_cast_rays(graze_world *world, const graze_ray *rays, int32_t count,
                                             const graze_filter *filter, graze_hit *out, graze_fault *fault);
/* The closest hit. Gives the errors of shape.h. */
GRAZE_API graze_status graze_world_cast_shape(graze_world *world, graze_shape shape, graze_transform from,
                                              graze_vec2 translation, const graze_filter *filter, graze_hit *out);

#endif
