/* What a cast must and may hit, from the casts that need no world.
 *
 * Those know nothing of tile maps and one-way bodies, which are therefore taken piece by piece. Where the
 * headers leave it to rounding whether a one-way piece stops a cast, either answer passes.
 */
#ifndef GRAZE_MODEL_MODEL_CAST_H
#define GRAZE_MODEL_MODEL_CAST_H

#include "model.h"

typedef struct model_cast {
    graze_shape shape;
    graze_transform from;
    graze_vec2 translation;
    float turn;
    bool is_ray, skips_inside;
    bool is_one_sided;   /* the shape is a one-sided chain, which passes through what comes at its back */
    const model *around; /* the bodies that may bury a face */
    graze_aabb reach;    /* holds the whole path */
    float slack;
} model_cast;

model_cast model_ray(graze_vec2 origin, graze_vec2 translation);
model_cast model_shape_cast(graze_shape shape, graze_transform from, graze_vec2 translation);

/* ---- For a cast that does not turn. ---- */

/* The first hit on a body that is beyond doubt, or a miss. */
graze_hit model_sure_hit(const model_cast *cast, const model_body *body);
/* What is wrong with a hit on this body, taken by itself; NULL if nothing is. */
const char *model_judge_hit(const model_cast *cast, const model_body *body, graze_hit hit);
/* The same for one that is not the first on that body. */
const char *model_judge_later_hit(const model_cast *cast, const model_body *body, graze_hit hit);
/* The order of a list of hits. */
bool model_hit_precedes(const model_cast *ray, graze_hit a, graze_hit b);
/* Whether `hit`, which may be a miss, went past `sure`, the sure hit on `body`. */
bool model_went_past(const model_cast *cast, const model_body *body, graze_hit sure, graze_hit hit);

/* ---- model_motion.c: for any cast, by looking at poses along its way. ---- */

model_cast model_motion_cast(const form *f, graze_motion motion);
/* Whether the shape is at the body, or in it, at this fraction. */
bool model_meets_at(const model_cast *cast, const model_body *body, float fraction);
/* What is wrong with the first hit on a body, which may be a miss; NULL if nothing is. */
const char *model_judge_by_poses(const model_cast *cast, const model_body *body, graze_hit hit);
/* Whether the cast is clear of the body at one pose and deep in it at a later one up to `limit`, with none of these
 * hits on it between them. */
bool model_misses_entry(const model_cast *cast, const model_body *body, float limit, const graze_hit *hits,
                        int32_t count);

#endif
