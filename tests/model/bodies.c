/* Making, changing and destroying one body. */
#include "driver.h"

static bool giant_is_missing(const trial *t)
{
    return t->def.scene->giant > 0 && (t->model.slot_count == 0 || !t->model.bodies[0].alive);
}

void create_body(trial *t)
{
    generator *d = &t->changes;
    float size = giant_is_missing(t) ? t->def.scene->giant : random_size(&t->scenery, d);
    bool is_map = generator_one_in(d, t->def.scene->mostly_static ? 10 : 50);
    form f = is_map ? random_tile_map(&t->scenery, d, size) : random_form(&t->scenery, d, size);
    graze_body_def def = random_body(&t->scenery, d, &f);
    graze_body handle = {0, 0};
    ATTEMPT(t, t->live, form_create_body(t->live.world, &f, def, &handle));
    if (is_map)
        excuse_allocations(t);
    if (!expect_status(t, t->attempt.status, form_status(&f, def.transform), "creating a body") ||
        t->attempt.status != GRAZE_OK)
        return;

    const model_body *before = handle.index < (uint32_t)t->model.slot_count ? &t->model.bodies[handle.index] : NULL;
    bool is_new =
        before ? !before->alive && !same_body(before->handle, handle) : handle.index == (uint32_t)t->model.slot_count;
    if (EXPECT(t, is_new && (handle.index | handle.generation) != 0, "a new body got the handle %u:%u", handle.index,
               handle.generation))
        check_body(t, model_add(&t->model, handle, &def, &f));
}

void destroy_body(trial *t)
{
    model_body *body = pick_body(t, &t->changes);
    if (!body)
        return;
    EXPECT_OK(t, graze_body_destroy(t->live.world, body->handle));
    EXPECT(t, !graze_body_exists(t->live.world, body->handle), "body %u outlived its destruction", body->handle.index);
    model_remove(&t->model, body);
}

static void move_body(trial *t, model_body *body)
{
    generator *d = &t->changes;
    graze_transform at = random_transform(&t->scenery, d, &body->form);
    if (generator_one_in(d, 2))
        at = graze_translate(body->def.transform, random_step(&t->scenery, d, 8 * t->def.scene->size));
    bool teleports = generator_one_in(d, 3);
    graze_status due = form_status(&body->form, at);
    EXPECT_STATUS(t, due,
                  (teleports ? graze_body_teleport : graze_body_set_transform)(t->live.world, body->handle, at));
    if (due != GRAZE_OK)
        return;
    model_place(body, at);
    if (teleports)
        model_restart_sweep(body);
}

static void edit_one_tile(trial *t, model_body *body)
{
    form *map = &body->form;
    int32_t tile = generator_below(&t->changes, map->columns * map->rows);
    int32_t column = tile % map->columns, row = tile / map->columns;
    if (!generator_one_in(&t->changes, 4)) {
        map->ids[tile] = random_tile(&t->changes, map);
        EXPECT_OK(t, graze_body_set_tile(t->live.world, body->handle, column, row, map->ids[tile]));
        return;
    }
    map->flips[tile] = random_flips(&t->changes);
    ATTEMPT(t, t->live, graze_body_set_tile_flips(t->live.world, body->handle, column, row, map->flips[tile]));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_set_tile_flips");
    excuse_allocations(t);
}

static void edit_rectangle(trial *t, model_body *body)
{
    generator *d = &t->changes;
    form *map = &body->form;
    graze_tile_rect rect = {.column = generator_below(d, map->columns)};
    rect.row = generator_below(d, map->rows);
    rect.columns = generator_below(d, map->columns - rect.column + 1);
    rect.rows = generator_below(d, map->rows - rect.row + 1);
    bool sets_ids = !generator_one_in(d, 4), sets_flips = generator_one_in(d, 3);
    uint16_t ids[COUNT_OF(map->ids)];
    uint8_t flips[COUNT_OF(map->flips)];
    for (int32_t i = 0; i < rect.columns * rect.rows; i++) {
        int32_t tile = (rect.row + i / rect.columns) * map->columns + rect.column + i % rect.columns;
        ids[i] = map->ids[tile] = sets_ids ? random_tile(d, map) : map->ids[tile];
        flips[i] = map->flips[tile] = sets_flips ? random_flips(d) : map->flips[tile];
    }
    ATTEMPT(t, t->live,
            graze_body_set_tiles(t->live.world, body->handle, rect, sets_ids ? ids : NULL, sets_flips ? flips : NULL,
                                 NULL));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_set_tiles");
    if (sets_flips)
        excuse_allocations(t);
}

static void edit_tiles(trial *t, model_body *body)
{
    for (int32_t edits = 1 + generator_below(&t->changes, 4); edits > 0; edits--)
        (generator_one_in(&t->changes, 4) ? edit_rectangle : edit_one_tile)(t, body);
}

void edit_a_map(trial *t)
{
    model_body *first = pick_body(t, &t->changes);
    for (model_body *body = first; body && body < t->model.bodies + t->model.slot_count; body++) {
        if (body->alive && body->form.columns > 0) {
            edit_tiles(t, body);
            return;
        }
    }
}

