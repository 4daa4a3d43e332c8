/* Bad input gets its status and its fault, and changes nothing. */
#include "support/fixture.h"

typedef struct subject {
    graze_world *world;
    graze_body circle, box, both[2];
    uint64_t digest;
} subject;

static subject make_subject(void)
{
    subject s = {.world = new_world()};
    s.box = s.both[0] = add_box(s.world, 0, 0, 2, 2);
    s.circle = s.both[1] = add_circle(s.world, 2, 1, 1);
    updated(s.world);
    s.digest = world_digest(s.world);
    return s;
}

static void assert_unchanged(subject s)
{
    assert_int_equal(world_digest(s.world), s.digest);
    graze_world_destroy(s.world);
}

#define assert_argument(call) assert_int_equal(call, GRAZE_ERROR_ARGUMENT)
#define assert_not_finite(call) assert_int_equal(call, GRAZE_ERROR_NOT_FINITE)
#define assert_out_of_range(call) assert_int_equal(call, GRAZE_ERROR_OUT_OF_RANGE)

static const graze_vec2 ZERO = {0, 0}, ONE = {1, 1};
static const graze_aabb UNIT = {{0, 0}, {1, 1}};
static const graze_transform HERE = {{0, 0}, {1, 0}, {1, 1}};

TEST(bad_values_in_good_calls_change_nothing)
{
    run_trial(trial_of("misuse", 30, 1), 300);
}

TEST(a_null_world_is_empty)
{
    graze_body body = {0, 1};
    graze_world_destroy(NULL);
    assert_int_equal(graze_world_contacts(NULL).count + graze_world_sweeps(NULL).count, 0);
    assert_int_equal(graze_world_events(NULL).began_count + graze_world_events(NULL).ended_count, 0);
    assert_int_equal(graze_world_counters(NULL).bytes, 0);
    assert_int_equal(graze_world_hash(NULL), 0);
    assert_false(graze_body_exists(NULL, body) || graze_world_next_body(NULL, &body));
}

TEST(a_null_world_cannot_be_changed)
{
    graze_body body = {0, 1};
    graze_body_def def = graze_default_body();
    graze_move_result moved;
    graze_push_result pushed;
    assert_argument(graze_world_update(NULL));
    assert_argument(graze_world_reserve(NULL, &(graze_capacity){0}));
    assert_argument(graze_world_shift_origin(NULL, ZERO));
    assert_argument(graze_body_create(NULL, &def, &body));
    assert_argument(
        graze_body_create_tiles(NULL, &def, &(graze_tiles_def){1, 1, ONE, NULL, NULL, 0, NULL}, &body, NULL));
    assert_argument(graze_body_destroy(NULL, body));
    assert_argument(graze_body_set_transform(NULL, body, HERE));
    assert_argument(graze_body_teleport(NULL, body, HERE));
    assert_argument(graze_body_set_shape(NULL, body, def.shape));
    assert_argument(graze_body_set_filter(NULL, body, 1, 1));
    assert_argument(graze_body_set_group(NULL, body, 1));
    assert_argument(graze_body_set_user_data(NULL, body, 1));
    assert_argument(graze_body_set_static(NULL, body, true));
    assert_argument(graze_body_set_sensor(NULL, body, true));
    assert_argument(graze_body_set_disabled(NULL, body, true));
    assert_argument(graze_body_set_fast(NULL, body, true));
    assert_argument(graze_body_set_one_way(NULL, body, ONE));
    assert_argument(graze_body_set_tile(NULL, body, 0, 0, 0));
    assert_argument(graze_body_move_and_slide(NULL, body, ONE, NULL, &moved));
    assert_argument(graze_body_push_out(NULL, body, 1, NULL, &pushed));
    assert_argument(graze_bodies_set_poses(NULL, &body, 1, &(graze_poses){.x = &ONE.x, .y = &ONE.y}, NULL));
    assert_argument(graze_bodies_translate(NULL, &body, 1, ONE, NULL));
}

