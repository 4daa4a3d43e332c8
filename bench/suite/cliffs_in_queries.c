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

enum { RARE_CATEGORY = 4, FIELD_SIDE = 128 };

static void scatter_a_few(cliff_site *site, bool has_others)
{
    if (has_others)
        site_scatter(site, 10000, 0.25f, FIELD_SIDE, false);
    for (int32_t i = 0; i < 20; i++)
        MUST(graze_body_set_filter(site->world, site_scatter(site, 1, 0.25f, FIELD_SIDE, false), RARE_CATEGORY,
                                   UINT64_MAX));
}

static double nearest_of_a_few(cliff_site *site, bool is_hard)
{
    scatter_a_few(site, is_hard);
    return time_survey(site->world, FIELD_SIDE, &(graze_filter){.ignore = ~(uint64_t)RARE_CATEGORY});
}

/* Every kind of query and cast, each over much of the field. */
static void ask_everything(void *world, int32_t number)
{
    (void)number;
    const graze_filter rare = {.only = RARE_CATEGORY};
    const graze_shape blade = graze_box(4, 1), blast = graze_circle(30);
    for (int32_t i = 0; i < 100; i++) {
        const graze_transform at = graze_pose(14 + (float)i, 40.3f, 0);
        const graze_vec2 way = {30 - (float)i, 80};
        graze_body bodies[32];
        graze_overlap pieces[32];
        graze_nearest nearest;
        graze_hit hits[32];
        int32_t count;
        MUST(graze_world_query_aabb(world, (graze_aabb){at.position, {FIELD_SIDE, FIELD_SIDE}}, &rare, bodies, 32,
                                    &count));
        MUST(graze_world_query_shape(world, blast, at, &rare, bodies, 32, &count));
        MUST(graze_world_query_pieces(world, blast, at, &rare, pieces, 32, &count));
        MUST(graze_world_query_nearest_to_shape(world, blade, at, INFINITY, &rare, &nearest, 1, &count));
        MUST(graze_world_cast_ray(world, at.position, way, &rare, hits));
        MUST(graze_world_cast_ray_all(world, at.position, way, &rare, hits, 32, &count));
        MUST(graze_world_cast_shape_all(world, blade, at, way, &rare, hits, 32, &count));
        MUST(graze_world_cast_motion(world, blade, (graze_motion){at, way, 1}, &rare, hits));
    }
}

static double questions_for_a_few(cliff_site *site, bool is_hard)
{
    scatter_a_few(site, is_hard);
    MUST(graze_world_update(site->world));
    return fastest_run(ask_everything, site->world);
}

static double questions_for_a_few_tiles(cliff_site *site, bool is_hard)
{
    const graze_tile_kind full = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1});
    graze_tile_kind kinds[2] = {full, full};
    kinds[1].category = RARE_CATEGORY;
    const int32_t side = 8 * FIELD_SIDE;
    uint16_t *ids = NEW_ARRAY(uint16_t, side * side);
    for (int32_t i = 0; i < side * side; i++)
        ids[i] = is_hard;
    for (int32_t i = 0; i < 20; i++) {
        graze_vec2 at = site_random_point(site, (float)side - 1);
        ids[(int32_t)at.y * side + (int32_t)at.x] = 2;
    }
    const graze_tiles_def tiles = {side, side, {0.125f, 0.125f}, ids, kinds, COUNT_OF(kinds), NULL};
    const graze_body_def def = graze_default_body();
    graze_body map;
    MUST(graze_body_create_tiles(site->world, &def, &tiles, &map, NULL));
    free(ids);
    return fastest_run(ask_everything, site->world);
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

static void slide_together(void *gear, int32_t number)
{
    (void)number;
    graze_shape shape = graze_compound_shape(gear);
    graze_hit hit;
    MUST(graze_cast_shape(shape, graze_pose(0, 0, 0), (graze_vec2){400, 30}, shape, graze_pose(500, 0, 0.3f), &hit));
}

