/* Moving and pushing out. The model cannot say where a body ends, only what must hold there. */
#include "driver.h"
#include "model_cast.h"

static bool blocks(const model_body *other, const model_body *mover, const graze_filter *filter)
{
    return other != mover && !mover->def.is_disabled && model_is_obstacle(other, filter) &&
           model_filters_agree(mover, other);
}

/* A body that the mover overlaps, one-way pieces aside, or NULL. */
static const model_body *find_overlap(const model *m, const model_body *mover, const graze_filter *filter,
                                      bool but_riders)
{
    for (int32_t i = 0; i < m->slot_count; i++) {
        const model_body *other = &m->bodies[i];
        if (boxes_meet(other->bounds, mover->bounds) && blocks(other, mover, filter) &&
            !(but_riders && other->may_ride) &&
            model_relation(other, form_shape(&mover->form), mover->def.transform, true) == GRAZE_OVERLAPPING)
            return other;
    }
    return NULL;
}

/* A shape without area only touches the pieces on either side of a seam, yet is inside their body. */
static bool may_be_buried(const model *m, const model_body *mover, const graze_filter *filter)
{
    graze_shape shape = form_shape(&mover->form);
    float area = 0;
    graze_shape_area(shape, mover->def.transform, &area);
    for (int32_t i = 0; area == 0 && i < m->slot_count; i++) {
        const model_body *other = &m->bodies[i];
        if (blocks(other, mover, filter) && !form_is_convex(&other->form) &&
            model_relation(other, shape, mover->def.transform, true) != GRAZE_SEPARATE)
            return true;
    }
    return false;
}

static bool is_blocker(const model *m, graze_body handle, const model_body *mover, const graze_filter *filter)
{
    const model_body *other = model_find(m, handle);
    return other && blocks(other, mover, filter);
}

static void follow(trial *t, model_body *body, graze_vec2 position)
{
    graze_transform at = body->def.transform;
    at.position = position;
    if (EXPECT(t, form_status(&body->form, at) == GRAZE_OK, "body %u moved past the limit", body->handle.index))
        model_place(body, at);
    check_body(t, body);
}

static void check_move_report(trial *t, const model_body *body, const graze_move_def *def,
                              const graze_move_result *result)
{
    uint32_t index = body->handle.index;
    if (!EXPECT(t, result->hit_count >= 0 && result->hit_count <= GRAZE_MAX_MOVE_HITS, "body %u has %d hits", index,
                result->hit_count))
        return;
    for (int32_t i = 0; i < result->hit_count; i++) {
        graze_hit hit = result->hits[i];
        EXPECT(t, is_blocker(&t->model, hit.body, body, &def->filter), "body %u was blocked by body %u", index,
               hit.body.index);
        EXPECT(t,
               hit.found && is_unit(hit.normal) && hit.fraction >= (i > 0 ? result->hits[i - 1].fraction : 0) &&
                   hit.fraction <= 1,
               "hit %d of body %u is malformed, or out of order", i, index);
    }
    if (result->on_floor) {
        double steepest = graze_radians(def->max_slope > 0 ? def->max_slope : 0.78539816f).cosine;
        EXPECT(t,
               is_blocker(&t->model, result->floor_body, body, &def->filter) && is_unit(result->floor_normal) &&
                   dot(result->floor_normal, def->up) > (steepest - 1e-2) * length(def->up),
               "body %u stands on what is no floor", index);
    } else {
        EXPECT(t, is_zero(result->floor_normal) && same_body(result->floor_body, (graze_body){0, 0}),
               "body %u has a floor, though it is off it", index);
    }
    EXPECT(t, !result->on_ceiling || !is_zero(def->up), "body %u met a ceiling, seen from above", index);
}

/* Of the same cast from a little to one side: a mover may slip past what it would only graze. */
static bool is_in_the_way(const model_cast *cast, const model_body *other, float aside)
{
    graze_vec2 way = cast->translation;
    graze_transform from =
        graze_translate(cast->from, times((graze_vec2){way.y, -way.x}, aside / (float)(length(way) + FLT_MIN)));
    model_cast shifted = model_shape_cast(cast->shape, from, way);
    graze_hit sure = model_sure_hit(&shifted, other);
    return sure.found && (sure.fraction - 1) * dot(way, sure.normal) > cast->slack + other->slack + fabsf(aside);
}

/* From a free start, seen from above: nothing carries or lifts it, so the straight cast says much. */
static void check_slide(trial *t, const model_body *body, const model_cast *cast, const graze_move_def *def,
                        const graze_move_result *result)
{
    uint32_t index = body->handle.index;
    graze_vec2 moved = minus(result->position, cast->from.position);
    float slack = 2 * GRAZE_MAX_MOVE_HITS * cast->slack;
    bool clear = true;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *other = &t->model.bodies[i];
        if (!boxes_meet(other->bounds, cast->reach) || !blocks(other, body, &def->filter))
            continue;
        clear = false;
        slack = fmaxf(slack, 2 * GRAZE_MAX_MOVE_HITS * other->slack);
        bool must_stop = !def->drop_through && is_in_the_way(cast, other, slack) && is_in_the_way(cast, other, 0) &&
                         is_in_the_way(cast, other, -slack);
        EXPECT(t, !must_stop || result->hit_count > 0, "body %u has no hit, though body %d was in its way", index, i);
    }
    EXPECT(t, length(moved) <= length(cast->translation) + slack, "body %u went further than it was sent", index);
    if (clear)
        EXPECT(t, result->hit_count == 0 && length(minus(moved, cast->translation)) <= slack,
               "body %u was held up by nothing", index);
}

