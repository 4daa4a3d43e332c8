/* The cast that games make most: a ray or a circle, at one convex piece. */
#ifndef GRAZE_DISC_H
#define GRAZE_DISC_H

#include "cast/entry.h"
#include "narrow/core.h"

#include <graze/cast.h>

typedef struct disc_path {
    graze_vec2 center, step;
    float radius;
    double length; /* of the step */
} disc_path;

/* False if the cast is too close to call. */
typedef bool disc_kernel(const disc_path *path, const piece_core *target, impact *out);

enum { DISC_BATCH = 64 };

/* One of many, of a circle about its own origin. */
typedef struct disc_cast {
    const disc_path *path;
    piece_core target; /* with a count of 0, the cast is left out */
    graze_hit hit;     /* if it is found; but for its body and its piece */
} disc_cast;

/* A bit for each cast. */
typedef struct disc_verdicts {
    uint64_t found, uncertain;
} disc_verdicts;

/* The hits of up to DISC_BATCH casts. One that needs more than its impact to be described is uncertain. */
typedef disc_verdicts discs_kernel(disc_cast *casts, int32_t count);

DECLARE_KERNEL(disc_kernel, graze_disc_impact);
DECLARE_KERNEL(discs_kernel, graze_disc_hits);

static inline disc_path disc_path_of(graze_vec2 center, float radius, graze_vec2 step)
{
    return (disc_path){center, step, radius, vec_length(vec_of(step))};
}

/* The hit of a disc that starts in a core that is a shape of its own. */
void graze_describe_disc_inside(const disc_path *path, const piece_core *target, graze_hit *hit);

/* The same, once it is known which edge's line the centre is furthest outside of. */
GRAZE_INLINE void describe_disc_at_edge(const disc_path *path, const piece_core *target, int32_t first, graze_hit *hit)
{
    int32_t second = next_vertex(first, target->count);
    graze_vec2 from = {target->x[first], target->y[first]}, to = {target->x[second], target->y[second]};
    vec edge = vec_between(from, to), arm = vec_between(from, path->center);
    double along = vec_dot(arm, edge);
    /* In line with the edge, a sharp corner can still be the nearest. */
    bool is_outside = vec_cross(arm, edge) >= -fabs(along) * EXACT_ERROR;
    vec outward = vec_right(edge);
    if (target->count == 1 || (is_outside && (along < 0 || along > vec_dot(edge, edge))))
        outward = arm = along < 0 ? arm : vec_between(to, path->center);
    vec normal = vec_unit(outward);
    double depth = path->radius > 0 ? target->radius - vec_dot(arm, normal) : 0;
    hit->found = hit->started_inside = true;
    hit->point = vec_round(vec_along(vec_of(path->center), normal, depth));
    hit->normal = vec_round(normal);
    hit->fraction = 0;
}

/* Below this sine between the path and the surface, backing off along the path goes far for a rounding. */
#define GRAZING_SINE 0.25
/* Of a centre's place along a normal: 8 roundings in double. */
#define CENTER_ERROR 0x1p-50

/* The fraction at which a circle about its own origin is clear of one convex piece, if the normal alone can tell. */
GRAZE_INLINE bool back_disc_off(const disc_path *path, vec center, const impact *when, float *fraction)
{
    vec rounded = vec_of(point_after(path->center, path->step, *fraction)), step = vec_of(path->step);
    vec normal = when->normal;
    double gap = vec_dot(vec_sub(rounded, center), normal), closing = -vec_dot(step, normal);
    double travel = (fabs(normal.x * step.x) + fabs(normal.y * step.y)) * when->fraction;
    double place = fabs(normal.x * center.x) + fabs(normal.y * center.y);
    double error = when->error + place * CENTER_ERROR + FLT_MIN;
    double rounding = (2 * travel + place) * BACK_OFF_ERROR + error;
    const float choices[2] = {*fraction, (float)(when->fraction - min_double(rounding / closing, when->fraction))};
    *fraction = choices[gap < 0];
    return (fabs(gap) > error) & ((gap > 0) | (closing > GRAZING_SINE * path->length));
}

/* The hit of a ray, or with `backs_off` of such a circle, where nothing but the impact matters. Else false. */
GRAZE_INLINE bool describe_disc_impact(const disc_path *path, const impact *when, bool backs_off, graze_hit *hit)
{
    if (when->may_be_corner | (when->error == 0))
        return false;
    vec center = vec_along(vec_of(path->center), vec_of(path->step), when->fraction);
    hit->found = true;
    hit->started_inside = false;
    hit->point = vec_round(vec_along(center, when->normal, -path->radius));
    hit->normal = vec_round(when->normal);
    hit->fraction = (float)when->fraction;
    return !backs_off || back_disc_off(path, center, when, &hit->fraction);
}

#endif
