/* Characters that run and jump across a tile level with move-and-slide. They pass through each other. */
#include "suite.h"
#include "terrain.h"

#include <stdlib.h>

/* In tiles and frames. */
#define RUN_SPEED 0.12f
#define JUMP_SPEED 0.3f
#define GRAVITY 0.012f
#define JUMP_CHANCE 0.01f

enum { COLUMNS = 2048, CROWD_GROUP = 1, LANDING_FRAMES = 30 };

typedef struct character {
    graze_body body;
    graze_vec2 velocity;
} character;

typedef struct crowd {
    graze_world *world;
    character *members;
    int32_t count, on_floor;
    uint64_t random;
} crowd;

static graze_shape character_shape(graze_shape_kind kind)
{
    if (kind == GRAZE_SHAPE_CAPSULE)
        return graze_capsule((graze_vec2){0, -0.4f}, (graze_vec2){0, 0.4f}, 0.35f);
    return kind == GRAZE_SHAPE_BOX ? graze_box(0.35f, 0.75f) : graze_circle(0.45f);
}

static crowd gather_crowd(const bench_case *c)
{
    crowd all = {
        .members = NEW_ARRAY(character, c->options.count), .count = c->options.count, .random = c->options.seed};
    graze_world_def world_def = options_world(&c->options);
    MUST(graze_world_create(&world_def, &all.world));
    terrain_create(all.world, COLUMNS, c->options.seed);

    graze_body_def def = graze_default_body();
    def.shape = character_shape((graze_shape_kind)c->variant);
    def.group = CROWD_GROUP;
    for (int32_t i = 0; i < all.count; i++) {
        def.transform.position = terrain_start(all.world, 2 + i * (COLUMNS - 4) / all.count);
        all.members[i].velocity.x = i % 2 ? RUN_SPEED : -RUN_SPEED;
        MUST(graze_body_create(all.world, &def, &all.members[i].body));
    }
    return all;
}

/* Every character's move, and the update. */
static double run_frame(crowd *all)
{
    graze_move_def def = terrain_move();
    double start = tool_seconds();
    all->on_floor = 0;
    for (character *member = all->members; member < all->members + all->count; member++) {
        graze_move_result moved;
        member->velocity.y -= GRAVITY;
        MUST(graze_body_move_and_slide(all->world, member->body, member->velocity, &def, &moved));
        if (moved.on_wall)
            member->velocity.x = -member->velocity.x;
        if (moved.on_floor)
            member->velocity.y = scene_random(&all->random, 0, 1) < JUMP_CHANCE ? JUMP_SPEED : 0;
        all->on_floor += moved.on_floor;
    }
    MUST(graze_world_update(all->world));
    return tool_seconds() - start;
}

static void characters(bench_state *state, const void *argument)
{
    crowd all = gather_crowd(argument);
    for (int32_t i = 0; i < LANDING_FRAMES; i++)
        run_frame(&all);
    while (bench_next(state))
        bench_took(state, run_frame(&all));
    bench_rate(state, "moves", all.count);
    bench_counter(state, "on_floor", all.on_floor);
    graze_world_destroy(all.world);
    free(all.members);
}

void add_character_benchmarks(const suite_options *suite)
{
    static const family families[] = {
        {"characters/box", characters, .counts = {1000}, .variant = GRAZE_SHAPE_BOX},
        {"characters/circle", characters, .counts = {1000}, .variant = GRAZE_SHAPE_CIRCLE},
        {"characters/capsule", characters, .counts = {1000}, .variant = GRAZE_SHAPE_CAPSULE},
    };
    suite_add(suite, families, COUNT_OF(families));
}
