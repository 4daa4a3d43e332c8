/* What fast bodies ran into, against sweeping each past every body. */
#include "driver.h"
#include "model_cast.h"

enum { TURN_SAMPLES = 4 };

/* The sweeps of one fast body. */
static graze_sweeps sweeps_of(graze_sweeps all, graze_body body)
{
    int32_t start = 0, count = 0;
    while (start < all.count && !same_body(all.items[start].body, body))
        start++;
    while (start + count < all.count && same_body(all.items[start + count].body, body))
        count++;
    return (graze_sweeps){count > 0 ? all.items + start : NULL, count};
}

static graze_hit hit_on(graze_sweeps own, graze_body other)
{
    for (int32_t i = 0; i < own.count; i++)
        if (same_body(own.items[i].hit.body, other))
            return own.items[i].hit;
    return (graze_hit){.fraction = 1};
}

static graze_motion motion_of(const model_body *body)
{
    graze_rotation from = body->swept_from.rotation, to = body->def.transform.rotation;
    graze_rotation turn = {from.cosine * to.cosine + from.sine * to.sine,
                           from.cosine * to.sine - from.sine * to.cosine};
    return (graze_motion){body->swept_from, minus(body->def.transform.position, body->swept_from.position),
                          graze_angle(turn)};
}

/* Half a turn has no short way, and no motion changes a scale or spans more than the limit. */
static bool path_is_defined(const model_body *body, graze_motion motion)
{
    return model_is_plain(body) && fabsf(motion.turn) < 3.14f &&
           same_point(motion.from.scale, body->def.transform.scale) &&
           form_status(&body->form, motion.from) == GRAZE_OK && magnitude(motion.translation) <= GRAZE_MAX_COORDINATE;
}

static const char *judge_straight(const model_cast *cast, const model_body *other, graze_hit hit)
{
    const char *wrong = hit.found ? model_judge_hit(cast, other, hit) : NULL;
    graze_hit sure = model_sure_hit(cast, other);
    /* A body that was in another from the start has not run into it. */
    return wrong || sure.started_inside || !model_went_past(cast, other, sure, hit) ? wrong : "came late, or never";
}

/* Signed: negative is a depth. Infinite if no piece is near, or if the pose is past the limit. */
static float gap_at(const model_body *fast, graze_transform at, const model_body *other, float reach, bool solid_only)
{
    float least = INFINITY;
    graze_aabb near;
    if (graze_shape_bounds(form_shape(&fast->form), at, &near) != GRAZE_OK)
        return least;
    for (model_piece piece = {.index = -1}; model_next_piece(other, grown(near, reach), &piece);) {
        graze_gap gap;
        graze_manifold manifold;
        graze_distance(form_shape(&fast->form), at, piece.shape, other->def.transform, &gap);
        graze_collide(form_shape(&fast->form), at, piece.shape, other->def.transform, &manifold);
        if (!(solid_only && piece.one_way))
            least = fminf(least, gap.distance - manifold.depth);
    }
    return least;
}

/* The engine's turn may differ from the model's by rounding, so this looks at poses along the way instead. */
static const char *judge_turning(const model_body *fast, graze_motion motion, const model_body *other, graze_hit hit)
{
    float slack = 4 * (fast->slack + other->slack + slack_in((graze_aabb){motion.from.position, motion.translation}));
    graze_transform arrival = graze_motion_at(motion, hit.fraction);
    if (hit.found && form_status(&fast->form, arrival) == GRAZE_OK &&
        gap_at(fast, arrival, other, slack, false) > slack)
        return "is where they do not meet";
    if (!form_is_convex(&fast->form) || gap_at(fast, motion.from, other, slack, false) <= slack)
        return NULL;
    for (int32_t i = 1; i <= TURN_SAMPLES; i++) {
        float fraction = hit.fraction * (float)i / TURN_SAMPLES;
        if (gap_at(fast, graze_motion_at(motion, fraction), other, 0, true) < -slack)
            return "came late, or never";
    }
    return NULL;
}

static void check_fast_body(trial *t, const model_body *fast, graze_sweeps own)
{
    graze_motion motion = motion_of(fast);
    bool defined = path_is_defined(fast, motion);
    graze_rotation from = motion.from.rotation, to = fast->def.transform.rotation;
    bool turns = from.cosine != to.cosine || from.sine != to.sine;
    if (defined && !turns && is_zero(motion.translation)) {
        EXPECT(t, own.count == 0, "body %u has sweeps, though it stood still", fast->handle.index);
        return;
    }
    model_cast cast =
        model_shape_cast(form_shape(&fast->form), defined ? motion.from : fast->def.transform, motion.translation);
    float swing = (float)(length(minus(fast->bounds.min, fast->def.transform.position)) +
                          length(minus(fast->bounds.max, fast->def.transform.position)));
    graze_aabb reach = grown(cast.reach, turns ? 2 * swing : 0);
    int32_t matched = 0;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *other = &t->model.bodies[i];
        if ((defined && !boxes_meet(reach, other->bounds)) || !model_may_meet(fast, other))
            continue;
        graze_hit hit = hit_on(own, other->handle);
        matched += hit.found;
        const char *wrong = !defined ? NULL
                            : turns  ? judge_turning(fast, motion, other, hit)
                                     : judge_straight(&cast, other, hit);
        EXPECT(t, !wrong, "the %s sweep of body %u into body %d at %.9g %s", turns ? "turning" : "straight",
               fast->handle.index, i, hit.fraction, wrong);
    }
    EXPECT(t, matched == own.count, "body %u has %d sweeps into %d bodies that it can meet", fast->handle.index,
           own.count, matched);
}

void check_sweeps(trial *t)
{
    graze_sweeps all = graze_world_sweeps(t->live.world);
    int32_t accounted = 0;
    for (int32_t i = 0; i < t->model.slot_count && trial_is_sound(t); i++) {
        const model_body *body = &t->model.bodies[i];
        if (!body->def.is_fast || !model_is_found(body, NULL))
            continue;
        graze_sweeps own = sweeps_of(all, body->handle);
        accounted += own.count;
        for (int32_t k = 0; k < own.count; k++) {
            graze_hit hit = own.items[k].hit;
            EXPECT(t,
                   hit.fraction >= (k > 0 ? own.items[k - 1].hit.fraction : 0) && hit.fraction <= 1 &&
                       is_unit(hit.normal),
                   "sweep %d of body %d is malformed, or out of order", k, i);
        }
        model_hide_tiles(&t->model, NULL, true, body);
        check_fast_body(t, body, own);
        model_hide_tiles(&t->model, NULL, true, NULL);
    }
    EXPECT(t, accounted == all.count, "%d sweeps are of no fast body, or apart from its others", all.count - accounted);
}
