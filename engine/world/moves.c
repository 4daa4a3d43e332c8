/* The public calls for one character. */
#include "world/moves.h"

#include "character/land.h"
#include "character/push_out.h"
#include "character/surfaces.h"
#include "math/angle.h"

static const graze_move_def DEFAULT_MOVE = {.max_slope = 0};

graze_move_def graze_default_move(void)
{
    return DEFAULT_MOVE;
}

static graze_status check_move_def(const graze_move_def *def)
{
    GRAZE_TRY(check_direction(def->up));
    GRAZE_TRY(check_length(def->step_height));
    GRAZE_TRY(check_length(def->snap_distance));
    GRAZE_TRY(check_length(def->corner_slip));
    GRAZE_TRY(check_finite(def->max_slope));
    return def->max_slope >= 0 && def->max_slope < (float)(HALF_TURN / 2) ? GRAZE_OK : GRAZE_ERROR_ARGUMENT;
}

static graze_status check_character(const graze_world *world, graze_body body)
{
    GRAZE_TRY(check_body(world, body));
    return store_form(&world->store, body.index) == FORM_COMPOSITE ? GRAZE_ERROR_ARGUMENT : GRAZE_OK;
}

move_request graze_request_of(const graze_move *move)
{
    return (move_request){move->body.index, move->translation, move->def ? move->def : &DEFAULT_MOVE, NULL};
}

graze_status graze_check_move(const graze_world *world, const graze_move *move, const graze_transform *from)
{
    GRAZE_TRY(check_body(world, move->body));
    GRAZE_TRY(check_point(move->translation));
    if (move->def)
        GRAZE_TRY(check_move_def(move->def));
    GRAZE_TRY(check_character(world, move->body));
    if (from)
        GRAZE_TRY(graze_store_check_transform(&world->store, move->body.index, from));
    return check_point(
        point_add(from ? from->position : world->store.shapes.poses[move->body.index].position, move->translation));
}

/* Characters that ignore each other need not file each other's moves. But the bodies that give way to one have filters
 * of their own. */
static void solve_in_world(mover *m, graze_world *world, const move_request *request, graze_move_result *out,
                           move_outcome *outcome)
{
    const body_store *store = &world->store;
    const body_view view = world_bodies(world);
    if (!request->def->shove && store_hides_unfiled_from(store, &store->filters[request->slot])) {
        graze_solve_move(m, &view, request, out, outcome);
        if (!m->has_seen_character)
            return;
    }
    world_prepare_search(world);
    graze_solve_move(m, &view, request, out, outcome);
}

static void place_at(graze_world *world, uint32_t slot, graze_vec2 position)
{
    graze_transform at = columns_transform(&world->store.shapes, slot);
    at.position = position;
    graze_world_place_body(world, slot, at);
}

void graze_world_commit_move(graze_world *world, const move_request *request, graze_vec2 position,
                             const move_outcome *outcome)
{
    body_store *store = &world->store;
    const uint32_t slot = request->slot;
    bool is_first = !store->changed[UNFILED].has_any, is_known = is_first || store->only_movers_are_unfiled;
    place_at(world, slot, position);
    store->unfiled_movers =
        is_first ? store->filters[slot] : filter_union(&store->unfiled_movers, &store->filters[slot]);
    store->only_movers_are_unfiled = is_known;

    if (move_needs_extra(store, request))
        graze_store_add_extra(store, slot);
    body_extra *extra = store_extra(store, slot);
    if (extra) {
        extra->has_up |= !point_is_zero(request->def->up);
        extra->ground = outcome->ground;
    }
    if (!outcome->keeps_pushes && array_count(store->pushes) > 0)
        graze_store_drop_pushes_of(store, slot);
    if (!(store->shapes.tags[slot] & TAG_CHARACTER))
        graze_store_set_character(store, slot, true);
}

/* A crate that was shoved from where its ride will take it has had that ride. */
static void commit_crate(graze_world *world, const displaced_body *crate)
{
    place_at(world, crate->slot, crate->position);
    if (!crate->is_carried)
        return;
    ground_state *ground = &store_extra(&world->store, crate->slot)->ground;
    const graze_transform at = columns_transform(&world->store.shapes, ground->floor.index);
    ground->anchor_then = ground_anchor_at(ground, &at);
    ground->turn = at.rotation;
}

void graze_world_make_move(graze_world *world, const move_request *request, graze_move_result *out)
{
    mover m;
    move_outcome outcome;
    solve_in_world(&m, world, request, out, &outcome);
    for (int32_t i = 0; i < m.displaced.count; i++)
        if (m.displaced.items[i].is_shoved)
            commit_crate(world, &m.displaced.items[i]);
    graze_world_commit_move(world, request, out->position, &outcome);
}

