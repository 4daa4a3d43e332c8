/* Which of a tile's meetings with a mover is the first. */
#include "character/listing.h"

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

void graze_list_along(piece_listing *listing, vec from, vec translation)
{
    swept_box path = {.translation = vec_round(translation), .limit = 1};
    path.box = graze_mover_reach(listing->mover, from, from, point_magnitude(path.translation));
    graze_mover_search(listing->mover, &path, list_piece, listing);
}
