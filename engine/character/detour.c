/* The ways round a wall that a game may opt in to: up a step, and past a corner. */
#include "character/slide.h"

/* In skins. A character must get this far onto a step, or it would only graze it on its way down. */
#define LEAST_STRIDE 1.25
/* A long stride may end on the step after this one, so it is halved this often. */
enum { STRIDE_HALVINGS = 3, MAX_SLIP_PIECES = 8 };

static double foot_height(const mover *m)
{
    const piece *hull = &m->shape.hull;
    vec lowest = vec_of(piece_point(hull, piece_support(hull, vec_negate(m->footing.up))));
    return vec_dot(vec_add(m->position, lowest), m->footing.up) - hull->radius;
}

/* From the top of its rise. It may come down on nothing, beyond a low fence. */
static bool comes_down_on_step(mover *m, double risen, double highest)
{
    if (!mover_advance(m, vec_scale(m->footing.up, -risen)).found)
        return true;
    floor_contact floor = graze_mover_floor(m, NO_SLOT);
    return floor.slot != NO_SLOT && (!floor.is_corner || vec_dot(floor.point, m->footing.up) <= highest);
}

double graze_step_up(mover *m, vec forward, move_path *path)
{
    const vec start = m->position, wish = m->wish;
    double skin = mover_skin(m), highest = foot_height(m) + m->step_height + 2 * skin, length = vec_length(forward);
    double risen = m->step_height * mover_advance(m, vec_scale(m->footing.up, m->step_height)).fraction;
    const vec top = m->position;
    double least = LEAST_STRIDE * skin / length, stride = max_double(least, 1);
    stride *= graze_mover_cast(m, vec_scale(forward, stride)).fraction;
    for (int32_t i = 0; i <= STRIDE_HALVINGS && stride >= least; i++, stride /= 2) {
        const vec over = m->position = vec_along(top, forward, stride);
        bool is_step = comes_down_on_step(m, risen, highest);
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
    double reach; /* of the obstacles ahead, toward the side */
} slip_search;

static bool note_reach_aside(void *context, const obstacle *o)
{
    slip_search *search = context;
    mover *m = search->mover;
    double distance = graze_obstacle_entry(o, m->position, search->direction).distance;
    if (distance > search->probe)
        return true;
    vec position = vec_along(m->position, search->direction, max_double(distance, 0));
    obstacle_gap nearest = graze_obstacle_gap(o, position);
    plane_set planes;
    if (nearest.gap > o->skin || !graze_mover_planes(m, o, position, &nearest, &planes) ||
        !planes_block(&planes, search->direction))
        return true;
    for (int32_t k = 0; k < max_int(o->face_count, 1); k++)
        search->reach =
            max_double(search->reach, vec_dot(search->side, vec_sub(o->faces[k].corner, m->position)) + o->radius);
    return true;
}

/* How far it must go toward a side to have `most` free ahead. More than `most` if it cannot. */
static double slip_toward(mover *m, vec direction, vec side, double most)
{
    const vec start = m->position;
    double gone = 0;
    for (int32_t i = 0; i < MAX_SLIP_PIECES; i++) {
        slip_search search = {m, direction, side, most, 0};
        swept_box path;
        graze_mover_visit(m, m->position, vec_scale(direction, most), &path, note_reach_aside, &search);
        gone += search.reach;
        if (search.reach == 0 || gone > most || mover_advance(m, vec_scale(side, search.reach)).found) {
            m->position = start;
            return search.reach == 0 && gone > 0 ? gone : DBL_MAX;
        }
    }
    m->position = start;
    return DBL_MAX;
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
