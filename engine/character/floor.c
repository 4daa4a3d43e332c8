/* What a mover stands on, and getting it out of what it has sunk into. */
#include "character/deflect.h"

enum { MAX_RISES = 4 };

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
             (p->is_edge != best->is_edge ? p->is_edge : vec_dot(vec_sub(p->normal, best->normal), m->footing.up) > 0)))
            best = p;
    }
    return best;
}

floor_contact graze_mover_floor(mover *m, uint32_t last_slot)
{
    const vec down = vec_negate(m->footing.up);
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
        floor = floor_of(contacts.items, vec_round(m->footing.up));
    return floor;
}

typedef struct sinkage {
    const mover *mover;
    double most, depth;
    vec normal;
} sinkage;

static bool note_sinkage(void *context, obstacle *o)
{
    sinkage *s = context;
    const obstacle_gap *nearest = obstacle_gap_at(o, s->mover->position);
    const double depth = -nearest->gap;
    const bool is_front = !piece_is_one_way(&o->piece) || is_facing_side(o->piece.facing, nearest->normal);
    if (is_front && depth > GRAZING_SKINS * o->skin && depth <= s->most + o->padding &&
        is_deeper(depth, nearest->normal, s->depth, s->normal)) {
        s->depth = depth;
        s->normal = nearest->normal;
    }
    return true;
}

void graze_mover_rise(mover *m, double most, move_path *path)
{
    for (int32_t i = 0; i < MAX_RISES; i++) {
        sinkage sunk = {m, most, 0, {0, 0}};
        mover_visit_near(m, m->position, 0, note_sinkage, &sunk);
        if (sunk.depth == 0)
            break;
        m->wish = vec_scale(away_from(m, sunk.normal), sunk.depth);
        mover_advance(m, m->wish);
        graze_path_add(path, m);
    }
}