graze_status graze_body_move_and_slide(graze_world *world, graze_body body, graze_vec2 translation,
                                       const graze_move_def *def, graze_move_result *out)
{
    GRAZE_REQUIRE(out);
    const graze_move move = {body, translation, def};
    GRAZE_TRY(graze_check_move(world, &move, NULL));
    const move_request request = graze_request_of(&move);
    if (move_needs_extra(&world->store, &request))
        GRAZE_TRY(array_reserve_more(&world->heap, world->store.extras, 1));
    graze_world_make_move(world, &request, out);
    return GRAZE_OK;
}

graze_status graze_body_preview_move(graze_world *world, graze_body body, const graze_transform *from,
                                     graze_vec2 translation, const graze_move_def *def, graze_move_result *out)
{
    GRAZE_REQUIRE(out);
    const graze_move move = {body, translation, def};
    GRAZE_TRY(graze_check_move(world, &move, from));
    move_request request = graze_request_of(&move);
    request.from = from;
    mover m;
    move_outcome outcome;
    solve_in_world(&m, world, &request, out, &outcome);
    return GRAZE_OK;
}

/* Where it is, with its own shape. */
static void load_body(mover *m, uint32_t slot, const graze_filter *filter)
{
    const graze_transform at = columns_transform(&m->view.store->shapes, slot);
    graze_mover_load(m, slot, NULL, &at, filter);
}

graze_status graze_body_push_out(graze_world *world, graze_body body, float max_distance, const graze_filter *filter,
                                 graze_push_result *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_body(world, body));
    GRAZE_TRY(check_range(max_distance));
    GRAZE_TRY(check_character(world, body));
    mover m;
    graze_mover_start(&m, world_prepare_search(world));
    load_body(&m, body.index, filter);
    graze_vec2 position = m.start.position;
    out->is_free = !store_is_enabled(&world->store, body.index) || graze_mover_push_out(&m, &position, max_distance);
    out->offset = vec_round(vec_between(m.start.position, position));
    place_at(world, body.index, position);
    /* It has dealt with whatever had moved into it, perhaps by going to the other side. */
    if (!point_is_zero(out->offset))
        graze_store_drop_pushes_of(&world->store, body.index);
    return GRAZE_OK;
}

graze_status graze_body_fits(graze_world *world, graze_body body, graze_shape shape, const graze_transform *at,
                             const graze_filter *filter, bool *out)
{
    GRAZE_REQUIRE(out);
    GRAZE_TRY(check_character(world, body));
    const graze_transform where = at ? *at : columns_transform(&world->store.shapes, body.index);
    local_shape local;
    GRAZE_TRY(graze_local_from_shape(&shape, &where, &local));
    GRAZE_REQUIRE(local_is_convex(&local));
    mover m;
    graze_mover_start(&m, world_prepare_search(world));
    graze_mover_load(&m, body.index, &local, &where, filter);
    graze_vec2 nudged;
    *out = !store_is_enabled(&world->store, body.index) || graze_mover_is_free(&m, where.position) ||
           (graze_mover_round(&m, &nudged) && graze_mover_is_free(&m, nudged));
    return GRAZE_OK;
}

graze_status graze_body_get_surfaces(graze_world *world, graze_body body, float range, const graze_move_def *def,
                                     graze_surface *out, int32_t capacity, int32_t *count)
{
    GRAZE_REQUIRE(count);
    GRAZE_TRY(check_buffer(out, capacity));
    GRAZE_TRY(check_length(range));
    GRAZE_TRY(graze_check_move(world, &(graze_move){body, {0, 0}, def}, NULL));
    mover m;
    graze_mover_start(&m, world_prepare_search(world));
    const graze_filter filter = graze_mover_follow(&m, def ? def : &DEFAULT_MOVE);
    load_body(&m, body.index, &filter);
    m.is_grounded = store_has_floor(&world->store, store_extra(&world->store, body.index));
    *count = store_is_enabled(&world->store, body.index) ? graze_mover_surfaces(&m, range, out, capacity) : 0;
    return GRAZE_OK;
}

graze_status graze_body_sweep_path(graze_world *world, graze_body body, const graze_vec2 *path, int32_t path_count,
                                   const graze_filter *filter, graze_hit *out, int32_t capacity, int32_t *count)
{
    GRAZE_REQUIRE(count && path && path_count > 0);
    GRAZE_TRY(check_buffer(out, capacity));
    GRAZE_TRY(check_character(world, body));
    for (int32_t i = 0; i < path_count; i++)
        GRAZE_TRY(check_point(path[i]));
    graze_filter with_sensors = filter ? *filter : DEFAULT_MOVE.filter;
    with_sensors.hit_sensors = true;
    graze_transform at = columns_transform(&world->store.shapes, body.index);
    at.position = path[0];
    mover m;
    graze_mover_start(&m, world_prepare_search(world));
    graze_mover_load(&m, body.index, NULL, &at, &with_sensors);
    *count = store_is_enabled(&world->store, body.index) ? graze_mover_sweep(&m, path, path_count, out, capacity) : 0;
    return GRAZE_OK;
}