static void spin_together(graze_shape shape)
{
    graze_hit hit;
    MUST(graze_time_of_impact(shape, (graze_motion){graze_pose(0, 0, 0), {400, 30}, 0.5f}, shape,
                              (graze_motion){graze_pose(500, 0, 0.3f), {0, 0}, -0.2f}, &hit));
}

static void spin_gears_together(void *gear, int32_t number)
{
    (void)number;
    spin_together(graze_compound_shape(gear));
}

static double time_gears(void (*run)(void *gear, int32_t number), bool is_hard)
{
    graze_compound *gear = make_gear(is_hard ? 10000 : 1000);
    double seconds = fastest_run(run, gear);
    graze_compound_release(gear);
    return seconds;
}

static double distance_of_gears(cliff_site *site, bool is_hard)
{
    (void)site;
    return time_gears(measure_gap, is_hard);
}

static double cast_of_gears(cliff_site *site, bool is_hard)
{
    (void)site;
    return time_gears(slide_together, is_hard);
}

static double impact_of_gears(cliff_site *site, bool is_hard)
{
    (void)site;
    return time_gears(spin_gears_together, is_hard);
}

static void spin_ovals_together(void *oval, int32_t number)
{
    (void)number;
    spin_together(*(const graze_shape *)oval);
}

static double impact_of_ovals(cliff_site *site, bool is_hard)
{
    (void)site;
    graze_vec2 points[250];
    int32_t count = is_hard ? COUNT_OF(points) : COUNT_OF(points) / 10;
    MUST(graze_regular_polygon(100, count, points));
    for (int32_t i = 0; i < count; i++)
        points[i].y *= 0.6f;
    graze_shape oval = graze_polygon(points, count);
    return fastest_run(spin_ovals_together, &oval);
}

typedef struct flight {
    graze_world *world;
    graze_shape shape;
    float turn;
} flight;

static void fly_over_ground(void *context, int32_t number)
{
    (void)number;
    const flight *f = context;
    for (int32_t i = 0; i < 50; i++) {
        graze_hit hit;
        const graze_motion motion = {graze_pose(120 + 20 * (float)i, 305 + (float)i, 0), {400, 0}, f->turn};
        MUST(graze_world_cast_motion(f->world, f->shape, motion, NULL, &hit));
    }
}

static double spinning_gear(cliff_site *site, bool is_hard)
{
    site_add_map(site, 2000, 600, 200, false);
    graze_compound *gear = make_gear(1000);
    double seconds = fastest_run(fly_over_ground, &(flight){site->world, graze_compound_shape(gear), is_hard ? 1 : 0});
    graze_compound_release(gear);
    return seconds;
}

static double spinning_disc(cliff_site *site, bool is_hard)
{
    site_add_map(site, 2000, 600, 200, false);
    graze_vec2 points[250];
    MUST(graze_regular_polygon(100, COUNT_OF(points), points));
    return fastest_run(fly_over_ground,
                       &(flight){site->world, graze_polygon(points, COUNT_OF(points)), is_hard ? 1 : 0});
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
        {"questions_for_a_few", questions_for_a_few, 3, "every query and cast for those 20, likewise"},
        {"questions_for_a_few_tiles", questions_for_a_few_tiles, 3, "the same for 20 tiles among a million"},
        {"distance_of_gears", distance_of_gears, 15, "10,000 points each, over 1,000"},
        {"cast_of_gears", cast_of_gears, 15, "one cast at the other, likewise"},
        {"impact_of_gears", impact_of_gears, 15, "their time of impact as both spin, likewise"},
        {"impact_of_ovals", impact_of_ovals, 15, "that of two polygons of 250 points, over 25"},
        {"spinning_gear", spinning_gear, 4, "a compound cast just over the ground with a spin, over none"},
        {"spinning_disc", spinning_disc, 4, "the same for a polygon of 250 points"},
        {"walk_on_battlements", walk_on_battlements, 4, "an outline of 20,000 points, over 200"},
    };
    add_cliffs(suite, cliffs, COUNT_OF(cliffs));
}
