/* Separating a crowd. The model cannot say where a body ends, only who may move, and what must hold of the walls. */
#include "driver.h"

enum { PATH_SAMPLES = 4, FEWEST_REFUSED_PAIRS = 1 << 20 };

static bool takes_part(const model_body *body)
{
    return model_is_obstacle(body, NULL);
}

static bool can_move(const model_body *body)
{
    return takes_part(body) && !body->def.is_static && !isinf(body->def.weight);
}

/* The most that any two of their solid pieces do. */
typedef struct meeting {
    graze_relation relation;
    float depth;
} meeting;

static meeting meeting_of(const model_body *first, const model_body *second)
{
    meeting most = {GRAZE_SEPARATE, 0};
    if (!boxes_meet(first->bounds, second->bounds) || !takes_part(first) || !takes_part(second) ||
        !model_filters_agree(first, second))
        return most;
    model_body a = *first, b = *second;
    a.hidden_tiles = model_unseen_tiles(first, NULL, false, second);
    b.hidden_tiles = model_unseen_tiles(second, NULL, false, first);
    for (model_piece p = {.index = -1}; model_next_piece(&a, b.bounds, &p);) {
        for (model_piece q = {.index = -1}; !p.one_way && model_next_piece(&b, p.bounds, &q);) {
            graze_manifold found;
            if (q.one_way || graze_collide(p.shape, a.def.transform, q.shape, b.def.transform, &found) != GRAZE_OK)
                continue;
            most.relation = found.relation > most.relation ? found.relation : most.relation;
            most.depth = fmaxf(most.depth, found.depth);
        }
    }
    return most;
}

/* The depth is past the rounding of both. */
static meeting meeting_with_walls(const model *m, const model_body *body)
{
    meeting most = {GRAZE_SEPARATE, 0};
    for (const model_body *wall = m->bodies; wall < m->bodies + m->slot_count; wall++) {
        if (!wall->def.is_static || !boxes_meet(wall->bounds, body->bounds))
            continue;
        meeting found = meeting_of(wall, body);
        most.relation = found.relation > most.relation ? found.relation : most.relation;
        most.depth = fmaxf(most.depth, found.depth - wall->slack - body->slack);
    }
    return most;
}

/* Of all pairs of which one can move. */
static graze_relation strongest_relation(const model *m)
{
    graze_relation most = GRAZE_SEPARATE;
    for (const model_body *a = m->bodies, *end = a + m->slot_count; a < end && most != GRAZE_OVERLAPPING; a++) {
        for (const model_body *b = m->bodies; b < end && can_move(a); b++) {
            graze_relation found = a == b ? GRAZE_SEPARATE : meeting_of(a, b).relation;
            most = found > most ? found : most;
        }
    }
    return most;
}

/* For a body that was clear of all walls. */
static void check_free_move(trial *t, const model_body *before, graze_vec2 end, const graze_separate_def *def)
{
    uint32_t index = before->handle.index;
    graze_vec2 start = before->def.transform.position, move = minus(end, start);
    float limit = def->max_distance;
    /* A composite's bounds may be as loose as those of a turned box. */
    if (limit == 0)
        limit =
            (float)length(minus(before->bounds.max, before->bounds.min)) / (form_is_convex(&before->form) ? 2.0f : 1);
    EXPECT(t, length(move) <= 1.0001f * limit + 4 * before->slack, "body %u was pushed too far", index);
    model_body body = *before;
    for (int32_t i = 1; i < PATH_SAMPLES; i++) {
        model_place(&body, graze_translate(before->def.transform, times(move, (float)i / PATH_SAMPLES)));
        EXPECT(t, meeting_with_walls(&t->model, &body).depth == 0, "body %u was pushed through a wall", index);
    }
}

typedef struct crowd_tally {
    int32_t moved, stuck;
    int32_t may_be_stuck; /* also those that touch a wall, which may be buried where two bodies join */
} crowd_tally;

