/* The command line: a small reader of flags, and the flags that choose a scene or a game, and a world. */
#ifndef GRAZE_BENCH_OPTIONS_H
#define GRAZE_BENCH_OPTIONS_H

#include "games.h"

/* A flag's value follows "=" or is the next word. A bad one ends the program with a message and status 2. */
typedef struct flag_reader {
    const char *program;
    char **next;       /* the words left, up to NULL */
    const char *flag;  /* the one last taken, */
    const char *value; /* and its value */
} flag_reader;

/* Each takes the next word if it is this flag. */
bool flag_take(flag_reader *reader, const char *flag);
bool flag_take_switch(flag_reader *reader, const char *flag);
bool flag_take_number(flag_reader *reader, const char *flag, int32_t least, int32_t most, int32_t *out);
/* A list with commas, of some of `names`, as one bit for each. */
bool flag_take_set(flag_reader *reader, const char *flag, const char *const *names, int32_t count, uint32_t *out);

_Noreturn void flag_refuse(const flag_reader *reader, const char *format, ...);

typedef struct scene_options {
    uint32_t scenes; /* a bit for each scene_id; 0 unless chosen */
    uint32_t games;  /* the same for each game_id */
    int32_t count;   /* 0 unless chosen */
    uint64_t seed;
    graze_backend backend;
    int32_t threads;
} scene_options;

#define ALL_SCENES ((1u << SCENE_COUNT) - 1)
#define ALL_GAMES ((1u << GAME_COUNT) - 1)
enum { USUAL_BODY_COUNT = 10000 };

static inline bool set_has(uint32_t set, uint32_t member)
{
    return set >> member & 1;
}

scene_options options_default(void);
/* Takes the next flag, which must be one of those in options_print_help. */
void options_take(flag_reader *reader, scene_options *options);
void options_print_help(void);

/* The world that is measured: the chosen backend and threads, and no events. */
graze_world_def options_world(const scene_options *options);
/* The name of the backend that such a world runs on. */
const char *options_backend_name(const scene_options *options);

#endif
