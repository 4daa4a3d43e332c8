/* Listing the obstacles that a mover touches, and telling which of their planes are exposed, and which are floors. */
#include "character/contact.h"

/* The edge of a step bears a character whose normal there is at least this far up. Below that it is beside it. */
#define LEAST_STEP_COSINE 0.01

static double distance_across_up(const mover *m, const piece *p)
{
    vec side = vec_right(m->floors.up), center = vec_add(m->position, mover_center(m));
    double least = DBL_MAX, most = -DBL_MAX;
    for (int32_t i = 0; i < p->count; i++) {
        double place = vec_dot(side, vec_sub(vec_of(piece_point(p, i)), center));
        least = min_double(least, place);
        most = max_double(most, place);
    }
    return max_double(max_double(least, -most) - p->radius, 0);
}

/* A round or bevelled character on the edge of a step has a steep normal, so the step's own top is asked. */
static void look_at_step(const mover *m, const obstacle *o, int32_t vertex, mover_contact *contact)
{
    const piece *p = &o->piece;
    const vec up = m->floors.up;
    if (p->count == 1 || vec_dot(contact->point, up) > foot_height(m) + m->step_height + o->skin)
        return;
    int32_t previous = previous_vertex(vertex, p->count);
    vec after = piece_normal(p, vertex), before = piece_normal(p, previous);
    vec top = vec_dot(after, up) > vec_dot(before, up) ? after : before;
    if (is_floor(m, top))
        contact->step_normal = top;
    else
        contact->is_foot_of_wall = vec_dot(piece_edge(p, vertex), up) > 0 || vec_dot(piece_edge(p, previous), up) < 0;
}

bool graze_mover_contact(mover *m, obstacle *o, vec direction, mover_contact *out)
{
    const obstacle_gap *nearest = obstacle_gap_at(o, m->position);
    if (nearest->gap > o->skin || !planes_holding(m, o, m->position, nearest, &out->planes))
        return false;
    out->slot = o->slot;
    out->id = o->piece.id;
    out->is_blocking = planes_block(&out->planes, direction);
    out->is_snug = nearest->gap <= GRAZING_SKINS * o->skin;
    out->is_corner = !out->planes.items[0].is_edge;
    out->point = graze_obstacle_point(o, &m->shape, m->position, nearest, &out->width);
    out->off_center = distance_across_up(m, &o->piece);
    out->flush_cosine = nearest->is_round ? 1 - CLEAR_SKINS * o->skin / o->radius : 1;
    out->step_normal = (vec){0, 0};
    out->is_foot_of_wall = false;
    if (out->is_corner && m->is_grounded && m->step_height > 0)
        look_at_step(m, o, o->faces[nearest->face].piece_vertex, out);
    return true;
}

static bool is_flush_with_edge(const contact_set *set, const mover_contact *contact, vec normal)
{
    for (const mover_contact *other = set->items; other < set->items + set->count; other++)
        for (const contact_plane *p = other->planes.items; p < other->planes.items + other->planes.count; p++)
            if (p->is_edge && vec_dot(p->normal, normal) >= contact->flush_cosine)
                return true;
    return false;
}

/* Whether the obstacle's own surface goes on this way from a corner, and into no other obstacle. */
static bool goes_on_in_the_open(const contact_set *set, const mover_contact *contact, vec tangent)
{
    for (int32_t i = 0; i < contact->planes.count; i++)
        if (vec_dot(contact->planes.items[i].normal, tangent) > PARALLEL_SINE)
            return false;
    for (const mover_contact *other = set->items; other < set->items + set->count; other++)
        if (!is_same_contact(other, contact) && planes_block(&other->planes, tangent))
            return false;
    return true;
}

/* At a seam an obstacle has planes that lie inside its neighbours. */
static bool is_exposed(const contact_set *set, const mover_contact *contact, const contact_plane *plane)
{
    if (plane->is_round)
        return !is_flush_with_edge(set, contact, plane->normal);
    if (contact->planes.count == 1 + contact->planes.items[0].is_round || set->count == 1)
        return true;
    vec tangent = vec_right(plane->normal);
    return goes_on_in_the_open(set, contact, tangent) || goes_on_in_the_open(set, contact, vec_negate(tangent));
}

/* Its top may be buried under the next piece. */
static bool is_open_step(const mover *m, const contact_set *set, const mover_contact *contact)
{
    for (const mover_contact *other = set->items; other < set->items + set->count; other++)
        if (other->is_foot_of_wall && vec_length(vec_sub(other->point, contact->point)) <= mover_skin(m))
            return false;
    return true;
}

void graze_mover_expose(const mover *m, const contact_set *set, mover_contact *contact)
{
    bool is_step = !vec_is_zero(contact->step_normal) && is_open_step(m, set, contact);
    for (contact_plane *p = contact->planes.items; p < contact->planes.items + contact->planes.count; p++) {
        bool bears = is_step && !p->is_edge && vec_dot(p->normal, m->floors.up) > LEAST_STEP_COSINE;
        p->is_surface = p->is_surface && is_exposed(set, contact, p);
        p->is_floor = bears || is_floor(m, p->normal);
    }
}

/* The slot decides only between pieces in the very same place. */
static bool contact_comes_first(const mover_contact *a, const mover_contact *b)
{
    if (a->is_blocking != b->is_blocking)
        return a->is_blocking;
    if (a->off_center != b->off_center)
        return a->off_center < b->off_center;
    if (a->width != b->width)
        return a->width > b->width;
    if (a->point.x != b->point.x || a->point.y != b->point.y)
        return a->point.x != b->point.x ? a->point.x < b->point.x : a->point.y < b->point.y;
    return a->slot != b->slot ? a->slot < b->slot : piece_id_before(a->id, b->id);
}

/* A wide character may stand on any number of pieces, and one of them says all. */
static bool is_alike(const mover_contact *a, const mover_contact *b)
{
    const contact_plane *first = a->planes.items, *second = b->planes.items;
    return a->slot == b->slot && a->planes.count == 1 && b->planes.count == 1 && first->is_edge && second->is_edge &&
           first->normal.x == second->normal.x && first->normal.y == second->normal.y;
}

static void add_contact(contact_set *set, const mover_contact *contact)
{
    int32_t hole = 0;
    while (hole < set->count && !is_alike(&set->items[hole], contact))
        hole++;
    if (hole == set->count && set->count < MAX_MOVER_CONTACTS) {
        set->count++;
    } else {
        hole = min_int(hole, set->count - 1);
        if (!contact_comes_first(contact, &set->items[hole]))
            return;
    }
    for (; hole > 0 && contact_comes_first(contact, &set->items[hole - 1]); hole--)
        set->items[hole] = set->items[hole - 1];
    set->items[hole] = *contact;
}

typedef struct touch_in_hand {
    mover *mover;
    vec direction;
    contact_set *set;
} touch_in_hand;

static bool touch_obstacle(void *context, obstacle *o)
{
    const touch_in_hand *t = context;
    mover_contact later;
    /* The first is mostly the only one, and then is not copied. */
    if (!graze_mover_contact(t->mover, o, t->direction, t->set->count == 0 ? t->set->items : &later))
        return true;
    if (t->set->count == 0)
        t->set->count = 1;
    else
        add_contact(t->set, &later);
    return true;
}

void graze_mover_touch(mover *m, vec direction, contact_set *out)
{
    out->count = 0;
    mover_visit_near(m, m->position, 0, touch_obstacle, &(touch_in_hand){m, direction, out});
    for (int32_t i = 0; i < out->count; i++)
        graze_mover_expose(m, out, &out->items[i]);
}
