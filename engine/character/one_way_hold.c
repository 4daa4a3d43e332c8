/* Whether a one-way piece holds a mover that touches it. */
#include "character/contact.h"

#include "narrow/pair.h"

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
bool graze_one_way_holds(mover *m, const obstacle *o, vec position, const obstacle_gap *nearest, plane_set *planes)
{
    if (is_deep_in(o, nearest->gap))
        return false;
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
