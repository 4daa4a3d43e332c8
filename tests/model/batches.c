/* The calls that change many bodies at once, and are all or nothing. */
#include "driver.h"
#include "operation_kind.h"

#include <stdlib.h>

typedef struct batch {
    int32_t count;
    graze_body *bodies;
    graze_transform *results; /* what each element asks for */
} batch;

/* Every moving body in order, or a few of any kind, some of them twice. */
static batch pick_batch(trial *t, bool all)
{
    int32_t room = all ? t->model.slot_count : t->model.live_count > 0 ? generator_below(&t->changes, 20) : 0;
    batch b = {0, model_resize(NULL, room, sizeof *b.bodies), model_resize(NULL, room, sizeof *b.results)};
    for (int32_t i = 0; i < room; i++) {
        const model_body *body = all ? &t->model.bodies[i] : pick_body(t, &t->changes);
        if (!body->alive || (all && body->def.is_static))
            continue;
        b.bodies[b.count] = body->handle;
        b.results[b.count++] = body->def.transform;
    }
    return b;
}

static void settle_batch(trial *t, batch b, graze_status status, graze_fault fault)
{
    graze_status due = GRAZE_OK;
    int32_t culprit = -1;
    while (due == GRAZE_OK && ++culprit < b.count)
        due = form_status(&t->model.bodies[b.bodies[culprit].index].form, b.results[culprit]);
    expect_status(t, status, due, "a batch");
    if (due != GRAZE_OK)
        EXPECT(t, fault.index == culprit, "a batch blamed element %d, not %d", fault.index, culprit);
    for (int32_t i = 0; due == GRAZE_OK && i < b.count; i++)
        model_place(&t->model.bodies[b.bodies[i].index], b.results[i]);
    for (int32_t i = 0; i < b.count; i++)
        check_body(t, &t->model.bodies[b.bodies[i].index]);
    free(b.bodies);
    free(b.results);
}

enum { POSE_X, POSE_Y, POSE_COSINE, POSE_SINE, POSE_RADIANS, POSE_COLUMNS };
typedef enum turning { KEEP_ROTATION, GIVE_ROTATION, GIVE_RADIANS } turning;

static void nudge(const scenery *s, generator *d, turning turns, graze_transform *at)
{
    if (s->scene->creeps && !generator_one_in(d, 128)) {
        at->position = plus(at->position, random_step(s, d, s->scene->size / 1024));
        return;
    }
    graze_vec2 position = plus(at->position, random_step(s, d, s->scene->size));
    /* One body past the limit refuses the batch, so that must stay rare. */
    if (magnitude(position) <= GRAZE_MAX_COORDINATE || generator_one_in(d, 64))
        at->position = position;
    if (turns != KEEP_ROTATION && generator_one_in(d, 2))
        at->rotation = random_rotation(s, d);
}

static void write_pose(turning turns, graze_transform *at, float pose[POSE_COLUMNS])
{
    pose[POSE_RADIANS] = graze_angle(at->rotation);
    if (turns == GIVE_RADIANS)
        at->rotation = graze_radians(pose[POSE_RADIANS]);
    pose[POSE_X] = at->position.x, pose[POSE_Y] = at->position.y;
    pose[POSE_COSINE] = at->rotation.cosine, pose[POSE_SINE] = at->rotation.sine;
}

void pose_bodies(trial *t, bool all)
{
    batch b = pick_batch(t, all);
    /* Radians cannot give an exact quarter turn. */
    turning turns = (turning)generator_below(&t->changes, t->def.scene->grain > 0 ? GIVE_RADIANS : GIVE_RADIANS + 1);
    bool packed = generator_one_in(&t->changes, 2);
    /* One in so many moves, and the others are given the poses that they have. */
    const bool some_rest = t->def.scene->mostly_idle || (!t->def.scene->creeps && generator_one_in(&t->changes, 3));
    int32_t rarity = some_rest ? 1 << generator_below(&t->changes, 8) : 1;
    /* A fuzzer's bytes are too few to spend on every body. */
    generator nudges = generator_from_seed(t->changes.state + (uint64_t)generator_below(&t->changes, 256));

    float *table = model_resize(NULL, b.count, POSE_COLUMNS * sizeof *table);
    size_t row_step = packed ? 1 : POSE_COLUMNS, column_step = packed || b.count == 0 ? (size_t)b.count : 1;
    for (int32_t i = 0; i < b.count; i++) {
        float pose[POSE_COLUMNS];
        if (generator_below(&nudges, rarity) == 0)
            nudge(&t->scenery, &nudges, turns, &b.results[i]);
        write_pose(turns, &b.results[i], pose);
        for (size_t column = 0; column < POSE_COLUMNS; column++)
            table[(size_t)i * row_step + column * column_step] = pose[column];
    }
    graze_poses poses = {.x = table, .y = table + column_step, .stride = packed ? 0 : row_step * sizeof *table};
    if (turns == GIVE_ROTATION)
        poses.cosine = table + POSE_COSINE * column_step, poses.sine = table + POSE_SINE * column_step;
    if (turns == GIVE_RADIANS)
        poses.radians = table + POSE_RADIANS * column_step;
    graze_fault fault;
    graze_status status = graze_bodies_set_poses(t->live.world, b.bodies, b.count, &poses, &fault);
    free(table);
    settle_batch(t, b, status, fault);
}

