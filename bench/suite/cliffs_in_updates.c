/* The cliffs of an update: contacts, events, sweeps and snapshots. */
#include "cliff.h"

#include <math.h>
#include <stdlib.h>

typedef struct jiggle {
    graze_world *world;
    graze_body *bodies;
    int32_t count;
} jiggle;

static void jiggle_and_update(void *context, int32_t number)
{
    const jiggle *j = context;
    MUST(graze_bodies_translate(j->world, j->bodies, j->count, (graze_vec2){number % 2 ? -0.01f : 0.01f, 0}, NULL));
    MUST(graze_world_update(j->world));
}

/* An update after every body that is not static has moved a little. */
static double time_frame(graze_world *world)
{
    jiggle j = {world, NEW_ARRAY(graze_body, graze_world_counters(world).bodies), 0};
    for (graze_body body = {0}; graze_world_next_body(world, &body);) {
        graze_body_info info;
        MUST(graze_body_get_info(world, body, &info));
        if (!info.is_static)
            j.bodies[j.count++] = body;
    }
    MUST(graze_world_update(world));
    double seconds = fastest_run(jiggle_and_update, &j);
    free(j.bodies);
    return seconds;
}

static void add_sensor(cliff_site *site, graze_shape shape, graze_vec2 at)
{
    MUST(graze_body_set_sensor(site->world, site_add(site, shape, at, false), true));
}

static double sensor_over_tiles(cliff_site *site, bool is_hard)
{
    enum { SIDE = 300, GROUND = 150 };
    if (is_hard) {
        site_add_map(site, SIDE, SIDE, GROUND, false);
    } else {
        for (int32_t row = 0; row < GROUND; row++)
            for (int32_t column = 0; column < SIDE; column++)
                site_add(site, graze_box(0.5f, 0.5f), (graze_vec2){(float)column + 0.5f, (float)row + 0.5f}, true);
    }
    add_sensor(site, graze_circle(30), (graze_vec2){150.2f, 150.2f});
    return time_frame(site->world);
}

static double polygon_over_pieces(cliff_site *site, bool is_hard)
{
    enum { COLUMNS = 300, BOXES = COLUMNS * 150 };
    graze_shape *boxes = NEW_ARRAY(graze_shape, BOXES);
    for (int32_t i = 0; i < BOXES; i++) {
        const int32_t column = i % COLUMNS, row = i / COLUMNS;
        boxes[i] = graze_offset(graze_box(0.5f, 0.5f), (graze_vec2){(float)column + 0.5f, (float)row + 0.5f});
        if (!is_hard)
            site_add(site, boxes[i], (graze_vec2){0, 0}, true);
    }
    if (is_hard) {
        graze_compound *wall;
        MUST(graze_compound_from_shapes(boxes, NULL, BOXES, NULL, &wall, NULL));
        site_add(site, graze_compound_shape(wall), (graze_vec2){0, 0}, true);
        graze_compound_release(wall);
    }
    free(boxes);
    graze_vec2 corners[32];
    MUST(graze_regular_polygon(30, COUNT_OF(corners), corners));
    add_sensor(site, graze_polygon(corners, COUNT_OF(corners)), (graze_vec2){150.2f, 150.2f});
    return time_frame(site->world);
}

static graze_vec2 hill_point(int32_t i)
{
    return (graze_vec2){8 * (float)i, (float)(600 + 100 * sin(i * 0.03) + 20 * sin(i * 0.11))};
}

static double balls_on_hills(cliff_site *site, bool is_hard)
{
    enum { GAPS = 20 };
    int32_t points = is_hard ? 20000 : 200;
    site_add_ground(site, hill_point, points);
    for (int32_t i = 1; i < GAPS; i++) {
        graze_vec2 below = hill_point(points * i / GAPS);
        site_add(site, graze_circle(8), (graze_vec2){below.x, below.y + 6}, false);
    }
    return time_frame(site->world);
}

static graze_vec2 spike_point(int32_t i)
{
    return (graze_vec2){8 * (float)i, i % 2 ? 700 : 600};
}

static double shapes_on_spikes(cliff_site *site, bool is_hard)
{
    enum { GAPS = 20 };
    const graze_shape shapes[] = {graze_circle(8), graze_box(8, 6), graze_rounded(graze_box(6, 4), 2),
                                  graze_capsule((graze_vec2){-6, 0}, (graze_vec2){6, 1}, 4)};
    int32_t points = is_hard ? 20000 : 200;
    site_add_ground(site, spike_point, points);
    for (int32_t i = 1; i < GAPS; i++) {
        graze_vec2 below = spike_point(points * i / GAPS + i / COUNT_OF(shapes) % 2);
        site_add(site, shapes[i % COUNT_OF(shapes)], (graze_vec2){below.x + 0.3f, below.y + 2}, false);
    }
    return time_frame(site->world);
}

