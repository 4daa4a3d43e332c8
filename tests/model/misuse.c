/* Good calls with one bad value each. Every one must get its status, and leave the world as it was. */
#include "driver.h"

/* What calls write to. Nothing may, when they are refused. */
typedef struct outputs {
    graze_body body, bodies[2];
    graze_body_info info;
    graze_aabb bounds;
    graze_vec2 points[GRAZE_MAX_POLYGON_VERTICES];
    graze_shape shape;
    graze_contact contact;
    graze_nearest nearest;
    graze_overlap overlap;
    int32_t counts[2];
    graze_hit hits[2];
    graze_move_result moved;
    graze_push_result pushed;
    int32_t count;
    uint16_t tile;
    bool any;
} outputs;

typedef struct misuse {
    trial *t;
    graze_world *world;
    const model_body *body; /* a live one */
    outputs out;
} misuse;

static graze_status spoil_number(generator *d, float *number)
{
    static const float spoilt[] = {NAN, INFINITY, -INFINITY, 1.000001e9f, -3e38f};
    *number = spoilt[generator_below(d, COUNT_OF(spoilt))];
    return isfinite(*number) ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_ERROR_NOT_FINITE;
}

static graze_status spoil_point(generator *d, graze_vec2 *point)
{
    return spoil_number(d, generator_one_in(d, 2) ? &point->x : &point->y);
}

static graze_status spoil_transform(generator *d, graze_transform *at)
{
    switch (generator_below(d, 6)) {
    case 0:
        at->scale = (graze_vec2){0, 0};
        return GRAZE_ERROR_ARGUMENT;
    case 1:
        at->rotation = (graze_rotation){0.8f, 0.61f};
        return GRAZE_ERROR_ARGUMENT;
    case 2:
        at->rotation.sine = NAN;
        return GRAZE_ERROR_NOT_FINITE;
    case 3:
        at->scale.y = INFINITY;
        return GRAZE_ERROR_NOT_FINITE;
    default:
        return spoil_point(d, &at->position);
    }
}

