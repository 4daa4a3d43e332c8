/* Runs a cliff's two cases, and builds what several cliffs need. */
#include "cliff.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ENOUGH_SECONDS 1.0
enum { MOST_RUNS = 7, SHAFT_HALF_WIDTH = 3 };

typedef struct cliff_case {
    cliff cliff;
    scene_options options;
} cliff_case;

static double time_case(const cliff_case *c, bool is_hard)
{
    cliff_site site = {.def = options_world(&c->options), .random = c->options.seed};
    site.def.track_events = true;
    site_restart(&site);
    double seconds = c->cliff.run(&site, is_hard);
    graze_world_destroy(site.world);
    return seconds;
}

/* The time is that of the hard case. */
static void measure(bench_state *state, const void *argument)
{
    const cliff_case *c = argument;
    while (bench_next(state)) {
        double easy = time_case(c, false);
        double hard = time_case(c, true);
        bench_took(state, hard);
        bench_counter(state, "easy_us", 1e6 * easy);
        bench_counter(state, "ratio", hard / easy);
    }
    bench_counter(state, "limit", c->cliff.limit);
    bench_label(state, c->cliff.what);
}

void add_cliffs(const suite_options *suite, const cliff *cliffs, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        cliff_case c = {cliffs[i], suite->chosen};
        char name[96];
        snprintf(name, sizeof name, "cliff/%s", cliffs[i].name);
        bench_register(name, measure, &c, sizeof c, 1);
    }
}

double fastest_run(void (*run)(void *context, int32_t number), void *context)
{
    double fastest = INFINITY;
    double clock = tool_seconds();
    double end = clock + ENOUGH_SECONDS;
    for (int32_t number = 0; number < MOST_RUNS && clock < end; number++) {
        run(context, number);
        fastest = fmin(fastest, tool_lap(&clock));
    }
    return fastest;
}

void site_restart(cliff_site *site)
{
    graze_world_destroy(site->world);
    MUST(graze_world_create(&site->def, &site->world));
}

graze_body site_add(cliff_site *site, graze_shape shape, graze_vec2 at, bool is_static)
{
    graze_body_def def = graze_default_body();
    def.shape = shape;
    def.transform.position = at;
    def.is_static = is_static;
    graze_body body;
    MUST(graze_body_create(site->world, &def, &body));
    return body;
}

graze_vec2 site_random_point(cliff_site *site, float side)
{
    float x = scene_random(&site->random, 0, side);
    return (graze_vec2){x, scene_random(&site->random, 0, side)};
}

graze_body site_scatter(cliff_site *site, int32_t count, float radius, float side, bool is_static)
{
    graze_body last = {0};
    for (int32_t i = 0; i < count; i++)
        last = site_add(site, graze_circle(radius), site_random_point(site, side), is_static);
    return last;
}

void site_add_map(cliff_site *site, int32_t columns, int32_t rows, int32_t ground, bool has_shaft)
{
    uint16_t *ids = NEW_ARRAY(uint16_t, columns * rows);
    for (int32_t row = 0; row < ground; row++)
        for (int32_t column = 0; column < columns; column++)
            ids[row * columns + column] = !has_shaft || abs(column - row) > SHAFT_HALF_WIDTH;

    graze_tiles_def tiles = {.columns = columns, .rows = rows, .tile_size = {1, 1}, .ids = ids};
    graze_body_def def = graze_default_body();
    def.is_static = true;
    graze_body map;
    MUST(graze_body_create_tiles(site->world, &def, &tiles, &map, NULL));
    free(ids);
}

void site_add_ground(cliff_site *site, graze_vec2 (*point)(int32_t index), int32_t count)
{
    int32_t ring_size = count + 2;
    graze_vec2 *ring = NEW_ARRAY(graze_vec2, ring_size);
    for (int32_t i = 0; i < count; i++)
        ring[i] = point(i);
    ring[count] = (graze_vec2){ring[count - 1].x, 0};
    ring[count + 1] = (graze_vec2){0, 0};

    graze_compound *ground;
    MUST(graze_compound_from_outline(ring, &ring_size, 1, NULL, &ground, NULL));
    site_add(site, graze_compound_shape(ground), (graze_vec2){0, 0}, true);
    graze_compound_release(ground);
    free(ring);
}
