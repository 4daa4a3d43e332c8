/* The ways round a wall that a game may opt in to: up a step, and past a corner. */
#include "character/slide.h"

/* In skins. A character must get this far onto a step, or it would only graze it on its way down. */
#define LEAST_STRIDE 1.25
enum {
    STRIDE_HALVINGS = 3, /* since a long stride may end on the step after this one */
    MAX_SLIP_PIECES = 8  /* that it goes aside for, one behind the other */
};

/* From the top of its rise. It may come down on nothing, beyond a low fence. */
static bool comes_down_on_step(mover *m, vec forward, double risen, double highest)
{
    const mover_cast fall = mover_advance(m, vec_scale(m->floors.up, -risen));
    if (!fall.found)
        return true;
    const floor_contact floor = graze_mover_floor(m, NO_SLOT);
    if (floor.slot == NO_SLOT || !floor.is_corner)
        return floor.slot != NO_SLOT;
    /* The end of a one-way ledge behind it is no step, or it would walk off that and step back for ever. */
    bool is_behind = vec_dot(vec_sub(floor.point, vec_add(m->position, mover_center(m))), forward) < 0;
    return vec_dot(floor.point, m->floors.up) <= highest && !(is_behind && fall.is_one_way);
}

double graze_step_up(mover *m, vec forward, move_path *path)
{
    const vec start = m->position, wish = m->wish;
    double skin = mover_skin(m), highest = foot_height(m) + m->step_height + CLEAR_SKINS * skin,
           length = vec_length(forward);
    double risen = m->step_height * mover_advance(m, vec_scale(m->floors.up, m->step_height)).fraction;
    const vec top = m->position;
    double least = LEAST_STRIDE * skin / length, stride = max_double(least, 1);
    stride *= mover_look_ahead(m, vec_scale(forward, stride)).fraction;
    for (int32_t i = 0; i <= STRIDE_HALVINGS && stride >= least; i++, stride /= 2) {
        const vec over = m->position = vec_along(top, forward, stride);
        bool is_step = comes_down_on_step(m, forward, risen, highest);
        m->wish = wish;
        if (!is_step)
            continue;
        const vec corners[3] = {top, over, m->position};
        for (int32_t k = 0; k < 3; k++) {
            m->position = corners[k];
            graze_path_add(path, m);
        }
        return min_double(stride, 1);
    }
    m->position = start;
    return 0;
}

typedef struct slip_search {
    mover *mover;
    vec direction, side;
    double probe;
    double aside, ahead; /* to where the obstacles in the way reach furthest toward the side */
} slip_search;

static bool note_reach_aside(void *context, obstacle *o)
{
    slip_search *search = context;
    mover *m = search->mover;
    vec position;
    if (graze_mover_stop_at(m, o, search->direction, search->probe, &position) > search->probe)
        return true;
    double most = -DBL_MAX, ahead = DBL_MAX;
    for (int32_t k = 0; k < obstacle_corner_count(o); k++)
        most = max_double(most, vec_dot(search->side, vec_sub(o->faces[k].corner, m->position)));
    for (int32_t k = 0; k < obstacle_corner_count(o); k++) {
        vec arm = vec_sub(o->faces[k].corner, m->position);
        ahead =
            vec_dot(search->side, arm) >= most - o->skin ? min_double(ahead, vec_dot(search->direction, arm)) : ahead;
    }
    search->aside = max_double(search->aside, most + o->radius);
    search->ahead = max_double(search->ahead, ahead + CLEAR_SKINS * o->skin);
    return true;
}

/* How far it must go toward a side to have `most` free ahead, and to get past the outermost corner of what is in its
 * way. So a slope is no corner, however it is cut up. DBL_MAX if that is more than `most`. */
static double slip_toward(mover *m, vec direction, vec side, double most)
{
    const vec start = m->position;
    slip_search search = {m, direction, side, most, 0, most};
    double gone = 0;
    for (int32_t i = 0; i < MAX_SLIP_PIECES; i++) {
        swept_box path;
        search.probe = search.ahead;
        search.aside = 0;
        mover_visit_along(m, vec_scale(direction, search.probe), &path, note_reach_aside, &search);
        gone += search.aside;
        if (search.aside == 0 || gone > most || mover_advance(m, vec_scale(side, search.aside)).found)
            break;
    }
    m->position = start;
    return search.aside == 0 && gone > 0 ? gone : DBL_MAX;
}

bool graze_slip_past(mover *m, vec forward, vec drift, double most)
{
    vec direction = vec_unit(forward), right = vec_right(direction);
    double to_right = vec_dot(drift, right) >= 0 ? slip_toward(m, direction, right, most) : DBL_MAX;
    double to_left = vec_dot(drift, right) <= 0 ? slip_toward(m, direction, vec_negate(right), most) : DBL_MAX;
    if (min_double(to_left, to_right) > most)
        return false;
    m->position = vec_along(m->position, right, to_right <= to_left ? to_right : -to_left);
    return true;
}
