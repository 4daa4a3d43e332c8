/* Taking a game's poses in, many at a time. */
#ifndef GRAZE_POSES_H
#define GRAZE_POSES_H

#include "shapes/columns.h"

#include <graze/world.h>

enum { SLOT_BLOCK = 256 };

typedef struct handle_verdict {
    bool are_valid;
    bool ascend; /* so no body comes twice */
} handle_verdict;

/* Whether handles have the generations of their slots, and those are odd. */
typedef handle_verdict handle_kernel(const graze_body *bodies, int32_t count, const uint32_t *generations,
                                     int32_t slot_count);

typedef struct pose_columns {
    const graze_body *bodies;
    const float *x, *y;
    const float *cosine, *sine; /* NULL: rotations are kept */
} pose_columns;

/* Stores poses, and lists the slots in which any bit has changed. The list has MAX_LANES spare. Returns how many. */
typedef int32_t pose_kernel(shape_pose *poses, const pose_columns *from, int32_t count, uint32_t *moved);

/* Works out the world geometry of up to SLOT_BLOCK slots of any forms. The list has MAX_LANES spare. */
typedef void slots_kernel(const shape_columns *shapes, uint32_t *slots, int32_t count);

DECLARE_KERNEL(handle_kernel, graze_check_handles);
DECLARE_KERNEL(pose_kernel, graze_store_poses);
DECLARE_KERNEL(slots_kernel, graze_transform_slots);

typedef struct pose_kernels {
    handle_kernel *check;
    pose_kernel *store;
    slots_kernel *transform;
} pose_kernels;

#endif
