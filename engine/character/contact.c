/* Casting a mover's position at its obstacles, and listing those that it touches. */
#include "character/contact.h"

#include "narrow/pair.h"

/* The edge of a step bears a character whose normal there is at least this far up. Below that it is beside it. */
#define LEAST_STEP_COSINE 0.01

/* ---- One-way pieces. ---- */

typedef struct neighbour_search {
    piece_visitor *visit;
    void *context;
} neighbour_search;

static bool visit_neighbour(void *context, uint32_t slot, child found)
{
    (void)slot;
    const neighbour_search *search = context;
    return search->visit(search->context, found.piece);
}

static bool search_neighbours(const void *context, graze_aabb box, piece_visitor *visit, void *visit_context)
{
    const swept_box where = swept_box_at(box);
    return graze_mover_search(*(mover *const *)context, &where, visit_neighbour,
                              &(neighbour_search){visit, visit_context});
}

/* By the one-way rule of casts. But the free end of a platform is a floor or nothing: it is never a wall. */
static GRAZE_NOINLINE bool one_way_corner_stops(mover *m, const obstacle *o, vec position, vec normal)
{
    vec facing = vec_of(o->piece.facing), heading = m->wish;
    if (is_floor(m, facing)) {
        vec tangent = vec_cross(normal, facing) > 0 ? vec_negate(vec_right(normal)) : vec_right(normal);
        heading = is_floor(m, normal) ? vec_negate(facing) : tangent;
    }
    child_storage placed;
    mover_place(m, vec_round(vec_along(position, normal, -o->padding)), &placed);
    touch t = {&o->piece, &placed.piece, normal, heading, o->skin};
    return graze_one_way_stops(NULL, &(surroundings){search_neighbours, &m}, &t);
}

typedef struct cover_search {
    const obstacle *obstacle;
    piece dot;
} cover_search;

static bool leaves_front_open(void *context, uint32_t slot, child found)
{
    const cover_search *search = context;
    return slot != search->obstacle->slot || !found.shape->parts.placed->parts.compound ||
           graze_piece_relation(found.piece, &search->dot) != GRAZE_OVERLAPPING;
}

/* The cuts within a one-way outline are no platforms. */
static GRAZE_NOINLINE bool is_inner_front(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest)
{
    double width;
    vec point = graze_obstacle_point(o, &m->shape, position, nearest, &width);
    graze_vec2 beyond = vec_round(vec_along(point, nearest->normal, CLEAR_SKINS * o->skin));
    segment_storage storage;
    cover_search search = {o, piece_of_segment(beyond, beyond, 0, &storage)};
    const swept_box where = swept_box_at(box_at(beyond));
    return !graze_mover_search(m, &where, leaves_front_open, &search);
}

static bool is_cut_from_outline(const mover *m, const obstacle *o)
{
    const body_store *store = m->view.store;
    return o->piece.count > 2 && store_form(store, o->slot) == FORM_COMPOSITE && !store_tiles(store, o->slot);
}

/* Its fronts are its surface. Only where it has none near may a corner be. */
static bool one_way_holds(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *planes)
{
    bool holds = false;
    for (contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
        p->is_surface = p->is_edge && is_facing_side(o->piece.facing, p->normal);
        holds |= p->is_surface;
    }
    if (holds)
        return !is_cut_from_outline(m, o) || !is_inner_front(m, o, position, nearest);
    for (contact_plane *p = planes->items; p < planes->items + planes->count; p++) {
        p->is_surface = !p->is_edge && one_way_corner_stops(m, o, position, p->normal);
        holds |= p->is_surface;
    }
    return holds;
}

bool graze_mover_planes(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *out)
{
    graze_obstacle_planes(o, position, nearest, out);
    return !piece_is_one_way(&o->piece) ||
           (!is_deep_in(o, nearest->gap) && one_way_holds(m, o, position, nearest, out));
}

/* ---- Casting. ---- */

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
    bool stops =
        !is_behind && graze_mover_planes(m, o, *position, nearest, &planes) && planes_block(&planes, direction);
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

/* ---- Touching. ---- */

static double distance_across_up(const mover *m, const piece *p)
{
    vec side = vec_right(m->footing.up), center = vec_add(m->position, mover_center(m));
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
    const vec up = m->footing.up;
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
    if (nearest->gap > o->skin || !graze_mover_planes(m, o, m->position, nearest, &out->planes))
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
        bool bears = is_step && !p->is_edge && vec_dot(p->normal, m->footing.up) > LEAST_STEP_COSINE;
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