static double beam_in_a_shaft(cliff_site *site, bool is_hard)
{
    int32_t side = is_hard ? 1000 : 100;
    float end = (float)side - 2;
    site_add_map(site, side, side, side, true);
    site_add(site, graze_capsule((graze_vec2){2, 2}, (graze_vec2){end, end}, 0.2f), (graze_vec2){0, 0}, false);
    return time_frame(site->world);
}

static double events_in_a_crowd(cliff_site *site, bool is_hard)
{
    site->def.track_events = is_hard;
    site_restart(site);
    site_scatter(site, 1000, 1, 1, false);
    return time_frame(site->world);
}

static double zone_made_last(cliff_site *site, bool is_hard)
{
    const graze_shape zone = graze_box(300, 300);
    const graze_vec2 zone_center = {150290, 150290};
    site_scatter(site, 70000, 0.5f, 300000, false);
    if (!is_hard)
        add_sensor(site, zone, zone_center);
    for (int32_t i = 0; i < 30000; i++) {
        graze_vec2 at = site_random_point(site, 277);
        site_add(site, graze_circle(0.5f), (graze_vec2){150000 + at.x, 150000 + at.y}, false);
    }
    if (is_hard)
        add_sensor(site, zone, zone_center);
    return time_frame(site->world);
}

static double team_on_one_spot(cliff_site *site, bool is_hard)
{
    for (int32_t i = 0; i < (is_hard ? 10000 : 1000); i++)
        MUST(graze_body_set_filter(site->world, site_scatter(site, 1, 1, 1, false), 2, 1));
    return time_frame(site->world);
}

static double groups_on_their_spots(cliff_site *site, bool is_hard)
{
    enum { GROUPS = 20 };
    for (int32_t i = 0; i < GROUPS * (is_hard ? 1000 : 100); i++) {
        graze_vec2 at = site_random_point(site, 1);
        at.x += 10 * (float)(i % GROUPS);
        MUST(graze_body_set_group(site->world, site_add(site, graze_circle(1), at, false), 1 + (uint32_t)i % GROUPS));
    }
    return time_frame(site->world);
}

/* They all meet all the same. */
static double thousands_of_filters(cliff_site *site, bool is_hard)
{
    for (uint32_t i = 0; i < 10000; i++) {
        const graze_body body = site_scatter(site, 1, 0.5f, 160, false);
        if (is_hard) {
            MUST(graze_body_set_filter(site->world, body, 1 | 2ull << i % 60, 1 | (uint64_t)i << 1));
            MUST(graze_body_set_group(site->world, body, 1 + i));
        }
    }
    return time_frame(site->world);
}

/* All the frames count, since the cost may come in bursts. */
static double statics_that_move(cliff_site *site, bool is_hard)
{
    enum { FRAMES = 30 };
    site_scatter(site, 1000000, 0.5f, 2000, true);
    site_scatter(site, 1000, 0.5f, 2000, false);
    MUST(graze_world_update(site->world));

    int32_t moved = is_hard ? 5000 : 1000;
    double start = tool_seconds();
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        graze_body body = {0};
        for (int32_t i = 0; i < moved && graze_world_next_body(site->world, &body); i++)
            MUST(graze_bodies_translate(site->world, &body, 1, (graze_vec2){0.1f, 0}, NULL));
        MUST(graze_world_update(site->world));
    }
    return tool_seconds() - start;
}

typedef struct snapshot {
    graze_world *world, *saved;
    graze_body hero;
} snapshot;

static void update_and_save(const snapshot *s)
{
    MUST(graze_world_update(s->world));
    MUST(graze_world_copy(s->saved, s->world));
    graze_world_hash(s->world);
}

static void move_and_save(void *context, int32_t number)
{
    (void)number;
    const snapshot *s = context;
    MUST(graze_bodies_translate(s->world, &s->hero, 1, (graze_vec2){0.1f, 0}, NULL));
    update_and_save(s);
}

static double snapshot_of_a_level(cliff_site *site, bool is_hard)
{
    site_scatter(site, is_hard ? 100000 : 10000, 0.5f, is_hard ? 600 : 190, true);
    snapshot s = {.world = site->world, .hero = site_scatter(site, 20, 0.5f, 190, false)};
    MUST(graze_world_create(NULL, &s.saved));
    update_and_save(&s);
    double seconds = fastest_run(move_and_save, &s);
    graze_world_destroy(s.saved);
    return seconds;
}

