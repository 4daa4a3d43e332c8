/* Questions about what is at a place, against asking every body. */
#include "driver.h"

enum { MOST_FOUND = 24 };

typedef enum query_kind { QUERY_POINT, QUERY_AABB, QUERY_BOUNDS, QUERY_SHAPE, QUERY_NEAREST, QUERY_KINDS } query_kind;

typedef struct query {
    query_kind kind;
    const graze_filter *filter;
    graze_shape shape;
    graze_transform at;
    int32_t capacity;
} query;

static graze_status run_query(graze_world *world, const query *q, graze_body *out, int32_t *count)
{
    graze_aabb box = {q->shape.a, q->shape.b};
    switch (q->kind) {
    case QUERY_POINT:
        return graze_world_query_point(world, q->at.position, q->filter, out, q->capacity, count);
    case QUERY_AABB:
        return graze_world_query_aabb(world, box, q->filter, out, q->capacity, count);
    case QUERY_BOUNDS:
        return graze_world_query_bounds(world, box, q->filter, out, q->capacity, count);
    default:
        return graze_world_query_shape(world, q->shape, q->at, q->filter, out, q->capacity, count);
    }
}

static bool answers_query(trial *t, const query *q, const model_body *body)
{
    if (q->kind != QUERY_BOUNDS)
        return model_relation(body, q->shape, q->at, false) != GRAZE_SEPARATE;
    /* How tight bounds are is checked elsewhere. */
    graze_aabb bounds;
    return EXPECT_OK(t, graze_body_get_bounds(t->live.world, body->handle, &bounds)) &&
           boxes_meet(bounds, (graze_aabb){q->shape.a, q->shape.b});
}

static void check_query(trial *t, const query *q)
{
    static const char *const names[] = {"point", "box", "bounds", "shape"};
    graze_body found[MOST_FOUND + 1] = {{0, 0}};
    int32_t count = -1, seen = 0;
    if (!EXPECT_OK(t, run_query(t->live.world, q, q->capacity > 0 ? found : NULL, &count)))
        return;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (!model_is_found(body, q->filter) || !answers_query(t, q, body))
            continue;
        if (seen < q->capacity)
            EXPECT(t, same_body(found[seen], body->handle), "result %d of a %s query is body %u, not %d", seen,
                   names[q->kind], found[seen].index, i);
        seen++;
    }
    EXPECT(t, count == seen, "a %s query counts %d bodies, not %d", names[q->kind], count, seen);
    EXPECT(t, same_body(found[q->capacity], (graze_body){0, 0}), "a %s query wrote past its capacity", names[q->kind]);
}

static float distance_slack(const model_body *body, graze_vec2 point)
{
    return body->slack + slack_in((graze_aabb){point, point});
}

static bool nearest_is_real(const model_body *body, graze_vec2 point, const graze_nearest *found)
{
    model_piece piece;
    graze_gap gap;
    float due = model_distance(body, point), slack = distance_slack(body, point);
    if (!model_piece_at(body, found->piece, &piece) || fabsf(found->distance - due) > slack ||
        (found->distance == 0) != (due == 0))
        return false;
    if (due == 0)
        return same_point(found->point, point);
    /* A body may reach past the limit, where its nearest point cannot be asked about. */
    bool on_piece = false;
    for (int32_t part = 0; model_part_at(body, found->piece, part, &piece); part++)
        on_piece |= graze_distance(piece.shape, body->def.transform, graze_circle(0), at_point(found->point), &gap) !=
                        GRAZE_OK ||
                    gap.distance <= slack;
    return on_piece && fabs(length(minus(found->point, point)) - due) <= 2 * slack;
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

static void check_nearest(trial *t, const query *q, float range)
{
    graze_nearest found[MOST_FOUND];
    graze_vec2 point = q->at.position;
    int32_t count = -1;
    if (!EXPECT_OK(t, graze_world_query_nearest(t->live.world, point, range, q->filter, found, q->capacity, &count)) ||
        !EXPECT(t, count >= 0 && count <= q->capacity, "a nearest query wrote %d of %d", count, q->capacity) ||
        q->capacity == 0)
        return;
    for (int32_t i = 0; i < count; i++) {
        const model_body *body = model_find(&t->model, found[i].body);
        EXPECT(t,
               body && model_is_found(body, q->filter) && found[i].distance <= range &&
                   nearest_is_real(body, point, &found[i]),
               "a nearest query is wrong about body %u", found[i].body.index);
        EXPECT(t, i == 0 || comes_before(&found[i - 1], &found[i]), "a nearest query is out of order at %d", i);
    }
    graze_nearest last =
        count == q->capacity ? found[count - 1] : (graze_nearest){.body = {UINT32_MAX, 0}, .distance = range};
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        if (!model_is_found(body, q->filter) || is_among(found, count, body->handle))
            continue;
        graze_nearest left_out = {.body = body->handle, .distance = model_distance(body, point)};
        if (left_out.distance > 0)
            left_out.distance += distance_slack(body, point);
        EXPECT(t, isinf(left_out.distance) || !comes_before(&left_out, &last), "a nearest query left out body %d", i);
    }
}

static graze_aabb pick_box(trial *t, graze_vec2 corner)
{
    generator *d = &t->questions;
    graze_vec2 other = plus(corner, generator_point(d, 4 * random_size(&t->scenery, d)));
    if (generator_one_in(d, 4) || magnitude(other) > GRAZE_MAX_COORDINATE)
        other = pick_point(t, d);
    if (generator_one_in(d, 32))
        return grown((graze_aabb){{0, 0}, {0, 0}}, GRAZE_MAX_COORDINATE);
    return (graze_aabb){{fminf(corner.x, other.x), fminf(corner.y, other.y)},
                        {fmaxf(corner.x, other.x), fmaxf(corner.y, other.y)}};
}

void ask_query(trial *t)
{
    generator *d = &t->questions;
    graze_filter filter;
    form f;
    query q = {.kind = (query_kind)generator_below(d, QUERY_KINDS), .shape = graze_circle(0)};
    q.filter = pick_filter(t, d, &filter);
    model_hide_tiles(&t->model, q.filter, true, NULL);
    q.at = at_point(pick_point(t, d));
    q.capacity = generator_below(d, generator_one_in(d, 3) ? 3 : MOST_FOUND + 1);
    if (q.kind == QUERY_NEAREST) {
        float range = random_size(&t->scenery, d);
        check_nearest(t, &q, generator_one_in(d, 3) ? INFINITY : range * (float)generator_below(d, 8));
        return;
    }
    if (q.kind == QUERY_SHAPE) {
        f = random_form(&t->scenery, d, 2 * random_size(&t->scenery, d));
        q.shape = form_shape(&f);
        q.at = random_transform(&t->scenery, d, &f);
    } else if (q.kind != QUERY_POINT) {
        q.shape = box_shape(pick_box(t, q.at.position));
        q.at = at_point((graze_vec2){0, 0});
    }
    check_query(t, &q);
}