static graze_status spoil_shape(generator *d, graze_shape *shape)
{
    static const graze_vec2 dart[] = {{0, 0}, {2, 1}, {0, 2}, {1, 1}}, bow[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    const struct {
        graze_shape shape;
        graze_status status;
    } spoilt[] = {
        {graze_circle(-1), GRAZE_ERROR_ARGUMENT},
        {graze_box(1, -1), GRAZE_ERROR_ARGUMENT},
        {graze_polygon(NULL, 3), GRAZE_ERROR_ARGUMENT},
        {graze_polygon(dart, 0), GRAZE_ERROR_ARGUMENT},
        {graze_compound_shape(NULL), GRAZE_ERROR_ARGUMENT},
        {graze_circle(NAN), GRAZE_ERROR_NOT_FINITE},
        {graze_segment(dart[0], (graze_vec2){INFINITY, 0}), GRAZE_ERROR_NOT_FINITE},
        {graze_offset(graze_box(1, 1), (graze_vec2){0, NAN}), GRAZE_ERROR_NOT_FINITE},
        {graze_box(2e9f, 1), GRAZE_ERROR_OUT_OF_RANGE},
        {graze_polygon(dart, 4), GRAZE_ERROR_CONCAVE},
        {graze_polygon(bow, 4), GRAZE_ERROR_SELF_CROSSING},
    };
    int32_t choice = generator_below(d, COUNT_OF(spoilt));
    *shape = spoilt[choice].shape;
    return spoilt[choice].status;
}

/* Zero, past the last slot, or of another generation. */
static graze_body stale_handle(const trial *t, generator *d)
{
    const model_body *slot = &t->model.bodies[generator_below(d, t->model.slot_count)];
    const graze_body handles[] = {{0, 0},
                                  {(uint32_t)t->model.slot_count, 1},
                                  {UINT32_MAX, UINT32_MAX},
                                  {slot->handle.index, slot->handle.generation + slot->alive},
                                  {slot->handle.index, slot->handle.generation + 1},
                                  {slot->handle.index, 0}};
    return handles[generator_below(d, COUNT_OF(handles))];
}

static void pass_bad_motion(misuse *m, graze_shape shape, graze_motion motion, graze_status due)
{
    trial *t = m->t;
    outputs *out = &m->out;
    EXPECT_STATUS(t, due, graze_world_cast_motion(m->world, shape, motion, NULL, out->hits));
    EXPECT_STATUS(t, due, graze_world_cast_motion_all(m->world, shape, motion, NULL, out->hits, 2, &out->count));
    if (motion.turn != 0)
        return;
    EXPECT_STATUS(t, due, graze_world_cast_shape(m->world, shape, motion.from, motion.translation, NULL, out->hits));
    EXPECT_STATUS(
        t, due,
        graze_world_cast_shape_all(m->world, shape, motion.from, motion.translation, NULL, out->hits, 2, &out->count));
    graze_fault fault;
    const graze_shape_query casts[] = {{.shape = graze_circle(1), .at = at_point((graze_vec2){0, 0})},
                                       {.shape = shape, .at = motion.from, .translation = motion.translation}};
    EXPECT_STATUS(t, due, graze_world_cast_shape_batch(m->world, casts, 2, NULL, out->hits, &fault));
    EXPECT(t, fault.index == 1, "a batch of casts blamed cast %d", fault.index);
}

static void pass_bad_turn(misuse *m)
{
    graze_motion motion = {.from = at_point((graze_vec2){0, 0})};
    graze_status due = spoil_number(&m->t->changes, &motion.turn);
    pass_bad_motion(m, graze_box(1, 1), motion, due);
}

static void pass_bad_point(misuse *m)
{
    trial *t = m->t;
    outputs *out = &m->out;
    graze_vec2 good = random_place(&t->scenery, &t->changes), bad = good;
    graze_status due = spoil_point(&t->changes, &bad);
    const graze_body *body = &m->body->handle;
    EXPECT_STATUS(t, due, graze_world_query_point(m->world, bad, NULL, out->bodies, 2, &out->count));
    EXPECT_STATUS(t, due, graze_world_query_aabb(m->world, (graze_aabb){bad, bad}, NULL, out->bodies, 2, &out->count));
    EXPECT_STATUS(t, due,
                  graze_world_query_bounds(m->world, (graze_aabb){bad, bad}, NULL, out->bodies, 2, &out->count));
    EXPECT_STATUS(t, due, graze_world_query_nearest(m->world, bad, 1, NULL, &out->nearest, 1, &out->count));
    EXPECT_STATUS(t, due, graze_world_cast_ray(m->world, bad, good, NULL, out->hits));
    EXPECT_STATUS(t, due, graze_world_cast_ray_any(m->world, good, bad, NULL, &out->any));
    EXPECT_STATUS(t, due, graze_world_cast_ray_all(m->world, good, bad, NULL, out->hits, 2, &out->count));

    EXPECT_STATUS(t, due, graze_world_shift_origin(m->world, bad));
    EXPECT_STATUS(t, due, graze_bodies_translate(m->world, body, 1, bad, NULL));
    EXPECT_STATUS(t, due, graze_bodies_rotate(m->world, body, 1, bad, graze_degrees(180), NULL));
    EXPECT_STATUS(t, due, graze_bodies_reflect_point(m->world, body, 1, bad, NULL));
    if (form_is_convex(&m->body->form))
        EXPECT_STATUS(t, due, graze_body_move_and_slide(m->world, *body, bad, NULL, &out->moved));
    if (due == GRAZE_ERROR_NOT_FINITE)
        EXPECT_STATUS(t, due, graze_body_set_one_way(m->world, *body, bad));

    graze_fault fault;
    const graze_ray rays[] = {{good, good}, {good, bad}};
    EXPECT_STATUS(t, due, graze_world_cast_rays(m->world, rays, 2, NULL, out->hits, &fault));
    EXPECT(t, fault.index == 1, "a batch of rays blamed ray %d", fault.index);
    EXPECT_STATUS(t, due, graze_world_cast_ray_batch(m->world, rays, 2, NULL, out->hits, &fault));
    EXPECT(t, fault.index == 1, "a batch of rays on threads blamed ray %d", fault.index);
    pass_bad_motion(m, graze_circle(1), (graze_motion){at_point(good), bad, 0}, due);
}

static void pass_bad_placement(misuse *m, graze_shape shape, graze_transform at, graze_status due)
{
    graze_body_def def = graze_default_body();
    def.shape = shape, def.transform = at;
    EXPECT_STATUS(m->t, due, graze_body_create(m->world, &def, &m->out.body));
    EXPECT_STATUS(m->t, due, graze_world_query_shape(m->world, shape, at, NULL, m->out.bodies, 2, &m->out.count));
    EXPECT_STATUS(m->t, due, graze_world_query_pieces(m->world, shape, at, NULL, &m->out.overlap, 1, &m->out.count));
    EXPECT_STATUS(m->t, due,
                  graze_world_query_nearest_to_shape(m->world, shape, at, 1, NULL, &m->out.nearest, 1, &m->out.count));
    graze_fault fault;
    const graze_shape_query queries[] = {{.shape = graze_circle(1), .at = at_point((graze_vec2){0, 0})},
                                         {.shape = shape, .at = at}};
    EXPECT_STATUS(m->t, due,
                  graze_world_query_shape_batch(m->world, queries, 2, NULL, m->out.bodies, 1, m->out.counts, &fault));
    EXPECT(m->t, fault.index == 1, "a batch of queries blamed query %d", fault.index);
    pass_bad_motion(m, shape, (graze_motion){at, {1, 0}, 0}, due);
}

static void pass_bad_transform(misuse *m)
{
    graze_transform at = m->body->def.transform;
    graze_status due = spoil_transform(&m->t->changes, &at);
    pass_bad_placement(m, graze_box(1, 1), at, due);
    EXPECT_STATUS(m->t, due, graze_body_set_transform(m->world, m->body->handle, at));
    EXPECT_STATUS(m->t, due, graze_body_teleport(m->world, m->body->handle, at));
}

static void pass_bad_shape(misuse *m)
{
    graze_shape shape;
    graze_status due = spoil_shape(&m->t->changes, &shape);
    pass_bad_placement(m, shape, m->body->def.transform, due);
    EXPECT_STATUS(m->t, due, graze_body_set_shape(m->world, m->body->handle, shape));
    pass_bad_placement(m, graze_circle(1), (graze_transform){{0, 0}, {1, 0}, {1, 2}}, GRAZE_ERROR_UNEVEN_SCALE);
}

static void pass_stale_handle(misuse *m)
{
    trial *t = m->t;
    outputs *out = &m->out;
    graze_body stale = stale_handle(t, &t->changes);
    graze_transform at = m->body->def.transform;
    const graze_status statuses[] = {
        graze_body_destroy(m->world, stale),
        graze_body_get_info(m->world, stale, &out->info),
        graze_body_get_transform(m->world, stale, &out->info.transform),
        graze_body_get_user_data(m->world, stale, &out->info.user_data),
        graze_body_get_bounds(m->world, stale, &out->bounds),
        graze_body_get_vertices(m->world, stale, out->points, 1, &out->count),
        graze_body_get_shape(m->world, stale, out->points, &out->shape),
        graze_body_get_contacts(m->world, stale, &out->contact, 1, &out->count),
        graze_body_get_tile(m->world, stale, 0, 0, &out->tile),
        graze_body_set_tile(m->world, stale, 0, 0, 0),
        graze_body_set_tile_flips(m->world, stale, 0, 0, 1),
        graze_body_set_margin(m->world, stale, 1),
        graze_body_set_weight(m->world, stale, 1),
        graze_body_set_transform(m->world, stale, at),
        graze_body_teleport(m->world, stale, at),
        graze_body_set_shape(m->world, stale, graze_box(1, 1)),
        graze_body_set_filter(m->world, stale, 2, 2),
        graze_body_set_group(m->world, stale, 7),
        graze_body_set_user_data(m->world, stale, 7),
        graze_body_set_static(m->world, stale, true),
        graze_body_set_sensor(m->world, stale, true),
        graze_body_set_disabled(m->world, stale, true),
        graze_body_set_fast(m->world, stale, true),
        graze_body_set_one_way(m->world, stale, (graze_vec2){0, 1}),
        graze_body_move_and_slide(m->world, stale, (graze_vec2){1, 0}, NULL, &out->moved),
        graze_body_push_out(m->world, stale, 1, NULL, &out->pushed),
    };
    for (int32_t i = 0; i < COUNT_OF(statuses); i++)
        EXPECT(t, statuses[i] == GRAZE_ERROR_STALE_BODY, "call %d with the stale handle %u:%u gave status %d", i,
               stale.index, stale.generation, (int)statuses[i]);
    EXPECT(t, !graze_body_exists(m->world, stale), "the stale handle %u:%u exists", stale.index, stale.generation);
}

/* Long enough that the bad element falls in any lane, and in the tail. */
static void pass_bad_batch(misuse *m)
{
    enum { MOST = 21 };
    trial *t = m->t;
    generator *d = &t->changes;
    graze_body bodies[MOST];
    graze_transform rows[MOST];
    int32_t count = 1 + generator_below(d, MOST), culprit = generator_below(d, count);
    for (int32_t i = 0; i < count; i++) {
        bodies[i] = pick_body(t, d)->handle;
        rows[i] = at_point(random_place(&t->scenery, d));
    }
    graze_poses poses = {&rows->position.x, &rows->position.y, &rows->rotation.cosine, &rows->rotation.sine, NULL,
                         sizeof *rows};
    graze_status due = GRAZE_ERROR_ARGUMENT;
    graze_fault fault;
    switch (generator_below(d, 4)) {
    case 0:
        rows[culprit].rotation.cosine = 1.001f;
        break;
    case 1:
        due = spoil_point(d, &rows[culprit].position);
        break;
    case 2:
        poses.radians = poses.sine, poses.cosine = poses.sine = NULL;
        rows[culprit].rotation.sine = INFINITY, due = GRAZE_ERROR_NOT_FINITE;
        break;
    default:
        bodies[culprit] = stale_handle(t, d), due = GRAZE_ERROR_STALE_BODY;
        EXPECT_STATUS(t, due, graze_bodies_translate(m->world, bodies, count, (graze_vec2){1, 1}, &fault));
        EXPECT(t, fault.index == culprit, "a translation blamed element %d, not %d", fault.index, culprit);
    }
    EXPECT_STATUS(t, due, graze_bodies_set_poses(m->world, bodies, count, &poses, &fault));
    EXPECT(t, fault.index == culprit, "a batch of poses blamed element %d, not %d", fault.index, culprit);
}

static void pass_bad_tile(misuse *m)
{
    const form *map = &m->body->form;
    graze_body body = m->body->handle;
    graze_status off_map = map->columns > 0 ? GRAZE_ERROR_OUT_OF_RANGE : GRAZE_ERROR_ARGUMENT;
    EXPECT_STATUS(m->t, off_map, graze_body_set_tile(m->world, body, map->columns, 0, 1));
    EXPECT_STATUS(m->t, off_map, graze_body_get_tile(m->world, body, 0, -1, &m->out.tile));
    EXPECT_STATUS(m->t, GRAZE_ERROR_ARGUMENT, graze_body_set_tile(m->world, body, 0, 0, TILE_KINDS + 1));
    EXPECT_STATUS(m->t, GRAZE_ERROR_ARGUMENT, graze_body_set_tile_flips(m->world, body, 0, 0, 8));
    EXPECT_STATUS(m->t, off_map,
                  graze_body_set_tiles(m->world, body, (graze_tile_rect){1, 0, map->columns, 1}, map->ids, NULL, NULL));
    /* All but the last are good. */
    uint16_t ids[COUNT_OF(map->ids)] = {0};
    ids[map->columns > 0 ? map->columns * map->rows - 1 : 0] = TILE_KINDS + 1;
    EXPECT_STATUS(
        m->t, GRAZE_ERROR_ARGUMENT,
        graze_body_set_tiles(m->world, body, (graze_tile_rect){0, 0, map->columns, map->rows}, ids, NULL, NULL));
}

void misuse_world(trial *t)
{
    static void (*const kinds[])(misuse *) = {pass_bad_point, pass_bad_transform, pass_bad_shape, pass_stale_handle,
                                              pass_bad_batch, pass_bad_tile,      pass_bad_turn};
    misuse m = {.t = t, .world = t->live.world, .body = pick_body(t, &t->changes)};
    if (!m.body)
        return;
    unsigned char untouched[sizeof m.out];
    memset(untouched, 0x5A, sizeof untouched);
    memcpy(&m.out, untouched, sizeof untouched);
    uint64_t before = world_digest(m.world);
    int32_t kind = generator_below(&t->changes, COUNT_OF(kinds));
    kinds[kind](&m);
    EXPECT(t, world_digest(m.world) == before, "a refused call of kind %d changed the world", kind);
    EXPECT(t, same_bytes(&m.out, untouched, sizeof untouched), "a refused call of kind %d wrote to its outputs", kind);
}