static void reshape_body(trial *t, model_body *body)
{
    if (body->form.columns > 0 && !generator_one_in(&t->changes, 4)) {
        edit_tiles(t, body);
        return;
    }
    bool is_giant = t->def.scene->giant > 0 && body->handle.index == 0;
    form f =
        random_form(&t->scenery, &t->changes, is_giant ? t->def.scene->giant : random_size(&t->scenery, &t->changes));
    ATTEMPT(t, t->live, graze_body_set_shape(t->live.world, body->handle, form_shape(&f)));
    expect_status(t, t->attempt.status, form_status(&f, body->def.transform), "graze_body_set_shape");
    if (t->attempt.status != GRAZE_OK)
        return;
    body->form = f;
    model_place(body, body->def.transform);
}

static void refilter_body(trial *t, model_body *body)
{
    graze_body_def *def = &body->def;
    def->category = generator_one_in(&t->changes, 3) ? random_categories(&t->changes) : 1;
    def->mask = generator_one_in(&t->changes, 3) ? random_categories(&t->changes) : UINT64_MAX;
    EXPECT_OK(t, graze_body_set_filter(t->live.world, body->handle, def->category, def->mask));
}

static void regroup_body(trial *t, model_body *body)
{
    body->def.group = generator_one_in(&t->changes, 2) ? (uint32_t)generator_below(&t->changes, 3) : 0;
    EXPECT_OK(t, graze_body_set_group(t->live.world, body->handle, body->def.group));
}

static void relabel_body(trial *t, model_body *body)
{
    body->def.user_data = scramble(body->def.user_data + 1);
    EXPECT_OK(t, graze_body_set_user_data(t->live.world, body->handle, body->def.user_data));
}

static void switch_static(trial *t, model_body *body)
{
    body->def.is_static = generator_one_in(&t->changes, 4) != t->def.scene->mostly_static;
    EXPECT_OK(t, graze_body_set_static(t->live.world, body->handle, body->def.is_static));
}

static void switch_sensor(trial *t, model_body *body)
{
    body->def.is_sensor = generator_one_in(&t->changes, 6);
    EXPECT_OK(t, graze_body_set_sensor(t->live.world, body->handle, body->def.is_sensor));
}

static void switch_disabled(trial *t, model_body *body)
{
    bool is_disabled = generator_one_in(&t->changes, 6);
    EXPECT_OK(t, graze_body_set_disabled(t->live.world, body->handle, is_disabled));
    if (body->def.is_disabled && !is_disabled)
        model_restart_sweep(body);
    body->def.is_disabled = is_disabled;
}

static void switch_fast(trial *t, model_body *body)
{
    bool is_fast = generator_one_in(&t->changes, 4);
    ATTEMPT(t, t->live, graze_body_set_fast(t->live.world, body->handle, is_fast));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_set_fast");
    if (is_fast && !body->def.is_fast)
        model_restart_sweep(body);
    body->def.is_fast = is_fast;
}

static void switch_one_way(trial *t, model_body *body)
{
    body->def.one_way = generator_one_in(&t->changes, 5) ? random_facing(&t->changes) : (graze_vec2){0, 0};
    ATTEMPT(t, t->live, graze_body_set_one_way(t->live.world, body->handle, body->def.one_way));
    expect_status(t, t->attempt.status, GRAZE_OK, "graze_body_set_one_way");
}

static void switch_margin(trial *t, model_body *body)
{
    body->def.margin = random_margin(&t->scenery, &t->changes);
    EXPECT_OK(t, graze_body_set_margin(t->live.world, body->handle, body->def.margin));
}

static void switch_weight(trial *t, model_body *body)
{
    body->def.weight = random_weight(&t->changes);
    EXPECT_OK(t, graze_body_set_weight(t->live.world, body->handle, body->def.weight));
}

static bool has_other_settings(const graze_body_def *a, const graze_body_def *b)
{
    return a->category != b->category || a->mask != b->mask || a->group != b->group || a->margin != b->margin ||
           a->is_static != b->is_static || a->is_sensor != b->is_sensor || a->is_disabled != b->is_disabled ||
           a->is_fast != b->is_fast || !same_point(a->transform.position, b->transform.position);
}

/* A few changes to one body in a row, since their combinations are what an engine forgets. */
void change_body(trial *t)
{
    static void (*const changes[])(trial *, model_body *) = {
        move_body,       move_body,    move_body,      reshape_body,  reshape_body,
        refilter_body,   regroup_body, relabel_body,   switch_static, switch_sensor,
        switch_disabled, switch_fast,  switch_one_way, switch_margin, switch_weight};
    model_body *body = pick_body(t, &t->changes);
    if (!body)
        return;
    for (int32_t count = 1 + generator_below(&t->changes, 3); count > 0; count--) {
        const graze_body_def before = body->def;
        const uint64_t hash = graze_world_hash(t->live.world);
        changes[generator_below(&t->changes, COUNT_OF(changes))](t, body);
        EXPECT(t, !has_other_settings(&before, &body->def) || graze_world_hash(t->live.world) != hash,
               "the hash does not see a change to body %u", body->handle.index);
        measure_bodies(t);
    }
    check_body(t, body);
}
