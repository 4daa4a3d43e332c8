/* Which way a mover goes on from what it touches. */
#ifndef GRAZE_DEFLECT_H
#define GRAZE_DEFLECT_H

#include "character/slide.h"

/* How a mover goes on from its contacts. */
typedef struct deflection {
    vec heading;                /* zero if it rests */
    uint32_t met;               /* a bit for each contact that it has run into */
    const contact_plane *along; /* the one plane that decided it; NULL if it took several */
} deflection;

/* The edge of a step bears the character, but walking into it is a matter for graze_step_up. */
static inline bool walks_on(const mover *m, const contact_plane *plane, vec wish)
{
    return plane->is_floor && (is_floor(m, plane->normal) || vec_dot(across(wish, m->floors.up), plane->normal) >=
                                                                 -DIRECTION_ROUNDING * vec_length(wish));
}

static inline uint32_t contacts_blocking(const contact_set *contacts, vec direction)
{
    uint32_t bits = 0;
    for (int32_t i = 0; i < contacts->count; i++)
        bits |= (uint32_t)planes_block(&contacts->items[i].planes, direction) << i;
    return bits;
}

/* The plane of a contact that was run into; NULL if all are buried. */
static inline const contact_plane *plane_met(const mover_contact *contact, const deflection *turn, vec wish)
{
    return turn->along ? turn->along : squarest_plane(contact, wish);
}

deflection graze_choose_heading(mover *m, const contact_set *contacts, vec wish, bool is_push);

#endif