static graze_move_def pick_move(trial *t)
{
    generator *d = &t->changes;
    graze_move_def def = graze_default_move();
    pick_filter(t, d, &def.filter);
    def.drop_through = generator_one_in(d, 6);
    if (generator_one_in(d, 2))
        return def;
    def.up = generator_one_in(d, 4) ? generator_point(d, 2) : random_facing(d);
    def.max_slope = generator_one_in(d, 2) ? generator_between(d, 0, 1.5f) : 0;
    def.step_height = t->def.scene->size * (float)generator_below(d, 3) / 2;
    def.snap_distance = t->def.scene->size * (float)generator_below(d, 3) / 2;
    return def;
}

static void slide_body(trial *t, model_body *body, const graze_move_def *def)
{
    generator *d = &t->changes;
    float reach = random_size(&t->scenery, d);
    reach *= generator_one_in(d, 8) ? 64.0f : 4.0f;
    graze_vec2 translation = generator_one_in(d, 2) ? random_step(&t->scenery, d, reach) : generator_point(d, reach);
    model_cast cast = model_shape_cast(form_shape(&body->form), body->def.transform, translation);
    bool started_free = !find_overlap(&t->model, body, &def->filter, false);
    graze_move_result result;
    ATTEMPT(t, t->live, graze_body_move_and_slide(t->live.world, body->handle, translation, def, &result));
    /* Near the limit, where it ends decides whether it may go. */
    bool near_limit = magnitude(cast.from.position) + magnitude(translation) > GRAZE_MAX_COORDINATE / 2;
    if ((near_limit && t->attempt.status == GRAZE_ERROR_OUT_OF_RANGE) ||
        !expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_move_and_slide")) {
        check_body(t, body);
        return;
    }
    follow(t, body, result.position);
    const bool may_be_moved = body->has_slid;
    body->has_slid = true;
    body->may_ride |= !is_zero(def->up);
    check_move_report(t, body, def, &result);
    if (result.stuck) {
        bool inside = !started_free || may_be_moved || may_be_buried(&t->model, body, &def->filter);
        EXPECT(t, inside && same_point(result.position, cast.from.position),
               "body %u is stuck, but was free or has moved", body->handle.index);
        return;
    }
    /* Others on its floor count as carried already. */
    const model_body *other = find_overlap(&t->model, body, &def->filter, body->may_ride);
    EXPECT(t, !other, "body %u ended its move in body %u", body->handle.index, other->handle.index);
    if (started_free && is_zero(def->up) && !near_limit && !may_be_moved)
        check_slide(t, body, &cast, def, &result);
}

static void push_body(trial *t, model_body *body, const graze_filter *filter)
{
    float range = generator_one_in(&t->changes, 2) ? INFINITY : random_size(&t->scenery, &t->changes);
    bool started_free = !find_overlap(&t->model, body, filter, false);
    graze_vec2 start = body->def.transform.position;
    graze_push_result result;
    graze_transform end;
    if (!EXPECT_OK(t, graze_body_push_out(t->live.world, body->handle, range, filter, &result)) ||
        !EXPECT_OK(t, graze_body_get_transform(t->live.world, body->handle, &end)))
        return;
    float slack = body->slack;
    follow(t, body, end.position);
    slack += body->slack;
    uint32_t index = body->handle.index;
    EXPECT(t, result.is_free == !find_overlap(&t->model, body, filter, false),
           "a push is wrong about whether body %u is free", index);
    EXPECT(t,
           length(minus(plus(start, result.offset), end.position)) <= slack && length(result.offset) <= range + slack,
           "body %u was pushed too far, or not by its offset", index);
    if (started_free || !result.is_free)
        EXPECT(t, same_point(start, end.position) && is_zero(result.offset), "body %u was pushed for nothing", index);
}

void move_character(trial *t)
{
    /* Half the time the same few bodies, so that some are still on a floor when it moves. */
    model_body *body = pick_body(t, &t->changes);
    if (body && generator_one_in(&t->changes, 2) && t->model.bodies[body->handle.index % 4].alive)
        body = &t->model.bodies[body->handle.index % 4];
    if (!body)
        return;
    graze_move_def def = pick_move(t);
    model_hide_tiles(&t->model, &def.filter, false, body);
    body->is_mover = true;
    if (!form_is_convex(&body->form)) {
        graze_move_result moved;
        graze_push_result pushed;
        EXPECT_STATUS(t, GRAZE_ERROR_ARGUMENT,
                      graze_body_move_and_slide(t->live.world, body->handle, def.up, &def, &moved));
        EXPECT_STATUS(t, GRAZE_ERROR_ARGUMENT, graze_body_push_out(t->live.world, body->handle, 1, NULL, &pushed));
    } else if (generator_one_in(&t->changes, 4)) {
        push_body(t, body, &def.filter);
    } else {
        for (int32_t moves = 1 + generator_below(&t->changes, 3); moves > 0 && trial_is_sound(t); moves--)
            slide_body(t, body, &def);
    }
}
