/* A trial: one world, driven by random calls over the whole interface, with each result checked against a
 * brute-force model. graze-stress, the tests and the fuzzer all run these. */
#ifndef GRAZE_MODEL_TRIAL_H
#define GRAZE_MODEL_TRIAL_H

#include "scenery.h"

typedef struct trial trial;

typedef struct trial_def {
    const stress_scene *scene;
    int32_t body_count; /* that the world stays near */
    generator generator;
    graze_world_def world;         /* but for its allocator */
    bool skip_queries;             /* the same changes are made, with no question in between */
    const graze_capacity *reserve; /* NULL, or what the same trial has reported; then it may not allocate */
} trial_def;

typedef struct trial_report {
    char mismatch[400];      /* the first one; empty while there is none */
    int64_t checks;          /* made so far */
    uint64_t digest;         /* of every list of contacts, events and sweeps so far, in order, and of every hash */
    double update_seconds;   /* of the slowest update in the last frame */
    size_t peak_bytes;       /* the most that one world has held */
    graze_capacity capacity; /* the most that the world has held */
} trial_report;

/* Makes the world and fills it. */
trial *trial_begin(const trial_def *def);
/* Changes and questions, then an update; now and then a few such steps twice, around a rollback. False after a
 * mismatch, or once the generator is spent. */
bool trial_frame(trial *t);
const trial_report *trial_progress(const trial *t);
/* Frees it all, and checks that nothing leaked. */
trial_report trial_end(trial *t);

/* Of the world's hash and its lists. */
uint64_t world_digest(const graze_world *world);
/* In seconds, from no time in particular. */
double trial_clock(void);

#endif
