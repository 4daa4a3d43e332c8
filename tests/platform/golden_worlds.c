/* The stages of the golden run that play a world. */
#include "golden_game.h"
#include "golden_stages.h"
#include "version_1.h"

#include <stdlib.h>

enum { MAP_SIDE = 32, TILE_KINDS = 8, WALKERS = 16 };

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
    def.margin = tape_one_in(t, 10) ? tape_length(t, 0, 1) : 0;
    def.weight = (float)tape_int(t, 0, 3);
    tape_ok(t, graze_body_create(g->world, &def, &g->bodies[i]));
    g->x[i] = def.transform.position.x;
    g->y[i] = def.transform.position.y;
    g->radians[i] = 0;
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
    g->t = t;
    g->count = count;
    g->reach = reach;
    for (int32_t i = 0; i < count; i++)
        spawn(g, i);
    return g;
}

static void end_game(game *g)
{
    graze_world_destroy(g->world);
    free(g);
}

static void add_map(game *g)
{
    tape *t = g->t;
    const graze_vec2 slope[] = {{0, 0}, {1, 0}, {1, 1}}, notch[] = {{0, 0}, {1, 0}, {1, 1}, {0.5f, 0.25f}, {0, 1}};
    const graze_shape full = graze_tile_box((graze_vec2){0, 0}, (graze_vec2){1, 1}).shape;
    graze_compound *notched = NULL;
    tape_ok(t, graze_compound_from_outline(notch, (const int32_t[]){5}, 1, NULL, &notched, NULL));
    const graze_tile_kind kinds[TILE_KINDS] = {
        {.shape = full},
        {.shape = graze_polygon(slope, 3)},
        {.shape = graze_tile_box((graze_vec2){0, 0.75f}, (graze_vec2){1, 1}).shape, .one_way = {0, 1}},
        {.shape = graze_compound_shape(notched)},
        {.shape = graze_offset(graze_circle(0.75f), (graze_vec2){0.5f, 0.25f})},
        {.shape = graze_segment((graze_vec2){-0.5f, 0}, (graze_vec2){1, 0.375f})},
        {.shape = full, .is_sensor = true},
        {.shape = full, .category = 2}};
    uint16_t ids[MAP_SIDE * MAP_SIDE];
    uint8_t flips[MAP_SIDE * MAP_SIDE];
    for (int32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        ids[i] = (uint16_t)(i < 3 * MAP_SIDE ? 1 : tape_one_in(t, 6) ? tape_int(t, 1, TILE_KINDS) : 0);
        flips[i] = (uint8_t)(tape_one_in(t, 2) ? tape_int(t, 0, 7) : 0);
    }

    graze_tiles_def tiles = {MAP_SIDE, MAP_SIDE, {4 * t->unit, 4 * t->unit}, ids, kinds, TILE_KINDS, flips};
    graze_body_def def = graze_default_body();
    def.transform = graze_pose(-2 * MAP_SIDE * t->unit, -2 * MAP_SIDE * t->unit, 0);
    def.is_static = true;
    tape_ok(t, graze_body_create_tiles(g->world, &def, &tiles, &g->map, NULL));
    graze_compound_release(notched);
}

static void edit_map(game *g)
{
    tape *t = g->t;
    const int32_t column = tape_int(t, 0, MAP_SIDE - 2);
    const graze_tile_rect rect = {column, tape_int(t, 0, MAP_SIDE - 1), 2, 1};
    const uint16_t ids[] = {(uint16_t)tape_int(t, 0, TILE_KINDS), 0};
    const uint8_t flips[] = {(uint8_t)tape_int(t, 0, 7), 0};
    tape_ok(t, graze_body_set_tiles(g->world, g->map, rect, ids, flips, NULL));
}

static void add_terrain(game *g)
{
    tape *t = g->t;
    add_map(g);
    graze_body_def def = graze_default_body();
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
    tape_note_words(t, contacts.previous, contacts.previous ? (size_t)contacts.count * sizeof *contacts.previous : 0);
    graze_events events = graze_world_events(g->world);
    note_events(t, events.began, events.began_count);
    note_events(t, events.ended, events.ended_count);
    graze_sweeps sweeps = graze_world_sweeps(g->world);
    for (int32_t i = 0; i < sweeps.count; i++) {
        TAPE_NOTE(t, sweeps.items[i].body);
        tape_note_hit(t, &sweeps.items[i].hit);
    }
}

static void play(game *g, int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        edit_map(g);
        stir(g, WALKERS);
        for (int32_t walker = 0; walker < WALKERS; walker++)
            golden_walk(g, g->bodies[walker]);
        golden_ask(g, 2);
        update(g);
        golden_ask(g, 2);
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
        golden_ask(g, 100);
        stir(g, 0);
    }
    golden_jostle(g);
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
            *saved = *g;
            saved->world = kept;
            tape_ok(t, graze_world_copy(kept, live));
            play(g, 2);
            *g = *saved;
            g->world = live;
            tape_ok(t, graze_world_copy(live, kept));
            play(g, 3);
        }
    }
    if (g)
        end_game(g);
    if (saved)
        end_game(saved);
}

/* It notes the bytes, so they too must be the same everywhere. */
static void save_and_load(game *g)
{
    tape *t = g->t;
    size_t size = 0;
    tape_ok(t, graze_world_save(g->world, NULL, 0, &size));
    uint8_t *bytes = malloc(size + 1);
    t->refusals += !bytes;
    if (bytes && tape_ok(t, graze_world_save(g->world, bytes, size, &size))) {
        for (size_t i = 0; i < size; i++)
            tape_note(t, bytes[i]);
        const uint64_t hash = graze_world_hash(g->world);
        tape_ok(t, graze_world_load(g->world, bytes, size));
        t->refusals += graze_world_hash(g->world) != hash;
    }
    free(bytes);
}

/* It was saved on x86-64. Its unit is 1. */
static void go_on_from_version_1(game *g)
{
    tape_ok(g->t, graze_world_load(g->world, saved_version_1, sizeof saved_version_1));
    for (int32_t frame = 0; frame < 4 && g->t->unit == 1; frame++) {
        for (graze_body body = {0, 0}; graze_world_next_body(g->world, &body);) {
            graze_body_info info = {0};
            uint64_t hash = 0;
            tape_ok(g->t, graze_body_get_info(g->world, body, &info));
            tape_ok(g->t, graze_body_get_hash(g->world, body, &hash));
            tape_note(g->t, (int64_t)hash);
            if (info.vertex_count > 0)
                golden_walk(g, body);
        }
        update(g);
    }
}

/* With the options that the other stages leave off, and with frames in which nearly all rest. */
void golden_saving(tape *t, const graze_world_def *def)
{
    graze_world_def other = *def;
    other.relative_sweeps = other.skip_touching = true;
    game *g = start_game(t, &other, 100, 40);
    if (!g)
        return;
    add_terrain(g);
    for (int32_t i = WALKERS; i < g->count; i += 3)
        tape_ok(t, graze_body_set_fast(g->world, g->bodies[i], true));
    for (int32_t round = 0; round < 4; round++) {
        play(g, 2);
        golden_jostle(g);
        stir(g, g->count - 30);
        update(g);
        stir(g, WALKERS);
        save_and_load(g);
    }
    go_on_from_version_1(g);
    end_game(g);
}
