/* Where tiles have changed since the last update, as a few boxes. The update wakes the bodies in those. */
#include "bodies/store.h"

/* In tiles. A contact depends on the edges that touch its piece, and those on the pieces that touch them. That is two
 * steps, each of one tile, or of three where two pieces may each overhang their tiles by one. */
enum { EDIT_REACH = 2, OVERHANGING_EDIT_REACH = 6 };

static float box_girth(graze_aabb box)
{
    return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

/* The edit of this map that grows least by taking in a box; NULL if it has none. */
static tile_edit *nearest_edit(const body_store *store, uint32_t slot, graze_aabb box, float *growth)
{
    tile_edit *nearest = NULL;
    for (tile_edit *edit = store->tile_edits; edit < store->tile_edits + array_count(store->tile_edits); edit++) {
        float own = box_girth(box_union(edit->box, box)) - box_girth(edit->box);
        if (edit->slot == slot && (!nearest || own < *growth)) {
            nearest = edit;
            *growth = own;
        }
    }
    return nearest;
}

void graze_store_note_tiles(body_store *store, uint32_t slot, graze_tile_rect rect)
{
    store_note_state(store, slot);
    set_add(&store->changed[RESTLESS], slot);
    if (set_contains(&store->changed[AWAKE], slot))
        return;
    const placed_composite *placed = columns_composite(&store->shapes, slot);
    int32_t around = placed->parts.tiles->kinds.overhang > 0 ? OVERHANGING_EDIT_REACH : EDIT_REACH;
    rect =
        (graze_tile_rect){rect.column - around, rect.row - around, rect.columns + 2 * around, rect.rows + 2 * around};
    graze_aabb box =
        box_with_margin(graze_composite_box(placed, tilemap_box(placed->parts.tiles, rect)), store->margins[slot]);
    float growth = 0;
    tile_edit *nearest = nearest_edit(store, slot, box, &growth);
    bool is_full = array_count(store->tile_edits) == MAX_TILE_EDITS;
    if (nearest && (is_full || growth < box_girth(box) / 2))
        nearest->box = box_union(nearest->box, box);
    else if (is_full)
        set_add(&store->changed[AWAKE], slot);
    else
        array_push(store->tile_edits, ((tile_edit){slot, box}));
}
