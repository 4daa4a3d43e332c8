/* What fast bodies ran into, against sweeping each past every body. */
#include "driver.h"
#include "model_cast.h"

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
                           (float)((double)from.cosine * to.sine - (double)from.sine * to.cosine)};
    const graze_transform start = {body->swept_from.position, from, body->def.transform.scale};
    return (graze_motion){start, minus(body->def.transform.position, body->swept_from.position), graze_angle(turn)};
}

/* Half a turn has no short way, and no pair function takes a motion past the limit. */
static bool path_is_defined(const model_body *body, graze_motion motion)
{
    return fabsf(motion.turn) < 3.14f && form_status(&body->form, motion.from) == GRAZE_OK &&
           magnitude(motion.translation) <= GRAZE_MAX_COORDINATE;
}

static const char *judge_straight(const model_cast *cast, const model_body *other, graze_hit hit)
{
    const char *wrong = hit.found ? model_judge_hit(cast, other, hit) : NULL;
    graze_hit sure = model_sure_hit(cast, other);
    return wrong || !model_went_past(cast, other, sure, hit) ? wrong : "came late, or never";
}

static bool turns(const model_body *body)
{
    graze_rotation from = body->swept_from.rotation, to = body->def.transform.rotation;
    return from.cosine != to.cosine || from.sine != to.sine;
}

static bool is_swept(const model_body *body)
{
    return body->def.is_fast && (turns(body) || !same_point(body->swept_from.position, body->def.transform.position));
}

static bool overlaps_after(const model_cast *cast, const model_body *other, float fraction, float slack)
{
    graze_manifold manifold;
    return fraction <= 1 &&
           graze_collide(
               cast->shape, graze_motion_at((graze_motion){cast->from, cast->translation, cast->turn}, fraction),
               form_shape(&other->form), graze_motion_at(motion_of(other), fraction), &manifold) == GRAZE_OK &&
           manifold.depth > 4 * slack;
}

/* In relative sweeps, two that have both moved meet as the pair function has it. Where either turns, the engine's turn
 * may differ by rounding, so it is enough that they touch at the hit and overlap nowhere before it. */
static const char *judge_relative(const model_cast *cast, const model_body *other, graze_hit hit)
{
    const graze_motion own = {cast->from, cast->translation, cast->turn}, motion = motion_of(other);
    /* No pair function takes a tile map or a facing. */
    if (!path_is_defined(other, motion) || !model_is_plain(other))
        return NULL;
    graze_hit due;
    graze_time_of_impact(cast->shape, own, form_shape(&other->form), motion, &due);
    due.body = due.found ? other->handle : due.body;
    if (cast->turn == 0 && !turns(other))
        return same_hit(hit, due) ? NULL : "is not the time of impact";

    float fraction = hit.found ? hit.fraction : 1;
    model_cast now = model_shape_cast(cast->shape, graze_motion_at(own, fraction), (graze_vec2){0, 0});
    now.is_one_sided = cast->is_one_sided;
    now.slack = cast->slack + model_motion_cast(&other->form, motion).slack;
    model_body posed = *other;
    if (form_status(&other->form, graze_motion_at(motion, fraction)) != GRAZE_OK)
        return NULL;
    model_place(&posed, graze_motion_at(motion, fraction));
    const char *wrong = hit.found ? model_judge_by_poses(&now, &posed, hit) : NULL;
    bool is_late = due.found && (!hit.found || hit.fraction > due.fraction + 1e-3f);
    return wrong || !is_late || !overlaps_after(cast, other, due.fraction + 1e-3f, now.slack) ? wrong
                                                                                              : "came late, or never";
}

static const char *judge_sweep(const model_cast *cast, const model_body *fast, const model_body *other,
                               bool is_relative, graze_hit hit)
{
    /* No cast takes a tile map or a facing. The shape of either holds all that could hit. */
    if (!model_is_plain(fast))
        return is_relative || !hit.found || model_meets_at(cast, other, hit.fraction) ? NULL
                                                                                      : "is where they do not meet";
    if (is_relative)
        return judge_relative(cast, other, hit);
    return turns(fast) ? model_judge_by_poses(cast, other, hit) : judge_straight(cast, other, hit);
}

static void check_fast_body(trial *t, const model_body *fast, graze_sweeps own)
{
    graze_motion motion = motion_of(fast);
    bool defined = path_is_defined(fast, motion);
    if (!is_swept(fast)) {
        EXPECT(t, own.count == 0, "body %u has sweeps, though it stood still", fast->handle.index);
        return;
    }
    motion.from = defined ? motion.from : fast->def.transform;
    motion.turn = turns(fast) ? motion.turn : 0;
    model_cast cast = model_motion_cast(&fast->form, motion);
    cast.around = &t->model;
    int32_t matched = 0;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *other = &t->model.bodies[i];
        bool is_relative = t->def.world.relative_sweeps && other->alive && is_swept(other);
        if ((defined && !is_relative && !boxes_meet(cast.reach, other->bounds)) || !model_may_meet(fast, other))
            continue;
        graze_hit hit = hit_on(own, other->handle);
        matched += hit.found;
        const char *wrong = defined ? judge_sweep(&cast, fast, other, is_relative, hit) : NULL;
        EXPECT(t, !wrong, "the %s sweep of body %u into body %d at %.9g %s", turns(fast) ? "turning" : "straight",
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
