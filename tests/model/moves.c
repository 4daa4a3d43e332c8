/* Moving and pushing out. The model cannot say where a body ends, only what must hold there. */
#include "blockers.h"
#include "model_cast.h"

/* The 0.002 radians by which a slope may pass the limit, and the rounding of its normal. */
#define FLOOR_SLACK 0.0021
/* The share of a character's size that is part of its skin, as docs/characters.md has it. */
#define SKIN_OF_SIZE 0x1p-15f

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
                   dot(result->floor_normal, def->up) > (steepest - FLOOR_SLACK) * length(def->up),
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

/* The tip of a needle and a speck may be thinner together than a skin, and then are never deeper in each other than a
 * graze. A character that is thin throughout has padding instead. */
static bool only_its_tip_crosses(const model_cast *cast, const model_body *other, float skin)
{
    float area = 0;
    graze_aabb bounds;
    graze_shape_area(cast->shape, cast->from, &area);
    graze_shape_bounds(cast->shape, cast->from, &bounds);
    const graze_hit sure = model_sure_hit(cast, other);
    const float beyond = sure.fraction - skin / (float)dot(cast->translation, sure.normal);
    const graze_transform through = graze_translate(cast->from, times(cast->translation, beyond));
    return area > skin * length(minus(bounds.max, bounds.min)) && magnitude(through.position) <= GRAZE_MAX_COORDINATE &&
           model_relation(other, cast->shape, through, false) == GRAZE_SEPARATE;
}

/* From a free start, seen from above: nothing carries or lifts it, so the straight cast says much. */
static void check_slide(trial *t, const model_body *body, const model_cast *cast, const graze_move_def *def,
                        const graze_move_result *result)
{
    uint32_t index = body->handle.index;
    graze_vec2 moved = minus(result->position, cast->from.position);
    float slack = 2 * GRAZE_MAX_MOVE_HITS * cast->slack;
    const float size_skin = SKIN_OF_SIZE * magnitude(minus(body->bounds.max, body->bounds.min));
    /* A character without area keeps 3 skins off all, and meets what is within one more. The rest of a skin is about
     * the slack of its cast. */
    const graze_aabb in_touch = grown(cast->reach, 8 * cast->slack + 4 * size_skin);
    bool clear = true;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *other = &t->model.bodies[i];
        if (!boxes_meet(other->bounds, in_touch) || !model_blocks(other, body, &def->filter))
            continue;
        clear = false;
        slack = fmaxf(slack, 2 * GRAZE_MAX_MOVE_HITS * other->slack);
        model_body solid = *other;
        solid.hides_one_way |= def->drop_through;
        /* A path that cuts no more than half a skin off an obstacle passes it. */
        const float aside = slack + size_skin / 2;
        bool must_stop = is_in_the_way(cast, &solid, aside) && is_in_the_way(cast, &solid, 0) &&
                         is_in_the_way(cast, &solid, -aside) && !only_its_tip_crosses(cast, &solid, 2 * aside);
        EXPECT(t, !must_stop || result->hit_count > 0, "body %u has no hit, though body %d was in its way", index, i);
    }
    /* A character without area is first lifted a few skins off what it touches. */
    const float lift = 8 * size_skin;
    EXPECT(t, length(moved) <= length(cast->translation) + slack + lift, "body %u went further than it was sent",
           index);
    if (clear)
        EXPECT(t, result->hit_count == 0 && length(minus(moved, cast->translation)) <= slack,
               "body %u was held up by nothing", index);
}

static void check_path(trial *t, const model_body *body, graze_vec2 from, const graze_move_result *result)
{
    const int32_t count = result->path_count;
    EXPECT(t,
           count >= 1 && count <= GRAZE_MAX_MOVE_PATH && same_point(result->path[0], from) &&
               same_point(result->path[count - 1], result->position),
           "the path of body %u does not lead from its old place to its new one", body->handle.index);
}

/* A dry run from its own pose leaves out its ride and its pushes. */
static void check_plain_slide(trial *t, const model_body *body, const model_cast *cast, graze_move_def def)
{
    def.up = (graze_vec2){0, 0};
    def.corner_slip = 0;
    def.shove = 0;
    graze_move_result result;
    if (EXPECT_OK(
            t, graze_body_preview_move(t->live.world, body->handle, &cast->from, cast->translation, &def, &result)) &&
        EXPECT(t, !result.stuck && is_zero(result.carried) && is_zero(result.pushed),
               "free body %u was moved by others", body->handle.index))
        check_slide(t, body, cast, &def, &result);
}

/* Returns how many bodies the world has somewhere else than the model, which follows them. */
static int32_t follow_crates(trial *t, uint64_t categories)
{
    int32_t count = 0;
    for (model_body *crate = t->model.bodies; crate < t->model.bodies + t->model.slot_count; crate++) {
        graze_transform at;
        if (!crate->alive || !EXPECT_OK(t, graze_body_get_transform(t->live.world, crate->handle, &at)) ||
            same_point(at.position, crate->def.transform.position))
            continue;
        EXPECT(t, crate->def.category & categories && !crate->def.is_static && form_is_convex(&crate->form),
               "body %u was shoved, but is no crate", crate->handle.index);
        follow(t, crate, at.position);
        count++;
    }
    return count;
}

static graze_vec2 pick_stride(trial *t)
{
    generator *d = &t->changes;
    float reach = random_size(&t->scenery, d);
    reach *= generator_one_in(d, 8) ? 64.0f : 4.0f;
    return generator_one_in(d, 2) ? random_step(&t->scenery, d, reach) : generator_point(d, reach);
}

