/* Finding the pieces of composites that many small boxes meet, all at once.
 *
 * One search waits for each node of a tree in turn, and guesses each branch wrong. So the boxes go down their trees
 * together, breadth first, in one loop that has no branch to guess.
 */
#ifndef GRAZE_GATHER_H
#define GRAZE_GATHER_H

#include "shapes/composite.h"

enum {
    GATHER_BOXES = 64,
    GATHER_PIECES = 16, /* for one box */
    TOO_MANY_PIECES = GATHER_PIECES + 1
};

typedef struct piece_gather {
    const placed_composite *composites;
    const graze_aabb *boxes;
    int32_t count;
    /* For each question: its places in those two arrays, and what its box is grown by. */
    uint32_t composite_places[GATHER_BOXES + MAX_LANES], box_places[GATHER_BOXES + MAX_LANES];
    float margins[GATHER_BOXES + MAX_LANES];

    /* For each, the pieces or tiles that it may meet, in order. TOO_MANY_PIECES or more: it needs a search of its own.
     */
    uint32_t counts[GATHER_BOXES + MAX_LANES];
    uint32_t pieces[GATHER_BOXES][GATHER_PIECES];
    float sides[2][2][GATHER_BOXES + MAX_LANES]; /* its box in the space of the tree or the tiles */
} piece_gather;

static inline graze_aabb gather_box(const piece_gather *gather, int32_t question)
{
    return (graze_aabb){{gather->sides[0][0][question], gather->sides[1][0][question]},
                        {gather->sides[0][1][question], gather->sides[1][1][question]}};
}

/* For one question or more. */
typedef void gather_kernel(piece_gather *gather);

DECLARE_KERNEL(gather_kernel, graze_gather_pieces);

#endif
