/* The floors, walls and ceilings around a character: what it touches after a cast in each of four directions. */
#include "character/surfaces.h"

#include "character/contact.h"
#include "character/listing.h"

enum { PROBES = 4 };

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
    vec direction = has_up(m) ? vec_negate(m->floors.up) : (vec){0, -1};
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
        graze_list_along(listing, all.probes[listing->leg].position, (vec){0, 0});
    graze_shortlist_finish(&listing->list);
    return listing->list.offered;
}
