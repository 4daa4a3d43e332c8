/* A character's move. It only reads the world, and world/moves.c commits the outcome.
 *
 * The principle: the character is a point. Each piece near it is grown by the character's shape into an obstacle, their
 * Minkowski difference (obstacle.h). Those are listed once for a usual move (gather.h), and the point slides among them
 * in double, right on their surfaces. Surfaces within a skin of each other, a few float steps, count as one. An
 * obstacle's planes are its flat sides, and on a round corner the tangent. One rule says what stops the point:
 *
 *     an obstacle blocks a direction only if each of its planes within a skin of the point opposes that direction.
 *
 * At a seam the next piece has its top within the skin as well as its buried side, so it does not block a walk along
 * the top. That holds whatever the two pieces belong to, so tiles, outlines and separate bodies need no cases. The one
 * exception is a one-way piece, which is no obstacle from behind or within (one_way_hold.c).
 *
 * A slide (slide.c) casts the point (mover_cast.c), lists what it touches (contact.c), bends what is left of its
 * translation along one of those planes (deflect.c), and casts again. A move is a few slides, and then a rounding.
 * Steps 1 to 3 are in follow.c, and the rest in walk.c.
 *
 *   1. Ride. It slides as far as its floor has moved (carry.c), among the others that ride there (riders.c).
 *   2. Push. Each solid that has moved into it is swept relative to it, and it slides ahead of that (carry.c).
 *   3. Get free. What it still overlaps it leaves by the shortest way (push_out.c). Without room it is stuck, and the
 *      move ends where it began. But if only its ride was to blame, it lets the floor go and carries on from there.
 *   4. Shove. The crates in its way slide first (crates.c).
 *   5. Slide by its translation. At a wall it may step up, or slip past a corner (detour.c).
 *   6. Settle. A one-way lift that has risen past its feet picks it up. It finds its floor (floor.c), or snaps down.
 *   7. Land. Its position is rounded to floats at which it overlaps nothing, exactly (land.c).
 */
#include "character/push_out.h"
#include "character/steps.h"

static const ground_state *ground_of_move(const move_in_hand *move)
{
    const body_store *store = move->mover->view.store;
    const body_extra *extra = store_extra(store, move->request->slot);
    if (!store_has_floor(store, extra) || !store_is_enabled(store, extra->ground.floor.index))
        return NULL;
    /* It still rides the floor that it drops through. */
    body_filter *filter = &move->mover->filter;
    const uint32_t skipped = filter->skipped_tags;
    filter->skipped_tags &= move->request->def->drop_through ? ~TAG_ONE_WAY : ~0u;
    const bool passes = body_passes(filter, store, extra->ground.floor.index);
    filter->skipped_tags = skipped;
    return passes ? &extra->ground : NULL;
}

void graze_load_character(move_in_hand *move)
{
    mover *m = move->mover;
    graze_mover_load(m, move->request->slot, NULL, &move->start, &move->filter);
    m->position = move->path.points[move->path.count - 1];
    if (move->path.count > 1)
        mover_expect(m, vec_sub(m->position, vec_of(move->start.position)));
    mover_expect(m, move->translation);
    m->is_grounded = move->ground != NULL;
}

static void report_stuck(move_in_hand *move, uint32_t squeezer, move_outcome *outcome)
{
    mover *m = move->mover;
    const vec way = vec_sub(m->position, vec_of(move->start.position));
    start_again(move);
    mover_set_scope(m, (mover_scope){squeezer, NO_SLOT, {0, 0}});
    graze_hit hit = graze_mover_overlap(m, move->start.position);
    outcome->keeps_pushes = hit.found;
    /* A thin solid may have gone right through it. */
    if (!hit.found)
        hit = (graze_hit){.found = true,
                          .body = store_handle(m->view.store, squeezer),
                          .point = move->start.position,
                          .normal = vec_round(vec_unit(way))};
    if (move->ground && same_body(move->ground->floor, hit.body))
        outcome->ground = *move->ground;
    move->result->stuck = true;
    result_add_hit(move->result, &hit);
}

static void stand_on(const mover *m, const floor_contact *floor, ground_state *out)
{
    const body_store *store = m->view.store;
    const graze_transform at = columns_transform(&store->shapes, floor->slot);
    out->floor = store_handle(store, floor->slot);
    out->teleports = store->records[floor->slot].teleports;
    /* A rounding of the point is vast in the space of a floor that is scaled all but flat. */
    const vec anchor = untransform_vector(&at, vec_sub(floor->point, vec_of(at.position)));
    out->anchor = vec_round((vec){clamp_double(anchor.x, -MAX_PAST_COORDINATE, MAX_PAST_COORDINATE),
                                  clamp_double(anchor.y, -MAX_PAST_COORDINATE, MAX_PAST_COORDINATE)});
    out->anchor_then = transform_point(&at, out->anchor);
    out->turn = at.rotation;
    out->up = vec_round(m->floors.up);
    out->floor_cosine = (float)m->floors.least_cosine;
}

static void solve_enabled(move_in_hand *move, move_outcome *outcome)
{
    mover *m = move->mover;
    const move_request *request = move->request;
    const body_store *store = m->view.store;
    move->filter = graze_mover_follow(m, request->def);
    graze_load_character(move);
    if (request->from) {
        m->is_grounded = has_up(m) && graze_mover_floor(m, NO_SLOT).slot != NO_SLOT;
    } else {
        move->ground = ground_of_move(move);
        m->is_grounded = move->ground != NULL;
        if (array_count(store->pushes) > 0)
            move->pushes = graze_store_pushes_of(store, request->slot);
    }

    uint32_t squeezer;
    if (!graze_follow_world(move, &squeezer)) {
        report_stuck(move, squeezer, outcome);
        return;
    }
    const floor_contact floor = graze_walk(move);
    if (floor.slot == NO_SLOT)
        return;
    stand_on(m, &floor, &outcome->ground);
    if (!point_is_zero(request->def->up)) {
        move->result->on_floor = true;
        move->result->floor_normal = floor.normal;
        move->result->floor_body = store_handle(store, floor.slot);
        move->result->floor_piece = floor.piece;
    }
}

void graze_solve_move(mover *m, const body_view *view, const move_request *request, graze_move_result *result,
                      move_outcome *outcome)
{
    move_in_hand move;
    move.mover = m;
    move.request = request;
    move.result = result;
    move.start = request->from ? *request->from : columns_transform(&view->store->shapes, request->slot);
    move.translation = vec_of(request->translation);
    move.ground = NULL;
    move.pushes = (index_range){0, 0};
    graze_mover_start(m, *view);
    start_again(&move);

    *outcome = (move_outcome){NO_GROUND, false};
    if (store_is_enabled(view->store, request->slot))
        solve_enabled(&move, outcome);
    else
        move.path.points[move.path.count++] = vec_of(point_add(move.start.position, request->translation));
    result->path_count = move.path.count;
    for (int32_t i = 0; i < move.path.count; i++)
        result->path[i] = vec_round(move.path.points[i]);
    result->position = move.path.count > 1 ? result->path[move.path.count - 1] : move.start.position;
}
