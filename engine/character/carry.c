/* A solid that has moved is swept relative to the character. Seen from the solid, it is the character that has come
 * from somewhere else. It slides from there against that solid alone, and ends where the solid would have left it. The
 * way from where it is to that place is the push, which is one more slide, against all the rest. */
#include "character/carry.h"

/* A wall may turn a push aside, into another part of the solid. */
enum { MAX_PUSH_ROUNDS = 4 };

/* Times the angle that a solid has turned by, and the character's size: how far that can sink it in. Its diagonal is
 * less than twice its size. */
#define TURN_SINKAGE 2

/* How far a point goes with a body that moves between two poses. */
static vec carried_by(shape_pose from, shape_pose to, vec point)
{
    vec shift = vec_between(from.position, to.position);
    if (turn_between(from.rotation, to.rotation) == 0)
        return shift;
    vec before = rotation_vec(from.rotation), arm = vec_sub(point, vec_of(from.position));
    vec turn =
        vec_scale(vec_rotate(rotation_vec(to.rotation), (vec){before.x, -before.y}), 1 / vec_dot(before, before));
    return vec_add(shift, vec_sub(vec_rotate(arm, turn), arm));
}

/* Puts the mover where it comes from, as a solid sees it. The solid has turned and the character has not, so that place
 * may be sunk into it by the angle times the character's size. */
static void start_beside(mover *m, uint32_t solid, vec from, double turn)
{
    mover_set_scope(m, (mover_scope){solid, NO_SLOT, {0, 0}});
    m->position = from;
    double most = TURN_SINKAGE * turn * m->shape.size + CLEAR_SKINS * mover_skin(m) +
                  few_steps(box_magnitude(m->view.store->shapes.bounds[solid]));
    graze_mover_rise(m, most, NULL);
}

typedef struct solid_push {
    uint32_t solid;
    vec from; /* the character's position before, as the solid now sees it */
    double turn;
    index_range waiting; /* solids that have yet to push, and so are not there yet */
    bool is_lift;        /* only a one-way piece counts */
    move_path *path;
} solid_push;

/* Where there is no room, a one-way piece just goes through. */
static push_outcome push_ahead(mover *m, solid_push push)
{
    push_outcome outcome = NO_PUSH;
    for (int32_t round = 0; round < MAX_PUSH_ROUNDS; round++) {
        const vec position = m->position;
        start_beside(m, push.solid, push.from, round == 0 ? push.turn : 0);
        m->wish = vec_sub(position, m->position);
        mover_cast first = mover_look_ahead(m, m->wish);
        bool is_met = first.found && (first.is_one_way || !push.is_lift);
        if (is_met)
            graze_mover_slide(m, m->wish, &(slide_def){.is_push = false});
        push.from = m->position;
        m->position = position;
        vec way = vec_sub(push.from, position);
        bool is_slight = vec_length(way) <= mover_skin(m);
        if (!is_met || (round > 0 && is_slight))
            break;
        outcome.solid = first.is_one_way || is_slight ? outcome.solid : push.solid;
        mover_set_scope(m, (mover_scope){NO_SLOT, push.solid, push.waiting});
        double left = graze_mover_slide(m, way, &(slide_def){.is_push = true, .path = push.path});
        if (left * vec_length(way) > mover_skin(m)) {
            outcome.has_room = first.is_one_way;
            break;
        }
        if (vec_length(vec_sub(m->position, push.from)) <= mover_skin(m))
            break;
    }
    return outcome;
}

push_outcome graze_mover_ride(mover *m, const ground_state *ground, index_range pushes, const slide_def *def)
{
    const body_store *store = m->view.store;
    uint32_t floor = ground->floor.index;
    vec carry = ground_carry(store, ground), carried = vec_add(m->position, carry);
    /* The floor has moved already, so it is no obstacle on the way. It pushes if something has held the rider back. */
    mover_set_scope(m, (mover_scope){NO_SLOT, floor, pushes});
    graze_mover_slide(m, carry, def);
    double turn = turn_between(ground->turn, store->shapes.poses[floor].rotation);
    push_outcome outcome = push_ahead(m, (solid_push){floor, carried, turn, pushes, false, def->path});
    mover_set_scope(m, WHOLE_WORLD);
    return outcome;
}

static solid_push push_of_record(const mover *m, const body_push *record, vec position, move_path *path)
{
    const shape_pose now = m->view.store->shapes.poses[record->solid.index];
    vec from = vec_add(position, carried_by(record->from, now, vec_add(position, mover_center(m))));
    return (solid_push){
        record->solid.index, from, turn_between(record->from.rotation, now.rotation), {0, 0}, false, path};
}

push_outcome graze_mover_take_pushes(mover *m, index_range pushes, move_path *path)
{
    const body_store *store = m->view.store;
    push_outcome last = NO_PUSH;
    for (int32_t i = pushes.begin; i < pushes.end && last.has_room; i++) {
        if (!store_has(store, store->pushes[i].solid))
            continue;
        solid_push push = push_of_record(m, &store->pushes[i], vec_of(m->start.position), path);
        push.waiting = (index_range){i + 1, pushes.end};
        mover_expect(m, vec_sub(push.from, m->position));
        push_outcome outcome = push_ahead(m, push);
        last = outcome.solid != NO_SLOT ? outcome : last;
    }
    mover_set_scope(m, WHOLE_WORLD);
    return last;
}

void graze_mover_board_lifts(mover *m, index_range pushes, move_path *path)
{
    const body_store *store = m->view.store;
    for (int32_t i = pushes.begin; i < pushes.end; i++) {
        if (!store_has(store, store->pushes[i].solid))
            continue;
        solid_push push = push_of_record(m, &store->pushes[i], m->position, path);
        double rise = vec_dot(vec_sub(push.from, m->position), m->floors.up);
        push.from = vec_along(m->position, m->floors.up, rise);
        push.is_lift = true;
        if (rise > 0)
            push_ahead(m, push);
    }
    mover_set_scope(m, WHOLE_WORLD);
}

bool graze_mover_is_crossed(mover *m, uint32_t solid, shape_pose from, shape_pose to)
{
    const shape_pose now = m->view.store->shapes.poses[solid];
    const vec position = m->position, center = vec_add(position, mover_center(m));
    start_beside(m, solid, vec_add(position, carried_by(from, now, center)), turn_between(from.rotation, now.rotation));
    m->wish = vec_sub(vec_add(position, carried_by(to, now, center)), m->position);
    bool is_crossed = mover_look_ahead(m, m->wish).found;
    m->position = position;
    return is_crossed;
}
