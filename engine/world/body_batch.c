/* One transform operation on many bodies, and on all of them. */
#include "world/pushes.h"
#include "world/world.h"

typedef enum operation_kind {
    OPERATION_TRANSLATE,
    OPERATION_ROTATE,
    OPERATION_SCALE,
    OPERATION_STRETCH,
    OPERATION_REFLECT
} operation_kind;

typedef struct operation {
    operation_kind kind;
    graze_vec2 pivot, amount;
} operation;

static graze_transform operate(const graze_world *world, uint32_t slot, operation op)
{
    graze_transform t = columns_transform(&world->store.shapes, slot);
    switch (op.kind) {
    case OPERATION_TRANSLATE:
        return graze_translate(t, op.amount);
    case OPERATION_ROTATE:
        return graze_rotate(t, op.pivot, (graze_rotation){op.amount.x, op.amount.y});
    case OPERATION_SCALE:
        return graze_scale(t, op.pivot, op.amount.x);
    case OPERATION_STRETCH:
        return graze_stretch(t, op.pivot, op.amount);
    default:
        return graze_reflect_line(t, op.pivot, op.amount);
    }
}

static graze_status check_operation(operation op)
{
    GRAZE_TRY(check_point(op.pivot));
    switch (op.kind) {
    case OPERATION_TRANSLATE:
        return check_point(op.amount);
    case OPERATION_ROTATE:
        return check_rotation((graze_rotation){op.amount.x, op.amount.y});
    case OPERATION_REFLECT:
        return check_heading(op.amount);
    default:
        return check_factors(op.amount);
    }
}

static graze_status operate_on_bodies(graze_world *world, const graze_body *bodies, int32_t count, operation op,
                                      graze_fault *fault)
{
    blame_nothing(fault);
    GRAZE_REQUIRE(world);
    GRAZE_TRY(check_buffer(bodies, count));
    GRAZE_TRY(check_operation(op));
    uint32_t *pending = index_slot_scratch(&world->index);
    for (int32_t i = 0; i < count; i++) {
        GRAZE_TRY(blame(check_body(world, bodies[i]), fault, i, (graze_vec2){0, 0}));
        graze_transform t = operate(world, bodies[i].index, op);
        GRAZE_TRY(blame(graze_store_check_transform(&world->store, bodies[i].index, &t), fault, i, t.position));
    }
    /* This may file bodies, so it comes before the scratch is used. */
    for (int32_t i = 0; i < count && world->store.totals.characters > 0; i++) {
        graze_transform t = operate(world, bodies[i].index, op);
        graze_world_push_characters(world, bodies[i].index, (shape_pose){t.position, t.rotation});
    }
    for (int32_t i = 0; i < count; i++)
        pending[bodies[i].index] = true;
    for (int32_t i = 0; i < count; i++) {
        if (pending[bodies[i].index])
            graze_world_place_body(world, bodies[i].index, operate(world, bodies[i].index, op));
        pending[bodies[i].index] = false;
    }
    return GRAZE_OK;
}

graze_status graze_bodies_translate(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 offset,
                                    graze_fault *fault)
{
    return operate_on_bodies(world, bodies, count, (operation){OPERATION_TRANSLATE, {0, 0}, offset}, fault);
}

graze_status graze_bodies_rotate(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 pivot,
                                 graze_rotation by, graze_fault *fault)
{
    return operate_on_bodies(world, bodies, count, (operation){OPERATION_ROTATE, pivot, {by.cosine, by.sine}}, fault);
}

graze_status graze_bodies_scale(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 pivot,
                                float factor, graze_fault *fault)
{
    return operate_on_bodies(world, bodies, count, (operation){OPERATION_SCALE, pivot, {factor, factor}}, fault);
}

graze_status graze_bodies_stretch(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 pivot,
                                  graze_vec2 factors, graze_fault *fault)
{
    return operate_on_bodies(world, bodies, count, (operation){OPERATION_STRETCH, pivot, factors}, fault);
}

graze_status graze_bodies_reflect_point(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 center,
                                        graze_fault *fault)
{
    return graze_bodies_rotate(world, bodies, count, center, (graze_rotation){-1, 0}, fault);
}

graze_status graze_bodies_reflect_line(graze_world *world, const graze_body *bodies, int32_t count, graze_vec2 point,
                                       graze_vec2 direction, graze_fault *fault)
{
    return operate_on_bodies(world, bodies, count, (operation){OPERATION_REFLECT, point, direction}, fault);
}

graze_status graze_world_shift_origin(graze_world *world, graze_vec2 origin)
{
    GRAZE_REQUIRE(world);
    GRAZE_TRY(check_point(origin));
    body_store *store = &world->store;
    operation shift = {OPERATION_TRANSLATE, {0, 0}, point_negate(origin)};
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);)
        GRAZE_TRY(check_point(operate(world, body.index, shift).position));

    for (int32_t i = 0; i < array_count(store->extras); i++) {
        body_extra *extra = &store->extras[i];
        extra->swept_from.position = point_add(extra->swept_from.position, shift.amount);
        if (!store_has_floor(store, extra))
            continue;
        /* Keeps how far the anchor has gone, so that a floor at rest carries nobody by a rounding. */
        graze_transform before = columns_transform(&store->shapes, extra->ground.floor.index),
                        after = operate(world, extra->ground.floor.index, shift);
        vec behind = vec_between(ground_anchor_at(&extra->ground, &before), extra->ground.anchor_then);
        extra->ground.anchor_then = vec_round(vec_add(vec_of(ground_anchor_at(&extra->ground, &after)), behind));
    }
    for (int32_t i = 0; i < array_count(store->pushes); i++)
        store->pushes[i].from.position = point_add(store->pushes[i].from.position, shift.amount);
    /* A body that the shift rounds back to its place may still have been swept from another. */
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);)
        graze_store_set_transform(store, body.index, operate(world, body.index, shift));
    return GRAZE_OK;
}
