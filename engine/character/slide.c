/* Move and slide.
 *
 * Each leg starts again from the wished-for translation, less what has been used, and bends it along the
 * last surface. Flat surfaces along an axis are followed exactly. On others the mover is lifted by a skin,
 * and aimed a rounding outward, since their tangents cannot be represented.
 */
#include "character/slide.h"

enum {
    MAX_LEGS = 16,
    MAX_LIPS = 2,  /* steps aside in a row that get it no further: it has no room to */
    MAX_STALLS = 3 /* legs in a row that get nowhere: it is wedged */
};

static vec across(vec v, vec normal)
{
    return vec_along(v, normal, -vec_dot(v, normal));
}

static bool follows_an_axis(vec normal)
{
    return normal.x == 0 || normal.y == 0;
}

/* The move that takes it one unit away from a surface. Off a floor that is straight up, or it would creep. */
static vec away_from(const walker *w, vec normal)
{
    return is_floor(w, normal) ? vec_scale(w->up, 1 / vec_dot(normal, w->up)) : normal;
}

/* What becomes of `wish` along a surface. */
static vec deflect(const walker *w, vec wish, vec normal)
{
    if (vec_dot(wish, normal) >= 0)
        return wish;
    vec bent = vec_along(wish, away_from(w, normal), -vec_dot(wish, normal));
    double rise = vec_dot(wish, w->up);
    if (!is_floor(w, normal) && vec_dot(normal, w->up) > 0 && vec_dot(bent, w->up) > max_double(rise, 0)) {
        /* Walking into a slope that is too steep must not climb it. */
        vec upright = vec_scale(w->up, rise);
        bent = rise < 0 ? across(upright, normal) : upright;
    }
    double length = vec_length(bent);
    if (length <= 4 * FLT_EPSILON * vec_length(wish))
        return (vec){0, 0};
    return follows_an_axis(normal) ? across(bent, normal)
                                   : vec_along(bent, away_from(w, normal), 4 * FLT_EPSILON * length);
}

static void lift(walker *w, vec normal, double depth)
{
    graze_mover_advance(&w->body,
                        vec_round(vec_scale(away_from(w, normal), max_double(depth, 0) + mover_skin(&w->body))));
}

/* Of a corner's two normals, the other one is the surface if it is all but the same, or if sliding along the
 * hit's own leads nowhere, or straight into something else. */
static bool takes_other_normal(const walker *w, const leg *l, vec wish)
{
    vec own = vec_of(l->hit.normal);
    if (vec_is_zero(l->corner.normal) || vec_dot(l->corner.normal, own) > 0.99)
        return !vec_is_zero(l->corner.normal);
    vec onward = deflect(w, wish, own);
    if (vec_is_zero(onward))
        return !is_floor(w, own);
    double nearby = 8 * (mover_skin(&w->body) + max_double(l->corner.depth, 0));
    return graze_mover_look(&w->body, vec_round(vec_scale(vec_unit(onward), nearby))).hit.found;
}

/* In a wedge it meets the same surfaces again without getting anywhere, and those are listed once. */
static void record_hit(walker *w, graze_hit hit, double left, int32_t stalls)
{
    graze_move_result *result = &w->result;
    vec normal = vec_of(hit.normal);
    bool ceiling = is_floor(w, vec_negate(normal));
    result->on_ceiling |= ceiling, result->on_wall |= !ceiling && !is_floor(w, normal);
    for (int32_t i = max_int(result->hit_count - stalls, 0); stalls > 1 && i < result->hit_count; i++)
        if (same_body(result->hits[i].body, hit.body) && point_equal(result->hits[i].normal, hit.normal))
            return;
    hit.fraction = (float)(1 - left);
    if (result->hit_count < GRAZE_MAX_MOVE_HITS)
        result->hits[result->hit_count++] = hit;
}

/* The hit, with a floor's normal if it stands on one. A round or bevelled body on the edge of a step has a steep
 * normal, so a ray just past the edge asks what the step is like. */