enum { RING = 8 };

typedef struct snapshot_ring {
    snapshot now;
    graze_world *copies[RING];
    graze_body map;
    int32_t frame;
} snapshot_ring;

static void dig_and_save(void *context, int32_t number)
{
    snapshot_ring *ring = context;
    MUST(graze_body_set_tile(ring->now.world, ring->map, ring->frame, 0, 0));
    ring->now.saved = ring->copies[ring->frame++ % RING];
    move_and_save(&ring->now, number);
}

static double ring_of_snapshots(cliff_site *site, bool is_hard)
{
    const int32_t side = is_hard ? 2000 : 200;
    snapshot_ring ring = {.now.world = site->world};
    site_add_map(site, side, side, 1, false);
    graze_world_next_body(site->world, &ring.map);
    site_scatter(site, is_hard ? 100000 : 10000, 0.5f, is_hard ? 600 : 190, true);
    ring.now.hero = site_scatter(site, 20, 0.5f, 190, false);
    for (int32_t i = 0; i < RING; i++)
        MUST(graze_world_create(NULL, &ring.copies[i]));
    for (int32_t i = 0; i < 2 * RING; i++)
        dig_and_save(&ring, i);
    double seconds = fastest_run(dig_and_save, &ring);
    for (int32_t i = 0; i < RING; i++)
        graze_world_destroy(ring.copies[i]);
    return seconds;
}

enum { ARROWS = 1000 };

typedef struct volley {
    graze_world *world;
    graze_body arrows[ARROWS];
    graze_vec2 starts[ARROWS];
    float spin; /* a frame */
} volley;

static void fly_on(void *context, int32_t number)
{
    const volley *v = context;
    float frames = (float)(number + 1);
    for (int32_t i = 0; i < ARROWS; i++) {
        graze_transform pose = graze_pose(v->starts[i].x + 100 * frames, v->starts[i].y, v->spin * frames);
        MUST(graze_body_set_transform(v->world, v->arrows[i], pose));
    }
    MUST(graze_world_update(v->world));
}

static double spinning_arrows(cliff_site *site, bool is_hard)
{
    volley v = {.world = site->world, .spin = is_hard ? 0.01f : 0};
    site_add_map(site, 2000, 400, 200, false);
    for (int32_t i = 0; i < ARROWS; i++) {
        v.starts[i].x = scene_random(&site->random, 0, 1200);
        v.starts[i].y = scene_random(&site->random, 200.5f, 212);
        v.arrows[i] = site_add(site, graze_box(0.25f, 0.06f), v.starts[i], false);
        MUST(graze_body_set_fast(v.world, v.arrows[i], true));
        MUST(graze_body_set_filter(v.world, v.arrows[i], 2, 1));
    }
    MUST(graze_world_update(v.world));
    return fastest_run(fly_on, &v);
}

void add_update_cliffs(const suite_options *suite)
{
    static const cliff cliffs[] = {
        {"sensor_over_tiles", sensor_over_tiles, 3, "a tile map, over its tiles as separate boxes"},
        {"polygon_over_pieces", polygon_over_pieces, 3, "a compound, over its pieces as separate boxes"},
        {"balls_on_hills", balls_on_hills, 4, "an outline of 20,000 points, over 200"},
        {"shapes_on_spikes", shapes_on_spikes, 4, "the same for other shapes, on and between spikes"},
        {"beam_in_a_shaft", beam_in_a_shaft, 15, "1,000 tiles long, over 100"},
        {"events_in_a_crowd", events_in_a_crowd, 3, "events on, over off"},
        {"zone_made_last", zone_made_last, 1.5, "one large sensor made after a crowd, over before it"},
        {"team_on_one_spot", team_on_one_spot, 15, "10,000 that ignore each other, over 1,000"},
        {"groups_on_their_spots", groups_on_their_spots, 15, "20 groups of 1,000, over 20 of 100"},
        {"thousands_of_filters", thousands_of_filters, 2, "10,000 bodies with a mask and a group each, over none"},
        {"statics_that_move", statics_that_move, 8, "5,000 of a million a frame, over 1,000"},
        {"snapshot_of_a_level", snapshot_of_a_level, 3,
         "a frame, copy and hash among 100,000 static bodies, over 10,000"},
        {"ring_of_snapshots", ring_of_snapshots, 3, "the same into 8 copies in turn, while a tile map is dug"},
        {"spinning_arrows", spinning_arrows, 4, "sweeps through open air with a little spin, over none"},
    };
    add_cliffs(suite, cliffs, COUNT_OF(cliffs));
}
