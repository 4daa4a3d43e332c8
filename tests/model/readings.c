/* What the world says about its bodies, against what was put in. */
#include "driver.h"

void check_body(trial *t, const model_body *body)
{
    graze_body_info info;
    const graze_body_def *def = &body->def;
    if (!EXPECT_OK(t, graze_body_get_info(t->live.world, body->handle, &info)))
        return;
    uint32_t index = body->handle.index;
    EXPECT(t, same_transform(info.transform, def->transform), "body %u has the wrong transform", index);
    EXPECT(t, info.category == def->category && info.mask == def->mask && info.group == def->group,
           "body %u has the wrong filter", index);
    EXPECT(t, info.user_data == def->user_data, "body %u has the wrong user data", index);
    EXPECT(t, info.margin == def->margin && info.weight == def->weight, "body %u has the wrong margin or weight",
           index);
    EXPECT(t, same_point(info.one_way, def->one_way), "body %u faces the wrong way", index);
    EXPECT(t,
           info.is_static == def->is_static && info.is_sensor == def->is_sensor && info.is_fast == def->is_fast &&
               info.is_disabled == def->is_disabled,
           "body %u has the wrong flags", index);
    bool convex = form_is_convex(&body->form);
    float radius = convex ? body->form.shape.radius * fabsf(def->transform.scale.x) : 0;
    EXPECT(t, info.radius == radius && (info.vertex_count > 0) == convex,
           "body %u has the wrong radius or vertex count", index);
}

/* By an exact power of two, so that a body that reaches past the limit on coordinates has a hull too. */
static bool find_hull(graze_vec2 *points, int32_t *count)
{
    for (int32_t i = 0; i < *count; i++)
        points[i] = times(points[i], 0.125f);
    return graze_convex_hull(points, *count, points, count) == GRAZE_OK;
}

/* Compares hulls, since the engine may drop the vertices that rounding has made redundant. */
static bool are_vertices_of(const model_body *body, graze_vec2 *found, int32_t found_count)
{
    graze_vec2 due[GRAZE_MAX_POLYGON_VERTICES] = {{0, 0}};
    int32_t due_count = shape_world_vertices(form_shape(&body->form), body->def.transform, due);
    bool same = find_hull(due, &due_count) && find_hull(found, &found_count) && found_count == due_count;
    for (int32_t i = 0; same && i < due_count; i++)
        same = same_point(found[i], due[i]);
    return same;
}

static void check_vertices(trial *t, const model_body *body)
{
    graze_vec2 found[GRAZE_MAX_POLYGON_VERTICES] = {{0, 0}};
    int32_t count = 0;
    EXPECT_OK(t, graze_body_get_vertices(t->live.world, body->handle, found, COUNT_OF(found), &count));
    EXPECT(t, form_is_convex(&body->form) ? are_vertices_of(body, found, count) : count == 0,
           "body %u has the wrong vertices", body->handle.index);
}

static void check_shape(trial *t, const model_body *body)
{
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES] = {{0, 0}};
    graze_shape found, due = body->form.shape;
    graze_status status = graze_body_get_shape(t->live.world, body->handle, points, &found);
    expect_status(t, status, body->form.columns > 0 ? GRAZE_ERROR_ARGUMENT : GRAZE_OK, "graze_body_get_shape");
    if (status != GRAZE_OK)
        return;
    bool same = form_is_convex(&body->form)
                    ? are_vertices_of(body, points, shape_world_vertices(found, body->def.transform, points))
                    : is_due_compound(t, found.compound, due.compound) && same_point(found.offset, due.offset);
    EXPECT(t, same && found.radius == due.radius, "body %u has the wrong shape", body->handle.index);
}

static void check_bounds(trial *t, const model_body *body)
{
    graze_aabb bounds;
    if (!EXPECT_OK(t, graze_body_get_bounds(t->live.world, body->handle, &bounds)))
        return;
    for (model_piece piece = {.index = -1}; model_next_piece(body, body->bounds, &piece);)
        EXPECT(t, box_holds(grown(bounds, body->slack), piece.bounds), "the bounds of body %u leave out piece %d",
               body->handle.index, piece.index);
    if (form_is_convex(&body->form))
        EXPECT(t, box_holds(grown(body->bounds, body->slack), bounds), "the bounds of body %u are loose",
               body->handle.index);
}

static void check_tiles(trial *t, const model_body *body)
{
    const form *map = &body->form;
    uint16_t ids[COUNT_OF(map->ids)], id = 0;
    uint8_t flips[COUNT_OF(map->flips)], flip = 0;
    const graze_tile_rect all = {0, 0, map->columns, map->rows};
    if (!EXPECT_OK(t, graze_body_get_tiles(t->live.world, body->handle, all, ids, flips)))
        return;
    for (int32_t tile = 0; tile < map->columns * map->rows; tile++) {
        int32_t column = tile % map->columns, row = tile / map->columns;
        EXPECT_OK(t, graze_body_get_tile(t->live.world, body->handle, column, row, &id));
        EXPECT_OK(t, graze_body_get_tile_flips(t->live.world, body->handle, column, row, &flip));
        EXPECT(t, id == map->ids[tile] && ids[tile] == id && flip == map->flips[tile] && flips[tile] == flip,
               "tile %d of body %u reads back wrong", tile, body->handle.index);
    }
}

void ask_about_body(trial *t)
{
    const model_body *body = pick_body(t, &t->questions);
    if (!body)
        return;
    graze_transform at = {.position = {0, 0}};
    uint64_t user_data = 0;
    EXPECT_OK(t, graze_body_get_transform(t->live.world, body->handle, &at));
    EXPECT_OK(t, graze_body_get_user_data(t->live.world, body->handle, &user_data));
    EXPECT(t, same_transform(at, body->def.transform) && user_data == body->def.user_data, "body %u reads back wrong",
           body->handle.index);
    check_body(t, body);
    check_bounds(t, body);
    check_vertices(t, body);
    check_shape(t, body);
    if (body->form.columns > 0)
        check_tiles(t, body);
}

void check_census(trial *t)
{
    graze_body cursor = {0, 0};
    int32_t static_count = 0;
    for (int32_t i = 0; i < t->model.slot_count; i++) {
        const model_body *body = &t->model.bodies[i];
        EXPECT(t, graze_body_exists(t->live.world, body->handle) == body->alive,
               "the world is wrong about whether body %d exists", i);
        if (!body->alive)
            continue;
        static_count += body->def.is_static;
        EXPECT(t, graze_world_next_body(t->live.world, &cursor) && same_body(cursor, body->handle),
               "the visit missed body %d", i);
    }
    EXPECT(t, !graze_world_next_body(t->live.world, &cursor), "the visit went on to body %u", cursor.index);
    graze_counters counters = graze_world_counters(t->live.world);
    EXPECT(t, counters.bodies == t->model.live_count && counters.static_bodies == static_count,
           "the world counts %d bodies and %d static, not %d and %d", counters.bodies, counters.static_bodies,
           t->model.live_count, static_count);
    const size_t uncounted = t->live.memory->bytes - counters.bytes;
    EXPECT(t, uncounted <= t->live.memory->compound_bytes, "the world counts %zu bytes, but holds %zu", counters.bytes,
           t->live.memory->bytes);
}
