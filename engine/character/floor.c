/* What a mover stands on. */
#include "character/deflect.h"

static floor_contact floor_of(const mover_contact *contact, graze_vec2 normal)
{
    return (floor_contact){contact->slot, contact->id.index, normal, contact->point, contact->is_corner};
}

/* An edge is a truer floor than a corner, and then the more level plane is. */
static const contact_plane *floor_plane_of(const mover *m, const mover_contact *contact)
{
    const contact_plane *best = NULL;
    for (const contact_plane *p = contact->planes.items; p < contact->planes.items + contact->planes.count; p++) {
        if (p->is_surface && p->is_floor &&
            (!best ||
             (p->is_edge != best->is_edge ? p->is_edge : vec_dot(vec_sub(p->normal, best->normal), m->floors.up) > 0)))
            best = p;
    }
    return best;
}

floor_contact graze_mover_floor(mover *m, uint32_t last_slot)
{
    const vec down = vec_negate(m->floors.up);
    contact_set contacts;
    m->wish = down;
    graze_mover_touch(m, down, &contacts);
    floor_contact floor = NO_FLOOR;
    double off_center = DBL_MAX;
    for (const mover_contact *c = contacts.items; c < contacts.items + contacts.count && c->is_blocking; c++) {
        const contact_plane *plane = floor_plane_of(m, c);
        if (plane && (floor.slot == NO_SLOT ||
                      (c->slot == last_slot && floor.slot != last_slot && c->off_center <= off_center))) {
            floor = floor_of(c, told_normal(m, c, plane));
            off_center = c->off_center;
        }
    }
    /* Walls that hold it up between them are a level floor, or it could never jump out. */
    if (floor.slot == NO_SLOT && contacts.count > 1 &&
        vec_is_zero(graze_choose_heading(m, &contacts, down, false).heading))
        floor = floor_of(contacts.items, vec_round(m->floors.up));
    return floor;
}
