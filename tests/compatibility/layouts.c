/* Fills each struct of 1.0 by position and reads it back by name, so that a field that has moved shows. Neighbours
 * hold different values, and a run of flags is filled once for each flag. */
#include "compatibility.h"

/* Games save these numbers, and bindings copy them. */
_Static_assert(GRAZE_OK == 0 && GRAZE_ERROR_ARGUMENT == 1 && GRAZE_ERROR_NOT_FINITE == 2 &&
                   GRAZE_ERROR_OUT_OF_RANGE == 3 && GRAZE_ERROR_CONCAVE == 4 && GRAZE_ERROR_SELF_CROSSING == 5 &&
                   GRAZE_ERROR_UNEVEN_SCALE == 6 && GRAZE_ERROR_STALE_BODY == 7 && GRAZE_ERROR_UNSUPPORTED == 8 &&
                   GRAZE_ERROR_OUT_OF_MEMORY == 9 && GRAZE_ERROR_STRAY_HOLE == 10,
               "graze_status");
_Static_assert(GRAZE_SHAPE_CIRCLE == 0 && GRAZE_SHAPE_BOX == 1 && GRAZE_SHAPE_CAPSULE == 2 &&
                   GRAZE_SHAPE_POLYGON == 3 && GRAZE_SHAPE_COMPOUND == 4,
               "graze_shape_kind");
_Static_assert(GRAZE_BACKEND_AUTO == 0 && GRAZE_BACKEND_SCALAR == 1 && GRAZE_BACKEND_SSE2 == 2 &&
                   GRAZE_BACKEND_AVX2 == 3 && GRAZE_BACKEND_NEON == 4 && GRAZE_BACKEND_WASM == 5,
               "graze_backend");
_Static_assert(GRAZE_SEPARATE == 0 && GRAZE_TOUCHING == 1 && GRAZE_OVERLAPPING == 2, "graze_relation");
_Static_assert(GRAZE_CHAIN_CLOSED == 1 && GRAZE_CHAIN_ONE_SIDED == 2, "graze_chain_flag");
_Static_assert(GRAZE_CONTACT_SENSOR == 1 && GRAZE_CONTACT_ONE_WAY == 2 && GRAZE_CONTACT_BURIED == 4,
               "graze_contact_flag");
_Static_assert(GRAZE_LAYER_CELLS == 1 && GRAZE_LAYER_SHAPES == 2 && GRAZE_LAYER_BOUNDS == 4 &&
                   GRAZE_LAYER_NORMALS == 8 && GRAZE_LAYER_CONTACTS == 16,
               "graze_layer");

static bool is_body(graze_body body, uint32_t index, uint32_t generation)
{
    return body.index == index && body.generation == generation;
}

static void check_geometry(void)
{
    graze_vec2 point = {1, 2};
    EXPECT(point.x == 1 && point.y == 2);
    graze_aabb box = {{1, 2}, {3, 4}};
    EXPECT(is_at(box.min, 1, 2) && is_at(box.max, 3, 4));
    graze_fault fault = {1, {2, 3}};
    EXPECT(fault.index == 1 && is_at(fault.point, 2, 3));
    graze_rotation rotation = {1, 2};
    EXPECT(rotation.cosine == 1 && rotation.sine == 2);
    graze_transform t = {{1, 2}, {3, 4}, {5, 6}};
    EXPECT(is_at(t.position, 1, 2) && t.rotation.cosine == 3 && is_at(t.scale, 5, 6));
    graze_motion motion = {place(1, 2), {3, 4}, 5};
    EXPECT(is_at(motion.from.position, 1, 2) && is_at(motion.translation, 3, 4) && motion.turn == 5);
    graze_ray ray = {{1, 2}, {3, 4}};
    EXPECT(is_at(ray.origin, 1, 2) && is_at(ray.translation, 3, 4));

    const graze_compound *compound = (const void *)&box; /* only compared */
    graze_shape shape = {GRAZE_SHAPE_POLYGON, 1, {2, 3}, {4, 5}, {6, 7}, 8, &point, compound};
    EXPECT(shape.kind == GRAZE_SHAPE_POLYGON && shape.radius == 1 && is_at(shape.offset, 2, 3));
    EXPECT(is_at(shape.a, 4, 5) && is_at(shape.b, 6, 7) && shape.count == 8);
    EXPECT(shape.points == &point && shape.compound == compound);

    graze_tile_kind kind = {shape, {9, 10}};
    EXPECT(kind.shape.count == 8 && is_at(kind.one_way, 9, 10));
    const uint16_t id = 1;
    graze_tiles_def tiles = {1, 2, {3, 4}, &id, &kind, 5};
    EXPECT(tiles.columns == 1 && tiles.rows == 2 && is_at(tiles.tile_size, 3, 4));
    EXPECT(tiles.ids == &id && tiles.kinds == &kind && tiles.kind_count == 5);
}

