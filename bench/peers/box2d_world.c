/* Box2D's own step, charged only for what its profile counts as collision work. */
#include "box2d_engine.h"
#include "tool.h"

#include <stdlib.h>

typedef struct world_state {
    b2WorldId world;
    b2BodyId *bodies;
} world_state;

/* Bodies must pass through each other, to keep the scene's poses. */
static void drop_points(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *context)
{
    (void)a, (void)b, (void)context;
    manifold->pointCount = 0;
}

static b2BodyId add_body(b2WorldId world, const box2d_bodies *bodies, int32_t i, b2BodyType type)
{
    b2BodyDef body_def = b2DefaultBodyDef();
    body_def.type = type;
    body_def.position = bodies->poses[i].p;
    body_def.rotation = bodies->poses[i].q;
    b2BodyId body = b2CreateBody(world, &body_def);

    b2ShapeDef shape_def = b2DefaultShapeDef();
    shape_def.enablePreSolveEvents = true;
    if (bodies->is_circle[i])
        b2CreateCircleShape(body, &shape_def, &bodies->circles[i]);
    else
        b2CreatePolygonShape(body, &shape_def, &bodies->polygons[i]);
    return body;
}

static void *load(const scene *s, const scene_options *options)
{
    (void)options;
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2Vec2_zero;
    def.enableSleep = false;
    def.enableContinuous = false;

    world_state *state = NEW_ARRAY(world_state, 1);
    *state = (world_state){b2CreateWorld(&def), NEW_ARRAY(b2BodyId, s->count)};
    b2World_SetPreSolveCallback(state->world, drop_points, NULL, NULL);
    box2d_bodies bodies = box2d_bodies_create(s);
    for (int32_t i = 0; i < s->count; i++)
        state->bodies[i] = add_body(state->world, &bodies, i, i < s->moving ? b2_dynamicBody : b2_staticBody);
    box2d_bodies_destroy(&bodies);
    return state;
}

/* Its contacts go uncounted: they are speculative, and a step behind. */
static double run_frame(void *opaque, const scene *s, int32_t *contacts)
{
    world_state *state = opaque;
    for (int32_t i = 0; i < s->moving; i++) {
        const scene_motion *motion = &s->motions[i];
        b2Vec2 step = {motion->velocity.x, motion->velocity.y};
        b2Body_SetLinearVelocity(state->bodies[i], b2MulSV(SCENE_FRAME_RATE, step));
        b2Body_SetAngularVelocity(state->bodies[i], SCENE_FRAME_RATE * motion->spin);
    }
    b2World_Step(state->world, 1.0f / SCENE_FRAME_RATE, 1);

    *contacts = UNCOUNTED;
    b2Profile milliseconds = b2World_GetProfile(state->world);
    return 1e-3 * (milliseconds.transforms + milliseconds.refit + milliseconds.pairs + milliseconds.collide);
}

static void unload(void *opaque)
{
    world_state *state = opaque;
    b2DestroyWorld(state->world);
    free(state->bodies);
    free(state);
}

const setup box2d_world_setup = {"world", load, run_frame, unload};
