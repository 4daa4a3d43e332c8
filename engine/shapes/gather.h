/* Finding the pieces of composites that many small boxes meet, all at once.
 *
 * One search waits for each node of a tree in turn, and guesses each branch wrong. So the boxes go down their trees
 * together, breadth first, in one loop that has no branch to guess.
 */
#ifndef GRAZE_GATHER_H
#define GRAZE_GATHER_H

#include "base/slot_pair.h"
#include "shapes/columns.h"

enum {
    GATHER_PAIRS = 64,
    GATHER_PIECES = 16, /* for one box */
    TOO_MANY_PIECES = GATHER_PIECES + 1
};

/* A question is a pair of a composite and a convex slot that has a record. */
typedef struct piece_gather {
    const shape_columns *shapes;
    const float *slot_margins; /* NULL if all are 0 */
    const slot_pair *pairs;
    int32_t count;

    /* A bit for each pair. Most questions find nothing, and are in none of these. */
    uint64_t plain; /* two solid slots that have records */
    uint64_t found; /* questions that have pieces */
    uint64_t others;
    float margins[GATHER_PAIRS];

    /* The rest is by pair too, but only for questions. */
    uint32_t convex_slots[GATHER_PAIRS], composite_places[GATHER_PAIRS];
    uint32_t counts[GATHER_PAIRS];                /* TOO_MANY_PIECES or more: it needs a search of its own */
    uint32_t pieces[GATHER_PAIRS][GATHER_PIECES]; /* or tiles, in order */
    float sides[2][2][GATHER_PAIRS];              /* its box in the space of the tree or the tiles */
} piece_gather;

static inline const placed_composite *gather_composite(const piece_gather *gather, int32_t question)
{
    return &gather->shapes->composites[gather->composite_places[question]];
}

static inline graze_aabb gather_box(const piece_gather *gather, int32_t question)
{
    return (graze_aabb){{gather->sides[0][0][question], gather->sides[1][0][question]},
                        {gather->sides[0][1][question], gather->sides[1][1][question]}};
}

/* For one pair or more. */
typedef void gather_kernel(piece_gather *gather);

DECLARE_KERNEL(gather_kernel, graze_gather_pieces);

#endif
