/* The transform stage: a game's poses are checked, stored and turned into world geometry, a block at a
 * time, while each block is in the cache. */
#include "world/world.h"

enum { POSE_GRAIN = 4096 };

typedef struct pose_verdict {
    bool valid;
    bool ascending; /* so no body comes twice */
} pose_verdict;

typedef struct pose_job {
    graze_world *world;
    const graze_body *bodies;
    graze_poses poses; /* with its stride in bytes */
    int32_t count, task_count;
    pose_verdict verdicts[MAX_TASKS];
    int32_t moved_counts[MAX_TASKS];
} pose_job;

static float pose_value(const pose_job *job, const float *column, int32_t i)
{
    float value;
    memcpy(&value, (const char *)column + (size_t)i * job->poses.stride, sizeof value);
    return value;
}

/* A block of a column as packed floats: the game's own if they are, else a copy. */
static const float *pose_block(const pose_job *job, const float *column, int32_t first, int32_t count,
                               float copy[SLOT_BLOCK])
{
    if (job->poses.stride == sizeof(float))
        return column + first;
    for (int32_t i = 0; i < count; i++)
        copy[i] = pose_value(job, column, first + i);
    return copy;
}

static shape_pose pose_of(const pose_job *job, int32_t i)
{
    const graze_poses *poses = &job->poses;
    graze_vec2 position = {pose_value(job, poses->x, i), pose_value(job, poses->y, i)};
    if (poses->cosine)
        return (shape_pose){position, {pose_value(job, poses->cosine, i), pose_value(job, poses->sine, i)}};
    return (shape_pose){position, poses->radians ? graze_radians(pose_value(job, poses->radians, i))
                                                 : job->world->store.shapes.poses[job->bodies[i].index].rotation};
}

static graze_status check_pose(const pose_job *job, int32_t i)
{
    GRAZE_TRY(check_body(job->world, job->bodies[i]));
    shape_pose pose = pose_of(job, i);
    GRAZE_TRY(check_point(pose.position));
    return check_rotation(pose.rotation);
}

/* False is only a suspicion: a huge angle is valid. */
static bool block_looks_valid(const pose_job *job, int32_t first, int32_t count)
{
    const kernel_set *kernels = &job->world->kernels;
    const graze_poses *poses = &job->poses;
    float copy[2][SLOT_BLOCK];
    if (!kernels->in_range(pose_block(job, poses->x, first, count, copy[0]), count) ||
        !kernels->in_range(pose_block(job, poses->y, first, count, copy[0]), count))
        return false;
    if (poses->cosine)
        return kernels->all_unit(pose_block(job, poses->cosine, first, count, copy[0]),
                                 pose_block(job, poses->sine, first, count, copy[1]), count);
    return !poses->radians || kernels->in_range(pose_block(job, poses->radians, first, count, copy[0]), count);
}

static pose_verdict check_handles(const body_store *store, const graze_body *bodies, index_range share)
{
    const uint32_t *generations = store->generations, slot_count = (uint32_t)store_slot_count(store);
    uint32_t differs = 0, alive = 1, descents = 0, least = share.begin > 0 ? bodies[share.begin - 1].index + 1 : 0;
    for (int32_t i = share.begin; i < share.end; i++) {
        graze_body body = bodies[i];
        if (body.index >= slot_count)
            return (pose_verdict){false, false};
        differs |= generations[body.index] ^ body.generation;
        alive &= body.generation;
        descents |= body.index - least;
        least = body.index + 1;
    }
    return (pose_verdict){!differs && alive, !(descents >> 31)};
}

static void check_poses_task(void *context, int32_t task)
{
    pose_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    pose_verdict verdict = check_handles(&job->world->store, job->bodies, share);
    for (int32_t first = share.begin; first < share.end && verdict.valid;
         first += min_int(share.end - first, SLOT_BLOCK))
        verdict.valid = block_looks_valid(job, first, min_int(share.end - first, SLOT_BLOCK));
    job->verdicts[task] = verdict;
}

/* Returns whether any of its bits has changed. */
GRAZE_INLINE bool replace_floats(void *old, float a, float b)
{
    uint64_t before, after = (uint64_t)float_bits(b) << 32 | float_bits(a);
    memcpy(&before, old, sizeof before);
    memcpy(old, &after, sizeof after);
    return before != after;
}

