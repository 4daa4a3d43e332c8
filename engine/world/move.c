/* A character's whole move: ride the floor, get free, slide, and find the floor again. */
#include "geometry/angle.h"
#include "world/slide.h"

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
    w->floor_cosine = max_double(graze_turn_of((def->max_slope > 0 ? def->max_slope : HALF_TURN / 4) + 0.002).x, 0.001);
    w->step_height = def->step_height;
    w->grounded = false;
    w->result = (graze_move_result){.hit_count = 0};
    w->body.local.drops_through = w->body.now.drops_through = def->drop_through;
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

/* The floor has moved already, so it is no obstacle on the way. Rounding or its turning may then leave the
 * rider sunk into it, which on a one-way floor would mean falling through. */
static void ride_floor(walker *w, const body_store *store, const body_extra *extra)
{
    graze_transform at = columns_transform(&store->shapes, extra->floor.index);
    vec carry = vec_between(extra->anchor_then, transform_point(&at, extra->anchor));
    mover *m = &w->body;
    m->sieve.ignored = extra->floor;
    if (!vec_is_zero(carry))
        graze_walker_slide(w, vec_round(carry));
    if (!vec_is_zero(carry) || extra->floor_turn.cosine != at.rotation.cosine ||
        extra->floor_turn.sine != at.rotation.sine) {
        figure floor;
        graze_body_figure(store, extra->floor.index, &floor);
        double turned = vec_length(vec_sub(rotation_vec(at.rotation), rotation_vec(extra->floor_turn)));
        double size = vec_length(vec_between(m->now.whole.bounds.min, m->now.whole.bounds.max));
        sinkage sunk = {w,
                        2 * (vec_length(carry) + turned * size) + 8 * mover_skin(m) +
                            few_steps(box_magnitude(floor.whole.bounds)),
                        -1};
        figure_search_box(&floor, m->now.whole.bounds, note_sinkage, &sunk);
        if (sunk.deepest >= 0)
            graze_mover_advance(m, vec_round(vec_scale(w->up, sunk.deepest + mover_skin(m))));
    }
    m->sieve.ignored = (graze_body){0, 0};
    for (int32_t i = 0; i < w->result.hit_count; i++)
        w->result.hits[i].fraction = 0;
}

static void remember_floor(body_store *store, uint32_t slot, graze_hit floor)
{
    body_extra *extra = store_extra(store, slot);
    if (!extra)
        return;
    extra->floor = floor.found ? floor.body : (graze_body){0, 0};
    if (floor.found) {
        graze_transform at = columns_transform(&store->shapes, floor.body.index);
        extra->anchor = graze_untransform_point(at, floor.point);
        extra->anchor_then = transform_point(&at, extra->anchor);
        extra->floor_turn = at.rotation;
    }
}

/* Returns its floor. */
static graze_hit walk(walker *w, const body_store *store, graze_vec2 translation, const graze_move_def *def)
{
    const body_extra *extra = store_extra(store, w->body.sieve.self.index);
    bool has_up = !vec_is_zero(w->up);
    w->grounded = has_up && extra && store_has(store, extra->floor) && store_is_enabled(store, extra->floor.index) &&
                  sieve_passes(&w->body.sieve, store->shapes.labels[extra->floor.index]);
    graze_vec2 start = w->body.at.position;
    if (w->grounded)
        ride_floor(w, store, extra);
    graze_vec2 carried = w->body.at.position;
    w->result.stuck = !graze_walker_slide(w, translation) &&
                      !(graze_mover_push_out(&w->body, INFINITY) && graze_walker_slide(w, translation));
    if (w->result.stuck)
        graze_mover_put(&w->body, start);
    if (!has_up || w->result.stuck)
        return no_hit();

    /* A move up leaves the floor, unless it was running up that very floor. */
    double rise = vec_dot(vec_of(translation), w->up), travel = vec_length(vec_of(translation));
    bool rises = rise > 4 * FLT_EPSILON * travel;
    /* What a slope has lifted it by is taken back past the top, so that a hill is no ramp to fly off. */
    double climbed = max_double(vec_dot(vec_between(carried, w->body.at.position), w->up), 0);
    graze_hit floor = graze_walker_settle(w, travel, rises ? 0 : def->snap_distance + climbed);
    floor.found &= !rises || vec_dot(vec_of(translation), vec_of(floor.normal)) <= 4 * FLT_EPSILON * travel;
    return floor;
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
    GRAZE_TRY(graze_mover_start(&w.body, world, body, &chosen.filter));
    graze_vec2 target = point_add(w.body.at.position, translation);
    GRAZE_TRY(check_point(target));
    if (!point_is_zero(chosen.up)) {
        GRAZE_TRY(array_reserve_more(&world->heap, store->extras, !store_extra(store, body.index)));
        graze_store_add_extra(store, body.index);
    }

    start_walker(&w, &chosen);
    graze_hit floor = no_hit();
    if (store_is_enabled(store, body.index))
        floor = walk(&w, store, translation, &chosen);
    else
        w.body.at.position = target;
    graze_world_move_body(world, body.index, w.body.at);
    remember_floor(store, body.index, floor);

    *out = w.result;
    out->position = w.body.at.position;
    if (floor.found)
        out->on_floor = true, out->floor_normal = floor.normal, out->floor_body = floor.body;
    return GRAZE_OK;
}
