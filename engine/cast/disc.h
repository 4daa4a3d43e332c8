/* The cast that games make most: a ray or a circle, at one convex piece. */
#ifndef GRAZE_DISC_H
#define GRAZE_DISC_H

#include "cast/entry.h"
#include "narrow/core.h"

typedef struct disc_path {
    graze_vec2 center, step;
    float radius;
    double length; /* of the step */
} disc_path;

/* False if the cast is too close to call. */
typedef bool disc_kernel(const disc_path *path, const piece_core *target, impact *out);
DECLARE_KERNEL(disc_kernel, graze_disc_impact);

static inline disc_path disc_path_of(graze_vec2 center, float radius, graze_vec2 step)
{
    return (disc_path){center, step, radius, vec_length(vec_of(step))};
}

#endif
