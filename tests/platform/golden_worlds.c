/* The stages of the golden run that play a world. */
#include "golden_stages.h"

#include <stdlib.h>

enum { MAX_BODIES = 20000, MAP_SIDE = 32, WALKERS = 16, LIST_SIZE = 8 };

typedef struct game {
    tape *t;
    graze_world *world;
    graze_body map;
    int32_t reach, count;
    graze_body bodies[MAX_BODIES];
    float x[MAX_BODIES], y[MAX_BODIES], radians[MAX_BODIES];
} game;

static void spawn(game *g, int32_t i)
{
    tape *t = g->t;
    graze_body_def def = graze_default_body();
    def.shape = tape_shape(t);
    def.transform = tape_pose(t, g->reach);
    def.category = (uint64_t)tape_int(t, 1, 3);
    def.mask = tape_one_in(t, 10) ? 1 : UINT64_MAX;
    def.group = tape_one_in(t, 10);
    def.user_data = (uint64_t)i;
    def.is_static = tape_one_in(t, 8);
    def.is_sensor = tape_one_in(t, 20);
    def.is_fast = tape_one_in(t, 100);
    def.one_way.y = tape_one_in(t, 40) ? 1.0f : 0.0f;
    tape_ok(t, graze_body_create(g->world, &def, &g->bodies[i]));
    g->x[i] = def.transform.position.x, g->y[i] = def.transform.position.y, g->radians[i] = 0;
}

/* NULL, and a refusal, if there is no world to be had. */
static game *start_game(tape *t, const graze_world_def *def, int32_t count, int32_t reach)
{
    game *g = calloc(1, sizeof *g);
    if (!g || graze_world_create(def, &g->world) != GRAZE_OK) {
        t->refusals++;
        free(g);
        return NULL;
    }
    g->t = t, g->count = count, g->reach = reach;
    for (int32_t i = 0; i < count; i++)
        spawn(g, i);
    return g;
}

static void end_game(game *g)
{
    graze_world_destroy(g->world);
    free(g);
}

static void add_terrain(game *g)
{
    tape *t = g->t;
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}};
    const graze_tile_kind kinds[] = {
        graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1}),
        {graze_polygon(slope, 3), {0, 0}, false, 0},
        {graze_tile_box((graze_vec2){0, 0.75f}, (graze_vec2){1, 1}).shape, {0, 1}, false, 0}};
    uint16_t ids[MAP_SIDE * MAP_SIDE];
    for (int32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        ids[i] = (uint16_t)(i < 3 * MAP_SIDE ? 1 : tape_one_in(t, 8) ? tape_int(t, 1, 3) : 0);

    graze_tiles_def tiles = {MAP_SIDE, MAP_SIDE, {4 * t->unit, 4 * t->unit}, ids, kinds, 3, NULL};
    graze_body_def def = graze_default_body();
    def.transform = graze_pose(-2 * MAP_SIDE * t->unit, -2 * MAP_SIDE * t->unit, 0);
    def.is_static = true;
    tape_ok(t, graze_body_create_tiles(g->world, &def, &tiles, &g->map, NULL));

    for (int32_t i = 0; i < 6; i++) {
        graze_compound *compound = tape_compound(t);
        graze_body body;
        def.shape = graze_compound_shape(compound);
        def.transform = tape_pose(t, g->reach);
        def.is_static = i > 1;
        tape_ok(t, graze_body_create(g->world, &def, &body));
        graze_compound_release(compound);
    }
}

/* Moves the bodies from `first` on, and replaces a few. */
static void stir(game *g, int32_t first)
{
    tape *t = g->t;
    for (int32_t i = first; i < g->count; i++) {
        if (tape_one_in(t, 100)) {
            tape_ok(t, graze_body_destroy(g->world, g->bodies[i]));
            spawn(g, i);
        }
        g->x[i] += tape_length(t, -1, 1);
        g->y[i] += tape_length(t, -1, 1);
        g->radians[i] = i % 2 ? tape_angle(t) : 0;
    }
    const graze_body *moved = g->bodies + first;
    graze_poses poses = {.x = g->x + first, .y = g->y + first, .radians = g->radians + first};
    tape_ok(t, graze_bodies_set_poses(g->world, moved, g->count - first, &poses, NULL));

    graze_vec2 pivot = tape_point(t, g->reach);
    tape_ok(t, graze_bodies_rotate(g->world, moved, 20, pivot, graze_radians(tape_angle(t)), NULL));
    tape_ok(t, graze_bodies_reflect_line(g->world, moved + 10, 20, pivot, (graze_vec2){1, 2}, NULL));
}

static void note_events(tape *t, const graze_event *events, int32_t count)
{
    tape_note(t, count);
    for (int32_t i = 0; i < count; i++)
        TAPE_NOTE(t, events[i]);
}

static void update(game *g)
{
    tape *t = g->t;
    tape_ok(t, graze_world_update(g->world));
    tape_note(t, (int64_t)graze_world_hash(g->world));

    graze_contacts contacts = graze_world_contacts(g->world);
    tape_note_words(t, contacts.items, (size_t)contacts.count * sizeof *contacts.items);
    graze_events events = graze_world_events(g->world);
    note_events(t, events.began, events.began_count);
    note_events(t, events.ended, events.ended_count);
    graze_sweeps sweeps = graze_world_sweeps(g->world);
    for (int32_t i = 0; i < sweeps.count; i++) {
        TAPE_NOTE(t, sweeps.items[i].body);
        tape_note_hit(t, &sweeps.items[i].hit);
    }
}

static int32_t written(int32_t count)
{
    return count < LIST_SIZE ? count : LIST_SIZE;
}

