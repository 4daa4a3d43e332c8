/* Many casts or queries in one call. All are checked before any is answered. */
#include "world/question.h"

enum { QUESTION_GRAIN = 32, RAY_CHECK_GRAIN = 8192 };

typedef struct question_batch question_batch;

struct question_batch {
    question question;
    filtered_view asked;   /* it borrows that */
    const graze_ray *rays; /* or else the shapes */
    const graze_shape_query *shapes;
    int32_t count, task_count;
    void (*answer)(const question_batch *batch, int32_t index);
    graze_hit *hits;
    graze_body *bodies;
    int32_t capacity, *counts;
    int32_t refused[MAX_TASKS]; /* each task's first, or NO_INDEX */
};

static graze_status read_shape_query(const question_batch *batch, int32_t index, local_shape *local)
{
    const graze_shape_query *query = &batch->shapes[index];
    GRAZE_TRY(graze_local_from_shape(&query->shape, &query->at, local));
    return batch->hits ? check_point(query->translation) : GRAZE_OK;
}

static graze_status check_question(const question_batch *batch, int32_t index)
{
    local_shape local;
    return batch->rays ? check_ray(batch->rays[index].origin, batch->rays[index].translation)
                       : read_shape_query(batch, index, &local);
}

static void check_questions_task(void *context, int32_t task)
{
    question_batch *batch = context;
    index_range share = task_share(batch->count, task, batch->task_count);
    while (share.begin < share.end && check_question(batch, share.begin) == GRAZE_OK)
        share.begin++;
    batch->refused[task] = share.begin < share.end ? share.begin : NO_INDEX;
}

static void answer_questions_task(void *context, int32_t task)
{
    const question_batch *batch = context;
    index_range share = task_share(batch->count, task, batch->task_count);
    for (int32_t i = share.begin; i < share.end; i++)
        batch->answer(batch, i);
}

static graze_status run_questions(question_batch *batch, const job_system *jobs, graze_fault *fault)
{
    batch->task_count = jobs_split(jobs, batch->count, batch->rays ? RAY_CHECK_GRAIN : QUESTION_GRAIN);
    jobs_run(jobs, check_questions_task, batch, batch->task_count);
    for (int32_t task = 0; task < batch->task_count; task++) {
        int32_t i = batch->refused[task];
        if (i != NO_INDEX)
            return blame(check_question(batch, i), fault, i,
                         batch->rays ? batch->rays[i].origin : batch->shapes[i].at.position);
    }
    batch->task_count = jobs_split(jobs, batch->count, QUESTION_GRAIN);
    jobs_run(jobs, answer_questions_task, batch, batch->task_count);
    return GRAZE_OK;
}

static void answer_ray(const question_batch *batch, int32_t index)
{
    graze_first_ray_hit(batch->asked, batch->rays[index].origin, batch->rays[index].translation, &batch->hits[index]);
}

static body_filter filter_of_query(const question_batch *batch, int32_t index)
{
    body_filter filter = *batch->asked.filter;
    filter.asker = store_slot_of(batch->question.view.store, batch->shapes[index].skip);
    return filter;
}

static void answer_shape_cast(const question_batch *batch, int32_t index)
{
    const graze_shape_query *query = &batch->shapes[index];
    const body_filter filter = filter_of_query(batch, index);
    local_shape local;
    read_shape_query(batch, index, &local);
    body_cast cast;
    graze_start_cast(&cast, (filtered_view){&batch->question.view, &filter}, &local,
                     &(graze_motion){query->at, query->translation, 0});
    graze_find_first_hit(&cast, &batch->hits[index]);
}

static void answer_shape_query(const question_batch *batch, int32_t index)
{
    const graze_shape_query *query = &batch->shapes[index];
    const body_filter filter = filter_of_query(batch, index);
    placed_storage storage;
    placed_shape region;
    graze_placed_from_shape(&query->shape, &query->at, &storage, &region);
    graze_body *out = batch->capacity > 0 ? batch->bodies + (size_t)index * (size_t)batch->capacity : NULL;
    batch->counts[index] =
        graze_bodies_in_shape((filtered_view){&batch->question.view, &filter}, &region, out, batch->capacity);
}

static graze_status check_batch(const graze_world *world, const void *in, const void *out, int32_t count,
                                graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world);
    GRAZE_TRY(check_buffer(in, count));
    return check_buffer(out, count);
}

static graze_status cast_rays_on(graze_world *world, const job_system *jobs, const graze_ray *rays, int32_t count,
                                 const graze_filter *filter, graze_hit *out, graze_fault *fault)
{
    question_batch batch = {.rays = rays, .count = count, .answer = answer_ray, .hits = out};
    batch.asked = start_casting(&batch.question, world, filter);
    return run_questions(&batch, jobs, fault);
}

graze_status graze_world_cast_rays(graze_world *world, const graze_ray *rays, int32_t count, const graze_filter *filter,
                                   graze_hit *out, graze_fault *fault)
{
    GRAZE_TRY(check_batch(world, rays, out, count, fault));
    return cast_rays_on(world, ON_THIS_THREAD, rays, count, filter, out, fault);
}

graze_status graze_world_cast_ray_batch(graze_world *world, const graze_ray *rays, int32_t count,
                                        const graze_filter *filter, graze_hit *out, graze_fault *fault)
{
    GRAZE_TRY(check_batch(world, rays, out, count, fault));
    return cast_rays_on(world, &world->jobs, rays, count, filter, out, fault);
}

graze_status graze_world_cast_shape_batch(graze_world *world, const graze_shape_query *casts, int32_t count,
                                          const graze_filter *filter, graze_hit *out, graze_fault *fault)
{
    GRAZE_TRY(check_batch(world, casts, out, count, fault));
    question_batch batch = {.shapes = casts, .count = count, .answer = answer_shape_cast, .hits = out};
    batch.asked = start_casting(&batch.question, world, filter);
    return run_questions(&batch, &world->jobs, fault);
}

graze_status graze_world_query_shape_batch(graze_world *world, const graze_shape_query *queries, int32_t count,
                                           const graze_filter *filter, graze_body *out, int32_t capacity,
                                           int32_t *counts, graze_fault *fault)
{
    GRAZE_TRY(check_batch(world, queries, counts, count, fault));
    GRAZE_TRY(check_buffer(out, count > 0 ? capacity : min_int(capacity, 0)));
    question_batch batch = {.shapes = queries,
                            .count = count,
                            .answer = answer_shape_query,
                            .bodies = out,
                            .capacity = capacity,
                            .counts = counts};
    batch.asked = start_query(&batch.question, world, filter);
    return run_questions(&batch, &world->jobs, fault);
}
