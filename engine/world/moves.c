/* A character's whole move: ride the floor, get free, slide, and find the floor again. */
#include "character/slide.h"
#include "math/angle.h"
#include "world/world.h"

graze_move_def graze_default_move(void)
{
    return (graze_move_def){.max_slope = 0};
}

static graze_status check_move(const graze_move_def *def)
{
    GRAZE_TRY(check_direction(def->up));
    GRAZE_TRY(check_length(def->step_height));
    GRAZE_TRY(check_length(def->snap_distance));
    GRAZE_TRY(check_finite(def->max_slope));
    return def->max_slope >= 0 && def->max_slope < (float)(HALF_TURN / 2) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static void start_walker(walker *w, const graze_move_def *def)
{
    w->up = point_is_zero(def->up) ? (vec){0, 0} : vec_unit(vec_of(def->up));
    /* A slope of exactly the limit counts, however its vertices were rounded. */
    w->floor_cosine =
        max_double(graze_rotation_of((def->max_slope > 0 ? def->max_slope : HALF_TURN / 4) + 0.002).x, 0.001);
    w->step_height = def->step_height;
    w->grounded = false;
    w->result = (graze_move_result){.hit_count = 0};
    w->body.filter.pieces.skips_one_way |= def->drop_through;
    w->body.filter.skipped_tags |= def->drop_through ? TAG_ONE_WAY : 0;
}

typedef struct sinkage {
    const walker *walker;
    double most, deepest; /* straight down */
} sinkage;

static bool note_sinkage(void *context, const piece *p)
{
    sinkage *s = context;
    const piece *rider = &s->walker->body.now.whole;
    if (graze_piece_relation(p, rider) != GRAZE_OVERLAPPING)
        return true;
    nearest_axis axis = graze_piece_axis(p, rider);
    double depth =
        is_floor(s->walker, axis.normal) ? max_double(-axis.gap, 0) / vec_dot(axis.normal, s->walker->up) : -1;
    s->deepest = depth <= s->most ? max_double(s->deepest, depth) : s->deepest;
    return true;
}

/* Rounding, or the floor's turning, may leave a rider sunk into it, and through a one-way floor it would fall. */
static void rise_out_of_floor(walker *w, const placed_shape *floor, double carried, double turned)
{
    mover *m = &w->body;
    double size = vec_length(vec_between(m->now.whole.bounds.min, m->now.whole.bounds.max));
    sinkage sunk = {
        w, 2 * (carried + turned * size) + 8 * mover_skin(m) + few_steps(box_magnitude(floor->whole.bounds)), -1};
    placed_search_box(floor, m->now.whole.bounds, note_sinkage, &sunk);
    if (sunk.deepest >= 0)
        graze_mover_advance(m, vec_round(vec_scale(w->up, sunk.deepest + mover_skin(m))));
}

/* The floor has moved already, so it is no obstacle on the way. */
static void ride_floor(walker *w, const body_store *store, const ground_state *footing)
{
    mover *m = &w->body;
    graze_transform at = columns_transform(&store->shapes, footing->floor.index);
    vec carry = vec_between(footing->anchor_then, transform_point(&at, footing->anchor));
    double turned = vec_length(vec_sub(rotation_vec(at.rotation), rotation_vec(footing->turn)));
    if ((vec_is_zero(carry) && turned == 0))
        return;

    placed_shape floor = placed_through(&m->filter, store, footing->floor.index);
    graze_vec2 start = m->at.position;
    uint32_t skipped = m->filter.skipped[1];
    m->filter.skipped[1] = footing->floor.index;
    graze_walker_slide(w, vec_round(carry));
    rise_out_of_floor(w, &floor, vec_length(carry), turned);
    m->filter.skipped[1] = skipped;
    w->result.carried = vec_round(vec_between(start, m->at.position));
    for (int32_t i = 0; i < w->result.hit_count; i++)
        w->result.hits[i].fraction = 0;
}

static bool slide_from_anywhere(walker *w, graze_vec2 translation)
{
    return graze_walker_slide(w, translation) ||
           (graze_mover_work_free(&w->body) && graze_walker_slide(w, translation));
}

/* It cannot get out of what it is in. If only its ride took it there it lets the floor go, and else it is stuck. */
static void give_up_ride(walker *w, graze_vec2 start, graze_vec2 translation)
{
    graze_hit inside = graze_mover_look(&w->body, (graze_vec2){0, 0}).hit;
    graze_mover_put(&w->body, start);
    w->result = (graze_move_result){.hit_count = 0}, w->grounded = false;
    if (!graze_walker_slide(w, translation))
        w->result = (graze_move_result){.stuck = true, .hit_count = 1, .hits = {inside}};
}

/* Returns its floor. */
static graze_hit walk(walker *w, const body_store *store, graze_vec2 translation, const graze_move_def *def)
{
    mover *m = &w->body;
    const body_extra *extra = store_extra(store, m->filter.asker);
    bool has_up = !vec_is_zero(w->up);
    graze_vec2 start = m->at.position;
    if (has_up && store_has_floor(store, extra) && body_passes(&m->filter, store, extra->ground.floor.index)) {
        ride_floor(w, store, &extra->ground);
        w->grounded = true;
    }
    graze_vec2 carried = m->at.position;
    if (!slide_from_anywhere(w, translation)) {
        graze_mover_put(m, carried);
        give_up_ride(w, start, translation);
        carried = start;
    }
    if (!has_up || w->result.stuck)
        return no_hit();

    /* What a slope has lifted it by is taken back past the top, so that a hill is no ramp to fly off. */
    double climbed = max_double(vec_dot(vec_between(carried, m->at.position), w->up), 0);
    /* A move up leaves the floor, unless it was running up that very floor. */
    double travel = vec_length(vec_of(translation)), level = 4 * FLT_EPSILON * travel;
    bool rises = vec_dot(vec_of(translation), w->up) > level;
    graze_hit floor = graze_walker_settle(w, travel, rises ? 0 : def->snap_distance + climbed);
    floor.found &= !rises || vec_dot(vec_of(translation), vec_of(floor.normal)) <= level;
    return floor;
}

/* Its floor, or else the one below that could rise to meet it before its next move. */
static ground_state find_footing(const walker *w, const body_store *store, graze_hit floor)
{
    if (!floor.found)
        return NO_GROUND;
    graze_transform at = columns_transform(&store->shapes, floor.body.index);
    graze_vec2 anchor = graze_untransform_point(at, floor.point);
    return (ground_state){floor.body,
                          store->records[floor.body.index].teleports,
                          anchor,
                          transform_point(&at, anchor),
                          at.rotation,
                          vec_round(w->up),
                          (float)w->floor_cosine};
}

graze_status graze_body_move_and_slide(graze_world *world, graze_body body, graze_vec2 translation,
                                       const graze_move_def *def, graze_move_result *out)
{
    graze_move_def chosen = def ? *def : graze_default_move();
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_point(translation));
    GRAZE_TRY(check_move(&chosen));
    body_store *store = &world->store;
    walker w;
    GRAZE_TRY(graze_mover_start(&w.body, world_prepare_search(world), body, &chosen.filter));
    graze_vec2 target = point_add(w.body.at.position, translation);
    GRAZE_TRY(check_point(target));
    if (!point_is_zero(chosen.up)) {
        GRAZE_TRY(array_reserve_more(&world->heap, store->extras, !store_extra(store, body.index)));
        graze_store_add_extra(store, body.index)->has_up = true;
    }

    start_walker(&w, &chosen);
    graze_hit floor = no_hit();
    if (store_is_enabled(store, body.index)) {
        floor = walk(&w, store, translation, &chosen);
        body_extra *extra = store_extra(store, body.index);
        if (extra)
            extra->ground = find_footing(&w, store, floor);
    } else {
        w.body.at.position = target;
    }
    graze_world_place_body(world, body.index, w.body.at);

    *out = w.result;
    out->position = w.body.at.position;
    if (floor.found)
        out->on_floor = true, out->floor_normal = floor.normal, out->floor_body = floor.body;
    return GRAZE_OK;
}

graze_status graze_body_push_out(graze_world *world, graze_body body, float max_distance, const graze_filter *filter,
                                 graze_push_result *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_range(max_distance));
    mover m;
    GRAZE_TRY(graze_mover_start(&m, world_prepare_search(world), body, filter));
    graze_vec2 start = m.at.position;
    out->is_free = !store_is_enabled(&world->store, body.index) || graze_mover_push_out(&m, max_distance);
    out->offset = vec_round(vec_between(start, m.at.position));
    graze_world_place_body(world, body.index, m.at);
    return GRAZE_OK;
}
