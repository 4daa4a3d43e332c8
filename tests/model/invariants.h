/* What must hold inside a world between any two calls. Only these checks reach into the engine. */
#ifndef GRAZE_MODEL_INVARIANTS_H
#define GRAZE_MODEL_INVARIANTS_H

#include <graze/graze.h>

/* Each says the first thing that is wrong; NULL if nothing is. They write nothing, and cost all that there is. */
const char *world_broken_invariant(const graze_world *world);
const char *compound_broken_invariant(const graze_compound *compound);

/* No result shows it, so a test of that list has to ask. */
bool world_has_neighbour_list(const graze_world *world);

/* ---- The parts of the first. ---- */

const char *store_broken_invariant(const graze_world *world);
const char *index_broken_invariant(const graze_world *world);

#define INVARIANT(condition, text)                                                                                     \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            return text;                                                                                               \
    } while (0)

#define INVARIANTS_OF(call)                                                                                            \
    do {                                                                                                               \
        const char *broken = (call);                                                                                   \
        if (broken)                                                                                                    \
            return broken;                                                                                             \
    } while (0)

#endif
