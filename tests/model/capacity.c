/* How much room a trial takes, and that a world which has reserved so much allocates nothing. */
#include "driver.h"

static void raise_to(int32_t *most, int32_t count)
{
    *most = count > *most ? count : *most;
}

/* Up to 4 vertices, up to 8, and so on. */
static int32_t size_class(int32_t vertex_count)
{
    int32_t index = 0;
    while (4 << index < vertex_count)
        index++;
    return index;
}

void measure_bodies(trial *t)
{
    int32_t vertices[COUNT_OF(t->most_vertices)] = {0}, movers = 0, compounds = 0;
    for (const model_body *body = t->model.bodies; body < t->model.bodies + t->model.slot_count; body++) {
        if (!body->alive)
            continue;
        if (body->form.shape.kind == GRAZE_SHAPE_POLYGON)
            vertices[size_class(body->form.shape.count)] += body->form.shape.count;
        movers += body->is_mover || body->def.is_fast;
        compounds += body->form.shape.kind == GRAZE_SHAPE_COMPOUND;
    }
    graze_capacity *most = &t->report.capacity;
    most->vertices = 0;
    for (int32_t i = 0; i < COUNT_OF(vertices); i++) {
        raise_to(&t->most_vertices[i], vertices[i]);
        most->vertices += t->most_vertices[i];
    }
    raise_to(&most->bodies, t->model.live_count);
    raise_to(&most->movers, movers);
    raise_to(&most->compounds, compounds);
}

void measure_lists(trial *t)
{
    raise_to(&t->report.capacity.contacts, graze_world_contacts(t->live.world).count);
    raise_to(&t->report.capacity.sweeps, graze_world_sweeps(t->live.world).count);
}

void check_no_allocation(trial *t, const char *action)
{
    if (t->def.reserve)
        EXPECT(t, t->ledgers[0].allocations + t->ledgers[1].allocations == t->excused_allocations,
               "%s allocated, within the capacity that was reserved", action);
}

void excuse_allocations(trial *t)
{
    t->excused_allocations = t->ledgers[0].allocations + t->ledgers[1].allocations;
}
