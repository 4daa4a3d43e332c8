/* Listing the pieces that a mover meets on a few straight legs. A piece may be met on several, and a tile may have
 * several pieces. There is no room to remember that, so each meeting is listed only if no other of the same tile comes
 * before it. */
#ifndef GRAZE_CHARACTER_LISTING_H
#define GRAZE_CHARACTER_LISTING_H

#include "base/sort.h"
#include "character/gather.h"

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

/* Offers those of the leg in hand to the list. */
void graze_list_along(piece_listing *listing, vec from, vec translation);

#endif
