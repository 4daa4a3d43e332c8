/* The pieces around a character, and those along its path. Both lists come from a few straight legs. A piece may be met
 * on several, and a tile may have several pieces. There is no room to remember that, so each meeting is listed only if
 * no other of the same tile comes before it. */
#include "character/surfaces.h"

#include "base/sort.h"
#include "character/contact.h"
#include "query/body_cast.h"

enum { PROBES = 4 };

typedef struct piece_meeting {
    double distance;
    union {
        graze_surface surface;
        graze_hit hit;
    } item;
} piece_meeting;

typedef struct piece_listing piece_listing;
struct piece_listing {
    mover *mover;
    bool (*meet)(piece_listing *listing, obstacle *o, int32_t leg, piece_meeting *out);
    int32_t leg, leg_count; /* the one in hand, and all that could come before it */
    shortlist list;
};

static bool meet_piece(piece_listing *listing, uint32_t slot, const piece *p, int32_t leg, piece_meeting *out)
{
    obstacle o;
    mover_make_obstacle(listing->mover, slot, p, &o);
    memset(out, 0, sizeof *out);
    return listing->meet(listing, &o, leg, out);
}

static bool list_piece(void *context, uint32_t slot, child found)
{
    piece_listing *listing = context;
    piece_meeting own, other;
    if (!meet_piece(listing, slot, found.piece, listing->leg, &own))
        return true;
    const tilemap *map = store_tiles(listing->mover->view.store, slot);
    const piece_id id = found.piece->id;
    for (int32_t part = 0; part < (map ? tile_kind_at(map, id.index)->piece_count : 1); part++) {
        child_storage storage;
        const piece *p =
            part == id.part ? found.piece : placed_piece(found.shape, (piece_id){id.index, part}, &storage);
        for (int32_t leg = 0; leg < listing->leg_count; leg++) {
            bool is_earlier = leg < listing->leg || (leg == listing->leg && part < id.part);
            if ((leg != listing->leg || part != id.part) && meet_piece(listing, slot, p, leg, &other) &&
                (other.distance < own.distance || (other.distance == own.distance && is_earlier)))
                return true;
        }
    }
    graze_shortlist_offer(&listing->list, &own.item);
    return true;
}

static void list_along(piece_listing *listing, vec from, vec translation)
{
    swept_box path = {.translation = vec_round(translation), .limit = 1};
    path.box = graze_mover_reach(listing->mover, from, from, point_magnitude(path.translation));
    graze_mover_search(listing->mover, &path, list_piece, listing);
}

/* ---- Surfaces. ---- */

typedef struct surface_listing {
    piece_listing listing;
    struct surface_probe {
        vec direction, position; /* where it was stopped */
        double distance;
        contact_set contacts;
    } probes[PROBES];
} surface_listing;

static bool meet_surface(piece_listing *listing, obstacle *o, int32_t leg, piece_meeting *out)
{
    mover *m = listing->mover;
    const struct surface_probe *probe = &((const surface_listing *)listing)->probes[leg];
    mover_contact contact;
    m->position = probe->position;
    m->wish = probe->direction;
    if (!graze_mover_contact(m, o, probe->direction, &contact) || !contact.is_blocking)
        return false;
    graze_mover_expose(m, &probe->contacts, &contact);
    const contact_plane *plane = squarest_plane(&contact, probe->direction);
    /* An arc that is flush with the next piece's edge is only near. */
    if (!plane || (contact.planes.items[0].is_round && !contact.planes.items[0].is_surface))
        return false;
    const tilemap *map = store_tiles(m->view.store, o->slot);
    graze_surface *surface = &out->item.surface;
    surface->kind = is_floor(m, vec_negate(plane->normal)) ? GRAZE_SURFACE_CEILING : GRAZE_SURFACE_WALL;
    surface->kind = plane->is_floor ? GRAZE_SURFACE_FLOOR : surface->kind;
    surface->body = store_handle(m->view.store, o->slot);
    surface->piece = contact.id.index;
    surface->tile = map ? map->ids[contact.id.index] : 0;
    surface->point = vec_round(contact.point);
    surface->normal = told_normal(m, &contact, plane);
    surface->distance = (float)probe->distance;
    surface->width = (float)contact.width;
    out->distance = probe->distance;
    return true;
}

static bool surface_before(const void *first, const void *second)
{
    const graze_surface *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->distance != b->distance || a->width != b->width)
        return a->distance != b->distance ? a->distance < b->distance : a->width > b->width;
    return a->body.index != b->body.index ? a->body.index < b->body.index : a->piece < b->piece;
}

