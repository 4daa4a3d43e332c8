/* A swept box in float32, for slab tests in lanes. slab_kernel.h has those. */
#ifndef GRAZE_FLOAT_PATH_H
#define GRAZE_FLOAT_PATH_H

#include "math/query_bounds.h"
#include "math/slab.h"

typedef struct float_path {
    graze_vec2 leading, trailing; /* corners of the box at fraction `start`, grown by the margin */
    graze_vec2 step, inverse;
    int leftward, downward; /* 1 if it meets a box's max side first */
    float margin;
    double start;
} float_path;

/* A shorter step is taken to be this long, which PATH_LEAST_MARGIN covers. */
#define LEAST_STEP 1e-30f

/* Past this share of a cell, a margin would bring in so much that the path is better taken up again in double. */
#define WIDEST_PATH_MARGIN 0.125f

static inline float inverse_float_step(float step)
{
    return 1 / copysignf(max_float(fabsf(step), LEAST_STEP), step + 0.0f);
}

/* `travel` is how far it will be followed on either axis. */
GRAZE_INLINE float_path float_path_of(graze_aabb box, graze_vec2 step, float travel)
{
    float margin = (box_magnitude(box) + travel) * PATH_ERROR + (float)PATH_LEAST_MARGIN;
    const graze_vec2 corners[2] = {{box.max.x + margin, box.max.y + margin}, {box.min.x - margin, box.min.y - margin}};
    int left = step.x < 0, down = step.y < 0;
    return (float_path){{corners[left].x, corners[down].y},
                        {corners[1 - left].x, corners[1 - down].y},
                        step,
                        {inverse_float_step(step.x), inverse_float_step(step.y)},
                        left,
                        down,
                        margin,
                        0};
}

/* With a larger box or step, a corner could overflow or an inverse underflow, and an EMPTY_BOX would then be met. No
 * path in world space comes near it. */
#define LARGEST_FLOAT_PATH 1e30

static inline bool path_fits_floats(const box_path *path)
{
    double size = (path->high[0] - path->low[0]) + (path->high[1] - path->low[1]);
    return size + (fabs(path->step[0]) + fabs(path->step[1])) <= LARGEST_FLOAT_PATH;
}

/* A path that is taken up again where it reaches some bounds, so that float32 is exact enough however far away it
 * began. False if it misses them. */
static inline bool float_path_into(const box_path *whole, graze_aabb bounds, double limit, float_path *out)
{
    box_path path = *whole;
    interval part;
    if (!path_enter(&path, bounds, limit, &part))
        return false;
    double pace = max_double(fabs(path.step[0]), fabs(path.step[1]));
    *out = float_path_of(path_box(&path, part.from, part.from), (graze_vec2){(float)path.step[0], (float)path.step[1]},
                         (float)(pace * (part.to - part.from)));
    out->start = part.from;
    return true;
}

/* How far a search must still go, as a fraction from the path's start. */
static inline float float_path_limit(const float_path *path, double limit)
{
    return (float)(limit - path->start);
}

/* For wide_tagged. */
enum { FRACTION_TAGS = 64 };
#define LEAST_FRACTION 0x1p-120f

static inline uint32_t fraction_tag(float tagged)
{
    return float_bits(tagged) & (FRACTION_TAGS - 1);
}

static inline bool tagged_is_beyond(float tagged, float limit)
{
    return bits_float(float_bits(tagged) - fraction_tag(tagged)) > limit + LEAST_FRACTION;
}

#endif
