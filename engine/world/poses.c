/* The transform stage: a game's poses are checked, stored and turned into world geometry, a block at a
 * time, while each block is in the cache. */
#include "world/world.h"

enum { POSE_BLOCK = 248, /* whole vectors, and a count that fits a byte */ POSE_GRAIN = 4096 };

typedef struct pose_verdict {
    bool valid;
    bool ascending; /* so no body comes twice */
    bool has_settled;
} pose_verdict;

typedef struct pose_job {
    graze_world *world;
    const graze_body *bodies;
    graze_poses poses; /* with its stride in bytes */
    int32_t count, task_count;
    pose_verdict verdicts[MAX_TASKS];
} pose_job;

static float pose_value(const pose_job *job, const float *column, int32_t i)
{
    float value;
    memcpy(&value, (const char *)column + (size_t)i * job->poses.stride, sizeof value);
    return value;
}

/* A block of a column as packed floats: the game's own if they are, else a copy. */
static const float *pose_block(const pose_job *job, const float *column, int32_t first, int32_t count,
                               float copy[POSE_BLOCK])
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
    float copy[2][POSE_BLOCK];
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
    const uint8_t *states = store->states;
    uint32_t differs = 0, alive = 1, any_state = 0, descents = 0,
             least = share.begin > 0 ? bodies[share.begin - 1].index + 1 : 0;
    for (int32_t i = share.begin; i < share.end; i++) {
        graze_body body = bodies[i];
        if (body.index >= slot_count)
            return (pose_verdict){false, false, true};
        differs |= generations[body.index] ^ body.generation, alive &= body.generation;
        any_state |= states[body.index], descents |= body.index - least, least = body.index + 1;
    }
    return (pose_verdict){!differs && alive, !(descents >> 31), any_state & STATE_SETTLED};
}

static void check_poses_task(void *context, int32_t task)
{
    pose_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    pose_verdict verdict = check_handles(&job->world->store, job->bodies, share);
    for (int32_t first = share.begin; first < share.end && verdict.valid;
         first += min_int(share.end - first, POSE_BLOCK))
        verdict.valid = block_looks_valid(job, first, min_int(share.end - first, POSE_BLOCK));
    job->verdicts[task] = verdict;
}

static void store_pose_block(const pose_job *job, int32_t first, int32_t count)
{
    shape_pose *poses = job->world->store.shapes.poses;
    const graze_body *bodies = job->bodies + first;
    float copy[4][POSE_BLOCK];
    const float *cosine = copy[2], *sine = copy[3];
    if (job->poses.radians)
        job->world->kernels.turn(pose_block(job, job->poses.radians, first, count, copy[0]), copy[2], copy[3], count);
    else if (job->poses.cosine)
        cosine = pose_block(job, job->poses.cosine, first, count, copy[2]),
        sine = pose_block(job, job->poses.sine, first, count, copy[3]);
    const float *x = pose_block(job, job->poses.x, first, count, copy[0]),
                *y = pose_block(job, job->poses.y, first, count, copy[1]);
    if (job->poses.radians || job->poses.cosine)
        for (int32_t i = 0; i < count; i++)
            poses[bodies[i].index] = (shape_pose){{x[i], y[i]}, {cosine[i], sine[i]}};
    else
        for (int32_t i = 0; i < count; i++)
            poses[bodies[i].index].position = (graze_vec2){x[i], y[i]};
}

static void place_pose_block(const pose_job *job, int32_t first, int32_t count)
{
    const body_store *store = &job->world->store;
    const uint8_t *states = store->states;
    const graze_body *bodies = job->bodies + first;
    uint32_t slots[FORM_COUNT][POSE_BLOCK + MAX_LANES];
    /* The counts of all forms share one register, since in memory each would wait for its last store. */
    uint64_t counts = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = bodies[i].index, form = states[slot] & STATE_FORM;
        slots[form][counts >> 8 * form & 255] = slot;
        counts += UINT64_C(1) << 8 * form;
    }
    for (int form = 0; form < FORM_COUNT; form++, counts >>= 8)
        if (counts & 255)
            graze_store_place(store, job->world->kernels.place, (shape_form)form, slots[form], (int32_t)(counts & 255));
}

static void apply_poses_task(void *context, int32_t task)
{
    const pose_job *job = context;
    index_range share = task_share(job->count, task, job->task_count);
    for (int32_t first = share.begin, count; first < share.end; first += count) {
        count = min_int(share.end - first, POSE_BLOCK);
        store_pose_block(job, first, count);
        place_pose_block(job, first, count);
    }
}

/* A game may hand over every pose each frame, so a settled body stays settled if its pose is the same. */
static void unsettle_moved_bodies(const pose_job *job)
{
    graze_world *world = job->world;
    for (int32_t i = 0; i < job->count; i++) {
        uint32_t slot = job->bodies[i].index;
        if (world->store.states[slot] & STATE_SETTLED) {
            shape_pose pose = pose_of(job, i);
            graze_world_move_body(
                world, slot, (graze_transform){pose.position, pose.rotation, world->store.shapes.sources[slot].scale});
        }
    }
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

static void note_moved_bodies(const pose_job *job)
{
    graze_world *world = job->world;
    world->index.stale |= job->count > world->index.active.count / 16;
    for (int32_t i = 0; i < job->count && !world->index.stale; i++)
        if (!(world->store.states[job->bodies[i].index] & STATE_SETTLED))
            graze_index_note_move(&world->index, &world->store, job->bodies[i].index);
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
    job.world = world, job.bodies = bodies, job.poses = *poses, job.count = count;
    job.poses.stride = poses->stride ? poses->stride : sizeof(float);
    job.task_count = jobs_split(&world->jobs, count, POSE_GRAIN);
    jobs_run(&world->jobs, check_poses_task, &job, job.task_count);

    pose_verdict all = {true, true, false};
    for (int32_t task = 0; task < job.task_count; task++) {
        pose_verdict one = job.verdicts[task];
        all =
            (pose_verdict){all.valid && one.valid, all.ascending && one.ascending, all.has_settled || one.has_settled};
    }
    for (int32_t i = 0; !all.valid && i < count; i++)
        GRAZE_TRY(blame(check_pose(&job, i), fault, i,
                        (graze_vec2){pose_value(&job, poses->x, i), pose_value(&job, poses->y, i)}));

    if (all.has_settled)
        unsettle_moved_bodies(&job);
    if (job.task_count > 1 && !all.ascending && has_repeated_body(&job))
        job.task_count = 1;
    jobs_run(&world->jobs, apply_poses_task, &job, job.task_count);
    note_moved_bodies(&job);
    return GRAZE_OK;
}