static void *allocate_nothing(void *user, size_t size, size_t alignment)
{
    (void)user;
    (void)size;
    (void)alignment;
    return NULL;
}

static void release_nothing(void *user, void *block, size_t size)
{
    (void)user;
    (void)block;
    (void)size;
}

static void run_nothing(void *user, graze_task *task, void *context, int32_t count)
{
    (void)user;
    (void)task;
    (void)context;
    (void)count;
}

static void check_world_structs(const bool *flags)
{
    int users[2];
    graze_allocator allocator = {allocate_nothing, release_nothing, &users[0]};
    EXPECT(allocator.allocate == allocate_nothing && allocator.release == release_nothing);
    graze_jobs jobs = {run_nothing, &users[1]};
    EXPECT(jobs.parallel_for == run_nothing);
    graze_world_def def = {allocator, 2, GRAZE_BACKEND_AVX2, 4, jobs, 5, flags[0], flags[1]};
    EXPECT(def.allocator.user == &users[0] && def.cell_size == 2 && def.backend == GRAZE_BACKEND_AVX2);
    EXPECT(def.thread_count == 4 && def.jobs.user == &users[1] && def.max_contacts == 5);
    EXPECT(def.track_events == flags[0] && def.skip_touching == flags[1]);

    graze_capacity capacity = {1, 2, 3, 4, 5, 6};
    EXPECT(capacity.bodies == 1 && capacity.vertices == 2 && capacity.contacts == 3);
    EXPECT(capacity.movers == 4 && capacity.sweeps == 5 && capacity.compounds == 6);
    graze_counters counters = {1, 2, 3, 4, 5, 6, 7};
    EXPECT(counters.bodies == 1 && counters.static_bodies == 2 && counters.grid_levels == 3 && counters.contacts == 4);
    EXPECT(counters.candidate_pairs == 5 && counters.exact_fallbacks == 6 && counters.bytes == 7);
}

static void check_body_structs(const bool *flags)
{
    graze_body body = {1, 2};
    EXPECT(is_body(body, 1, 2));
    graze_body_def def = {graze_circle(1), place(2, 3), 4, 5, 6, 7, {8, 9}, flags[0], flags[1], flags[2], flags[3]};
    EXPECT(def.shape.radius == 1 && is_at(def.transform.position, 2, 3) && def.category == 4 && def.mask == 5);
    EXPECT(def.group == 6 && def.user_data == 7 && is_at(def.one_way, 8, 9));
    EXPECT(def.is_static == flags[0] && def.is_sensor == flags[1]);
    EXPECT(def.is_fast == flags[2] && def.is_disabled == flags[3]);

    graze_body_info info = {place(2, 3), 4, 5, 6, 7, {8, 9}, flags[0], flags[1], flags[2], flags[3], 10, 11};
    EXPECT(is_at(info.transform.position, 2, 3) && info.category == 4 && info.mask == 5 && info.group == 6);
    EXPECT(info.user_data == 7 && is_at(info.one_way, 8, 9) && info.radius == 10 && info.vertex_count == 11);
    EXPECT(info.is_static == flags[0] && info.is_sensor == flags[1]);
    EXPECT(info.is_fast == flags[2] && info.is_disabled == flags[3]);

    const float columns[5] = {0};
    graze_poses poses = {&columns[0], &columns[1], &columns[2], &columns[3], &columns[4], 5};
    EXPECT(poses.x == &columns[0] && poses.y == &columns[1] && poses.cosine == &columns[2]);
    EXPECT(poses.sine == &columns[3] && poses.radians == &columns[4] && poses.stride == 5);
}

