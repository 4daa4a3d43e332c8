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

/* Two pieces that overlap, or are near. A body that is in a wall is both a and b. */
typedef struct crowd_link {
    uint32_t a, b;
    graze_vec2 normal; /* from a to b */
    float lack;        /* how much further apart they are to be; negative if there is room to spare */
    float share;       /* of the move that is a's */
    float depth;       /* above 0 exactly if they overlap */
} crowd_link;

/* Bits. */
typedef enum crowd_role { ROLE_SEED = 1, ROLE_MEMBER = 2, ROLE_IN_WALL = 4, ROLE_AT_WALL = 8 } crowd_role;

/* Room to work in. */
typedef struct crowd_scratch {
    slot_pair *pairs, *spare;
    crowd_link *links;
    corridor *corridors;
    slot_set resting; /* the bodies at rest that are in a pair */
    slot_set in_view; /* those and the restless ones; empty between uses */
    uint32_t *slots;  /* the bodies in view, in order; later only the members that can move */
    /* By slot, for the bodies in view. */
    float *margins, *filed_margins;
    float *weights; /* 0 for a sensor */
    uint8_t *roles;
    graze_vec2 *moves;
} crowd_scratch;

graze_status graze_crowd_reserve(crowd_scratch *scratch, const contact_setting *setting, int32_t body_count,
                                 int32_t contact_count);
void graze_crowd_release(crowd_scratch *scratch, memory *heap);

/* `def` has been checked. If it fails, no body has moved. */
graze_status graze_crowd_separate(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                  const index_setting *filing, graze_separate_def def, graze_separate_result *out);

/* Lists all that may be links of the restless bodies, and their bodies, with no roles yet. The links that are not with
 * walls are in order of their slots. */
graze_status graze_crowd_find_links(crowd_scratch *scratch, const contact_setting *setting, body_index *index,
                                    const index_setting *filing);

static inline float half_longer_side(graze_aabb box)
{
    return max_float(box.max.x - box.min.x, box.max.y - box.min.y) / 2;
}

#endif
