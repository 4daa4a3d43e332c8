/* Builds and moves the games. As with the scenes, their checks depend on the order in which random numbers are
 * drawn here, and on how each expression rounds. */
#include "games.h"

#include "tool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct recipe {
    const char *name, *summary;
    game_job job;
    double coverage; /* the bodies' area over that of the square in which they are scattered */
} recipe;

static const recipe recipes[GAME_COUNT] = {
    {"dungeon", "N circles and boxes that bounce about a cave of tiles", GAME_JOB_CONTACTS, 0.3},
    {"ships", "N/4 spinning compounds of 4 polygons", GAME_JOB_CONTACTS, 0.3},
    {"terrain", "N mixed bodies that skim an outline of 2N edges", GAME_JOB_CONTACTS, 0.3},
    {"terrain_chain", "the same, over a one-sided chain", GAME_JOB_CONTACTS, 0.3},
    {"rocks", "N spinning polygons of 9 to 32 vertices", GAME_JOB_CONTACTS, 0.3},
    {"asleep", "N mixed bodies, none static, of which 1 in 50 moves", GAME_JOB_CONTACTS, 0.3},
    {"bullets", "N shots that ignore each other, among N/50 enemies", GAME_JOB_CONTACTS, 0.02},
    {"shots", "N/2 small fast circles, swept among N static bodies", GAME_JOB_SHOTS, 0.1},
    {"radar", "N/5 radius queries among N mixed bodies", GAME_JOB_RADAR, 0.3},
    {"walkers", "N/10 characters that move and slide on tiles with slopes", GAME_JOB_WALK, 0.3},
    {"terrain_two_sided", "terrain, over a two-sided chain", GAME_JOB_CONTACTS, 0.3},
};

enum { BODIES_A_MOVER = 50, BULLETS_AN_ENEMY = 50, SIZE_A_WALKER = 10, COLUMNS_A_WALKER = 2, EDGES_A_BODY = 2 };
enum { GUN_COLUMNS = 5, GUNS = 20, LEAST_LEVEL_WIDTH = 8, LANDING_FRAMES = 60 };

#define GROUND_MARGIN 2.0f /* bodies keep this far from the ends of the ground */
#define WALL_MARGIN 0.2f   /* a body turns with its centre this far from a wall, and so grazes it */
#define SHOT_SPEED 3.0f
#define BULLET_SPEED 0.05f
#define WALKER_SPEED 0.12f

const char *game_name(game_id id)
{
    return recipes[id].name;
}

const char *game_summary(game_id id)
{
    return recipes[id].summary;
}

game_job game_job_of(game_id id)
{
    return recipes[id].job;
}

static bool has_ground(game_id id)
{
    return id == GAME_TERRAIN || id == GAME_TERRAIN_CHAIN || id == GAME_TERRAIN_TWO_SIDED;
}

int32_t game_max_size(game_id id)
{
    if (id == GAME_WALKERS)
        return GRAZE_MAX_TILE_SIDE / COLUMNS_A_WALKER * SIZE_A_WALKER;
    if (has_ground(id))
        return (GRAZE_MAX_OUTLINE_POINTS - 3) / EDGES_A_BODY;
    return GRAZE_MAX_BODIES / 2;
}

int32_t game_warm_frames(game_id id)
{
    return id == GAME_WALKERS ? LANDING_FRAMES : SCENE_WARM_FRAMES;
}

static int32_t at_least(int32_t least, int32_t value)
{
    return value < least ? least : value;
}

/* ---- Shapes. ---- */

static int32_t body_count(game_id id, int32_t size)
{
    switch (id) {
    case GAME_SHIPS:
        return at_least(1, size / GAME_MAX_PIECES);
    case GAME_BULLETS:
        return size + size / BULLETS_AN_ENEMY;
    case GAME_SHOTS:
        return size + size / 2;
    case GAME_WALKERS:
        return at_least(1, size / SIZE_A_WALKER);
    default:
        return size;
    }
}

static int32_t points_a_piece(game_id id)
{
    return id == GAME_ROCKS ? GAME_MAX_POINTS : SCENE_MAX_POINTS;
}

static game allocate_game(game_id id, int32_t size)
{
    int32_t count = body_count(id, size);
    game g = {.id = id, .job = recipes[id].job, .bodies = scene_allocate(count, count), .loose = count};
    if (id == GAME_ASLEEP)
        g.bodies.moving = count / BODIES_A_MOVER;
    if (id == GAME_SHOTS) {
        g.bodies.moving = size / 2;
        g.loose = size / 2;
        g.aloof = size / 2;
    }
    if (id == GAME_BULLETS)
        g.aloof = size;
    if (id == GAME_WALKERS)
        g.aloof = count;

    g.pieces_a_body = id == GAME_SHIPS ? GAME_MAX_PIECES : 1;
    int32_t piece_count = count * g.pieces_a_body;
    g.pieces = NEW_ARRAY(graze_shape, piece_count);
    g.points = NEW_ARRAY(graze_vec2, piece_count * points_a_piece(id));
    return g;
}

