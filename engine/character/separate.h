/* Pushing a crowd apart, in four steps:
 *
 *   1. Pieces that overlap are found, as for contacts. Their bodies are the crowd's seeds. Those pairs, and the
 *      pairs of a seed and a near neighbour, are its links, and their bodies its members.
 *   2. Each member near a wall gets a corridor: a convex set of moves that all keep it clear of every wall.
 *   3. Gauss-Seidel passes share out what each link lacks along its normal, and project the moves into the corridors.
 *   4. The members are moved.
 *
 * Two bodies that are not RESTLESS have no overlap to work on, so step 1 looks only at the others. If that finds a seed
 * at rest, it wakes it and looks again. So it finds just what a look at all bodies would, and no result depends on
 * which were restless. Nothing else is kept from one call to the next.
 */
#ifndef GRAZE_SEPARATE_H
#define GRAZE_SEPARATE_H

#include "character/separate_walls.h"
#include "contacts/manifolds.h"

#include <graze/crowd.h>

enum { BUNDLE_LINKS = 4 };

/* Links that are relaxed one after the other, as columns. */
typedef struct link_bundle {
    uint32_t a[BUNDLE_LINKS], b[BUNDLE_LINKS];
    float normal_x[BUNDLE_LINKS], normal_y[BUNDLE_LINKS], lack[BUNDLE_LINKS], share[BUNDLE_LINKS];
    bool shares_a_body;
} link_bundle;

/* Bits. A member is a seed, or is linked to one. */
typedef enum crowd_role { ROLE_SEED = 1, ROLE_LINKED = 2, ROLE_IN_WALL = 4, ROLE_AT_WALL = 8 } crowd_role;

/* Room to work in. */
typedef struct crowd_scratch {
    slot_pair *pairs, *spare;
    crowd_link *links;
    uint32_t *chosen; /* the places of the links that are relaxed */
    link_bundle *bundles;
    corridor *corridors;
    slot_set resting; /* the bodies at rest that are in a pair */
    slot_set in_view; /* those and the restless ones; empty between uses */
    uint32_t *slots;  /* the bodies in view, in order; beside walls, later only the members that can move */
    /* By slot, for the bodies in view. */
    float *margins, *filed_margins;
    crowd_body *bodies;
    uint16_t *roles; /* a store of a byte would make the compiler load every pointer again */
    graze_vec2 *moves;
} crowd_scratch;

graze_status graze_crowd_reserve(crowd_scratch *scratch, const contact_setting *setting, int32_t body_count,
                                 int32_t contact_count);
void graze_crowd_release(crowd_scratch *scratch, memory *heap);

/* `def` has been checked. If it fails, no body has moved. */
graze_status graze_crowd_separate(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                  const index_setting *filing, graze_separate_def def, graze_separate_result *out);

/* Lists all that may be links of the restless bodies, and their bodies, with no roles or moves yet. The links that are
 * not with walls are in order of their slots. A body that is in a wall has a link with itself. `depth` gets the deepest
 * overlap of the others. */
graze_status graze_crowd_find_links(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                    const index_setting *filing, float *depth);

/* `out` has room for the bundles of the chosen links. */
void graze_crowd_bundle_links(const crowd_link *links, const uint32_t *chosen, link_bundle *out);
/* One pass. */
void graze_crowd_relax(const link_bundle *bundles, graze_vec2 *moves);

/* Moves the listed bodies, and counts those that have moved or are stuck. */
void graze_crowd_move(const crowd_scratch *scratch, const body_view *bodies, body_store *store, graze_separate_def def,
                      graze_separate_result *out);

static inline int32_t bundles_for(int32_t link_count)
{
    return (link_count + BUNDLE_LINKS - 1) / BUNDLE_LINKS;
}

#endif
