/* Input past each limit is refused within a capped memory, and the world stays usable. */
#include "support/fixture.h"

#include <stdlib.h>

#define GIB ((size_t)1 << 30)
#define assert_out_of_range(call) assert_int_equal(call, GRAZE_ERROR_OUT_OF_RANGE)

typedef struct capped_heap {
    test_heap heap;
    size_t cap;
} capped_heap;

static void *capped_allocate(void *user, size_t size, size_t alignment)
{
    capped_heap *capped = user;
    bool fits = size <= capped->cap - capped->heap.bytes;
    return fits ? test_allocator(&capped->heap).allocate(&capped->heap, size, alignment) : NULL;
}

static void capped_release(void *user, void *block, size_t size)
{
    capped_heap *capped = user;
    test_allocator(&capped->heap).release(&capped->heap, block, size);
}

static graze_allocator capped_allocator(capped_heap *capped)
{
    return (graze_allocator){capped_allocate, capped_release, capped};
}

static graze_world *capped_world(capped_heap *capped)
{
    graze_world_def def = graze_default_world();
    def.allocator = capped_allocator(capped);
    return world_from(def);
}

static void assert_still_usable(graze_world *world, const capped_heap *capped)
{
    for (graze_body body = {0, 0}; graze_world_next_body(world, &body);)
        assert_ok(graze_body_destroy(world, body));
    add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    assert_int_equal(updated(world).count, 1);
    graze_world_destroy(world);
    assert_int_equal(capped->heap.bytes, 0);
}

TEST(a_hundred_thousand_bodies_on_one_spot_are_refused)
{
    graze_vec2 points[16];
    assert_ok(graze_regular_polygon(1, COUNT_OF(points), points));
    const graze_shape shapes[] = {graze_circle(1), graze_box(1, 1), graze_polygon(points, COUNT_OF(points))};
    for (int32_t k = 0; k < COUNT_OF(shapes); k++) {
        capped_heap capped = {.cap = GIB};
        graze_world *world = capped_world(&capped);
        for (int32_t i = 0; i < 100000; i++)
            add_body(world, body_at(shapes[k], 3, 4));
        uint64_t digest = world_digest(world);
        assert_out_of_range(graze_world_update(world));
        assert_int_equal(world_digest(world), digest);
        int32_t count = 0;
        assert_ok(graze_world_query_point(world, xy(3, 4), NULL, NULL, 0, &count));
        assert_int_equal(count, 100000);
        assert_still_usable(world, &capped);
    }
}

TEST(the_cap_on_contacts_is_exact_and_a_refusal_keeps_the_last_lists)
{
    graze_world_def def = graze_default_world();
    def.max_contacts = 3;
    graze_world *world = world_from(def);
    for (int32_t i = 0; i < 4; i++)
        add_circle(world, (float)i, 0, 0.6f);
    const graze_contact *contacts = updated(world).items;
    graze_body extra = add_circle(world, 4, 0, 0.6f);
    assert_out_of_range(graze_world_update(world));
    assert_ptr_equal(graze_world_contacts(world).items, contacts);
    assert_int_equal(graze_world_events(world).began_count, 3);
    assert_ok(graze_body_destroy(world, extra));
    assert_int_equal(updated(world).count, 3);
    assert_int_equal(graze_world_events(world).began_count + graze_world_events(world).ended_count, 0);
    graze_world_destroy(world);
}

TEST(a_world_that_fills_its_memory_is_still_usable)
{
    capped_heap capped = {.cap = GIB / 128};
    graze_world *world = capped_world(&capped);
    add_circle(world, 0, 0, 1);
    add_circle(world, 1, 0, 1);
    updated(world);
    graze_body_def def = graze_default_body();
    graze_body body;
    graze_status status;
    do
        status = graze_body_create(world, &def, &body);
    while (status == GRAZE_OK);
    assert_int_equal(status, GRAZE_ERROR_OUT_OF_MEMORY);
    assert_still_usable(world, &capped);
}

TEST(too_many_bodies_or_threads_are_refused)
{
    capped_heap capped = {.cap = GIB};
    graze_world *world = capped_world(&capped), *other = NULL;
    assert_out_of_range(graze_world_create(&(graze_world_def){.thread_count = GRAZE_MAX_THREADS + 1}, &other));
    assert_out_of_range(graze_world_reserve(world, &(graze_capacity){.bodies = GRAZE_MAX_BODIES + 1}));
    assert_out_of_range(graze_world_reserve(world, &(graze_capacity){.contacts = GRAZE_MAX_CONTACTS + 1}));
    const graze_capacity rooms[] = {{.vertices = INT32_MAX},
                                    {.contacts = GRAZE_MAX_CONTACTS},
                                    {.movers = INT32_MAX},
                                    {.sweeps = INT32_MAX},
                                    {.compounds = INT32_MAX}};
    for (int32_t i = 0; i < COUNT_OF(rooms); i++) {
        graze_status status = graze_world_reserve(world, &rooms[i]);
        assert_true(status == GRAZE_ERROR_OUT_OF_RANGE || status == GRAZE_ERROR_OUT_OF_MEMORY);
    }
    assert_still_usable(world, &capped);
}

