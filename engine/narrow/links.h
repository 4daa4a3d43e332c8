/* The links of a crowd: how far, and which way, each two of its pieces that overlap or are near must part. */
#ifndef GRAZE_LINKS_H
#define GRAZE_LINKS_H

#include "base/slot_pair.h"
#include "narrow/batch.h"

/* These are shares of the smaller body's half size. */
/* Bodies are parted to this gap. If they were parted only until they touch, a crowd would come ever nearer to rest and
 * never reach it. */
#define CROWD_GAP (1.0f / 64)
/* A neighbour this near is kept in view, so that a push goes on through it, and not into it. */
#define CROWD_MARGIN (1.0f / 8)
/* Two bodies are in a heap if they overlap by this much, and their middles are this near. */
#define CROWD_HEAP 0.5f

/* A body's margin, as a share of its own half size. Two of them add up to at least the smaller CROWD_MARGIN. */
#define CROWD_BODY_MARGIN (CROWD_MARGIN / 2)

/* Times few_steps. Whether a pair that is this near to the end of the margin is found depends on how boxes round. */
#define MARGIN_DOUBT 4

/* What a link needs to know of a body. */
typedef struct crowd_body {
    graze_vec2 middle;
    float radius; /* of a plain circle, and then its half size too; of any other body, minus its half size */
    float weight; /* 0 for a sensor */
} crowd_body;

typedef struct crowd_link {
    slot_pair pair;
    graze_vec2 normal; /* from the first to the second */
    float lack;        /* how much further apart they are to be; negative if there is room to spare */
    float share;       /* of the move that is the first's; it has a minus sign, even if 0, unless they overlap */
} crowd_link;

_Static_assert(offsetof(crowd_link, share) - offsetof(crowd_link, normal) == sizeof(float[3]),
               "a link is read and written as four words from its normal on");

static inline bool link_overlaps(const crowd_link *link)
{
    return float_bits(link->share) >> 31 == 0;
}

typedef struct link_tally {
    int32_t pairs, links; /* taken, and written */
    float depth;          /* of the deepest overlap among those */
} link_tally;

/* Writes the links among some pairs, from their results. `out` has room for a link a pair, in whole vectors.
 *
 * Circles need no results. Without any, it runs their batch's test itself, which gives the same bits, and stops before
 * the first pair that is not two plain circles or is too close to call. It may stop up to a vector earlier. */
typedef link_tally link_kernel(const crowd_body *bodies, const slot_pair *pairs, const pair_result *results,
                               int32_t count, crowd_link *out);
DECLARE_KERNEL(link_kernel, graze_write_links);

#endif
