/* Rays and shape casts through the world, against casting at every body. */
#include "driver.h"
#include "model_cast.h"

#include <stdlib.h>

static void check_hit(trial *t, const model_cast *cast, const graze_filter *filter, graze_hit hit)
{
    const model_body *body = model_find(&t->model, hit.body);
    const char *wrong =
        body && model_is_obstacle(body, filter) ? model_judge_hit(cast, body, hit) : "should have been left out";
    EXPECT(t, !wrong, "a %s's hit on body %u at %.9g %s", cast->is_ray ? "ray" : "shape", hit.body.index, hit.fraction,
           wrong);
}

static void check_not_past(trial *t, const model_cast *cast, const model_body *body, graze_hit hit)
{
    graze_hit sure = model_sure_hit(cast, body);
    EXPECT(t, !model_went_past(cast, body, sure, hit), "a %s went past body %u at %.9g, to %.9g",
           cast->is_ray ? "ray" : "shape", body->handle.index, sure.fraction, hit.fraction);
}

static void check_closest(trial *t, const model_cast *cast, const graze_filter *filter, graze_hit hit)
{
    if (hit.found)
        check_hit(t, cast, filter, hit);
    else
        EXPECT(t, same_hit(hit, (graze_hit){.fraction = 1}), "a miss is not blank");
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (!model_is_obstacle(body, filter))
            continue;
        check_not_past(t, cast, body, hit);
        EXPECT(t, !cast->skips_inside || !model_misses_entry(cast, body, hit.fraction, &hit, 1),
               "a cast came out of body %d, and went into it again unseen", i);
    }
}

static void check_each_body_once(trial *t, const model_cast *ray, const graze_filter *filter, const graze_hit *hits,
                                 int32_t count)
{
    int32_t matched = 0;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (!model_is_obstacle(body, filter) || !boxes_meet(body->bounds, ray->reach))
            continue;
        int32_t k = 0;
        while (k < count && !same_body(hits[k].body, body->handle))
            k++;
        matched += k < count;
        check_not_past(t, ray, body, k < count ? hits[k] : (graze_hit){.fraction = 1});
    }
    EXPECT(t, matched == count, "a ray has %d hits on %d bodies", count, matched);
}

static void check_all_hits(trial *t, const model_cast *ray, const graze_filter *filter, graze_hit closest)
{
    graze_vec2 origin = ray->from.position;
    graze_hit *hits = model_resize(NULL, t->model.live_count, sizeof *hits), few[4];
    int32_t count = 0, capacity = generator_below(&t->questions, COUNT_OF(few) + 1), full_count = 0;
    EXPECT_OK(t, graze_world_cast_ray_all(t->live.world, origin, ray->translation, filter, hits, t->model.live_count,
                                          &count));
    EXPECT_OK(t, graze_world_cast_ray_all(t->live.world, origin, ray->translation, filter, few, capacity, &full_count));
    EXPECT(t, count == full_count && count <= t->model.live_count && (count > 0) == closest.found,
           "a ray's count of hits is wrong");
    for (int32_t i = 0; i < count && trial_is_sound(t); i++) {
        check_hit(t, ray, filter, hits[i]);
        bool in_order = i == 0 ? same_hit(hits[0], closest) : model_hit_precedes(ray, hits[i - 1], hits[i]);
        EXPECT(t, in_order, "a ray's hits are out of order at %d", i);
        EXPECT(t, i >= capacity || same_hit(few[i], hits[i]), "cutting a ray's hits off changed hit %d", i);
    }
    if (trial_is_sound(t))
        check_each_body_once(t, ray, filter, hits, count);
    free(hits);
}

static model_cast in_world(trial *t, model_cast cast, const graze_filter *filter)
{
    cast.around = &t->model;
    cast.skips_inside = filter && filter->skip_inside;
    return cast;
}

static void cast_rays(trial *t, const graze_filter *filter)
{
    graze_ray rays[3] = {{{0, 0}, {0, 0}}};
    graze_hit batched[COUNT_OF(rays)];
    int32_t count = 1 + generator_below(&t->questions, COUNT_OF(rays));
    for (int32_t i = 0; i < count; i++) {
        rays[i].origin = pick_point(t, &t->questions);
        rays[i].translation = pick_translation(t, &t->questions, rays[i].origin);
    }
    /* Each call goes first at times, and so is the one to meet a changed world. */
    bool any = false, any_goes_first = generator_one_in(&t->questions, 2);
    if (any_goes_first)
        EXPECT_OK(t, graze_world_cast_ray_any(t->live.world, rays[0].origin, rays[0].translation, filter, &any));
    EXPECT_OK(t, graze_world_cast_rays(t->live.world, rays, count, filter, batched, NULL));
    for (int32_t i = 0; i < count && trial_is_sound(t); i++) {
        model_cast ray = in_world(t, model_ray(rays[i].origin, rays[i].translation), filter);
        graze_hit hit = {.found = false};
        EXPECT_OK(t, graze_world_cast_ray(t->live.world, rays[i].origin, rays[i].translation, filter, &hit));
        if (i > 0 || !any_goes_first)
            EXPECT_OK(t, graze_world_cast_ray_any(t->live.world, rays[i].origin, rays[i].translation, filter, &any));
        check_closest(t, &ray, filter, hit);
        EXPECT(t, same_hit(batched[i], hit), "a ray in a batch differs from the same ray alone");
        EXPECT(t, any == hit.found, "a ray's any hit and closest hit disagree");
        if (i == 0)
            check_all_hits(t, &ray, filter, hit);
    }
}

typedef struct hit_list {
    graze_hit *items;
    int32_t count;
} hit_list;

