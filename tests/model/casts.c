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
    for (int32_t i = 0; i < t->model.slot_count; i++)
        if (model_is_obstacle(&t->model.bodies[i], filter))
            check_not_past(t, cast, &t->model.bodies[i], hit);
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

/* Short and long, along an axis, of no length, or exactly to a point of interest. */
static graze_vec2 pick_translation(trial *t, graze_vec2 from)
{
    generator *d = &t->questions;
    graze_vec2 way = minus(pick_point(t, d), from);
    int32_t kind = generator_below(d, 16);
    if (kind < 5 || magnitude(way) > GRAZE_MAX_COORDINATE)
        way = generator_point(d, 8 * random_size(&t->scenery, d));
    else if (kind < 7)
        way = times(way, 0.99f * GRAZE_MAX_COORDINATE / fmaxf(magnitude(way), 1));
    int32_t axes = generator_below(d, 16);
    return (graze_vec2){axes > 12 ? 0 : way.x, axes < 2 || axes == 15 ? 0 : way.y};
}

static void cast_rays(trial *t, const graze_filter *filter)
{
    graze_ray rays[3] = {{{0, 0}, {0, 0}}};
    graze_hit batched[COUNT_OF(rays)];
    int32_t count = 1 + generator_below(&t->questions, COUNT_OF(rays));
    for (int32_t i = 0; i < count; i++) {
        rays[i].origin = pick_point(t, &t->questions);
        rays[i].translation = pick_translation(t, rays[i].origin);
    }
    /* Each call goes first at times, and so is the one to meet a changed world. */
    bool any = false, any_goes_first = generator_one_in(&t->questions, 2);
    if (any_goes_first)
        EXPECT_OK(t, graze_world_cast_ray_any(t->live.world, rays[0].origin, rays[0].translation, filter, &any));
    EXPECT_OK(t, graze_world_cast_rays(t->live.world, rays, count, filter, batched, NULL));
    for (int32_t i = 0; i < count && trial_is_sound(t); i++) {
        model_cast ray = model_ray(rays[i].origin, rays[i].translation);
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

static void cast_shape(trial *t, const graze_filter *filter)
{
    generator *d = &t->questions;
    form f = random_form(&t->scenery, d, random_size(&t->scenery, d));
    graze_transform from = random_transform(&t->scenery, d, &f);
    if (generator_one_in(d, 2))
        from.position = pick_point(t, d);
    model_cast cast = model_shape_cast(form_shape(&f), from, pick_translation(t, from.position));
    graze_hit hit;
    if (EXPECT_OK(t, graze_world_cast_shape(t->live.world, cast.shape, from, cast.translation, filter, &hit)))
        check_closest(t, &cast, filter, hit);
}

void ask_cast(trial *t)
{
    graze_filter storage;
    const graze_filter *filter = pick_filter(t, &t->questions, &storage);
    model_hide_tiles(&t->model, filter, false, NULL);
    if (generator_one_in(&t->questions, 2))
        cast_shape(t, filter);
    else
        cast_rays(t, filter);
}
