/* The planes that oppose a wish each bend it their own way, and the mover takes the best of those ways that no contact
 * blocks. If there is none, it has come to rest. */
#include "character/deflect.h"

/* A push goes at most this many times as far as the solid did. In a sharper wedge the character is stuck. */
#define MOST_PUSH_GAIN 4.0

static vec deflect_push(vec wish, vec normal)
{
    vec bent = across(wish, normal);
    double squared = vec_dot(bent, bent), whole = vec_dot(wish, wish);
    return squared * MOST_PUSH_GAIN * MOST_PUSH_GAIN > whole ? vec_scale(bent, whole / squared) : (vec){0, 0};
}

/* What becomes of a wish along a plane. */
static vec deflect(const mover *m, vec wish, const contact_plane *plane, bool is_walked_on)
{
    vec normal = plane->normal, up = m->floors.up, bent;
    double rise = vec_dot(wish, up), lean = vec_dot(normal, up);
    if (is_walked_on) {
        vec level = across(wish, up);
        bent = vec_along(level, up, -vec_dot(level, normal) / lean);
    } else if (plane->is_floor) { /* a step that it could not climb still bears it */
        bent = vec_scale(up, max_double(rise, 0));
    } else {
        bent = across(wish, normal);
        /* Walking into a slope that is too steep must not climb it. */
        if (lean > 0 && vec_dot(bent, up) > max_double(rise, 0))
            bent = rise < 0 ? across(vec_scale(up, rise), normal) : vec_scale(up, rise);
    }
    if (vec_dot(bent, bent) <= DIRECTION_ROUNDING * DIRECTION_ROUNDING * vec_dot(wish, wish))
        return (vec){0, 0};
    /* Most of the wish may have cancelled, and left its rounding behind. */
    return vec_dot(bent, normal) < 0 ? across(bent, normal) : bent;
}

/* The best way is along an exposed plane, then along a floor, and then the one that is nearest to the wish. A buried
 * plane is tried too, since planes that are flush within a skin may each pass for buried in the other. */
deflection graze_choose_heading(mover *m, const contact_set *contacts, vec wish, bool is_push)
{
    uint32_t opposing = contacts_blocking(contacts, wish), met = opposing;
    deflection best = {opposing ? (vec){0, 0} : wish, 0, NULL};
    double least = DBL_MAX;
    int32_t best_rank = 0;
    for (uint32_t left = opposing; left; left &= left - 1) {
        const plane_set *planes = &contacts->items[lowest_bit(left)].planes;
        for (const contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
            bool is_walked_on = !is_push && walks_on(m, p, wish);
            int32_t rank = 2 * p->is_surface + is_walked_on;
            if (rank < best_rank)
                continue;
            vec bent = is_push ? deflect_push(wish, p->normal) : deflect(m, wish, p, is_walked_on);
            uint32_t blocking = vec_is_zero(bent) ? 0 : contacts_blocking(contacts, bent);
            if (blocking && graze_mover_only_grazes(m, vec_unit(bent)))
                blocking = 0;
            double loss = vec_dot(vec_sub(bent, wish), vec_sub(bent, wish));
            met |= blocking;
            if (blocking || (vec_is_zero(bent) && !is_walked_on) || (rank == best_rank && loss >= least))
                continue;
            best = (deflection){bent, 1u << lowest_bit(left), p};
            least = loss;
            best_rank = rank;
        }
    }
    best.met = best.along ? best.met : met;
    return best;
}
