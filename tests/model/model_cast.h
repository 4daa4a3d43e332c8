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
    bool is_ray;
    graze_aabb reach; /* holds the whole path */
    float slack;
} model_cast;

model_cast model_ray(graze_vec2 origin, graze_vec2 translation);
model_cast model_shape_cast(graze_shape shape, graze_transform from, graze_vec2 translation);

/* The first hit on a body that is beyond doubt, or a miss. */
graze_hit model_sure_hit(const model_cast *cast, const model_body *body);
/* What is wrong with a hit on this body, taken by itself; NULL if nothing is. */
const char *model_judge_hit(const model_cast *cast, const model_body *body, graze_hit hit);
/* The order of a list of hits. */
bool model_hit_precedes(const model_cast *ray, graze_hit a, graze_hit b);
/* Whether `hit`, which may be a miss, went past `sure`, the sure hit on `body`. */
bool model_went_past(const model_cast *cast, const model_body *body, graze_hit sure, graze_hit hit);

#endif
