/* From the grid to the pairs of bodies that may meet. */
#ifndef GRAZE_CANDIDATES_H
#define GRAZE_CANDIDATES_H

#include "base/slot_pair.h"
#include "bodies/search.h"

typedef struct candidate_search {
    body_view bodies;
    const job_system *jobs;
    int32_t first_level; /* of the awake bodies */
    slot_pair *out;
    int32_t room; /* of that */
    int32_t most; /* it gives up past this many */
    /* NULL, or an array with room for a pair with each body: then it lists only the pairs whose shapes meet. */
    slot_pair *cull_through;
} candidate_search;

typedef struct candidate_tally {
    int32_t listed; /* they are all there if that is within the room */
    int64_t found;
} candidate_tally;

/* Lists the pairs with an awake body whose boxes and filters meet, the lower slot first, in no order. */
candidate_tally graze_find_candidates(const candidate_search *search);

#endif
