/* Shots and walkers on the casts and the mover of Box2D's world. It holds only what they run into, and never steps. */
#include "box2d_parts.h"
#include "tool.h"

#include <float.h>
#include <stdlib.h>

enum { MAX_PLANES = 8, MOVER_PASSES = 5 };
#define SETTLED_SQUARED 1e-4f /* a mover stops after a pass that takes it no further than the root of this */
#define FLOOR_NORMAL_Y 0.6f
#define WALL_SPEED 0.1f /* a walker turns at a plane that it runs into this fast */

typedef struct world_state {
    scene *bodies;
    b2WorldId world;
    b2Vec2 *last_places; /* of the moving bodies */
    int64_t tally;
} world_state;

typedef struct plane_list {
    b2CollisionPlane items[MAX_PLANES];
    int count;
} plane_list;

static void add_static_part(b2WorldId world, const box2d_part *part, b2Transform pose)
{
    b2BodyDef body_def = b2DefaultBodyDef();
    body_def.position = pose.p;
    body_def.rotation = pose.q;
    b2BodyId body = b2CreateBody(world, &body_def);
    b2ShapeDef shape_def = b2DefaultShapeDef();
    if (part->kind == PART_CIRCLE)
        b2CreateCircleShape(body, &shape_def, &part->circle);
    else
        b2CreatePolygonShape(body, &shape_def, &part->polygon);
}

static void note_places(world_state *state)
{
    const scene *s = state->bodies;
    for (int32_t i = 0; i < s->moving; i++)
        state->last_places[i] = (b2Vec2){s->x[i], s->y[i]};
}

static void *load(game *g, const scene_options *options)
{
    (void)options;
    b2WorldDef def = b2DefaultWorldDef();
    world_state *state = NEW_ARRAY(world_state, 1);
    *state = (world_state){&g->bodies, b2CreateWorld(&def), NEW_ARRAY(b2Vec2, g->bodies.moving), 0};
    note_places(state);

    box2d_parts parts = box2d_parts_create(g);
    for (int32_t i = g->aloof; i < parts.count; i++)
        add_static_part(state->world, &parts.items[i], parts.poses[parts.items[i].body]);
    box2d_parts_destroy(&parts);
    b2World_RebuildStaticTree(state->world);
    return state;
}

static void unload(void *opaque)
{
    world_state *state = opaque;
    b2DestroyWorld(state->world);
    free(state->last_places);
    free(state);
}

static int64_t last_tally(const void *state)
{
    return ((const world_state *)state)->tally;
}

static float note_hit(b2ShapeId shape, b2Pos point, b2Vec2 normal, float fraction, void *has_hit)
{
    (void)shape;
    (void)point;
    (void)normal;
    *(bool *)has_hit = true;
    return fraction;
}

static double run_shots(void *opaque)
{
    world_state *state = opaque;
    const scene *s = state->bodies;
    const b2ShapeProxy shot = b2MakeProxy(&b2Vec2_zero, 1, SHOT_RADIUS);
    const b2QueryFilter everything = b2DefaultQueryFilter();
    state->tally = 0;
    double start = tool_seconds();
    for (int32_t i = 0; i < s->moving; i++) {
        b2Vec2 from = state->last_places[i];
        b2Vec2 way = {s->x[i] - from.x, s->y[i] - from.y};
        bool has_hit = false;
        b2World_CastShape(state->world, from, &shot, way, everything, note_hit, &has_hit);
        state->tally += has_hit;
    }
    double seconds = tool_seconds() - start;
    note_places(state);
    return seconds;
}

static bool note_plane(b2ShapeId shape, const b2PlaneResult *result, void *context)
{
    (void)shape;
    plane_list *planes = context;
    if (planes->count < MAX_PLANES)
        planes->items[planes->count++] =
            (b2CollisionPlane){.plane = result->plane, .pushLimit = FLT_MAX, .clipVelocity = true};
    return true;
}

/* Returns where the walker ends, and leaves the planes of its last pass. */
static b2Vec2 slide(b2WorldId world, b2QueryFilter filter, b2Vec2 at, b2Vec2 target, plane_list *planes)
{
    const b2Capsule walker = {{0, -WALKER_HALF_LENGTH}, {0, WALKER_HALF_LENGTH}, WALKER_RADIUS};
    for (int32_t pass = 0; pass < MOVER_PASSES; pass++) {
        planes->count = 0;
        b2World_CollideMover(world, at, &walker, filter, note_plane, planes);
        b2Vec2 wanted = b2SolvePlanes(b2Sub(target, at), planes->items, planes->count).delta;
        b2Vec2 step = b2MulSV(b2World_CastMover(world, at, &walker, wanted, filter), wanted);
        at = b2Add(at, step);
        if (b2LengthSquared(step) < SETTLED_SQUARED)
            break;
    }
    return at;
}

/* True on a floor. */
static bool answer_planes(const plane_list *planes, graze_vec2 *velocity)
{
    bool is_on_floor = false;
    for (int i = 0; i < planes->count; i++) {
        b2Vec2 normal = planes->items[i].plane.normal;
        if (normal.y > FLOOR_NORMAL_Y) {
            velocity->y = 0;
            is_on_floor = true;
        } else if (normal.x * velocity->x < -WALL_SPEED) {
            velocity->x = -velocity->x;
        }
    }
    return is_on_floor;
}

static double run_walkers(void *opaque)
{
    world_state *state = opaque;
    scene *s = state->bodies;
    const b2QueryFilter everything = b2DefaultQueryFilter();
    state->tally = 0;
    double start = tool_seconds();
    for (int32_t i = 0; i < s->moving; i++) {
        graze_vec2 *velocity = &s->motions[i].velocity;
        velocity->y -= WALKER_GRAVITY;
        b2Vec2 at = {s->x[i], s->y[i]};
        plane_list planes;
        at = slide(state->world, everything, at, (b2Vec2){at.x + velocity->x, at.y + velocity->y}, &planes);
        state->tally += answer_planes(&planes, velocity);
        s->x[i] = at.x;
        s->y[i] = at.y;
    }
    return tool_seconds() - start;
}

const game_setup box2d_shots_setup = {"casts", load, run_shots, last_tally, unload};
const game_setup box2d_walk_setup = {"mover", load, run_walkers, last_tally, unload};
