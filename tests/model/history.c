/* What a world gives must follow from what it holds, and never from how it got there. */
#include "driver.h"

#include <stdlib.h>

graze_world *make_fresh_world(trial *t)
{
    graze_world *fresh = NULL;
    const graze_world_def options = {.max_contacts = t->def.world.max_contacts,
                                     .skip_touching = t->def.world.skip_touching};
    if (!EXPECT_OK(t, graze_world_create(&options, &fresh)))
        return NULL;
    for (const model_body *body = t->model.bodies; body < t->model.bodies + t->model.slot_count; body++) {
        graze_body_def def = body->def;
        def.is_disabled |= !body->alive;
        graze_body handle;
        EXPECT_OK(t, form_create_body(fresh, &body->form, def, &handle));
    }
    return fresh;
}

void check_against_fresh_world(trial *t)
{
    graze_world *fresh = make_fresh_world(t);
    EXPECT_OK(t, graze_world_update(fresh));
    graze_contacts kept = graze_world_contacts(t->live.world), due = graze_world_contacts(fresh);
    EXPECT(t, kept.count == due.count, "a fresh world has %d contacts, not %d", due.count, kept.count);
    for (int32_t i = 0; i < kept.count && trial_is_sound(t); i++) {
        graze_contact contact = due.items[i];
        contact.a.generation = kept.items[i].a.generation;
        contact.b.generation = kept.items[i].b.generation;
        EXPECT(t, SAME_BITS(contact, kept.items[i]), "a fresh world has other bits for bodies %u and %u",
               contact.a.index, contact.b.index);
    }
    graze_world_destroy(fresh);
}

/* Changes one thing about a body, or changes it back. */
static void change_for_a_while(trial *t, const model_body *body, int32_t what, bool is_undone)
{
    graze_world *world = t->live.world;
    const graze_body_def *def = &body->def;
    if (body->form.columns > 0 && what < 4) {
        EXPECT_OK(t,
                  graze_body_set_tile(world, body->handle, 0, 0, is_undone ? body->form.ids[0] : !body->form.ids[0]));
    } else if (what == 0) {
        EXPECT_OK(t, graze_body_set_static(world, body->handle, is_undone == def->is_static));
    } else if (what == 1) {
        EXPECT_OK(t, graze_body_set_filter(world, body->handle, def->category, is_undone ? def->mask : ~def->mask));
    } else if (what == 2) {
        EXPECT_OK(t, graze_body_set_sensor(world, body->handle, is_undone == def->is_sensor));
    } else {
        graze_transform at = def->transform;
        at.position = is_undone ? at.position : random_place(&t->scenery, &t->questions);
        EXPECT_OK(t, graze_body_set_transform(world, body->handle, at));
    }
}

/* A query files the bodies. So does an update, which may be refused. */
static void look_at_world(trial *t, bool updates)
{
    int32_t count;
    EXPECT_OK(t, graze_world_query_point(t->live.world, (graze_vec2){0, 0}, NULL, NULL, 0, &count));
    if (updates && graze_world_update(t->live.world) == GRAZE_OK)
        measure_lists(t);
    else if (updates)
        excuse_allocations(t); /* it was past the cap, and so past any reserve */
}

void take_detour(trial *t, bool updates)
{
    generator *d = &t->questions;
    int32_t rarity = 1 << generator_below(d, 6), what = generator_below(d, 8);
    const generator choices = generator_from_seed((uint64_t)generator_below(d, 256));
    for (int is_undone = 0; is_undone < 2; is_undone++) {
        generator same_choices = choices;
        for (const model_body *body = t->model.bodies; body < t->model.bodies + t->model.slot_count; body++)
            if (body->alive && generator_below(&same_choices, rarity) == 0)
                change_for_a_while(t, body, what, is_undone);
        look_at_world(t, updates);
    }
}