static scene_form random_form(uint64_t *random, game_id id)
{
    if (id == GAME_SHIPS)
        return SCENE_FORM_POLYGON;
    float first = id == GAME_SHOTS ? SCENE_FORM_BOX : SCENE_FORM_CIRCLE;
    float last = id == GAME_DUNGEON ? 1.999f : 2.999f;
    return (scene_form)scene_random(random, first, last);
}

/* These two return the piece's area, and keep its corners in `points`. */

static float make_rock(uint64_t *random, graze_shape *piece, graze_vec2 *points)
{
    graze_vec2 reach;
    reach.x = scene_random(random, 0.35f, 0.6f);
    reach.y = scene_random(random, 0.35f, 0.6f);
    int32_t count = (int32_t)scene_random(random, 9, 32.999f);
    scene_random_corners(random, reach, count, points);
    *piece = graze_polygon(points, count);
    return 3.14159f * reach.x * reach.y;
}

static float make_plain_piece(uint64_t *random, scene_form form, graze_shape *piece, graze_vec2 *points)
{
    scene_shape shape = scene_random_shape(random, form, 1);
    memcpy(points, shape.points, sizeof shape.points);
    *piece = form == SCENE_FORM_POLYGON ? graze_polygon(points, shape.count) : scene_shape_borrow(&shape);
    return scene_shape_area(&shape);
}

/* A ship's first piece is its hull, and the others stand round it. */
static void mount_on_hull(graze_vec2 *points, int32_t count, int32_t place)
{
    float angle = 2.1f * (float)place;
    for (int32_t i = 0; i < count; i++) {
        points[i].x += 0.6f * cosf(angle);
        points[i].y += 0.6f * sinf(angle);
    }
}

/* Returns their area, without that of the aloof bodies. */
static double make_pieces(game *g, uint64_t *random)
{
    graze_vec2 top = {0, WALKER_HALF_LENGTH};
    graze_shape walker = graze_capsule((graze_vec2){0, -top.y}, top, WALKER_RADIUS);
    for (int32_t i = 0; i < g->aloof; i++)
        g->pieces[i] = g->job == GAME_JOB_WALK ? walker : graze_circle(SHOT_RADIUS);

    double area = 0;
    for (int32_t i = g->aloof; i < g->bodies.count * g->pieces_a_body; i++) {
        graze_vec2 *points = &g->points[(size_t)i * (size_t)points_a_piece(g->id)];
        if (g->id == GAME_ROCKS)
            area += make_rock(random, &g->pieces[i], points);
        else
            area += make_plain_piece(random, random_form(random, g->id), &g->pieces[i], points);
        if (i % g->pieces_a_body > 0)
            mount_on_hull(points, g->pieces[i].count, i % g->pieces_a_body);
    }
    return area;
}

/* ---- Places. ---- */

static void make_level(game *g, uint64_t *random, int32_t size)
{
    if (g->id == GAME_DUNGEON)
        g->tiles = game_tiles_dig_caves(random, (int32_t)(2.56f * sqrtf((float)size)));
    if (g->id == GAME_WALKERS)
        g->tiles = game_tiles_lay_hills(random, at_least(LEAST_LEVEL_WIDTH, COLUMNS_A_WALKER * g->bodies.count));
    if (has_ground(g->id))
        g->ground = ground_raise(random, at_least(LEAST_LEVEL_WIDTH, EDGES_A_BODY * size));
}

static void place_anywhere(scene *s, int32_t i, uint64_t *random)
{
    graze_vec2 at = scene_random_within(random, s->range);
    s->x[i] = at.x;
    s->y[i] = at.y;
    s->motions[i].angle = scene_random(random, -3.14159f, 3.14159f);
    s->motions[i].spin = scene_random(random, -0.035f, 0.035f);
    s->motions[i].velocity = scene_random_within(random, 0.1f);
}

/* The guns stand in rows, and each has a fan of bullets that is densest at its muzzle. */
static void place_in_stream(scene *s, int32_t i, uint64_t *random)
{
    int32_t gun = i % GUNS;
    int32_t row = gun / GUN_COLUMNS;
    float aim = (float)gun + scene_random(random, -0.15f, 0.15f);
    float flown = scene_random(random, 0, 0.3f * s->range);
    graze_vec2 velocity = {BULLET_SPEED * cosf(aim), BULLET_SPEED * sinf(aim)};
    s->motions[i].velocity = velocity;
    s->x[i] = s->range * 0.3f * (float)(gun % GUN_COLUMNS - 2) + 1 / BULLET_SPEED * velocity.x * flown;
    s->y[i] = s->range * 0.4f * ((float)row - 1.5f) + 1 / BULLET_SPEED * velocity.y * flown;
}

