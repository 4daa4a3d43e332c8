/* The cliffs of queries, of distances and of a character's move. */
#include "cliff.h"

#include <math.h>
#include <stdlib.h>

static double place_where_free(cliff_site *site, bool is_hard)
{
    int32_t tries = is_hard ? 1000000 : 100000;
    float side = 3 * sqrtf((float)tries);
    double start = tool_seconds();
    for (int32_t i = 0; i < tries; i++) {
        graze_vec2 at = site_random_point(site, side);
        graze_aabb room = {{at.x - 0.5f, at.y - 0.5f}, {at.x + 0.5f, at.y + 0.5f}};
        int32_t in_the_way;
        MUST(graze_world_query_aabb(site->world, room, NULL, NULL, 0, &in_the_way));
        if (in_the_way == 0)
            site_add(site, graze_box(0.5f, 0.5f), at, true);
    }
    return tool_seconds() - start;
}

/* Asks for the nearest body from each point of a square lattice. */
typedef struct survey {
    graze_world *world;
    const graze_filter *filter;
    graze_vec2 corner;
    float spacing;
    int32_t points_a_side;
} survey;

static void find_nearest(void *context, int32_t number)
{
    (void)number;
    const survey *s = context;
    for (int32_t row = 0; row < s->points_a_side; row++) {
        for (int32_t column = 0; column < s->points_a_side; column++) {
            graze_vec2 from = {s->corner.x + s->spacing * (float)column, s->corner.y + s->spacing * (float)row};
            graze_nearest nearest;
            int32_t count;
            MUST(graze_world_query_nearest(s->world, from, INFINITY, s->filter, &nearest, 1, &count));
        }
    }
}

static double time_survey(graze_world *world, float side, const graze_filter *filter)
{
    enum { POINTS_A_SIDE = 32 };
    MUST(graze_world_update(world));
    survey s = {.world = world, .filter = filter, .spacing = side / POINTS_A_SIDE, .points_a_side = POINTS_A_SIDE};
    return fastest_run(find_nearest, &s);
}

static double nearest_from_the_sky(cliff_site *site, bool is_hard)
{
    site_add_map(site, 4000, 2000, 1000, false);
    survey s = {.world = site->world, .corner = {2000.2f, is_hard ? 1700 : 1070}, .points_a_side = 1};
    return fastest_run(find_nearest, &s);
}

static double nearest_in_a_crowd(cliff_site *site, bool is_hard)
{
    site_scatter(site, 30000, 0.5f, 277, false);
    if (is_hard)
        site_scatter(site, 30001, 0.5f, 27700, true);
    return time_survey(site->world, 277, NULL);
}

static double nearest_of_a_few(cliff_site *site, bool is_hard)
{
    const uint64_t wanted = 4;
    if (is_hard)
        site_scatter(site, 10000, 0.25f, 128, false);
    for (int32_t i = 0; i < 20; i++)
        MUST(graze_body_set_filter(site->world, site_scatter(site, 1, 0.25f, 128, false), wanted, UINT64_MAX));
    return time_survey(site->world, 128, &(graze_filter){.ignore = ~wanted});
}

static graze_compound *make_gear(int32_t count)
{
    graze_vec2 *ring = NEW_ARRAY(graze_vec2, count);
    for (int32_t i = 0; i < count; i++) {
        double reach = i % 2 ? 100 + 300.0 / count : 100;
        double angle = 6.283185 * i / count;
        ring[i] = (graze_vec2){(float)(reach * cos(angle)), (float)(reach * sin(angle))};
    }
    graze_compound *gear;
    MUST(graze_compound_from_outline(ring, &count, 1, NULL, &gear, NULL));
    free(ring);
    return gear;
}

static void measure_gap(void *gear, int32_t number)
{
    (void)number;
    graze_shape shape = graze_compound_shape(gear);
    graze_gap gap;
    MUST(graze_distance(shape, graze_pose(0, 0, 0), shape, graze_pose(500, 0, 0.3f), &gap));
}

static double distance_of_gears(cliff_site *site, bool is_hard)
{
    (void)site;
    graze_compound *gear = make_gear(is_hard ? 10000 : 1000);
    double seconds = fastest_run(measure_gap, gear);
    graze_compound_release(gear);
    return seconds;
}

static graze_vec2 battlement_point(int32_t i)
{
    int32_t column = (i + 1) / 2;
    bool is_high = i / 2 % 2;
    return (graze_vec2){32 * (float)column, is_high ? 96 : 64};
}

typedef struct sentry {
    graze_world *world;
    graze_body body;
} sentry;

static void pace(void *context, int32_t number)
{
    (void)number;
    const sentry *s = context;
    const graze_move_def def = {.up = {0, 1}};
    for (int32_t i = 0; i < 20; i++) {
        graze_move_result moved;
        MUST(graze_body_move_and_slide(s->world, s->body, (graze_vec2){i % 2 ? -3 : 3, -1}, &def, &moved));
    }
}

static double walk_on_battlements(cliff_site *site, bool is_hard)
{
    int32_t points = is_hard ? 20000 : 200;
    site_add_ground(site, battlement_point, points);
    graze_vec2 start = {battlement_point(points / 2).x + 16, 73};
    sentry s = {site->world, site_add(site, graze_circle(8), start, false)};
    return fastest_run(pace, &s);
}

void add_query_cliffs(const suite_options *suite)
{
    static const cliff cliffs[] = {
        {"place_where_free", place_where_free, 25, "a million tries with no update, over 100,000"},
        {"nearest_from_the_sky", nearest_from_the_sky, 10, "700 tiles above the ground, over 70"},
        {"nearest_in_a_crowd", nearest_in_a_crowd, 3, "with far static bodies, over without"},
        {"nearest_of_a_few", nearest_of_a_few, 3, "20 among 10,000 of another category, over those alone"},
        {"distance_of_gears", distance_of_gears, 15, "10,000 points each, over 1,000"},
        {"walk_on_battlements", walk_on_battlements, 4, "an outline of 20,000 points, over 200"},
    };
    add_cliffs(suite, cliffs, COUNT_OF(cliffs));
}
