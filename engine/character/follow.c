/* The first half of a move: what the world has done to the character since its last one. */
#include "character/carry.h"
#include "character/displace.h"
#include "character/land.h"
#include "character/push_out.h"
#include "character/steps.h"

/* For all that a plain move asks: its way, as a slope of 45 degrees may bend it, and the snap below that. */
static void gather_for_move(move_in_hand *move, vec carry)
{
    mover *m = move->mover;
    vec up = m->floors.up, way = vec_add(carry, move->translation), level = across(way, up);
    double bend = max_double(fabs(level.x), fabs(level.y));
    vec margin = has_up(m) ? (vec){fabs(up.x) * bend, fabs(up.y) * bend} : (vec){bend / 2, bend / 2};
    vec snap = vec_scale(up, -min_double(move->request->def->snap_distance, m->shape.size));
    vec low = {min_double(way.x, 0) + min_double(snap.x, 0), min_double(way.y, 0) + min_double(snap.y, 0)};
    vec high = {max_double(way.x, 0) + max_double(snap.x, 0), max_double(way.y, 0) + max_double(snap.y, 0)};
    graze_mover_gather(m, vec_add(m->position, vec_sub(low, margin)), vec_add(m->position, vec_add(high, margin)));
}

static void carry_rider(move_in_hand *move, vec carry, push_outcome *push)
{
    mover *m = move->mover;
    graze_move_result *result = move->result;
    const floor_rule own = m->floors;
    m->floors = rule_for_floor(move);
    mover_expect(m, carry);
    *push = graze_mover_ride(m, move->ground, move->pushes, &(slide_def){.path = &move->path, .result = result});
    m->floors = own;
    result->carried = vec_round(vec_sub(m->position, vec_of(move->start.position)));
    for (int32_t i = 0; i < result->hit_count; i++)
        result->hits[i].fraction = 0;
    if (!has_up(m)) {
        result->on_wall = result->hit_count > 0;
        result->on_ceiling = false;
    }
}

static void ride_floor(move_in_hand *move, push_outcome *push)
{
    mover *m = move->mover;
    const body_store *store = m->view.store;
    const uint32_t floor = move->ground->floor.index;
    const vec carry = ground_carry(store, move->ground);
    gather_for_move(move, carry);
    m->has_seen_character |= may_be_character(store, floor);
    if (m->has_seen_character && graze_displace_riders(m, rule_for_floor(move), vec_length(move->translation)))
        graze_load_character(move);
    if (!vec_is_zero(carry) || turn_between(move->ground->turn, store->shapes.poses[floor].rotation) > 0)
        carry_rider(move, carry, push);
    /* Those behind it have now had their turn too. */
    for (int32_t i = 0; i < m->displaced.count; i++) {
        m->displaced.items[i].is_placed = true;
        m->near.is_valid = false;
    }
}

/* Ends its path at a float position that is free. */
static bool get_free(move_in_hand *move)
{
    mover *m = move->mover;
    graze_vec2 position = move->start.position;
    bool has_moved = move->path.count > 1;
    if (!has_moved && graze_mover_is_free(m, position))
        return true;
    if (!has_moved || !graze_mover_round(m, &position)) {
        const graze_vec2 inside = position = vec_round(m->position);
        if (check_point(position) != GRAZE_OK || !graze_mover_work_free(m, &position))
            return false;
        move->result->pushed = vec_round(vec_add(vec_of(move->result->pushed), vec_between(inside, position)));
    }
    m->position = vec_of(position);
    graze_path_add(&move->path, m);
    move->path.free_count = move->path.count;
    return true;
}

bool graze_follow_world(move_in_hand *move, uint32_t *squeezer)
{
    mover *m = move->mover;
    push_outcome push = NO_PUSH;
    if (move->ground)
        ride_floor(move, &push);
    else
        gather_for_move(move, (vec){0, 0});
    if (push.has_room && move->pushes.begin < move->pushes.end) {
        const vec carried = m->position;
        push = graze_mover_take_pushes(m, move->pushes, &move->path);
        move->result->pushed = vec_round(vec_sub(m->position, carried));
    }
    if (push.has_room && get_free(move))
        return true;
    *squeezer = push.solid;
    m->displaced.count = 0;
    mover_set_scope(m, WHOLE_WORLD);
    if (push.solid != NO_SLOT || !graze_mover_is_free(m, move->start.position))
        return false;
    /* Only its ride has taken it where there is no room, so it lets the floor go. */
    start_again(move);
    move->ground = NULL;
    m->is_grounded = false;
    return true;
}