static graze_hit as_floor(const walker *w, const leg *l)
{
    graze_hit hit = l->hit;
    if (is_floor(w, l->corner.normal) &&
        (!is_floor(w, vec_of(hit.normal)) || vec_dot(l->corner.normal, vec_of(hit.normal)) > 0.99))
        hit.normal = vec_round(l->corner.normal);
    if (hit.found && !is_floor(w, vec_of(hit.normal)) && w->step_height > 0) {
        double nearby = 8 * mover_skin(&w->body);
        vec beyond = vec_along(vec_of(hit.point), vec_unit(across(vec_of(hit.normal), w->up)), -nearby);
        double above = nearby * (1 + 1 / w->floor_cosine);
        body_cast ray;
        graze_start_ray(
            &ray, (filtered_view){&w->body.view, &w->body.filter},
            (graze_ray){vec_round(vec_along(beyond, w->up, above)), vec_round(vec_scale(w->up, -2 * above))});
        graze_hit top = graze_first_hit(&ray);
        hit.normal = top.found && !top.started_inside && is_floor(w, vec_of(top.normal)) ? top.normal : hit.normal;
    }
    hit.found = hit.found && !hit.started_inside && is_floor(w, vec_of(hit.normal));
    return hit;
}

/* Along `up`. */
static double foot_height(const walker *w)
{
    const piece *p = &w->body.now.whole;
    return vec_dot(vec_of(piece_point(p, piece_support(p, vec_negate(w->up)))), w->up) - p->radius;
}

/* Part of the way up or down a step, the step's edge bears it as a floor does, or it would slip off. */
static graze_vec2 bearing_normal(const walker *w, const leg *l, vec wish)
{
    vec normal = vec_of(l->hit.normal);
    if (!w->grounded || w->step_height == 0 || is_floor(w, normal) || vec_dot(normal, w->up) <= 0.01 ||
        vec_dot(across(wish, w->up), normal) < 0 ||
        vec_dot(vec_of(l->hit.point), w->up) - foot_height(w) > w->step_height)
        return l->hit.normal;
    graze_hit floor = as_floor(w, l);
    return floor.found ? floor.normal : l->hit.normal;
}

/* Up, over and down again. Returns whether it came down on a step, and how much of `forward` it went. */
static bool try_step(walker *w, vec forward, double *fraction)
{
    mover *m = &w->body;
    double skin = mover_skin(m), height = w->step_height + 2 * skin, foot = foot_height(w);
    double risen = height * graze_mover_advance(m, vec_round(vec_scale(w->up, height))).hit.fraction;
    *fraction = graze_mover_advance(m, vec_round(forward)).hit.fraction;
    if (*fraction * vec_length(forward) <= 4 * skin) {
        *fraction = 0;
        return false;
    }
    leg down = graze_mover_advance(m, vec_round(vec_scale(w->up, -risen)));
    return !down.hit.found || (as_floor(w, &down).found && vec_dot(vec_of(down.hit.point), w->up) - foot <= height);
}

/* Returns the fraction of `forward` that it went; 0, with no move, if there is no step. A long stride may end
 * on the step after this one, and a tiny one cannot be told from rounding. */
static double step_up(walker *w, vec forward)
{
    graze_vec2 start = w->body.at.position;
    double least = 6 * mover_skin(&w->body) / vec_length(forward), fraction = 1, stride = 2 * max_double(least, 1);
    while (fraction > 0 && stride > max_double(least, 0.125)) {
        stride = max_double(stride / 2, least);
        if (try_step(w, vec_scale(forward, stride), &fraction))
            return min_double(fraction * stride, 1);
        graze_mover_put(&w->body, start);
    }
    return 0;
}

static bool may_step(const walker *w, vec wish, vec normal)
{
    return w->grounded && w->step_height > 0 && vec_dot(wish, w->up) <= 0 && !is_floor(w, normal) &&
           vec_dot(across(wish, w->up), normal) < 0;
}