static graze_status list_hits(trial *t, const model_cast *cast, bool is_motion, const graze_filter *filter,
                              int32_t capacity, hit_list *out)
{
    out->items = model_resize(NULL, capacity, sizeof *out->items);
    if (is_motion)
        return graze_world_cast_motion_all(t->live.world, cast->shape,
                                           (graze_motion){cast->from, cast->translation, cast->turn}, filter,
                                           out->items, capacity, &out->count);
    return graze_world_cast_shape_all(t->live.world, cast->shape, cast->from, cast->translation, filter, out->items,
                                      capacity, &out->count);
}

static bool are_in_order(graze_hit a, graze_hit b)
{
    if (a.fraction != b.fraction || a.started_inside != b.started_inside)
        return a.fraction != b.fraction ? a.fraction < b.fraction : a.started_inside;
    return a.body.index != b.body.index ? a.body.index < b.body.index : a.piece <= b.piece;
}

/* Asks for a few, and then for all. The caller frees those. */
static hit_list checked_list(trial *t, const model_cast *cast, bool is_motion, const graze_filter *filter)
{
    hit_list few = {NULL, 0}, all = {NULL, 0};
    int32_t capacity = generator_below(&t->questions, 4);
    EXPECT_OK(t, list_hits(t, cast, is_motion, filter, capacity, &few));
    EXPECT_OK(t, list_hits(t, cast, is_motion, filter, few.count, &all));
    EXPECT(t, few.count == all.count, "a shape's count of hits changed with the capacity");
    for (int32_t i = 0; i < all.count && trial_is_sound(t); i++) {
        const model_body *body = model_find(&t->model, all.items[i].body);
        EXPECT(t, body && model_is_obstacle(body, filter), "a shape's hit %d should have been left out", i);
        EXPECT(t, i == 0 || are_in_order(all.items[i - 1], all.items[i]), "a shape's hits are out of order at %d", i);
        EXPECT(t, i >= capacity || same_hit(few.items[i], all.items[i]), "cutting a shape's hits off changed hit %d",
               i);
    }
    free(few.items);
    return all;
}

static const char *judge_first(const model_cast *cast, const model_body *body, graze_hit hit)
{
    if (cast->turn != 0)
        return model_judge_by_poses(cast, body, hit);
    if (model_went_past(cast, body, model_sure_hit(cast, body), hit))
        return "came late, or never";
    return hit.found ? model_judge_hit(cast, body, hit) : NULL;
}

static void check_hits_on_body(trial *t, const model_cast *cast, bool is_motion, const model_body *body, hit_list all)
{
    bool has_one = is_motion || cast->shape.kind == GRAZE_SHAPE_COMPOUND;
    graze_hit first = {.fraction = 1};
    const char *wrong = NULL;
    for (int32_t i = 0; i < all.count && !wrong; i++) {
        if (!same_body(all.items[i].body, body->handle))
            continue;
        if (first.found)
            wrong = has_one ? "is not the only one" : model_judge_later_hit(cast, body, all.items[i]);
        else
            first = all.items[i];
    }
    if (!wrong && (first.found || boxes_meet(cast->reach, body->bounds)))
        wrong = judge_first(cast, body, first);
    if (!wrong && model_misses_entry(cast, body, has_one ? first.fraction : 1, all.items, all.count))
        wrong = "leaves out an entry";
    EXPECT(t, !wrong, "in a list of a %s shape's hits, one on body %u from %.9g on %s",
           cast->turn != 0 ? "turning" : "straight", body->handle.index, first.fraction, wrong);
}

/* The closest hit of a straight cast goes by its place, which a list cannot show. So does a circle's that only spins.
 */
static bool is_closest_of(const model_cast *cast, hit_list all, graze_hit closest)
{
    const bool turns = cast->turn != 0 && !(cast->shape.kind == GRAZE_SHAPE_CIRCLE && is_zero(cast->shape.offset));
    for (int32_t i = 0; i < (turns ? 1 : all.count) && i < all.count; i++)
        if (same_hit(all.items[i], closest))
            return true;
    return all.count == 0 && !closest.found;
}

static void cast_shape(trial *t, const graze_filter *filter)
{
    generator *d = &t->questions;
    form f;
    graze_motion motion = {.from = pick_placement(t, d, &f)};
    motion.translation = pick_translation(t, d, motion.from.position);
    bool is_motion = generator_one_in(d, 3);
    if (is_motion && !generator_one_in(d, 4))
        motion.turn = generator_between(d, -4, 4);
    const model_cast cast = in_world(t, model_motion_cast(&f, motion), filter);
    graze_hit hit;
    if (!EXPECT_OK(t, is_motion ? graze_world_cast_motion(t->live.world, cast.shape, motion, filter, &hit)
                                : graze_world_cast_shape(t->live.world, cast.shape, motion.from, motion.translation,
                                                         filter, &hit)))
        return;
    if (motion.turn == 0)
        check_closest(t, &cast, filter, hit);
    if (motion.turn == 0 && generator_one_in(d, 2))
        return;
    hit_list all = checked_list(t, &cast, is_motion, filter);
    for (int32_t i = 0; i < t->model.slot_count && trial_is_sound(t); i++)
        if (model_is_obstacle(&t->model.bodies[i], filter))
            check_hits_on_body(t, &cast, is_motion, &t->model.bodies[i], all);
    if (trial_is_sound(t))
        EXPECT(t, is_closest_of(&cast, all, hit), "a shape's closest hit is not that of its list");
    free(all.items);
}

void ask_cast(trial *t)
{
    graze_filter storage;
    const graze_filter *filter = pick_question_filter(t, &t->questions, &storage);
    model_hide_tiles(&t->model, filter, false, NULL);
    if (generator_one_in(&t->questions, 3))
        cast_rays(t, filter);
    else
        cast_shape(t, filter);
}
