/* Reading the poses of a batch one at a time. Their stride is in bytes, and not 0. */
#ifndef GRAZE_WORLD_POSES_H
#define GRAZE_WORLD_POSES_H

#include "world/world.h"

static inline float pose_value(const graze_poses *poses, const float *column, int32_t i)
{
    float value;
    memcpy(&value, (const char *)column + (size_t)i * poses->stride, sizeof value);
    return value;
}

static inline graze_vec2 pose_position(const graze_poses *poses, int32_t i)
{
    return (graze_vec2){pose_value(poses, poses->x, i), pose_value(poses, poses->y, i)};
}

/* `own` is the body's, which it keeps if the batch has none. */
static inline graze_rotation pose_rotation(const graze_poses *poses, int32_t i, graze_rotation own)
{
    if (poses->cosine)
        return (graze_rotation){pose_value(poses, poses->cosine, i), pose_value(poses, poses->sine, i)};
    return poses->radians ? graze_radians(pose_value(poses, poses->radians, i)) : own;
}

#endif
