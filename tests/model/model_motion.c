/* Casts that may turn, judged by poses along their way: the engine's turn may differ from the model's by rounding. */
#include "model_cast.h"

enum { FIRST_SAMPLES = 4, ENTRY_SAMPLES = 12 };

model_cast model_motion_cast(const form *f, graze_motion motion)
{
    const graze_shape shape = form_shape(f);
    model_cast cast = model_shape_cast(shape, motion.from, motion.translation);
    graze_aabb start;
    graze_shape_bounds(shape, motion.from, &start);
    float arm =
        (float)(length(minus(start.min, motion.from.position)) + length(minus(start.max, motion.from.position)));
    cast.turn = motion.turn;
    cast.is_one_sided = f->one_sided;
    cast.reach = grown(cast.reach, motion.turn != 0 ? 2 * arm : 0);
    cast.slack = fmaxf(cast.slack, slack_in(cast.reach));
    return cast;
}

/* Signed: negative is a depth. It counts only within `reach`, and is NaN if the pose is past the limit. */
static float gap_at(const model_cast *cast, float fraction, const model_body *body, float reach, bool solid_only)
{
    graze_transform at = graze_motion_at((graze_motion){cast->from, cast->translation, cast->turn}, fraction);
    float least = INFINITY;
    graze_aabb near;
    if (graze_shape_bounds(cast->shape, at, &near) != GRAZE_OK)
        return NAN;
    for (model_piece piece = {.index = -1}; model_next_piece(body, grown(near, reach), &piece);) {
        graze_gap gap;
        graze_manifold manifold;
        graze_distance(cast->shape, at, piece.shape, body->def.transform, &gap);
        graze_collide(cast->shape, at, piece.shape, body->def.transform, &manifold);
        if (!(solid_only && piece.one_way))
            least = fminf(least, gap.distance - manifold.depth);
    }
    return least;
}

static float pose_slack(const model_cast *cast, const model_body *body)
{
    return 4 * (cast->slack + body->slack);
}

bool model_meets_at(const model_cast *cast, const model_body *body, float fraction)
{
    float slack = pose_slack(cast, body);
    return !(gap_at(cast, fraction, body, slack, false) > slack);
}

const char *model_judge_by_poses(const model_cast *cast, const model_body *body, graze_hit hit)
{
    float slack = pose_slack(cast, body);
    if (hit.found && !model_meets_at(cast, body, hit.fraction))
        return "is where they do not meet";
    if (hit.started_inside && cast->skips_inside)
        return "is on what it started in";
    /* A depth on the way proves nothing of a one-sided chain, nor of a shape that was there from the start. */
    if (cast->is_one_sided || model_meets_at(cast, body, 0))
        return NULL;
    for (int32_t i = 1; i <= FIRST_SAMPLES; i++)
        if (gap_at(cast, hit.fraction * (float)i / FIRST_SAMPLES, body, 0, true) < -slack)
            return "came late, or never";
    return NULL;
}

static bool has_hit_between(const model_body *body, const graze_hit *hits, int32_t count, float from, float to)
{
    for (int32_t i = 0; i < count; i++)
        if (same_body(hits[i].body, body->handle) && hits[i].fraction >= from && hits[i].fraction <= to)
            return true;
    return false;
}

bool model_misses_entry(const model_cast *cast, const model_body *body, float limit, const graze_hit *hits,
                        int32_t count)
{
    if (cast->is_one_sided || !boxes_meet(cast->reach, body->bounds))
        return false;
    float slack = pose_slack(cast, body), clear = -1;
    for (int32_t i = 0; i <= ENTRY_SAMPLES; i++) {
        float fraction = limit * (float)i / ENTRY_SAMPLES, gap = gap_at(cast, fraction, body, slack, false);
        if (gap > slack)
            clear = fraction;
        else if (clear >= 0 && gap < -slack && gap_at(cast, fraction, body, 0, true) < -slack &&
                 !has_hit_between(body, hits, count, clear, fraction))
            return true;
    }
    return false;
}
