/* The one-way rule, for straight casts and turning ones alike. A mover that did not start in a one-way piece is
 * stopped by it when it touches
 *
 *   a front   it is wholly in front of an edge on the facing side, and heading into it. That makes a slope a ramp, to
 *             what comes level too, and even at its foot;
 *   a tip     where two pieces with different facings join and bend away from it, and it is outside their wedge;
 *   a ridge   on the facing side, from where pieces with this facing go on to both sides;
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

/* The one-way pieces that meet where the mover touches the target. */
typedef struct joint {
    const touch *touch;
    graze_vec2 point;
    vec normal;
    bool is_passing, is_bend, is_tip;
    bool goes_left, goes_right; /* across the facing */
} joint;

/* How far a piece's core goes on from the joint. */
static double rise_from(const joint *j, const piece *p, vec direction)
{
    return vec_dot(vec_between(j->point, piece_point(p, piece_support(p, direction))), direction);
}

static bool is_mover_behind(const joint *j, graze_vec2 facing)
{
    const touch *t = j->touch;
    return rise_from(j, t->mover, vec_of(facing)) + t->mover->radius <= t->slack - t->target->radius;
}

static graze_vec2 far_end_of(const joint *j, const piece *p)
{
    graze_vec2 farthest = j->point;
    for (int32_t i = 0; i < p->count; i++)
        if (vec_length(vec_between(j->point, piece_point(p, i))) > vec_length(vec_between(j->point, farthest)))
            farthest = piece_point(p, i);
    return farthest;
}

/* From the triangle between the target and a neighbour to the mover. A segment that crosses a chain right at a joint
 * overlaps neither piece, but it does overlap this. */
static nearest_axis axis_from_wedge(const joint *j, const piece *neighbour)
{
    const graze_vec2 corners[4] = {j->point, far_end_of(j, j->touch->target), far_end_of(j, neighbour)};
    piece_storage storage;
    piece wedge;
    graze_place_points(corners, 3, min_float(j->touch->target->radius, neighbour->radius), &IDENTITY, 0, &storage,
                       &wedge);
    return graze_piece_axis(&wedge, j->touch->mover);
}

static void look_at_bend(joint *j, const piece *p, vec wedge_normal)
{
    const touch *t = j->touch;
    j->is_bend = true;
    if (rise_from(j, p, vec_of(t->target->facing)) > t->slack ||
        rise_from(j, t->target, vec_of(p->facing)) > t->slack ||
        (is_mover_behind(j, p->facing) && is_mover_behind(j, t->target->facing)))
        return;
    /* A sliver that lies along one side of the wedge is told from one in front of it only by its heading. */
    if (is_heading_out(t, wedge_normal))
        return;
    j->is_tip = true;
    if (rise_from(j, p, t->normal) > t->slack && vec_dot(wedge_normal, t->heading) < 0)
        j->normal = wedge_normal;
}

static bool ends_at_joint(const joint *j, const piece *p)
{
    bool ends = false;
    for (int32_t i = 0; i < piece_edge_count(p); i++)
        ends |= vec_length(vec_between(j->point, piece_point(p, i))) <= TOUCH_REACH * j->touch->slack;
    return ends;
}

/* A copy of the target makes no bend with it, though its facing has been rounded another way. */
static bool doubles_target(const joint *j, const piece *p)
{
    const piece *target = j->touch->target;
    return vec_length(vec_between(p->facing, target->facing)) < LEAST_FACING_COSINE &&
           vec_dot(vec_between(j->point, far_end_of(j, p)), vec_between(j->point, far_end_of(j, target))) > 0;
}

static bool look_at_neighbour(void *context, const piece *p)
{
    joint *j = context;
    const touch *t = j->touch;
    segment_storage storage;
    const piece dot = piece_of_segment(j->point, j->point, 0, &storage);
    if (!piece_is_one_way(p) || graze_piece_axis(p, &dot).gap + p->radius > 2 * t->slack)
        return true;
    /* One that faces another way and merely lies across the target has nothing to do with it. */
    bool faces_alike = point_equal(p->facing, t->target->facing) || doubles_target(j, p);
    if (!faces_alike && !(ends_at_joint(j, p) && ends_at_joint(j, t->target)))
        return true;
    nearest_axis from_wedge = axis_from_wedge(j, p);
    j->is_passing = min_double(from_wedge.gap, graze_piece_axis(p, t->mover).gap) < -2 * t->slack;
    if (faces_alike) {
        vec right = vec_right(vec_of(p->facing));
        j->goes_right |= rise_from(j, p, right) > 2 * t->slack;
        j->goes_left |= rise_from(j, p, vec_negate(right)) > 2 * t->slack;
    } else {
        look_at_bend(j, p, from_wedge.normal);
    }
    return !j->is_passing;
}

static bool look_around_joint(const surroundings *around, joint *j)
{
    graze_aabb box = box_grow(box_at(j->point), (float)(2 * j->touch->slack));
    return around->search(around->context, box, look_at_neighbour, j);
}

bool graze_one_way_stops(const placed_shape *shape, const surroundings *around, touch *t)
{
    if (arrives_at_front(t))
        return true;
    joint j = {.touch = t, .normal = t->normal};
    j.point = vec_round(vec_along(vec_of(graze_touch_point(t)), t->normal, -t->target->radius));
    /* A shape's own bend holds, whatever else has been put there. */
    const surroundings own = graze_surroundings_of(shape);
    if ((shape && !look_around_joint(&own, &j)) || (!j.is_bend && around && !look_around_joint(around, &j)))
        return false;
    t->normal = j.normal;
    if (j.is_bend)
        return j.is_tip;
    return is_facing_side(t->target->facing, t->normal) &&
           ((j.goes_left && j.goes_right) || vec_dot(vec_of(t->target->facing), t->heading) < 0);
}
