/* The command line of graze-stress. */
#ifndef GRAZE_STRESS_OPTIONS_H
#define GRAZE_STRESS_OPTIONS_H

#include "model/scenery.h"

typedef struct options {
    const stress_scene *scene; /* NULL: all in turn */
    uint64_t seed;
    int32_t bodies;
    int32_t frames; /* of each trial */
    float seconds;  /* above 0: trials follow each other, with rising seeds, for this long */
    graze_world_def world;
} options;

typedef enum options_outcome { OPTIONS_RUN, OPTIONS_HELPED, OPTIONS_BAD } options_outcome;

/* Prints the help, or what is wrong. */
options_outcome options_read(int argc, char **argv, options *out);
/* To stderr, the command that runs exactly these. */
void options_print_command(const char *program, const options *o);

#endif