static void place_in_cave(scene *s, int32_t i, uint64_t *random, const game_tiles *tiles)
{
    do {
        s->x[i] = scene_random(random, 0, (float)tiles->columns);
        s->y[i] = scene_random(random, 0, (float)tiles->rows);
    } while (game_tiles_at(tiles, s->x[i], s->y[i]) != GAME_TILE_EMPTY);
}

static float ground_end(const hilly_ground *ground)
{
    return ground->points[ground->count - 1].x - GROUND_MARGIN;
}

/* Here home.y is the body's height above the ground. */
static void place_over_ground(scene *s, int32_t i, uint64_t *random, const hilly_ground *ground)
{
    s->x[i] = scene_random(random, GROUND_MARGIN, ground_end(ground));
    s->motions[i].home.y = scene_random(random, 0.2f, 1);
    s->y[i] = ground_height(ground, s->x[i]) + s->motions[i].home.y;
}

/* Evenly between the walls, and above the highest hill. */
static void place_walker(scene *s, int32_t i, const game_tiles *tiles)
{
    s->x[i] = 2.5f + (float)i * (float)(tiles->columns - 5) / (float)s->count;
    s->y[i] = 11;
    s->motions[i].velocity = (graze_vec2){i % 2 ? WALKER_SPEED : -WALKER_SPEED, 0};
}

static void place_body(game *g, int32_t i, uint64_t *random)
{
    scene *s = &g->bodies;
    scene_motion *motion = &s->motions[i];
    place_anywhere(s, i, random);
    if (g->id == GAME_BULLETS && i < g->aloof)
        place_in_stream(s, i, random);
    else if (g->id == GAME_SHOTS)
        motion->velocity = (graze_vec2){SHOT_SPEED * cosf(motion->angle), SHOT_SPEED * sinf(motion->angle)};
    else if (g->id == GAME_DUNGEON)
        place_in_cave(s, i, random, &g->tiles);
    else if (g->id == GAME_WALKERS)
        place_walker(s, i, &g->tiles);
    else if (has_ground(g->id))
        place_over_ground(s, i, random, &g->ground);

    if (i < g->aloof || g->id == GAME_DUNGEON) {
        motion->angle = 0;
        motion->spin = 0;
    }
}

game game_create(game_id id, int32_t size, uint64_t seed)
{
    if (size > game_max_size(id))
        tool_fail("%s takes a count of at most %d", game_name(id), game_max_size(id));
    game g = allocate_game(id, size);
    double area = make_pieces(&g, &seed);
    g.bodies.range = (float)sqrt(area / recipes[id].coverage) / 2;
    make_level(&g, &seed, size);
    for (int32_t i = 0; i < g.bodies.count; i++)
        place_body(&g, i, &seed);
    scene_refresh_rotations(&g.bodies, g.bodies.count);
    return g;
}

void game_destroy(game *g)
{
    scene_destroy(&g->bodies);
    free(g->pieces);
    free(g->points);
    free(g->tiles.ids);
    free(g->ground.points);
    *g = (game){0};
}

/* ---- Motion. ---- */

static float look_ahead(float place, float velocity)
{
    return place + velocity + copysignf(WALL_MARGIN, velocity);
}

static void bounce_off_walls(scene *s, const game_tiles *tiles)
{
    for (int32_t i = 0; i < s->moving; i++) {
        graze_vec2 *velocity = &s->motions[i].velocity;
        if (game_tiles_at(tiles, look_ahead(s->x[i], velocity->x), s->y[i]) == GAME_TILE_EMPTY)
            s->x[i] += velocity->x;
        else
            velocity->x = -velocity->x;
        if (game_tiles_at(tiles, s->x[i], look_ahead(s->y[i], velocity->y)) == GAME_TILE_EMPTY)
            s->y[i] += velocity->y;
        else
            velocity->y = -velocity->y;
    }
}

static void skim_ground(scene *s, const hilly_ground *ground)
{
    for (int32_t i = 0; i < s->moving; i++) {
        scene_motion *motion = &s->motions[i];
        motion->angle += motion->spin;
        /* The sandbox stops a body that is dragged, and it may be off the ground altogether. */
        if (motion->velocity.x == 0)
            continue;
        float next = s->x[i] + motion->velocity.x;
        if (next < GROUND_MARGIN || next > ground_end(ground))
            motion->velocity.x = -motion->velocity.x;
        s->x[i] += motion->velocity.x;
        s->y[i] = ground_height(ground, s->x[i]) + motion->home.y;
    }
    scene_refresh_rotations(s, s->moving);
}

void game_advance(game *g)
{
    if (g->id == GAME_DUNGEON)
        bounce_off_walls(&g->bodies, &g->tiles);
    else if (has_ground(g->id))
        skim_ground(&g->bodies, &g->ground);
    else if (g->job != GAME_JOB_WALK)
        scene_advance(&g->bodies);
}