/* Takes the model to where the body is now, and counts it. */
static void follow_member(trial *t, model_body *body, const graze_separate_def *def, crowd_tally *tally)
{
    uint32_t index = body->handle.index;
    graze_transform now, at = body->def.transform;
    if (!EXPECT_OK(t, graze_body_get_transform(t->live.world, body->handle, &now)))
        return;
    bool has_moved = !same_point(now.position, at.position);
    at.position = now.position;
    EXPECT(t, same_transform(now, at) && (can_move(body) || !has_moved), "body %u must not move like that", index);
    if (!can_move(body) || !EXPECT(t, form_status(&body->form, at) == GRAZE_OK, "body %u moved past the limit", index))
        return;
    graze_relation before = meeting_with_walls(&t->model, body).relation;
    if (!has_moved) {
        tally->stuck += before == GRAZE_OVERLAPPING;
        tally->may_be_stuck += before != GRAZE_SEPARATE;
        return;
    }
    /* One that touches may be buried on a seam. */
    if (before == GRAZE_SEPARATE)
        check_free_move(t, body, now.position, def);
    model_place(body, at);
    tally->moved++;
    EXPECT(t, meeting_with_walls(&t->model, body).relation != GRAZE_OVERLAPPING, "body %u was left in a wall", index);
}

static void check_same_places(trial *t, const graze_world *fresh)
{
    for (graze_body handle = {0, 0}; graze_world_next_body(fresh, &handle);) {
        const model_body *body = &t->model.bodies[handle.index];
        graze_transform at;
        if (body->alive && EXPECT_OK(t, graze_body_get_transform(fresh, handle, &at)))
            EXPECT(t, same_transform(at, body->def.transform), "a fresh world pushes body %u elsewhere", handle.index);
    }
}

static void separate_once(trial *t, const graze_separate_def *def, graze_world *fresh)
{
    graze_relation strongest = strongest_relation(&t->model);
    graze_separate_result result, fresh_result;
    crowd_tally tally = {0, 0, 0};
    ATTEMPT(t, t->live, graze_world_separate(t->live.world, def, &result));
    /* A reserve covers 8 near pairs a body, and these crowds have any number. */
    excuse_allocations(t);
    int64_t pairs = (int64_t)t->model.live_count * t->model.live_count / 2;
    if ((t->attempt.status == GRAZE_ERROR_OUT_OF_RANGE && pairs > FEWEST_REFUSED_PAIRS) ||
        !expect_status(t, t->attempt.status, GRAZE_OK, "graze_world_separate"))
        return;
    for (model_body *body = t->model.bodies; body < t->model.bodies + t->model.slot_count; body++)
        if (body->alive)
            follow_member(t, body, def, &tally);
    /* What touches each piece may be buried among them. */
    EXPECT(t, strongest == GRAZE_TOUCHING || (result.overlaps > 0) == (strongest == GRAZE_OVERLAPPING),
           "separating found %d overlaps", result.overlaps);
    EXPECT(t, result.moved == tally.moved && (result.overlaps > 0 || result.moved == 0),
           "separating moved %d bodies, and says %d", tally.moved, result.moved);
    EXPECT(t, result.stuck >= tally.stuck && result.stuck <= tally.may_be_stuck,
           "separating left %d bodies in walls, and says %d", tally.stuck, result.stuck);
    if (fresh && EXPECT_OK(t, graze_world_separate(fresh, def, &fresh_result))) {
        EXPECT(t, SAME_BITS(result, fresh_result), "separating a fresh world has another result");
        check_same_places(t, fresh);
    }
}

/* Several times, so that some bodies have come to rest. */
void separate_crowd(trial *t)
{
    generator *d = &t->changes;
    graze_separate_def def = {.iterations = generator_below(d, 4)};
    def.max_distance = generator_one_in(d, 3) ? 2 * random_size(&t->scenery, d) : 0;
    for (int32_t calls = 1 + generator_below(d, 3); calls > 0 && trial_is_sound(t); calls--) {
        graze_world *fresh = calls == 1 ? make_fresh_world(t) : NULL;
        separate_once(t, &def, fresh);
        graze_world_destroy(fresh);
    }
}