typedef struct operation {
    operation_kind kind;
    graze_vec2 pivot, offset, factors;
    graze_rotation turn;
} operation;

static graze_transform operate_on_transform(const operation *op, graze_transform at)
{
    switch (op->kind) {
    case TRANSLATE:
        return graze_translate(at, op->offset);
    case ROTATE:
        return graze_rotate(at, op->pivot, op->turn);
    case SCALE:
        return graze_scale(at, op->pivot, op->factors.x);
    case STRETCH:
        return graze_stretch(at, op->pivot, op->factors);
    case REFLECT_POINT:
        return graze_reflect_point(at, op->pivot);
    default:
        return graze_reflect_line(at, op->pivot, (graze_vec2){op->turn.cosine, op->turn.sine});
    }
}

static graze_status operate_on_world(const operation *op, graze_world *world, batch b, graze_fault *fault)
{
    switch (op->kind) {
    case TRANSLATE:
        return graze_bodies_translate(world, b.bodies, b.count, op->offset, fault);
    case ROTATE:
        return graze_bodies_rotate(world, b.bodies, b.count, op->pivot, op->turn, fault);
    case SCALE:
        return graze_bodies_scale(world, b.bodies, b.count, op->pivot, op->factors.x, fault);
    case STRETCH:
        return graze_bodies_stretch(world, b.bodies, b.count, op->pivot, op->factors, fault);
    case REFLECT_POINT:
        return graze_bodies_reflect_point(world, b.bodies, b.count, op->pivot, fault);
    default:
        return graze_bodies_reflect_line(world, b.bodies, b.count, op->pivot,
                                         (graze_vec2){op->turn.cosine, op->turn.sine}, fault);
    }
}

void transform_bodies(trial *t)
{
    static const float factors[] = {1, -1, 0.5f, 2, 0.75f};
    generator *d = &t->changes;
    batch b = pick_batch(t, false);
    operation op = {.kind = (operation_kind)generator_below(d, OPERATIONS)};
    op.pivot = random_place(&t->scenery, d);
    op.offset = random_step(&t->scenery, d, 4 * t->def.scene->size);
    op.factors.x = factors[generator_below(d, COUNT_OF(factors))];
    op.factors.y = factors[generator_below(d, COUNT_OF(factors))];
    op.turn = random_rotation(&t->scenery, d);
    for (int32_t i = 0; i < b.count; i++)
        b.results[i] = operate_on_transform(&op, b.results[i]);
    graze_fault fault;
    graze_status status = operate_on_world(&op, t->live.world, b, &fault);
    settle_batch(t, b, status, fault);
}

void shift_origin(trial *t)
{
    graze_vec2 origin = random_step(&t->scenery, &t->changes, 4 * t->def.scene->size);
    graze_status due = GRAZE_OK;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (body->alive && magnitude(minus(body->def.transform.position, origin)) > GRAZE_MAX_COORDINATE)
            due = GRAZE_ERROR_OUT_OF_RANGE;
    }
    EXPECT_STATUS(t, due, graze_world_shift_origin(t->live.world, origin));
    for (int32_t i = 0; due == GRAZE_OK && i < t->model.slot_count; i++) {
        model_body *body = &t->model.bodies[i];
        if (!body->alive)
            continue;
        body->def.transform.position = minus(body->def.transform.position, origin);
        body->swept_from.position = minus(body->swept_from.position, origin);
        model_place(body, body->def.transform);
        check_body(t, body);
    }
}
