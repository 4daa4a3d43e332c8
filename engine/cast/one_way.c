/* The one-way rule, for straight casts and turning ones alike. A mover that did not start in a one-way piece is
 * stopped by it when it touches
 *
 *   a front   it is wholly in front of an edge on the facing side, and heading into it. That makes a slope a ramp, to
 *             what comes level too, and even at its foot;
 *   a tip     where two pieces join and bend away from it, and it is not behind both;
 *   an end    on the facing side, while it heads against the facing.
 *
 * Halfway through one piece of a platform, the corner of the next is none of these.
 */
#include "cast/corner.h"

static bool arrives_at_front(touch *t)
{
    double least = t->slack;
    bool arrives = false;
    for (int32_t edge = 0; edge < piece_edge_count(t->target); edge++) {
        vec normal = piece_normal(t->target, edge);
        if (!is_facing_side(t->target->facing, normal) || vec_dot(normal, t->heading) >= 0)
            continue;
        double overlap = graze_overlap_along(t->target, t->mover, normal);
        if (overlap <= least) {
            least = overlap;
            t->normal = normal;
            arrives = true;
        }
    }
    return arrives;
}

typedef struct joint {
    const touch *touch;
    piece point; /* where the mover touches the target */
    bool is_passing, is_tip, is_bend;
} joint;

/* How far a piece's core goes on from the joint. */
static double rise_from(const joint *j, const piece *p, vec direction)
{
    return vec_dot(vec_between(piece_point(&j->point, 0), piece_point(p, piece_support(p, direction))), direction);
}

static bool is_mover_behind(const joint *j, graze_vec2 facing)
{
    const touch *t = j->touch;
    return rise_from(j, t->mover, vec_of(facing)) + t->mover->radius <= t->slack - t->target->radius;
}

static bool look_at_neighbour(void *context, const piece *p)
{
    joint *j = context;
    const touch *t = j->touch;
    if (!piece_is_one_way(p) || graze_piece_axis(p, &j->point).gap + p->radius > 2 * t->slack)
        return true;
    j->is_passing = graze_piece_axis(p, t->mover).gap < -2 * t->slack;
    if (!point_equal(p->facing, t->target->facing)) {
        j->is_bend = true;
        j->is_tip |= rise_from(j, p, vec_of(t->target->facing)) <= t->slack &&
                     rise_from(j, t->target, vec_of(p->facing)) <= t->slack &&
                     !(is_mover_behind(j, p->facing) && is_mover_behind(j, t->target->facing));
    }
    return !j->is_passing;
}

bool graze_one_way_stops(const surroundings *around, touch *t)
{
    if (arrives_at_front(t))
        return true;
    graze_vec2 corner = vec_round(vec_along(vec_of(graze_touch_point(t)), t->normal, -t->target->radius));
    segment_storage storage;
    joint j = {.touch = t, .point = piece_of_segment(corner, corner, 0, &storage)};
    if (!around->search(around->context, box_grow(box_at(corner), (float)(2 * t->slack)), look_at_neighbour, &j))
        return false;
    if (j.is_bend)
        return j.is_tip &&
               (vec_dot(vec_of(t->target->facing), t->normal) > -0.999999 || !is_mover_behind(&j, t->target->facing));
    return is_facing_side(t->target->facing, t->normal) && vec_dot(vec_of(t->target->facing), t->heading) < 0;
}
