/* Casting a mover's position at its obstacles. */
#include "character/contact.h"

typedef struct cast_in_hand {
    mover *mover;
    vec direction;
    double length;
    double distance; /* to `result` */
    swept_box path;
    mover_cast *result;
} cast_in_hand;

/* On a face along an axis it ends exactly, since the face's own coordinate is known. */
static vec position_at_entry(const obstacle *o, vec from, vec direction, obstacle_entry entry)
{
    if (entry.distance <= 0)
        return from;
    vec position = vec_along(from, direction, entry.distance);
    if (entry.face >= 0) {
        const obstacle_face *face = &o->faces[entry.face];
        vec surface = vec_along(face->corner, face->normal, o->radius);
        position.x = face->normal.y == 0 ? surface.x : position.x;
        position.y = face->normal.x == 0 ? surface.y : position.y;
    }
    return position;
}

double graze_mover_stop_at(mover *m, obstacle *o, vec direction, double limit, vec *position)
{
    /* The obstacle is convex, so it lies behind its nearest plane. */
    const obstacle_gap *start = obstacle_gap_at(o, m->position);
    const double rate = vec_dot(start->normal, direction);
    if (rate >= -PARALLEL_SINE || start->gap + rate * limit > o->skin)
        return DBL_MAX;
    obstacle_entry entry = graze_obstacle_entry(o, m->position, direction);
    if (entry.distance > limit)
        return DBL_MAX;
    *position = position_at_entry(o, m->position, direction, entry);
    const obstacle_gap *nearest = obstacle_gap_at(o, *position);
    plane_set planes;
    bool is_behind = entry.distance <= 0 && nearest->gap > o->skin;
    bool stops = !is_behind && planes_holding(m, o, *position, nearest, &planes) && planes_block(&planes, direction);
    return stops ? max_double(entry.distance, 0) : DBL_MAX;
}

static bool cast_at_obstacle(void *context, obstacle *o)
{
    cast_in_hand *cast = context;
    vec position;
    double distance = graze_mover_stop_at(cast->mover, o, cast->direction, cast->distance, &position);
    if (distance >= cast->length)
        return true;
    mover_cast *result = cast->result;
    bool is_tie = result->found && distance == cast->distance;
    result->is_one_way = piece_is_one_way(&o->piece) && (!is_tie || result->is_one_way);
    /* A tie must not go by the order of the search. */
    if (!is_tie || position.x < result->position.x ||
        (position.x == result->position.x && position.y < result->position.y))
        result->position = position;
    result->found = true;
    cast->distance = distance;
    cast->path.limit = result->fraction = distance / cast->length;
    return true;
}

void graze_mover_cast(mover *m, const vec *translation, mover_cast *out)
{
    cast_in_hand cast;
    cast.mover = m;
    cast.length = cast.distance = vec_length(*translation);
    cast.result = out;
    *out = (mover_cast){false, false, 1, vec_add(m->position, *translation)};
    if (cast.length > 0) {
        cast.direction = (vec){translation->x / cast.length, translation->y / cast.length};
        mover_visit_along(m, *translation, &cast.path, cast_at_obstacle, &cast);
    }
}

static bool is_passed_by(void *context, obstacle *o)
{
    const cast_in_hand *cast = context;
    vec position;
    return obstacle_gap_at(o, cast->mover->position)->gap > o->skin ||
           graze_mover_stop_at(cast->mover, o, cast->direction, FLT_MAX, &position) == DBL_MAX;
}

bool graze_mover_only_grazes(mover *m, vec direction)
{
    return mover_visit_near(m, m->position, 0, is_passed_by, &(cast_in_hand){.mover = m, .direction = direction});
}