static bool is_sent_past_limit(const model_body *body, graze_vec2 translation)
{
    return fmaxf(magnitude(translation), magnitude(plus(body->def.transform.position, translation))) >
           GRAZE_MAX_COORDINATE;
}

static void note_ride(model_body *body, const graze_move_def *def, const graze_move_result *result)
{
    body->has_slid = true;
    if (def && !is_zero(def->up) && !result->stuck)
        body->may_ride = result->on_floor;
    body->may_ride |= result->on_floor;
}

static void slide_body(trial *t, model_body *body, const graze_move_def *def)
{
    const graze_vec2 translation = pick_stride(t);
    const model_cast cast = model_shape_cast(form_shape(&body->form), body->def.transform, translation);
    const uint32_t index = body->handle.index;
    const bool started_free = is_surely_free(&t->model, body, &def->filter),
               is_refused = is_sent_past_limit(body, translation);
    if (started_free && !is_refused)
        check_plain_slide(t, body, &cast, *def);
    graze_move_result dry, result;
    const graze_status dry_status = graze_body_preview_move(t->live.world, body->handle, NULL, translation, def, &dry);
    ATTEMPT(t, t->live, graze_body_move_and_slide(t->live.world, body->handle, translation, def, &result));
    expect_status(t, dry_status, t->attempt.status, "graze_body_preview_move");
    if (!expect_status(t, t->attempt.status, is_refused ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_OK,
                       "graze_body_move_and_slide") ||
        is_refused) {
        check_body(t, body);
        return;
    }
    EXPECT(t, SAME_BITS(dry, result), "the dry run of body %u was not its move", index);
    follow(t, body, result.position);
    EXPECT(t, (def->shove ? follow_crates(t, def->shove) : 0) == result.shoved_count,
           "body %u has miscounted its crates", index);
    check_move_report(t, body, def, &result);
    check_path(t, body, cast.from.position, &result);
    if (result.stuck) {
        /* A thin solid may have gone right through it. */
        EXPECT(t, (!started_free || body->has_slid) && same_point(result.position, cast.from.position),
               "body %u is stuck, but was free or has moved", index);
    } else {
        /* Others on its floor count as carried already. */
        const model_body *other = find_overlap(&t->model, body, &def->filter, body->may_ride);
        EXPECT(t, !other, "body %u ended its move in body %u", index, other->handle.index);
    }
    note_ride(body, def, &result);
}

/* Against the same moves one by one, in a copy. */
static void slide_batch(trial *t, const graze_move_def *def)
{
    enum { MOST_MOVES = 48 };
    graze_move moves[MOST_MOVES];
    graze_move_result results[MOST_MOVES] = {0}, alone;
    int32_t count = 0;
    for (int32_t i = t->model.slot_count - 1; i >= 0 && count < MOST_MOVES; i--) {
        model_body *body = &t->model.bodies[i];
        const graze_vec2 translation = pick_stride(t);
        if (!body->alive || !form_is_convex(&body->form) || is_sent_past_limit(body, translation))
            continue;
        moves[count++] = (graze_move){body->handle, translation, i % 4 ? def : NULL};
        body->is_mover = true;
    }
    graze_world *copy = NULL;
    if (EXPECT_OK(t, graze_world_create(NULL, &copy)) && EXPECT_OK(t, graze_world_copy(copy, t->live.world))) {
        ATTEMPT(t, t->live, graze_bodies_move_and_slide(t->live.world, moves, count, results, NULL));
        expect_status(t, t->attempt.status, GRAZE_OK, "graze_bodies_move_and_slide");
    }
    /* A batch is checked before it starts. One call is refused if a shove has brought its body too near the limit. */
    bool has_twin = true;
    for (int32_t i = 0; i < count && trial_is_sound(t); i++) {
        note_ride(&t->model.bodies[moves[i].body.index], moves[i].def, &results[i]);
        graze_transform at;
        has_twin &= EXPECT_OK(t, graze_body_get_transform(copy, moves[i].body, &at)) &&
                    magnitude(plus(at.position, moves[i].translation)) <= GRAZE_MAX_COORDINATE;
        if (has_twin &&
            EXPECT_OK(t, graze_body_move_and_slide(copy, moves[i].body, moves[i].translation, moves[i].def, &alone)))
            EXPECT(t, SAME_BITS(alone, results[i]), "body %u moves otherwise in a batch", moves[i].body.index);
    }
    EXPECT(t, !has_twin || graze_world_hash(copy) == graze_world_hash(t->live.world),
           "a batch of moves has left another world");
    for (model_body *body = t->model.bodies; body < t->model.bodies + t->model.slot_count && trial_is_sound(t);
         body++) {
        graze_transform at;
        if (body->alive && EXPECT_OK(t, graze_body_get_transform(t->live.world, body->handle, &at)))
            follow(t, body, at.position);
    }
    graze_world_destroy(copy);
}

static void push_body(trial *t, model_body *body, const graze_filter *filter)
{
    float range = generator_one_in(&t->changes, 2) ? INFINITY : random_size(&t->scenery, &t->changes);
    bool started_free = is_surely_free(&t->model, body, filter);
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
    EXPECT(t, result.is_free ? !find_overlap(&t->model, body, filter, false) : !started_free,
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
    graze_move_def def = pick_move(t, &t->changes);
    def.shove = generator_one_in(&t->changes, 4) ? random_categories(&t->changes) : 0;
    if (generator_one_in(&t->changes, 24)) {
        slide_batch(t, &def);
        return;
    }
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
