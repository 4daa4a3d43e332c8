/* A long seeded run over the whole interface, whose results are hashed. It needs only the C library. */
#ifndef GRAZE_GOLDEN_RUN_H
#define GRAZE_GOLDEN_RUN_H

#include <graze/graze.h>

enum { GOLDEN_STAGES = 8 };

typedef struct golden_result {
    uint64_t hash;
    struct {
        const char *name;
        uint64_t hash;
    } stages[GOLDEN_STAGES]; /* to tell where two platforms part */
    int32_t refusals;        /* calls that failed; none should */
} golden_result;

/* Every length is multiplied by `unit`, a power of two. GOLDEN_HASH is that of a unit of 1. */
golden_result golden_run(graze_world_def def, float unit);

#endif
