/* Cliffs: ordinary inputs that can cost far more than their job needs. Each times a hard case against a comparable
 * easy one, through the public interface, and has a limit for their ratio. */
#ifndef GRAZE_BENCH_CLIFF_H
#define GRAZE_BENCH_CLIFF_H

#include "suite.h"

/* Where one case is built. It starts with an empty world that tracks events. */
typedef struct cliff_site {
    graze_world_def def;
    graze_world *world;
    uint64_t random;
} cliff_site;

typedef struct cliff {
    const char *name;
    double (*run)(cliff_site *site, bool is_hard); /* returns seconds */
    double limit;
    const char *what; /* is set over what */
} cliff;

void add_cliffs(const suite_options *suite, const cliff *cliffs, int32_t count);

/* Replaces the world with an empty one made from site->def. */
void site_restart(cliff_site *site);
graze_body site_add(cliff_site *site, graze_shape shape, graze_vec2 at, bool is_static);
/* A point of the square from 0 to `side`. */
graze_vec2 site_random_point(cliff_site *site, float side);
/* Circles in that square. Returns the last. */
graze_body site_scatter(cliff_site *site, int32_t count, float radius, float side, bool is_static);
/* Unit tiles, solid below row `ground`. A shaft runs up the diagonal. */
void site_add_map(cliff_site *site, int32_t columns, int32_t rows, int32_t ground, bool has_shaft);
/* A static outline, solid from y = 0 up to the line through point(0) to point(count - 1), which starts at x = 0. */
void site_add_ground(cliff_site *site, graze_vec2 (*point)(int32_t index), int32_t count);

/* The seconds of the fastest of a few calls, which are numbered from 0. */
double fastest_run(void (*run)(void *context, int32_t number), void *context);

#endif