bool graze_walker_slide(walker *w, graze_vec2 translation)
{
    vec heading = vec_of(translation);
    double left = 1;
    for (int32_t legs = 0, stalls = 0, lips = 0; legs < MAX_LEGS && stalls < MAX_STALLS; legs++) {
        leg l = graze_mover_advance(&w->body, vec_round(heading));

        if (!l.hit.found || l.hit.started_inside)
            return !l.hit.found || legs > 0;
        left *= 1.0 - l.hit.fraction;
        bool got_on = l.hit.fraction * vec_length(heading) > 4 * mover_skin(&w->body);
        lips = vec_is_zero(l.lip.normal) ? 0 : got_on ? 1 : lips + 1;
        if (lips > 0 && lips <= MAX_LIPS) {
            lift(w, l.lip.normal, l.lip.depth);
            heading = vec_scale(heading, 1.0 - l.hit.fraction);
            continue;
        }
        lips = 0, stalls = got_on ? 1 : stalls + 1;

        vec wish = vec_scale(vec_of(translation), left);
        bool other = takes_other_normal(w, &l, wish);
        l.hit.normal = other ? vec_round(l.corner.normal) : bearing_normal(w, &l, wish);
        vec normal = vec_unit(vec_of(l.hit.normal));
        /* With next to nothing left of the move, it cannot tell a step from a wall. The next move will. */
        bool steps = may_step(w, wish, normal);
        if (steps && left < 0.5 && vec_length(wish) <= 8 * mover_skin(&w->body))
            break;
        double stepped = steps ? step_up(w, across(wish, w->up)) : 0;
        if (stepped > 0) {
            left *= 1 - stepped, stalls = 0;
            heading = vec_scale(vec_of(translation), left);
        } else {
            record_hit(w, l.hit, left, stalls);
            w->grounded |= is_floor(w, normal);
            heading = deflect(w, wish, normal);
            if (!vec_is_zero(heading) && (!follows_an_axis(normal) || (other && l.corner.depth > 0)))
                lift(w, normal, other ? l.corner.depth : 0);
        }
        if (vec_is_zero(heading))
            break;
    }
    return true;
}

/* A wall or a lip may be nearer than the floor, so it looks on from there, without moving. */
static graze_hit floor_below(walker *w, double depth, graze_vec2 *landing)
{
    mover *m = &w->body;
    graze_vec2 start = m->at.position, down = vec_round(vec_scale(w->up, -depth));
    leg l = landing ? graze_mover_advance(m, down) : graze_mover_look(m, down);
    graze_hit floor = as_floor(w, &l);
    if (l.hit.found && !floor.found && !l.hit.started_inside) {
        graze_mover_advance(m, vec_round(vec_scale(vec_unit(across(vec_of(l.hit.normal), w->up)), 16 * mover_skin(m))));
        l = landing ? graze_mover_advance(m, vec_round(vec_scale(vec_of(down), 1.0 - l.hit.fraction)))
                    : graze_mover_look(m, down);
        floor = as_floor(w, &l);
    }
    if (landing)
        *landing = m->at.position;
    if (!point_equal(start, m->at.position))
        graze_mover_put(m, start);
    return floor;
}

/* Two walls that hold it up between them are a level floor, or it could never jump out. */
static graze_hit wedge_below(const walker *w, double clearance)
{
    graze_hit first = graze_mover_look(&w->body, vec_round(vec_scale(w->up, -clearance))).hit;
    vec normal = vec_of(first.normal);
    if (!first.found || first.started_inside || vec_dot(normal, w->up) <= 0.01)
        return no_hit();
    vec downhill = vec_along(vec_unit(across(vec_negate(w->up), normal)), normal, 0.01);
    graze_hit second = graze_mover_look(&w->body, vec_round(vec_scale(downhill, 2 * clearance))).hit;
    if (!second.found || vec_dot(across(normal, w->up), vec_of(second.normal)) >= 0)
        return no_hit();
    first.normal = vec_round(w->up);
    return first;
}

graze_hit graze_walker_settle(walker *w, double travel, double snap)
{
    /* As far as lifting and aiming outward can have taken it. */
    double clearance = (8 * mover_skin(&w->body) + 16 * FLT_EPSILON * travel) / w->floor_cosine;
    graze_hit floor = floor_below(w, clearance, NULL);
    if (!floor.found && (w->result.on_wall || w->grounded))
        floor = wedge_below(w, clearance);
    if (floor.found || snap == 0 || !w->grounded)
        return floor;
    graze_vec2 landing;
    floor = floor_below(w, clearance + snap, &landing);
    if (floor.found)
        graze_mover_put(&w->body, landing);
    return floor;
}