TEST(a_null_world_cannot_be_asked)
{
    graze_body body = {0, 1};
    graze_body_info info;
    graze_aabb bounds;
    graze_hit hit;
    int32_t count;
    uint16_t tile;
    bool any;
    assert_argument(graze_body_get_info(NULL, body, &info));
    assert_argument(graze_body_get_transform(NULL, body, &info.transform));
    assert_argument(graze_body_get_user_data(NULL, body, &info.user_data));
    assert_argument(graze_body_get_bounds(NULL, body, &bounds));
    assert_argument(graze_body_get_vertices(NULL, body, NULL, 0, &count));
    assert_argument(graze_body_get_contacts(NULL, body, NULL, 0, &count));
    assert_argument(graze_body_get_tile(NULL, body, 0, 0, &tile));
    assert_argument(graze_world_query_point(NULL, ZERO, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_aabb(NULL, UNIT, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_bounds(NULL, UNIT, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_shape(NULL, graze_circle(1), HERE, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_nearest(NULL, ZERO, 1, NULL, NULL, 0, &count));
    assert_argument(graze_world_cast_ray(NULL, ZERO, ONE, NULL, &hit));
    assert_argument(graze_world_cast_ray_any(NULL, ZERO, ONE, NULL, &any));
    assert_argument(graze_world_cast_ray_all(NULL, ZERO, ONE, NULL, NULL, 0, &count));
    assert_argument(graze_world_cast_rays(NULL, &(graze_ray){ZERO, ONE}, 1, NULL, &hit, NULL));
    assert_argument(graze_world_cast_shape(NULL, graze_circle(1), HERE, ONE, NULL, &hit));
}

TEST(null_pointers_are_refused)
{
    subject s = make_subject();
    graze_body_def def = graze_default_body();
    graze_body body;
    graze_hit hit;
    assert_argument(graze_world_create(NULL, NULL));
    assert_argument(graze_world_reserve(s.world, NULL));
    assert_argument(graze_world_copy(s.world, NULL));
    assert_argument(graze_world_copy(NULL, s.world));
    assert_argument(graze_body_create(s.world, NULL, &body));
    assert_argument(graze_body_create(s.world, &def, NULL));
    assert_argument(graze_body_create_tiles(s.world, &def, NULL, &body, NULL));
    assert_argument(graze_body_get_info(s.world, s.box, NULL));
    assert_argument(graze_body_get_transform(s.world, s.box, NULL));
    assert_argument(graze_body_get_user_data(s.world, s.box, NULL));
    assert_argument(graze_body_get_bounds(s.world, s.box, NULL));
    assert_argument(graze_body_get_shape(s.world, s.box, NULL, &def.shape));
    assert_argument(graze_body_move_and_slide(s.world, s.box, ONE, NULL, NULL));
    assert_argument(graze_body_push_out(s.world, s.box, 1, NULL, NULL));
    assert_argument(graze_world_cast_ray(s.world, ZERO, ONE, NULL, NULL));
    assert_argument(graze_world_cast_ray_any(s.world, ZERO, ONE, NULL, NULL));
    assert_argument(graze_world_cast_rays(s.world, NULL, 1, NULL, &hit, NULL));
    assert_argument(graze_world_cast_rays(s.world, &(graze_ray){ZERO, ONE}, 1, NULL, NULL, NULL));
    assert_argument(graze_world_cast_shape(s.world, def.shape, HERE, ONE, NULL, NULL));
    assert_false(graze_world_next_body(s.world, NULL));
    assert_unchanged(s);
}

TEST(a_list_needs_a_buffer_a_capacity_and_a_count)
{
    subject s = make_subject();
    graze_contact room; /* the largest of the items */
    int32_t count;
    const struct {
        void *out;
        int32_t capacity, *count;
    } lists[] = {{NULL, 1, &count}, {&room, -1, &count}, {&room, 1, NULL}};
    for (int32_t i = 0; i < COUNT_OF(lists); i++) {
        void *out = lists[i].out;
        int32_t capacity = lists[i].capacity, *counted = lists[i].count;
        assert_argument(graze_body_get_vertices(s.world, s.box, out, capacity, counted));
        assert_argument(graze_body_get_contacts(s.world, s.box, out, capacity, counted));
        assert_argument(graze_world_query_point(s.world, ZERO, NULL, out, capacity, counted));
        assert_argument(graze_world_query_aabb(s.world, UNIT, NULL, out, capacity, counted));
        assert_argument(graze_world_query_bounds(s.world, UNIT, NULL, out, capacity, counted));
        assert_argument(graze_world_query_shape(s.world, graze_circle(1), HERE, NULL, out, capacity, counted));
        assert_argument(graze_world_query_nearest(s.world, ZERO, 1, NULL, out, capacity, counted));
        assert_argument(graze_world_cast_ray_all(s.world, ZERO, ONE, NULL, out, capacity, counted));
    }
    assert_unchanged(s);
}

TEST(a_bad_world_def_is_refused)
{
    test_heap heap = {0};
    graze_world *world = NULL;
    assert_argument(graze_world_create(&(graze_world_def){.cell_size = -1}, &world));
    assert_not_finite(graze_world_create(&(graze_world_def){.cell_size = NAN}, &world));
    assert_out_of_range(graze_world_create(&(graze_world_def){.cell_size = 2e9f}, &world));
    assert_argument(graze_world_create(&(graze_world_def){.thread_count = -1}, &world));
    assert_argument(graze_world_create(&(graze_world_def){.max_contacts = -1}, &world));
    assert_argument(
        graze_world_create(&(graze_world_def){.allocator.allocate = test_allocator(&heap).allocate}, &world));
    assert_argument(graze_world_create(&(graze_world_def){.backend = (graze_backend)7}, &world));
    assert_null(world);
}

TEST(negative_sizes_are_refused)
{
    subject s = make_subject();
    const graze_capacity rooms[] = {{.bodies = -1}, {.vertices = -1}, {.contacts = -1},
                                    {.movers = -1}, {.sweeps = -1},   {.compounds = -1}};
    for (int32_t i = 0; i < COUNT_OF(rooms); i++)
        assert_argument(graze_world_reserve(s.world, &rooms[i]));
    graze_nearest nearest;
    graze_move_result moved;
    graze_push_result pushed;
    int32_t count;
    assert_argument(graze_world_query_aabb(s.world, (graze_aabb){{1, 0}, {0, 1}}, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_bounds(s.world, (graze_aabb){{0, 1}, {1, 0}}, NULL, NULL, 0, &count));
    assert_argument(graze_world_query_nearest(s.world, ZERO, -1, NULL, &nearest, 1, &count));
    assert_not_finite(graze_world_query_nearest(s.world, ZERO, NAN, NULL, &nearest, 1, &count));
    assert_argument(graze_body_move_and_slide(s.world, s.box, ONE, &(graze_move_def){.step_height = -1}, &moved));
    assert_argument(graze_body_push_out(s.world, s.box, -1, NULL, &pushed));
    assert_not_finite(graze_body_push_out(s.world, s.box, NAN, NULL, &pushed));
    assert_unchanged(s);
}

TEST(a_batch_that_is_wrong_as_a_whole_blames_no_element)
{
    subject s = make_subject();
    const float column[2] = {1, 1};
    const graze_poses good = {.x = column, .y = column};
    const graze_poses bad[] = {{.x = column},
                               {.y = column},
                               {column, column, .cosine = column},
                               {column, column, .sine = column},
                               {column, column, column, column, column, 0}};
    graze_fault fault = {7, {0, 0}};
    for (int32_t i = 0; i < COUNT_OF(bad); i++)
        assert_argument(graze_bodies_set_poses(s.world, s.both, 2, &bad[i], &fault));
    assert_int_equal(fault.index, -1);
    assert_argument(graze_bodies_set_poses(s.world, s.both, 2, NULL, NULL));
    assert_argument(graze_bodies_set_poses(s.world, NULL, 2, &good, NULL));
    assert_argument(graze_bodies_set_poses(s.world, s.both, -1, &good, NULL));
    assert_argument(graze_bodies_translate(s.world, NULL, 2, ONE, NULL));
    assert_argument(graze_bodies_translate(s.world, s.both, -1, ONE, NULL));
    assert_argument(graze_bodies_rotate(s.world, s.both, 2, ZERO, (graze_rotation){1, 1}, NULL));
    assert_argument(graze_bodies_scale(s.world, s.both, 2, ZERO, 0, NULL));
    assert_not_finite(graze_bodies_scale(s.world, s.both, 2, ZERO, NAN, NULL));
    assert_argument(graze_bodies_stretch(s.world, s.both, 1, ZERO, xy(1, 0), NULL));
    assert_argument(graze_bodies_reflect_line(s.world, s.both, 2, ZERO, ZERO, NULL));
    assert_not_finite(graze_bodies_reflect_line(s.world, s.both, 2, ZERO, xy(NAN, 1), NULL));
    assert_ok(graze_bodies_set_poses(s.world, NULL, 0, &good, NULL));
    assert_ok(graze_bodies_translate(s.world, NULL, 0, ONE, NULL));
    assert_unchanged(s);
}

TEST(a_refused_batch_names_the_element_and_its_position)
{
    subject s = make_subject();
    graze_fault fault;
    graze_poses poses = {.x = (const float[]){5, 2e9f}, .y = (const float[]){5, 7}};
    assert_out_of_range(graze_bodies_set_poses(s.world, s.both, 2, &poses, &fault));
    assert_int_equal(fault.index, 1);
    assert_vec_near(fault.point, 2e9, 7, 0);
    assert_int_equal(graze_bodies_stretch(s.world, s.both, 2, ZERO, xy(1, 2), &fault), GRAZE_ERROR_UNEVEN_SCALE);
    assert_int_equal(fault.index, 1);
    assert_unchanged(s);
}

TEST(a_radius_and_an_uneven_scale_never_come_together)
{
    subject s = make_subject();
    graze_transform uneven = {ONE, {1, 0}, {1, 2}};
    assert_ok(graze_body_set_transform(s.world, s.box, uneven));
    s.digest = world_digest(s.world);
    assert_int_equal(graze_body_set_transform(s.world, s.circle, uneven), GRAZE_ERROR_UNEVEN_SCALE);
    assert_int_equal(graze_body_set_shape(s.world, s.box, graze_circle(1)), GRAZE_ERROR_UNEVEN_SCALE);
    assert_unchanged(s);
}

TEST(a_facing_must_be_finite)
{
    subject s = make_subject();
    graze_body_def def = graze_default_body();
    def.one_way = xy(0, INFINITY);
    graze_body body;
    assert_not_finite(graze_body_create(s.world, &def, &body));
    assert_unchanged(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_values_in_good_calls_change_nothing),
        cmocka_unit_test(a_null_world_is_empty),
        cmocka_unit_test(a_null_world_cannot_be_changed),
        cmocka_unit_test(a_null_world_cannot_be_asked),
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(a_list_needs_a_buffer_a_capacity_and_a_count),
        cmocka_unit_test(a_bad_world_def_is_refused),
        cmocka_unit_test(negative_sizes_are_refused),
        cmocka_unit_test(a_batch_that_is_wrong_as_a_whole_blames_no_element),
        cmocka_unit_test(a_refused_batch_names_the_element_and_its_position),
        cmocka_unit_test(a_radius_and_an_uneven_scale_never_come_together),
        cmocka_unit_test(a_facing_must_be_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
