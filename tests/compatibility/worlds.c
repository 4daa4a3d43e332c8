/* The functions of base.h, world.h, contact.h and draw.h. */
#include "compatibility.h"

#include <stdlib.h>
#include <string.h>

graze_world *make_world(void)
{
    const graze_world_def def = {{NULL, NULL, NULL}, 0, GRAZE_BACKEND_AUTO, 1, {NULL, NULL}, 0, true, false};
    graze_world *world;
    EXPECT_OK(graze_world_create(&def, &world));
    return world;
}

static void check_constants(void)
{
    EXPECT(strtol(graze_version(), NULL, 10) == GRAZE_VERSION_MAJOR);
    EXPECT(strcmp(graze_status_text(GRAZE_OK), graze_status_text(GRAZE_ERROR_CONCAVE)) != 0);
    EXPECT(graze_backend_available(GRAZE_BACKEND_SCALAR));
    EXPECT(strcmp(graze_backend_name(GRAZE_BACKEND_SCALAR), "scalar") == 0);
    graze_world_def def = graze_default_world();
    EXPECT(def.thread_count == 1 && def.track_events && !def.skip_touching);
}

static void *allocate(void *held, size_t size, size_t alignment)
{
    *(size_t *)held += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *held, void *block, size_t size)
{
    *(size_t *)held -= size;
    free(block);
}

static void run_in_order(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    for (int32_t i = 0; i < count; i++)
        task(context, i);
}

static void check_own_memory(void)
{
    size_t held = 0;
    const graze_world_def def = {
        {allocate, release, &held}, 2, GRAZE_BACKEND_SCALAR, 2, {run_in_order, NULL}, 100, true, true};
    graze_world *world;
    EXPECT_OK(graze_world_create(&def, &world));
    EXPECT(graze_world_backend(world) == GRAZE_BACKEND_SCALAR);
    size_t empty = held;
    EXPECT_OK(graze_world_reserve(world, &(graze_capacity){1000, 4000, 100, 10, 10, 10}));
    EXPECT(held > empty && graze_world_counters(world).bytes == held);

    add_body(world, graze_circle(1), 0, 0);
    add_body(world, graze_circle(1), 2, 0);
    EXPECT_OK(graze_world_update(world));
    EXPECT(graze_world_counters(world).bodies == 2 && graze_world_contacts(world).count == 0);
    graze_world_destroy(world);
    EXPECT(held == 0);
}

static void check_contacts(void)
{
    graze_world *world = make_world();
    graze_body left = add_body(world, graze_circle(1), 0, 0);
    graze_body right = add_body(world, graze_circle(1), 1.5f, 0);
    EXPECT_OK(graze_world_update(world));
    graze_contacts contacts = graze_world_contacts(world);
    EXPECT(contacts.count == 1 && graze_same_body(contacts.items[0].a, left));
    EXPECT(is_at(contacts.items[0].manifold.normal, 1, 0) && is_near(contacts.items[0].manifold.depth, 0.5f));
    graze_events events = graze_world_events(world);
    EXPECT(events.began_count == 1 && events.ended_count == 0 && graze_same_body(events.began[0].b, right));

    graze_contact turned;
    int32_t count;
    EXPECT_OK(graze_body_get_contacts(world, right, &turned, 1, &count));
    EXPECT(count == 1 && graze_same_body(turned.a, right) && is_at(turned.manifold.normal, -1, 0));

    EXPECT_OK(graze_body_teleport(world, right, place(10, 0)));
    EXPECT_OK(graze_body_set_fast(world, right, true));
    EXPECT_OK(graze_world_update(world));
    EXPECT(graze_world_events(world).ended_count == 1);
    EXPECT_OK(graze_body_set_transform(world, right, place(-10, 0)));
    EXPECT_OK(graze_world_update(world));
    graze_sweeps sweeps = graze_world_sweeps(world);
    EXPECT(sweeps.count == 1 && graze_same_body(sweeps.items[0].hit.body, left));
    EXPECT(is_near(sweeps.items[0].hit.fraction, 0.4f));
    graze_world_destroy(world);
}

static void check_rollback(void)
{
    graze_world *world = make_world();
    graze_world *saved = make_world();
    graze_body body = add_body(world, graze_circle(1), 5, 5);
    EXPECT_OK(graze_world_copy(saved, world));
    EXPECT(graze_world_hash(saved) == graze_world_hash(world));
    EXPECT_OK(graze_world_shift_origin(world, xy(1, 2)));
    EXPECT(is_at(position_of(world, body), 4, 3) && is_at(position_of(saved, body), 5, 5));
    EXPECT(graze_world_hash(saved) != graze_world_hash(world));
    graze_world_destroy(saved);
    graze_world_destroy(world);
}

static void count_corners(void *corners, const graze_mark *mark)
{
    EXPECT(mark->layer == GRAZE_LAYER_SHAPES && mark->color == graze_relation_color(GRAZE_SEPARATE));
    *(int32_t *)corners += mark->count;
}

typedef struct page {
    char text[4096];
    size_t length;
} page;

static void append(void *user, const char *text, size_t length)
{
    page *p = user;
    EXPECT(p->length + length < sizeof p->text);
    memcpy(p->text + p->length, text, length);
    p->length += length;
}

static void check_drawing(void)
{
    graze_world *world = make_world();
    add_body(world, graze_box(1, 1), 0, 0);
    EXPECT_OK(graze_world_update(world));
    const graze_draw_def shapes = {{{-5, -5}, {5, 5}}, GRAZE_LAYER_SHAPES, 1, 0};
    int32_t corners = 0;
    EXPECT_OK(graze_world_draw(world, &shapes, count_corners, &corners));
    EXPECT(corners == 4);

    graze_draw_def usual = graze_default_draw(shapes.view);
    EXPECT(is_at(usual.view.max, 5, 5) && usual.layers & GRAZE_LAYER_SHAPES);
    page svg = {"", 0};
    EXPECT_OK(graze_world_write_svg(world, &usual, true, append, &svg));
    EXPECT(strstr(svg.text, "<svg") && strstr(svg.text, "</svg>"));
    graze_world_destroy(world);
}

void check_worlds(void)
{
    check_constants();
    check_own_memory();
    check_contacts();
    check_rollback();
    check_drawing();
}