static void check_contact_structs(void)
{
    graze_manifold_point point = {{1, 2}, 3, 4};
    EXPECT(is_at(point.point, 1, 2) && point.depth == 3 && point.id == 4);
    graze_manifold manifold = {GRAZE_OVERLAPPING, {3, 4}, 5, 6, {point, {{7, 8}, 9, 10}}};
    EXPECT(manifold.relation == GRAZE_OVERLAPPING && is_at(manifold.normal, 3, 4) && manifold.depth == 5);
    EXPECT(manifold.point_count == 6 && manifold.points[0].id == 4 && manifold.points[1].id == 10);
    graze_gap gap = {GRAZE_TOUCHING, 2, {3, 4}, {5, 6}, {7, 8}};
    EXPECT(gap.relation == GRAZE_TOUCHING && gap.distance == 2);
    EXPECT(is_at(gap.point_a, 3, 4) && is_at(gap.point_b, 5, 6) && is_at(gap.normal, 7, 8));

    graze_contact contact = {{1, 2}, {3, 4}, 5, 6, 7, manifold};
    EXPECT(is_body(contact.a, 1, 2) && is_body(contact.b, 3, 4) && contact.piece_a == 5 && contact.piece_b == 6);
    EXPECT(contact.flags == 7 && contact.manifold.depth == 5);
    graze_contacts contacts = {&contact, 1};
    EXPECT(contacts.items == &contact && contacts.count == 1);

    graze_event began = {{1, 2}, {3, 4}, 5, 6};
    EXPECT(is_body(began.a, 1, 2) && is_body(began.b, 3, 4) && began.user_a == 5 && began.user_b == 6);
    graze_event ended = began;
    graze_events events = {&began, &ended, 1, 2};
    EXPECT(events.began == &began && events.ended == &ended && events.began_count == 1 && events.ended_count == 2);
}

static void check_query_structs(const bool *flags)
{
    graze_filter filter = {2, {3, 4}, 5, flags[0]};
    EXPECT(filter.ignore == 2 && is_body(filter.skip, 3, 4) && filter.group == 5 && filter.hit_sensors == flags[0]);
    graze_nearest nearest = {{1, 2}, 3, {4, 5}, 6};
    EXPECT(is_body(nearest.body, 1, 2) && nearest.piece == 3 && is_at(nearest.point, 4, 5) && nearest.distance == 6);
    graze_hit hit = {flags[0], flags[1], {2, 3}, 4, {5, 6}, {7, 8}, 9};
    EXPECT(hit.found == flags[0] && hit.started_inside == flags[1] && is_body(hit.body, 2, 3) && hit.piece == 4);
    EXPECT(is_at(hit.point, 5, 6) && is_at(hit.normal, 7, 8) && hit.fraction == 9);
    graze_sweep sweep = {{10, 11}, hit};
    EXPECT(is_body(sweep.body, 10, 11) && sweep.hit.fraction == 9);
    graze_sweeps sweeps = {&sweep, 1};
    EXPECT(sweeps.items == &sweep && sweeps.count == 1);

    graze_move_def def = {{2, 3}, 4, 5, 6, flags[1], filter};
    EXPECT(is_at(def.up, 2, 3) && def.max_slope == 4 && def.step_height == 5 && def.snap_distance == 6);
    EXPECT(def.drop_through == flags[1] && def.filter.group == 5);
    graze_move_result moved = {{2, 3}, {4, 5}, flags[0], flags[1], flags[2], flags[3], {6, 7}, {8, 9}, 10, {hit}};
    EXPECT(is_at(moved.position, 2, 3) && is_at(moved.carried, 4, 5) && is_at(moved.floor_normal, 6, 7));
    EXPECT(moved.on_floor == flags[0] && moved.on_wall == flags[1]);
    EXPECT(moved.on_ceiling == flags[2] && moved.stuck == flags[3]);
    EXPECT(is_body(moved.floor_body, 8, 9) && moved.hit_count == 10 && moved.hits[0].fraction == 9);
    graze_push_result pushed = {flags[0], {2, 3}};
    EXPECT(pushed.is_free == flags[0] && is_at(pushed.offset, 2, 3));
}

static void check_draw_structs(void)
{
    graze_draw_def def = {{{1, 2}, {3, 4}}, 5, 6, 7};
    EXPECT(is_at(def.view.max, 3, 4) && def.layers == 5 && def.normal_length == 6 && def.tolerance == 7);
    graze_mark mark = {GRAZE_LAYER_NORMALS, &def.view.min, 3, 4, 5, GRAZE_TOUCHING, {6, 7}};
    EXPECT(mark.layer == GRAZE_LAYER_NORMALS && mark.points == &def.view.min && mark.count == 3 && mark.radius == 4);
    EXPECT(mark.color == 5 && mark.relation == GRAZE_TOUCHING && is_body(mark.body, 6, 7));
}

void check_layouts(void)
{
    check_geometry();
    check_contact_structs();
    check_draw_structs();
    for (int raised = 0; raised < 4; raised++) {
        bool flags[4] = {false};
        flags[raised] = true;
        check_world_structs(flags);
        check_body_structs(flags);
        check_query_structs(flags);
    }
}
