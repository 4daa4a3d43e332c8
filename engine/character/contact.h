/* What a mover runs into, and what it touches. Both come down to planes_block. */
#ifndef GRAZE_MOVER_CONTACT_H
#define GRAZE_MOVER_CONTACT_H

#include "character/gather.h"

enum { MAX_MOVER_CONTACTS = 12 };

/* Where a straight path ends. */
typedef struct mover_cast {
    bool found;
    bool is_one_way; /* all that stops it there is */
    double fraction;
    vec position;
} mover_cast;

/* An obstacle within a skin of a position. */
typedef struct mover_contact {
    uint32_t slot;
    piece_id id;
    bool is_blocking;     /* of the direction that it was looked for with */
    bool is_snug;         /* it is within half a skin */
    bool is_corner;       /* of the piece */
    bool is_foot_of_wall; /* the piece goes on steeply up from this corner */
    vec point;            /* on the piece */
    double width;
    double off_center;   /* across `up`, from the character's centre to the piece; 0 if the piece is under it */
    vec step_normal;     /* of the floor that ends in this corner, if that is a step; else zero */
    double flush_cosine; /* its arc is flush with an edge whose normal is this near */
    plane_set planes;
} mover_contact;

/* Where there are more, one that has the same plane as another is left out first. */
typedef struct contact_set {
    int32_t count;
    mover_contact items[MAX_MOVER_CONTACTS];
} contact_set;

/* How far it can go before one obstacle stops it, and where it is then; DBL_MAX if that is past `limit`. */
double graze_mover_stop_at(mover *m, obstacle *o, vec unit_direction, double limit, vec *position);
/* It does not move. */
void graze_mover_cast(mover *m, const vec *translation, mover_cast *out);

static inline mover_cast mover_look_ahead(mover *m, vec translation)
{
    mover_cast cast;
    graze_mover_cast(m, &translation, &cast);
    return cast;
}

/* Whether a line would cut no more than half a skin off anything that it touches. */
bool graze_mover_only_grazes(mover *m, vec unit_direction);

static inline mover_cast mover_advance(mover *m, vec translation)
{
    mover_cast cast = mover_look_ahead(m, translation);
    m->position = cast.position;
    return cast;
}

/* False if it is passing through the piece, or is on its wrong side. Else it marks which planes are its surface. */
bool graze_one_way_holds(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *planes);

/* The planes by which an obstacle holds a position. False if it is one-way, and does not. */
static inline bool planes_holding(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest,
                                  plane_set *out)
{
    graze_obstacle_planes(o, position, nearest, out);
    return !piece_is_one_way(&o->piece) || graze_one_way_holds(m, o, position, nearest, out);
}

/* False if it is not touched. */
bool graze_mover_contact(mover *m, obstacle *o, vec direction, mover_contact *out);
/* Marks which planes of a contact are exposed among a set, which may hold it, and which are floors. */
void graze_mover_expose(const mover *m, const contact_set *set, mover_contact *contact);
/* All of both, in an order that follows the geometry. */
void graze_mover_touch(mover *m, vec direction, contact_set *out);

static inline bool is_same_contact(const mover_contact *a, const mover_contact *b)
{
    return a->slot == b->slot && piece_id_equal(a->id, b->id);
}

/* Of its exposed planes, the one that opposes a direction most; NULL if all are buried. */
static inline const contact_plane *squarest_plane(const mover_contact *contact, vec direction)
{
    const contact_plane *best = NULL;
    for (const contact_plane *p = contact->planes.items; p < contact->planes.items + contact->planes.count; p++)
        if (p->is_surface && (!best || vec_dot(p->normal, direction) < vec_dot(best->normal, direction)))
            best = p;
    return best;
}

/* What a game is told of a plane. */
static inline graze_vec2 told_normal(const mover *m, const mover_contact *contact, const contact_plane *plane)
{
    return vec_round(plane->is_floor && !is_floor(m, plane->normal) ? contact->step_normal : plane->normal);
}

#endif