static void note_list(tape *t, const void *items, size_t item_size, int32_t count)
{
    tape_note(t, count);
    tape_note_words(t, items, (size_t)written(count) * item_size);
}

static void query(game *g, graze_shape shape, graze_transform at, const graze_filter *filter)
{
    tape *t = g->t;
    graze_body found[LIST_SIZE];
    graze_nearest nearest[LIST_SIZE];
    graze_aabb box = {0};
    int32_t count = 0;
    tape_ok(t, graze_shape_bounds(shape, at, &box));
    if (tape_ok(t, graze_world_query_point(g->world, at.position, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_aabb(g->world, box, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_bounds(g->world, box, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_shape(g->world, shape, at, filter, found, LIST_SIZE, &count)))
        note_list(t, found, sizeof *found, count);
    if (tape_ok(t, graze_world_query_nearest(g->world, at.position, 20 * t->unit, filter, nearest, 3, &count)))
        note_list(t, nearest, sizeof *nearest, count);
}

static void cast(game *g, graze_shape shape, graze_transform from, const graze_filter *filter)
{
    tape *t = g->t;
    graze_vec2 translation = tape_point(t, 30);
    graze_hit hits[LIST_SIZE];
    bool any = false;
    int32_t count = 0;
    if (tape_ok(t, graze_world_cast_ray(g->world, from.position, translation, filter, hits)))
        tape_note_hit(t, hits);
    if (tape_ok(t, graze_world_cast_shape(g->world, shape, from, translation, filter, hits)))
        tape_note_hit(t, hits);
    tape_ok(t, graze_world_cast_ray_any(g->world, from.position, translation, filter, &any));
    tape_note(t, any);
    tape_ok(t, graze_world_cast_ray_all(g->world, from.position, translation, filter, hits, LIST_SIZE, &count));
    for (int32_t i = 0; i < written(count); i++)
        tape_note_hit(t, &hits[i]);
}

static void ask(game *g, int32_t questions)
{
    for (int32_t i = 0; i < questions; i++) {
        graze_compound *compound = tape_one_in(g->t, 50) ? tape_compound(g->t) : NULL;
        graze_shape shape = compound ? graze_compound_shape(compound) : tape_shape(g->t);
        graze_transform at = tape_pose(g->t, g->reach);
        graze_filter filter = {.ignore = (uint64_t)tape_int(g->t, 0, 2), .hit_sensors = i % 2};
        query(g, shape, at, &filter);
        cast(g, shape, at, &filter);
        graze_compound_release(compound);
    }
}

static void walk(game *g, int32_t walker)
{
    tape *t = g->t;
    graze_move_def def = graze_default_move();
    def.up.y = walker % 4 == 0 ? 0.0f : 1.0f;
    def.step_height = def.snap_distance = t->unit;
    def.drop_through = tape_one_in(t, 20);
    graze_vec2 step = {tape_length(t, -2, 2), 0};
    step.y = tape_length(t, -3, 1);

    graze_push_result pushed;
    if (tape_one_in(t, 10) && tape_ok(t, graze_body_push_out(g->world, g->bodies[walker], 8 * t->unit, NULL, &pushed)))
        TAPE_NOTE(t, pushed.offset);

    graze_move_result moved;
    if (!tape_ok(t, graze_body_move_and_slide(g->world, g->bodies[walker], step, &def, &moved)))
        return;
    tape_note(t, moved.on_floor | moved.on_wall << 1 | moved.on_ceiling << 2 | moved.stuck << 3);
    TAPE_NOTE(t, moved.position);
    TAPE_NOTE(t, moved.floor_normal);
    TAPE_NOTE(t, moved.floor_body);
    for (int32_t i = 0; i < moved.hit_count; i++)
        tape_note_hit(t, &moved.hits[i]);
}

static void play(game *g, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        int32_t tile = tape_int(g->t, 0, MAP_SIDE * MAP_SIDE - 1);
        uint16_t id = (uint16_t)tape_int(g->t, 0, 3);
        tape_ok(g->t, graze_body_set_tile(g->world, g->map, tile % MAP_SIDE, tile / MAP_SIDE, id));
        stir(g, WALKERS);
        for (int32_t walker = 0; walker < WALKERS; walker++)
            walk(g, walker);
        ask(g, 2);
        update(g);
        ask(g, 2);
    }
}

/* Enough bodies for an update to be shared among threads. */
void golden_crowd(tape *t, const graze_world_def *def)
{
    game *g = start_game(t, def, MAX_BODIES, 330);
    if (!g)
        return;
    for (int32_t frame = 0; frame < 2; frame++) {
        update(g);
        ask(g, 100);
        stir(g, 0);
    }
    tape_ok(t, graze_world_shift_origin(g->world, (graze_vec2){0x1p18f * t->unit, 0}));
    update(g);
    end_game(g);
}

void golden_level(tape *t, const graze_world_def *def)
{
    game *g = start_game(t, def, 100, 60);
    if (!g)
        return;
    add_terrain(g);
    play(g, 100);
    end_game(g);
}

/* Each round plays frames that are then taken back, and plays on from the saved state. */
void golden_rollback(tape *t, const graze_world_def *def)
{
    game *g = start_game(t, def, 100, 60), *saved = start_game(t, def, 0, 0);
    if (g && saved) {
        graze_world *live = g->world, *kept = saved->world;
        add_terrain(g);
        for (int32_t round = 0; round < 6; round++) {
            *saved = *g, saved->world = kept;
            tape_ok(t, graze_world_copy(kept, live));
            play(g, 2);
            *g = *saved, g->world = live;
            tape_ok(t, graze_world_copy(live, kept));
            play(g, 3);
        }
    }
    if (g)
        end_game(g);
    if (saved)
        end_game(saved);
}