int32_t graze_mover_surfaces(mover *m, double range, graze_surface *out, int32_t capacity)
{
    surface_listing all;
    piece_listing *listing = &all.listing;
    *listing = (piece_listing){m, meet_surface, 0, 0, {out, sizeof *out, surface_before, capacity, 0}};
    const vec start = m->position;
    vec direction = has_up(m) ? vec_negate(m->footing.up) : (vec){0, -1};
    for (int32_t i = 0; i < PROBES; i++, direction = vec_right(direction)) {
        /* It may rest a little off a slope, and that is more along an axis than along the normal. */
        double length = range + mover_skin(m);
        m->position = start;
        m->wish = direction;
        mover_cast cast = mover_advance(m, vec_scale(direction, length));
        if (!cast.found)
            continue;
        struct surface_probe *probe = &all.probes[listing->leg_count++];
        probe->direction = direction;
        probe->position = m->position;
        probe->distance = cast.fraction * length > mover_skin(m) ? min_double(cast.fraction * length, range) : 0;
        graze_mover_touch(m, direction, &probe->contacts);
    }
    for (; listing->leg < listing->leg_count; listing->leg++)
        list_along(listing, all.probes[listing->leg].position, (vec){0, 0});
    graze_shortlist_finish(&listing->list);
    return listing->list.offered;
}

/* ---- Sweeps. ---- */

typedef struct sweep_listing {
    piece_listing listing;
    const graze_vec2 *path;
    int32_t last;          /* point */
    double before, length; /* of the legs before the one in hand, and of all */
} sweep_listing;

/* How far along a leg it goes into an obstacle by more than a skin; negative if it does not. */
static double distance_into(obstacle *o, vec from, vec to)
{
    double length = vec_length(vec_sub(to, from));
    if (is_deep_in(o, obstacle_gap_at(o, from)->gap))
        return 0;
    vec direction = vec_unit(vec_sub(to, from));
    double entry = graze_obstacle_entry(o, from, direction).distance;
    double exit = length - graze_obstacle_entry(o, to, vec_negate(direction)).distance;
    if (length == 0 || entry > length || exit < 0)
        return -1;
    /* The depth is concave along the leg, so the middle has at least half of the most. */
    entry = max_double(entry, 0);
    vec middle = vec_along(from, direction, (entry + min_double(exit, length)) / 2);
    return obstacle_gap_at(o, middle)->gap < -o->skin ? entry : -1;
}

static bool meet_on_path(piece_listing *listing, obstacle *o, int32_t leg, piece_meeting *out)
{
    const sweep_listing *sweep = (const sweep_listing *)listing;
    const mover *m = listing->mover;
    vec from = vec_of(sweep->path[leg]), to = vec_of(sweep->path[min_int(leg + 1, sweep->last)]);
    double distance = distance_into(o, from, to), width;
    if (distance < 0)
        return false;
    vec position = vec_along(from, vec_unit(vec_sub(to, from)), distance);
    const obstacle_gap *nearest = obstacle_gap_at(o, position);
    graze_hit *hit = &out->item.hit;
    hit->found = true;
    hit->started_inside = leg == 0 && is_deep_in(o, nearest->gap);
    hit->body = store_handle(m->view.store, o->slot);
    hit->piece = o->piece.id.index;
    hit->point = vec_round(graze_obstacle_point(o, &m->shape, position, nearest, &width));
    hit->normal = vec_round(nearest->normal);
    hit->fraction = sweep->length > 0 ? (float)min_double((sweep->before + distance) / sweep->length, 1) : 0;
    out->distance = leg < listing->leg ? -1 : distance;
    return true;
}

static bool swept_hit_before(const void *a, const void *b)
{
    return hit_before(a, b);
}

int32_t graze_mover_sweep(mover *m, const graze_vec2 *path, int32_t path_count, graze_hit *out, int32_t capacity)
{
    sweep_listing sweep = {
        {m, meet_on_path, 0, 0, {out, sizeof *out, swept_hit_before, capacity, 0}}, path, path_count - 1, 0, 0};
    for (int32_t i = 0; i < path_count; i++) {
        const graze_aabb *own = &m->shape.hull.bounds;
        m->shape.range =
            box_union(m->shape.range, (graze_aabb){point_add(own->min, path[i]), point_add(own->max, path[i])});
        sweep.length += vec_length(vec_between(path[max_int(i - 1, 0)], path[i]));
    }
    for (int32_t leg = 0; leg < max_int(sweep.last, 1); leg++) {
        vec translation = vec_between(path[leg], path[min_int(leg + 1, sweep.last)]);
        sweep.listing.leg = leg;
        sweep.listing.leg_count = leg + 1;
        list_along(&sweep.listing, vec_of(path[leg]), translation);
        sweep.before += vec_length(translation);
    }
    graze_shortlist_finish(&sweep.listing.list);
    return sweep.listing.list.offered;
}
