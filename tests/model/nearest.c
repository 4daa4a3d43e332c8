/* The bodies nearest to a point or a shape, against measuring to every body. */
#include "driver.h"

enum { MOST_NEAREST = 24 };

typedef struct nearest_question {
    bool is_point;
    graze_shape shape;
    graze_transform at;
    float range, slack;
    const graze_filter *filter;
    int32_t capacity;
} nearest_question;

/* A body may reach past the limit, where its nearest point cannot be asked about. That counts as right. */
static bool is_at_distance(graze_shape shape, graze_transform at, graze_vec2 point, float distance, float slack)
{
    graze_gap gap;
    return graze_distance(shape, at, graze_circle(0), at_point(point), &gap) != GRAZE_OK ||
           fabsf(gap.distance - distance) <= slack;
}

static bool nearest_is_real(const nearest_question *q, const model_body *body, const graze_nearest *found)
{
    model_piece piece;
    float due = model_distance(body, q->shape, q->at), slack = body->slack + q->slack;
    if (!model_piece_at(body, found->piece, &piece) || fabsf(found->distance - due) > slack ||
        (found->distance == 0) != (due == 0))
        return false;
    if (due == 0)
        return !q->is_point || same_point(found->point, q->at.position);
    bool on_piece = false;
    for (int32_t part = 0; model_part_at(body, found->piece, part, &piece); part++)
        on_piece |= is_at_distance(piece.shape, body->def.transform, found->point, 0, slack);
    return on_piece && is_at_distance(q->shape, q->at, found->point, due, 2 * slack);
}

static bool comes_before(const graze_nearest *p, const graze_nearest *q)
{
    return p->distance < q->distance || (p->distance == q->distance && p->body.index < q->body.index);
}

static bool is_among(const graze_nearest *found, int32_t count, graze_body body)
{
    while (count > 0 && !same_body(found[count - 1].body, body))
        count--;
    return count > 0;
}

static void check_none_left_out(trial *t, const nearest_question *q, const graze_nearest *found, int32_t count)
{
    graze_nearest last =
        count == q->capacity ? found[count - 1] : (graze_nearest){.body = {UINT32_MAX, 0}, .distance = q->range};
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (!model_is_found(body, q->filter) || is_among(found, count, body->handle))
            continue;
        graze_nearest left_out = {.body = body->handle, .distance = model_distance(body, q->shape, q->at)};
        if (left_out.distance > 0)
            left_out.distance += body->slack + q->slack;
        EXPECT(t, isinf(left_out.distance) || !comes_before(&left_out, &last), "a nearest query left out body %d", i);
    }
}

static graze_status run_nearest(graze_world *world, const nearest_question *q, graze_nearest *out, int32_t *count)
{
    if (q->is_point)
        return graze_world_query_nearest(world, q->at.position, q->range, q->filter, out, q->capacity, count);
    return graze_world_query_nearest_to_shape(world, q->shape, q->at, q->range, q->filter, out, q->capacity, count);
}

static void check_nearest(trial *t, const nearest_question *q)
{
    graze_nearest found[MOST_NEAREST];
    int32_t count = -1;
    if (!EXPECT_OK(t, run_nearest(t->live.world, q, found, &count)) ||
        !EXPECT(t, count >= 0 && count <= q->capacity, "a nearest query wrote %d of %d", count, q->capacity) ||
        q->capacity == 0)
        return;
    for (int32_t i = 0; i < count; i++) {
        const model_body *body = model_find(&t->model, found[i].body);
        EXPECT(t,
               body && model_is_found(body, q->filter) && found[i].distance <= q->range &&
                   nearest_is_real(q, body, &found[i]),
               "a nearest query is wrong about body %u", found[i].body.index);
        EXPECT(t, i == 0 || comes_before(&found[i - 1], &found[i]), "a nearest query is out of order at %d", i);
    }
    check_none_left_out(t, q, found, count);
}

void ask_for_nearest(trial *t)
{
    generator *d = &t->questions;
    graze_filter filter;
    form f = {.shape = graze_circle(0)};
    nearest_question q = {.is_point = generator_one_in(d, 2)};
    q.at = q.is_point ? at_point(pick_point(t, d)) : pick_placement(t, d, &f);
    q.shape = form_shape(&f);
    graze_aabb bounds;
    graze_shape_bounds(q.shape, q.at, &bounds);
    q.slack = slack_in(bounds);
    q.filter = pick_question_filter(t, d, &filter);
    q.capacity = generator_below(d, generator_one_in(d, 3) ? 3 : MOST_NEAREST + 1);
    q.range = random_size(&t->scenery, d);
    q.range = generator_one_in(d, 3) ? INFINITY : q.range * (float)generator_below(d, 8);
    model_hide_tiles(&t->model, q.filter, true, NULL);
    check_nearest(t, &q);
}
