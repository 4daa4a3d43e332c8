/* Loads a game into a Graze world, and does its job. */
#include "game_world.h"

#include "tool.h"

#include <stdlib.h>
#include <string.h>

#define WALKER_MAX_SLOPE 0.9f
enum { SOLID_CATEGORY = 1, ALOOF_CATEGORY = 2, RADAR_CAPACITY = 256 };

static graze_body_def solid_body(bool is_static)
{
    graze_body_def def = graze_default_body();
    def.category = SOLID_CATEGORY;
    def.mask = SOLID_CATEGORY | ALOOF_CATEGORY;
    def.is_static = is_static;
    return def;
}

static graze_body add_body(graze_world *world, const game *g, int32_t i)
{
    graze_body_def def = solid_body(i >= g->loose);
    def.transform = scene_transform(&g->bodies, i);
    if (i < g->aloof) {
        def.category = ALOOF_CATEGORY;
        def.mask = SOLID_CATEGORY;
        def.is_fast = g->job == GAME_JOB_SHOTS;
    }

    const graze_shape *pieces = &g->pieces[(size_t)i * (size_t)g->pieces_a_body];
    graze_compound *compound = NULL;
    if (g->pieces_a_body > 1)
        MUST(graze_compound_from_shapes(pieces, NULL, g->pieces_a_body, NULL, &compound, NULL));
    def.shape = compound ? graze_compound_shape(compound) : pieces[0];
    graze_body body;
    MUST(graze_body_create(world, &def, &body));
    graze_compound_release(compound);
    return body;
}

static graze_compound *cut_tile(game_tile id, tile_cut cut)
{
    static const graze_vec2 triangles[][2][3] = {
        [GAME_TILE_FULL] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}},
        [GAME_TILE_RISING] = {{{0, 0}, {1, 0}, {0.5f, 0.5f}}, {{1, 0}, {1, 1}, {0.5f, 0.5f}}},
        [GAME_TILE_FALLING] = {{{0, 0}, {1, 0}, {0.5f, 0.5f}}, {{0, 0}, {0.5f, 0.5f}, {0, 1}}},
    };
    graze_shape halves[2];
    for (int32_t i = 0; i < 2; i++) {
        halves[i] = graze_polygon(triangles[id][i], 3);
        if (id == GAME_TILE_FULL && cut == TILES_IN_BOXES)
            halves[i] = graze_offset(graze_box(0.25f, 0.5f), (graze_vec2){0.25f + 0.5f * (float)i, 0.5f});
    }
    graze_compound *compound;
    MUST(graze_compound_from_shapes(halves, NULL, 2, NULL, &compound, NULL));
    return compound;
}

static void add_tiles(graze_world *world, const game_tiles *level, tile_cut cut)
{
    static const graze_vec2 rising[] = {{0, 0}, {1, 0}, {1, 1}};
    static const graze_vec2 falling[] = {{0, 0}, {1, 0}, {0, 1}};
    graze_tile_kind kinds[] = {
        [GAME_TILE_FULL - 1] = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1}),
        [GAME_TILE_RISING - 1] = {.shape = graze_polygon(rising, COUNT_OF(rising))},
        [GAME_TILE_FALLING - 1] = {.shape = graze_polygon(falling, COUNT_OF(falling))},
    };
    graze_compound *compounds[COUNT_OF(kinds)] = {NULL};
    for (int32_t i = 0; i < COUNT_OF(kinds) && cut != TILES_WHOLE; i++) {
        compounds[i] = cut_tile((game_tile)(i + 1), cut);
        kinds[i].shape = graze_compound_shape(compounds[i]);
    }
    graze_tiles_def tiles = {.columns = level->columns,
                             .rows = level->rows,
                             .tile_size = {1, 1},
                             .ids = level->ids,
                             .kinds = kinds,
                             .kind_count = COUNT_OF(kinds)};
    graze_body_def def = solid_body(true);
    graze_body map;
    MUST(graze_body_create_tiles(world, &def, &tiles, &map, NULL));
    for (int32_t i = 0; i < COUNT_OF(kinds); i++)
        graze_compound_release(compounds[i]);
}

static graze_compound *ground_as_outline(const hilly_ground *ground)
{
    int32_t count = ground->count + 2;
    graze_vec2 *ring = NEW_ARRAY(graze_vec2, count);
    memcpy(ring, ground->points, (size_t)ground->count * sizeof *ring);
    ring[count - 2] = (graze_vec2){ring[count - 3].x, GROUND_BOTTOM};
    ring[count - 1] = (graze_vec2){ring[0].x, GROUND_BOTTOM};
    graze_compound *compound;
    MUST(graze_compound_from_outline(ring, &count, 1, NULL, &compound, NULL));
    free(ring);
    return compound;
}

/* From right to left, so that a one-sided chain faces up. */
static graze_compound *ground_as_chain(const hilly_ground *ground, uint32_t flags)
{
    graze_vec2 *line = NEW_ARRAY(graze_vec2, ground->count);
    for (int32_t i = 0; i < ground->count; i++)
        line[i] = ground->points[ground->count - 1 - i];
    graze_compound *compound;
    MUST(graze_compound_from_chain(line, ground->count, flags, NULL, &compound, NULL));
    free(line);
    return compound;
}

