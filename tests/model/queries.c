/* Questions about what is at a place, against asking every body. */
#include "driver.h"

enum { MOST_FOUND = 24 };

typedef enum query_kind { QUERY_POINT, QUERY_AABB, QUERY_BOUNDS, QUERY_SHAPE, QUERY_KINDS } query_kind;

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
    q.filter = pick_question_filter(t, d, &filter);
    model_hide_tiles(&t->model, q.filter, true, NULL);
    q.at = at_point(pick_point(t, d));
    q.capacity = generator_below(d, generator_one_in(d, 3) ? 3 : MOST_FOUND + 1);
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
