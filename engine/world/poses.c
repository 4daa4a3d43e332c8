/* The transform stage: a game's poses are checked, stored and turned into world geometry, a block at a
 * time, while each block is in the cache. */
#include "world/poses.h"

#include "world/pushes.h"

enum { POSE_GRAIN = 4096 };

typedef struct pose_job {
    graze_world *world;
    const graze_body *bodies;
    graze_poses poses; /* with its stride in bytes */
    int32_t count, task_count;
    bool ascends;
    handle_verdict verdicts[MAX_TASKS];
    int32_t moved_counts[MAX_TASKS];
} pose_job;

/* A block of a column as packed floats: the game's own if they are, else a copy. */
static const float *pose_block(const pose_job *job, const float *column, int32_t first, int32_t count,
                               float copy[SLOT_BLOCK])
{
    if (job->poses.stride == sizeof(float))
        return column + first;
    for (int32_t i = 0; i < count; i++)
        copy[i] = pose_value(&job->poses, column, first + i);
    return copy;
}

static graze_status check_pose(const pose_job *job, int32_t i)
{
    GRAZE_TRY(check_body(job->world, job->bodies[i]));
    GRAZE_TRY(check_point(pose_position(&job->poses, i)));
    return check_rotation(pose_rotation(&job->poses, i, job->world->store.shapes.poses[job->bodies[i].index].rotation));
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

static void check_poses_task(void *context, int32_t task)
{
    pose_job *job = context;
    const body_store *store = &job->world->store;
    index_range share = task_share(job->count, task, job->task_count);
    /* With the one before, to see whether they all ascend. */
    int32_t from = max_int(share.begin - 1, 0);
    handle_verdict verdict = job->world->kernels.poses.check(job->bodies + from, share.end - from, store->generations,
                                                             store_slot_count(store));
    for (int32_t first = share.begin, count; first < share.end && verdict.are_valid; first += count) {
        count = min_int(share.end - first, SLOT_BLOCK);
        verdict.are_valid = block_looks_valid(job, first, count);
    }
    job->verdicts[task] = verdict;
}

/* Lists the slots whose poses are new, and counts them. */
static int32_t store_pose_block(const pose_job *job, int32_t first, int32_t count, uint32_t *moved)
{
    const graze_poses *poses = &job->poses;
    float copy[4][SLOT_BLOCK];
    pose_columns block = {.bodies = job->bodies + first};
    if (poses->radians) {
        job->world->kernels.rotations(pose_block(job, poses->radians, first, count, copy[0]), copy[2], copy[3], count);
        block.cosine = copy[2];
        block.sine = copy[3];
    } else if (poses->cosine) {
        block.cosine = pose_block(job, poses->cosine, first, count, copy[2]);
        block.sine = pose_block(job, poses->sine, first, count, copy[3]);
    }
    block.x = pose_block(job, poses->x, first, count, copy[0]);
    block.y = pose_block(job, poses->y, first, count, copy[1]);
    return job->world->kernels.poses.store(job->world->store.shapes.poses, &block, count, moved);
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
        uint32_t moved[SLOT_BLOCK + MAX_LANES];
        int32_t moved_count = store_pose_block(job, first, count, moved);
        world->kernels.poses.transform(&world->store.shapes, moved, moved_count);
        if (job->task_count == 1) {
            graze_store_note_moves(&world->store, moved, moved_count, job->ascends);
            continue;
        }
        memcpy(index_slot_scratch(&world->index) + share.begin + all_moved, moved, (size_t)moved_count * sizeof *moved);
        all_moved += moved_count;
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
                               job->moved_counts[task], job->ascends);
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

    bool looks_valid = job.ascends = true;
    for (int32_t task = 0; task < job.task_count; task++) {
        looks_valid &= job.verdicts[task].are_valid;
        job.ascends &= job.verdicts[task].ascend;
    }
    for (int32_t i = 0; !looks_valid && i < count; i++)
        GRAZE_TRY(blame(check_pose(&job, i), fault, i, pose_position(&job.poses, i)));

    if (world->store.totals.characters > 0)
        graze_world_push_by_poses(world, bodies, count, &job.poses);
    if (job.task_count > 1 && !job.ascends && has_repeated_body(&job))
        job.task_count = 1;
    apply_poses(&job);
    return GRAZE_OK;
}