static void add_ground(graze_world *world, const game *g)
{
    uint32_t flags = g->id == GAME_TERRAIN_CHAIN ? GRAZE_CHAIN_ONE_SIDED : 0;
    graze_compound *compound =
        g->id == GAME_TERRAIN ? ground_as_outline(&g->ground) : ground_as_chain(&g->ground, flags);
    graze_body_def def = solid_body(true);
    def.shape = graze_compound_shape(compound);
    graze_body body;
    MUST(graze_body_create(world, &def, &body));
    graze_compound_release(compound);
}

game_world game_world_create(game *g, const graze_world_def *def)
{
    game_world loaded = {.game = g, .bodies = NEW_ARRAY(graze_body, g->bodies.count)};
    MUST(graze_world_create(def, &loaded.world));
    for (int32_t i = 0; i < g->bodies.count; i++)
        loaded.bodies[i] = add_body(loaded.world, g, i);
    if (g->tiles.ids)
        add_tiles(loaded.world, &g->tiles, g->cut);
    if (g->ground.points)
        add_ground(loaded.world, g);
    /* The one update that the walkers get: it files the level, as Box2D's side builds its tree. */
    if (g->job == GAME_JOB_WALK)
        MUST(graze_world_update(loaded.world));
    if (g->job == GAME_JOB_WALK && def && def->thread_count > 1) {
        loaded.moves = NEW_ARRAY(graze_move, g->bodies.moving);
        loaded.results = NEW_ARRAY(graze_move_result, g->bodies.moving);
    }
    return loaded;
}

void game_world_destroy(game_world *loaded)
{
    graze_world_destroy(loaded->world);
    free(loaded->bodies);
    free(loaded->moves);
    free(loaded->results);
    *loaded = (game_world){0};
}

static void take_move(game_world *loaded, int32_t i, const graze_move_result *moved)
{
    scene *s = &loaded->game->bodies;
    graze_vec2 *velocity = &s->motions[i].velocity;
    if (moved->on_floor)
        velocity->y = 0;
    if (moved->on_wall)
        velocity->x = -velocity->x;
    s->x[i] = moved->position.x;
    s->y[i] = moved->position.y;
    loaded->tally += moved->on_floor;
}

static void walk(game_world *loaded)
{
    const graze_move_def def = {.up = {0, 1}, .max_slope = WALKER_MAX_SLOPE};
    scene *s = &loaded->game->bodies;
    loaded->tally = 0;
    for (int32_t i = 0; i < s->moving; i++) {
        graze_vec2 *velocity = &s->motions[i].velocity;
        velocity->y -= WALKER_GRAVITY;
        if (loaded->moves) {
            loaded->moves[i] = (graze_move){loaded->bodies[i], *velocity, &def};
            continue;
        }
        graze_move_result moved;
        MUST(graze_body_move_and_slide(loaded->world, loaded->bodies[i], *velocity, &def, &moved));
        take_move(loaded, i, &moved);
    }
    if (!loaded->moves)
        return;
    MUST(graze_bodies_move_and_slide(loaded->world, loaded->moves, s->moving, loaded->results, NULL));
    for (int32_t i = 0; i < s->moving; i++)
        take_move(loaded, i, &loaded->results[i]);
}

void game_world_move(game_world *loaded)
{
    if (loaded->game->job == GAME_JOB_WALK)
        walk(loaded);
    else
        scene_send_poses(&loaded->game->bodies, loaded->world, loaded->bodies);
}

void game_world_scan(game_world *loaded)
{
    const scene *s = &loaded->game->bodies;
    const graze_shape reach = graze_circle(RADAR_RADIUS);
    loaded->tally = 0;
    for (int32_t i = 0; i < s->count; i += RADAR_BODIES_A_QUERY) {
        graze_transform at = {{s->x[i], s->y[i]}, {1, 0}, {1, 1}};
        graze_body found[RADAR_CAPACITY];
        int32_t count;
        MUST(graze_world_query_shape(loaded->world, reach, at, NULL, found, RADAR_CAPACITY, &count));
        loaded->tally += count;
    }
}

double game_world_frame(game_world *loaded)
{
    double start = tool_seconds();
    game_world_move(loaded);
    if (loaded->game->job != GAME_JOB_WALK)
        MUST(graze_world_update(loaded->world));
    if (loaded->game->job == GAME_JOB_RADAR) {
        start = tool_seconds();
        game_world_scan(loaded);
    }
    return tool_seconds() - start;
}

/* The contacts of a pair of bodies are adjacent. */
static int64_t count_pairs(graze_contacts contacts)
{
    int64_t pairs = 0;
    for (int32_t i = 0; i < contacts.count; i++) {
        const graze_contact *contact = &contacts.items[i];
        pairs += i == 0 || contact->a.index != contact[-1].a.index || contact->b.index != contact[-1].b.index;
    }
    return pairs;
}

/* So are the sweeps of a fast body. */
static int64_t count_swept_bodies(graze_sweeps sweeps)
{
    int64_t bodies = 0;
    for (int32_t i = 0; i < sweeps.count; i++)
        bodies += i == 0 || sweeps.items[i].body.index != sweeps.items[i - 1].body.index;
    return bodies;
}

int64_t game_world_check(const game_world *loaded)
{
    if (loaded->game->job == GAME_JOB_CONTACTS)
        return count_pairs(graze_world_contacts(loaded->world));
    if (loaded->game->job == GAME_JOB_SHOTS)
        return count_swept_bodies(graze_world_sweeps(loaded->world));
    return loaded->tally;
}