/* Lists the slots whose poses are new, and counts them. */
static int32_t store_pose_block(const pose_job *job, int32_t first, int32_t count, uint32_t *moved)
{
    shape_pose *poses = job->world->store.shapes.poses;
    const graze_body *bodies = job->bodies + first;
    float copy[4][SLOT_BLOCK];
    const float *cosine = NULL, *sine = NULL;
    if (job->poses.radians) {
        job->world->kernels.rotations(pose_block(job, job->poses.radians, first, count, copy[0]), copy[2], copy[3],
                                      count);
        cosine = copy[2];
        sine = copy[3];
    } else if (job->poses.cosine) {
        cosine = pose_block(job, job->poses.cosine, first, count, copy[2]);
        sine = pose_block(job, job->poses.sine, first, count, copy[3]);
    }
    const float *x = pose_block(job, job->poses.x, first, count, copy[0]),
                *y = pose_block(job, job->poses.y, first, count, copy[1]);
    int32_t moved_count = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = moved[moved_count] = bodies[i].index;
        bool has_turned = cosine && replace_floats(&poses[slot].rotation, cosine[i], sine[i]);
        moved_count += has_turned | replace_floats(&poses[slot].position, x[i], y[i]);
    }
    return moved_count;
}

/* Tasks that run side by side leave the slots that they have moved in the scratch, each at its own share. */
static void apply_poses_task(void *context, int32_t task)
{
    pose_job *job = context;
    graze_world *world = job->world;
    index_range share = task_share(job->count, task, job->task_count);
    int32_t all_moved = 0;
    for (int32_t first = share.begin, count; first < share.end; first += count) {
        count = min_int(share.end - first, SLOT_BLOCK);
        uint32_t own[SLOT_BLOCK],
            *moved = job->task_count > 1 ? index_slot_scratch(&world->index) + share.begin + all_moved : own;
        int32_t moved_count = store_pose_block(job, first, count, moved);
        graze_store_transform(&world->store, world->kernels.transform_shapes, moved, moved_count);
        if (job->task_count > 1)
            all_moved += moved_count;
        else
            graze_store_note_moves(&world->store, moved, moved_count);
    }
    job->moved_counts[task] = all_moved;
}

static void apply_poses(pose_job *job)
{
    graze_world *world = job->world;
    jobs_run(&world->jobs, apply_poses_task, job, job->task_count);
    for (int32_t task = 0; task < job->task_count; task++)
        graze_store_note_moves(&world->store,
                               index_slot_scratch(&world->index) + task_share(job->count, task, job->task_count).begin,
                               job->moved_counts[task]);
}

/* Two threads must not write one body. */
static bool has_repeated_body(const pose_job *job)
{
    uint32_t *last_place = index_slot_scratch(&job->world->index);
    for (int32_t i = 0; i < job->count; i++)
        last_place[job->bodies[i].index] = (uint32_t)i;
    for (int32_t i = 0; i < job->count; i++)
        if (last_place[job->bodies[i].index] != (uint32_t)i)
            return true;
    return false;
}

graze_status graze_bodies_set_poses(graze_world *world, const graze_body *bodies, int32_t count,
                                    const graze_poses *poses, graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world && poses);
    GRAZE_TRY(check_buffer(bodies, count));
    if (count == 0)
        return GRAZE_OK;
    GRAZE_REQUIRE(poses->x && poses->y && !poses->cosine == !poses->sine && !(poses->cosine && poses->radians));
    pose_job job;
    job.world = world;
    job.bodies = bodies;
    job.poses = *poses;
    job.poses.stride = poses->stride ? poses->stride : sizeof(float);
    job.count = count;
    job.task_count = jobs_split(&world->jobs, count, POSE_GRAIN);
    jobs_run(&world->jobs, check_poses_task, &job, job.task_count);

    pose_verdict all = {true, true};
    for (int32_t task = 0; task < job.task_count; task++)
        all = (pose_verdict){all.valid && job.verdicts[task].valid, all.ascending && job.verdicts[task].ascending};
    for (int32_t i = 0; !all.valid && i < count; i++)
        GRAZE_TRY(blame(check_pose(&job, i), fault, i,
                        (graze_vec2){pose_value(&job, poses->x, i), pose_value(&job, poses->y, i)}));

    if (job.task_count > 1 && !all.ascending && has_repeated_body(&job))
        job.task_count = 1;
    apply_poses(&job);
    return GRAZE_OK;
}