TEST(coordinates_reach_the_limit_and_no_further)
{
    const float most = GRAZE_MAX_COORDINATE, past = nextafterf(most, INFINITY);
    capped_heap capped = {.cap = GIB};
    graze_world *world = capped_world(&capped);
    graze_body body = add_circle(world, most, -most, most);
    add_body(world, body_at(graze_box(most, most), 0, 0));
    assert_int_equal(updated(world).count, 1);
    uint64_t digest = world_digest(world);
    assert_out_of_range(graze_body_set_transform(world, body, at_point(xy(past, 0))));
    assert_out_of_range(graze_body_set_shape(world, body, graze_circle(past)));
    assert_out_of_range(graze_bodies_translate(world, &body, 1, xy(64, 0), NULL));
    assert_out_of_range(graze_bodies_scale(world, &body, 1, xy(most, -most), 1.5f, NULL));
    assert_out_of_range(graze_world_shift_origin(world, xy(0, 64)));
    assert_int_equal(world_digest(world), digest);
    assert_still_usable(world, &capped);
}

TEST(a_polygon_has_no_more_vertices_than_the_limit)
{
    enum { MOST = GRAZE_MAX_POLYGON_VERTICES };
    graze_vec2 points[MOST + 1];
    assert_ok(graze_regular_polygon(100, MOST, points));
    points[MOST] = times(plus(points[0], points[MOST - 1]), 0.5f);
    capped_heap capped = {.cap = GIB};
    graze_world *world = capped_world(&capped);
    graze_body body = add_body(world, body_at(graze_polygon(points, MOST), 0, 0));
    assert_out_of_range(graze_body_set_shape(world, body, graze_polygon(points, MOST + 1)));
    assert_still_usable(world, &capped);
}

TEST(a_tile_map_has_no_more_tiles_or_kinds_than_the_limits)
{
    capped_heap capped = {.cap = GIB};
    graze_world *world = capped_world(&capped);
    graze_tile_kind *kinds = calloc(GRAZE_MAX_TILE_KINDS + 1, sizeof *kinds);
    const graze_tiles_def maps[] = {
        {.columns = GRAZE_MAX_TILE_SIDE + 1, .rows = 1, .tile_size = {1, 1}},
        {.columns = INT32_MAX, .rows = INT32_MAX, .tile_size = {1, 1}},
        {.columns = 1, .rows = 1, .tile_size = {1, 1}, .kinds = kinds, .kind_count = GRAZE_MAX_TILE_KINDS + 1},
        {.columns = 2, .rows = 1, .tile_size = {GRAZE_MAX_COORDINATE, 1}},
    };
    graze_body_def def = graze_default_body();
    graze_body body;
    for (int32_t i = 0; i < COUNT_OF(maps); i++)
        assert_out_of_range(graze_body_create_tiles(world, &def, &maps[i], &body, NULL));
    free(kinds);
    assert_still_usable(world, &capped);
}

TEST(a_compound_has_no_more_points_or_parts_than_the_limit)
{
    const int32_t count = GRAZE_MAX_OUTLINE_POINTS + 1;
    capped_heap capped = {.cap = GIB};
    graze_allocator allocator = capped_allocator(&capped);
    void *zeros = calloc((size_t)count, sizeof(graze_shape));
    graze_compound *compound = NULL;
    assert_out_of_range(graze_compound_from_outline(zeros, &count, 1, &allocator, &compound, NULL));
    assert_out_of_range(graze_compound_from_chain(zeros, count, 0, &allocator, &compound, NULL));
    assert_out_of_range(graze_compound_from_shapes(zeros, NULL, count, &allocator, &compound, NULL));
    free(zeros);
    assert_null(compound);
    assert_int_equal(capped.heap.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_bodies_on_one_spot_are_refused),
        cmocka_unit_test(the_cap_on_contacts_is_exact_and_a_refusal_keeps_the_last_lists),
        cmocka_unit_test(a_world_that_fills_its_memory_is_still_usable),
        cmocka_unit_test(too_many_bodies_or_threads_are_refused),
        cmocka_unit_test(coordinates_reach_the_limit_and_no_further),
        cmocka_unit_test(a_polygon_has_no_more_vertices_than_the_limit),
        cmocka_unit_test(a_tile_map_has_no_more_tiles_or_kinds_than_the_limits),
        cmocka_unit_test(a_compound_has_no_more_points_or_parts_than_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
